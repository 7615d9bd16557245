/* pressure.c and lean_at for two blocks at once. Every operation is in the same order as there. */
#include "grass/pressure.h"

#ifdef GW_AVX2

typedef int32_t i8 __attribute__((vector_size(32)));

typedef struct xz8 {
    f8 x, z;
} xz8;

GW_AVX2 static inline f8 clamp8(f8 a, float low, float high)
{
    return f8_min(f8_max(a, f8_splat(low)), f8_splat(high));
}

GW_AVX2 static inline f8 dot8(xz8 a, xz8 b)
{
    return a.x * b.x + a.z * b.z;
}

GW_AVX2 static inline f8 where8(i8 mask, f8 a)
{
    return (f8)(mask & (i8)a);
}

GW_AVX2 static inline f8 bits8(i8 words, int shift, int32_t mask)
{
    return _mm256_cvtepi32_ps((__m256i)(words >> shift & mask));
}

GW_AVX2 static inline bool any8(i8 mask)
{
    return _mm256_movemask_ps((f8)mask) != 0;
}

GW_AVX2 static inline f8 depth_in_tuft8(const tuft_chunk *chunk, uint32_t first, const stroke *by,
                                        f8 t)
{
    f8 base = t * by->span.y - (f8_load(chunk->y + first) - by->from.y);
    i8 look = (i8)_mm256_loadu_si256((const __m256i *)(chunk->look + first));
    f8 size = f8_max(bits8(look, 0, 255) * (1.0f / 255.0f), f8_splat(0.001f));
    return where8(base >= -by->height,
                  clamp8(1.5f + base / (size * by->grass_height) * -1.5f, 0, 1));
}

GW_AVX2 void gw_stroke_pressure_avx2(const tuft_chunk *chunk, const stroke *by, pressure *push)
{
    const stroke s = *by;
    uint32_t blocks = 0;
    for (uint32_t block = 0; block < CHUNK_BLOCKS; block += 2) {
        uint32_t first = BLOCK_TUFTS * block;
        f8 x = f8_load(chunk->x + first) - s.from.x;
        f8 z = f8_load(chunk->z + first) - s.from.z;
        f8 t = clamp8(x * s.ruler_x + z * s.ruler_z, 0, 1);
        xz8 offset = {x - t * s.span.x, z - t * s.span.z};
        f8 inside = clamp8((s.reach - _mm256_sqrt_ps(dot8(offset, offset))) * s.softness, 0, 1);
        f8 amount = inside * inside * (3.0f + inside * -2.0f);
        if (!s.is_low) {
            amount *= depth_in_tuft8(chunk, first, &s, t);
        }
        f8_store(push->way_x + first, s.heading.x + offset.x * s.parting);
        f8_store(push->way_z + first, s.heading.z + offset.z * s.parting);
        f8_store(push->amount + first, amount);
        blocks |= (uint32_t)any8(amount > LEAST_PRESS) << block;
    }
    push->blocks = blocks | blocks << 1;
}

GW_AVX2 static inline f8 sin_turns8(f8 turns)
{
    f8 r = turns - ((turns + 12582912.0f) - 12582912.0f);
    f8 rr = r * r;
    f8 sum = 25.1321703f + rr * (-64.7928635f + rr * (66.2410292f + rr * -32.6180114f));
    return r * (0.25f - rr) * sum;
}

GW_AVX2 static inline f8 eighth_power(f8 a)
{
    a *= a;
    a *= a;
    return a * a;
}

GW_AVX2 static inline f8 spring8(const grass_timing *timing, f8 share)
{
    f8 envelope = eighth_power(eighth_power(1.0f + share * (-SPRING_DECAY / 64.0f)));
    f8 turns = share * timing->spring_turns;
    f8 swing = sin_turns8(turns + 0.25f) + sin_turns8(turns) * timing->spring_ratio;
    return f8_max(envelope * swing * (1.0f - eighth_power(share)), f8_splat(-1.0f));
}

GW_AVX2 static inline xz8 stored_lean8(i8 press, f8 scale)
{
    return (xz8){(bits8(press, 16, 255) - LEAN_ZERO) * scale,
                 (bits8(press, 24, 255) - LEAN_ZERO) * scale};
}

GW_AVX2 static inline xz8 lean8(const grass_timing *timing, i8 press)
{
    int32_t now = (int32_t)timing->stamp_low + (int32_t)STAMP_RATE;
    f8 stamps = bits8(now - (press & (int32_t)PRESS_STAMP_MASK), 0, PRESS_STAMP_MASK);
    f8 age = (timing->stamp_fraction / STAMP_RATE - 1.0f) + stamps * (1.0f / STAMP_RATE);
    f8 share = clamp8((age - timing->recovery_delay) * timing->recovery_rate, 0, 1);
    i8 is_rising = (share > 0.0f) & (press != 0);
    f8 scale = f8_splat(1.0f / LEAN_SCALE);
    if (any8(is_rising)) {
        scale = _mm256_blendv_ps(scale, scale * spring8(timing, share), (f8)is_rising);
    }
    return stored_lean8(press, where8(press != 0, scale));
}

