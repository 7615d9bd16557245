/*
 * A field's tufts, and the system that holds the fields.
 *
 * A tuft's state is what last happened to it and when. How it stands now follows from that in
 * closed form (state.h), so a tick has nothing to integrate.
 */
#ifndef GW_GRASS_FIELD_H
#define GW_GRASS_FIELD_H

#include "base/vec4.h"
#include "level/space.h"

#include <groundwork/grass.h>

#define BLOCK_TUFTS 4u
#define CHUNK_BLOCKS (GW_CHUNK_TUFTS / BLOCK_TUFTS)
/* A 4-way tree over GW_MAX_TUFTS. */
#define MAX_TREE_DEPTH 10u
/* Of the walkers that sprites can meet in one tick. Further ones still leave trails. */
#define MAX_LISTED_WALKERS 1024u

/* A tuft before it has its place in a field. */
typedef struct seedling {
    gw_vec3 root;
    uint32_t look;
} seedling;

/* What never changes about four neighbouring tufts. Lanes past a field's last lie far away. */
typedef struct tuft_block {
    float root[3][BLOCK_TUFTS];
    uint32_t look[BLOCK_TUFTS];
} tuft_block;

/* The bounds of the roots under four chunks, or under four nodes of the level below. */
typedef struct chunk_node {
    float min[3][4];
    float max[3][4];
} chunk_node;

enum chunk_flag {
    CHUNK_PRESSED = 1,   /* Exactly when one of its press words is not 0. */
    CHUNK_HARMED = 2,    /* Likewise of its harm words. */
    CHUNK_CHANGED = 4,   /* Since the host last asked. Not state. */
    CHUNK_MAY_REGROW = 8 /* Harmed, and not known to be only cleared. Not state. */
};

typedef struct grass_field {
    gw_grass_params params;
    gw_box bounds;
    uint64_t fingerprint;
    uint64_t memory;
    tuft_block *blocks; /* Owns the one allocation that the other arrays lie in. */
    uint32_t *press;
    uint32_t *harm;
    chunk_node *nodes;
    uint8_t *flags;
    uint32_t level_start[MAX_TREE_DEPTH]; /* In `nodes`, from the level that holds the chunks. */
    uint32_t depth;
    uint32_t tuft_count;
    uint32_t chunk_count;
    uint32_t pressed_chunks;
    uint32_t harmed_chunks;
    bool changed;
} grass_field;

/* Where a walker's feet went in one tick. Only sprites are drawn from this; it is not state. */
typedef struct listed_walker {
    gw_vec3 from, to;
    float radius;
} listed_walker;

typedef struct walker_list {
    listed_walker at[MAX_LISTED_WALKERS];
    uint32_t count;
} walker_list;

struct gw_grass_system {
    const gw_space *space;
    gw_pool fields;         /* Of grass_field, which holds pointers: see snapshot.c. */
    uint32_t tick;          /* How many steps have run. */
    walker_list walkers[2]; /* Step n's are in walkers[n % 2]. */
};

/* The next field's parameters and seed. With no room for one, it fails before any work is done. */
gw_result gw_field_prepare(const gw_grass_system *system, const gw_grass_params *given,
                           gw_grass_params *params, uint32_t *seed, gw_error *error);

/* After that, orders `seedlings`, of which there is at least one, and makes a field of them. */
gw_result gw_field_add(gw_grass_system *system, const gw_grass_params *params, seedling *seedlings,
                       uint32_t count, gw_field_id *id, gw_error *error);

/* Checks the system and the handle. */
gw_result gw_field_find(const gw_grass_system *system, gw_field_id id, grass_field **field,
                        gw_error *error);

/* Notes that a chunk's words have changed, and which of its two layers now hold any. */
void gw_chunk_set_layers(grass_field *field, uint32_t chunk, uint32_t layers);

/* Zeroes the words of tufts that have come to rest or regrown. */
void gw_chunk_settle(const gw_grass_system *system, grass_field *field, uint32_t chunk);

/* NULL for a free slot. */
static inline grass_field *field_at(const gw_grass_system *system, uint32_t slot)
{
    return pool_id_at(&system->fields, slot) ? pool_at(&system->fields, slot) : NULL;
}

static inline uint32_t chunk_layers(const grass_field *field, uint32_t chunk)
{
    return field->flags[chunk] & (uint32_t)(CHUNK_PRESSED | CHUNK_HARMED);
}

static inline uint32_t flags_for(uint32_t changed_layers)
{
    return changed_layers | CHUNK_CHANGED | (changed_layers & CHUNK_HARMED ? CHUNK_MAY_REGROW : 0u);
}

/* Notes that a word of `layer` in this block was set. */
static inline void block_touched(grass_field *field, uint32_t block, uint32_t layer)
{
    uint32_t chunk = block / CHUNK_BLOCKS;
    uint32_t wanted = flags_for(layer);
    if ((field->flags[chunk] & wanted) != wanted) {
        gw_chunk_set_layers(field, chunk, chunk_layers(field, chunk) | layer);
    }
}

static inline v3x4 block_roots(const grass_field *field, uint32_t block)
{
    const tuft_block *tufts = &field->blocks[block];
    return v3x4_load(tufts->root);
}

static inline u4 block_words(const uint32_t *layer, uint32_t block)
{
    return u4_load(layer + (size_t)block * BLOCK_TUFTS);
}

static inline void block_set_words(uint32_t *layer, uint32_t block, u4 mask, u4 words)
{
    u4 kept = u4_and_not(block_words(layer, block), mask);
    u4_store(layer + (size_t)block * BLOCK_TUFTS, u4_or(kept, u4_and(words, mask)));
}

static inline gw_tuft tuft_at(const grass_field *field, uint32_t index)
{
    const tuft_block *block = &field->blocks[index / BLOCK_TUFTS];
    uint32_t lane = index % BLOCK_TUFTS;
    return (gw_tuft){v3(block->root[0][lane], block->root[1][lane], block->root[2][lane]),
                     block->look[lane], field->press[index], field->harm[index]};
}

/* How far from a sprite's root a walker's feet may be and still move it. */
float gw_sprite_reach(const gw_grass_params *params);

#endif
