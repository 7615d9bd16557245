/* Checkpoints: each gives back what a snapshot would, and a failure loses nothing of the world. */
#include "base/random.h"
#include "melee.h"
#include "support/counting.h"
#include "support/test.h"

#define TICKS 240u
#define KEEP 9u

static void tick_and_keep(const plot *place)
{
    melee_tick(place);
    assert_ok(gw_world_checkpoint(place->world, KEEP, NULL));
}

TEST(rewinding_by_any_depth_at_any_tick_reproduces_every_hash)
{
    uint64_t hashes[TICKS + 1];
    plot plain = melee_open(30, NULL);
    for (uint32_t tick = 0; tick <= TICKS; tick++) {
        hashes[tick] = gw_world_hash(plain.world);
        melee_tick(&plain);
    }
    plot rolled = melee_open(30, NULL);
    gw_random random = random_seeded(2);
    assert_ok(gw_world_checkpoint(rolled.world, KEEP, NULL));
    for (uint32_t now = 1; now <= TICKS; now++) {
        tick_and_keep(&rolled);
        uint32_t then = now - random_below(&random, min_u(now + 1, KEEP));
        /* A misprediction, which is kept under the present tick in place of the truth. */
        if (then != now && now % 3 == 0) {
            assert_ok(gw_grass_cut(gw_world_grass(rolled.world), v3(0, 0.1f, (float)(now % 20)), 5,
                                   NULL));
            assert_ok(gw_world_checkpoint(rolled.world, KEEP, NULL));
        }
        plot_ignite(&rolled, 3, 3);
        assert_ok(gw_world_rewind(rolled.world, then, NULL));
        assert_int_equal(gw_world_hash(rolled.world), hashes[then]);
        assert_refused(gw_world_rewind(rolled.world, then + 1, &error), GW_ERROR_NOT_FOUND, "tick");
        while (gw_world_tick(rolled.world) < now) {
            tick_and_keep(&rolled);
        }
        assert_int_equal(gw_world_hash(rolled.world), hashes[now]);
        assert_refused(gw_world_rewind(rolled.world, now - KEEP, &error), GW_ERROR_NOT_FOUND,
                       "tick");
    }
    assert_refused(gw_world_checkpoint(rolled.world, GW_MAX_CHECKPOINTS + 1, &error),
                   GW_ERROR_LIMIT, "keep");
    plot_close(&plain);
    plot_close(&rolled);
}

TEST(a_rewind_undoes_a_restore_and_checkpoints_can_begin_again)
{
    static uint8_t early[4 << 20];
    uint32_t size = 0;
    uint64_t hashes[121];
    plot place = melee_open(10, NULL);
    for (uint32_t tick = 0; tick <= 120; tick++) {
        hashes[tick] = gw_world_hash(place.world);
        if (tick == 20) {
            assert_ok(gw_world_save(place.world, early, sizeof early, &size, NULL));
        } else if (tick == 60 || tick == 70) {
            assert_ok(gw_world_checkpoint(place.world, KEEP, NULL));
        } else if (tick == 65) {
            assert_ok(gw_world_checkpoint(place.world, 0, NULL));
        }
        melee_tick(&place);
    }
    assert_ok(gw_world_restore(place.world, early, size, NULL));
    tick_and_keep(&place);
    assert_ok(gw_world_rewind(place.world, 70, NULL));
    for (uint32_t tick = 70; tick <= 120; tick++) {
        assert_int_equal(gw_world_hash(place.world), hashes[tick]);
        melee_tick(&place);
    }
    plot_close(&place);
}

