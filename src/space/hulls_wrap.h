/* The convex hull of a set of points, and what is measured on one. */
#ifndef GW_SPACE_HULLS_WRAP_H
#define GW_SPACE_HULLS_WRAP_H

#include "base/vec.h"

#include <groundwork/hulls.h>

#define GW_MAX_HULL_FACES (2 * GW_MAX_HULL_POINTS - 4)
#define GW_MAX_HULL_COORDINATE 500.0f

/* One hull, in room for the largest that there can be. */
typedef struct gw_wrap {
    gw_vec3 points[GW_MAX_HULL_POINTS];
    uint8_t faces[GW_MAX_HULL_FACES][3]; /* Anticlockwise from outside. */
    uint32_t point_count, face_count;
} gw_wrap;

/*
 * Wraps 1 or more points in a hull of at most `max_points` corners, 4 or more. `scratch` has a byte
 * for each point. Points that have no volume between them are given a little.
 */
void gw_wrap_points(const gw_vec3 *points, uint32_t count, uint32_t max_points, uint8_t *scratch,
                    gw_wrap *wrap);

/* Returns its volume. `center`, which may be NULL, is set to its centre of mass. */
float gw_wrap_volume(const gw_wrap *wrap, gw_vec3 *center);

/* Packs finished hulls into a set. */
gw_result gw_hulls_pack(const gw_wrap *wraps, uint32_t count, const gw_allocator *allocator,
                        gw_hulls **hulls, gw_error *error);

/* The radius of the narrowest round opening that the points pass, and the direction they pass in.
 */
float gw_points_girth(const gw_vec3 *points, uint32_t count, gw_vec3 *axis);

static inline gw_box box_of_points(const gw_vec3 *points, uint32_t count)
{
    gw_box box = {points[0], points[0]};
    for (uint32_t i = 1; i < count; i++) {
        box = box_union(box, (gw_box){points[i], points[i]});
    }
    return box;
}

#endif
