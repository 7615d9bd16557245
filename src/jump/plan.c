#include "jump/plan.h"

#define MIN_DURATION 0.05f
/* Landings nearer each other than this count as one, in metres. */
#define SAME_LANDING 0.25f
/* An aim this near the floor is a point of it, in metres. */
#define ON_THE_FLOOR 0.02f
/* A navmesh ends short of a ledge, so a step off it is a small skip. In metres a second. */
#define SKIP_UP_SPEED 2.2f
#define SKIP_LEAST_SPEED 3.0f

/* Where other landings are looked for: back from the aim and to its side, in sixths of its range.
 */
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
    jump_query query = {.system = system,
                        .who = actor_of(system, id),
                        .params = params_of(system, id),
                        .stage = gw_stage_of(system, id, stage)};
    query.shape = body_of(query.params);
    query.from = query.who->feet;
    query.aim = v3_mad(query.from, query.who->facing, query.stage.distance);
    return query;
}

uint32_t gw_next_stage(const gw_jump_system *system, gw_character_id id, uint32_t *reason)
{
    const actor *who = actor_of(system, id);
    const gw_character_params *params = params_of(system, id);
    float since = seconds_since(system, who);
    uint32_t stage = who->airborne ? who->stage + 1 : 1;
    if (who->airborne && who->stage == 0 && since > params->coyote_time + 1e-5f) {
        stage = 2;
    }
    bool recovering = !who->airborne && since < params->recovery - 1e-5f;
    *reason = stage > params->stage_count ? GW_REASON_NO_STAGE
              : recovering                ? GW_REASON_RECOVERING
                                          : GW_REASON_NONE;
    return stage;
}

bool gw_landing_is_barred(const gw_jump_system *system, gw_vec3 feet, float radius, float seconds)
{
    for (uint32_t i = 0; i < system->barred_count; i++) {
        const gw_capsule *zone = &system->barred[i];
        gw_vec3 axis = v3_sub(zone->b, zone->a);
        gw_vec3 offset = v3_sub(feet, zone->a);
        float along = clamp_f(v3_dot(offset, axis) / max_f(v3_length_sq(axis), 1e-12f), 0, 1);
        if (v3_length(v3_mad(offset, axis, -along)) < zone->radius) {
            return true;
        }
    }
    return system->filter && !system->filter(system->filter_context, feet, radius, seconds);
}

static uint32_t island_of(const jump_query *query, const footing *place)
{
    return query->system->navmesh->triangles[place->spot.triangle].island;
}

uint32_t gw_judge_landing(const jump_query *query, footing *place)
{
    const gw_character_params *params = query->params;
    const gw_space *space = query->system->space;
    uint32_t island = island_of(query, place);
    if (island != island_of(query, &query->who->ground)) {
        if (params->must_walk_back) {
            return GW_REASON_NO_WAY_BACK;
        }
        if (query->system->navmesh->island_areas[island] < params->min_island_area) {
            return GW_REASON_SMALL_ISLAND;
        }
    }
    place->floor = place->spot.position.y;
    if (!gw_find_floor(space, params, place) && space->level) {
        return GW_REASON_NO_FLOOR;
    }
    float rise = place->floor - query->who->ground.floor;
    float slack = safe_margin(query->from);
    return rise > params->max_rise + slack    ? GW_REASON_TOO_HIGH
           : -rise > params->max_drop + slack ? GW_REASON_TOO_LOW
                                              : GW_REASON_NONE;
}

/* The usual arc (0), then higher ones that take longer, then flatter ones under less gravity. */
#define ARC_COUNT 7u
static uint32_t vary_arc(const jump_query *query, uint32_t variant, gw_arc *arc)
{
    static const float amounts[ARC_COUNT] = {0, 0.3f, 0.65f, 1, 0.65f, 0.35f, 0.12f};
    if (variant == 0) {
        return GW_JUMP_DIRECT;
    }
    if (variant <= 3) {
        float bulge = arc_bulge(arc) + query->params->extra_height * amounts[variant];
        arc->duration = sqrtf(8 * bulge / arc->gravity);
        return query->params->extra_height > 0 ? GW_JUMP_HIGHER : GW_JUMP_REFUSED;
    }
    arc->gravity *= amounts[variant];
    return GW_JUMP_FLATTER;
}

