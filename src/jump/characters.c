/* Adding characters, and the inputs that a game gives them. */
#include "base/error.h"
#include "base/params.h"
#include "jump/orders.h"

#include <string.h>

GW_DEFINE_PARAMS(gw_character_params, GW_CHARACTER_PARAMS)

gw_result gw_check_character(const gw_jump_system *system, gw_character_id id, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_check(&system->characters, id, "character", error);
}

gw_result gw_check_walker(const gw_jump_system *system, gw_character_id id, gw_error *error)
{
    GW_TRY(gw_check_character(system, id, error));
    if (params_of(system, id)->own_controller) {
        return gw_fail(error, GW_ERROR_INVALID, "character",
                       "has own_controller, so only gw_character_report moves it");
    }
    return GW_OK;
}

gw_result gw_check_aim(const gw_jump_system *system, gw_character_id id, gw_vec3 aim,
                       gw_error *error)
{
    GW_TRY(gw_check_walker(system, id, error));
    GW_TRY(gw_check_vector(aim, "aim", error));
    float distance = v3_distance(aim, record_of(system, id)->feet);
    if (distance > GW_MAX_JUMP_DISTANCE) {
        return gw_fail(error, GW_ERROR_LIMIT, "aim", "is %g m away; the limit is %g",
                       (double)distance, (double)GW_MAX_JUMP_DISTANCE);
    }
    return GW_OK;
}

static gw_result read_facing(gw_vec3 given, gw_vec3 *facing, gw_error *error)
{
    GW_TRY(gw_check_vector(given, "facing", error));
    gw_vec3 unit = v3_unit_or(flattened(given), v3(0, 0, 0));
    if (v3_length_sq(unit) == 0) {
        return gw_fail(error, GW_ERROR_INVALID, "facing",
                       "is (%g, %g, %g), which has no horizontal direction", (double)given.x,
                       (double)given.y, (double)given.z);
    }
    *facing = unit;
    return GW_OK;
}

/* One who rides stands on a part that is just under `position`, whatever navmesh is near. */
static bool find_part_underfoot(const walker *who, gw_vec3 position, footing *place)
{
    *place = footing_at(position);
    return who->rides &&
           gw_probe_floor(who, SURFACE_KINDS, who->params->step_height + safe_margin(position),
                          who->params->height, place) > 0 &&
           is_carried(who, place) && gw_capsule_fits(&who->solids, feet_on(place), &who->shape);
}

static gw_result find_footing(const walker *who, gw_vec3 position, footing *place, gw_error *error)
{
    GW_TRY(gw_check_vector(position, "position", error));
    const gw_character_params *params = who->params;
    *place = footing_at(position);
    if (params->own_controller || find_part_underfoot(who, position, place)) {
        return GW_OK;
    }
    const gw_navmesh *base = who->map->tiles[NAV_BASE_TILE].navmesh;
    if (who->map->extent == 1 && (!base || base->info.island_count == 0)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "navmesh",
                       "is empty, so a character has nowhere to stand");
    }
    nav_spot spot;
    if (!gw_nav_locate(who->map, position, params->snap_distance, params->walk_areas, &spot)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "position",
                       "is (%g, %g, %g), with no navmesh within the snap_distance of %g m",
                       (double)position.x, (double)position.y, (double)position.z,
                       (double)params->snap_distance);
    }
    *place = footing_on(spot);
    gw_find_floor(who, place);
    gw_rejoin_navmesh(who, place);
    return GW_OK;
}

static void stand(const gw_jump_system *system, gw_character_id id, const footing *place)
{
    character_record *record = record_of(system, id);
    *footings_of(system, id) = (character_footings){*place, *place};
    record->feet = record->previous_feet = record->reported_feet = feet_on(place);
    record->mode = record->reported_mode = MODE_GROUNDED;
    record->next_arc = (gw_arc){0};
    record->disturbance = UNDISTURBED;
    /* As if it had landed long ago, so that it is not recovering. */
    record->since_tick = system->tick - space_ticks(system->space, 60);
    record->since_offset = 0;
    gw_publish_capsule(system, id);
}

static gw_result read_params(const gw_jump_system *system, const gw_character_params *params,
                             gw_character_params *whole, gw_error *error)
{
    GW_TRY(gw_params_read(gw_character_params_table(), params, whole, error));
    if (whole->rides_parts && !is_keeper(system)) {
        return gw_fail(error, GW_ERROR_INVALID, "rides_parts",
                       "works only in the first jump system that is made on a space");
    }
    return GW_OK;
}

