/*
 * Finding routes for orders, with a fixed share of work in each tick. Every order first gets a
 * quick search, which may look only a little way around things and hazards. If that is not enough,
 * it queues for the long search. There is one of those at a time, and it goes on from tick to tick,
 * so it is state. A character that waits in the queue makes do with the best route that it has.
 */
#include "jump/orders.h"

#include <string.h>

/* The work of a tick's quick searches, in nodes. What one overruns, the next ticks go without. */
#define NODES_A_TICK 4096u
#define MAX_DEBT (30 * NODES_A_TICK)
/* What a node of a careful search counts as, with its sweeps and its questions about hazards. */
#define CAREFUL_WORK 24u
/* What a search counts as beside its nodes. */
#define SEARCH_OVERHEAD 16u
/* The careful nodes that a quick search may hold, and that the long one makes or expands a tick. */
#define QUICK_BUDGET 128u
#define LONG_SLICE 192u
/* The long search starts from where its character will be in this many seconds. */
#define LEAD_TIME 0.25f
/* A way to a goal still serves when that has moved by up to this share of its distance. */
#define GOAL_DRIFT 0.3f
/* How far off the navmesh a goal on a part may be, in metres. */
#define PART_GOAL_REACH 8.0f
/* How far one who is off the navmesh looks for it, in metres. */
#define WAY_BACK_REACH 50.0f

/* A query, and what it points to. */
typedef struct order_query {
    jump_table table;
    gw_route_params params;
    route_query query;
} order_query;

static void ask_for(gw_jump_system *system, gw_character_id id, order_query *asked)
{
    const order *given = order_of(system, id);
    asked->table = gw_jump_table_of(system, id);
    asked->params = given->params;
    asked->params.jumps &= !given->record.verdict;
    if (!is_on_navmesh(&footings_of(system, id)->ground)) {
        asked->table.body.snap_distance = max_f(asked->table.body.snap_distance, WAY_BACK_REACH);
    }
    asked->query = gw_route_query(system, &asked->table, &asked->params, id, true);
    asked->query.settler = system;
    asked->query.asker = id;
}

/* The navmesh does not cover parts, so a goal on one is a last corner beyond the route's end. */
static void head_for_part(const gw_jump_system *system, gw_character_id id, gw_route_info *info)
{
    order *given = order_of(system, id);
    walker who = walker_of(system, id);
    footing goal = footing_at(given->record.target);
    if (!who.rides ||
        gw_probe_floor(&who, SURFACE_KINDS, who.params->step_height, who.params->height, &goal) ==
            0 ||
        !is_carried(&who, &goal) ||
        (info->outcome == GW_ROUTE_COMPLETE &&
         fabsf(info->end.y - goal.floor) <= who.params->step_height)) {
        return;
    }
    bool is_aboard = same_thing(footings_of(system, id)->ground.support, goal.support);
    if (is_aboard || (given->point_count < MAX_ORDER_POINTS && info->outcome != GW_ROUTE_PARTIAL &&
                      v3_distance(info->end, feet_on(&goal)) <= PART_GOAL_REACH)) {
        given->point_count = is_aboard ? 0 : given->point_count;
        given->points[given->point_count++] = (gw_route_point){feet_on(&goal), 0};
        info->outcome = GW_ROUTE_COMPLETE;
        given->record.ends_on_part = 1;
    }
}

/* Takes the corners of a search from `first` on. */
static void take_corners(const gw_jump_system *system, gw_character_id id,
                         const route_search *search, uint32_t first, gw_route_info *info)
{
    order *given = order_of(system, id);
    first = min_u(first, search->point_count);
    given->point_count = min_u(search->point_count - first, MAX_ORDER_POINTS);
    memcpy(given->points, search->points + first, given->point_count * sizeof *given->points);
    if (first + given->point_count < search->point_count) {
        info->outcome = GW_ROUTE_PARTIAL;
    } else if (info->outcome != GW_ROUTE_COMPLETE && first &&
               info->length < params_of(system, id)->radius) {
        given->point_count = 0;
    }
    given->record.ends_on_part = 0;
    head_for_part(system, id, info);
}

