#define _XOPEN_SOURCE 700
#include "scene/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static char *join(const char *head, size_t head_length, const char *tail)
{
    size_t size = head_length + strlen(tail) + 1;
    char *joined = malloc(size);
    if (joined) {
        snprintf(joined, size, "%.*s%s", (int)head_length, head, tail);
    }
    return joined;
}

char *path_beside(const char *file, const char *name)
{
    const char *slash = strrchr(file, '/');
    return join(file, slash && name[0] != '/' ? (size_t)(slash + 1 - file) : 0, name);
}

/* The file's real folder, with a slash at its end. */
static char *real_folder(const char *file)
{
    char *dot = path_beside(file, ".");
    char *real = dot ? realpath(dot, NULL) : NULL;
    char *folder = real ? join(real, strlen(real), real[1] ? "/" : "") : NULL;
    free(real);
    free(dot);
    return folder;
}

static char *climb(const char *from, const char *to, const char *name)
{
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    char *path = NULL;
    size_t size;
    FILE *stream = open_memstream(&path, &size);
    if (stream) {
        for (const char *rest = from + shared; *rest; rest++) {
            fputs(*rest == '/' ? "../" : "", stream);
        }
        fprintf(stream, "%s%s", to + shared, name);
        fclose(stream);
    }
    return path;
}

char *path_from(const char *file, const char *path)
{
    /* The name itself is kept, since a link's own extension says what kind of file it is. */
    const char *slash = strrchr(path, '/');
    char *from = real_folder(file);
    char *to = from ? real_folder(path) : NULL;
    char *relative = from && to ? climb(from, to, slash ? slash + 1 : path) : NULL;
    free(from);
    free(to);
    return relative;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

char *file_read(const char *path, size_t limit, size_t *size, struct problem *problem)
{
    /* Read to the limit, not to a stated size, so that a pipe will do. */
    FILE *file = fopen(path, "rb");
    char *bytes = file ? malloc(limit + 1) : NULL;
    *size = bytes ? fread(bytes, 1, limit + 1, file) : 0;
    bool failed = !bytes || ferror(file);
    if (failed) {
        problem_describe(problem, "%s: cannot be read: %s", path, strerror(errno));
    } else if (*size > limit) {
        problem_describe(problem, "%s: is larger than the limit of %zu MB", path, limit >> 20);
    }
    if (file) {
        fclose(file);
    }
    if (failed || *size > limit) {
        free(bytes);
        return NULL;
    }
    bytes[*size] = 0;
    return bytes;
}

static bool write_and_close(FILE *file, const void *bytes, size_t size)
{
    bool written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

static bool replace(const char *path, const void *bytes, size_t size)
{
    char suffix[32];
    snprintf(suffix, sizeof suffix, ".%d.part", (int)getpid());
    char *partial = join(path, strlen(path), suffix);
    bool done =
        partial && write_and_close(fopen(partial, "wb"), bytes, size) && rename(partial, path) == 0;
    int cause = errno;
    if (!done && partial) {
        remove(partial);
    }
    free(partial);
    errno = cause;
    return done;
}

bool file_write(const char *path, const void *bytes, size_t size, struct problem *problem)
{
    /* A device or a pipe is written to, and a link is followed: neither may be replaced. */
    struct stat status;
    bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    char *real = realpath(path, NULL);
    bool done = special ? write_and_close(fopen(path, "wb"), bytes, size)
                        : replace(real ? real : path, bytes, size);
    if (!done) {
        problem_describe(problem, "%s: cannot be written: %s", path, strerror(errno));
    }
    free(real);
    return done;
}

/* Both are relative to the program's folder, and come from the build. */
static const char *const asset_folders[] = {SANDBOX_INSTALLED_ASSETS, SANDBOX_SOURCE_ASSETS};

char *asset_path(const char *name, struct problem *problem)
{
    char *program = realpath("/proc/self/exe", NULL);
    char *found = NULL;
    for (size_t i = 0; program && !found && i < sizeof asset_folders / sizeof *asset_folders; i++) {
        char *folder = path_beside(program, asset_folders[i]);
        char *path = folder ? path_beside(folder, name) : NULL;
        found = path ? realpath(path, NULL) : NULL;
        free(path);
        free(folder);
    }
    if (!found) {
        problem_describe(problem, "%s: is not in %s, counted from the folder of %s", name,
                         asset_folders[0], program ? program : "the program");
    }
    free(program);
    return found;
}
