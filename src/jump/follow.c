/*
 * Following a route. A character walks from corner to corner, and proves each link again as it
 * takes off. It asks for a new plan when the way ahead is no longer open, when it stops getting
 * nearer its corner, and when its corners run out. Plans that get no shorter count against the
 * order, so that every order ends.
 */
#include "jump/flight.h"
#include "jump/orders.h"

#include <string.h>

#define MAX_SETBACKS 40u
#define MAX_ROOM_TRIES 200u
/* In seconds. */
#define CHECK_INTERVAL 0.15f
#define DETOUR_INTERVAL 1.0f
#define STALL_TIME 0.4f
#define BARGE_TIME 1.0f
#define LONGEST_SETTLING 20.0f /* It waits so much longer for links that may yet be found. */
/* How far ahead a route is checked, in seconds of walking. */
#define LOOK_AHEAD 3.0f

static uint32_t ticks_in(const gw_jump_system *system, float seconds)
{
    return max_u(space_ticks(system->space, seconds), 1);
}

static void end_order(gw_jump_system *system, gw_character_id id, uint32_t verdict)
{
    record_of(system, id)->is_going = 0;
    gw_report_event(system, &(gw_event){.type = verdict,
                                        .source = id,
                                        .position = record_of(system, id)->feet,
                                        .vector = order_of(system, id)->record.goal});
}

/* Heads for a free place near the route's end instead. False when there is none to be had. */
static bool make_room(gw_jump_system *system, gw_character_id id, uint32_t verdict)
{
    order *given = order_of(system, id);
    order_record *record = &given->record;
    gw_vec3 room;
    if (record->room_tries++ >= MAX_ROOM_TRIES ||
        !is_on_navmesh(&footings_of(system, id)->ground) ||
        !gw_find_room(system, id, record->end, &room)) {
        return false;
    }
    record->verdict = verdict;
    record->target = room;
    record->request = PLAN_FRESH;
    record->outcome = GW_ROUTE_PARTIAL;
    record->setbacks = record->waited = record->queued_for = record->has_long_route = 0;
    given->point_count = 0;
    return true;
}

static void finish(gw_jump_system *system, gw_character_id id, uint32_t verdict)
{
    order *given = order_of(system, id);
    gw_vec3 feet = record_of(system, id)->feet;
    given->record.end = given->record.verdict ? given->record.end : feet;
    verdict = given->record.verdict ? given->record.verdict : verdict;
    if (!given->params.keeps_apart || !gw_place_is_taken(system, id, feet) ||
        !make_room(system, id, verdict)) {
        end_order(system, id, verdict);
    }
}

static void ask_again(order *given)
{
    given->record.request = given->record.request ? given->record.request : PLAN_AGAIN;
    given->record.outcome = GW_ROUTE_PARTIAL;
    given->point_count = 0;
}

/* Notes what has changed, and now and then checks the way ahead. */
static void watch_route(gw_jump_system *system, gw_character_id id)
{
    order *given = order_of(system, id);
    order_record *record = &given->record;
    const footing *ground = &footings_of(system, id)->ground;
    uint32_t interval = ticks_in(system, CHECK_INTERVAL);
    if (record->request || (system->tick + slot_of(id)) % interval != 0) {
        return;
    }
    jump_table table = gw_jump_table_of(system, id);
    route_query query = gw_route_query(system, &table, &given->params, id, false);
    record->saw_change |= query.hazard_kinds != 0;
    if (given->point_count && is_on_navmesh(ground) &&
        (record->is_disturbed || query.hazard_kinds)) {
        /* A corner on a part is beyond what the navmesh can judge. */
        uint32_t count = given->point_count - (record->ends_on_part != 0);
        float distance = record->is_disturbed ? INFINITY : LOOK_AHEAD * given->params.speed;
        if (!gw_legs_are_open(&query, ground->spot.position, record->danger, given->points, count,
                              distance)) {
            ask_again(given);
        }
        record->danger = gw_danger_at(&query, feet_on(ground));
        record->is_disturbed = 0;
    }
    /* A plan that is new in this tick stands, or an order at a dead end might never see it. */
    if (!record->request && record->is_detour && record->saw_change && record->age > 1 &&
        (!given->point_count || record->age >= ticks_in(system, DETOUR_INTERVAL))) {
        record->request = PLAN_FRESH;
    }
}

static void note_changes(const gw_jump_system *system, gw_character_id id)
{
    const gw_changes *changes = &system->changes;
    order_record *record = &order_of(system, id)->record;
    uint32_t kinds = changes->logged_kinds | changes->unknown_kinds;
    if (kinds & KIND_BIT(GW_THING_BODY)) {
        gw_query bodies = {
            .space = system->space, .stops = GW_STOPS_WALKERS, .kinds = KIND_BIT(GW_THING_BODY)};
        kinds &= SURFACE_KINDS | query_live_kinds(&bodies);
    }
    record->age++;
    if (kinds) {
        record->saw_change = 1;
        record->is_disturbed =
            record->is_disturbed || gw_changes_touch(changes, kinds, gw_order_bounds(system, id));
    }
}

