#include "render/studio.h"

#include "render/canvas.h"

#include <SDL.h>

struct studio {
    SDL_Window *window;
    SDL_GLContext context;
    renderer *renderer;
    canvas picture;
    uint8_t pixels[];
};

static bool open_context(studio *self, struct problem *problem)
{
    /* SDL would turn Ctrl-C into an event, which nothing here reads. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_VideoInit("offscreen") == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
        self->window = SDL_CreateWindow("", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    }
    self->context = self->window ? SDL_GL_CreateContext(self->window) : NULL;
    return self->context ||
           problem_set(problem,
                       "cannot start OpenGL ES 3.0, which needs EGL and a driver such as Mesa: %s",
                       SDL_GetError());
}

studio *studio_create(struct game *game, render_quality quality, int width, int height,
                      struct problem *problem)
{
    studio *self = calloc(1, sizeof *self + 4 * (size_t)width * (size_t)height);
    if (!self) {
        problem_describe(problem, "out of memory for %dx%d pixels", width, height);
        return NULL;
    }
    if (open_context(self, problem) &&
        (canvas_resize(&self->picture, width, height, GL_RGBA8, 0) ||
         problem_set(problem, "the graphics driver cannot draw %dx%d pixels", width, height))) {
        self->renderer = renderer_create(game, quality, problem);
    }
    if (!self->renderer) {
        studio_destroy(self);
        return NULL;
    }
    return self;
}

void studio_destroy(studio *self)
{
    if (!self) {
        return;
    }
    if (self->context) {
        renderer_destroy(self->renderer);
        canvas_destroy(&self->picture);
        SDL_GL_DeleteContext(self->context);
    }
    if (self->window) {
        SDL_DestroyWindow(self->window);
    }
    SDL_Quit();
    free(self);
}

static void flip_rows(uint8_t *pixels, size_t row_bytes, size_t rows)
{
    for (size_t row = 0; row < rows / 2; row++) {
        uint8_t *upper = pixels + row * row_bytes, *lower = pixels + (rows - 1 - row) * row_bytes;
        for (size_t i = 0; i < row_bytes; i++) {
            uint8_t byte = upper[i];
            upper[i] = lower[i];
            lower[i] = byte;
        }
    }
}

const uint8_t *studio_shoot(studio *self, const render_shot *shot, struct problem *problem)
{
    render_shot here = *shot;
    here.framebuffer = self->picture.framebuffer;
    here.width = self->picture.width;
    here.height = self->picture.height;
    if (!renderer_draw(self->renderer, &here, problem)) {
        return NULL;
    }
    glReadPixels(0, 0, here.width, here.height, GL_RGBA, GL_UNSIGNED_BYTE, self->pixels);
    GLenum error = glGetError();
    if (error != GL_NO_ERROR) {
        problem_describe(problem, "drawing failed with OpenGL error 0x%04X%s", error,
                         error == GL_OUT_OF_MEMORY ? ", out of memory" : "");
        return NULL;
    }
    flip_rows(self->pixels, 4 * (size_t)here.width, (size_t)here.height);
    return self->pixels;
}
