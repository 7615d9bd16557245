/* A third-person camera that trails its subject and stays out of walls. */
#ifndef SANDBOX_RENDER_FOLLOW_CAMERA_H
#define SANDBOX_RENDER_FOLLOW_CAMERA_H

#include "render/camera.h"

#include <groundwork/space.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The first four are the player's to change at any time. */
typedef struct follow_camera {
    float yaw;      /* Degrees. At 0 it looks along -Z, and at 90 along +X. */
    float pitch;    /* Degrees by which it looks down. */
    float distance; /* From the subject, when nothing is in the way. */
    float fov;
    bool is_placed; /* Clear it to cut to the subject instead of gliding there. */
    gw_vec3 pivot;  /* What it looks at: the subject, a moment ago. */
    float boom;     /* The distance that the level now allows. */
} follow_camera;

#define FOLLOW_CAMERA_DEFAULT \
    { \
        .pitch = 20, .distance = 8, .fov = 50 \
    }

/* Lets `seconds` pass. `subject` is a point in open air, such as a character's head. */
camera follow_camera_update(follow_camera *rig, const gw_space *space, gw_vec3 subject,
                            float seconds);

/* The horizontal direction of a stick that is pushed `right` and `forward` on the screen. */
gw_vec3 follow_camera_steer(const follow_camera *rig, float right, float forward);

#ifdef __cplusplus
}
#endif
#endif
