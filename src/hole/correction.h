/* What the files that correct a body's step share. */
#ifndef GW_HOLE_CORRECTION_H
#define GW_HOLE_CORRECTION_H

#include "hole/solid.h"
#include "hole/system.h"

/* How far an engine lets a body into what it rests on, in metres. */
#define GW_SLACK 0.02f

/* One body at one open hole, after an engine step that is being corrected. */
typedef struct gw_body_step {
    const gw_hole_system *system;
    gw_hole_view view;
    gw_solid before, solid;
    gw_vec3 velocity, spin;
    float seconds;
    float highest; /* Its centre may rise to here in this step. */
} gw_body_step;

/*
 * shaft.c: shifts the body until nothing of it that is more than `skim` under the ground crosses
 * the shaft's wall. Returns how far it still does.
 */
float gw_keep_in_shaft(gw_body_step *step, float skim);

/* level_contacts.c: pushes the body out of ground and walls that lie outside the opening. */
void gw_keep_out_of_level(gw_body_step *step);
/* How deep it is in them, in metres. It moves nothing. */
float gw_depth_in_level(gw_body_step *step);

/* Pushes its top out of a ceiling. `ground` is the height under it. It needs no open hole. */
void gw_keep_under_ceiling(gw_body_step *step, float ground);

/* Whatever raises the body calls this, so that what follows judges a pose that it may have. */
static inline void limit_height(gw_body_step *step)
{
    step->solid.center.y = min_f(step->solid.center.y, step->highest);
}

/* Turns it by a small angle, given as a vector in radians. */
static inline void turn_solid(gw_solid *solid, gw_vec3 angle)
{
    float scale = 1.0f / sqrtf(4.0f + v3_length_sq(angle));
    gw_quat turn = {angle.x * scale, angle.y * scale, angle.z * scale, 2.0f * scale};
    solid->rotation = quat_multiply(turn, solid->rotation);
}

#endif
