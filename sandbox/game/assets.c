#include "game/assets.h"

#include <stdlib.h>

char *asset_read(const char *name, struct problem *problem)
{
    char *path = asset_path(name, problem);
    size_t size;
    char *text = path ? file_read(path, 1 << 20, &size, problem) : NULL;
    free(path);
    return text;
}
