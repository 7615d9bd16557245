// Puffs of smoke. Draw gw_fire_draw_flames as instances of 6 vertices (see fire_instance.glsl),
// before the flames. No depth writes; blend ONE, ONE_MINUS_SRC_ALPHA.
uniform float u_smoke_share; // Of the flames that give off a puff; 0.4 is plenty.

out vec3 v_position;
out vec2 v_disc;
out vec2 v_grain;
out vec3 v_color;
out vec2 v_room; // To the wall and the ceiling, in radii.
flat out float v_density;

void main()
{
    float radius = a_position_radius.w;
    vec4 own = gw_fire_random(a_identity.w, 40);
    float cycles = a_normal_age.w / (1.8 + own.x) + 0.8 * own.y;
    float risen = fract(cycles);
    vec4 chance = gw_fire_random(a_identity.w + uint(int(cycles + 2.0)), 41);

    float size = radius * (1.8 + 2.8 * risen) * (0.8 + 0.4 * chance.x);
    float height = min(a_wall_height.w * (0.9 + 4.4 * risen), a_headroom - 0.3 * size);
    vec3 centre = vec3(0.0, max(height, 0.0), 0.0) + a_normal_age.xyz * (0.4 * size) +
                  gw_fire_along((chance.yz - 0.5) * 2.5 * risen);
    centre = gw_fire_keep_off_wall(centre, 0.3 * size);
    v_disc = gw_fire_corner();
    vec3 offset = centre + vec3(v_disc * size, 0.0) * mat3(u_view);
    v_position = a_position_radius.xyz + offset;
    v_grain = gw_fire_billow(v_disc, chance, risen);
    float before = min(gw_fire_before_wall(offset), dot(offset, a_normal_age.xyz));
    v_room = vec2(before, a_headroom < 7.9 ? a_headroom - offset.y : 100.0) / radius;

    // Dark soot under the sky, with the fire's glow on its underside.
    float near_flames = exp(-0.75 * max(offset.y, 0.0) / a_wall_height.w);
    vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 daylight = u_ambient_color + 0.3 * u_sun_color * gw_sunlight(v_position, up);
    v_color = 0.05 * daylight + vec3(0.4, 0.1, 0.012) * near_flames;
    v_density = smoothstep(0.0, 0.2, risen) * (1.0 - smoothstep(0.5, 1.0, risen)) *
                smoothstep(0.1, 0.9, a_normal_age.w) * gw_fire_life();
    gl_Position = own.z < u_smoke_share ? gw_project(v_position) : GW_FIRE_HIDDEN;
}
