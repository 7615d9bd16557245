#define _XOPEN_SOURCE 700
#include "render/command.h"

#include "launch/launch.h"
#include "render/framing.h"
#include "render/pictures.h"
#include "render/studio.h"
#include "scene/files.h"

#include <SDL_timer.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_FPS 25
#define DEFAULT_QUALITY 80
#define QUIET_MILLISECONDS 2000

/* A request with its defaults filled in, and what carries it out. */
typedef struct job {
    const char *output;
    bool animated;
    int width, height;
    double start, fps;
    float quality;
    uint32_t frame_count;
    struct game *game;
    studio *studio;
    camera chosen;      /* For a scene that has no camera. */
    struct reach reach; /* All zeros unless it was asked for. */
    uint64_t last_report;
    struct problem problem;
} job;

/* Found out now, and not after a long render. */
static bool check_writable(const char *path, struct problem *problem)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        return problem_set(problem, "%s: cannot be written: %s", path, strerror(EISDIR));
    }
    char *folder = path_beside(path, ".");
    bool writable = (folder && access(folder, W_OK) == 0) ||
                    problem_set(problem, "%s: cannot be written: %s", path, strerror(errno));
    free(folder);
    return writable;
}

static bool plan_output(job *self, const render_request *request)
{
    struct problem *problem = &self->problem;
    self->output = request->output;
    self->animated = path_has_extension(request->output, ".webp");
    if (!self->animated && !path_has_extension(request->output, ".png")) {
        return problem_set(problem,
                           "%s: the name must end in .png for a still or .webp for an animation",
                           request->output);
    }
    bool sized = request->width || request->height;
    uint32_t width = sized ? request->width : self->animated ? 640 : 1280;
    uint32_t height = sized ? request->height : self->animated ? 360 : 720;
    uint32_t most = self->animated ? RENDER_MAX_FRAME_PIXELS : RENDER_MAX_PIXELS;
    if (!width || !height || width > RENDER_MAX_SIDE || height > RENDER_MAX_SIDE ||
        width * height > most) {
        return problem_set(
            problem, "--size: %ux%u is outside the limit of 1 to %u pixels a side and %u in all",
            width, height, RENDER_MAX_SIDE, most);
    }
    self->width = (int)width;
    self->height = (int)height;
    self->start = request->has_at ? request->at : 0;
    if (!(self->start >= 0 && self->start <= SCENE_MAX_SECONDS)) {
        return problem_set(problem, "--at: %g is outside the limit of 0 to %d seconds", self->start,
                           SCENE_MAX_SECONDS);
    }
    self->fps = request->fps != 0 ? request->fps : DEFAULT_FPS;
    if (!(self->fps >= 1 && self->fps <= RENDER_MAX_FPS)) {
        return problem_set(problem, "--fps: %g is outside the limit of 1 to %u", self->fps,
                           RENDER_MAX_FPS);
    }
    self->quality = request->quality ? (float)request->quality : DEFAULT_QUALITY;
    if (self->quality > 100) {
        return problem_set(problem, "--quality: %u is outside the limit of 1 to 100",
                           request->quality);
    }
    return check_writable(request->output, problem);
}

static bool plan_frames(job *self, const render_request *request)
{
    const struct scene *scene = self->game->scene;
    if (!self->animated) {
        self->start = request->has_at ? request->at : request->reach ? 0 : scene->poster;
        self->frame_count = 1;
        return true;
    }
    if (self->start >= scene->duration) {
        return problem_set(
            &self->problem,
            "%s: duration: the scene ends at %g s, so there is nothing to animate from %g s",
            request->input, scene->duration, self->start);
    }
    self->frame_count = (uint32_t)fmax(round((scene->duration - self->start) * self->fps), 1);
    return self->frame_count <= RENDER_MAX_FRAMES ||
           problem_set(&self->problem,
                       "%s: duration: %u frames are past the limit of %u; lower --fps, or start "
                       "later with --at",
                       request->input, self->frame_count, RENDER_MAX_FRAMES);
}

