/* A bolt as a tree of strands: the trunk, then each generation of branches. */
#include "lightning/bolt.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/params.h"
#include "base/random.h"
#include "base/simd.h"
#include "lightning/contact.h"
#include "lightning/strand.h"

GW_DEFINE_PARAMS(gw_bolt_params, GW_BOLT_PARAMS)

#define DEFAULT_DISPLACEMENT 0.35f /* Of the length. */
#define MAX_DISPLACEMENT 1000.0f
#define DEFAULT_SEGMENTS 64u
#define MAX_BRANCH_SEGMENTS 64u
#define BRANCH_TIP_WIDTH 0.4f /* Of the width at its root. */
#define LEAST_KEPT 0.2f       /* A branch that a wall cuts to less of its length is left out. */
#define MAX_TIME 1e9

/* A strand that is yet to be split. */
typedef struct queued_strand {
    gw_vec3 root, tip;
    float displacement;
    float width, brightness; /* At the root. */
    uint32_t segments;
    uint32_t depth;
    uint32_t key; /* Seeds it by its place in the tree, whatever walls do to the others. */
} queued_strand;

typedef struct tree {
    const gw_bolt_params *params;
    gw_bolt_output *output;
    const gw_bolt_line *line;
    gw_strand_noise noise;
    uint32_t branch_seed;
    uint32_t strand_count;
    queued_strand strands[GW_MAX_BOLT_BRANCHES + 1];
} tree;

/* Which shape is shown at a time, and how far it has drifted toward the next. */
typedef struct shape_time {
    uint32_t shape;
    float blend;
} shape_time;

static shape_time shape_time_at(const gw_bolt_params *params, double time)
{
    /* The nudge makes a time that is summed from frames agree with one that is exact. */
    double shapes = time * params->reshape_rate;
    uint64_t whole = (uint64_t)(shapes + 1e-5);
    float part = params->drift ? max_f((float)(shapes - (double)whole), 0.0f) : 0.0f;
    return (shape_time){(uint32_t)whole, part * part * (3.0f - 2.0f * part)};
}

static float shape_brightness(const gw_bolt_params *params, uint32_t shape)
{
    return shape ? 1.0f - params->flicker * unit_from_bits(mix_seed(~params->seed, shape)) : 1.0f;
}

float gw_bolt_flicker(const gw_bolt_params *params, double time)
{
    shape_time now = shape_time_at(params, time);
    return lerp_f(shape_brightness(params, now.shape), shape_brightness(params, now.shape + 1),
                  now.blend);
}

gw_bolt_line gw_bolt_aim(const gw_space *space, const gw_bolt_params *params, gw_bolt_end from,
                         gw_bolt_end to)
{
    if (params->y_offset != 0.0f) {
        from.position.y += params->y_offset;
        to.position.y += params->y_offset;
    }
    if (space && params->avoid_walls) {
        gw_query walls = walls_between(space, GW_STOPS_BOLTS, from.target, to.target);
        gw_bolt_line line = gw_sight_line(&walls, from.position, to.position);
        if (params->blocked == GW_BOLT_STOP || !line_is_cut(&line)) {
            return line;
        }
    }
    return open_line(from.position, to.position);
}

static uint32_t trunk_segments(float displacement, float detail)
{
    if (detail == 0.0f) {
        return DEFAULT_SEGMENTS;
    }
    uint32_t segments = 1;
    while (displacement >= detail * (float)segments && segments < GW_MAX_BOLT_SEGMENTS) {
        segments *= 2;
    }
    return segments;
}

static void queue_trunk(tree *bolt, float brightness)
{
    const gw_bolt_params *params = bolt->params;
    gw_vec3 from = bolt->line->from.point.position;
    gw_vec3 to = bolt->line->to.point.position;
    float displacement =
        params->displacement > 0.0f
            ? params->displacement
            : min_f(DEFAULT_DISPLACEMENT * v3_distance(from, to), MAX_DISPLACEMENT);
    bolt->strands[0] = (queued_strand){.root = from,
                                       .tip = to,
                                       .displacement = displacement,
                                       .width = params->width,
                                       .brightness = brightness,
                                       .segments = trunk_segments(displacement, params->detail)};
    bolt->strand_count = 1;
}

