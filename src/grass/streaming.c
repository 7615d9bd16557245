#include "grass/streaming.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static uint64_t joined(const uint32_t words[2])
{
    return words[0] | (uint64_t)words[1] << 32;
}

static layout_loan *loan_of(const gw_grass_system *system, const gw_grass_layout *layout)
{
    for (uint32_t i = 0; i < system->loan_count; i++) {
        if (system->loans[i].layout == layout) {
            return &system->loans[i];
        }
    }
    return NULL;
}

/* Of several layouts with the same tufts, it prefers one that has memory to spare. */
static layout_loan *loan_for(const gw_grass_system *system, const streamed_field *record)
{
    layout_loan *found = NULL;
    for (uint32_t i = 0; i < system->loan_count; i++) {
        layout_loan *loan = &system->loans[i];
        if (loan->layout->fingerprint == joined(record->fingerprint) && (!found || loan->spares)) {
            found = loan;
        }
    }
    return found;
}

static gw_result borrow(gw_grass_system *system, const gw_grass_layout *layout, gw_error *error)
{
    if (loan_of(system, layout)) {
        return GW_OK;
    }
    if (system->loan_count == system->loan_capacity) {
        uint32_t capacity = max_u(2 * system->loan_capacity, 16);
        layout_loan *larger = gw_allocate(&system->space->allocator, capacity, sizeof *larger);
        if (!larger) {
            return gw_fail_memory(error);
        }
        for (uint32_t i = 0; i < system->loan_count; i++) {
            larger[i] = system->loans[i];
        }
        gw_release(&system->space->allocator, system->loans);
        system->loans = larger;
        system->loan_capacity = capacity;
    }
    system->loans[system->loan_count++] = (layout_loan){layout, NULL};
    return GW_OK;
}

static void free_spares(const gw_grass_system *system, layout_loan *loan)
{
    while (loan->spares) {
        field_memory *spare = loan->spares;
        loan->spares = spare->next_spare;
        gw_release(&system->space->allocator, spare);
    }
}

void gw_loans_free(gw_grass_system *system)
{
    for (uint32_t i = 0; i < system->loan_count; i++) {
        free_spares(system, &system->loans[i]);
    }
    gw_release(&system->space->allocator, system->loans);
}

/* Zeroed, or NULL. `loan` may be NULL. */
static field_memory *take_memory(const gw_grass_system *system, const gw_grass_layout *layout,
                                 layout_loan *loan)
{
    field_memory *spare = loan ? loan->spares : NULL;
    if (!spare) {
        return gw_allocate(&system->space->allocator, gw_field_memory_size(layout), 1);
    }
    loan->spares = spare->next_spare;
    return memset(spare, 0, gw_field_memory_size(layout));
}

/* After a rollback a handle may stand for another field than a host has uploaded, so all is new. */
static void link_streamed(gw_grass_system *system, uint32_t handle, const gw_grass_layout *layout,
                          field_memory *memory, gw_part_id part)
{
    grass_field *field =
        gw_field_link(system, handle + STREAMED_HANDLE_OFFSET, layout, memory, part);
    memset(field->flags, CHUNK_CHANGED, layout->chunk_count);
    field->changed = true;
}

static void unlink_streamed(gw_grass_system *system, grass_field *field)
{
    layout_loan *loan = loan_of(system, field->layout);
    field->memory->next_spare = loan->spares;
    loan->spares = field->memory;
    gw_field_unlink(system, field);
}

void gw_streamed_remove(gw_grass_system *system, grass_field *field)
{
    unlink_streamed(system, field);
    gw_pool_remove(&system->streamed, field->id - STREAMED_HANDLE_OFFSET);
}

static gw_result add_streamed(gw_grass_system *system, const gw_grass_layout *layout, uint64_t key,
                              gw_part_id part, gw_field_id *field, gw_error *error)
{
    GW_REQUIRE(layout);
    GW_REQUIRE(field);
    if ((layout->kind == LAYOUT_FOR_PART) != (part != 0)) {
        return gw_fail(error, GW_ERROR_INVALID, "layout", "%s",
                       part
                           ? "is in world coordinates; make it with gw_grass_layout_create_for_part"
                           : "was made for a part; add it with gw_grass_add_to_part");
    }
    GW_TRY(gw_pool_check_room(&system->streamed, error));
    field_memory *memory = take_memory(system, layout, loan_of(system, layout));
    if (!memory || borrow(system, layout, NULL) != GW_OK) {
        gw_release(&system->space->allocator, memory);
        return gw_fail_memory(error);
    }
    uint32_t handle = 0;
    gw_pool_add(&system->streamed, NULL, &handle, NULL);
    *(streamed_field *)pool_at(&system->streamed, slot_of(handle)) =
        (streamed_field){{(uint32_t)layout->fingerprint, (uint32_t)(layout->fingerprint >> 32)},
                         {(uint32_t)key, (uint32_t)(key >> 32)},
                         part};
    link_streamed(system, handle, layout, memory, part);
    *field = handle + STREAMED_HANDLE_OFFSET;
    return GW_OK;
}

