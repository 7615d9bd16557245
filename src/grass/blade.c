/*
 * Curved blades, four tufts at a time; shaders/grass_blade.vert is its twin. A blade is a chain of
 * equal segments that only turn, so it keeps its length however it bends. Angles are in turns.
 */
#include "grass/draw.h"

/* The golden angle in 65,536ths of a turn: any number of blades spread evenly round a tuft. */
#define BLADE_STEP 25033.0f
/* How far a fully pressed blade bends, and the most that any does. */
#define PRESSED_BEND 0.225f
#define MOST_BEND 0.24f
/* How much less a pressed blade bends up a slope of 1, so that it lies on it and not in it. */
#define SLOPE_BEND 0.125f
/* Roots start this far down, in metres, so that none floats over a bump. */
#define ROOT_DEPTH 0.02f

/* From the root to the tip, as shares of `blade_width`. */
static const float blade_outline[BLADE_SEGMENTS + 1] = {0.8f, 1.0f, 0.88f, 0.58f, 0.0f};

/* What the blades of a tuft share. */
typedef struct tuft4 {
    v3x4 root;
    level4 slope, lean;
    f4 rank, tint; /* 0 to 255. */
    f4 pressed, height, stature;
    f4 gust;
    f4 widening;
    f4 morph[2]; /* Toward level 1 and level 2. */
} tuft4;

/* A joint of a blade, in the upright plane in which it bends. */
typedef struct joint {
    f4 out, up, width;
} joint;

/* Bands that travel downwind, bent from side to side and with calm between them. */
static f4 gust_at(const grass_uniforms *u, v3x4 root)
{
    level4 at = {f4_sub(root.x, f4_splat(u->origin_x)), f4_sub(root.z, f4_splat(u->origin_z))};
    at = level_scale(at, f4_splat(u->gusts_a_metre));
    f4 along = level_dot(at, level_splat(u->wind_x, u->wind_z));
    f4 across = level_dot(at, level_splat(u->wind_z, -u->wind_x));
    f4 meander = sin_turns(f4_add(times(across, 0.55f), times(along, 0.17f)));
    f4 band = sin_turns(f4_add(along, affine(-u->gust_phase, meander, 0.22f)));
    return affine(0.25f * u->gust, squared_times(affine(0.5f, band, 0.5f), 1), 0.75f * u->gust);
}

static f4 ramp(f4 x, float from, float to)
{
    return saturate(affine(from / (from - to), x, 1.0f / (to - from)));
}

static tuft4 tufts_of(const grass_field *field, const grass_uniforms *u, uint32_t block)
{
    u4 look = u4_load(field->blocks[block].look);
    tuft4 tuft = {.root = block_roots(field, block),
                  .slope = {affine(-1.0f, bits_at(look, 24, 15), 1.0f / 7.0f),
                            affine(-1.0f, bits_at(look, 28, 15), 1.0f / 7.0f)},
                  .lean = lean_at(&u->moment, block_words(field->press, block), -1.0f),
                  .rank = bits_at(look, 16, 255),
                  .tint = bits_at(look, 8, 255),
                  .stature = gw_harm_at(&u->moment, block_words(field->harm, block)).stature};
    f4 distance = times(distance_from(u->eye, tuft.root), u->has_eye);
    f4 kept = kept_at(distance, u->lod_distance);
    f4 presence = f4_mul(presence_at(kept, look), far_fade(u, distance));
    tuft.pressed = lean_amount(tuft.lean);
    tuft.height = f4_mul(times(look_size(look), u->height), f4_mul(tuft.stature, presence));
    tuft.gust = gust_at(u, tuft.root);
    tuft.widening = f4_div(f4_mul(presence, saturate(times(tuft.stature, 50.0f))), f4_sqrt(kept));
    tuft.morph[0] = ramp(distance, u->lod_distance, LEVEL_1_START * u->lod_distance);
    tuft.morph[1] =
        ramp(distance, LEVEL_2_MORPH * u->lod_distance, LEVEL_2_START * u->lod_distance);
    return tuft;
}

/* The low bits of a whole number, as a share of their range. */
static f4 wrapped(f4 whole, uint32_t mask)
{
    return times(bits_at(f4_truncate(whole), 0, mask), 1.0f / (float)(mask + 1));
}

