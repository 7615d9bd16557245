/*
 * Checkpoints: snapshots that stay in the world, for rollback.
 *
 * They need no checksum and no checks, so small state is plainly copied. A system with a bulk keeps
 * a shadow of it instead, and each checkpoint holds only the way back to the one before. Things,
 * patches and fuel are in between; see base/pool_copies.h.
 */
#include "base/error.h"
#include "base/memory.h"
#include "base/pool_copies.h"
#include "world/burning.h"

#include <string.h>

typedef struct checkpoint {
    uint32_t tick;
    bool is_backup; /* A rewind took it, to undo a failure. The next checkpoint replaces it. */
    gw_writer state;
    /* Runs of words, each followed by its length in bytes and its system's row. */
    gw_writer undo;
} checkpoint;

/* Oldest first. Those past `count` are kept for their buffers. */
struct gw_checkpoints {
    uint32_t count;
    checkpoint *at[GW_MAX_CHECKPOINTS + 1];
};

static const gw_bulk_type *bulk_of(const gw_world *world, uint32_t row)
{
    return world->systems[row].system ? world->systems[row].type->bulk : NULL;
}

static void forget_all(gw_world *world)
{
    const gw_allocator *allocator = &world->space->allocator;
    struct gw_checkpoints *list = world->checkpoints;
    for (uint32_t i = 0; list && i <= GW_MAX_CHECKPOINTS && list->at[i]; i++) {
        gw_release(allocator, list->at[i]->state.buffer);
        gw_release(allocator, list->at[i]->undo.buffer);
        gw_release(allocator, list->at[i]);
    }
    gw_release(allocator, list);
    world->checkpoints = NULL;
    for (uint32_t kind = 0; kind < GW_THING_KINDS; kind++) {
        gw_pool_free_copies(&world->space->pools[kind], allocator);
    }
    if (world->burning) {
        gw_pool_free_copies(&world->burning->fuels, allocator);
    }
    for (uint32_t row = 0; row < GW_SYSTEM_COUNT; row++) {
        if (bulk_of(world, row)) {
            bulk_of(world, row)->forget(world->systems[row].system);
        }
    }
}

static void drop_oldest(struct gw_checkpoints *list)
{
    checkpoint *oldest = list->at[0];
    memmove(list->at, list->at + 1, --list->count * sizeof(checkpoint *));
    list->at[list->count] = oldest;
}

/* NULL when out of memory. */
static checkpoint *append(gw_world *world)
{
    const gw_allocator *allocator = &world->space->allocator;
    checkpoint **next = &world->checkpoints->at[world->checkpoints->count];
    if (!*next && (*next = gw_allocate(allocator, 1, sizeof **next)) != NULL) {
        (*next)->state.checkpoint = world->checkpoints->count + 1;
    }
    if (*next) {
        (*next)->state.allocator = (*next)->undo.allocator = allocator;
        (*next)->undo.size = 0;
        world->checkpoints->count++;
    }
    return *next;
}

/* A checkpoint that is written again keeps its earlier runs of undo, under the new ones. */
static bool write_checkpoint(gw_world *world, checkpoint *into)
{
    for (uint32_t row = 0; row < GW_SYSTEM_COUNT; row++) {
        size_t start = into->undo.size;
        if (!bulk_of(world, row)) {
            continue;
        }
        if (!bulk_of(world, row)->checkpoint(world->systems[row].system, &into->undo)) {
            return false;
        }
        if (into->undo.size != start) {
            gw_write_words(&into->undo,
                           (const uint32_t[]){(uint32_t)(into->undo.size - start), row}, 2);
        }
    }
    gw_section_list sections;
    gw_world_list_sections(world, &sections);
    into->tick = world->tick;
    into->state.size = 0;
    gw_sections_write(&sections, &into->state);
    return !into->state.lacks_memory && into->state.size <= into->state.capacity &&
           into->undo.size <= into->undo.capacity;
}

static gw_result take(gw_world *world, bool is_backup, uint32_t keep, gw_error *error)
{
    struct gw_checkpoints *list = world->checkpoints;
    checkpoint *into = list->count ? list->at[list->count - 1] : NULL;
    bool replaces = into && (into->is_backup || (!is_backup && into->tick == world->tick));
    while (list->count + !replaces > keep) {
        drop_oldest(list);
    }
    into = replaces ? into : append(world);
    if (!into || !write_checkpoint(world, into)) {
        forget_all(world);
        return gw_fail_memory(error);
    }
    into->is_backup = is_backup;
    return GW_OK;
}

gw_result gw_world_checkpoint(gw_world *world, uint32_t keep, gw_error *error)
{
    GW_REQUIRE(world);
    if (keep > GW_MAX_CHECKPOINTS) {
        return gw_fail(error, GW_ERROR_LIMIT, "keep", "is %u; the limit is %u", keep,
                       GW_MAX_CHECKPOINTS);
    }
    if (keep == 0) {
        forget_all(world);
        return GW_OK;
    }
    if (!world->checkpoints) {
        world->checkpoints = gw_allocate(&world->space->allocator, 1, sizeof *world->checkpoints);
    }
    return world->checkpoints ? take(world, false, keep, error) : gw_fail_memory(error);
}

static gw_result load(gw_world *world, const checkpoint *from, gw_error *error)
{
    gw_section_list sections;
    gw_world_list_sections(world, &sections);
    return gw_sections_read(&sections, (gw_reader){.at = from->state.buffer,
                                                   .left = from->state.size,
                                                   .error = error,
                                                   .field = "checkpoint",
                                                   .is_checkpoint = true});
}

static void undo(gw_world *world, const gw_writer *runs)
{
    for (size_t end = runs->size; end;) {
        uint32_t trailer[2];
        end -= sizeof trailer;
        gw_read_words(&(gw_reader){.at = runs->buffer + end, .left = sizeof trailer}, trailer, 2);
        end -= trailer[0];
        const gw_system_row *row = &world->systems[trailer[1]];
        row->type->bulk->undo(row->system,
                              &(gw_reader){.at = runs->buffer + end, .left = trailer[0]});
    }
}

gw_result gw_world_rewind(gw_world *world, uint32_t tick, gw_error *error)
{
    GW_REQUIRE(world);
    struct gw_checkpoints *list = world->checkpoints;
    uint32_t kept = list ? list->count : 0;
    while (kept && (list->at[kept - 1]->tick != tick || list->at[kept - 1]->is_backup)) {
        kept--;
    }
    if (!kept) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "tick", "%u has no checkpoint", tick);
    }
    GW_TRY(take(world, true, GW_MAX_CHECKPOINTS + 1, error));
    gw_result result = load(world, list->at[kept - 1], error);
    if (result == GW_OK) {
        for (; list->count > kept; list->count--) {
            undo(world, &list->at[list->count - 1]->undo);
        }
        gw_events_begin(&world->events, world->tick);
    } else {
        load(world, list->at[list->count - 1], NULL);
    }
    for (uint32_t row = 0; row < GW_SYSTEM_COUNT; row++) {
        if (bulk_of(world, row)) {
            bulk_of(world, row)->rewind(world->systems[row].system);
        }
    }
    return result;
}
