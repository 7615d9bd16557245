/* The battle on two threads beside the battle on one, by the clock on the wall. */
#include "battlefield.h"
#include "support/workers.h"

#define TURN 30u

void bench_battle_threads(const bench_level *level)
{
    if (!bench_wants("battle_threads")) {
        return;
    }
    static double seconds[2][WARM_TICKS + TIMED_TICKS];
    battlefield *field = battlefield_survey(level);
    battle *fights[2] = {battle_begin(field, PLAIN_BATTLE), battle_begin(field, PLAIN_BATTLE)};
    workers *pool = workers_start(2);
    gw_jobs jobs = workers_hook(pool);
    battle_must(gw_space_set_jobs(gw_world_space(fights[0]->world), &jobs, &battle_error));
    for (uint32_t turn = 0; turn < 2 * (WARM_TICKS + TIMED_TICKS) / TURN; turn++) {
        battle *fight = fights[turn % 2];
        for (uint32_t i = 0; i < TURN; i++) {
            double start = bench_wall();
            battle_tick(fight);
            seconds[turn % 2][fight->orders.tick - 1] = bench_wall() - start;
        }
    }
    workers_stop(pool);
    bench_require(gw_world_hash(fights[0]->world) == gw_world_hash(fights[1]->world),
                  "battle_threads", "the hashes differ");
    bench_report_pairs("battle_threads", level, "ms/tick", seconds[0] + WARM_TICKS,
                       seconds[1] + WARM_TICKS, TIMED_TICKS);
    battle_end(fights[0]);
    battle_end(fights[1]);
    battlefield_free(field);
}
