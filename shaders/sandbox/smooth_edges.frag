// Anti-aliases a finished picture by blurring along its edges. Follows screen.vert.
uniform sampler2D u_source;

in vec2 v_uv;
out vec4 o_color;

vec3 tap(vec2 pixels)
{
    return textureLod(u_source, v_uv + pixels / vec2(textureSize(u_source, 0)), 0.0).rgb;
}

void main()
{
    const vec3 LUMA = vec3(0.3, 0.55, 0.15);
    float rising = dot(tap(vec2(0.5, 0.5)) - tap(vec2(-0.5, -0.5)), LUMA);
    float falling = dot(tap(vec2(0.5, -0.5)) - tap(vec2(-0.5, 0.5)), LUMA);
    vec2 edge = vec2(falling - rising, falling + rising);
    float contrast = length(edge);
    vec2 stride = edge / (contrast + 1e-5) * 0.8 * smoothstep(0.03, 0.14, contrast);
    o_color = vec4(0.5 * (tap(stride) + tap(-stride)), 1.0);
}
