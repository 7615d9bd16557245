/*
 * Watertight rays, after Woop, Benthin and Wald (2013). Each vertex is sheared so that the ray
 * becomes the origin of a plane. Two triangles see a shared vertex at the same bits, and the sign
 * of a 2D edge function is right or zero, so there is no crack between them.
 */
#include "level/bvh_walk.h"
#include "level/precise.h"

typedef struct ray_query {
    f4 origin[3]; /* By `axes`. */
    f4 shear[2];
    uint32_t axes[3]; /* The last is the one along which the ray runs most. */
    gw_vec3 from, to;
    bool any;
    uint32_t triangle; /* The best so far. */
    double fraction;
    dvec3 normal;
} ray_query;

typedef struct sheared_corner {
    f4 x, y;
} sheared_corner;

GW_FORCE_INLINE sheared_corner shear(const ray_query *ray, const float corner[3][4])
{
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
static bool is_exactly_inside(const ray_query *ray, const bvh_leaf *leaf, uint32_t lane)
{
    float x[3][4];
    float y[3][4];
    for (uint32_t i = 0; i < 3; i++) {
        sheared_corner corner = shear(ray, leaf->corners[i]);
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
static bool try_triangle(ray_query *ray, const bvh_leaf *leaf, uint32_t lane)
{
    precise_triangle triangle = precise_in_leaf(leaf, lane);
    dvec3 from = d3_from(ray->from);
    double approach = d3_dot(triangle.normal, d3_sub(d3_from(ray->to), from));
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

GW_FORCE_INLINE bool test_leaf(void *query, const bvh_leaf *leaf, float *limit)
{
    ray_query *ray = query;
    sheared_corner a = shear(ray, leaf->corners[0]);
    sheared_corner b = shear(ray, leaf->corners[1]);
    sheared_corner c = shear(ray, leaf->corners[2]);
    f4 u = edge_function(a, b);
    f4 v = edge_function(b, c);
    f4 w = edge_function(c, a);
    f4 least = f4_min(u, f4_min(v, w));
    f4 most = f4_max(u, f4_max(v, w));
    f4 zero = f4_splat(0.0f);
    uint32_t lanes = u4_lanes(u4_or(f4_le(zero, least), f4_le(most, zero)));
    if (!lanes) {
        return false;
    }
    uint32_t certain = u4_lanes(u4_or(f4_lt(zero, least), f4_lt(most, zero)));
    for (lanes &= leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
        uint32_t lane = first_lane(lanes);
        bool inside = (certain >> lane & 1u) || is_exactly_inside(ray, leaf, lane);
        if (inside && try_triangle(ray, leaf, lane)) {
            *limit = (float)ray->fraction;
            if (ray->any) {
                return true;
            }
        }
    }
    return false;
}

bool gw_bvh_ray(const gw_level *level, gw_vec3 from, gw_vec3 to, bool any, gw_hit *hit)
{
    static const uint32_t axis_orders[3][3] = {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}};
    gw_vec3 motion = v3_sub(to, from);
    const float start[3] = {from.x, from.y, from.z};
    const float run[3] = {motion.x, motion.y, motion.z};
    float longest = v3_largest_abs(motion);
    if (longest == 0) {
        return false;
    }
    uint32_t not_x = fabsf(motion.x) != longest;
    const uint32_t *axes = axis_orders[not_x + (not_x & (fabsf(motion.y) != longest))];

    ray_query ray;
    for (uint32_t i = 0; i < 3; i++) {
        ray.axes[i] = axes[i];
        ray.origin[i] = f4_splat(start[axes[i]]);
    }
    ray.shear[0] = f4_splat(run[axes[0]] / run[axes[2]]);
    ray.shear[1] = f4_splat(run[axes[1]] / run[axes[2]]);
    ray.from = from;
    ray.to = to;
    ray.any = any;
    ray.triangle = GW_NO_INDEX;
    ray.fraction = (double)hit->fraction;
    ray.normal = (dvec3){0, 1, 0};
    slab_query slabs;
    slabs_init(&slabs, from, v3(0, 0, 0), motion);
    bvh_walk(level, &slabs, slabs_test, &ray, test_leaf, hit->fraction);

    if (ray.triangle != GW_NO_INDEX && !any) {
        dvec3 travel = d3_sub(d3_from(to), d3_from(from));
        *hit = (gw_hit){.hit = 1,
                        .fraction = (float)ray.fraction,
                        .distance = v3_length(motion) * (float)ray.fraction,
                        .position = d3_narrow(d3_mad(d3_from(from), travel, ray.fraction)),
                        .normal = d3_unit(ray.normal),
                        .triangle = ray.triangle,
                        .material = level->materials[ray.triangle]};
    }
    return ray.triangle != GW_NO_INDEX;
}
