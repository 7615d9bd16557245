/* Brings a scene's things into the world, and finds them again by their handles. */
#include "game/internal.h"
#include "scene/vector.h"

#include <stdlib.h>

#define SNAP_SIGHT_HEIGHT 1.0f /* In metres. */

enum {
    MASK_SIDE = 48
};

static gw_result spawn_part(struct game *game, uint32_t index, gw_error *error)
{
    struct game_thing *thing = &game->things[index];
    const gw_level *shape = game->internal->model_of[index]->triangles;
    gw_result result =
        gw_part_add(gw_world_space(game->world), shape, &thing->pose, &thing->handle, error);
    return result ? result
                  : physics_add_part(game->internal->physics, gw_world_space(game->world),
                                     thing->handle, shape, error);
}

static gw_result spawn_character(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.stage_count = given->stages ? given->stage_count : params.stage_count;
    scene_params_apply(&given->params, gw_character_params_table(), &params);
    gw_result result = gw_character_add(gw_world_jump(game->world), &params, given->position,
                                        given->facing, &game->things[index].handle, error);
    for (uint32_t i = 0; result == GW_OK && i < given->stage_count; i++) {
        result = thing_set(game, index, i + 1, &given->stages[i], error);
    }
    return result;
}

static gw_result spawn_prop(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    struct game_thing *thing = &game->things[index];
    gw_body_params params = GW_BODY_PARAMS_DEFAULT;
    params.shape = given->shape;
    params.extent = given->size;
    params.worth = given->worth;
    /* With its centre under the ground it would fall for ever. Above it, it is pushed out. */
    thing->pose.position = game_snap_to_floor(game, given->position);
    gw_result result =
        physics_add(game->internal->physics, &params, &thing->pose, &thing->handle, error);
    return result || vec_is_zero(given->velocity) ? result
                                                  : thing_move(game, index, given->velocity, error);
}

/* Full in the middle, and thinning out to a wavy edge. */
static void draw_oval(uint8_t mask[MASK_SIDE * MASK_SIDE])
{
    for (uint32_t row = 0; row < MASK_SIDE; row++) {
        for (uint32_t column = 0; column < MASK_SIDE; column++) {
            double x = (2.0 * column + 1) / MASK_SIDE - 1;
            double z = (2.0 * row + 1) / MASK_SIDE - 1;
            double angle = atan2(z, x);
            double edge = 0.92 + 0.05 * sin(3 * angle + 1) + 0.03 * sin(7 * angle);
            double inside = fmin(fmax((edge - hypot(x, z)) / 0.25, 0), 1);
            mask[row * MASK_SIDE + column] = (uint8_t)(255 * inside * inside);
        }
    }
}

static gw_result spawn_grass(struct game *game, uint32_t index, const uint8_t *materials,
                             uint32_t material_count, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    gw_grass_params params = params_over(gw_grass_params_table(), NULL, &given->params).grass;
    uint8_t mask[MASK_SIDE * MASK_SIDE];
    uint32_t side = given->round ? MASK_SIDE : 0;
    if (given->round) {
        draw_oval(mask);
    }
    return gw_grass_scatter_masked(gw_world_grass(game->world), &params, &given->box, materials,
                                   material_count, given->round ? mask : NULL, side * side, side,
                                   &game->things[index].handle, error);
}

static gw_result spawn_by_kind(struct game *game, uint32_t index, const uint8_t *materials,
                               uint32_t material_count, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    union any_params params;
    uint32_t *handle = &game->things[index].handle;
    switch (given->kind) {
    case SCENE_PART:
        return spawn_part(game, index, error);
    case SCENE_CHARACTER:
        return spawn_character(game, index, error);
    case SCENE_PROP:
        return spawn_prop(game, index, error);
    case SCENE_TARGET:
        params = params_over(gw_target_params_table(), NULL, &given->params);
        params.target.team = given->team ? given->team : params.target.team;
        return gw_target_add(gw_world_space(game->world), &params.target,
                             game_snap_to_floor(game, given->position), handle, error);
    case SCENE_HOLE:
        params = params_over(gw_hole_params_table(), NULL, &given->params);
        return gw_hole_add(gw_world_hole(game->world), &params.hole, given->position, handle,
                           error);
    default:
        return spawn_grass(game, index, materials, material_count, error);
    }
}

