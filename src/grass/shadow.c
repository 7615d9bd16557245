#include "grass/shadow.h"

#include "base/memory.h"

#include <string.h>

#define LAYER_COUNT 2u
/* Edits are listed for so many chunks at a time, so that their words can be fetched ahead. */
#define WINDOW 1024u
#define FETCH_AHEAD 4u

struct field_shadow {
    uint32_t *words[LAYER_COUNT]; /* Press, and harm. */
    uint32_t chunk_count;
    /* The serial of the field whose edit flags say where the two differ, or 0 to compare all. */
    uint32_t follows;
    grass_field *field; /* The one in its place now, or NULL. */
};

static const uint32_t zeros[GW_CHUNK_TUFTS];

static uint32_t *shadow_words(const field_shadow *shadow, uint32_t index)
{
    return shadow->words[index % LAYER_COUNT] + (size_t)(index / LAYER_COUNT) * GW_CHUNK_TUFTS;
}

static bool grow(field_shadow *shadow, uint32_t chunk_count, const gw_allocator *allocator)
{
    if (shadow->chunk_count >= chunk_count) {
        return true;
    }
    for (uint32_t i = 0; i < LAYER_COUNT; i++) {
        uint32_t *larger = gw_reallocate(allocator, shadow->words[i], shadow->chunk_count,
                                         chunk_count, LAYER_BYTES);
        if (!larger) {
            return false;
        }
        shadow->words[i] = larger;
    }
    shadow->chunk_count = chunk_count;
    return true;
}

static void release(field_shadow *shadow, const gw_allocator *allocator)
{
    for (uint32_t i = 0; i < LAYER_COUNT; i++) {
        gw_release(allocator, shadow->words[i]);
    }
    *shadow = (field_shadow){0};
}

/* Owned fields take their places by their order, as in a snapshot, and streamed ones by slot. */
bool gw_shadows_reserve(gw_grass_system *system)
{
    const gw_allocator *allocator = &system->space->allocator;
    if (!system->shadows) {
        system->shadows = gw_allocate(allocator, system->owned.capacity + system->streamed.capacity,
                                      sizeof *system->shadows);
    }
    if (!system->shadows) {
        return false;
    }
    for (uint32_t place = 0; place < system->shadow_extent; place++) {
        system->shadows[place].field = NULL;
    }
    grass_field *field;
    for (uint32_t cursor = 0, owned = 0; (field = gw_fields_next(system, &cursor));) {
        uint32_t place = is_streamed(field->id) ? field_slot(system, field->id) : owned++;
        system->shadow_extent = max_u(system->shadow_extent, place + 1);
        if (!grow(&system->shadows[place], field->layout->chunk_count, allocator)) {
            return false;
        }
        system->shadows[place].field = field;
    }
    return true;
}

/* NULL for a layer that the shadow's field does not have. */
static uint32_t *live_words(const field_shadow *shadow, uint32_t index)
{
    const grass_field *field = shadow->field;
    return field && index / LAYER_COUNT < field->layout->chunk_count
               ? layer_words(field, 1u << index % LAYER_COUNT, index / LAYER_COUNT)
               : NULL;
}

/* Lists the edited layers of some chunks, and clears their flags. */
static uint32_t take_edits(grass_field *field, uint32_t chunk, uint32_t end, uint32_t *indices)
{
    uint32_t count = 0;
    for (; (chunk = gw_next_flagged(field->flags, CHUNK_EDITS, chunk, end)) < end; chunk++) {
        for (uint32_t i = 0; i < LAYER_COUNT; i++) {
            indices[count] = LAYER_COUNT * chunk + i;
            count += (field->flags[chunk] & edit_flags(1u << i)) != 0;
        }
        field->flags[chunk] &= (uint8_t)~CHUNK_EDITS;
    }
    return count;
}

GW_FORCE_INLINE void fetch_layer(const field_shadow *shadow, uint32_t index)
{
    const uint32_t *live = live_words(shadow, index);
    for (uint32_t i = 0; i < GW_CHUNK_TUFTS; i += 16) {
        prefetch(shadow_words(shadow, index) + i);
        prefetch(live + i);
    }
}

/* Makes a layer of a shadow and of its field the same, one way or the other. */
typedef void layer_matcher(const gw_grass_system *system, field_shadow *shadow, uint32_t index,
                           gw_writer *undo);

