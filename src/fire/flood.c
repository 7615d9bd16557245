/*
 * The flood: Dijkstra's search over places that it makes as it goes. This file keeps the places,
 * their spacing, their cost and the fuel; spread.c finds the steps from each.
 */
#include "fire/flood.h"

#include <string.h>

/* Flames that cover open ground out to one step: pi over the area of one hexagon. */
#define FUEL_A_RING 3.6276f
/* Ground within this share of the reach burns even when storeys have used up the fuel. */
#define CERTAIN_REACH 0.85f

static void file_node(planning *plan, uint32_t number)
{
    fire_planner *planner = plan->planner;
    const plan_node *node = &planner->nodes[number - 1];
    places_add(&planner->places, node->spot, number - 1);
    if (node->flags & NODE_DONE) {
        return;
    }
    uint32_t bucket = (uint32_t)(int32_t)(node->cost * BUCKETS_A_STEP);
    uint16_t *link = planner->bucket_first[bucket]
                         ? &planner->next_in_bucket[planner->bucket_last[bucket]]
                         : &planner->bucket_first[bucket];
    *link = planner->bucket_last[bucket] = (uint16_t)number;
    planner->next_in_bucket[number] = 0;
}

void gw_flood_resume(planning *plan)
{
    fire_planner *planner = plan->planner;
    places_reset(&planner->places, plan->fire->start, SPACING * plan->walker.length);
    memset(planner->bucket_first, 0, sizeof planner->bucket_first);
    planner->lowest_bucket = 0;
    for (uint32_t number = 1; number <= planner->node_count; number++) {
        file_node(plan, number);
    }
}

/* Whether two nodes are the same, parent and child, or siblings: no wall keeps those apart. */
static bool are_kin(const fire_planner *planner, const plan_node *a, const plan_node *b)
{
    return a->source == b->source || a->source == (uint32_t)(b - planner->nodes) ||
           b->source == (uint32_t)(a - planner->nodes);
}

/* Whether `other` leaves no room for a place at `spot`. One behind a wall does not count. */
static bool crowds(attempt *trial, const plan_node *other, gw_vec3 spot, gw_vec3 normal)
{
    float distance_sq = v3_distance_sq(other->spot, spot);
    fire_walker *walker = &trial->plan->walker;
    float length_sq = walker->length * walker->length;
    float alike = v3_dot(other->normal, normal);
    if (alike < 0.5f) {
        return alike > -0.5f && other != trial->parent &&
               distance_sq < CORNER_SPACING * CORNER_SPACING * length_sq;
    }
    /* The next tread of a stair may be near, or fire could not climb it. */
    float tread = other == trial->parent || treads_lightly(walker) ? 0.25f : 1.25f;
    if (fabsf(v3_dot(other->normal, v3_sub(spot, other->spot))) > tread * walker->rise) {
        return distance_sq < 0.01f * length_sq;
    }
    /* A wall between them matters only in a narrow way, and then both have met obstacles. */
    probe_hit between;
    return !(other->flags & NODE_HEMMED) || !(trial->parent->flags & (NODE_HEMMED | NODE_TURNED)) ||
           distance_sq < 0.04f * length_sq || are_kin(trial->plan->planner, other, trial->parent) ||
           !gw_probe_cast(&walker->probe, other->perch, v3_mad(spot, normal, walker->rise),
                          &between);
}

bool gw_flood_is_taken(attempt *trial, gw_vec3 spot, gw_vec3 normal, float spacing)
{
    const fire_planner *planner = trial->plan->planner;
    float near = spacing * trial->plan->walker.length;
    const place_block *blocks = planner->places.blocks;
    uint32_t at[4];
    places_around(&planner->places, spot, at);
    for (;;) {
        uint32_t lanes = 0, more = 0;
        for (uint32_t i = 0; i < 4; i++) {
            lanes |= places_within(&blocks[at[i]], v3x4_splat(spot), f4_splat(near * near))
                     << 4 * i;
        }
        for (; lanes; lanes &= lanes - 1) {
            uint32_t lane = first_lane(lanes);
            if (crowds(trial, &planner->nodes[blocks[at[lane / 4]].nodes[lane % 4]], spot,
                       normal)) {
                return true;
            }
        }
        for (uint32_t i = 0; i < 4; i++) {
            at[i] = blocks[at[i]].next;
            more |= at[i];
        }
        if (!more) {
            return false;
        }
    }
}

/* Beyond its reach a confined fire runs faster, so that it still dies from the outside in. */
static float ring_at(const planning *plan, float cost)
{
    float rings = (float)plan->params->rings;
    float ring = max_f(cost > rings ? rings + (cost - rings) / 3.0f : cost, 1.0f);
    /* In half rings, so that most ticks have nothing to do. */
    return 0.5f * (float)(int32_t)(2.0f * ring + 0.5f);
}

