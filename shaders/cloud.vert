// Smoke that lingers. Draw gw_fire_draw_smoke as instances of 6 to 36 vertices, a billow to six,
// with smoke.frag. Follows fire.glsl. No depth writes; blend ONE, ONE_MINUS_SRC_ALPHA.

// One gw_smoke_puff, as instance attributes. There are no vertex attributes.
layout(location = 0) in vec4 a_position_radius;
layout(location = 1) in vec2 a_age_remaining;
layout(location = 2) in uint a_random;

out vec3 v_position;
out vec2 v_disc;
out vec2 v_grain;
out vec3 v_color;
out vec2 v_room;
flat out float v_density;

void main()
{
    vec4 chance = gw_fire_random(a_random, gl_VertexID / 6);
    float age = a_age_remaining.x;
    float radius = a_position_radius.w * (1.0 - 0.7 * exp(-4.0 * age));
    vec3 wander = sin(0.25 * age * (1.0 + chance.wxy) + 40.0 * chance.xyz);
    v_disc = gw_fire_corner_of(gl_VertexID);
    vec3 offset = radius * (0.35 * wander + vec3(v_disc * (0.95 + 0.35 * chance.w), 0.0) * mat3(u_view));
    v_position = a_position_radius.xyz + offset;
    v_grain = gw_fire_billow(v_disc, chance, 0.12 * age);
    v_room = vec2(100.0);
    v_color = (0.3 + 0.12 * offset.y / radius) * gw_fire_puff_light(a_position_radius.xyz + 0.5 * offset);
    v_density = 1.5 * smoothstep(0.0, 0.15, age) * smoothstep(0.0, 1.5, a_age_remaining.y);
    gl_Position = gw_project(v_position);
}
