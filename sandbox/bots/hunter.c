/*
 * A hole that plays by itself. It has no memory, so two things stand in for one: its own velocity,
 * which favours the meal that it was already heading for, and the clock, by which it overlooks a
 * different share of the meals every few seconds. That frees it from one that it cannot get at.
 */
#include "bots/steering.h"

#include <math.h>

#define THINKING_TICKS 8u /* It keeps its velocity in between. */
#define OVERLOOKING_TICKS 150u
#define OVERLOOKED_SHARE 0.25f
#define ROAMING_TICKS 180u
#define MEALS 12u
#define WARY_WITHIN 4.0f /* Of the rim of a hole that could swallow it, in metres. */

/* Adds up the ways from each threat, the nearest counting most. False when there is none. */
static bool find_escape(const bot_view *view, gw_hole_id hole, const gw_hole_state *own,
                        gw_vec3 *escape)
{
    bool found = false;
    for (uint32_t i = 0; i < view->opening_count; i++) {
        uint32_t is_threat = 0;
        bot_opening rival = view->openings[i];
        if (gw_hole_can_swallow(view->holes, rival.hole, hole, &is_threat, NULL) != GW_OK ||
            !is_threat) {
            continue;
        }
        float distance;
        gw_vec3 away = bot_way(rival.position, own->position, &distance);
        float urgency = WARY_WITHIN + rival.radius - distance;
        if (urgency > 0) {
            *escape = (gw_vec3){escape->x + urgency * away.x, 0, escape->z + urgency * away.z};
            found = true;
        }
    }
    return found;
}

/* What a meal is worth for the way there. What runs away is worth less. */
static float appeal_of(const gw_hole_state *own, const gw_meal *meal, gw_vec3 heading, float speed)
{
    float onward = (heading.x * own->velocity.x + heading.z * own->velocity.z) / speed;
    float way = fmaxf(meal->distance - own->radius, 0) + 1.5f;
    return sqrtf(meal->score) * (meal->thing.kind == GW_THING_BODY ? 1 : 0.6f) * (2 + onward) /
           (way * way);
}

static bool choose_meal(const bot_view *view, gw_hole_id hole, const gw_hole_state *own,
                        float range, float speed, gw_meal *chosen)
{
    gw_meal meals[MEALS];
    uint32_t count = 0;
    gw_hole_find_meals(view->holes, hole, range, MEALS, meals, MEALS, &count, NULL);
    float most = 0;
    for (const gw_meal *meal = meals; meal < meals + count; meal++) {
        float distance;
        gw_vec3 heading = bot_way(own->position, meal->position, &distance);
        float appeal = appeal_of(own, meal, heading, speed);
        if (appeal > most &&
            bot_chance(meal->thing.id + meal->hole + hole, view->tick / OVERLOOKING_TICKS) >=
                OVERLOOKED_SHARE &&
            bot_way_is_open(view, own->position, heading, distance, 0.9f * own->radius)) {
            most = appeal;
            *chosen = *meal;
        }
    }
    return most > 0;
}

gw_vec3 bot_hole_velocity(const bot_view *view, gw_hole_id hole, float speed)
{
    gw_hole_state own;
    if (gw_hole_get_state(view->holes, hole, &own, NULL) != GW_OK || own.closed || speed <= 0) {
        return (gw_vec3){0, 0, 0};
    }
    if ((view->tick + hole) % THINKING_TICKS) {
        return own.velocity;
    }
    gw_vec3 escape = {0, 0, 0};
    if (find_escape(view, hole, &own, &escape)) {
        return bot_go_round(view, own.position, escape, own.radius, speed);
    }
    gw_meal meal = {0};
    if (!choose_meal(view, hole, &own, own.radius + 5, speed, &meal) &&
        !choose_meal(view, hole, &own, own.radius + 20, speed, &meal)) {
        return bot_go_round(view, own.position, bot_whim(view, hole, ROAMING_TICKS), own.radius,
                            speed);
    }
    /* It slows down under a prop, to give that time to fall. */
    float distance;
    gw_vec3 heading = bot_way(own.position, meal.position, &distance);
    speed = meal.thing.kind == GW_THING_BODY ? fminf(speed, 5 * distance) : speed;
    return (gw_vec3){heading.x * speed, 0, heading.z * speed};
}
