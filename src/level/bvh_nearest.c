/* The nearest point to a point, and the triangles in a box. */
#include "base/vec4.h"
#include "level/bvh_walk.h"
#include "level/precise.h"

/* Widens a float bound on a squared distance past its rounding. */
#define ROUNDING 1.000001f

typedef struct nearest_query {
    gw_box box; /* The point. */
    uint32_t triangle;
    precise_gap gap;
    dvec3 face_normal;
} nearest_query;

/* Squared distances from `box` to the four boxes from lane `first`. */
static inline uint32_t test_four(const gw_box *box, const bvh_node *node, uint32_t first,
                                 float limit, float *entry)
{
    const float min[3] = {box->min.x, box->min.y, box->min.z};
    const float max[3] = {box->max.x, box->max.y, box->max.z};
    f4 sum = f4_splat(0.0f);
    for (uint32_t axis = 0; axis < 3; axis++) {
        f4 below = f4_sub(f4_load(node->planes[axis][0] + first), f4_splat(max[axis]));
        f4 above = f4_sub(f4_splat(min[axis]), f4_load(node->planes[axis][1] + first));
        f4 outside = f4_max(f4_max(below, above), f4_splat(0.0f));
        sum = f4_mad(sum, outside, outside);
    }
    f4_store(entry + first, sum);
    return f4_lanes_le(sum, f4_splat(limit)) << first;
}

static inline uint32_t test_distances(const void *box, const bvh_node *node, float limit,
                                      float entry[BVH_WIDTH])
{
    return test_four(box, node, 0, limit, entry) | test_four(box, node, 4, limit, entry);
}

static uint32_t triangles_within(const gw_box *box, const bvh_leaf *leaf, float limit,
                                 float entry[4])
{
    bvh_node bounds;
    leaf_bounds(leaf, &bounds);
    return test_four(box, &bounds, 0, limit, entry) & leaf_lanes(leaf);
}

/*
 * A lower bound on the squared distance to each triangle: how far all its corners lie along its
 * normal. That holds for any direction, so a sliver's inexact normal does no harm.
 */
static f4 distances_to_planes(const bvh_leaf *leaf, gw_vec3 point)
{
    v3x4 a = v3x4_sub(v3x4_load(leaf->corners[0]), v3x4_splat(point));
    v3x4 b = v3x4_sub(v3x4_load(leaf->corners[1]), v3x4_splat(point));
    v3x4 c = v3x4_sub(v3x4_load(leaf->corners[2]), v3x4_splat(point));
    v3x4 normal = v3x4_cross(v3x4_sub(b, a), v3x4_sub(c, a));
    f4 along_a = v3x4_dot(a, normal);
    f4 along_b = v3x4_dot(b, normal);
    f4 along_c = v3x4_dot(c, normal);
    f4 zero = f4_splat(0.0f);
    f4 gap = f4_max(f4_min(along_a, f4_min(along_b, along_c)),
                    f4_sub(zero, f4_max(along_a, f4_max(along_b, along_c))));
    f4 length = f4_sqrt(f4_add(v3x4_dot(normal, normal), f4_splat(1e-30f)));
    f4 furthest = f4_sqrt(f4_max(v3x4_dot(a, a), f4_max(v3x4_dot(b, b), v3x4_dot(c, c))));
    gap = f4_max(f4_mad(f4_div(gap, length), furthest, f4_splat(1 - ROUNDING)), zero);
    return f4_mul(gap, gap);
}

