/* Paths, and files read and replaced whole. Every string that is returned is to be freed. */
#ifndef SANDBOX_SCENE_FILES_H
#define SANDBOX_SCENE_FILES_H

#include "scene/problem.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where `name` leads when it is written in `file`. */
char *path_beside(const char *file, const char *name);

/* What to write in `file` to lead to `path`. NULL unless `path` and the file's folder exist. */
char *path_from(const char *file, const char *path);

/* Of a file that comes with the program, such as "scenes/demo.json". NULL when it is not there. */
char *asset_path(const char *name, struct problem *problem);

/* Whether it ends in `extension`, such as ".json", in either case. */
bool path_has_extension(const char *path, const char *extension);

/* The file's bytes with a 0 after them, or NULL. It may be `limit` bytes long. */
char *file_read(const char *path, size_t limit, size_t *size, struct problem *problem);

/* Replaces the file whole or not at all. */
bool file_write(const char *path, const void *bytes, size_t size, struct problem *problem);

#ifdef __cplusplus
}
#endif
#endif
