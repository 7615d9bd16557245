/*
 * A field's tufts, and the system that holds the fields.
 *
 * A tuft's state is what last happened to it and when. How it stands now follows from that in
 * closed form (state.h), so a tick has nothing to integrate.
 */
#ifndef GW_GRASS_FIELD_H
#define GW_GRASS_FIELD_H

#include "grass/layout.h"
#include "space/changes.h"

/* Of the walkers that sprites can meet in one tick. Further ones still leave trails. */
#define MAX_LISTED_WALKERS 1024u
/* A handle of the `streamed` pool is given out with this added, past any slot of the `owned`. */
#define STREAMED_HANDLE_OFFSET 1024u

enum chunk_flag {
    CHUNK_PRESSED = 1,    /* Exactly when one of its press words is not 0. */
    CHUNK_HARMED = 2,     /* Likewise of its harm words. */
    CHUNK_CHANGED = 4,    /* Since the host last asked. Not state. */
    CHUNK_MAY_REGROW = 8, /* Harmed, and not known to be only cleared. Not state. */
    CHUNK_EDITS = 48      /* A bit a layer: it has changed since the last checkpoint. Not state. */
};

#define ALL_LAYERS ((uint32_t)(CHUNK_PRESSED | CHUNK_HARMED))
#define LAYER_BYTES (GW_CHUNK_TUFTS * sizeof(uint32_t))

/* The words of one field, in one allocation: press, harm, `lying`, and two bytes a chunk. */
typedef struct field_memory {
    struct field_memory *next_spare;
    uint64_t padding;
    uint32_t words[];
} field_memory;

typedef struct grass_field {
    const gw_grass_layout *layout; /* NULL in a free slot. */
    uint32_t *press;
    uint32_t *harm;
    /* By chunk: what pressure.h knows of its press words, or 0. Not state. */
    uint32_t *lying;
    uint8_t *flags;
    uint8_t *unnoted; /* By chunk: 1 while a press on another thread has yet to reach `flags`. */
    uint32_t pressed_chunks;
    uint32_t harmed_chunks;
    gw_part_id part; /* What it rides on, or 0. Its roots are then in that part's coordinates. */
    gw_grass_params params;

    /* Not state. */
    gw_field_id id;
    field_memory *memory;
    bool changed;
    bool is_edited;        /* Some chunk has CHUNK_EDITS. */
    uint32_t serial;       /* No other field that the system has had shares it. Never 0. */
    uint32_t next_on_part; /* A slot plus one, or 0. */
    uint32_t
        moved_tick; /* `moved_from` is where its part was before the step that made this tick. */
    gw_pose moved_from;
} grass_field;

/* The record of a field that was made from a lent layout. */
typedef struct streamed_field {
    uint32_t fingerprint[2];
    uint32_t key[2]; /* A tile's. */
    gw_part_id part;
} streamed_field;

/*
 * A layout that the game has lent. The memory of its removed fields is kept until the loan ends, so
 * that neither a step nor the undoing of a failed restore allocates or frees.
 */
typedef struct layout_loan {
    const gw_grass_layout *layout;
    field_memory *spares;
} layout_loan;

/* Where a walker's feet went in one tick. Only sprites are drawn from this; it is not state. */
typedef struct listed_walker {
    gw_vec3 from, to;
    float radius;
} listed_walker;

typedef struct walker_list {
    listed_walker at[MAX_LISTED_WALKERS];
    uint32_t count;
} walker_list;

typedef struct queued_press {
    gw_capsule shape; /* A blast's is its centre and radius. */
    gw_vec3 motion;
    bool is_blast;
    uint16_t hands; /* A bit for each that may have a chunk in its reach; see press.h. */
} queued_press;

typedef struct field_shadow field_shadow;

struct gw_grass_system {
    const gw_space *space;
    gw_pool owned;    /* The handles of scattered and planted fields, which own their layouts. */
    gw_pool streamed; /* Of streamed_field: tiles, and fields on parts. */
    /* By slot: first those of `owned`, and from its capacity on those of `streamed`. */
    grass_field *fields;
    uint32_t tick; /* How many steps have run. */
    gw_change_cursor cursor;

    /* Not state. */
    gw_broad_phase still_fields; /* The bounds of those that are on no part. */
    uint32_t *first_on_part;     /* By the part's slot: a field's slot plus one, or 0. */
    uint32_t riding_count;       /* Of fields on parts. */
    float widest_reach;          /* No field feels what is further than this from its roots. */
    uint32_t last_serial;
    field_shadow *shadows; /* NULL until the first checkpoint. */
    uint32_t shadow_extent;
    layout_loan *loans;
    uint32_t loan_count, loan_capacity;
    uint32_t queue_length; /* It is 0 between calls of the public API. */
    uint32_t queue_capacity;
    queued_press *queue;
    bool is_pressing; /* Other threads may be running the queue, under `pressing_job`. */
    void *pressing_job;
    walker_list walkers[2]; /* Step n's are in walkers[n % 2]. */
};

/* The parameters and seed of a new owned field. With no room for one, it fails before any work. */
gw_result gw_field_prepare(const gw_grass_system *system, const gw_grass_params *given,
                           gw_grass_params *params, uint32_t *seed, gw_error *error);

