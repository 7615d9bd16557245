/*
 * The one query that fire moves by: a segment against thickened triangles.
 *
 * A thin ray can end within rounding of a wall, and the next one then starts on its far side. Here
 * each triangle is a slab about half a safe_margin thick that overhangs its edges, so every point
 * of a clear segment is clear by more than rounding. The guarantee rests on that.
 *
 * A fire casts a thousand short segments in one place, so the triangles of each tile of space are
 * gathered once. The cache never changes an answer.
 */
#ifndef GW_FIRE_PROBE_H
#define GW_FIRE_PROBE_H

#include "level/space.h"

typedef struct probe_cache probe_cache;

typedef struct fire_probe {
    const gw_space *space;
    probe_cache *cache; /* May be NULL. */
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

probe_cache *gw_probe_cache_create(const gw_allocator *allocator);

/* Forgets all tiles, and lays new ones around `center` for segments of about `length`. */
void gw_probe_cache_reset(probe_cache *cache, const gw_space *space, gw_vec3 center, float length);

/* `hit` is filled only when it returns true. */
bool gw_probe_cast(fire_probe *probe, gw_vec3 from, gw_vec3 to, probe_hit *hit);

#endif
