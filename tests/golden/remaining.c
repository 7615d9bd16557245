/* Makes once each call that the scenarios have no use for, and folds in what it gives. */
#include "town.h"

#define FLOOR ((gw_box){{-20, -1, -20}, {20, 0, 20}})
#define ALPHA 0.25f
#define ROOM 4096

static const gw_vec3 eye = {1, 4, 9};
static const gw_vec3 origin = {0, 0, 0};
static const gw_vec3 down = {0, -9, 0};
static const gw_vec3 east = {1, 0, 0};
static const gw_capsule ball = {{2, 3, 1}, {2, 3, 1}, 0.5f};

static void ask_geometry(digest *into, const gw_level *level, const gw_navmesh *navmesh)
{
    /* Their memory differs with the width of a pointer, so only the fingerprints are folded in. */
    gw_level_info level_info;
    gw_navmesh_info navmesh_info;
    CALL(gw_level_get_info, level, &level_info);
    CALL(gw_navmesh_get_info, navmesh, &navmesh_info);
    fold(into, &level_info.fingerprint, sizeof level_info.fingerprint);
    fold(into, &navmesh_info.fingerprint, sizeof navmesh_info.fingerprint);
    FOLD_ONE(into, gw_triangle, gw_level_get_triangle, level, 3);
    FOLD_ONE(into, gw_hit, gw_level_raycast, level, eye, down);
    FOLD_ONE(into, gw_hit, gw_level_sweep, level, &ball, down);
    FOLD_ONE(into, gw_hit, gw_level_nearest, level, eye, 1);
    FOLD_ALL(into, gw_nav_triangle, gw_navmesh_get_triangles, navmesh);
    FOLD_ONE(into, float, gw_navmesh_get_island_area, navmesh, 0);
    gw_nav_point place;
    CALL(gw_navmesh_nearest, navmesh, eye, 5, GW_ALL_AREAS, &place);
    FOLD_ONE(into, gw_nav_point, gw_navmesh_walk, navmesh, &place, (gw_vec3){40, 0, 3}, 1);
}

static void use_space(digest *into, gw_space *space, const gw_level *shape)
{
    const gw_pose below = unturned_at(down);
    gw_part_id part;
    CALL(gw_part_add, space, shape, &below, &part);
    FOLD_ONE(into, gw_pose, gw_part_get_pose, space, part);
    FOLD_ONE(into, gw_hit, gw_space_raycast, space, eye, down);
    FOLD_ONE(into, gw_hit, gw_space_sweep, space, &ball, down);
    FOLD_ONE(into, gw_hit, gw_space_nearest, space, down, 2);
    gw_target_id target;
    gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
    CALL(gw_target_add, space, NULL, eye, &target);
    CALL(gw_target_get_params, space, target, &params);
    params.team = 0x80000001u;
    CALL(gw_target_set_params, space, target, &params);
    CALL(gw_target_remove, space, target);
    REQUIRE(gw_target_remove(space, target, NULL) == GW_ERROR_STALE);
}

static void build_meshes(digest *into, const gw_space *space)
{
    static gw_bolt_point points[ROOM];
    static uint32_t indices[ROOM];
    uint32_t count;
    uint32_t index_count;
    CALL(gw_bolt_shape, space, NULL, eye, origin, 0.1, points, ROOM, &count);
    FOLD_ALL(into, gw_ribbon_vertex, gw_ribbon_build, points, count, east);
    FOLD_ALL(into, gw_ribbon_vertex, gw_bolt_mesh, NULL, NULL, eye, origin, 0.1, east);
    FOLD_ALL(into, uint32_t, gw_ribbon_indices, 8);
    FOLD_ALL(into, uint8_t, gw_grass_paint_sprite, 32);
    CALL(gw_ring_build, NULL, origin, 1.5f, into->scratch, ROOM, &count, indices, ROOM,
         &index_count);
    fold(into, into->scratch, count * sizeof(gw_ring_vertex));
    fold(into, indices, index_count * sizeof *indices);
}

