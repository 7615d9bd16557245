#ifndef BENCH_HAZARDS_H
#define BENCH_HAZARDS_H

/* Burning things, current and the list of hazards, on ground of their own. */
void bench_hazards(void);

#endif
