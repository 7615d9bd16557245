/**
 * Holes in an existing Open Dynamics Engine world, in single or double precision.
 *
 *     gw_ode_create(system, world, NULL, &ode, &error);
 *     gw_ode_add_body(ode, crate, 1.0f, &id, &error);
 *
 *     In the near callback, after dCollide:
 *         if (gw_ode_drops_contact(ode, &contacts[i].geom)) { continue; }
 *
 *     Each tick:
 *         gw_hole_step(system, &error);   (or gw_world_step)
 *         gw_ode_before_step(ode, tick_seconds, &error);
 *         dSpaceCollide(...); dWorldQuickStep(world, tick_seconds); dJointGroupEmpty(...);
 *         gw_ode_after_step(ode, &error);
 *
 * The world's +Y must be up. The adapter puts nothing in your spaces and leaves the data pointers
 * of bodies and geoms alone. It disables a swallowed body and its geoms, and forgets it: destroy or
 * reuse it once gw_ode_before_step has run. Enable a sleeping body when you move it by hand.
 */
#ifndef GROUNDWORK_ODE_H
#define GROUNDWORK_ODE_H

#include <groundwork/hole.h>
#include <ode/ode.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_ode gw_ode;

GW_API gw_result gw_ode_create(gw_hole_system *system, dWorldID world,
                               const gw_allocator *allocator, gw_ode **ode, gw_error *error);
/** Call it before destroying the world. The bodies stay in the world and in the hole system. */
GW_API void gw_ode_destroy(gw_ode *ode);

/**
 * Lets holes swallow a body, once its geoms are attached. One box, sphere, capsule or cylinder is
 * taken as it is, and anything else as the box around its geoms; see gw_ode_add_hulls_body. `worth`
 * is as in gw_body_params.
 */
GW_API gw_result gw_ode_add_body(gw_ode *ode, dBodyID body, float worth, gw_body_id *id,
                                 gw_error *error);

/** The real shape of a body: a hull for each box, sphere, capsule, cylinder or mesh, in its frame.
 */
GW_API gw_result gw_ode_create_hulls(dBodyID body, const gw_allocator *allocator, gw_hulls **hulls,
                                     gw_error *error);
/**
 * As gw_ode_add_body, with a real shape, which the space borrows. `origin` is the hulls' origin in
 * the body's frame: zero for those of gw_ode_create_hulls.
 */
GW_API gw_result gw_ode_add_hulls_body(gw_ode *ode, dBodyID body, const gw_hulls *hulls,
                                       gw_vec3 origin, float worth, gw_body_id *id,
                                       gw_error *error);

/** Call it before destroying a body that has not been swallowed. */
GW_API gw_result gw_ode_remove_body(gw_ode *ode, gw_body_id id, gw_error *error);

/** Ties a body to a handle that the hole system has already, as it does after a restore. */
GW_API gw_result gw_ode_bind_body(gw_ode *ode, dBodyID body, gw_body_id id, gw_error *error);
/** The same for a body that was added with hulls. */
GW_API gw_result gw_ode_bind_hulls_body(gw_ode *ode, dBodyID body, gw_vec3 origin, gw_body_id id,
                                        gw_error *error);

/** The body of a handle, or NULL. A swallowed one is found until gw_ode_before_step. */
GW_API dBodyID gw_ode_get_body(const gw_ode *ode, gw_body_id id);

/** Carries out the orders of the last hole step, for an ODE step of `seconds`. */
GW_API gw_result gw_ode_before_step(gw_ode *ode, float seconds, gw_error *error);

/** 1 when a contact lies in an opening, and must not become a joint. */
GW_API uint32_t gw_ode_drops_contact(const gw_ode *ode, const dContactGeom *contact);

/**
 * Corrects the bodies near holes, and tells the hole system where those that are awake have got to.
 * If one has left the range of coordinates, the rest are still reported, and the error is its own.
 */
GW_API gw_result gw_ode_after_step(gw_ode *ode, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
