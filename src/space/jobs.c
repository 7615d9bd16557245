/* Handing loops to the game's job system. */
#include "base/error.h"
#include "space/space.h"

#define MAX_WORKERS 1024u

gw_result gw_space_set_jobs(gw_space *space, const gw_jobs *jobs, gw_error *error)
{
    GW_REQUIRE(space);
    if (jobs && (!jobs->enqueue || !jobs->finish)) {
        return gw_fail(error, GW_ERROR_INVALID, "jobs", "needs both enqueue and finish");
    }
    if (jobs && (jobs->worker_count == 0 || jobs->worker_count > MAX_WORKERS)) {
        return gw_fail(error, GW_ERROR_INVALID, "worker_count", "is %u; it must be from 1 to %u",
                       jobs->worker_count, MAX_WORKERS);
    }
    space->jobs = jobs ? *jobs : (gw_jobs){0};
    return GW_OK;
}

void *gw_parallel_begin(const gw_space *space, uint32_t count, uint32_t min_range, gw_task *task,
                        void *context)
{
    const gw_jobs *jobs = &space->jobs;
    if (jobs->worker_count > 1 && count / 2 >= max_u(min_range, 1)) {
        return jobs->enqueue(jobs->context, task, context, count, max_u(min_range, 1));
    }
    if (count) {
        task(context, 0, count);
    }
    return NULL;
}

void gw_parallel_end(const gw_space *space, void *handle)
{
    if (handle) {
        space->jobs.finish(space->jobs.context, handle);
    }
}
