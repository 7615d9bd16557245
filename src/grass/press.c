/* What walkers and blasts do to the tufts. */
#include "grass/press.h"

#include "grass/disc.h"
#include "grass/pressure.h"

#include <string.h>

/* How strongly a moving walker parts grass, beside laying it the way that it goes. */
#define PARTING 1.1f
/* The outer share of a blast's radius, over which it fades. */
#define BLAST_FRINGE 0.35f
#define FETCH_AHEAD 4u
/* A press that reaches more chunks than this is dense. */
#define FEW_CHUNKS 24u

/* A chunk that a stroke is yet to press. */
typedef struct waiting_chunk {
    grass_field *field;
    uint32_t chunk;
    stroke by;
} waiting_chunk;

/* One hand's work on the queue. */
typedef struct pressing {
    gw_grass_system *system;
    uint32_t hand;
    bool has_avx2;
    const grass_field *timed; /* The field that `push.timing` is for. */
    pressure push;
    /* A walker's chunks are seldom in the cache, so each waits in this ring while it is fetched. */
    waiting_chunk waiting[FETCH_AHEAD];
    uint32_t fetched, pressed;
} pressing;

static bool is_own(const pressing *job, const grass_field *field, uint32_t chunk)
{
    return job->hand == ALL_HANDS ||
           hand_of(job->system, field, chunk >> 2 * hand_level(field->layout)) == job->hand;
}

/* A press holds to the end of the coming tick, and its recovery counts from there. */
static uint32_t press_stamp(const gw_grass_system *system)
{
    uint64_t rate = system->space->config.tick_rate;
    uint64_t stamp = (((uint64_t)system->tick + 1) * STAMP_RATE + rate - 1) / rate;
    return (uint32_t)stamp & PRESS_STAMP_MASK;
}

static void begin_pressing(pressing *job, gw_grass_system *system, uint32_t hand)
{
    job->system = system;
    job->hand = hand;
    job->has_avx2 = cpu_has_avx2();
    job->timed = NULL;
    job->fetched = job->pressed = 0;
    job->push.stamp = press_stamp(system);
}

static void find_pressure(pressing *job, const tuft_chunk *chunk, const stroke *by)
{
#ifdef GW_AVX2
    if (job->has_avx2) {
        gw_stroke_pressure_avx2(chunk, by, &job->push);
        return;
    }
#endif
    gw_stroke_pressure(chunk, by, &job->push);
}

static bool apply_pressure(const pressing *job, uint32_t *words)
{
#ifdef GW_AVX2
    if (job->has_avx2) {
        return gw_apply_pressure_avx2(&job->push, words);
    }
#endif
    return gw_apply_pressure(&job->push, words);
}

static uint32_t find_lying(const pressing *job, const uint32_t *words)
{
#ifdef GW_AVX2
    if (job->has_avx2) {
        return gw_lying_word_avx2(&job->push.timing, words);
    }
#endif
    return gw_lying_word(&job->push.timing, words);
}

static void keep_time(pressing *job, const grass_field *field)
{
    if (job->timed != field) {
        job->timed = field;
        job->push.timing = timing_now(job->system, field);
    }
}

static bool is_dense(const chunk_walk *walk)
{
    return walk->listed_count > FEW_CHUNKS || !walk->listed_count;
}

/* Whether a press that is at most `inside` of the way through its margin would change nothing. */
static inline bool lies_flatter(const pressing *job, const grass_field *field, uint32_t chunk,
                                float inside)
{
    float t = clamp_f(inside + 0.002f, 0, 1);
    return t * t * (3 - 2 * t) + 1.05f * LEAST_PRESS <=
           least_lean(&job->push.timing, field->lying[chunk]);
}

