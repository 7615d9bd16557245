// Soot on a surface. Draw gw_fire_draw_scorches as instances of 6 vertices (see
// fire_instance.glsl), then gw_fire_draw_flames the same way for the burning fuel beneath them.
// After the level, with no depth writes; blend ONE, ONE_MINUS_SRC_ALPHA.
out vec3 v_position;
out vec2 v_disc;
out vec2 v_grain;
out float v_before_wall;
flat out vec4 v_soot_glow_pull_facing;

const float FADE_START = 45.0; // Seconds.
const float FADE_END = 60.0;

void main()
{
    float age = a_normal_age.w;
    bool is_flame = a_wall_height.w > 0.0;
    vec3 normal = a_normal_age.xyz;
    v_disc = gw_fire_corner();
    vec3 offset = gw_fire_along(v_disc * (gw_fire_is_on_patch() ? 1.6 : is_flame ? 1.9 : 2.5));
    v_position = a_position_radius.xyz + offset;
    v_before_wall = gw_fire_before_wall(offset) / a_position_radius.w;
    v_grain = 2.6 * v_disc + 200.0 * gw_fire_random(a_identity.w, 9).xy;

    // Drawn a little nearer the eye, so that it survives on ground that is not quite flat.
    vec3 to_eye = normalize(u_camera - v_position);
    float facing = dot(normalize(u_camera - a_position_radius.xyz), normal);
    float pull = 0.16 * a_position_radius.w;
    float soot = smoothstep(0.0, 1.2, age) * (1.0 - smoothstep(FADE_START, FADE_END, age));
    float glow = is_flame ? gw_fire_life() * (0.45 + 0.55 * gw_fire_vigour()) : 0.0;
    v_soot_glow_pull_facing = vec4(is_flame ? 0.0 : soot, glow, pull, facing);
    // Char marks a wall or a roof that burns, and keeps within its edges as a disc would not.
    bool has_char = gw_fire_is_on_patch() && normal.y < 0.95;
    bool shows = facing > 0.0 && !has_char && (is_flame || age < FADE_END);
    gl_Position = shows ? gw_project(v_position + to_eye * pull) : GW_FIRE_HIDDEN;
}
