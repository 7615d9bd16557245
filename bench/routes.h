#ifndef BENCH_ROUTES_H
#define BENCH_ROUTES_H

#include "bench.h"

/* The jump's workloads that search for a way. */
void bench_routes(const bench_level *level);

#endif
