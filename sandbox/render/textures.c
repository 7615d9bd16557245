#include "render/textures.h"

#include "scene/files.h"

#include <stb_image.h>
#include <stdlib.h>
#include <webp/decode.h>

static GLuint upload(const uint8_t *rgba, int width, int height)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 rgba);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

GLuint texture_white(void)
{
    return upload((const uint8_t[]){255, 255, 255, 255}, 1, 1);
}

static GLuint decode(const char *name, const uint8_t *bytes, size_t size, struct problem *problem)
{
    int width, height, largest;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    bool is_webp = WebPGetInfo(bytes, size, &width, &height);
    if (!is_webp && !stbi_info_from_memory(bytes, (int)size, &width, &height, NULL)) {
        problem_describe(problem, "%s: is not PNG, JPEG, WebP, TGA, BMP or GIF", name);
        return 0;
    }
    if (width > largest || height > largest) {
        problem_describe(problem, "%s: is larger than this GPU's limit of %d pixels", name,
                         largest);
        return 0;
    }
    uint8_t *rgba = is_webp ? WebPDecodeRGBA(bytes, size, &width, &height)
                            : stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4);
    if (!rgba) {
        problem_describe(problem, "%s: is truncated or damaged", name);
        return 0;
    }
    GLuint texture = upload(rgba, width, height);
    (is_webp ? WebPFree : stbi_image_free)(rgba);
    return texture;
}

GLuint texture_load(const gw_model_image *image, struct problem *problem)
{
    if (image->bytes) {
        return decode(image->name, image->bytes, image->size, problem);
    }
    size_t size;
    char *bytes = file_read(image->path, GW_MAX_IMPORT_BYTES, &size, problem);
    GLuint texture = bytes ? decode(image->path, (const uint8_t *)bytes, size, problem) : 0;
    free(bytes);
    return texture;
}

void texture_bind(GLuint texture, const gw_model_look *look)
{
    static const GLint wraps[] = {[GW_WRAP_REPEAT] = GL_REPEAT,
                                  [GW_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [GW_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[look->wrap[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[look->wrap[1]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, look->pixelated ? GL_NEAREST : GL_LINEAR);
}
