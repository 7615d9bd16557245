/* A level's tree. Nodes hold four boxes and leaves four triangles, both stored by component. */
#ifndef GW_LEVEL_BVH_H
#define GW_LEVEL_BVH_H

#include "base/simd.h"
#include "base/vec.h"

#include <groundwork/level.h>

#define BVH_LEAF 0x80000000u /* Set in a child that is a leaf's index and not a node's. */
#define BVH_MAX_DEPTH 56
#define BVH_STACK (3 * BVH_MAX_DEPTH + 4)

/* An unused lane has an inverted box, which nothing touches. */
typedef struct bvh_node {
    float planes[3][2][4]; /* By axis, then min and max, then child. */
    uint32_t children[4];
    uint32_t padding[4]; /* To two cache lines. */
} bvh_node;

/* An unused lane repeats lane 0. */
typedef struct bvh_leaf {
    float corners[3][3][4]; /* By corner, then axis, then triangle. */
    uint32_t indices[4];
} bvh_leaf;

struct gw_level {
    bvh_node *nodes; /* The root is the first. */
    bvh_leaf *leaves;
    uint32_t *places; /* By triangle: leaf * 4 + lane, or GW_NO_INDEX when it has no area. */
    uint8_t *materials;
    gw_level_info info;
    gw_allocator allocator;
    void *tree_memory;
};

/* The caller's arrays, already checked. */
typedef struct triangle_source {
    const gw_vec3 *positions;
    const uint32_t *indices;
} triangle_source;

static inline gw_vec3 source_corner(const triangle_source *source, uint32_t triangle,
                                    uint32_t corner)
{
    uint32_t at = triangle * 3 + corner;
    return source->positions[source->indices ? source->indices[at] : at];
}

/* Builds the tree of the triangles whose place is not GW_NO_INDEX. False when out of memory. */
bool gw_bvh_build(gw_level *level, const triangle_source *source);

static inline gw_vec3 leaf_corner(const bvh_leaf *leaf, uint32_t lane, uint32_t corner)
{
    const float(*axes)[4] = leaf->corners[corner];
    return v3(axes[0][lane], axes[1][lane], axes[2][lane]);
}

static inline gw_triangle leaf_triangle(const gw_level *level, const bvh_leaf *leaf, uint32_t lane)
{
    return (gw_triangle){leaf_corner(leaf, lane, 0), leaf_corner(leaf, lane, 1),
                         leaf_corner(leaf, lane, 2), level->materials[leaf->indices[lane]]};
}

/* The lanes that hold a triangle of their own, as four bits. */
static inline uint32_t leaf_lanes(const bvh_leaf *leaf)
{
    return (u4_lanes(u4_eq(u4_load(leaf->indices), u4_splat(leaf->indices[0]))) ^ 15u) | 1u;
}

/* The bounds of a leaf's triangles, laid out as a node's are. */
static inline void leaf_bounds(const bvh_leaf *leaf, float planes[3][2][4])
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        f4 a = f4_load(leaf->corners[0][axis]);
        f4 b = f4_load(leaf->corners[1][axis]);
        f4 c = f4_load(leaf->corners[2][axis]);
        f4_store(planes[axis][0], f4_min(a, f4_min(b, c)));
        f4_store(planes[axis][1], f4_max(a, f4_max(b, c)));
    }
}

static inline gw_hit no_hit(void)
{
    return (gw_hit){.fraction = 1.0f, .triangle = GW_NO_INDEX};
}

/*
 * Queries of one tree. Each replaces `hit` only with something nearer than it (than `fraction`, or
 * than `reach`), and returns whether it did. With `any`, a cast stops at the first triangle that it
 * meets and leaves `hit` alone.
 */
bool gw_bvh_ray(const gw_level *level, gw_vec3 from, gw_vec3 to, bool any, gw_hit *hit);
bool gw_bvh_sweep(const gw_level *level, const gw_capsule *shape, gw_vec3 motion, bool any,
                  gw_hit *hit);
bool gw_bvh_nearest(const gw_level *level, gw_vec3 point, float reach, gw_hit *hit);

/* Calls `visit` for each triangle whose bounds overlap `box`, until it returns false. */
typedef bool gw_bvh_visitor(void *context, const gw_triangle *triangle, uint32_t index);
bool gw_bvh_overlap(const gw_level *level, gw_box box, gw_bvh_visitor *visit, void *context);

#endif
