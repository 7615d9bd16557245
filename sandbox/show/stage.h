/* Adds to the scene of a game that has its level and is not yet started. */
#ifndef SANDBOX_SHOW_STAGE_H
#define SANDBOX_SHOW_STAGE_H

#include "game/game.h"

/* Puts a character and all five mechanics on a bare level, to meet in one picture. */
bool stage_show(struct game *game, struct problem *problem);

#endif