/* `request` is the plan_request that the search answers. */
static void take_route(const gw_jump_system *system, gw_character_id id, const route_search *search,
                       uint32_t first, uint32_t request, gw_route_info info)
{
    order *given = order_of(system, id);
    order_record *record = &given->record;
    gw_vec3 next = given->point_count ? given->points[0].position : v3(0, 0, 0);
    take_corners(system, id, search, first, &info);
    float length = info.length + v3_distance(info.end, record->target);
    if (request == PLAN_AGAIN && given->point_count) {
        bool is_shorter = length < record->length - params_of(system, id)->radius;
        record->setbacks =
            is_shorter ? record->setbacks - (record->setbacks > 0) : record->setbacks + 3;
    }
    if (request == PLAN_AGAIN || !given->point_count ||
        v3_distance_sq(next, given->points[0].position) > 0) {
        record->stalled = 0;
        record->least_distance = INFINITY;
    }
    record->length = record->queued_for ? record->length : length;
    record->has_bridge = search->has_bridge;
    record->outcome = info.outcome;
    record->end = record->verdict ? record->end : info.end;
    record->is_detour = search->was_careful || info.outcome != GW_ROUTE_COMPLETE;
    record->is_disturbed = record->has_long_route = 0;
}

static void note_plan(const gw_jump_system *system, gw_character_id id, route_query query)
{
    order_record *record = &order_of(system, id)->record;
    query.is_planning = false;
    record->danger = gw_danger_at(&query, record_of(system, id)->feet);
    record->age = 0;
    record->saw_change = query.hazard_kinds != 0;
}

/* It plans again when it would after any other change. */
static void note_lack(order_record *record, bool lacks_links)
{
    record->lacks_links = lacks_links;
    record->is_detour |= lacks_links;
    record->saw_change |= lacks_links;
}

static bool still_serves(const gw_jump_system *system, gw_character_id id, gw_vec3 goal)
{
    gw_vec3 target = order_of(system, id)->record.target;
    return v3_distance(goal, target) <=
           GOAL_DRIFT * v3_distance(record_of(system, id)->feet, target);
}

/*
 * A quick search has run out. A way that the long search has found for about this goal is walked to
 * its end. Otherwise it queues, and until its turn keeps a way that it has or takes the part found.
 */
static void join_queue(const gw_jump_system *system, gw_character_id id, gw_route_info info)
{
    order *given = order_of(system, id);
    order_record *record = &given->record;
    bool may_walk_on = given->point_count && record->danger == SAFE;
    record->is_detour = 1;
    if (may_walk_on && record->has_long_route && still_serves(system, id, record->long_goal)) {
        record->length = record->length > 0 ? record->length : GW_MAX_COORDINATE;
        return;
    }
    record->queued_for = max_u(record->queued_for, record->request);
    record->setbacks += record->request == PLAN_AGAIN;
    if (may_walk_on && still_serves(system, id, given->points[given->point_count - 1].position)) {
        return;
    }
    take_route(system, id, system->search, 1, PLAN_FRESH, info);
    if (!system->long_search.character && record->danger == SAFE) {
        given->point_count = 0; /* Its turn is soon, and the part may lead into a dead end. */
    }
}

