/*
 * A hole knows only ground that can be walked to from its centre, in short strides along spokes.
 * That keeps it on its own storey, and is how it finds walls and edges.
 */
#include "hole/ground.h"

#include "base/maths.h"

/* A spoke's height is noted at this many even distances up to the rim. */
#define LEGS 4u
#define EDGE_HALVINGS 4u
#define CRACK 0.02f /* Half the width of the widest crack that is not an edge, in metres. */

typedef struct walker {
    const gw_space *space;
    float step_height;
    float stride;
    float least_up; /* The y of the normal of the steepest ground. */
} walker;

typedef enum stride_result {
    STRIDE_MADE,
    STRIDE_MET_WALL,
    STRIDE_MET_EDGE
} stride_result;

static walker walker_for(const gw_space *space, const gw_hole_params *params)
{
    /* Shorter than a stair's tread, so that one stride never has two risers to climb. */
    float stride = min_f(0.7f * params->step_height, 0.5f);
    return (walker){space, params->step_height, stride, gw_cos(radians(params->max_slope)) - 1e-3f};
}

/* A steep face, such as the side of a stone, is crossed only as far as a step would be. */
static bool stand_on(const walker *walk, gw_vec3 over, const gw_hit *ground, gw_footing *footing)
{
    gw_vec3 normal = ground->normal;
    gw_vec3 position = at_height(over, ground->position.y);
    if (normal.y >= walk->least_up) {
        *footing = (gw_footing){position, -normal.x / normal.y, -normal.z / normal.y, position.y};
        return true;
    }
    if (fabsf(position.y - footing->firm_height) > walk->step_height) {
        return false;
    }
    *footing = (gw_footing){position, 0.0f, 0.0f, footing->firm_height};
    return true;
}

/* For where a ray down finds nothing: floors are often tiles or planks that do not quite meet. */
static bool straddle_crack(const walker *walk, gw_vec3 high, gw_vec3 low, gw_footing *footing)
{
    gw_hit hit;
    gw_capsule ball = {high, high, CRACK};
    if (!gw_cast_capsule(walk->space, &ball, v3_sub(low, high), &hit) ||
        fabsf(hit.position.y - footing->firm_height) > 0.5f * walk->step_height) {
        return false;
    }
    footing->position = at_height(high, hit.position.y);
    return true;
}

/* Expects the ground ahead either to keep its slope or to level off, give or take a step. */
static stride_result stride_to(const walker *walk, gw_footing *footing, gw_vec3 to, gw_hit *hit)
{
    gw_vec3 from = footing->position;
    float rise = footing->slope_x * (to.x - from.x) + footing->slope_z * (to.z - from.z);
    gw_vec3 high = at_height(to, from.y + max_f(rise, 0.0f) + walk->step_height);
    gw_vec3 low = at_height(to, from.y + min_f(rise, 0.0f) - walk->step_height);
    if (gw_cast_ray(walk->space, v3_raised(from, walk->step_height), high, hit)) {
        return STRIDE_MET_WALL;
    }
    bool stands = gw_cast_ray(walk->space, high, low, hit)
                      ? stand_on(walk, to, hit, footing)
                      : straddle_crack(walk, high, low, footing);
    return stands ? STRIDE_MADE : STRIDE_MET_EDGE;
}

/* Leaves `footing` at the last ground reached, and `tried` where the next stride aimed. */
static stride_result walk_to(const walker *walk, gw_footing *footing, gw_vec3 to, gw_vec3 *tried,
                             gw_hit *hit)
{
    gw_vec3 from = footing->position;
    uint32_t strides = (uint32_t)(v3_length(flat(v3_sub(to, from))) / walk->stride + 0.9f);
    stride_result result = STRIDE_MADE;
    for (uint32_t i = 1; result == STRIDE_MADE && i <= max_u(strides, 1); i++) {
        *tried = i < strides ? v3_lerp(from, to, (float)i / (float)strides) : to;
        result = stride_to(walk, footing, *tried, hit);
    }
    return result;
}

bool gw_ground_find(const gw_space *space, const gw_hole_params *params, gw_vec3 point, float reach,
                    gw_footing *footing)
{
    gw_vec3 knee = v3_raised(point, min_f(params->step_height, reach));
    gw_hit hit;
    if (!gw_cast_ray(space, knee, v3_raised(point, -reach), &hit) &&
        !gw_cast_ray(space, v3_raised(point, reach), knee, &hit)) {
        return false;
    }
    walker walk = walker_for(space, params);
    footing->firm_height = hit.position.y;
    return stand_on(&walk, point, &hit, footing);
}

bool gw_ground_walk(const gw_space *space, const gw_hole_params *params, gw_footing *footing,
                    gw_vec3 motion)
{
    walker walk = walker_for(space, params);
    gw_footing next = *footing;
    gw_vec3 tried;
    gw_hit hit;
    if (walk_to(&walk, &next, v3_add(next.position, motion), &tried, &hit) != STRIDE_MADE) {
        return false;
    }
    *footing = next;
    return true;
}

/* One survey in progress. */
typedef struct surveyor {
    walker walk;
    gw_footing center;
    float radius;
    float room; /* What the hole keeps between its centre and a barrier. */
    gw_survey *survey;
    gw_vec3 marks[GW_SPOKES][LEGS]; /* Where each leg ended, or would have. */
    uint32_t legs_made[GW_SPOKES];
} surveyor;

