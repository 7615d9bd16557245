// Averages occlusion over 3 by 3 pixels at about the same distance. Follows screen.vert.
uniform sampler2D u_source;

out vec4 o_color;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(u_source, 0) - 1;
    float far = texelFetch(u_source, pixel, 0).g;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 tap = texelFetch(u_source, clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), last), 0).rg;
        sum += vec2(tap.r, 1.0) * max(1.0 - abs(tap.g - far) / (0.08 * far), 0.0);
    }
    o_color = vec4(vec3(sum.x / sum.y), 1.0);
}
