/* What the world needs of holes beyond the public API. */
#ifndef GW_HOLE_HOOKS_H
#define GW_HOLE_HOOKS_H

#include "base/system.h"

#include <groundwork/hole.h>

void gw_hole_save(const gw_hole_system *system, gw_writer *writer);
void gw_hole_load(gw_hole_system *system, gw_reader *reader);
void gw_hole_save_game(const gw_hole_system *system, gw_box region, gw_writer *writer);
void gw_hole_load_game(gw_hole_system *system, gw_game_load *load);

/* The world's rules that the holes act on themselves. */
void gw_hole_apply_rules(gw_hole_system *system, bool parts_carry, bool takes_characters);

#define GW_LONGEST_DROP 100.0f /* To the ground under a floor that has gone, in metres. */

/* A survey is not saved, so one whose ground has changed must be renewed before anyone reads it. */
void gw_hole_renew_surveys(gw_hole_system *system);

/* An open hole as it stands now. */
typedef struct gw_opening {
    gw_hole_id id;
    gw_hole_cutout cutout;
    gw_vec3 before; /* Its centre before the last step. */
    bool changed;   /* The last step opened, moved or grew it. */
    bool is_afresh; /* That step was its first after a reset or a respawn. */
} gw_opening;

/* For `cursor` from 0: fills in the next open hole, or returns false after the last. */
bool gw_hole_next(const gw_hole_system *system, uint32_t *cursor, gw_opening *opening);
/* False when the hole is gone or closed. */
bool gw_hole_find_opening(const gw_hole_system *system, gw_hole_id hole, gw_opening *opening);

/* Whether a point on or near the ground is within `margin` of an opening on its own storey. */
bool gw_hole_covers(const gw_hole_system *system, gw_vec3 point, float margin);

/*
 * Whether an opening wider than `radius` meets the disc of that radius at a point of the ground, or
 * at its present velocity will within `seconds`.
 */
bool gw_hole_threatens(const gw_hole_system *system, gw_vec3 point, float radius, float seconds);

/* The same for any place within `margin` of `point`. */
bool gw_hole_comes_near(const gw_hole_system *system, gw_vec3 point, float radius, float margin,
                        float seconds);

/* Whether this open hole, with any that overlap it, leaves an upright body of this radius nothing
 * to stand on. */
bool gw_hole_takes_footing(const gw_hole_system *system, gw_hole_id hole, gw_vec3 feet,
                           float radius);

/* Whether a live body's centre is in a shaft, or it is being let down one. */
bool gw_hole_has_taken(const gw_hole_system *system, gw_body_id body);

/* Credits a hole with a character, and returns the radius that it will grow to: 0 if it is gone. */
float gw_hole_feed_character(gw_hole_system *system, gw_hole_id hole, float radius, float height);

#endif
