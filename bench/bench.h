/* The benchmark harness. Each other file here is one group of workloads. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "support/levels.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_level {
    const char *name;
    const test_mesh *mesh;
    const gw_level *level;
} bench_level;

/* One side of a comparison. `run` is one round: a few milliseconds or more of work. */
typedef struct bench_side {
    void (*prepare)(void *context); /* Before each round, untimed. May be NULL. */
    void (*run)(void *context);
    void *context;
    double items; /* How many rays, fires or ticks a round holds. */
} bench_side;

/* Whether the command line asks for this row. */
bool bench_wants(const char *name);

/* This thread's processor time, in seconds. */
double bench_now(void);
/* The time on the wall, in seconds, for work on several threads. */
double bench_wall(void);

/*
 * A function of the released library that --release names, or NULL without that flag. Its objects
 * and ours do not mix, and its parameter structs have the `size` that its own tables give.
 */
void (*bench_release_function(const char *name))(void);
#define BENCH_RELEASED(function) ((__typeof__(&(function)))bench_release_function(#function))

/* Says on standard error that a row is left out, and why. */
void bench_skip(const char *name, const char *reason);

/*
 * Runs the two sides turn about and prints the median time of an item on each. `unit` begins with
 * "ns", "us" or "ms", as "ns/ray" does. `level` is NULL for a workload with its own ground.
 */
void bench_compare(const char *name, const bench_level *level, const char *unit,
                   const bench_side *ours, const bench_side *peer);

/* Prints the median and the worst of times that have no peer. Sorts `seconds`. */
void bench_report_times(const char *name, const bench_level *level, const char *unit,
                        double *seconds, uint32_t count);

/* Prints the medians of two lists of times that were taken turn about, and our worst. Sorts both.
 */
void bench_report_pairs(const char *name, const bench_level *level, const char *unit, double *ours,
                        double *peer, uint32_t count);

/* Prints a figure that is not a time, beside a peer's or a limit, where less is better. */
void bench_report_figure(const char *name, const bench_level *level, const char *unit, double ours,
                         double peer);

/* Ends the program with status 1 unless `same`: the two sides must have done the same work. */
void bench_require(bool same, const char *name, const char *format, ...);

/* Run on each level. */
void bench_rays(const bench_level *level);
void bench_fire(const bench_level *level);
void bench_fire_alone(void);
void bench_lightning(const bench_level *level);
void bench_jump(const bench_level *level);
void bench_battle(const bench_level *level);
void bench_battle_dynamic(const bench_level *level);
void bench_battle_threads(const bench_level *level);
void bench_rollback(const bench_level *level);

/* Run once, on ground of their own. */
void bench_level_growth(void);
void bench_lightning_in_the_open(void);
void bench_hole(void);
void bench_grass(void);
void bench_parts(void);
void bench_city(void);
void bench_idle_rollback(void);

#ifdef __cplusplus
}
#endif
#endif