static void press_chunk(pressing *job, grass_field *field, uint32_t chunk, bool keeps_lying)
{
    uint32_t *words = layer_words(field, CHUNK_PRESSED, chunk);
    keep_time(job, field);
    job->push.all_lie = least_lean(&job->push.timing, field->lying[chunk]) > 0;
    bool has_changed = job->push.blocks && apply_pressure(job, words);
    if (has_changed || !field->lying[chunk]) {
        field->lying[chunk] = keeps_lying ? find_lying(job, words) : 0;
    }
    if (!has_changed) {
        return;
    }
    /* A field's counts are shared, so hands leave those until all have finished. */
    if (job->hand != ALL_HANDS) {
        field->unnoted[chunk] = 1;
    } else {
        block_touched(field, chunk * CHUNK_BLOCKS, CHUNK_PRESSED);
    }
}

/* Inlined by force: gcc drops a call to a function that only prefetches. */
GW_FORCE_INLINE void fetch_chunk(const grass_field *field, uint32_t chunk, bool with_heights)
{
    const tuft_chunk *tufts = &field->layout->chunks[chunk];
    for (uint32_t i = 0; i < GW_CHUNK_TUFTS; i += 16) {
        prefetch(tufts->x + i);
        prefetch(tufts->z + i);
        prefetch(layer_words(field, CHUNK_PRESSED, chunk) + i);
        if (with_heights) {
            prefetch(tufts->y + i);
            prefetch(tufts->look + i);
        }
    }
}

/* Presses the chunks that have waited longest, until only `left` are waiting. */
static void press_waiting(pressing *job, uint32_t left)
{
    while (job->fetched - job->pressed > left) {
        const waiting_chunk *due = &job->waiting[job->pressed++ % FETCH_AHEAD];
        find_pressure(job, &due->field->layout->chunks[due->chunk], &due->by);
        job->push.turn = due->by.turn;
        press_chunk(job, due->field, due->chunk, due->by.is_dense);
    }
}

