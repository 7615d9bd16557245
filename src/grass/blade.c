/*
 * Curved blades, four tufts at a time; shaders/grass_blade.vert is its twin. A blade is a chain of
 * segments that only turn, so it keeps its length however it bends. Angles are in turns.
 */
#include "grass/draw.h"

/* The golden angle in 65,536ths of a turn: any number of blades spread evenly round a tuft. */
#define BLADE_STEP 25033.0f
/* How far a fully pressed blade bends, and the most that any does. */
#define PRESSED_BEND 0.225f
#define MOST_BEND 0.24f
/* How much less a pressed blade bends up a slope of 1, so that it lies on it and not in it. */
#define SLOPE_BEND 0.125f
/* Stubble is blunt, which a wider blade stands in for. */
#define STUBBLE_WIDENING 0.9f
/* Roots start this far down, in metres, so that none floats over a bump. */
#define ROOT_DEPTH 0.02f

/* From the root to the tip, as shares of `blade_width`. */
static const float leaf_widths[BLADE_SEGMENTS + 1] = {0.8f, 1.0f, 0.88f, 0.58f, 0.0f};
static const float flower_widths[BLADE_SEGMENTS + 1] = {0.25f, 0.25f, 0.2f, 1.5f, 0.0f};
/* A long stalk and a small head, as shares of a leaf's length. */
static const float flower_segments[BLADE_SEGMENTS] = {0.5f, 0.45f, 0.07f, 0.05f};

/* What the blades of a tuft share. */
typedef struct tuft4 {
    v3x4 root;
    xz4 slope, lean;
    f4 rank, tint; /* 0 to 255. */
    f4 pressed, height;
    f4 flower; /* 1 where the first blade is a flower. */
    f4 gust;
    f4 widening;
    f4 morph[2]; /* Toward levels 1 and 2. */
} tuft4;

typedef struct blade4 {
    xz4 outward;
    f4 tall, outer; /* From 0 to 1. Outer blades droop more. */
    f4 flower, flutter;
} blade4;

/* A joint of a blade, in the upright plane in which it bends. */
typedef struct joint {
    f4 out, up, width;
} joint;

/* Bands that travel downwind, bent from side to side and with calm between them. */
static f4 gust_at(const grass_uniforms *u, v3x4 root)
{
    xz4 at = {f4_sub(root.x, f4_splat(u->origin_x)), f4_sub(root.z, f4_splat(u->origin_z))};
    at = xz_scale(at, f4_splat(u->gusts_a_metre));
    f4 along = xz_dot(at, xz_splat(u->wind_x, u->wind_z));
    f4 across = xz_dot(at, xz_splat(u->wind_z, -u->wind_x));
    f4 meander = sin_turns(f4_add(times(across, 0.55f), times(along, 0.17f)));
    f4 band = sin_turns(f4_add(along, affine(-u->gust_phase, meander, 0.22f)));
    return affine(0.25f * u->gust, squared_times(affine(0.5f, band, 0.5f), 1), 0.75f * u->gust);
}

/* The low bits of a whole number, as a share of their range. */
static f4 wrapped(f4 whole, uint32_t mask)
{
    return times(bits_at(f4_truncate(whole), 0, mask), 1.0f / (float)(mask + 1));
}

static f4 ramp(f4 x, float from, float to)
{
    return saturate(affine(from / (from - to), x, 1.0f / (to - from)));
}

