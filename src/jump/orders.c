/* Giving, ending and saving orders. */
#include "jump/orders.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"

#include <string.h>

GW_DEFINE_PARAMS(gw_route_params, GW_ROUTE_PARAMS)

static gw_result reserve_orders(gw_jump_system *system, gw_error *error)
{
    if (!system->orders) {
        system->orders =
            gw_allocate(&system->space->allocator, system->characters.capacity, sizeof(order));
    }
    return system->orders ? GW_OK : gw_fail_memory(error);
}

static gw_result reserve_searches(gw_jump_system *system, gw_character_id id,
                                  const gw_route_params *params, gw_error *error)
{
    const gw_allocator *allocator = &system->space->allocator;
    GW_TRY(gw_search_reserve(allocator, &system->search, params->budget, error));
    GW_TRY(gw_search_reserve(allocator, &system->long_memory, params->budget, error));
    jump_table table = gw_jump_table_of(system, id);
    return params->jumps ? gw_links_reserve(system, &table, error) : GW_OK;
}

gw_result gw_character_go(gw_jump_system *system, gw_character_id character,
                          const gw_route_params *params, gw_vec3 goal, gw_error *error)
{
    GW_TRY(gw_check_walker(system, character, error));
    gw_route_params whole;
    GW_TRY(gw_params_read(gw_route_params_table(), params, &whole, error));
    GW_TRY(gw_check_vector(goal, "goal", error));
    GW_TRY(reserve_orders(system, error));
    GW_TRY(reserve_searches(system, character, &whole, error));

    /* One who is under way keeps walking until the new route is planned. */
    character_record *record = record_of(system, character);
    order *given = order_of(system, character);
    order_record before = record->is_going ? given->record : (order_record){0};
    whole.checks_floor |= record->is_going && given->params.checks_floor;
    bool is_same_kind = record->is_going && memcmp(&given->params, &whole, sizeof whole) == 0;
    if (!is_same_kind) {
        gw_planning_drop_order(system, character);
    }
    given->point_count = record->is_going ? given->point_count : 0;
    given->params = whole;
    given->record = (order_record){.goal = goal,
                                   .target = goal,
                                   .end = goal,
                                   .request = PLAN_FRESH,
                                   .outcome = GW_ROUTE_PARTIAL,
                                   .has_bridge = before.has_bridge,
                                   .is_disturbed = before.is_disturbed,
                                   .saw_change = before.saw_change,
                                   .has_long_route = is_same_kind && before.has_long_route,
                                   .long_goal = before.long_goal,
                                   .stalled = before.stalled,
                                   .barging = before.barging,
                                   .least_distance = before.least_distance};
    record->is_going = 1;
    record->velocity = v3(0, 0, 0);
    return GW_OK;
}

gw_result gw_character_stop(gw_jump_system *system, gw_character_id character, gw_error *error)
{
    return gw_character_set_velocity(system, character, v3(0, 0, 0), error);
}

const gw_route_point *gw_order_points(const gw_jump_system *system, gw_character_id id,
                                      uint32_t *count)
{
    bool is_going = record_of(system, id)->is_going;
    *count = is_going ? order_of(system, id)->point_count : 0;
    return is_going ? order_of(system, id)->points : NULL;
}

gw_result gw_character_get_route(const gw_jump_system *system, gw_character_id character,
                                 gw_route_point *points, uint32_t capacity, uint32_t *count,
                                 gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    uint32_t needed;
    const gw_route_point *planned = gw_order_points(system, character, &needed);
    GW_TRY(gw_check_buffer(points, capacity, needed, count, error));
    for (uint32_t i = 0; points && i < needed; i++) {
        points[i] = planned[i];
    }
    return GW_OK;
}

void gw_restart_order(gw_jump_system *system, gw_character_id id)
{
    if (record_of(system, id)->is_going) {
        order *given = order_of(system, id);
        gw_vec3 goal = given->record.goal;
        given->record =
            (order_record){.goal = goal, .target = goal, .end = goal, .request = PLAN_FRESH};
        given->point_count = 0;
        gw_planning_drop_order(system, id);
    }
}

gw_box gw_order_bounds(const gw_jump_system *system, gw_character_id id)
{
    const order *given = order_of(system, id);
    gw_box bounds = box_around(record_of(system, id)->feet, 0);
    for (uint32_t i = 0; i < given->point_count; i++) {
        bounds = box_union(bounds, box_around(given->points[i].position, 0));
    }
    return box_grow(bounds, params_of(system, id)->height + params_of(system, id)->radius);
}

void gw_disturb_order(gw_jump_system *system, gw_character_id id, gw_box changed)
{
    if (record_of(system, id)->is_going) {
        order_record *record = &order_of(system, id)->record;
        record->is_disturbed |= box_overlaps(gw_order_bounds(system, id), changed);
        record->saw_change = 1;
    }
}

void gw_orders_save(const gw_jump_system *system, gw_writer *writer)
{
    gw_character_id id;
    for (uint32_t cursor = 0; (id = next_character(system, &cursor)) != 0;) {
        if (record_of(system, id)->is_going) {
            const order *given = order_of(system, id);
            gw_write_array(writer, &given->record, 1, sizeof given->record);
            gw_write_params(writer, &given->params);
            gw_write_array(writer, given->points, given->point_count, sizeof *given->points);
        }
    }
}

static bool order_is_valid(const order *given)
{
    const order_record *record = &given->record;
    float limit = 2 * GW_MAX_COORDINATE;
    bool is_valid = v3_within(record->goal, limit) && v3_within(record->target, limit) &&
                    v3_within(record->end, limit) && v3_within(record->long_goal, limit) &&
                    record->danger <= HARMED && record->least_distance >= 0 &&
                    record->length >= 0 &&
                    (!record->verdict || record->verdict == GW_EVENT_ARRIVED ||
                     record->verdict == GW_EVENT_NO_ROUTE);
    for (uint32_t i = 0; i < given->point_count; i++) {
        is_valid &=
            v3_within(given->points[i].position, limit) && given->points[i].stage_count <= 2;
    }
    return is_valid;
}

void gw_orders_load(gw_jump_system *system, gw_reader *reader)
{
    if (system->search) {
        system->search->is_for_game = false;
    }
    gw_character_id id;
    for (uint32_t cursor = 0;
         reader->result == GW_OK && (id = next_character(system, &cursor)) != 0;) {
        if (!record_of(system, id)->is_going) {
            continue;
        }
        reader->result = reserve_orders(system, reader->error);
        if (reader->result != GW_OK) {
            return;
        }
        order *given = order_of(system, id);
        gw_read_record(reader, &given->record, sizeof given->record);
        gw_read_params(reader, gw_route_params_table(), &given->params);
        given->point_count = gw_read_array(reader, given->points, MAX_ORDER_POINTS,
                                           sizeof *given->points, "snapshot");
        if (gw_read_check(reader, order_is_valid(given), "orders")) {
            reader->result = reserve_searches(system, id, &given->params, reader->error);
        }
    }
}
