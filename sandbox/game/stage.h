/* Adds to the scene of a game that has its level and is not yet started. */
#ifndef SANDBOX_GAME_STAGE_H
#define SANDBOX_GAME_STAGE_H

#include "game/game.h"

/* Puts a character and all five mechanics on a bare level, to meet in one picture. */
bool stage_show(struct game *game, struct problem *problem);

/* Gives a scene with no character or no hole one, near its action, where there is floor for it. */
bool stage_player(struct game *game, struct problem *problem);

#endif
