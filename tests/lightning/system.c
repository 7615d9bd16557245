/* A system's bolts, its errors, its memory and its snapshots. */
#include "rig.h"

#include "lightning/hooks.h"
#include "support/counting.h"

#include <string.h>

#define SNAPSHOT_ROOM 32768

static shape bolt, other;

static gw_vec3 end_of(const rig *scene, gw_bolt_id id, float alpha)
{
    shape_draw(&bolt, scene, id, alpha);
    return bolt.points[bolt.trunk - 1].position;
}

static bool is_alive(const rig *scene, gw_bolt_id id)
{
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    return gw_lightning_get_params(scene->system, id, &params, NULL) == GW_OK;
}

TEST(even_the_shortest_bolt_is_reported_once_and_shows_its_first_shape)
{
    const float durations[] = {1e-30f, 0.001f, 0.5f};
    const uint32_t lives[] = {1, 1, 30};
    rig scene = {0};
    rig_open(&scene, NULL);
    for (uint32_t i = 0; i < 3; i++) {
        gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
        params.seed = 8;
        params.reshape_rate = 240;
        params.duration = durations[i];
        gw_bolt_id id = rig_bolt(&scene, &params, v3(1, 2, 3), v3(9, 2, 0));
        gw_event event;
        assert_int_equal(rig_step(&scene, 1, GW_EVENT_BOLT, &event, 1), 1);
        assert_int_equal(event.source, id);
        shape_draw(&bolt, &scene, id, 0);
        shape_make(&other, NULL, &params, event.position, event.vector, 0);
        assert_memory_equal(bolt.points, other.points, other.count * sizeof *bolt.points);
        assert_int_equal(rig_step(&scene, lives[i] - 1, GW_EVENT_BOLT, NULL, 0), 0);
        assert_true(is_alive(&scene, id));
        rig_step(&scene, 1, 0, NULL, 0);
        assert_false(is_alive(&scene, id));
    }
    rig_close(&scene);
}

TEST(ends_follow_a_target_stay_where_it_died_and_can_be_set)
{
    rig scene = {0};
    rig_open(&scene, NULL);
    gw_bolt_end head = {{0, 1, 0}, rig_target(&scene, v3(2, 0, 0))};
    gw_bolt_id id;
    assert_ok(gw_lightning_bolt(scene.system, NULL, &(gw_bolt_end){0}, &head, &id, NULL));
    assert_ok(gw_target_set_position(scene.space, head.target, v3(4, 0, 0), NULL));
    rig_step(&scene, 1, 0, NULL, 0);
    assert_at(end_of(&scene, id, 0), v3(4, 1, 0), 0);
    assert_ok(gw_target_set_position(scene.space, head.target, v3(8, 0, 0), NULL));
    rig_step(&scene, 1, 0, NULL, 0);
    assert_at(end_of(&scene, id, 0.25f), v3(5, 1, 0), 0);
    assert_ok(gw_target_remove(scene.space, head.target, NULL));
    rig_target(&scene, v3(-9, 0, 0));
    rig_step(&scene, 1, 0, NULL, 0);
    assert_at(end_of(&scene, id, 1), v3(8, 1, 0), 0);
    assert_ok(gw_lightning_set_ends(scene.system, id, NULL, &(gw_bolt_end){{0, 7, 0}, 0}, NULL));
    rig_step(&scene, 1, 0, NULL, 0);
    assert_at(end_of(&scene, id, 1), v3(0, 7, 0), 0);
    assert_at(bolt.points[0].position, v3(0, 0, 0), 0);
    rig_close(&scene);
}

TEST(one_mesh_holds_every_bolt_and_each_has_a_shape_of_its_own)
{
    static gw_ribbon_vertex all[5 * 796], one[796];
    rig scene = {0};
    rig_open(&scene, NULL);
    gw_bolt_id ids[5];
    for (uint32_t i = 0; i < 5; i++) {
        ids[i] = rig_bolt(&scene, NULL, v3(0, 0, 0), v3(9, 0, 0));
    }
    rig_step(&scene, 9, 0, NULL, 0);
    uint32_t count;
    assert_ok(gw_lightning_draw_mesh(scene.system, 0.5f, v3(4, 1, 9), all, 5 * 796, &count, NULL));
    assert_int_equal(count, 5 * 796);
    for (uint32_t i = 0; i < 5; i++) {
        shape_draw(&bolt, &scene, ids[i], 0.5f);
        shape_draw(&other, &scene, ids[(i + 1) % 5], 0.5f);
        assert_true(shape_difference(&bolt, &other) > 0.1f);
        assert_ok(gw_ribbon_build(bolt.points, bolt.count, v3(4, 1, 9), one, 796, &count, NULL));
        assert_memory_equal(all + i * 796, one, sizeof one);
    }
    rig_close(&scene);
}

