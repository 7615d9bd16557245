/* A model's pictures on the GPU. */
#ifndef SANDBOX_RENDER_TEXTURES_H
#define SANDBOX_RENDER_TEXTURES_H

#include "render/gl.h"
#include "scene/problem.h"

#include <groundwork/import.h>

/* From PNG, JPEG, WebP, TGA, BMP or GIF, as sRGB with mipmaps. 0 on failure. */
GLuint texture_load(const gw_model_image *image, struct problem *problem);

/* One white texel, for a material that has no picture. */
GLuint texture_white(void);

/* Binds a texture to unit 0, to be wrapped and filtered as `look` says. */
void texture_bind(GLuint texture, const gw_model_look *look);

#endif
