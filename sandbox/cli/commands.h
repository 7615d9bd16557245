/* The commands that need no GL. Each returns the program's exit status. */
#ifndef SANDBOX_CLI_COMMANDS_H
#define SANDBOX_CLI_COMMANDS_H

#include "cli/arguments.h"
#include "game/game.h"

int sim_command(const struct arguments *arguments, const struct game_options *options);
int inspect_command(const struct arguments *arguments);

#endif
