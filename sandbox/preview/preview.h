/* Adds to the scene of a game that has its level and is not yet started. */
#ifndef SANDBOX_PREVIEW_PREVIEW_H
#define SANDBOX_PREVIEW_PREVIEW_H

#include "game/game.h"

/* Puts a character and all five mechanics on a bare level, to meet in one picture. */
bool preview_generate(struct game *game, struct problem *problem);

#endif
