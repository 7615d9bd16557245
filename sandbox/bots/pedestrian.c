/* A passer-by, who strolls about and runs from holes. */
#include "bots/steering.h"

#include <math.h>

#define STROLLING_TICKS 240u
#define RESTING_SHARE 0.2f
#define ALARM_WITHIN 3.5f /* Of a rim, in metres. */
#define HALF_WIDTH 0.3f

gw_vec3 bot_pedestrian_velocity(const bot_view *view, gw_vec3 feet, uint32_t seed, float speed)
{
    gw_vec3 escape = {0, 0, 0};
    for (uint32_t i = 0; i < view->opening_count; i++) {
        bot_opening hole = view->openings[i];
        if (fabsf(hole.position.x - feet.x) > ALARM_WITHIN + hole.radius || hole.radius == 0) {
            continue;
        }
        float distance;
        gw_vec3 away = bot_way(hole.position, feet, &distance);
        float urgency = ALARM_WITHIN + hole.radius - distance;
        if (urgency > 0 && fabsf(hole.position.y - feet.y) < 1 + 0.3f * distance) {
            escape = (gw_vec3){escape.x + urgency * away.x, 0, escape.z + urgency * away.z};
        }
    }
    if (escape.x != 0 || escape.z != 0) {
        return bot_go_round(view, feet, escape, HALF_WIDTH, speed);
    }
    bool rests = bot_chance(~seed, (view->tick + 37 * seed) / STROLLING_TICKS) < RESTING_SHARE;
    gw_vec3 heading = bot_whim(view, seed, STROLLING_TICKS);
    float pace = rests ? 0 : speed / 3;
    return (gw_vec3){heading.x * pace, 0, heading.z * pace};
}
