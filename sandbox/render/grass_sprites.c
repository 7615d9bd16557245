#include "render/grass_sprites.h"

#include "render/canvas.h"

#include <groundwork/grass.h>
#include <png.h>
#include <stdlib.h>

#define PAINTED_SIDE 256u
#define LONGEST_SIDE 4096u
#define CHANNELS 4u

static GLuint texture_create(const uint8_t *pixels, uint32_t width, uint32_t height)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)width, (GLsizei)height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    texture_set_sampling(GL_TEXTURE_2D, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

bool sprite_art_paint(sprite_art *art, gw_error *error)
{
    uint32_t bytes = 2 * CHANNELS * PAINTED_SIDE * PAINTED_SIDE;
    uint8_t *pixels = malloc(bytes);
    bool painted =
        pixels && gw_grass_paint_sprite(PAINTED_SIDE, pixels, bytes, &bytes, error) == GW_OK;
    if (painted) {
        art->sprite = texture_create(pixels, PAINTED_SIDE, PAINTED_SIDE);
        art->normal_map = texture_create(pixels + bytes / 2, PAINTED_SIDE, PAINTED_SIDE);
    }
    free(pixels);
    return painted;
}

/* Filtering would show whatever colour an editor left under clear pixels, as a fringe. */
static void fill_clear_pixels(uint8_t *pixels, size_t count)
{
    uint64_t sums[CHANNELS] = {0};
    for (const uint8_t *pixel = pixels; pixel < pixels + CHANNELS * count; pixel += CHANNELS) {
        for (uint32_t k = 0; k < CHANNELS; k++) {
            sums[k] += (uint64_t)pixel[3] * (k < 3 ? pixel[k] : 1);
        }
    }
    for (uint8_t *pixel = pixels; sums[3] && pixel < pixels + CHANNELS * count; pixel += CHANNELS) {
        for (uint32_t k = 0; k < 3 && pixel[3] == 0; k++) {
            pixel[k] = (uint8_t)(sums[k] / sums[3]);
        }
    }
}

/* NULL, or why it failed. That text lies in `image` or is static. */
static const char *load_texture(const char *path, png_image *image, GLuint *texture)
{
    if (!png_image_begin_read_from_file(image, path)) {
        return image->message;
    }
    if (image->width > LONGEST_SIDE || image->height > LONGEST_SIDE) {
        return "it is more than 4096 pixels on a side";
    }
    image->format = PNG_FORMAT_RGBA;
    image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    size_t count = (size_t)image->width * image->height;
    uint8_t *pixels = malloc(CHANNELS * count);
    if (!pixels) {
        return "out of memory";
    }
    bool read = png_image_finish_read(image, NULL, pixels, 0, NULL);
    if (read) {
        fill_clear_pixels(pixels, count);
        *texture = texture_create(pixels, image->width, image->height);
    }
    free(pixels);
    return read ? NULL : image->message;
}

bool sprite_art_load(sprite_art *art, const struct scene *scene, const struct scene_thing *field,
                     struct problem *problem)
{
    const char *const keys[] = {"sprite", "normal_map"};
    const char *const paths[] = {field->sprite, field->normal_map};
    GLuint *const textures[] = {&art->sprite, &art->normal_map};
    for (uint32_t i = 0; i < 2; i++) {
        png_image image = {.version = PNG_IMAGE_VERSION};
        const char *failure = paths[i] ? load_texture(paths[i], &image, textures[i]) : NULL;
        png_image_free(&image);
        if (failure) {
            return problem_set(problem, "%s: %s.%s: cannot read %s as a PNG: %s", scene->path,
                               field->name, keys[i], paths[i], failure);
        }
    }
    if (art->sprite && !art->normal_map) {
        art->normal_map = texture_create((const uint8_t[]){128, 128, 255, 255}, 1, 1);
    }
    return true;
}

void sprite_art_destroy(sprite_art *art)
{
    glDeleteTextures(1, &art->sprite);
    glDeleteTextures(1, &art->normal_map);
}
