/* What play does to a script: taking a thing from it, starting over, and saving what came of it. */
#include "game/internal.h"

#include <stdlib.h>
#include <string.h>

bool game_keep_script(struct game *game, struct problem *problem)
{
    size_t size = game->internal->authored_count * sizeof(struct scene_action);
    game->internal->authored = malloc(size + 1);
    if (game->internal->authored && size) {
        memcpy(game->internal->authored, game->scene->actions, size);
    }
    return game->internal->authored || problem_set(problem, "out of memory");
}

void game_take_over(struct game *game, uint32_t thing)
{
    struct scene *scene = game->scene;
    uint32_t kept = game->internal->progress.next_action;
    for (uint32_t i = kept; i < scene->action_count; i++) {
        uint32_t verb = scene->actions[i].verb;
        bool steers = verb == SCENE_MOVE || verb == SCENE_JUMP || verb == SCENE_TURN ||
                      verb == SCENE_PLACE || verb == SCENE_GO || verb == SCENE_CHASE;
        if (!steers || scene->actions[i].who != thing) {
            scene->actions[kept++] = scene->actions[i];
        }
    }
    scene->action_count = kept;
}

static void lay_over(struct scene_params *params, const gw_param_table *table,
                     const struct scene_params *given)
{
    scene_params_apply(given, table, params->words);
    for (size_t i = 0; i < sizeof params->given / sizeof *params->given; i++) {
        params->given[i] |= given->given[i];
    }
}

static bool tune_the_same(const struct scene_action *a, const struct scene_action *b)
{
    return a->verb == b->verb && (a->verb == SCENE_TUNE ? a->group == b->group
                                                        : a->who == b->who && a->stage == b->stage);
}

/* What was tuned in play so far, as the script of `tuning`: one action for each struct, at 0 s. */
static bool gather_tuning(const struct game *game, struct scene *tuning)
{
    for (uint32_t i = 0; i < game->internal->progress.next_action; i++) {
        struct scene_action action = game->scene->actions[i];
        if (action.entry < game->internal->authored_count ||
            (action.verb != SCENE_TUNE && action.verb != SCENE_SET)) {
            continue;
        }
        uint32_t slot = 0;
        while (slot < tuning->action_count && !tune_the_same(&tuning->actions[slot], &action)) {
            slot++;
        }
        action.at = 0;
        if (slot < tuning->action_count) {
            lay_over(&tuning->actions[slot].params, scene_action_table(game->scene, &action),
                     &action.params);
        } else if (!scene_add_action(tuning, &action)) {
            return false;
        }
    }
    return true;
}

/* Gives `scene`, which has no script, the one that the game was opened with. */
static bool add_authored(const struct game *game, struct scene *scene)
{
    for (uint32_t i = 0; i < game->internal->authored_count; i++) {
        if (!scene_add_action(scene, &game->internal->authored[i])) {
            return false;
        }
        scene->actions[i].entry = game->internal->authored[i].entry;
    }
    return true;
}

bool game_restart(struct game *game, const struct game_snapshot *first, struct problem *problem)
{
    struct scene tuning = {0}, fresh = {0};
    bool done = ((gather_tuning(game, &tuning) && add_authored(game, &fresh)) ||
                 problem_set(problem, "out of memory")) &&
                game_restore(game, first, problem);
    if (done) {
        struct scene_action *played = game->scene->actions;
        game->scene->actions = fresh.actions;
        game->scene->action_count = fresh.action_count;
        fresh.actions = played;
        for (uint32_t i = 0; i < tuning.action_count; i++) {
            game_act(game, &tuning.actions[i], NULL);
        }
    }
    free(fresh.actions);
    free(tuning.actions);
    return done;
}

/* A row of a jump table stays an action, since a character's `stages` have no gaps. */
static bool fold_in(struct scene *scene, const struct scene_action *action)
{
    if (action->verb == SCENE_SET && action->stage) {
        return scene_add_action(scene, action);
    }
    lay_over(action->verb == SCENE_TUNE ? &scene->groups[action->group]
                                        : &scene->things[action->who].params,
             scene_action_table(scene, action), &action->params);
    return true;
}

bool game_write_tuned(const struct game *game, const char *path, struct problem *problem)
{
    struct scene tuning = {0}, scene = *game->scene;
    size_t size = scene.thing_count * sizeof *scene.things;
    scene.things = malloc(size + 1);
    scene.actions = NULL;
    scene.action_count = 0;
    bool ready = scene.things && gather_tuning(game, &tuning) && add_authored(game, &scene);
    if (ready && size) {
        memcpy(scene.things, game->scene->things, size);
    }
    for (uint32_t i = 0; ready && i < tuning.action_count; i++) {
        ready = fold_in(&scene, &tuning.actions[i]);
    }
    bool done = ready ? scene_write(&scene, path, problem)
                      : problem_set(problem, "%s: cannot be written: out of memory", path);
    free(tuning.actions);
    free(scene.actions);
    free(scene.things);
    return done;
}

bool game_write_played(const struct game *game, const struct scene_camera *camera, const char *path,
                       struct problem *problem)
{
    struct scene scene = *game->scene;
    scene.action_count = game->internal->progress.next_action;
    scene.duration = scene.poster = 0;
    scene.camera = *camera;
    while (scene.camera.shot_count > 1 &&
           scene.camera.shots[scene.camera.shot_count - 1].at > game_time(game)) {
        scene.camera.shot_count--;
    }
    struct game so_far = *game;
    so_far.scene = &scene;
    return game_write(&so_far, path, problem);
}
