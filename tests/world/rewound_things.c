/* A rewind visits only the things, patches and fuel that changed, and must still give what a
 * snapshot does. */
#include "base/bits.h"
#include "fire/system.h"
#include "support/levels.h"
#include "support/test.h"
#include "world/burning.h"

#include <groundwork/groundwork.h>
#include <string.h>

#define KEEP 6u
#define ROOM (1u << 20)
#define MOST_THINGS 512u

static const gw_box yard = {{-8, 0, -8}, {8, 2, 8}};

typedef struct stored {
    uint8_t bytes[ROOM];
    uint32_t size;
} stored;

static gw_world *open_world(const gw_level *floor, const gw_level *crate)
{
    gw_world *world;
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    assert_ok(gw_world_create(floor, NULL, NULL, NULL, &world, NULL));
    assert_ok(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, NULL));
    assert_ok(gw_world_set_rules(world, &rules, NULL));
    assert_ok(gw_space_add_shape(gw_world_space(world), crate, NULL));
    return world;
}

static uint32_t list_things(gw_world *world, gw_box box, gw_thing things[MOST_THINGS])
{
    uint32_t count;
    assert_ok(gw_space_find_things(gw_world_space(world), &box, things, MOST_THINGS, &count, NULL));
    return count;
}

static void add_something(gw_world *world, const gw_level *crate, gw_pose pose, uint32_t choice)
{
    gw_space *space = gw_world_space(world);
    gw_pour_params pour = GW_POUR_PARAMS_DEFAULT;
    pour.liquid = choice / 8 % 2;
    pour.lifetime = 1;
    gw_fire_params fire = GW_FIRE_PARAMS_DEFAULT;
    fire.rings = 2;
    fire.duration = 1;
    uint32_t id;
    switch (choice % 8) {
    case 0:
        gw_part_add(space, crate, &pose, &id, NULL);
        break;
    case 1:
        gw_tile_add(space, choice % 3, crate, NULL);
        break;
    case 2:
        gw_target_add(space, NULL, pose.position, &id, NULL);
        break;
    case 3:
        gw_character_add(gw_world_jump(world), NULL, v3(pose.position.x, 0, pose.position.z),
                         v3(1, 0, 0), &id, NULL);
        break;
    case 4:
        gw_fire_pour(gw_world_fire(world), &pour, pose.position, NULL);
        break;
    case 5:
        gw_fire_ignite(gw_world_fire(world), &fire, &(gw_fire_impact){.position = pose.position},
                       &id, NULL);
        break;
    default:
        gw_space_add_body(space, NULL, &pose, &id, NULL);
    }
}

/* Of each group of calls, those that do not suit the thing are refused. */
static void change_something(gw_world *world, gw_thing thing, gw_thing other, gw_pose pose,
                             uint32_t choice)
{
    gw_space *space = gw_world_space(world);
    uint32_t ids[GW_THING_KINDS] = {0};
    ids[thing.kind] = thing.id;
    gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
    params.team = choice;
    gw_fuel_params fuel = GW_FUEL_PARAMS_DEFAULT;
    fuel.duration = 0.1f * (float)(choice % 11);
    fuel.catch_time = 0.1f;
    switch (choice % 9) {
    case 0:
        gw_thing_set_user_data(space, thing, choice, NULL);
        break;
    case 1:
        gw_thing_set_stops(space, thing, choice % GW_STOPS_ALL, NULL);
        gw_target_set_params(space, ids[GW_THING_TARGET], &params, NULL);
        break;
    case 2:
        gw_target_attach(space, ids[GW_THING_TARGET], other, choice / 9 % 2, NULL);
        gw_character_set_velocity(gw_world_jump(world), ids[GW_THING_CHARACTER], v3(1, 0, 0), NULL);
        break;
    case 3:
        gw_part_set_pose(space, ids[GW_THING_PART], &pose, NULL);
        gw_space_set_body_pose(space, ids[GW_THING_BODY], &pose, NULL);
        gw_target_set_pose(space, ids[GW_THING_TARGET], &pose, NULL);
        break;
    case 4:
        gw_world_set_fuel(world, thing, &fuel, NULL);
        break;
    case 5:
        gw_world_set_fuel(world, thing, &fuel, NULL);
        gw_world_ignite(world, other, choice, NULL);
        break;
    case 6:
        gw_world_extinguish(world, thing, fuel.duration, NULL);
        break;
    default:
        gw_part_remove(space, ids[GW_THING_PART], NULL);
        gw_space_remove_body(space, ids[GW_THING_BODY], NULL);
        gw_target_remove(space, ids[GW_THING_TARGET], NULL);
        gw_character_remove(gw_world_jump(world), ids[GW_THING_CHARACTER], NULL);
        gw_tile_remove(space, choice % 7, NULL);
    }
}

/* In this order, a checkpoint holds changes that no system has heard of yet. */
static void step_and_stir(gw_world *world, const gw_level *crate, gw_random random)
{
    assert_ok(gw_world_step(world, NULL));
    for (uint32_t i = 0; i < 4; i++) {
        gw_thing things[MOST_THINGS];
        uint32_t count = list_things(world, box_grow(yard, 100), things);
        gw_pose pose = {random_point_in(&random, yard), {0, 0, 0, 1}};
        uint32_t choice = random_below(&random, 1000);
        if (random_below(&random, 80) >= count) {
            add_something(world, crate, pose, choice);
        } else {
            gw_thing thing = things[random_below(&random, count)];
            change_something(world, thing, things[random_below(&random, count)], pose, choice);
        }
    }
}

