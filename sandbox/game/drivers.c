/* What moves things between the script's actions: velocities, lifts, bots and chases. */
#include "bots/bots.h"
#include "game/internal.h"
#include "scene/vector.h"

/* In metres a second. */
#define LIFT_SPEED 2.0f
#define HOLE_SPEED 3.6f
#define FLEEING_SPEED 4.0f

/* A chase looks at its quarry this often, and changes its goal once that is so far off. */
#define CHASE_SECONDS 0.4
#define CHASE_SLACK 0.75f

static void carry(struct game *game, uint32_t index)
{
    struct game_thing *thing = &game->things[index];
    if (vec_is_zero(thing->velocity) && vec_is_zero(thing->spin)) {
        return;
    }
    float seconds = 1 / (float)game->tick_rate;
    gw_vec3 turned = vec_step(thing->angles, thing->spin, seconds);
    thing->angles = (gw_vec3){fmodf(turned.x, 720), fmodf(turned.y, 720), fmodf(turned.z, 720)};
    gw_pose pose = {vec_step(thing->pose.position, thing->velocity, seconds),
                    quat_from_degrees(thing->angles)};
    /* This fails only at the limit of coordinates, where the thing then stays. */
    thing_set_pose(game, index, &pose, NULL);
}

/* A lift that would crush somebody is held back by the library, and then turns round. */
static void steer_lift(struct game *game, uint32_t index)
{
    const struct scene_thing *given = &game->scene->things[index];
    struct game_thing *lift = &game->things[index];
    lift->velocity = (gw_vec3){0};
    lift->returning ^= lift->blocked;
    lift->blocked = false;
    if (lift->rested < game_tick_at(game, given->wait)) {
        lift->rested++;
        return;
    }
    gw_vec3 end = vec_step(given->position, given->travel, lift->returning ? 0 : 1);
    gw_vec3 way = vec_between(lift->pose.position, end);
    float speed = given->speed > 0 ? given->speed : LIFT_SPEED;
    float rate = fminf(speed / fmaxf(vec_length(way), 1e-6f), (float)game->tick_rate);
    lift->velocity = vec_times(way, rate);
    if (rate == (float)game->tick_rate) {
        lift->returning = !lift->returning;
        lift->rested = 0;
    }
}

float game_hole_speed(const struct game *game, uint32_t hole, float scale)
{
    gw_hole_state state = {0};
    gw_hole_get_state(gw_world_hole(game->world), game->things[hole].handle, &state, NULL);
    float given = game->scene->things[hole].speed;
    return (given > 0 ? given : HOLE_SPEED * scale) + state.radius / 2;
}

static void steer_bot(struct game *game, const bot_view *view, uint32_t index)
{
    const struct scene_thing *given = &game->scene->things[index];
    const struct game_thing *bot = &game->things[index];
    gw_vec3 velocity =
        given->kind == SCENE_HOLE
            ? bot_hole_velocity(view, bot->handle, game_hole_speed(game, index, 1))
            : bot_pedestrian_velocity(view, bot->pose.position, bot->handle + game->scene->seed,
                                      given->speed > 0 ? given->speed : FLEEING_SPEED);
    thing_move(game, index, velocity, NULL);
}

/* Where the quarry stands, or will when it has landed. */
static gw_vec3 goal_of(const struct game *game, uint32_t quarry)
{
    gw_character_state state = {0};
    if (game->scene->things[quarry].kind == SCENE_CHARACTER) {
        gw_character_get_state(gw_world_jump(game->world), game->things[quarry].handle, 1, &state,
                               NULL);
    }
    return state.airborne ? state.arc.to : game->things[quarry].pose.position;
}

static bool has_caught_up(const struct game *game, const gw_character_state *chaser, gw_vec3 goal,
                          float reach)
{
    gw_hit wall = {0};
    float chest = chaser->height / 2;
    return vec_length(vec_between(chaser->position, goal)) <= reach &&
           gw_space_raycast(gw_world_space(game->world), vec_raise(chaser->position, chest),
                            vec_raise(goal, chest), &wall, NULL) == GW_OK &&
           !wall.hit;
}

static void chase(struct game *game, uint32_t index)
{
    struct game_thing *chaser = &game->things[index];
    gw_jump_system *jump = gw_world_jump(game->world);
    gw_character_state own;
    if (!game->things[chaser->quarry - 1].alive ||
        gw_character_get_state(jump, chaser->handle, 1, &own, NULL) != GW_OK) {
        return;
    }
    gw_vec3 goal = goal_of(game, chaser->quarry - 1);
    if (has_caught_up(game, &own, goal, chaser->route.goal_radius)) {
        if (own.going) {
            gw_character_stop(jump, chaser->handle, NULL);
        }
        return;
    }
    /* Chasers take turns, so that their searches do not all fall in one tick. */
    bool looks = (game_tick(game) + chaser->handle) % game_tick_at(game, CHASE_SECONDS) == 0;
    bool moved = vec_length(vec_between(chaser->goal, goal)) > CHASE_SLACK;
    bool left_behind = !own.going && vec_length(vec_between(own.position, goal)) >
                                         chaser->route.goal_radius + CHASE_SLACK;
    if (looks && (moved || left_behind) &&
        gw_character_go(jump, chaser->handle, &chaser->route, goal, NULL) == GW_OK) {
        chaser->goal = goal;
    }
}

static bot_view view_for_bots(const struct game *game, bot_opening openings[SCENE_MAX_HOLES])
{
    bot_view view = {.space = gw_world_space(game->world),
                     .holes = gw_world_hole(game->world),
                     .openings = openings,
                     .tick = game_tick(game)};
    for (uint32_t i = 0; i < game->scene->thing_count && view.opening_count < SCENE_MAX_HOLES;
         i++) {
        if (game->scene->things[i].kind == SCENE_HOLE && game->things[i].alive) {
            openings[view.opening_count++] = bot_see_hole(view.holes, game->things[i].handle);
        }
    }
    return view;
}

void game_drive_things(struct game *game)
{
    bot_opening openings[SCENE_MAX_HOLES];
    bot_view view = view_for_bots(game, openings);
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        const struct scene_thing *given = &game->scene->things[i];
        struct game_thing *thing = &game->things[i];
        thing->before = thing->pose;
        if (!thing->alive) {
            continue;
        }
        if (thing->quarry) {
            chase(game, i);
        } else if (given->bot && !thing->commanded) {
            steer_bot(game, &view, i);
        } else if (!vec_is_zero(given->travel) && !thing->commanded) {
            steer_lift(game, i);
        }
        if (given->kind == SCENE_PART || given->kind == SCENE_TARGET) {
            carry(game, i);
        }
    }
}
