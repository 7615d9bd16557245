/* The lines that `groundwork sim` writes to standard output. docs/scenes.md lists their fields. */
#ifndef SANDBOX_CLI_EVENT_LINES_H
#define SANDBOX_CLI_EVENT_LINES_H

#include "game/game.h"

void print_events(const struct game *game);
void print_poses(const struct game *game);

/* The scores of a timed round, and the hash. */
void print_end(const struct game *game);

#endif
