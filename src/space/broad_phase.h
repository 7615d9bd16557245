/* A dynamic tree of boxes, which finds the things near a place. It is not state. */
#ifndef GW_SPACE_BROAD_PHASE_H
#define GW_SPACE_BROAD_PHASE_H

#include "base/vec.h"

#define BROAD_LANES 8u
/* Every node but the root has three children or more, so this is enough for 350,000 slots. */
#define BROAD_LEVELS 12u

/* A place is a node's index times BROAD_LANES, plus a lane. Node 0 is none. */
typedef struct broad_node {
    float min[3][BROAD_LANES], max[3][BROAD_LANES];
    uint32_t children[BROAD_LANES]; /* Slots at level 0, and nodes above that. */
    uint32_t count;
    uint32_t level;
    uint32_t place; /* In its parent. In a free node, the next free one. */
    uint32_t padding;
} broad_node;

typedef struct gw_broad_phase {
    broad_node *nodes;
    uint32_t *places; /* By slot. 0 for one that is not in the tree. */
    gw_box *boxes;    /* By slot: a copy of its box, so that a small move reads no node. */
    uint32_t root;    /* 0 when it is empty. */
    uint32_t first_free, nodes_used;
} gw_broad_phase;

size_t gw_broad_phase_bytes(uint32_t capacity);
/* An empty tree in so much zeroed memory, which `nodes` then points to. That may be NULL. */
gw_broad_phase gw_broad_phase_in(void *memory, uint32_t capacity);

/* Adds or moves a slot. Its box is kept `slack` metres larger, so that small moves cost nothing. */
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
    uint32_t start; /* The root, until it has been opened. */
    uint32_t depth;
    uint32_t pending[BROAD_LEVELS]; /* A node's index, over a bit for each lane yet to be seen. */
} gw_broad_walk;

static inline void broad_walk_begin(gw_broad_walk *walk, const gw_broad_phase *tree)
{
    walk->start = tree->root;
    walk->depth = 0;
}

/* The next slot whose box the region meets, in an order that depends on the tree's past. The tree
 * must not change during a walk. */
bool gw_broad_walk_next(gw_broad_walk *walk, const gw_broad_phase *tree, const gw_swept_box *region,
                        uint32_t *slot);

#endif
