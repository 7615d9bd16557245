/* Fire that runs on past its plan, one step at a time, as through grass. */
#include "fire/flood.h"

typedef struct room_search {
    gw_vec3 point, normal;
    float distance_sq;
    const flame_record *parent;
    bool taken;
} room_search;

static bool leaves_room(void *context, fire_page *page, flame_record *flame)
{
    (void)page;
    room_search *search = context;
    search->taken = flame != search->parent && flame->state != FLAME_DEAD &&
                    v3_dot(flame->normal, search->normal) > 0.5f &&
                    v3_distance_sq(flame->position, search->point) < search->distance_sq;
    return !search->taken;
}

static bool is_taken(const planning *plan, const flame_record *parent, gw_vec3 point)
{
    float near = SPACING * plan->walker.length;
    room_search search = {point, parent->normal, near * near, parent, false};
    gw_visit_flames(plan->system, box_around(point, near), leaves_room, &search);
    return search.taken;
}

bool gw_fire_extend(gw_fire_system *system, gw_fire_id fire, uint32_t flame, gw_vec3 direction,
                    float seconds)
{
    fire_page *page;
    const flame_record *parent =
        pool_has(&system->fires, fire) ? gw_find_flame(system, fire, flame, &page) : NULL;
    if (!parent || parent->state != FLAME_BURNING || !parent->claim ||
        system->tick - fire_at(system, fire)->first_tick >= OLDEST_FIRE) {
        return false;
    }
    planning plan = gw_planning(system, fire);

    fire_stance from = {.normal = parent->normal};
    gw_vec3 heading = v3_mad(direction, from.normal, -v3_dot(direction, from.normal));
    heading = v3_unit_or(heading, v3_perpendicular(from.normal));
    gw_vec3 goal = v3_add(v3_mad(parent->position, heading, plan.walker.length),
                          gw_plan_jitter(&plan, ~plan.fire->flames, &heading, &from.normal));
    /* On a part, the perch is the waypoint before the flame's own. */
    uint32_t waypoint = flame_waypoint(system, page, parent) - (parent->part != 0);
    fire_step step;
    if (is_taken(&plan, parent, goal) || !gw_waypoint_place(system, waypoint, &from.perch) ||
        gw_walk_ahead(&plan.walker, &from, goal, &step) != STEP_LANDED || !is_ground(step.normal) ||
        is_taken(&plan, parent, step.drawn) || !gw_plan_avoids_gaps(&plan, from.perch, &step) ||
        !gw_store_route(system, fire, &step, &waypoint)) {
        return false;
    }
    uint32_t lit = fire_now(system, plan.fire);
    uint32_t out = lit + max_u(to_moments(system, seconds), TICK_MOMENTS);
    gw_store_flame(system, fire, &step, lit, out)->parent = flame;
    plan.fire->flags |= FIRE_EXTENDED;
    return true;
}

float gw_fire_step_length(const gw_fire_system *system, gw_fire_id fire)
{
    return pool_has(&system->fires, fire) ? 2.0f * fire_params(system, fire)->flame_radius : 0.0f;
}
