/* One ray, nearest box first. */
#include "level/bvh_walk.h"
#include "level/ray_test.h"

static inline bool test_leaf(void *query, const bvh_leaf *leaf, float *limit)
{
    ray_query *ray = query;
    uint32_t candidates = ray_candidates(ray, leaf);
    if (!(candidates & 15u) || !ray_try_candidates(ray, leaf, candidates)) {
        return false;
    }
    *limit = (float)ray->fraction;
    return ray->any;
}

GW_FORCE_INLINE bool cast(const gw_level *level, box_test *test_boxes, const gw_ray *segment,
                          bool any, gw_hit *hit)
{
    f4 from = f4_from_vector(segment->from);
    f4 motion = f4_sub(f4_from_vector(segment->to), from);
    if (u4_lanes(f4_eq(motion, f4_splat(0.0f))) == 15) {
        return false;
    }
    slab_query slabs;
    uint32_t start = slabs_init(&slabs, level, from, f4_splat(0.0f), motion);
    ray_query ray;
    ray_init(&ray, segment, from, motion, hit->fraction);
    ray.any = any;
    bvh_walk(level, start, &slabs, test_boxes, &ray, test_leaf, hit->fraction);
    if (ray.triangle != GW_NO_INDEX && !any) {
        *hit = ray_hit(level, &ray);
    }
    return ray.triangle != GW_NO_INDEX;
}

#ifdef GW_AVX2
GW_AVX2 static bool cast_avx2(const gw_level *level, const gw_ray *segment, bool any, gw_hit *hit)
{
    return cast(level, slabs_test_avx2, segment, any, hit);
}
#endif

bool gw_bvh_ray(const gw_level *level, const gw_ray *ray, bool any, gw_hit *hit)
{
#ifdef GW_AVX2
    if (level->has_avx2) {
        return cast_avx2(level, ray, any, hit);
    }
#endif
    return cast(level, slabs_test, ray, any, hit);
}
