/* A small job system, as a game would bring. */
#ifndef TEST_SUPPORT_WORKERS_H
#define TEST_SUPPORT_WORKERS_H

#include <groundwork/jobs.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct workers workers;

/* `count` threads, at most 16, of which the caller is one. */
workers *workers_start(uint32_t count);
void workers_stop(workers *pool);

gw_jobs workers_hook(workers *pool);
/* How many loops it has been given. */
uint32_t workers_loops(const workers *pool);

#ifdef __cplusplus
}
#endif
#endif