/* Returns the work that it took. */
static uint32_t search_quickly(gw_jump_system *system, gw_character_id id)
{
    order_record *record = &order_of(system, id)->record;
    const footing *ground = &footings_of(system, id)->ground;
    order_query asked;
    ask_for(system, id, &asked);
    uint32_t budget = min_u(asked.params.budget, QUICK_BUDGET);
    gw_route_info info = gw_search_route(system->search, &asked.query, ground->spot.position,
                                         record->target, budget);
    note_plan(system, id, asked.query);
    if (system->search->was_careful && info.outcome == GW_ROUTE_PARTIAL &&
        budget < asked.params.budget) {
        join_queue(system, id, info);
    } else {
        record->queued_for = PLAN_NONE;
        /* The first point is where it stands, unless it has yet to get onto the navmesh. */
        take_route(system, id, system->search, is_on_navmesh(ground), record->request, info);
    }
    note_lack(record, system->search->lacks_links);
    record->request = PLAN_NONE;
    return (system->search->was_careful ? CAREFUL_WORK : 1) * info.searched + SEARCH_OVERHEAD;
}

/* A search starts from the navmesh, so one who is on a bridge gets over it first. */
static bool can_be_planned_for(const gw_jump_system *system, gw_character_id id)
{
    if (!id || !record_of(system, id)->is_going || record_of(system, id)->mode != MODE_GROUNDED) {
        return false;
    }
    const order *given = order_of(system, id);
    return !(given->record.has_bridge && given->point_count &&
             !is_on_navmesh(&footings_of(system, id)->ground));
}

/* It jumps first, or one who is sent again every tick would get a new take-off every tick. */
static bool is_taking_off(const gw_jump_system *system, gw_character_id id)
{
    const order *given = order_of(system, id);
    return given->point_count && given->points[0].stage_count &&
           (given->record.has_long_route
                ? still_serves(system, id, given->record.long_goal)
                : still_serves(system, id, given->points[given->point_count - 1].position));
}

/* The character that is `turn` places on from a cursor, or 0. */
static gw_character_id in_turn(const gw_jump_system *system, uint32_t cursor, uint32_t turn)
{
    uint32_t extent = system->characters.extent;
    uint32_t slot = (cursor < extent ? cursor : 0) + turn;
    return pool_id_at(&system->characters, slot < extent ? slot : slot - extent);
}

static void run_quick_searches(gw_jump_system *system)
{
    uint32_t first = system->plan_cursor;
    uint32_t work = system->plan_debt;
    for (uint32_t i = 0; system->orders && i < system->characters.extent && work < NODES_A_TICK;
         i++) {
        gw_character_id id = in_turn(system, first, i);
        if (can_be_planned_for(system, id) && order_of(system, id)->record.request &&
            id != system->long_search.character && !is_taking_off(system, id)) {
            work += search_quickly(system, id);
            system->plan_cursor = slot_of(id) + 1;
        }
    }
    system->plan_debt = min_u(work - min_u(work, NODES_A_TICK), MAX_DEBT);
    if (system->search) {
        system->search->is_for_game = false;
    }
}

static float lead_of(const order *given)
{
    return LEAD_TIME * given->params.speed;
}

/* Cuts its route short a little way ahead, so that it can walk on while the search runs from there.
 */
static gw_vec3 choose_start(const gw_jump_system *system, gw_character_id id)
{
    order *given = order_of(system, id);
    const footing *ground = &footings_of(system, id)->ground;
    given->record.ends_on_part = given->record.has_long_route = 0;
    given->record.outcome = GW_ROUTE_PARTIAL;
    if (!given->point_count || given->points[0].stage_count || !is_on_navmesh(ground)) {
        given->point_count = 0;
        return ground->spot.position;
    }
    gw_vec3 way = flattened(v3_sub(given->points[0].position, ground->spot.position));
    float share = min_f(lead_of(given) / max_f(v3_length(way), 1e-3f), 1);
    given->point_count = 1;
    given->points[0].position =
        gw_nav_walk(&system->map, ground->spot, v3_mad(ground->spot.position, way, share),
                    params_of(system, id)->walk_areas)
            .position;
    return given->points[0].position;
}

