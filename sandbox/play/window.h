/* The window and its OpenGL ES 3.0 context. */
#ifndef SANDBOX_PLAY_WINDOW_H
#define SANDBOX_PLAY_WINDOW_H

#include "scene/problem.h"

#include <SDL.h>

struct window {
    SDL_Window *handle;
    SDL_GLContext context;
};

/* Starts SDL too. Close it even when this fails. */
bool window_open(struct window *self, const char *scene_path, struct problem *problem);
void window_close(struct window *self);

void window_toggle_fullscreen(struct window *self);

#endif
