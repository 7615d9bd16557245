#include "cli/threads.h"

#include <stddef.h>

enum {
    RANGES_A_THREAD = 4 /* Several, so that a thread with slow items holds nobody up. */
};

static void *run_loop(void *context, gw_task *task, void *task_context, uint32_t count,
                      uint32_t min_range)
{
    uint32_t threads = *(const uint32_t *)context;
    uint32_t share = count / (RANGES_A_THREAD * threads) + 1;
    uint32_t range = share > min_range ? share : min_range;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (uint32_t first = 0; first < count; first += range) {
        task(task_context, first, count - first < range ? count : first + range);
    }
    return NULL;
}

/* The library asks for one, though run_loop leaves nothing to wait for. */
static void finish_loop(void *context, void *handle)
{
    (void)context;
    (void)handle;
}

gw_jobs threads_hook(uint32_t *count)
{
    return (gw_jobs){
        .enqueue = run_loop, .finish = finish_loop, .context = count, .worker_count = *count};
}
