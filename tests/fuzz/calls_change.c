/* Every call that changes a world, with drawn arguments. */
#include "draws.h"

static gw_result change_space(fuzz_input *in, gw_space *space, const gw_level *door,
                              gw_error *error)
{
    uint32_t id;
    switch (draw_byte(in) % 7) {
    case 0:
        return gw_part_add(space, door, DRAWN(gw_pose, draw_pose), &id, error);
    case 1:
        return gw_part_remove(space, draw_handle(in), error);
    case 2:
        return gw_part_set_pose(space, draw_handle(in), DRAWN(gw_pose, draw_pose), error);
    case 3:
        return gw_target_add(space, DRAW_PARAMS(gw_target_params), draw_place(in), &id, error);
    case 4:
        return gw_target_remove(space, draw_handle(in), error);
    case 5:
        return gw_target_set_params(space, draw_handle(in), DRAW_PARAMS(gw_target_params), error);
    default:
        return gw_target_set_position(space, draw_handle(in), draw_place(in), error);
    }
}

static gw_result change_fire(fuzz_input *in, gw_fire_system *fire, gw_error *error)
{
    uint32_t id;
    switch (draw_byte(in) % 6) {
    case 0:
        return gw_fire_ignite(fire, DRAW_PARAMS(gw_fire_params),
                              &(gw_fire_impact){draw_place(in), draw_vector(in), draw_vector(in)},
                              &id, error);
    case 1:
        return gw_fire_throw(fire, DRAW_PARAMS(gw_fire_params), draw_place(in), draw_vector(in),
                             &id, error);
    case 2:
        return gw_fire_smoke(fire, draw_place(in), draw_number(in), error);
    case 3:
        return gw_fire_put_out(fire, draw_handle(in), error);
    case 4:
        return gw_fire_set_flammability(fire, draw_byte(in) % 3, 4 * draw_share(in), error);
    default:
        return gw_fire_system_set_params(fire, DRAW_PARAMS(gw_fire_system_params), error);
    }
}

static gw_result change_lightning(fuzz_input *in, gw_lightning_system *lightning, gw_error *error)
{
    uint32_t id;
    switch (draw_byte(in) % 7) {
    case 0:
        return gw_lightning_bolt(lightning, DRAW_PARAMS(gw_bolt_params),
                                 DRAWN(gw_bolt_end, draw_end), DRAWN(gw_bolt_end, draw_end), &id,
                                 error);
    case 1:
        return gw_lightning_chain(lightning, DRAW_PARAMS(gw_chain_params),
                                  DRAW_PARAMS(gw_bolt_params), DRAWN(gw_bolt_end, draw_end),
                                  draw_byte(in) % 2 ? draw_handle(in) : 0, &id, error);
    case 2:
        return gw_lightning_remove_bolt(lightning, draw_handle(in), error);
    case 3:
        return gw_lightning_remove_chain(lightning, draw_handle(in), error);
    case 4:
        return gw_lightning_set_ends(lightning, draw_handle(in), DRAWN(gw_bolt_end, draw_end),
                                     DRAWN(gw_bolt_end, draw_end), error);
    case 5:
        return gw_lightning_set_params(lightning, draw_handle(in), DRAW_PARAMS(gw_bolt_params),
                                       error);
    default:
        return gw_lightning_system_set_params(lightning, DRAW_PARAMS(gw_lightning_system_params),
                                              error);
    }
}

static gw_result change_jump(fuzz_input *in, gw_jump_system *jump, gw_error *error)
{
    uint32_t id;
    switch (draw_byte(in) % 10) {
    case 0:
        return gw_character_jump(jump, draw_handle(in), error);
    case 1:
        return gw_character_jump_to(jump, draw_handle(in), draw_place(in), error);
    case 2:
        return gw_character_add(jump, DRAW_PARAMS(gw_character_params), draw_place(in),
                                draw_vector(in), &id, error);
    case 3:
        return gw_character_remove(jump, draw_handle(in), error);
    case 4:
        return gw_character_set_params(jump, draw_handle(in), DRAW_PARAMS(gw_character_params),
                                       error);
    case 5:
        return gw_character_set_stage(jump, draw_handle(in), draw_byte(in) % 4,
                                      DRAW_PARAMS(gw_stage_params), error);
    case 6:
        return gw_character_set_position(jump, draw_handle(in), draw_place(in), error);
    case 7:
        return gw_character_set_velocity(jump, draw_handle(in), draw_vector(in), error);
    case 8:
        return gw_character_set_facing(jump, draw_handle(in), draw_vector(in), error);
    default:
        return gw_jump_set_barred_zones(jump, DRAWN(gw_capsule, draw_capsule), draw_byte(in) % 2,
                                        error);
    }
}

