/* Making the jump system, and what the world reads of it and tells it. */
#include "jump/system.h"

#include "base/error.h"
#include "base/memory.h"
#include "jump/links.h"
#include "jump/search.h"

#include <string.h>

gw_result gw_jump_system_create(const gw_space *space, const gw_navmesh *navmesh,
                                gw_jump_system **system, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(system);
    const gw_allocator *allocator = &space->allocator;
    const gw_config *config = &space->config;
    GW_TRY(gw_space_reserve(space_to_change(space), GW_THING_CHARACTER, error));
    size_t entry_count = (size_t)config->max_characters + config->max_stage_rows;
    gw_jump_system *made = gw_allocate(allocator, sizeof *made + entry_count * sizeof(uint32_t), 1);
    if (!made) {
        return gw_fail_memory(error);
    }
    made->space = space;
    made->first_row = (uint32_t *)(made + 1);
    made->next_row = made->first_row + config->max_characters;
    for (uint32_t area = 0; area < GW_MAX_AREAS; area++) {
        made->area_costs[area] = 1;
    }
    made->footings = gw_allocate(allocator, config->max_characters, sizeof *made->footings);
    made->motions = gw_allocate(allocator, config->max_parts, sizeof *made->motions);
    made->progress = gw_allocate(allocator, config->max_characters, sizeof *made->progress);
    made->held_events = gw_allocate(allocator, config->max_characters, sizeof *made->held_events);
    made->neighbourhoods =
        gw_allocate(allocator, config->max_characters, sizeof *made->neighbourhoods);
    if (!made->progress || !made->held_events || !made->neighbourhoods || !made->footings ||
        !made->motions || !gw_nav_map_init(&made->map, allocator, config->max_tiles, navmesh) ||
        !gw_pool_init(&made->characters, allocator, config->max_characters,
                      sizeof(character_record), gw_character_params_table(), "max_characters") ||
        !gw_pool_init(&made->rows, allocator, config->max_stage_rows, sizeof(stage_row),
                      gw_stage_params_table(), "max_stage_rows") ||
        !gw_events_init(&made->events, allocator, config->max_events)) {
        gw_jump_system_destroy(made);
        return gw_fail_memory(error);
    }
    if (!space->character_keeper) {
        space_to_change(space)->character_keeper = made;
    }
    made->restores_seen = space->restores - 1;
    gw_reconcile_with_space(made);
    *system = made;
    return GW_OK;
}

void gw_jump_system_destroy(gw_jump_system *system)
{
    if (system) {
        const gw_allocator *allocator = &system->space->allocator;
        if (is_keeper(system)) {
            gw_space_remove_characters(space_to_change(system->space));
            space_to_change(system->space)->character_keeper = NULL;
        }
        gw_links_free(system);
        gw_nav_map_free(&system->map);
        gw_release(allocator, system->search);
        gw_release(allocator, system->long_memory);
        gw_release(allocator, system->orders);
        gw_release(allocator, (void *)system->loans);
        gw_release(allocator, system->footings);
        gw_release(allocator, system->motions);
        gw_release(allocator, system->progress);
        gw_release(allocator, system->held_events);
        gw_release(allocator, system->neighbourhoods);
        gw_pool_free(&system->characters, allocator);
        gw_pool_free(&system->rows, allocator);
        gw_events_free(&system->events, allocator);
        gw_release(allocator, system);
    }
}

const gw_event *gw_jump_events(const gw_jump_system *system, uint32_t *count)
{
    return gw_events_view(system ? &system->events : NULL, count);
}

gw_result gw_jump_set_barred_zones(gw_jump_system *system, const gw_capsule *zones,
                                   uint32_t zone_count, gw_error *error)
{
    GW_REQUIRE(system);
    if (zone_count > GW_MAX_BARRED_ZONES) {
        return gw_fail(error, GW_ERROR_LIMIT, "zone_count", "is %u; the limit is %u", zone_count,
                       GW_MAX_BARRED_ZONES);
    }
    if (zone_count) {
        GW_REQUIRE(zones);
        for (uint32_t i = 0; i < zone_count; i++) {
            GW_TRY(gw_check_capsule(&zones[i], "zones", error));
        }
        memcpy(system->barred, zones, zone_count * sizeof *zones);
    }
    system->barred_count = zone_count;
    return GW_OK;
}

