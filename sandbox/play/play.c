/* The frame loop, and reloading. */
#include "play/play.h"

#include "launch/launch.h"
#include "play/saving.h"
#include "play/ui.h"
#include "play/watch.h"
#include "play/window.h"
#include "render/renderer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WATCH_MILLISECONDS = 200,
    ADAPT_MILLISECONDS = 1000,
    /* Without vertical sync, or with the window hidden, a frame still takes this long. */
    SHORTEST_MILLISECONDS = 4,
    HIDDEN_MILLISECONDS = 50
};

/* The scene is drawn coarser while frames are slower than one, and finer under the other. */
#define SLOW_FRAME 0.045f
#define FAST_FRAME 0.025f
#define FEWEST_PIXELS (480.0f * 270.0f)
#define SOFTWARE_PIXELS (640.0f * 360.0f)

struct app {
    const char *path;
    struct game_options options;
    struct window window;
    struct controls controls;
    struct session session;
    struct ui_state ui;
    renderer *renderer;
    int quality; /* The renderer's. */
    struct watch scene_watch, level_watch;
    uint64_t next_watch, next_adapt;
};

/* Takes over `game`. Unless all of it works, what was being played stays. */
static bool adopt(struct app *app, struct game *game, struct problem *problem)
{
    renderer *fresh = game ? renderer_create(game, (render_quality)app->quality, problem) : NULL;
    if (!fresh || !session_adopt(&app->session, game, problem)) {
        renderer_destroy(fresh);
        game_destroy(game);
        return false;
    }
    renderer_destroy(app->renderer);
    app->renderer = fresh;
    watch_start(&app->level_watch, game->scene->level);
    return true;
}

static void announce(const char *what, const char *path)
{
    printf("%s %s\n", what, path);
    fflush(stdout);
}

static void reload_if_changed(struct app *app)
{
    if (SDL_GetTicks64() < app->next_watch) {
        return;
    }
    app->next_watch = SDL_GetTicks64() + WATCH_MILLISECONDS;
    bool changed = watch_poll(&app->scene_watch, app->path);
    changed |= watch_poll(&app->level_watch, app->session.game->scene->level);
    if (!changed) {
        return;
    }
    struct problem *error = &app->ui.load_error;
    if (adopt(app, game_open(app->path, &app->options, error), error)) {
        error->text[0] = 0;
        session_tell(&app->session, false, "Reloaded");
        announce("Reloaded", app->path);
    } else {
        problem_report(error);
    }
}

static void apply_quality(struct app *app)
{
    if (app->ui.quality == app->quality) {
        return;
    }
    struct problem problem;
    renderer *fresh = renderer_create(app->session.game, (render_quality)app->ui.quality, &problem);
    if (fresh) {
        renderer_destroy(app->renderer);
        app->renderer = fresh;
        app->quality = app->ui.quality;
    } else {
        session_tell(&app->session, true, "%s", problem.text);
        app->ui.quality = app->quality;
    }
}

/* The resolution that gives the window so many pixels, or all of its own. */
static float resolution_for(const struct app *app, float pixels)
{
    int width, height;
    SDL_GL_GetDrawableSize(app->window.handle, &width, &height);
    return fminf(sqrtf(pixels / fmaxf((float)width * (float)height, 1)), 1);
}

static void adapt_resolution(struct app *app, float seconds)
{
    struct ui_state *ui = &app->ui;
    ui->frame_seconds += (fminf(seconds, 1) - ui->frame_seconds) * fminf(2 * seconds, 0.3f);
    if (!ui->adapts || SDL_GetTicks64() < app->next_adapt) {
        return;
    }
    app->next_adapt = SDL_GetTicks64() + ADAPT_MILLISECONDS;
    if (ui->frame_seconds > SLOW_FRAME) {
        ui->resolution *= 0.88f;
    } else if (ui->frame_seconds < FAST_FRAME) {
        ui->resolution *= 1.1f;
    }
    ui->resolution = fminf(fmaxf(ui->resolution, resolution_for(app, FEWEST_PIXELS)), 1);
}

