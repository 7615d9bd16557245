/*
 * A survey walks outward from a hole's centre along 16 spokes, in short strides. Each stride casts
 * one ray ahead at step height, for a wall, and one ray down, for the floor. The hole therefore
 * knows only ground that can be walked to, which keeps it on its own storey. Where a spoke ends
 * early it leaves a barrier, and the heights that the spokes reach give the rim's shape and mean
 * plane.
 */
#include "hole/ground.h"

#include "base/maths.h"

/* A spoke's height is noted at this many even distances up to the rim. */
#define LEGS 4u
#define EDGE_HALVINGS 4u
#define CRACK 0.02f         /* Half the width of the widest crack that is not an edge, in metres. */
#define LEAST_BAND 0.08f    /* Metres. */
#define OPEN_TRIANGLES 8u   /* Among more, it costs more to know than it saves. */
#define TALLEST_PART 100.0f /* And widest, of those that a hole gets out of. In metres. */

typedef struct walker {
    const gw_query *ground;
    float step_height;
    float stride;
    float least_up; /* The y of the normal of the steepest ground. */
} walker;

typedef enum stride_result {
    STRIDE_MADE,
    STRIDE_MET_WALL,
    STRIDE_MET_EDGE
} stride_result;

static walker walker_for(const gw_query *ground, const gw_hole_params *params)
{
    /* Shorter than a stair's tread, so that one stride never has two risers to climb. */
    float stride = min_f(0.7f * params->step_height, 0.5f);
    return (walker){ground, params->step_height, stride,
                    gw_cos(radians(params->max_slope)) - 1e-3f};
}

/* A steep face, such as the side of a stone, is crossed only as far as a step would be. */
static bool stand_on(const walker *walk, gw_vec3 over, const gw_hit *floor, gw_footing *footing)
{
    gw_vec3 normal = floor->normal;
    gw_vec3 position = at_height(over, floor->position.y);
    if (normal.y >= walk->least_up) {
        *footing = (gw_footing){position, -normal.x / normal.y, -normal.z / normal.y, position.y,
                                floor->part};
        return true;
    }
    if (fabsf(position.y - footing->firm_height) > walk->step_height) {
        return false;
    }
    *footing = (gw_footing){position, 0.0f, 0.0f, footing->firm_height, floor->part};
    return true;
}

