/*
 * A snapshot names each field's layout by its fingerprint, and holds only the layers of chunks that
 * are not pristine. Every value of a press or harm word has a meaning, so a loader need not check
 * them. Owned fields must already be there; streamed ones are made and removed to match.
 */
#include "grass/snapshot.h"

#include "base/error.h"
#include "grass/hooks.h"
#include "grass/shadow.h"
#include "grass/streaming.h"

#include <string.h>

static uint32_t next_disturbed(const grass_field *field, uint32_t chunk, uint32_t end)
{
    bool is_pristine = !field->pressed_chunks && !field->harmed_chunks;
    return is_pristine ? end : gw_next_flagged(field->flags, ALL_LAYERS, chunk, end);
}

/* Each chunk is a word of its index and its layers, then those layers. A 0 ends the list. */
static void save_chunks(const grass_field *field, gw_writer *writer)
{
    uint32_t end = field->layout->chunk_count;
    for (uint32_t chunk = 0; (chunk = next_disturbed(field, chunk, end)) < end; chunk++) {
        uint32_t layers = chunk_layers(field, chunk);
        gw_write_u32(writer, chunk << LAYER_BITS | layers);
        for (uint32_t layer = CHUNK_PRESSED; layer <= CHUNK_HARMED; layer *= 2) {
            if (layers & layer) {
                gw_write_words(writer, layer_words(field, layer, chunk), GW_CHUNK_TUFTS);
            }
        }
    }
    gw_write_u32(writer, 0);
}

void gw_grass_save(const gw_grass_system *system, gw_writer *writer)
{
    gw_write_u32(writer, system->tick);
    gw_write_array(writer, &system->cursor, 1, sizeof system->cursor);
    gw_write_u32(writer, system->owned.count);
    gw_pool_save(&system->streamed, writer);
    const grass_field *field;
    for (uint32_t cursor = 0; (field = gw_fields_next(system, &cursor));) {
        if (!is_streamed(field->id)) {
            uint64_t user_data = 0;
            gw_pool_get_user_data(&system->owned, field->id, &user_data, "field", NULL);
            gw_write_u64(writer, field->layout->fingerprint);
            gw_write_u64(writer, writer->omits_user_data ? 0 : user_data);
        }
        gw_write_params(writer, &field->params);
        if (!writer->checkpoint) {
            save_chunks(field, writer);
        }
    }
}

static void wipe_layers(grass_field *field, uint32_t chunk, uint32_t layers)
{
    for (uint32_t layer = CHUNK_PRESSED; layer <= CHUNK_HARMED; layer *= 2) {
        if (layers & layer) {
            memset(layer_words(field, layer, chunk), 0, LAYER_BYTES);
        }
    }
}

void gw_chunks_wipe(grass_field *field, uint32_t first, uint32_t end)
{
    for (uint32_t chunk = first; (chunk = next_disturbed(field, chunk, end)) < end; chunk++) {
        wipe_layers(field, chunk, chunk_layers(field, chunk));
        gw_chunk_note(field, chunk, 0, chunk_layers(field, chunk));
    }
}

static bool is_blank(const uint32_t *words)
{
    uint32_t i = 0;
    while (i < GW_CHUNK_TUFTS && !words[i]) {
        i++;
    }
    return i == GW_CHUNK_TUFTS;
}

static void load_chunk(grass_field *field, uint32_t chunk, uint32_t layers, gw_reader *reader)
{
    uint32_t edited = layers ^ chunk_layers(field, chunk);
    wipe_layers(field, chunk, chunk_layers(field, chunk) & ~layers);
    for (uint32_t layer = CHUNK_PRESSED; layer <= CHUNK_HARMED; layer *= 2) {
        if (!(layers & layer)) {
            continue;
        }
        uint32_t words[GW_CHUNK_TUFTS];
        gw_read_words(reader, words, GW_CHUNK_TUFTS);
        layers &= is_blank(words) ? ~layer : ALL_LAYERS;
        if (memcmp(layer_words(field, layer, chunk), words, LAYER_BYTES) != 0) {
            memcpy(layer_words(field, layer, chunk), words, LAYER_BYTES);
            edited |= layer;
        }
    }
    if (edited) {
        gw_chunk_note(field, chunk, layers, edited);
    }
}

void gw_field_load_params(gw_grass_system *system, grass_field *field, gw_reader *reader)
{
    gw_read_params(reader, gw_grass_params_table(), &field->params);
    if (reader->result == GW_OK) {
        gw_field_note_reach(system, field);
    }
    field->moved_tick = 0;
}

void gw_field_load_chunks(grass_field *field, gw_reader *reader)
{
    uint32_t chunk_count = field->layout->chunk_count;
    uint32_t least = 0;
    for (uint32_t word = gw_read_u32(reader); word; word = gw_read_u32(reader)) {
        uint32_t chunk = word >> LAYER_BITS;
        uint32_t layers = word & ALL_LAYERS;
        if (!gw_read_check(reader, layers && chunk >= least && chunk < chunk_count, "grass")) {
            return;
        }
        gw_chunks_wipe(field, least, chunk);
        load_chunk(field, chunk, layers, reader);
        least = chunk + 1;
    }
    if (reader->result == GW_OK) {
        gw_chunks_wipe(field, least, chunk_count);
    }
}

void gw_grass_load(gw_grass_system *system, gw_reader *reader)
{
    system->tick = gw_read_u32(reader);
    system->walkers[0].count = system->walkers[1].count = 0;
    if (reader->version == 1) {
        gw_grass_load_version1(system, reader);
        return;
    }
    gw_read_record(reader, &system->cursor, sizeof system->cursor);
    if (!gw_read_match(reader, gw_read_u32(reader) == system->owned.count,
                       "number of grass fields")) {
        return;
    }
    gw_streamed_load(system, reader);
    grass_field *field;
    for (uint32_t cursor = 0;
         reader->result == GW_OK && (field = gw_fields_next(system, &cursor));) {
        if (!is_streamed(field->id)) {
            gw_read_match(reader, gw_read_u64(reader) == field->layout->fingerprint,
                          "field of grass");
            gw_pool_set_user_data(&system->owned, field->id, gw_read_u64(reader), "field", NULL);
        }
        gw_field_load_params(system, field, reader);
        if (!reader->is_checkpoint) {
            gw_field_load_chunks(field, reader);
        }
    }
    if (reader->is_checkpoint && reader->result == GW_OK && !gw_shadows_reserve(system)) {
        reader->result = gw_fail_memory(reader->error);
    }
}
