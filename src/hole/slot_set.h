/* A set of pool slots, a bit each. Walking it gives an order that is the same on every machine. */
#ifndef GW_HOLE_SLOT_SET_H
#define GW_HOLE_SLOT_SET_H

#include "base/bits.h"
#include "base/memory.h"

#include <stdbool.h>
#include <string.h>

typedef struct gw_slot_set {
    uint32_t *words;
    uint32_t word_count; /* No word from here on has a bit set. */
} gw_slot_set;

static inline bool slot_set_init(gw_slot_set *set, const gw_allocator *allocator, uint32_t capacity)
{
    *set = (gw_slot_set){gw_allocate(allocator, (capacity + 31) / 32, sizeof *set->words), 0};
    return set->words != NULL;
}

static inline void slot_set_add(gw_slot_set *set, uint32_t slot)
{
    set->words[slot / 32] |= 1u << slot % 32;
    set->word_count = slot / 32 < set->word_count ? set->word_count : slot / 32 + 1;
}

static inline void slot_set_remove(gw_slot_set *set, uint32_t slot)
{
    set->words[slot / 32] &= ~(1u << slot % 32);
}

static inline bool slot_set_has(const gw_slot_set *set, uint32_t slot)
{
    return (set->words[slot / 32] >> slot % 32 & 1u) != 0;
}

static inline void slot_set_clear(gw_slot_set *set)
{
    memset(set->words, 0, set->word_count * sizeof *set->words);
    set->word_count = 0;
}

/*
 * Moves `slot` up to the next member, itself included, or returns false.
 *
 *     for (uint32_t slot = 0; slot_set_next(&set, &slot); slot++) { ... }
 */
static inline bool slot_set_next(const gw_slot_set *set, uint32_t *slot)
{
    return next_bit(set->words, 32 * set->word_count, slot);
}

static inline uint32_t slot_set_count(const gw_slot_set *set)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot_set_next(set, &slot); slot++) {
        count++;
    }
    return count;
}

#endif
