#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <dlfcn.h>
#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MIN_ROUNDS 5
#define MAX_ROUNDS 101
#define SECONDS_A_ROW 0.6

static bench_options options;
static uint32_t rows, skipped;

void bench_configure(bench_options chosen)
{
    options = chosen;
}

uint32_t bench_rows(void)
{
    return rows + skipped;
}

bool bench_wants(const char *name)
{
    for (const char *at = options.only; at && *at; at += *at == ',') {
        size_t length = strcspn(at, ",");
        if (length == strlen(name) && strncmp(at, name, length) == 0) {
            return true;
        }
        at += length;
    }
    return !options.only;
}

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_now(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double bench_wall(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

void (*bench_release_function(const char *name))(void)
{
    void (*function)(void) = NULL;
    if (options.release) {
        void *symbol = dlsym(options.release, name);
        bench_require(symbol, "--release", "has no %s", name);
        memcpy(&function, &symbol, sizeof function);
    }
    return function;
}

void bench_skip(const char *name, const char *reason)
{
    fprintf(stderr, "skipped: %s, %s\n", name, reason);
    skipped++;
}

static double units_a_second(const char *unit)
{
    return unit[0] == 'n' ? 1e9 : unit[0] == 'u' ? 1e6 : 1e3;
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double sorted_median(double *values, uint32_t count)
{
    qsort(values, count, sizeof *values, by_value);
    return values[count / 2];
}

static json_t *number_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

/* NaN stands for a figure that the row does not have. */
static void print_row(const char *name, const bench_level *level, const char *unit, double ours,
                      double peer, double worst)
{
    const char *ground = level ? level->name : "flat";
    if (options.json) {
        json_t *row = json_pack("{ss ss so so ss so}", "name", name, "level", ground, "ours",
                                number_or_null(ours), "peer", number_or_null(peer), "unit", unit,
                                "ratio", number_or_null(peer / ours));
        if (!isnan(worst)) {
            json_object_set_new(row, "worst", json_real(worst));
        }
        json_dumpf(row, stdout, JSON_REAL_PRECISION(5));
        json_decref(row);
        putchar('\n');
    } else {
        if (rows == 0) {
            printf("%-20s %-15s %10s %10s %8s  %s\n", "name", "level", "ours", "peer", "ratio",
                   "unit");
        }
        printf("%-20s %-15s %10.4g ", name, ground, ours);
        if (isnan(peer)) {
            printf("%10s %8s  %s", "", "", unit);
        } else {
            printf("%10.4g %8.2f  %s", peer, peer / ours, unit);
        }
        if (!isnan(worst)) {
            printf(", worst %.4g", worst);
        }
        putchar('\n');
    }
    fflush(stdout);
    rows++;
}

static double time_round(const bench_side *side)
{
    if (side->prepare) {
        side->prepare(side->context);
    }
    double start = bench_now();
    side->run(side->context);
    return (bench_now() - start) / side->items;
}

void bench_compare(const char *name, const bench_level *level, const char *unit,
                   const bench_side *ours, const bench_side *peer)
{
    double our_times[MAX_ROUNDS];
    double peer_times[MAX_ROUNDS];
    time_round(ours);
    time_round(peer);
    double end = bench_now() + SECONDS_A_ROW;
    uint32_t rounds = 0;
    for (; rounds < MAX_ROUNDS && (rounds < MIN_ROUNDS || bench_now() < end); rounds++) {
        our_times[rounds] = time_round(ours);
        peer_times[rounds] = time_round(peer);
    }
    double scale = units_a_second(unit);
    print_row(name, level, unit, sorted_median(our_times, rounds) * scale,
              sorted_median(peer_times, rounds) * scale, NAN);
}

void bench_report_times(const char *name, const bench_level *level, const char *unit,
                        double *seconds, uint32_t count)
{
    bench_require(count > 0, name, "nothing was timed");
    double scale = units_a_second(unit);
    double median = sorted_median(seconds, count);
    print_row(name, level, unit, median * scale, NAN, seconds[count - 1] * scale);
}

void bench_report_pairs(const char *name, const bench_level *level, const char *unit, double *ours,
                        double *peer, uint32_t count)
{
    bench_require(count > 0, name, "nothing was timed");
    double scale = units_a_second(unit);
    double median = sorted_median(ours, count);
    print_row(name, level, unit, median * scale, sorted_median(peer, count) * scale,
              ours[count - 1] * scale);
}

void bench_report_figure(const char *name, const bench_level *level, const char *unit, double ours,
                         double peer)
{
    print_row(name, level, unit, ours, peer, NAN);
}

void bench_require(bool same, const char *name, const char *format, ...)
{
    if (same) {
        return;
    }
    va_list values;
    va_start(values, format);
    fprintf(stderr, "groundwork-bench: %s: ", name);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    exit(1);
}
