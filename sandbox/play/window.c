#include "play/window.h"

#include "play/play.h"

#include <string.h>

bool play_has_display(void)
{
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY")) {
        return false;
    }
    /* When it cannot reach the display, SDL falls back on a driver that shows nothing. */
    const char *driver = SDL_VideoInit(NULL) == 0 ? SDL_GetCurrentVideoDriver() : "dummy";
    bool seen = strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
    SDL_VideoQuit();
    return seen;
}

/* 16 by 9: two thirds of a large screen, 1280 wide on a middling one, and all of a small one. */
static int opening_width(void)
{
    SDL_Rect screen = {0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &screen);
    int widest = SDL_min(screen.w, screen.h * 16 / 9);
    return SDL_min(widest, SDL_max(1280, widest * 2 / 3));
}

bool window_open(struct window *self, const char *scene_path, struct problem *problem)
{
    const char *slash = strrchr(scene_path, '/');
    char title[256];
    SDL_snprintf(title, sizeof title, "Groundwork - %s", slash ? slash + 1 : scene_path);
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* EGL, as `render` uses, so that the two need the same packages. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        /* Without gamepads there are still the keyboard and the mouse. */
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
        SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        int width = opening_width();
        self->handle = SDL_CreateWindow(
            title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, width * 9 / 16,
            SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    self->context = self->handle ? SDL_GL_CreateContext(self->handle) : NULL;
    if (!self->context) {
        return problem_set(problem, "cannot open a window with OpenGL ES 3.0: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(self->handle, 320, 180);
    SDL_GL_SetSwapInterval(1);
    return true;
}

void window_close(struct window *self)
{
    if (self->context) {
        SDL_GL_DeleteContext(self->context);
    }
    if (self->handle) {
        SDL_DestroyWindow(self->handle);
    }
    SDL_Quit();
}

void window_toggle_fullscreen(struct window *self)
{
    bool full = SDL_GetWindowFlags(self->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(self->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