void gw_jump_set_landing_filter(gw_jump_system *system, gw_landing_filter *filter,
                                const void *context)
{
    system->filter = filter;
    system->filter_context = context;
}

void gw_jump_set_world(gw_jump_system *system, const gw_jump_world *world)
{
    system->world = *world;
}

walker gw_walker_for(const gw_jump_system *system, const gw_character_params *params,
                     gw_character_id self)
{
    const gw_space *space = system->space;
    const gw_jump_world *world = &system->world;
    return (walker){
        .system = system,
        .map = &system->map,
        .params = params,
        .shape = capsule_of(params),
        .solids = {.space = space,
                   .stops = GW_STOPS_WALKERS,
                   .kinds = SOLID_KINDS,
                   .ignore = {self && is_keeper(system) ? thing_of(GW_THING_CHARACTER, self)
                                                        : (gw_thing){0}}},
        .rides = params->rides_parts || (world->context && world->all_ride_parts(world->context)),
        .needs_floor = space->level || space->pools[GW_THING_TILE].ever_used};
}

void gw_publish_capsule(const gw_jump_system *system, gw_character_id id)
{
    if (is_keeper(system) && space_has(system->space, thing_of(GW_THING_CHARACTER, id))) {
        const character_record *record = record_of(system, id);
        const gw_character_params *params = params_of(system, id);
        gw_space_move_character(space_to_change(system->space), id, &record->previous_feet,
                                &record->feet, params->radius, params->height);
    }
}

void gw_publish_characters(const gw_jump_system *system)
{
    gw_space_adopt_handles(space_to_change(system->space), GW_THING_CHARACTER, &system->characters);
    gw_character_id id;
    for (uint32_t cursor = 0; (id = next_character(system, &cursor)) != 0;) {
        gw_publish_capsule(system, id);
    }
}

void gw_reconcile_with_space(gw_jump_system *system)
{
    if (!is_keeper(system) || system->restores_seen == system->space->restores) {
        return;
    }
    system->restores_seen = system->space->restores;
    const gw_pool *own = &system->characters;
    const gw_pool *things = &system->space->pools[GW_THING_CHARACTER];
    if (own->extent != things->extent ||
        memcmp(own->ids, things->ids, own->extent * sizeof *own->ids) != 0) {
        gw_publish_characters(system);
    }
}

bool gw_jump_find_character(const gw_jump_system *system, gw_character_id character,
                            gw_character_view *view)
{
    const character_record *record = pool_find(&system->characters, character);
    if (record) {
        const gw_character_params *params = params_of(system, character);
        bool on_ground = record->mode == MODE_GROUNDED;
        *view = (gw_character_view){.id = character,
                                    .feet = record->feet,
                                    .previous_feet = record->previous_feet,
                                    .radius = params->radius,
                                    .height = params->height,
                                    .on_ground = on_ground,
                                    .was_on_ground =
                                        on_ground && record->since_tick + 1 != system->tick,
                                    .in_hole = record->mode == MODE_IN_HOLE};
    }
    return record != NULL;
}

bool gw_jump_next_character(const gw_jump_system *system, uint32_t *cursor, gw_character_view *view)
{
    return gw_jump_find_character(system, next_character(system, cursor), view);
}

void gw_jump_release_character(gw_jump_system *system, gw_character_id character)
{
    character_record *record = record_of(system, character);
    record->mode = MODE_IN_HOLE;
    record->stage = 0;
    record->next_arc = (gw_arc){0};
    record->since_tick = system->tick;
    record->since_offset = 0;
}

void gw_jump_place_character(gw_jump_system *system, gw_character_id character, gw_vec3 feet)
{
    record_of(system, character)->feet = feet;
    gw_publish_capsule(system, character);
}
