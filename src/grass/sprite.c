/*
 * The classic sprite, four tufts at a time; shaders/grass_sprite.vert is its twin. The formulas
 * work in the sprite's own frame: from its root, with x along it and z away from the camera.
 */
#include "base/maths.h"
#include "grass/draw.h"
#include "grass/tree.h"

/* The classic wave is sin(10 (x + z) + 2 t). */
#define WAVE_TURNS (10.0f / (2.0f * GW_PI))
/* A walker's hold on sprites fades over this height above their tips. */
#define WALKER_FADE 0.25f
/* Shares of a sprite's size: what a trail leans, lowers and widens it by, and the least it keeps.
 */
#define TRAIL_LEAN 0.4f
#define TRAIL_SINKING 0.55f
#define TRAIL_WIDENING 0.1f
#define LOWEST_TIP 0.2f

typedef struct sprite4 {
    v3x4 root;
    f4 half_width, height;
    f4 yield; /* Scales all motion, so that stubble and far sprites move less. */
    xz4 lean;
    f4 pressed;
} sprite4;

/* Those of the uniforms' walkers that may reach a chunk. */
typedef struct near_walkers {
    gw_vec3 feet[SPRITE_WALKERS];
    uint32_t count;
} near_walkers;

/* The classic s, p - a and u. Of several walkers: the greatest, a mean weighted by s, and the sum.
 */
typedef struct meeting {
    f4 press;
    xz4 offset;
    f4 push;
} meeting;

static xz4 into_frame(const grass_uniforms *u, xz4 world)
{
    return (xz4){xz_dot(world, xz_splat(u->depth_z, -u->depth_x)),
                 xz_dot(world, xz_splat(u->depth_x, u->depth_z))};
}

static f4 raised_to(f4 distance_sq, float power)
{
    if (power == 2.0f) {
        return distance_sq;
    }
    float lanes[4];
    f4_store(lanes, f4_min(distance_sq, f4_splat(1e6f)));
    for (uint32_t lane = 0; lane < 4; lane++) {
        lanes[lane] = gw_pow(lanes[lane], 0.5f * power);
    }
    return f4_load(lanes);
}

static meeting meet_walkers(const grass_uniforms *u, const near_walkers *walkers, v3x4 root, f4 x,
                            f4 y)
{
    const f4 zero = f4_splat(0.0f);
    meeting met = {zero, {zero, zero}, zero};
    f4 total = f4_splat(1e-12f);
    for (uint32_t i = 0; i < walkers->count; i++) {
        v3x4 from = v3x4_sub(root, v3x4_splat(walkers->feet[i]));
        f4 hold = saturate(affine(u->height / WALKER_FADE + 1, f4_abs(from.y), -1 / WALKER_FADE));
        xz4 offset = into_frame(u, (xz4){from.x, from.z});
        offset = (xz4){f4_add(offset.x, x), f4_add(offset.z, f4_splat(u->depth_bias))};
        f4 up = f4_add(from.y, y);
        f4 level_sq = xz_dot(offset, offset);
        f4 distance = f4_sqrt(f4_mad(level_sq, up, up));
        f4 press = f4_mul(hold, f4_max(f4_sub(f4_splat(u->press_radius), distance), zero));
        f4 toward = f4_div(times(offset.x, -1.0f), f4_max(distance, f4_splat(1e-6f)));
        f4 push = f4_max(f4_sub(f4_splat(u->push), raised_to(level_sq, u->push_power)), zero);
        met.press = f4_max(met.press, press);
        met.offset = xz_mad(met.offset, offset, press);
        met.push = f4_mad(met.push, f4_mul(toward, hold), push);
        total = f4_add(total, press);
    }
    met.offset = xz_scale(met.offset, f4_div(f4_splat(1.0f), total));
    met.push = f4_clamp(met.push, f4_splat(-u->push), f4_splat(u->push));
    return met;
}

