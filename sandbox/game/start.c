/* From a scene to a running game, and back to nothing. */
#include "game/inside.h"
#include "game/levels.h"
#include "game/stage.h"
#include "scene/files.h"

#include <stdlib.h>
#include <string.h>

union any_params params_over(const gw_param_table *table, const union any_params *base,
                             const struct scene_params *given)
{
    union any_params params = {0};
    memcpy(&params, base ? base : table->defaults, table->size);
    scene_params_apply(given, table, &params);
    return params;
}

void game_get_group(const struct game *game, uint32_t group, void *whole)
{
    memcpy(whole, &game->inside->progress.groups[group], scene_group_table(group)->size);
}

gw_result game_set_group(struct game *game, uint32_t group, const union any_params *values,
                         gw_error *error)
{
    gw_result result;
    if (group == SCENE_RULES) {
        result = gw_world_set_rules(game->world, &values->rules, error);
    } else if (group == SCENE_FIRE_SYSTEM) {
        result = gw_fire_system_set_params(gw_world_fire(game->world), &values->fire_system, error);
    } else if (group == SCENE_LIGHTNING_SYSTEM) {
        result = gw_lightning_system_set_params(gw_world_lightning(game->world),
                                                &values->lightning_system, error);
    } else {
        result = gw_params_check(scene_group_table(group), values, error);
    }
    if (result == GW_OK) {
        game->inside->progress.groups[group] = *values;
        game->look = game->inside->progress.groups[SCENE_LOOK_GROUP].look;
    }
    return result;
}

bool game_load_navmesh(struct game *game, struct problem *problem)
{
    gw_navmesh_destroy(game->navmesh);
    game->navmesh = navmesh_of_scene(game->scene, game->level, problem);
    return game->navmesh != NULL;
}

static bool make_world(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    union any_params config = {0};
    if (!game_size_config(scene, &config.config, problem) || !game_check_tufts(game, problem)) {
        return false;
    }
    bool walked = scene->navmesh != NULL;
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        walked = walked || scene->things[i].kind == SCENE_CHARACTER;
    }
    if (walked && !game->navmesh && !game_load_navmesh(game, problem)) {
        return false;
    }
    game->tick_rate = config.config.tick_rate;
    gw_error error;
    if (gw_world_create(game->level, walked ? game->navmesh : NULL, &config.config, NULL,
                        &game->world, &error) ||
        physics_create(game->level, gw_world_hole(game->world), game->tick_rate,
                       &game->inside->physics, &error)) {
        return problem_set(problem, "%s: config: %s", scene->path, error.message);
    }
    for (uint32_t group = 0; group < SCENE_GROUP_COUNT; group++) {
        union any_params values =
            params_over(scene_group_table(group), group == SCENE_CONFIG ? &config : NULL,
                        &scene->groups[group]);
        if (game_set_group(game, group, &values, &error) != GW_OK) {
            return problem_set(problem, "%s: %s: %s", scene->path, scene_group_name(group),
                               error.message);
        }
    }
    return game_apply_materials(game, problem);
}

/* Kind by kind, as a file lists them, so that a scene which was saved gets the same handles. */
static bool spawn_things(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    for (uint32_t kind = 0; kind < SCENE_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < scene->thing_count; i++) {
            if (scene->things[i].kind == kind && !game_spawn(game, i, problem)) {
                return false;
            }
        }
    }
    game_find_targets(game);
    return true;
}

bool game_start(struct game *game, struct problem *problem)
{
    struct game_inside *inside = game->inside;
    size_t room = game->scene->thing_count + 1;
    game->things = calloc(room, sizeof *game->things);
    game->part_models = calloc(room, sizeof(gw_model *));
    inside->part_shapes = calloc(room, sizeof(gw_level *));
    inside->owners = calloc(2 * room, sizeof *inside->owners);
    inside->progress.next_action = 0;
    inside->authored_count = game->scene->action_count;
    if (!game->things || !game->part_models || !inside->part_shapes || !inside->owners) {
        return problem_set(problem, "%s: out of memory", game->scene->path);
    }
    return make_world(game, problem) && spawn_things(game, problem);
}