gw_result gw_character_add(gw_jump_system *system, const gw_character_params *params,
                           gw_vec3 position, gw_vec3 facing, gw_character_id *character,
                           gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(character);
    gw_character_params whole;
    footing place;
    GW_TRY(read_params(system, params, &whole, error));
    GW_TRY(read_facing(facing, &facing, error));
    walker who = gw_walker_for(system, &whole, 0);
    GW_TRY(find_footing(&who, position, &place, error));
    if (is_keeper(system)) {
        gw_reconcile_with_space(system);
        GW_TRY(gw_space_add_character(space_to_change(system->space), feet_on(&place), whole.radius,
                                      whole.height, character, error));
        gw_pool_add_as(&system->characters, &whole, *character);
    } else {
        GW_TRY(gw_pool_add(&system->characters, &whole, character, error));
    }
    record_of(system, *character)->facing = facing;
    stand(system, *character, &place);
    return GW_OK;
}

gw_result gw_character_remove(gw_jump_system *system, gw_character_id character, gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    if (is_keeper(system)) {
        gw_reconcile_with_space(system);
        gw_space_remove_character(space_to_change(system->space), character);
    }
    gw_stages_remove(system, character);
    gw_pool_remove(&system->characters, character);
    return GW_OK;
}

gw_result gw_character_set_params(gw_jump_system *system, gw_character_id character,
                                  const gw_character_params *params, gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    gw_character_params whole;
    GW_TRY(read_params(system, params, &whole, error));
    character_record *record = record_of(system, character);
    if (record->is_going && !whole.own_controller) {
        jump_table table = gw_jump_table_of(system, character);
        table.body = whole;
        GW_TRY(gw_links_reserve(system, &table, error));
    }
    if (whole.own_controller != params_of(system, character)->own_controller &&
        record->mode != MODE_IN_HOLE) {
        /* It is handed over where it is. Handed back, it stands there or falls. */
        footing place = footing_at(record->feet);
        stand(system, character, &place);
        record->velocity = v3(0, 0, 0);
        record->is_going = record->press_ticks = 0;
        record->disturbance = GROUND_CHANGED;
    }
    memcpy(pool_params_at(&system->characters, slot_of(character)), &whole, sizeof whole);
    gw_publish_capsule(system, character);
    return GW_OK;
}

gw_result gw_character_get_params(const gw_jump_system *system, gw_character_id character,
                                  gw_character_params *params, gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    return gw_params_write(gw_character_params_table(), params_of(system, character), params,
                           error);
}

gw_result gw_character_set_position(gw_jump_system *system, gw_character_id character,
                                    gw_vec3 position, gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    footing place;
    walker who = walker_of(system, character);
    GW_TRY(find_footing(&who, position, &place, error));
    stand(system, character, &place);
    gw_restart_order(system, character);
    return GW_OK;
}

gw_result gw_character_report(gw_jump_system *system, gw_character_id character, gw_vec3 feet,
                              uint32_t on_ground, gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    GW_TRY(gw_check_vector(feet, "feet", error));
    GW_TRY(gw_check_range((float)on_ground, 0, 1, "on_ground", error));
    if (!params_of(system, character)->own_controller) {
        return gw_fail(error, GW_ERROR_INVALID, "character",
                       "moves by itself; give it own_controller to report its position");
    }
    character_record *record = record_of(system, character);
    record->reported_feet = feet;
    record->reported_mode = on_ground ? MODE_GROUNDED : MODE_FALLING;
    return GW_OK;
}

gw_result gw_character_set_velocity(gw_jump_system *system, gw_character_id character,
                                    gw_vec3 velocity, gw_error *error)
{
    GW_TRY(gw_check_walker(system, character, error));
    GW_TRY(gw_check_vector(velocity, "velocity", error));
    float speed = v3_length(flattened(velocity));
    if (speed > GW_MAX_CHARACTER_SPEED) {
        return gw_fail(error, GW_ERROR_LIMIT, "velocity", "is %g m/s; the limit is %g",
                       (double)speed, (double)GW_MAX_CHARACTER_SPEED);
    }
    character_record *record = record_of(system, character);
    record->velocity = flattened(velocity);
    record->is_going = 0;
    turn_toward(record, velocity);
    return GW_OK;
}

gw_result gw_character_set_facing(gw_jump_system *system, gw_character_id character, gw_vec3 facing,
                                  gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    return read_facing(facing, &record_of(system, character)->facing, error);
}

static void press(gw_jump_system *system, gw_character_id id, uint32_t has_aim, gw_vec3 aim)
{
    character_record *record = record_of(system, id);
    record->press_ticks = space_ticks(system->space, params_of(system, id)->buffer_time) + 1;
    record->press_has_aim = has_aim;
    record->press_aim = aim;
}

gw_result gw_character_jump(gw_jump_system *system, gw_character_id character, gw_error *error)
{
    GW_TRY(gw_check_walker(system, character, error));
    press(system, character, 0, v3(0, 0, 0));
    return GW_OK;
}

gw_result gw_character_jump_to(gw_jump_system *system, gw_character_id character, gw_vec3 aim,
                               gw_error *error)
{
    GW_TRY(gw_check_aim(system, character, aim, error));
    press(system, character, 1, aim);
    return GW_OK;
}
