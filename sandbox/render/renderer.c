#include "render/renderer.h"

#include "render/host.h"
#include "render/lines.h"
#include "render/post.h"
#include "render/scenery.h"
#include "render/shape_list.h"

#include <groundwork/world.h>
#include <stdlib.h>
#include <string.h>

/* QUALITY_BEST draws twice the size, for pictures up to this many pixels. */
#define MAX_SUPERSAMPLED (2560 * 1440)
/* QUALITY_FAST draws about this many, and stretches them. */
#define FAST_PIXELS (640 * 360)

/* In the order of each phase: what is blended last shows on top. */
static const render_pass *const passes[] = {&things_pass, &hole_pass, &grass_pass,     &fire_pass,
                                            &patch_pass,  &jump_pass, &lightning_pass, &smoke_pass};
#define PASS_COUNT (sizeof passes / sizeof(render_pass *))

struct renderer {
    struct game *game;
    render_quality quality;
    gw_box bounds;
    struct frame_host host;
    canvas scene;
    GLuint sky;
    scenery *scenery;
    shape_list shapes;
    line_painter lines;
    darkroom darkroom;
    void *states[PASS_COUNT];
};

typedef enum phase {
    PHASE_PREPARE,
    PHASE_SHADOW,
    PHASE_OPAQUE,
    PHASE_DECALS,
    PHASE_BLENDED
} phase;

static bool create_parts(renderer *self, gw_error *error)
{
    for (size_t i = 0; i < PASS_COUNT; i++) {
        self->states[i] = calloc(1, passes[i]->size + 1);
        if (!self->states[i] || (passes[i]->create && !passes[i]->create(self->states[i], error))) {
            return false;
        }
    }
    self->scenery = scenery_create(self->game, error);
    self->sky = screen_program_create("sandbox/sky.frag", NULL, error);
    return self->scenery && self->sky && host_create(&self->host, self->quality) &&
           shapes_create(&self->shapes, error) && lines_create(&self->lines, error) &&
           post_create(&self->darkroom, error);
}

/* Destroys the renderer when it fails. */
static bool load_files(renderer *self, struct problem *problem)
{
    for (size_t i = 0; i < PASS_COUNT; i++) {
        if (passes[i]->load && !passes[i]->load(self->states[i], self->game, problem)) {
            renderer_destroy(self);
            return false;
        }
    }
    return true;
}

renderer *renderer_create(struct game *game, render_quality quality, struct problem *problem)
{
    gw_error error = {.message = "out of memory"};
    gw_level_info level;
    renderer *self = aligned_alloc(_Alignof(renderer), sizeof *self);
    if (self) {
        memset(self, 0, sizeof *self);
        self->game = game;
        self->quality = quality;
        if (gw_level_get_info(game->level, &level, &error) == GW_OK && create_parts(self, &error)) {
            self->bounds = level.bounds;
            return load_files(self, problem) ? self : NULL;
        }
    }
    problem_describe(problem, "cannot start the renderer: %s", error.message);
    renderer_destroy(self);
    return NULL;
}

void renderer_destroy(renderer *self)
{
    if (!self) {
        return;
    }
    for (size_t i = 0; i < PASS_COUNT; i++) {
        if (self->states[i] && passes[i]->destroy) {
            passes[i]->destroy(self->states[i]);
        }
        free(self->states[i]);
    }
    post_destroy(&self->darkroom);
    lines_destroy(&self->lines);
    shapes_destroy(&self->shapes);
    scenery_destroy(self->scenery);
    glDeleteProgram(self->sky);
    canvas_destroy(&self->scene);
    host_destroy(&self->host);
    free(self);
}

static void set_enabled(GLenum feature, bool enabled)
{
    if (enabled) {
        glEnable(feature);
    } else {
        glDisable(feature);
    }
}

/* The state that pass.h promises. */
static void reset_state(phase now)
{
    bool blended = now >= PHASE_DECALS;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(!blended);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_CULL_FACE);
    glCullFace(GL_BACK);
    glDisable(GL_SCISSOR_TEST);
    set_enabled(GL_BLEND, blended);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    set_enabled(GL_POLYGON_OFFSET_FILL, now == PHASE_SHADOW || now == PHASE_DECALS);
    float offset = now == PHASE_SHADOW ? 1.5f : -1.5f;
    glPolygonOffset(offset, 2 * offset);
    glActiveTexture(GL_TEXTURE0);
}

static void run_passes(renderer *self, const render_frame *frame, phase now)
{
    for (size_t i = 0; i < PASS_COUNT; i++) {
        const render_pass *pass = passes[i];
        void (*const steps[])(void *, const render_frame *) = {pass->prepare, pass->draw_shadow,
                                                               pass->draw_opaque, pass->draw_decals,
                                                               pass->draw_blended};
        if (steps[now]) {
            reset_state(now);
            steps[now](self->states[i], frame);
        }
    }
    reset_state(now);
}

