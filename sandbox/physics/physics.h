/*
 * The sandbox's rigid bodies: props on the level, in an ODE world that holes can swallow from.
 * A prop is named by its gw_body_id. Each tick, call gw_world_step and then physics_step.
 */
#ifndef SANDBOX_PHYSICS_PHYSICS_H
#define SANDBOX_PHYSICS_PHYSICS_H

#include <groundwork/hole.h>
#include <stdbool.h>

typedef struct physics physics;

/* The level, which may be NULL, and the hole system must outlive it. */
gw_result physics_create(const gw_level *level, gw_hole_system *holes, uint32_t tick_rate,
                         physics **created, gw_error *error);
void physics_destroy(physics *self);

/* Capsules and cylinders stand along y; a round shape is the largest that fits in its extent. */
gw_result physics_add(physics *self, const gw_body_params *params, const gw_pose *pose,
                      gw_body_id *body, gw_error *error);
/* `pose`, here and below, is that of the hulls' origin. They must outlive the physics. */
gw_result physics_add_hulls(physics *self, const gw_hulls *hulls, const gw_body_params *params,
                            const gw_pose *pose, gw_body_id *body, gw_error *error);
/* Wakes whatever rested on it. GW_ERROR_STALE when it is gone already. */
gw_result physics_remove(physics *self, gw_body_id body, gw_error *error);

/* Puts a prop at `pose`, awake, with this velocity and no spin. */
gw_result physics_set_motion(physics *self, gw_body_id body, const gw_pose *pose, gw_vec3 velocity,
                             gw_error *error);

/*
 * Lets props rest and ride on a part. It follows the part's pose in `space` whenever the part is
 * alive, after a restore too. Giving the same part again does no harm.
 */
gw_result physics_add_part(physics *self, const gw_space *space, gw_part_id part,
                           const gw_level *shape, gw_error *error);

/* A tile of ground, in place of any with that key. It must outlive its stay, and is not saved. */
gw_result physics_add_tile(physics *self, uint64_t key, const gw_level *shape, gw_error *error);
/* Wakes whatever rested on it. */
void physics_remove_tile(physics *self, uint64_t key);

/* Runs one tick, and drops the props that the world's last step swallowed. */
gw_result physics_step(physics *self, gw_error *error);

/* Between the last two ticks; an `alpha` of 1 is now. False once it is swallowed or removed. */
bool physics_get_pose(const physics *self, gw_body_id body, float alpha, gw_pose *pose);
bool physics_is_awake(const physics *self, gw_body_id body);

/* All props as they are after a physics_step. One block: release it with free. */
typedef struct physics_state physics_state;

/* NULL when out of memory. `size`, which may be NULL, is set to its length in bytes. */
physics_state *physics_save(const physics *self, size_t *size);

/* Call it after gw_world_restore, with what was saved beside that snapshot. Replay is exact. */
gw_result physics_restore(physics *self, const physics_state *state, gw_error *error);

#endif
