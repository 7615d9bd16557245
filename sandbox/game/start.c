/* From a scene to a running game, and back to nothing. */
#include "game/internal.h"
#include "level/levels.h"

#include <stdlib.h>
#include <string.h>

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
                       &game->internal->physics, &error)) {
        return problem_set(problem, "%s: config: %s", scene->path, error.message);
    }
    for (uint32_t group = 0; group < SCENE_GROUP_COUNT; group++) {
        union any_params values = group == SCENE_CONFIG ? config : group_at_start(scene, group);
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
    struct game_internal *internal = game->internal;
    size_t room = game->scene->thing_count + 1;
    game->things = calloc(room, sizeof *game->things);
    game->part_models = calloc(room, sizeof(gw_model *));
    internal->models = calloc(room, sizeof *internal->models);
    internal->model_of = calloc(room, sizeof(struct shared_model *));
    internal->owners = calloc(2 * room, sizeof *internal->owners);
    internal->progress.next_action = 0;
    internal->authored_count = game->scene->action_count;
    if (!game->things || !game->part_models || !internal->models || !internal->model_of ||
        !internal->owners) {
        return problem_set(problem, "%s: out of memory", game->scene->path);
    }
    return game_load_models(game, problem) && make_world(game, problem) &&
           spawn_things(game, problem);
}

void game_stop(struct game *game)
{
    struct game_internal *internal = game->internal;
    game_clear_events(game);
    physics_destroy(internal->physics);
    gw_world_destroy(game->world);
    game_release_models(game);
    free(game->things);
    free(game->part_models);
    free(internal->models);
    free(internal->model_of);
    free(internal->owners);
    game->world = NULL;
    game->things = NULL;
    game->part_models = NULL;
    internal->physics = NULL;
    internal->models = NULL;
    internal->model_of = NULL;
    internal->owners = NULL;
}

static bool load_level(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    struct problem cause;
    if (!level_load(scene->level, &scene->import, &game->model, &game->level, &cause)) {
        bool bare = strcmp(scene->path, scene->level) == 0;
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
    for (uint32_t i = 0; i < scene->action_count && !game->options.playable; i++) {
        if (game_tick_at(game, scene->actions[i].at) > game_tick_at(game, scene->duration)) {
            game_warn(game, "%s: script[%u].at: %g s is after the scene's duration of %g s",
                      scene->path, scene->actions[i].entry, scene->actions[i].at, scene->duration);
            return;
        }
    }
}

struct game *game_load(struct scene *scene, const struct game_options *options,
                       struct problem *problem)
{
    struct game *game = calloc(1, sizeof *game);
    struct game_internal *internal = calloc(1, sizeof *internal);
    if (!game || !internal || !scene) {
        free(game);
        free(internal);
        scene_destroy(scene);
        problem_describe(problem, "out of memory");
        return NULL;
    }
    game->scene = scene;
    game->internal = internal;
    game->options = options ? *options : (struct game_options){0};
    if (!load_level(game, problem)) {
        game_destroy(game);
        return NULL;
    }
    return game;
}

bool game_begin(struct game *game, struct problem *problem)
{
    if (!game_start(game, problem) ||
        (game->options.playable && !game_keep_script(game, problem))) {
        return false;
    }
    warn_of_late_actions(game);
    return true;
}

struct game *game_create(struct scene *scene, const struct game_options *options,
                         struct problem *problem)
{
    struct game *game = game_load(scene, options, problem);
    if (game && !game_begin(game, problem)) {
        game_destroy(game);
        return NULL;
    }
    return game;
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
    free(game->internal->authored);
    free(game->internal);
    free(game);
}
