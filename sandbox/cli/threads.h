/* The program's job system, which is OpenMP. */
#ifndef SANDBOX_CLI_THREADS_H
#define SANDBOX_CLI_THREADS_H

#include <groundwork/jobs.h>

/* A hook that runs the library's loops on `*count` threads. It points to `count`. */
gw_jobs threads_hook(uint32_t *count);

#endif
