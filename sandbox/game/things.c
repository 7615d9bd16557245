/* What can be done to a thing, for each kind of thing. */
#include "game/internal.h"
#include "scene/vector.h"

#include <string.h>

static uint32_t kind_of(const struct game *game, uint32_t thing)
{
    return game->scene->things[thing].kind;
}

static gw_result remove_by_kind(struct game *game, uint32_t index, gw_error *error)
{
    const struct game_thing *thing = &game->things[index];
    switch (kind_of(game, index)) {
    case SCENE_TILE:
        return tile_remove(game, index, error);
    case SCENE_PART:
        return gw_part_remove(gw_world_space(game->world), thing->handle, error);
    case SCENE_CHARACTER:
        return gw_character_remove(gw_world_jump(game->world), thing->handle, error);
    case SCENE_TARGET:
        return gw_target_remove(gw_world_space(game->world), thing->handle, error);
    case SCENE_PROP:
        return physics_remove(game->internal->physics, thing->handle, error);
    default:
        return gw_hole_remove(gw_world_hole(game->world), thing->handle, error);
    }
}

void thing_forget(struct game *game, uint32_t index)
{
    game->things[index].alive = false;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        if (game->scene->things[i].owner != index || !game->things[i].alive) {
            continue;
        }
        /* The library removes every other rider by itself. */
        if (kind_of(game, index) == SCENE_TILE) {
            gw_grass_remove_tile(gw_world_grass(game->world), i, NULL);
        }
        game->things[i].alive = false;
    }
}

gw_result thing_remove(struct game *game, uint32_t thing, gw_error *error)
{
    gw_result result = remove_by_kind(game, thing, error);
    if (result == GW_OK) {
        thing_forget(game, thing);
    }
    return result;
}

uint32_t game_phase_of(const struct game *game, uint32_t thing)
{
    uint32_t handle = game->things[thing].handle;
    gw_body_state body = {0};
    gw_character_state character = {0};
    if (kind_of(game, thing) == SCENE_PROP) {
        gw_body_get_state(gw_world_hole(game->world), handle, &body, NULL);
    } else if (kind_of(game, thing) == SCENE_CHARACTER) {
        gw_character_get_state(gw_world_jump(game->world), handle, 1, &character, NULL);
    }
    return character.in_hole ? GW_BODY_FALLING : body.phase;
}

gw_result thing_move(struct game *game, uint32_t index, gw_vec3 velocity, gw_error *error)
{
    struct game_thing *thing = &game->things[index];
    gw_result result = GW_OK;
    if (kind_of(game, index) == SCENE_CHARACTER) {
        result =
            gw_character_set_velocity(gw_world_jump(game->world), thing->handle, velocity, error);
    } else if (kind_of(game, index) == SCENE_HOLE) {
        result = gw_hole_set_velocity(gw_world_hole(game->world), thing->handle, velocity, error);
    } else if (kind_of(game, index) == SCENE_PROP) {
        result = physics_set_motion(game->internal->physics, thing->handle, &thing->pose, velocity,
                                    error);
    }
    thing->velocity = result == GW_OK ? velocity : thing->velocity;
    return result;
}

gw_result thing_set_pose(struct game *game, uint32_t index, const gw_pose *pose, gw_error *error)
{
    struct game_thing *thing = &game->things[index];
    gw_space *space = gw_world_space(game->world);
    bool part = kind_of(game, index) == SCENE_PART;
    gw_result result = part ? gw_part_set_pose(space, thing->handle, pose, error)
                            : gw_target_set_pose(space, thing->handle, pose, error);
    if (result == GW_OK) {
        thing->pose = *pose;
    }
    return result;
}

gw_result thing_place(struct game *game, uint32_t index, gw_vec3 position, gw_vec3 velocity,
                      gw_error *error)
{
    struct game_thing *thing = &game->things[index];
    gw_pose pose = {position, thing->pose.rotation};
    gw_result result;
    switch (kind_of(game, index)) {
    case SCENE_CHARACTER:
        result =
            gw_character_set_position(gw_world_jump(game->world), thing->handle, position, error);
        break;
    case SCENE_HOLE:
        result = gw_hole_set_position(gw_world_hole(game->world), thing->handle, position, error);
        break;
    case SCENE_PROP:
        result = physics_set_motion(game->internal->physics, thing->handle, &pose, velocity, error);
        break;
    default:
        result = thing_set_pose(game, index, &pose, error);
    }
    if (result == GW_OK) {
        thing_refresh(game, index);
        thing->before = thing->pose;
    }
    return result;
}

