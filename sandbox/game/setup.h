/*
 * The steps of game_create, for callers that write the scene after its level is loaded. A loaded
 * game can be started and stopped any number of times while its scene is drafted.
 */
#ifndef SANDBOX_GAME_SETUP_H
#define SANDBOX_GAME_SETUP_H

#include "game/game.h"

/* Loads the scene's level and nothing else. Takes over `scene`, even when it fails. */
struct game *game_load(struct scene *scene, const struct game_options *options,
                       struct problem *problem);

/* Reads or bakes the navmesh, in place of any that the game has. */
bool game_load_navmesh(struct game *game, struct problem *problem);

/* Makes the world and its things from the scene as it is now. game_stop follows, even a failure. */
bool game_start(struct game *game, struct problem *problem);
void game_stop(struct game *game);

/* Starts the game for good, once its scene is complete. */
bool game_begin(struct game *game, struct problem *problem);

#endif
