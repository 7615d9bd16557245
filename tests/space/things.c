/* Masks, user data, riding targets, and the broad phase. */
#include "space/query.h"
#include "support/levels.h"
#include "support/test.h"

#define NOTHING ((gw_thing){0})

static gw_space *space;
static gw_level *panel;

static int open_space(void **state)
{
    (void)state;
    panel = box_level(v3(0, 0, -1), v3(0.2f, 2, 1));
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_parts = 4096;
    return gw_space_create(NULL, &config, NULL, &space, NULL);
}

static int close_space(void **state)
{
    (void)state;
    gw_space_destroy(space);
    gw_level_destroy(panel);
    return 0;
}

static gw_thing add(uint32_t kind, gw_vec3 position)
{
    gw_thing thing = {kind, 0};
    gw_pose pose = {position, {0, 0, 0, 1}};
    assert_ok(kind == GW_THING_PART   ? gw_part_add(space, panel, &pose, &thing.id, NULL)
              : kind == GW_THING_BODY ? gw_space_add_body(space, NULL, &pose, &thing.id, NULL)
                                      : gw_target_add(space, NULL, position, &thing.id, NULL));
    return thing;
}

static gw_thing_state state_of(gw_thing thing)
{
    gw_thing_state state;
    assert_ok(gw_thing_get_state(space, thing, &state, NULL));
    return state;
}

static gw_thing first_along_x(uint32_t stops, gw_thing ignore)
{
    gw_hit hit;
    gw_thing thing;
    assert_ok(gw_space_cast(space, &(gw_capsule){{0, 1, 0}, {0, 1, 0}, 0}, v3(20, 0, 0), stops,
                            ignore, &hit, &thing, NULL));
    return thing;
}

TEST(each_thing_stops_what_its_mask_says)
{
    gw_thing crate = add(GW_THING_BODY, v3(2, 1, 0));
    gw_thing fence = add(GW_THING_PART, v3(4, 0, 0));
    gw_thing wall = add(GW_THING_PART, v3(6, 0, 0));
    assert_true(same_thing(first_along_x(GW_STOPS_BOLTS, NOTHING), fence));
    assert_ok(gw_thing_set_stops(space, fence, GW_STOPS_WALKERS, NULL));
    assert_true(same_thing(first_along_x(GW_STOPS_BOLTS, NOTHING), wall));
    assert_true(same_thing(first_along_x(GW_STOPS_WALKERS, NOTHING), fence));
    assert_true(same_thing(first_along_x(GW_STOPS_WALKERS, fence), wall));
    assert_ok(gw_thing_set_stops(space, crate, 1u << 20, NULL));
    assert_true(same_thing(first_along_x(1u << 20, NOTHING), crate));
    assert_ok(gw_thing_set_stops(space, fence, GW_STOPS_DEFAULT, NULL));
    assert_int_equal(state_of(fence).stops, GW_STOPS_ALL);

    assert_refused(gw_thing_set_stops(space, add(GW_THING_TARGET, v3(0, 0, 0)), 1, &error),
                   GW_ERROR_INVALID, "thing");
    assert_refused(gw_thing_set_stops(space, (gw_thing){9, wall.id}, 1, &error), GW_ERROR_INVALID,
                   "thing");
    assert_refused(gw_thing_set_stops(space, wall, 0x80000000u, &error), GW_ERROR_INVALID, "stops");
    assert_refused(gw_thing_set_stops(space, (gw_thing){GW_THING_TILE, wall.id}, 1, &error),
                   GW_ERROR_STALE, "thing");
}

TEST(user_data_outlives_its_thing_until_the_slot_is_taken)
{
    gw_thing crate = add(GW_THING_BODY, v3(0, 0, 0));
    uint64_t data;
    assert_ok(gw_thing_set_user_data(space, crate, 0xFEDCBA9876543210u, NULL));
    assert_ok(gw_space_remove_body(space, crate.id, NULL));
    assert_ok(gw_thing_get_user_data(space, crate, &data, NULL));
    assert_int_equal(data, 0xFEDCBA9876543210u);
    assert_refused(gw_thing_set_user_data(space, crate, 1, &error), GW_ERROR_STALE, "thing");
    assert_ok(gw_thing_get_user_data(space, add(GW_THING_BODY, v3(0, 0, 0)), &data, NULL));
    assert_int_equal(data, 0);
    assert_refused(gw_thing_get_user_data(space, crate, &data, &error), GW_ERROR_STALE, "thing");
    assert_refused(gw_thing_get_user_data(space, (gw_thing){GW_THING_BODY, 0}, &data, &error),
                   GW_ERROR_STALE, "thing");
}

