/* What holes and pedestrians share: chance without state, and a way round walls. */
#ifndef SANDBOX_BOTS_STEERING_H
#define SANDBOX_BOTS_STEERING_H

#include "bots/bots.h"

#include <math.h>
#include <stdbool.h>

/* From 0 up to 1, and the same for the same two numbers. */
float bot_chance(uint32_t first, uint32_t second);

/* A level unit vector that changes every `ticks`. */
gw_vec3 bot_whim(const bot_view *view, uint32_t seed, uint32_t ticks);

/* The level vector between two points, and its length. */
static inline gw_vec3 bot_way(gw_vec3 from, gw_vec3 to, float *distance)
{
    gw_vec3 way = {to.x - from.x, 0, to.z - from.z};
    *distance = sqrtf(way.x * way.x + way.z * way.z);
    return *distance > 1e-6f ? (gw_vec3){way.x / *distance, 0, way.z / *distance}
                             : (gw_vec3){1, 0, 0};
}

/* Whether something of this half width can go `distance` along the unit vector, past no wall. */
bool bot_way_is_open(const bot_view *view, gw_vec3 from, gw_vec3 heading, float distance,
                     float half_width);

/* `speed` along the open heading that is nearest to `wish`, which need not be of unit length. */
gw_vec3 bot_go_round(const bot_view *view, gw_vec3 from, gw_vec3 wish, float half_width,
                     float speed);

#endif
