/*
 * The flood: Dijkstra's search over places that it makes as it goes. Each place steps to the free
 * corners of a hexagon around it, which tiles open ground evenly. Beside an obstacle it tries the
 * directions between those too, to find doorways and narrow ways.
 */
#include "fire/plan.h"

#include <string.h>

/* Flames that cover open ground out to one step: pi over the area of one hexagon. */
#define FUEL_A_RING 3.6276f
/* Ground within this share of the reach burns even when storeys have used up the fuel. */
#define CERTAIN_REACH 0.85f

/* How near, in steps, a new place may come to an old one on the same surface, or on another. */
#define SPACING 0.75f
#define EDGE_SPACING 0.6f
#define CORNER_SPACING 0.3f

#define ROOT_3_HALF 0.8660254f

/* Cosine and sine of each twelfth of a turn. The even ones are the hexagon's corners. */
static const float turns[12][2] = {{1.0f, 0.0f},  {ROOT_3_HALF, 0.5f},   {0.5f, ROOT_3_HALF},
                                   {0.0f, 1.0f},  {-0.5f, ROOT_3_HALF},  {-ROOT_3_HALF, 0.5f},
                                   {-1.0f, 0.0f}, {-ROOT_3_HALF, -0.5f}, {-0.5f, -ROOT_3_HALF},
                                   {0.0f, -1.0f}, {0.5f, -ROOT_3_HALF},  {ROOT_3_HALF, -0.5f}};

/* One attempt at spreading from a place. */
typedef struct attempt {
    planning *plan;
    plan_node *parent;
    fire_stance stance;
    gw_vec3 heading;
    float turn[2]; /* Cosine and sine, from the parent's heading to this one. */
    fire_step step;
} attempt;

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

/* Whether a whole step may be too much for a stair, so that fire must take it tread by tread. */
static bool treads_lightly(const fire_walker *walker)
{
    return walker->step_height < 0.9f * walker->length;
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
    if ((other == trial->parent || treads_lightly(walker)) &&
        fabsf(v3_dot(other->normal, v3_sub(spot, other->spot))) > 0.25f * walker->rise) {
        return distance_sq < 0.01f * length_sq;
    }
    /* A wall between them matters only in a narrow way, and then both have met obstacles. */
    probe_hit between;
    return distance_sq < 0.04f * length_sq || other == trial->parent ||
           !(other->flags & NODE_HEMMED) || !(trial->parent->flags & (NODE_HEMMED | NODE_TURNED)) ||
           !gw_probe_cast(&walker->probe, other->perch, v3_mad(spot, normal, walker->rise),
                          &between);
}

static bool is_taken(attempt *trial, gw_vec3 spot, gw_vec3 normal, float spacing)
{
    const fire_planner *planner = trial->plan->planner;
    float near = spacing * trial->plan->walker.length;
    uint32_t first[4];
    places_around(&planner->places, spot, first);
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t at = first[i];
        do {
            const place_block *block = &planner->places.blocks[at];
            uint32_t lanes = places_within(block, v3x4_splat(spot), f4_splat(near * near));
            for (; lanes; lanes &= lanes - 1) {
                if (crowds(trial, &planner->nodes[block->nodes[first_lane(lanes)]], spot, normal)) {
                    return true;
                }
            }
            at = block->next;
        } while (at);
    }
    return false;
}

static bool is_ground(gw_vec3 normal)
{
    return normal.y >= GROUND_UP;
}

