/*
 * A scene made live: its level, navmesh, world and rigid bodies, stepped a tick at a time.
 *
 *     struct game *game = game_open(path, NULL, &problem);
 *     uint32_t due = game_accumulate(game, frame_seconds);
 *     while (due--) {
 *         game_step(game);
 *         ... game->events ...
 *     }
 *     ... draw game->model, game->things and game->world at gw_world_alpha(game->world) ...
 *
 * Everything that changes the game is an action of its script, so that it replays to the same hash.
 */
#ifndef SANDBOX_GAME_GAME_H
#define SANDBOX_GAME_GAME_H

#include "scene/scene.h"

#include <groundwork/events.h>
#include <groundwork/jobs.h>
#include <groundwork/lightning.h>
#include <groundwork/routes.h>

#ifdef __cplusplus
extern "C" {
#endif

struct gw_navmesh;
struct gw_world;

/* The state of `scene->things[i]`. */
struct game_thing {
    bool alive;      /* False while it is absent, removed or swallowed. */
    uint32_t handle; /* Its tile, part, character, target, body, hole or field. */
    uint32_t target; /* What lightning and fire know it by, or 0. */
    /* Before and after the last tick. A character's rotation turns +z to its facing. */
    gw_pose before, pose;
    gw_vec3 velocity;      /* Of its last `move`. */
    gw_vec3 spin;          /* Of its last `spin`. */
    gw_vec3 angles;        /* A part's rotation, in degrees. */
    float damage;          /* In all. */
    uint32_t eaten;        /* How many things a hole has swallowed. */
    bool commanded;        /* A bot or a lift has had an order, and no longer moves by itself. */
    bool returning;        /* A lift is on its way back. */
    bool blocked;          /* A part was held back in the last tick. */
    uint32_t rested;       /* Ticks that a lift has waited at this end. */
    bool sent;             /* It has a `go` that has not ended. */
    uint32_t quarry;       /* What it chases, plus one; or 0. */
    gw_vec3 goal;          /* Where the chase last sent it. */
    gw_route_params route; /* Of the chase. */
    uint32_t parked_with;  /* The tile with which it was streamed out, plus one; or 0. */
    uint32_t save;         /* The number of the save that a tile left when it last went, or 0. */
};

/* The game's own events, beside gw_event_type's. */
enum game_event_type {
    GAME_EVENT_PROBE = 10000, /* `position`; `probe` holds the answer. */
    GAME_EVENT_SKIPPED,       /* An action could not be done. `index`: which; `reason`: why. */
    GAME_EVENT_DIED,          /* `subject` ran out of health. */
    GAME_EVENT_LOST,          /* `subject` fell under the scene's `kill_height`. */
    GAME_EVENT_TILE_IN,       /* Streaming brought in `subject`. */
    GAME_EVENT_TILE_OUT,
    /* A save held what has no place now. `index`: a gw_unplaced_kind; `position` and `vector`: its
     * bounds; `amount`: its area. */
    GAME_EVENT_UNPLACED
};

/* The key under `config` that a GW_EVENT_FULL is about. */
const char *game_capacity_name(uint32_t capacity);

struct game_probe {
    bool burning;
    float pressed, cut, burnt;
    float oil, wet, charred;
};

struct game_event {
    gw_event core;
    double time;              /* In seconds. */
    uint32_t source, subject; /* The things that the core's handles name, or SCENE_NOBODY. */
    uint32_t order;           /* Among the events of its tick, as they were made. */
    struct game_probe probe;
    char *reason;
};

struct game_view {
    gw_vec3 position, target;
    float fov; /* Vertical, in degrees. */
};

struct game_options {
    /* How a bare level is imported; NULL for metres with +Y up. */
    const gw_import_params *import;
    const gw_import_choices *choices; /* Patterns for a bare level, or NULL. */
    const gw_jobs *jobs;              /* NULL to step on one thread. */
    /* For play: gives a scene with no character or hole one of each, and room to act. */
    bool playable;
    bool quiet; /* No warnings on standard error. */
};

/* Read only outside game/. `events` and the scene's script may move in any call. */
struct game {
    struct scene *scene;
    struct game_options options;
    gw_model *model;
    gw_level *level;
    struct gw_navmesh *navmesh; /* NULL without characters. */
    struct gw_world *world;
    uint32_t tick_rate;
    scene_look look;
    struct game_thing *things;
    gw_model **part_models;    /* One a thing: its `file`, already scaled, or NULL. Shared. */
    struct game_event *events; /* Of the last tick, in order of time. */
    uint32_t event_count;
    struct game_internal *internal;
};

/* Takes over `scene`, even when it fails. */
struct game *game_create(struct scene *scene, const struct game_options *options,
                         struct problem *problem);
void game_destroy(struct game *game);

/* Lets `seconds` pass and returns how many ticks fell due. */
uint32_t game_accumulate(struct game *game, double seconds);

/* Does the actions that are due and runs one tick. */
void game_step(struct game *game);

/* Does the actions that are due and runs no tick: `events` holds what a last probe finds. */
void game_finish(struct game *game);

/* How many ticks have run, and the time that they make. */
uint32_t game_tick(const struct game *game);
double game_time(const struct game *game);

/* The first tick that starts at or after `seconds`. */
uint32_t game_tick_at(const struct game *game, double seconds);

/*
 * Does an action now, whatever its `at`, and records it in the scene's script. One that cannot be
 * done changes nothing and is not recorded.
 */
bool game_act(struct game *game, const struct scene_action *action, struct problem *problem);

/* Writes the scene with all that was recorded, to end now. */
bool game_write(const struct game *game, const char *path, struct problem *problem);

/* Writes what has happened to the ground, for a scene's `saved_game`. */
bool game_write_saved_game(const struct game *game, const char *path, struct problem *problem);

/* The thing that a handle of the space stands for, or SCENE_NOBODY. */
uint32_t game_thing_of(const struct game *game, gw_thing thing);

/*
 * How fast a bot or a player moves this hole, in m/s. It is faster as it grows. `scale` multiplies
 * the usual speed, where the scene gives none.
 */
float game_hole_speed(const struct game *game, uint32_t hole, float scale);

/* Fills `whole`, the struct of scene_group_table or scene_kind_table, with the values in force. */
void game_get_group(const struct game *game, uint32_t group, void *whole);
bool game_get_params(const struct game *game, uint32_t thing, void *whole);

/* A thing's pose `alpha` of the way through the last tick. */
gw_pose game_pose(const struct game *game, uint32_t thing, float alpha);
/* A prop's gw_body_phase. A character in a hole is falling, and all else is clear. */
uint32_t game_phase_of(const struct game *game, uint32_t thing);

/* The scene's camera at that same moment, or a view of the whole level when it has none. */
struct game_view game_camera(const struct game *game, float alpha);

/* The whole game at one tick, for scrubbing. NULL when out of memory. */
struct game_snapshot *game_save(const struct game *game);
size_t game_snapshot_size(const struct game_snapshot *snapshot);
void game_snapshot_destroy(struct game_snapshot *snapshot);

/* Goes back or forward to a snapshot. Steps from there follow the script, to the same bits. */
bool game_restore(struct game *game, const struct game_snapshot *snapshot, struct problem *problem);

/* Forgets what was recorded after this moment. Snapshots from later on are then of no use. */
void game_branch(struct game *game);

/* Where a character throws from, and where its lightning starts. A point stands for itself. */
gw_vec3 game_hand(const struct game *game, const struct scene_place *place);
gw_bolt_end game_bolt_end(const struct game *game, const struct scene_place *place);

/* The rest is for a `playable` game. */

/* From now on the script does not move, turn, place or jump this thing. */
void game_take_over(struct game *game, uint32_t thing);

/* Back to `first`, a snapshot from before any tick, and to the scene's own script. Tuning stays. */
bool game_restart(struct game *game, const struct game_snapshot *first, struct problem *problem);

/* As game_write, with nothing after this moment, and with this camera. */
bool game_write_played(const struct game *game, const struct scene_camera *camera, const char *path,
                       struct problem *problem);

/* Writes the scene as it was opened, but with the parameters as play has tuned them. */
bool game_write_tuned(const struct game *game, const char *path, struct problem *problem);

#ifdef __cplusplus
}
#endif
#endif
