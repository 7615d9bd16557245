/* Brings a scene's things into the world: at the start, on an `add`, and when a tile returns. */
#include "game/internal.h"
#include "scene/vector.h"

#define SNAP_SIGHT_HEIGHT 1.0f /* In metres. */

static gw_result spawn_part(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    struct game_thing *thing = &game->things[index];
    gw_space *space = gw_world_space(game->world);
    physics *props = game->internal->physics;
    const gw_level *shape = game->internal->shapes[index].triangles;
    gw_result result = gw_part_add(space, shape, &thing->pose, &thing->handle, error);
    if (result == GW_OK && props) {
        result = physics_add_part(props, space, thing->handle, shape, error);
    }
    if (result == GW_OK && scene_thing_is_struck(given)) {
        gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
        params.team = given->team ? given->team : params.team;
        result = gw_target_add(space, &params, thing->pose.position, &thing->target, error);
    }
    if (result == GW_OK && thing->target) {
        result = gw_target_attach(space, thing->target, thing_in_space(game, index), 1, error);
    }
    return result;
}

static gw_result spawn_character(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    struct game_thing *thing = &game->things[index];
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.stage_count = given->stages ? given->stage_count : params.stage_count;
    scene_params_apply(&given->params, gw_character_params_table(), &params);
    gw_result result = gw_character_add(gw_world_jump(game->world), &params, thing->pose.position,
                                        given->facing, &thing->handle, error);
    for (uint32_t i = 0; result == GW_OK && i < given->stage_count; i++) {
        result = thing_set(game, index, i + 1, &given->stages[i], error);
    }
    return result;
}

static gw_result spawn_prop(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    struct game_thing *thing = &game->things[index];
    physics *props = game->internal->physics;
    const gw_hulls *hulls = game->internal->shapes[index].hulls;
    gw_body_params params = GW_BODY_PARAMS_DEFAULT;
    params.shape = given->shape;
    params.extent = given->size;
    params.worth = given->worth;
    if (hulls) {
        return physics_add_hulls(props, hulls, &params, &thing->pose, &thing->handle, error);
    }
    /* With its centre under the ground it would fall for ever. Above it, it is pushed out. */
    thing->pose.position = game_snap_to_floor(game, thing->pose.position);
    return physics_add(props, &params, &thing->pose, &thing->handle, error);
}

static gw_result spawn_target(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    struct game_thing *thing = &game->things[index];
    gw_space *space = gw_world_space(game->world);
    gw_target_params params = params_over(gw_target_params_table(), NULL, &given->params).target;
    params.team = given->team ? given->team : params.team;
    bool rides = given->owner != SCENE_NOBODY;
    gw_pose pose =
        rides ? pose_compose(&game->things[given->owner].pose, &thing->pose)
              : (gw_pose){game_snap_to_floor(game, thing->pose.position), thing->pose.rotation};
    gw_result result = gw_target_add(space, &params, pose.position, &thing->handle, error);
    if (result == GW_OK && (rides || !vec_is_zero(given->rotation))) {
        result = gw_target_set_pose(space, thing->handle, &pose, error);
    }
    if (result == GW_OK && rides) {
        result = gw_target_attach(space, thing->handle, thing_in_space(game, given->owner),
                                  given->covers, error);
    }
    return result;
}

static gw_result spawn_hole(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    struct game_thing *thing = &game->things[index];
    gw_hole_params params = params_over(gw_hole_params_table(), NULL, &given->params).hole;
    params.team = given->team ? given->team : params.team;
    return gw_hole_add(gw_world_hole(game->world), &params, thing->pose.position, &thing->handle,
                       error);
}

static gw_result spawn_by_kind(struct game *game, uint32_t index, gw_error *error)
{
    switch (game->scene->things[index].kind) {
    case SCENE_TILE:
        return tile_add(game, index, error);
    case SCENE_PART:
        return spawn_part(game, index, error);
    case SCENE_CHARACTER:
        return spawn_character(game, index, error);
    case SCENE_PROP:
        return spawn_prop(game, index, error);
    case SCENE_TARGET:
        return spawn_target(game, index, error);
    case SCENE_HOLE:
        return spawn_hole(game, index, error);
    default:
        return field_add(game, index, error);
    }
}

/* Gives a thing what its kind's own parameters do not say. */
static gw_result equip(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    gw_thing thing = thing_in_space(game, index);
    gw_result result = GW_OK;
    if (given->stops != GW_STOPS_DEFAULT) {
        result = gw_thing_set_stops(gw_world_space(game->world), thing, given->stops, error);
    }
    gw_fuel_params fuel = params_over(gw_fuel_params_table(), NULL, &given->fuel).fuel;
    if (result == GW_OK && scene_params_gives_any(&given->fuel) && fuel.duration > 0) {
        result = gw_world_set_fuel(game->world, thing, &fuel, error);
    }
    return result;
}