static gw_result change_hole(fuzz_input *in, gw_hole_system *hole, gw_error *error)
{
    uint32_t id;
    switch (draw_byte(in) % 9) {
    case 0:
        return gw_hole_add(hole, DRAW_PARAMS(gw_hole_params), draw_place(in), &id, error);
    case 1:
        return gw_hole_remove(hole, draw_handle(in), error);
    case 2:
        return gw_hole_set_params(hole, draw_handle(in), DRAW_PARAMS(gw_hole_params), error);
    case 3:
        return gw_hole_set_velocity(hole, draw_handle(in), draw_vector(in), error);
    case 4:
        return gw_hole_set_position(hole, draw_handle(in), draw_place(in), error);
    case 5:
        return gw_body_add(hole, DRAW_PARAMS(gw_body_params), DRAWN(gw_pose, draw_pose), &id,
                           error);
    case 6:
        return gw_body_remove(hole, draw_handle(in), error);
    case 7:
        return gw_body_set_pose(hole, draw_handle(in), DRAWN(gw_pose, draw_pose), error);
    default:
        return gw_body_set_held(hole, draw_handle(in), draw_byte(in) % 3, error);
    }
}

static gw_result change_grass(fuzz_input *in, gw_grass_system *grass, gw_error *error)
{
    uint32_t id;
    switch (draw_byte(in) % 10) {
    case 0:
        return gw_grass_press(grass, DRAWN(gw_capsule, draw_capsule), draw_vector(in), error);
    case 1:
        return gw_grass_blast(grass, draw_place(in), draw_number(in), error);
    case 2:
        return gw_grass_cut(grass, draw_place(in), draw_number(in), error);
    case 3:
        return gw_grass_burn(grass, draw_place(in), draw_number(in), error);
    case 4:
        return gw_grass_clear(grass, DRAWN(gw_box, draw_box), DRAWN(gw_pose, draw_pose), error);
    case 5:
        return gw_grass_regrow(grass, DRAWN(gw_box, draw_box), NULL, error);
    case 6:
        return gw_grass_set_params(grass, draw_handle(in), DRAW_PARAMS(gw_grass_params), error);
    case 7:
        return gw_grass_remove(grass, draw_handle(in), error);
    case 8:
        return gw_grass_scatter(grass, DRAW_PARAMS(gw_grass_params), DRAWN(gw_box, draw_box), &id,
                                error);
    default:
        return gw_grass_plant(grass, DRAW_PARAMS(gw_grass_params),
                              (const gw_vec3[]){draw_place(in), draw_place(in)}, draw_byte(in) % 3,
                              &id, error);
    }
}

static gw_result change_world(fuzz_input *in, gw_world *world, gw_error *error)
{
    uint32_t id;
    switch (draw_byte(in) % 4) {
    case 0:
        return gw_world_set_rules(world, DRAW_PARAMS(gw_rule_params), error);
    case 1:
        return gw_world_character_target(world, draw_handle(in), &id, error);
    case 2:
        return gw_world_body_target(world, draw_handle(in), &id, error);
    default:
        return gw_world_advance(world, draw_share(in) / 8, error);
    }
}

gw_result call_a_change(fuzz_input *in, replay *run)
{
    gw_world *world = run->world;
    switch (draw_byte(in) % 12) {
    case 0:
        return change_space(in, gw_world_space(world), run->script->door, &run->error);
    case 1:
        return change_fire(in, gw_world_fire(world), &run->error);
    case 2:
        return change_lightning(in, gw_world_lightning(world), &run->error);
    case 3:
        return change_jump(in, gw_world_jump(world), &run->error);
    case 4:
        return change_hole(in, gw_world_hole(world), &run->error);
    case 5:
        return change_grass(in, gw_world_grass(world), &run->error);
    case 6:
        return change_world(in, world, &run->error);
    default:
        return call_a_scene_change(in, run);
    }
}
