/* Snapshots, memory, limits and bad input. */
#include "fixture.h"
#include "support/counting.h"

#include <string.h>

static snapshot save(const yard *y)
{
    gw_writer writer = {0};
    gw_fire_save(y->system, &writer);
    writer = (gw_writer){.buffer = malloc(writer.size), .capacity = writer.size};
    gw_fire_save(y->system, &writer);
    return (snapshot){writer.buffer, (uint32_t)writer.size};
}

static gw_result load(yard *y, const snapshot *saved)
{
    gw_reader reader = {.at = saved->bytes, .left = saved->size, .version = 2};
    gw_fire_load(y->system, &reader);
    return reader.result;
}

static void open_busy_yard(yard *y)
{
    mesh_floor(&y->mesh, 40, 0);
    y->mesh.material = 1;
    mesh_box(&y->mesh, v3(2, 0, -6), v3(2.2f, 1.5f, 6));
    yard_open(y, 2);
    assert_ok(gw_fire_set_material(y->system, 1, &(gw_material_params){12, 1.5f, 0}, NULL));
    yard_target(y, v3(1, 1, 1));
    yard_target(y, v3(5, 1, -2));
    assert_ok(gw_fire_system_set_params(y->system, &(gw_fire_system_params){8, 60}, NULL));
}

/* Does whatever `tick` calls for, of all that can be done to a fire system, and steps. */
static void play(yard *y, uint32_t tick)
{
    gw_random random = random_seeded(tick);
    gw_fire_params params = pattern_params(random_below(&random, 2));
    params.rings = 4;
    params.duration = 1.5f;
    gw_vec3 at = place_point(&y->at, random_point_in(&random, (gw_box){{-6, 0, -6}, {6, 0, 6}}));
    if (tick % 17 == 0) {
        gw_fire_ignite(y->system, &params, &(gw_fire_impact){.position = at}, NULL, NULL);
    } else if (tick % 41 == 1) {
        gw_fire_throw(y->system, &params, at, v3(1, 3, 0), NULL, NULL);
    } else if (tick % 53 == 2) {
        gw_fire_smoke(y->system, at, 2, NULL);
    } else if (tick % 13 == 4) {
        const gw_pour_params pour = {sizeof pour, tick % 3 == 0, 1, 2, 1};
        gw_fire_pour(y->system, &pour, at, NULL);
    } else if (tick % 47 == 5) {
        gw_fire_smoke_cloud(y->system, at, 1, 1, NULL);
    } else if (tick % 29 == 3) {
        gw_fire_set_gaps(y->system, &(gw_fire_gap){at, 1, 1}, 1);
    }
    uint32_t count;
    gw_flame flames[2048];
    if (gw_fire_draw_flames(y->system, 1, flames, 2048, &count, NULL) == GW_OK && count) {
        const gw_flame *flame = &flames[random_below(&random, count)];
        const gw_fire_cause cause = {GW_CAUSE_FIRE, flame->fire, 1, 3};
        gw_fire_drop_flame(y->system, &cause, at, 1, 0.5f);
        gw_fire_get_chain(y->system, flame->fire, flame->index, NULL, 0, &count, NULL, NULL);
    }
    gw_fire_forecast(y->system, at, 1, 1);
    gw_fire_draw_patches(y->system, 1, NULL, (gw_patch *)flames, 1024, &count, NULL);
    yard_step(y);
}

TEST(a_restored_system_gives_the_same_events_and_bytes)
{
    yard original = {0}, copy = {0};
    open_busy_yard(&original);
    open_busy_yard(&copy);
    for (uint32_t tick = 0; tick < 400; tick++) {
        /* Each load lands in a system that has gone its own way since the last. */
        if (tick % 7 == 0) {
            snapshot saved = save(&original);
            play(&copy, 17 * tick);
            assert_ok(load(&copy, &saved));
            free(saved.bytes);
        }
        original.log_count = copy.log_count = 0;
        play(&original, tick);
        play(&copy, tick);
        assert_int_equal(original.log_count, copy.log_count);
        assert_memory_equal(original.log, copy.log, copy.log_count * sizeof *copy.log);
        snapshot first = save(&original), second = save(&copy);
        assert_true(first.size == second.size && !memcmp(first.bytes, second.bytes, first.size));
        free(first.bytes);
        free(second.bytes);
    }
    yard_close(&original);
    yard_close(&copy);
}

