/*
 * The bits of a tuft's three words, and how four tufts stand at a moment. shaders/grass.glsl is
 * the twin of this file.
 *
 *     look    size 8 | tint 8 | rank 8 | slope along x 4 | slope along z 4     from the lowest bit
 *     press   stamp 16 | lean x 8 | lean z 8
 *     harm    stamp 29 | kind 3
 *
 * Stamps count 64ths of a second, whatever the tick rate, and wrap. A press is erased long before
 * its stamp could come round again.
 *
 * A tuft whose ground has gone is uprooted. Its kind is then HARM_CLEARED, so that all else takes
 * it for gone, and its stamp holds the harm to which it returns with its ground:
 *
 *     stamp   that harm's stamp 26 | that harm's kind plus one 3
 */
#ifndef GW_GRASS_STATE_H
#define GW_GRASS_STATE_H

#include "grass/field.h"

#define STAMP_RATE 64u
#define PRESS_STAMP_MASK 0xFFFFu
#define HARM_STAMP_MASK 0x1FFFFFFFu
#define HARM_KIND_SHIFT 29
#define UPROOTED_KIND_SHIFT 26
#define UPROOTED_STAMP_MASK 0x3FFFFFFu
/* A lean of 1 is stored as this much above LEAN_ZERO. */
#define LEAN_SCALE 127.0f
#define LEAN_ZERO 128.0f
/* The spring's envelope falls to e^-7 in `recovery_time`. */
#define SPRING_DECAY 7.0f
/* The shares of its height that burning and pressing take from a tuft. */
#define BURNT_LOSS 0.68f
#define PRESSED_LOSS 0.75f

enum harm_kind {
    HARM_CUT = 1,
    HARM_BURNT = 2,
    HARM_TAKEN = 3,  /* Gone until it regrows. */
    HARM_CLEARED = 4 /* Gone for good. */
};

/* A time, and the rates at which a field's tufts change. These are the shaders' first uniforms. */
typedef struct grass_timing {
    float stamp_low, stamp_high;  /* 16 bits each, which a float holds exactly. */
    float stamp_fraction, pose_x; /* The second is for drawing; see draw.h. */
    float recovery_delay, recovery_rate, spring_turns, spring_ratio;
    float char_rate, regrow_delay, regrow_rate, stubble;
} grass_timing;

/* After `ticks` ticks, which need not be whole. */
grass_timing gw_grass_timing(const gw_grass_system *system, const grass_field *field, double ticks);

static inline grass_timing timing_now(const gw_grass_system *system, const grass_field *field)
{
    return gw_grass_timing(system, field, system->tick);
}

/* A horizontal vector for each of four tufts. */
typedef struct xz4 {
    f4 x, z;
} xz4;

static inline f4 xz_dot(xz4 a, xz4 b)
{
    return f4_mad(f4_mul(a.x, b.x), a.z, b.z);
}

static inline xz4 xz_scale(xz4 a, f4 s)
{
    return (xz4){f4_mul(a.x, s), f4_mul(a.z, s)};
}

/* a + b * s */
static inline xz4 xz_mad(xz4 a, xz4 b, f4 s)
{
    return (xz4){f4_mad(a.x, b.x, s), f4_mad(a.z, b.z, s)};
}

static inline xz4 xz_splat(float x, float z)
{
    return (xz4){f4_splat(x), f4_splat(z)};
}

static inline f4 times(f4 a, float s)
{
    return f4_mul(a, f4_splat(s));
}

/* offset + a * s */
static inline f4 affine(float offset, f4 a, float s)
{
    return f4_mad(f4_splat(offset), a, f4_splat(s));
}

static inline f4 saturate(f4 a)
{
    return f4_clamp(a, f4_splat(0.0f), f4_splat(1.0f));
}

static inline f4 mix(f4 a, f4 b, f4 t)
{
    return f4_mad(a, f4_sub(b, a), t);
}

/* `a` in the lanes of `mask`, and 0 in the others. */
static inline f4 where(u4 mask, f4 a)
{
    return f4_from_bits(u4_and(mask, f4_bits(a)));
}

static inline bool all_zero(u4 words)
{
    return u4_lanes(u4_eq(words, u4_splat(0))) == 15u;
}

static inline uint32_t lane_count(u4 mask)
{
    return lanes_set(u4_lanes(mask));
}

