/* The groups of parameters that belong to no one thing, as they are in force. */
#include "game/internal.h"

#include <string.h>

union any_params params_over(const gw_param_table *table, const union any_params *base,
                             const struct scene_params *given)
{
    union any_params params = {0};
    memcpy(&params, base ? base : table->defaults, table->size);
    scene_params_apply(given, table, &params);
    return params;
}

union any_params group_at_start(const struct scene *scene, uint32_t group)
{
    union any_params defaults = {0};
    scene_group_defaults(scene, group, &defaults);
    return params_over(scene_group_table(group), &defaults, &scene->groups[group]);
}

void game_get_group(const struct game *game, uint32_t group, void *whole)
{
    memcpy(whole, &game->internal->progress.groups[group], scene_group_table(group)->size);
}

gw_result game_set_group(struct game *game, uint32_t group, const union any_params *values,
                         gw_error *error)
{
    gw_result result;
    if (group == SCENE_RULES) {
        result = gw_world_set_rules(game->world, &values->rules, error);
    } else if (group == SCENE_FIRE_SYSTEM && gw_world_fire(game->world)) {
        result = gw_fire_system_set_params(gw_world_fire(game->world), &values->fire_system, error);
    } else if (group == SCENE_LIGHTNING_SYSTEM && gw_world_lightning(game->world)) {
        result = gw_lightning_system_set_params(gw_world_lightning(game->world),
                                                &values->lightning_system, error);
    } else {
        result = gw_params_check(scene_group_table(group), values, error);
    }
    if (result == GW_OK) {
        game->internal->progress.groups[group] = *values;
        game->look = game->internal->progress.groups[SCENE_LOOK_GROUP].look;
    }
    return result;
}