static void pass_corner(order *given)
{
    memmove(given->points, given->points + 1, --given->point_count * sizeof *given->points);
    given->record.stalled = 0;
    given->record.least_distance = INFINITY;
}

/* Proves a jump to `to` against everything as it now stands, and starts it if it holds. */
static bool jump_link(gw_jump_system *system, gw_character_id id, gw_vec3 to)
{
    walker who = walker_of(system, id);
    jump_table table = gw_jump_table_of(system, id);
    gw_link link = gw_plan_link(&who, &table, record_of(system, id)->feet, to);
    flight plan = {.outcome = GW_JUMP_DIRECT,
                   .stage = 1,
                   .aim = link.first.to,
                   .arc = link.first,
                   .landing = footing_at(to)};
    bool has_floor = gw_refresh_floor(&who, &plan.landing) || !who.needs_floor;
    gw_rejoin_navmesh(&who, &plan.landing);
    if (!link.stage_count || !has_floor ||
        fabsf(plan.landing.floor - to.y) > 10 * safe_margin(to) ||
        gw_landing_is_barred(system, to, who.shape.radius,
                             link.first.duration + link.second.duration)) {
        return false;
    }
    plan.landing.floor = to.y;
    gw_start_jump(system, id, &plan);
    record_of(system, id)->next_arc = link.second;
    return true;
}

static bool is_recovering(const gw_jump_system *system, gw_character_id id)
{
    uint32_t reason;
    gw_next_stage(system, id, &reason);
    return reason == GW_REASON_RECOVERING;
}

/* A goal on a part that is more than a step up or down is jumped to from near it. */
static bool jump_onto_part(gw_jump_system *system, gw_character_id id)
{
    const order *given = order_of(system, id);
    if (!given->record.ends_on_part || !given->point_count || !given->params.jumps ||
        given->record.age % ticks_in(system, CHECK_INTERVAL) != 0) {
        return false;
    }
    gw_vec3 way =
        v3_sub(given->points[given->point_count - 1].position, record_of(system, id)->feet);
    return fabsf(way.y) > params_of(system, id)->step_height &&
           v3_length(flattened(way)) < gw_stage_of(system, id, 1).distance &&
           !is_recovering(system, id) &&
           jump_link(system, id, given->points[given->point_count - 1].position);
}

/* One who is held up on a part, or short of one, tries a jump toward its corner. */
static bool jump_free(gw_jump_system *system, gw_character_id id)
{
    const order *given = order_of(system, id);
    gw_vec3 feet = record_of(system, id)->feet;
    gw_vec3 way = v3_sub(given->points[0].position, feet);
    float range = gw_stage_of(system, id, 1).distance;
    gw_vec3 aim = v3_mad(feet, way, min_f(range / max_f(v3_length(way), 1e-3f), 1));
    flight plan = gw_plan_press(system, id, &aim);
    if (!given->params.jumps || plan.outcome == GW_JUMP_REFUSED ||
        plan.outcome == GW_JUMP_IN_PLACE ||
        shortfall_of(&plan) > v3_distance(feet, aim) - params_of(system, id)->radius) {
        return false;
    }
    gw_start_jump(system, id, &plan);
    return true;
}

static void resolve_stall(gw_jump_system *system, gw_character_id id, bool is_jostled,
                          bool is_at_edge)
{
    order *given = order_of(system, id);
    if (is_jostled) {
        given->record.barging = ticks_in(system, BARGE_TIME);
        given->record.stalled = 0;
        given->record.least_distance = INFINITY;
        return;
    }
    if ((given->record.ends_on_part && given->point_count == 1) ||
        !is_on_navmesh(&footings_of(system, id)->ground)) {
        jump_free(system, id);
    }
    given->params.checks_floor |= is_on_navmesh(&footings_of(system, id)->ground) &&
                                  (is_at_edge || given->record.setbacks > 0);
    ask_again(given);
}

/* A corner that others crowd is left as soon as the next is in plain view. */
static bool can_pass_early(const gw_jump_system *system, gw_character_id id)
{
    const order *given = order_of(system, id);
    const footing *ground = &footings_of(system, id)->ground;
    if (given->point_count < 2 || given->points[1].stage_count || !is_on_navmesh(ground) ||
        given->record.least_distance > 5 * params_of(system, id)->radius) {
        return false;
    }
    jump_table table = gw_jump_table_of(system, id);
    route_query query = gw_route_query(system, &table, &given->params, id, false);
    gw_vec3 way = v3_sub(given->points[1].position, ground->spot.position);
    gw_vec3 ahead = v3_mad(ground->spot.position, way, min_f(2 / max_f(v3_length(way), 1e-3f), 1));
    danger level = SAFE;
    return gw_leg_is_open(&query, ground->spot, ahead, table.body.walk_areas, &level);
}

/* Whether it should stop making for the last corner, because another stands there. */
static bool gives_up_place(gw_jump_system *system, gw_character_id id)
{
    const order *given = order_of(system, id);
    const order_record *record = &given->record;
    uint32_t verdict = record->verdict                        ? record->verdict
                       : record->outcome == GW_ROUTE_COMPLETE ? GW_EVENT_ARRIVED
                                                              : GW_EVENT_NO_ROUTE;
    return given->point_count == 1 && record->outcome != GW_ROUTE_PARTIAL &&
           gw_place_is_taken(system, id, given->points[0].position) &&
           make_room(system, id, verdict);
}

