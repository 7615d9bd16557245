/* The texture behind host_noise in shaders/sandbox/host.glsl. */
#ifndef SANDBOX_RENDER_NOISE_H
#define SANDBOX_RENDER_NOISE_H

#include "render/gl.h"

/* 0 when out of memory. */
GLuint noise_texture_create(void);

/* From 0 to 1, and always the same for the same numbers. */
float noise_hash(uint32_t a, uint32_t b);

#endif
