/* Where a field's tufts stand and how they look. A layout never changes once it is made. */
#ifndef GW_GRASS_LAYOUT_H
#define GW_GRASS_LAYOUT_H

#include "base/vec4.h"

#include <groundwork/grass.h>

#define BLOCK_TUFTS 4u
#define CHUNK_BLOCKS (GW_CHUNK_TUFTS / BLOCK_TUFTS)
/* A 4-way tree over GW_MAX_TUFTS is this deep. */
#define MAX_TREE_DEPTH 10u

/* A tuft that does not yet have its index in a layout. */
typedef struct rooted_tuft {
    gw_vec3 root;
    uint32_t look;
} rooted_tuft;

/*
 * A chunk's tufts, which are read in blocks of four. Most presses need only the first half of it.
 * The lanes past a layout's last tuft lie far away, with a look of 0.
 */
typedef struct tuft_chunk {
    float x[GW_CHUNK_TUFTS], z[GW_CHUNK_TUFTS];
    float y[GW_CHUNK_TUFTS];
    uint32_t look[GW_CHUNK_TUFTS];
} tuft_chunk;

/* The bounds of the roots under four chunks, or under four nodes of the level below. */
typedef struct chunk_node {
    float min[3][4];
    float max[3][4];
} chunk_node;

/* Where a small search starts: for each cell, seen from above, the lowest nodes that are near it.
 */
typedef struct chunk_grid {
    float cells_a_metre;
    uint32_t columns, rows;
    uint32_t *ends;  /* Of each cell's run in `nodes`, after a first 0. */
    uint32_t *nodes; /* In order of index. */
} chunk_grid;

enum layout_kind {
    LAYOUT_SCATTERED, /* On the level or its tiles. */
    LAYOUT_PLANTED,   /* At the caller's positions, which may be off the ground. */
    LAYOUT_FOR_PART   /* In a part's own coordinates. */
};

/* It is one allocation, in which its arrays lie. */
struct gw_grass_layout {
    gw_box bounds;
    uint32_t tuft_count;
    uint32_t chunk_count;
    tuft_chunk *chunks;
    chunk_node *nodes;
    uint32_t level_start[MAX_TREE_DEPTH]; /* In `nodes`, from the level that holds the chunks. */
    uint32_t depth;
    chunk_grid grid;
    uint32_t kind;    /* A layout_kind. */
    float least_size; /* The share of the field's `height` that the shortest tuft has. */
    uint64_t fingerprint;
    uint64_t memory;
    gw_grass_params params; /* Those that a field made from it starts with. */
    gw_allocator allocator;

    /*
     * Version 1.0.0 also grew grass through flush paving, and its snapshots name that larger
     * layout. `new_indices` maps its tufts to ours or to GW_NO_INDEX; it is NULL when they agree.
     */
    struct {
        uint64_t fingerprint;
        uint32_t tuft_count;
        uint32_t *new_indices;
    } version1;
};

/* What a layout is made from. Making it reorders `tufts`. */
typedef struct layout_source {
    const gw_allocator *allocator;
    const gw_grass_params *params;
    uint32_t kind;
    rooted_tuft *tufts;
    uint32_t count;
    /* The layout must be the same whatever the order of `tufts`. */
    bool ignores_order;
    /* Optional. It tells the tufts to leave out, of which there are `paved_count`, but not all. */
    bool (*is_paved)(const void *context, gw_vec3 root);
    const void *context;
    uint32_t paved_count;
} layout_source;

/* There must be at least one tuft. */
gw_result gw_layout_build(const layout_source *source, gw_grass_layout **layout, gw_error *error);

static inline gw_vec3 root_at(const gw_grass_layout *layout, uint32_t index)
{
    const tuft_chunk *chunk = &layout->chunks[index / GW_CHUNK_TUFTS];
    uint32_t lane = index % GW_CHUNK_TUFTS;
    return v3(chunk->x[lane], chunk->y[lane], chunk->z[lane]);
}

/* The index after the last tuft of a chunk. */
static inline uint32_t chunk_end(const gw_grass_layout *layout, uint32_t chunk)
{
    return min_u((chunk + 1) * GW_CHUNK_TUFTS, layout->tuft_count);
}

#endif
