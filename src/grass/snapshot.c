/*
 * A snapshot names each field by its fingerprint, and holds only the layers of chunks that are not
 * pristine. Every value of a press or harm word has a meaning, so a loader need not check them.
 */
#include "grass/field.h"
#include "grass/hooks.h"

#define LAYER_BITS 2u

static uint32_t *layer_words(const grass_field *field, uint32_t layer, uint32_t chunk)
{
    return (layer == CHUNK_PRESSED ? field->press : field->harm) + (size_t)chunk * GW_CHUNK_TUFTS;
}

static bool is_pristine(const grass_field *field)
{
    return !field->pressed_chunks && !field->harmed_chunks;
}

/* Each chunk is a word of its index and its layers, then those layers. A 0 ends the list. */
static void save_field(const grass_field *field, gw_writer *writer)
{
    gw_write_u64(writer, field->fingerprint);
    gw_write_params(writer, &field->params);
    for (uint32_t chunk = 0; !is_pristine(field) && chunk < field->chunk_count; chunk++) {
        uint32_t layers = chunk_layers(field, chunk);
        if (!layers) {
            continue;
        }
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
    gw_write_u32(writer, system->fields.count);
    for (uint32_t slot = 0; slot < system->fields.extent; slot++) {
        if (field_at(system, slot)) {
            save_field(field_at(system, slot), writer);
        }
    }
}

static void wipe(grass_field *field)
{
    for (uint32_t chunk = 0; !is_pristine(field); chunk++) {
        uint32_t layers = chunk_layers(field, chunk);
        for (uint32_t layer = CHUNK_PRESSED; layer <= CHUNK_HARMED; layer *= 2) {
            if (layers & layer) {
                memset(layer_words(field, layer, chunk), 0, GW_CHUNK_TUFTS * sizeof(uint32_t));
                gw_chunk_set_layers(field, chunk, 0);
            }
        }
    }
}

static void load_field(grass_field *field, gw_reader *reader)
{
    if (!gw_read_match(reader, gw_read_u64(reader) == field->fingerprint, "field of grass")) {
        return;
    }
    gw_read_params(reader, gw_grass_params_table(), &field->params);
    wipe(field);
    uint32_t least = 0;
    for (uint32_t word = gw_read_u32(reader); word; word = gw_read_u32(reader)) {
        uint32_t chunk = word >> LAYER_BITS;
        uint32_t layers = word & (CHUNK_PRESSED | CHUNK_HARMED);
        if (!gw_read_check(reader, layers && chunk >= least && chunk < field->chunk_count,
                           "grass")) {
            return;
        }
        least = chunk + 1;
        gw_chunk_set_layers(field, chunk, layers);
        for (uint32_t layer = CHUNK_PRESSED; layer <= CHUNK_HARMED; layer *= 2) {
            if (layers & layer) {
                gw_read_words(reader, layer_words(field, layer, chunk), GW_CHUNK_TUFTS);
            }
        }
    }
}

void gw_grass_load(gw_grass_system *system, gw_reader *reader)
{
    system->tick = gw_read_u32(reader);
    system->walkers[0].count = system->walkers[1].count = 0;
    gw_read_match(reader, gw_read_u32(reader) == system->fields.count, "number of grass fields");
    for (uint32_t slot = 0; slot < system->fields.extent && reader->result == GW_OK; slot++) {
        if (field_at(system, slot)) {
            load_field(field_at(system, slot), reader);
        }
    }
}
