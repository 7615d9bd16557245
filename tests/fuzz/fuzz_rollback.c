/*
 * Two worlds get the same calls, and one of them now and then runs ahead and is rolled back. That
 * one also runs its loops backward. They must stay equal, which shows any state that a snapshot or
 * a checkpoint misses, and any loop whose items depend on each other.
 */
#include "draws.h"

#include <stdbool.h>
#include <string.h>

#define MAX_ROUNDS 60

/* False when it changed what no snapshot holds: the fields of grass, or the time not yet run. */
static bool run_ahead_and_back(fuzz_input *in, replay *run)
{
    static uint8_t bytes[32 << 20];
    uint32_t size = 0;
    float alpha = gw_world_alpha(run->world);
    uint32_t tick = gw_world_tick(run->world);
    bool by_checkpoint = draw_byte(in) % 2;
    fuzz_require((by_checkpoint
                      ? gw_world_checkpoint(run->world, 3, NULL)
                      : gw_world_save(run->world, bytes, sizeof bytes, &size, NULL)) == GW_OK,
                 "it saves");
    call_a_change(in, run);
    step_and_check(run->world, draw_byte(in) % 40);
    if (gw_world_tick(run->world) != tick) {
        fuzz_require(gw_world_checkpoint(run->world, 3, NULL) == GW_OK, "it takes a checkpoint");
        call_a_change(in, run);
    }
    gw_result result = by_checkpoint ? gw_world_rewind(run->world, tick, &run->error)
                                     : gw_world_restore(run->world, bytes, size, &run->error);
    fuzz_require(result == GW_OK || strstr(run->error.message, "grass"), run->error.message);
    return result == GW_OK && gw_world_alpha(run->world) == alpha;
}

static void *run_backward(void *context, gw_task *task, void *task_context, uint32_t count,
                          uint32_t min_range)
{
    (void)context;
    (void)min_range;
    for (; count > 0; count--) {
        task(task_context, count - 1, count);
    }
    return NULL;
}

static void never_finish(void *context, void *handle)
{
    fuzz_require(context && handle, "a loop that is done is not finished");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input in = {data, size};
    replay plain = fuzz_world();
    replay rolled = fuzz_world();
    gw_space_set_jobs(gw_world_space(rolled.world),
                      &(gw_jobs){run_backward, never_finish, NULL, 3, {0}}, NULL);
    for (int round = 0; round < MAX_ROUNDS && in.left; round++) {
        uint32_t kind = draw_byte(&in) % 16;
        if (kind < 10) {
            fuzz_input same = in;
            gw_result result = call_a_change(&same, &plain);
            fuzz_require(call_a_change(&in, &rolled) == result, "both give the same result");
        } else if (kind < 13) {
            for (uint32_t ticks = 1 + draw_byte(&in) % 24; ticks > 0; ticks--) {
                replay_step(&plain);
                replay_step(&rolled);
            }
        } else if (!run_ahead_and_back(&in, &rolled)) {
            break;
        }
        fuzz_require(gw_world_hash(plain.world) == gw_world_hash(rolled.world),
                     "a rollback leaves no trace");
    }
    gw_world_destroy(plain.world);
    gw_world_destroy(rolled.world);
    return 0;
}
