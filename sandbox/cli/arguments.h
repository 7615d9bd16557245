/* The command line. */
#ifndef SANDBOX_CLI_ARGUMENTS_H
#define SANDBOX_CLI_ARGUMENTS_H

#include "game/game.h"

enum command {
    COMMAND_PLAY,
    COMMAND_RENDER,
    COMMAND_SIM,
    COMMAND_INSPECT,
    COMMAND_HELP,
    COMMAND_VERSION
};

enum {
    MAX_PATTERN_OPTIONS = 256
};

struct arguments {
    enum command command;
    const char *file; /* NULL only for `play`. */
    const char *output;
    const char *save, *save_game;
    bool has_at;
    double at;
    uint32_t width, height; /* 0 when not given. */
    double fps;             /* 0 when not given. */
    uint32_t quality;       /* 0 when not given. */
    uint32_t threads;       /* 0 when not given. */
    bool trace;
    bool reach, has_from;
    gw_vec3 from;
    bool has_import;
    gw_import_params import;
    gw_import_rule rules[MAX_PATTERN_OPTIONS];
    gw_import_choices choices; /* It points to `rules`. */
};

extern const char usage_text[];

/* False for wrong usage. */
bool arguments_parse(int count, char **words, struct arguments *arguments, struct problem *problem);

/* They point into `arguments`. */
struct game_options arguments_game_options(const struct arguments *arguments);

#endif
