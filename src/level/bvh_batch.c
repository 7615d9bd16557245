/*
 * Many rays at once. One short ray is a chain of waits, for memory and for mispredicted branches.
 * A wave of them goes down the tree a level at a time, in loops whose rounds do not depend on each
 * other, so the waits overlap. It needs AVX2 to pack its lists; elsewhere rays go one by one.
 */
#include "level/bvh_walk.h"
#include "level/ray_test.h"

static void cast_one(const gw_level *level, const gw_ray *ray, gw_hit *hit)
{
    *hit = no_hit();
    gw_bvh_ray(level, ray, false, hit);
}

#ifdef GW_AVX2

#define WAVE_RAYS 32u
#define LOOK_AHEAD 6u
#define MAX_VISITS 512u

/* Pairs of a ray and a node or leaf. Packing may write a whole node past the end. */
typedef struct visit_list {
    uint32_t children[MAX_VISITS + BVH_WIDTH];
    uint32_t rays[MAX_VISITS + BVH_WIDTH];
    uint32_t count;
} visit_list;

typedef struct wave {
    slab_query slabs[WAVE_RAYS];
    ray_query rays[WAVE_RAYS];
    visit_list nodes, leaves;
    uint32_t lanes[MAX_VISITS]; /* What each visit's test found. */
} wave;

GW_AVX2 static inline uint32_t append(visit_list *list, uint32_t at, uint32_t ray,
                                      const bvh_node *node, uint32_t lanes)
{
    u4_store(list->rays + at, u4_splat(ray));
    u4_store(list->rays + at + 4, u4_splat(ray));
    at += u4_pack(list->children + at, node->children, lanes & 15u);
    return at + u4_pack(list->children + at, node->children + 4, lanes >> 4);
}

/* Lists every leaf that a ray's segment enters. False when there are too many. */
GW_AVX2 static inline bool find_leaves(const char *tree, wave *all)
{
    uint32_t leaf_count = 0;
    for (uint32_t first = 0, end = all->nodes.count; first < end;) {
        for (uint32_t i = first; i < end; i++) {
            bvh_prefetch(tree, all->nodes.children[min_u(i + LOOK_AHEAD, end - 1)]);
            float entry[BVH_WIDTH];
            f8_slabs slabs = f8_slabs_of(&all->slabs[all->nodes.rays[i]]);
            all->lanes[i] =
                slabs_test_avx2(&slabs, bvh_child(tree, all->nodes.children[i]), 1.0f, entry);
        }
        for (uint32_t last = end; first < last; first++) {
            const bvh_node *node = bvh_child(tree, all->nodes.children[first]);
            uint32_t ray = all->nodes.rays[first];
            uint32_t lanes = all->lanes[first];
            uint32_t are_leaves =
                u4_lanes(u4_load(node->children)) | u4_lanes(u4_load(node->children + 4)) << 4;
            end = append(&all->nodes, end, ray, node, lanes & ~are_leaves);
            leaf_count = append(&all->leaves, leaf_count, ray, node, lanes & are_leaves);
            if (end > MAX_VISITS || leaf_count > MAX_VISITS) {
                return false;
            }
        }
    }
    all->leaves.count = leaf_count;
    return true;
}

GW_AVX2 static inline void test_leaves(const char *tree, wave *all)
{
    const visit_list *leaves = &all->leaves;
    for (uint32_t i = 0; i < leaves->count; i++) {
        bvh_prefetch(tree, leaves->children[min_u(i + LOOK_AHEAD, leaves->count - 1)]);
        all->lanes[i] = ray_candidates(&all->rays[leaves->rays[i]],
                                       bvh_child(tree, leaves->children[i]), false);
    }
    uint32_t *promising = all->nodes.rays;
    uint32_t count = 0;
    for (uint32_t i = 0; i < leaves->count; i++) {
        promising[count] = i;
        count += (all->lanes[i] & 15u) != 0;
    }
    for (uint32_t k = 0; k < count; k++) {
        uint32_t i = promising[k];
        ray_try_candidates(&all->rays[leaves->rays[i]], bvh_child(tree, leaves->children[i]),
                           all->lanes[i]);
    }
}

/* Starts the rays that have an entrance, and returns the others as bits: they go nearest first. */
GW_AVX2 static inline uint32_t start_wave(const gw_level *level, const gw_ray *rays, uint32_t count,
                                          wave *all)
{
    uint32_t left_out = 0;
    uint32_t starts[WAVE_RAYS];
    for (uint32_t i = 0; i < count; i++) {
        f4 from = f4_from_vector(rays[i].from);
        f4 motion = f4_sub(f4_from_vector(rays[i].to), from);
        starts[i] = slabs_init(&all->slabs[i], level, from, f4_splat(0.0f), motion);
        bool is_short = f4_lanes_le(f4_abs(motion), f4_splat(2 * level->grid.reach)) == 15;
        bool has_length = u4_lanes(f4_eq(motion, f4_splat(0.0f))) != 15;
        left_out |= (uint32_t) !(is_short && has_length) << i;
        ray_init(&all->rays[i], &rays[i], from, has_length ? motion : f4_splat(1.0f), 1.0f);
    }
    uint32_t started = 0;
    for (uint32_t i = 0; i < count; i++) {
        all->nodes.children[started] = starts[i];
        all->nodes.rays[started] = i;
        started += !(left_out >> i & 1u);
    }
    all->nodes.count = started;
    return left_out;
}

GW_AVX2 static void cast_wave(const gw_level *level, const gw_ray *rays, gw_hit *hits,
                              uint32_t count)
{
    wave all;
    uint32_t left_out = start_wave(level, rays, count, &all);
    if (find_leaves(level->tree, &all)) {
        test_leaves(level->tree, &all);
    } else {
        left_out = ~0u >> (WAVE_RAYS - count);
    }
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        hits[i] = no_hit();
        found |= (uint32_t)(all.rays[i].triangle != GW_NO_INDEX) << i;
    }
    for (; found; found &= found - 1) {
        ray_fill_hit(level, &all.rays[first_lane(found)], &hits[first_lane(found)]);
    }
    for (; left_out; left_out &= left_out - 1) {
        cast_one(level, &rays[first_lane(left_out)], &hits[first_lane(left_out)]);
    }
}

#endif

void gw_bvh_rays(const gw_level *level, const gw_ray *rays, gw_hit *hits, uint32_t count)
{
#ifdef GW_AVX2
    while (level->has_avx2 && count) {
        uint32_t some = min_u(count, WAVE_RAYS);
        cast_wave(level, rays, hits, some);
        rays += some;
        hits += some;
        count -= some;
    }
#endif
    for (uint32_t i = 0; i < count; i++) {
        cast_one(level, &rays[i], &hits[i]);
    }
}