gw_result gw_grass_find_tile(const gw_grass_system *system, uint64_t key, gw_field_id *field,
                             gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(field);
    for (uint32_t slot = 0; slot < system->streamed.extent; slot++) {
        const streamed_field *record = pool_at(&system->streamed, slot);
        if (pool_id_at(&system->streamed, slot) && !record->part && joined(record->key) == key) {
            *field = pool_id_at(&system->streamed, slot) + STREAMED_HANDLE_OFFSET;
            return GW_OK;
        }
    }
    return gw_fail(error, GW_ERROR_NOT_FOUND, "key", "names no tile of grass");
}

gw_result gw_grass_add_tile(gw_grass_system *system, uint64_t key, const gw_grass_layout *layout,
                            gw_field_id *field, gw_error *error)
{
    GW_REQUIRE(system);
    gw_field_id other;
    if (gw_grass_find_tile(system, key, &other, NULL) == GW_OK) {
        return gw_fail(error, GW_ERROR_INVALID, "key", "already names a tile of grass");
    }
    return add_streamed(system, layout, key, 0, field, error);
}

gw_result gw_grass_remove_tile(gw_grass_system *system, uint64_t key, gw_error *error)
{
    gw_field_id field;
    GW_TRY(gw_grass_find_tile(system, key, &field, error));
    return gw_grass_remove(system, field, error);
}

gw_result gw_grass_add_to_part(gw_grass_system *system, gw_part_id part,
                               const gw_grass_layout *layout, gw_field_id *field, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->space->pools[GW_THING_PART], part, "part", error));
    return add_streamed(system, layout, 0, part, field, error);
}

gw_result gw_grass_add_layout(gw_grass_system *system, const gw_grass_layout *layout,
                              gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(layout);
    return borrow(system, layout, error);
}

gw_result gw_grass_release_layout(gw_grass_system *system, const gw_grass_layout *layout,
                                  gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(layout);
    layout_loan *loan = loan_of(system, layout);
    if (!loan) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "layout", "is not lent to this system");
    }
    const grass_field *field;
    for (uint32_t cursor = 0; (field = gw_fields_next(system, &cursor));) {
        if (field->layout == layout) {
            return gw_fail(error, GW_ERROR_INVALID, "layout",
                           "is in use by field %u; remove that first", field->id);
        }
    }
    free_spares(system, loan);
    *loan = system->loans[--system->loan_count];
    return GW_OK;
}

static bool matches_record(const gw_grass_system *system, const grass_field *field)
{
    const streamed_field *record = pool_find(&system->streamed, field->id - STREAMED_HANDLE_OFFSET);
    return record && record->part == field->part &&
           joined(record->fingerprint) == field->layout->fingerprint;
}

/* Unlinks each of the first `extent` fields that the pool no longer describes. */
static void unlink_strays(gw_grass_system *system, uint32_t extent)
{
    for (uint32_t slot = 0; slot < extent; slot++) {
        grass_field *field = &system->fields[system->owned.capacity + slot];
        if (field->layout && !matches_record(system, field)) {
            unlink_streamed(system, field);
        }
    }
}

static void link_record(gw_grass_system *system, uint32_t slot, gw_reader *reader)
{
    const streamed_field *record = pool_at(&system->streamed, slot);
    layout_loan *loan = loan_for(system, record);
    if (!gw_read_match(reader, loan != NULL, "layout of grass, which this system is not lent") ||
        !loan ||
        !gw_read_fits(reader, slot_of(record->part) + 1, system->space->config.max_parts,
                      "max_parts")) {
        return;
    }
    field_memory *memory = take_memory(system, loan->layout, loan);
    if (!memory) {
        reader->result = gw_fail_memory(reader->error);
        return;
    }
    link_streamed(system, pool_id_at(&system->streamed, slot), loan->layout, memory, record->part);
}

void gw_streamed_load(gw_grass_system *system, gw_reader *reader)
{
    uint32_t extent = system->streamed.extent;
    gw_pool_load(&system->streamed, reader);
    unlink_strays(system, extent);
    for (uint32_t slot = 0; slot < system->streamed.extent && reader->result == GW_OK; slot++) {
        if (pool_id_at(&system->streamed, slot) &&
            !system->fields[system->owned.capacity + slot].layout) {
            link_record(system, slot, reader);
        }
    }
}

void gw_streamed_clear(gw_grass_system *system)
{
    gw_streamed_load(system, &(gw_reader){.is_blank = true});
}
