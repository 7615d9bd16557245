// A white core in a coloured glow, added to what is behind. bolt.vert says how to draw it.

in vec3 v_position;
in vec2 v_uv;
in vec3 v_color;
in vec2 v_caps;

out vec4 o_color;

const float CORE_RADIUS = 0.075; // As a share of the ribbon's half width.
const float CORE_LIGHT = 10.0;
const float GLOW_LIGHT = 5.0;
const float SOFT_DEPTH = 0.15; // Metres over which the glow fades before a surface cuts it.

// Caps fade across their point, over `radius` to each side, so two that overlap add up to one.
float cap_weight(float radius)
{
    vec2 inside = smoothstep(1.0 - radius, 1.0 + radius, v_caps);
    return max(inside.x + inside.y - 1.0, 0.0);
}

void main()
{
    float across = 2.0 * v_uv.y - 1.0;
    float off_centre = min(abs(across), 1.0);

    // A core thinner than a pixel would sparkle, so it is widened and dimmed by as much.
    float pixel = length(vec2(dFdx(across), dFdy(across)));
    float radius = max(CORE_RADIUS, 0.6 * pixel);
    float core = exp(-off_centre * off_centre / (radius * radius)) * CORE_RADIUS / radius;
    core *= cap_weight(min(2.0 * radius, 1.0));

    float inward = 1.0 - off_centre;
    float glow = cap_weight(1.0) * inward * inward / (1.0 + 9.0 * off_centre * off_centre);
    glow *= mix(smoothstep(0.0, SOFT_DEPTH, gw_depth_behind(gl_FragCoord)), 1.0, inward * inward);

    // The core dims faster than the glow, so twigs and a dying bolt turn from white to the colour.
    float brightness = max(v_color.r, max(v_color.g, v_color.b));
    float heat = brightness * min(brightness, 1.0);
    vec3 light = vec3(CORE_LIGHT * heat * core) + v_color * GLOW_LIGHT * (glow + core);
    o_color = gw_output(vec4(light, 0.0), v_position);
}
