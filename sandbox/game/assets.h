/* Reads the shaders that come with the program, from any working directory. */
#ifndef SANDBOX_GAME_ASSETS_H
#define SANDBOX_GAME_ASSETS_H

#include "scene/files.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The text of an asset such as "shaders/host.glsl", to be freed; NULL when it cannot be read. */
char *asset_read(const char *name, struct problem *problem);

#ifdef __cplusplus
}
#endif
#endif
