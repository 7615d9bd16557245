/* The calls that make, lend or store things, or ask about one, and leave the hash as it was. */
#include "draws.h"

#include "base/vec.h"

#define MAX_CORNERS 36u

static uint64_t memory[(8u << 20) / sizeof(uint64_t)];
static void *const room = memory;
static uint32_t capacity, count;

/* The buffer ends where the memory does, so that the sanitizer sees an overrun. */
#define BUFFER(type) (type *)((char *)room + sizeof memory) - capacity, capacity, &count

static uint32_t draw_triangles(fuzz_input *in, gw_vec3 corners[MAX_CORNERS])
{
    uint32_t triangles = draw_byte(in) % (MAX_CORNERS / 3 + 1);
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        corners[i] = i && draw_byte(in) % 2 ? corners[draw_byte(in) % i] : draw_vector(in);
    }
    return triangles;
}

static void make_hulls(fuzz_input *in, gw_space *space)
{
    gw_vec3 corners[MAX_CORNERS];
    uint32_t triangles = draw_triangles(in, corners);
    gw_hulls *hulls;
    gw_result result =
        draw_byte(in) % 2
            ? gw_hulls_create_from_model(corners, 3 * triangles, NULL, triangles,
                                         DRAW_PARAMS(gw_hull_params), NULL, &hulls, NULL)
            : gw_hulls_create(corners, 3 * triangles, (const uint32_t[]){triangles, 2 * triangles},
                              2, NULL, &hulls, NULL);
    if (result != GW_OK) {
        return;
    }
    gw_hulls_info info;
    fuzz_require(gw_hulls_get_info(hulls, &info, NULL) == GW_OK && v3_within(info.center, 1000),
                 "hulls have a centre");
    gw_hulls_get_points(hulls, draw_byte(in) % 3, BUFFER(gw_vec3), NULL);
    gw_hulls_get_indices(hulls, draw_byte(in) % 3, BUFFER(uint32_t), NULL);
    fuzz_require(gw_space_add_hulls(space, hulls, NULL) == GW_OK &&
                     gw_space_release_hulls(space, hulls, NULL) == GW_OK,
                 "hulls are lent and released");
    gw_hulls_destroy(hulls);
}

static void make_ground(fuzz_input *in, gw_world *world)
{
    gw_vec3 corners[MAX_CORNERS];
    uint32_t triangles = draw_triangles(in, corners);
    gw_level *shape = NULL;
    gw_navmesh *navmesh = NULL;
    gw_grass_layout *layout = NULL;
    if (gw_level_create(corners, 3 * triangles, NULL, triangles, NULL, NULL, &shape, NULL)) {
        return;
    }
    gw_space_add_shape(gw_world_space(world), shape, NULL);
    if (!gw_navmesh_create(corners, 3 * triangles, NULL, triangles, NULL, NULL, &navmesh, NULL)) {
        gw_jump_add_navmesh(gw_world_jump(world), navmesh, NULL);
        fuzz_require(gw_jump_release_navmesh(gw_world_jump(world), navmesh, NULL) == GW_OK,
                     "a navmesh is released");
    }
    const uint8_t mask[] = {(uint8_t)draw_byte(in), 0, 255, (uint8_t)draw_byte(in)};
    if (!gw_grass_layout_create_for_part(shape, DRAW_PARAMS(gw_grass_params),
                                         DRAWN(gw_box, draw_box), NULL, 0, mask, draw_byte(in) % 5,
                                         draw_byte(in) % 3, NULL, &layout, NULL)) {
        gw_grass_add_layout(gw_world_grass(world), layout, NULL);
        fuzz_require(gw_grass_release_layout(gw_world_grass(world), layout, NULL) == GW_OK,
                     "a layout is released");
    }
    fuzz_require(gw_space_release_shape(gw_world_space(world), shape, NULL) == GW_OK,
                 "a shape is released");
    gw_grass_layout_destroy(layout);
    gw_navmesh_destroy(navmesh);
    gw_level_destroy(shape);
}

