/* The defaults that differ between the versions of the format. */
#include "scene/schema.h"

#include <groundwork/groundwork.h>
#include <math.h>
#include <string.h>

/* One navmesh serves them all, so it goes wherever any of them can. */
static void fit_bake_to_characters(const struct scene *scene, gw_bake_params *bake)
{
    gw_character_params nimblest = GW_CHARACTER_PARAMS_DEFAULT;
    bool first = true;
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        if (scene->things[i].kind != SCENE_CHARACTER) {
            continue;
        }
        gw_character_params own = GW_CHARACTER_PARAMS_DEFAULT;
        scene_params_apply(&scene->things[i].params, gw_character_params_table(), &own);
        nimblest.radius = first ? own.radius : fminf(nimblest.radius, own.radius);
        nimblest.height = first ? own.height : fminf(nimblest.height, own.height);
        nimblest.step_height =
            first ? own.step_height : fmaxf(nimblest.step_height, own.step_height);
        first = false;
    }
    gw_bake_params_fit(&nimblest, bake, NULL);
}

void scene_group_defaults(const struct scene *scene, uint32_t group, void *whole)
{
    const gw_param_table *table = scene_group_table(group);
    memcpy(whole, table->defaults, table->size);
    if (scene->version >= 2 && group == SCENE_RULES) {
        gw_rule_params_preset(GW_PRESET_DYNAMIC, whole, NULL);
    } else if (scene->version >= 2 && group == SCENE_BAKE) {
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
