// Turns linear light into sRGB: bloom, exposure, vignette and a film curve. With SUPERSAMPLED, the
// source is twice the target's size. Follows screen.vert.
uniform sampler2D u_source;
uniform sampler2D u_bloom;
uniform float u_bloom_strength;
uniform float u_exposure;

in vec2 v_uv;
out vec4 o_color;

// A toe and a long shoulder.
vec4 curve(vec4 light)
{
    vec4 raised = light * (light + 0.07) / (light + 0.2);
    return 1.0 - 1.0 / (1.0 + raised * (1.4 + raised * 1.1));
}

// Each channel on its own curve turns bright orange yellow and then white. Some of the true hue is
// kept, or a whole fire would; the very brightest light still ends up white.
vec3 film(vec3 light)
{
    light = clamp(light, 0.0, 100.0);
    float peak = max(max(light.r, light.g), max(light.b, 1e-5));
    vec4 mapped = curve(vec4(mix(light, vec3(dot(light, vec3(0.3, 0.55, 0.15))), 0.015), peak));
    return mix(mapped.rgb, light * (mapped.a / peak), 0.4 * (1.0 - smoothstep(3.0, 11.0, peak)));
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
