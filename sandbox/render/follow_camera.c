#include "render/follow_camera.h"

#include "render/maths.h"

/* The eye is a ball this large, so that the near plane does not cut into a wall. In metres. */
#define EYE_RADIUS 0.25f
/* A subject that moves further than this in one frame has been put elsewhere. */
#define CUT_DISTANCE 20.0f

/* How fast each gap closes, a second. Height is the slowest, so that a jump reads as one. */
#define TRAIL_RATE 12.0f
#define RISE_RATE 4.0f
#define BOOM_RATE 3.0f

static float approach(float from, float to, float rate, float seconds)
{
    return glm_lerp(to, from, expf(-rate * seconds));
}

/* The share of `motion` that a ball can go. One that starts in touch is tried smaller. */
static float free_share(const gw_space *space, vec3s from, vec3s motion, float radius)
{
    gw_hit hit = {0};
    for (uint32_t tries = 0; tries < 4 && hit.fraction == 0; tries++) {
        gw_capsule ball = {from_glm(from), from_glm(from), radius};
        gw_space_sweep(space, &ball, from_glm(motion), &hit, NULL);
        radius /= 2;
    }
    return hit.fraction;
}

/* The pivot lags, so it may cut a corner that the subject went around; then it is pulled along. */
static vec3s trail(const follow_camera *rig, const gw_space *space, vec3s subject, float seconds)
{
    vec3s eased = {{approach(rig->pivot.x, subject.x, TRAIL_RATE, seconds),
                    approach(rig->pivot.y, subject.y, RISE_RATE, seconds),
                    approach(rig->pivot.z, subject.z, TRAIL_RATE, seconds)}};
    vec3s lag = glms_vec3_sub(eased, subject);
    return moved(subject, lag, free_share(space, subject, lag, 1.1f * EYE_RADIUS));
}

camera follow_camera_update(follow_camera *rig, const gw_space *space, gw_vec3 subject,
                            float seconds)
{
    rig->pitch = glm_clamp(rig->pitch, -40, 85);
    rig->distance = glm_clamp(rig->distance, 1, 60);
    if (!rig->is_placed || glms_vec3_distance(to_glm(subject), to_glm(rig->pivot)) > CUT_DISTANCE) {
        rig->is_placed = true;
        rig->pivot = subject;
        rig->boom = rig->distance;
    }
    vec3s pivot = trail(rig, space, to_glm(subject), seconds);
    vec3s back =
        glms_vec3_scale(to_glm(follow_camera_steer(rig, 0, -1)), cosf(glm_rad(rig->pitch)));
    back.y = sinf(glm_rad(rig->pitch));

    /* It springs in at once, and eases back out. */
    float wanted = approach(rig->boom, rig->distance, BOOM_RATE, seconds);
    rig->boom = wanted * free_share(space, pivot, glms_vec3_scale(back, wanted), EYE_RADIUS);
    rig->pivot = from_glm(pivot);
    vec3s eye = moved(pivot, back, rig->boom);
    return (camera){from_glm(eye), from_glm(moved(eye, back, -fmaxf(rig->boom, 0.1f))), rig->fov};
}

gw_vec3 follow_camera_steer(const follow_camera *rig, float right, float forward)
{
    float sine = sinf(glm_rad(rig->yaw));
    float cosine = cosf(glm_rad(rig->yaw));
    return (gw_vec3){right * cosine + forward * sine, 0, right * sine - forward * cosine};
}
