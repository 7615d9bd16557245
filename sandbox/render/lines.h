/* Lines drawn over the scene: the mechanics' debug views, and the caller's own lines and triangles.
 */
#ifndef SANDBOX_RENDER_LINES_H
#define SANDBOX_RENDER_LINES_H

#include "render/pass.h"

struct reach_triangle;

/* Start from all zeros. */
typedef struct line_painter {
    GLuint program, overlay_program;
    geometry mesh, overlay;
} line_painter;

bool lines_create(line_painter *painter, gw_error *error);
void lines_destroy(line_painter *painter);

/* `width` is a share of the picture's height. What is hidden shows faintly. */
void lines_draw(line_painter *painter, const render_frame *frame, const gw_debug_line *lines,
                uint32_t count, float width);

/* Translucent, and likewise faint where they are hidden. */
void lines_draw_overlay(line_painter *painter, const render_frame *frame,
                        const struct reach_triangle *triangles, uint32_t count);

/* `views` is a mask of debug_view. */
void lines_draw_debug(line_painter *painter, const render_frame *frame, uint32_t views);

#endif
