/* One game being played: its clock, its player, its round and its files. It needs no window. */
#ifndef SANDBOX_PLAY_SESSION_H
#define SANDBOX_PLAY_SESSION_H

#include "play/player.h"
#include "play/round.h"

#ifdef __cplusplus
extern "C" {
#endif

struct notice {
    struct problem words;
    bool bad;
    float seconds_left;
};

/* Start from all zeros. It is large, so keep it off the stack. */
struct session {
    struct game *game;
    struct timeline timeline;
    struct player player;
    struct intent intent; /* Of the last frame. */
    bool paused;
    float alpha; /* For drawing. */
    struct tally tally;
    uint32_t best_points; /* Of the rounds since the scene was loaded. */
    struct notice notice;
};

/* Plays `game` in place of the one before. It takes it over, unless it fails and changes nothing.
 */
bool session_adopt(struct session *self, struct game *game, struct problem *problem);
void session_close(struct session *self);

/* Runs one frame, for a picture of that aspect. */
void session_update(struct session *self, const struct intent *intent, float seconds, float aspect);

/* These tell the player when they fail. The first two pause. */
void session_step(struct session *self);
void session_seek(struct session *self, uint32_t tick);
void session_restart(struct session *self);
void session_act(struct session *self, const struct scene_action *action);

/* Shows a line for a few seconds. */
__attribute__((format(printf, 3, 4))) void session_tell(struct session *self, bool bad,
                                                        const char *format, ...);

#ifdef __cplusplus
}
#endif
#endif