/* Walks up to `stride` metres toward the next corner, and returns what is left on reaching it. */
static float walk_to_corner(gw_jump_system *system, gw_character_id id, float stride)
{
    character_record *character = record_of(system, id);
    order *given = order_of(system, id);
    order_record *record = &given->record;
    gw_vec3 corner = given->points[0].position;
    gw_vec3 way = flattened(v3_sub(corner, character->feet));
    float distance = v3_length(way);
    gw_vec3 motion = distance <= stride ? way : v3_scale(way, stride / distance);
    bool is_jostled = false;
    bool meets_stander = false;
    /* A take-off and a stopping place must be reached exactly. */
    bool is_exact = given->point_count == 1 || given->points[1].stage_count;
    if (given->params.keeps_apart && !record->barging && distance > stride) {
        gw_vec3 steered = gw_steer_around_fellows(system, id, v3_scale(way, 1 / distance),
                                                  &is_jostled, &meets_stander);
        if (meets_stander && gives_up_place(system, id)) {
            return 0;
        }
        is_jostled &= !is_exact || distance > params_of(system, id)->radius;
        motion = is_jostled ? v3_scale(steered, stride) : motion;
    }
    turn_toward(character, way);
    bool is_at_edge = v3_length_sq(motion) > 0 && gw_walk_character(system, id, motion);
    float left = flat_distance(corner, character->feet);
    if (left <= 2 * nav_seam_gap(corner) || (is_jostled && can_pass_early(system, id))) {
        pass_corner(given);
        return is_jostled ? 0 : stride - distance;
    }
    if (left < record->least_distance - stride / 4) {
        record->least_distance = left;
        record->stalled = 0;
    } else if (++record->stalled > ticks_in(system, STALL_TIME)) {
        resolve_stall(system, id, is_jostled, is_at_edge);
    }
    return 0;
}

/* The corners have run out. */
static void reach_end(gw_jump_system *system, gw_character_id id)
{
    order *given = order_of(system, id);
    order_record *record = &given->record;
    bool is_below_part = record->ends_on_part && !footings_of(system, id)->ground.support.kind;
    if (record->queued_for) {
        record->waited += record->waited > 0;
    } else if (record->outcome == GW_ROUTE_COMPLETE && !is_below_part) {
        finish(system, id, GW_EVENT_ARRIVED);
    } else if (record->outcome == GW_ROUTE_COMPLETE ||
               (record->outcome == GW_ROUTE_PARTIAL && record->length > 0 &&
                record_of(system, id)->stride > 0)) {
        ask_again(given);
    } else if (record->verdict ||
               record->waited++ >=
                   space_ticks(system->space, given->params.patience +
                                                  (record->lacks_links ? LONGEST_SETTLING : 0))) {
        finish(system, id, GW_EVENT_NO_ROUTE);
    }
}

/* A flight ends on the corner that it was for, or else has been planned again. */
void gw_resume_order(gw_jump_system *system, gw_character_id id)
{
    order *given = order_of(system, id);
    gw_vec3 feet = record_of(system, id)->feet;
    if (given->point_count && given->points[0].stage_count &&
        v3_distance(given->points[0].position, feet) <= params_of(system, id)->radius) {
        pass_corner(given);
        if (!given->point_count && given->record.outcome == GW_ROUTE_PARTIAL) {
            ask_again(given);
        }
    } else {
        ask_again(given);
    }
}

void gw_follow_order(gw_jump_system *system, gw_character_id id)
{
    character_record *character = record_of(system, id);
    order *given = order_of(system, id);
    order_record *record = &given->record;
    note_changes(system, id);
    /* One who falls further than it would ever jump has lost its way. */
    float drop = footings_of(system, id)->ground.floor - character->feet.y;
    if (character->mode == MODE_IN_HOLE ||
        (character->mode == MODE_FALLING &&
         drop > params_of(system, id)->max_drop + params_of(system, id)->height)) {
        end_order(system, id, GW_EVENT_NO_ROUTE);
    }
    if (character->mode != MODE_GROUNDED) {
        return;
    }
    if (record->setbacks > MAX_SETBACKS) {
        finish(system, id, GW_EVENT_NO_ROUTE);
        return;
    }
    record->barging -= record->barging > 0;
    watch_route(system, id);
    if (jump_onto_part(system, id)) {
        return;
    }
    float stride = given->params.speed * system->space->tick_seconds;
    for (uint32_t legs = 0; legs < 4 && stride > 0 && given->point_count; legs++) {
        if (given->points[0].stage_count) {
            if (legs == 0 && record->request != PLAN_AGAIN && !is_recovering(system, id) &&
                !(given->params.jumps && jump_link(system, id, given->points[0].position))) {
                ask_again(given);
            }
            return;
        }
        stride = walk_to_corner(system, id, stride);
    }
    if (!given->point_count && !record->request) {
        reach_end(system, id);
    }
}
