/*
 * From a thing to its handles and back. Each handle carries its thing's index, plus one, as the
 * library's user data.
 */
#include "game/internal.h"

gw_thing thing_in_space(const struct game *game, uint32_t index)
{
    static const uint32_t kinds[SCENE_KIND_COUNT] = {[SCENE_TILE] = GW_THING_TILE,
                                                     [SCENE_PART] = GW_THING_PART,
                                                     [SCENE_CHARACTER] = GW_THING_CHARACTER,
                                                     [SCENE_TARGET] = GW_THING_TARGET,
                                                     [SCENE_PROP] = GW_THING_BODY};
    return (gw_thing){kinds[game->scene->things[index].kind], game->things[index].handle};
}

void thing_label(struct game *game, uint32_t index)
{
    gw_thing thing = thing_in_space(game, index);
    if (thing.kind != GW_THING_NONE) {
        gw_thing_set_user_data(gw_world_space(game->world), thing, index + 1, NULL);
    } else if (game->scene->things[index].kind == SCENE_HOLE) {
        gw_hole_set_user_data(gw_world_hole(game->world), thing.id, index + 1, NULL);
    }
}

uint32_t game_thing_of(const struct game *game, gw_thing thing)
{
    uint64_t label = 0;
    gw_thing_get_user_data(gw_world_space(game->world), thing, &label, NULL);
    return label ? (uint32_t)label - 1 : SCENE_NOBODY;
}

uint32_t game_thing_of_hole(const struct game *game, gw_hole_id hole)
{
    uint64_t label = 0;
    gw_hole_get_user_data(gw_world_hole(game->world), hole, &label, NULL);
    return label ? (uint32_t)label - 1 : SCENE_NOBODY;
}

static gw_target_id target_of(struct game *game, uint32_t index)
{
    const struct game_thing *thing = &game->things[index];
    gw_target_id target = 0;
    switch (game->scene->things[index].kind) {
    case SCENE_CHARACTER:
        gw_world_character_target(game->world, thing->handle, &target, NULL);
        return target;
    case SCENE_PROP:
        gw_world_body_target(game->world, thing->handle, &target, NULL);
        return target;
    case SCENE_TARGET:
        return thing->handle;
    default:
        return thing->target;
    }
}

void thing_find_target(struct game *game, uint32_t index)
{
    gw_space *space = gw_world_space(game->world);
    struct game_thing *thing = &game->things[index];
    gw_target_id known = thing->target;
    thing->target = thing->alive ? target_of(game, index) : 0;
    gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
    if (gw_target_get_params(space, thing->target, &params, NULL) != GW_OK) {
        return;
    }
    gw_thing_set_user_data(space, (gw_thing){GW_THING_TARGET, thing->target}, index + 1, NULL);
    if (thing->target != known && game->scene->things[index].team) {
        params.team = game->scene->things[index].team;
        gw_target_set_params(space, thing->target, &params, NULL);
    }
}

void game_find_targets(struct game *game)
{
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        thing_find_target(game, i);
    }
}
