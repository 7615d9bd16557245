/*
 * Four-wide SIMD on SSE2, NEON, WebAssembly and plain C. Every operation gives the same bits on
 * all four, so there are no approximate reciprocals and no fused multiply-adds here.
 * GW_NO_SIMD chooses plain C.
 */
#ifndef GW_BASE_SIMD_H
#define GW_BASE_SIMD_H

#include "base/strict_float.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#if !defined(GW_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64))
#define GW_SSE2 1
#include <emmintrin.h>
typedef __m128 f4;
typedef __m128i u4;
#elif !defined(GW_NO_SIMD) && (defined(__aarch64__) || defined(_M_ARM64))
#define GW_NEON 1
#include <arm_neon.h>
typedef float32x4_t f4;
typedef uint32x4_t u4;
#elif !defined(GW_NO_SIMD) && defined(__wasm_simd128__)
#define GW_WASM 1
#include <wasm_simd128.h>
typedef v128_t f4;
typedef v128_t u4;
#else
typedef struct f4 {
    float v[4];
} f4;
typedef struct u4 {
    uint32_t v[4];
} u4;
#endif

/* For the body of a hot loop that must be specialised by its constant arguments. */
#if defined(_MSC_VER)
#define GW_FORCE_INLINE static __forceinline
#elif defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define GW_FORCE_INLINE static inline __attribute__((always_inline))
#else
#define GW_FORCE_INLINE static inline
#endif

static inline f4 f4_splat(float x)
{
#if defined(GW_SSE2)
    return _mm_set1_ps(x);
#elif defined(GW_NEON)
    return vdupq_n_f32(x);
#elif defined(GW_WASM)
    return wasm_f32x4_splat(x);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = x;
    }
    return r;
#endif
}

/* Loads and stores need no alignment. */
static inline f4 f4_load(const float *p)
{
#if defined(GW_SSE2)
    return _mm_loadu_ps(p);
#elif defined(GW_NEON)
    return vld1q_f32(p);
#elif defined(GW_WASM)
    return wasm_v128_load(p);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = p[i];
    }
    return r;
#endif
}

static inline void f4_store(float *p, f4 a)
{
#if defined(GW_SSE2)
    _mm_storeu_ps(p, a);
#elif defined(GW_NEON)
    vst1q_f32(p, a);
#elif defined(GW_WASM)
    wasm_v128_store(p, a);
#else
    memcpy(p, a.v, sizeof a.v);
#endif
}

static inline f4 f4_add(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_add_ps(a, b);
#elif defined(GW_NEON)
    return vaddq_f32(a, b);
#elif defined(GW_WASM)
    return wasm_f32x4_add(a, b);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] + b.v[i];
    }
    return r;
#endif
}

static inline f4 f4_sub(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_sub_ps(a, b);
#elif defined(GW_NEON)
    return vsubq_f32(a, b);
#elif defined(GW_WASM)
    return wasm_f32x4_sub(a, b);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] - b.v[i];
    }
    return r;
#endif
}

static inline f4 f4_mul(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_mul_ps(a, b);
#elif defined(GW_NEON)
    return vmulq_f32(a, b);
#elif defined(GW_WASM)
    return wasm_f32x4_mul(a, b);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] * b.v[i];
    }
    return r;
#endif
}

static inline f4 f4_div(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_div_ps(a, b);
#elif defined(GW_NEON)
    return vdivq_f32(a, b);
#elif defined(GW_WASM)
    return wasm_f32x4_div(a, b);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] / b.v[i];
    }
    return r;
#endif
}

static inline f4 f4_sqrt(f4 a)
{
#if defined(GW_SSE2)
    return _mm_sqrt_ps(a);
#elif defined(GW_NEON)
    return vsqrtq_f32(a);
#elif defined(GW_WASM)
    return wasm_f32x4_sqrt(a);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = sqrtf(a.v[i]);
    }
    return r;
#endif
}

static inline f4 f4_abs(f4 a)
{
#if defined(GW_SSE2)
    return _mm_andnot_ps(_mm_set1_ps(-0.0f), a);
#elif defined(GW_NEON)
    return vabsq_f32(a);
#elif defined(GW_WASM)
    return wasm_f32x4_abs(a);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = fabsf(a.v[i]);
    }
    return r;
