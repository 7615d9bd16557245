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

/* The level that a bolt keeps out of. */
typedef struct gw_walls {
    const gw_space *space;
    float clearance; /* Kept from every triangle, so that no rounding can turn a miss into a hit. */
} gw_walls;

/*
 * A point, and its room: it is at least that far from coming within the clearance of the level.
 * Only ends and the points of a line that grazes something have less than none.
 */
typedef struct gw_spot {
    gw_vec3 position;
    float room;
} gw_spot;

/* The room of an end that lies on a surface. */
#define GW_ON_SURFACE (-1000000.0f)

/* Sets the positions between the ends, and leaves rubbish in their `along`. */
void gw_strand_split(const gw_strand *strand);

/*
 * As gw_strand_split, where the line between the ends is clear and every segment must stay so.
 * Each point's `along` holds its room, and is given for the ends. `middle` is on that line or
 * just beside it.
 */
void gw_strand_split_among(const gw_strand *strand, const gw_walls *walls, gw_vec3 middle);

/* Looks no further than `reach`. */
gw_spot gw_walls_measure(const gw_walls *walls, gw_vec3 position, float reach);

/* Whether the segment between the two is clear. */
bool gw_walls_join(const gw_walls *walls, gw_spot a, gw_spot b);

static inline gw_spot spot_of(const gw_bolt_point *point)
{
    return (gw_spot){point->position, point->along};
}

static inline void put_spot(gw_bolt_point *point, gw_spot spot)
{
    point->position = spot.position;
    point->along = spot.room;
}

/* `position` with the room that follows from that of `known`, with no query. */
static inline gw_spot spot_near(gw_spot known, gw_vec3 position)
{
    return (gw_spot){position, known.room - v3_distance(known.position, position)};
}

#endif