#define ROUND_TRIP(name) \
    (gw_##name##_system_save(gw_world_##name(world), room, sizeof memory, &count, NULL) || \
     !gw_##name##_system_restore(gw_world_##name(world), room, count, NULL))

static void store_a_system(fuzz_input *in, gw_world *world)
{
    uint32_t which = draw_byte(in) % 5;
    fuzz_require(which == 0   ? ROUND_TRIP(fire)
                 : which == 1 ? ROUND_TRIP(lightning)
                 : which == 2 ? ROUND_TRIP(jump)
                 : which == 3 ? ROUND_TRIP(hole)
                              : ROUND_TRIP(grass),
                 "a system restores its own snapshot");
}

static void read_user_data(gw_world *world, gw_thing thing)
{
    gw_thing_get_user_data(gw_world_space(world), thing, room, NULL);
    gw_fire_get_user_data(gw_world_fire(world), thing.id, room, NULL);
    gw_bolt_get_user_data(gw_world_lightning(world), thing.id, room, NULL);
    gw_chain_get_user_data(gw_world_lightning(world), thing.id, room, NULL);
    gw_hole_get_user_data(gw_world_hole(world), thing.id, room, NULL);
    gw_grass_get_user_data(gw_world_grass(world), thing.id, room, NULL);
}

static void correct_a_body(fuzz_input *in, const gw_hole_system *holes)
{
    gw_body_id body = draw_handle(in);
    gw_body_state state = {.pose.rotation.w = 1};
    gw_body_get_state(holes, body, &state, NULL);
    gw_body_motion before = {state.pose, draw_vector(in), draw_vector(in)};
    gw_body_motion after = {draw_pose(in), draw_vector(in), draw_vector(in)};
    after.pose.position = v3_lerp(state.pose.position, after.pose.position, 0.02f);
    gw_body_correction made;
    if (!gw_body_correct_motion(holes, body, &before, &after, draw_share(in), &made, NULL)) {
        fuzz_require(v3_within(made.motion.pose.position, 1e30f) &&
                         v3_within(made.motion.velocity, 1e30f),
                     "a correction is finite");
    }
    gw_body_phase_get_collisions(draw_byte(in) % 9, room, NULL);
    gw_hole_can_swallow(holes, draw_handle(in), draw_handle(in), room, NULL);
}

static void ask_the_jump(fuzz_input *in, gw_jump_system *jump)
{
    switch (draw_byte(in) % 4) {
    case 0:
        gw_jump_nearest(jump, draw_place(in), draw_number(in), draw_word(in), room, NULL);
        gw_jump_get_area_cost(jump, draw_byte(in), room, NULL);
        break;
    case 1:
        gw_character_get_route(jump, draw_handle(in), BUFFER(gw_route_point), NULL);
        gw_jump_get_route(jump, BUFFER(gw_route_point), NULL);
        break;
    case 2:
        gw_jump_check_arc(
            jump, DRAW_PARAMS(gw_character_params),
            &(gw_arc){draw_place(in), draw_place(in), draw_share(in), draw_number(in)}, room, NULL);
        break;
    default:
        gw_jump_find_links(jump, DRAW_PARAMS(gw_character_params), DRAW_PARAMS(gw_stage_params),
                           NULL, DRAWN(gw_box, draw_box), BUFFER(gw_link), NULL);
        break;
    }
}

static void ask_the_rest(fuzz_input *in, gw_world *world)
{
    gw_thing thing = draw_thing(in);
    read_user_data(world, thing);
    gw_world_get_fuel(world, thing, &(gw_fuel_params){.size = sizeof(gw_fuel_params)}, NULL);
    gw_world_get_burn_state(world, thing, room, NULL);
    gw_fire_get_material(gw_world_fire(world), draw_byte(in),
                         &(gw_material_params){.size = sizeof(gw_material_params)}, NULL);
    gw_tile_find(gw_world_space(world), draw_byte(in) % 3, room, NULL);
    gw_grass_find_tile(gw_world_grass(world), draw_byte(in) % 3, room, NULL);
    gw_grass_get_pose(gw_world_grass(world), thing.id, draw_share(in), room, NULL);
    gw_world_get_unplaced(world, BUFFER(gw_unplaced), NULL);
    if (!gw_fire_draw_flames(gw_world_fire(world), 1, room, 2000, &count, NULL)) {
        gw_fire_sort_flames(room, count, draw_vector(in), NULL);
    }
}

void call_on_assets(fuzz_input *in, gw_world *world)
{
    capacity = draw_byte(in) < 128 ? 30000 : draw_byte(in);
    switch (draw_byte(in) % 6) {
    case 0:
        make_hulls(in, gw_world_space(world));
        break;
    case 1:
        make_ground(in, world);
        break;
    case 2:
        store_a_system(in, world);
        break;
    case 3:
        correct_a_body(in, gw_world_hole(world));
        break;
    case 4:
        ask_the_jump(in, gw_world_jump(world));
        break;
    default:
        ask_the_rest(in, world);
        break;
    }
}