static void prepare(renderer *self, render_frame *frame)
{
    const int light_limits[] = {[QUALITY_FAST] = 24, [QUALITY_GOOD] = 48, [QUALITY_BEST] = 256};
    host_aim(frame, self->bounds);
    host_find_holes(frame);
    shapes_clear(&self->shapes);
    run_passes(self, frame, PHASE_PREPARE);
    shapes_upload(&self->shapes);
    glow_gather(&self->host.glow, gw_world_space(frame->world), frame->view.target,
                light_limits[self->quality]);
}

static void draw_shadows(renderer *self, const render_frame *frame)
{
    struct frame_host *host = &self->host;
    host_look_from(host, true);
    reset_state(PHASE_SHADOW);
    if (memcmp(&host->cover, &host->level_cover, sizeof host->cover) != 0) {
        host->level_cover = host->cover;
        canvas_bind(&host->level_shadow);
        glClear(GL_DEPTH_BUFFER_BIT);
        scenery_draw_level_shadow(self->scenery, frame);
    }
    canvas_copy(&host->level_shadow, &host->shadow);
    scenery_draw_part_shadows(self->scenery, frame);
    shapes_draw(&self->shapes, frame, self->shapes.shadow);
    run_passes(self, frame, PHASE_SHADOW);
    host_look_from(host, false);
}

static void draw_opaque(renderer *self, const render_frame *frame)
{
    canvas_bind(&self->scene);
    reset_state(PHASE_OPAQUE);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    shapes_draw(&self->shapes, frame, self->shapes.lit);
    scenery_draw(self->scenery, frame);
    run_passes(self, frame, PHASE_OPAQUE);

    glDepthMask(GL_FALSE);
    frame_use_program(frame, self->sky);
    uniform_vec3(self->sky, "u_zenith", self->host.light.zenith);
    uniform_float(self->sky, "u_stars", self->host.light.stars);
    draw_over_screen();

    canvas_copy(&self->scene, &self->host.opaque);
    canvas_bind(&self->scene);
}

static void draw_blended(renderer *self, const render_frame *frame, const render_shot *shot)
{
    run_passes(self, frame, PHASE_DECALS);
    run_passes(self, frame, PHASE_BLENDED);
    reset_state(PHASE_DECALS);
    lines_draw_overlay(&self->lines, frame, shot->overlay, shot->overlay_count);
    lines_draw_debug(&self->lines, frame, self->game->look.debug ? DEBUG_ALL : shot->debug_views);
    lines_draw(&self->lines, frame, shot->lines, shot->line_count, 0.004f);
    reset_state(PHASE_OPAQUE);
}

static float scene_scale(const renderer *self, const render_shot *shot)
{
    float pixels = (float)shot->width * (float)shot->height;
    GLint largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (shot->resolution > 0) {
        return shot->resolution;
    }
    if (self->quality == QUALITY_FAST) {
        return fminf(sqrtf(FAST_PIXELS / pixels), 1);
    }
    bool fits =
        pixels <= MAX_SUPERSAMPLED && shot->width <= largest / 2 && shot->height <= largest / 2;
    return self->quality == QUALITY_BEST && fits ? 2 : 1;
}

static bool draw(renderer *self, const render_shot *shot)
{
    float scale = scene_scale(self, shot);
    int width = (int)((float)shot->width * scale), height = (int)((float)shot->height * scale);
    if (!canvas_resize(&self->scene, width, height, GL_RGBA16F, GL_DEPTH_COMPONENT24) ||
        !canvas_resize(&self->host.opaque, width, height,
                       self->quality == QUALITY_FAST ? 0 : GL_RGBA16F, GL_DEPTH_COMPONENT24)) {
        return false;
    }
    struct game *game = self->game;
    render_frame frame = {
        .game = game,
        .world = game->world,
        .alpha = shot->alpha,
        .time = (float)fmax(game_time(game) - (1.0 - shot->alpha) / game->tick_rate, 0),
        .quality = self->quality,
        .view = shot->view,
        .width = self->scene.width,
        .height = self->scene.height,
        .shapes = &self->shapes,
        .host = &self->host,
    };
    prepare(self, &frame);
    draw_shadows(self, &frame);
    draw_opaque(self, &frame);
    if (self->quality != QUALITY_FAST && !post_occlude(&self->darkroom, &frame, &self->scene)) {
        return false;
    }
    draw_blended(self, &frame, shot);
    canvas output = {
        .framebuffer = shot->framebuffer, .width = shot->width, .height = shot->height};
    return post_develop(&self->darkroom, &frame, &self->scene, &output);
}

bool renderer_draw(renderer *self, const render_shot *shot, struct problem *problem)
{
    return draw(self, shot) ||
           problem_set(problem, "%s cannot draw %dx%d pixels of floating-point colour",
                       (const char *)glGetString(GL_RENDERER), shot->width, shot->height);
}

render_quality renderer_live_quality(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    bool software =
        strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader");
    return software ? QUALITY_FAST : QUALITY_GOOD;
}