/* Sets the plan's arc and outcome to the first variant that is clear, or returns why none is. */
static uint32_t fly_to_landing(const jump_query *query, float duration, flight *plan)
{
    const gw_space *space = query->system->space;
    float gravity = min_f(query->params->gravity, 8 * MAX_BULGE / (duration * duration));
    for (uint32_t variant = 0; variant < ARC_COUNT; variant++) {
        gw_arc arc = {query->from, feet_on(&plan->landing), duration, gravity};
        uint32_t outcome = vary_arc(query, variant, &arc);
        if (outcome == GW_JUMP_REFUSED) {
            continue;
        }
        if (variant <= 3 &&
            gw_landing_is_barred(query->system, arc.to, query->shape.radius, arc.duration)) {
            return GW_REASON_BARRED;
        }
        if (gw_arc_is_clear(space, &arc, &query->shape, 0)) {
            plan->arc = arc;
            plan->outcome = outcome;
            return GW_REASON_NONE;
        }
    }
    return GW_REASON_BLOCKED;
}

static uint32_t try_landing(const jump_query *query, nav_spot spot, flight *plan)
{
    plan->landing.spot = spot;
    uint32_t objection = gw_judge_landing(query, &plan->landing);
    if (objection != GW_REASON_NONE) {
        return objection;
    }
    float distance = v3_distance(query->from, feet_on(&plan->landing));
    plan->is_hop = distance < query->stage.hop_distance;
    float duration = plan->is_hop ? query->stage.hop_duration : distance / query->stage.speed;
    return fly_to_landing(query, max_f(duration, MIN_DURATION), plan);
}

/* The nearest within a radius is also the nearest within a wider one, so one search does both. */
static float search_reach(const jump_query *query)
{
    return max_f(query->stage.search_radius, query->stage.wide_search_radius);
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
    footing under = {gw_nav_walk(query->system->navmesh, nearest, query->aim, query->stage.areas),
                     0};
    flight exact = {.aim = query->aim};
    if (gw_find_floor(query->system->space, query->params, &under) &&
        v3_distance(feet_on(&under), query->aim) < ON_THE_FLOOR &&
        try_landing(query, under.spot, &exact) == GW_REASON_NONE &&
        (exact.outcome == GW_JUMP_DIRECT || plan->outcome != GW_JUMP_DIRECT)) {
        *plan = exact;
    }
}

/* Leaves out of a search what the character's rules would refuse anyway. */
static nav_filter allowed_ground(const jump_query *query)
{
    const gw_character_params *params = query->params;
    float stood = query->who->ground.spot.position.y;
    return (nav_filter){query->stage.areas, island_of(query, &query->who->ground),
                        params->must_walk_back ? INFINITY : params->min_island_area,
                        stood - params->max_drop - SAME_LANDING,
                        stood + params->max_rise + SAME_LANDING};
}

