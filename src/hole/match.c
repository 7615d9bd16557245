/* Growth and score, holes that swallow holes, and coming back afterwards. */
#include "base/error.h"
#include "hole/system.h"

static float feed(const gw_hole_view *view, float area)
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

float gw_hole_feed(const gw_hole_view *view, float area)
{
    return hole_is_afresh(view->hole) ? view->hole->target_radius : feed(view, area);
}

float gw_hole_feed_character(gw_hole_system *system, gw_hole_id hole, float radius, float height)
{
    if (!pool_has(&system->holes, hole)) {
        return 0.0f;
    }
    gw_hole_view view = hole_view_of(system, hole);
    return gw_hole_feed(&view, view.params->character_worth * (2.0f * radius * height));
}

static bool is_in_play(const gw_hole *hole)
{
    return hole->status == GW_HOLE_OPEN && !hole->protected_ticks;
}

static bool is_large_enough(const gw_hole_view *large, float other_radius)
{
    return large->params->swallows_holes &&
           large->hole->radius > max_f(large->params->swallow_ratio, 1.0f) * other_radius;
}

bool gw_hole_outranks(const gw_hole_view *large, const gw_hole_view *small)
{
    const gw_hole_params *params = large->params;
    return is_large_enough(large, small->hole->radius) &&
           (!params->team || params->team != small->params->team) && is_in_play(large->hole) &&
           is_in_play(small->hole);
}

static bool covers(const gw_hole_view *large, const gw_hole_view *small)
{
    gw_vec3 position = small->hole->at.position;
    float past_center = (1.0f - 2.0f * large->params->swallow_overhang) * small->hole->radius;
    return outside_by(large, position) <= -past_center && on_storey(large, position);
}

/* What was falling into the smaller hole goes on falling into the larger. */
static void swallow_hole(gw_hole_system *system, const gw_hole_view *large,
                         const gw_hole_view *small)
{
    for (uint32_t slot = 0; slot_set_next(&system->recorded, &slot); slot++) {
        if (system->records[slot].hole == small->id) {
            system->records[slot].hole = large->id;
        }
    }
    gw_hole *eaten = small->hole;
    gw_event event = {.type = GW_EVENT_SWALLOW_HOLE,
                      .source = large->id,
                      .subject = small->id,
                      .amount = feed(large, GW_PI * eaten->radius * eaten->radius),
                      .position = eaten->at.position};
    gw_events_push(&system->events, &event);
    if (small->params->respawn_time > 0.0f) {
        eaten->status = GW_HOLE_AWAITS_RESPAWN;
        eaten->respawn_ticks = max_u(space_ticks(system->space, small->params->respawn_time), 1);
        eaten->changed = 0;
    } else {
        gw_pool_remove(&system->holes, small->id);
    }
}

void gw_hole_swallow_holes(gw_hole_system *system)
{
    gw_hole_view large;
    gw_hole_view small;
    float least_radius = INFINITY;
    for (uint32_t i = 0; hole_next_open(system, &i, &small);) {
        least_radius = min_f(least_radius, small.hole->radius);
    }
    for (uint32_t i = 0; hole_next_open(system, &i, &large);) {
        if (!is_large_enough(&large, least_radius)) {
            continue;
        }
        for (uint32_t j = 0; hole_next_open(system, &j, &small);) {
            if (gw_hole_outranks(&large, &small) && covers(&large, &small)) {
                swallow_hole(system, &large, &small);
            }
        }
    }
}

/* Gives it its first radius, and opens it on `footing` or, with NULL, where it is. */
static void start_afresh(const gw_hole_system *system, const gw_hole_view *view,
                         const gw_footing *footing, float protection)
{
    gw_hole *hole = view->hole;
    hole->radius = hole->radius_before = hole->target_radius = view->params->radius;
    hole->respawn_ticks = 0;
    hole->afresh_steps = 2;
    hole->protected_ticks = space_ticks(system->space, protection);
    if (footing) {
        hole->status = GW_HOLE_AWAITS_GROUND;
        gw_hole_place(system, view, footing);
    } else if (hole->status != GW_HOLE_OPEN) {
        gw_hole_seek_ground(system, view);
    } else {
        hole->placed = 1;
        gw_hole_resurvey(system, view);
    }
}

void gw_hole_count_down(const gw_hole_system *system, const gw_hole_view *view)
{
    gw_hole *hole = view->hole;
    if (hole->status == GW_HOLE_OPEN && hole->protected_ticks && !hole->reopened) {
        hole->protected_ticks--;
    }
    if (hole->status == GW_HOLE_AWAITS_RESPAWN && hole->respawn_ticks-- <= 1) {
        gw_footing home;
        bool found =
            gw_ground_find(&system->ground, view->params, hole->home, GW_PLACING_REACH, &home);
        start_afresh(system, view, found ? &home : NULL, view->params->protection);
    }
    hole->afresh_steps -= hole->afresh_steps != 0;
}

gw_result gw_hole_set_radius(gw_hole_system *system, gw_hole_id hole, float radius, gw_error *error)
{
    gw_hole_view view;
    GW_TRY(gw_hole_look_up(system, hole, &view, error));
    GW_TRY(gw_check_range(radius, 0.05f, 50.0f, "radius", error));
    view.hole->target_radius = radius;
    return GW_OK;
}

gw_result gw_hole_reset(gw_hole_system *system, gw_hole_id hole, gw_error *error)
{
    gw_hole_view view;
    GW_TRY(gw_hole_look_up(system, hole, &view, error));
    view.hole->swallowed = 0;
    view.hole->score = 0.0f;
    start_afresh(system, &view, NULL, 0.0f);
    return GW_OK;
}

gw_result gw_hole_respawn(gw_hole_system *system, gw_hole_id hole, gw_vec3 position,
                          gw_error *error)
{
    gw_hole_view view;
    gw_footing footing;
    GW_TRY(gw_hole_look_up(system, hole, &view, error));
    GW_TRY(gw_hole_find_footing(system, view.params, position, &footing, error));
    view.hole->home = footing.position;
    start_afresh(system, &view, &footing, view.params->protection);
    return GW_OK;
}

gw_result gw_hole_can_swallow(const gw_hole_system *system, gw_hole_id hole, gw_hole_id other,
                              uint32_t *can_swallow, gw_error *error)
{
    gw_hole_view view;
    GW_TRY(gw_hole_look_up(system, hole, &view, error));
    GW_TRY(gw_pool_check(&system->holes, other, "other", error));
    GW_REQUIRE(can_swallow);
    gw_hole_view rival = hole_view_of(system, other);
    *can_swallow = gw_hole_outranks(&view, &rival);
    return GW_OK;
}
