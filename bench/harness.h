/* What main.c needs of the harness beyond what the workloads use. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "bench.h"

typedef struct bench_options {
    bool json;
    const char *only; /* Names separated by commas, or NULL for all. */
    void *release;    /* The released library, from dlopen, or NULL. */
} bench_options;

void bench_configure(bench_options chosen);

/* How many rows have been printed or skipped. */
uint32_t bench_rows(void);

#endif
