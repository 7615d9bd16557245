/*
 * The models of things. All are loaded before the first tick, those of absent things too, so that a
 * bad file is refused at once. Things of one file and scale share a model.
 */
#include "game/internal.h"
#include "level/levels.h"

#include <stdlib.h>
#include <string.h>

static bool share_a_model(const struct scene_thing *a, const struct scene_thing *b)
{
    if (a->file && b->file) {
        return a->scale == b->scale && strcmp(a->file, b->file) == 0;
    }
    return !a->file && !b->file && a->size.x == b->size.x && a->size.y == b->size.y &&
           a->size.z == b->size.z;
}

static bool load_model(const struct scene *scene, uint32_t index, struct shared_model *shared,
                       struct problem *problem)
{
    const struct scene_thing *given = &scene->things[index];
    gw_import_params import = scene->import;
    import.scale *= given->scale;
    struct problem cause = {"out of memory"};
    bool loaded = given->file
                      ? level_load(given->file, &import, &shared->model, &shared->triangles, &cause)
                      : level_of_box(given->size, &shared->triangles, NULL) == GW_OK;
    return loaded ||
           problem_set(problem, "%s: %s[%u].file: %s", scene->path, scene_kind_name(given->kind),
                       scene_entry_of(scene, index), cause.text);
}

bool game_load_models(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    struct game_internal *internal = game->internal;
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        if (!scene->things[i].file && scene->things[i].kind != SCENE_PART) {
            continue;
        }
        struct shared_model *shared = internal->models;
        struct shared_model *end = shared + internal->model_count;
        while (shared < end && !share_a_model(&scene->things[shared->first], &scene->things[i])) {
            shared++;
        }
        if (shared == end) {
            *shared = (struct shared_model){.first = i};
            internal->model_count++;
            if (!load_model(scene, i, shared, problem)) {
                return false;
            }
        }
        internal->model_of[i] = shared;
        game->part_models[i] = shared->model;
    }
    return true;
}

void game_release_models(struct game *game)
{
    struct game_internal *internal = game->internal;
    for (uint32_t i = 0; i < internal->model_count; i++) {
        gw_model_destroy(internal->models[i].model);
        gw_level_destroy(internal->models[i].triangles);
    }
    internal->model_count = 0;
}
