#include "base/pool_copies.h"

#include "base/memory.h"
#include "base/vec.h"

#include <string.h>

typedef struct pool_copy {
    struct pool_copy *next;
    uint32_t checkpoint;
    uint32_t capacity; /* Of `slots`. The slots past it were never used. */
    uint8_t *slots;    /* Their handles, then generations, user data, records and parameters. */
    uint32_t stale[]; /* A bit for each slot in which it may differ, but for the pool's `edited`. */
} pool_copy;

typedef struct pool_counts {
    uint32_t ever_used, extent, count, first_free;
    uint32_t checkpoint; /* Of the copy, or 0 for a pool that was never used. */
} pool_counts;

#define SLOT_PARTS 5u

/* Returns the size of a slot in a copy. */
static size_t find_parts(const gw_pool *pool, uint32_t slot, void *at[SLOT_PARTS],
                         size_t sizes[SLOT_PARTS])
{
    sizes[0] = sizes[1] = sizeof(uint32_t);
    sizes[2] = 2 * sizeof(uint32_t);
    sizes[3] = pool->record_size;
    sizes[4] = pool->table ? pool->table->size : 0;
    at[0] = pool->ids + slot;
    at[1] = pool->generations + slot;
    at[2] = pool->user_data + 2 * slot;
    at[3] = pool_at(pool, slot);
    at[4] = pool->params + slot * sizes[4];
    return sizes[0] + sizes[1] + sizes[2] + sizes[3] + sizes[4];
}

/* For a run of slots that the copy holds. */
static void transfer(const gw_pool *pool, const pool_copy *copy, uint32_t first, uint32_t end,
                     bool to_copy)
{
    void *at[SLOT_PARTS];
    size_t sizes[SLOT_PARTS];
    find_parts(pool, first, at, sizes);
    uint8_t *array = copy->slots;
    for (uint32_t i = 0; i < SLOT_PARTS; array += copy->capacity * sizes[i++]) {
        uint8_t *kept = array + first * sizes[i];
        memcpy(to_copy ? kept : at[i], to_copy ? at[i] : kept, (end - first) * sizes[i]);
    }
}

/* Transfers the slots before `end` that have a bit. Neighbours go together. */
static void transfer_marked(const gw_pool *pool, const pool_copy *copy, const uint32_t *bits,
                            uint32_t end, bool to_copy)
{
    for (uint32_t slot = 0; next_bit(bits, end, &slot);) {
        uint32_t first = slot;
        while (slot < end && bit_at(bits, slot)) {
            slot++;
        }
        transfer(pool, copy, first, slot, to_copy);
    }
}

static void clear_slot(const gw_pool *pool, uint32_t slot)
{
    void *at[SLOT_PARTS];
    size_t sizes[SLOT_PARTS];
    find_parts(pool, slot, at, sizes);
    for (uint32_t i = 0; i < SLOT_PARTS; i++) {
        memset(at[i], 0, sizes[i]);
    }
}

/* Moves the pool's edits into every copy's `stale`, and returns that checkpoint's copy or NULL. */
static pool_copy *tell_copies(const gw_pool *pool, uint32_t checkpoint)
{
    pool_copy *found = NULL;
    uint32_t words = bit_words(pool->capacity);
    for (pool_copy *copy = pool->copies; copy; copy = copy->next) {
        for (uint32_t i = 0; i < words; i++) {
            copy->stale[i] |= pool->edited[i];
        }
        found = copy->checkpoint == checkpoint ? copy : found;
    }
    memset(pool->edited, 0, words * sizeof *pool->edited);
    return found;
}

/* NULL when out of memory. */
static pool_copy *copy_with_room(gw_pool *pool, const gw_writer *writer)
{
    size_t bit_bytes = bit_words(pool->capacity) * sizeof(uint32_t);
    pool_copy *copy = tell_copies(pool, writer->checkpoint);
    if (!copy && (copy = gw_allocate(writer->allocator, 1, sizeof *copy + bit_bytes)) != NULL) {
        copy->next = pool->copies;
        copy->checkpoint = writer->checkpoint;
        pool->copies = copy;
    }
    if (!copy || copy->capacity >= pool->ever_used) {
        return copy;
    }
    void *at[SLOT_PARTS];
    size_t sizes[SLOT_PARTS];
    uint32_t capacity = min_u(pool->ever_used + pool->ever_used / 4, pool->capacity);
    uint8_t *larger = gw_allocate(writer->allocator, capacity, find_parts(pool, 0, at, sizes));
    if (!larger) {
        return NULL;
    }
    gw_release(writer->allocator, copy->slots);
    memset(copy->stale, 255, bit_words(pool->ever_used) * sizeof(uint32_t));
    copy->slots = larger;
    copy->capacity = capacity;
    return copy;
}

void gw_pool_save_edits(const gw_pool *pool, gw_writer *writer)
{
    if (!writer->checkpoint) {
        gw_pool_save(pool, writer);
        return;
    }
    /* The copies are not the pool's state. */
    pool_copy *copy = pool->ever_used ? copy_with_room((gw_pool *)pool, writer) : NULL;
    writer->lacks_memory |= pool->ever_used && !copy;
    if (copy) {
        transfer_marked(pool, copy, copy->stale, copy->capacity, true);
        memset(copy->stale, 0, bit_words(pool->capacity) * sizeof(uint32_t));
    }
    const pool_counts counts = {pool->ever_used, pool->extent, pool->count, pool->first_free,
                                copy ? copy->checkpoint : 0};
    gw_write_words(writer, &counts, sizeof counts / sizeof(uint32_t));
}

void gw_pool_rewind(gw_pool *pool, gw_reader *reader, const pool_watcher *watcher)
{
    pool_counts counts;
    gw_read_words(reader, &counts, sizeof counts / sizeof(uint32_t));
    if (reader->result != GW_OK || !(counts.ever_used | pool->ever_used)) {
        return;
    }
    /* What goes back is an edit for every other copy. */
    const pool_copy *copy = tell_copies(pool, counts.checkpoint);
    uint32_t end = max_u(counts.ever_used, pool->ever_used);
    for (uint32_t i = 0; i < bit_words(end); i++) {
        pool->edited[i] = copy ? copy->stale[i] : ~0u;
    }
    for (uint32_t slot = 0; next_bit(pool->edited, end, &slot); slot++) {
        watcher->before(watcher->context, slot);
    }
    uint32_t held = copy ? min_u(copy->capacity, end) : 0;
    transfer_marked(pool, copy, pool->edited, held, false);
    for (uint32_t slot = held; next_bit(pool->edited, end, &slot); slot++) {
        clear_slot(pool, slot);
    }
    pool->ever_used = counts.ever_used;
    pool->extent = counts.extent;
    pool->count = counts.count;
    pool->first_free = counts.first_free;
    for (uint32_t slot = 0; next_bit(pool->edited, end, &slot); slot++) {
        watcher->after(watcher->context, slot);
    }
}

void gw_pool_free_copies(gw_pool *pool, const gw_allocator *allocator)
{
    while (pool->copies) {
        pool_copy *copy = pool->copies;
        pool->copies = copy->next;
        gw_release(allocator, copy->slots);
        gw_release(allocator, copy);
    }
}
