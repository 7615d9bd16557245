/* The calls that change the scene and what lies on it, with drawn arguments. */
#include "draws.h"

#include "base/vec.h"

static const gw_hulls *some_hulls(void)
{
    static const gw_vec3 points[] = {{0, 0, 0},  {0.3f, 0, 0}, {0, 2, 0}, {0, 0, 0.3f},
                                     {-1, 2, 0}, {1, 2, 1},    {0, 3, 0}, {1, 2, -1}};
    static gw_hulls *hulls;
    fuzz_require(hulls || gw_hulls_create(points, 8, (const uint32_t[]){4, 4}, 2, NULL, &hulls,
                                          NULL) == GW_OK,
                 "hulls are made");
    return hulls;
}

static const gw_grass_layout *some_grass(const scenario *script)
{
    static gw_grass_layout *layout;
    if (!layout) {
        gw_space *ground;
        gw_grass_params sparse = GW_GRASS_PARAMS_DEFAULT;
        sparse.density = 2;
        gw_box box = box_around(v3(0, 0, 0), 8);
        fuzz_require(gw_space_create(script->level, NULL, NULL, &ground, NULL) == GW_OK &&
                         gw_grass_layout_create(ground, &sparse, &box, &box, NULL, 0, NULL, 0, 0,
                                                NULL, &layout, NULL) == GW_OK,
                     "a layout is made");
        gw_space_destroy(ground);
    }
    return layout;
}

static gw_result change_things(fuzz_input *in, replay *run)
{
    gw_space *space = gw_world_space(run->world);
    gw_error *error = &run->error;
    uint32_t id;
    switch (draw_byte(in) % 9) {
    case 0:
        return gw_thing_set_stops(space, draw_thing(in), draw_byte(in) - 1, error);
    case 1:
        return gw_thing_set_user_data(space, draw_thing(in), draw_word(in), error);
    case 2:
        return gw_target_attach(space, draw_handle(in), draw_thing(in), draw_byte(in) % 2, error);
    case 3:
        return gw_target_set_pose(space, draw_handle(in), DRAWN(gw_pose, draw_pose), error);
    case 4:
        return gw_space_add_body(space, DRAW_PARAMS(gw_body_params), DRAWN(gw_pose, draw_pose), &id,
                                 error);
    case 5:
        return gw_space_remove_body(space, draw_handle(in), error);
    case 6:
        return gw_space_set_body_pose(space, draw_handle(in), DRAWN(gw_pose, draw_pose), error);
    case 7:
        return draw_byte(in) % 2
                   ? gw_body_add_hulls(gw_world_hole(run->world), some_hulls(), NULL,
                                       DRAWN(gw_pose, draw_pose), &id, error)
                   : gw_space_add_hulls_body(space, some_hulls(), DRAW_PARAMS(gw_body_params),
                                             DRAWN(gw_pose, draw_pose), &id, error);
    default: {
        /* A part that is nudged sweeps, where one that is drawn anew nearly always teleports. */
        gw_pose pose = {.rotation.w = 1};
        id = draw_handle(in);
        gw_part_get_pose(space, id, &pose, NULL);
        pose.position = v3_mad(pose.position, draw_vector(in), 0.02f);
        return gw_part_set_pose(space, id, &pose, error);
    }
    }
}

static gw_result change_tiles(fuzz_input *in, replay *run)
{
    gw_world *world = run->world;
    uint64_t key = draw_byte(in) % 3;
    uint32_t id;
    switch (draw_byte(in) % 7) {
    case 0:
        return gw_tile_add(gw_world_space(world), key, key ? run->script->door : run->script->level,
                           &run->error);
    case 1:
        return gw_tile_remove(gw_world_space(world), key, &run->error);
    case 2:
        return gw_jump_add_tile(gw_world_jump(world), key, run->script->navmesh, &run->error);
    case 3:
        return gw_jump_remove_tile(gw_world_jump(world), key, &run->error);
    case 4:
        return gw_grass_add_tile(gw_world_grass(world), key, some_grass(run->script), &id,
                                 &run->error);
    case 5:
        return gw_grass_remove_tile(gw_world_grass(world), key, &run->error);
    default:
        return gw_grass_add_to_part(gw_world_grass(world), draw_handle(in), some_grass(run->script),
                                    &id, &run->error);
    }
}

