/* Seeded random numbers. The state is one word, so it sits in any record of a snapshot. */
#ifndef GW_BASE_RANDOM_H
#define GW_BASE_RANDOM_H

#include "base/strict_float.h"

#include <stdint.h>

typedef struct gw_random {
    uint32_t state;
} gw_random;

/* A bijection in which every input bit flips about half of the output bits. */
static inline uint32_t mix_bits(uint32_t x)
{
    x = (x ^ (x >> 16)) * 0x7FEB352Du;
    x = (x ^ (x >> 15)) * 0x846CA68Bu;
    return x ^ (x >> 16);
}

/* An independent seed for item `key` of whatever `seed` stands for. */
static inline uint32_t mix_seed(uint32_t seed, uint32_t key)
{
    return mix_bits(mix_bits(seed + 0x9E3779B9u) ^ key);
}

static inline gw_random random_seeded(uint32_t seed)
{
    return (gw_random){mix_bits(seed)};
}

static inline uint32_t random_bits(gw_random *random)
{
    random->state += 0x9E3779B9u;
    return mix_bits(random->state);
}

/* In [0, 1). */
static inline float unit_from_bits(uint32_t bits)
{
    return (float)(int32_t)(bits >> 8) * (1.0f / 16777216.0f);
}

/* Draw once a statement: C leaves the order of arguments and initialisers to the compiler. */
static inline float random_unit(gw_random *random)
{
    return unit_from_bits(random_bits(random));
}

static inline float random_range(gw_random *random, float low, float high)
{
    return low + (high - low) * random_unit(random);
}

/* In [0, count). */
static inline uint32_t random_below(gw_random *random, uint32_t count)
{
    return (uint32_t)(((uint64_t)random_bits(random) * count) >> 32);
}

#endif
