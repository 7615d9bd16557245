/* What a program of 1.0.0 may do that the examples of that release do not. */
#include "plot.h"
#include "support/counting.h"
#include "support/test.h"

#include <string.h>

/* How many parameters each struct had. */
static const struct {
    const char *name;
    uint32_t count;
} released[] = {
    {"gw_bolt_params", 20},       {"gw_config", 15},       {"gw_fire_params", 23},
    {"gw_fire_system_params", 1}, {"gw_grass_params", 50}, {"gw_hole_params", 13},
    {"gw_ring_params", 3},        {"gw_body_params", 3},   {"gw_stage_params", 7},
    {"gw_character_params", 16},  {"gw_chain_params", 8},  {"gw_lightning_system_params", 1},
    {"gw_target_params", 2},      {"gw_rule_params", 15},
};

static const gw_param_table *table_named(const char *name)
{
    const gw_param_table *table;
    for (uint32_t i = 0;
         (table = gw_param_table_at(i)) != NULL && strcmp(table->name, name) != 0;) {
        i++;
    }
    expect(table, "there is no table %s", name);
    return table;
}

TEST(a_struct_that_lists_only_its_released_fields_in_braces_is_taken)
{
    for (size_t i = 0; i < sizeof released / sizeof *released; i++) {
        const gw_param_table *table = table_named(released[i].name);
        uint32_t words[256] = {0};
        bool has_grown = table->count > released[i].count;
        memcpy(words, table->defaults,
               has_grown ? table->params[released[i].count].offset : table->size);
        gw_error error = {0};
        expect(gw_params_check(table, words, &error) == GW_OK, "%s: %s", table->name,
               error.message);
    }
}

static size_t bytes_of_a_world(const gw_config *config)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    plot place = plot_open(0, config, &allocator);
    size_t bytes = memory.bytes;
    assert_non_null(gw_world_grass(place.world));
    plot_ignite(&place, 0, 0);
    assert_ok(gw_world_advance(place.world, 1, NULL));
    plot_close(&place);
    return bytes;
}

TEST(a_small_config_of_the_release_gives_all_five_systems_and_stays_small)
{
    gw_config braced = {sizeof braced,  60, 1, 64, 2, 16, 2, 1024, 0, 2, 2, 2, 4, 1, 4,
                        .max_fields = 1};
    gw_config shorter = GW_CONFIG_DEFAULT;
    memcpy(&shorter, &braced, offsetof(gw_config, systems));
    gw_config longer = shorter;
    shorter.size = offsetof(gw_config, systems);
    assert_int_equal(bytes_of_a_world(&shorter), bytes_of_a_world(&braced));
    assert_true(2 * bytes_of_a_world(&shorter) < bytes_of_a_world(&longer));
}

static uint32_t bodies_with_orders(gw_hole_system *holes)
{
    uint32_t count;
    assert_ok(gw_hole_step(holes, NULL));
    assert_ok(gw_hole_get_orders(holes, NULL, 0, &count, NULL));
    return count;
}

TEST(a_hole_system_leaves_the_bodies_of_another_alone_and_takes_its_own_with_it)
{
    plot place = plot_open(0, NULL, NULL);
    gw_space *space;
    gw_hole_system *mine, *theirs;
    assert_ok(gw_space_create(place.level, NULL, NULL, &space, NULL));
    assert_ok(gw_hole_system_create(space, &mine, NULL));
    assert_ok(gw_hole_system_create(space, &theirs, NULL));
    gw_hole_params wide = GW_HOLE_PARAMS_DEFAULT;
    wide.radius = 3;
    gw_pose pose = {plot_point(&place, 0, 0.5f, 0), {0, 0, 0, 1}};
    uint32_t hole, their_body, my_body;
    assert_ok(gw_hole_add(mine, &wide, plot_point(&place, 0, 0, 0), &hole, NULL));
    assert_ok(gw_body_add(theirs, NULL, &pose, &their_body, NULL));
    assert_int_equal(bodies_with_orders(mine), 0);
    assert_ok(gw_body_add(mine, NULL, &pose, &my_body, NULL));
    assert_int_equal(bodies_with_orders(mine), 1);

    uint8_t saved[16384];
    uint32_t size;
    assert_ok(gw_hole_system_save(mine, saved, sizeof saved, &size, NULL));
    assert_ok(gw_body_remove(mine, my_body, NULL));
    assert_ok(gw_hole_system_restore(mine, saved, size, NULL));
    gw_hole_system_destroy(mine);
    gw_body_state state;
    assert_ok(gw_body_get_state(theirs, their_body, &state, NULL));
    assert_refused(gw_body_get_state(theirs, my_body, &state, &error), GW_ERROR_STALE, "body");
    gw_hole_system_destroy(theirs);
    gw_space_destroy(space);
    plot_close(&place);
}

