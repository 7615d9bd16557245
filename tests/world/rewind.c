/* Snapshots, hashes, time and memory, on the golden scenario. */
#include "base/random.h"
#include "base/stream.h"
#include "scenario.h"
#include "support/counting.h"
#include "support/test.h"

#include <string.h>

static scenario *script;

typedef struct snapshot {
    uint8_t *bytes;
    uint32_t size;
} snapshot;

static snapshot save(const gw_world *world)
{
    snapshot saved;
    assert_ok(gw_world_save(world, NULL, 0, &saved.size, NULL));
    saved.bytes = malloc(saved.size);
    assert_ok(gw_world_save(world, saved.bytes, saved.size, &saved.size, NULL));
    return saved;
}

static uint64_t events_hash(const gw_world *world)
{
    uint32_t count;
    const gw_event *events = gw_world_events(world, &count);
    return gw_hash_stored((const uint8_t *)events, count * sizeof *events);
}

static void repair_checksum(snapshot saved)
{
    gw_writer header = {.buffer = saved.bytes + 12, .capacity = 8};
    gw_write_u64(&header, gw_hash_stored(saved.bytes + 20, saved.size - 20));
}

TEST(the_scenario_uses_every_mechanic)
{
    uint32_t wanted[] = {GW_EVENT_DAMAGE, GW_EVENT_FLAME_LIT, GW_EVENT_FLAME_OUT,
                         GW_EVENT_BOLT,   GW_EVENT_CHAIN_HIT, GW_EVENT_JUMP,
                         GW_EVENT_LAND,   GW_EVENT_SWALLOW};
    bool seen[1000] = {0};
    replay run = replay_start(script, NULL, NULL);
    while (gw_world_tick(run.world) < script->last_tick) {
        replay_step(&run);
        uint32_t count;
        const gw_event *events = gw_world_events(run.world, &count);
        for (uint32_t i = 0; i < count; i++) {
            seen[events[i].type] = true;
        }
    }
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        expect(seen[wanted[i]], "no event of type %u", wanted[i]);
    }
    gw_grass_sample grass;
    assert_ok(
        gw_grass_sample_at(gw_world_grass(run.world), (gw_vec3){-12, 0, 13}, 9, &grass, NULL));
    assert_true(grass.burnt > 0.1f && grass.cut > 0.01f && grass.cleared > 0.001f);
    gw_world_destroy(run.world);
}

TEST(restoring_at_a_hundred_random_ticks_reproduces_the_hash_and_the_events)
{
    enum {
        RESTORES = 100
    };
    uint32_t ticks[RESTORES];
    snapshot saved[RESTORES];
    gw_random random = random_seeded(8);
    for (int i = 0; i < RESTORES; i++) {
        ticks[i] = random_below(&random, script->last_tick);
    }
    uint64_t(*expected)[2] = calloc(script->last_tick, sizeof *expected);
    replay first = replay_start(script, NULL, NULL);
    for (uint32_t tick = 0; tick < script->last_tick; tick++) {
        for (int i = 0; i < RESTORES; i++) {
            saved[i] = ticks[i] == tick ? save(first.world) : saved[i];
        }
        replay_step(&first);
        expected[tick][0] = events_hash(first.world);
        expected[tick][1] = gw_world_hash(first.world);
    }

    /* Into the world that saved it and into a fresh one, by turns. */
    for (int i = 0; i < RESTORES; i++) {
        replay fresh = replay_start(script, NULL, NULL);
        replay *run = i % 2 ? &fresh : &first;
        assert_ok(gw_world_restore(run->world, saved[i].bytes, saved[i].size, NULL));
        uint32_t end = ticks[i] + test_rounds(i % 20 ? 200 : 3600, 3600);
        end = end < script->last_tick ? end : script->last_tick;
        for (uint32_t tick = ticks[i]; tick < end; tick++) {
            replay_step(run);
            expect(events_hash(run->world) == expected[tick][0], "from %u, tick %u", ticks[i],
                   tick);
        }
        assert_int_equal(gw_world_hash(run->world), expected[end - 1][1]);
        assert_ok(run->result);
        gw_world_destroy(fresh.world);
        free(saved[i].bytes);
    }
    free(expected);
    gw_world_destroy(first.world);
}

