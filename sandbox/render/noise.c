#include "render/noise.h"

#include "render/maths.h"

#include <stdlib.h>

enum {
    SIDE = 256
};

float noise_hash(uint32_t a, uint32_t b)
{
    uint32_t bits = (a + 1) * 0x9E3779B1u ^ (b + 1) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13) * 0x297A2D39u;
    return (float)(bits >> 8) / (float)(1 << 24);
}

/* Gradient noise that repeats after `period` cells. */
static float gradient_noise(float x, float y, uint32_t period)
{
    float sum = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t cell_x = (uint32_t)x + corner % 2, cell_y = (uint32_t)y + corner / 2;
        float dx = x - (float)cell_x, dy = y - (float)cell_y;
        float angle = 2 * GLM_PIf * noise_hash(cell_x % period + 256 * period, cell_y % period);
        float weight = glm_smooth(1 - fabsf(dx)) * glm_smooth(1 - fabsf(dy));
        sum += weight * (dx * cosf(angle) + dy * sinf(angle));
    }
    return glm_clamp_zo(0.5f + 0.85f * sum);
}

GLuint noise_texture_create(void)
{
    const uint32_t periods[4] = {4, 11, 29, 71};
    uint8_t *texels = malloc((size_t)SIDE * SIDE * 4);
    if (!texels) {
        return 0;
    }
    for (uint32_t i = 0; i < SIDE * SIDE * 4; i++) {
        uint32_t x = i / 4 % SIDE, y = i / 4 / SIDE, period = periods[i % 4];
        float scale = (float)period / SIDE;
        texels[i] = (uint8_t)(255 * gradient_noise((float)x * scale, (float)y * scale, period));
    }
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    free(texels);
    return texture;
}
