/* Walking the tree nearest first. Rays, sweeps and nearest points differ only in two tests. */
#ifndef GW_LEVEL_BVH_WALK_H
#define GW_LEVEL_BVH_WALK_H

#include "base/vec4.h"
#include "level/bvh.h"

/* Which of a node's boxes come within `limit`, as bits, and how near each comes. */
typedef uint32_t box_test(const void *query, const bvh_node *node, float limit,
                          float entry[BVH_WIDTH]);

/* Tests a leaf and lowers `limit` to what it finds. Returns true to end the walk. */
typedef bool leaf_test(void *query, const bvh_leaf *leaf, float *limit);

/* A child under its distance, whose bits sort as it does. Whole numbers are sorted with no branch.
 */
GW_FORCE_INLINE int64_t walk_key(const float *entry, uint32_t child)
{
    int32_t bits;
    memcpy(&bits, entry, sizeof bits);
    return bits * ((int64_t)1 << 32) + child;
}

GW_FORCE_INLINE void order_keys(int64_t *near, int64_t *far)
{
    int64_t a = *near;
    int64_t b = *far;
    *near = a < b ? a : b;
    *far = a < b ? b : a;
}

GW_FORCE_INLINE int64_t take_lane(const char *tree, const bvh_node *node, const float *entry,
                                  uint32_t *lanes)
{
    uint32_t lane = first_lane(*lanes);
    *lanes &= *lanes - 1;
    bvh_prefetch(tree, node->children[lane]);
    return walk_key(&entry[lane], node->children[lane]);
}

GW_FORCE_INLINE void bvh_walk(const gw_level *level, uint32_t child, const void *boxes,
                              box_test *test_boxes, void *query, leaf_test *test_leaf, float limit)
{
    int64_t stack[BVH_STACK];
    int64_t *top = stack;
    const char *tree = level->tree;
    for (;;) {
        if (!(child & BVH_LEAF)) {
            const bvh_node *node = bvh_child(tree, child);
            float entry[BVH_WIDTH];
            uint32_t lanes = test_boxes(boxes, node, limit, entry);
            if (lanes) {
                child = node->children[first_lane(lanes)];
                int64_t nearest = take_lane(tree, node, entry, &lanes);
                if (lanes) {
                    int64_t second = take_lane(tree, node, entry, &lanes);
                    order_keys(&nearest, &second);
                    while (lanes) {
                        int64_t other = take_lane(tree, node, entry, &lanes);
                        order_keys(&second, &other);
                        order_keys(&nearest, &second);
                        *top++ = other;
                    }
                    *top++ = second;
                    child = (uint32_t)nearest;
                }
                continue;
            }
        } else if (test_leaf(query, bvh_child(tree, child), &limit)) {
            return;
        }
        int64_t furthest = walk_key(&limit, UINT32_MAX);
        do {
            if (top == stack) {
                return;
            }
            top--;
        } while (*top > furthest);
        child = (uint32_t)*top;
    }
}

/* Which of four boxes, from lane `first`, meet the one from `low` to `high`. */
GW_FORCE_INLINE uint32_t four_overlapping(const v3x4 *low, const v3x4 *high, const bvh_node *node,
                                          uint32_t first)
{
    const f4 lows[3] = {low->x, low->y, low->z};
    const f4 highs[3] = {high->x, high->y, high->z};
    u4 met = u4_splat(~0u);
    for (uint32_t axis = 0; axis < 3; axis++) {
        met = u4_and(met, u4_and(f4_le(f4_load(node->planes[axis][0] + first), highs[axis]),
                                 f4_le(lows[axis], f4_load(node->planes[axis][1] + first))));
    }
    return u4_lanes(met) << first;
}

GW_FORCE_INLINE uint32_t boxes_overlapping(const v3x4 *low, const v3x4 *high, const bvh_node *node)
{
    return four_overlapping(low, high, node, 0) | four_overlapping(low, high, node, 4);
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

/* The same in every lane of the vector type `f` (f4 or f8), made once for a whole walk. */
#define DEFINE_SLAB_LANES(f, qualifiers) \
    typedef struct f##_slabs { \
        f enter[3], leave[3], inverse[3]; \
        size_t near[3], far[3]; /* Offsets among a node's planes. */ \
    } f##_slabs; \
\
    qualifiers f##_slabs f##_slabs_of(const slab_query *slabs) \
    { \
        f##_slabs made; \
        for (uint32_t axis = 0; axis < 3; axis++) { \
            made.enter[axis] = f##_splat(slabs->enter[axis]); \
            made.leave[axis] = f##_splat(slabs->leave[axis]); \
            made.inverse[axis] = f##_splat(slabs->inverse[axis]); \
            made.near[axis] = slabs->near_side[axis] * sizeof(float[BVH_WIDTH]); \
            made.far[axis] = made.near[axis] ^ sizeof(float[BVH_WIDTH]); \
        } \
        return made; \
    } \
\
    /* Tests as many boxes as the type holds, from lane `first`. */ \
    qualifiers uint32_t f##_slabs_test(const f##_slabs *slabs, const bvh_node *node, \
                                       uint32_t first, float limit, float *entry) \
    { \
        f in = f##_splat(0.0f); \
        f out = f##_splat(limit); \
        for (uint32_t axis = 0; axis < 3; axis++) { \
            const char *planes = (const char *)(node->planes[axis][0] + first); \
            f near = f##_load((const void *)(planes + slabs->near[axis])); \
            f far = f##_load((const void *)(planes + slabs->far[axis])); \
            in = f##_max(in, f##_mul(f##_sub(slabs->enter[axis], near), slabs->inverse[axis])); \
            out = f##_min(out, f##_mul(f##_sub(slabs->leave[axis], far), slabs->inverse[axis])); \
        } \
        f##_store(entry + first, in); \
        return f##_lanes_le(in, out) << first; \
    }

DEFINE_SLAB_LANES(f4, GW_FORCE_INLINE)

GW_FORCE_INLINE uint32_t slabs_test(const void *slabs, const bvh_node *node, float limit,
                                    float entry[BVH_WIDTH])
{
    return f4_slabs_test(slabs, node, 0, limit, entry) |
           f4_slabs_test(slabs, node, 4, limit, entry);
}

#ifdef GW_AVX2
DEFINE_SLAB_LANES(f8, GW_AVX2 static inline)

GW_AVX2 static inline uint32_t slabs_test_avx2(const void *slabs, const bvh_node *node, float limit,
                                               float entry[BVH_WIDTH])
{
    return f8_slabs_test(slabs, node, 0, limit, entry);
}
#endif

#endif
