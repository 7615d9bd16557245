#include "launch/launch.h"

#include "game/setup.h"
#include "launch/player.h"
#include "level/levels.h"
#include "preview/preview.h"
#include "scene/files.h"

#include <string.h>

bool game_is_level_file(const char *path)
{
    return path_has_extension(path, ".obj") || path_has_extension(path, ".gltf") ||
           path_has_extension(path, ".glb") || path_has_extension(path, ".fbx");
}

struct scene *launch_read_scene(const char *path, const struct game_options *options,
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
    const gw_import_choices *choices = options ? options->choices : NULL;
    for (uint32_t i = 0; scene && choices && i < choices->rule_count; i++) {
        if (!level_add_pattern(scene, &choices->rules[i])) {
            scene_destroy(scene);
            scene = NULL;
        }
    }
    if (!scene) {
        problem_describe(problem, "out of memory");
    }
    return scene;
}

struct game *game_open(const char *path, const struct game_options *options,
                       struct problem *problem)
{
    bool bare = game_is_level_file(path);
    struct scene *scene = launch_read_scene(path, options, problem);
    struct game *game = scene ? game_load(scene, options, problem) : NULL;
    if (game &&
        ((bare && !preview_generate(game, problem)) ||
         (game->options.playable && !add_player(game, problem)) || !game_begin(game, problem))) {
        game_destroy(game);
        return NULL;
    }
    return game;
}
