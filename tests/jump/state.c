/* Saving and loading, and what the world and the debug view read. */
#include "arena.h"
#include "base/system.h"
#include "jump/hooks.h"
#include "support/levels.h"

#include <string.h>

#define CROWD 12u
#define ROOM 65536u

typedef struct snapshot {
    uint8_t bytes[ROOM];
    size_t size;
} snapshot;

static void save(const gw_jump_system *system, snapshot *into)
{
    gw_writer writer = {.buffer = into->bytes, .capacity = ROOM};
    gw_jump_save(system, &writer);
    assert_true(writer.size <= ROOM);
    into->size = writer.size;
}

static gw_result load(gw_jump_system *system, const snapshot *from)
{
    gw_reader reader = {
        .at = from->bytes, .left = from->size, .version = gw_jump_type.section.version};
    gw_jump_load(system, &reader);
    return reader.result;
}

static void save_whole(const gw_jump_system *system, snapshot *into)
{
    uint32_t size;
    assert_ok(gw_jump_system_save(system, into->bytes, ROOM, &size, NULL));
    into->size = size;
}

static gw_result restore_whole(gw_jump_system *system, const snapshot *from)
{
    return gw_jump_system_restore(system, from->bytes, (uint32_t)from->size, NULL);
}

static void open_crowd(arena *scene)
{
    mesh_floor(&scene->mesh, 14, 0);
    mesh_box(&scene->mesh, v3(2, 0, -4), v3(6, 1.5f, 4));
    arena_open(scene);
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.buffer_time = 0.2f;
    params.steps_off_ledges = 1;
    gw_stage_params row = GW_STAGE_PARAMS_DEFAULT;
    for (uint32_t i = 0; i < CROWD; i++) {
        gw_character_id id;
        row.distance = (float)i;
        assert_ok(
            gw_character_add(scene->system, &params, v3(0, 0, (float)i), v3(1, 0, 0), &id, NULL));
        assert_ok(gw_character_set_stage(scene->system, id, 1 + i % 2, &row, NULL));
        assert_ok(i % 5 == 1 ? gw_character_remove(scene->system, id, NULL) : GW_OK);
    }
    gw_character_id goer;
    assert_ok(gw_character_add(scene->system, NULL, v3(-12, 0, -12), v3(1, 0, 0), &goer, NULL));
    assert_ok(gw_character_go(scene->system, goer, NULL, v3(4, 1.5f, 0), NULL));
    gw_capsule zone = {{-5, 0, 0}, {-5, 0, 5}, 2};
    assert_ok(gw_jump_set_barred_zones(scene->system, &zone, 1, NULL));
}

/* Returns a hash of the events. */
static uint64_t play(gw_jump_system *system, uint32_t seed, uint32_t ticks)
{
    gw_random random = random_seeded(seed);
    gw_writer events = {.hashing = true};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        gw_character_view view;
        for (uint32_t cursor = 0; gw_jump_next_character(system, &cursor, &view);) {
            uint32_t input = random_below(&random, 30);
            gw_vec3 velocity = v3_scale(random_direction(&random), 6);
            gw_character_params params = {.size = sizeof params};
            gw_character_state state;
            assert_ok(gw_character_get_params(system, view.id, &params, NULL));
            assert_ok(gw_character_get_state(system, view.id, 1, &state, NULL));
            input = params.own_controller || state.going ? 2 : input;
            assert_ok(input == 0   ? gw_character_jump(system, view.id, NULL)
                      : input == 1 ? gw_character_set_velocity(system, view.id, velocity, NULL)
                                   : GW_OK);
        }
        assert_ok(gw_jump_step(system, NULL));
        uint32_t count;
        const gw_event *list = gw_jump_events(system, &count);
        gw_write_array(&events, list, count, sizeof *list);
    }
    return gw_writer_hash(&events);
}

TEST(restored_system_runs_on_the_same_whether_fresh_or_used)
{
    static snapshot start, expected, actual;
    arena scene = {0};
    open_crowd(&scene);
    for (uint32_t round = 0; round < 10; round++) {
        save_whole(scene.system, &start);
        uint64_t events = play(scene.system, round, 70);
        save_whole(scene.system, &expected);
        gw_jump_system *fresh;
        gw_space *space;
        assert_ok(gw_space_create(scene.level, NULL, NULL, &space, NULL));
        assert_ok(gw_jump_system_create(space, scene.navmesh, &fresh, NULL));
        gw_jump_system *system = round % 2 ? fresh : scene.system;
        assert_ok(restore_whole(system, &start));
        assert_true(play(system, round, 70) == events);
        save_whole(system, &actual);
        assert_int_equal(actual.size, expected.size);
        assert_memory_equal(actual.bytes, expected.bytes, expected.size);
        gw_jump_system_destroy(fresh);
        gw_space_destroy(space);
    }
    gw_jump_system *bare;
    assert_ok(gw_jump_system_create(scene.space, NULL, &bare, NULL));
    assert_int_equal(restore_whole(bare, &start), GW_ERROR_MISMATCH);
    gw_jump_system_destroy(bare);
    arena_close(&scene);
}

TEST(damaged_snapshot_is_refused_or_runs_on_safely)
{
    static snapshot good, damaged;
    const uint32_t poisons[] = {0, 1, 0xFFFFFFFFu, 0x7F800000u, 0x7F7FFFFFu, 0x47C35000u};
    arena scene = {0};
    open_crowd(&scene);
    play(scene.system, 1, 90);
    save(scene.system, &good);
    uint32_t refused = 0;
    uint32_t words = (uint32_t)good.size / 4;
    for (uint32_t i = 0; i < words * 6; i += test_rounds(5, 1)) {
        damaged = good;
        memcpy(&damaged.bytes[i / 6 * 4], &poisons[i % 6], 4);
        if (load(scene.system, &damaged) != GW_OK) {
            refused++;
            continue;
        }
        play(scene.system, i, 12);
        gw_character_view view;
        for (uint32_t cursor = 0; gw_jump_next_character(scene.system, &cursor, &view);) {
            assert_true(v3_within(view.feet, 4 * GW_MAX_COORDINATE));
        }
    }
    assert_true(refused > 0);
    assert_ok(load(scene.system, &good));
    arena_close(&scene);
}

TEST(view_and_debug_lines_follow_a_flight)
{
    arena scene = {0};
    mesh_floor(&scene.mesh, 10, 0);
    arena_start(&scene, NULL);
    arena_press(&scene);
    gw_debug_line lines[64];
    uint32_t count;
    assert_ok(gw_jump_debug_lines(scene.system, lines, 64, &count, NULL));
    bool reaches_landing = false;
    for (uint32_t i = 0; i < count; i++) {
        reaches_landing |= v3_distance(lines[i].to, v3(0, 0, 6)) == 0;
    }
    assert_true(reaches_landing);

    gw_character_view view;
    arena_land(&scene);
    assert_true(gw_jump_find_character(scene.system, scene.hero, &view));
    assert_true(view.on_ground && !view.was_on_ground && view.previous_feet.y > 0);
    arena_step(&scene, 1);
    assert_true(gw_jump_find_character(scene.system, scene.hero, &view));
    assert_true(view.on_ground && view.was_on_ground);
    assert_false(gw_jump_find_character(scene.system, scene.hero + 1, &view));
    arena_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restored_system_runs_on_the_same_whether_fresh_or_used),
        cmocka_unit_test(damaged_snapshot_is_refused_or_runs_on_safely),
        cmocka_unit_test(view_and_debug_lines_follow_a_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