/* After that, makes a field that owns `layout`. The layout is destroyed when this fails. */
gw_result gw_field_add_owned(gw_grass_system *system, gw_grass_layout *layout, gw_field_id *id,
                             gw_error *error);

/* The size in bytes of the field_memory for a layout. */
size_t gw_field_memory_size(const gw_grass_layout *layout);

/* Fills a free slot with a whole field in zeroed `memory`, and indexes it. */
grass_field *gw_field_link(gw_grass_system *system, gw_field_id id, const gw_grass_layout *layout,
                           field_memory *memory, gw_part_id part);
/* Frees its slot, and leaves its handle and its memory to the caller. */
void gw_field_unlink(gw_grass_system *system, grass_field *field);

/* Call it when a field's parameters have changed. */
void gw_field_note_reach(gw_grass_system *system, const grass_field *field);

/* Checks the system and the handle. */
gw_result gw_field_find(const gw_grass_system *system, gw_field_id id, grass_field **field,
                        gw_error *error);

/* Each field in order of slot, for `cursor` from 0, and then NULL. */
grass_field *gw_fields_next(const gw_grass_system *system, uint32_t *cursor);

/* Where a field is drawn. False when its part is gone. */
bool gw_field_drawn_pose(const gw_grass_system *system, const grass_field *field, float alpha,
                         gw_pose *pose);

/* Notes which `layers` of a chunk now hold any word, and that the `edited` ones have changed. */
void gw_chunk_note(grass_field *field, uint32_t chunk, uint32_t layers, uint32_t edited);
/* The same for a layer that has only gained words. A press must see to `lying` itself. */
void gw_chunk_note_more(grass_field *field, uint32_t chunk, uint32_t layer);

/* The first chunk from `chunk` up to `end` whose byte has any of `flags`, or `end`. */
uint32_t gw_next_flagged(const uint8_t *bytes, uint32_t flags, uint32_t chunk, uint32_t end);

/* Notes that a chunk's words have changed in any way, and works out its layers from them. */
void gw_chunk_refresh(grass_field *field, uint32_t chunk);

/* Zeroes the words of tufts that have come to rest or regrown. */
void gw_chunk_settle(const gw_grass_system *system, grass_field *field, uint32_t chunk);

static inline bool is_streamed(gw_field_id id)
{
    return slot_of(id) >= STREAMED_HANDLE_OFFSET;
}

static inline uint32_t field_slot(const gw_grass_system *system, gw_field_id id)
{
    return slot_of(id) + (is_streamed(id) ? system->owned.capacity - STREAMED_HANDLE_OFFSET : 0);
}

/* Where a field's part is now. NULL for a field on no part, and once its part is gone. */
static inline const gw_pose *field_pose(const gw_grass_system *system, const grass_field *field)
{
    return space_part_pose(system->space, field->part);
}

/* The words of one layer of a chunk. */
static inline uint32_t *layer_words(const grass_field *field, uint32_t layer, uint32_t chunk)
{
    return (layer == CHUNK_PRESSED ? field->press : field->harm) + (size_t)chunk * GW_CHUNK_TUFTS;
}

static inline uint32_t chunk_layers(const grass_field *field, uint32_t chunk)
{
    return field->flags[chunk] & ALL_LAYERS;
}

static inline uint32_t edit_flags(uint32_t layers)
{
    return layers << 4;
}

static inline uint32_t flags_for(uint32_t changed_layers)
{
    return changed_layers | CHUNK_CHANGED | (changed_layers & CHUNK_HARMED ? CHUNK_MAY_REGROW : 0u);
}

/* Notes that a word of `layer` in this block was set. */
static inline void block_touched(grass_field *field, uint32_t block, uint32_t layer)
{
    uint32_t chunk = block / CHUNK_BLOCKS;
    uint32_t wanted = flags_for(layer) | edit_flags(layer);
    if ((field->flags[chunk] & wanted) != wanted) {
        gw_chunk_note_more(field, chunk, layer);
    }
}

static inline v3x4 block_roots(const grass_field *field, uint32_t block)
{
    const tuft_chunk *chunk = &field->layout->chunks[block / CHUNK_BLOCKS];
    uint32_t first = block % CHUNK_BLOCKS * BLOCK_TUFTS;
    return (v3x4){f4_load(chunk->x + first), f4_load(chunk->y + first), f4_load(chunk->z + first)};
}

static inline u4 block_looks(const grass_field *field, uint32_t block)
{
    return u4_load(field->layout->chunks[block / CHUNK_BLOCKS].look +
                   block % CHUNK_BLOCKS * BLOCK_TUFTS);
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
    uint32_t look = field->layout->chunks[index / GW_CHUNK_TUFTS].look[index % GW_CHUNK_TUFTS];
    return (gw_tuft){root_at(field->layout, index), look, field->press[index], field->harm[index]};
}

/* The side of a cell of the grid on which a field is scattered, in metres. */
static inline float tuft_spacing(const grass_field *field)
{
    return 1.0f / sqrtf(field->params.density);
}

/* In such cells: no point of a full field is further from a tuft. */
#define WIDEST_GAP 1.25f

/* How far from a sprite's root a walker's feet may be and still move it. */
float gw_sprite_reach(const gw_grass_params *params);

#endif
