/* Finds and reads a level's file and those that it names. */
#include "base/error.h"
#include "readers.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gw_result fail_to_read(gw_error *error)
{
    return gw_fail(error, GW_ERROR_NOT_FOUND, "path", "cannot be read: %s", strerror(errno));
}

static gw_result read_stream(FILE *file, gw_bytes *source, gw_error *error)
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
    source->at = calloc((size_t)size + 1, 1);
    if (!source->at) {
        return gw_fail_memory(error);
    }
    source->size = fread(source->at, 1, (size_t)size, file);
    return ferror(file) ? fail_to_read(error) : GW_OK;
}

gw_result gw_read_file(const char *path, gw_bytes *source, gw_error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail_to_read(error);
    }
    gw_result result = read_stream(file, source, error);
    fclose(file);
    return result;
}

static const char *base_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

static bool exists(const char *path)
{
    FILE *file = fopen(path, "rb");
    return file && fclose(file) == 0;
}

/* Undoes percent-encoding, in place. */
static void decode_uri(char *text)
{
    char *out = text;
    for (; *text; text++) {
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            *out++ = (char)strtol((char[]){text[1], text[2], 0}, NULL, 16);
            text += 2;
        } else {
            *out++ = *text;
        }
    }
    *out = 0;
}

char *gw_find_file(const char *level_path, const char *name)
{
    size_t folder = (size_t)(base_name(level_path) - level_path);
    char *path = malloc(folder + strlen(name) + 1);
    if (!path) {
        return NULL;
    }
    memcpy(path, level_path, folder);
    char *rest = memcpy(path + folder, name, strlen(name) + 1);
    for (char *slash = strchr(rest, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    if (!exists(path)) {
        decode_uri(rest);
    }
    if (!exists(path)) {
        memmove(rest, base_name(rest), strlen(base_name(rest)) + 1);
    }
    if (!exists(path)) {
        free(path);
        return NULL;
    }
    return path;
}