static void save(const gw_world *world, stored *into)
{
    assert_ok(gw_world_save(world, into->bytes, ROOM, &into->size, NULL));
}

static void assert_alike(gw_world *rewound, gw_world *restored, gw_box box)
{
    static stored both[2];
    save(rewound, &both[0]);
    save(restored, &both[1]);
    assert_int_equal(both[0].size, both[1].size);
    assert_true(memcmp(both[0].bytes, both[1].bytes, both[0].size) == 0);
    gw_thing things[2][MOST_THINGS];
    uint32_t count = list_things(rewound, box, things[0]);
    assert_int_equal(list_things(restored, box, things[1]), count);
    assert_memory_equal(things[0], things[1], count * sizeof(gw_thing));
    for (uint32_t i = 0; i < count; i++) {
        gw_thing_state states[2];
        assert_ok(gw_thing_get_state(gw_world_space(rewound), things[0][i], &states[0], NULL));
        assert_ok(gw_thing_get_state(gw_world_space(restored), things[0][i], &states[1], NULL));
        assert_memory_equal(&states[0], &states[1], sizeof *states);
    }
}

TEST(after_any_edits_and_restores_a_rewind_gives_and_runs_on_as_a_snapshot_does)
{
    static stored kept[KEEP];
    gw_level *floor = box_level(v3(-10, -1, -10), v3(10, 0, 10));
    gw_level *crate = box_level(v3(0, 0, 0), v3(1, 0.5f, 1));
    gw_world *world = open_world(floor, crate);
    gw_world *twin = open_world(floor, crate);
    gw_random random = random_seeded(1);
    for (uint32_t round = 0; round < test_rounds(150, 5000); round++) {
        uint32_t first = gw_world_tick(world);
        for (uint32_t i = 0; i < KEEP; i++) {
            save(world, &kept[i]);
            assert_ok(gw_world_checkpoint(world, KEEP, NULL));
            step_and_stir(world, crate, random_seeded(round * KEEP + i));
        }
        if (round % 4 == 3) {
            const stored *other = &kept[random_below(&random, KEEP)];
            assert_ok(gw_world_restore(world, other->bytes, other->size, NULL));
        }
        uint32_t depth = random_below(&random, KEEP);
        assert_ok(gw_world_rewind(world, first + depth, NULL));
        assert_ok(gw_world_restore(twin, kept[depth].bytes, kept[depth].size, NULL));
        for (uint32_t i = 0; i < 3; i++) {
            assert_alike(world, twin, box_around(random_point_in(&random, yard), i ? 4 : 100));
            step_and_stir(world, crate, random);
            step_and_stir(twin, crate, random);
        }
    }
    gw_world_destroy(world);
    gw_world_destroy(twin);
    gw_level_destroy(floor);
    gw_level_destroy(crate);
}

static uint32_t count_edits(const gw_pool *pool)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; next_bit(pool->edited, pool->capacity, &slot); slot++) {
        count++;
    }
    return count;
}

TEST(a_rewind_leaves_alone_the_props_and_puddles_that_rest)
{
    gw_level *floor = box_level(v3(-10, -1, -10), v3(10, 0, 10));
    gw_world *world = open_world(floor, floor);
    gw_space *space = gw_world_space(world);
    gw_body_id prop = 0;
    for (uint32_t i = 0; i < 1000; i++) {
        assert_ok(gw_space_add_body(space, NULL, &(gw_pose){{0, (float)i, 0}, {0, 0, 0, 1}}, &prop,
                                    NULL));
        assert_ok(gw_world_set_fuel(world, (gw_thing){GW_THING_BODY, prop}, NULL, NULL));
    }
    assert_ok(gw_fire_pour(gw_world_fire(world), NULL, v3(5, 0.1f, 5), NULL));
    assert_ok(gw_world_step(world, NULL));
    assert_ok(gw_world_checkpoint(world, KEEP, NULL));
    assert_ok(gw_space_set_body_pose(space, prop, &(gw_pose){{1, 1, 1}, {0, 0, 0, 1}}, NULL));
    assert_ok(gw_world_ignite(world, (gw_thing){GW_THING_BODY, prop}, 1, NULL));
    assert_ok(gw_world_step(world, NULL));
    assert_ok(gw_world_rewind(world, 1, NULL));
    assert_int_equal(count_edits(&space->pools[GW_THING_BODY]), 1);
    assert_int_equal(count_edits(&space->pools[GW_THING_TARGET]), 1);
    assert_int_equal(count_edits(&world->burning->fuels), 1);
    assert_true(gw_world_fire(world)->ground.patches.count > 20);
    assert_int_equal(count_edits(&gw_world_fire(world)->ground.patches), 0);
    gw_world_destroy(world);
    gw_level_destroy(floor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            after_any_edits_and_restores_a_rewind_gives_and_runs_on_as_a_snapshot_does),
        cmocka_unit_test(a_rewind_leaves_alone_the_props_and_puddles_that_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
