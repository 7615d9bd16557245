/* PNG and animated WebP files, from pixels as studio_shoot returns them. */
#ifndef SANDBOX_RENDER_PICTURES_H
#define SANDBOX_RENDER_PICTURES_H

#include "scene/problem.h"

#include <stdint.h>

/* The file is replaced whole or not at all, as an animation's is. */
bool png_save(const char *path, const uint8_t *pixels, int width, int height,
              struct problem *problem);

typedef struct animation animation;

/* `quality` is WebP's, from 0 to 100. NULL when out of memory. */
animation *animation_create(int width, int height, double fps, float quality);
void animation_destroy(animation *self);

bool animation_add(animation *self, const uint8_t *pixels, struct problem *problem);
bool animation_save(animation *self, const char *path, struct problem *problem);

#endif
