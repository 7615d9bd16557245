/* Walkers and blasts. */
#include "base/error.h"
#include "grass/disc.h"
#include "grass/hooks.h"

/* Less than this is lost in the rounding of a stored lean. */
#define LEAST_PRESS 0.02f
/* A lying capsule is swept as at most this many strokes side by side. */
#define MAX_STROKES 32u
/* How strongly a moving walker parts grass, beside laying it the way that it goes. */
#define PARTING 1.1f
/* The outer share of a blast's radius, over which it fades. */
#define BLAST_FRINGE 0.35f

/* What pushes four tufts. */
typedef struct pressure {
    xz4 way; /* Of any length. */
    f4 amount;
    float turn; /* How far it turns tufts that already lean, from 0 to 1. */
} pressure;

/* An upright cylinder that moves along a segment. */
typedef struct stroke {
    gw_vec3 from, span; /* Of the middle of its base. */
    float height, radius;
    gw_vec3 heading; /* Horizontal and unit, or 0 for a walker that stands. */
    float turn;
} stroke;

/* A press holds to the end of the coming tick, and its recovery counts from there. */
static uint32_t press_stamp(const gw_grass_system *system)
{
    uint64_t rate = system->space->config.tick_rate;
    uint64_t stamp = (((uint64_t)system->tick + 1) * STAMP_RATE + rate - 1) / rate;
    return (uint32_t)stamp & PRESS_STAMP_MASK;
}

static u4 lean_byte(f4 lean, int shift)
{
    f4 stored =
        affine(LEAN_ZERO + 0.5f, f4_clamp(lean, f4_splat(-1.0f), f4_splat(1.0f)), LEAN_SCALE);
    return u4_shift_left(f4_truncate(stored), shift);
}

/*
 * A tuft that already leans further is left alone. Any other turns toward the pressure and then
 * goes on along it until it leans by the pressure's amount, so that its motion has no jump.
 */
GW_FORCE_INLINE void press_block(grass_field *field, uint32_t block, const grass_timing *timing,
                                 uint32_t stamp, const pressure *push)
{
    xz4 lean = lean_at(timing, block_words(field->press, block), -1.0f);
    f4 gain = f4_sub(push->amount, lean_amount(lean));
    u4 pressed =
        u4_and(f4_lt(f4_splat(LEAST_PRESS), push->amount), f4_lt(f4_splat(-LEAST_PRESS), gain));
    if (!u4_lanes(pressed)) {
        return;
    }
    /* Nudged, so that a tuft right under a standing walker has a way to fall. */
    xz4 way = {f4_add(push->way.x, f4_splat(1e-6f)), push->way.z};
    f4 length = f4_max(f4_sqrt(xz_dot(way, way)), f4_splat(1e-12f));
    way = xz_scale(way, f4_div(f4_splat(1.0f), length));
    f4 turn = times(push->amount, push->turn);
    lean = xz_mad(xz_scale(lean, affine(1.0f, turn, -1.0f)), way, f4_mul(turn, push->amount));

    f4 along = xz_dot(lean, way);
    f4 lacking = f4_sub(f4_mul(push->amount, push->amount), xz_dot(lean, lean));
    f4 further = f4_sub(f4_sqrt(f4_max(f4_mad(lacking, along, along), f4_splat(0.0f))), along);
    lean = xz_mad(lean, way, where(f4_lt(times(push->amount, 2 * LEAST_PRESS), lacking), further));
    u4 words = u4_or(u4_splat(stamp), u4_or(lean_byte(lean.x, 16), lean_byte(lean.z, 24)));
    block_set_words(field->press, block, pressed, words);
    block_touched(field, block, CHUNK_PRESSED);
}

static f4 smoothstep(f4 t)
{
    t = saturate(t);
    return f4_mul(f4_mul(t, t), affine(3.0f, t, -2.0f));
}

/* 1 where a stroke's base is in the lowest third of a tuft, and 0 above its tip or under its root.
 */
static f4 depth_in_tuft(const grass_field *field, uint32_t block, f4 base, float stroke_height)
{
    f4 size = f4_max(look_size(u4_load(field->layout->blocks[block].look)), f4_splat(0.001f));
    f4 depth = saturate(affine(1.5f, f4_div(base, times(size, field->params.height)), -1.5f));
    return where(f4_le(f4_splat(-stroke_height), base), depth);
}