/* For where a ray down finds nothing: floors are often tiles or planks that do not quite meet. */
static bool straddle_crack(const walker *walk, gw_vec3 high, gw_vec3 low, gw_footing *footing)
{
    gw_hit hit;
    gw_capsule ball = {high, high, CRACK};
    if (!gw_query_sweep(walk->ground, &ball, v3_sub(low, high), &hit, NULL) ||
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
    if (gw_query_ray(walk->ground, v3_raised(from, walk->step_height), high, hit, NULL)) {
        return STRIDE_MET_WALL;
    }
    bool stands = gw_query_ray(walk->ground, high, low, hit, NULL)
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

bool gw_ground_find(const gw_query *ground, const gw_hole_params *params, gw_vec3 point,
                    float reach, gw_footing *footing)
{
    gw_vec3 knee = v3_raised(point, min_f(params->step_height, reach));
    walker walk = walker_for(ground, params);
    gw_hit hit;
    if (gw_query_ray(ground, knee, v3_raised(point, -reach), &hit, NULL) ||
        gw_query_ray(ground, v3_raised(point, reach), knee, &hit, NULL)) {
        footing->firm_height = hit.position.y;
        return stand_on(&walk, point, &hit, footing);
    }
    *footing = (gw_footing){.firm_height = point.y};
    return straddle_crack(&walk, knee, v3_raised(point, -reach), footing);
}

bool gw_ground_find_way_out(const gw_query *ground, const gw_hole_params *params,
                            const gw_compass *compass, const gw_footing *center,
                            gw_footing *footing)
{
    gw_vec3 knee = v3_raised(center->position, params->step_height);
    gw_hit roof;
    if (!gw_query_ray(ground, knee, v3_raised(knee, TALLEST_PART), &roof, NULL) || !roof.part ||
        roof.part == center->part) {
        return false;
    }
    float nearest = INFINITY;
    for (uint32_t i = 0; i < GW_SPOKES; i++) {
        gw_vec3 spoke = compass->points[4 * i];
        gw_hit wall;
        gw_footing outside;
        gw_query parts = {
            .space = ground->space, .stops = ground->stops, .kinds = KIND_BIT(GW_THING_PART)};
        if (!gw_query_ray(&parts, knee, v3_mad(knee, spoke, TALLEST_PART), &wall, NULL) ||
            wall.part != roof.part) {
            return false;
        }
        gw_vec3 beyond = v3_mad(center->position, spoke, wall.distance + 0.1f);
        gw_query others = *ground;
        others.ignore[0] = thing_of(GW_THING_PART, roof.part);
        if (wall.distance < nearest &&
            !gw_query_ray_blocked(&others, knee, at_height(beyond, knee.y)) &&
            gw_ground_find(ground, params, beyond, params->step_height, &outside)) {
            nearest = wall.distance;
            *footing = outside;
        }
    }
    return nearest < INFINITY;
}

bool gw_ground_walk(const gw_query *ground, const gw_hole_params *params, gw_footing *footing,
                    gw_vec3 motion)
{
    walker walk = walker_for(ground, params);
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

/* `wall` is NULL for an edge. */
static void add_barrier(surveyor *s, gw_vec3 toward, float gap, const gw_hit *wall)
{
    bool is_thing =
        wall && ((wall->part && wall->part != s->center.part) || wall->triangle == GW_NO_INDEX);
    s->survey->barriers[s->survey->barrier_count++] = (gw_barrier){toward, gap, !wall, is_thing};
}

/* The wall's plane lets the hole slide along it, but holds only near the point that was seen. */
static void add_wall(surveyor *s, gw_vec3 spoke, const gw_hit *wall)
{
    gw_vec3 offset = offset_of(s, wall->position);
    gw_vec3 toward = v3_unit_or(flat(v3_neg(wall->normal)), spoke);
    float to_plane = v3_dot(offset, toward) - s->room;
    float to_point = v3_length(offset) - 1.03f * s->room;
    add_barrier(s, toward, max_f(to_plane, to_point), wall);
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
    add_barrier(s, spoke, v3_length(offset_of(s, last->position)) - CRACK - s->room, NULL);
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
            gw_query_ray(s->walk.ground, from, to, &hit, NULL) && hit.normal.y < s->walk.least_up) {
            add_barrier(s, v3_unit_or(offset_of(s, hit.position), v3(1.0f, 0.0f, 0.0f)), 0.0f,
                        &hit);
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
    s->survey->band = 1.5f * stray + LEAST_BAND;
}

void gw_ground_survey(const gw_query *ground, const gw_hole_params *params,
                      const gw_compass *compass, const gw_footing *center, float radius,
                      gw_survey *survey)
{
    float reach = radius + rim_width(radius);
    bool is_open = gw_ground_is_level(ground, center->position, reach + GW_OPEN_GROUND,
                                      GW_MAX_COORDINATE, OPEN_TRIANGLES);
    if (is_open ||
        gw_ground_is_level(ground, center->position, reach, params->step_height, UINT32_MAX)) {
        for (uint32_t i = 0; i < GW_SPOKES; i++) {
            survey->inner[i] = survey->outer[i] = center->position.y;
        }
        survey->slope_x = survey->slope_z = 0.0f;
        survey->band = LEAST_BAND;
        survey->barrier_count = 0;
        survey->level_reach = is_open ? reach + GW_OPEN_GROUND : reach;
        return;
    }
    surveyor s = {.walk = walker_for(ground, params),
                  .center = *center,
                  .radius = radius,
                  .room = max_f(params->clearance * radius, 0.05f),
                  .survey = survey};
    survey->barrier_count = 0;
    survey->level_reach = 0.0f;
    for (uint32_t i = 0; i < GW_SPOKES; i++) {
        walk_spoke(&s, i, compass->points[4 * i]);
    }
    uint32_t legs_in_room = (uint32_t)(params->clearance * LEGS);
    if (legs_in_room) {
        find_posts(&s, legs_in_room - 1);
    }
    fit_plane(&s, compass);
}
