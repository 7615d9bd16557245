/* Rolling the battle back by eight ticks and running them again, beside just running them. */
#include "battlefield.h"

#define DEPTH 8u
#define ROUNDS 40u

static void run_with_checkpoints(battle *fight)
{
    for (uint32_t i = 0; i < DEPTH; i++) {
        battle_tick(fight);
        battle_must(gw_world_checkpoint(fight->world, DEPTH + 1, &battle_error));
    }
}

void bench_rollback(const bench_level *level)
{
    if (!bench_wants("rollback")) {
        return;
    }
    battlefield *field = battlefield_survey(level);
    battle *rolled = battle_begin(field, PLAIN_BATTLE);
    battle *plain = battle_begin(field, PLAIN_BATTLE);
    for (uint32_t tick = 0; tick < WARM_TICKS; tick++) {
        battle_tick(rolled);
        battle_tick(plain);
    }
    battle_must(gw_world_checkpoint(rolled->world, DEPTH + 1, &battle_error));
    double seconds[2][ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        battle_orders then = rolled->orders;
        run_with_checkpoints(rolled);

        double start = bench_now();
        battle_must(gw_world_rewind(rolled->world, then.tick, &battle_error));
        rolled->orders = then;
        run_with_checkpoints(rolled);
        double middle = bench_now();
        for (uint32_t i = 0; i < DEPTH; i++) {
            battle_tick(plain);
        }
        seconds[0][round] = middle - start;
        seconds[1][round] = bench_now() - middle;
    }
    bench_require(gw_world_hash(rolled->world) == gw_world_hash(plain->world), "rollback",
                  "the hashes differ");
    bench_report_pairs("rollback", level, "ms/8 ticks", seconds[0], seconds[1], ROUNDS);
    bench_report_figure("rollback_memory", level, "MB in the world",
                        (double)rolled->memory.bytes / 1e6, (double)plain->memory.bytes / 1e6);
    battle_end(rolled);
    battle_end(plain);
    battlefield_free(field);
}
