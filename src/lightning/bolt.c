/* A bolt as a tree of strands: the trunk, then each generation of branches. */
#include "lightning/bolt.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/params.h"
#include "base/random.h"
#include "base/simd.h"
#include "lightning/strand.h"

GW_DEFINE_PARAMS(gw_bolt_params, GW_BOLT_PARAMS)

#define DEFAULT_DISPLACEMENT 0.35f /* Of the length. */
#define MAX_DISPLACEMENT 1000.0f
#define DEFAULT_SEGMENTS 64u
#define MAX_BRANCH_SEGMENTS 64u
#define BRANCH_TIP_WIDTH 0.4f /* Of the width at its root. */
#define MAX_TIME 1e9

/* A strand that is yet to be split. */
typedef struct limb {
    gw_spot root, tip;
    float displacement;
    float width, brightness; /* At the root. */
    uint32_t segments;
    uint32_t depth;
    uint32_t key; /* Names it in the tree, whichever other limbs a wall has taken. */
} limb;

typedef struct tree {
    const gw_bolt_params *params;
    gw_bolt_output *output;
    gw_walls walls;
    gw_strand_noise noise;
    uint32_t branch_seed;
    uint32_t limb_count;
    limb limbs[GW_MAX_BOLT_BRANCHES + 1];
} tree;

/* Which shape is shown at a time, and how far it has drifted toward the next. */
typedef struct moment {
    uint32_t shape;
    float blend;
} moment;

static moment moment_at(const gw_bolt_params *params, double time)
{
    /* The nudge makes a time that is summed from frames agree with one that is exact. */
    double shapes = time * params->reshape_rate;
    uint64_t whole = (uint64_t)(shapes + 1e-5);
    float part = params->drift ? max_f((float)(shapes - (double)whole), 0.0f) : 0.0f;
    return (moment){(uint32_t)whole, part * part * (3.0f - 2.0f * part)};
}

static float shape_brightness(const gw_bolt_params *params, uint32_t shape)
{
    return shape ? 1.0f - params->flicker * unit_from_bits(mix_seed(~params->seed, shape)) : 1.0f;
}

float gw_bolt_flicker(const gw_bolt_params *params, double time)
{
    moment now = moment_at(params, time);
    return lerp_f(shape_brightness(params, now.shape), shape_brightness(params, now.shape + 1),
                  now.blend);
}