static void list_landing_near(const jump_query *query, gw_vec3 point, float lowest, float farthest,
                              landing_list *list)
{
    nav_filter filter = allowed_ground(query);
    filter.low = max_f(filter.low, lowest);
    nav_spot spot;
    if (!gw_nav_nearest(query->system->navmesh, point, search_reach(query), &filter, &spot) ||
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
    gw_vec3 ahead = v3_unit_or(range, query->who->facing);
    gw_vec3 side = v3(ahead.z, 0, -ahead.x);
    float unit = max_f(v3_length(range) / 6, min_f(1, search_reach(query)));
    float farthest = v3_length(flattened(v3_sub(last_resort, query->aim))) - SAME_LANDING;
    list->count = 0;

    gw_vec3 head = v3_raised(query->from, query->shape.high);
    gw_hit wall;
    if (gw_cast_ray(query->system->space, head, v3_add(head, range), &wall)) {
        gw_vec3 before = v3_mad(wall.position, ahead, -1.5f * query->shape.radius);
        list_landing_near(query, v3(before.x, query->aim.y, before.z), -INFINITY, farthest, list);
    }
    /* A baker leaves navmesh inside a block that stands on a floor, where it hides the top. */
    list_landing_near(query, query->aim, first.y + 0.5f * query->params->height, farthest, list);
    for (uint32_t i = 0; i < DETOUR_COUNT; i++) {
        gw_vec3 back = v3_mad(query->aim, ahead, -detours[i][0] * unit);
        list_landing_near(query, v3_mad(back, side, detours[i][1] * unit), -INFINITY, farthest,
                          list);
    }
}

/* The landing nearest the aim or, when that fails, the next best that beats `last_resort`. */
static flight fly_toward_aim(jump_query *query, const footing *last_resort)
{
    flight plan = {.reason = GW_REASON_NO_NAVMESH, .aim = query->aim};
    gw_body_squeeze(query->system->space, query->from, &query->shape);
    nav_spot first;
    nav_filter filter = nav_areas(query->stage.areas);
    if (!gw_nav_nearest(query->system->navmesh, query->aim, search_reach(query), &filter, &first)) {
        return plan;
    }
    plan.reason = try_landing(query, first, &plan);
    prefer_exact_aim(query, first, &plan);
    if (plan.reason == GW_REASON_NONE) {
        plan.reason = plan.outcome == GW_JUMP_DIRECT ? GW_REASON_NONE : GW_REASON_BLOCKED;
        return plan;
    }
    landing_list others;
    list_other_landings(query, first.position, last_resort->spot.position, &others);
    for (uint32_t i = 0; i < others.count; i++) {
        if (v3_distance(others.spots[i].position, first.position) >= SAME_LANDING &&
            try_landing(query, others.spots[i], &plan) == GW_REASON_NONE) {
            plan.outcome = GW_JUMP_MOVED;
            break;
        }
    }
    return plan;
}

flight gw_plan_jump(jump_query *query)
{
    const actor *who = query->who;
    const footing *last_resort = who->airborne ? &who->landing : &who->ground;
    flight plan = fly_toward_aim(query, last_resort);
    if (plan.outcome == GW_JUMP_REFUSED) {
        plan.landing = *last_resort;
        plan.is_hop = true;
        uint32_t objection = fly_to_landing(query, query->stage.hop_duration, &plan);
        if (objection == GW_REASON_BLOCKED && !who->airborne) {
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
    return plan;
}

flight gw_plan_again(const gw_jump_system *system, gw_character_id id)
{
    const actor *who = actor_of(system, id);
    jump_query query = gw_jump_query(system, id, max_u(who->stage, 1));
    query.aim = who->arc.to;
    query.stage.areas |= 1u << system->navmesh->triangles[who->landing.spot.triangle].area;
    flight plan = fly_toward_aim(&query, &who->ground);
    if (plan.outcome == GW_JUMP_REFUSED) {
        try_landing(&query, who->ground.spot, &plan);
    }
    plan.stage = who->stage;
    return plan;
}

/* How far the floor drops just ahead: 0 at a wall, or with nothing within `max_drop`. */
static float drop_ahead(const jump_query *query, gw_vec3 ahead)
{
    const gw_space *space = query->system->space;
    gw_vec3 waist = v3_raised(query->from, query->shape.tucked_low);
    gw_vec3 beyond = v3_mad(waist, ahead, 4 * query->shape.radius);
    gw_vec3 lowest = v3(beyond.x, query->from.y - query->params->max_drop, beyond.z);
    gw_hit below;
    bool found =
        !gw_ray_is_blocked(space, waist, beyond) && gw_cast_ray(space, beyond, lowest, &below);
    return found ? query->from.y - below.position.y : 0;
}

flight gw_plan_fall(const gw_jump_system *system, gw_character_id id)
{
    jump_query query = gw_jump_query(system, id, 1);
    const gw_character_params *params = query.params;
    gw_vec3 ahead = v3_unit_or(query.who->velocity, query.who->facing);
    flight plan = {.is_hop = true};
    float drop = drop_ahead(&query, ahead);
    if (drop <= params->step_height) {
        return plan;
    }
    float impact = sqrtf(SKIP_UP_SPEED * SKIP_UP_SPEED + 2 * params->gravity * drop);
    float duration = (SKIP_UP_SPEED + impact) / params->gravity;
    float range = max_f(v3_length(query.who->velocity), SKIP_LEAST_SPEED) * duration;
    query.stage.areas = params->walk_areas;
    nav_filter filter = allowed_ground(&query);
    filter.high = query.from.y - params->step_height;
    gw_body_squeeze(system->space, query.from, &query.shape);
    gw_vec3 aim = v3_raised(v3_mad(query.from, ahead, min_f(range, GW_MAX_JUMP_DISTANCE)), -drop);
    if (gw_nav_nearest(system->navmesh, aim, range, &filter, &plan.landing.spot) &&
        gw_judge_landing(&query, &plan.landing) == GW_REASON_NONE) {
        fly_to_landing(&query, max_f(duration, MIN_DURATION), &plan);
    }
    return plan;
}