bool game_get_params(const struct game *game, uint32_t thing, void *whole)
{
    const gw_param_table *table = scene_kind_table(kind_of(game, thing));
    if (!table) {
        return false;
    }
    memcpy(whole, table->defaults, table->size);
    uint32_t handle = game->things[thing].handle;
    switch (kind_of(game, thing)) {
    case SCENE_CHARACTER:
        return gw_character_get_params(gw_world_jump(game->world), handle, whole, NULL) == GW_OK;
    case SCENE_TARGET:
        return gw_target_get_params(gw_world_space(game->world), handle, whole, NULL) == GW_OK;
    case SCENE_HOLE:
        return gw_hole_get_params(gw_world_hole(game->world), handle, whole, NULL) == GW_OK;
    default:
        return gw_grass_get_params(gw_world_grass(game->world), handle, whole, NULL) == GW_OK;
    }
}

static gw_result set_stage(gw_jump_system *jump, gw_character_id character, uint32_t stage,
                           const struct scene_params *given, gw_error *error)
{
    gw_stage_params row = GW_STAGE_PARAMS_DEFAULT;
    gw_result result = gw_character_get_stage(jump, character, stage, &row, error);
    scene_params_apply(given, gw_stage_params_table(), &row);
    return result ? result : gw_character_set_stage(jump, character, stage, &row, error);
}

/* A `radius` that is named is meant for now, even when it is the one that the hole began with. */
static gw_result set_hole(gw_hole_system *holes, gw_hole_id hole, const gw_hole_params *params,
                          const struct scene_params *given, gw_error *error)
{
    gw_hole_params named = {0};
    scene_params_apply(given, gw_hole_params_table(), &named);
    gw_result result = gw_hole_set_params(holes, hole, params, error);
    return result || named.radius == 0 ? result
                                       : gw_hole_set_radius(holes, hole, named.radius, error);
}

gw_result thing_set(struct game *game, uint32_t thing, uint32_t stage,
                    const struct scene_params *given, gw_error *error)
{
    uint32_t handle = game->things[thing].handle;
    if (stage) {
        return set_stage(gw_world_jump(game->world), handle, stage, given, error);
    }
    union any_params params;
    game_get_params(game, thing, &params);
    scene_params_apply(given, scene_kind_table(kind_of(game, thing)), &params);
    switch (kind_of(game, thing)) {
    case SCENE_CHARACTER:
        return gw_character_set_params(gw_world_jump(game->world), handle, &params.character,
                                       error);
    case SCENE_TARGET:
        return gw_target_set_params(gw_world_space(game->world), handle, &params.target, error);
    case SCENE_HOLE:
        return set_hole(gw_world_hole(game->world), handle, &params.hole, given, error);
    default:
        return gw_grass_set_params(gw_world_grass(game->world), handle, &params.grass, error);
    }
}

void thing_refresh(struct game *game, uint32_t index)
{
    struct game_thing *thing = &game->things[index];
    gw_character_state character;
    gw_hole_state hole;
    gw_thing_state rider;
    if (kind_of(game, index) == SCENE_CHARACTER &&
        !gw_character_get_state(gw_world_jump(game->world), thing->handle, 1, &character, NULL)) {
        gw_vec3 turn = {0, (float)vec_azimuth(character.facing), 0};
        thing->pose = (gw_pose){character.position, quat_from_degrees(turn)};
    } else if (kind_of(game, index) == SCENE_HOLE &&
               !gw_hole_get_state(gw_world_hole(game->world), thing->handle, &hole, NULL)) {
        thing->pose.position = hole.position;
    } else if (kind_of(game, index) == SCENE_PROP) {
        physics_get_pose(game->internal->physics, thing->handle, 1, &thing->pose);
    } else if (kind_of(game, index) == SCENE_PART) {
        gw_part_get_pose(gw_world_space(game->world), thing->handle, &thing->pose, NULL);
    } else if (kind_of(game, index) == SCENE_TARGET &&
               game->scene->things[index].owner != SCENE_NOBODY &&
               !gw_thing_get_state(gw_world_space(game->world), thing_in_space(game, index), &rider,
                                   NULL)) {
        thing->pose = rider.pose;
    }
}

gw_pose game_pose(const struct game *game, uint32_t thing, float alpha)
{
    const gw_pose *from = &game->things[thing].before;
    const gw_pose *to = &game->things[thing].pose;
    gw_quat a = from->rotation;
    gw_quat b = to->rotation;
    /* A rotation and its negative are one; the nearer of the two gives the short way round. */
    float share = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -alpha : alpha;
    gw_vec3 axis =
        vec_step(vec_times((gw_vec3){a.x, a.y, a.z}, 1 - alpha), (gw_vec3){b.x, b.y, b.z}, share);
    float w = a.w * (1 - alpha) + b.w * share;
    float length = sqrtf(vec_dot(axis, axis) + w * w);
    return (gw_pose){vec_mix(from->position, to->position, alpha),
                     {axis.x / length, axis.y / length, axis.z / length, w / length}};
}
