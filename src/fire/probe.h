/*
 * The one query that fire moves by: a segment against thickened triangles.
 *
 * A thin ray can end within rounding of a wall, and the next one then starts on its far side. Here
 * each triangle is a slab about half a safe_margin thick that overhangs its edges, so every point
 * of a clear segment is clear by more than rounding. The guarantee rests on that.
 */
#ifndef GW_FIRE_PROBE_H
#define GW_FIRE_PROBE_H

#include "level/space.h"

typedef struct fire_probe {
    const gw_space *space;
    uint32_t casts;
} fire_probe;

typedef struct probe_hit {
    float fraction;  /* Where the segment enters the slab. */
    float height;    /* Of the segment's start above the triangle's plane. */
    float thickness; /* Of the slab, on each side of that plane. */
    bool on_face;    /* False when it came in over an edge, or began inside. */
    gw_vec3 normal;  /* The face's, on the side of the segment's start. */
    uint32_t triangle;
    uint32_t material;
    gw_part_id part;
} probe_hit;

/* `hit` is filled only when it returns true. */
bool gw_probe_cast(fire_probe *probe, gw_vec3 from, gw_vec3 to, probe_hit *hit);

#endif
