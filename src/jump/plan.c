/*
 * A press takes the landing nearest its aim, and the first of that landing's arcs that is clear. If
 * there is none it tries other landings toward the aim, nearest first, and last a hop.
 */
#include "jump/plan.h"

/* A jump to a given aim that lands further from it than this has fallen short, in metres. */
#define FELL_SHORT 1.0f
/* Landings nearer each other than this count as one, in metres. */
#define SAME_LANDING 0.25f
/* An aim this near the floor is a point of it, in metres. */
#define ON_THE_FLOOR 0.02f
/* A navmesh ends short of a ledge, so a step off it is a small skip. In metres a second. */
#define SKIP_UP_SPEED 2.2f
#define SKIP_LEAST_SPEED 3.0f

/* Where other landings are looked for: back from the aim and aside, in sixths of its range. */
static const float detours[][2] = {{0, 0},     {1, 0},     {2, 0},     {3, 0},     {4, 0},
                                   {5, 0},     {6, 0},     {-1, 0},    {0, 1.2f},  {0, -1.2f},
                                   {1, 2.4f},  {1, -2.4f}, {2, 1.2f},  {2, -1.2f}, {2.5f, 3},
                                   {2.5f, -3}, {4, 1.5f},  {4, -1.5f}, {-2.5f, 0}};
#define DETOUR_COUNT (sizeof detours / sizeof *detours)

typedef struct landing_list {
    nav_spot spots[DETOUR_COUNT + 2]; /* Nearest the aim first. */
    uint32_t count;
} landing_list;

jump_query gw_jump_query(const gw_jump_system *system, gw_character_id id, uint32_t stage)
{
    jump_query query = {.who = walker_of(system, id),
                        .record = record_of(system, id),
                        .footings = footings_of(system, id),
                        .stage = gw_stage_of(system, id, stage)};
    query.from = query.record->feet;
    query.aim = v3_mad(query.from, query.record->facing, query.stage.distance);
    return query;
}

uint32_t gw_next_stage(const gw_jump_system *system, gw_character_id id, uint32_t *reason)
{
    const character_record *record = record_of(system, id);
    const gw_character_params *params = params_of(system, id);
    float since = seconds_since(system, record);
    bool airborne = record->mode != MODE_GROUNDED;
    uint32_t stage = airborne ? record->stage + 1 : 1;
    if (airborne && record->stage == 0 && since > params->coyote_time + 1e-5f) {
        stage = 2;
    }
    bool recovering = !airborne && since < params->recovery - 1e-5f;
    *reason = stage > params->stage_count || record->mode == MODE_IN_HOLE ? GW_REASON_NO_STAGE
              : recovering                                                ? GW_REASON_RECOVERING
                                                                          : GW_REASON_NONE;
    return stage;
}

/* Sets the plan's arc and outcome to the first variant that is clear, or returns why none is. */
static uint32_t fly_to_landing(const jump_query *query, float duration, flight *plan)
{
    const walker *who = &query->who;
    for (uint32_t variant = 0; variant < ARC_VARIANTS; variant++) {
        gw_arc arc = arc_between(query->from, query->from, duration, who->params->gravity);
        uint32_t outcome = gw_vary_arc(&arc, variant, who->params->extra_height);
        if (outcome == GW_JUMP_REFUSED) {
            continue;
        }
        arc.to = gw_landing_point(who, &plan->landing, arc.duration);
        if (variant <= HIGHEST_ARC &&
            gw_landing_is_barred(who->system, arc.to, who->shape.radius, arc.duration)) {
            return GW_REASON_BARRED;
        }
        if (gw_flight_is_clear(who, &arc, &plan->landing, 0)) {
            plan->arc = arc;
            plan->outcome = outcome;
            return GW_REASON_NONE;
        }
    }
    return GW_REASON_BLOCKED;
}