/* The navmesh keeps out of low and narrow places, so its nearest point may be in the next room. */
static void check_snap(struct game *game, uint32_t index)
{
    gw_vec3 asked = game->scene->things[index].position;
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

/* On failure the thing's state is as it was. */
static gw_result bring_in(struct game *game, uint32_t index, const uint8_t *materials,
                          uint32_t material_count, gw_error *error)
{
    struct game_thing *thing = &game->things[index];
    struct game_thing was = *thing;
    *thing = as_described(&game->scene->things[index]);
    gw_result result = spawn_by_kind(game, index, materials, material_count, error);
    if (result != GW_OK) {
        *thing = was;
        return result;
    }
    thing->alive = true;
    thing_refresh(game, index);
    thing->before = thing->pose;
    if (game->scene->things[index].kind == SCENE_CHARACTER) {
        check_snap(game, index);
    }
    return GW_OK;
}

bool game_spawn(struct game *game, uint32_t index, struct problem *problem)
{
    const struct scene *scene = game->scene;
    const struct scene_thing *given = &scene->things[index];
    game->things[index] = as_described(given);
    uint8_t materials[GW_MAX_MATERIALS];
    uint32_t count = 0;
    if (given->kind == SCENE_GRASS &&
        !game_grass_materials(game, index, materials, &count, problem)) {
        return false;
    }
    gw_error error;
    return given->absent || bring_in(game, index, materials, count, &error) == GW_OK ||
           problem_set(problem, "%s: %s[%u]: %s", scene->path, scene_kind_name(given->kind),
                       scene_entry_of(scene, index), error.message);
}

gw_result thing_add(struct game *game, uint32_t index, gw_error *error)
{
    if (game->things[index].alive) {
        return game_refuse(error, GW_ERROR_INVALID, "\"%s\" is there already",
                           game->scene->things[index].name);
    }
    gw_result result = bring_in(game, index, NULL, 0, error);
    if (result == GW_OK) {
        game_find_targets(game);
    }
    return result;
}

static gw_target_id target_of(struct game *game, uint32_t index)
{
    uint32_t handle = game->things[index].handle;
    gw_target_id target = 0;
    switch (game->scene->things[index].kind) {
    case SCENE_CHARACTER:
        gw_world_character_target(game->world, handle, &target, NULL);
        return target;
    case SCENE_PROP:
        gw_world_body_target(game->world, handle, &target, NULL);
        return target;
    case SCENE_TARGET:
        return handle;
    default:
        return 0;
    }
}

void game_find_targets(struct game *game)
{
    gw_space *space = gw_world_space(game->world);
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        struct game_thing *thing = &game->things[i];
        gw_target_id known = thing->target;
        thing->target = thing->alive ? target_of(game, i) : 0;
        gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
        if (thing->target != known && game->scene->things[i].team &&
            gw_target_get_params(space, thing->target, &params, NULL) == GW_OK) {
            params.team = game->scene->things[i].team;
            gw_target_set_params(space, thing->target, &params, NULL);
        }
    }
    game_index_owners(game);
}

static int by_handle(const void *left, const void *right)
{
    const struct owner *a = left;
    const struct owner *b = right;
    return a->kind != b->kind ? (a->kind > b->kind) - (a->kind < b->kind)
                              : (a->handle > b->handle) - (a->handle < b->handle);
}

void game_index_owners(struct game *game)
{
    struct game_internal *internal = game->internal;
    internal->owner_count = 0;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        uint32_t kind = game->scene->things[i].kind;
        internal->owners[internal->owner_count++] = (struct owner){kind, game->things[i].handle, i};
        if (kind != SCENE_TARGET && game->things[i].target) {
            internal->owners[internal->owner_count++] =
                (struct owner){SCENE_TARGET, game->things[i].target, i};
        }
    }
    qsort(internal->owners, internal->owner_count, sizeof *internal->owners, by_handle);
}

uint32_t game_owner(const struct game *game, uint32_t kind, uint32_t handle)
{
    const struct owner key = {.kind = kind, .handle = handle};
    const struct owner *found =
        bsearch(&key, game->internal->owners, game->internal->owner_count, sizeof key, by_handle);
    return found ? found->thing : SCENE_NOBODY;
}
