/*
 * Boxes that come, move and go, and are found by place. It is not state.
 *
 * A box is filed by its middle, seen from above, in a grid that repeats without end. Each cell has
 * a small tree, so a search costs the same in a world of any size and still copes with a heap.
 * Boxes that are too wide for a cell share one more tree. The first few slots are also kept in a
 * plain list, which is quicker to search while there are no others, as with most games' tiles.
 */
#ifndef GW_SPACE_BROAD_PHASE_H
#define GW_SPACE_BROAD_PHASE_H

#include "base/vec4.h"

#define BROAD_LANES 8u
/* Every node but the root has three children or more, so this is enough for 350,000 slots. */
#define BROAD_LEVELS 12u
#define BROAD_LISTED 64u
#define BROAD_WANTED 3u
#define BROAD_MIDDLE_CELL 32768.0f
/* In metres. */
#define BROAD_CELL 16.0f
#define BROAD_ROUNDING 0.125f /* More than broad_cell can be out by. */
#define BROAD_SLACK 0.125f    /* On every side of a box that moves. */
#define BROAD_LEAD 0.75f      /* And at most this much more, ahead of it. */

/* A place is a node's index times BROAD_LANES, plus a lane. Node 0 is none. */
typedef struct broad_node {
    float min[3][BROAD_LANES], max[3][BROAD_LANES];
    uint32_t children[BROAD_LANES]; /* Slots at level 0, and nodes above that. */
    uint32_t count;
    uint32_t level;
    uint32_t place; /* In its parent. In a free node, the next free one. */
    uint32_t padding;
} broad_node;

typedef struct broad_array {
    const char *items; /* By slot, or NULL. */
    size_t item_size;
} broad_array;

typedef struct gw_broad_phase {
    broad_node *nodes;
    broad_node *list;  /* The boxes of the slots under BROAD_LISTED, by slot. */
    uint64_t listed;   /* A bit for each of those that is filed. */
    uint32_t unlisted; /* How many others are. */
    uint64_t *rows;    /* A bit for each cell that has a tree. */
    uint32_t *roots;   /* Of the cells row by row, and then of the wide boxes. 0 for no tree. */
    uint32_t *places;  /* By slot. 0 for one that is in no tree. */
    gw_box *boxes;     /* By slot: a copy of its box, so that a small move reads no node. */
    uint32_t side;     /* The cells after which the grid repeats: a power of two. */
    float reach;       /* No box that has been in a cell reached further from its middle. */
    uint32_t count;
    uint32_t first_free, nodes_used;
    broad_array wanted[BROAD_WANTED]; /* What its user reads of each slot that a walk finds. */
} gw_broad_phase;

size_t gw_broad_phase_bytes(uint32_t capacity);
/* An empty one in so much zeroed memory, which `nodes` then points to. That may be NULL. */
gw_broad_phase gw_broad_phase_in(void *memory, uint32_t capacity);

/* Adds or moves a slot. */
void gw_broad_phase_put(gw_broad_phase *tree, uint32_t slot, gw_box box);
/* The same with room for some more ticks of `motion`. */
void gw_broad_phase_put_ahead(gw_broad_phase *tree, uint32_t slot, gw_box box, gw_vec3 motion);
/* Accepts a slot that is in no tree. */
void gw_broad_phase_remove(gw_broad_phase *tree, uint32_t slot);

static inline float box_girth(gw_box box)
{
    gw_vec3 size = v3_sub(box.max, box.min);
    return size.x + size.y + size.z;
}

/* For what may move every tick. Most moves cost nothing. */
static inline void broad_phase_follow(gw_broad_phase *tree, uint32_t slot, gw_box box,
                                      gw_vec3 motion)
{
    if (!tree->places[slot] || !box_contains(tree->boxes[slot], box) ||
        box_girth(tree->boxes[slot]) > box_girth(box) + 4 * (BROAD_LEAD + 2 * BROAD_SLACK)) {
        gw_broad_phase_put_ahead(tree, slot, box, motion);
    }
}

static inline uint32_t broad_cell(float along)
{
    return (uint32_t)(int32_t)clamp_f(along / BROAD_CELL + BROAD_MIDDLE_CELL, 0,
                                      2 * BROAD_MIDDLE_CELL);
}

static inline v3x4 four_of(const float rows[3][BROAD_LANES], uint32_t first)
{
    return (v3x4){f4_load(rows[0] + first), f4_load(rows[1] + first), f4_load(rows[2] + first)};
}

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
    uint64_t found;                 /* In the list. The rest is for the trees. */
    uint64_t columns, columns_left; /* Of every row, and of the present one. */
    uint32_t row, rows_left;
    bool narrows;   /* Each row has columns of its own. */
    uint32_t start; /* The root of the wide boxes, until it has been opened. */
    uint32_t depth;
    uint32_t pending[BROAD_LEVELS]; /* A node's index, over a bit for each lane yet to be seen. */
} gw_broad_walk;

void gw_broad_walk_begin(gw_broad_walk *walk, const gw_broad_phase *tree,
                         const gw_swept_box *region);

bool gw_broad_walk_trees(gw_broad_walk *walk, const gw_broad_phase *tree,
                         const gw_swept_box *region, uint32_t *slot);

static inline uint32_t take_first_bit(uint64_t *bits)
{
    uint32_t low = (uint32_t)*bits;
    uint32_t first = first_lane(low ? low : (uint32_t)(*bits >> 32)) + (low ? 0 : 32);
    *bits &= *bits - 1;
    return first;
}

/* The next slot whose box the region meets, in an order that depends on the tree's past. The tree
 * must not change during a walk. */
static inline bool broad_walk_next(gw_broad_walk *walk, const gw_broad_phase *tree,
                                   const gw_swept_box *region, uint32_t *slot)
{
    if (walk->found) {
        *slot = take_first_bit(&walk->found);
        return true;
    }
    return tree->unlisted && gw_broad_walk_trees(walk, tree, region, slot);
}

#endif
