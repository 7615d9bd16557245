/*
 * Pressing one chunk, in two passes that hardly branch: first the pressure on each tuft, and then
 * the new press words of the blocks that feel any. pressure_avx2.c is the twin of pressure.c, eight
 * tufts at a time and with the same bits.
 */
#ifndef GW_GRASS_PRESSURE_H
#define GW_GRASS_PRESSURE_H

#include "base/simd8.h"
#include "grass/state.h"

/* Less than this is lost in the rounding of a stored lean. */
#define LEAST_PRESS 0.02f

/* An upright cylinder that moves along a segment, as one field feels it. */
typedef struct stroke {
    gw_vec3 from, span;     /* Of the middle of its base. */
    float ruler_x, ruler_z; /* The horizontal span over its squared length, or 0. */
    float height;
    float reach;     /* Its radius and the field's `press_margin`. */
    float softness;  /* 1 over that margin. */
    float parting;   /* How strongly it parts grass, for each metre from its axis. */
    gw_vec3 heading; /* Horizontal and unit, or 0 for a walker that stands. */
    float turn;      /* As a pressure's. */
    float grass_height;
    bool is_low;   /* It passes through the lowest third of every tuft of the chunk. */
    bool is_dense; /* It reaches so many chunks that their `lying` words are worth keeping. */
} stroke;

/* What pushes the tufts of a chunk. */
typedef struct pressure {
    float way_x[GW_CHUNK_TUFTS], way_z[GW_CHUNK_TUFTS]; /* Of any length. */
    float amount[GW_CHUNK_TUFTS];
    uint32_t blocks; /* A bit for each block in which an amount is above LEAST_PRESS. */
    float turn;      /* How far it turns tufts that already lean, from 0 to 1. */
    bool all_lie;    /* Every tuft is known to be pressed, and not yet to rise. */
    uint32_t stamp;
    grass_timing timing;
} pressure;

/* Fills in the ways, the amounts and `blocks`. */
void gw_stroke_pressure(const tuft_chunk *chunk, const stroke *by, pressure *push);

/*
 * A tuft that already leans further is left alone. Any other turns toward the pressure and then
 * goes on along it until it leans by its amount, so that its motion has no jump. Returns whether
 * any of the chunk's `words` was set. Outside `blocks`, the amounts must be at most LEAST_PRESS.
 */
bool gw_apply_pressure(const pressure *push, uint32_t *words);

/*
 * In thick grass most of the chunks that a walker reaches lie flatter than its margin would press
 * them. One word tells that without reading them: the least stored lean, over the oldest stamp.
 */
uint32_t gw_lying_word(const grass_timing *timing, const uint32_t *words);

static inline uint32_t lying_word(const grass_timing *timing, float least_lean_sq,
                                  uint32_t most_stamps)
{
    uint32_t oldest =
        ((uint32_t)(int32_t)timing->stamp_low + STAMP_RATE - most_stamps) & PRESS_STAMP_MASK;
    return (uint32_t)(int32_t)min_f(sqrtf(least_lean_sq), LEAN_SCALE) << 16 | oldest;
}

/* No tuft of the chunk leans less than this now. */
static inline float least_lean(const grass_timing *timing, uint32_t lying)
{
    uint32_t stamps =
        ((uint32_t)(int32_t)timing->stamp_low + STAMP_RATE - lying) & PRESS_STAMP_MASK;
    bool has_not_risen = (float)(int32_t)stamps + 2 <= (timing->recovery_delay + 1) * STAMP_RATE;
    return (float)(int32_t)(has_not_risen * (lying >> 16)) * (1 / LEAN_SCALE);
}

#ifdef GW_AVX2
uint32_t gw_lying_word_avx2(const grass_timing *timing, const uint32_t *words);
void gw_stroke_pressure_avx2(const tuft_chunk *chunk, const stroke *by, pressure *push);
bool gw_apply_pressure_avx2(const pressure *push, uint32_t *words);
#endif

static inline f4 smoothstep(f4 t)
{
    t = saturate(t);
    return f4_mul(f4_mul(t, t), affine(3.0f, t, -2.0f));
}

static inline void set_pressure(pressure *push, uint32_t block, xz4 way, f4 amount)
{
    f4_store(push->way_x + BLOCK_TUFTS * block, way.x);
    f4_store(push->way_z + BLOCK_TUFTS * block, way.z);
    f4_store(push->amount + BLOCK_TUFTS * block, amount);
    push->blocks |= (uint32_t)(u4_lanes(f4_lt(f4_splat(LEAST_PRESS), amount)) != 0) << block;
}

#endif