/* A standing blade curves more toward its tip; a pressed one folds at its root. */
static void bend_joints(f4 angle, f4 pressed, f4 length, joint joints[BLADE_SEGMENTS + 1])
{
    f4 first = f4_mul(angle, affine(0.25f, pressed, 0.55f));
    f4 step = f4_mul(angle, affine(0.38f, pressed, -0.29f));
    f4 out = f4_mul(sin_turns(first), times(length, 1.0f / BLADE_SEGMENTS));
    f4 up = f4_mul(cos_turns(first), times(length, 1.0f / BLADE_SEGMENTS));
    f4 sine = sin_turns(step);
    f4 cosine = cos_turns(step);
    joints[0] = (joint){f4_splat(0.0f), f4_splat(0.0f), f4_splat(blade_outline[0])};
    for (uint32_t i = 1; i <= BLADE_SEGMENTS; i++) {
        joints[i] = (joint){f4_add(joints[i - 1].out, out), f4_add(joints[i - 1].up, up),
                            f4_splat(blade_outline[i])};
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

static level4 unit_of(level4 a, f4 *length)
{
    *length = f4_sqrt(f4_add(level_dot(a, a), f4_splat(1e-12f)));
    return level_scale(a, f4_div(f4_splat(1.0f), *length));
}

/* Fills the corners of one blade of each tuft, and returns how many there are. */
static uint32_t shape_blade(const grass_uniforms *u, const tuft4 *tuft, uint32_t level, float blade,
                            v3x4 corners[MAX_BLADE_CORNERS])
{
    f4 facing = wrapped(affine(BLADE_STEP * blade, tuft->rank, 256.0f), 0xFFFF);
    f4 tall = wrapped(affine(97.0f * blade, tuft->rank, 37.0f), 255);
    f4 outer =
        wrapped(f4_add(affine(59.0f * blade, tuft->rank, 17.0f), times(tuft->tint, 8.0f)), 255);
    level4 outward = {cos_turns(facing), sin_turns(facing)};

    f4 flutter =
        times(sin_turns(affine(u->flutter_phase, f4_add(tall, facing), 1.0f)), 0.08f * u->sway);
    level4 bend =
        level_scale(outward, f4_add(affine(0.4f * u->droop, outer, 1.2f * u->droop), flutter));
    bend = level_mad(bend, level_splat(u->wind_x, u->wind_z), f4_add(tuft->gust, flutter));
    bend = level_mad(level_scale(bend, affine(1.0f, tuft->pressed, -0.68f)), tuft->lean,
                     f4_splat(PRESSED_BEND));
    f4 angle;
    level4 way = unit_of(bend, &angle);
    f4 uphill = f4_mul(level_dot(way, tuft->slope), tuft->pressed);
    angle = f4_mad(f4_min(angle, f4_splat(MOST_BEND)), uphill, f4_splat(-SLOPE_BEND));
    angle = f4_mul(angle, affine(0.4f, tuft->stature, 0.6f));

    joint joints[BLADE_SEGMENTS + 1];
    bend_joints(angle, tuft->pressed, f4_mul(tuft->height, affine(0.58f, tall, 0.42f)), joints);
    straighten(&joints[2], 2, tuft->morph[1]);
    straighten(&joints[1], 1, tuft->morph[0]);
    straighten(&joints[3], 1, tuft->morph[0]);

    f4 share = affine(1.0f, tuft->morph[1], blade < u->far_blades ? 1.6f : -1.0f);
    f4 unused;
    level4 face = unit_of(level_mad(level_scale(outward, affine(1.0f, tuft->pressed, -0.7f)),
                                    tuft->lean, f4_splat(1.0f)),
                          &unused);
    level4 side = level_scale((level4){face.z, times(face.x, -1.0f)},
                              times(f4_mul(share, tuft->widening), 0.5f * u->blade_width));
    level4 base = level_scale(outward, affine(0.06f * u->width, outer, 0.26f * u->width));

    uint32_t count = blade_corners_at(level);
    for (uint32_t i = 0; i < count; i++) {
        const joint *at = &joints[i / 2 << level];
        level4 flat =
            level_mad(level_mad(base, way, at->out), side, times(at->width, i % 2 ? 1.0f : -1.0f));
        f4 up = f4_add(f4_sub(at->up, f4_splat(ROOT_DEPTH)), level_dot(base, tuft->slope));
        corners[i] = v3x4_add(tuft->root, (v3x4){flat.x, up, flat.z});
    }
    return count;
}

void gw_deform_blades(const grass_field *field, const grass_uniforms *u, uint32_t level,
                      uint32_t block, uint32_t tufts, gw_vec3 *positions)
{
    tuft4 tuft = tufts_of(field, u, block);
    uint32_t blades = blades_at(&field->params, level);
    for (uint32_t blade = 0; blade < blades; blade++) {
        v3x4 corners[MAX_BLADE_CORNERS];
        uint32_t count = shape_blade(u, &tuft, level, (float)blade, corners);
        for (uint32_t lane = 0; lane < tufts; lane++) {
            for (uint32_t i = 0; i < count; i++) {
                positions[(lane * blades + blade) * count + i] = v3x4_lane(corners[i], lane);
            }
        }
    }
}
