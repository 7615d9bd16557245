/**
 * A navmesh: the triangles on which a character may stand, each with an area id.
 *
 *     gw_navmesh *navmesh;
 *     gw_navmesh_create(positions, vertex_count, indices, triangle_count, areas, NULL, &navmesh,
 *                       &error);
 *     gw_nav_point found;
 *     gw_navmesh_nearest(navmesh, point, 5.0f, GW_ALL_AREAS, &found, &error);
 *
 * Give it the triangles as your engine exports them, or bake them with groundwork/recast.h. They
 * need not share vertices or a winding, and may meet in T-junctions: two triangles are joined where
 * their edges run together, within GW_NAVMESH_SEAM_GAP seen from above and GW_NAVMESH_SEAM_STEP in
 * height. Repeated and upright triangles are ignored. A navmesh never changes: any number of
 * threads and worlds may share it.
 */
#ifndef GROUNDWORK_NAVMESH_H
#define GROUNDWORK_NAVMESH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GW_MAX_NAVMESH_TRIANGLES 1000000u

/** Area ids are below this, and bit n of an area mask admits area n. 0 is ordinary ground. */
#define GW_MAX_AREAS 32u
#define GW_ALL_AREAS 0xFFFFFFFFu

/** In metres. */
#define GW_NAVMESH_SEAM_GAP 0.01f
#define GW_NAVMESH_SEAM_STEP 0.5f

/** The longest motion that one gw_navmesh_walk takes, in metres. */
#define GW_MAX_WALK 1000.0f

typedef struct gw_navmesh gw_navmesh;

/** A place on a navmesh. A miss is GW_OK with `found` 0, `triangle` and `island` GW_NO_INDEX. */
typedef struct gw_nav_point {
    uint32_t found;
    gw_vec3 position;
    float distance; /**< From the point that was asked for, in metres. */
    uint32_t triangle;
    uint32_t area;
    uint32_t island; /**< From 0. One can walk between any two places of an island. */
} gw_nav_point;

typedef struct gw_nav_triangle {
    gw_vec3 a, b, c;
    uint32_t area;
    uint32_t island; /**< GW_NO_INDEX for a triangle that is ignored. */
} gw_nav_triangle;

typedef struct gw_navmesh_info {
    uint64_t fingerprint; /**< Of the triangles and areas; snapshots name their navmesh by it. */
    uint64_t memory;      /**< In bytes. */
    gw_box bounds;
    uint32_t triangle_count;
    uint32_t island_count;
    float walkable_area; /**< In square metres. */
    uint32_t reserved[3];
} gw_navmesh_info;

/**
 * Builds a navmesh. `indices` holds three a triangle, or is NULL when `positions` is itself a list
 * of triangles. `areas` holds one a triangle, or is NULL for all 0. With no triangles the navmesh
 * is empty, and nothing is found on it.
 */
GW_API gw_result gw_navmesh_create(const gw_vec3 *positions, uint32_t vertex_count,
                                   const uint32_t *indices, uint32_t triangle_count,
                                   const uint8_t *areas, const gw_allocator *allocator,
                                   gw_navmesh **navmesh, gw_error *error);
GW_API void gw_navmesh_destroy(gw_navmesh *navmesh);

GW_API gw_result gw_navmesh_get_info(const gw_navmesh *navmesh, gw_navmesh_info *info,
                                     gw_error *error);

/** The triangles in their order. A navmesh made from them has the same fingerprint. */
GW_API gw_result gw_navmesh_get_triangles(const gw_navmesh *navmesh, gw_nav_triangle *triangles,
                                          uint32_t capacity, uint32_t *count, gw_error *error);

/** In square metres. */
GW_API gw_result gw_navmesh_get_island_area(const gw_navmesh *navmesh, uint32_t island, float *area,
                                            gw_error *error);

/** The nearest place within `max_distance` of `point`, in an area that `area_mask` admits. */
GW_API gw_result gw_navmesh_nearest(const gw_navmesh *navmesh, gw_vec3 point, float max_distance,
                                    uint32_t area_mask, gw_nav_point *nearest, gw_error *error);

/**
 * Walks from a place by the horizontal part of `motion`, sliding along the navmesh's edges and
 * those of areas that `area_mask` leaves out. `to` may be `from`; its `distance` is how far short
 * of the goal it ended, seen from above.
 */
GW_API gw_result gw_navmesh_walk(const gw_navmesh *navmesh, const gw_nav_point *from,
                                 gw_vec3 motion, uint32_t area_mask, gw_nav_point *to,
                                 gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
