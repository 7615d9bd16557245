#include "host.h"
#include "physics/physics.h"
#include "support/test.h"

static void *create(const test_mesh *mesh, const gw_level *level, gw_hole_system *system)
{
    (void)mesh;
    physics *engine;
    assert_ok(physics_create(level, system, TICK_RATE, &engine, NULL));
    return engine;
}

static void destroy(void *engine)
{
    physics_destroy(engine);
}

static gw_body_id add(void *engine, const gw_hulls *hulls, const gw_body_params *params,
                      const gw_pose *pose)
{
    gw_body_id body;
    assert_ok(hulls ? physics_add_hulls(engine, hulls, params, pose, &body, NULL)
                    : physics_add(engine, params, pose, &body, NULL));
    return body;
}

static void remove_body(void *engine, gw_body_id body)
{
    assert_ok(physics_remove(engine, body, NULL));
}

static void put(void *engine, gw_body_id body, const gw_pose *pose)
{
    assert_ok(physics_set_motion(engine, body, pose, (gw_vec3){0, 0, 0}, NULL));
}

static void step(void *engine)
{
    assert_ok(physics_step(engine, NULL));
}

static bool is_awake(const void *engine, gw_body_id body)
{
    return physics_is_awake(engine, body);
}

const host ode_host = {"ODE", create, destroy, add, remove_body, put, step, is_awake};
