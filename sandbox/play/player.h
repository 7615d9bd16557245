/* The player in the game: whom they steer, their camera, and the actions that their input makes. */
#ifndef SANDBOX_PLAY_PLAYER_H
#define SANDBOX_PLAY_PLAYER_H

#include "play/aim.h"
#include "play/controls.h"
#include "play/timeline.h"
#include "render/follow_camera.h"

#ifdef __cplusplus
extern "C" {
#endif

struct player_body {
    uint32_t thing; /* The first of its kind that can be played, or SCENE_NOBODY. */
    bool taken;     /* From the script, by the player's first move. */
};

struct player {
    struct player_body hero, hole;
    bool as_hole;  /* Otherwise the hero or, with none, a bare point of view. */
    gw_vec3 focus; /* What the camera trails. */
    float pitch, distance;
    float overhead; /* From 0 to 1, as the camera rises over the hole. */
    follow_camera rig;
    camera view;
    gw_vec3 mown;   /* Where the last cut was. */
    gw_vec3 poured; /* And the last pour. */
    struct aim aim;
};

/* Places the player for a game at its start. */
void player_start(struct player *self, const struct game *game);

/* Moves the camera, for a picture of that aspect `alpha` through the last tick, and aims. */
void player_look(struct player *self, const struct game *game, const struct intent *intent,
                 float seconds, float alpha, float aspect);

/* Does what was pressed. False when some of it could not be done. */
bool player_act(struct player *self, struct timeline *timeline, const struct intent *intent,
                struct problem *problem);

/* Walks or steers, and mows, in the ticks that are about to run. */
bool player_steer(struct player *self, struct timeline *timeline, const struct intent *intent,
                  struct problem *problem);

#ifdef __cplusplus
}
#endif
#endif
