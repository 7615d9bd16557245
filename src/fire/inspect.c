/* Reading a fire's state and its chains. */
#include "base/error.h"
#include "fire/system.h"

gw_result gw_fire_get_state(const gw_fire_system *system, gw_fire_id fire, gw_fire_state *state,
                            gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(state);
    GW_TRY(gw_pool_check(&system->fires, fire, "fire", error));
    const fire_record *record = fire_at(system, fire);
    *state = (gw_fire_state){.position = record->start,
                             .bounds = record->bounds,
                             .flying = record->phase == FIRE_FLYING,
                             .planned = record->phase == FIRE_PLANNED,
                             .flames = record->flames,
                             .waiting = record->waiting,
                             .burning = record->burning,
                             .queries = record->queries,
                             .cause = record->cause,
                             .cause_source = record->cause_source,
                             .teams = fire_params(system, fire)->teams};
    if (state->flying) {
        float seconds = (float)fire_now(system, record) * moment_seconds(system);
        state->position = gw_bottle_place(record, fire_params(system, fire), seconds);
    }
    return GW_OK;
}

gw_result gw_fire_get_chain(const gw_fire_system *system, gw_fire_id fire, uint32_t flame,
                            gw_vec3 *points, uint32_t capacity, uint32_t *count, uint32_t *parent,
                            gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->fires, fire, "fire", error));
    const fire_page *page;
    const flame_record *record = gw_find_flame(system, fire, flame, &page);
    if (!record) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "flame", "%u is not in this fire", flame);
    }
    gw_vec3 place = record->position;
    uint32_t at = flame_waypoint(system, page, record);
    at = record->part ? gw_waypoint_parent(system, at) : at;
    uint32_t found = 0;
    for (;; at = gw_waypoint_parent(system, at)) {
        if (points && found < capacity) {
            points[found] = place;
        }
        found++;
        if (at == GW_NO_INDEX || !gw_waypoint_place(system, at, &place)) {
            break;
        }
    }
    GW_TRY(gw_check_buffer(points, capacity, found, count, error));
    if (parent) {
        *parent = record->parent;
    }
    return GW_OK;
}

gw_result gw_fire_debug_lines(const gw_fire_system *system, gw_debug_line *lines, uint32_t capacity,
                              uint32_t *count, gw_error *error)
{
    static const uint32_t colors[3] = {
        [WAYPOINT_AHEAD] = 0xFFE9A8, [WAYPOINT_PASSED] = 0xFF6A1A, [WAYPOINT_CUT] = 0x7C8796};
    GW_REQUIRE(system);
    uint32_t found = 0;
    for (uint32_t slot = 0; slot < system->pages.extent; slot++) {
        const fire_page *page = page_at(system, slot);
        for (uint32_t i = 0; pool_id_at(&system->pages, slot) && i < page->waypoint_count; i++) {
            uint32_t parent = gw_waypoint_parent(system, slot * PAGE_WAYPOINTS + i);
            gw_debug_line line = {.color = colors[page->waypoints[i].state]};
            if (parent == GW_NO_INDEX || !gw_waypoint_place(system, parent, &line.from) ||
                !gw_waypoint_place(system, slot * PAGE_WAYPOINTS + i, &line.to)) {
                continue;
            }
            if (lines && found < capacity) {
                lines[found] = line;
            }
            found++;
        }
    }
    return gw_check_buffer(lines, capacity, found, count, error);
}
