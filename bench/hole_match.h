#ifndef BENCH_HOLE_MATCH_H
#define BENCH_HOLE_MATCH_H

void bench_hole_match(void);

#endif
