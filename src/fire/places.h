/* The places of one flood by position, four at a time, to keep new ones apart from them. */
#ifndef GW_FIRE_PLACES_H
#define GW_FIRE_PLACES_H

#include "base/vec4.h"

#include <groundwork/fire.h>

#define PLACE_GRID_SIDE 64u /* Upright columns, which wrap round. */
#define PLACE_BLOCKS (1 + PLACE_GRID_SIDE * PLACE_GRID_SIDE + GW_MAX_FIRE_FLAMES / 4)

typedef struct place_block {
    float spots[3][4];
    uint16_t nodes[4];
    uint16_t count;
    uint16_t next; /* In the same column, or 0. */
} place_block;

typedef struct place_grid {
    gw_vec3 origin;
    float columns_a_metre;
    uint32_t used;
    uint16_t columns[PLACE_GRID_SIDE * PLACE_GRID_SIDE];
    place_block blocks[PLACE_BLOCKS]; /* Block 0 stays empty, so a search need not branch on it. */
} place_grid;

static inline void place_block_clear(place_block *block, uint16_t next)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        f4_store(block->spots[axis], f4_splat(1e18f));
    }
    block->count = 0;
    block->next = next;
}

/* Columns are twice as wide as the longest search, so four of them hold all that it can find. */
static inline void places_reset(place_grid *grid, gw_vec3 origin, float longest_search)
{
    grid->origin = origin;
    grid->columns_a_metre = 0.5f / longest_search;
    grid->used = 1;
    memset(grid->columns, 0, sizeof grid->columns);
    place_block_clear(&grid->blocks[0], 0);
}

/* The column of `spot` in x and z, and then of the nearer neighbour in each. */
static inline void places_locate(const place_grid *grid, gw_vec3 spot, uint32_t at[4])
{
    float x = spot.x - grid->origin.x;
    float z = spot.z - grid->origin.z;
    f4 columns = f4_mad(f4_set(16384.0f, 16384.0f, 16384.5f, 16384.5f), f4_set(x, z, x, z),
                        f4_splat(grid->columns_a_metre));
    u4_store(at, f4_truncate(f4_clamp(columns, f4_splat(1.0f), f4_splat(32768.0f))));
    at[2] = (2 * at[2] - at[0] - 1) % PLACE_GRID_SIDE;
    at[3] = (2 * at[3] - at[1] - 1) % PLACE_GRID_SIDE * PLACE_GRID_SIDE;
    at[0] = at[0] % PLACE_GRID_SIDE;
    at[1] = at[1] % PLACE_GRID_SIDE * PLACE_GRID_SIDE;
}

static inline void places_add(place_grid *grid, gw_vec3 spot, uint32_t node)
{
    uint32_t at[4];
    places_locate(grid, spot, at);
    uint16_t *column = &grid->columns[at[0] + at[1]];
    if (grid->blocks[*column].count % 4 == 0) {
        place_block_clear(&grid->blocks[grid->used], *column);
        *column = (uint16_t)grid->used++;
    }
    place_block *block = &grid->blocks[*column];
    block->spots[0][block->count] = spot.x;
    block->spots[1][block->count] = spot.y;
    block->spots[2][block->count] = spot.z;
    block->nodes[block->count++] = (uint16_t)node;
}

/* The first blocks of the four columns around `spot`. */
static inline void places_around(const place_grid *grid, gw_vec3 spot, uint32_t blocks[4])
{
    uint32_t at[4];
    places_locate(grid, spot, at);
    blocks[0] = grid->columns[at[0] + at[1]];
    blocks[1] = grid->columns[at[2] + at[1]];
    blocks[2] = grid->columns[at[0] + at[3]];
    blocks[3] = grid->columns[at[2] + at[3]];
}

/* Which places of a block are nearer to `spot` than the root of `distance_sq`, as four bits. */
static inline uint32_t places_within(const place_block *block, v3x4 spot, f4 distance_sq)
{
    v3x4 off = v3x4_sub(v3x4_load(block->spots), spot);
    return u4_lanes(f4_lt(v3x4_dot(off, off), distance_sq));
}

#endif
