/* Opens the file that the user names, as a game that is ready to run. */
#ifndef SANDBOX_LAUNCH_LAUNCH_H
#define SANDBOX_LAUNCH_LAUNCH_H

#include "game/game.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Judges by the extension. Any other file is taken for a scene. */
bool game_is_level_file(const char *path);

/* A scene's file, or an empty scene on a bare level with the options laid over it. */
struct scene *launch_read_scene(const char *path, const struct game_options *options,
                                struct problem *problem);

/* Opens a scene, or a bare level on which all five mechanics are shown. `options` may be NULL. */
struct game *game_open(const char *path, const struct game_options *options,
                       struct problem *problem);

#ifdef __cplusplus
}
#endif
#endif
