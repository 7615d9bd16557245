/* Assimp reads through these calls, so that it sees the level's file as it was normalised. */
#include "base/error.h"
#include "readers.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

typedef struct level_file {
    const char *path;
    const gw_bytes *source;
} level_file;

typedef struct open_file {
    struct aiFile calls;
    gw_bytes source;
    size_t position;
    bool owned;
} open_file;

static size_t file_read(struct aiFile *calls, char *buffer, size_t size, size_t count)
{
    open_file *file = (open_file *)calls;
    size_t left = size ? (file->source.size - file->position) / size : 0;
    count = count < left ? count : left;
    if (count) {
        memcpy(buffer, file->source.at + file->position, size * count);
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
        free(file->source.at);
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
    } else if (gw_read_file(path, &file->source, NULL) != GW_OK) {
        file_close(io, &file->calls);
        return NULL;
    } else if (gw_format_of(level->path) == GW_FORMAT_OBJ) {
        gw_drop_byte_order_mark(&file->source);
    }
    return &file->calls;
}

gw_result gw_assimp_open(const char *path, const gw_bytes *file, const struct aiScene **scene,
                         gw_error *error)
{
    level_file level = {path, file};
    struct aiFileIO io = {file_open, file_close, (aiUserData)&level};
    *scene = aiImportFileEx(path, aiProcess_Triangulate, &io);
    return *scene ? GW_OK
                  : gw_fail(error, GW_ERROR_CORRUPT, "path", "is truncated or damaged: %s",
                            aiGetErrorString());
}
