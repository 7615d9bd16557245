/**
 * A level: static triangles that answer rays, sweeps and nearest points.
 *
 *     gw_level_create(points, point_count, indices, triangle_count, NULL, NULL, &level, &error);
 *     gw_level_raycast(level, eye, aim, &hit, &error);
 *     if (hit.hit) { ... hit.position ... }
 *
 * Triangles block from both sides, so winding does not matter. No ray slips between two triangles
 * that share an edge or a vertex. Triangles with no area are ignored, and of two hits at the same
 * distance the lower triangle index wins. A level never changes: any number of threads and worlds
 * may share it.
 */
#ifndef GROUNDWORK_LEVEL_H
#define GROUNDWORK_LEVEL_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GW_MAX_TRIANGLES 16000000u

/** Materials are the game's own numbers, below this. Mechanics look up flammability by them. */
#define GW_MAX_MATERIALS 256u

typedef struct gw_level gw_level;

/** A movable part; see space.h. */
typedef uint32_t gw_part_id;

typedef struct gw_ray {
    gw_vec3 from, to;
} gw_ray;

/** A query's answer. A miss is GW_OK with `hit` 0, `fraction` 1 and `triangle` GW_NO_INDEX. */
typedef struct gw_hit {
    uint32_t hit;
    float fraction;    /**< How far along a ray or sweep, from 0 to 1. */
    float distance;    /**< Travelled by a ray or sweep, or to the nearest point, in metres. */
    gw_vec3 position;  /**< On the triangle. */
    gw_vec3 normal;    /**< Unit, away from the surface on the query's side. For a ray it is the
                            face's; otherwise it points from `position` to the shape or point. */
    uint32_t triangle; /**< Its index in the level, or in the part's shape. */
    uint32_t material;
    gw_part_id part; /**< 0 for static geometry. */
} gw_hit;

typedef struct gw_triangle {
    gw_vec3 a, b, c;
    uint32_t material;
} gw_triangle;

typedef struct gw_level_info {
    uint64_t fingerprint; /**< Of the triangles and materials; snapshots name their level by it. */
    uint64_t memory;      /**< In bytes. */
    gw_box bounds;
    uint32_t triangle_count;
    uint32_t degenerate_count; /**< Triangles with no area. */
    uint32_t reserved[4];
} gw_level_info;

/**
 * Builds a level. `indices` holds three a triangle, or is NULL when `positions` is itself a list of
 * triangles. `materials` holds one a triangle, or is NULL for all 0.
 */
GW_API gw_result gw_level_create(const gw_vec3 *positions, uint32_t vertex_count,
                                 const uint32_t *indices, uint32_t triangle_count,
                                 const uint8_t *materials, const gw_allocator *allocator,
                                 gw_level **level, gw_error *error);
GW_API void gw_level_destroy(gw_level *level);

GW_API gw_result gw_level_get_info(const gw_level *level, gw_level_info *info, gw_error *error);

/** A triangle as it was given. One with no area comes back with all corners at the origin. */
GW_API gw_result gw_level_get_triangle(const gw_level *level, uint32_t index, gw_triangle *triangle,
                                       gw_error *error);

/** The first triangle on the segment from `from` to `to`, ends included. */
GW_API gw_result gw_level_raycast(const gw_level *level, gw_vec3 from, gw_vec3 to, gw_hit *hit,
                                  gw_error *error);

/**
 * Casts `rays[first]` to `rays[first + count - 1]` into the same entries of `hits`. A job system
 * gives each thread its own range.
 */
GW_API gw_result gw_level_raycast_range(const gw_level *level, const gw_ray *rays, gw_hit *hits,
                                        uint32_t first, uint32_t count, gw_error *error);

/**
 * The first touch of a sphere or capsule that moves by `motion`. One that starts in touch hits at
 * fraction 0.
 */
GW_API gw_result gw_level_sweep(const gw_level *level, const gw_capsule *shape, gw_vec3 motion,
                                gw_hit *hit, gw_error *error);

/** The nearest point of the level within `max_distance` of `point`. */
GW_API gw_result gw_level_nearest(const gw_level *level, gw_vec3 point, float max_distance,
                                  gw_hit *hit, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
