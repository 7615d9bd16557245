/*
 * How a hole grows and moves. In each tick it first answers what has changed around it: a part
 * carries it, or its floor has gone. It then moves in short hops, each of which slides along the
 * barriers of the last survey and ends with a new survey.
 */
#include "base/maths.h"
#include "hole/system.h"

#define SLIDE_ROUNDS 6u
#define SLIDE_TOLERANCE 1e-4f /* Metres. */
#define HEAD_ON 0.95f         /* The cosine of 18 degrees. */
#define YIELDING_HOPS 8u      /* In a tick, beside its own, to get out of the way of a part. */

void gw_hole_resurvey(const gw_hole_system *system, const gw_hole_view *view)
{
    gw_ground_survey(&system->ground, view->params, &system->compass, &view->hole->at,
                     view->hole->radius, view->survey);
}

static void set_anchor(const gw_hole_system *system, gw_hole *hole)
{
    const gw_pose *part = space_part_pose(system->space, hole->at.part);
    hole->anchor = part ? pose_to_local(part, hole->at.position) : v3(0.0f, 0.0f, 0.0f);
}

void gw_hole_place(const gw_hole_system *system, const gw_hole_view *view,
                   const gw_footing *footing)
{
    gw_hole *hole = view->hole;
    hole->at = *footing;
    hole->before = footing->position;
    hole->remainder = v3(0.0f, 0.0f, 0.0f);
    hole->placed = 1;
    if (hole->status == GW_HOLE_AWAITS_GROUND) {
        hole->status = GW_HOLE_OPEN;
        hole->reopened = 1;
    }
    set_anchor(system, hole);
    gw_hole_resurvey(system, view);
}

