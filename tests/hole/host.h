/* A physics engine as the hole's tests use it. Bodies' poses are read from the hole system. */
#ifndef TEST_HOLE_HOST_H
#define TEST_HOLE_HOST_H

#include "support/mesh.h"

#include <groundwork/hole.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TICK_RATE 60

typedef struct host {
    const char *name;
    void *(*create)(const test_mesh *mesh, const gw_level *level, gw_hole_system *system);
    void (*destroy)(void *engine);
    /* `hulls` is NULL for a primitive. */
    gw_body_id (*add)(void *engine, const gw_hulls *hulls, const gw_body_params *params,
                      const gw_pose *pose);
    void (*remove)(void *engine, gw_body_id body);
    /* Puts a body somewhere, at rest and awake. */
    void (*put)(void *engine, gw_body_id body, const gw_pose *pose);
    /* After gw_hole_step. */
    void (*step)(void *engine);
    bool (*is_awake)(const void *engine, gw_body_id body);
} host;

extern const host ode_host;
extern const host bullet_host;
/* Never asks about a contact, and goes by the table of phases, as Rapier or PhysX would. */
extern const host bullet_groups_host;

#ifdef __cplusplus
}
#endif
#endif
