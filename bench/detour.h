/* Detour on a navmesh that Recast bakes as its own sample does: the peer of our nearest points and
 * paths. */
#ifndef BENCH_DETOUR_H
#define BENCH_DETOUR_H

#include "support/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct detour detour;

/*
 * Bakes `level` as one tile with a bounding-volume tree, and adds the triangles of its surface to
 * `surface`. NULL when the level is too large for one tile or has nowhere to stand.
 */
detour *detour_create(const test_mesh *level, test_mesh *surface);
void detour_destroy(detour *peer);

/* findNearestPoly, in a cube of half-width `reach`. */
bool detour_nearest(const detour *peer, gw_vec3 point, float reach, gw_vec3 *nearest);

/* findNearestPoly at each end, findPath and findStraightPath. Negative when there is no whole path.
 */
float detour_path_length(const detour *peer, gw_vec3 from, gw_vec3 to);

#ifdef __cplusplus
}
#endif
#endif