static uint32_t try_landing(const jump_query *query, footing place, flight *plan)
{
    plan->landing = place;
    uint32_t objection = gw_judge_landing(query, &plan->landing);
    if (objection != GW_REASON_NONE) {
        return objection;
    }
    float seconds = v3_distance(query->from, query->aim) / query->stage.speed;
    float distance =
        v3_distance(query->from, gw_landing_point(&query->who, &plan->landing, seconds));
    plan->is_hop = distance < query->stage.hop_distance;
    return fly_to_landing(
        query, plan->is_hop ? query->stage.hop_duration : distance / query->stage.speed, plan);
}

/*
 * A sloping navmesh floats, so its nearest point is beside an aim that lies on the floor. The aim
 * itself is then the landing, unless that would cost the plan its usual arc.
 */
static void prefer_exact_aim(const jump_query *query, nav_spot nearest, flight *plan)
{
    float aside = v3_length(flattened(v3_sub(nearest.position, query->aim)));
    if (aside == 0 || aside > GW_NAVMESH_SEAM_STEP) {
        return;
    }
    footing under =
        footing_on(gw_nav_walk(query->who.map, nearest, query->aim, query->stage.areas));
    flight exact = {.aim = query->aim};
    if (gw_find_floor(&query->who, &under) &&
        v3_distance(feet_on(&under), query->aim) < ON_THE_FLOOR &&
        try_landing(query, under, &exact) == GW_REASON_NONE &&
        (exact.outcome == GW_JUMP_DIRECT || plan->outcome != GW_JUMP_DIRECT)) {
        *plan = exact;
    }
}

/* Leaves out of a search what the character's rules would refuse anyway. */
static nav_filter allowed_ground(const jump_query *query)
{
    const gw_character_params *params = query->who.params;
    const footing *ground = &query->footings->ground;
    const nav_island *home =
        is_on_navmesh(ground) ? nav_island_at(query->who.map, ground->spot) : NULL;
    float stood = ground->spot.position.y;
    return (nav_filter){query->stage.areas, home,
                        home && params->must_walk_back ? INFINITY : params->min_island_area,
                        stood - params->max_drop - SAME_LANDING,
                        stood + params->max_rise + SAME_LANDING};
}

static void list_landing_near(const jump_query *query, gw_vec3 point, float lowest, float farthest,
                              landing_list *list)
{
    nav_filter filter = allowed_ground(query);
    filter.low = max_f(filter.low, lowest);
    nav_spot spot;
    if (!gw_nav_nearest(query->who.map, point, search_reach(query), &filter, &spot) ||
        v3_length(flattened(v3_sub(spot.position, query->aim))) > farthest) {
        return;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        if (v3_distance(list->spots[i].position, spot.position) < SAME_LANDING) {
            return;
        }
    }
    float miss_sq = v3_distance_sq(spot.position, query->aim);
    uint32_t at = list->count++;
    for (; at && v3_distance_sq(list->spots[at - 1].position, query->aim) > miss_sq; at--) {
        list->spots[at] = list->spots[at - 1];
    }
    list->spots[at] = spot;
}

/* Landings that are nearer the aim than `last_resort` is, now that `first` has failed. */
static void list_other_landings(const jump_query *query, gw_vec3 first, gw_vec3 last_resort,
                                landing_list *list)
{
    gw_vec3 range = flattened(v3_sub(query->aim, query->from));
    gw_vec3 ahead = v3_unit_or(range, query->record->facing);
    gw_vec3 side = v3(ahead.z, 0, -ahead.x);
    float unit = max_f(v3_length(range) / 6, min_f(1, search_reach(query)));
    float farthest = v3_length(flattened(v3_sub(last_resort, query->aim))) - SAME_LANDING;
    list->count = 0;

    gw_vec3 head = v3_raised(query->from, query->who.shape.high);
    gw_hit wall;
    if (gw_query_ray(&query->who.solids, head, v3_add(head, range), &wall, NULL)) {
        gw_vec3 before = v3_mad(wall.position, ahead, -1.5f * query->who.shape.radius);
        list_landing_near(query, v3(before.x, query->aim.y, before.z), -INFINITY, farthest, list);
    }
    /* A baker leaves navmesh inside a block that stands on a floor, where it hides the top. */
    list_landing_near(query, query->aim, first.y + 0.5f * query->who.params->height, farthest,
                      list);
    for (uint32_t i = 0; i < DETOUR_COUNT; i++) {
        gw_vec3 back = v3_mad(query->aim, ahead, -detours[i][0] * unit);
        list_landing_near(query, v3_mad(back, side, detours[i][1] * unit), -INFINITY, farthest,
                          list);
    }
}

