/* A yard with something for every mechanic, and what a replay of play in it shows. */
#ifndef TEST_PLAY_RIG_H
#define TEST_PLAY_RIG_H

#include "../scene/scenes.h"
#include "play/saving.h"

/* The hero looks north, along grass that does not burn, at two dummies. A crate is north of the
 * hole. `more` is further keys, each after a comma. */
const char *playground(const char *more);

/* Where the nearer dummy is in the picture at the start, as `aim_y`. */
#define DUMMY_AIM 0.28f

struct outcome {
    uint32_t verbs[SCENE_VERB_COUNT];
    uint32_t flames_lit, flames_out, bolts, hops, stages, swallows;
    bool trodden, mown;
    uint32_t things;
    double duration;
    uint64_t hash;
};

/* Runs a scene file to its end, as `sim` does. */
struct outcome outcome_of(const char *path);

struct session *session_of(const char *path);
void session_free(struct session *session);

/* Frames of 1/30 s. What `intent` presses is pressed in the first only. */
void play_for(struct session *session, struct intent intent, double seconds);

/* Saves a recording, and checks that it replays to the hash of the game as it is. */
struct outcome assert_replays(struct session *session);

#endif