/* `direction`, turned by `angle` toward a random side. */
static gw_vec3 veer(gw_vec3 direction, float angle, gw_random *random)
{
    gw_vec3 side;
    side.x = random_unit(random) - 0.5f;
    side.y = random_unit(random) - 0.5f;
    side.z = random_unit(random) - 0.5f;
    side = v3_unit_or(v3_cross(direction, side), v3(0.0f, 0.0f, 0.0f));
    return v3_mad(v3_scale(direction, gw_cos(angle)), side, gw_sin(angle));
}

static float width_along(const tree *bolt, const queued_strand *strand, float along)
{
    float loss = strand->depth ? 1.0f - BRANCH_TIP_WIDTH : bolt->params->taper;
    return strand->width * (1.0f - loss * along);
}

static float brightness_along(const queued_strand *strand, float along)
{
    return strand->depth ? strand->brightness * (1.0f - along * along) : strand->brightness;
}

/* Queues branch `nth` of `count`. Each has its own stretch of the parent, so that they spread. */
static void queue_branch(tree *bolt, const queued_strand *parent, const gw_bolt_point *points,
                         uint32_t segments, uint32_t nth, uint32_t count)
{
    const gw_bolt_params *params = bolt->params;
    uint32_t key = parent->key * 17 + nth + 1;
    gw_random random = random_seeded(bolt->branch_seed + key);
    float stretch = ((float)nth + random_unit(&random)) / (float)count;
    uint32_t at = 1 + (uint32_t)(0.85f * stretch * (float)(segments - 1));
    float along = (float)at / (float)segments;
    float share =
        params->branch_length * random_range(&random, 0.7f, 1.3f) * (1.35f - 0.8f * along);
    float angle = radians(params->branch_angle) * random_range(&random, 0.5f, 1.5f);

    gw_vec3 heading = v3_sub(points[at + 1].position, points[at].position);
    heading = veer(v3_unit_or(heading, v3(0.0f, -1.0f, 0.0f)), angle, &random);
    float length = share * v3_distance(parent->root, parent->tip);
    if (length > 0.0f) {
        bolt->strands[bolt->strand_count++] =
            (queued_strand){.root = points[at].position,
                            .tip = v3_mad(points[at].position, heading, length),
                            .displacement = parent->displacement * share,
                            .width = width_along(bolt, parent, along) * params->branch_fade,
                            .brightness = brightness_along(parent, along) * params->branch_fade,
                            .segments = min_u(max_u(parent->segments / 4, 2), MAX_BRANCH_SEGMENTS),
                            .depth = parent->depth + 1,
                            .key = key};
    }
}

/* Width and colour together are four floats, each a quadratic in `along`. */
static void set_width_and_color(const tree *bolt, const queued_strand *strand,
                                gw_bolt_point *points, uint32_t segments)
{
    const uint32_t depth = strand->depth;
    const gw_vec3 color = v3_scale(bolt->params->color, strand->brightness);
    const f4 root = f4_set(strand->width, color.x, color.y, color.z);
    const f4 linear = f4_set(width_along(bolt, strand, 1.0f) - strand->width, 0.0f, 0.0f, 0.0f);
    const f4 square = depth ? f4_set(0.0f, -color.x, -color.y, -color.z) : f4_splat(0.0f);
    const float last = (float)segments;
    for (uint32_t i = 0; i <= segments; i++) {
        float along = (float)(int32_t)i / last;
        f4 t = f4_splat(along);
        points[i].along = along;
        f4_store((float *)&points[i] + GW_POINT_LOOK, f4_mad(root, f4_mad(linear, square, t), t));
        points[i].index = i;
        points[i].depth = depth;
    }
}

/* Ends a branch before the first wall that it touches. Returns the segments left: 0 for too few. */
static uint32_t prune(const tree *bolt, queued_strand *branch, const gw_bolt_point *points,
                      uint32_t segments)
{
    uint32_t kept = gw_clear_segments(&bolt->line->walls, points, segments);
    float share = (float)kept / (float)segments;
    branch->tip = points[kept].position;
    branch->displacement *= share;
    return share < LEAST_KEPT ? 0 : kept;
}

