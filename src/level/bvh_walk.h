/* Walking the tree nearest first. Rays, sweeps and nearest points differ only in two tests. */
#ifndef GW_LEVEL_BVH_WALK_H
#define GW_LEVEL_BVH_WALK_H

#include "level/bvh.h"

/* Which of a node's boxes come within `limit`, as bits, and how near each comes. */
typedef uint32_t box_test(const void *query, const bvh_node *node, float limit,
                          float entry[BVH_WIDTH]);

/* Tests a leaf and lowers `limit` to what it finds. Returns true to end the walk. */
typedef bool leaf_test(void *query, const bvh_leaf *leaf, float *limit);

typedef struct walk_entry {
    uint32_t child;
    float entry;
} walk_entry;

GW_FORCE_INLINE void bvh_walk(const gw_level *level, uint32_t child, const void *boxes,
                              box_test *test_boxes, void *query, leaf_test *test_leaf, float limit)
{
    walk_entry stack[BVH_STACK];
    walk_entry *top = stack;
    const char *tree = level->tree;
    for (;;) {
        if (!(child & BVH_LEAF)) {
            const bvh_node *node = bvh_child(tree, child);
            float entry[BVH_WIDTH];
            uint32_t lanes = test_boxes(boxes, node, limit, entry);
            if (lanes) {
                uint32_t lane = first_lane(lanes);
                walk_entry nearest = {node->children[lane], entry[lane]};
                bvh_prefetch(tree, nearest.child);
                while ((lanes &= lanes - 1) != 0) {
                    lane = first_lane(lanes);
                    walk_entry other = {node->children[lane], entry[lane]};
                    bvh_prefetch(tree, other.child);
                    bool nearer = other.entry < nearest.entry;
                    *top++ = nearer ? nearest : other;
                    nearest = nearer ? other : nearest;
                }
                child = nearest.child;
                continue;
            }
        } else if (test_leaf(query, bvh_child(tree, child), &limit)) {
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

/* A box that moves along a line, as the slabs that it enters and leaves. All are by axis. */
typedef struct slab_query {
    float enter[4], leave[4];
    float inverse[4]; /* Of the motion, negated. */
    size_t near_side[3];
} slab_query;

/*
 * The box is padded by more than the test can round, so no touching box is ever missed. Returns the
 * node at which to start.
 */
GW_FORCE_INLINE uint32_t slabs_init(slab_query *slabs, const gw_level *level, f4 center, f4 half,
                                    f4 motion)
{
    f4 half_motion = f4_mul(motion, f4_splat(0.5f));
    uint32_t start =
        bvh_entrance(level, f4_add(center, half_motion), f4_add(f4_abs(half_motion), half));
    bvh_prefetch(level->tree, start);

    f4 extent = f4_add(f4_abs(motion), half);
    f4 pad = f4_mad(f4_splat(1e-9f), f4_add(f4_abs(center), extent), f4_splat(1.0f / 2097152.0f));
    /* The signs are copied, not branched on: they are as good as random. */
    u4 signs = u4_and(f4_bits(motion), u4_splat(0x80000000u));
    f4 reach = f4_from_bits(u4_or(f4_bits(f4_add(half, pad)), signs));
    f4 never_zero = f4_add(motion, f4_from_bits(u4_or(f4_bits(f4_splat(1e-18f)), signs)));
    f4_store(slabs->enter, f4_add(center, reach));
    f4_store(slabs->leave, f4_sub(center, reach));
    f4_store(slabs->inverse, f4_div(f4_splat(-1.0f), never_zero));
    uint32_t backward = u4_lanes(f4_lt(never_zero, f4_splat(0.0f)));
    for (uint32_t axis = 0; axis < 3; axis++) {
        slabs->near_side[axis] = backward >> axis & 1u;
    }
    return start;
}

/* Tests the boxes from lane `first`, as many as the vector type `f` (f4 or f8) holds. */
#define SLABS_TEST(f, slabs, node, first, limit, entry, lanes) \
    do { \
        f in = f##_splat(0.0f); \
        f out = f##_splat(limit); \
        for (uint32_t axis = 0; axis < 3; axis++) { \
            size_t side = (slabs)->near_side[axis]; \
            f inverse = f##_splat((slabs)->inverse[axis]); \
            f to_near = f##_sub(f##_splat((slabs)->enter[axis]), \
                                f##_load((node)->planes[axis][side] + (first))); \
            f to_far = f##_sub(f##_splat((slabs)->leave[axis]), \
                               f##_load((node)->planes[axis][side ^ 1u] + (first))); \
            in = f##_max(in, f##_mul(to_near, inverse)); \
            out = f##_min(out, f##_mul(to_far, inverse)); \
        } \
        f##_store((entry) + (first), in); \
        (lanes) |= f##_lanes_le(in, out) << (first); \
    } while (0)

static inline uint32_t slabs_test(const void *query, const bvh_node *node, float limit,
                                  float entry[BVH_WIDTH])
{
    const slab_query *slabs = query;
    uint32_t lanes = 0;
    SLABS_TEST(f4, slabs, node, 0, limit, entry, lanes);
    SLABS_TEST(f4, slabs, node, 4, limit, entry, lanes);
    return lanes;
}

#ifdef GW_AVX2
GW_AVX2 static inline uint32_t slabs_test_avx2(const void *query, const bvh_node *node, float limit,
                                               float entry[BVH_WIDTH])
{
    const slab_query *slabs = query;
    uint32_t lanes = 0;
    SLABS_TEST(f8, slabs, node, 0, limit, entry, lanes);
    return lanes;
}
#endif

#endif
