/* A level's tree. Nodes hold eight boxes, as two SIMD groups of four, and leaves four triangles.
 * Both are stored by component. */
#ifndef GW_LEVEL_BVH_H
#define GW_LEVEL_BVH_H

#include "base/simd8.h"
#include "base/vec.h"

#include <groundwork/level.h>

/* A child is an offset into the tree, in BVH_UNITs, with BVH_LEAF set for a leaf. The root's is 0.
 */
#define BVH_LEAF 0x80000000u
#define BVH_UNIT 8u
#define BVH_FAR 1e18f /* Beyond everything, with a finite square. */
#define BVH_MAX_DEPTH 44
#define BVH_WIDTH 8u
#define BVH_STACK ((BVH_WIDTH - 1) * BVH_MAX_DEPTH + BVH_WIDTH)

/* An unused lane has an inverted box, which nothing touches. */
typedef struct bvh_node {
    float planes[3][2][BVH_WIDTH]; /* By axis, then min and max, then child. */
    uint32_t children[BVH_WIDTH];
} bvh_node;

/* An unused lane repeats lane 0. */
typedef struct bvh_leaf {
    float corners[3][3][4]; /* By corner, then axis, then triangle. */
    uint32_t indices[4];
} bvh_leaf;

/* Where in the tree a small query starts; see bvh_entry.c. */
typedef struct bvh_grid {
    float origin[4];
    float last[4]; /* The highest cell on each axis. */
    uint32_t strides[3];
    float cells_a_metre;
    float reach;         /* The largest half extent of a query that may use it. */
    uint32_t *entrances; /* A node for each cell. */
} bvh_grid;

struct gw_level {
    char *tree; /* The nodes, then the leaves. */
    bvh_grid grid;
    bool has_avx2;
    uint32_t *
        places; /* By triangle: its leaf's offset + its lane, or GW_NO_INDEX when it has no area. */
    uint8_t *materials;
    gw_level_info info;
    gw_allocator allocator;
    void *tree_memory;
};

gw_result gw_check_triangles(const gw_vec3 *positions, uint32_t vertex_count,
                             const uint32_t *indices, uint32_t triangle_count,
                             uint32_t max_triangles, float max_coordinate, gw_error *error);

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

/* Sets out the level's grid, and returns how many cells it has. */
uint32_t gw_bvh_plan_entrances(gw_level *level);
/* Appends at most `limit` nodes to the tree, and returns its new length. */
uint32_t gw_bvh_add_entrances(const bvh_grid *grid, uint32_t cell_count, bvh_node *tree,
                              uint32_t node_count, uint32_t limit);

static inline const void *bvh_child(const char *tree, uint32_t child)
{
    return tree + (size_t)(child & ~BVH_LEAF) * BVH_UNIT;
}

static inline void bvh_prefetch(const char *tree, uint32_t child)
{
    const char *at = bvh_child(tree, child);
    prefetch(at);
    prefetch(at + 64);
    prefetch(at + 128);
    prefetch(at + 192);
}

static inline f4 f4_from_vector(gw_vec3 v)
{
    return f4_set(v.x, v.y, v.z, 0.0f);
}

/* The node at which to start a query that stays within `half` of `center`: 0 for a large one. */
GW_FORCE_INLINE uint32_t bvh_entrance(const gw_level *level, f4 center, f4 half)
{
    const bvh_grid *grid = &level->grid;
    if (u4_lanes(f4_lt(f4_splat(grid->reach), half))) {
        return 0;
    }
    f4 place = f4_mul(f4_sub(center, f4_load(grid->origin)), f4_splat(grid->cells_a_metre));
    uint32_t cell[4];
    u4_store(cell, f4_truncate(f4_clamp(place, f4_splat(0.0f), f4_load(grid->last))));
    return grid->entrances[cell[0] + cell[1] * grid->strides[1] + cell[2] * grid->strides[2]];
}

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

/* The bounds of a leaf's triangles, as the first four of a node's boxes. */
static inline void leaf_bounds(const bvh_leaf *leaf, bvh_node *bounds)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        f4 a = f4_load(leaf->corners[0][axis]);
        f4 b = f4_load(leaf->corners[1][axis]);
        f4 c = f4_load(leaf->corners[2][axis]);
        f4_store(bounds->planes[axis][0], f4_min(a, f4_min(b, c)));
        f4_store(bounds->planes[axis][1], f4_max(a, f4_max(b, c)));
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
bool gw_bvh_ray(const gw_level *level, const gw_ray *ray, bool any, gw_hit *hit);
bool gw_bvh_sweep(const gw_level *level, const gw_capsule *shape, gw_vec3 motion, bool any,
                  gw_hit *hit);
bool gw_bvh_nearest(const gw_level *level, gw_vec3 point, float reach, gw_hit *hit);

/* Fills in a hit for each ray: the same that gw_bvh_ray would give it. */
void gw_bvh_rays(const gw_level *level, const gw_ray *rays, gw_hit *hits, uint32_t count);

/* Calls `visit` for each triangle whose bounds overlap `box`, until it returns false. */
typedef bool gw_bvh_visitor(void *context, const gw_triangle *triangle, uint32_t index);
bool gw_bvh_overlap(const gw_level *level, gw_box box, gw_bvh_visitor *visit, void *context);

/* Of four triangles, by corner, axis and lane, it returns as bits those that may be worth a visit.
 */
typedef struct gw_sieve {
    uint32_t (*keeps)(const void *context, const float corners[3][3][4]);
    const void *context;
} gw_sieve;

/* The same for those that pass `sieve`, which may be NULL. */
bool gw_bvh_overlap_sifted(const gw_level *level, gw_box box, const gw_sieve *sieve,
                           gw_bvh_visitor *visit, void *context);

/* No two points are further apart than this, and its square is finite. */
static inline float finite_reach(float max_distance)
{
    return min_f(max_distance, 8 * GW_MAX_COORDINATE);
}

#endif
