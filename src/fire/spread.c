/*
 * The steps from one place of a flood. They go to the free corners of a hexagon around it, which
 * tiles open ground evenly. Beside an obstacle they try the directions between those too, and
 * narrow.c looks for the ways that all of them miss.
 */
#include "fire/flood.h"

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
static void meet_obstacle(attempt *trial, gw_vec3 goal)
{
    surface_walker *walker = &trial->plan->walker;
    surface_step *step = &trial->step;
    const gw_slab_hit *obstacle = &step->obstacle;
    gw_vec3 contact = v3_lerp(trial->stance.hover, step->ahead, obstacle->fraction);
    trial->stalled |= obstacle->thing.kind != GW_THING_NONE;
    if (is_upright_face(obstacle)) {
        note_wall(trial, obstacle);
    }
    bool burns =
        walker_takes_slope(walker, obstacle->normal) && walker->weights[obstacle->material] > 0.0f;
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
    if (is_ground(trial->stance.normal) && !is_ground(obstacle->normal) &&
        (!is_upright_face(obstacle) || trial->parent->flags & NODE_NARROW)) {
        gw_flood_crawl(trial, goal);
    }
}

/* Lights the face beyond an edge, and the ground up to it. */
static void meet_edge(attempt *trial, step_outcome outcome, gw_vec3 goal)
{
    surface_walker *walker = &trial->plan->walker;
    trial->stalled |= outcome == STEP_VOID && is_ground(trial->stance.normal);
    if (outcome == STEP_VOID && walker->lowest_up < GROUND_UP &&
        trial->parent->cost < (float)trial->plan->params->rings &&
        gw_walk_round(walker, &trial->stance, &trial->step)) {
        accept_if_free(trial, SPACING, 0);
    }
    if (!is_ground(trial->stance.normal)) {
        return;
    }
    trial->missed[trial->missed_count++] = goal;
    bool may_be_stair = treads_lightly(walker) && outcome == STEP_VOID;
    for (uint32_t quarters = 4; quarters >= (may_be_stair ? 1 : 4); quarters--) {
        float length = 0.155f * (float)quarters * walker->length;
        gw_vec3 nearer = v3_mad(trial->parent->spot, trial->heading, length);
        if ((may_be_stair ||
             !gw_flood_is_taken(trial, nearer, trial->stance.normal, EDGE_SPACING)) &&
            gw_walk_ahead(walker, &trial->stance, nearer, &trial->step) == STEP_LANDED) {
            uint32_t nodes = trial->plan->planner->node_count;
            accept_if_free(trial, EDGE_SPACING, 0);
            /* A new place nearer the edge will look for a plank itself. */
            trial->missed_count -= trial->plan->planner->node_count - nodes;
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
    if (outcome == STEP_LANDED && !plan_allows(plan, parent->hover, &trial->step)) {
        outcome = STEP_BARREN;
    }
    if (outcome != STEP_LANDED) {
        if (outcome == STEP_BLOCKED) {
            parent->flags |= NODE_HEMMED;
            meet_obstacle(trial, goal);
        } else if (follow_up) {
            meet_edge(trial, outcome, goal);
        }
        return false;
    }
    bool level = v3_dot(parent->normal, trial->step.normal) > 0.9f;
    gw_vec3 spot = level ? v3_sub(trial->step.foot, jitter) : trial->step.foot;
    bool is_plain = whole && level && v3_distance_sq(spot, goal) < 0.04f * length * length;
    if (is_plain || !gw_flood_is_taken(trial, spot, trial->step.normal, SPACING)) {
        gw_flood_add_place(trial, spot, is_plain ? 0 : NODE_TURNED);
    }
    return v3_distance_sq(spot, goal) < 0.25f * length * length;
}

static bool spread_at_turn(attempt *trial, gw_vec3 side, uint32_t twelfths)
{
    const float *turn = turns[twelfths];
    trial->turn[0] = turn[0];
    trial->turn[1] = turn[1];
    trial->heading = v3_mad(v3_scale(trial->parent->heading, turn[0]), side, turn[1]);
    return spread_along(trial, twelfths % 2 == 0);
}

static void spread_around(attempt *trial)
{
    gw_vec3 side = v3_cross(trial->parent->normal, trial->parent->heading);
    static const uint32_t corners[6] = {0, 2, 10, 4, 8, 6};
    fire_planner *planner = trial->plan->planner;
    uint32_t first_child = planner->node_count;
    uint32_t failed = 0, failures = 0;
    /* After a step over open ground, what lies behind has been tried from the parent. */
    uint32_t count = trial->parent->flags & NODE_TURNED ? 6 : 3;
    for (uint32_t i = 0; i < count; i++) {
        bool plain = spread_at_turn(trial, side, corners[i]);
        failed |= (uint32_t)!plain << corners[i];
        failures += !plain;
    }
    if (!failed) {
        return;
    }
    /* By a wall, a way on lies between two failed corners. A bridge or a stair can lie beside any.
     */
    uint32_t before = failed << 1, after = failed >> 1 | failed << 11;
    uint32_t between = trial->parent->flags & NODE_HEMMED ? before & after : before | after;
    for (uint32_t twelfths = 1; is_ground(trial->parent->normal) && twelfths < 12; twelfths += 2) {
        if (between >> twelfths & 1u) {
            spread_at_turn(trial, side, twelfths);
        }
    }
    if (is_ground(trial->parent->normal)) {
        gw_flood_seek_plank(trial);
        gw_flood_seek_openings(trial);
    }
    /* A way stays narrow for as long as it leaves no choice. */
    uint32_t narrow = failures >= 4 ? NODE_NARROW : 0;
    for (uint32_t i = first_child; i < planner->node_count; i++) {
        planner->nodes[i].flags |= NODE_TURNED | narrow;
    }
}

bool gw_flood_spread(planning *plan, plan_node *node)
{
    attempt trial;
    trial.plan = plan;
    trial.parent = node;
    trial.wall_count = trial.missed_count = 0;
    trial.stalled = false;
    trial.stance = (surface_stance){.hover = node->hover, .normal = node->normal};

    if (!(node->flags & (NODE_CLIMBS | NODE_DESCENDS))) {
        spread_around(&trial);
        return trial.stalled;
    }
    /* The ground lights a wall all along its length, so each flame need only go on up or down. */
    gw_vec3 upright = v3(0.0f, node->flags & NODE_CLIMBS ? 1.0f : -1.0f, 0.0f);
    turn_to(&trial,
            v3_unit_or(v3_mad(upright, node->normal, -upright.y * node->normal.y), node->heading));
    spread_along(&trial, true);
    return false;
}