/* The place on the navmesh nearest the aim or, when that fails, the next best that beats
 * `last_resort`. */
static void fly_to_navmesh(const jump_query *query, nav_spot first, gw_vec3 last_resort,
                           flight *plan)
{
    plan->reason = try_landing(query, footing_on(first), plan);
    prefer_exact_aim(query, first, plan);
    if (plan->reason == GW_REASON_NONE) {
        plan->reason = plan->outcome == GW_JUMP_DIRECT ? GW_REASON_NONE : GW_REASON_BLOCKED;
        return;
    }
    landing_list others;
    list_other_landings(query, first.position, last_resort, &others);
    for (uint32_t i = 0; i < others.count; i++) {
        if (v3_distance(others.spots[i].position, first.position) >= SAME_LANDING &&
            try_landing(query, footing_on(others.spots[i]), plan) == GW_REASON_NONE) {
            plan->outcome = GW_JUMP_MOVED;
            break;
        }
    }
}

/* Whichever lands nearer the aim, of a flight to the navmesh and one to the top of a part. */
static flight fly_toward_aim(jump_query *query, gw_vec3 last_resort)
{
    flight plan = {.reason = GW_REASON_NO_NAVMESH, .aim = query->aim};
    gw_capsule_squeeze(&query->who.solids, query->from, &query->who.shape);
    nav_spot first;
    nav_filter filter = nav_areas(query->stage.areas);
    if (gw_nav_nearest(query->who.map, query->aim, search_reach(query), &filter, &first)) {
        fly_to_navmesh(query, first, last_resort, &plan);
    }
    float least_miss =
        plan.outcome == GW_JUMP_REFUSED ? INFINITY : shortfall_of(&plan) - ON_THE_FLOOR;
    footing top;
    float miss;
    flight onto_part = {.aim = query->aim};
    if (least_miss > 0 && gw_find_landing_on_part(query, &top, &miss) && miss < least_miss &&
        try_landing(query, top, &onto_part) == GW_REASON_NONE) {
        onto_part.reason = onto_part.outcome == GW_JUMP_DIRECT ? GW_REASON_NONE : GW_REASON_BLOCKED;
        return onto_part;
    }
    return plan;
}

/* Whether a place that was once stood on, or flown to, still has its floor. */
static bool still_has_floor(const walker *who, footing *place)
{
    return is_carried(who, place) ? space_has(who->solids.space, place->support)
                                  : gw_refresh_floor(who, place);
}

flight gw_plan_jump(jump_query *query)
{
    uint32_t mode = query->record->mode;
    footing last_resort = mode == MODE_FLYING ? query->footings->landing : query->footings->ground;
    flight plan = fly_toward_aim(query, last_resort.spot.position);
    if (plan.outcome == GW_JUMP_REFUSED && mode != MODE_FALLING &&
        (mode == MODE_GROUNDED || still_has_floor(&query->who, &last_resort))) {
        plan.landing = last_resort;
        gw_seat_landing(&query->who, &plan.landing);
        plan.is_hop = true;
        uint32_t objection = fly_to_landing(query, query->stage.hop_duration, &plan);
        bool is_seated = v3_distance_sq(feet_on(&plan.landing), feet_on(&last_resort)) == 0;
        if (objection == GW_REASON_BLOCKED && mode == MODE_GROUNDED && is_seated) {
            /* With no headroom at all, the hop has no height. */
            plan.arc = (gw_arc){query->from, query->from, query->stage.hop_duration, 0};
            objection = GW_REASON_NONE;
        }
        plan.outcome = objection == GW_REASON_NONE ? GW_JUMP_IN_PLACE : GW_JUMP_REFUSED;
        plan.reason = objection == GW_REASON_NONE ? plan.reason : objection;
    }
    return plan;
}

