#include "render/pictures.h"

#include "scene/files.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>
#include <webp/mux.h>

bool png_save(const char *path, const uint8_t *pixels, int width, int height,
              struct problem *problem)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    size_t count = (size_t)width * (size_t)height;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *rgb = malloc(3 * count), *file = malloc(size);
    for (size_t i = 0; rgb && i < count; i++) {
        memcpy(rgb + 3 * i, pixels + 4 * i, 3);
    }
    bool saved = rgb && file && png_image_write_to_memory(&image, file, &size, 0, rgb, 0, NULL)
                     ? file_write(path, file, size, problem)
                     : problem_set(problem, "%s: out of memory for the picture", path);
    free(rgb);
    free(file);
    return saved;
}

struct animation {
    WebPAnimEncoder *encoder;
    WebPConfig config;
    int width, height;
    double fps;
    uint32_t frame_count;
};

animation *animation_create(int width, int height, double fps, float quality)
{
    animation *self = calloc(1, sizeof *self);
    WebPAnimEncoderOptions options;
    if (self && WebPAnimEncoderOptionsInit(&options) &&
        WebPConfigPreset(&self->config, WEBP_PRESET_DEFAULT, quality)) {
        /* Frames that only patch the last one leave ghosts in a sky that changes slowly. */
        options.kmax = 1;
        self->encoder = WebPAnimEncoderNew(width, height, &options);
        self->width = width;
        self->height = height;
        self->fps = fps;
    }
    if (self && !self->encoder) {
        free(self);
        return NULL;
    }
    return self;
}

void animation_destroy(animation *self)
{
    if (self) {
        WebPAnimEncoderDelete(self->encoder);
        free(self);
    }
}

static int milliseconds_so_far(const animation *self)
{
    return (int)lround(1000 * self->frame_count / self->fps);
}

static bool encoder_failed(const animation *self, struct problem *problem)
{
    return problem_set(problem, "cannot encode the animation: %s",
                       WebPAnimEncoderGetError(self->encoder));
}

bool animation_add(animation *self, const uint8_t *pixels, struct problem *problem)
{
    WebPPicture picture;
    WebPPictureInit(&picture);
    picture.use_argb = 1;
    picture.width = self->width;
    picture.height = self->height;
    bool added =
        WebPPictureImportRGBX(&picture, pixels, 4 * self->width) &&
        WebPAnimEncoderAdd(self->encoder, &picture, milliseconds_so_far(self), &self->config);
    WebPPictureFree(&picture);
    self->frame_count++;
    return added || encoder_failed(self, problem);
}

bool animation_save(animation *self, const char *path, struct problem *problem)
{
    WebPData file = {0};
    if (!WebPAnimEncoderAdd(self->encoder, NULL, milliseconds_so_far(self), NULL) ||
        !WebPAnimEncoderAssemble(self->encoder, &file)) {
        return encoder_failed(self, problem);
    }
    bool saved = file_write(path, file.bytes, file.size, problem);
    WebPDataClear(&file);
    return saved;
}
