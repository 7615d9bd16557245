/* The defaults that differ between the versions of the format. */
#include "scene/schema.h"

#include <groundwork/groundwork.h>
#include <math.h>
#include <string.h>

/* One navmesh serves them all, so it goes wherever any of them can. */
static void fit_bake_to_characters(const struct scene *scene, gw_bake_params *bake)
{
    gw_character_params usual = GW_CHARACTER_PARAMS_DEFAULT;
    float radius = INFINITY, height = INFINITY, step = 0;
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        if (scene->things[i].kind == SCENE_CHARACTER) {
            gw_character_params own = usual;
            scene_params_apply(&scene->things[i].params, gw_character_params_table(), &own);
            radius = fminf(radius, own.radius);
            height = fminf(height, own.height);
            step = fmaxf(step, own.step_height);
        }
    }
    bool any = radius < INFINITY;
    bake->agent_radius = any ? radius : usual.radius;
    bake->agent_height = any ? fmaxf(height, 0.1f) : usual.height;
    bake->step_height = any ? step : usual.step_height;
}

void scene_group_defaults(const struct scene *scene, uint32_t group, void *whole)
{
    const gw_param_table *table = scene_group_table(group);
    memcpy(whole, table->defaults, table->size);
    if (scene->version >= 2 && group == SCENE_BAKE) {
        fit_bake_to_characters(scene, whole);
    }
}

void scene_bake_params(const struct scene *scene, gw_bake_params *params)
{
    scene_group_defaults(scene, SCENE_BAKE, params);
    scene_params_apply(&scene->groups[SCENE_BAKE], gw_bake_params_table(), params);
}

void scene_upgrade(struct scene *scene)
{
    struct scene newest = *scene;
    newest.version = SCENE_VERSION;
    for (uint32_t group = 0; group < SCENE_GROUP_COUNT; group++) {
        const gw_param_table *table = scene_group_table(group);
        struct scene_params in_force = {0}, defaults = {0};
        scene_group_defaults(scene, group, in_force.words);
        scene_params_apply(&scene->groups[group], table, in_force.words);
        scene_group_defaults(&newest, group, defaults.words);
        /* A capacity that is given is never sized from the scene, even at its default. */
        if (group != SCENE_CONFIG) {
            scene_params_differ(&newest.groups[group], table, in_force.words, defaults.words);
        }
    }
    *scene = newest;
}
