/* Making, saving and loading the jump system, and what the world reads of it. */
#include "jump/system.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

gw_result gw_jump_system_create(const gw_space *space, const gw_navmesh *navmesh,
                                gw_jump_system **system, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(system);
    const gw_allocator *allocator = &space->allocator;
    const gw_config *config = &space->config;
    size_t link_count = (size_t)config->max_characters + config->max_stage_rows;
    gw_jump_system *made = gw_allocate(allocator, sizeof *made + link_count * sizeof(uint32_t), 1);
    if (!made) {
        return gw_fail_memory(error);
    }
    made->space = space;
    made->navmesh = navmesh;
    made->first_row = (uint32_t *)(made + 1);
    made->next_row = made->first_row + config->max_characters;
    if (!gw_pool_init(&made->characters, allocator, config->max_characters, sizeof(actor),
                      gw_character_params_table(), "max_characters") ||
        !gw_pool_init(&made->rows, allocator, config->max_stage_rows, sizeof(stage_row),
                      gw_stage_params_table(), "max_stage_rows") ||
        !gw_events_init(&made->events, allocator, config->max_events)) {
        gw_jump_system_destroy(made);
        return gw_fail_memory(error);
    }
    *system = made;
    return GW_OK;
}

void gw_jump_system_destroy(gw_jump_system *system)
{
    if (system) {
        const gw_allocator *allocator = &system->space->allocator;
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

bool gw_jump_find_character(const gw_jump_system *system, gw_character_id character,
                            gw_character_view *view)
{
    const actor *who = pool_find(&system->characters, character);
    if (who) {
        const gw_character_params *params = params_of(system, character);
        *view = (gw_character_view){.id = character,
                                    .feet = who->feet,
                                    .previous_feet = who->previous_feet,
                                    .radius = params->radius,
                                    .height = params->height,
                                    .on_ground = !who->airborne,
                                    .was_on_ground =
                                        !who->airborne && who->since_tick + 1 != system->tick};
    }
    return who != NULL;
}

bool gw_jump_next_character(const gw_jump_system *system, uint32_t *cursor, gw_character_view *view)
{
    while (*cursor < system->characters.extent) {
        if (gw_jump_find_character(system, pool_id_at(&system->characters, (*cursor)++), view)) {
            return true;
        }
    }
    return false;
}

static uint64_t navmesh_fingerprint(const gw_jump_system *system)
{
    return system->navmesh ? system->navmesh->info.fingerprint : 0;
}

void gw_jump_save(const gw_jump_system *system, gw_writer *writer)
{
    gw_write_u64(writer, navmesh_fingerprint(system));
    gw_write_u32(writer, system->tick);
    gw_write_array(writer, system->barred, system->barred_count, sizeof *system->barred);
    gw_pool_save(&system->characters, writer);
    gw_pool_save(&system->rows, writer);
}

static bool is_place(gw_vec3 point)
{
    return v3_within(point, 2 * GW_MAX_COORDINATE);
}

static bool footing_is_valid(const gw_jump_system *system, const footing *place)
{
    if (!nav_is_walkable(system->navmesh, place->spot.triangle) || !is_place(feet_on(place))) {
        return false;
    }
    gw_box bounds = nav_bounds(&system->navmesh->triangles[place->spot.triangle]);
    return box_overlaps(bounds, box_around(place->spot.position, 1));
}

static bool actor_is_valid(const gw_jump_system *system, const actor *who)
{
    bool has_flown = who->airborne || who->arc.duration != 0;
    return is_place(who->feet) && is_place(who->previous_feet) && is_place(who->press_aim) &&
           fabsf(v3_length_sq(who->facing) - 1) < 0.01f &&
           v3_within(who->velocity, GW_MAX_CHARACTER_SPEED) &&
           footing_is_valid(system, &who->ground) && footing_is_valid(system, &who->landing) &&
           is_place(who->arc.from) && is_place(who->arc.to) && who->arc.gravity >= 0 &&
           (has_flown ? gw_check_arc(&who->arc, "", NULL) == GW_OK : who->arc.gravity == 0) &&
           who->airborne <= 1 && who->stage <= GW_MAX_STAGES && who->since_offset >= 0 &&
           who->since_offset <= (who->airborne ? 0.0f : 1.0f) && who->walked >= 0 &&
           who->walked <= WALKED_WRAP;
}

void gw_jump_load(gw_jump_system *system, gw_reader *reader)
{
    gw_read_match(reader, gw_read_u64(reader) == navmesh_fingerprint(system), "navmesh");
    system->tick = gw_read_u32(reader);
    gw_events_begin(&system->events, system->tick);
    system->barred_count = gw_read_array(reader, system->barred, GW_MAX_BARRED_ZONES,
                                         sizeof *system->barred, "zone_count");
    for (uint32_t i = 0; i < system->barred_count; i++) {
        gw_read_check(reader, gw_check_capsule(&system->barred[i], "", NULL) == GW_OK,
                      "barred zones");
    }
    gw_pool_load(&system->characters, reader);
    for (uint32_t slot = 0; slot < system->characters.extent; slot++) {
        if (pool_id_at(&system->characters, slot)) {
            gw_read_check(reader, actor_is_valid(system, pool_at(&system->characters, slot)),
                          "characters");
        }
    }
    gw_stages_load(system, reader);
}