void gw_hole_seek_ground(const gw_hole_system *system, const gw_hole_view *view)
{
    gw_vec3 from = view->hole->at.position;
    gw_footing footing;
    gw_hit below;
    view->hole->status = GW_HOLE_AWAITS_GROUND;
    if (gw_ground_find(&system->ground, view->params, from, view->params->step_height, &footing) ||
        (gw_query_ray(&system->ground, from, v3_raised(from, -GW_LONGEST_DROP), &below, NULL) &&
         gw_ground_find(&system->ground, view->params, below.position, 0.1f, &footing))) {
        gw_hole_place(system, view, &footing);
    }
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
 * pushes it back: by `push` at most, or by `thing_push` if it is a thing that can move. False when
 * no motion satisfies them all.
 */
static bool slide(const gw_survey *survey, float push, float thing_push, gw_vec3 *motion)
{
    gw_vec3 slid = *motion;
    for (uint32_t round = 0; round < SLIDE_ROUNDS; round++) {
        const gw_barrier *worst = NULL;
        float worst_excess = SLIDE_TOLERANCE;
        for (uint32_t i = 0; i < survey->barrier_count; i++) {
            const gw_barrier *barrier = &survey->barriers[i];
            float excess = v3_dot(slid, barrier->toward) -
                           max_f(barrier->gap, barrier->pushes ? -thing_push : -push);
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

static float survey_reach(const gw_hole *hole)
{
    return hole->radius + rim_width(hole->radius) + 0.1f;
}

/* Goes at most GW_LOOK_AHEAD, and returns whether the way was open. */
static bool hop(const gw_hole_system *system, const gw_hole_view *view, gw_vec3 motion, float push)
{
    gw_hole *hole = view->hole;
    if (!slide(view->survey, push, GW_LOOK_AHEAD, &motion) &&
        !slide(view->survey, 0.0f, 0.0f, &motion)) {
        return false;
    }
    if (v3_length_sq(motion) < 1e-12f) {
        return false;
    }
    gw_vec3 from = hole->at.position;
    motion = v3_add(motion, hole->remainder);
    gw_box column = box_around(from, survey_reach(hole) + v3_length(motion) + safe_margin(from));
    column.min.y = -GW_MAX_COORDINATE * 8;
    column.max.y = GW_MAX_COORDINATE * 8;
    gw_query ground = gw_query_within(&system->ground, column);
    if (!gw_ground_walk(&ground, view->params, &hole->at, motion)) {
        return false;
    }
    hole->remainder = flat(v3_sub(motion, v3_sub(hole->at.position, from)));
    set_anchor(system, hole);
    gw_ground_survey(&ground, view->params, &system->compass, &hole->at, hole->radius,
                     view->survey);
    return true;
}

/* All that the spokes can see: one that climbs or descends as steeply as it may stays within. */
static gw_box surveyed_region(const gw_hole_view *view)
{
    const gw_hole *hole = view->hole;
    float reach = survey_reach(hole);
    gw_box region = box_around(hole->at.position, reach);
    float climb = 3.0f * reach + 2.0f * view->params->step_height;
    region.min.y -= hole->status == GW_HOLE_OPEN ? climb : climb + GW_LONGEST_DROP;
    region.max.y += climb;
    return region;
}

/* Keeps an open hole on the ground after that may have moved. False when there is none near. */
static bool follow_ground(const gw_hole_system *system, const gw_hole_view *view)
{
    gw_hole *hole = view->hole;
    const gw_pose *part = space_part_pose(system->space, hole->at.part);
    bool is_carried = part && system->globals.parts_carry;
    gw_vec3 expected = is_carried ? pose_to_world(part, hole->anchor) : hole->at.position;
    float margin = safe_margin(expected);
    gw_footing footing;
    if (!gw_ground_find(&system->ground, view->params, expected, view->params->step_height,
                        &footing)) {
        return false;
    }
    float moved = v3_distance(footing.position, hole->at.position);
    if (moved > GW_TELEPORT_SPEED * system->space->tick_seconds + view->params->step_height) {
        gw_hole_place(system, view, &footing);
    } else if (moved > margin || footing.part != hole->at.part) {
        /* An anchor that still holds is kept, so that rounding does not add up. */
        bool holds = is_carried && footing.part == hole->at.part &&
                     fabsf(footing.position.y - expected.y) <= margin;
        hole->at = footing;
        if (!holds) {
            set_anchor(system, hole);
        }
    }
    return true;
}

/* A part may have passed right over the hole's centre in this tick. It then takes the hole with it.
 */
static void give_way(const gw_hole_system *system, const gw_hole_view *view,
                     const gw_changes *changes)
{
    gw_hole *hole = view->hole;
    gw_vec3 knee = v3_raised(hole->at.position, view->params->step_height);
    gw_query parts = {.space = system->space,
                      .stops = GW_STOPS_HOLES,
                      .kinds = KIND_BIT(GW_THING_PART),
                      .ignore = {thing_of(GW_THING_PART, hole->at.part)}};
    gw_hit hit;
    gw_footing footing = hole->at;
    if (!gw_changes_touch(changes, parts.kinds, box_around(knee, 0.0f))) {
        return;
    }
    if (gw_query_moving(&parts, changes, &(gw_capsule){knee, knee, 0.0f}, v3(0.0f, 0.0f, 0.0f),
                        0.0f, 1.0f, &hit, NULL) &&
        fabsf(hit.normal.y) < 0.7f) {
        gw_query others = system->ground;
        others.ignore[0] = thing_of(GW_THING_PART, hit.part);
        gw_vec3 ahead = v3_mad(hit.position, hit.normal, 0.03f);
        if (gw_ground_walk(&others, view->params, &hole->at, flat(v3_sub(ahead, knee)))) {
            set_anchor(system, hole);
        }
    } else if (gw_ground_find_way_out(&system->ground, view->params, &system->compass, &hole->at,
                                      &footing)) {
        gw_hole_place(system, view, &footing);
    }
}

static void report(const gw_hole_system *system, gw_event event)
{
    gw_hole_news *news = &system->news[slot_of(event.source)];
    news->events[news->count++] = event;
}

static void answer_changes(const gw_hole_system *system, const gw_hole_view *view,
                           const gw_changes *changes)
{
    gw_hole *hole = view->hole;
    bool was_open = hole->status == GW_HOLE_OPEN;
    if (!was_open || !follow_ground(system, view)) {
        if (was_open) {
            report(system, (gw_event){.type = GW_EVENT_HOLE_CLOSED,
                                      .source = view->id,
                                      .position = hole->at.position});
        }
        gw_hole_seek_ground(system, view);
        return;
    }
    give_way(system, view, changes);
    gw_hole_resurvey(system, view);
}

/* A body that the holes do not see moves nothing that matters here. */
static bool ground_has_changed(const gw_hole_system *system, gw_box region,
                               const gw_changes *changes)
{
    return gw_changes_touch(changes, SURFACE_KINDS | query_live_kinds(&system->ground), region);
}

static void renew_survey(const gw_hole_system *system, const gw_hole_view *view,
                         const gw_changes *changes)
{
    gw_box region = surveyed_region(view);
    if (view->survey->level_reach > 0.0f) {
        region = box_grow(region, GW_OPEN_GROUND);
        region.max.y = 2.0f * GW_MAX_COORDINATE;
    }
    if (ground_has_changed(system, region, changes)) {
        gw_hole_resurvey(system, view);
    }
}

void gw_hole_renew_surveys(gw_hole_system *system)
{
    gw_changes changes = gw_changes_peek(system->space, &system->globals.cursor);
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_next_open(system, &cursor, &view);) {
        renew_survey(system, &view, &changes);
    }
}

static void grow_and_move(const gw_hole_system *system, const gw_hole_view *view)
{
    gw_hole *hole = view->hole;
    float seconds = system->space->tick_seconds;
    grow(hole, view->params, seconds);
    float grew = hole->radius - hole->radius_before;
    /* Well inside level ground, a wider survey would find no barrier, and a hop ends with one. */
    bool is_overdue = grew != 0.0f && on_level_ground(view, hole->at.position, survey_reach(hole));
    if (grew != 0.0f && !is_overdue) {
        gw_hole_resurvey(system, view);
    }
    gw_vec3 motion = v3_scale(hole->velocity, seconds);
    uint32_t hops = 1 + (uint32_t)(v3_length(motion) / GW_LOOK_AHEAD);
    motion = v3_scale(motion, 1.0f / (float)hops);
    float push = clamp_f(grew / (float)hops, 0.0f, GW_LOOK_AHEAD);
    while (hops && hop(system, view, motion, push)) {
        hops--;
        is_overdue = false;
    }
    if (is_overdue) {
        gw_hole_resurvey(system, view);
    }
    for (hops = YIELDING_HOPS; hops && hop(system, view, v3(0.0f, 0.0f, 0.0f), 0.0f);) {
        hops--;
    }
}

void gw_hole_advance(const gw_hole_system *system, const gw_hole_view *view,
                     const gw_changes *changes)
{
    gw_hole *hole = view->hole;
    hole->before = hole->at.position;
    hole->radius_before = hole->radius;
    if (hole->status != GW_HOLE_AWAITS_RESPAWN &&
        ground_has_changed(system, surveyed_region(view), changes)) {
        answer_changes(system, view, changes);
    } else if (hole->status == GW_HOLE_OPEN && view->survey->level_reach > 0.0f) {
        renew_survey(system, view, changes); /* Only this kind sees beyond its spokes. */
    }
    if (hole->status != GW_HOLE_OPEN) {
        hole->changed = 0;
        return;
    }
    if (hole->reopened) {
        float protection = (float)hole->protected_ticks * system->space->tick_seconds;
        report(system, (gw_event){.type = GW_EVENT_HOLE_OPENED,
                                  .source = view->id,
                                  .duration = protection,
                                  .position = hole->at.position});
    }
    grow_and_move(system, view);
    hole->changed = hole->placed || hole->radius != hole->radius_before ||
                    v3_distance_sq(hole->before, hole->at.position) > 0.0f;
    hole->placed = hole->reopened = 0;
}
