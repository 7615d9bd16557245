/* How a hole grows, and how it slides along what is in its way. */
#include "base/maths.h"
#include "hole/system.h"

#define SLIDE_ROUNDS 6u
#define SLIDE_TOLERANCE 1e-4f /* Metres. */
#define HEAD_ON 0.95f         /* The cosine of 18 degrees. */

void gw_hole_resurvey(const gw_hole_system *system, const gw_hole_view *view)
{
    gw_ground_survey(system->space, view->params, &system->compass, &view->hole->at,
                     view->hole->radius, view->survey);
}

float gw_hole_feed(const gw_hole_view *view, float area)
{
    gw_hole *hole = view->hole;
    hole->swallowed++;
    hole->score += area;
    float gained = view->params->growth * area;
    if (gained > 0.0f && hole->target_radius < view->params->max_radius) {
        float grown = sqrtf(hole->target_radius * hole->target_radius + gained / GW_PI);
        hole->target_radius = min_f(grown, view->params->max_radius);
    }
    return hole->target_radius;
}

static void grow(gw_hole *hole, const gw_hole_params *params, float seconds)
{
    float due = hole->target_radius - hole->radius;
    if (fabsf(due) < 0.001f || params->growth_time < 0.1f * seconds) {
        hole->radius = hole->target_radius;
        return;
    }
    /* The least step keeps a large hole from stalling within rounding of its target. */
    float step = max_f(fabsf(due) * (1.0f - gw_exp(-seconds / params->growth_time)), 1e-5f);
    hole->radius += due < 0.0f ? -step : step;
}

/*
 * Takes out of `motion` whatever would cross a barrier. A barrier that is inside the hole already
 * pushes it back, by `push` at most. False when no motion satisfies them all.
 */
static bool slide(const gw_survey *survey, float push, gw_vec3 *motion)
{
    gw_vec3 slid = *motion;
    for (uint32_t round = 0; round < SLIDE_ROUNDS; round++) {
        const gw_barrier *worst = NULL;
        float worst_excess = SLIDE_TOLERANCE;
        for (uint32_t i = 0; i < survey->barrier_count; i++) {
            const gw_barrier *barrier = &survey->barriers[i];
            float excess = v3_dot(slid, barrier->toward) - max_f(barrier->gap, -push);
            if (excess > worst_excess) {
                worst = barrier;
                worst_excess = excess;
            }
        }
        if (!worst) {
            *motion = slid;
            return true;
        }
        /* Met nearly head on, an edge stops the hole: sliding would be in a made-up direction. */
        float approach = v3_dot(slid, worst->toward);
        bool grips =
            worst->is_edge && approach > max_f(HEAD_ON * v3_length(slid), worst_excess * 0.999f);
        slid = grips ? v3_scale(slid, 1.0f - worst_excess / approach)
                     : v3_mad(slid, worst->toward, -worst_excess);
    }
    return false;
}

/* Goes at most GW_LOOK_AHEAD, and returns whether the way was open. */
static bool creep(const gw_hole_system *system, const gw_hole_view *view, gw_vec3 motion,
                  float push)
{
    gw_hole *hole = view->hole;
    if (!slide(view->survey, push, &motion) && !slide(view->survey, 0.0f, &motion)) {
        return false;
    }
    if (v3_length_sq(motion) < 1e-12f) {
        return false;
    }
    gw_vec3 from = hole->at.position;
    motion = v3_add(motion, hole->carry);
    if (!gw_ground_walk(system->space, view->params, &hole->at, motion)) {
        return false;
    }
    hole->carry = flat(v3_sub(motion, v3_sub(hole->at.position, from)));
    gw_hole_resurvey(system, view);
    return true;
}

/* The ground may be a lift. With none left under it, the hole stays where it is. */
static void follow_parts(const gw_hole_system *system, const gw_hole_view *view)
{
    gw_footing footing;
    if (gw_ground_find(system->space, view->params, view->hole->at.position,
                       view->params->step_height, &footing) &&
        fabsf(footing.position.y - view->hole->at.position.y) > safe_margin(footing.position)) {
        view->hole->at = footing;
    }
    view->hole->part_revision = system->space->part_revision;
}

void gw_hole_advance(const gw_hole_system *system, const gw_hole_view *view)
{
    gw_hole *hole = view->hole;
    float seconds = system->space->tick_seconds;
    hole->before = hole->at.position;
    hole->radius_before = hole->radius;

    bool parts_moved = hole->part_revision != system->space->part_revision;
    if (parts_moved) {
        follow_parts(system, view);
    }
    grow(hole, view->params, seconds);
    float grew = hole->radius - hole->radius_before;
    if (parts_moved || grew != 0.0f) {
        gw_hole_resurvey(system, view);
    }

    gw_vec3 motion = v3_scale(hole->velocity, seconds);
    uint32_t creeps = 1 + (uint32_t)(v3_length(motion) / GW_LOOK_AHEAD);
    motion = v3_scale(motion, 1.0f / (float)creeps);
    float push = clamp_f(grew / (float)creeps, 0.0f, GW_LOOK_AHEAD);
    while (creeps && creep(system, view, motion, push)) {
        creeps--;
    }

    hole->changed =
        hole->placed || grew != 0.0f || v3_distance_sq(hole->before, hole->at.position) > 0.0f;
    hole->placed = 0;
}
