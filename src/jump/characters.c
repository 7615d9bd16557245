/* Adding characters, and the inputs that a game gives them. */
#include "base/error.h"
#include "base/params.h"
#include "jump/system.h"

#include <string.h>

GW_DEFINE_PARAMS(gw_character_params, GW_CHARACTER_PARAMS)

gw_result gw_check_character(const gw_jump_system *system, gw_character_id id, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_check(&system->characters, id, "character", error);
}

gw_result gw_check_aim(const gw_jump_system *system, gw_character_id id, gw_vec3 aim,
                       gw_error *error)
{
    GW_TRY(gw_check_character(system, id, error));
    GW_TRY(gw_check_vector(aim, "aim", error));
    float distance = v3_distance(aim, actor_of(system, id)->feet);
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

static gw_result find_footing(const gw_jump_system *system, const gw_character_params *params,
                              gw_vec3 position, footing *place, gw_error *error)
{
    GW_TRY(gw_check_vector(position, "position", error));
    const gw_navmesh *navmesh = system->navmesh;
    if (!navmesh || navmesh->info.island_count == 0) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "navmesh",
                       "is empty, so a character has nowhere to stand");
    }
    nav_filter filter = nav_areas(params->walk_areas);
    if (!gw_nav_nearest(navmesh, position, params->snap_distance, &filter, &place->spot)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "position",
                       "is (%g, %g, %g), with no navmesh within the snap_distance of %g m",
                       (double)position.x, (double)position.y, (double)position.z,
                       (double)params->snap_distance);
    }
    /* On a slope the nearest point is off to one side: stand straight above or below if one can. */
    nav_spot plumb = gw_nav_walk(navmesh, place->spot, position, params->walk_areas);
    if (plumb.position.x == position.x && plumb.position.z == position.z) {
        place->spot = plumb;
    }
    place->floor = place->spot.position.y;
    gw_find_floor(system->space, params, place);
    return GW_OK;
}

static void stand(const gw_jump_system *system, actor *who, const footing *place)
{
    who->ground = who->landing = *place;
    who->feet = who->previous_feet = feet_on(place);
    who->airborne = 0;
    who->part_revision = system->space->part_revision;
    /* As if it had landed long ago, so that it is not recovering. */
    who->since_tick = system->tick - space_ticks(system->space, 60);
    who->since_offset = 0;
}

gw_result gw_character_add(gw_jump_system *system, const gw_character_params *params,
                           gw_vec3 position, gw_vec3 facing, gw_character_id *character,
                           gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(character);
    gw_character_params whole;
    footing place;
    GW_TRY(gw_params_read(gw_character_params_table(), params, &whole, error));
    GW_TRY(read_facing(facing, &facing, error));
    GW_TRY(find_footing(system, &whole, position, &place, error));
    GW_TRY(gw_pool_add(&system->characters, &whole, character, error));
    actor *who = actor_of(system, *character);
    who->facing = facing;
    stand(system, who, &place);
    return GW_OK;
}

gw_result gw_character_remove(gw_jump_system *system, gw_character_id character, gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    gw_stages_remove(system, character);
    gw_pool_remove(&system->characters, character);
    return GW_OK;
}

gw_result gw_character_set_params(gw_jump_system *system, gw_character_id character,
                                  const gw_character_params *params, gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    gw_character_params whole;
    GW_TRY(gw_params_read(gw_character_params_table(), params, &whole, error));
    memcpy(pool_params_at(&system->characters, slot_of(character)), &whole, sizeof whole);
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
    GW_TRY(find_footing(system, params_of(system, character), position, &place, error));
    stand(system, actor_of(system, character), &place);
    return GW_OK;
}

gw_result gw_character_set_velocity(gw_jump_system *system, gw_character_id character,
                                    gw_vec3 velocity, gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    GW_TRY(gw_check_vector(velocity, "velocity", error));
    float speed = v3_length(flattened(velocity));
    if (speed > GW_MAX_CHARACTER_SPEED) {
        return gw_fail(error, GW_ERROR_LIMIT, "velocity", "is %g m/s; the limit is %g",
                       (double)speed, (double)GW_MAX_CHARACTER_SPEED);
    }
    actor *who = actor_of(system, character);
    who->velocity = flattened(velocity);
    turn_toward(who, velocity);
    return GW_OK;
}

gw_result gw_character_set_facing(gw_jump_system *system, gw_character_id character, gw_vec3 facing,
                                  gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
    return read_facing(facing, &actor_of(system, character)->facing, error);
}

static void press(gw_jump_system *system, gw_character_id id, uint32_t has_aim, gw_vec3 aim)
{
    actor *who = actor_of(system, id);
    who->press_ticks = space_ticks(system->space, params_of(system, id)->buffer_time) + 1;
    who->press_has_aim = has_aim;
    who->press_aim = aim;
}

gw_result gw_character_jump(gw_jump_system *system, gw_character_id character, gw_error *error)
{
    GW_TRY(gw_check_character(system, character, error));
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
