/*
 * Watertight rays, after Woop, Benthin and Wald (2013). Each vertex is sheared so that the ray
 * becomes the origin of a plane. Two triangles see a shared vertex at the same bits, and the sign
 * of a 2D edge function is right or zero, so there is no crack between them.
 */
#ifndef GW_LEVEL_RAY_TEST_H
#define GW_LEVEL_RAY_TEST_H

#include "level/precise.h"

typedef struct ray_query {
    f4 origin[3]; /* By `axes`. */
    f4 shear[2];
    uint32_t axes[3]; /* The last is the one along which the ray runs most. */
    const gw_ray *segment;
    bool any;
    uint32_t triangle; /* The best so far. */
    double fraction;
    dvec3 normal;
} ray_query;

typedef struct sheared_corner {
    f4 x, y;
} sheared_corner;

GW_FORCE_INLINE sheared_corner shear(const ray_query *ray, const float corner[3][4], bool is_plumb)
{
    if (is_plumb) {
        return (sheared_corner){f4_sub(f4_load(corner[2]), ray->origin[0]),
                                f4_sub(f4_load(corner[0]), ray->origin[1])};
    }
    f4 depth = f4_sub(f4_load(corner[ray->axes[2]]), ray->origin[2]);
    f4 x = f4_sub(f4_load(corner[ray->axes[0]]), ray->origin[0]);
    f4 y = f4_sub(f4_load(corner[ray->axes[1]]), ray->origin[1]);
    return (sheared_corner){f4_sub(x, f4_mul(ray->shear[0], depth)),
                            f4_sub(y, f4_mul(ray->shear[1], depth))};
}

GW_FORCE_INLINE f4 edge_function(sheared_corner a, sheared_corner b)
{
    return f4_sub(f4_mul(a.x, b.y), f4_mul(a.y, b.x));
}

/* Settles a lane where an edge function rounded to zero. Products of floats are exact in double. */
static inline bool is_exactly_inside(const ray_query *ray, const bvh_leaf *leaf, uint32_t lane)
{
    float x[3][4];
    float y[3][4];
    for (uint32_t i = 0; i < 3; i++) {
        sheared_corner corner = shear(ray, leaf->corners[i], false);
        f4_store(x[i], corner.x);
        f4_store(y[i], corner.y);
    }
    bool positive = false;
    bool negative = false;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = (i + 1) % 3;
        double edge =
            (double)x[i][lane] * (double)y[next][lane] - (double)y[i][lane] * (double)x[next][lane];
        positive |= edge > 0;
        negative |= edge < 0;
    }
    return positive != negative;
}

/* Keeps a triangle that the ray's line passes through, if the ray gets there first. */
GW_FORCE_INLINE bool try_triangle(ray_query *ray, const bvh_leaf *leaf, uint32_t lane)
{
    precise_triangle triangle = precise_in_leaf(leaf, lane);
    dvec3 from = d3_from(ray->segment->from);
    double approach = d3_dot(triangle.normal, d3_sub(d3_from(ray->segment->to), from));
    if (approach == 0) {
        return false;
    }
    double fraction = d3_dot(triangle.normal, d3_sub(triangle.corners[0], from)) / approach;
    if (fraction < 0 || fraction > ray->fraction ||
        (fraction == ray->fraction && leaf->indices[lane] > ray->triangle)) {
        return false;
    }
    ray->triangle = leaf->indices[lane];
    ray->fraction = fabs(fraction);
    ray->normal = d3_scale(triangle.normal, copysign(1, -approach));
    return true;
}

GW_FORCE_INLINE void ray_init(ray_query *ray, const gw_ray *segment, f4 from, f4 motion,
                              float limit)
{
    /* By which of |x| < |y|, |y| < |z| and |z| < |x| hold. */
    static const uint32_t axis_orders[8][3] = {{0, 1, 2}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2},
                                               {1, 2, 0}, {2, 0, 1}, {1, 2, 0}, {0, 1, 2}};
    float start[4];
    float run[4];
    f4_store(start, from);
    f4_store(run, motion);
    f4 next = f4_set(run[1], run[2], run[0], 0.0f);
    const uint32_t *axes = axis_orders[u4_lanes(f4_lt(f4_abs(motion), f4_abs(next)))];
    for (uint32_t i = 0; i < 3; i++) {
        ray->axes[i] = axes[i];
        ray->origin[i] = f4_splat(start[axes[i]]);
    }
    ray->shear[0] = f4_splat(run[axes[0]] / run[axes[2]]);
    ray->shear[1] = f4_splat(run[axes[1]] / run[axes[2]]);
    ray->segment = segment;
    ray->fraction = (double)limit;
    ray->triangle = GW_NO_INDEX;
    ray->normal = (dvec3){0, 1, 0};
}

/* The lanes that the ray's line may pass through, and four bits higher those where it surely does.
 */
GW_FORCE_INLINE uint32_t ray_candidates(const ray_query *ray, const bvh_leaf *leaf, bool is_plumb)
{
    sheared_corner a = shear(ray, leaf->corners[0], is_plumb);
    sheared_corner b = shear(ray, leaf->corners[1], is_plumb);
    sheared_corner c = shear(ray, leaf->corners[2], is_plumb);
    f4 u = edge_function(a, b);
    f4 v = edge_function(b, c);
    f4 w = edge_function(c, a);
    f4 margin = f4_max(f4_min(u, f4_min(v, w)), f4_sub(f4_splat(0.0f), f4_max(u, f4_max(v, w))));
    return (f4_lanes_le(f4_splat(0.0f), margin) & leaf_lanes(leaf)) |
           u4_lanes(f4_lt(f4_splat(0.0f), margin)) << 4;
}

/* Whether one of the candidates, of which there must be some, is the best so far. */
GW_FORCE_INLINE bool ray_try_candidates(ray_query *ray, const bvh_leaf *leaf, uint32_t candidates)
{
    bool improved = false;
    uint32_t lanes = candidates & 15u;
    do {
        uint32_t lane = first_lane(lanes);
        if ((candidates >> (4 + lane) & 1u) || is_exactly_inside(ray, leaf, lane)) {
            improved |= try_triangle(ray, leaf, lane);
        }
    } while ((lanes &= lanes - 1) != 0);
    return improved;
}

/* Field by field: a whole struct would be built on the stack, and then wait to be read back. */
GW_FORCE_INLINE void ray_fill_hit(const gw_level *level, const ray_query *ray, gw_hit *hit)
{
    dvec3 from = d3_from(ray->segment->from);
    dvec3 travel = d3_sub(d3_from(ray->segment->to), from);
    hit->hit = 1;
    hit->fraction = (float)ray->fraction;
    hit->distance = v3_length(d3_narrow(travel)) * (float)ray->fraction;
    hit->position = d3_narrow(d3_mad(from, travel, ray->fraction));
    hit->normal = d3_unit(ray->normal);
    hit->triangle = ray->triangle;
    hit->material = level->materials[ray->triangle];
    hit->part = 0;
}

#endif
