// A streak behind the body, and beads along what it has still to fly. Premultiplied.
in vec3 v_position;
in vec2 v_place;
in float v_behind;
in float v_strength;
out vec4 o_color;

void main()
{
    float blur = fwidth(v_place.y);
    float bead = length(vec2((fract(v_place.x / 0.4) - 0.5) * 0.4, v_place.y));
    float beads = 1.0 - smoothstep(0.05 - blur, 0.05 + blur, bead);

    float fresh = exp(-1.6 * max(v_behind, 0.0));
    float width = 0.02 + 0.09 * fresh + blur;
    float streak = fresh * exp(-3.0 * v_place.y * v_place.y / (width * width));

    float cover = v_strength * mix(beads, streak, smoothstep(-0.02, 0.04, v_behind));
    vec3 color = mix(vec3(0.1, 1.3, 1.5), vec3(1.3, 2.8, 2.8), cover * cover);
    o_color = gw_output(vec4(color, 0.6) * cover, v_position);
}
