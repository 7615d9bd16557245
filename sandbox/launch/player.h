/* Makes any scene playable. */
#ifndef SANDBOX_LAUNCH_PLAYER_H
#define SANDBOX_LAUNCH_PLAYER_H

#include "game/game.h"

/* Gives a scene with no character or no hole one, near its action, where there is floor for it. */
bool add_player(struct game *game, struct problem *problem);

#endif
