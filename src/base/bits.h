/* Sets of slots, one bit each. Walking a set gives an order that depends on nothing else. */
#ifndef GW_BASE_BITS_H
#define GW_BASE_BITS_H

#include "base/simd.h"

#include <stdbool.h>

static inline uint32_t bit_words(uint32_t slots)
{
    return (slots + 31) / 32;
}

static inline bool bit_at(const uint32_t *set, uint32_t slot)
{
    return set[slot / 32] >> slot % 32 & 1u;
}

static inline void put_bit(uint32_t *set, uint32_t slot, bool value)
{
    set[slot / 32] = (set[slot / 32] & ~(1u << slot % 32)) | (uint32_t)value << slot % 32;
}

/* Moves `slot` on to the first that is set, itself included. False when none before `end` is. */
static inline bool next_bit(const uint32_t *set, uint32_t end, uint32_t *slot)
{
    for (uint32_t at = *slot; at < end; at = (at | 31u) + 1) {
        uint32_t rest = set[at / 32] >> at % 32;
        if (rest) {
            *slot = at + first_lane(rest);
            return *slot < end;
        }
    }
    return false;
}

#endif