void game_stop(struct game *game)
{
    struct game_inside *inside = game->inside;
    game_clear_events(game);
    physics_destroy(inside->physics);
    gw_world_destroy(game->world);
    for (uint32_t i = 0; game->part_models && inside->part_shapes && i < game->scene->thing_count;
         i++) {
        gw_model_destroy(game->part_models[i]);
        gw_level_destroy(inside->part_shapes[i]);
    }
    free(game->things);
    free(game->part_models);
    free(inside->part_shapes);
    free(inside->owners);
    game->world = NULL;
    game->things = NULL;
    game->part_models = NULL;
    inside->physics = NULL;
    inside->part_shapes = NULL;
    inside->owners = NULL;
}

static bool load_level(struct game *game, bool bare, struct problem *problem)
{
    const struct scene *scene = game->scene;
    struct problem cause;
    if (!level_load(scene->level, &scene->import, &game->model, &game->level, &cause)) {
        return bare ? problem_set(problem, "%s", cause.text)
                    : problem_set(problem, "%s: level: %s", scene->path, cause.text);
    }
    struct level_warnings warnings = level_diagnose(game->model, &scene->import);
    for (uint32_t i = 0; i < warnings.count; i++) {
        game_warn(game, "%s: %s", scene->level, warnings.texts[i]);
    }
    return true;
}

static void warn_of_late_actions(struct game *game)
{
    const struct scene *scene = game->scene;
    for (uint32_t i = 0; i < scene->action_count && !game->inside->options.playable; i++) {
        if (game_tick_at(game, scene->actions[i].at) > game_tick_at(game, scene->duration)) {
            game_warn(game, "%s: script[%u].at: %g s is after the scene's duration of %g s",
                      scene->path, scene->actions[i].entry, scene->actions[i].at, scene->duration);
            return;
        }
    }
}

static struct game *create(struct scene *scene, bool bare, const struct game_options *options,
                           struct problem *problem)
{
    struct game *game = calloc(1, sizeof *game);
    struct game_inside *inside = calloc(1, sizeof *inside);
    if (!game || !inside || !scene) {
        free(game);
        free(inside);
        scene_destroy(scene);
        problem_describe(problem, "out of memory");
        return NULL;
    }
    game->scene = scene;
    game->inside = inside;
    inside->options = options ? *options : (struct game_options){0};
    if (!load_level(game, bare, problem) || (bare && !stage_show(game, problem)) ||
        (inside->options.playable && !stage_player(game, problem)) || !game_start(game, problem) ||
        (inside->options.playable && !game_keep_script(game, problem))) {
        game_destroy(game);
        return NULL;
    }
    warn_of_late_actions(game);
    return game;
}

struct game *game_create(struct scene *scene, const struct game_options *options,
                         struct problem *problem)
{
    return create(scene, false, options, problem);
}

bool game_is_level_file(const char *path)
{
    return path_has_extension(path, ".obj") || path_has_extension(path, ".gltf") ||
           path_has_extension(path, ".glb") || path_has_extension(path, ".fbx");
}

struct game *game_open(const char *path, const struct game_options *options,
                       struct problem *problem)
{
    bool bare = game_is_level_file(path);
    struct scene *scene = bare ? scene_create(path) : scene_read(path, problem);
    if (!scene && !bare) {
        if (problem && !path_has_extension(path, ".json") && strstr(problem->text, "malformed")) {
            problem_describe(
                problem, "%s (it was read as a scene: a level ends in .obj, .gltf, .glb or .fbx)",
                problem->text);
        }
        return NULL;
    }
    if (scene && options && options->import) {
        scene->import = *options->import;
    }
    return create(scene, bare, options, problem);
}

void game_destroy(struct game *game)
{
    if (!game) {
        return;
    }
    game_stop(game);
    gw_navmesh_destroy(game->navmesh);
    gw_level_destroy(game->level);
    gw_model_destroy(game->model);
    scene_destroy(game->scene);
    free(game->events);
    free(game->inside->authored);
    free(game->inside);
    free(game);
}
