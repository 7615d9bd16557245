/* Walking the tree nearest first. Rays, sweeps and nearest points differ only in two tests. */
#ifndef GW_LEVEL_BVH_WALK_H
#define GW_LEVEL_BVH_WALK_H

#include "level/bvh.h"

/* Which of four boxes come within `limit`, as bits, and how near each comes. */
typedef uint32_t box_test(const void *query, const float planes[3][2][4], float limit,
                          float entry[4]);

/* Tests a leaf and lowers `limit` to what it finds. Returns true to end the walk. */
typedef bool leaf_test(void *query, const bvh_leaf *leaf, float *limit);

typedef struct walk_entry {
    uint32_t child;
    float entry;
} walk_entry;

GW_FORCE_INLINE void bvh_walk(const gw_level *level, const void *boxes, box_test *test_boxes,
                              void *query, leaf_test *test_leaf, float limit)
{
    walk_entry stack[BVH_STACK];
    walk_entry *top = stack;
    uint32_t child = 0;
    for (;;) {
        if (!(child & BVH_LEAF)) {
            const bvh_node *node = &level->nodes[child];
            float entry[4];
            uint32_t lanes = test_boxes(boxes, node->planes, limit, entry);
            if (lanes) {
                uint32_t lane = first_lane(lanes);
                walk_entry nearest = {node->children[lane], entry[lane]};
                while ((lanes &= lanes - 1) != 0) {
                    lane = first_lane(lanes);
                    walk_entry other = {node->children[lane], entry[lane]};
                    bool nearer = other.entry < nearest.entry;
                    *top++ = nearer ? nearest : other;
                    nearest = nearer ? other : nearest;
                }
                child = nearest.child;
                continue;
            }
        } else if (test_leaf(query, &level->leaves[child & ~BVH_LEAF], &limit)) {
            return;
        }
        do {
            if (top == stack) {
                return;
            }
            top--;
        } while (top->entry > limit);
        child = top->child;
    }
}

/* A box that moves along a line, as the slabs that it enters and leaves. */
typedef struct slab_query {
    f4 enter[3], leave[3], inverse[3];
    size_t near_side[3], far_side[3];
} slab_query;

GW_FORCE_INLINE void slab_axis(slab_query *slabs, uint32_t axis, float center, float half,
                               float motion)
{
    /* The signs are copied, not branched on: they are as good as random. */
    float reach = copysignf(half, motion);
    slabs->enter[axis] = f4_splat(center + reach);
    slabs->leave[axis] = f4_splat(center - reach);
    slabs->inverse[axis] = f4_splat(1.0f / (motion + copysignf(1e-18f, motion)));
    slabs->near_side[axis] = signbit(motion) != 0;
    slabs->far_side[axis] = slabs->near_side[axis] ^ 1u;
}

/* The box is padded by more than the test can round, so no touching box is ever missed. */
GW_FORCE_INLINE void slabs_init(slab_query *slabs, gw_vec3 center, gw_vec3 half, gw_vec3 motion)
{
    float scale = v3_largest_abs(center) + v3_largest_abs(motion) + v3_largest_abs(half);
    float pad = scale * (1.0f / 2097152.0f) + 1e-9f;
    slab_axis(slabs, 0, center.x, half.x + pad, motion.x);
    slab_axis(slabs, 1, center.y, half.y + pad, motion.y);
    slab_axis(slabs, 2, center.z, half.z + pad, motion.z);
}

GW_FORCE_INLINE uint32_t slabs_test(const void *query, const float planes[3][2][4], float limit,
                                    float entry[4])
{
    const slab_query *slabs = query;
    f4 enter[3];
    f4 leave[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        f4 near_plane = f4_load(planes[axis][slabs->near_side[axis]]);
        f4 far_plane = f4_load(planes[axis][slabs->far_side[axis]]);
        enter[axis] = f4_mul(f4_sub(near_plane, slabs->enter[axis]), slabs->inverse[axis]);
        leave[axis] = f4_mul(f4_sub(far_plane, slabs->leave[axis]), slabs->inverse[axis]);
    }
    f4 first = f4_max(f4_max(enter[0], enter[1]), f4_max(enter[2], f4_splat(0.0f)));
    f4 last = f4_min(f4_min(leave[0], leave[1]), f4_min(leave[2], f4_splat(limit)));
    f4_store(entry, first);
    return u4_lanes(f4_le(first, last));
}

#endif
