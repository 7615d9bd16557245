/* Scenes written in a line or two, on tests/scene/yard.obj. */
#ifndef TEST_SCENE_SCENES_H
#define TEST_SCENE_SCENES_H

#include "launch/launch.h"
#include "support/scratch.h"
#include "support/test.h"

#include <groundwork/groundwork.h>
#include <string.h>

#define YARD GW_SOURCE_DIR "/tests/scene/yard.obj"
#define EVERYTHING GW_SOURCE_DIR "/tests/scene/everything.json"
#define EVERYTHING_2 GW_SOURCE_DIR "/tests/scene/everything2.json"

/* `keys` are those beside "version" and "level", with ' for ". */
static inline const char *yard_scene(const char *keys)
{
    return scratch_json("scene.json", "{'version': 1, 'level': '%s'%s%s}", YARD, *keys ? ", " : "",
                        keys);
}

static inline const char *yard_scene_2(const char *keys)
{
    return scratch_json("scene.json", "{'version': 2, 'level': '%s'%s%s}", YARD, *keys ? ", " : "",
                        keys);
}

static inline struct game *open_game(const char *path, bool playable)
{
    struct problem problem;
    struct game *game =
        game_open(path, &(struct game_options){.playable = playable, .quiet = true}, &problem);
    expect(game, "%s", problem.text);
    return game;
}

static inline void assert_not_opened(const char *path, const char *words)
{
    struct problem problem = {0};
    struct game *game = game_open(path, &(struct game_options){.quiet = true}, &problem);
    expect(!game && strstr(problem.text, path) == problem.text && strstr(problem.text, words),
           "\"%s\" does not name the file and say \"%s\"", problem.text, words);
}

static inline void run_until(struct game *game, double seconds)
{
    while (game_tick(game) < game_tick_at(game, seconds)) {
        game_step(game);
    }
}

struct log {
    struct game_event events[4096];
    uint32_t count;
};

/* The events of one type, up to the scene's end. */
static inline const struct log *collect(struct game *game, uint32_t type)
{
    static struct log log;
    log.count = 0;
    for (bool last = false; !last;) {
        last = game_tick(game) >= game_tick_at(game, game->scene->duration);
        (last ? game_finish : game_step)(game);
        for (uint32_t i = 0; i < game->event_count; i++) {
            if (game->events[i].core.type == type) {
                expect(log.count < 4096, "too many events");
                log.events[log.count++] = game->events[i];
            }
        }
    }
    return &log;
}

static inline const struct game_thing *thing(const struct game *game, const char *name)
{
    return &game->things[scene_find(game->scene, name)];
}

/* The hash at its end. */
static inline uint64_t replay(const char *path)
{
    struct game *game = open_game(path, false);
    run_until(game, game->scene->duration);
    game_finish(game);
    uint64_t hash = gw_world_hash(game->world);
    game_destroy(game);
    return hash;
}

#endif
