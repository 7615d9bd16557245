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

/* Cosine and sine of each turn from the heading: ahead, behind, then between. */
static const float turns[12][2] = {
    {1.0f, 0.0f},          {0.5f, ROOT_3_HALF}, {0.5f, -ROOT_3_HALF}, {-0.5f, ROOT_3_HALF},
    {-0.5f, -ROOT_3_HALF}, {-1.0f, 0.0f},       {ROOT_3_HALF, 0.5f},  {ROOT_3_HALF, -0.5f},
    {0.0f, 1.0f},          {0.0f, -1.0f},       {-ROOT_3_HALF, 0.5f}, {-ROOT_3_HALF, -0.5f}};

/* One attempt at spreading from a place. */
typedef struct attempt {
    planning *plan;
    plan_node *parent;
    fire_stance stance;
    const float *turn;
    gw_vec3 heading;
    fire_step step;
} attempt;

/* Cells are twice the spacing wide, so four hold all that is near a point. */
static gw_vec3 in_cells(const planning *plan, gw_vec3 point)
{
    gw_vec3 at = v3_scale(v3_sub(point, plan->fire->start), 0.5f / (SPACING * plan->walker.length));
    return v3(clamp_f(at.x, -1e4f, 1e4f) + 16384.0f, 0.0f, clamp_f(at.z, -1e4f, 1e4f) + 16384.0f);
}

static uint32_t cell_index(uint32_t x, uint32_t z)
{
    return z % PLAN_GRID_SIDE * PLAN_GRID_SIDE + x % PLAN_GRID_SIDE;
}

static void file_node(planning *plan, uint32_t number)
{
    fire_planner *planner = plan->planner;
    const plan_node *node = &planner->nodes[number - 1];
    gw_vec3 at = in_cells(plan, node->spot);
    uint16_t *cell = &planner->cells[cell_index((uint32_t)(int32_t)at.x, (uint32_t)(int32_t)at.z)];
    planner->next_in_cell[number] = *cell;
    *cell = (uint16_t)number;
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
    memset(planner->cells, 0, sizeof planner->cells);
    memset(planner->bucket_first, 0, sizeof planner->bucket_first);
    planner->lowest_bucket = 0;
    for (uint32_t number = 1; number <= planner->node_count; number++) {
        file_node(plan, number);
    }
}

/* Whether `other` leaves no room for a place at `spot`. One behind a wall does not count. */
static bool crowds(attempt *trial, const plan_node *other, gw_vec3 spot, gw_vec3 normal,
                   float distance_sq)
{
    fire_walker *walker = &trial->plan->walker;
    float length_sq = walker->length * walker->length;
    float alike = v3_dot(other->normal, normal);
    if (alike < 0.5f) {
        return alike > -0.5f && other != trial->parent &&
               distance_sq < CORNER_SPACING * CORNER_SPACING * length_sq;
    }
    if (other == trial->parent) {
        /* The next tread of a stair may be near, or fire could not climb it. */
        return fabsf(v3_dot(other->normal, v3_sub(spot, other->spot))) < 0.25f * walker->rise;
    }
    probe_hit between;
    return distance_sq < 0.04f * length_sq || !(other->flags & NODE_HEMMED) ||
           !gw_probe_cast(&walker->probe, other->perch, v3_mad(spot, normal, walker->rise),
                          &between);
}