static bool nearest_in_leaf(void *query, const bvh_leaf *leaf, float *limit)
{
    nearest_query *nearest = query;
    float at_least[4];
    uint32_t lanes = triangles_within(&nearest->box, leaf, *limit, at_least);
    if (lanes) {
        f4_store(at_least, f4_max(f4_load(at_least), distances_to_planes(leaf, nearest->box.min)));
    }
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = first_lane(lanes);
        if (at_least[lane] > *limit) {
            continue;
        }
        precise_triangle triangle = precise_in_leaf(leaf, lane);
        precise_gap gap = gw_gap_to_point(&triangle, d3_from(nearest->box.min));
        if (gap.length_sq < nearest->gap.length_sq ||
            (gap.length_sq == nearest->gap.length_sq && leaf->indices[lane] < nearest->triangle)) {
            nearest->triangle = leaf->indices[lane];
            nearest->gap = gap;
            nearest->face_normal = triangle.normal;
            *limit = (float)gap.length_sq * ROUNDING;
        }
    }
    return false;
}

bool gw_bvh_nearest(const gw_level *level, gw_vec3 point, float reach, gw_hit *hit)
{
    nearest_query nearest = {.box = {point, point},
                             .triangle = GW_NO_INDEX,
                             .gap.length_sq = (double)reach * (double)reach};
    uint32_t start = bvh_entrance(level, f4_from_vector(point), f4_splat(reach));
    bvh_walk(level, start, &nearest.box, test_distances, &nearest, nearest_in_leaf,
             reach * reach * ROUNDING);
    if (nearest.triangle == GW_NO_INDEX) {
        return false;
    }
    /* A point on the surface has no side; it is given the upper one. */
    dvec3 upward = d3_scale(nearest.face_normal, nearest.face_normal.y < 0 ? -1 : 1);
    *hit = (gw_hit){.hit = 1,
                    .distance = (float)sqrt(nearest.gap.length_sq),
                    .position = d3_narrow(nearest.gap.on_triangle),
                    .normal = d3_unit(nearest.gap.length_sq > 1e-20 ? nearest.gap.offset : upward),
                    .triangle = nearest.triangle,
                    .material = level->materials[nearest.triangle]};
    return true;
}

/*
 * The order is fixed: a node's first child, and then the rest from the last. Scattered grass
 * follows it, and snapshots name a layout by its tufts in their order.
 */
bool gw_bvh_overlap(const gw_level *level, gw_box box, gw_bvh_visitor *visit, void *context)
{
    return gw_bvh_overlap_sifted(level, box, NULL, visit, context);
}

bool gw_bvh_overlap_sifted(const gw_level *level, gw_box box, const gw_sieve *sieve,
                           gw_bvh_visitor *visit, void *context)
{
    /* An endless box would meet the inverted ones of unused lanes. */
    gw_box within = box_common(box, box_around(v3(0, 0, 0), BVH_FAR / 2));
    const v3x4 low = v3x4_splat(within.min);
    const v3x4 high = v3x4_splat(within.max);
    f4 min = f4_from_vector(box.min);
    f4 half = f4_mul(f4_sub(f4_from_vector(box.max), min), f4_splat(0.5f));
    uint32_t stack[BVH_STACK];
    stack[0] = bvh_entrance(level, f4_add(min, half), half);
    for (uint32_t count = 1; count;) {
        uint32_t child = stack[--count];
        if (!(child & BVH_LEAF)) {
            const bvh_node *node = bvh_child(level->tree, child);
            uint32_t lanes = boxes_overlapping(&low, &high, node);
            for (uint32_t rest = lanes & (lanes - 1); rest; rest &= rest - 1) {
                stack[count++] = node->children[first_lane(rest)];
            }
            if (lanes) {
                stack[count++] = node->children[first_lane(lanes)];
            }
            continue;
        }
        const bvh_leaf *leaf = bvh_child(level->tree, child);
        bvh_node bounds;
        leaf_bounds(leaf, &bounds);
        uint32_t lanes = four_overlapping(&low, &high, &bounds, 0) & leaf_lanes(leaf);
        for (lanes &= sieve && lanes ? sieve->keeps(sieve->context, leaf->corners) : 15; lanes;
             lanes &= lanes - 1) {
            gw_triangle triangle = leaf_triangle(level, leaf, first_lane(lanes));
            if (!visit(context, &triangle, leaf->indices[first_lane(lanes)])) {
                return false;
            }
        }
    }
    return true;
}