gw_bolt_line gw_bolt_aim(const gw_space *space, const gw_bolt_params *params, gw_vec3 from,
                         gw_vec3 to)
{
    if (params->y_offset != 0.0f) {
        from.y += params->y_offset;
        to.y += params->y_offset;
    }
    if (space && params->avoid_walls) {
        gw_bolt_line line = gw_sight_line(space, from, to);
        if (params->blocked == GW_BOLT_STOP || v3_distance_sq(line.to.position, to) == 0.0f) {
            return line;
        }
    }
    return open_line(from, to);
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

static gw_spot trunk_end(const tree *bolt, const gw_sight_point *end, float length)
{
    if (!bolt->walls.space || end->on_surface) {
        return (gw_spot){end->position, GW_ON_SURFACE};
    }
    return gw_walls_measure(&bolt->walls, end->position, length);
}

static void plant_trunk(tree *bolt, const gw_bolt_line *line, float brightness)
{
    const gw_bolt_params *params = bolt->params;
    float length = v3_distance(line->from.position, line->to.position);
    float displacement = params->displacement > 0.0f
                             ? params->displacement
                             : min_f(DEFAULT_DISPLACEMENT * length, MAX_DISPLACEMENT);
    float margin = max_f(safe_margin(line->from.position), safe_margin(line->to.position));
    bolt->walls = (gw_walls){line->space, 2.0f * margin};
    bolt->limbs[0] = (limb){.root = trunk_end(bolt, &line->from, length),
                            .tip = trunk_end(bolt, &line->to, length),
                            .displacement = displacement,
                            .width = params->width,
                            .brightness = brightness,
                            .segments = trunk_segments(displacement, params->detail)};
    bolt->limb_count = 1;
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

/* Shortens a branch to what is clear, and returns the share that is left: 0 for too little. */
static float prune(const gw_walls *walls, limb *branch)
{
    gw_vec3 root = branch->root.position;
    branch->tip = spot_near(branch->root, branch->tip.position);
    if (branch->tip.room > 0.0f) {
        return 1.0f;
    }
    gw_hit hit;
    gw_cast_ray(walls->space, root, branch->tip.position, &hit);
    float share = hit.hit ? 0.95f * hit.fraction : 1.0f;
    if (share < 0.2f || branch->root.room < 0.0f) {
        return 0.0f;
    }
    gw_vec3 tip = hit.hit ? v3_lerp(root, branch->tip.position, share) : branch->tip.position;
    branch->tip = gw_walls_measure(walls, tip, v3_distance(root, tip));
    return branch->tip.room > 0.0f && gw_walls_join(walls, branch->root, branch->tip) ? share
                                                                                      : 0.0f;
}

static float width_along(const tree *bolt, const limb *strand, float along)
{
    float loss = strand->depth ? 1.0f - BRANCH_TIP_WIDTH : bolt->params->taper;
    return strand->width * (1.0f - loss * along);
}

static float brightness_along(const limb *strand, float along)
{
    return strand->depth ? strand->brightness * (1.0f - along * along) : strand->brightness;
}

/* Queues branch `nth` of `count`. Each has its own stretch of the parent, so that they spread. */
static void sprout(tree *bolt, const limb *parent, const gw_bolt_point *points, uint32_t segments,
                   uint32_t nth, uint32_t count)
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
    float length = share * v3_distance(parent->root.position, parent->tip.position);
    limb branch = {.root = spot_of(&points[at]),
                   .tip.position = v3_mad(points[at].position, heading, length),
                   .width = width_along(bolt, parent, along) * params->branch_fade,
                   .brightness = brightness_along(parent, along) * params->branch_fade,
                   .segments = min_u(max_u(parent->segments / 4, 2), MAX_BRANCH_SEGMENTS),
                   .depth = parent->depth + 1,
                   .key = key};
    float kept = bolt->walls.space ? prune(&bolt->walls, &branch) : 1.0f;
    if (kept * length > 0.0f) {
        branch.displacement = parent->displacement * share * kept;
        bolt->limbs[bolt->limb_count++] = branch;
    }
}

/* Width and colour are one row of four, and a quadratic in `along`. */
static void dress(const tree *bolt, const limb *strand, gw_bolt_point *points, uint32_t segments)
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

/* A branch's first segment is straight, so that it leaves at the angle that was drawn for it. */
static gw_spot first_joint(const limb *branch)
{
    float share = 1.0f / (float)(branch->segments + 1);
    gw_spot joint =
        spot_near(branch->root, v3_lerp(branch->root.position, branch->tip.position, share));
    joint.room = max_f(joint.room, 0.0f);
    return joint;
}

static void grow_limb(tree *bolt, const limb *strand, const gw_bolt_line *line)
{
    uint32_t stub = strand->depth ? 1 : 0;
    uint32_t segments = strand->segments + stub;
    gw_bolt_point *points = gw_output_strand(bolt->output, segments + 1);
    put_spot(&points[0], strand->root);
    put_spot(&points[segments], strand->tip);
    gw_vec3 middle = line->middle;
    if (stub) {
        put_spot(&points[1], first_joint(strand));
        middle = v3_scale(v3_add(points[1].position, strand->tip.position), 0.5f);
    }
    gw_strand jagged = {points + stub, strand->segments, strand->displacement, bolt->noise};
    jagged.noise.seed = mix_bits(jagged.noise.seed + strand->key);
    jagged.noise.next_seed = mix_bits(jagged.noise.next_seed + strand->key);
    if (bolt->walls.space) {
        gw_strand_split_among(&jagged, &bolt->walls, middle);
    } else {
        gw_strand_split(&jagged);
    }

    bool fertile = strand->depth < bolt->params->branch_depth && segments > 1;
    uint32_t count = fertile ? bolt->params->branches >> strand->depth : 0;
    for (uint32_t i = 0; i < count && bolt->limb_count <= GW_MAX_BOLT_BRANCHES; i++) {
        sprout(bolt, strand, points, segments, i, count);
    }
    dress(bolt, strand, points, segments);
}

void gw_bolt_grow(const gw_bolt_line *line, const gw_bolt_params *params, double time,
                  float brightness, gw_bolt_output *output)
{
    moment now = moment_at(params, time);
    tree bolt;
    bolt.params = params;
    bolt.output = output;
    bolt.noise = (gw_strand_noise){mix_seed(params->seed, now.shape),
                                   mix_seed(params->seed, now.shape + 1), now.blend};
    /* Branches cannot slide along the trunk, so a bolt that drifts keeps its first ones. */
    bolt.branch_seed = ~mix_seed(params->seed, params->drift ? 0 : now.shape);
    plant_trunk(&bolt, line, brightness);
    for (uint32_t i = 0; i < bolt.limb_count; i++) {
        grow_limb(&bolt, &bolt.limbs[i], line);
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
    gw_bolt_line line = gw_bolt_aim(space, &params, from, to);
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
