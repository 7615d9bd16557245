#include "source.h"

#include "base/error.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

gw_result gw_fail_triangle_limit(gw_error *error)
{
    return gw_fail(error, GW_ERROR_LIMIT, "path", "has more than the limit of %u triangles",
                   GW_MAX_TRIANGLES);
}

static uint32_t format_of(const char *path)
{
    static const char *const extensions[GW_SOURCE_FORMAT_COUNT] = {".obj", ".gltf", ".glb", ".fbx"};
    const char *dot = strrchr(path, '.');
    char lower[8] = {0};
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof lower; i++) {
        lower[i] = (char)tolower((unsigned char)dot[i]);
    }
    uint32_t format = 0;
    while (format < GW_SOURCE_FORMAT_COUNT && strcmp(lower, extensions[format]) != 0) {
        format++;
    }
    return format;
}

static gw_result fail_to_read(gw_error *error)
{
    return gw_fail(error, GW_ERROR_NOT_FOUND, "path", "cannot be read: %s", strerror(errno));
}

static gw_result read_stream(FILE *file, gw_source *source, gw_error *error)
{
    /* A folder opens, and fails only when it is read. */
    bool readable = (fgetc(file) != EOF || !ferror(file)) && fseek(file, 0, SEEK_END) == 0;
    long size = readable ? ftell(file) : -1;
    if (size < 0 || fseek(file, 0, SEEK_SET) != 0) {
        return fail_to_read(error);
    }
    if (size > (long)GW_MAX_IMPORT_BYTES) {
        return gw_fail(error, GW_ERROR_LIMIT, "path", "is larger than the limit of %u MB",
                       GW_MAX_IMPORT_BYTES >> 20);
    }
    source->bytes = calloc((size_t)size + 1, 1);
    if (!source->bytes) {
        return gw_fail_memory(error);
    }
    source->size = fread(source->bytes, 1, (size_t)size, file);
    return ferror(file) ? fail_to_read(error) : GW_OK;
}

/* The caller frees the bytes, even after a failure. */
static gw_result read_file(const char *path, gw_source *source, gw_error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail_to_read(error);
    }
    gw_result result = read_stream(file, source, error);
    fclose(file);
    return result;
}

static void drop_byte_order_mark(gw_source *source)
{
    if (source->size >= 3 && memcmp(source->bytes, "\xEF\xBB\xBF", 3) == 0) {
        source->size -= 3;
        memmove(source->bytes, source->bytes + 3, source->size + 1);
    }
}

/* Assimp reads through these, so that it sees the level as it was tidied. */

typedef struct level_file {
    const char *path;
    const gw_source *source;
} level_file;

typedef struct open_file {
    struct aiFile calls;
    gw_source source;
    size_t position;
    bool owned;
} open_file;

static size_t file_read(struct aiFile *calls, char *buffer, size_t size, size_t count)
{
    open_file *file = (open_file *)calls;
    size_t left = size ? (file->source.size - file->position) / size : 0;
    count = count < left ? count : left;
    if (count) {
        memcpy(buffer, file->source.bytes + file->position, size * count);
        file->position += size * count;
    }
    return count;
}

static size_t file_tell(struct aiFile *calls)
{
    return ((open_file *)calls)->position;
}

static size_t file_size(struct aiFile *calls)
{
    return ((open_file *)calls)->source.size;
}

static enum aiReturn file_seek(struct aiFile *calls, size_t offset, enum aiOrigin origin)
{
    open_file *file = (open_file *)calls;
    size_t base = origin == aiOrigin_END ? file->source.size : file->position;
    size_t position = origin == aiOrigin_SET ? offset : base + offset;
    if (position > file->source.size) {
        return aiReturn_FAILURE;
    }
    file->position = position;
    return aiReturn_SUCCESS;
}

static void file_close(struct aiFileIO *io, struct aiFile *calls)
{
    (void)io;
    open_file *file = (open_file *)calls;
    if (file->owned) {
        free(file->source.bytes);
    }
    free(file);
}

static struct aiFile *file_open(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    const level_file *level = (const level_file *)(void *)io->UserData;
    open_file *file = calloc(1, sizeof *file);
    if (!file) {
        return NULL;
    }
    file->calls = (struct aiFile){.ReadProc = file_read,
                                  .TellProc = file_tell,
                                  .FileSizeProc = file_size,
                                  .SeekProc = file_seek};
    file->owned = strcmp(path, level->path) != 0;
    if (!file->owned) {
        file->source = *level->source;
    } else if (read_file(path, &file->source, NULL) != GW_OK) {
        file_close(io, &file->calls);
        return NULL;
    } else if (format_of(level->path) == GW_SOURCE_OBJ) {
        drop_byte_order_mark(&file->source);
    }
    return &file->calls;
}

static gw_result prepare(const char *path, uint32_t format, gw_source *source, gw_error *error)
{
    GW_TRY(read_file(path, source, error));
    if (format == GW_SOURCE_FORMAT_COUNT) {
        return gw_fail(error, GW_ERROR_UNSUPPORTED, "path",
                       "is not named as a level is: .obj, .gltf, .glb or .fbx");
    }
    drop_byte_order_mark(source);
    if (source->size == 0) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "is empty: it has no triangles");
    }
    if (format == GW_SOURCE_OBJ) {
        return gw_obj_tidy(source, error);
    }
    return format == GW_SOURCE_FBX ? GW_OK : gw_gltf_check(source, format, error);
}

gw_result gw_source_import(const char *path, const struct aiScene **scene, uint32_t *format,
                           gw_error *error)
{
    *format = format_of(path);
    gw_source source = {0};
    gw_result result = prepare(path, *format, &source, error);
    if (result == GW_OK) {
        level_file level = {path, &source};
        struct aiFileIO io = {file_open, file_close, (aiUserData)&level};
        *scene = aiImportFileEx(path, aiProcess_Triangulate, &io);
        if (!*scene) {
            result = gw_fail(error, GW_ERROR_CORRUPT, "path", "is truncated or damaged: %s",
                             aiGetErrorString());
        }
    }
    free(source.bytes);
    return result;
}
