#include "launch/launch.h"

#include "game/setup.h"
#include "launch/player.h"
#include "scene/files.h"
#include "show/stage.h"

#include <string.h>

bool game_is_level_file(const char *path)
{
    return path_has_extension(path, ".obj") || path_has_extension(path, ".gltf") ||
           path_has_extension(path, ".glb") || path_has_extension(path, ".fbx");
}

struct game *game_open(const char *path, const struct game_options *options,
                       struct problem *problem)
{
    bool bare = game_is_level_file(path);
    struct scene *scene = bare ? scene_create(path) : scene_read(path, problem);
    if (!scene && !bare) {
        if (problem && !path_has_extension(path, ".json") && strstr(problem->text, "malformed")) {
            problem_describe(
                problem, "%s (it was read as a scene: a level ends in .obj, .gltf, .glb or .fbx)",
                problem->text);
        }
        return NULL;
    }
    if (scene && options && options->import) {
        scene->import = *options->import;
    }
    struct game *game = game_load(scene, options, problem);
    if (game &&
        ((bare && !stage_show(game, problem)) ||
         (game->options.playable && !add_player(game, problem)) || !game_begin(game, problem))) {
        game_destroy(game);
        return NULL;
    }
    return game;
}
