/* The grass shaders on real OpenGL ES, with no display and the plain host.glsl. */
#ifndef TEST_GRASS_GPU_H
#define TEST_GRASS_GPU_H

#include "meadow.h"

#include <GLES3/gl3.h>

/* The picture is this many pixels each way. */
#define GPU_SIDE 128

/* cmocka's set-up and tear-down of a group. */
int gpu_open(void **state);
int gpu_close(void **state);

/* Links shaders/<name>.vert and .frag, and puts them in use. */
GLuint gpu_program(const char *name);
GLuint gpu_program_from(const char *vertex, const char *fragment);

/* Sets u_grass, and feeds the attributes with a level's mesh and all tufts. */
void gpu_load_field(GLuint program, const meadow *m, const gw_grass_view *view, float alpha,
                    uint32_t level);

/* Runs the vertex shader on `corners` corners of each of `tufts` tufts. To be freed. */
gw_vec3 *gpu_read_positions(uint32_t corners, uint32_t tufts);

#endif
