/* Current in water and metal, and the strikes that start it. */
#ifndef GW_WORLD_CURRENT_H
#define GW_WORLD_CURRENT_H

#include "world/world.h"

/* A target is shocked when its shape comes this near to the middle of a live patch, in metres. */
#define GW_SHOCK_REACH 0.45f

/* A patch of ground that carries a current. Its vectors are in the frame of `part`, unless that is
 * 0. */
typedef struct gw_live_patch {
    gw_vec3 point, normal;
    gw_vec3 hover; /* A clear point just off the surface. */
    gw_part_id part;
    uint32_t parent; /* The patch of its current that it is fed from, or GW_NO_INDEX. */
} gw_live_patch;

typedef struct gw_current_record {
    uint32_t serial; /* Later currents have higher ones. */
    gw_chain_id chain;
    uint32_t teams;
    float damage;
    uint32_t age, life; /* In ticks. */
    uint32_t patch_count;
    uint32_t rides; /* Some of its patches are on a part. */
    gw_box bounds;  /* Of its patches, as they stood in the last tick. */
} gw_current_record;

/* The last current that shocked a target. No current as old shocks it again. */
typedef struct gw_shock {
    gw_target_id target;
    uint32_t serial;
} gw_shock;

typedef struct gw_current {
    gw_current_record *records; /* Oldest first. */
    gw_live_patch *patches;     /* Those of each record in turn. */
    gw_shock *shocks;           /* By the target's slot. */
    uint32_t record_count, patch_count, shock_extent;
    uint32_t last_serial;
    uint32_t *touched; /* Not state: one bit a target's slot, all clear between uses. */
} gw_current;

/* The patch in world coordinates. False when its part is gone. */
bool gw_live_patch_place(const gw_space *space, const gw_live_patch *patch, gw_live_patch *placed);

/* Whether a point just off the ground is over the patch that has this `hover`. */
bool gw_patch_is_at(const gw_space *space, gw_vec3 hover, gw_vec3 point);

/* Makes the conductors live for a strike. `found` is not empty. */
void gw_current_start(gw_world *world, const gw_strike *strike, const gw_conductor *found,
                      uint32_t count);

/* Whether a current that hurts any of `teams` reaches into `box`. */
bool gw_current_is_in(const gw_world *world, gw_box box, uint32_t teams);

/* strikes.c */

/* Where a strike meets a surface: at its end, on the ground below that, at both or at neither. */
typedef struct gw_strike_contacts {
    gw_vec3 points[2]; /* Each is just off its surface. */
    uint32_t count;
} gw_strike_contacts;

/* Oil and grass within this many metres of a contact catch. */
#define GW_STRIKE_RADIUS 0.6f

gw_strike_contacts gw_strike_find_contacts(const gw_space *space, const gw_strike *strike);

/* The water and metal that a strike would run through. They last until the fire system's next call.
 */
uint32_t gw_strike_find_conductors(gw_world *world, const gw_strike_contacts *contacts,
                                   const gw_conductor **found);

/* A gw_strike_listener, whose context is the world. */
void gw_strike_apply(void *context, const gw_strike *strike);

#endif