TEST(a_damaged_snapshot_is_refused_or_runs_safely)
{
    static const uint32_t words[] = {0, 1, 2, 31, 0xFFFFFFFF, 0x7FC00000, 0x7F7FFFFF, 0x80000000};
    yard y = {0};
    open_busy_yard(&y);
    for (uint32_t tick = 0; tick < 53; tick++) {
        play(&y, tick);
    }
    snapshot good = save(&y), bad = save(&y);
    gw_random random = random_seeded(9);
    uint32_t refused = 0, rounds = test_rounds(1500, 60000);
    for (uint32_t round = 0; round < rounds; round++) {
        memcpy(bad.bytes, good.bytes, good.size);
        for (uint32_t i = 0; i <= round % 3; i++) {
            uint32_t word = round % 2 ? random_bits(&random) : words[random_below(&random, 8)];
            memcpy(bad.bytes + 4 * random_below(&random, good.size / 4), &word, 4);
        }
        if (load(&y, &bad) != GW_OK) {
            refused++;
            continue;
        }
        y.log_count = 0;
        for (uint32_t tick = 53; tick < 60; tick++) {
            play(&y, tick);
        }
        for_each_event(lit, &y, GW_EVENT_FLAME_LIT)
        {
            assert_true(isfinite(v3_length(lit->position) + v3_length(lit->vector)));
        }
    }
    assert_in_range(refused, rounds / 10, rounds - rounds / 10);
    assert_ok(load(&y, &good));
    free(good.bytes);
    free(bad.bytes);
    yard_close(&y);
}

TEST(memory_is_taken_at_creation_and_each_allocation_may_fail)
{
    yard y = {0};
    open_busy_yard(&y);
    gw_fire_system_destroy(y.system);
    gw_space_destroy(y.space);
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    assert_ok(gw_space_create(y.level, &y.config, &allocator, &y.space, NULL));
    size_t before = memory.bytes;
    uint32_t failures = 0;
    for (;; failures++) {
        memory.fail_at = memory.calls + failures + 1;
        gw_result result = gw_fire_system_create(y.space, &y.system, NULL);
        if (result == GW_OK) {
            break;
        }
        assert_true(result == GW_ERROR_NO_MEMORY && memory.bytes == before);
    }
    uint32_t calls = memory.calls;
    for (uint32_t tick = 0; tick < 200; tick++) {
        play(&y, tick);
    }
    assert_true(failures > 5 && memory.calls == calls && y.log_count > 500);
    yard_close(&y);
    assert_int_equal(memory.bytes, 0);
}

TEST(full_pools_are_reported_and_free_up_again)
{
    yard y = {.config = GW_CONFIG_DEFAULT};
    y.config.max_fires = 2;
    y.config.max_flames = 160;
    y.config.max_scorches = 100;
    mesh_floor(&y.mesh, 90, 0);
    yard_open(&y, 0);
    const gw_fire_impact impact = {{40, 0, 0}};
    yard_ignite(&y, NULL, v3(0, 0, 0));
    assert_refused(gw_fire_ignite(y.system, NULL, &impact, NULL, &error), GW_ERROR_FULL,
                   "max_flames");
    yard_run(&y, 5);
    assert_true(y.log[0].type == GW_EVENT_FULL && y.log[0].index == GW_CAPACITY_FLAMES);
    assert_int_equal(yard_count(&y, GW_EVENT_FLAME_LIT), 160);
    gw_flame marks[100];
    uint32_t count;
    assert_ok(gw_fire_draw_scorches(y.system, 1, marks, 100, &count, NULL));
    assert_true(count == 100 && marks[0].age > marks[99].age && marks[0].age < 4.9f);

    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.rings = 1;
    yard_ignite(&y, &params, v3(0, 0, 0));
    yard_ignite(&y, &params, v3(9, 0, 0));
    assert_refused(gw_fire_ignite(y.system, NULL, &impact, NULL, &error), GW_ERROR_FULL,
                   "max_fires");
    yard_close(&y);
}

/* Each parameter at its least, its most or its default, with the most and least flammable ground.
 */
