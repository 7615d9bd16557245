/* Draws a game into any framebuffer of the current OpenGL ES 3.0 context. */
#ifndef SANDBOX_RENDER_RENDERER_H
#define SANDBOX_RENDER_RENDERER_H

#include "game/game.h"
#include "render/pass.h"

typedef struct renderer renderer;

typedef enum debug_view {
    DEBUG_FIRE = 1,
    DEBUG_LIGHTNING = 2,
    DEBUG_JUMP = 4,
    DEBUG_HOLE = 8,
    DEBUG_GRASS = 16,
    DEBUG_ALL = 31
} debug_view;

typedef struct render_shot {
    camera view;
    float alpha;        /* How far through the last tick. */
    GLuint framebuffer; /* 0 for the window's. It needs no depth buffer. */
    int width, height;
    /* The scene is drawn at this share of that size and stretched; 0 lets the quality choose. */
    float resolution;
    uint32_t debug_views;       /* A mask of debug_view. */
    const gw_debug_line *lines; /* Drawn boldly, for aiming. */
    uint32_t line_count;
    const struct reach_triangle *overlay; /* Laid over the ground. */
    uint32_t overlay_count;
} render_shot;

/* For one game, which must outlive it. NULL on failure. */
renderer *renderer_create(struct game *game, render_quality quality, struct problem *problem);
void renderer_destroy(renderer *self);

/* Leaves the shot's framebuffer bound, with depth testing and blending off. */
bool renderer_draw(renderer *self, const render_shot *shot, struct problem *problem);

/* QUALITY_FAST when the current context is a software rasteriser, otherwise QUALITY_GOOD. */
render_quality renderer_live_quality(void);

#endif
