/* Turns a script's actions into calls on the world. */
#include "game/internal.h"
#include "scene/vector.h"

/* The share of its height from which a character throws. */
#define HAND_HEIGHT 0.75f

static gw_result check_alive(const struct game *game, uint32_t thing, gw_error *error)
{
    if (game->things[thing].alive) {
        return GW_OK;
    }
    return game_refuse(error, GW_ERROR_STALE, "\"%s\" is %s", game->scene->things[thing].name,
                       game->things[thing].handle ? "gone by then" : "absent until an \"add\"");
}

static gw_vec3 point_of(const struct game *game, const struct scene_place *place)
{
    return place->kind == SCENE_AT_THING ? game->things[place->thing].pose.position
                                         : game_snap_to_floor(game, place->point);
}

gw_vec3 game_hand(const struct game *game, const struct scene_place *place)
{
    gw_character_params params;
    bool character = place->kind == SCENE_AT_THING &&
                     game->scene->things[place->thing].kind == SCENE_CHARACTER &&
                     game_get_params(game, place->thing, &params);
    return vec_raise(point_of(game, place), character ? HAND_HEIGHT * params.height : 0);
}

gw_bolt_end game_bolt_end(const struct game *game, const struct scene_place *place)
{
    gw_target_id target = place->kind == SCENE_AT_THING ? game->things[place->thing].target : 0;
    return target ? (gw_bolt_end){.target = target} : (gw_bolt_end){game_hand(game, place), 0};
}

static union any_params own_params(const struct game *game, uint32_t group,
                                   const struct scene_params *given)
{
    return params_over(scene_group_table(group), &game->internal->progress.groups[group], given);
}

static gw_fire_impact impact_of(struct game *game, const struct scene_action *action)
{
    gw_fire_impact impact = {action->position, action->normal, action->direction};
    bool meant_for_a_ceiling = action->normal.y < 0 || action->direction.y > 0;
    if (meant_for_a_ceiling) {
        return impact;
    }
    struct floor_snap snap = game_find_floor_snap(game, action->position, FLOOR_SNAP_DEPTH);
    if (snap.doubtful_depth > 0) {
        game_warn(game,
                  "%s: script[%u].position: is %.3f m under the floor, so the fire stays there",
                  game->scene->path, action->entry, snap.doubtful_depth);
    }
    impact.position = snap.position;
    return impact;
}

static gw_result start_fire(struct game *game, const struct scene_action *action, gw_error *error)
{
    gw_fire_system *fire = gw_world_fire(game->world);
    gw_fire_params params = own_params(game, SCENE_FIRE_DEFAULTS, &action->params).fire;
    if (action->verb == SCENE_IGNITE) {
        gw_fire_impact impact = impact_of(game, action);
        return gw_fire_ignite(fire, &params, &impact, NULL, error);
    }
    return gw_fire_throw(fire, &params, game_hand(game, &action->from), action->velocity, NULL,
                         error);
}

static gw_result start_lightning(struct game *game, const struct scene_action *action,
                                 gw_error *error)
{
    gw_lightning_system *lightning = gw_world_lightning(game->world);
    gw_bolt_end from = game_bolt_end(game, &action->from);
    gw_bolt_end to = game_bolt_end(game, &action->to);
    if (action->verb == SCENE_BOLT) {
        gw_bolt_params bolt = own_params(game, SCENE_BOLT_DEFAULTS, &action->params).bolt;
        return gw_lightning_bolt(lightning, &bolt, &from, &to, NULL, error);
    }
    gw_chain_params chain = own_params(game, SCENE_CHAIN_DEFAULTS, &action->params).chain;
    gw_bolt_params bolt = own_params(game, SCENE_BOLT_DEFAULTS, &action->bolt).bolt;
    return gw_lightning_chain(lightning, &chain, &bolt, &from, to.target, NULL, error);
}

