#include "grass/shadow.h"

#include "base/memory.h"

#include <string.h>

#define LAYER_COUNT 2u

struct field_shadow {
    uint32_t *words; /* For each chunk, its press words and then its harm words. */
    uint32_t chunk_count;
    /* The serial of the field whose edit flags say where the two differ, or 0 to compare all. */
    uint32_t follows;
    grass_field *field; /* The one in its place now, or NULL. */
};

static const uint32_t zeros[GW_CHUNK_TUFTS];

static uint32_t *shadow_words(const field_shadow *shadow, uint32_t index)
{
    return shadow->words + (size_t)index * GW_CHUNK_TUFTS;
}

static bool grow(field_shadow *shadow, uint32_t chunk_count, const gw_allocator *allocator)
{
    if (shadow->chunk_count >= chunk_count) {
        return true;
    }
    uint32_t *larger = gw_reallocate(allocator, shadow->words, shadow->chunk_count, chunk_count,
                                     LAYER_COUNT * LAYER_BYTES);
    if (!larger) {
        return false;
    }
    shadow->words = larger;
    shadow->chunk_count = chunk_count;
    return true;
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
    for (uint32_t chunk = 0;
         end && (chunk = gw_next_flagged(field->flags, CHUNK_EDITS, chunk, end)) < end; chunk++) {
        uint32_t flags = field->flags[chunk];
        for (uint32_t i = 0; i < LAYER_COUNT; i++) {
            if (flags & edit_flags(1u << i)) {
                match(system, shadow, LAYER_COUNT * chunk + i, undo);
            }
        }
        field->flags[chunk] &= (uint8_t)~CHUNK_EDITS;
    }
    if (field) {
        field->is_edited = false;
    }
}

/* NULL for a layer that the shadow's field does not have. */
static uint32_t *live_words(const field_shadow *shadow, uint32_t index)
{
    const grass_field *field = shadow->field;
    return field && index / LAYER_COUNT < field->layout->chunk_count
               ? layer_words(field, 1u << index % LAYER_COUNT, index / LAYER_COUNT)
               : NULL;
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
        if (!shadow->field && shadow->words) {
            gw_release(&system->space->allocator, shadow->words);
            *shadow = (field_shadow){0};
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
        gw_release(&system->space->allocator, system->shadows[place].words);
    }
    gw_release(&system->space->allocator, system->shadows);
    system->shadows = NULL;
    system->shadow_extent = 0;
}

const gw_bulk_type gw_grass_bulk = {checkpoint, undo, rewind_to_shadows, forget};
