/* How a character holds itself. It follows from its state alone, so a rewind needs no history. */
#ifndef SANDBOX_RENDER_FIGURE_POSE_H
#define SANDBOX_RENDER_FIGURE_POSE_H

#include <groundwork/jump.h>

/* Angles are radians. A limb swings forward from hanging straight down. Pairs are left, right. */
typedef struct figure_pose {
    float thigh[2], knee[2];
    float arm[2], elbow[2];
    float spread;  /* Of the arms, out to the sides. */
    float lean;    /* Of the trunk, forward. */
    float twist;   /* Of the shoulders. */
    float nod;     /* Of the head, down. */
    float glance;  /* Of the head, to the side. */
    float stretch; /* Its height is 1 + this, and its volume stays the same. */
    float bounce;  /* Of the lower foot off the ground, in metres. */
    float flip;    /* Of the whole body, head first. */
} figure_pose;

/* `time` is the world's, in seconds. */
figure_pose figure_pose_of(const gw_character_state *state, float time);

#endif
