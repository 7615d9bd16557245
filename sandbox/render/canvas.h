/* A texture that can be drawn into. */
#ifndef SANDBOX_RENDER_CANVAS_H
#define SANDBOX_RENDER_CANVAS_H

#include "render/gl.h"

/* Start from all zeros. */
typedef struct canvas {
    GLuint framebuffer;
    GLuint color, depth;
    int width, height;
} canvas;

/*
 * Makes it this size, with these formats (0 for none), unless it is that size already. False when
 * the driver cannot.
 */
bool canvas_resize(canvas *target, int width, int height, GLenum color_format, GLenum depth_format);
void canvas_destroy(canvas *target);

/* Directs drawing at all of it. */
void canvas_bind(const canvas *target);

/* Copies depth, and colour if `to` has any, between two of one size and format. It leaves `to`
 * bound. */
void canvas_copy(const canvas *from, const canvas *to);

/* Clamps the texture that is bound to `kind` at its edges, and sets its filter. */
void texture_set_sampling(GLenum kind, GLint filter);

/* Draws sandbox/screen.vert with the program in use. */
void draw_over_screen(void);

/* A program of sandbox/screen.vert and one fragment shader. */
GLuint screen_program_create(const char *fragment, const char *defines, gw_error *error);

#endif
