#define _XOPEN_SOURCE 700
#include "support/scratch.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char folder[256];
static char paths[512][512];
static size_t path_count;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/groundwork-test-XXXXXX", parent ? parent : "/tmp");
        if (!mkdtemp(folder) || atexit(remove_folder)) {
            abort();
        }
    }
    char *path = paths[path_count];
    snprintf(path, sizeof *paths, "%s/%s", folder, name);
    for (size_t i = 0; i < path_count; i++) {
        if (strcmp(paths[i], path) == 0) {
            return paths[i];
        }
    }
    if (++path_count == sizeof paths / sizeof *paths) {
        abort();
    }
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(path, 0700);
        *slash = '/';
    }
    return path;
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
    return path;
}

static const char *write_formatted(const char *name, bool json, const char *format, va_list values)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    vfprintf(stream, format, values);
    fclose(stream);
    for (char *quote = text; json && (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    const char *path = scratch_bytes(name, text, size);
    free(text);
    return path;
}

const char *scratch_text(const char *name, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *path = write_formatted(name, false, format, values);
    va_end(values);
    return path;
}

const char *scratch_json(const char *name, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *path = write_formatted(name, true, format, values);
    va_end(values);
    return path;
}