#endif
}

/* Like min_f and max_f, these give `b` on a tie or a NaN. */
static inline f4 f4_min(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_min_ps(a, b);
#elif defined(GW_NEON)
    return vbslq_f32(vcltq_f32(a, b), a, b);
#elif defined(GW_WASM)
    return wasm_f32x4_pmin(b, a);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] < b.v[i] ? a.v[i] : b.v[i];
    }
    return r;
#endif
}

static inline f4 f4_max(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_max_ps(a, b);
#elif defined(GW_NEON)
    return vbslq_f32(vcgtq_f32(a, b), a, b);
#elif defined(GW_WASM)
    return wasm_f32x4_pmax(b, a);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] > b.v[i] ? a.v[i] : b.v[i];
    }
    return r;
#endif
}

/* Comparisons give a mask: all ones or all zeros a lane. */
static inline u4 f4_lt(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_castps_si128(_mm_cmplt_ps(a, b));
#elif defined(GW_NEON)
    return vcltq_f32(a, b);
#elif defined(GW_WASM)
    return wasm_f32x4_lt(a, b);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] < b.v[i] ? ~0u : 0u;
    }
    return r;
#endif
}

static inline u4 f4_le(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_castps_si128(_mm_cmple_ps(a, b));
#elif defined(GW_NEON)
    return vcleq_f32(a, b);
#elif defined(GW_WASM)
    return wasm_f32x4_le(a, b);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] <= b.v[i] ? ~0u : 0u;
    }
    return r;
#endif
}

static inline u4 f4_eq(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_castps_si128(_mm_cmpeq_ps(a, b));
#elif defined(GW_NEON)
    return vceqq_f32(a, b);
#elif defined(GW_WASM)
    return wasm_f32x4_eq(a, b);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] == b.v[i] ? ~0u : 0u;
    }
    return r;
#endif
}

static inline u4 f4_bits(f4 a)
{
#if defined(GW_SSE2)
    return _mm_castps_si128(a);
#elif defined(GW_NEON)
    return vreinterpretq_u32_f32(a);
#elif defined(GW_WASM)
    return a;
#else
    u4 r;
    memcpy(&r, &a, sizeof r);
    return r;
#endif
}

static inline f4 f4_from_bits(u4 a)
{
#if defined(GW_SSE2)
    return _mm_castsi128_ps(a);
#elif defined(GW_NEON)
    return vreinterpretq_f32_u32(a);
#elif defined(GW_WASM)
    return a;
#else
    f4 r;
    memcpy(&r, &a, sizeof r);
    return r;
#endif
}

static inline f4 f4_select(u4 mask, f4 yes, f4 no)
{
#if defined(GW_SSE2)
    return _mm_or_ps(_mm_and_ps(_mm_castsi128_ps(mask), yes),
                     _mm_andnot_ps(_mm_castsi128_ps(mask), no));
#elif defined(GW_NEON)
    return vbslq_f32(mask, yes, no);
#elif defined(GW_WASM)
    return wasm_v128_bitselect(yes, no, mask);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = mask.v[i] ? yes.v[i] : no.v[i];
    }
    return r;
#endif
}

/* To and from signed integers. The value must fit an int32_t. */
static inline u4 f4_truncate(f4 a)
{
#if defined(GW_SSE2)
    return _mm_cvttps_epi32(a);
#elif defined(GW_NEON)
    return vreinterpretq_u32_s32(vcvtq_s32_f32(a));
#elif defined(GW_WASM)
    return wasm_i32x4_trunc_sat_f32x4(a);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = (uint32_t)(int32_t)a.v[i];
    }
    return r;
#endif
}

static inline f4 f4_from_int(u4 a)
{
#if defined(GW_SSE2)
    return _mm_cvtepi32_ps(a);
#elif defined(GW_NEON)
    return vcvtq_f32_s32(vreinterpretq_s32_u32(a));
#elif defined(GW_WASM)
    return wasm_f32x4_convert_i32x4(a);
#else
    f4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = (float)(int32_t)a.v[i];
    }
    return r;
#endif
}