static gw_vec3 offset_of(const surveyor *s, gw_vec3 point)
{
    return flat(v3_sub(point, s->center.position));
}

static void add_barrier(surveyor *s, gw_vec3 toward, float gap, bool is_edge)
{
    s->survey->barriers[s->survey->barrier_count++] = (gw_barrier){toward, gap, is_edge};
}

/* The wall's plane lets the hole slide along it, but holds only near the point that was seen. */
static void add_wall(surveyor *s, gw_vec3 spoke, const gw_hit *wall)
{
    gw_vec3 offset = offset_of(s, wall->position);
    gw_vec3 toward = v3_unit_or(flat(v3_neg(wall->normal)), spoke);
    float to_plane = v3_dot(offset, toward) - s->room;
    float to_point = v3_length(offset) - 1.03f * s->room;
    add_barrier(s, toward, max_f(to_plane, to_point), false);
}

static void add_edge(surveyor *s, gw_vec3 spoke, gw_footing *last, gw_vec3 beyond)
{
    for (uint32_t i = 0; i < EDGE_HALVINGS; i++) {
        gw_vec3 middle = v3_lerp(last->position, beyond, 0.5f);
        gw_hit hit;
        if (stride_to(&s->walk, last, middle, &hit) != STRIDE_MADE) {
            beyond = middle;
        }
    }
    add_barrier(s, spoke, v3_length(offset_of(s, last->position)) - CRACK - s->room, true);
}

static void walk_spoke(surveyor *s, uint32_t index, gw_vec3 spoke)
{
    gw_footing footing = s->center;
    stride_result result = STRIDE_MADE;
    s->legs_made[index] = 0;
    for (uint32_t leg = 0; leg <= LEGS; leg++) {
        float distance =
            leg < LEGS ? s->radius * (float)(leg + 1) / LEGS : s->radius + rim_width(s->radius);
        gw_vec3 end = v3_mad(s->center.position, spoke, distance);
        if (result == STRIDE_MADE) {
            gw_vec3 tried;
            gw_hit hit;
            result = walk_to(&s->walk, &footing, end, &tried, &hit);
            if (result == STRIDE_MET_WALL) {
                add_wall(s, spoke, &hit);
            } else if (result == STRIDE_MET_EDGE) {
                add_edge(s, spoke, &footing, tried);
            } else {
                s->legs_made[index]++;
            }
        }
        if (leg < LEGS) {
            s->marks[index][leg] = at_height(end, footing.position.y);
        }
    }
    s->survey->inner[index] = s->marks[index][LEGS - 1].y;
    s->survey->outer[index] = footing.position.y;
}

/* A post can stand between two spokes, so their ends are joined by a ray as well. */
static void find_posts(surveyor *s, uint32_t leg)
{
    for (uint32_t i = 0; i < GW_SPOKES; i++) {
        uint32_t next = (i + 1) % GW_SPOKES;
        gw_vec3 from = v3_raised(s->marks[i][leg], s->walk.step_height);
        gw_vec3 to = v3_raised(s->marks[next][leg], s->walk.step_height);
        gw_hit hit;
        if (min_u(s->legs_made[i], s->legs_made[next]) > leg &&
            gw_cast_ray(s->walk.space, from, to, &hit) && hit.normal.y < s->walk.least_up) {
            add_barrier(s, v3_unit_or(offset_of(s, hit.position), v3(1.0f, 0.0f, 0.0f)), 0.0f,
                        false);
        }
    }
}

/* The least-squares slope of the rim, and how far any mark strays from that plane. */
static void fit_plane(surveyor *s, const gw_compass *compass)
{
    gw_vec3 slope = v3(0.0f, 0.0f, 0.0f);
    for (uint32_t i = 0; i < GW_SPOKES; i++) {
        float rise = s->survey->inner[i] - s->center.position.y;
        slope = v3_mad(slope, compass->points[4 * i], 2.0f * rise / (GW_SPOKES * s->radius));
    }
    float stray = 0.0f;
    for (uint32_t i = 0; i < GW_SPOKES * LEGS; i++) {
        gw_vec3 offset = v3_sub(s->marks[i / LEGS][i % LEGS], s->center.position);
        stray = max_f(stray, fabsf(offset.y - v3_dot(slope, offset)));
    }
    s->survey->slope_x = slope.x;
    s->survey->slope_z = slope.z;
    /* The ground between the marks may stray further. */
    s->survey->band = 1.5f * stray + 0.08f;
}

void gw_ground_survey(const gw_space *space, const gw_hole_params *params,
                      const gw_compass *compass, const gw_footing *center, float radius,
                      gw_survey *survey)
{
    surveyor s = {.walk = walker_for(space, params),
                  .center = *center,
                  .radius = radius,
                  .room = max_f(params->clearance * radius, 0.05f),
                  .survey = survey};
    survey->barrier_count = 0;
    for (uint32_t i = 0; i < GW_SPOKES; i++) {
        walk_spoke(&s, i, compass->points[4 * i]);
    }
    uint32_t legs_in_room = (uint32_t)(params->clearance * LEGS);
    if (legs_in_room) {
        find_posts(&s, legs_in_room - 1);
    }
    fit_plane(&s, compass);
}
