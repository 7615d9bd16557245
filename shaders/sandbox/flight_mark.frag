// A target, with a broken ring that closes on it during the flight and bursts at the landing.
in vec3 v_position;
in vec2 v_place;
flat in vec3 v_phase;
out vec4 o_color;

float ring(float radius, float half_width)
{
    float from_centre = length(v_place);
    float blur = fwidth(from_centre);
    return 1.0 - smoothstep(half_width - blur, half_width + blur, abs(from_centre - radius));
}

void main()
{
    float flown = v_phase.x, faded = v_phase.y;
    float burst = 1.0 - (1.0 - faded) * (1.0 - faded);
    float dashes = smoothstep(-0.5, -0.3, sin(4.0 * atan(v_place.y, v_place.x + 1e-6) + 9.0 * flown));
    float cover = ring(0.42 + 0.8 * burst, 0.035) + ring(0.0, 0.09) * (1.0 - burst) +
                  0.8 * dashes * ring(mix(0.95, 0.55, flown) + 0.7 * burst, 0.025) +
                  0.12 * ring(0.0, 0.42) * (1.0 - burst);
    cover = min(cover, 1.0) * v_phase.z * (1.0 - faded);
    o_color = gw_output(vec4(0.25, 1.9, 2.1, 0.7) * cover, v_position);
}
