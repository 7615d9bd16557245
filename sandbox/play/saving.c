#define _XOPEN_SOURCE 700
#include "play/saving.h"

#include "scene/files.h"

#include <groundwork/world.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

static void find_free_name(enum save_kind kind, char *name, size_t size)
{
    unsigned number = 1;
    do {
        snprintf(name, size, "%s-%u.json", kind == SAVE_SCENE ? "scene" : "recording", number++);
    } while (exists(name));
}

static bool write_file(struct session *self, enum save_kind kind, const char *path,
                       struct problem *problem)
{
    if (!path_has_extension(path, ".json")) {
        return problem_set(problem, "%s: the name of a scene ends in .json", path);
    }
    game_finish(self->game);
    return kind == SAVE_SCENE
               ? game_write_tuned(self->game, path, problem)
               : game_write_played(self->game, &self->timeline.camera, path, problem);
}

enum save_result session_save(struct session *self, enum save_kind kind, const char *path,
                              bool replace)
{
    char name[32];
    if (!*path) {
        find_free_name(kind, name, sizeof name);
        path = name;
    }
    if (!replace && path_has_extension(path, ".json") && exists(path)) {
        return SAVE_EXISTS;
    }
    struct problem problem;
    if (!write_file(self, kind, path, &problem)) {
        session_tell(self, true, "%s", problem.text);
        problem_report(&problem);
        return SAVE_FAILED;
    }
    session_tell(self, false, "Saved %s", path);
    if (kind == SAVE_SCENE) {
        printf("Saved %s\n", path);
    } else {
        printf("Saved %s: %.2f s, hash %016" PRIx64 "\n", path, game_time(self->game),
               gw_world_hash(self->game->world));
    }
    fflush(stdout);
    return SAVE_DONE;
}
