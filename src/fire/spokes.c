/* The classic pattern: evenly spaced spokes walk outward, one step a ring. */
#include "base/maths.h"
#include "fire/plan.h"

static uint32_t places_on_ring(uint32_t ring)
{
    return (uint32_t)(6.283185307179586 * ring);
}

/* Inner rings have room for only some of the spokes. */
static bool is_lit(uint32_t spoke, uint32_t spokes, uint32_t ring)
{
    uint32_t places = places_on_ring(ring);
    return (spoke + ring) % max_u((2 * spokes + places) / (2 * places), 1) == 0;
}

void gw_spokes_begin(planning *plan, const plan_node *root)
{
    fire_planner *planner = plan->planner;
    planner->node_count = places_on_ring(plan->params->rings);
    gw_vec3 side = v3_cross(root->normal, root->heading);
    for (uint32_t i = 0; i < planner->node_count; i++) {
        float angle = 2.0f * GW_PI * (float)i / (float)planner->node_count;
        planner->nodes[i] = *root;
        planner->nodes[i].source = i;
        planner->nodes[i].heading =
            v3_mad(v3_scale(root->heading, gw_cos(angle)), side, gw_sin(angle));
    }
}

void gw_spokes_add_stall(planning *plan, const fire_stall *stall)
{
    fire_planner *planner = plan->planner;
    if (!planner->node_count) {
        planner->node_count = places_on_ring(plan->params->rings);
        for (uint32_t i = 0; i < planner->node_count; i++) {
            planner->nodes[i] = stall->node;
            planner->nodes[i].flags = NODE_DONE;
        }
    }
    /* A spoke's first stall comes first, and its later ones lie on the detour that is cut here. */
    plan_node *spoke = &planner->nodes[min_u(stall->node.source, planner->node_count - 1)];
    if (spoke->flags & NODE_DONE) {
        *spoke = stall->node;
        if (stall->detour != GW_NO_INDEX) {
            edit_waypoint(plan->system, waypoint_at(plan->system, stall->detour))->state =
                WAYPOINT_CUT;
            plan->fire->flags |= FIRE_CUT;
        }
    }
}

/* Takes the spoke one step on, to `jitter` from its own line. */
static bool walk_spoke(planning *plan, plan_node *spoke, gw_vec3 jitter, surface_step *step,
                       step_outcome *first_outcome)
{
    surface_walker *walker = &plan->walker;
    surface_stance from = {.hover = spoke->hover, .normal = spoke->normal};
    float length = walker->length * gw_plan_pace(plan, spoke->heading) * spoke->flammability;
    gw_vec3 goal = v3_add(v3_mad(spoke->spot, spoke->heading, length), jitter);
    step_outcome outcome = gw_walk_ahead(walker, &from, goal, step);
    *first_outcome = outcome;
    /* A spoke ends at a drop, unless it is crossing a wall's top or the whole fire is on a post. */
    bool is_first = plan->planner->state.steps <= plan->planner->node_count;
    bool rounds = from.normal.y < GROUND_UP || is_first;
    bool landed = outcome == STEP_LANDED ||
                  (outcome == STEP_BLOCKED && gw_walk_onto(walker, &from, step)) ||
                  (outcome == STEP_VOID && rounds && gw_walk_round(walker, &from, step));
    if (!landed || !plan_allows(plan, from.hover, step) || !gw_plan_advance(plan, spoke, step)) {
        return false;
    }

    if (outcome == STEP_LANDED && v3_dot(from.normal, step->normal) > 0.9f) {
        spoke->spot = v3_sub(spoke->spot, jitter);
    }
    return true;
}

bool gw_spokes_next(planning *plan)
{
    fire_planner *planner = plan->planner;
    uint32_t key = planner->state.steps++;
    uint32_t ring = key / planner->node_count + 1;
    uint32_t index = key % planner->node_count;
    plan_node *spoke = &planner->nodes[index];
    if (ring > plan->params->rings || spoke->flags & NODE_DONE || spoke->cost >= (float)ring) {
        return ring <= plan->params->rings;
    }
    /* Jitter alone must not end a spoke, so a step that fails with it is tried without. */
    const plan_node before = *spoke;
    surface_step step;
    step_outcome outcome;
    bool lit = is_lit(index, planner->node_count, ring);
    bool jittered =
        lit && walk_spoke(plan, spoke, gw_plan_jitter(plan, key, &spoke->heading, &spoke->normal),
                          &step, &outcome);
    bool goes_on = jittered || walk_spoke(plan, spoke, v3(0.0f, 0.0f, 0.0f), &step, &outcome);
    spoke->cost = (float)ring;
    if (outcome == STEP_BLOCKED ? step.obstacle.thing.kind != GW_THING_NONE
                                : outcome == STEP_VOID && !goes_on) {
        fire_stall *stall = gw_stall_add(plan, &before, (float)ring);
        if (stall && goes_on) {
            stall->ahead = step.ahead;
            stall->detour = spoke->waypoint;
        }
    }
    if (!goes_on) {
        spoke->flags |= NODE_DONE;
    } else if (lit) {
        gw_plan_flame(plan, spoke, &step, (float)ring);
    }
    return true;
}
