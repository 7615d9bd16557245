/* Turns a script's actions into calls on the world. */
#include "game/internal.h"
#include "scene/vector.h"

/* The share of its height from which a character throws. */
#define HAND_HEIGHT 0.75f
/* In metres: how far a probe looks for a surface, and how near a chaser comes. */
#define PROBE_REACH 1.0f
#define CHASE_DISTANCE 1.5f

enum {
    MAX_TRAIL_POURS = 2000
};

static gw_result check_alive(const struct game *game, uint32_t thing, gw_error *error)
{
    if (game->things[thing].alive) {
        return GW_OK;
    }
    const char *state = game->things[thing].handle ? "gone by then" : "absent until an \"add\"";
    return game_refuse(error, GW_ERROR_STALE, "\"%s\" is %s", game->scene->things[thing].name,
                       game->things[thing].parked_with ? "streamed out" : state);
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

/* One pour, or a row of them as far as `to`. A trail counts as poured if any of it is. */
static gw_result pour(struct game *game, const struct scene_action *action, gw_error *error)
{
    gw_pour_params params = GW_POUR_PARAMS_DEFAULT;
    params.liquid = action->liquid;
    params.radius = action->radius;
    scene_params_apply(&action->params, gw_pour_params_table(), &params);
    gw_vec3 start = game_snap_to_floor(game, action->position);
    gw_vec3 end = action->to.kind == SCENE_NOWHERE ? start : point_of(game, &action->to);
    float steps = ceilf(vec_length(vec_between(start, end)) / params.radius);
    if (steps > MAX_TRAIL_POURS) {
        return game_refuse(error, GW_ERROR_LIMIT,
                           "the trail is past the limit of %d times its radius", MAX_TRAIL_POURS);
    }
    gw_result best = GW_ERROR_NOT_FOUND;
    for (uint32_t i = 0; i <= (uint32_t)steps; i++) {
        gw_vec3 point = i ? game_snap_to_floor(game, vec_mix(start, end, (float)i / steps)) : start;
        gw_result result = gw_fire_pour(gw_world_fire(game->world), &params, point, error);
        if (result != GW_OK && best == GW_OK && result != GW_ERROR_NOT_FOUND) {
            game_warn(game, "%s: script[%u]: the trail is cut short: %s", game->scene->path,
                      action->entry, error->message);
            break;
        }
        best = best == GW_OK ? GW_OK : result;
    }
    return best;
}

static gw_result smoke(struct game *game, const struct scene_action *action, gw_error *error)
{
    gw_fire_system *fire = gw_world_fire(game->world);
    gw_vec3 centre = game_snap_to_floor(game, action->position);
    return action->duration > 0
               ? gw_fire_smoke_cloud(fire, centre, action->radius, action->duration, error)
               : gw_fire_smoke(fire, centre, action->radius, error);
}

static gw_result probe(struct game *game, gw_vec3 position, gw_error *error)
{
    gw_vec3 meant = game_snap_to_floor(game, position);
    gw_fire_system *fire = gw_world_fire(game->world);
    gw_grass_system *fields = gw_world_grass(game->world);
    float delay = -1;
    gw_grass_sample grass = {0};
    gw_surface_sample surface = {0};
    if ((fire && (gw_fire_forecast_point(fire, meant, 0, 0, &delay, error) ||
                  gw_fire_sample_surface(fire, meant, PROBE_REACH, &surface, error))) ||
        (fields && gw_grass_sample_at(fields, meant, 0, &grass, error))) {
        return error->code;
    }
    struct game_event *event = game_add_event(game, GAME_EVENT_PROBE);
    if (event) {
        event->core.position = position;
        event->probe = (struct game_probe){delay == 0,  grass.pressed, grass.cut,      grass.burnt,
                                           surface.oil, surface.wet,   surface.charred};
    }
    return GW_OK;
}

/* An order that was carried out takes a thing from its chase, its bot or its lift's round. */
static gw_result obeyed(struct game_thing *thing, gw_result result)
{
    if (result == GW_OK) {
        thing->commanded = true;
        thing->sent = false;
        thing->quarry = 0;
    }
    return result;
}

static gw_result send(struct game *game, const struct scene_action *action, gw_error *error)
{
    struct game_thing *thing = &game->things[action->who];
    gw_route_params route = GW_ROUTE_PARAMS_DEFAULT;
    gw_target_params target = GW_TARGET_PARAMS_DEFAULT;
    if (gw_target_get_params(gw_world_space(game->world), thing->target, &target, NULL) == GW_OK) {
        route.team = target.team;
    }
    route.speed = action->speed > 0 ? action->speed : route.speed;
    route.goal_radius = action->verb == SCENE_CHASE ? CHASE_DISTANCE : route.goal_radius;
    scene_params_apply(&action->params, gw_route_params_table(), &route);
    gw_vec3 goal = point_of(game, &action->to);
    gw_result result = obeyed(
        thing, gw_character_go(gw_world_jump(game->world), thing->handle, &route, goal, error));
    if (result == GW_OK) {
        thing->velocity = (gw_vec3){0};
        thing->quarry = action->verb == SCENE_CHASE ? action->to.thing + 1 : 0;
        thing->sent = action->verb == SCENE_GO;
        thing->route = route;
        thing->goal = goal;
    }
    return result;
}

static gw_result act_on_who(struct game *game, const struct scene_action *action, gw_error *error)
{
    gw_jump_system *jump = gw_world_jump(game->world);
    struct game_thing *thing = &game->things[action->who];
    switch (action->verb) {
    case SCENE_JUMP:
        return action->to.kind == SCENE_NOWHERE
                   ? gw_character_jump(jump, thing->handle, error)
                   : gw_character_jump_to(jump, thing->handle, point_of(game, &action->to), error);
    case SCENE_MOVE:
        return obeyed(thing, thing_move(game, action->who, action->velocity, error));
    case SCENE_GO:
    case SCENE_CHASE:
        return send(game, action, error);
    case SCENE_TURN:
        return gw_character_set_facing(jump, thing->handle, action->direction, error);
    case SCENE_SPIN:
        thing->spin = action->velocity;
        return GW_OK;
    case SCENE_PLACE:
        return thing_place(game, action->who, action->position, action->velocity, error);
    case SCENE_SET:
        return thing_set(game, action->who, action->stage, &action->params, error);
    case SCENE_LIGHT:
        return gw_world_ignite(game->world, thing_in_space(game, action->who),
                               own_params(game, SCENE_FIRE_DEFAULTS, &action->params).fire.teams,
                               error);
    case SCENE_DOUSE:
        return gw_world_extinguish(game->world, thing_in_space(game, action->who), action->duration,
                                   error);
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
    uint32_t missing = scene_verb_system(action->verb) &
                       ~game->internal->progress.groups[SCENE_CONFIG].config.systems;
    if (missing) {
        return game_refuse(error, GW_ERROR_UNSUPPORTED, "the scene leaves out \"%s\"",
                           scene_system_name(missing));
    }
    switch (action->verb) {
    case SCENE_IGNITE:
    case SCENE_THROW:
        return start_fire(game, action, error);
    case SCENE_SMOKE:
        return smoke(game, action, error);
    case SCENE_POUR:
        return pour(game, action, error);
    case SCENE_SAVE:
    case SCENE_LOAD:
        return game_use_slot(game, action, error);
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
