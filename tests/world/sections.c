/* Snapshots by section: systems that are left out or used alone, user data, tiles, and growth. */
#include "base/system.h"
#include "plot.h"
#include "support/counting.h"
#include "support/test.h"

#include <string.h>

/* Gives each system that the world has something to do. */
static void stir(const plot *place)
{
    gw_world *world = place->world;
    uint32_t id;
    assert_ok(
        gw_space_add_body(place->space, NULL, &(gw_pose){{3, 0.5f, 0}, {0, 0, 0, 1}}, &id, NULL));
    if (gw_world_grass(world)) {
        plot_sow(place, 10, 5);
    }
    if (gw_world_fire(world)) {
        plot_ignite(place, 0, 0);
    }
    if (gw_world_lightning(world)) {
        assert_ok(gw_lightning_chain(gw_world_lightning(world), NULL, NULL,
                                     &(gw_bolt_end){{0, 3, 0}, 0}, 0, NULL, NULL));
    }
    if (gw_world_jump(world)) {
        assert_ok(
            gw_character_add(gw_world_jump(world), NULL, v3(-4, 0, 2), v3(1, 0, 0), &id, NULL));
        assert_ok(gw_character_jump(gw_world_jump(world), id, NULL));
    }
    if (gw_world_hole(world)) {
        assert_ok(gw_hole_add(gw_world_hole(world), NULL, v3(2, 0, 2), &id, NULL));
    }
}

TEST(any_set_of_systems_runs_rolls_back_and_costs_only_its_own_memory)
{
    size_t bytes[32];
    stored previous = {0};
    bytes[0] = 0;
    for (uint32_t systems = 1; systems < 32; systems++) {
        memory_count memory = {0};
        gw_allocator allocator = counting_allocator(&memory);
        gw_config config = GW_CONFIG_DEFAULT;
        config.systems = systems;
        plot place = plot_open(0, &config, &allocator);
        bytes[systems] = memory.bytes;
        for (uint32_t bit = 1; bit < 32; bit *= 2) {
            assert_true(!(systems & bit) || bytes[systems] > bytes[systems ^ bit]);
        }
        assert_int_equal(gw_world_hole(place.world) != NULL, (systems & GW_SYSTEM_HOLE) != 0);
        gw_rule_params rules = {.size = sizeof rules};
        assert_ok(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, NULL));
        rules.jumps_avoid_fire = 1;
        assert_ok(gw_world_set_rules(place.world, &rules, NULL));
        stir(&place);
        assert_ok(gw_world_advance(place.world, 0.25, NULL));
        stored saved = plot_snapshot(&place);
        assert_ok(gw_world_advance(place.world, 1, NULL));
        uint64_t hash = gw_world_hash(place.world);
        if (systems > 1) {
            assert_refused(gw_world_restore(place.world, previous.bytes, previous.size, &error),
                           GW_ERROR_MISMATCH, "snapshot");
        }
        assert_ok(gw_world_restore(place.world, saved.bytes, saved.size, NULL));
        assert_ok(gw_world_advance(place.world, 1, NULL));
        assert_int_equal(gw_world_hash(place.world), hash);
        free(previous.bytes);
        previous = saved;
        plot_close(&place);
        assert_int_equal(memory.bytes, 0);
    }
    free(previous.bytes);
}

/* A system that is made on a bare space is saved, run on, restored and run again, to the same
 * bytes. */
