#include "bots/steering.h"

#define KNEE 0.5f       /* The height at which walls are looked for, in metres. */
#define LOOK_AHEAD 1.5f /* In metres. */

float bot_chance(uint32_t first, uint32_t second)
{
    uint32_t bits = first * 0x9E3779B9u + second;
    for (int round = 0; round < 3; round++) {
        bits = (bits ^ bits >> 15) * 0x2C1B3C6Du + first;
    }
    return (float)(bits >> 8) / 16777216.0f;
}

bot_opening bot_see_hole(const gw_hole_system *holes, gw_hole_id hole)
{
    gw_hole_state state = {0};
    gw_hole_get_state(holes, hole, &state, NULL);
    return (bot_opening){hole, state.position, state.closed ? 0 : state.radius};
}

gw_vec3 bot_whim(const bot_view *view, uint32_t seed, uint32_t ticks)
{
    uint32_t period = (view->tick + (uint32_t)(bot_chance(seed, 0) * (float)ticks)) / ticks;
    gw_vec3 to = {bot_chance(seed, 2 * period + 1), 0, bot_chance(seed, 2 * period + 2)};
    float length;
    return bot_way((gw_vec3){0.5f, 0, 0.5f}, to, &length);
}

bool bot_way_is_open(const bot_view *view, gw_vec3 from, gw_vec3 heading, float distance,
                     float half_width)
{
    for (int side = -1; side <= 1; side += 2) {
        float out = half_width * (float)side;
        gw_vec3 start = {from.x - heading.z * out, from.y + KNEE, from.z + heading.x * out};
        gw_vec3 end = {start.x + heading.x * distance, start.y, start.z + heading.z * distance};
        gw_hit hit;
        if (gw_space_raycast(view->space, start, end, &hit, NULL) != GW_OK ||
            (hit.hit && hit.normal.y < 0.7f)) {
            return false;
        }
    }
    return true;
}

static bool has_ground(const bot_view *view, gw_vec3 from, gw_vec3 heading, float distance)
{
    gw_vec3 high = {from.x + heading.x * distance, from.y + distance,
                    from.z + heading.z * distance};
    gw_hit hit;
    return gw_space_raycast(view->space, high, (gw_vec3){high.x, from.y - distance, high.z}, &hit,
                            NULL) == GW_OK &&
           hit.hit;
}

gw_vec3 bot_go_round(const bot_view *view, gw_vec3 from, gw_vec3 wish, float half_width,
                     float speed)
{
    /* The cosines and sines of turns by eighths, the least first. */
    static const float turns[8][2] = {{1, 0},  {0.7071f, 0.7071f},  {0.7071f, -0.7071f},  {0, 1},
                                      {0, -1}, {-0.7071f, 0.7071f}, {-0.7071f, -0.7071f}, {-1, 0}};
    float length;
    gw_vec3 ahead = bot_way((gw_vec3){0, 0, 0}, wish, &length);
    for (int i = 0; i < 8; i++) {
        gw_vec3 heading = {ahead.x * turns[i][0] - ahead.z * turns[i][1], 0,
                           ahead.x * turns[i][1] + ahead.z * turns[i][0]};
        if (bot_way_is_open(view, from, heading, half_width + LOOK_AHEAD, 0.9f * half_width) &&
            has_ground(view, from, heading, half_width + LOOK_AHEAD)) {
            return (gw_vec3){heading.x * speed, 0, heading.z * speed};
        }
    }
    return (gw_vec3){ahead.x * speed, 0, ahead.z * speed};
}