/* a0 b0 a1 b1, and a2 b2 a3 b3. */
static inline f4 f4_zip_low(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_unpacklo_ps(a, b);
#elif defined(GW_NEON)
    return vzip1q_f32(a, b);
#elif defined(GW_WASM)
    return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
#else
    return (f4){{a.v[0], b.v[0], a.v[1], b.v[1]}};
#endif
}

static inline f4 f4_zip_high(f4 a, f4 b)
{
#if defined(GW_SSE2)
    return _mm_unpackhi_ps(a, b);
#elif defined(GW_NEON)
    return vzip2q_f32(a, b);
#elif defined(GW_WASM)
    return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
#else
    return (f4){{a.v[2], b.v[2], a.v[3], b.v[3]}};
#endif
}

static inline f4 f4_set(float x, float y, float z, float w)
{
#if defined(GW_SSE2)
    return _mm_setr_ps(x, y, z, w);
#elif defined(GW_NEON)
    const float lanes[4] = {x, y, z, w};
    return vld1q_f32(lanes);
#elif defined(GW_WASM)
    return wasm_f32x4_make(x, y, z, w);
#else
    return (f4){{x, y, z, w}};
#endif
}

static inline u4 u4_splat(uint32_t x)
{
#if defined(GW_SSE2)
    return _mm_set1_epi32((int32_t)x);
#elif defined(GW_NEON)
    return vdupq_n_u32(x);
#elif defined(GW_WASM)
    return wasm_i32x4_splat((int32_t)x);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = x;
    }
    return r;
#endif
}

static inline u4 u4_load(const uint32_t *p)
{
#if defined(GW_SSE2)
    return _mm_loadu_si128((const __m128i *)p);
#elif defined(GW_NEON)
    return vld1q_u32(p);
#elif defined(GW_WASM)
    return wasm_v128_load(p);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = p[i];
    }
    return r;
#endif
}

static inline void u4_store(uint32_t *p, u4 a)
{
#if defined(GW_SSE2)
    _mm_storeu_si128((__m128i *)p, a);
#elif defined(GW_NEON)
    vst1q_u32(p, a);
#elif defined(GW_WASM)
    wasm_v128_store(p, a);
#else
    memcpy(p, a.v, sizeof a.v);
#endif
}

static inline u4 u4_and(u4 a, u4 b)
{
#if defined(GW_SSE2)
    return _mm_and_si128(a, b);
#elif defined(GW_NEON)
    return vandq_u32(a, b);
#elif defined(GW_WASM)
    return wasm_v128_and(a, b);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] & b.v[i];
    }
    return r;
#endif
}

static inline u4 u4_or(u4 a, u4 b)
{
#if defined(GW_SSE2)
    return _mm_or_si128(a, b);
#elif defined(GW_NEON)
    return vorrq_u32(a, b);
#elif defined(GW_WASM)
    return wasm_v128_or(a, b);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] | b.v[i];
    }
    return r;
#endif
}

/* a & ~b */
static inline u4 u4_and_not(u4 a, u4 b)
{
#if defined(GW_SSE2)
    return _mm_andnot_si128(b, a);
#elif defined(GW_NEON)
    return vbicq_u32(a, b);
#elif defined(GW_WASM)
    return wasm_v128_andnot(a, b);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] & ~b.v[i];
    }
    return r;
#endif
}

static inline u4 u4_add(u4 a, u4 b)
{
#if defined(GW_SSE2)
    return _mm_add_epi32(a, b);
#elif defined(GW_NEON)
    return vaddq_u32(a, b);
#elif defined(GW_WASM)
    return wasm_i32x4_add(a, b);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] + b.v[i];
    }
    return r;
#endif
}

static inline u4 u4_sub(u4 a, u4 b)
{
#if defined(GW_SSE2)
    return _mm_sub_epi32(a, b);
#elif defined(GW_NEON)
    return vsubq_u32(a, b);
#elif defined(GW_WASM)
    return wasm_i32x4_sub(a, b);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] - b.v[i];
    }
    return r;
#endif
}

