/* The score of the player's hole, the clock of a timed round, and the table of rivals. */
#ifndef SANDBOX_PLAY_ROUND_H
#define SANDBOX_PLAY_ROUND_H

#include "game/game.h"

#ifdef __cplusplus
extern "C" {
#endif

enum round_phase {
    ROUND_NONE,  /* The scene has no `time_limit`, or no hole. */
    ROUND_READY, /* The clock waits for the first move. */
    ROUND_ON,
    ROUND_OVER /* Time is up, or nothing is left to swallow. */
};

enum {
    TALLY_ROWS = 8
};

struct standing {
    uint32_t thing, points;
};

/* How the player's hole is doing. */
struct tally {
    enum round_phase phase;
    double seconds_left;
    uint32_t points; /* Ten for each square metre swallowed, times its worth. */
    uint32_t swallowed, props;
    float radius;
    float respawn_in; /* Seconds, while a rival has swallowed it. */
    uint32_t place;   /* From 1. Holes with equal points share one. */
    uint32_t holes;
    struct standing leaders[TALLY_ROWS]; /* The best first, as far as there are `holes`. */
};

/* `hole` is the player's, or SCENE_NOBODY. */
struct tally tally_of(const struct game *game, uint32_t hole);

#ifdef __cplusplus
}
#endif
#endif
