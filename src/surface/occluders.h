/* Remembering what blocks the view, so that many lines of sight cost little more than one. */
#ifndef GW_SURFACE_OCCLUDERS_H
#define GW_SURFACE_OCCLUDERS_H

#include "surface/probe.h"

#define OCCLUDER_COUNT 4u

/*
 * The last few triangles that blocked a segment. Its answers are true only where a query would
 * certainly find the way blocked, so no result depends on what it holds. Start with `added` 0.
 */
typedef struct occluder_cache {
    gw_triangle triangles[OCCLUDER_COUNT];
    uint32_t added;
} occluder_cache;

/* Casts from `from` to `to`, and keeps the triangle that it meets. False when it meets none. */
bool gw_occluders_learn(occluder_cache *cache, const gw_query *query, gw_vec3 from, gw_vec3 to);
bool gw_occluders_block(const occluder_cache *cache, gw_vec3 from, gw_vec3 to);
/* Whether every segment from `eyes` to `box` is blocked. It casts a few to find what blocks them.
 */
bool gw_occluders_hide(occluder_cache *cache, const gw_query *query, gw_box eyes, gw_box box);

#endif