static gw_character_id add_walker(const plot *place, gw_jump_system *jump)
{
    gw_character_id id;
    assert_ok(gw_character_add(jump, NULL, plot_point(place, 0, 0, 0), v3(1, 0, 0), &id, NULL));
    assert_ok(gw_character_set_velocity(jump, id, v3(1, 0, 0), NULL));
    return id;
}

TEST(a_second_jump_system_has_characters_and_room_of_its_own)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_characters = 1;
    plot place = plot_open(0, &config, NULL);
    gw_jump_system *second;
    assert_ok(gw_jump_system_create(place.space, place.navmesh, &second, NULL));
    uint64_t hash = gw_world_hash(place.world);
    stored saved = plot_snapshot(&place);
    gw_character_id id = add_walker(&place, second);
    assert_ok(gw_jump_step(second, NULL));
    assert_int_equal(gw_world_hash(place.world), hash);
    add_walker(&place, gw_world_jump(place.world));

    gw_character_params rider = GW_CHARACTER_PARAMS_DEFAULT;
    rider.rides_parts = 1;
    assert_refused(gw_character_set_params(second, id, &rider, &error), GW_ERROR_INVALID,
                   "rides_parts");
    assert_ok(gw_world_restore(place.world, saved.bytes, saved.size, NULL));
    assert_ok(gw_jump_step(second, NULL));
    assert_ok(gw_character_remove(second, id, NULL));
    gw_jump_system_destroy(second);
    assert_int_equal(gw_world_hash(place.world), hash);
    free(saved.bytes);
    plot_close(&place);
}

TEST(characters_stay_in_a_space_that_is_restored_without_their_system)
{
    plot place = plot_open(0, NULL, NULL);
    gw_space *space;
    gw_lightning_system *lightning;
    gw_jump_system *jump;
    assert_ok(gw_space_create(place.level, NULL, NULL, &space, NULL));
    assert_ok(gw_lightning_system_create(space, &lightning, NULL));
    assert_ok(gw_jump_system_create(space, place.navmesh, &jump, NULL));
    gw_character_id gone = add_walker(&place, jump);
    uint8_t saved[16384];
    uint32_t size;
    assert_ok(gw_lightning_system_save(lightning, saved, sizeof saved, &size, NULL));
    gw_character_id kept = add_walker(&place, jump);
    assert_ok(gw_character_remove(jump, gone, NULL));
    assert_ok(gw_lightning_system_restore(lightning, saved, size, NULL));
    assert_ok(gw_jump_step(jump, NULL));
    gw_thing_state state;
    assert_ok(gw_thing_get_state(space, (gw_thing){GW_THING_CHARACTER, kept}, &state, NULL));
    assert_refused(gw_thing_get_state(space, (gw_thing){GW_THING_CHARACTER, gone}, &state, &error),
                   GW_ERROR_STALE, "thing");
    assert_ok(gw_character_remove(jump, kept, NULL));
    gw_jump_system_destroy(jump);
    gw_lightning_system_destroy(lightning);
    gw_space_destroy(space);
    plot_close(&place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_that_lists_only_its_released_fields_in_braces_is_taken),
        cmocka_unit_test(a_small_config_of_the_release_gives_all_five_systems_and_stays_small),
        cmocka_unit_test(
            a_hole_system_leaves_the_bodies_of_another_alone_and_takes_its_own_with_it),
        cmocka_unit_test(a_second_jump_system_has_characters_and_room_of_its_own),
        cmocka_unit_test(characters_stay_in_a_space_that_is_restored_without_their_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
