/* What is done to the whole picture: ambient occlusion, bloom, tone mapping and anti-aliasing. */
#ifndef SANDBOX_RENDER_POST_H
#define SANDBOX_RENDER_POST_H

#include "render/canvas.h"
#include "render/pass.h"

#define BLOOM_LEVELS 6

enum post_program {
    POST_OCCLUSION,
    POST_OCCLUSION_BLUR,
    POST_COPY,
    POST_BLOOM,
    POST_DEVELOP,
    POST_DEVELOP_SUPERSAMPLED,
    POST_SMOOTH_EDGES,
    POST_PROGRAM_COUNT
};

/* Start from all zeros. */
typedef struct darkroom {
    GLuint programs[POST_PROGRAM_COUNT];
    canvas occlusion[2];
    canvas bloom[BLOOM_LEVELS];
    canvas developed, smoothed;
} darkroom;

bool post_create(darkroom *room, gw_error *error);
void post_destroy(darkroom *room);

/* Darkens the creases of what has been drawn into `scene`, and leaves that bound. */
bool post_occlude(darkroom *room, const render_frame *frame, const canvas *scene);

/* Turns the light in `scene` into sRGB in `output`, which is any size. */
bool post_develop(darkroom *room, const render_frame *frame, const canvas *scene,
                  const canvas *output);

#endif