static tuft4 tufts_of(const grass_field *field, const grass_uniforms *u, uint32_t block)
{
    u4 look = block_looks(field, block);
    tuft4 tuft = {.root = block_roots(field, block),
                  .slope = {affine(-1.0f, bits_at(look, 24, 15), 1.0f / 7.0f),
                            affine(-1.0f, bits_at(look, 28, 15), 1.0f / 7.0f)},
                  .lean = lean_at(&u->timing, block_words(field->press, block), -1.0f),
                  .rank = bits_at(look, 16, 255),
                  .tint = bits_at(look, 8, 255)};
    harm4 harm = gw_harm_at(&u->timing, block_words(field->harm, block));
    f4 distance = times(distance_from(u->eye, tuft.root), u->has_eye);
    f4 kept = kept_at(distance, u->lod_distance);
    f4 presence = f4_mul(presence_at(kept, look), far_fade(u, distance));
    tuft.pressed = lean_amount(tuft.lean);
    tuft.height = f4_mul(times(look_size(look), u->height), f4_mul(harm.stature, presence));
    tuft.gust = gust_at(u, tuft.root);
    tuft.widening = f4_div(f4_mul(presence, saturate(times(harm.stature, 50.0f))), f4_sqrt(kept));
    tuft.widening = f4_mul(tuft.widening, affine(1.0f, harm.cut, STUBBLE_WIDENING));
    f4 lot = wrapped(f4_add(times(tuft.rank, 53.0f), times(tuft.tint, 11.0f)), 255);
    f4 chance = times(squared_times(times(tuft.tint, 1.0f / 256.0f), 1), 4.0f);
    tuft.flower = where(f4_lt(lot, times(chance, u->flowers)), affine(1.0f, harm.cut, -1.0f));
    tuft.morph[0] = ramp(distance, u->lod_distance, LEVEL_1_START * u->lod_distance);
    tuft.morph[1] =
        ramp(distance, LEVEL_2_MORPH * u->lod_distance, LEVEL_2_START * u->lod_distance);
    return tuft;
}

static blade4 blade_of(const grass_uniforms *u, const tuft4 *tuft, float index)
{
    f4 facing = wrapped(affine(BLADE_STEP * index, tuft->rank, 256.0f), 0xFFFF);
    f4 mixed = f4_add(times(tuft->rank, 17.0f), times(tuft->tint, 8.0f));
    blade4 blade = {.outward = {cos_turns(facing), sin_turns(facing)},
                    .tall = wrapped(affine(97.0f * index, tuft->rank, 37.0f), 255),
                    .outer = wrapped(affine(59.0f * index, mixed, 1.0f), 255),
                    .flower = index == 0 ? tuft->flower : f4_splat(0.0f)};
    f4 phase = affine(u->flutter_phase, f4_add(blade.tall, facing), 1.0f);
    blade.flutter = times(sin_turns(phase), 0.08f * u->sway);
    blade.tall = f4_max(blade.tall, blade.flower);
    blade.outer = f4_mul(blade.outer, affine(1.0f, blade.flower, -1.0f));
    return blade;
}

static f4 length_of(xz4 a)
{
    return f4_sqrt(f4_add(xz_dot(a, a), f4_splat(1e-12f)));
}

static xz4 unit_of(xz4 a)
{
    return xz_scale(a, f4_div(f4_splat(1.0f), length_of(a)));
}

/* Droop, wind and pressing together: the way that a blade bends, as long as the angle. */
static xz4 bend_of(const grass_uniforms *u, const tuft4 *tuft, const blade4 *blade)
{
    f4 droop = affine(0.4f * u->droop, blade->outer, 1.2f * u->droop);
    xz4 bend = xz_scale(blade->outward, f4_add(droop, blade->flutter));
    bend = xz_mad(bend, xz_splat(u->wind_x, u->wind_z), f4_add(tuft->gust, blade->flutter));
    bend = xz_scale(bend, affine(1.0f, tuft->pressed, -0.68f));
    return xz_mad(bend, tuft->lean, f4_splat(PRESSED_BEND));
}

static f4 by_kind(const blade4 *blade, float leaf, float flower)
{
    return affine(leaf, blade->flower, flower - leaf);
}

/* A standing blade curves more toward its tip; a pressed one folds at its root. */
static void bend_joints(const tuft4 *tuft, const blade4 *blade, f4 angle,
                        joint joints[BLADE_SEGMENTS + 1])
{
    f4 first = f4_mul(angle, affine(0.25f, tuft->pressed, 0.55f));
    f4 step = f4_mul(angle, affine(0.38f, tuft->pressed, -0.29f));
    f4 length = f4_mul(tuft->height, affine(0.58f, blade->tall, 0.42f));
    f4 out = f4_mul(sin_turns(first), length);
    f4 up = f4_mul(cos_turns(first), length);
    f4 sine = sin_turns(step);
    f4 cosine = cos_turns(step);
    joints[0] =
        (joint){f4_splat(0.0f), f4_splat(0.0f), by_kind(blade, leaf_widths[0], flower_widths[0])};
    for (uint32_t i = 1; i <= BLADE_SEGMENTS; i++) {
        f4 share = by_kind(blade, 1.0f / BLADE_SEGMENTS, flower_segments[i - 1]);
        joints[i] =
            (joint){f4_mad(joints[i - 1].out, out, share), f4_mad(joints[i - 1].up, up, share),
                    by_kind(blade, leaf_widths[i], flower_widths[i])};
        f4 turned = f4_mad(f4_mul(out, cosine), up, sine);
        up = f4_sub(f4_mul(up, cosine), f4_mul(out, sine));
        out = turned;
    }
}