static void use_fire(digest *into, gw_world *world)
{
    gw_fire_system *system = gw_world_fire(world);
    gw_fire_system_params params = GW_FIRE_SYSTEM_PARAMS_DEFAULT;
    CALL(gw_fire_system_get_params, system, &params);
    params.budget = 3000;
    CALL(gw_fire_system_set_params, system, &params);
    FOLD_ONE(into, float, gw_fire_get_flammability, system, 1);
    static gw_vec3 points[ROOM];
    uint32_t count;
    FOLD_ONE(into, gw_hit, gw_fire_preview_throw, system, NULL, eye, east, points, ROOM, &count);

    gw_fire_id fire;
    CALL(gw_fire_ignite, system, NULL, &(gw_fire_impact){.position = origin}, &fire);
    CALL(gw_fire_throw, system, NULL, eye, (gw_vec3){0, 9, 0}, NULL);
    CALL(gw_world_advance, world, 0.5);
    FOLD_ONE(into, float, gw_fire_forecast_path, system, points, count, 0.5f, 2);
    FOLD_ONE(into, uint32_t, gw_fire_get_chain, system, fire, 9, points, ROOM, &count);
    FOLD_ALL(into, gw_bottle, gw_fire_draw_bottles, system, ALPHA);
    FOLD_ALL(into, gw_debug_line, gw_fire_debug_lines, system);
    static gw_flame flames[ROOM];
    gw_fire_light lights[4];
    CALL(gw_fire_draw_flames, system, ALPHA, flames, ROOM, &count);
    CALL(gw_fire_fit_flames, system, flames, count);
    CALL(gw_fire_gather_lights, flames, count, lights, 4, &count);
    fold(into, lights, count * sizeof *lights);
    CALL(gw_fire_put_out, system, fire);
    CALL(gw_world_advance, world, 0.5);
    FOLD_ALL(into, gw_flame, gw_fire_draw_scorches, system, ALPHA);
}

static void use_lightning(digest *into, gw_world *world)
{
    gw_lightning_system *system = gw_world_lightning(world);
    gw_lightning_system_params limits = GW_LIGHTNING_SYSTEM_PARAMS_DEFAULT;
    CALL(gw_lightning_system_get_params, system, &limits);
    CALL(gw_lightning_system_set_params, system, &limits);
    const gw_bolt_end hand = {eye, 0};
    const gw_bolt_end ground = {origin, 0};
    gw_bolt_id bolt;
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    CALL(gw_lightning_bolt, system, NULL, &hand, &ground, &bolt);
    CALL(gw_lightning_get_params, system, bolt, &params);
    params.color = (gw_vec3){1, 0.5f, 0.25f};
    CALL(gw_lightning_set_params, system, bolt, &params);
    CALL(gw_lightning_set_ends, system, bolt, NULL, &(gw_bolt_end){east, 0});
    gw_target_id target;
    gw_chain_id chain;
    CALL(gw_target_add, gw_world_space(world), NULL, (gw_vec3){1, 1, 5}, &target);
    FOLD_ALL(into, gw_chain_hit, gw_lightning_preview, system, NULL, &hand, target);
    CALL(gw_lightning_chain, system, NULL, &params, &hand, target, &chain);
    CALL(gw_lightning_remove_chain, system, chain);
    CALL(gw_world_step, world);
    FOLD_ALL(into, gw_bolt_point, gw_lightning_draw_shape, system, bolt, ALPHA);
    FOLD_ALL(into, gw_bolt_light, gw_lightning_draw_lights, system, ALPHA);
    FOLD_ALL(into, gw_debug_line, gw_lightning_debug_lines, system);
    CALL(gw_lightning_remove_bolt, system, bolt);
}

static void use_jump(digest *into, gw_world *world)
{
    gw_jump_system *system = gw_world_jump(world);
    gw_character_id hero;
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    gw_stage_params stage = GW_STAGE_PARAMS_DEFAULT;
    CALL(gw_character_add, system, NULL, origin, east, &hero);
    FOLD_ONE(into, gw_target_id, gw_world_character_target, world, hero);
    CALL(gw_character_get_stage, system, hero, 2, &stage);
    CALL(gw_character_set_stage, system, hero, 1, &stage);
    CALL(gw_character_set_position, system, hero, (gw_vec3){-9, 0, -9});
    CALL(gw_character_set_facing, system, hero, (gw_vec3){0, 0, 1});
    CALL(gw_jump_set_barred_zones, system, &ball, 1);
    gw_jump_plan plan;
    CALL(gw_character_preview, system, hero, &plan);
    FOLD_ONE(into, uint32_t, gw_character_validate, system, hero, &plan, 0.1f);
    FOLD_ONE(into, gw_vec3, gw_arc_get_position, &plan.arc, 0.25f);
    FOLD_ONE(into, gw_jump_plan, gw_character_preview_to, system, hero, (gw_vec3){-30, 0, -9});
    CALL(gw_character_jump_to, system, hero, origin);
    CALL(gw_world_advance, world, 2);
    FOLD_ALL(into, gw_debug_line, gw_jump_debug_lines, system);

    CALL(gw_character_get_params, system, hero, &params);
    params.own_controller = 1;
    CALL(gw_character_set_params, system, hero, &params);
    CALL(gw_character_report, system, hero, eye, 0);
    CALL(gw_world_step, world);
    FOLD_ONE(into, gw_character_state, gw_character_get_state, system, hero, 1);
    CALL(gw_character_remove, system, hero);
}

