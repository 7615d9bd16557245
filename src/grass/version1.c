/*
 * The frozen reader for what version 1.0.0 saved. After the tick comes the number of fields. Each
 * is its fingerprint, its parameters, and its disturbed chunks: a word of index << 2 | layers, then
 * 64 words for each layer. A 0 ends the chunks.
 */
#include "grass/snapshot.h"
#include "grass/streaming.h"

/* The tufts that 1.0.0 grew through paving are gone, and the rest have other indices. */
static void load_reordered_chunk(grass_field *field, uint32_t old_chunk, uint32_t layers,
                                 gw_reader *reader)
{
    const gw_grass_layout *layout = field->layout;
    for (uint32_t layer = CHUNK_PRESSED; layer <= CHUNK_HARMED; layer *= 2) {
        for (uint32_t i = 0; (layers & layer) && i < GW_CHUNK_TUFTS; i++) {
            uint32_t word = gw_read_u32(reader);
            uint32_t old_index = old_chunk * GW_CHUNK_TUFTS + i;
            uint32_t index = old_index < layout->version1.tuft_count
                                 ? layout->version1.new_indices[old_index]
                                 : GW_NO_INDEX;
            if (word && index != GW_NO_INDEX) {
                layer_words(field, layer, 0)[index] = word;
                block_touched(field, index / BLOCK_TUFTS, layer);
            }
        }
    }
}

static void load_reordered_chunks(grass_field *field, gw_reader *reader)
{
    gw_chunks_wipe(field, 0, field->layout->chunk_count);
    uint32_t last_chunk = (field->layout->version1.tuft_count - 1) / GW_CHUNK_TUFTS;
    for (uint32_t word = gw_read_u32(reader); word; word = gw_read_u32(reader)) {
        if (gw_read_check(reader, (word & 3u) && word >> 2 <= last_chunk, "grass")) {
            load_reordered_chunk(field, word >> 2, word & 3u, reader);
        }
    }
}

void gw_grass_load_version1(gw_grass_system *system, gw_reader *reader)
{
    system->cursor = (gw_change_cursor){0};
    gw_streamed_clear(system);
    gw_read_match(reader, gw_read_u32(reader) == system->owned.count, "number of grass fields");
    grass_field *field;
    for (uint32_t cursor = 0;
         reader->result == GW_OK && (field = gw_fields_next(system, &cursor));) {
        const gw_grass_layout *layout = field->layout;
        gw_read_match(reader, gw_read_u64(reader) == layout->version1.fingerprint,
                      "field of grass");
        gw_pool_set_user_data(&system->owned, field->id, 0, "field", NULL);
        gw_field_load_params(system, field, reader);
        if (layout->version1.new_indices) {
            load_reordered_chunks(field, reader);
        } else {
            gw_field_load_chunks(field, reader);
        }
    }
}
