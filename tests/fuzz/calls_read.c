/* The calls that only read a world, with drawn arguments and buffers that are often short. */
#include "draws.h"

#define ROOM_BYTES (4u << 20)

static uint64_t memory[ROOM_BYTES / sizeof(uint64_t)];
static void *const room = memory;
static uint32_t capacity, count;

/* The buffer ends where the memory does, so that the sanitizer sees an overrun. */
#define BUFFER(type) (type *)((char *)room + ROOM_BYTES) - capacity, capacity, &count

static gw_result read_space(fuzz_input *in, const gw_space *space, const gw_navmesh *navmesh,
                            uint32_t which)
{
    switch (which % 7) {
    case 0:
        return gw_space_raycast(space, draw_place(in), draw_place(in), room, NULL);
    case 1:
        return gw_space_sweep(space, DRAWN(gw_capsule, draw_capsule), draw_vector(in), room, NULL);
    case 2:
        return gw_space_nearest(space, draw_place(in), draw_number(in), room, NULL);
    case 3:
        return gw_navmesh_nearest(navmesh, draw_place(in), draw_number(in), draw_word(in), room,
                                  NULL);
    case 4:
        return gw_navmesh_walk(
            navmesh,
            &(gw_nav_point){.found = 1, .position = draw_place(in), .triangle = draw_byte(in) % 16},
            draw_vector(in), draw_word(in), room, NULL);
    case 5:
        return gw_bolt_shape(space, DRAW_PARAMS(gw_bolt_params), draw_place(in), draw_place(in),
                             draw_number(in), BUFFER(gw_bolt_point), NULL);
    default:
        return gw_bolt_mesh(space, DRAW_PARAMS(gw_bolt_params), draw_place(in), draw_place(in),
                            draw_number(in), draw_vector(in), BUFFER(gw_ribbon_vertex), NULL);
    }
}

static gw_result read_fire(fuzz_input *in, const gw_fire_system *fire, uint32_t which)
{
    switch (which % 9) {
    case 0:
        return gw_fire_preview_throw(fire, DRAW_PARAMS(gw_fire_params), draw_place(in),
                                     draw_vector(in), BUFFER(gw_vec3), NULL, NULL);
    case 1:
        return gw_fire_get_state(fire, draw_handle(in), room, NULL);
    case 2:
        return gw_fire_forecast_point(fire, draw_place(in), draw_share(in), draw_number(in), room,
                                      NULL);
    case 3:
        return gw_fire_forecast_path(fire, (const gw_vec3[]){draw_place(in), draw_place(in)},
                                     draw_byte(in) % 3, draw_share(in), draw_number(in), room,
                                     NULL);
    case 4:
        return gw_fire_get_chain(fire, draw_handle(in), draw_byte(in), BUFFER(gw_vec3), NULL, NULL);
    case 5:
        return gw_fire_draw_flames(fire, draw_share(in), BUFFER(gw_flame), NULL);
    case 6:
        return gw_fire_draw_scorches(fire, draw_share(in), BUFFER(gw_flame), NULL);
    case 7:
        return gw_fire_draw_bottles(fire, draw_share(in), BUFFER(gw_bottle), NULL);
    default:
        return gw_fire_debug_lines(fire, BUFFER(gw_debug_line), NULL);
    }
}

static gw_result read_lightning(fuzz_input *in, const gw_lightning_system *lightning,
                                uint32_t which)
{
    switch (which % 5) {
    case 0:
        return gw_lightning_preview(lightning, DRAW_PARAMS(gw_chain_params),
                                    DRAWN(gw_bolt_end, draw_end), 0, BUFFER(gw_chain_hit), NULL);
    case 1:
        return gw_lightning_draw_shape(lightning, draw_handle(in), draw_share(in),
                                       BUFFER(gw_bolt_point), NULL);
    case 2:
        return gw_lightning_draw_mesh(lightning, draw_share(in), draw_vector(in),
                                      BUFFER(gw_ribbon_vertex), NULL);
    case 3:
        return gw_lightning_draw_lights(lightning, draw_share(in), BUFFER(gw_bolt_light), NULL);
    default:
        return gw_lightning_debug_lines(lightning, BUFFER(gw_debug_line), NULL);
    }
}

static gw_result read_jump(fuzz_input *in, const gw_jump_system *jump, uint32_t which)
{
    switch (which % 6) {
    case 0:
        return gw_character_get_state(jump, draw_handle(in), draw_share(in), room, NULL);
    case 1:
        return gw_character_preview(jump, draw_handle(in), room, NULL);
    case 2:
        return gw_character_preview_to(jump, draw_handle(in), draw_place(in), room, NULL);
    case 3:
        return gw_character_validate(jump, draw_handle(in),
                                     &(gw_jump_plan){.outcome = draw_byte(in) % 7,
                                                     .stage = draw_byte(in) % 3,
                                                     .aim = draw_place(in),
                                                     .arc = {draw_place(in), draw_place(in),
                                                             draw_share(in), draw_number(in)}},
                                     draw_number(in), room, NULL);
    case 4:
        return gw_jump_draw_characters(jump, draw_share(in), BUFFER(gw_character_state), NULL);
    default:
        return gw_jump_debug_lines(jump, BUFFER(gw_debug_line), NULL);
    }
}

