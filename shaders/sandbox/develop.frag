// Turns linear light into sRGB: bloom, exposure, vignette and a film curve. With SUPERSAMPLED, the
// source is twice the target's size. Follows screen.vert.
uniform sampler2D u_source;
uniform sampler2D u_bloom;
uniform float u_bloom_strength;
uniform float u_exposure;

in vec2 v_uv;
out vec4 o_color;

// A toe and a long shoulder. Some of each channel spills into the others as it saturates, so that
// the brightest orange turns yellow and then white.
vec3 film(vec3 light)
{
    light = clamp(light, 0.0, 100.0);
    light = mix(light, vec3(dot(light, vec3(0.3, 0.55, 0.15))), 0.025);
    vec3 raised = light * (light + 0.07) / (light + 0.2);
    return 1.0 - 1.0 / (1.0 + raised * (1.4 + raised * 1.1));
}

void main()
{
    vec2 centred = v_uv - 0.5;
    float exposure = u_exposure * (1.0 - 0.6 * dot(centred, centred));
    vec3 bloom = u_bloom_strength * textureLod(u_bloom, v_uv, 0.0).rgb;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef SUPERSAMPLED
    // Averaged after the curve, or a bright edge would stay jagged.
    vec3 color = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 light = texelFetch(u_source, 2 * pixel + ivec2(i & 1, i >> 1), 0).rgb;
        color += 0.25 * film((light + bloom) * exposure);
    }
#else
    vec3 color = film((texelFetch(u_source, pixel, 0).rgb + bloom) * exposure);
#endif
    o_color = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
