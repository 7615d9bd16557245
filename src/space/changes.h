/*
 * What has changed in the space since a reader last looked.
 *
 * The space has no step of its own. It logs changes in epochs instead: reading the log ends one,
 * and the next change begins another. So all that the game does between two ticks is one epoch,
 * which each system reads once. A reader that has missed an epoch is told that everything has
 * changed. Parts and tiles share one log, and bodies have another. Characters move every step and
 * have none.
 */
#ifndef GW_SPACE_CHANGES_H
#define GW_SPACE_CHANGES_H

#include "space/query.h"

/* Faster than this, in metres a second, a thing was put there and sweeps nothing. */
#define GW_TELEPORT_SPEED 200.0f

/* The epochs that a reader has seen. It is the reader's state: start from zeros, and save it. */
typedef struct gw_change_cursor {
    uint32_t surfaces, bodies;
} gw_change_cursor;

typedef struct gw_changes {
    const gw_space *space;
    uint32_t logged_kinds;  /* KIND_BITs of those whose changes are in the log. */
    uint32_t unknown_kinds; /* Of those of which anything may have changed, anywhere. */
} gw_changes;

/* Call it once at the start of each step. The result holds until the game next changes the space.
 */
gw_changes gw_changes_take(const gw_space *space, gw_change_cursor *cursor);

/* The same without moving the cursor or ending the epoch, for a const call between steps. */
gw_changes gw_changes_peek(const gw_space *space, const gw_change_cursor *cursor);

/* Whether a thing of these kinds came, went, moved or changed its mask within `box`. */
bool gw_changes_touch(const gw_changes *changes, uint32_t kinds, gw_box box);

typedef struct gw_change {
    gw_thing thing;
    gw_box bounds;   /* Around its whole way. */
    bool is_vacancy; /* It has left `bounds`, and is gone or elsewhere. */
} gw_change;

/*
 * The changes to one kind, for `cursor` from 0: first the vacancies, and then the live things in
 * order of slot. Of an unknown kind it gives every live thing and no vacancy.
 */
bool gw_changes_next(const gw_changes *changes, uint32_t kind, uint32_t *cursor, gw_change *change);

/* Where a live solid thing was at the reader's last step. For one that is new or was teleported,
 * where it is. */
const gw_pose *gw_changes_pose_before(const gw_changes *changes, gw_thing thing);

/*
 * A cast that is swept on both sides: `shape` moves by `motion` while the things go from the share
 * `start` to the share `end` of their way in this tick (0 and 1 for all of it). A point is a ray.
 * The hit's position and normal are given on the thing as it now stands.
 */
bool gw_query_moving(const gw_query *query, const gw_changes *changes, const gw_capsule *shape,
                     gw_vec3 motion, float start, float end, gw_hit *hit, gw_thing *thing);

#endif
