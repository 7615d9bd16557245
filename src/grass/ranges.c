/* Reading a field by ranges of chunks. */
#include "grass/ranges.h"

#include "base/error.h"
#include "grass/draw.h"

gw_result gw_range_read(const grass_field *field, const gw_chunk_range *range, uint32_t *first,
                        uint32_t *count, gw_error *error)
{
    gw_chunk_range chunks = range ? *range : (gw_chunk_range){0, field->layout->chunk_count};
    if (chunks.first > field->layout->chunk_count ||
        chunks.count > field->layout->chunk_count - chunks.first) {
        return gw_fail(error, GW_ERROR_INVALID, "range",
                       "is %u chunks from %u, and the field has %u", chunks.count, chunks.first,
                       field->layout->chunk_count);
    }
    *first = min_u(chunks.first * GW_CHUNK_TUFTS, field->layout->tuft_count);
    *count = min_u(chunks.count * GW_CHUNK_TUFTS, field->layout->tuft_count - *first);
    return GW_OK;
}

gw_result gw_grass_get_tufts(const gw_grass_system *system, gw_field_id field,
                             const gw_chunk_range *range, gw_tuft *tufts, uint32_t capacity,
                             uint32_t *count, gw_error *error)
{
    grass_field *found;
    uint32_t first;
    uint32_t needed;
    GW_TRY(gw_field_find(system, field, &found, error));
    GW_TRY(gw_range_read(found, range, &first, &needed, error));
    GW_TRY(gw_check_buffer(tufts, capacity, needed, count, error));
    for (uint32_t i = 0; tufts && i < needed; i++) {
        tufts[i] = tuft_at(found, first + i);
    }
    return GW_OK;
}

gw_result gw_grass_take_changes(gw_grass_system *system, gw_field_id field, gw_chunk_range *ranges,
                                uint32_t capacity, uint32_t *count, gw_error *error)
{
    grass_field *found;
    GW_TRY(gw_field_find(system, field, &found, error));
    range_list list = {.ranges = ranges, .capacity = capacity};
    for (uint32_t chunk = 0; found->changed && chunk < found->layout->chunk_count; chunk++) {
        if (found->flags[chunk] & CHUNK_CHANGED) {
            range_list_add(&list, chunk);
        }
    }
    GW_TRY(gw_check_buffer(ranges, capacity, list.count, count, error));
    if (!ranges) {
        return GW_OK;
    }
    for (uint32_t i = 0; i < list.count; i++) {
        for (uint32_t chunk = ranges[i].first; chunk < ranges[i].first + ranges[i].count; chunk++) {
            found->flags[chunk] &= (uint8_t)~CHUNK_CHANGED;
        }
    }
    found->changed = false;
    return GW_OK;
}