TEST(debug_lines_show_where_a_wall_cuts_a_bolt_off_and_where_a_chain_has_been)
{
    rig scene = {0};
    mesh_box(&scene.mesh, v3(4, -9, -9), v3(4, 9, 9));
    rig_open(&scene, NULL);
    rig_bolt(&scene, NULL, v3(0, 0, 0), v3(9, 0, 0));
    rig_target(&scene, v3(0, 3, 0));
    assert_ok(gw_lightning_chain(scene.system, NULL, NULL, &(gw_bolt_end){0}, 0, NULL, NULL));
    rig_step(&scene, 1, 0, NULL, 0);
    gw_debug_line lines[4];
    uint32_t count;
    assert_ok(gw_lightning_debug_lines(scene.system, lines, 4, &count, NULL));
    assert_int_equal(count, 4);
    assert_at(lines[1].from, v3(4, 0, 0), 0.002);
    assert_at(lines[1].to, v3(9, 0, 0), 0);
    assert_at(lines[3].to, v3(0, 3, 0), 0);
    rig_close(&scene);
}

static size_t save(const rig *scene, uint8_t *bytes)
{
    gw_writer writer = {.buffer = bytes, .capacity = SNAPSHOT_ROOM};
    gw_lightning_save(scene->system, &writer);
    assert_true(writer.size <= SNAPSHOT_ROOM);
    return writer.size;
}

static gw_result load(const rig *scene, const uint8_t *bytes, size_t size)
{
    gw_reader reader = {.at = bytes, .left = size};
    gw_lightning_load(scene->system, &reader);
    return reader.result;
}

static void assert_same_state(const rig *scene, const uint8_t *expected, size_t size)
{
    static uint8_t bytes[SNAPSHOT_ROOM];
    assert_int_equal(save(scene, bytes), size);
    assert_memory_equal(bytes, expected, size);
}

TEST(bad_calls_are_refused_by_name_and_change_nothing)
{
    static uint8_t before[SNAPSHOT_ROOM];
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_bolts = config.max_chains = 1;
    rig scene = {0};
    rig_open(&scene, &config);
    gw_lightning_system *system = scene.system;
    gw_bolt_end here = {{1, 0, 0}, 0};
    gw_bolt_end nobody = {.target = 77};
    gw_bolt_end nowhere = {.position.y = INFINITY};
    gw_bolt_params endless = GW_BOLT_PARAMS_DEFAULT;
    endless.duration = 0;
    gw_bolt_params wide = endless;
    wide.width = 1e9f;
    gw_bolt_id id = rig_bolt(&scene, NULL, v3(0, 0, 0), v3(9, 0, 0));
    assert_ok(gw_lightning_chain(system, NULL, NULL, &here, 0, NULL, NULL));
    size_t size = save(&scene, before);

    uint32_t count;
    assert_refused(gw_lightning_bolt(system, NULL, &here, &here, NULL, &error), GW_ERROR_FULL,
                   "max_bolts");
    assert_refused(gw_lightning_bolt(system, NULL, NULL, &here, NULL, &error), GW_ERROR_INVALID,
                   "from");
    assert_refused(gw_lightning_set_ends(system, id, &here, &nobody, &error), GW_ERROR_STALE, "to");
    assert_refused(gw_lightning_set_ends(system, id, &nowhere, NULL, &error), GW_ERROR_INVALID,
                   "from");
    assert_refused(gw_lightning_set_params(system, id, &wide, &error), GW_ERROR_INVALID, "width");
    assert_refused(gw_lightning_remove_bolt(system, id + 1, &error), GW_ERROR_STALE, "bolt");
    assert_refused(gw_lightning_remove_chain(system, 0, &error), GW_ERROR_STALE, "chain");
    assert_refused(gw_lightning_chain(system, NULL, NULL, &here, 0, NULL, &error), GW_ERROR_FULL,
                   "max_chains");
    assert_refused(gw_lightning_chain(system, NULL, NULL, &here, 77, NULL, &error), GW_ERROR_STALE,
                   "first");
    assert_refused(gw_lightning_chain(system, NULL, &endless, &here, 0, NULL, &error),
                   GW_ERROR_INVALID, "duration");
    assert_refused(gw_lightning_draw_lights(system, NAN, NULL, 0, &count, &error), GW_ERROR_INVALID,
                   "alpha");
    assert_refused(gw_lightning_step(NULL, &error), GW_ERROR_INVALID, "system");
    assert_same_state(&scene, before, size);

    assert_ok(gw_lightning_set_params(system, id, &endless, NULL));
    rig_step(&scene, 100, 0, NULL, 0);
    assert_ok(gw_lightning_remove_bolt(system, id, NULL));
    assert_false(is_alive(&scene, id));
    rig_close(&scene);
}

static void open_crowd(rig *scene)
{
    mesh_floor(&scene->mesh, 20, 0);
    rig_open(scene, NULL);
    gw_random random = random_seeded(6);
    for (uint32_t i = 0; i < 40; i++) {
        rig_target(scene, random_point_in(&random, (gw_box){{-15, 1, -15}, {15, 2, 15}}));
    }
}

