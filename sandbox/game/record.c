/* Recording play as a script, and going back in it. */
#include "game/internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool game_act(struct game *game, const struct scene_action *action, struct problem *problem)
{
    struct scene *scene = game->scene;
    const char *verb = scene_verb_name(action->verb);
    const char *key;
    const char *fault = scene_action_fault(scene, action, &key);
    if (fault) {
        return problem_set(problem, "%s: %s %s", verb, key, fault);
    }
    game_finish(game);
    uint32_t slot = game->internal->progress.next_action;
    struct scene_action recorded = *action;
    recorded.at = fmax(game_time(game), slot ? scene->actions[slot - 1].at : 0);
    /* It is recorded first, since that can be undone. */
    if (recorded.at > SCENE_MAX_SECONDS || !scene_add_action(scene, &recorded)) {
        return problem_set(problem, "the recording is at its limit of %d actions or %d s",
                           SCENE_MAX_ACTIONS, SCENE_MAX_SECONDS);
    }
    gw_error error;
    if (game_perform(game, &recorded, &error) != GW_OK) {
        scene->action_count--;
        memmove(&scene->actions[slot], &scene->actions[slot + 1],
                (scene->action_count - slot) * sizeof recorded);
        return problem_set(problem, "%s: %s", verb, error.message);
    }
    /* Its entry tells it from the scene's own, even after game_take_over has dropped some. */
    if (scene->actions[slot].entry < game->internal->authored_count) {
        scene->actions[slot].entry = game->internal->authored_count;
    }
    game->internal->progress.next_action++;
    return true;
}

void game_branch(struct game *game)
{
    struct scene *scene = game->scene;
    uint32_t kept = game->internal->progress.next_action;
    for (uint32_t i = kept; i < scene->action_count; i++) {
        if (scene->actions[i].entry < game->internal->authored_count) {
            scene->actions[kept++] = scene->actions[i];
        }
    }
    scene->action_count = kept;
}

bool game_write(const struct game *game, const char *path, struct problem *problem)
{
    struct scene scene = *game->scene;
    if (game_tick(game)) {
        scene.duration = fmin(game_time(game), SCENE_MAX_SECONDS);
        scene.poster = scene.duration;
    }
    /* The longer script could size the world otherwise, so what would differ is written down. */
    gw_config sized;
    scene.groups[SCENE_CONFIG] = (struct scene_params){0};
    if (!game_size_config(&scene, &sized, problem)) {
        return false;
    }
    scene_params_differ(&scene.groups[SCENE_CONFIG], gw_config_table(),
                        &game->internal->progress.groups[SCENE_CONFIG], &sized);
    return scene_write(&scene, path, problem);
}

struct game_snapshot {
    size_t size;
    struct progress progress;
    physics_state *physics;
    uint8_t *world;
    uint32_t world_size;
    struct game_thing things[];
};

struct game_snapshot *game_save(const struct game *game)
{
    size_t things_size = game->scene->thing_count * sizeof *game->things;
    struct game_snapshot *snapshot = calloc(1, sizeof *snapshot + things_size);
    if (!snapshot) {
        return NULL;
    }
    snapshot->progress = game->internal->progress;
    memcpy(snapshot->things, game->things, things_size);
    const physics *props = game->internal->physics;
    snapshot->physics = props ? physics_save(props, &snapshot->size) : NULL;
    gw_world_save(game->world, NULL, 0, &snapshot->world_size, NULL);
    snapshot->world = malloc(snapshot->world_size);
    snapshot->size += sizeof *snapshot + things_size + snapshot->world_size;
    if ((props && !snapshot->physics) || !snapshot->world ||
        gw_world_save(game->world, snapshot->world, snapshot->world_size, &snapshot->world_size,
                      NULL) != GW_OK) {
        game_snapshot_destroy(snapshot);
        return NULL;
    }
    return snapshot;
}

size_t game_snapshot_size(const struct game_snapshot *snapshot)
{
    return snapshot->size;
}

void game_snapshot_destroy(struct game_snapshot *snapshot)
{
    if (snapshot) {
        free(snapshot->physics);
        free(snapshot->world);
        free(snapshot);
    }
}

bool game_restore(struct game *game, const struct game_snapshot *snapshot, struct problem *problem)
{
    struct game_internal *internal = game->internal;
    gw_error error;
    game_match_tiles(game, game->things, snapshot->things);
    if (gw_world_restore(game->world, snapshot->world, snapshot->world_size, &error) ||
        (internal->physics && physics_restore(internal->physics, snapshot->physics, &error))) {
        game_match_tiles(game, snapshot->things, game->things);
        return problem_set(problem, "cannot go to that moment: %s", error.message);
    }
    internal->progress = snapshot->progress;
    memcpy(game->things, snapshot->things, game->scene->thing_count * sizeof *game->things);
    /* The world's snapshot leaves out what only changes the picture. */
    game_set_group(game, SCENE_LOOK_GROUP, &snapshot->progress.groups[SCENE_LOOK_GROUP], NULL);
    game_set_group(game, SCENE_LIGHTNING_SYSTEM, &snapshot->progress.groups[SCENE_LIGHTNING_SYSTEM],
                   NULL);
    game_clear_events(game);
    return true;
}
