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
        planner->nodes[i].heading =
            v3_mad(v3_scale(root->heading, gw_cos(angle)), side, gw_sin(angle));
    }
}

/* Takes the spoke one step on, to `jitter` from its own line. */
static bool walk_spoke(planning *plan, plan_node *spoke, gw_vec3 jitter, fire_step *step)
{
    fire_walker *walker = &plan->walker;
    fire_stance from = {.perch = spoke->perch, .normal = spoke->normal};
    float length = walker->length * gw_plan_pace(plan, spoke->heading) * spoke->flammability;
    gw_vec3 goal = v3_add(v3_mad(spoke->spot, spoke->heading, length), jitter);
    step_outcome outcome = gw_walk_ahead(walker, &from, goal, step);
    /* A spoke ends at a drop, unless it is crossing a wall's top or the whole fire is on a post. */
    bool is_first = plan->planner->state.steps <= plan->planner->node_count;
    bool rounds = from.normal.y < GROUND_UP || is_first;
    bool landed = outcome == STEP_LANDED ||
                  (outcome == STEP_BLOCKED && gw_walk_onto(walker, &from, step)) ||
                  (outcome == STEP_VOID && rounds && gw_walk_round(walker, &from, step));
    if (!landed || !gw_plan_avoids_gaps(plan, from.perch, step) ||
        !gw_plan_advance(plan, spoke, step)) {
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
    if (ring > plan->params->rings || spoke->flags & NODE_DONE) {
        return ring <= plan->params->rings;
    }
    /* Jitter alone must not end a spoke, so a step that fails with it is tried without. */
    fire_step step;
    bool lit = is_lit(index, planner->node_count, ring);
    bool jittered =
        lit &&
        walk_spoke(plan, spoke, gw_plan_jitter(plan, key, &spoke->heading, &spoke->normal), &step);
    if (!jittered && !walk_spoke(plan, spoke, v3(0.0f, 0.0f, 0.0f), &step)) {
        spoke->flags |= NODE_DONE;
    } else if (lit) {
        gw_plan_flame(plan, spoke, &step, (float)ring);
    }
    return true;
}