flight gw_plan_press(const gw_jump_system *system, gw_character_id id, const gw_vec3 *aim)
{
    uint32_t reason;
    uint32_t stage = gw_next_stage(system, id, &reason);
    jump_query query = gw_jump_query(system, id, stage);
    query.aim = aim ? *aim : query.aim;
    /* A press that waited its turn was checked against where the character stood then. */
    if (v3_distance(query.aim, query.from) > GW_MAX_JUMP_DISTANCE) {
        reason = GW_REASON_TOO_FAR;
    }
    flight plan = reason == GW_REASON_NONE ? gw_plan_jump(&query)
                                           : (flight){.reason = reason, .aim = query.aim};
    plan.stage = stage;
    if (aim && plan.reason == GW_REASON_NONE && shortfall_of(&plan) > FELL_SHORT) {
        plan.reason = GW_REASON_FELL_SHORT;
    }
    return plan;
}

flight gw_plan_again(const gw_jump_system *system, gw_character_id id)
{
    const character_record *record = record_of(system, id);
    const footing *landing = &footings_of(system, id)->landing;
    footing ground = footings_of(system, id)->ground;
    jump_query query = gw_jump_query(system, id, max_u(record->stage, 1));
    query.aim = record->arc.to;
    if (is_on_navmesh(landing)) {
        query.stage.areas |= 1u << nav_triangle_at(&system->map, landing->spot)->area;
    }
    flight plan = fly_toward_aim(&query, ground.spot.position);
    if (plan.outcome == GW_JUMP_REFUSED && still_has_floor(&query.who, &ground)) {
        gw_seat_landing(&query.who, &ground);
        try_landing(&query, ground, &plan);
    }
    plan.stage = record->stage;
    return plan;
}

/* How far the floor drops just ahead: 0 at a wall, or with nothing within `max_drop`. */
static float drop_ahead(const jump_query *query, gw_vec3 ahead)
{
    const gw_query *solids = &query->who.solids;
    gw_vec3 waist = v3_raised(query->from, query->who.shape.tucked_low);
    gw_vec3 beyond = v3_mad(waist, ahead, 4 * query->who.shape.radius);
    gw_vec3 lowest = v3(beyond.x, query->from.y - query->who.params->max_drop, beyond.z);
    gw_hit below;
    bool found = !gw_query_ray_blocked(solids, waist, beyond) &&
                 gw_query_ray(solids, beyond, lowest, &below, NULL);
    return found ? query->from.y - below.position.y : 0;
}

flight gw_plan_step_down(const gw_jump_system *system, gw_character_id id)
{
    jump_query query = gw_jump_query(system, id, 1);
    const gw_character_params *params = query.who.params;
    gw_vec3 ahead = v3_unit_or(query.record->velocity, query.record->facing);
    flight plan = {.is_hop = true};
    float drop = drop_ahead(&query, ahead);
    if (drop <= params->step_height) {
        return plan;
    }
    float impact = sqrtf(SKIP_UP_SPEED * SKIP_UP_SPEED + 2 * params->gravity * drop);
    float duration = (SKIP_UP_SPEED + impact) / params->gravity;
    float range = max_f(v3_length(query.record->velocity), SKIP_LEAST_SPEED) * duration;
    query.stage.areas = params->walk_areas;
    nav_filter filter = allowed_ground(&query);
    filter.high = query.from.y - params->step_height;
    gw_capsule_squeeze(&query.who.solids, query.from, &query.who.shape);
    gw_vec3 aim = v3_raised(v3_mad(query.from, ahead, min_f(range, GW_MAX_JUMP_DISTANCE)), -drop);
    if (gw_nav_nearest(&system->map, aim, range, &filter, &plan.landing.spot) &&
        gw_judge_landing(&query, &plan.landing) == GW_REASON_NONE) {
        fly_to_landing(&query, duration, &plan);
    }
    return plan;
}
