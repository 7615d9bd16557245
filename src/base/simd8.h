/*
 * Eight lanes, on x86 processors that have AVX2. A function marked GW_AVX2 may be called only when
 * cpu_has_avx2(). Each operation rounds as its twin in simd.h does, so the bits are the same.
 */
#ifndef GW_BASE_SIMD8_H
#define GW_BASE_SIMD8_H

#include "base/simd.h"

#include <stdbool.h>

/* Not on Windows, where gcc cannot align the stack for these registers. */
#if defined(GW_SSE2) && defined(__GNUC__) && !defined(_WIN32)
#include <immintrin.h>

#define GW_AVX2 __attribute__((target("avx2,bmi,popcnt"), flatten))
typedef __m256 f8;

static inline bool cpu_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
}

GW_AVX2 static inline f8 f8_splat(float x)
{
    return _mm256_set1_ps(x);
}

GW_AVX2 static inline f8 f8_load(const float *p)
{
    return _mm256_loadu_ps(p);
}

GW_AVX2 static inline void f8_store(float *p, f8 a)
{
    _mm256_storeu_ps(p, a);
}

GW_AVX2 static inline f8 f8_sub(f8 a, f8 b)
{
    return _mm256_sub_ps(a, b);
}

GW_AVX2 static inline f8 f8_mul(f8 a, f8 b)
{
    return _mm256_mul_ps(a, b);
}

GW_AVX2 static inline f8 f8_min(f8 a, f8 b)
{
    return _mm256_min_ps(a, b);
}

GW_AVX2 static inline f8 f8_max(f8 a, f8 b)
{
    return _mm256_max_ps(a, b);
}

GW_AVX2 static inline uint32_t f8_lanes_le(f8 a, f8 b)
{
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

/* Writes those of four words whose lanes are set, in order, and returns how many. It stores four.
 */
GW_AVX2 static inline uint32_t u4_pack(uint32_t *to, const uint32_t words[4], uint32_t lanes)
{
    u4_store(to, f4_bits(_mm_permutevar_ps(f4_from_bits(u4_load(words)),
                                           u4_load(lanes_in_order[lanes]))));
    return (uint32_t)__builtin_popcount(lanes);
}

#else

static inline bool cpu_has_avx2(void)
{
    return false;
}

#endif
#endif