GW_FORCE_INLINE f4 wave_at(const grass_uniforms *u, v3x4 root)
{
    float shift = u->wave_phase + WAVE_TURNS * u->depth_bias * (u->depth_x + u->depth_z);
    f4 along = f4_add(f4_sub(root.x, f4_splat(u->origin_x)), f4_sub(root.z, f4_splat(u->origin_z)));
    return affine(shift, along, WAVE_TURNS);
}

/* How far the wind alone bends the top corner at `x`. */
GW_FORCE_INLINE f4 wind_at(const grass_uniforms *u, f4 wave, f4 x)
{
    f4 turns = f4_add(wave, times(x, WAVE_TURNS * (u->depth_z - u->depth_x)));
    return times(sin_turns(turns), -u->sway * u->flexibility);
}

/* Corner 0 and 1 are the roots, 2 and 3 the tips; odd ones are on the right. */
static v3x4 corner_of(const grass_uniforms *u, const near_walkers *walkers, const sprite4 *sprite,
                      uint32_t corner)
{
    bool top = corner >= 2;
    f4 x = times(sprite->half_width, corner % 2 ? 1.0f : -1.0f);
    f4 y = top ? sprite->height : f4_splat(0.0f);
    f4 z = f4_splat(0.0f);
    f4 rest = x;
    if (walkers->count && (top || u->planted_roots == 0)) {
        meeting met = meet_walkers(u, walkers, sprite->root, x, y);
        f4 press = f4_mul(met.press, sprite->yield);
        z = f4_mul(press, met.offset.z);
        if (top) {
            f4 flatten = times(press, u->flatten);
            x = f4_mad(x, flatten, affine(u->normal_x, met.offset.x, u->spread));
            x = f4_mad(x, met.push, times(sprite->yield, -u->flexibility));
            y = f4_mad(y, flatten, affine(u->normal_y, met.press, -1.0f));
            y = u->planted_roots > 0 ? f4_max(y, times(sprite->height, LOWEST_TIP)) : y;
        }
    }
    if (top) {
        f4 lean = times(sprite->height, TRAIL_LEAN);
        x = f4_mad(x, wind_at(u, wave_at(u, sprite->root), rest), sprite->yield);
        x = f4_mad(f4_mad(x, sprite->lean.x, lean), rest, times(sprite->pressed, TRAIL_WIDENING));
        y = f4_sub(
            y, f4_mul(times(sprite->pressed, TRAIL_SINKING),
                      f4_max(f4_sub(y, times(sprite->height, 0.5f * LOWEST_TIP)), f4_splat(0.0f))));
        z = f4_mad(z, sprite->lean.z, times(lean, 0.5f));
    }
    v3x4 offset = {f4_add(times(x, u->depth_z), times(z, u->depth_x)), y,
                   f4_sub(times(z, u->depth_z), times(x, u->depth_x))};
    return v3x4_add(sprite->root, offset);
}

GW_FORCE_INLINE sprite4 sprite_at_rest(const grass_field *field, const grass_uniforms *u,
                                       uint32_t block, bool fades)
{
    sprite4 sprite = {.root = block_roots(field, block), .yield = f4_splat(1.0f)};
    f4 size = look_size(block_looks(field, block));
    sprite.half_width = affine(0.25f * u->width, size, 0.25f * u->width);
    sprite.height = times(size, u->height);
    if (fades) {
        sprite.yield = far_fade(u, distance_from(u->eye, sprite.root));
        sprite.height = f4_mul(sprite.height, sprite.yield);
    }
    return sprite;
}

/* Twelve rows of a component each become four tufts of twelve floats each. */
GW_FORCE_INLINE void store_rows(f4 a, f4 b, f4 c, f4 d, uint32_t third, gw_vec3 *positions)
{
    f4 rows[4] = {a, b, c, d};
    f4_transpose(rows);
    float *floats = (float *)positions + 4 * third;
    f4_store(floats, rows[0]);
    f4_store(floats + 12, rows[1]);
    f4_store(floats + 24, rows[2]);
    f4_store(floats + 36, rows[3]);
}