/* Matches each layer in which a shadow and its field may differ, and clears the edit flags. */
static void match_layers(const gw_grass_system *system, field_shadow *shadow, layer_matcher *match,
                         gw_writer *undo)
{
    grass_field *field = shadow->field;
    if (!field || shadow->follows != field->serial) {
        for (uint32_t index = 0; index < LAYER_COUNT * shadow->chunk_count; index++) {
            match(system, shadow, index, undo);
        }
    }
    shadow->follows = field ? field->serial : 0;
    uint32_t end = field && field->is_edited ? field->layout->chunk_count : 0;
    for (uint32_t first = 0; first < end; first += WINDOW) {
        uint32_t indices[LAYER_COUNT * WINDOW];
        uint32_t count = take_edits(field, first, min_u(first + WINDOW, end), indices);
        for (uint32_t i = 0; i < count; i++) {
            fetch_layer(shadow, indices[min_u(i + FETCH_AHEAD, count - 1)]);
            match(system, shadow, indices[i], undo);
        }
    }
    if (field) {
        field->is_edited = false;
    }
}

static void keep_layer(const gw_grass_system *system, field_shadow *shadow, uint32_t index,
                       gw_writer *undo)
{
    const uint32_t *live = live_words(shadow, index);
    uint32_t *kept = shadow_words(shadow, index);
    if (memcmp(kept, live ? live : zeros, LAYER_BYTES) != 0) {
        gw_write_words(undo, (const uint32_t[]){(uint32_t)(shadow - system->shadows), index}, 2);
        gw_write_words(undo, kept, GW_CHUNK_TUFTS);
        memcpy(kept, live ? live : zeros, LAYER_BYTES);
    }
}

static bool checkpoint(void *object, gw_writer *undo)
{
    gw_grass_system *system = object;
    if (!gw_shadows_reserve(system)) {
        return false;
    }
    for (uint32_t place = 0; place < system->shadow_extent; place++) {
        field_shadow *shadow = &system->shadows[place];
        match_layers(system, shadow, keep_layer, undo);
        if (!shadow->field) {
            release(shadow, &system->space->allocator);
        }
    }
    return true;
}

/* A layer that a shadow has no room for is zeros both now and at the tick that is gone back to. */
static void undo(void *object, gw_reader *reader)
{
    const gw_grass_system *system = object;
    while (reader->left) {
        uint32_t header[2];
        uint32_t dropped[GW_CHUNK_TUFTS];
        gw_read_words(reader, header, 2);
        const field_shadow *shadow = &system->shadows[header[0]];
        uint32_t index = header[1];
        bool fits = index / LAYER_COUNT < shadow->chunk_count;
        gw_read_words(reader, fits ? shadow_words(shadow, index) : dropped, GW_CHUNK_TUFTS);
        if (live_words(shadow, index)) {
            shadow->field->flags[index / LAYER_COUNT] |=
                (uint8_t)edit_flags(1u << index % LAYER_COUNT);
            shadow->field->is_edited = true;
        }
    }
}

static void restore_layer(const gw_grass_system *system, field_shadow *shadow, uint32_t index,
                          gw_writer *unused)
{
    (void)system;
    (void)unused;
    uint32_t *live = live_words(shadow, index);
    const uint32_t *kept = shadow_words(shadow, index);
    if (live && memcmp(live, kept, LAYER_BYTES) != 0) {
        memcpy(live, kept, LAYER_BYTES);
        uint32_t chunk = index / LAYER_COUNT;
        uint32_t layer = 1u << index % LAYER_COUNT;
        uint32_t others = chunk_layers(shadow->field, chunk) & ~layer;
        gw_chunk_note(shadow->field, chunk,
                      memcmp(kept, zeros, LAYER_BYTES) ? others | layer : others, 0);
    }
}

static void rewind_to_shadows(void *object)
{
    const gw_grass_system *system = object;
    for (uint32_t place = 0; place < system->shadow_extent; place++) {
        match_layers(system, &system->shadows[place], restore_layer, NULL);
    }
}

static void forget(void *object)
{
    gw_grass_system *system = object;
    for (uint32_t place = 0; place < system->shadow_extent; place++) {
        release(&system->shadows[place], &system->space->allocator);
    }
    gw_release(&system->space->allocator, system->shadows);
    system->shadows = NULL;
    system->shadow_extent = 0;
}

const gw_bulk_type gw_grass_bulk = {checkpoint, undo, rewind_to_shadows, forget};
