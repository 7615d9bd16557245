/* `groundwork render`: a scene as a picture or an animation, with no display. */
#ifndef SANDBOX_RENDER_COMMAND_H
#define SANDBOX_RENDER_COMMAND_H

#include "game/game.h"

#define RENDER_MAX_SIDE 8192u                   /* Pixels. */
#define RENDER_MAX_PIXELS (7680u * 4320u)       /* Of a still. */
#define RENDER_MAX_FRAME_PIXELS (3840u * 2160u) /* Of a frame of an animation. */
#define RENDER_MAX_FRAMES 7200u
#define RENDER_MAX_FPS 60u

typedef struct render_request {
    const char *input;  /* A scene, or a bare level. */
    const char *output; /* Ends in .png for a still, or in .webp for an animation. */
    bool has_at;
    double at;              /* The still's moment, or the animation's start, in seconds. */
    uint32_t width, height; /* Both 0 for the default. */
    double fps;             /* Of an animation; 0 for the default. */
    uint32_t quality;       /* Of an animation's compression, 1 to 100; 0 for the default. */
    bool reach;    /* Colours the ground by what it takes to get there, and prints the report. */
    bool has_from; /* That counts from `from`, and not from the first character. */
    gw_vec3 from;
    struct game_options options;
} render_request;

/* Checks the request against the limits, says on standard error what went wrong, and returns the
 * program's exit status. */
int render_command(const render_request *request);

#endif
