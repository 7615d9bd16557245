/*
 * Holes that hunt and pedestrians that flee. Each call works out a velocity from the world as it is
 * and keeps nothing, so a rollback needs no state of theirs. Call them before each step.
 */
#ifndef SANDBOX_BOTS_BOTS_H
#define SANDBOX_BOTS_BOTS_H

#include <groundwork/hole.h>

/* What every bot can see. */
typedef struct bot_view {
    const gw_space *space;
    const gw_hole_system *holes;
    const gw_hole_id *all_holes; /* The players' and the bots'. Dead handles are skipped. */
    uint32_t hole_count;
    uint32_t tick;
} bot_view;

/* Runs from a hole that could swallow it, or else heads for the best meal that it can reach. */
gw_vec3 bot_hole_velocity(const bot_view *view, gw_hole_id hole, float speed);

/* Strolls at a third of `speed`, and runs from an open hole that is near. `seed` tells them apart.
 */
gw_vec3 bot_pedestrian_velocity(const bot_view *view, gw_vec3 feet, uint32_t seed, float speed);

#endif
