/* South of the town: a match of two holes, with a tree made of hulls, a bystander and a stroller.
 */
#include "town.h"

#define LANE (-22.0f)
#define TICK_SECONDS (1.0f / 60)

typedef struct state {
    gw_hulls *tree_shape, *rock_shape;
    gw_hole_id large, small;
    gw_body_id tree, rock;
    gw_body_motion tree_motion;
    gw_character_id bystander, stroller;
} state;

static gw_hulls *hulls_of_tree(void)
{
    const gw_vec3 points[] = {{-0.2f, 0, -0.2f}, {0.2f, 0, -0.2f}, {0.2f, 0, 0.2f},
                              {-0.2f, 0, 0.2f},  {0, 2.5f, 0},     {-1, 2.5f, 0},
                              {1, 2.5f, 0},      {0, 2.5f, -1},    {0, 2.5f, 1},
                              {0, 1.8f, 0},      {0, 3.5f, 0}};
    const uint32_t sizes[] = {5, 6};
    gw_hulls *hulls = NULL;
    CALL(gw_hulls_create, points, 11, sizes, 2, NULL, &hulls);
    return hulls;
}

static gw_hulls *hulls_of_rock(void)
{
    const gw_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0.3f, 0.8f, 0.3f}};
    const uint32_t faces[] = {0, 1, 2, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    gw_hulls *hulls = NULL;
    CALL(gw_hulls_create_from_model, corners, 4, faces, 4, NULL, NULL, &hulls);
    return hulls;
}

static gw_hole_id add_player(town *place, float x, float radius, uint32_t team)
{
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.radius = radius;
    params.team = team;
    params.swallow_ratio = 1.15f;
    params.swallow_overhang = 0.4f;
    params.respawn_time = 3;
    gw_hole_id hole;
    CALL(gw_hole_add, place->hole, &params, (gw_vec3){x, 0, LANE}, &hole);
    CALL(gw_hole_set_user_data, place->hole, hole, 0x100000000u * team);
    return hole;
}

static void open_arena(town *place, void *memory)
{
    state *own = memory;
    own->large = add_player(place, -15, 1.6f, 1);
    own->small = add_player(place, -4, 0.6f, 2);
    own->tree_shape = hulls_of_tree();
    own->rock_shape = hulls_of_rock();
    own->tree_motion.pose = unturned_at((gw_vec3){-11, 0, LANE});
    CALL(gw_body_add_hulls, place->hole, own->tree_shape, NULL, &own->tree_motion.pose, &own->tree);
    gw_pose pose = unturned_at((gw_vec3){-11, 0, LANE - 5});
    CALL(gw_space_add_hulls, place->space, own->rock_shape);
    CALL(gw_space_add_hulls_body, place->space, own->rock_shape, NULL, &pose, &own->rock);
    CALL(gw_character_add, place->jump, NULL, (gw_vec3){3, 0, LANE}, (gw_vec3){1, 0, 0},
         &own->bystander);
    CALL(gw_thing_set_stops, place->space, (gw_thing){GW_THING_BODY, own->rock}, GW_STOPS_WALKERS);
    CALL(gw_character_add, place->jump, NULL, (gw_vec3){-12.5f, 0, LANE - 4.85f},
         (gw_vec3){1, 0, 0}, &own->stroller);
    CALL(gw_character_set_velocity, place->jump, own->stroller, (gw_vec3){0.5f, 0, 0});

    FOLD_ONE(place->digest, gw_hulls_info, gw_hulls_get_info, own->rock_shape);
    FOLD_ALL(place->digest, gw_vec3, gw_hulls_get_points, own->tree_shape, 1);
    FOLD_ALL(place->digest, uint32_t, gw_hulls_get_indices, own->tree_shape, 1);
    uint32_t can_swallow;
    CALL(gw_hole_can_swallow, place->hole, own->large, own->small, &can_swallow);
    REQUIRE(can_swallow);
}

/* The least of physics engines: the tree drops while it does not collide with the ground. */
static void obey(town *place, state *own, const gw_body_order *order)
{
    gw_body_collisions meets;
    CALL(gw_body_phase_get_collisions, order->phase, &meets);
    gw_body_motion after = own->tree_motion;
    after.velocity.y = meets.ground ? 0 : after.velocity.y - 10 * TICK_SECONDS;
    after.pose.position.y += after.velocity.y * TICK_SECONDS;
    gw_body_correction correction;
    CALL(gw_body_correct_motion, place->hole, own->tree, &own->tree_motion, &after, TICK_SECONDS,
         &correction);
    own->tree_motion = correction.motion;
    CALL(gw_body_set_pose, place->hole, own->tree, &own->tree_motion.pose);
}

static void arena_after_tick(town *place, void *memory, uint32_t tick)
{
    state *own = memory;
    gw_body_order orders[16];
    uint32_t count;
    CALL(gw_hole_get_orders, place->hole, orders, 16, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (orders[i].body == own->tree && orders[i].phase != GW_BODY_SWALLOWED) {
            obey(place, own, &orders[i]);
        }
    }
    /* It waits under the tree, runs over the small hole, and stops under the bystander. */
    bool runs = tick < 60 || (tick >= 160 && tick < 370);
    CALL(gw_hole_set_velocity, place->hole, own->large, (gw_vec3){runs ? 4 : 0, 0, 0});
    if (tick == 520) {
        REQUIRE(place->seen[GW_EVENT_HOLE_OPENED] == 1);
        CALL(gw_hole_respawn, place->hole, own->small, (gw_vec3){12, 0, LANE});
        CALL(gw_hole_set_radius, place->hole, own->small, 0.9f);
    }
}

static void read_arena(town *place, void *memory)
{
    const state *own = memory;
    digest *into = place->digest;
    FOLD_ONE(into, gw_hole_state, gw_hole_get_state, place->hole, own->small);
    FOLD_ONE(into, uint64_t, gw_hole_get_user_data, place->hole, own->small);
    FOLD_ALL(into, gw_meal, gw_hole_find_meals, place->hole, own->large, 20, 8);
    FOLD_ALL(into, gw_hole_piece, gw_hole_get_pieces, place->hole);
    FOLD_ALL(into, gw_hole_cutout, gw_hole_draw_cutouts, place->hole, 0.25f);
}

static void close_arena(town *place, void *memory)
{
    const state *own = memory;
    REQUIRE(place->seen[GW_EVENT_SWALLOW] == 1 && place->seen[GW_EVENT_SWALLOW_HOLE] == 1);
    REQUIRE(place->seen[GW_EVENT_SWALLOW_CHARACTER] == 1);
    /* The rock has turned it aside. */
    gw_character_state stroller;
    CALL(gw_character_get_state, place->jump, own->stroller, 1, &stroller);
    REQUIRE(stroller.position.x > -10 && stroller.position.z < LANE - 4.9f);
    CALL(gw_hole_reset, place->hole, own->large);
    gw_hole_state large;
    CALL(gw_hole_get_state, place->hole, own->large, &large);
    REQUIRE(large.score == 0);
    CALL(gw_body_remove, place->hole, own->rock);
    CALL(gw_space_release_hulls, place->space, own->tree_shape);
    CALL(gw_space_release_hulls, place->space, own->rock_shape);
    gw_hulls_destroy(own->tree_shape);
    gw_hulls_destroy(own->rock_shape);
}

const district arena = {sizeof(state), open_arena, arena_after_tick, read_arena, close_arena};
