/* The set-up that the version 1 snapshots were taken in. It uses only calls that 1.0.0 has. */
#ifndef TEST_VERSION1_YARD_H
#define TEST_VERSION1_YARD_H

#include <groundwork/groundwork.h>

/* The handle of the first thing that a slot held. */
#define FIRST_IN(slot) (1u << 18 | (slot))

typedef struct yard {
    gw_level *level, *slab;
    gw_navmesh *navmesh;
    gw_world *world;
} yard;

/* A floor with a wall and a lawn, and a world that has been lent the slab. `config` may be NULL. */
yard yard_open(const gw_config *config);
void yard_close(yard *place);

/* Where the lift, a slab, is before this tick. */
gw_pose lift_pose(uint32_t tick);
/* The same for a door, a slab on its edge. */
gw_pose door_pose(uint32_t tick);

/* What the game does before each step: it drops a crate at ticks 0 and 60, or moves both parts. */
void drop_crates(gw_world *world);
void move_parts(gw_world *world);

/* Ends the program unless `result` is GW_OK. */
void must(gw_result result);

/* All that the public getters tell of the things in a world, one a line. Free it. */
char *describe(gw_world *world);

#endif