static void pump_events(struct app *app)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST &&
            app->session.tally.phase == ROUND_ON) {
            app->session.paused = true;
        }
        if (!ui_handle(&app->ui, &event)) {
            controls_handle(&app->controls, &event);
        }
        /* Dear ImGui reads keys once a frame, and would miss one that also came up within it. */
        if (event.type == SDL_KEYDOWN && ui_is_typing() &&
            (event.key.keysym.sym < SDLK_SPACE || event.key.keysym.sym >= SDLK_DELETE)) {
            break;
        }
    }
}

static void obey(struct app *app, const struct intent *intent)
{
    app->ui.panel_open ^= intent->pressed[CONTROL_PANEL];
    app->ui.hud_hidden ^= intent->pressed[CONTROL_HELP];
    if (intent->pressed[CONTROL_FULLSCREEN]) {
        window_toggle_fullscreen(&app->window);
    }
    if (intent->pressed[CONTROL_SAVE]) {
        session_save(&app->session, SAVE_RECORDING, "", false);
    }
}

static bool draw(struct app *app, struct problem *problem)
{
    render_shot shot = {.view = app->session.player.view,
                        .alpha = app->session.alpha,
                        .debug_views = app->ui.debug_views};
    SDL_GL_GetDrawableSize(app->window.handle, &shot.width, &shot.height);
    if (shot.width < 16 || shot.height < 16 ||
        SDL_GetWindowFlags(app->window.handle) & SDL_WINDOW_MINIMIZED) {
        SDL_Delay(HIDDEN_MILLISECONDS);
        return true;
    }
    shot.resolution = app->ui.resolution;
    if (!renderer_draw(app->renderer, &shot, problem)) {
        return false;
    }
    ui_draw(&app->ui, &app->session);
    SDL_GL_SwapWindow(app->window.handle);
    return true;
}

static bool run(struct app *app, struct problem *problem)
{
    uint64_t last = SDL_GetPerformanceCounter();
    for (bool first = true;; first = false) {
        uint64_t now = SDL_GetPerformanceCounter();
        float seconds = (float)(now - last) / (float)SDL_GetPerformanceFrequency();
        last = now;
        pump_events(app);
        int width, height;
        SDL_GetWindowSize(app->window.handle, &width, &height);
        struct intent intent = controls_take(&app->controls, fminf(seconds, 0.2f), width, height);
        reload_if_changed(app);
        session_update(&app->session, &intent, seconds, (float)width / (float)SDL_max(height, 1));
        obey(app, &intent);
        if (intent.pressed[CONTROL_QUIT]) {
            return true;
        }
        apply_quality(app);
        adapt_resolution(app, seconds);
        if (!draw(app, problem)) {
            return false;
        }
        if (first) {
            announce("Playing", app->path);
        }
        if (1000 * (SDL_GetPerformanceCounter() - now) <
            SHORTEST_MILLISECONDS * SDL_GetPerformanceFrequency()) {
            SDL_Delay(SHORTEST_MILLISECONDS);
        }
    }
}

static bool play(struct app *app, struct problem *problem)
{
    /* The scene comes first, so that a bad one never flashes a window. */
    watch_start(&app->scene_watch, app->path);
    struct game *game = game_open(app->path, &app->options, problem);
    if (!game || !window_open(&app->window, app->path, problem)) {
        game_destroy(game);
        return false;
    }
    app->quality = app->ui.quality = (int)renderer_live_quality();
    app->ui.adapts = true;
    app->ui.frame_seconds = FAST_FRAME;
    app->ui.resolution = app->quality == QUALITY_FAST ? resolution_for(app, SOFTWARE_PIXELS) : 1;
    if (!adopt(app, game, problem)) {
        return false;
    }
    ui_open(app->window.handle, app->window.context);
    bool done = run(app, problem);
    ui_close();
    return done;
}

int play_command(const char *path, const struct game_options *options)
{
    struct problem problem = {"out of memory"};
    struct app *app = calloc(1, sizeof *app);
    if (!app) {
        return problem_report(&problem);
    }
    app->path = path;
    app->options = *options;
    app->options.playable = true;
    bool done = play(app, &problem);
    renderer_destroy(app->renderer);
    session_close(&app->session);
    window_close(&app->window);
    free(app);
    return done ? 0 : problem_report(&problem);
}
