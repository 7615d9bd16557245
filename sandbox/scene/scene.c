#define _XOPEN_SOURCE 700
#include "scene/schema.h"

#include <groundwork/things.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct scene_thing scene_thing_default(uint32_t kind)
{
    return (struct scene_thing){.kind = kind,
                                .facing = {0, 0, 1},
                                .size = {1, 1, 1},
                                .scale = 1,
                                .stops = GW_STOPS_DEFAULT,
                                .owner = SCENE_NOBODY,
                                .wait = 1,
                                .color = {-1, -1, -1},
                                .worth = 1};
}

struct scene *scene_create(const char *level)
{
    struct scene *scene = malloc(sizeof *scene);
    if (!scene) {
        return NULL;
    }
    *scene = (struct scene){.path = strdup(level),
                            .version = SCENE_VERSION,
                            .level = strdup(level),
                            .import = GW_IMPORT_PARAMS_DEFAULT,
                            .seed = 1,
                            .systems = ALL_SYSTEMS,
                            .kill_height = -INFINITY,
                            .streaming.around = SCENE_NOBODY,
                            .camera.follow = SCENE_NOBODY};
    if (!scene->path || !scene->level) {
        scene_destroy(scene);
        return NULL;
    }
    return scene;
}

void scene_destroy(struct scene *scene)
{
    if (!scene) {
        return;
    }
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        free(scene->things[i].file);
        free(scene->things[i].sprite);
        free(scene->things[i].normal_map);
        free(scene->things[i].materials.names);
        free(scene->things[i].stages);
    }
    free(scene->things);
    free(scene->actions);
    free(scene->materials);
    free(scene->camera.shots);
    free(scene->ignore.names);
    free(scene->collision_only.names);
    free(scene->visible_only.names);
    free(scene->navmesh_only.names);
    free(scene->saved_game);
    free(scene->navmesh);
    free(scene->level);
    free(scene->path);
    free(scene);
}

/* Room for one more item. Asking for a power of two makes most calls free. */
static void *grown(void *items, uint32_t count, size_t item_size)
{
    size_t room = 16;
    while (room <= count) {
        room *= 2;
    }
    return realloc(items, room * item_size);
}

bool scene_add_thing(struct scene *scene, const struct scene_thing *thing)
{
    struct scene_thing *things = scene->thing_count < SCENE_MAX_THINGS
                                     ? grown(scene->things, scene->thing_count, sizeof *things)
                                     : NULL;
    if (!things) {
        return false;
    }
    scene->things = things;
    things[scene->thing_count++] = *thing;
    return true;
}

bool scene_add_action(struct scene *scene, const struct scene_action *action)
{
    struct scene_action *actions = scene->action_count < SCENE_MAX_ACTIONS
                                       ? grown(scene->actions, scene->action_count, sizeof *actions)
                                       : NULL;
    if (!actions) {
        return false;
    }
    scene->actions = actions;
    uint32_t slot = scene->action_count;
    for (; slot > 0 && actions[slot - 1].at > action->at; slot--) {
        actions[slot] = actions[slot - 1];
    }
    actions[slot] = *action;
    actions[slot].entry = scene->action_count++;
    return true;
}

uint32_t scene_find(const struct scene *scene, const char *name)
{
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        if (strcmp(scene->things[i].name, name) == 0) {
            return i;
        }
    }
    return SCENE_NOBODY;
}

bool scene_has_kind(const struct scene *scene, uint32_t kind)
{
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        if (scene->things[i].kind == kind) {
            return true;
        }
    }
    return false;
}

uint32_t scene_entry_of(const struct scene *scene, uint32_t thing)
{
    uint32_t entry = 0;
    for (uint32_t i = 0; i < thing; i++) {
        entry += scene->things[i].kind == scene->things[thing].kind;
    }
    return entry;
}