static bool is_taken(attempt *trial, gw_vec3 spot, gw_vec3 normal, float spacing)
{
    const fire_planner *planner = trial->plan->planner;
    float near = spacing * trial->plan->walker.length;
    gw_vec3 at = in_cells(trial->plan, spot);
    uint32_t x = (uint32_t)(int32_t)at.x;
    uint32_t z = (uint32_t)(int32_t)at.z;
    uint32_t next_x = 2 * (uint32_t)(int32_t)(at.x + 0.5f) - x - 1;
    uint32_t next_z = 2 * (uint32_t)(int32_t)(at.z + 0.5f) - z - 1;
    const uint32_t cells[4] = {cell_index(x, z), cell_index(next_x, z), cell_index(x, next_z),
                               cell_index(next_x, next_z)};
    for (uint32_t i = 0; i < 4; i++) {
        for (uint32_t number = planner->cells[cells[i]]; number;
             number = planner->next_in_cell[number]) {
            const plan_node *other = &planner->nodes[number - 1];
            float distance_sq = v3_distance_sq(other->spot, spot);
            if (distance_sq < near * near && crowds(trial, other, spot, normal, distance_sq)) {
                return true;
            }
        }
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
    return max_f(cost > rings ? rings + (cost - rings) / 3.0f : cost, 1.0f);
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

/* Lights the obstacle, and the ground at its foot. Each is checked for room before it is probed. */
static void meet_obstacle(attempt *trial)
{
    fire_walker *walker = &trial->plan->walker;
    fire_step *step = &trial->step;
    const probe_hit *obstacle = &step->obstacle;
    gw_vec3 contact = v3_lerp(trial->stance.perch, step->ahead, obstacle->fraction);
    gw_vec3 before = v3_mad(v3_mad(contact, trial->stance.normal, -walker->rise), trial->heading,
                            -0.5f * walker->rise);
    bool is_low = obstacle->fraction > 0.25f && walker->step_height < 0.5f * walker->length;
    if (is_ground(trial->stance.normal) &&
        (is_low || (obstacle->fraction > EDGE_SPACING &&
                    !is_taken(trial, before, trial->stance.normal, EDGE_SPACING))) &&
        gw_walk_short(walker, &trial->stance, step)) {
        accept_if_free(trial, EDGE_SPACING);
    }
    bool in_reach =
        is_ground(obstacle->normal) || trial->parent->cost < (float)trial->plan->params->rings;
    if (in_reach && obstacle->on_face && walker_burns_on(walker, obstacle->normal) &&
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
    gw_vec3 nearer = v3_mad(trial->parent->spot, trial->heading, 0.62f * walker->length);
    if (is_ground(trial->stance.normal) &&
        !is_taken(trial, nearer, trial->stance.normal, EDGE_SPACING) &&
        gw_walk_ahead(walker, &trial->stance, nearer, &trial->step) == STEP_LANDED) {
        accept_if_free(trial, EDGE_SPACING);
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

static void spread_along(attempt *trial)
{
    planning *plan = trial->plan;
    plan_node *parent = trial->parent;
    float length = step_length(trial);
    gw_vec3 goal = v3_mad(parent->spot, trial->heading, length);
    bool whole = length == plan->walker.length;
    if (whole ? is_taken(trial, goal, parent->normal, SPACING) : length <= 0.0f) {
        return;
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
        } else {
            meet_edge(trial, outcome);
        }
        return;
    }
    bool level = v3_dot(parent->normal, trial->step.normal) > 0.9f;
    gw_vec3 spot = level ? v3_sub(trial->step.foot, jitter) : trial->step.foot;
    if (whole && level && v3_distance_sq(spot, goal) < 0.04f * length * length) {
        accept(trial, spot, 0);
    } else if (!is_taken(trial, spot, trial->step.normal, SPACING)) {
        accept(trial, spot, NODE_TURNED);
    }
}

static void spread_from(planning *plan, plan_node *node)
{
    attempt trial;
    trial.plan = plan;
    trial.parent = node;
    trial.stance = (fire_stance){.perch = node->perch, .normal = node->normal};
    gw_vec3 side = v3_cross(node->normal, node->heading);
    /* After a plain step, what lies behind has been tried from the parent. */
    uint32_t count = node->flags & NODE_TURNED ? 6 : 3;
    uint32_t first_child = plan->planner->node_count;
    for (uint32_t i = 0; i < count; i++) {
        trial.turn = turns[i];
        trial.heading = v3_mad(v3_scale(node->heading, turns[i][0]), side, turns[i][1]);
        spread_along(&trial);
        if (node->flags & NODE_HEMMED) {
            count = is_ground(node->normal) ? 12 : 6;
        }
    }
    for (uint32_t i = first_child; count > 3 && i < plan->planner->node_count; i++) {
        plan->planner->nodes[i].flags |= NODE_TURNED;
    }
}

void gw_flood_begin(planning *plan, plan_node *root, const fire_step *step)
{
    float rings = (float)plan->params->rings;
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
