#include "render/figure_pose.h"

#include "render/maths.h"

/* Metres in two steps. It divides the distance at which `walked` wraps. */
#define GAIT_LENGTH 3.2f
#define FULL_RUN_SPEED 4.5f
#define LANDING_SECONDS 0.32f

static const figure_pose crouch = {.thigh = {1.3f, 1.0f},
                                   .knee = {2.0f, 1.9f},
                                   .arm = {0.5f, -0.4f},
                                   .elbow = {0.6f, 0.5f},
                                   .spread = 0.7f,
                                   .lean = 0.6f,
                                   .nod = -0.35f,
                                   .stretch = -0.16f};
static const figure_pose launch = {.thigh = {0.9f, -0.45f},
                                   .knee = {1.6f, 0.2f},
                                   .arm = {-0.9f, 2.4f},
                                   .elbow = {0.4f, 0.3f},
                                   .spread = 0.35f,
                                   .lean = 0.15f,
                                   .nod = -0.35f,
                                   .stretch = 0.14f};
static const figure_pose leap = {.thigh = {1.25f, -0.7f},
                                 .knee = {1.1f, 0.9f},
                                 .arm = {-1.1f, 1.6f},
                                 .elbow = {0.4f, 0.6f},
                                 .spread = 0.5f,
                                 .lean = 0.25f,
                                 .twist = 0.25f,
                                 .nod = -0.3f};
static const figure_pose tuck = {.thigh = {2.0f, 1.85f},
                                 .knee = {2.2f, 2.1f},
                                 .arm = {0.5f, 0.5f},
                                 .elbow = {1.1f, 1.1f},
                                 .spread = 0.5f,
                                 .lean = 0.5f,
                                 .nod = 0.15f};
static const figure_pose drop = {.thigh = {0.65f, 0.15f},
                                 .knee = {0.55f, 0.5f},
                                 .arm = {0.3f, -0.3f},
                                 .elbow = {0.3f, 0.3f},
                                 .spread = 1.75f,
                                 .nod = 0.2f,
                                 .stretch = 0.08f};

static figure_pose blend(figure_pose a, figure_pose b, float t)
{
    for (int side = 0; side < 2; side++) {
        a.thigh[side] = glm_lerp(a.thigh[side], b.thigh[side], t);
        a.knee[side] = glm_lerp(a.knee[side], b.knee[side], t);
        a.arm[side] = glm_lerp(a.arm[side], b.arm[side], t);
        a.elbow[side] = glm_lerp(a.elbow[side], b.elbow[side], t);
    }
    a.spread = glm_lerp(a.spread, b.spread, t);
    a.lean = glm_lerp(a.lean, b.lean, t);
    a.twist = glm_lerp(a.twist, b.twist, t);
    a.nod = glm_lerp(a.nod, b.nod, t);
    a.glance = glm_lerp(a.glance, b.glance, t);
    a.stretch = glm_lerp(a.stretch, b.stretch, t);
    a.bounce = glm_lerp(a.bounce, b.bounce, t);
    return a;
}

/* It breathes, and now and then looks about. */
static figure_pose idling(float time)
{
    float breath = sinf(2.2f * time);
    return (figure_pose){.thigh = {0.2f, 0.02f},
                         .knee = {0.25f, 0.2f},
                         .arm = {-0.1f, 0.02f},
                         .elbow = {0.4f, 0.35f},
                         .spread = 0.3f + 0.03f * breath,
                         .nod = -0.05f,
                         .glance =
                             0.5f * glm_clamp(4 * sinf(0.5f * time) * sinf(0.31f * time), -1, 1),
                         .stretch = 0.012f * breath};
}

static figure_pose running(float walked)
{
    float phase = walked * (2 * GLM_PIf / GAIT_LENGTH);
    figure_pose pose = {.spread = 0.28f,
                        .lean = 0.3f,
                        .twist = 0.25f * sinf(phase),
                        .nod = -0.25f,
                        .glance = -0.2f * sinf(phase),
                        .bounce = 0.16f * sinf(phase) * sinf(phase)};
    for (int side = 0; side < 2; side++) {
        float own = phase + GLM_PIf * (float)side;
        pose.thigh[side] = 0.25f + 0.85f * sinf(own);
        pose.knee[side] = 1.0f + 0.8f * cosf(own + 0.3f);
        pose.arm[side] = -0.2f - 0.9f * sinf(own);
        pose.elbow[side] = 1.35f;
    }
    return pose;
}

static figure_pose on_foot(const gw_character_state *state, float time)
{
    float speed = hypotf(state->velocity.x, state->velocity.z);
    float pace = glm_clamp_zo(speed / FULL_RUN_SPEED);
    figure_pose pose = blend(idling(time + (float)(state->character & 255u) * 7),
                             running(state->walked), sqrtf(pace));
    float since = state->elapsed / LANDING_SECONDS;
    pose = blend(drop, pose, glm_smoothstep(0, 0.2f, since));
    float sunk = glm_smoothstep(0, 0.18f, since) * (1 - glm_smoothstep(0.3f, 1, since));
    return blend(pose, crouch, sunk * (1 - 0.4f * pace));
}

static figure_pose in_flight(const gw_character_state *state)
{
    float share = state->elapsed / fmaxf(state->arc.duration, 0.01f);
    if (state->stage == 0) {
        return blend(leap, drop, glm_smoothstep(0, 0.5f, share));
    }
    bool flips = state->stage > 1;
    figure_pose pose =
        blend(flips ? leap : crouch, launch, glm_smoothstep(0, 0.08f, state->elapsed));
    pose = blend(pose, flips ? tuck : leap, glm_smoothstep(0.08f, flips ? 0.22f : 0.45f, share));
    if (flips) {
        pose = blend(pose, leap, glm_smoothstep(0.36f, 0.52f, share));
        pose.flip = 2 * GLM_PIf * glm_smoothstep(0.02f, 0.54f, share);
    }
    return blend(pose, drop, glm_smoothstep(0.65f, 0.95f, share));
}

figure_pose figure_pose_of(const gw_character_state *state, float time)
{
    return state->airborne ? in_flight(state) : on_foot(state, time);
}