/* A walker's chunks are seldom in the cache, so the `next` one is fetched meanwhile. */
static void press_chunk(grass_field *field, uint32_t chunk, uint32_t next,
                        const grass_timing *timing, uint32_t stamp, const stroke *s)
{
    const float reach = s->radius + field->params.press_margin;
    const float span_sq = s->span.x * s->span.x + s->span.z * s->span.z;
    const xz4 span = xz_splat(s->span.x, s->span.z);
    const xz4 ruler = xz_scale(span, f4_splat(span_sq > 0 ? 1.0f / span_sq : 0.0f));
    const v3x4 from = v3x4_splat(s->from);
    const f4 reach_sq = f4_splat(reach * reach);
    for (uint32_t block = chunk * CHUNK_BLOCKS; block < (chunk + 1) * CHUNK_BLOCKS; block++) {
        size_t ahead = next * CHUNK_BLOCKS + block % CHUNK_BLOCKS;
        prefetch(field->layout->blocks + ahead);
        prefetch(field->press + ahead * BLOCK_TUFTS);
        v3x4 root = v3x4_sub(block_roots(field, block), from);
        f4 t = saturate(xz_dot((xz4){root.x, root.z}, ruler));
        xz4 offset = {f4_sub(root.x, f4_mul(span.x, t)), f4_sub(root.z, f4_mul(span.z, t))};
        f4 distance_sq = xz_dot(offset, offset);
        if (!u4_lanes(f4_lt(distance_sq, reach_sq))) {
            continue;
        }
        f4 inside = f4_sub(f4_splat(reach), f4_sqrt(distance_sq));
        f4 depth = depth_in_tuft(field, block, f4_sub(times(t, s->span.y), root.y), s->height);
        pressure push = {
            xz_mad(xz_splat(s->heading.x, s->heading.z), offset, f4_splat(PARTING / reach)),
            f4_mul(smoothstep(times(inside, 1.0f / field->params.press_margin)), depth), s->turn};
        press_block(field, block, timing, stamp, &push);
    }
}

static void press_stroke(const gw_grass_system *system, grass_field *field, const stroke *s)
{
    gw_box line = box_of_segment(s->from, v3_add(s->from, s->span));
    gw_box box = box_grow(line, s->radius + field->params.press_margin);
    box.min.y = line.min.y - field->params.height;
    box.max.y = line.max.y + s->height;
    chunk_walk walk;
    gw_chunks_begin(&walk, field->layout, box, NULL, 0);
    grass_timing timing = timing_now(system, field);
    uint32_t stamp = press_stamp(system);
    uint32_t next = 0;
    for (bool more = gw_chunks_next(&walk, &next); more;) {
        uint32_t chunk = next;
        more = gw_chunks_next(&walk, &next);
        press_chunk(field, chunk, next, &timing, stamp, s);
    }
}

static float horizontal_length(gw_vec3 a)
{
    return sqrtf(a.x * a.x + a.z * a.z);
}

/*
 * A capsule's axis sweeps a parallelogram. Strokes run along its longer side, as seen from above,
 * and share out the shorter: an upright capsule or a sphere is one stroke.
 */