static gw_result tend_grass(struct game *game, const struct scene_action *action, gw_error *error)
{
    gw_grass_system *grass = gw_world_grass(game->world);
    gw_vec3 center = game_snap_to_floor(game, action->position);
    gw_vec3 half = {action->radius, fmaxf(action->radius, 1), action->radius};
    gw_box square = {vec_step(center, half, -1), vec_step(center, half, 1)};
    switch (action->verb) {
    case SCENE_CUT:
        return gw_grass_cut(grass, center, action->radius, error);
    case SCENE_BURN:
        return gw_grass_burn(grass, center, action->radius, error);
    case SCENE_BLAST:
        return gw_grass_blast(grass, center, action->radius, error);
    case SCENE_CLEAR:
        return gw_grass_clear(grass, &square, NULL, error);
    default:
        return gw_grass_regrow(grass, &square, NULL, error);
    }
}

static gw_result probe(struct game *game, gw_vec3 position, gw_error *error)
{
    gw_vec3 meant = game_snap_to_floor(game, position);
    float delay;
    gw_grass_sample grass;
    gw_result result =
        gw_fire_forecast_point(gw_world_fire(game->world), meant, 0, 0, &delay, error);
    if (result == GW_OK) {
        result = gw_grass_sample_at(gw_world_grass(game->world), meant, 0, &grass, error);
    }
    struct game_event *event = result == GW_OK ? game_add_event(game, GAME_EVENT_PROBE) : NULL;
    if (event) {
        event->core.position = position;
        event->probe = (struct game_probe){delay == 0, grass.pressed, grass.cut, grass.burnt};
    }
    return result;
}

static gw_result act_on_who(struct game *game, const struct scene_action *action, gw_error *error)
{
    gw_jump_system *jump = gw_world_jump(game->world);
    uint32_t handle = game->things[action->who].handle;
    switch (action->verb) {
    case SCENE_JUMP:
        return action->to.kind == SCENE_NOWHERE
                   ? gw_character_jump(jump, handle, error)
                   : gw_character_jump_to(jump, handle, point_of(game, &action->to), error);
    case SCENE_MOVE:
        return thing_move(game, action->who, action->velocity, error);
    case SCENE_TURN:
        return gw_character_set_facing(jump, handle, action->direction, error);
    case SCENE_SPIN:
        game->things[action->who].spin = action->velocity;
        return GW_OK;
    case SCENE_PLACE:
        return thing_place(game, action->who, action->position, action->velocity, error);
    case SCENE_SET:
        return thing_set(game, action->who, action->stage, &action->params, error);
    default:
        return thing_remove(game, action->who, error);
    }
}

static gw_result tune(struct game *game, const struct scene_action *action, gw_error *error)
{
    union any_params values = own_params(game, action->group, &action->params);
    gw_result result = game_set_group(game, action->group, &values, error);
    if (result == GW_OK && action->group == SCENE_RULES) {
        game_find_targets(game);
    }
    return result;
}

gw_result game_perform(struct game *game, const struct scene_action *action, gw_error *error)
{
    if ((action->from.kind == SCENE_AT_THING && check_alive(game, action->from.thing, error)) ||
        (action->to.kind == SCENE_AT_THING && check_alive(game, action->to.thing, error))) {
        return GW_ERROR_STALE;
    }
    switch (action->verb) {
    case SCENE_IGNITE:
    case SCENE_THROW:
        return start_fire(game, action, error);
    case SCENE_SMOKE:
        return gw_fire_smoke(gw_world_fire(game->world), game_snap_to_floor(game, action->position),
                             action->radius, error);
    case SCENE_BOLT:
    case SCENE_CHAIN:
        return start_lightning(game, action, error);
    case SCENE_CUT:
    case SCENE_BURN:
    case SCENE_CLEAR:
    case SCENE_REGROW:
    case SCENE_BLAST:
        return tend_grass(game, action, error);
    case SCENE_TUNE:
        return tune(game, action, error);
    case SCENE_ADD:
        return thing_add(game, action->who, error);
    case SCENE_PROBE:
        return probe(game, action->position, error);
    default:
        return check_alive(game, action->who, error) ? GW_ERROR_STALE
                                                     : act_on_who(game, action, error);
    }
}