TEST(no_parameters_in_range_hang_or_break_the_guarantee)
{
    yard y = {0};
    mesh_floor(&y.mesh, 2000, 0);
    y.mesh.material = 1;
    mesh_box(&y.mesh, v3(1, 0, -3), v3(4, 0.7f, 3));
    mesh_box(&y.mesh, v3(-30, 0, -2), v3(-1, 40, -2));
    yard_open(&y, 2);
    const gw_param_table *table = gw_fire_params_table();
    gw_random random = random_seeded(4);
    for (uint32_t round = 0; round < test_rounds(24, 600); round++) {
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        for (const gw_param_info *row = table->params; row < table->params + table->count; row++) {
            uint32_t choice = random_below(&random, 3);
            double value = choice ? row->max : row->min;
            float real = (float)value;
            uint32_t whole = (uint32_t)fabs(value);
            bool is_real = row->kind == GW_PARAM_FLOAT || row->kind == GW_PARAM_VEC3;
            if (choice < 2) {
                memcpy((char *)&params + row->offset, is_real ? (void *)&real : &whole, 4);
            }
        }
        yard_reset(&y);
        yard_unhurried(&y);
        assert_ok(gw_fire_set_flammability(y.system, round % 2, round % 3 ? 4 : 1e-30f, NULL));
        gw_fire_id fire = yard_ignite(&y, &params, v3(0, 0.005f, 0));

        assert_true(expect_guarantee(&y, fire, place_point(&y.at, v3(0, 0.005f, 0))) <=
                    GW_MAX_FIRE_FLAMES);
        yard_run(&y, 0.2f);
    }
    yard_close(&y);
}

TEST(bad_input_is_refused_by_name_and_changes_nothing)
{
    yard y = {0};
    mesh_floor(&y.mesh, 40, 0);
    yard_open(&y, 0);
    gw_fire_id fire = yard_burn(&y, NULL, v3(0, 0, 0));
    snapshot before = save(&y);
    gw_fire_system *system = y.system;
    const gw_vec3 zero = {0, 0, 0}, nan = {0, NAN, 0};
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.rings = 51;
    gw_flame flame = {.position = nan};
    gw_vec3 point;
    uint32_t count;
    float delay;
    const gw_result invalid = GW_ERROR_INVALID;
    assert_refused(gw_fire_step(NULL, &error), invalid, "system");
    assert_refused(gw_fire_ignite(system, NULL, NULL, NULL, &error), invalid, "impact");
    assert_refused(gw_fire_ignite(system, &params, &(gw_fire_impact){zero}, NULL, &error), invalid,
                   "rings");
    assert_refused(gw_fire_ignite(system, NULL, &(gw_fire_impact){nan}, NULL, &error), invalid,
                   "position");
    assert_refused(gw_fire_ignite(system, NULL, &(gw_fire_impact){zero, nan}, NULL, &error),
                   invalid, "normal");
    assert_refused(gw_fire_ignite(system, NULL, &(gw_fire_impact){{0, 9, 0}}, NULL, &error),
                   GW_ERROR_NOT_FOUND, "position");
    assert_refused(gw_fire_throw(system, NULL, zero, v3(2000, 0, 0), NULL, &error), invalid,
                   "velocity");
    assert_refused(gw_fire_smoke(system, zero, -1, &error), invalid, "radius");
    assert_refused(gw_fire_put_out(system, fire + 1, &error), GW_ERROR_STALE, "fire");
    assert_refused(gw_fire_set_flammability(system, 256, 1, &error), invalid, "material");
    assert_refused(gw_fire_set_flammability(system, 0, NAN, &error), invalid, "flammability");
    assert_refused(gw_fire_forecast_point(system, nan, 0, 0, &delay, &error), invalid, "point");
    assert_refused(gw_fire_forecast_path(system, NULL, 1, 0, 0, &delay, &error), invalid, "points");
    assert_refused(gw_fire_forecast_path(system, &zero, 5000, 0, 0, &delay, &error), GW_ERROR_LIMIT,
                   "point_count");
    assert_refused(gw_fire_get_chain(system, fire, 999, &point, 1, &count, NULL, &error),
                   GW_ERROR_NOT_FOUND, "flame");
    assert_refused(gw_fire_draw_flames(system, 2, NULL, 0, &count, &error), invalid, "alpha");
    assert_refused(gw_fire_fit_flames(system, &flame, 1, &error), invalid, "flames");
    assert_int_equal(gw_fire_draw_flames(system, 1, &flame, 1, &count, NULL),
                     GW_ERROR_SHORT_BUFFER);
    assert_int_equal(count, 363);
    assert_ok(gw_fire_debug_lines(system, NULL, 0, &count, NULL));
    assert_true(count >= 363);
    snapshot after = save(&y);
    assert_true(before.size == after.size && !memcmp(before.bytes, after.bytes, after.size));
    free(before.bytes);
    free(after.bytes);
    yard_close(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_system_gives_the_same_events_and_bytes),
        cmocka_unit_test(a_damaged_snapshot_is_refused_or_runs_safely),
        cmocka_unit_test(memory_is_taken_at_creation_and_each_allocation_may_fail),
        cmocka_unit_test(full_pools_are_reported_and_free_up_again),
        cmocka_unit_test(no_parameters_in_range_hang_or_break_the_guarantee),
        cmocka_unit_test(bad_input_is_refused_by_name_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