/* At most one line every couple of seconds, so that a short render says nothing. */
static void report(job *self, const char *what, uint32_t done, uint32_t total)
{
    if (SDL_GetTicks64() - self->last_report >= QUIET_MILLISECONDS) {
        self->last_report = SDL_GetTicks64();
        fprintf(stderr, "%s: %s %u of %u (%.0f%%)\n", self->output, what, done, total,
                100.0 * done / total);
    }
}

/* Runs the game up to a moment, and returns how far through the last tick that lies. */
static float run_to(job *self, double seconds)
{
    struct game *game = self->game;
    /* Tick 0 always runs, so that a picture of time 0 has what the script starts then. */
    uint32_t ticks = seconds > 0 ? game_tick_at(game, seconds) : 1;
    while (game_tick(game) < ticks) {
        game_step(game);
        if (seconds == self->start) {
            report(self, "tick", game_tick(game), ticks);
        }
    }
    return (float)fmin(fmax(1 - (game_time(game) - seconds) * game->tick_rate, 0), 1);
}

static const uint8_t *shoot(job *self, uint32_t frame)
{
    render_shot shot = {.view = self->chosen,
                        .alpha = run_to(self, self->start + frame / self->fps),
                        .lines = self->reach.lines,
                        .line_count = self->reach.line_count,
                        .overlay = self->reach.triangles,
                        .overlay_count = self->reach.triangle_count};
    if (self->game->scene->camera.shot_count > 0 && !shot.overlay_count) {
        struct game_view view = game_camera(self->game, shot.alpha);
        shot.view = (camera){view.position, view.target, view.fov};
    }
    return studio_shoot(self->studio, &shot, &self->problem);
}

static bool make_still(job *self)
{
    const uint8_t *pixels = shoot(self, 0);
    return pixels && png_save(self->output, pixels, self->width, self->height, &self->problem);
}

static bool make_animation(job *self)
{
    animation *film = animation_create(self->width, self->height, self->fps, self->quality);
    bool going = film || problem_set(&self->problem, "%s: out of memory", self->output);
    for (uint32_t frame = 0; going && frame < self->frame_count; frame++) {
        const uint8_t *pixels = shoot(self, frame);
        going = pixels && animation_add(film, pixels, &self->problem);
        report(self, "frame", frame + 1, self->frame_count);
    }
    going = going && animation_save(film, self->output, &self->problem);
    animation_destroy(film);
    return going;
}

static bool survey(job *self, const render_request *request)
{
    const struct game *game = self->game;
    return !request->reach ||
           reach_survey(game->scene, game->model, game->level,
                        request->has_from ? &request->from : NULL, &self->reach, &self->problem);
}

static bool carry_out(job *self)
{
    self->studio =
        studio_create(self->game, QUALITY_BEST, self->width, self->height, &self->problem);
    if (!self->studio) {
        return false;
    }
    self->last_report = SDL_GetTicks64();
    run_to(self, self->start);
    float aspect = (float)self->width / (float)self->height;
    if (self->reach.triangle_count) {
        self->chosen = framing_overview(self->reach.triangles, self->reach.triangle_count, aspect);
    } else if (self->game->scene->camera.shot_count == 0) {
        self->chosen = framing_choose(self->game, self->animated ? INFINITY : self->start, aspect);
    }
    bool made = self->animated ? make_animation(self) : make_still(self);
    studio_destroy(self->studio);
    return made;
}

int render_command(const render_request *request)
{
    job self = {0};
    if (plan_output(&self, request)) {
        self.game = game_open(request->input, &request->options, &self.problem);
    }
    bool done =
        self.game && plan_frames(&self, request) && survey(&self, request) && carry_out(&self);
    if (done && request->reach) {
        reach_print(&self.reach);
    }
    reach_free(&self.reach);
    game_destroy(self.game);
    return done ? 0 : problem_report(&self.problem);
}