/* Sets a strand's positions, and returns how many segments it has. */
static uint32_t split_strand(const tree *bolt, queued_strand *strand, gw_bolt_point *points)
{
    gw_strand jagged = {points, strand->segments, strand->displacement, bolt->noise};
    jagged.noise.seed = mix_bits(jagged.noise.seed + strand->key);
    jagged.noise.next_seed = mix_bits(jagged.noise.next_seed + strand->key);
    if (strand->depth == 0) {
        points[0].along = points[strand->segments].along = 0.0f;
        gw_strand_split_trunk(&jagged, bolt->line);
        return strand->segments;
    }
    /* A branch's first segment is straight, so that it leaves at the angle that was drawn for it.
     */
    uint32_t segments = strand->segments + 1;
    points[0] = (gw_bolt_point){.position = strand->root};
    points[1] =
        (gw_bolt_point){.position = v3_lerp(strand->root, strand->tip, 1.0f / (float)segments)};
    points[segments] = (gw_bolt_point){.position = strand->tip};
    jagged.points++;
    gw_strand_split(&jagged);
    return bolt->line->walls.space ? prune(bolt, strand, points, segments) : segments;
}

static void grow_strand(tree *bolt, queued_strand *strand)
{
    gw_bolt_point *points =
        gw_output_reserve(bolt->output, strand->segments + (strand->depth ? 2 : 1));
    uint32_t segments = split_strand(bolt, strand, points);
    if (segments == 0) {
        return;
    }
    gw_output_commit(bolt->output, segments + 1);
    bool has_branches = strand->depth < bolt->params->branch_depth && segments > 1;
    uint32_t count = has_branches ? bolt->params->branches >> strand->depth : 0;
    for (uint32_t i = 0; i < count && bolt->strand_count <= GW_MAX_BOLT_BRANCHES; i++) {
        queue_branch(bolt, strand, points, segments, i, count);
    }
    set_width_and_color(bolt, strand, points, segments);
}

void gw_bolt_grow(const gw_bolt_line *line, const gw_bolt_params *params, double time,
                  float brightness, gw_bolt_output *output)
{
    shape_time now = shape_time_at(params, time);
    tree bolt;
    bolt.params = params;
    bolt.output = output;
    bolt.line = line;
    bolt.noise = (gw_strand_noise){mix_seed(params->seed, now.shape),
                                   mix_seed(params->seed, now.shape + 1), now.blend};
    /* Branches cannot slide along the trunk, so a bolt that drifts keeps its first ones. */
    bolt.branch_seed = ~mix_seed(params->seed, params->drift ? 0 : now.shape);
    queue_trunk(&bolt, brightness);
    for (uint32_t i = 0; i < bolt.strand_count; i++) {
        grow_strand(&bolt, &bolt.strands[i]);
    }
}

/* `eye` is NULL for points. */
static gw_result make_bolt(const gw_space *space, const gw_bolt_params *given, gw_vec3 from,
                           gw_vec3 to, double time, const gw_vec3 *eye, void *buffer,
                           uint32_t capacity, uint32_t *count, gw_error *error)
{
    gw_bolt_params params;
    GW_TRY(gw_params_read(gw_bolt_params_table(), given, &params, error));
    GW_TRY(gw_check_vector(from, "from", error));
    GW_TRY(gw_check_vector(to, "to", error));
    if (!(time >= 0.0 && time <= MAX_TIME)) {
        return gw_fail(error, GW_ERROR_INVALID, "time", "is %g; it must be from 0 to %g", time,
                       MAX_TIME);
    }
    gw_bolt_output output;
    gw_output_begin(&output, buffer, capacity, eye);
    gw_bolt_line line = gw_bolt_aim(space, &params, (gw_bolt_end){from, 0}, (gw_bolt_end){to, 0});
    gw_bolt_grow(&line, &params, time, gw_bolt_flicker(&params, time), &output);
    return gw_output_end(&output, count, error);
}

gw_result gw_bolt_shape(const gw_space *space, const gw_bolt_params *params, gw_vec3 from,
                        gw_vec3 to, double time, gw_bolt_point *points, uint32_t capacity,
                        uint32_t *count, gw_error *error)
{
    return make_bolt(space, params, from, to, time, NULL, points, capacity, count, error);
}

gw_result gw_bolt_mesh(const gw_space *space, const gw_bolt_params *params, gw_vec3 from,
                       gw_vec3 to, double time, gw_vec3 eye, gw_ribbon_vertex *vertices,
                       uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_TRY(gw_check_vector(eye, "eye", error));
    return make_bolt(space, params, from, to, time, &eye, vertices, capacity, count, error);
}