static bool ceilings_burn(const planning *plan)
{
    return plan->walker.lowest_up < -0.9f;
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

/* Makes a place at `spot` of the step that has just landed. */
static void accept(attempt *trial, gw_vec3 spot, uint32_t flags)
{
    planning *plan = trial->plan;
    plan_node node = *trial->parent;
    add_cost(trial, &node, v3_distance(node.spot, spot) / plan->walker.length);
    node.heading = trial->heading;
    node.flags = flags;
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

static void accept_if_free(attempt *trial, float spacing)
{
    if (!is_taken(trial, trial->step.foot, trial->step.normal, spacing)) {
        accept(trial, trial->step.foot, NODE_HEMMED | NODE_TURNED);
    }
}

/*
 * Lights the obstacle. The ground at its foot gets a flame of its own only when the obstacle does
 * not burn, or may be a stair that is too high for a whole step.
 */
static void meet_obstacle(attempt *trial)
{
    fire_walker *walker = &trial->plan->walker;
    fire_step *step = &trial->step;
    const probe_hit *obstacle = &step->obstacle;
    gw_vec3 contact = v3_lerp(trial->stance.perch, step->ahead, obstacle->fraction);
    bool burns = walker_burns_on(walker, obstacle->normal) &&
                 walker->flammability[obstacle->material] > 0.0f;
    bool may_be_stair = treads_lightly(walker);
    if (is_ground(trial->stance.normal) && (may_be_stair || !burns) &&
        obstacle->fraction > (may_be_stair ? 0.25f : EDGE_SPACING) &&
        gw_walk_short(walker, &trial->stance, step)) {
        accept_if_free(trial, EDGE_SPACING);
    }
    bool in_reach =
        is_ground(obstacle->normal) || trial->parent->cost < (float)trial->plan->params->rings;
    if (burns && in_reach && obstacle->on_face &&
        !is_taken(trial, contact, obstacle->normal, SPACING) &&
        gw_walk_onto(walker, &trial->stance, step)) {
        accept(trial, step->foot, NODE_HEMMED | NODE_TURNED);
    }
}

/* Lights the face beyond an edge, and the ground up to it. */
static void meet_edge(attempt *trial, step_outcome outcome)
{
    fire_walker *walker = &trial->plan->walker;
    if (outcome == STEP_VOID && walker->lowest_up < GROUND_UP &&
        trial->parent->cost < (float)trial->plan->params->rings &&
        gw_walk_round(walker, &trial->stance, &trial->step)) {
        accept_if_free(trial, SPACING);
    }
    if (!is_ground(trial->stance.normal)) {
        return;
    }
    bool may_be_stair = treads_lightly(walker) && outcome == STEP_VOID;
    for (uint32_t quarters = 4; quarters >= (may_be_stair ? 1 : 4); quarters--) {
        float length = 0.155f * (float)quarters * walker->length;
        gw_vec3 nearer = v3_mad(trial->parent->spot, trial->heading, length);
        if ((may_be_stair || !is_taken(trial, nearer, trial->stance.normal, EDGE_SPACING)) &&
            gw_walk_ahead(walker, &trial->stance, nearer, &trial->step) == STEP_LANDED) {
            accept_if_free(trial, EDGE_SPACING);
            return;
        }
    }
}

/* A step up a wall ends just over the climbing limit, to cross exactly the walls below that. */
static float step_length(const attempt *trial)
{
    const planning *plan = trial->plan;
    float length = plan->walker.length;
    if (is_ground(trial->parent->normal) || ceilings_burn(plan) || trial->heading.y <= 0.0f) {
        return length;
    }
    float room =
        trial->parent->ground_y + plan->params->climb_height + 0.02f - trial->parent->spot.y;
    if (room >= length * trial->heading.y) {
        return length;
    }
    return trial->heading.y > 0.7f ? max_f(room, 0.0f) / trial->heading.y : 0.0f;
}

/* False when an obstacle or an edge is in the way. */
static bool spread_along(attempt *trial, bool follow_up)
{
    planning *plan = trial->plan;
    plan_node *parent = trial->parent;
    float length = step_length(trial);
    gw_vec3 goal = v3_mad(parent->spot, trial->heading, length);
    bool whole = length == plan->walker.length;
    if (whole ? is_taken(trial, goal, parent->normal, SPACING) : length <= 0.0f) {
        return true;
    }
    gw_vec3 jitter =
        gw_plan_jitter(plan, ++plan->planner->state.steps, trial->heading, parent->normal);
    jitter = whole ? jitter : v3(0.0f, 0.0f, 0.0f);
    step_outcome outcome =
        gw_walk_ahead(&plan->walker, &trial->stance, v3_add(goal, jitter), &trial->step);
    if (outcome == STEP_LANDED && !gw_plan_avoids_gaps(plan, parent->perch, &trial->step)) {
        outcome = STEP_BARREN;
    }
    if (outcome != STEP_LANDED) {
        parent->flags |= NODE_HEMMED;
        if (outcome == STEP_BLOCKED) {
            meet_obstacle(trial);
        } else if (follow_up) {
            meet_edge(trial, outcome);
        }
        return false;
    }
    bool level = v3_dot(parent->normal, trial->step.normal) > 0.9f;
    gw_vec3 spot = level ? v3_sub(trial->step.foot, jitter) : trial->step.foot;
    if (whole && level && v3_distance_sq(spot, goal) < 0.04f * length * length) {
        accept(trial, spot, 0);
    } else if (!is_taken(trial, spot, trial->step.normal, SPACING)) {
        accept(trial, spot, NODE_TURNED);
    }
    return true;
}

static bool spread_at_turn(attempt *trial, gw_vec3 side, uint32_t twelfths)
{
    const float *turn = turns[twelfths];
    trial->turn[0] = turn[0];
    trial->turn[1] = turn[1];
    trial->heading = v3_mad(v3_scale(trial->parent->heading, turn[0]), side, turn[1]);
    return spread_along(trial, twelfths % 2 == 0);
}

static void spread_around(attempt *trial, gw_vec3 side)
{
    static const uint32_t corners[6] = {0, 2, 10, 4, 8, 6};
    fire_planner *planner = trial->plan->planner;
    uint32_t first_child = planner->node_count;
    uint32_t failed = 0;
    /* After a step over open ground, what lies behind has been tried from the parent. */
    uint32_t count = trial->parent->flags & NODE_TURNED ? 6 : 3;
    for (uint32_t i = 0; i < count; i++) {
        failed |= (uint32_t)!spread_at_turn(trial, side, corners[i]) << corners[i];
    }
    if (!failed) {
        return;
    }
    uint32_t between = failed << 1 | failed >> 1 | (failed & 1u) << 11;
    for (uint32_t twelfths = 1; is_ground(trial->parent->normal) && twelfths < 12; twelfths += 2) {
        if (between >> twelfths & 1u) {
            spread_at_turn(trial, side, twelfths);
        }
    }
    for (uint32_t i = first_child; i < planner->node_count; i++) {
        planner->nodes[i].flags |= NODE_TURNED;
    }
}

static void spread_from(planning *plan, plan_node *node)
{
    attempt trial;
    trial.plan = plan;
    trial.parent = node;
    trial.stance = (fire_stance){.perch = node->perch, .normal = node->normal};
    gw_vec3 side = v3_cross(node->normal, node->heading);
    if (!(node->flags & (NODE_CLIMBS | NODE_DESCENDS))) {
        spread_around(&trial, side);
        return;
    }
    /* The ground lights a wall all along its length, so each flame need only go on up or down. */
    gw_vec3 upright = v3(0.0f, node->flags & NODE_CLIMBS ? 1.0f : -1.0f, 0.0f);
    trial.heading =
        v3_unit_or(v3_mad(upright, node->normal, -upright.y * node->normal.y), node->heading);
    trial.turn[0] = v3_dot(trial.heading, node->heading);
    trial.turn[1] = v3_dot(trial.heading, side);
    spread_along(&trial, true);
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
    spread_from(plan, node);
    return true;
}