TEST(a_target_rides_turns_and_goes_with_its_owner)
{
    gw_thing door = add(GW_THING_PART, v3(10, 0, 0));
    gw_thing handle = add(GW_THING_TARGET, v3(10, 1, 1));
    gw_thing whole = add(GW_THING_TARGET, v3(0, 0, 0));
    gw_thing freed = add(GW_THING_TARGET, v3(10, 2, 0));
    assert_ok(gw_target_attach(space, handle.id, door, 0, NULL));
    assert_ok(gw_target_attach(space, freed.id, door, 0, NULL));
    assert_ok(gw_target_attach(space, whole.id, door, 1, NULL));
    assert_ok(gw_target_attach(space, freed.id, NOTHING, 0, NULL));
    assert_ok(gw_part_set_pose(space, door.id,
                               &(gw_pose){{10, 3, 0}, {0, sqrtf(0.5f), 0, sqrtf(0.5f)}}, NULL));
    assert_near(v3_distance(state_of(handle).pose.position, v3(11, 4, 0)), 0, 1e-5);
    assert_near(v3_distance(state_of(whole).pose.position, v3(10, 4, -0.1f)), 0, 1e-5);
    assert_true(state_of(freed).pose.position.y == 2 && same_thing(state_of(whole).owner, door));

    gw_capsule over_the_edge = {{11, 5.5f, 0}, {11, 9, 0}, 0.2f};
    assert_near(gw_thing_distance(space, whole, &over_the_edge, 1, NULL), 0.3, 1e-5);
    gw_target_params smaller = GW_TARGET_PARAMS_DEFAULT;
    smaller.radius = 0.1f;
    assert_ok(gw_target_set_params(space, whole.id, &smaller, NULL));
    assert_true(gw_thing_distance(space, whole, &over_the_edge, 1, NULL) > 1);

    assert_refused(gw_target_attach(space, freed.id, handle, 0, &error), GW_ERROR_INVALID, "owner");
    gw_thing tile;
    assert_ok(gw_tile_add(space, 1, panel, NULL));
    assert_ok(gw_tile_find(space, 1, &tile, NULL));
    assert_refused(gw_target_attach(space, freed.id, tile, 1, &error), GW_ERROR_INVALID, "owner");
    assert_refused(gw_target_attach(space, freed.id, NOTHING, 1, &error), GW_ERROR_INVALID,
                   "takes_shape");
    assert_ok(gw_part_remove(space, door.id, NULL));
    assert_true(!space_has(space, handle) && !space_has(space, whole) && space_has(space, freed));
    assert_refused(gw_target_attach(space, freed.id, door, 0, &error), GW_ERROR_STALE, "owner");
}

TEST(a_target_can_be_a_box_that_is_turned)
{
    gw_target_params plank = GW_TARGET_PARAMS_DEFAULT;
    plank.shape = GW_TARGET_BOX;
    plank.extent = v3(8, 0.2f, 0.2f);
    gw_thing target = {GW_THING_TARGET, 0};
    assert_ok(gw_target_add(space, &plank, v3(0, 0, 0), &target.id, NULL));
    assert_ok(gw_target_set_pose(space, target.id,
                                 &(gw_pose){{0, 5, 0}, {0, 0, sqrtf(0.5f), sqrtf(0.5f)}}, NULL));
    assert_near(gw_thing_distance(space, target, &(gw_capsule){.radius = 0}, 9, NULL), 1, 1e-5);
}

TEST(things_are_found_in_order_of_kind_and_slot)
{
    static gw_thing found[4096];
    for (uint32_t i = 0; i < 4096; i++) {
        add(GW_THING_PART, v3((float)i, 0, 0));
    }
    gw_thing crate = add(GW_THING_BODY, v3(150, 1, 0));
    gw_box box = {{99.5f, 0, 0}, {299.5f, 1, 0}};
    uint32_t count;
    assert_refused(gw_space_find_things(space, &box, found, 200, &count, &error),
                   GW_ERROR_SHORT_BUFFER, "capacity");
    assert_ok(gw_space_find_things(space, &box, found, 4096, &count, NULL));
    assert_true(count == 201 && same_thing(found[200], crate));
    for (uint32_t i = 0; i < 200; i++) {
        assert_true(found[i].kind == GW_THING_PART && slot_of(found[i].id) == 100 + i);
    }
}

#define IN_A_SPACE(test) cmocka_unit_test_setup_teardown(test, open_space, close_space)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_SPACE(each_thing_stops_what_its_mask_says),
        IN_A_SPACE(user_data_outlives_its_thing_until_the_slot_is_taken),
        IN_A_SPACE(a_target_rides_turns_and_goes_with_its_owner),
        IN_A_SPACE(a_target_can_be_a_box_that_is_turned),
        IN_A_SPACE(things_are_found_in_order_of_kind_and_slot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
