/*
 * The preview on a bare level. A fire climbs the wall; a character runs through grass, leaps, and
 * casts lightning at two dummies; a hole slides under a stack of crates.
 */
#ifndef SANDBOX_PREVIEW_SCRIPT_H
#define SANDBOX_PREVIEW_SCRIPT_H

#include "game/game.h"
#include "preview/placement.h"

/* In seconds. */
#define STRIDE_TIME 0.5
#define FLIGHT_TIME 0.9
#define HOLE_START 1.1
#define HOLE_TIME 0.8
#define EARLIEST_POSTER (2 * STRIDE_TIME + FLIGHT_TIME / 2)

/* The first of its things. */
enum {
    HERO,
    HOLE,
    FIRST_CRATE
};

/*
 * Replaces the things and the script of a scene that has one shot. All but the hole is timed to be
 * at its height at `poster`. False when out of memory.
 */
bool preview_write_script(struct game *game, const struct placement *placement, double poster);

#endif
