/*
 * Sphere and capsule sweeps. The distance between two convex shapes is a convex function of a
 * translation, so Newton's method closes on the first touch from outside and never passes it.
 */
#include "level/bvh_walk.h"
#include "level/precise.h"

#define TOUCHING 1e-6 /* Metres. */
#define MAX_STEPS 32  /* A graze halves what is left at each step; a head-on touch takes one. */

typedef struct sweep_query {
    f4_slabs slabs;
    dvec3 a, b, motion;
    double radius;
    bool any;
    uint32_t triangle; /* The best so far. */
    double fraction;
    dvec3 position, normal;
} sweep_query;

/* Whether the shape stays on one side of the triangle's plane, which most nearby floors allow. */
static bool stays_off_plane(const sweep_query *sweep, const precise_triangle *triangle)
{
    double a = d3_dot(d3_sub(sweep->a, triangle->corners[0]), triangle->normal);
    double b = d3_dot(d3_sub(sweep->b, triangle->corners[0]), triangle->normal);
    double shift = d3_dot(sweep->motion, triangle->normal) * sweep->fraction;
    double low = (a < b ? a : b) + (shift < 0 ? shift : 0);
    double high = (a < b ? b : a) + (shift < 0 ? 0 : shift);
    double clearance = low > -high ? low : -high;
    double reach = sweep->radius + TOUCHING;
    return clearance > 0 &&
           clearance * clearance > reach * reach * d3_dot(triangle->normal, triangle->normal);
}

/* For an axis that passes through the triangle, where the gap has no direction. */
static dvec3 normal_against_motion(const sweep_query *sweep, const precise_triangle *triangle)
{
    return d3_scale(triangle->normal, d3_dot(triangle->normal, sweep->motion) > 0 ? -1 : 1);
}

static bool try_triangle(sweep_query *sweep, const bvh_leaf *leaf, uint32_t lane)
{
    precise_triangle triangle = precise_in_leaf(leaf, lane);
    if (stays_off_plane(sweep, &triangle)) {
        return false;
    }
    double fraction = 0;
    precise_gap gap;
    for (uint32_t step = 0;; step++) {
        gap = gw_gap_to_segment(&triangle, d3_mad(sweep->a, sweep->motion, fraction),
                                d3_mad(sweep->b, sweep->motion, fraction));
        double length = sqrt(gap.length_sq);
        if (length <= sweep->radius + TOUCHING || step == MAX_STEPS) {
            break;
        }
        double closing = -d3_dot(gap.offset, sweep->motion);
        if (closing <= 0) {
            return false;
        }
        fraction += (length - sweep->radius) * length / closing;
        if (fraction > sweep->fraction) {
            return false;
        }
    }
    if (fraction == sweep->fraction && leaf->indices[lane] > sweep->triangle) {
        return false;
    }
    sweep->triangle = leaf->indices[lane];
    sweep->fraction = fraction;
    sweep->position = gap.on_triangle;
    sweep->normal = gap.length_sq > 1e-20 ? gap.offset : normal_against_motion(sweep, &triangle);
    return true;
}

static bool test_leaf(void *query, const bvh_leaf *leaf, float *limit)
{
    sweep_query *sweep = query;
    bvh_node bounds;
    float entry[4];
    leaf_bounds(leaf, &bounds);
    uint32_t lanes = f4_slabs_test(&sweep->slabs, &bounds, 0, *limit, entry);
    for (lanes &= leaf_lanes(leaf); lanes; lanes &= lanes - 1) {
        if (try_triangle(sweep, leaf, first_lane(lanes))) {
            *limit = (float)sweep->fraction;
            if (sweep->any) {
                return true;
            }
        }
    }
    return false;
}

bool gw_bvh_sweep(const gw_level *level, const gw_capsule *shape, gw_vec3 motion, bool any,
                  gw_hit *hit)
{
    gw_vec3 axis = v3_scale(v3_sub(shape->b, shape->a), 0.5f);
    float reach = shape->radius + (float)TOUCHING;
    gw_vec3 half = v3(fabsf(axis.x) + reach, fabsf(axis.y) + reach, fabsf(axis.z) + reach);
    slab_query slabs;
    uint32_t start = slabs_init(&slabs, level, f4_from_vector(v3_add(shape->a, axis)),
                                f4_from_vector(half), f4_from_vector(motion));
    sweep_query sweep = {.slabs = f4_slabs_of(&slabs),
                         .a = d3_from(shape->a),
                         .b = d3_from(shape->b),
                         .motion = d3_from(motion),
                         .radius = (double)shape->radius,
                         .any = any,
                         .triangle = GW_NO_INDEX,
                         .fraction = (double)hit->fraction};
    bvh_walk(level, start, &sweep.slabs, slabs_test, &sweep, test_leaf, hit->fraction);

    if (sweep.triangle != GW_NO_INDEX && !any) {
        *hit = (gw_hit){.hit = 1,
                        .fraction = (float)sweep.fraction,
                        .distance = v3_length(motion) * (float)sweep.fraction,
                        .position = d3_narrow(sweep.position),
                        .normal = d3_unit(sweep.normal),
                        .triangle = sweep.triangle,
                        .material = level->materials[sweep.triangle]};
    }
    return sweep.triangle != GW_NO_INDEX;
}