GW_FORCE_INLINE void store_corners(const v3x4 c[SPRITE_CORNERS], gw_vec3 *positions)
{
    store_rows(c[0].x, c[0].y, c[0].z, c[1].x, 0, positions);
    store_rows(c[1].y, c[1].z, c[2].x, c[2].y, 1, positions);
    store_rows(c[2].z, c[3].x, c[3].y, c[3].z, 2, positions);
}

static void deform_disturbed(const grass_field *field, const grass_uniforms *u,
                             const near_walkers *walkers, uint32_t block, gw_vec3 *positions)
{
    sprite4 sprite = sprite_at_rest(field, u, block, u->has_eye > 0);
    f4 stature = gw_harm_at(&u->timing, block_words(field->harm, block)).stature;
    sprite.height = f4_mul(sprite.height, stature);
    sprite.yield = f4_mul(sprite.yield, stature);
    if (u->sprite_trails > 0) {
        sprite.lean = into_frame(u, lean_at(&u->timing, block_words(field->press, block), -1.0f));
        sprite.pressed = lean_amount(sprite.lean);
    }
    v3x4 corners[SPRITE_CORNERS];
    for (uint32_t corner = 0; corner < SPRITE_CORNERS; corner++) {
        corners[corner] = corner_of(u, walkers, &sprite, corner);
    }
    store_corners(corners, positions);
}

/* Most of a field: only the wind moves it. */
static void deform_undisturbed(const grass_field *field, const grass_uniforms *uniforms,
                               uint32_t chunk, bool fades, gw_vec3 *restrict positions)
{
    const grass_uniforms *restrict u = uniforms;
    for (uint32_t i = 0; i < CHUNK_BLOCKS; i++) {
        sprite4 sprite = sprite_at_rest(field, u, chunk * CHUNK_BLOCKS + i, fades);
        f4 wave = wave_at(u, sprite.root);
        f4 right = sprite.half_width;
        f4 left = f4_sub(f4_splat(0.0f), right);
        const f4 along[SPRITE_CORNERS] = {left, right,
                                          f4_mad(left, wind_at(u, wave, left), sprite.yield),
                                          f4_mad(right, wind_at(u, wave, right), sprite.yield)};
        f4 tip = f4_add(sprite.root.y, sprite.height);
        v3x4 corners[SPRITE_CORNERS];
        for (uint32_t k = 0; k < SPRITE_CORNERS; k++) {
            corners[k] = (v3x4){f4_add(sprite.root.x, times(along[k], u->depth_z)),
                                k < 2 ? sprite.root.y : tip,
                                f4_sub(sprite.root.z, times(along[k], u->depth_x))};
        }
        store_corners(corners, positions + i * BLOCK_TUFTS * SPRITE_CORNERS);
    }
}

void gw_deform_sprites(const grass_field *field, const grass_uniforms *u, uint32_t chunk,
                       gw_vec3 *positions)
{
    gw_box bounds = gw_chunk_bounds(field->layout, chunk);
    gw_box reached = box_grow(bounds, max_f(u->reach, u->height + WALKER_FADE));
    near_walkers walkers;
    walkers.count = 0;
    for (uint32_t i = 0; i < (uint32_t)u->walker_count; i++) {
        gw_vec3 feet = u->walkers[i].feet;
        if (box_overlaps(reached, (gw_box){feet, feet})) {
            walkers.feet[walkers.count++] = feet;
        }
    }
    if (!walkers.count && !chunk_layers(field, chunk)) {
        gw_vec3 furthest = v3_max(v3_sub(u->eye, bounds.min), v3_sub(bounds.max, u->eye));
        bool fades = u->has_eye * v3_length(furthest) > (1 - FAR_BAND) * u->draw_distance;
        deform_undisturbed(field, u, chunk, fades, positions);
        return;
    }
    for (uint32_t i = 0; i < CHUNK_BLOCKS; i++) {
        deform_disturbed(field, u, &walkers, chunk * CHUNK_BLOCKS + i,
                         positions + i * BLOCK_TUFTS * SPRITE_CORNERS);
    }
}
