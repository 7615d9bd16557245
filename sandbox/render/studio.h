/* Takes pictures of a game with no display. */
#ifndef SANDBOX_RENDER_STUDIO_H
#define SANDBOX_RENDER_STUDIO_H

#include "render/renderer.h"

typedef struct studio studio;

/* Makes a GL context of its own current, so there is one at a time. NULL on failure. */
studio *studio_create(struct game *game, render_quality quality, int width, int height,
                      struct problem *problem);
void studio_destroy(studio *self);

/*
 * Draws a shot, whatever its framebuffer and size, and returns sRGB pixels of four bytes from the
 * top row down. They last until the next call. NULL on failure.
 */
const uint8_t *studio_shoot(studio *self, const render_shot *shot, struct problem *problem);

#endif
