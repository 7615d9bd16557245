/*
 * Fire's bulk in checkpoints: the pages of flames, and the scorch marks.
 *
 * Each slot has a shadow, which holds its page as of the newest checkpoint, or zeros if it was
 * free. A checkpoint visits only the slots that were edited since. It writes the blocks that differ
 * to the undo stream, as the shadow held them, and copies the new ones over. Each scorch mark has a
 * shadow too, and goes to the stream whole.
 */
#include "base/memory.h"
#include "fire/system.h"

#include <string.h>

#define BLOCK_WORDS 16u
#define PAGE_WORDS ((uint32_t)(sizeof(fire_page) / sizeof(uint32_t)))
#define SCORCH_WORDS (sizeof(scorch_record) / sizeof(uint32_t))
#define SCORCH_SLOT GW_NO_INDEX /* In the undo stream, in place of a page's. */

static const fire_page free_page;

static uint32_t block_words(uint32_t first)
{
    return min_u(BLOCK_WORDS, PAGE_WORDS - first);
}

static uint32_t *shadow_words(const gw_fire_system *system, uint32_t slot)
{
    return (uint32_t *)(void *)&system->shadows[slot];
}

static bool reserve_scorches(gw_fire_system *system)
{
    if (!system->scorch_shadows) {
        system->scorch_shadows = gw_allocate(&system->allocator, system->space->config.max_scorches,
                                             sizeof *system->scorch_shadows);
    }
    return system->scorch_shadows != NULL;
}

/* The next edited scorch mark from `index` on, which loses its bit. */
static bool take_scorch(const gw_fire_system *system, uint32_t *index)
{
    if (!next_bit(system->scorch_edits, system->space->config.max_scorches, index)) {
        return false;
    }
    put_bit(system->scorch_edits, *index, false);
    return true;
}

static bool reserve_pages(gw_fire_system *system)
{
    uint32_t needed = system->pages.ever_used;
    if (system->shadow_count >= needed) {
        return true;
    }
    uint32_t count = min_u(needed + needed / 2, system->pages.capacity);
    fire_page *larger = gw_reallocate(&system->allocator, system->shadows, system->shadow_count,
                                      count, sizeof *larger);
    if (!larger) {
        return false;
    }
    system->shadows = larger;
    system->shadow_count = count;
    return true;
}

static void keep_page(const gw_fire_system *system, uint32_t slot, gw_writer *undo)
{
    const void *page = pool_id_at(&system->pages, slot) ? page_at(system, slot) : &free_page;
    const uint32_t *live = page;
    uint32_t *kept = shadow_words(system, slot);
    for (uint32_t first = 0; first < PAGE_WORDS; first += BLOCK_WORDS) {
        size_t bytes = block_words(first) * sizeof *kept;
        if (memcmp(kept + first, live + first, bytes) != 0) {
            gw_write_words(undo, (const uint32_t[]){slot, first}, 2);
            gw_write_words(undo, kept + first, block_words(first));
            memcpy(kept + first, live + first, bytes);
        }
    }
}

static bool checkpoint(void *object, gw_writer *undo)
{
    gw_fire_system *system = object;
    if (!reserve_pages(system) || !reserve_scorches(system)) {
        return false;
    }
    for (uint32_t slot = 0; slot < system->pages.ever_used; slot++) {
        if (system->page_edits[slot]) {
            keep_page(system, slot, undo);
            system->page_edits[slot] = 0;
        }
    }
    for (uint32_t index = 0; take_scorch(system, &index);) {
        gw_write_words(undo, (const uint32_t[]){SCORCH_SLOT, index}, 2);
        gw_write_words(undo, &system->scorch_shadows[index], SCORCH_WORDS);
        system->scorch_shadows[index] = system->scorches[index];
    }
    return true;
}

static void undo(void *object, gw_reader *reader)
{
    const gw_fire_system *system = object;
    while (reader->left) {
        uint32_t slot = gw_read_u32(reader);
        uint32_t first = gw_read_u32(reader);
        if (slot == SCORCH_SLOT) {
            gw_read_words(reader, &system->scorch_shadows[first], SCORCH_WORDS);
            edit_scorch(system, first);
        } else {
            gw_read_words(reader, shadow_words(system, slot) + first, block_words(first));
            system->page_edits[slot] = 1;
        }
    }
}

static bool stand_alike(const fire_page *a, const fire_page *b)
{
    bool alike = a->flame_count == b->flame_count;
    for (uint32_t lane = 0; alike && lane < a->flame_count; lane++) {
        gw_vec3 p = a->flames[lane].position, q = b->flames[lane].position;
        alike = p.x == q.x && p.y == q.y && p.z == q.z;
    }
    return alike;
}

static void restore_page(gw_fire_system *system, uint32_t slot)
{
    const fire_page *kept = &system->shadows[slot];
    if (pool_id_at(&system->pages, slot)) {
        /* Most pages differ only in their flames' states and times, which the grid does not hold.
         */
        if (kept->fire && stand_alike(kept, page_at(system, slot))) {
            *edit_page(system, page_at(system, slot)) = *kept;
            return;
        }
        gw_free_page(system, slot);
    }
    if (kept->fire) {
        fire_page *page = gw_page_add_at(system, slot);
        *page = *kept;
        for (uint32_t lane = 0; lane < page->flame_count; lane++) {
            gw_flame_grid_insert(system, page, &page->flames[lane]);
        }
    }
}

static void rewind_to_shadows(void *object)
{
    gw_fire_system *system = object;
    for (uint32_t slot = 0; slot < system->pages.ever_used; slot++) {
        if (system->page_edits[slot]) {
            restore_page(system, slot);
            system->page_edits[slot] = 0;
        }
    }
    for (uint32_t index = 0; take_scorch(system, &index);) {
        system->scorches[index] = system->scorch_shadows[index];
    }
}

static void forget(void *object)
{
    gw_fire_system *system = object;
    gw_release(&system->allocator, system->shadows);
    gw_pool_free_copies(&system->ground.patches, &system->allocator);
    gw_release(&system->allocator, system->scorch_shadows);
    system->shadows = NULL;
    system->scorch_shadows = NULL;
    system->shadow_count = 0;
    memset(system->page_edits, 1, system->pages.ever_used);
    edit_all_scorches(system);
}

const gw_bulk_type gw_fire_bulk = {checkpoint, undo, rewind_to_shadows, forget};
