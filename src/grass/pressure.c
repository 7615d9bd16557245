#include "grass/pressure.h"

/* 1 where a stroke's base is in the lowest third of a tuft, and 0 above its tip or under its root.
 */
static f4 depth_in_tuft(const tuft_chunk *chunk, uint32_t first, const stroke *by, f4 t)
{
    f4 base = f4_sub(times(t, by->span.y), f4_sub(f4_load(chunk->y + first), f4_splat(by->from.y)));
    f4 size = f4_max(look_size(u4_load(chunk->look + first)), f4_splat(0.001f));
    f4 depth = saturate(affine(1.5f, f4_div(base, times(size, by->grass_height)), -1.5f));
    return where(f4_le(f4_splat(-by->height), base), depth);
}

void gw_stroke_pressure(const tuft_chunk *chunk, const stroke *by, pressure *push)
{
    push->blocks = 0;
    for (uint32_t block = 0; block < CHUNK_BLOCKS; block++) {
        uint32_t first = BLOCK_TUFTS * block;
        xz4 root = {f4_sub(f4_load(chunk->x + first), f4_splat(by->from.x)),
                    f4_sub(f4_load(chunk->z + first), f4_splat(by->from.z))};
        f4 t = saturate(xz_dot(root, xz_splat(by->ruler_x, by->ruler_z)));
        xz4 offset = {f4_sub(root.x, times(t, by->span.x)), f4_sub(root.z, times(t, by->span.z))};
        f4 inside = f4_sub(f4_splat(by->reach), f4_sqrt(xz_dot(offset, offset)));
        f4 depth = by->is_low ? f4_splat(1.0f) : depth_in_tuft(chunk, first, by, t);
        set_pressure(push, block,
                     xz_mad(xz_splat(by->heading.x, by->heading.z), offset, f4_splat(by->parting)),
                     f4_mul(smoothstep(times(inside, by->softness)), depth));
    }
}

static u4 lean_byte(f4 lean, int shift)
{
    f4 stored =
        affine(LEAN_ZERO + 0.5f, f4_clamp(lean, f4_splat(-1.0f), f4_splat(1.0f)), LEAN_SCALE);
    return u4_shift_left(f4_truncate(stored), shift);
}

static xz4 pushed_lean(xz4 lean, xz4 way, f4 amount, float turning)
{
    /* Nudged, so that a tuft right under a standing walker has a way to fall. */
    way.x = f4_add(way.x, f4_splat(1e-6f));
    way =
        xz_scale(way, f4_div(f4_splat(1.0f), f4_max(f4_sqrt(xz_dot(way, way)), f4_splat(1e-12f))));
    f4 turn = times(amount, turning);
    lean = xz_mad(xz_scale(lean, affine(1.0f, turn, -1.0f)), way, f4_mul(turn, amount));

    f4 along = xz_dot(lean, way);
    f4 lacking = f4_sub(f4_mul(amount, amount), xz_dot(lean, lean));
    f4 further = f4_sub(f4_sqrt(f4_max(f4_mad(lacking, along, along), f4_splat(0.0f))), along);
    return xz_mad(lean, way, where(f4_lt(times(amount, 2 * LEAST_PRESS), lacking), further));
}

bool gw_apply_pressure(const pressure *push, uint32_t *words)
{
    u4 any = u4_splat(0);
    for (uint32_t block = 0; block < CHUNK_BLOCKS; block++) {
        if (!(push->blocks >> block & 1u)) {
            continue;
        }
        uint32_t first = BLOCK_TUFTS * block;
        f4 amount = f4_load(push->amount + first);
        xz4 lean = lean_at(&push->timing, block_words(words, block), -1.0f);
        f4 generous = f4_add(amount, f4_splat(LEAST_PRESS));
        u4 pressed =
            u4_and(f4_lt(f4_splat(LEAST_PRESS), amount),
                   f4_lt(f4_min(xz_dot(lean, lean), f4_splat(1.0f)), f4_mul(generous, generous)));
        xz4 way = {f4_load(push->way_x + first), f4_load(push->way_z + first)};
        lean = pushed_lean(lean, way, amount, push->turn);
        u4 leans = u4_or(lean_byte(lean.x, 16), lean_byte(lean.z, 24));
        block_set_words(words, block, pressed, u4_or(u4_splat(push->stamp), leans));
        any = u4_or(any, pressed);
    }
    return u4_lanes(any) != 0;
}

uint32_t gw_lying_word(const grass_timing *timing, const uint32_t *words)
{
    u4 now = u4_splat((uint32_t)(int32_t)timing->stamp_low + STAMP_RATE);
    f4 least = f4_splat(LEAN_SCALE * LEAN_SCALE);
    f4 most = f4_splat(0);
    for (uint32_t block = 0; block < CHUNK_BLOCKS; block++) {
        u4 press = block_words(words, block);
        xz4 lean = {f4_sub(bits_at(press, 16, 255), f4_splat(LEAN_ZERO)),
                    f4_sub(bits_at(press, 24, 255), f4_splat(LEAN_ZERO))};
        least =
            f4_min(least, f4_select(u4_eq(press, u4_splat(0)), f4_splat(0), xz_dot(lean, lean)));
        most = f4_max(most, bits_at(u4_sub(now, press), 0, PRESS_STAMP_MASK));
    }
    return lying_word(timing, 0 - f4_largest(f4_sub(f4_splat(0), least)),
                      (uint32_t)(int32_t)f4_largest(most));
}
