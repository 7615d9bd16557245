/**
 * The real shape of a body: a set of convex hulls, such as a trunk and a crown.
 *
 *     gw_hulls_create_from_model(points, point_count, indices, triangle_count, NULL, NULL, &tree,
 *                                &error);
 *     gw_body_add_hulls(holes, tree, NULL, &pose, &body, &error);
 *
 * Give your physics engine the same hulls, from gw_hulls_get_points. A set never changes, so any
 * number of bodies, threads and worlds may share it. The same input gives the same hulls on every
 * machine.
 */
#ifndef GROUNDWORK_HULLS_H
#define GROUNDWORK_HULLS_H

#include "params.h"

#ifdef __cplusplus
extern "C" {
#endif

/** In one set. */
#define GW_MAX_HULLS 64u
/** Of one hull. A hull that has more corners keeps those that stand out most. */
#define GW_MAX_HULL_POINTS 64u
/** Of the points or triangles that one set is made from. */
#define GW_MAX_HULL_INPUT 200000u

typedef struct gw_hulls gw_hulls;

/**
 * Makes a set from the game's own hulls. The first `sizes[0]` of `points` are wrapped in the first
 * hull, the next `sizes[1]` in the second, and so on. Points inside a hull are dropped, and a flat
 * hull is given a thickness of 2 mm. No point may be more than 500 m from the origin on any axis.
 */
GW_API gw_result gw_hulls_create(const gw_vec3 *points, uint32_t point_count, const uint32_t *sizes,
                                 uint32_t size_count, const gw_allocator *allocator,
                                 gw_hulls **hulls, gw_error *error);

/* clang-format off */
#define GW_HULL_PARAMS(PARAM) \
    PARAM(UINT, max_hulls, 8, 1, 64, "", "Most hulls that a model is cut into.") \
    PARAM(UINT, max_points, 32, 8, 64, "", "Most corners of one hull.") \
    PARAM(FLOAT, min_gain, 0.04f, 0.001f, 1, "", "A cut must take away this share of the hulls' volume.")
/* clang-format on */

typedef struct gw_hull_params {
    uint32_t size;
    GW_HULL_PARAMS(GW_PARAM_FIELD)
} gw_hull_params;

#define GW_HULL_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_hull_params, GW_HULL_PARAMS)
GW_API const gw_param_table *gw_hull_params_table(void);

/**
 * Makes a set that follows a model, by cutting it along its own axes where that takes away the most
 * empty space. The model need not be closed, and winding does not matter. `indices` holds three a
 * triangle, or is NULL when `positions` is itself a list of triangles.
 */
GW_API gw_result gw_hulls_create_from_model(const gw_vec3 *positions, uint32_t vertex_count,
                                            const uint32_t *indices, uint32_t triangle_count,
                                            const gw_hull_params *params,
                                            const gw_allocator *allocator, gw_hulls **hulls,
                                            gw_error *error);

GW_API void gw_hulls_destroy(gw_hulls *hulls);

typedef struct gw_hulls_info {
    uint64_t fingerprint; /**< Of its points; snapshots name the set by it. */
    gw_box bounds;
    gw_vec3 center; /**< Of mass, with all hulls equally dense. */
    float volume;   /**< Of all hulls, added up. In cubic metres. */
    float girth;    /**< The radius of the narrowest opening that it drops straight through. */
    uint32_t hull_count;
    uint32_t reserved[4];
} gw_hulls_info;

GW_API gw_result gw_hulls_get_info(const gw_hulls *hulls, gw_hulls_info *info, gw_error *error);

/** The corners of one hull, from 0. */
GW_API gw_result gw_hulls_get_points(const gw_hulls *hulls, uint32_t index, gw_vec3 *points,
                                     uint32_t capacity, uint32_t *count, gw_error *error);

/** The surface of one hull: three of its corners a triangle, anticlockwise seen from outside. */
GW_API gw_result gw_hulls_get_indices(const gw_hulls *hulls, uint32_t index, uint32_t *indices,
                                      uint32_t capacity, uint32_t *count, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