static gw_result read_hole(fuzz_input *in, const gw_hole_system *hole, uint32_t which)
{
    switch (which % 9) {
    case 0:
        return gw_hole_get_state(hole, draw_handle(in), room, NULL);
    case 1:
        return gw_hole_find(hole, draw_place(in), room, NULL);
    case 2:
        return gw_body_get_state(hole, draw_handle(in), room, NULL);
    case 3:
        return gw_hole_get_orders(hole, BUFFER(gw_body_order), NULL);
    case 4:
        return gw_hole_get_pieces(hole, BUFFER(gw_hole_piece), NULL);
    case 5:
        return gw_body_drops_contact(hole, draw_handle(in), 0, draw_place(in), room, NULL);
    case 6:
        return gw_hole_draw_cutouts(hole, draw_share(in), BUFFER(gw_hole_cutout), NULL);
    case 7:
        return gw_hole_draw_shafts(hole, draw_share(in), BUFFER(gw_shaft_vertex), NULL);
    default:
        return gw_hole_debug_lines(hole, BUFFER(gw_debug_line), NULL);
    }
}

static gw_result read_grass(fuzz_input *in, gw_grass_system *grass, uint32_t which)
{
    switch (which % 8) {
    case 0:
        return gw_grass_sample_at(grass, draw_place(in), draw_number(in), room, NULL);
    case 1:
        return gw_grass_cover(grass, draw_place(in), draw_number(in), draw_vector(in), room, NULL);
    case 2:
        return gw_grass_draw_uniforms(grass, draw_handle(in), NULL, draw_share(in), room, NULL);
    case 3:
        return gw_grass_gather(grass, draw_handle(in),
                               &(gw_grass_view){.eye = draw_vector(in), .forward = draw_vector(in)},
                               draw_byte(in) % 4, BUFFER(gw_tuft), NULL);
    case 4:
        return gw_grass_cull(grass, draw_handle(in), NULL, draw_byte(in) % 4,
                             BUFFER(gw_chunk_range), NULL);
    case 5:
        return gw_grass_take_changes(grass, draw_handle(in), BUFFER(gw_chunk_range), NULL);
    case 6:
        return gw_grass_draw_vertices(
            grass, draw_handle(in), NULL, draw_share(in), draw_byte(in) % 4,
            &(gw_chunk_range){draw_byte(in) % 8, draw_byte(in) % 3}, BUFFER(gw_vec3), NULL);
    default:
        return gw_grass_debug_lines(grass, BUFFER(gw_debug_line), NULL);
    }
}

static gw_result read_scene(fuzz_input *in, gw_world *world, uint32_t which)
{
    gw_thing thing;
    switch (which % 14) {
    case 0:
        return gw_space_cast(gw_world_space(world), DRAWN(gw_capsule, draw_capsule),
                             draw_vector(in), draw_byte(in), draw_thing(in), room, &thing, NULL);
    case 1:
        return gw_space_find_things(gw_world_space(world), DRAWN(gw_box, draw_box),
                                    BUFFER(gw_thing), NULL);
    case 2:
        return gw_thing_get_state(gw_world_space(world), draw_thing(in), room, NULL);
    case 3:
        return gw_fire_sample_surface(gw_world_fire(world), draw_place(in), draw_share(in), room,
                                      NULL);
    case 4:
        return gw_fire_draw_patches(gw_world_fire(world), draw_share(in), NULL, BUFFER(gw_patch),
                                    NULL);
    case 5:
        return gw_fire_draw_smoke(gw_world_fire(world), draw_share(in), BUFFER(gw_smoke_puff),
                                  NULL);
    case 6:
        return gw_world_draw_burn_states(world, draw_share(in), BUFFER(gw_burn_state), NULL);
    case 7:
        return gw_world_draw_burning_flames(world, draw_share(in), BUFFER(gw_flame), NULL);
    case 8:
        return gw_world_draw_arcs(world, draw_share(in), draw_vector(in), BUFFER(gw_ribbon_vertex),
                                  NULL);
    case 9:
        return gw_world_find_hazards(world, DRAWN(gw_box, draw_box), draw_number(in), draw_byte(in),
                                     BUFFER(gw_hazard), NULL);
    case 10:
        return gw_hole_find_meals(gw_world_hole(world), draw_handle(in), draw_number(in),
                                  draw_byte(in), BUFFER(gw_meal), NULL);
    case 11:
        return gw_jump_plan_between(gw_world_jump(world), DRAW_PARAMS(gw_character_params), NULL,
                                    NULL, draw_place(in), draw_place(in), room, NULL);
    case 12:
        return gw_jump_find_route(gw_world_jump(world), NULL, NULL, NULL,
                                  DRAW_PARAMS(gw_route_params), draw_place(in), draw_place(in),
                                  room, NULL);
    default:
        return gw_world_save_game(world, NULL, BUFFER(uint8_t), NULL);
    }
}

void call_a_reader(fuzz_input *in, replay *run, uint32_t which)
{
    gw_world *world = run->world;
    capacity = draw_byte(in) < 128 ? 30000 : draw_byte(in);
    switch (which % 7) {
    case 0:
        read_space(in, gw_world_space(world), run->script->navmesh, which / 7);
        break;
    case 1:
        read_fire(in, gw_world_fire(world), which / 7);
        break;
    case 2:
        read_lightning(in, gw_world_lightning(world), which / 7);
        break;
    case 3:
        read_jump(in, gw_world_jump(world), which / 7);
        break;
    case 4:
        read_hole(in, gw_world_hole(world), which / 7);
        break;
    case 5:
        read_scene(in, world, which / 7);
        break;
    default:
        read_grass(in, gw_world_grass(world), which / 7);
        break;
    }
}
