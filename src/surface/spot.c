#include "surface/spot.h"

#define SPOT_RISE 0.15f
#define SPOT_STEP_HEIGHT 0.35f
/* A goal moves at most this far toward the middle of its square, so it never falls on its start. */
#define LARGEST_SNAP 0.12f
/* How far out of a spot's plane a point that it covers may be. */
#define PLANE_SLACK 0.12f

surface_spot gw_spot_to_local(const gw_space *space, const surface_spot *spot)
{
    if (!spot->part) {
        return *spot;
    }
    const gw_pose *pose = space_part_pose(space, spot->part);
    return (surface_spot){pose_to_local(pose, spot->point),
                          quat_unrotate(pose->rotation, spot->normal),
                          pose_to_local(pose, spot->hover), spot->part, spot->material};
}

surface_spot gw_spot_to_world(const gw_space *space, const surface_spot *spot)
{
    if (!spot->part) {
        return *spot;
    }
    const gw_pose *pose = space_part_pose(space, spot->part);
    return (surface_spot){pose_to_world(pose, spot->point),
                          quat_rotate(pose->rotation, spot->normal),
                          pose_to_world(pose, spot->hover), spot->part, spot->material};
}

surface_walker gw_spot_walker(const gw_space *space, const float *weights, gw_vec3 near)
{
    return (surface_walker){.probe = gw_probe(space),
                            .weights = weights,
                            .length = SPOT_SPACING,
                            .rise = max_f(SPOT_RISE, 6.0f * safe_margin(near)),
                            .step_height = SPOT_STEP_HEIGHT,
                            .lowest_up = -2.0f,
                            .lift = SPOT_LIFT};
}

bool gw_spot_start(surface_walker *walker, gw_vec3 point, float radius, float drip,
                   surface_step *step)
{
    const gw_vec3 none = v3(0.0f, 0.0f, 0.0f);
    return gw_clear_point(&walker->probe.query, point, none, &point) &&
           gw_walk_start(walker, point, none, radius, drip, step);
}

/* The axes of the lattice, and then the one that the surface faces most. Ground prefers y. */
typedef struct lattice_axes {
    gw_vec3 u, v, depth;
} lattice_axes;

static lattice_axes axes_for(gw_vec3 normal)
{
    const gw_vec3 x = {1.0f, 0.0f, 0.0f}, y = {0.0f, 1.0f, 0.0f}, z = {0.0f, 0.0f, 1.0f};
    if (fabsf(normal.y) >= 0.62f) {
        return (lattice_axes){x, z, y};
    }
    /* The bias keeps a wall at 45 degrees from changing its lattice with rounding. */
    return fabsf(normal.x) > 1.02f * fabsf(normal.z) ? (lattice_axes){z, y, x}
                                                     : (lattice_axes){x, y, z};
}

bool gw_spot_covers(const surface_spot *spot, gw_vec3 point, gw_vec3 normal)
{
    gw_vec3 off = v3_sub(point, spot->point);
    if (v3_length_sq(off) > SPOT_REACH * SPOT_REACH || v3_dot(normal, spot->normal) < 0.5f ||
        fabsf(v3_dot(off, spot->normal)) > PLANE_SLACK) {
        return false;
    }
    lattice_axes axes = axes_for(spot->normal);
    return max_f(fabsf(v3_dot(off, axes.u)), fabsf(v3_dot(off, axes.v))) <= SPOT_COVER;
}

static gw_vec3 laid_into_surface(gw_vec3 move, gw_vec3 normal, const lattice_axes *axes)
{
    return v3_mad(move, axes->depth, -v3_dot(move, normal) / v3_dot(axes->depth, normal));
}

gw_vec3 gw_spot_stride(gw_vec3 normal, uint32_t axis)
{
    lattice_axes axes = axes_for(normal);
    return laid_into_surface(v3_scale(axis ? axes.v : axes.u, SPOT_SPACING), normal, &axes);
}

/* The move along one axis from `at` to the middle of the square that is `squares` further on. */
static float move_along(float at, int8_t squares, float largest_snap)
{
    float middle = (floorf(at / SPOT_SPACING) + 0.5f) * SPOT_SPACING;
    return (float)squares * SPOT_SPACING + clamp_f(middle - at, -largest_snap, largest_snap);
}

gw_vec3 gw_spot_goal(const gw_space *space, const surface_spot *from, uint32_t neighbor)
{
    static const int8_t ways[9][2] = {{1, 0},  {0, 1},   {-1, 0}, {0, -1}, {1, 1},
                                      {-1, 1}, {-1, -1}, {1, -1}, {0, 0}};
    surface_spot local = gw_spot_to_local(space, from);
    lattice_axes axes = axes_for(local.normal);
    float snap = neighbor == SPOT_CENTER ? SPOT_SPACING : LARGEST_SNAP;
    gw_vec3 move =
        v3_mad(v3_scale(axes.u, move_along(v3_dot(local.point, axes.u), ways[neighbor][0], snap)),
               axes.v, move_along(v3_dot(local.point, axes.v), ways[neighbor][1], snap));
    move = laid_into_surface(move, local.normal, &axes);
    if (from->part) {
        move = quat_rotate(space_part_pose(space, from->part)->rotation, move);
    }
    return v3_add(v3_mad(from->point, from->normal, -SPOT_LIFT), move);
}

static bool is_a_step_away(void *context, gw_vec3 foot, gw_vec3 normal)
{
    return !gw_spot_covers(context, foot, normal);
}

static void arrive_if(spot_walk *walk, bool landed, const surface_step *step)
{
    if (landed) {
        walk->arrive(walk->context, step);
    }
}

static void pass_obstacle(spot_walk *walk, const surface_spot *from, const surface_stance *stance,
                          gw_vec3 goal, surface_step *step)
{
    surface_walker *walker = &walk->walker;
    float rise = crawl_rise(goal);
    arrive_if(walk, gw_walk_onto(walker, stance, step), step);
    bool passes = gw_walk_under(walker, stance, v3_mad(from->point, from->normal, rise - SPOT_LIFT),
                                v3_mad(goal, from->normal, rise), step);
    arrive_if(walk,
              passes || (step->obstacle.fraction > 0.7f && gw_walk_short(walker, stance, step)),
              step);
}

void gw_spot_step(spot_walk *walk, const surface_spot *from, gw_vec3 goal)
{
    surface_walker *walker = &walk->walker;
    surface_stance stance = {.hover = from->hover, .normal = from->normal};
    surface_step step;
    step_outcome outcome = gw_walk_ahead(walker, &stance, goal, &step);
    if (outcome == STEP_LANDED) {
        walk->arrive(walk->context, &step);
        /* A step over a ledge has passed its face. */
        arrive_if(walk, stance.knows_headroom && gw_walk_onto(walker, &stance, &step), &step);
        return;
    }
    if (outcome == STEP_BLOCKED) {
        pass_obstacle(walk, from, &stance, goal, &step);
        return;
    }
    if (outcome == STEP_VOID && walk->drips) {
        step.route_count = 0;
        outcome = gw_walk_land(walker, step.ahead, v3_raised(step.ahead, -LONGEST_DRIP), &step);
        arrive_if(walk, outcome == STEP_LANDED, &step);
    } else if (outcome == STEP_VOID) {
        arrive_if(walk, gw_walk_round(walker, &stance, &step), &step);
    }
    surface_spot start = *from;
    const missed_goals missed = {&goal, 1, SPOT_COVER, is_a_step_away, &start};
    arrive_if(walk, gw_walk_aside(walker, &stance, &missed, &step), &step);
}
