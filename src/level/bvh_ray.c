/* One ray, nearest box first. */
#include "level/bvh_walk.h"
#include "level/ray_test.h"

/* In metres. A longer one may cross many floors, and is better cast nearest first. */
#define LONGEST_PLUMB 10.0f

GW_FORCE_INLINE bool test_leaf(void *query, const bvh_leaf *leaf, float *limit)
{
    ray_query *ray = query;
    uint32_t candidates = ray_candidates(ray, leaf, false);
    if (!(candidates & 15u) || !ray_try_candidates(ray, leaf, candidates)) {
        return false;
    }
    *limit = (float)ray->fraction;
    return ray->any;
}

/* Returns the node at which to start. */
GW_FORCE_INLINE uint32_t begin(const gw_level *level, const gw_ray *segment, bool any, float limit,
                               slab_query *slabs, ray_query *ray)
{
    f4 from = f4_from_vector(segment->from);
    f4 motion = f4_sub(f4_from_vector(segment->to), from);
    uint32_t start = slabs_init(slabs, level, from, f4_splat(0.0f), motion);
    ray_init(ray, segment, from, motion, limit);
    ray->any = any;
    return start;
}

GW_FORCE_INLINE bool finish(const gw_level *level, const ray_query *ray, gw_hit *hit)
{
    if (ray->triangle != GW_NO_INDEX && !ray->any) {
        ray_fill_hit(level, ray, hit);
    }
    return ray->triangle != GW_NO_INDEX;
}

static bool cast(const gw_level *level, const gw_ray *segment, bool any, gw_hit *hit)
{
    slab_query slabs;
    ray_query ray;
    uint32_t start = begin(level, segment, any, hit->fraction, &slabs, &ray);
    f4_slabs lanes = f4_slabs_of(&slabs);
    bvh_walk(level, start, &lanes, slabs_test, &ray, test_leaf, hit->fraction);
    return finish(level, &ray, hit);
}

#ifdef GW_AVX2
GW_AVX2 static bool cast_avx2(const gw_level *level, const gw_ray *segment, bool any, gw_hit *hit)
{
    slab_query slabs;
    ray_query ray;
    uint32_t start = begin(level, segment, any, hit->fraction, &slabs, &ray);
    f8_slabs lanes = f8_slabs_of(&slabs);
    bvh_walk(level, start, &lanes, slabs_test_avx2, &ray, test_leaf, hit->fraction);
    return finish(level, &ray, hit);
}
#endif

/* Floors are found by rays that run straight up or down, which need no division and no shear. */
static bool cast_plumb(const gw_level *level, const gw_ray *segment, bool any, gw_hit *hit)
{
    gw_vec3 from = segment->from;
    float half = 0.5f * (segment->to.y - from.y);
    float rounding = safe_margin(from) + safe_margin(segment->to);
    const v3x4 low = v3x4_splat(v3(from.x, min_f(from.y, segment->to.y) - rounding, from.z));
    const v3x4 high = v3x4_splat(v3(from.x, max_f(from.y, segment->to.y) + rounding, from.z));
    ray_query ray = {.origin = {low.z, low.x},
                     .axes = {2, 0, 1},
                     .segment = segment,
                     .any = any,
                     .triangle = GW_NO_INDEX,
                     .fraction = (double)hit->fraction};
    uint32_t stack[BVH_STACK];
    stack[0] = bvh_entrance(level, f4_set(from.x, from.y + half, from.z, 0), f4_splat(fabsf(half)));
    for (uint32_t count = 1; count && !(any && ray.triangle != GW_NO_INDEX);) {
        uint32_t child = stack[--count];
        if (child & BVH_LEAF) {
            const bvh_leaf *leaf = bvh_child(level->tree, child);
            uint32_t candidates = ray_candidates(&ray, leaf, true);
            if (candidates & 15u) {
                ray_try_candidates(&ray, leaf, candidates);
            }
            continue;
        }
        const bvh_node *node = bvh_child(level->tree, child);
        for (uint32_t lanes = boxes_overlapping(&low, &high, node); lanes; lanes &= lanes - 1) {
            stack[count++] = node->children[first_lane(lanes)];
        }
    }
    return finish(level, &ray, hit);
}

bool gw_bvh_ray(const gw_level *level, const gw_ray *ray, bool any, gw_hit *hit)
{
    if (ray->from.x == ray->to.x && ray->from.z == ray->to.z &&
        fabsf(ray->to.y - ray->from.y) < LONGEST_PLUMB) {
        return ray->from.y != ray->to.y && cast_plumb(level, ray, any, hit);
    }
#ifdef GW_AVX2
    if (level->has_avx2) {
        return cast_avx2(level, ray, any, hit);
    }
#endif
    return cast(level, ray, any, hit);
}