static gw_result save_and_load(fuzz_input *in, gw_world *world, gw_error *error)
{
    static uint8_t bytes[8 << 20];
    uint32_t size;
    gw_box region = box_around(draw_place(in), 30 * draw_share(in));
    gw_result result = gw_world_save_game(world, &region, bytes, sizeof bytes, &size, error);
    if (result == GW_OK) {
        fuzz_require(gw_world_load_game(world, NULL, bytes, size, error) == GW_OK, error->message);
    }
    return result;
}

static gw_result change_ground(fuzz_input *in, replay *run)
{
    gw_world *world = run->world;
    gw_error *error = &run->error;
    switch (draw_byte(in) % 6) {
    case 0:
        return gw_fire_set_material(gw_world_fire(world), draw_byte(in) % 2,
                                    DRAW_PARAMS(gw_material_params), error);
    case 1:
        return gw_fire_smoke_cloud(gw_world_fire(world), draw_place(in), draw_number(in),
                                   draw_number(in), error);
    case 2:
        return save_and_load(in, world, error);
    default:
        return gw_fire_pour(gw_world_fire(world), DRAW_PARAMS(gw_pour_params), draw_place(in),
                            error);
    }
}

static gw_result set_user_data(fuzz_input *in, gw_world *world, gw_error *error)
{
    uint32_t id = draw_handle(in);
    switch (draw_byte(in) % 5) {
    case 0:
        return gw_fire_set_user_data(gw_world_fire(world), id, draw_word(in), error);
    case 1:
        return gw_bolt_set_user_data(gw_world_lightning(world), id, draw_word(in), error);
    case 2:
        return gw_chain_set_user_data(gw_world_lightning(world), id, draw_word(in), error);
    case 3:
        return gw_hole_set_user_data(gw_world_hole(world), id, draw_word(in), error);
    default:
        return gw_grass_set_user_data(gw_world_grass(world), id, draw_word(in), error);
    }
}

static gw_result change_play(fuzz_input *in, replay *run)
{
    gw_world *world = run->world;
    gw_error *error = &run->error;
    switch (draw_byte(in) % 14) {
    case 0:
        return gw_hole_set_radius(gw_world_hole(world), draw_handle(in), draw_number(in), error);
    case 1:
        return gw_hole_reset(gw_world_hole(world), draw_handle(in), error);
    case 2:
        return gw_hole_respawn(gw_world_hole(world), draw_handle(in), draw_place(in), error);
    case 3:
        return gw_character_stop(gw_world_jump(world), draw_handle(in), error);
    case 4:
        return gw_jump_set_area_cost(gw_world_jump(world), draw_byte(in) % 3, draw_number(in),
                                     error);
    case 5: {
        gw_rule_params rules = {.size = sizeof rules};
        gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, NULL);
        return gw_world_set_rules(world, &rules, error);
    }
    case 6:
        return gw_world_set_fuel(world, draw_thing(in), DRAW_PARAMS(gw_fuel_params), error);
    case 7:
        return draw_byte(in) % 4
                   ? gw_world_ignite(world, draw_thing(in), draw_byte(in), error)
                   : gw_world_extinguish(world, draw_thing(in), draw_number(in), error);
    case 8:
        return set_user_data(in, world, error);
    case 9:
        return gw_character_report(gw_world_jump(world), draw_handle(in), draw_place(in),
                                   draw_byte(in) % 3, error);
    case 10:
        return gw_hole_set_parts_carry(gw_world_hole(world), draw_byte(in) % 3, error);
    default:
        return gw_character_go(gw_world_jump(world), draw_handle(in), DRAW_PARAMS(gw_route_params),
                               draw_place(in), error);
    }
}

gw_result call_a_scene_change(fuzz_input *in, replay *run)
{
    gw_result (*const groups[])(fuzz_input *, replay *) = {change_things, change_tiles,
                                                           change_ground, change_play};
    return groups[draw_byte(in) % 4](in, run);
}
