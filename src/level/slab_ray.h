/*
 * A segment against thickened triangles.
 *
 * A thin ray can end within rounding of a wall, and the next one then starts on its far side. It
 * also slips through a crack between two triangles that almost meet. Here each triangle is a slab
 * about a margin thick that overhangs its edges, so every point of a clear segment is clear by more
 * than rounding.
 */
#ifndef GW_LEVEL_SLAB_RAY_H
#define GW_LEVEL_SLAB_RAY_H

#include "base/vec.h"

#include <groundwork/level.h>

typedef struct gw_slab_hit {
    float fraction;  /* Where the segment enters the slab. */
    float height;    /* Of the segment's start above the triangle's plane. */
    float thickness; /* Of the slab, on each side of that plane. */
    bool on_face;    /* False when it came in over an edge, or began inside. */
    gw_vec3 normal;  /* The face's, on the side of the segment's start. */
    uint32_t triangle;
    uint32_t material;
    gw_part_id part;
    gw_thing thing;
} gw_slab_hit;

typedef struct gw_slab_ray {
    gw_vec3 from, to;
    float margin; /* A safe_margin. */
    /* It passes each slab that one of its ends lies in, and then sets `spared_one`. */
    bool spares_ends;
    bool spared_one;
    bool any; /* Any slab will do, and not only the first. */
} gw_slab_ray;

/* `hit` is filled only when it returns true. */
bool gw_bvh_slab_ray(const gw_level *level, gw_slab_ray *ray, gw_slab_hit *hit);

#endif
