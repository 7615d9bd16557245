// Tongues of flame. Draw gw_fire_draw_flames as instances of 6 to 24 vertices, a tongue to six (see
// fire_instance.glsl), far to near if you can. No depth writes; blend ONE, ONE_MINUS_SRC_ALPHA.
out vec3 v_position;
out vec2 v_shape; // Across from -1 to 1, and up from 0 to 1.
out vec2 v_flow;  // Where the noise is read.
out vec3 v_room;  // To the wall, the surface and the ceiling, in radii.
flat out vec2 v_heat_life;

void main()
{
    float radius = a_position_radius.w;
    vec3 normal = a_normal_age.xyz;
    int tongue = gw_fire_quad();
    vec4 chance = gw_fire_random(a_identity.w, tongue);
    vec4 look = gw_fire_random(a_identity.z, 0);
    float life = gw_fire_life();
    float vigour = gw_fire_vigour();

    // The first tongue stands on the flame, and lower ones fill the gaps around it.
    float turn = 2.2 * float(tongue) + chance.x;
    vec2 spread = tongue == 0 ? vec2(0.0) : vec2(cos(turn), sin(turn)) * (0.55 + 0.45 * chance.y);
    vec3 root = gw_fire_keep_off_wall(gw_fire_along(spread), 0.25 * radius);
    float pulse = gw_fire_noise(vec2(mod(2.2 * u_time, 256.0), 255.0 * chance.z));
    float size = tongue == 0 ? 1.0 : 0.45 + 0.2 * vigour + 0.25 * chance.w;
    size *= 0.85 + 0.3 * look.x;
    // A crowd of flames gathers into a few large ones, with low ones and embers between.
    float crowding = gw_fire_is_on_patch() ? 1.0 : 0.0;
    float lot = gw_fire_random(a_identity.w, 7).x;
    float lead = smoothstep(0.75, 1.15, lot + 0.45 * vigour);
    size *= mix(1.0, mix(tongue == 0 ? 0.52 : 0.0, 1.25 + 0.5 * vigour, lead), crowding);
    float height = a_wall_height.w * size * (0.95 + 1.5 * vigour * (0.3 + 0.7 * chance.z)) *
                   (0.8 + 0.4 * pulse) * (0.25 + 0.75 * life);
    float width = radius * (0.2 + 0.62 * size + 0.45 * vigour) * (0.3 + 0.7 * life);

    // Flames rise, except under a ceiling, where they roll along it.
    bool hangs = normal.y < -0.5;
    vec3 rise = hangs ? normal : normalize(vec3(0.0, 1.0, 0.0) + 0.2 * normal);
    height = hangs ? 0.5 * height : min(height, 1.1 * a_headroom + 0.1 * radius);
    root += normal * (0.3 * radius * length(normal.xz)) - rise * (0.12 * radius);

    // Seen along its axis a sprite would be a line, so it leans away from the eye.
    vec3 view = normalize(a_position_radius.xyz - u_camera);
    vec3 right = vec3(u_view[0][0], u_view[1][0], u_view[2][0]);
    vec3 side = normalize(cross(view, rise) + 0.2 * right * (hangs ? -1.0 : 1.0));
    float steepness = smoothstep(0.45, 1.0, abs(dot(view, rise)));
    vec3 up = normalize(mix(rise, cross(side, view), 0.7 * steepness));

    vec2 corner = gw_fire_corner();
    v_shape = vec2(corner.x * (corner.y > 0.0 ? 0.7 : 1.0), 0.5 + 0.5 * corner.y);
    vec3 offset = root + side * (v_shape.x * width) + up * (v_shape.y * height);
    v_position = a_position_radius.xyz + offset;
    v_flow = vec2(v_shape.x * (width + 0.3 * radius) * (1.8 + 0.5 * look.y), v_shape.y * (0.9 * height + radius)) /
                 (radius * (1.0 + 0.5 * crowding * lead)) +
             vec2(200.0 * chance.x, 200.0 * chance.w - mod(4.5 * u_time, 256.0));
    v_room = vec3(gw_fire_before_wall(offset), dot(offset, normal) + 0.1 * radius,
                  hangs ? 100.0 : a_headroom - offset.y) / radius;
    v_heat_life = vec2(0.52 + 0.28 * vigour + 0.2 * min(size, 1.15) - 0.12 * crowding, life);
    gl_Position = size > 0.05 ? gw_project(v_position) : GW_FIRE_HIDDEN;
}
