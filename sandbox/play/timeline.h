/* A game's past: snapshots to scrub between, and the path that the camera took. */
#ifndef SANDBOX_PLAY_TIMELINE_H
#define SANDBOX_PLAY_TIMELINE_H

#include "game/game.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TIMELINE_MAX_MARKS = 128,
    TIMELINE_MAX_BYTES = 256 << 20,
    TIMELINE_SHOTS_A_SECOND = 4
};

struct timeline_mark {
    uint32_t tick;
    struct game_snapshot *snapshot;
};

struct timeline {
    struct game *game;
    uint32_t end; /* The furthest tick reached. Short of it, a step replays what was recorded. */
    struct timeline_mark marks[TIMELINE_MAX_MARKS]; /* In order; the first is at tick 0. */
    uint32_t mark_count;
    struct scene_camera camera;
};

/* For a game that has not yet run, and that outlives it. */
bool timeline_open(struct timeline *self, struct game *game, struct problem *problem);
void timeline_close(struct timeline *self);

bool timeline_is_live(const struct timeline *self);
void timeline_step(struct timeline *self);

/* Goes to any tick up to `end`. */
bool timeline_seek(struct timeline *self, uint32_t tick, struct problem *problem);

/* Does and records an action. In the past, it replaces all that followed. */
bool timeline_act(struct timeline *self, const struct scene_action *action,
                  struct problem *problem);

/* Starts over, as game_restart does. */
bool timeline_restart(struct timeline *self, struct problem *problem);

/* Notes where the camera is now, for the recording. */
void timeline_film(struct timeline *self, const struct game_view *view);

#ifdef __cplusplus
}
#endif
#endif