/* The navmesh keeps out of low and narrow places, so its nearest point may be in the next room. */
static void check_snap(struct game *game, uint32_t index, gw_vec3 asked)
{
    gw_vec3 feet = game->things[index].pose.position;
    gw_hit wall = {0};
    gw_level_raycast(game->level, vec_raise(asked, SNAP_SIGHT_HEIGHT),
                     vec_raise(feet, SNAP_SIGHT_HEIGHT), &wall, NULL);
    if (wall.hit) {
        game_warn(
            game,
            "%s: characters[%u].position: the nearest navmesh is beyond a wall or floor, at "
            "(%.2f, %.2f, %.2f); in a tight place, lower the bake's agent_radius or agent_height",
            game->scene->path, scene_entry_of(game->scene, index), feet.x, feet.y, feet.z);
    }
}

static struct game_thing as_described(const struct scene_thing *given)
{
    gw_pose pose = {given->position, quat_from_degrees(given->rotation)};
    return (struct game_thing){.before = pose, .pose = pose, .angles = given->rotation};
}

/* Puts the thing in the world in the state `start`. A failure leaves both as they were. */
static gw_result bring_in(struct game *game, uint32_t index, struct game_thing start,
                          gw_error *error)
{
    struct game_thing *thing = &game->things[index];
    struct game_thing was = *thing;
    *thing = start;
    thing->handle = thing->target = thing->parked_with = 0;
    thing->save = was.save;
    gw_result result = spawn_by_kind(game, index, error);
    result = result ? result : equip(game, index, error);
    if (result != GW_OK) {
        if (thing->handle) {
            thing_remove(game, index, NULL);
        }
        *thing = was;
        return result;
    }
    thing->alive = true;
    thing_label(game, index);
    thing_refresh(game, index);
    thing->before = thing->pose;
    if (game->scene->things[index].kind == SCENE_CHARACTER) {
        check_snap(game, index, start.pose.position);
    }
    return GW_OK;
}

static gw_result bring_in_fresh(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    gw_result result = bring_in(game, index, as_described(given), error);
    return result || vec_is_zero(given->velocity) ? result
                                                  : thing_move(game, index, given->velocity, error);
}

static bool spawn(struct game *game, uint32_t index, struct problem *problem)
{
    const struct scene *scene = game->scene;
    const struct scene_thing *given = &scene->things[index];
    game->things[index] = as_described(given);
    if (given->kind == SCENE_GRASS && !field_prepare(game, index, problem)) {
        return false;
    }
    bool rides = given->owner != SCENE_NOBODY;
    if (given->kind == SCENE_GRASS && !rides) {
        game->things[index].alive = true;
        return true;
    }
    gw_error error;
    return given->absent || (rides && !game->things[given->owner].alive) ||
           bring_in_fresh(game, index, &error) == GW_OK ||
           problem_set(problem, "%s: %s[%u]: %s", scene->path, scene_kind_name(given->kind),
                       scene_entry_of(scene, index), error.message);
}

/*
 * Kind by kind, as a file lists them, so that a scene which was saved gets the same handles. What
 * is `on` another thing comes in a second round.
 */
bool game_spawn_things(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    for (uint32_t round = 0; round < 2 * SCENE_KIND_COUNT; round++) {
        for (uint32_t i = 0; i < scene->thing_count; i++) {
            bool rides = scene->things[i].owner != SCENE_NOBODY;
            if (scene->things[i].kind + rides * SCENE_KIND_COUNT == round &&
                !spawn(game, i, problem)) {
                return false;
            }
        }
    }
    game_find_targets(game);
    return true;
}

/* Follows a thing that has come in during the game with its riders. */
static void complete(struct game *game, uint32_t index)
{
    const struct scene *scene = game->scene;
    thing_find_target(game, index);
    gw_error error;
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        if (scene->things[i].owner != index || scene->things[i].absent) {
            continue;
        }
        if (bring_in_fresh(game, i, &error) == GW_OK) {
            thing_find_target(game, i);
        } else {
            game_warn(game, "%s: \"%s\": %s", scene->path, scene->things[i].name, error.message);
        }
    }
}

void tile_load_past(struct game *game, uint32_t tile)
{
    const struct scene *scene = game->scene;
    uint32_t save = game->things[tile].save;
    gw_error error;
    if (save && game_load_save(game, NULL, save, &error) != GW_OK) {
        game_warn(game, "%s: \"%s\": %s", scene->path, scene->things[tile].name, error.message);
    }
}

gw_result thing_add(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *things = game->scene->things;
    uint32_t owner = things[index].owner;
    if (game->things[index].alive) {
        return game_refuse(error, GW_ERROR_INVALID, "\"%s\" is there already", things[index].name);
    }
    if (owner != SCENE_NOBODY && !game->things[owner].alive) {
        return game_refuse(error, GW_ERROR_STALE, "\"%s\" is on \"%s\", which is not there",
                           things[index].name, things[owner].name);
    }
    gw_result result = bring_in_fresh(game, index, error);
    if (result == GW_OK) {
        complete(game, index);
        tile_load_past(game, index);
    }
    return result;
}

gw_result thing_unpark(struct game *game, uint32_t index, gw_error *error)
{
    struct game_thing parked = game->things[index];
    gw_result result = bring_in(game, index, parked, error);
    if (result == GW_OK && game->scene->things[index].kind != SCENE_PROP) {
        thing_move(game, index, parked.velocity, NULL);
    }
    if (result == GW_OK) {
        complete(game, index);
    }
    game->things[index].parked_with = 0;
    return result;
}