static inline u4 u4_eq(u4 a, u4 b)
{
#if defined(GW_SSE2)
    return _mm_cmpeq_epi32(a, b);
#elif defined(GW_NEON)
    return vceqq_u32(a, b);
#elif defined(GW_WASM)
    return wasm_i32x4_eq(a, b);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] == b.v[i] ? ~0u : 0u;
    }
    return r;
#endif
}

static inline u4 u4_shift_left(u4 a, int bits)
{
#if defined(GW_SSE2)
    return _mm_slli_epi32(a, bits);
#elif defined(GW_NEON)
    return vshlq_u32(a, vdupq_n_s32(bits));
#elif defined(GW_WASM)
    return wasm_i32x4_shl(a, (uint32_t)bits);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] << bits;
    }
    return r;
#endif
}

static inline u4 u4_shift_right(u4 a, int bits)
{
#if defined(GW_SSE2)
    return _mm_srli_epi32(a, bits);
#elif defined(GW_NEON)
    return vshlq_u32(a, vdupq_n_s32(-bits));
#elif defined(GW_WASM)
    return wasm_u32x4_shr(a, (uint32_t)bits);
#else
    u4 r;
    for (int i = 0; i < 4; i++) {
        r.v[i] = a.v[i] >> bits;
    }
    return r;
#endif
}

/* A mask as four bits, lane 0 lowest. */
static inline uint32_t u4_lanes(u4 mask)
{
#if defined(GW_SSE2)
    return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(mask));
#elif defined(GW_NEON)
    static const uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(weights)));
#elif defined(GW_WASM)
    return (uint32_t)wasm_i32x4_bitmask(mask);
#else
    return (mask.v[0] & 1u) | (mask.v[1] & 2u) | (mask.v[2] & 4u) | (mask.v[3] & 8u);
#endif
}

/* a + b * c, rounded twice. */
static inline f4 f4_mad(f4 a, f4 b, f4 c)
{
    return f4_add(a, f4_mul(b, c));
}

static inline f4 f4_clamp(f4 x, f4 low, f4 high)
{
    return f4_min(f4_max(x, low), high);
}

static inline float f4_largest(f4 a)
{
    a = f4_max(f4_zip_low(a, a), f4_zip_high(a, a));
    float lanes[4];
    f4_store(lanes, f4_max(f4_zip_low(a, a), f4_zip_high(a, a)));
    return lanes[0];
}

static inline void f4_transpose(f4 rows[4])
{
    f4 low02 = f4_zip_low(rows[0], rows[2]);
    f4 low13 = f4_zip_low(rows[1], rows[3]);
    f4 high02 = f4_zip_high(rows[0], rows[2]);
    f4 high13 = f4_zip_high(rows[1], rows[3]);
    rows[0] = f4_zip_low(low02, low13);
    rows[1] = f4_zip_high(low02, low13);
    rows[2] = f4_zip_low(high02, high13);
    rows[3] = f4_zip_high(high02, high13);
}

/* The lanes in which a <= b, as bits. */
static inline uint32_t f4_lanes_le(f4 a, f4 b)
{
    return u4_lanes(f4_le(a, b));
}

/* Starts loading a cache line that is about to be read. */
static inline void prefetch(const void *address)
{
#if defined(__GNUC__) && !defined(__wasm__)
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

/* The same for a record, which may lie across several. */
static inline void prefetch_all(const void *record, size_t size)
{
    for (size_t offset = 0; offset < size; offset += 64) {
        prefetch((const char *)record + offset);
    }
    prefetch((const char *)record + size - 1);
#if defined(__GNUC__) && !defined(__clang__)
    __asm__ volatile(""); /* Or gcc drops every call of a function that does nothing else. */
#endif
}

/* The lowest lane that is set in a mask of bits, of which one at least must be. */
static inline uint32_t first_lane(uint32_t lanes)
{
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctz(lanes);
#else
    uint32_t lane = 0;
    while (!(lanes >> lane & 1u)) {
        lane++;
    }
    return lane;
#endif
}

/* For four lanes as bits: the indices of those that are set, and how many they are. */
static const uint32_t lanes_in_order[16][4] = {
    {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
    {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};

static inline uint32_t lanes_set(uint32_t lanes)
{
    return (uint32_t)(0x4332322132212110ull >> (4 * lanes)) & 7u;
}

#endif
