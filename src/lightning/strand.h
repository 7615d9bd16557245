/* Midpoint displacement: turning one straight segment into a jagged strand. */
#ifndef GW_LIGHTNING_STRAND_H
#define GW_LIGHTNING_STRAND_H

#include "lightning/sight.h"

#include <groundwork/bolt.h>

/* A strand's random offsets: those of one shape, or `blend` of the way to the next one's. */
typedef struct gw_strand_noise {
    uint32_t seed, next_seed;
    float blend;
} gw_strand_noise;

typedef struct gw_strand {
    gw_bolt_point *points; /* `segments` + 1, of which the first and the last are given. */
    uint32_t segments;     /* A power of two. */
    float displacement;
    gw_strand_noise noise;
} gw_strand;

/* Sets the positions between the ends, and leaves rubbish in their `along`. */
void gw_strand_split(const gw_strand *strand);

/* As gw_strand_split, between the ends of `line`, with no segment touching its walls. */
void gw_strand_split_trunk(const gw_strand *trunk, const gw_bolt_line *line);

#endif