GW_AVX2 static inline i8 lean_byte8(f8 lean, int shift)
{
    f8 stored = (LEAN_ZERO + 0.5f) + clamp8(lean, -1, 1) * LEAN_SCALE;
    return (i8)_mm256_slli_epi32(_mm256_cvttps_epi32(stored), shift);
}

GW_AVX2 static inline xz8 unit_way8(xz8 way)
{
    way.x += 1e-6f;
    f8 to_unit = 1.0f / f8_max(_mm256_sqrt_ps(dot8(way, way)), f8_splat(1e-12f));
    return (xz8){way.x * to_unit, way.z * to_unit};
}

/* Turns the lean, and returns how much further it must go along `way`. */
GW_AVX2 static inline f8 turn_lean8(xz8 *lean, xz8 way, f8 amount, float turning)
{
    f8 turn = amount * turning;
    f8 kept = 1.0f + turn * -1.0f;
    *lean =
        (xz8){lean->x * kept + way.x * (turn * amount), lean->z * kept + way.z * (turn * amount)};
    f8 along = dot8(*lean, way);
    f8 lacking = amount * amount - dot8(*lean, *lean);
    f8 further = _mm256_sqrt_ps(f8_max(lacking + along * along, f8_splat(0.0f))) - along;
    return where8(amount * (2 * LEAST_PRESS) < lacking, further);
}

/* Each step is a loop of its own, which lets the processor work on several pairs at once. */
GW_AVX2 bool gw_apply_pressure_avx2(const pressure *push, uint32_t *words)
{
    xz8 leans[CHUNK_BLOCKS / 2 + 1];
    i8 masks[CHUNK_BLOCKS / 2 + 1];
    uint32_t firsts[CHUNK_BLOCKS / 2 + 1];
    uint32_t count = 0;
    for (uint32_t left = (push->blocks | push->blocks >> 1) & 0x5555u; left; left &= left - 1) {
        uint32_t first = BLOCK_TUFTS * (uint32_t)__builtin_ctz(left);
        f8 amount = f8_load(push->amount + first);
        i8 press = (i8)_mm256_loadu_si256((const __m256i *)(words + first));
        xz8 lean = push->all_lie ? stored_lean8(press, f8_splat(1.0f / LEAN_SCALE))
                                 : lean8(&push->timing, press);
        f8 generous = amount + LEAST_PRESS;
        masks[count] = (amount > LEAST_PRESS) &
                       (f8_min(dot8(lean, lean), f8_splat(1.0f)) < generous * generous);
        leans[count] = lean;
        firsts[count] = first;
        count += any8(masks[count]);
    }
    xz8 ways[CHUNK_BLOCKS / 2];
    f8 furthers[CHUNK_BLOCKS / 2];
    for (uint32_t i = 0; i < count; i++) {
        ways[i] =
            unit_way8((xz8){f8_load(push->way_x + firsts[i]), f8_load(push->way_z + firsts[i])});
    }
    for (uint32_t i = 0; i < count; i++) {
        furthers[i] = turn_lean8(&leans[i], ways[i], f8_load(push->amount + firsts[i]), push->turn);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = firsts[i];
        xz8 lean = {leans[i].x + ways[i].x * furthers[i], leans[i].z + ways[i].z * furthers[i]};
        i8 pressed = (int32_t)push->stamp | lean_byte8(lean.x, 16) | lean_byte8(lean.z, 24);
        __m256i *at = (__m256i *)(words + first);
        _mm256_storeu_si256(
            at, _mm256_blendv_epi8(_mm256_loadu_si256(at), (__m256i)pressed, (__m256i)masks[i]));
    }
    return count != 0;
}

GW_AVX2 static inline uint32_t least_of_halves(__m256i halves)
{
    __m128i both =
        _mm_min_epu16(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
    return (uint32_t)_mm_extract_epi16(_mm_minpos_epu16(both), 0);
}

/* Each word is taken as two halves: its stamp, and its two bytes of lean. */
GW_AVX2 uint32_t gw_lying_word_avx2(const grass_timing *timing, const uint32_t *words)
{
    const __m256i none = _mm256_setzero_si256();
    const __m256i coming = _mm256_set1_epi32((int32_t)timing->stamp_low + (int32_t)STAMP_RATE + 1);
    __m256i least = _mm256_set1_epi32(-1);
    __m256i earliest = least;
    for (uint32_t first = 0; first < GW_CHUNK_TUFTS; first += 8) {
        __m256i press = _mm256_loadu_si256((const __m256i *)(words + first));
        __m256i lean = _mm256_abs_epi8(_mm256_xor_si256(press, _mm256_set1_epi8(-128)));
        lean = _mm256_min_epu8(lean, _mm256_set1_epi8(127));
        least = _mm256_min_epu16(least, _mm256_andnot_si256(_mm256_cmpeq_epi32(press, none),
                                                            _mm256_maddubs_epi16(lean, lean)));
        earliest = _mm256_min_epu16(earliest, _mm256_sub_epi16(press, coming));
    }
    return lying_word(
        timing, (float)least_of_halves(_mm256_or_si256(least, _mm256_set1_epi32(0xFFFF))),
        PRESS_STAMP_MASK - least_of_halves(_mm256_or_si256(earliest, _mm256_set1_epi32(-0x10000))));
}

#endif
