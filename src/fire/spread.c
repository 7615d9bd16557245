/*
 * The steps from one place of a flood. They go to the free corners of a hexagon around it, which
 * tiles open ground evenly. Beside an obstacle they try the directions between those too, and feel
 * along it for doorways.
 */
#include "fire/flood.h"

#include <string.h>

/* How far along a wall, in steps, a place feels for an opening, and how far in it then goes. */
#define OPENING_ASIDE 0.6f
#define OPENING_DEPTH 0.4f

#define ROOT_3_HALF 0.8660254f

/* Cosine and sine of each twelfth of a turn. The even ones are the hexagon's corners. */
static const float turns[12][2] = {{1.0f, 0.0f},  {ROOT_3_HALF, 0.5f},   {0.5f, ROOT_3_HALF},
                                   {0.0f, 1.0f},  {-0.5f, ROOT_3_HALF},  {-ROOT_3_HALF, 0.5f},
                                   {-1.0f, 0.0f}, {-ROOT_3_HALF, -0.5f}, {-0.5f, -ROOT_3_HALF},
                                   {0.0f, -1.0f}, {0.5f, -ROOT_3_HALF},  {ROOT_3_HALF, -0.5f}};

static void accept_if_free(attempt *trial, float spacing, uint32_t flags)
{
    if (!gw_flood_is_taken(trial, trial->step.foot, trial->step.normal, spacing)) {
        gw_flood_accept(trial, trial->step.foot, flags | NODE_TURNED);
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
    if (fabsf(obstacle->normal.y) < GROUND_UP && obstacle->on_face) {
        trial->wall_normal = obstacle->normal;
        trial->wall_distance = obstacle->height;
    }
    bool burns = walker_burns_on(walker, obstacle->normal) &&
                 walker->flammability[obstacle->material] > 0.0f;
    bool may_be_stair = treads_lightly(walker);
    if (is_ground(trial->stance.normal) && (may_be_stair || !burns) &&
        obstacle->fraction > (may_be_stair ? 0.25f : EDGE_SPACING) &&
        gw_walk_short(walker, &trial->stance, step)) {
        accept_if_free(trial, EDGE_SPACING, NODE_HEMMED);
    }
    bool in_reach =
        is_ground(obstacle->normal) || trial->parent->cost < (float)trial->plan->params->rings;
    if (burns && in_reach && obstacle->on_face &&
        !gw_flood_is_taken(trial, contact, obstacle->normal, SPACING) &&
        gw_walk_onto(walker, &trial->stance, step)) {
        gw_flood_accept(trial, step->foot, NODE_HEMMED | NODE_TURNED);
    }
}

/* Lights the face beyond an edge, and the ground up to it. */
static void meet_edge(attempt *trial, step_outcome outcome)
{
    fire_walker *walker = &trial->plan->walker;
    if (outcome == STEP_VOID && walker->lowest_up < GROUND_UP &&
        trial->parent->cost < (float)trial->plan->params->rings &&
        gw_walk_round(walker, &trial->stance, &trial->step)) {
        accept_if_free(trial, SPACING, 0);
    }
    if (!is_ground(trial->stance.normal)) {
        return;
    }
    bool may_be_stair = treads_lightly(walker) && outcome == STEP_VOID;
    for (uint32_t quarters = 4; quarters >= (may_be_stair ? 1 : 4); quarters--) {
        float length = 0.155f * (float)quarters * walker->length;
        gw_vec3 nearer = v3_mad(trial->parent->spot, trial->heading, length);
        if ((may_be_stair ||
             !gw_flood_is_taken(trial, nearer, trial->stance.normal, EDGE_SPACING)) &&
            gw_walk_ahead(walker, &trial->stance, nearer, &trial->step) == STEP_LANDED) {
            accept_if_free(trial, EDGE_SPACING, 0);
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

/* False when the way is not plain: an obstacle, an edge or a change of level. */
static bool spread_along(attempt *trial, bool follow_up)
{
    planning *plan = trial->plan;
    plan_node *parent = trial->parent;
    float length = step_length(trial);
    gw_vec3 goal = v3_mad(parent->spot, trial->heading, length);
    bool whole = length == plan->walker.length;
    if (whole ? gw_flood_is_taken(trial, goal, parent->normal, SPACING) : length <= 0.0f) {
        return true;
    }
    gw_vec3 jitter =
        gw_plan_jitter(plan, ++plan->planner->state.steps, &trial->heading, &parent->normal);
    jitter = whole ? jitter : v3(0.0f, 0.0f, 0.0f);
    step_outcome outcome =
        gw_walk_ahead(&plan->walker, &trial->stance, v3_add(goal, jitter), &trial->step);
    if (outcome == STEP_LANDED && !gw_plan_avoids_gaps(plan, parent->perch, &trial->step)) {
        outcome = STEP_BARREN;
    }
    if (outcome != STEP_LANDED) {
        if (outcome == STEP_BLOCKED) {
            parent->flags |= NODE_HEMMED;
            meet_obstacle(trial);
        } else if (follow_up) {
            meet_edge(trial, outcome);
        }
        return false;
    }
    bool level = v3_dot(parent->normal, trial->step.normal) > 0.9f;
    gw_vec3 spot = level ? v3_sub(trial->step.foot, jitter) : trial->step.foot;
    if (whole && level && v3_distance_sq(spot, goal) < 0.04f * length * length) {
        gw_flood_accept(trial, spot, 0);
        return true;
    }
    if (!gw_flood_is_taken(trial, spot, trial->step.normal, SPACING)) {
        gw_flood_accept(trial, spot, NODE_TURNED);
    }
    return v3_distance_sq(spot, goal) < 0.25f * length * length;
}

static void turn_to(attempt *trial, gw_vec3 heading)
{
    const plan_node *parent = trial->parent;
    trial->heading = heading;
    trial->turn[0] = v3_dot(heading, parent->heading);
    trial->turn[1] = v3_dot(heading, v3_cross(parent->normal, parent->heading));
}

static bool spread_at_turn(attempt *trial, gw_vec3 side, uint32_t twelfths)
{
    const float *turn = turns[twelfths];
    trial->turn[0] = turn[0];
    trial->turn[1] = turn[1];
    trial->heading = v3_mad(v3_scale(trial->parent->heading, turn[0]), side, turn[1]);
    return spread_along(trial, twelfths % 2 == 0);
}

/* Sidesteps along the wall and goes straight in, if it is open there. No straight step might fit.
 */
static void feel_for_opening(attempt *trial, float aside)
{
    fire_walker *walker = &trial->plan->walker;
    const plan_node *parent = trial->parent;
    gw_vec3 along = v3_unit_or(v3_cross(parent->normal, trial->wall_normal), parent->heading);
    gw_vec3 inward = v3_cross(parent->normal, along);
    fire_stance beside = {.perch = v3_mad(parent->perch, along, aside * walker->length),
                          .normal = parent->normal};
    gw_vec3 ahead =
        v3_mad(beside.perch, inward, trial->wall_distance + OPENING_DEPTH * walker->length);
    gw_vec3 goal = v3_mad(ahead, parent->normal, -walker->rise);
    probe_hit hit;
    if (gw_probe_cast(&walker->probe, beside.perch, ahead, &hit) ||
        gw_flood_is_taken(trial, goal, parent->normal, 0.5f) ||
        gw_probe_cast(&walker->probe, parent->perch, beside.perch, &hit) ||
        gw_walk_ahead(walker, &beside, goal, &trial->step) != STEP_LANDED) {
        return;
    }
    fire_step *step = &trial->step;
    memmove(step->route + 1, step->route, step->route_count++ * sizeof *step->route);
    step->route[0] = beside.perch;
    turn_to(trial, inward);
    gw_flood_accept(trial, step->foot, NODE_HEMMED | NODE_TURNED);
}

static void spread_around(attempt *trial)
{
    gw_vec3 side = v3_cross(trial->parent->normal, trial->parent->heading);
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
    /* By a wall, a way on lies between two failed corners. A narrow beam can lie beside any. */
    uint32_t before = failed << 1, after = failed >> 1 | failed << 11;
    uint32_t between = trial->parent->flags & NODE_HEMMED ? before & after : before | after;
    for (uint32_t twelfths = 1; is_ground(trial->parent->normal) && twelfths < 12; twelfths += 2) {
        if (between >> twelfths & 1u) {
            spread_at_turn(trial, side, twelfths);
        }
    }
    if (trial->wall_distance > 0.0f && is_ground(trial->parent->normal)) {
        feel_for_opening(trial, OPENING_ASIDE);
        feel_for_opening(trial, -OPENING_ASIDE);
    }
    for (uint32_t i = first_child; i < planner->node_count; i++) {
        planner->nodes[i].flags |= NODE_TURNED;
    }
}

void gw_flood_spread(planning *plan, plan_node *node)
{
    attempt trial;
    trial.plan = plan;
    trial.parent = node;
    trial.wall_distance = 0.0f;
    trial.stance = (fire_stance){.perch = node->perch, .normal = node->normal};

    if (!(node->flags & (NODE_CLIMBS | NODE_DESCENDS))) {
        spread_around(&trial);
        return;
    }
    /* The ground lights a wall all along its length, so each flame need only go on up or down. */
    gw_vec3 upright = v3(0.0f, node->flags & NODE_CLIMBS ? 1.0f : -1.0f, 0.0f);
    turn_to(&trial,
            v3_unit_or(v3_mad(upright, node->normal, -upright.y * node->normal.y), node->heading));
    spread_along(&trial, true);
}