static uint64_t hash_at(const scenario *played, uint32_t tick)
{
    replay run = replay_start(played, NULL, NULL);
    replay_until(&run, tick);
    uint64_t hash = gw_world_hash(run.world);
    gw_world_destroy(run.world);
    return hash;
}

static bool is_first_of_its_verb(int index)
{
    for (int i = 0; i < index; i++) {
        if (strcmp(script->calls[i].verb, script->calls[index].verb) == 0) {
            return false;
        }
    }
    return true;
}

/* A body's pose shows only until the next replaces it. All else shows at the end too. */
TEST(the_hash_changes_when_any_one_input_does)
{
    uint64_t golden = hash_at(script, script->last_tick);
    scenario *changed = malloc(sizeof *changed);
    for (int i = 0; i < script->call_count; i++) {
        bool is_first = is_first_of_its_verb(i);
        if (!is_first && !test_rounds(0, 1)) {
            continue;
        }
        *changed = *script;
        call *input = &changed->calls[i];
        uint32_t soon = input->tick + 1;
        if (strcmp(input->verb, "jump") == 0) {
            input->tick++;
        } else {
            bool has_index = strstr("walk steer", input->verb) || strstr(input->verb, "place_");
            input->numbers[has_index] += 1;
        }
        expect(hash_at(changed, soon) != hash_at(script, soon), "call %d went unnoticed", i);
        if (is_first && !strstr(input->verb, "body")) {
            expect(hash_at(changed, script->last_tick) != golden, "call %d was forgotten", i);
        }
    }
    free(changed);
}

TEST(the_hash_remembers_the_shape_of_a_bolt_that_is_gone)
{
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        gw_world *world;
        assert_ok(gw_world_create(NULL, NULL, NULL, NULL, &world, NULL));
        gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
        params.displacement = 1 + (float)i;
        assert_ok(gw_lightning_bolt(gw_world_lightning(world), &params,
                                    &(gw_bolt_end){{0, 0, 0}, 0}, &(gw_bolt_end){{9, 0, 0}, 0},
                                    NULL, NULL));
        assert_ok(gw_world_advance(world, 10, NULL));
        hashes[i] = gw_world_hash(world);
        gw_world_destroy(world);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

TEST(a_bad_snapshot_is_refused_and_the_world_stays_as_it_was)
{
    replay run = replay_start(script, NULL, NULL);
    replay_until(&run, script->snapshot_tick);
    snapshot good = save(run.world);
    snapshot bad = save(run.world);
    replay_until(&run, script->snapshot_tick + 100);
    uint64_t before = gw_world_hash(run.world);

    for (uint32_t size = 0; size < good.size; size += 1 + size / 8) {
        assert_refused(gw_world_restore(run.world, good.bytes, size, &error), GW_ERROR_CORRUPT,
                       "snapshot");
    }
    for (uint32_t at = 0; at < good.size; at += 1 + at / 16) {
        bad.bytes[at] ^= 0x10;
        assert_refused(gw_world_restore(run.world, bad.bytes, bad.size, &error),
                       at / 4 == 1 ? GW_ERROR_UNSUPPORTED : GW_ERROR_CORRUPT, "snapshot");
        bad.bytes[at] ^= 0x10;
    }
    assert_int_equal(gw_world_hash(run.world), before);

    /* Damage behind a right checksum is found part way, and all that was loaded is undone. */
    uint32_t refusals = 0;
    for (uint32_t at = 20; at < good.size; at += 4 + at / 128 * 4) {
        memcpy(bad.bytes, good.bytes, good.size);
        memset(bad.bytes + at, 0xFF, 4);
        repair_checksum(bad);
        before = gw_world_hash(run.world);
        if (gw_world_restore(run.world, bad.bytes, bad.size, NULL) != GW_OK) {
            assert_int_equal(gw_world_hash(run.world), before);
            refusals++;
        }
    }
    assert_true(refusals > 20);
    free(good.bytes);
    free(bad.bytes);
    gw_world_destroy(run.world);
}

TEST(a_snapshot_of_another_level_tick_rate_or_set_up_is_refused)
{
    replay run = replay_start(script, NULL, NULL);
    replay_until(&run, 100);
    snapshot saved = save(run.world);
    gw_config slow = GW_CONFIG_DEFAULT;
    slow.tick_rate = 50;
    const struct {
        const gw_level *level;
        const gw_config *config;
        const char *cause;
    } others[] = {{script->door, NULL, "another level"},
                  {script->level, &slow, "another tick rate"},
                  {script->level, NULL, "movable part"}};
    for (int i = 0; i < 3; i++) {
        gw_world *other;
        assert_ok(gw_world_create(others[i].level, script->navmesh, others[i].config, NULL, &other,
                                  NULL));
        uint64_t before = gw_world_hash(other);
        gw_error error;
        assert_int_equal(gw_world_restore(other, saved.bytes, saved.size, &error),
                         GW_ERROR_MISMATCH);
        assert_non_null(strstr(error.message, others[i].cause));
        assert_int_equal(gw_world_hash(other), before);
        gw_world_destroy(other);
    }
    assert_refused(gw_world_save(run.world, saved.bytes, saved.size - 1, &saved.size, &error),
                   GW_ERROR_SHORT_BUFFER, "capacity");
    free(saved.bytes);
    gw_world_destroy(run.world);
}

TEST(any_frame_rate_runs_the_same_ticks)
{
    const int rates[] = {24, 30, 60, 144, 1000};
    for (int i = 0; i < 5; i++) {
        gw_world *world;
        assert_ok(gw_world_create(NULL, NULL, NULL, NULL, &world, NULL));
        for (int frame = 1; frame <= 10 * rates[i]; frame++) {
            assert_ok(gw_world_advance(world, 1.0 / rates[i], NULL));
            assert_int_equal(gw_world_tick(world), frame * 60 / rates[i]);
            assert_near(gw_world_alpha(world), (double)(frame * 60 % rates[i]) / rates[i], 1e-5);
        }
        assert_refused(gw_world_advance(world, NAN, &error), GW_ERROR_INVALID, "seconds");
        gw_world_destroy(world);
    }
}

TEST(no_tick_allocates)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    replay run = replay_start(script, NULL, &allocator);
    uint32_t calls = memory.calls;
    replay_until(&run, script->last_tick);
    assert_ok(run.result);
    assert_true(calls > 0 && memory.calls == calls);
    gw_world_destroy(run.world);
    assert_int_equal(memory.bytes, 0);
}

