/**
 * A hook for the game's job system. The core starts no thread: during a step it hands loops to
 * `enqueue`, and waits for each with `finish`. No result depends on whether there is a hook, on how
 * many threads there are, or on how a loop is cut up.
 */
#ifndef GROUNDWORK_JOBS_H
#define GROUNDWORK_JOBS_H

#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Does the items from `first` up to `end` of a loop. Ranges may run at once, on any threads. */
typedef void gw_task(void *task_context, uint32_t first, uint32_t end);

typedef struct gw_jobs {
    /**
     * Sees to it that `task` runs once for each item below `count`, in ranges that should hold at
     * least `min_range`. Returns a handle for `finish`, or NULL if all has been run already. Only
     * the thread that steps calls it, never from within a task, and never before the last loop is
     * finished. That thread may do other work meanwhile, so a hook that returns at once is quicker.
     */
    void *(*enqueue)(void *context, gw_task *task, void *task_context, uint32_t count,
                     uint32_t min_range);
    /** Returns once that loop is done. It may run items itself meanwhile. */
    void (*finish)(void *context, void *handle);
    void *context;
    uint32_t
        worker_count; /**< How many threads run tasks, the one that steps included: 1 to 1,024. */
    uint32_t reserved[3];
} gw_jobs;

/** Gives the hook to every system on the space. With NULL they use the calling thread alone again.
 */
GW_API gw_result gw_space_set_jobs(gw_space *space, const gw_jobs *jobs, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
