/* A dynamic tree of boxes, which finds the things near a place. It is not state. */
#ifndef GW_SPACE_BROAD_PHASE_H
#define GW_SPACE_BROAD_PHASE_H

#include "base/vec.h"

/* Node 0 is none, so zeroed memory is an empty tree. Slot s has the leaf 2s + 1. */
typedef struct broad_node {
    gw_box box;
    uint32_t parent;
    uint32_t children[2];
    uint32_t height; /* 1 for a leaf, and 0 for a node that is not in the tree. */
} broad_node;

typedef struct gw_broad_phase {
    broad_node *nodes; /* Twice the capacity, and one. */
    uint32_t root;
    uint32_t free_branch; /* Freed branches are chained through `parent`. */
    uint32_t branch_count;
} gw_broad_phase;

/* Adds or moves a slot. Its leaf is `slack` metres larger, so that small moves cost nothing. */
void gw_broad_phase_put(gw_broad_phase *tree, uint32_t slot, gw_box box, float slack);
/* Accepts a slot that is not in the tree. */
void gw_broad_phase_remove(gw_broad_phase *tree, uint32_t slot);

/* The region that a box covers as it moves in a straight line. */
typedef struct gw_swept_box {
    gw_box bounds;  /* Around all of it. */
    gw_vec3 center; /* Of the box, at the start. */
    gw_vec3 half;
    gw_vec3 motion;
} gw_swept_box;

static inline gw_swept_box swept_box(gw_box box, gw_vec3 motion)
{
    gw_box end = {v3_add(box.min, motion), v3_add(box.max, motion)};
    gw_vec3 half = v3_scale(v3_sub(box.max, box.min), 0.5f);
    return (gw_swept_box){box_union(box, end), v3_add(box.min, half), half, motion};
}

typedef struct gw_broad_walk {
    uint32_t at;      /* The root before it starts, then the last leaf that it gave. */
    uint32_t pending; /* How many branches that it passed have a second child to visit. */
    bool has_started;
} gw_broad_walk;

static inline void broad_walk_begin(gw_broad_walk *walk, const gw_broad_phase *tree)
{
    *walk = (gw_broad_walk){.at = tree->root};
}

/* The next slot whose leaf the region meets. The order depends on the tree's past. */
bool gw_broad_walk_next(gw_broad_walk *walk, const gw_broad_phase *tree, const gw_swept_box *region,
                        uint32_t *slot);

#endif
