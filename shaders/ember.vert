// Sparks that rise from the flames. Draw gw_fire_draw_flames as instances of 6 to 24 vertices, a
// spark to six (see fire_instance.glsl). No depth writes; blend ONE, ONE_MINUS_SRC_ALPHA.
out vec3 v_position;
out vec2 v_disc;
flat out vec3 v_color;

// Where a spark is, from the flame, `flown` of the way through its flight.
vec3 flight(vec4 chance, float flown)
{
    float climb = min(a_wall_height.w * (1.8 + 3.4 * chance.z), 0.95 * a_headroom);
    vec2 swirl = sin(flown * (3.0 + 5.0 * chance.xy) + 40.0 * chance.zw);
    vec3 offset = gw_fire_along((2.0 * chance.xy - 1.0) * 0.8) +
                  vec3(swirl.x, 0.0, swirl.y) * (1.1 * flown * a_position_radius.w);
    offset += a_normal_age.xyz * max(0.0, 0.1 * a_position_radius.w - dot(offset, a_normal_age.xyz));
    return gw_fire_keep_off_wall(offset, 0.02) + vec3(0.0, climb * flown * (1.4 - 0.4 * flown), 0.0);
}

void main()
{
    vec4 own = gw_fire_random(a_identity.w, 20 + gw_fire_quad());
    float period = 1.1 + 1.2 * own.x;
    float cycles = a_normal_age.w / period - own.y;
    float flown = fract(cycles);
    vec4 chance = gw_fire_random(a_identity.w + uint(int(cycles + 2.0)), 30 + gw_fire_quad());

    // A streak along its motion.
    vec3 head = a_position_radius.xyz + flight(chance, flown);
    vec3 motion = a_position_radius.xyz + flight(chance, flown + 0.012) - head;
    vec3 view = head - u_camera;
    float natural = a_position_radius.w * (0.02 + 0.028 * chance.w);
    // Never thinner than about a pixel; it dims instead.
    float size = max(natural, 0.0028 * length(view) / u_projection[1][1]);
    vec3 side = normalize(cross(motion, view) + vec3(1e-6));
    vec3 along = normalize(cross(view, side));
    v_disc = gw_fire_corner();
    v_position = head + side * (v_disc.x * size) + along * (v_disc.y * (size + length(motion)));

    float flicker = 0.7 + 0.3 * sin(60.0 * flown + 50.0 * chance.x);
    float fade = (1.0 - flown * flown) * smoothstep(0.0, 0.1, flown) * gw_fire_life();
    v_color = gw_fire_color(0.9 - 0.4 * flown) * (2.0 * flicker * fade * natural / size);
    gl_Position = cycles > 0.0 && chance.w > 0.35 ? gw_project(v_position) : GW_FIRE_HIDDEN;
}