TEST(each_allocation_may_fail_with_no_leak_and_nothing_half_changed)
{
    replay source = replay_start(script, NULL, NULL);
    replay_until(&source, 200);
    snapshot saved = save(source.world);
    for (uint32_t call = 1;; call++) {
        memory_count memory = {.fail_at = call};
        gw_allocator allocator = counting_allocator(&memory);
        replay run = replay_start(script, NULL, &allocator);
        if (run.result == GW_OK) {
            uint64_t before = gw_world_hash(run.world);
            run.result = gw_world_restore(run.world, saved.bytes, saved.size, NULL);
            assert_int_equal(gw_world_hash(run.world),
                             run.result == GW_OK ? gw_world_hash(source.world) : before);
        }
        gw_world_destroy(run.world);
        assert_int_equal(memory.bytes, 0);
        assert_int_equal(run.result, memory.calls < call ? GW_OK : GW_ERROR_NO_MEMORY);
        if (run.result == GW_OK) {
            break;
        }
    }
    free(saved.bytes);
    gw_world_destroy(source.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scenario_uses_every_mechanic),
        cmocka_unit_test(restoring_at_a_hundred_random_ticks_reproduces_the_hash_and_the_events),
        cmocka_unit_test(the_hash_changes_when_any_one_input_does),
        cmocka_unit_test(the_hash_remembers_the_shape_of_a_bolt_that_is_gone),
        cmocka_unit_test(a_bad_snapshot_is_refused_and_the_world_stays_as_it_was),
        cmocka_unit_test(a_snapshot_of_another_level_tick_rate_or_set_up_is_refused),
        cmocka_unit_test(any_frame_rate_runs_the_same_ticks),
        cmocka_unit_test(no_tick_allocates),
        cmocka_unit_test(each_allocation_may_fail_with_no_leak_and_nothing_half_changed),
    };
    script = scenario_read(GW_SOURCE_DIR "/tests/golden");
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    scenario_free(script);
    return failed;
}