#define CHECK_ALONE(name, system, start) \
    do { \
        static uint8_t bytes[3][1 << 20]; \
        uint32_t sizes[3]; \
        assert_ok(start); \
        for (int i = 0; i < 3; i++) { \
            assert_ok(i == 2 ? gw_##name##_system_restore(system, bytes[0], sizes[0], NULL) \
                             : GW_OK); \
            for (int tick = 0; tick < 10; tick++) { \
                assert_ok(gw_##name##_step(system, NULL)); \
            } \
            assert_ok( \
                gw_##name##_system_save(system, bytes[i], sizeof bytes[i], &sizes[i], NULL)); \
        } \
        assert_memory_not_equal(bytes[0], bytes[1], sizes[1]); \
        assert_memory_equal(bytes[1], bytes[2], sizes[1]); \
        assert_refused(gw_world_restore(place.world, bytes[0], sizes[0], &error), \
                       GW_ERROR_MISMATCH, "snapshot"); \
        assert_refused(gw_##name##_system_restore(system, whole.bytes, whole.size, &error), \
                       GW_ERROR_MISMATCH, "snapshot"); \
        gw_##name##_system_destroy(system); \
    } while (0)

TEST(each_system_is_saved_and_restored_alone)
{
    plot place = plot_open(0, NULL, NULL);
    stored whole = plot_snapshot(&place);
    gw_space *space;
    uint32_t id;
    assert_ok(gw_space_create(place.level, NULL, NULL, &space, NULL));
    assert_ok(gw_target_add(space, NULL, v3(1, 0.5f, 0), &id, NULL));

    gw_fire_system *fire;
    assert_ok(gw_fire_system_create(space, &fire, NULL));
    CHECK_ALONE(fire, fire,
                gw_fire_ignite(fire, NULL, &(gw_fire_impact){.position.y = 0.1f}, NULL, NULL));
    gw_lightning_system *lightning;
    assert_ok(gw_lightning_system_create(space, &lightning, NULL));
    CHECK_ALONE(
        lightning, lightning,
        gw_lightning_chain(lightning, NULL, NULL, &(gw_bolt_end){.position.y = 3}, 0, NULL, NULL));
    gw_jump_system *jump;
    assert_ok(gw_jump_system_create(space, place.navmesh, &jump, NULL));
    assert_ok(gw_character_add(jump, NULL, v3(0, 0, 0), v3(1, 0, 0), &id, NULL));
    CHECK_ALONE(jump, jump, gw_character_jump(jump, id, NULL));
    gw_hole_system *holes;
    assert_ok(gw_hole_system_create(space, &holes, NULL));
    assert_ok(gw_hole_add(holes, NULL, v3(0, 0, 0), &id, NULL));
    CHECK_ALONE(hole, holes, gw_hole_set_velocity(holes, id, v3(2, 0, 0), NULL));
    gw_grass_system *grass;
    assert_ok(gw_grass_system_create(space, &grass, NULL));
    assert_ok(gw_grass_scatter(grass, NULL, &(gw_box){{-5, -1, -5}, {5, 1, 5}}, &id, NULL));
    CHECK_ALONE(grass, grass, gw_grass_burn(grass, v3(0, 0.1f, 0), 2, NULL));

    gw_space_destroy(space);
    free(whole.bytes);
    plot_close(&place);
}

TEST(user_data_is_restored_and_is_no_part_of_the_hash)
{
    plot place = plot_open(0, NULL, NULL);
    gw_thing target = {GW_THING_TARGET, 0};
    assert_ok(gw_target_add(place.space, NULL, v3(0, 0, 0), &target.id, NULL));
    uint64_t hash = gw_world_hash(place.world);
    stored plain = plot_snapshot(&place);
    assert_int_equal(gw_hash_stored(plain.bytes + 20, plain.size - 20), hash);
    assert_ok(gw_thing_set_user_data(place.space, target, 1ull << 50, NULL));
    assert_int_equal(gw_world_hash(place.world), hash);
    stored marked = plot_snapshot(&place);
    for (int i = 0; i < 2; i++) {
        uint64_t data;
        assert_ok(gw_world_restore(place.world, i ? marked.bytes : plain.bytes,
                                   i ? marked.size : plain.size, NULL));
        assert_ok(gw_thing_get_user_data(place.space, target, &data, NULL));
        assert_int_equal(data, (uint64_t)i << 50);
    }
    free(plain.bytes);
    free(marked.bytes);
    plot_close(&place);
}

TEST(a_restore_brings_a_tile_back_while_its_shape_is_on_loan)
{
    plot place = plot_open(0, NULL, NULL);
    assert_ok(gw_tile_add(place.space, 7, place.crate, NULL));
    stored saved = plot_snapshot(&place);
    assert_ok(gw_tile_remove(place.space, 7, NULL));
    assert_ok(gw_space_release_shape(place.space, place.crate, NULL));
    uint64_t hash = gw_world_hash(place.world);
    assert_refused(gw_world_restore(place.world, saved.bytes, saved.size, &error),
                   GW_ERROR_MISMATCH, "snapshot");
    assert_int_equal(gw_world_hash(place.world), hash);

    assert_ok(gw_space_add_shape(place.space, place.crate, NULL));
    assert_ok(gw_world_restore(place.world, saved.bytes, saved.size, NULL));
    gw_hit hit;
    assert_ok(gw_space_raycast(place.space, v3(0, 5, 0), v3(0, -5, 0), &hit, NULL));
    assert_near(hit.position.y, 1, 1e-6);
    assert_ok(gw_tile_remove(place.space, 7, NULL));
    free(saved.bytes);
    plot_close(&place);
}

static uint32_t *words_of(stored data)
{
    return (uint32_t *)data.bytes;
}

/* The three words of a section in the table of contents, counted from the last. */
static uint32_t *entry_from_end(stored data, uint32_t back)
{
    return words_of(data) + data.size / 4 - 1 - 3 * (back + 1);
}

TEST(a_newer_or_unknown_section_is_refused_by_name_and_a_rule_with_none_starts_anew)
{
    plot place = plot_open(0, NULL, NULL);
    uint64_t hash = gw_world_hash(place.world);
    stored saved = plot_snapshot(&place);
    uint32_t *count = words_of(saved) + saved.size / 4 - 1;
    for (uint32_t back = 0; back < *count; back++) {
        uint32_t *entry = entry_from_end(saved, back);
        char name[5] = {0};
        memcpy(name, entry, 4);
        entry[1]++;
        stored_seal(saved);
        gw_error error;
        assert_int_equal(gw_world_restore(place.world, saved.bytes, saved.size, &error),
                         GW_ERROR_UNSUPPORTED);
        assert_non_null(strstr(error.message, name));
        entry[1]--;
    }
    uint32_t *last = entry_from_end(saved, 0);
    last[0] = GW_TAG('R', 'A', 'I', 'N');
    stored_seal(saved);
    gw_error error;
    assert_int_equal(gw_world_restore(place.world, saved.bytes, saved.size, &error),
                     GW_ERROR_MISMATCH);
    assert_non_null(strstr(error.message, "RAIN"));

    /* Without the last rule's section, it is a snapshot from before that rule. */
    uint32_t kept = *count - 1;
    uint32_t length = last[2];
    uint8_t *table = (uint8_t *)entry_from_end(saved, kept);
    memmove(table - length, table, 12 * (size_t)kept);
    saved.size -= length + 12;
    words_of(saved)[saved.size / 4 - 1] = kept;
    stored_seal(saved);
    plot_ignite(&place, 0, 0);
    assert_ok(gw_world_advance(place.world, 1, NULL));
    assert_ok(gw_world_restore(place.world, saved.bytes, saved.size, NULL));
    assert_int_equal(gw_world_hash(place.world), hash);
    free(saved.bytes);
    plot_close(&place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_set_of_systems_runs_rolls_back_and_costs_only_its_own_memory),
        cmocka_unit_test(each_system_is_saved_and_restored_alone),
        cmocka_unit_test(user_data_is_restored_and_is_no_part_of_the_hash),
        cmocka_unit_test(a_restore_brings_a_tile_back_while_its_shape_is_on_loan),
        cmocka_unit_test(
            a_newer_or_unknown_section_is_refused_by_name_and_a_rule_with_none_starts_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