static inline float lane_sum(f4 a)
{
    float lanes[4];
    f4_store(lanes, a);
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

/* The sine of whole turns, within 1e-5, for up to 4 million of them either way. */
static inline f4 sin_turns(f4 turns)
{
    const f4 rounder = f4_splat(12582912.0f);
    f4 r = f4_sub(turns, f4_sub(f4_add(turns, rounder), rounder));
    f4 rr = f4_mul(r, r);
    f4 sum = f4_mad(f4_splat(-64.7928635f), rr, affine(66.2410292f, rr, -32.6180114f));
    sum = f4_mad(f4_splat(25.1321703f), rr, sum);
    return f4_mul(f4_mul(r, f4_sub(f4_splat(0.25f), rr)), sum);
}

static inline f4 cos_turns(f4 turns)
{
    return sin_turns(f4_add(turns, f4_splat(0.25f)));
}

static inline f4 bits_at(u4 words, int shift, uint32_t mask)
{
    return f4_from_int(u4_and(u4_shift_right(words, shift), u4_splat(mask)));
}

/* Each tuft's share of the field's `height`. */
static inline f4 look_size(u4 look)
{
    return times(bits_at(look, 0, 255), 1.0f / 255.0f);
}

/* In seconds. A stamp may be up to a second ahead, as one made for the coming tick is. */
static inline f4 stamp_age(const grass_timing *timing, u4 words, uint32_t mask)
{
    uint32_t now =
        (uint32_t)(int32_t)timing->stamp_high << 16 | (uint32_t)(int32_t)timing->stamp_low;
    f4 stamps = bits_at(u4_sub(u4_splat(now + STAMP_RATE), words), 0, mask);
    return affine(timing->stamp_fraction / STAMP_RATE - 1.0f, stamps, 1.0f / STAMP_RATE);
}

/* From 0 while a trail lies to 1 once it is at rest. */
static inline f4 recovery_share(const grass_timing *timing, u4 press)
{
    f4 age = stamp_age(timing, press, PRESS_STAMP_MASK);
    return saturate(times(f4_sub(age, f4_splat(timing->recovery_delay)), timing->recovery_rate));
}

static inline f4 squared_times(f4 a, int count)
{
    for (int i = 0; i < count; i++) {
        a = f4_mul(a, a);
    }
    return a;
}

/* A damped spring let go from 1, eased so that it is exactly at rest when `share` is 1. */
static inline f4 spring_at(const grass_timing *timing, f4 share)
{
    f4 envelope = squared_times(affine(1.0f, share, -SPRING_DECAY / 64.0f), 6);
    f4 turns = times(share, timing->spring_turns);
    f4 swing = f4_mad(cos_turns(turns), sin_turns(turns), f4_splat(timing->spring_ratio));
    return f4_mul(f4_mul(envelope, swing), f4_sub(f4_splat(1.0f), squared_times(share, 3)));
}

/*
 * Which way each tuft leans, at a length of 1 when it lies flat. `least` is -1 to follow the spring
 * past upright, as drawing does, or 0 to count that as recovered.
 */
static inline xz4 lean_at(const grass_timing *timing, u4 press, float least)
{
    f4 share = recovery_share(timing, press);
    u4 at_rest = u4_eq(press, u4_splat(0));
    f4 scale = f4_splat(1.0f / LEAN_SCALE);
    u4 is_rising = u4_and_not(f4_lt(f4_splat(0.0f), share), at_rest);
    if (u4_lanes(is_rising)) {
        f4 spring = f4_max(spring_at(timing, share), f4_splat(least));
        scale = f4_select(is_rising, f4_mul(scale, spring), scale);
    }
    xz4 stored = {f4_sub(bits_at(press, 16, 255), f4_splat(LEAN_ZERO)),
                  f4_sub(bits_at(press, 24, 255), f4_splat(LEAN_ZERO))};
    return xz_scale(stored, f4_select(at_rest, f4_splat(0.0f), scale));
}

static inline f4 lean_amount(xz4 lean)
{
    return f4_min(f4_sqrt(xz_dot(lean, lean)), f4_splat(1.0f));
}

static inline u4 harm_is(u4 harm, uint32_t kind)
{
    return u4_eq(u4_shift_right(harm, HARM_KIND_SHIFT), u4_splat(kind));
}

static inline u4 are_uprooted(u4 harm)
{
    u4 plain = u4_eq(u4_and(harm, u4_splat(7u << UPROOTED_KIND_SHIFT)), u4_splat(0));
    return u4_and_not(harm_is(harm, HARM_CLEARED), plain);
}

static inline bool is_uprooted(uint32_t harm)
{
    return harm >> HARM_KIND_SHIFT == HARM_CLEARED && (harm >> UPROOTED_KIND_SHIFT & 7u);
}

/* The word of an uprooted tuft that will return with `harm`. */
static inline uint32_t uprooted_with(uint32_t harm)
{
    uint32_t kind = min_u(harm >> HARM_KIND_SHIFT, HARM_CLEARED);
    return (uint32_t)HARM_CLEARED << HARM_KIND_SHIFT | (kind + 1) << UPROOTED_KIND_SHIFT |
           (harm & UPROOTED_STAMP_MASK);
}

/* The word for a tuft that takes `harm`, and stays uprooted if it was `before`. */
static inline uint32_t harm_over(uint32_t before, uint32_t harm)
{
    return is_uprooted(before) ? uprooted_with(harm) : harm;
}

/* The stamp for a harm that is done now. */
uint32_t gw_harm_stamp(const gw_grass_system *system);

/* The word for a harm of any kind, or of none, that was done `age` stamps ago. */
uint32_t gw_harm_word(const gw_grass_system *system, uint32_t kind, uint32_t age);

/* The harm that a tuft has, or would have if it were not uprooted. */
uint32_t gw_harm_when_rooted(const gw_grass_system *system, uint32_t harm);

/* Each from 0 to 1. */
typedef struct harm4 {
    f4 left; /* Of any harm: what has not yet regrown. */
    f4 cut, burnt, gone;
    f4 stature; /* The share of its height that the tuft keeps. */
} harm4;

harm4 gw_harm_at(const grass_timing *timing, u4 harm);

/* Tufts that are whole, or more than half regrown. */
static inline u4 would_burn(const grass_timing *timing, u4 harm)
{
    return f4_lt(gw_harm_at(timing, harm).left, f4_splat(0.5f));
}

#endif