static void add_node(planning *plan, plan_node *node, const fire_step *step)
{
    fire_planner *planner = plan->planner;
    gw_plan_flame(plan, node, step, ring_at(plan, node->cost));
    if (is_ground(node->normal)) {
        float flammability = max_f(node->flammability, 0.01f);
        planner->state.fuel -= 1.0f / (flammability * flammability);
        node->ground_y = node->spot.y;
    }
    planner->nodes[planner->node_count++] = *node;
    file_node(plan, planner->node_count);
    plan->full |= planner->node_count == GW_MAX_FIRE_FLAMES;
}

/*
 * Adds a step of `steps` to the node's cost. Summing steps would make the fire a hexagon, so the
 * distance is taken straight from the last corner that it turned.
 */
static void add_cost(const attempt *trial, plan_node *node, float steps)
{
    const float *turn = trial->turn;
    float ahead = node->ahead * turn[0] + node->aside * turn[1] + steps;
    float aside = node->aside * turn[0] - node->ahead * turn[1];
    float gain = sqrtf(ahead * ahead + aside * aside) -
                 sqrtf(node->ahead * node->ahead + node->aside * node->aside);
    bool straight = gain > 0.7f * steps;
    node->ahead = straight ? ahead : steps;
    node->aside = straight ? aside : 0.0f;
    float pace = gw_plan_pace(trial->plan, trial->heading) * max_f(trial->step.flammability, 0.01f);
    node->cost += (straight ? gain : steps) / pace;
}

/* Walls and ceilings take no fuel, and burn only within the reach. */
static bool can_afford(const planning *plan, const plan_node *node, const fire_step *step)
{
    const gw_fire_params *params = plan->params;
    float rings = (float)params->rings;
    if (!is_ground(step->normal)) {
        return node->cost <= rings + 0.01f &&
               (ceilings_burn(plan) || step->foot.y <= node->ground_y + params->climb_height);
    }
    return node->cost <= rings * params->stretch + 0.25f &&
           (plan->planner->state.fuel > 0.0f || node->cost <= rings * CERTAIN_REACH);
}

void gw_flood_accept(attempt *trial, gw_vec3 spot, uint32_t flags)
{
    planning *plan = trial->plan;
    plan_node node = *trial->parent;
    add_cost(trial, &node, v3_distance(node.spot, spot) / plan->walker.length);
    node.heading = trial->heading;
    node.flags = flags;
    node.source = (uint32_t)(trial->parent - plan->planner->nodes);
    if (!is_ground(trial->step.normal) && !ceilings_burn(plan)) {
        uint32_t from_ground = trial->step.foot.y > node.spot.y ? NODE_CLIMBS : NODE_DESCENDS;
        uint32_t from_wall = trial->parent->flags & (NODE_CLIMBS | NODE_DESCENDS);
        bool went_over = from_wall && v3_dot(node.normal, trial->step.normal) < -0.5f;
        node.flags |= is_ground(node.normal) ? from_ground : went_over ? NODE_DESCENDS : from_wall;
    }
    if (!plan->full && can_afford(plan, &node, &trial->step) &&
        gw_plan_avoids_gaps(plan, node.perch, &trial->step) &&
        gw_plan_advance(plan, &node, &trial->step)) {
        node.spot = spot;
        add_node(plan, &node, &trial->step);
    }
}

void gw_flood_begin(planning *plan, plan_node *root, const fire_step *step)
{
    float rings = (float)plan->params->rings;
    gw_flood_resume(plan);
    plan->planner->state.fuel = max_f(FUEL_A_RING * rings * rings, 7.0f);
    add_node(plan, root, step);
}

bool gw_flood_next(planning *plan)
{
    fire_planner *planner = plan->planner;
    float share = planner->state.fuel > 0.0f ? plan->params->stretch : CERTAIN_REACH;
    uint32_t last_bucket = (uint32_t)((float)(plan->params->rings * BUCKETS_A_STEP) * share);
    while (planner->lowest_bucket <= last_bucket &&
           !planner->bucket_first[planner->lowest_bucket]) {
        planner->lowest_bucket++;
    }
    if (planner->lowest_bucket > last_bucket) {
        return false;
    }
    uint16_t *first = &planner->bucket_first[planner->lowest_bucket];
    plan_node *node = &planner->nodes[*first - 1];
    *first = planner->next_in_bucket[*first];
    node->flags |= NODE_DONE;
    gw_flood_spread(plan, node);
    return true;
}
