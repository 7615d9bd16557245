/*
 * Letting fire through what opens after it was planned.
 *
 * Where a step meets a part, a tile or a prop, or finds no ground, the planner leaves a stall: the
 * node, and a signature of the things around it. A stall lasts until the fire has been there. If
 * the signature changes first, the fire is queued again and planned on from its open stalls alone.
 * So a door that opens in time is as good as one that was always open, and costs nothing until it
 * moves.
 */
#include "fire/plan.h"

static gw_box box_of_steps(const gw_fire_params *params, const plan_node *node)
{
    return box_around(node->hover, 3.0f * params->flame_radius + params->step_height);
}

/* It is 0 where there is nothing but the level. */
static uint64_t signature_around(const gw_fire_system *system, gw_fire_id id, const plan_node *node)
{
    gw_query things = flame_query(system->space);
    return gw_query_signature(&things, box_of_steps(fire_params(system, id), node));
}

static bool has_expired(const gw_fire_system *system, const fire_stall *stall)
{
    const fire_record *fire = pool_find(&system->fires, stall->fire);
    return !fire ||
           (stall->is_open ? fire->phase != FIRE_QUEUED : stall->until < fire_now(system, fire));
}

void gw_stalls_expire(gw_fire_system *system)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < system->stall_count; i++) {
        if (!has_expired(system, &system->stalls[i])) {
            system->stalls[kept++] = system->stalls[i];
        }
    }
    system->stall_count = kept;
}

fire_stall *gw_stall_add(planning *plan, const plan_node *node, float ring)
{
    gw_fire_system *system = plan->system;
    if (system->stall_count == stall_capacity(&system->space->config)) {
        return NULL;
    }
    uint64_t signature = probe_is_plain(&plan->walker.probe, box_of_steps(plan->params, node))
                             ? 0
                             : signature_around(system, plan->id, node);
    uint32_t lit = to_moments(system, max_f(ring - 1.0f, 0.0f) * plan->params->ring_delay);
    fire_stall *stall = &system->stalls[system->stall_count++];
    *stall = (fire_stall){.node = *node,
                          .fire = plan->id,
                          .until = lit + plan->planner->state.delay,
                          .signature = {(uint32_t)signature, (uint32_t)(signature >> 32)},
                          .detour = GW_NO_INDEX};
    return stall;
}

static bool is_waypoint_of(const gw_fire_system *system, uint32_t waypoint, gw_fire_id id)
{
    uint32_t slot = waypoint / PAGE_WAYPOINTS;
    return slot < system->pages.extent && pool_id_at(&system->pages, slot) &&
           page_at(system, slot)->fire == id &&
           waypoint % PAGE_WAYPOINTS < page_at(system, slot)->waypoint_count;
}

/* A node keeps its place in the world, so a stall is lost when the part under it moves. */
static bool stands_as_planned(const gw_fire_system *system, const fire_stall *stall)
{
    gw_vec3 hover;
    return is_waypoint_of(system, stall->node.waypoint, stall->fire) &&
           (stall->detour == GW_NO_INDEX || is_waypoint_of(system, stall->detour, stall->fire)) &&
           waypoint_at(system, stall->node.waypoint)->state != WAYPOINT_CUT &&
           gw_waypoint_place(system, stall->node.waypoint, &hover) &&
           v3_distance(hover, stall->node.hover) < 4.0f * safe_margin(hover);
}

static bool has_opened(const gw_fire_system *system, const fire_stall *stall)
{
    if (stall->is_open || has_expired(system, stall) || !stands_as_planned(system, stall)) {
        return false;
    }
    surface_probe probe = gw_probe(system->space);
    uint64_t before = stall->signature[0] | (uint64_t)stall->signature[1] << 32;
    return signature_around(system, stall->fire, &stall->node) != before &&
           (stall->detour == GW_NO_INDEX ||
            probe_is_clear(&probe, stall->node.hover, stall->ahead));
}

bool gw_stalls_have_opened(const gw_fire_system *system, gw_fire_id id)
{
    for (uint32_t i = 0; i < system->stall_count; i++) {
        if (system->stalls[i].fire == id && has_opened(system, &system->stalls[i])) {
            return true;
        }
    }
    return false;
}

void gw_stalls_check(gw_fire_system *system, gw_fire_id id)
{
    fire_record *fire = fire_at(system, id);
    if (fire->phase != FIRE_PLANNED) {
        return;
    }
    for (uint32_t i = 0; i < system->stall_count; i++) {
        fire_stall *stall = &system->stalls[i];
        if (stall->fire == id && has_opened(system, stall)) {
            stall->is_open = 1;
            system->queued += fire->phase != FIRE_QUEUED;
            fire->phase = FIRE_QUEUED;
            fire->flags |= FIRE_REOPENED;
        }
    }
}

bool gw_stalls_resume(planning *plan)
{
    gw_fire_system *system = plan->system;
    bool floods = plan->params->pattern == GW_FIRE_FLOOD;
    if (floods) {
        gw_flood_reopen(plan);
    }
    bool resumes = false;
    for (uint32_t i = 0; i < system->stall_count; i++) {
        fire_stall *stall = &system->stalls[i];
        if (stall->fire != plan->id || !stall->is_open) {
            continue;
        }
        if (stands_as_planned(system, stall)) {
            (floods ? gw_flood_add_stall : gw_spokes_add_stall)(plan, stall);
            resumes = true;
        }
        stall->fire = 0;
    }
    gw_stalls_expire(system);
    return resumes;
}
