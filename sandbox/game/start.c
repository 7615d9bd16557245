/* From a scene to a running game, and back to nothing. */
#include "game/internal.h"
#include "level/levels.h"

#include <stdlib.h>
#include <string.h>

bool game_load_navmesh(struct game *game, struct problem *problem)
{
    gw_navmesh_destroy(game->navmesh);
    game->navmesh = level_navmesh(game->scene, game->model, game->level, problem);
    return game->navmesh != NULL;
}

static bool check_systems(const struct scene *scene, uint32_t systems, struct problem *problem)
{
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        uint32_t kind = scene->things[i].kind;
        bool burns = scene_params_gives_any(&scene->things[i].fuel);
        uint32_t missing = scene_kind_system(kind) & ~systems;
        missing = missing || !burns ? missing : GW_SYSTEM_FIRE & ~systems;
        if (missing) {
            return problem_set(problem, "%s: %s[%u]: needs \"%s\", which \"systems\" leaves out",
                               scene->path, scene_kind_name(kind), scene_entry_of(scene, i),
                               scene_system_name(missing));
        }
    }
    for (uint32_t i = 0; i < scene->action_count; i++) {
        uint32_t missing = scene_verb_system(scene->actions[i].verb) & ~systems;
        if (missing) {
            return problem_set(problem,
                               "%s: script[%u]: needs \"%s\", which \"systems\" leaves out",
                               scene->path, scene->actions[i].entry, scene_system_name(missing));
        }
    }
    return true;
}

static bool set_groups(struct game *game, const union any_params *config, struct problem *problem)
{
    const struct scene *scene = game->scene;
    for (uint32_t group = 0; group < SCENE_GROUP_COUNT; group++) {
        union any_params values = group == SCENE_CONFIG ? *config : group_at_start(scene, group);
        gw_error error;
        if (game_set_group(game, group, &values, &error) != GW_OK) {
            return problem_set(problem, "%s: %s: %s", scene->path, scene_group_name(group),
                               error.message);
        }
    }
    return true;
}

static bool make_world(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    union any_params config = {0};
    if (!game_size_config(scene, &config.config, problem) ||
        !check_systems(scene, config.config.systems, problem) || !game_check_tufts(game, problem)) {
        return false;
    }
    bool given = scene->navmesh || scene->navmesh_only.count;
    bool walked = scene_has_kind(scene, SCENE_CHARACTER);
    bool by_tile = walked && !given && scene_has_kind(scene, SCENE_TILE);
    bool whole = (walked || given) && !by_tile;
    if (whole && !game->navmesh && !game_load_navmesh(game, problem)) {
        return false;
    }
    game->tick_rate = config.config.tick_rate;
    gw_error error;
    if (gw_world_create(game->level, whole ? game->navmesh : NULL, &config.config, NULL,
                        &game->world, &error) ||
        gw_space_set_jobs(gw_world_space(game->world), game->options.jobs, &error) ||
        (gw_world_hole(game->world) &&
         physics_create(game->level, gw_world_hole(game->world), game->tick_rate,
                        &game->internal->physics, &error))) {
        return problem_set(problem, "%s: config: %s", scene->path, error.message);
    }
    return (!by_tile || game_bake_tiles(game, problem)) && set_groups(game, &config, problem) &&
           game_apply_materials(game, problem);
}

bool game_start(struct game *game, struct problem *problem)
{
    struct game_internal *internal = game->internal;
    size_t room = game->scene->thing_count + 1;
    game->things = calloc(room, sizeof *game->things);
    game->part_models = calloc(room, sizeof(gw_model *));
    internal->shapes = calloc(room, sizeof *internal->shapes);
    internal->progress = (struct progress){0};
    internal->authored_count = game->scene->action_count;
    if (!game->things || !game->part_models || !internal->shapes) {
        return problem_set(problem, "%s: out of memory", game->scene->path);
    }
    internal->shape_count = game->scene->thing_count;
    game_reset_materials(game);
    return game_load_models(game, problem) && make_world(game, problem) &&
           game_spawn_things(game, problem) &&
           (!game->scene->saved_game || game_read_saved_game(game, problem));
}

void game_stop(struct game *game)
{
    struct game_internal *internal = game->internal;
    game_clear_events(game);
    physics_destroy(internal->physics);
    gw_world_destroy(game->world);
    gw_navmesh_destroy(internal->level_tile);
    game_release_models(game);
    game_release_saves(game);
    free(game->things);
    free(game->part_models);
    free(internal->shapes);
    game->world = NULL;
    game->things = NULL;
    game->part_models = NULL;
    internal->physics = NULL;
    internal->shapes = NULL;
    internal->level_tile = NULL;
}

static bool load_level(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    struct problem cause;
    if (!level_load_scene(scene, &game->model, &game->level, &cause)) {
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
