#define _POSIX_C_SOURCE 200809L
#include "support/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

#define MAX_THREADS 16u
/* An idle worker spins for about a tick, as a game's would, and then naps. */
#define SPINS 20000u

struct workers {
    pthread_t threads[MAX_THREADS];
    uint32_t count, loops;
    gw_task *task;
    void *task_context;
    uint32_t items, range;
    atomic_int ranges_left; /* To be claimed. A claim that finds none left is void. */
    atomic_uint ranges_unfinished;
    atomic_bool is_stopping;
};

static bool run_a_range(workers *pool)
{
    int left = atomic_load(&pool->ranges_left);
    if (left <= 0) {
        return false;
    }
    if (atomic_compare_exchange_weak(&pool->ranges_left, &left, left - 1)) {
        uint32_t first = (uint32_t)(left - 1) * pool->range;
        uint32_t end = pool->items - first < pool->range ? pool->items : first + pool->range;
        pool->task(pool->task_context, first, end);
        atomic_fetch_sub(&pool->ranges_unfinished, 1);
    }
    return true;
}

static void *work(void *context)
{
    workers *pool = context;
    for (uint32_t idle = 0; !atomic_load(&pool->is_stopping);) {
        idle = run_a_range(pool) ? 0 : idle + 1;
        if (idle > SPINS) {
            nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
        } else if (idle) {
            sched_yield();
        }
    }
    return NULL;
}

static void *enqueue(void *context, gw_task *task, void *task_context, uint32_t count,
                     uint32_t min_range)
{
    workers *pool = context;
    uint32_t share = count / (8 * pool->count);
    pool->task = task;
    pool->task_context = task_context;
    pool->items = count;
    pool->range = share > min_range ? share : min_range;
    pool->loops++;
    uint32_t ranges = (count + pool->range - 1) / pool->range;
    atomic_store(&pool->ranges_unfinished, ranges);
    atomic_store(&pool->ranges_left, (int)ranges);
    return pool;
}

static void finish(void *context, void *handle)
{
    (void)handle;
    workers *pool = context;
    while (atomic_load(&pool->ranges_unfinished)) {
        if (!run_a_range(pool)) {
            sched_yield();
        }
    }
}

workers *workers_start(uint32_t count)
{
    workers *pool = calloc(1, sizeof *pool);
    if (!pool || count > MAX_THREADS) {
        abort();
    }
    pool->count = count;
    for (uint32_t i = 1; i < count; i++) {
        if (pthread_create(&pool->threads[i], NULL, work, pool)) {
            abort();
        }
    }
    return pool;
}

void workers_stop(workers *pool)
{
    atomic_store(&pool->is_stopping, true);
    for (uint32_t i = 1; i < pool->count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    free(pool);
}

gw_jobs workers_hook(workers *pool)
{
    return (gw_jobs){
        .enqueue = enqueue, .finish = finish, .context = pool, .worker_count = pool->count};
}

uint32_t workers_loops(const workers *pool)
{
    return pool->loops;
}
