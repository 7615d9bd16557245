#define _XOPEN_SOURCE 700
#include "game/assets.h"

#include "scene/files.h"

#include <stdlib.h>
#include <unistd.h>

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

char *asset_read(const char *name, struct problem *problem)
{
    char *path = asset_path(name, problem);
    size_t size;
    char *text = path ? file_read(path, 1 << 20, &size, problem) : NULL;
    free(path);
    return text;
}
