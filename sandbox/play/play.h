/* `groundwork play`: a scene as a game in a window. */
#ifndef SANDBOX_PLAY_PLAY_H
#define SANDBOX_PLAY_PLAY_H

#include "game/game.h"

/* Whether a window can be opened where someone would see it. */
bool play_has_display(void);

/* Plays until the window is closed, and returns the exit status. */
int play_command(const char *path, const struct game_options *options);

#endif
