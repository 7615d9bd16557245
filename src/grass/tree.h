/* Finding a layout's chunks by place. */
#ifndef GW_GRASS_TREE_H
#define GW_GRASS_TREE_H

#include "grass/layout.h"

/* Holds the points p for which normal . p + offset is not negative. */
typedef struct half_space {
    gw_vec3 normal;
    float offset;
} half_space;

#define MAX_LISTED_CHUNKS 508u

/* The chunks whose roots' bounds meet a box and some half-spaces, in order of index. */
typedef struct chunk_walk {
    const gw_grass_layout *layout;
    gw_box box;
    const half_space *sides;
    uint32_t side_count;
    uint32_t level;
    uint32_t node;                  /* Within its level. */
    uint32_t lanes[MAX_TREE_DEPTH]; /* The children yet to be seen, at each level down to here. */
    uint32_t listed[MAX_LISTED_CHUNKS + 4]; /* All of them, when they are few. */
    uint32_t listed_count, given;
} chunk_walk;

void gw_chunks_begin(chunk_walk *walk, const gw_grass_layout *layout, gw_box box,
                     const half_space *sides, uint32_t side_count);
bool gw_chunks_next(chunk_walk *walk, uint32_t *chunk);

static inline gw_box lane_bounds(const chunk_node *node, uint32_t lane)
{
    return (gw_box){v3(node->min[0][lane], node->min[1][lane], node->min[2][lane]),
                    v3(node->max[0][lane], node->max[1][lane], node->max[2][lane])};
}

static inline gw_box gw_chunk_bounds(const gw_grass_layout *layout, uint32_t chunk)
{
    return lane_bounds(&layout->nodes[chunk / 4], chunk % 4);
}

static inline float gap_sq_from_above(gw_box a, gw_box b)
{
    gw_vec3 gap = box_gap(a, b);
    return gap.x * gap.x + gap.z * gap.z;
}

/* Sets `depth` and `level_start` from `chunk_count`, and returns how many nodes there are. */
uint32_t gw_tree_plan(gw_grass_layout *layout);
/* Fills the nodes and `bounds` from the tufts. */
void gw_tree_build(gw_grass_layout *layout);

/* grid.c */

/* How many words the grid needs at `grid.ends`, once `chunk_count` is set. */
uint32_t gw_grid_words(const gw_grass_layout *layout);
/* Call it after gw_tree_build. */
void gw_grid_build(gw_grass_layout *layout);
/* The lowest nodes that a box may meet. NULL when it is too large, and the tree must be asked. */
const uint32_t *gw_grid_nodes(const gw_grass_layout *layout, gw_box box, uint32_t *count);

static inline gw_box node_bounds(const chunk_node *node)
{
    return box_union(box_union(lane_bounds(node, 0), lane_bounds(node, 1)),
                     box_union(lane_bounds(node, 2), lane_bounds(node, 3)));
}

/*
 * Orders tufts so that each aligned run of 4, 16, 64, 256 and so on lies close together. With
 * `ignores_order`, the result does not depend on the order in which they came.
 */
void gw_order_by_place(rooted_tuft *tufts, uint32_t count, bool ignores_order);

#endif
