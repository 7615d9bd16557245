/*
 * Holes that hunt and pedestrians that flee. Each call works out a velocity from the world as it is
 * and keeps nothing, so a rollback needs no state of theirs. Call them before each step.
 */
#ifndef SANDBOX_BOTS_BOTS_H
#define SANDBOX_BOTS_BOTS_H

#include <groundwork/hole.h>

/* A hole as it is at the start of a tick. */
typedef struct bot_opening {
    gw_hole_id hole;
    gw_vec3 position;
    float radius; /* 0 for one that is closed or gone. */
} bot_opening;

bot_opening bot_see_hole(const gw_hole_system *holes, gw_hole_id hole);

/* What every bot can see. */
typedef struct bot_view {
    const gw_space *space;
    const gw_hole_system *holes;
    const bot_opening *openings; /* The players' and the bots'. */
    uint32_t opening_count;
    uint32_t tick;
} bot_view;

/* Runs from a hole that could swallow it, or else heads for the best meal that it can reach. */
gw_vec3 bot_hole_velocity(const bot_view *view, gw_hole_id hole, float speed);

/* Strolls at a third of `speed`, and runs from an open hole that is near. `seed` tells them apart.
 */
gw_vec3 bot_pedestrian_velocity(const bot_view *view, gw_vec3 feet, uint32_t seed, float speed);

#endif