static void play_tick(const rig *scene, uint32_t tick)
{
    gw_chain_params params = GW_CHAIN_PARAMS_DEFAULT;
    params.forks = 1 + tick % 2;
    gw_bolt_end from = {{(float)(tick % 13), 1, 0}, 0};
    if (tick % 17 == 0) {
        assert_ok(gw_lightning_chain(scene->system, &params, NULL, &from, 0, NULL, NULL));
        rig_bolt(scene, NULL, from.position, v3(0, 0, 5));
    }
    rig_step(scene, 1, 0, NULL, 0);
}

TEST(a_snapshot_runs_on_alike_in_a_fresh_system_or_a_used_one)
{
    static uint8_t bytes[SNAPSHOT_ROOM];
    rig original = {0};
    rig copy = {0};
    open_crowd(&original);
    open_crowd(&copy);
    for (uint32_t tick = 0; tick < 300; tick++) {
        play_tick(&original, tick);
        if (tick % 50 == 20) {
            assert_ok(load(&copy, bytes, save(&original, bytes)));
        } else if (tick % 50 > 20) {
            play_tick(&copy, tick);
            uint32_t count;
            uint32_t copied;
            const gw_event *events = gw_lightning_events(original.system, &count);
            assert_memory_equal(gw_lightning_events(copy.system, &copied), events,
                                count * sizeof *events);
            assert_int_equal(copied, count);
            assert_same_state(&copy, bytes, save(&original, bytes));
        }
    }
    rig_close(&original);
    rig_close(&copy);
}

TEST(a_damaged_snapshot_is_refused_or_runs_with_finite_results)
{
    static uint8_t good[SNAPSHOT_ROOM], bad[SNAPSHOT_ROOM];
    static gw_ribbon_vertex vertices[65536];
    const uint32_t poisons[] = {0, 1, 257, 0x7FC00000u, 0x7F7FFFFFu, 0xFFFFFFFFu};
    rig scene = {0};
    open_crowd(&scene);
    for (uint32_t tick = 0; tick < 18; tick++) {
        play_tick(&scene, tick);
    }
    size_t size = save(&scene, good);
    uint32_t refused = 0;
    for (uint32_t round = 0; round < size / 4 * 6; round++) {
        memcpy(bad, good, size);
        memcpy(bad + round / 6 * 4, &poisons[round % 6], 4);
        if (load(&scene, bad, size) != GW_OK) {
            refused++;
            continue;
        }
        rig_step(&scene, 16, 0, NULL, 0);
        uint32_t count;
        assert_ok(gw_lightning_debug_lines(scene.system, NULL, 0, &count, NULL));
        assert_ok(
            gw_lightning_draw_mesh(scene.system, 1, v3(0, 9, 0), vertices, 65536, &count, NULL));
        for (uint32_t i = 0; i < count; i++) {
            expect(v3_within(vertices[i].position, 1e7f), "round %u", round);
        }
    }
    assert_true(refused > size / 4);
    assert_int_equal(load(&scene, good, size - 4), GW_ERROR_CORRUPT);
    assert_ok(load(&scene, good, size));
    assert_same_state(&scene, good, size);
    rig_close(&scene);
}

TEST(each_allocation_may_fail_and_a_tick_makes_none)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    rig scene = {0};
    assert_ok(gw_space_create(NULL, NULL, &allocator, &scene.space, NULL));
    size_t bytes = memory.bytes;
    for (uint32_t nth = 1; !scene.system; nth++) {
        assert_int_equal(memory.bytes, bytes);
        memory.fail_at = memory.calls + nth;
        gw_result result = gw_lightning_system_create(scene.space, &scene.system, NULL);
        assert_int_equal(result, nth <= 5 ? GW_ERROR_NO_MEMORY : GW_OK);
    }
    rig_target(&scene, v3(3, 1, 0));
    uint32_t calls = memory.calls;
    for (uint32_t tick = 0; tick < 60; tick++) {
        play_tick(&scene, tick);
    }
    assert_int_equal(memory.calls, calls);
    rig_close(&scene);
    assert_int_equal(memory.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_the_shortest_bolt_is_reported_once_and_shows_its_first_shape),
        cmocka_unit_test(ends_follow_a_target_stay_where_it_died_and_can_be_set),
        cmocka_unit_test(one_mesh_holds_every_bolt_and_each_has_a_shape_of_its_own),
        cmocka_unit_test(debug_lines_show_where_a_wall_cuts_a_bolt_off_and_where_a_chain_has_been),
        cmocka_unit_test(bad_calls_are_refused_by_name_and_change_nothing),
        cmocka_unit_test(a_snapshot_runs_on_alike_in_a_fresh_system_or_a_used_one),
        cmocka_unit_test(a_damaged_snapshot_is_refused_or_runs_with_finite_results),
        cmocka_unit_test(each_allocation_may_fail_and_a_tick_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
