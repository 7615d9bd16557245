#include "formats.h"

#include "base/error.h"

#include <ctype.h>
#include <string.h>

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

gw_result gw_fail_triangle_limit(gw_error *error)
{
    return gw_fail(error, GW_ERROR_LIMIT, "path", "has more than the limit of %u triangles",
                   GW_MAX_TRIANGLES);
}

uint32_t gw_format_of(const char *path)
{
    static const char *const extensions[GW_FORMAT_UNKNOWN] = {".obj", ".gltf", ".glb", ".fbx"};
    const char *dot = strrchr(path, '.');
    char lower[8] = {0};
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof lower; i++) {
        lower[i] = (char)tolower((unsigned char)dot[i]);
    }
    uint32_t format = 0;
    while (format < GW_FORMAT_UNKNOWN && strcmp(lower, extensions[format]) != 0) {
        format++;
    }
    return format;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

void gw_drop_byte_order_mark(gw_bytes *file)
{
    if (starts_with(file->at, "\xEF\xBB\xBF")) {
        file->size -= 3;
        memmove(file->at, file->at + 3, file->size + 1);
    }
}

gw_result gw_format_check(gw_bytes *file, uint32_t format, gw_error *error)
{
    static const struct {
        const char *start, *kind;
    } strangers[] = {
        {"\xFF\xD8\xFF", "a JPEG picture, not a level"},
        {"\x89PNG", "a PNG picture, not a level"},
        {"PK\x03\x04", "a ZIP archive: unpack it"},
        {"BLENDER", "Blender's own file: export it as GLB"},
        {"version https://git-lfs", "a Git LFS pointer: fetch the real file with \"git lfs pull\""},
    };
    if (format == GW_FORMAT_UNKNOWN) {
        return gw_fail(error, GW_ERROR_UNSUPPORTED, "path",
                       "is not named as a level is: .obj, .gltf, .glb or .fbx");
    }
    gw_drop_byte_order_mark(file);
    if (file->size == 0) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "is empty: it has no triangles");
    }
    for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++) {
        if (starts_with(file->at, strangers[i].start)) {
            return gw_fail(error, GW_ERROR_CORRUPT, "path", "is %s", strangers[i].kind);
        }
    }
    if (format != GW_FORMAT_GLB && starts_with(file->at, "glTF")) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "is a GLB file: name it .glb");
    }
    return GW_OK;
}

static uint32_t little_endian(const char *bytes)
{
    const unsigned char *b = (const unsigned char *)bytes;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/* False when the file ends before the chunk at `offset` does. */
static bool find_chunk(const gw_bytes *file, size_t offset, gw_bytes *chunk)
{
    if (file->size < offset + CHUNK_HEADER_SIZE ||
        little_endian(file->at + offset) > file->size - offset - CHUNK_HEADER_SIZE) {
        return false;
    }
    *chunk = (gw_bytes){file->at + offset + CHUNK_HEADER_SIZE, little_endian(file->at + offset)};
    return true;
}

gw_result gw_glb_split(const gw_bytes *file, gw_bytes *json, gw_bytes *binary, gw_error *error)
{
    if (!starts_with(file->at, "glTF")) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path",
                       "is damaged at byte 0: a GLB file begins with \"glTF\"");
    }
    if (!find_chunk(file, GLB_HEADER_SIZE, json) || little_endian(file->at + 8) > file->size) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path",
                       "is truncated at byte %u: its header says that there is more",
                       (uint32_t)file->size);
    }
    *binary = (gw_bytes){NULL, 0};
    find_chunk(file, GLB_HEADER_SIZE + CHUNK_HEADER_SIZE + (json->size + 3) / 4 * 4, binary);
    return GW_OK;
}

gw_result gw_gltf_check_required(const char *extension, gw_error *error)
{
    /* The first four are read. The rest bear only on looks, lights, animation or metadata. */
    static const char *const understood[] = {
        "KHR_mesh_quantization",
        "EXT_meshopt_compression",
        "KHR_draco_mesh_compression",
        "EXT_mesh_gpu_instancing",
        "KHR_materials_*",
        "*_texture_*",
        "*_lights_*",
        "KHR_technique*",
        "KHR_animation_pointer",
        "KHR_xmp*",
        "KHR_binary_glTF",
    };
    for (size_t i = 0; i < sizeof understood / sizeof *understood; i++) {
        if (gw_pattern_matches(understood[i], extension)) {
            return GW_OK;
        }
    }
    return gw_fail(error, GW_ERROR_UNSUPPORTED, "path",
                   "requires the glTF extension %s, which cannot be read: export it %s", extension,
                   strcmp(extension, "KHR_meshopt_compression") == 0
                       ? "with EXT_meshopt_compression, as \"gltfpack -cc\" does"
                       : "without");
}

bool gw_pattern_matches(const char *pattern, const char *name)
{
    /* After a mismatch, the last star takes one more byte and the rest is tried again. */
    const char *after_star = NULL, *star_end = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (*pattern == '?' || *pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == 0;
}