static void press_shape(const gw_grass_system *system, grass_field *field, const gw_capsule *shape,
                        gw_vec3 motion)
{
    gw_vec3 axis = v3_sub(shape->b, shape->a);
    float moved = horizontal_length(motion);
    bool along_motion = moved >= horizontal_length(axis);
    gw_vec3 across = along_motion ? axis : motion;
    float grain = max_f(shape->radius, field->params.press_margin);
    float wanted = min_f(ceilf(2.0f * horizontal_length(across) / grain), (float)MAX_STROKES);
    uint32_t count = max_u((uint32_t)wanted, 1);
    gw_vec3 step = v3_scale(across, 1.0f / (float)count);

    stroke s = {.span = along_motion ? motion : axis,
                .height = 2.0f * shape->radius + fabsf(step.y),
                .radius = max_f(shape->radius, 0.5f * horizontal_length(step))};
    float drop = shape->radius + 0.5f * fabsf(step.y);
    if (moved > 1e-4f) {
        s.heading = v3(motion.x / moved, 0, motion.z / moved);
        s.turn = min_f(moved / grain, 1.0f);
    }
    if (horizontal_length(s.span) <= 1e-4f) {
        s.height += fabsf(s.span.y);
        drop += max_f(-s.span.y, 0.0f);
        s.span = v3(0, 0, 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        s.from = v3_mad(shape->a, step, (float)i + 0.5f);
        s.from.y -= drop;
        press_stroke(system, field, &s);
    }
}

static void list_walker(gw_grass_system *system, const gw_capsule *shape, gw_vec3 motion)
{
    walker_list *list = &system->walkers[system->tick % 2];
    if (list->count < MAX_LISTED_WALKERS) {
        gw_vec3 feet = v3_lerp(shape->a, shape->b, 0.5f);
        feet.y = min_f(shape->a.y, shape->b.y) - shape->radius;
        list->at[list->count++] = (listed_walker){feet, v3_add(feet, motion), shape->radius};
    }
}

static gw_box box_of_sweep(const gw_capsule *shape, gw_vec3 motion)
{
    return swept_box(box_of_segment(shape->a, shape->b), motion).bounds;
}

/*
 * Turns a sweep into a part's coordinates, so that someone who rides the part stands still on it.
 * It starts where the part was at the last step, and ends where the part is now.
 */
static void sweep_on_part(const gw_grass_system *system, gw_part_id part, gw_capsule *shape,
                          gw_vec3 *motion)
{
    gw_changes changes = gw_changes_peek(system->space, &system->cursor);
    const gw_pose *before = gw_changes_pose_before(&changes, thing_of(GW_THING_PART, part));
    gw_vec3 end = pose_to_local(space_part_pose(system->space, part), v3_add(shape->a, *motion));
    shape->a = pose_to_local(before, shape->a);
    shape->b = pose_to_local(before, shape->b);
    *motion = v3_sub(end, shape->a);
}

/* Returns whether the walker comes near enough to move the field's sprites. */
static bool sweep_field(const gw_grass_system *system, grass_field *field, gw_capsule shape,
                        gw_vec3 motion)
{
    if (field->part) {
        sweep_on_part(system, field->part, &shape, &motion);
    }
    const gw_grass_params *params = &field->params;
    gw_box swept = box_of_sweep(&shape, motion);
    float reach = shape.radius + params->press_margin + params->height;
    if (box_overlaps(box_grow(swept, reach), field->layout->bounds)) {
        press_shape(system, field, &shape, motion);
    }
    return params->style == GW_GRASS_SPRITE &&
           box_overlaps(box_grow(swept, reach + gw_sprite_reach(params)), field->layout->bounds);
}

void gw_grass_sweep(gw_grass_system *system, const gw_capsule *shape, gw_vec3 motion)
{
    bool meets_sprites = false;
    field_walk fields;
    gw_nearby_begin(&fields, system, box_grow(box_of_sweep(shape, motion), shape->radius));
    for (grass_field *field; (field = gw_nearby_next(&fields));) {
        meets_sprites |= sweep_field(system, field, *shape, motion);
    }
    if (meets_sprites) {
        list_walker(system, shape, motion);
    }
}

gw_result gw_grass_press(gw_grass_system *system, const gw_capsule *shape, gw_vec3 motion,
                         gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_capsule(shape, "shape", error));
    GW_TRY(gw_check_range(shape->radius, 0, GW_MAX_GRASS_RADIUS, "shape.radius", error));
    GW_TRY(gw_check_vector(motion, "motion", error));
    gw_grass_sweep(system, shape, motion);
    return GW_OK;
}

void gw_grass_blast_disc(gw_grass_system *system, gw_vec3 center, float radius)
{
    uint32_t stamp = press_stamp(system);
    disc_walk disc;
    gw_disc_begin(&disc, system, center, radius, false);
    disc.obstacles.kinds = SOLID_KINDS;
    while (gw_disc_next(&disc)) {
        f4 inside = times(f4_sub(f4_splat(radius), disc.distance), 1.0f / (BLAST_FRINGE * radius));
        pressure push = {disc.offset,
                         where(gw_disc_in_sight(&disc, disc.inside), smoothstep(inside)), 1};
        press_block(disc.field, disc.block, &disc.timing, stamp, &push);
    }
}

gw_result gw_grass_blast(gw_grass_system *system, gw_vec3 center, float radius, gw_error *error)
{
    GW_TRY(gw_disc_read(system, &center, radius, error));
    gw_grass_blast_disc(system, center, radius);
    return GW_OK;
}
