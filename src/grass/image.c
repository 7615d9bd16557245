/*
 * An image is a copy of every field's words that is cheap to bring up to date or to go back to.
 *
 * Each layer of a chunk has an edition, which is 0 until it is first written. Whenever an image is
 * saved or loaded, the layers that were edited since the last time get a new one, which no other
 * field shares. So equal editions of a chunk mean equal words, in any field or image, and only the
 * rest are copied. Images may therefore be saved and loaded in any order.
 */
#include "base/error.h"
#include "base/memory.h"
#include "grass/field.h"
#include "grass/hooks.h"

#include <string.h>

#define LAYER_COUNT 2u

typedef struct field_image {
    uint32_t *editions; /* As a field's. It owns the allocation that the other arrays lie in. */
    uint32_t *words;    /* Those of the layer with each edition. */
    uint8_t *layers;
    uint32_t chunk_count;
    uint32_t edition; /* As a field's. */
} field_image;

struct gw_grass_image {
    gw_allocator allocator;
    uint32_t count;
    field_image fields[];
};

void gw_grass_image_destroy(gw_grass_image *image)
{
    if (!image) {
        return;
    }
    for (uint32_t i = 0; i < image->count; i++) {
        gw_release(&image->allocator, image->fields[i].editions);
    }
    gw_release(&image->allocator, image);
}

static void stamp_edits(gw_grass_system *system, grass_field *field)
{
    if (!field->is_edited) {
        return;
    }
    field->is_edited = false;
    field->edition = system->last_edition = max_u(system->last_edition + 1, 1);
    uint32_t end = field->layout->chunk_count;
    for (uint32_t chunk = 0; (chunk = gw_next_flagged(field, CHUNK_EDITS, chunk, end)) < end;
         chunk++) {
        for (uint32_t i = 0; i < LAYER_COUNT; i++) {
            if (field->flags[chunk] & edit_flags(1u << i)) {
                field->editions[LAYER_COUNT * chunk + i] = field->edition;
            }
        }
        field->flags[chunk] &= (uint8_t)~CHUNK_EDITS;
    }
}

/* The first layer from `index` on whose editions differ, or the count of layers. */
static uint32_t next_difference(const grass_field *field, const field_image *image, uint32_t index)
{
    uint32_t end = LAYER_COUNT * image->chunk_count;
    for (; index + 4 <= end; index += 4) {
        uint32_t same =
            u4_lanes(u4_eq(u4_load(field->editions + index), u4_load(image->editions + index)));
        if (same != 15u) {
            return index + first_lane(~same & 15u);
        }
    }
    while (index < end && field->editions[index] == image->editions[index]) {
        index++;
    }
    return index;
}

/* Copies the layers that differ, from the field to its image or back. */
static void copy_differences(grass_field *field, field_image *image, bool to_image)
{
    uint32_t end = LAYER_COUNT * image->chunk_count;
    for (uint32_t index = 0; (index = next_difference(field, image, index)) < end; index++) {
        uint32_t chunk = index / LAYER_COUNT;
        uint32_t *live = layer_words(field, 1u << index % LAYER_COUNT, chunk);
        uint32_t *kept = image->words + (size_t)index * GW_CHUNK_TUFTS;
        if (to_image) {
            memcpy(kept, live, LAYER_BYTES);
            image->editions[index] = field->editions[index];
            image->layers[chunk] = (uint8_t)chunk_layers(field, chunk);
        } else {
            memcpy(live, kept, LAYER_BYTES);
            field->editions[index] = image->editions[index];
            gw_chunk_note(field, chunk, image->layers[chunk], 0);
        }
    }
}

/* Gives it room for exactly `chunk_count` chunks, of which there may be none. */
static bool resize(field_image *image, uint32_t chunk_count, const gw_allocator *allocator)
{
    if (image->chunk_count == chunk_count) {
        return true;
    }
    gw_release(allocator, image->editions);
    *image = (field_image){0};
    size_t layers = (size_t)LAYER_COUNT * chunk_count;
    uint32_t *memory =
        layers ? gw_allocate(allocator, layers * (sizeof(uint32_t) + LAYER_BYTES) + chunk_count, 1)
               : NULL;
    if (memory) {
        uint32_t *words = memory + layers;
        *image = (field_image){memory, words, (uint8_t *)(words + layers * GW_CHUNK_TUFTS),
                               chunk_count, 0};
    }
    return memory || !layers;
}

/* Owned fields are known by their order, as in a snapshot, and streamed ones by their slot. */
static uint32_t place_in_image(const gw_grass_system *system, const grass_field *field,
                               uint32_t *owned_so_far)
{
    return is_streamed(field->id) ? field_slot(system, field->id) : (*owned_so_far)++;
}

gw_result gw_grass_image_save(gw_grass_system *system, gw_grass_image **image, gw_error *error)
{
    const gw_allocator *allocator = &system->space->allocator;
    if (!*image) {
        uint32_t count = system->owned.capacity + system->streamed.capacity;
        *image = gw_allocate(allocator, sizeof **image + count * sizeof(field_image), 1);
        if (!*image) {
            return gw_fail_memory(error);
        }
        (*image)->allocator = *allocator;
        (*image)->count = count;
    }
    for (uint32_t slot = 0; slot < system->streamed.ever_used; slot++) {
        if (!pool_id_at(&system->streamed, slot)) {
            resize(&(*image)->fields[system->owned.capacity + slot], 0, allocator);
        }
    }
    grass_field *field;
    for (uint32_t cursor = 0, owned = 0; (field = gw_fields_next(system, &cursor));) {
        field_image *kept = &(*image)->fields[place_in_image(system, field, &owned)];
        if (!resize(kept, field->layout->chunk_count, allocator)) {
            return gw_fail_memory(error);
        }
        stamp_edits(system, field);
        if (kept->edition != field->edition) {
            copy_differences(field, kept, true);
            kept->edition = field->edition;
        }
    }
    return GW_OK;
}

void gw_grass_image_load(gw_grass_system *system, gw_grass_image *image)
{
    grass_field *field;
    for (uint32_t cursor = 0, owned = 0; (field = gw_fields_next(system, &cursor));) {
        field_image *kept = &image->fields[place_in_image(system, field, &owned)];
        stamp_edits(system, field);
        if (kept->edition != field->edition) {
            copy_differences(field, kept, false);
            field->edition = kept->edition;
        }
    }
}