static void press_stroke(pressing *job, grass_field *field, const stroke *by)
{
    gw_box line = box_of_segment(by->from, v3_add(by->from, by->span));
    gw_box box = box_grow(line, by->reach);
    box.min.y = line.min.y - field->params.height;
    box.max.y = line.max.y + by->height;
    chunk_walk walk;
    gw_chunks_begin(&walk, field->layout, box, NULL, 0);
    bool dense = is_dense(&walk);
    if (dense) {
        press_waiting(job, 0);
        keep_time(job, field);
    }
    float rounding = 2 * safe_margin(by->from);
    for (uint32_t chunk; gw_chunks_next(&walk, &chunk);) {
        gw_box roots = gw_chunk_bounds(field->layout, chunk);
        float gap_sq = gap_sq_from_above(line, roots);
        if (!is_own(job, field, chunk) || gap_sq > by->reach * by->reach ||
            (dense && lies_flatter(job, field, chunk,
                                   (by->reach + rounding - sqrtf(gap_sq)) * by->softness))) {
            continue;
        }
        press_waiting(job, FETCH_AHEAD - 1);
        waiting_chunk *last = &job->waiting[job->fetched++ % FETCH_AHEAD];
        *last = (waiting_chunk){field, chunk, *by};
        last->by.is_dense = dense;
        last->by.is_low =
            line.max.y - roots.min.y < 0.33f * field->layout->least_size * by->grass_height &&
            roots.max.y - line.min.y < 0.99f * by->height;
        fetch_chunk(field, chunk, !last->by.is_low);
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
static void press_shape(pressing *job, grass_field *field, const gw_capsule *shape, gw_vec3 motion)
{
    gw_vec3 axis = v3_sub(shape->b, shape->a);
    float moved = horizontal_length(motion);
    bool along_motion = moved >= horizontal_length(axis);
    gw_vec3 across = along_motion ? axis : motion;
    float margin = field->params.press_margin;
    float grain = max_f(shape->radius, margin);
    float wanted = min_f(ceilf(2.0f * horizontal_length(across) / grain), (float)MAX_STROKES);
    uint32_t count = max_u((uint32_t)wanted, 1);
    gw_vec3 step = v3_scale(across, 1.0f / (float)count);

    stroke s = {.span = along_motion ? motion : axis,
                .height = 2.0f * shape->radius + fabsf(step.y),
                .reach = max_f(shape->radius, 0.5f * horizontal_length(step)) + margin,
                .softness = 1.0f / margin,
                .grass_height = field->params.height};
    s.parting = PARTING / s.reach;
    float drop = shape->radius + 0.5f * fabsf(step.y);
    if (moved > 1e-4f) {
        s.heading = v3(motion.x / moved, 0, motion.z / moved);
        s.turn = min_f(moved / grain, 1.0f);
    }
    if (horizontal_length(s.span) <= 1e-4f) {
        s.height += fabsf(s.span.y);
        drop += max_f(-s.span.y, 0.0f);
        s.span = v3(0, 0, 0);
    } else {
        float scale = 1.0f / (s.span.x * s.span.x + s.span.z * s.span.z);
        s.ruler_x = s.span.x * scale;
        s.ruler_z = s.span.z * scale;
    }
    for (uint32_t i = 0; i < count; i++) {
        s.from = v3_raised(v3_mad(shape->a, step, (float)i + 0.5f), -drop);
        press_stroke(job, field, &s);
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
static bool sweep_field(pressing *job, grass_field *field, gw_capsule shape, gw_vec3 motion)
{
    if (field->part) {
        sweep_on_part(job->system, field->part, &shape, &motion);
    }
    const gw_grass_params *params = &field->params;
    gw_box swept = box_of_sweep(&shape, motion);
    float reach = shape.radius + params->press_margin + params->height;
    if (box_overlaps(box_grow(swept, reach), field->layout->bounds)) {
        press_shape(job, field, &shape, motion);
    }
    return params->style == GW_GRASS_SPRITE &&
           box_overlaps(box_grow(swept, reach + gw_sprite_reach(params)), field->layout->bounds);
}

static void sweep(pressing *job, const gw_capsule *shape, gw_vec3 motion)
{
    bool meets_sprites = false;
    field_walk fields;
    gw_nearby_begin(&fields, job->system, box_grow(box_of_sweep(shape, motion), shape->radius));
    for (grass_field *field; (field = gw_nearby_next(&fields));) {
        meets_sprites |= sweep_field(job, field, *shape, motion);
    }
    if (meets_sprites && (job->hand == 0 || job->hand == ALL_HANDS)) {
        list_walker(job->system, shape, motion);
    }
}

static void blast(pressing *job, gw_vec3 center, float radius)
{
    press_waiting(job, 0);
    disc_walk disc;
    gw_disc_begin(&disc, job->system, center, radius, false);
    disc.obstacles.kinds = SOLID_KINDS;
    job->push.turn = 1;
    while (gw_disc_next_chunk(&disc)) {
        float gap = sqrtf(gap_sq_from_above((gw_box){disc.center, disc.center},
                                            gw_chunk_bounds(disc.field->layout, disc.chunk)));
        keep_time(job, disc.field);
        if (!is_own(job, disc.field, disc.chunk) ||
            lies_flatter(job, disc.field, disc.chunk, (radius - gap) / (BLAST_FRINGE * radius))) {
            continue;
        }
        fetch_chunk(disc.field, disc.chunk, true);
        memset(&job->push, 0, offsetof(pressure, turn));
        while (disc_next_block(&disc)) {
            f4 inside =
                times(f4_sub(f4_splat(radius), disc.distance), 1.0f / (BLAST_FRINGE * radius));
            set_pressure(&job->push, disc.block % CHUNK_BLOCKS, disc.offset,
                         where(disc_in_sight(&disc, disc.inside), smoothstep(inside)));
        }
        press_chunk(job, disc.field, disc.chunk, is_dense(&disc.chunks));
    }
}

void gw_press_queue(gw_grass_system *system, uint32_t hand)
{
    pressing job;
    begin_pressing(&job, system, hand);
    for (const queued_press *at = system->queue; at < system->queue + system->queue_length; at++) {
        if (hand != ALL_HANDS && !(at->hands >> hand & 1u)) {
            continue;
        }
        if (at->is_blast) {
            blast(&job, at->shape.a, at->shape.radius);
        } else {
            sweep(&job, &at->shape, at->motion);
        }
    }
    press_waiting(&job, 0);
}