static void use_holes(digest *into, gw_world *world)
{
    gw_hole_system *system = gw_world_hole(world);
    const gw_vec3 spot = {9, 0, -9};
    const gw_pose over_it = unturned_at((gw_vec3){9, 0.5f, -9});
    gw_hole_id hole;
    gw_body_id crate;
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    CALL(gw_hole_set_parts_carry, system, 1);
    CALL(gw_hole_add, system, NULL, origin, &hole);
    CALL(gw_hole_get_params, system, hole, &params);
    params.tips_large = 1;
    CALL(gw_hole_set_params, system, hole, &params);
    CALL(gw_hole_set_position, system, hole, spot);
    CALL(gw_body_add, system, NULL, &over_it, &crate);
    FOLD_ONE(into, gw_target_id, gw_world_body_target, world, crate);
    CALL(gw_world_advance, world, 0.1);
    FOLD_ONE(into, gw_hole_id, gw_hole_find, system, spot);
    FOLD_ONE(into, uint32_t, gw_body_drops_contact, system, crate, 0, spot);
    FOLD_ALL(into, gw_debug_line, gw_hole_debug_lines, system);
    CALL(gw_body_set_held, system, crate, 1);
    FOLD_ONE(into, gw_body_state, gw_body_get_state, system, crate);
    CALL(gw_hole_remove, system, hole);
}

static void use_grass(digest *into, gw_world *world)
{
    gw_grass_system *system = gw_world_grass(world);
    const gw_box meadow = {{0, -1, 0}, {4, 1, 4}};
    const gw_box corner = {{0, -1, 0}, {1, 1, 1}};
    const gw_pose moved = unturned_at(east);
    const uint8_t earth = MATERIAL_EARTH;
    const uint8_t mask[] = {255, 128, 0, 255};
    gw_field_id field;
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    gw_grass_info info;
    CALL(gw_grass_scatter_masked, system, NULL, &meadow, &earth, 1, mask, 4, 2, &field);
    CALL(gw_grass_get_params, system, field, &params);
    CALL(gw_grass_set_params, system, field, &params);
    CALL(gw_grass_get_info, system, field, &info);
    fold(into, &info.fingerprint, sizeof info.fingerprint);
    CALL(gw_grass_press, system, &ball, down);
    CALL(gw_grass_clear, system, &corner, &moved);
    CALL(gw_grass_regrow, system, &corner, NULL);
    CALL(gw_world_step, world);

    const gw_grass_view view = {.eye = eye, .forward = {0, 0, -1}};
    FOLD_ONE(into, float, gw_grass_cover, system, (gw_vec3){3, 0, 1}, 0.5f, eye);
    FOLD_ONE(into, gw_grass_uniforms, gw_grass_draw_uniforms, system, field, &view, ALPHA);
    FOLD_ALL(into, gw_tuft, gw_grass_gather, system, field, &view, 0);
    FOLD_ALL(into, gw_chunk_range, gw_grass_cull, system, field, NULL, 0);
    FOLD_ALL(into, gw_chunk_range, gw_grass_take_changes, system, field);
    FOLD_ALL(into, gw_debug_line, gw_grass_debug_lines, system);
    static gw_vec3 corners[ROOM];
    uint32_t count;
    FOLD_ALL(into, uint32_t, gw_grass_get_mesh, system, field, 1, corners, ROOM, &count);
}

static void use_world(digest *into, gw_world *world)
{
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    CALL(gw_world_get_rules, world, &rules);
    FOLD_ONE(into, uint32_t, gw_world_accumulate, world, 0.04);
    float alpha = gw_world_alpha(world);
    uint32_t counts[5];
    gw_fire_events(gw_world_fire(world), &counts[0]);
    gw_lightning_events(gw_world_lightning(world), &counts[1]);
    gw_jump_events(gw_world_jump(world), &counts[2]);
    gw_hole_events(gw_world_hole(world), &counts[3]);
    gw_grass_events(gw_world_grass(world), &counts[4]);
    uint64_t hash = gw_world_hash(world);
    fold(into, &alpha, sizeof alpha);
    fold(into, counts, sizeof counts);
    fold(into, &hash, sizeof hash);
}

void make_remaining_calls(digest *into)
{
    gw_level *level = level_of_box(FLOOR);
    gw_navmesh *navmesh = navmesh_on_box(FLOOR, 0.3f);
    gw_world *world = NULL;
    CALL(gw_world_create, level, navmesh, NULL, NULL, &world);
    ask_geometry(into, level, navmesh);
    use_space(into, gw_world_space(world), level);
    build_meshes(into, gw_world_space(world));
    use_fire(into, world);
    use_lightning(into, world);
    use_jump(into, world);
    use_holes(into, world);
    use_grass(into, world);
    use_world(into, world);
    gw_world_destroy(world);
    gw_navmesh_destroy(navmesh);
    gw_level_destroy(level);
}
