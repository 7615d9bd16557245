/* Grass follows the ground that it grows on. */
#ifndef GW_GRASS_FOOTING_H
#define GW_GRASS_FOOTING_H

#include "grass/field.h"

/*
 * Reads the space's changes, once a step. A part that has gone takes its fields. A tile of level
 * that has gone uproots the tufts on it, and they return as they were when there is ground again.
 */
void gw_grass_follow_ground(gw_grass_system *system);

#endif
