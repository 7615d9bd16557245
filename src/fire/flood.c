/*
 * The flood: Dijkstra's search over places that it makes as it goes. This file keeps the places,
 * their spacing, their cost and the bottle's supply; spread.c finds the steps from each.
 */
#include "fire/flood.h"

#include <string.h>

/* Flames that cover open ground out to one step: pi over the area of one hexagon. */
#define SUPPLY_A_RING 3.6276f
/* Ground within this share of the reach burns even when storeys have used up the supply. */
#define CERTAIN_REACH 0.85f
/* A reopened flood replaces the flames that it would reach this many rings sooner. */
#define OVERTAKING_RINGS 2.0f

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

/* Beyond its reach a confined fire runs faster, so that it still dies from the outside in. */
static float ring_at(const planning *plan, float cost)
{
    float rings = (float)plan->params->rings;
    float ring = max_f(cost > rings ? rings + (cost - rings) / 3.0f : cost, 1.0f);
    /* In half rings, so that most ticks have nothing to do. */
    return 0.5f * (float)(int32_t)(2.0f * ring + 0.5f);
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
    if (other->flags & NODE_OLD &&
        other->cost > ring_at(trial->plan, trial->parent->cost + 1.0f) + OVERTAKING_RINGS) {
        return false;
    }
    float distance_sq = v3_distance_sq(other->spot, spot);
    surface_walker *walker = &trial->plan->walker;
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
    return !(other->flags & NODE_HEMMED) || !(trial->parent->flags & (NODE_HEMMED | NODE_TURNED)) ||
           distance_sq < 0.04f * length_sq || are_kin(trial->plan->planner, other, trial->parent) ||
           probe_is_clear(&walker->probe, other->hover, v3_mad(spot, normal, walker->rise));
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

typedef struct overtaking {
    planning *plan;
    const plan_node *node;
    uint32_t later_than;
} overtaking;

/* The flame never lights, but its chain stays open for those beyond it. */
static bool overtake(void *context, const fire_page *page, const flame_record *flame)
{
    overtaking *by = context;
    planning *plan = by->plan;
    if (page->fire == plan->id && flame->state == FLAME_WAITING && !flame->patch &&
        flame->lit > by->later_than && v3_dot(flame->normal, by->node->normal) >= 0.5f &&
        probe_is_clear(&plan->walker.probe, by->node->hover, flame->position)) {
        edit_flame(plan->system, flame)->state = FLAME_DEAD;
        plan->fire->waiting--;
    }
    return true;
}

static void add_node(planning *plan, plan_node *node, const surface_step *step)
{
    fire_planner *planner = plan->planner;
    float ring = ring_at(plan, node->cost);
    gw_plan_flame(plan, node, step, ring);
    if (plan->fire->flags & FIRE_REOPENED) {
        uint32_t later = to_moments(plan->system, ring * plan->params->ring_delay);
        gw_visit_flames(plan->system, box_around(node->spot, EDGE_SPACING * plan->walker.length),
                        overtake, &(overtaking){plan, node, later + planner->state.delay});
    }
    if (is_ground(node->normal)) {
        float flammability = max_f(node->flammability, 0.01f);
        planner->state.supply -= 1.0f / (flammability * flammability);
        node->ground_y = node->spot.y;
        if (!(plan->fire->flags & FIRE_REOPENED)) {
            plan->fire->farthest = max_f(plan->fire->farthest, node->cost);
        }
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
    float pace = gw_plan_pace(trial->plan, trial->heading) * max_f(trial->step.weight, 0.01f);
    node->cost += (straight ? gain : steps) / pace;
}

/* The greatest cost of ground that may still burn. What opens late burns as far as the rest did. */
static float cost_limit(const planning *plan)
{
    float rings = (float)plan->params->rings;
    if (plan->planner->state.supply > 0.0f) {
        return rings * plan->params->stretch;
    }
    return max_f(rings * CERTAIN_REACH,
                 plan->fire->flags & FIRE_REOPENED ? plan->fire->farthest : 0.0f);
}

/* Walls and ceilings take none of the supply, and burn only within the reach. */
static bool can_afford(const planning *plan, const plan_node *node, const surface_step *step)
{
    const gw_fire_params *params = plan->params;
    float rings = (float)params->rings;
    if (!is_ground(step->normal)) {
        return node->cost <= rings + 0.01f &&
               (ceilings_burn(plan) || step->foot.y <= node->ground_y + params->climb_height);
    }
    return node->cost <= cost_limit(plan) + (plan->planner->state.supply > 0.0f ? 0.25f : 0.0f);
}

void gw_flood_add_place(attempt *trial, gw_vec3 spot, uint32_t flags)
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
        gw_plan_advance(plan, &node, &trial->step)) {
        node.spot = spot;
        add_node(plan, &node, &trial->step);
    }
}

void gw_flood_accept(attempt *trial, gw_vec3 spot, uint32_t flags)
{
    if (plan_allows(trial->plan, trial->parent->hover, &trial->step)) {
        gw_flood_add_place(trial, spot, flags);
    }
}

void gw_flood_begin(planning *plan, plan_node *root, const surface_step *step)
{
    float rings = (float)plan->params->rings;
    gw_flood_resume(plan);
    plan->planner->state.supply = max_f(SUPPLY_A_RING * rings * rings, 7.0f);
    add_node(plan, root, step);
}

static void add_known_node(planning *plan, plan_node node)
{
    fire_planner *planner = plan->planner;
    if (planner->node_count + 1 < GW_MAX_FIRE_FLAMES) {
        node.source = planner->node_count;
        planner->nodes[planner->node_count++] = node;
        file_node(plan, planner->node_count);
    }
}

static void add_old_flame(planning *plan, const fire_page *page, const flame_record *flame)
{
    surface_spot spot;
    plan_node node = {.flags = NODE_DONE | NODE_HEMMED | NODE_OLD};
    if (flame->patch || !gw_flame_spot(plan->system, page, flame, &spot, &node.waypoint)) {
        return;
    }
    node.spot = spot.point;
    node.normal = spot.normal;
    node.hover = spot.hover;
    node.heading = v3_perpendicular(spot.normal);
    if (flame->state == FLAME_WAITING && flame->lit > plan->fire->delay) {
        float seconds = (float)(flame->lit - plan->fire->delay) * moment_seconds(plan->system);
        node.cost = min_f(1.0f + seconds / max_f(plan->params->ring_delay, 1e-3f), MAX_COST);
    }
    add_known_node(plan, node);
}

void gw_flood_reopen(planning *plan)
{
    gw_flood_resume(plan);
    plan->planner->state.steps = 8 * plan->fire->flames;
    for (const fire_page *page = page_or_end(plan->system, plan->fire->first_page); page;
         page = page_or_end(plan->system, page->next)) {
        for (uint32_t lane = 0; lane < page->flame_count; lane++) {
            add_old_flame(plan, page, &page->flames[lane]);
        }
    }
}

void gw_flood_add_stall(planning *plan, const fire_stall *stall)
{
    plan_node node = stall->node;
    node.flags = (node.flags & ~(uint32_t)NODE_DONE) | NODE_TURNED;
    add_known_node(plan, node);
}

bool gw_flood_next(planning *plan)
{
    fire_planner *planner = plan->planner;
    uint32_t last_bucket = (uint32_t)(cost_limit(plan) * BUCKETS_A_STEP);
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
    if (gw_flood_spread(plan, node)) {
        gw_stall_add(plan, node, ring_at(plan, node->cost + 1.5f));
    }
    return true;
}
