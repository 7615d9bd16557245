// Steam, where water has met fire. Draw gw_fire_draw_patches as instances of 6 or 12 vertices, with
// smoke.frag. Follows fire.glsl and patch_instance.glsl. No depth writes; blend ONE,
// ONE_MINUS_SRC_ALPHA.
out vec3 v_position;
out vec2 v_disc;
out vec2 v_grain;
out vec3 v_color;
out vec2 v_room;
flat out float v_density;

void main()
{
    vec4 chance = gw_fire_random(a_random, 50 + gl_VertexID / 6);
    float risen = clamp((1.0 - a_glow_steam.y) * (1.0 + 0.7 * chance.x), 0.0, 1.0);
    float size = (0.3 + 0.75 * sqrt(risen)) * (0.7 + 0.5 * chance.y);
    vec3 normal = a_normal_wet.xyz;
    vec3 centre = 0.4 * size * normal + vec3(chance.z - 0.5, 0.0, chance.w - 0.5) * (0.3 + 0.7 * risen);
    centre.y += normal.y > -0.5 ? (0.8 + 1.7 * chance.y) * risen * (2.0 - risen) : 0.0;

    v_disc = gw_fire_corner_of(gl_VertexID);
    vec3 offset = centre + vec3(v_disc * size, 0.0) * mat3(u_view);
    v_position = a_position_oil.xyz + offset;
    v_grain = gw_fire_billow(v_disc, chance, risen);
    v_room = vec2(4.0 * dot(offset, normal), 100.0);
    v_color = 1.05 * gw_fire_puff_light(v_position);
    v_density = 0.7 * smoothstep(0.0, 0.06, risen) * (1.0 - risen) * (1.0 - risen);
    gl_Position = a_glow_steam.y > 0.0 ? gw_project(v_position) : GW_FIRE_HIDDEN;
}