static void begin_long_search(gw_jump_system *system)
{
    long_search *search = &system->long_search;
    for (uint32_t i = 0; system->orders && i < system->characters.extent && !search->character;
         i++) {
        gw_character_id id = in_turn(system, search->cursor, i);
        if (can_be_planned_for(system, id) && order_of(system, id)->record.queued_for &&
            order_of(system, id)->record.request != PLAN_AGAIN && !is_taking_off(system, id)) {
            *search = (long_search){slot_of(id) + 1, id, choose_start(system, id),
                                    order_of(system, id)->record.target, 0};
            system->long_memory->node_count = 0;
        }
    }
}

static bool long_search_is_wanted(const gw_jump_system *system)
{
    gw_character_id id = system->long_search.character;
    if (!pool_has(&system->characters, id) || !can_be_planned_for(system, id)) {
        return false;
    }
    const order *given = order_of(system, id);
    return given->record.request != PLAN_AGAIN &&
           still_serves(system, id, system->long_search.goal) &&
           v3_distance(footings_of(system, id)->ground.spot.position, system->long_search.from) <=
               2 * lead_of(given) + params_of(system, id)->height;
}

static void run_long_search(gw_jump_system *system)
{
    long_search *search = &system->long_search;
    gw_character_id id = search->character;
    order *given = order_of(system, id);
    order_query asked;
    gw_route_info info;
    ask_for(system, id, &asked);
    bool has_ended = gw_search_in_slices(system->long_memory, &asked.query, search->from,
                                         search->goal, LONG_SLICE, &info);
    search->lacks_links |= system->long_memory->lacks_links;
    if (!has_ended) {
        return;
    }
    uint32_t request = given->record.queued_for;
    given->record.queued_for = PLAN_NONE;
    bool is_at_start = !given->point_count && is_on_navmesh(&footings_of(system, id)->ground);
    take_route(system, id, system->long_memory, is_at_start, request, info);
    given->record.has_long_route = !search->lacks_links;
    given->record.long_goal = search->goal;
    /* The world has gone on meanwhile, and the goal may have too. */
    uint32_t saw_change = given->record.saw_change;
    note_plan(system, id, asked.query);
    given->record.saw_change |= saw_change;
    note_lack(&given->record, search->lacks_links);
    given->record.is_disturbed = 1;
    given->record.request =
        v3_distance_sq(search->goal, given->record.target) > 0 ? PLAN_FRESH : PLAN_NONE;
    search->character = 0;
}

void gw_plan_orders(gw_jump_system *system)
{
    if (system->long_search.character && !long_search_is_wanted(system)) {
        system->long_search.character = 0;
    }
    gw_settle_links(system);
    run_quick_searches(system);
    begin_long_search(system);
    if (system->long_search.character) {
        run_long_search(system);
    }
}

void gw_planning_drop_order(gw_jump_system *system, gw_character_id id)
{
    if (system->long_search.character == id) {
        system->long_search.character = 0;
    }
}

void gw_planning_drop_tile(gw_jump_system *system, uint32_t tile)
{
    long_search *search = &system->long_search;
    for (uint32_t i = 0; search->character && i < system->long_memory->node_count; i++) {
        search->character = system->long_memory->nodes[i].tile == tile ? 0 : search->character;
    }
}

void gw_planning_save(const gw_jump_system *system, gw_writer *writer)
{
    gw_write_array(writer, &system->long_search, 1, sizeof system->long_search);
    if (system->long_search.character) {
        gw_search_save(system->long_memory, writer);
    }
}

void gw_planning_load(gw_jump_system *system, gw_reader *reader)
{
    long_search *search = &system->long_search;
    *search = (long_search){0};
    if (reader->version == 1) {
        return;
    }
    gw_read_record(reader, search, sizeof *search);
    if (gw_read_check(reader,
                      v3_within(search->from, 2 * GW_MAX_COORDINATE) &&
                          v3_within(search->goal, 2 * GW_MAX_COORDINATE),
                      "search") &&
        search->character) {
        gw_search_load(&system->map, &system->long_memory, reader);
    }
}
