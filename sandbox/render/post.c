#include "render/post.h"

#include "game/game.h"

#define BASE_EXPOSURE 1.15f
#define BLOOM_THRESHOLD 1.8f
#define BLOOM_STRENGTH 0.1f
/* Of the first level, so that bloom spreads as far in a picture of any size. */
#define BLOOM_HEIGHT 270

bool post_create(darkroom *room, gw_error *error)
{
    static const char *const sources[POST_PROGRAM_COUNT][2] = {
        [POST_OCCLUSION] = {"sandbox/occlusion.frag"},
        [POST_OCCLUSION_BLUR] = {"sandbox/occlusion_blur.frag"},
        [POST_COPY] = {"sandbox/copy.frag"},
        [POST_BLOOM] = {"sandbox/bloom.frag"},
        [POST_DEVELOP] = {"sandbox/develop.frag"},
        [POST_DEVELOP_SUPERSAMPLED] = {"sandbox/develop.frag", "#define SUPERSAMPLED"},
        [POST_SMOOTH_EDGES] = {"sandbox/smooth_edges.frag"},
    };
    for (int i = 0; i < POST_PROGRAM_COUNT; i++) {
        room->programs[i] = screen_program_create(sources[i][0], sources[i][1], error);
        if (!room->programs[i]) {
            return false;
        }
    }
    return true;
}

void post_destroy(darkroom *room)
{
    for (int i = 0; i < POST_PROGRAM_COUNT; i++) {
        glDeleteProgram(room->programs[i]);
    }
    for (int i = 0; i < BLOOM_LEVELS; i++) {
        canvas_destroy(&room->bloom[i]);
    }
    canvas_destroy(&room->occlusion[0]);
    canvas_destroy(&room->occlusion[1]);
    canvas_destroy(&room->developed);
    canvas_destroy(&room->smoothed);
}

static void filter(GLuint program, const canvas *source, const canvas *target)
{
    canvas_bind(target);
    glUseProgram(program);
    uniform_texture(program, "u_source", 0, source->color);
    draw_over_screen();
}

bool post_occlude(darkroom *room, const render_frame *frame, const canvas *scene)
{
    canvas *rough = &room->occlusion[0], *smooth = &room->occlusion[1];
    if (!canvas_resize(rough, scene->width / 2, scene->height / 2, GL_RGBA16F, 0) ||
        !canvas_resize(smooth, rough->width, rough->height, GL_RGBA8, 0)) {
        return false;
    }
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    canvas_bind(rough);
    frame_use_program(frame, room->programs[POST_OCCLUSION]);
    draw_over_screen();
    filter(room->programs[POST_OCCLUSION_BLUR], rough, smooth);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_SRC_COLOR);
    filter(room->programs[POST_COPY], smooth, scene);
    return true;
}

static void blur(GLuint program, const canvas *source, const canvas *target, float threshold)
{
    const canvas *smaller = source->width < target->width ? source : target;
    glUseProgram(program);
    uniform_vec2(program, "u_spread", 0.5f / (float)smaller->width, 0.5f / (float)smaller->height);
    uniform_float(program, "u_threshold", threshold);
    filter(program, source, target);
}

/* Leaves the sum of every level in the first. */
static bool spread_bloom(darkroom *room, const canvas *scene)
{
    int height = scene->height / 3 < BLOOM_HEIGHT ? scene->height / 3 : BLOOM_HEIGHT;
    int width = scene->width * height / scene->height;
    GLuint program = room->programs[POST_BLOOM];
    for (int i = 0; i < BLOOM_LEVELS; i++) {
        if (!canvas_resize(&room->bloom[i], width >> i, height >> i, GL_RGBA16F, 0)) {
            return false;
        }
        blur(program, i ? &room->bloom[i - 1] : scene, &room->bloom[i], i ? 0 : BLOOM_THRESHOLD);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int i = BLOOM_LEVELS - 1; i > 0; i--) {
        blur(program, &room->bloom[i], &room->bloom[i - 1], 0);
    }
    glDisable(GL_BLEND);
    return true;
}

/* A picture that is to be stretched is smoothed first, while it has fewer pixels. */
static bool smooth_edges(darkroom *room, const canvas *output)
{
    const canvas *rough = &room->developed;
    bool stretched = rough->width < output->width;
    if (stretched && !canvas_resize(&room->smoothed, rough->width, rough->height, GL_RGBA8, 0)) {
        return false;
    }
    filter(room->programs[POST_SMOOTH_EDGES], rough, stretched ? &room->smoothed : output);
    if (stretched) {
        filter(room->programs[POST_COPY], &room->smoothed, output);
    }
    return true;
}

bool post_develop(darkroom *room, const render_frame *frame, const canvas *scene,
                  const canvas *output)
{
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    bool supersampled = scene->width == 2 * output->width && scene->height == 2 * output->height;
    if (!spread_bloom(room, scene) ||
        !(supersampled ||
          canvas_resize(&room->developed, scene->width, scene->height, GL_RGBA8, 0))) {
        return false;
    }
    GLuint program = room->programs[supersampled ? POST_DEVELOP_SUPERSAMPLED : POST_DEVELOP];
    glUseProgram(program);
    uniform_texture(program, "u_bloom", 1, room->bloom[0].color);
    uniform_float(program, "u_bloom_strength", BLOOM_STRENGTH * frame->game->look.bloom);
    uniform_float(program, "u_exposure", BASE_EXPOSURE * frame->game->look.exposure);
    filter(program, scene, supersampled ? output : &room->developed);
    return supersampled || smooth_edges(room, output);
}