TEST(scorch_marks_come_back_after_they_were_replaced_or_lost_their_ground)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_scorches = 100;
    plot place = plot_open(0, &config, NULL);
    assert_ok(gw_tile_add(place.space, 1, place.crate, NULL));
    assert_ok(gw_fire_ignite(gw_world_fire(place.world), NULL,
                             &(gw_fire_impact){.position = {0, 1.1f, 0}}, NULL, NULL));
    assert_ok(gw_world_advance(place.world, 0.1, NULL));
    stored early = plot_snapshot(&place);
    uint64_t hashes[4];
    uint32_t ticks[4];
    for (uint32_t round = 0; round < 4; round++) {
        if (round) {
            assert_ok(round == 1 ? gw_tile_remove(place.space, 1, NULL) : GW_OK);
            plot_ignite(&place, 5 * (float)round, 15);
            assert_ok(gw_world_advance(place.world, round == 1 ? 0.05 : 1, NULL));
        }
        hashes[round] = gw_world_hash(place.world);
        ticks[round] = gw_world_tick(place.world);
        assert_ok(gw_world_checkpoint(place.world, KEEP, NULL));
    }
    assert_ok(gw_world_restore(place.world, early.bytes, early.size, NULL));
    for (uint32_t round = 4; round-- > 0;) {
        assert_ok(gw_world_rewind(place.world, ticks[round], NULL));
        assert_int_equal(gw_world_hash(place.world), hashes[round]);
    }
    free(early.bytes);
    plot_close(&place);
}

TEST(a_checkpoint_whose_shape_was_released_is_refused_and_the_others_stay)
{
    plot place = plot_open(0, NULL, NULL);
    plot_sow(&place, 10, 10);
    uint64_t hashes[3];
    for (uint32_t tick = 0; tick < 3; tick++) {
        assert_ok(tick == 1 ? gw_tile_add(place.space, 1, place.crate, NULL) : GW_OK);
        assert_ok(tick == 2 ? gw_tile_remove(place.space, 1, NULL) : GW_OK);
        hashes[tick] = gw_world_hash(place.world);
        assert_ok(gw_world_checkpoint(place.world, KEEP, NULL));
        assert_ok(gw_grass_cut(gw_world_grass(place.world), v3(4 * (float)tick, 0.1f, 3), 2, NULL));
        assert_ok(gw_world_step(place.world, NULL));
    }
    assert_ok(gw_space_release_shape(place.space, place.crate, NULL));
    uint64_t hash = gw_world_hash(place.world);
    assert_refused(gw_world_rewind(place.world, 1, &error), GW_ERROR_MISMATCH, "checkpoint");
    assert_int_equal(gw_world_hash(place.world), hash);
    for (int tick = 2; tick >= 0; tick -= 2) {
        assert_ok(gw_world_rewind(place.world, (uint32_t)tick, NULL));
        assert_int_equal(gw_world_hash(place.world), hashes[tick]);
    }
    plot_close(&place);
}

TEST(each_allocation_may_fail_with_no_leak_and_the_world_unchanged)
{
    for (uint32_t call = 1;; call++) {
        memory_count memory = {0};
        gw_allocator allocator = counting_allocator(&memory);
        plot place = plot_open(0, NULL, &allocator);
        plot_sow(&place, 5, 10);
        plot_ignite(&place, 0, 0);
        size_t bytes = memory.bytes;
        memory.fail_at = memory.calls + call;
        gw_result result = GW_OK;
        for (int round = 0; round < 3 && result == GW_OK; round++) {
            assert_ok(gw_world_advance(place.world, 0.1, NULL));
            uint64_t hash = gw_world_hash(place.world);
            result = round < 2 ? gw_world_checkpoint(place.world, KEEP, NULL)
                               : gw_world_rewind(place.world, 6, NULL);
            assert_true(gw_world_hash(place.world) == hash || (round == 2 && result == GW_OK));
        }
        assert_int_equal(result, memory.calls < memory.fail_at ? GW_OK : GW_ERROR_NO_MEMORY);
        assert_ok(gw_world_checkpoint(place.world, 0, NULL));
        assert_int_equal(memory.bytes, bytes);
        plot_close(&place);
        if (result == GW_OK) {
            break;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rewinding_by_any_depth_at_any_tick_reproduces_every_hash),
        cmocka_unit_test(a_rewind_undoes_a_restore_and_checkpoints_can_begin_again),
        cmocka_unit_test(scorch_marks_come_back_after_they_were_replaced_or_lost_their_ground),
        cmocka_unit_test(a_checkpoint_whose_shape_was_released_is_refused_and_the_others_stay),
        cmocka_unit_test(each_allocation_may_fail_with_no_leak_and_the_world_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