/* Moves a joint toward the middle of the two that are `apart` from it. */
static void straighten(joint *at, uint32_t apart, f4 morph)
{
    const joint *low = at - apart;
    const joint *high = at + apart;
    at->out = mix(at->out, times(f4_add(low->out, high->out), 0.5f), morph);
    at->up = mix(at->up, times(f4_add(low->up, high->up), 0.5f), morph);
    at->width = mix(at->width, times(f4_add(low->width, high->width), 0.5f), morph);
}

/* From a blade's midrib to its edge. Those that level 2 lacks thin away as the others widen. */
static xz4 half_width_of(const grass_uniforms *u, const tuft4 *tuft, const blade4 *blade,
                         float index)
{
    xz4 front = xz_scale(blade->outward, affine(1.0f, tuft->pressed, -0.7f));
    front = unit_of(xz_mad(front, tuft->lean, f4_splat(1.0f)));
    f4 share = affine(1.0f, tuft->morph[1], index < u->far_blades ? 1.6f : -1.0f);
    f4 half_width = times(f4_mul(share, tuft->widening), 0.5f * u->blade_width);
    return xz_scale((xz4){front.z, times(front.x, -1.0f)}, half_width);
}

/* Fills the corners of one blade of each tuft. */
static void shape_blade(const grass_uniforms *u, const tuft4 *tuft, uint32_t lod, float index,
                        v3x4 corners[MAX_BLADE_CORNERS])
{
    blade4 blade = blade_of(u, tuft, index);
    xz4 bend = bend_of(u, tuft, &blade);
    xz4 way = unit_of(bend);
    f4 uphill = f4_mul(xz_dot(way, tuft->slope), tuft->pressed);
    f4 angle = f4_mad(f4_min(length_of(bend), f4_splat(MOST_BEND)), uphill, f4_splat(-SLOPE_BEND));

    joint joints[BLADE_SEGMENTS + 1];
    bend_joints(tuft, &blade, angle, joints);
    straighten(&joints[2], 2, tuft->morph[1]);
    straighten(&joints[1], 1, tuft->morph[0]);
    straighten(&joints[3], 1, tuft->morph[0]);

    xz4 side = half_width_of(u, tuft, &blade, index);
    xz4 base = xz_scale(blade.outward, affine(0.06f * u->width, blade.outer, 0.26f * u->width));
    f4 ground = affine(-ROOT_DEPTH, xz_dot(base, tuft->slope), 1.0f);
    for (uint32_t i = 0; i < blade_corners_at(lod); i++) {
        const joint *at = &joints[i / 2 << lod];
        xz4 flat = xz_mad(base, way, at->out);
        flat = xz_mad(flat, side, times(at->width, i % 2 ? 1.0f : -1.0f));
        corners[i] = v3x4_add(tuft->root, (v3x4){flat.x, f4_add(ground, at->up), flat.z});
    }
}

void gw_deform_blades(const grass_field *field, const grass_uniforms *u, uint32_t lod,
                      uint32_t block, uint32_t tufts, gw_vec3 *positions)
{
    tuft4 tuft = tufts_of(field, u, block);
    uint32_t blades = blades_at(&field->params, lod);
    uint32_t count = blade_corners_at(lod);
    for (uint32_t blade = 0; blade < blades; blade++) {
        v3x4 corners[MAX_BLADE_CORNERS];
        shape_blade(u, &tuft, lod, (float)blade, corners);
        for (uint32_t lane = 0; lane < tufts; lane++) {
            for (uint32_t i = 0; i < count; i++) {
                positions[(lane * blades + blade) * count + i] = v3x4_lane(corners[i], lane);
            }
        }
    }
}
