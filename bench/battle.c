/* The battle beside the released library, and a snapshot of it. */
#include "battlefield.h"

#include <stdio.h>
#include <stdlib.h>

#define ALL_TICKS (WARM_TICKS + TIMED_TICKS)
#define TURN 30u /* Ticks that one side runs before the other does. */
#define SNAPSHOT_BYTES (256u << 20)

static void take_turn(battle *fight, double *seconds)
{
    uint32_t allocations = fight->memory.calls;
    for (uint32_t i = 0; i < TURN; i++) {
        double start = bench_now();
        battle_tick(fight);
        seconds[i] = bench_now() - start;
        battle_count(fight);
    }
    bench_require(fight->memory.calls == allocations, "battle", "a tick allocated");
}

static bool is_within_a_fifth(uint32_t ours, uint32_t theirs)
{
    return ours > 0.8 * theirs && ours < 1.2 * theirs;
}

static void time_ticks(battle *ours, battle *released)
{
    static double seconds[2][ALL_TICKS];
    for (uint32_t tick = 0; tick < ALL_TICKS; tick += TURN) {
        take_turn(ours, &seconds[0][tick]);
        if (released) {
            take_turn(released, &seconds[1][tick]);
        }
    }
    bench_require(ours->jumps > JUMPERS && ours->flames > FIRES, "battle",
                  "only %u jumps and %u flames", ours->jumps, ours->flames);
    const bench_level *level = ours->field->level;
    if (released) {
        bench_require(is_within_a_fifth(ours->jumps, released->jumps) &&
                          is_within_a_fifth(ours->flames, released->flames),
                      "battle", "has %u jumps and %u flames, and the release %u and %u",
                      ours->jumps, ours->flames, released->jumps, released->flames);
        bench_report_pairs("battle", level, "ms/tick", seconds[0] + WARM_TICKS,
                           seconds[1] + WARM_TICKS, TIMED_TICKS);
        bench_report_pairs("battle", level, "ms/tick while the grass burns", seconds[0], seconds[1],
                           WARM_TICKS);
    } else if (bench_wants("battle")) {
        bench_report_times("battle", level, "ms/tick", seconds[0] + WARM_TICKS, TIMED_TICKS);
        bench_report_times("battle", level, "ms/tick while the grass burns", seconds[0],
                           WARM_TICKS);
    }
}

static void time_snapshots(const battle *fight, const bench_level *level)
{
    double seconds[21];
    uint8_t *bytes = malloc(SNAPSHOT_BYTES);
    uint64_t hash = gw_world_hash(fight->world);
    uint32_t size = 0;
    for (uint32_t round = 0; round <= 21; round++) {
        double start = bench_now();
        battle_must(gw_world_save(fight->world, bytes, SNAPSHOT_BYTES, &size, &battle_error));
        battle_must(gw_world_restore(fight->world, bytes, size, &battle_error));
        seconds[round ? round - 1 : 0] = bench_now() - start;
    }
    bench_require(gw_world_hash(fight->world) == hash, "snapshot", "the hash changed");
    char unit[64];
    snprintf(unit, sizeof unit, "ms to save and restore %.1f MB", size / 1e6);
    bench_report_times("snapshot", level, unit, seconds, 21);
    free(bytes);
}

void bench_battle(const bench_level *level)
{
    if (!bench_wants("battle") && !bench_wants("snapshot")) {
        return;
    }
    battlefield *field = battlefield_survey(level);
    battle *ours = battle_begin(field, PLAIN_BATTLE);
    battle *released = bench_wants("battle") ? battle_begin(field, RELEASED_BATTLE) : NULL;
    time_ticks(ours, released);
    if (bench_wants("snapshot")) {
        time_snapshots(ours, level);
    }
    if (released) {
        battle_end(released);
    }
    battle_end(ours);
    battlefield_free(field);
}
