/*
 * A match of 8 bots among 3,000 props and 200 pedestrians, on a plain ODE world. One side is ODE's
 * own time: finding contacts, and solving. The other is all that Groundwork adds: the world's step,
 * the adapter with its contact test, and the queries and steering of the bots and the pedestrians.
 */
#include "hole_match.h"

#include "base/vec.h"
#include "bench.h"
#include "bots/bots.h"

#include <groundwork/ode.h>
#include <groundwork/world.h>
#include <stdlib.h>

#define BOTS 8
#define PROPS 3000
#define PEDESTRIANS 200
#define KINDS 6
#define SIDE 55
#define SPACING 2.6f
#define TICKS 1800
#define TICK (1.0f / 60)
#define MAX_CONTACTS 65536
#define PAIR_CONTACTS 8
#define STEERING_TICKS 8 /* Between a pedestrian's decisions, as between a bot's. */

typedef struct match {
    gw_world *world;
    gw_ode *ode;
    dWorldID physics;
    dSpaceID space;
    dGeomID ground;
    dJointGroupID joints;
    gw_hulls *hulls[KINDS];
    gw_hole_id holes[BOTS];
    gw_character_id pedestrians[PEDESTRIANS];
    dContactGeom contacts[MAX_CONTACTS];
    int contact_count;
    double ours, engines, since;
} match;

/* Adds the time since the last lap to `total`. */
static void lap(match *m, double *total)
{
    double now = bench_now();
    *total += now - m->since;
    m->since = now;
}

static void attach(dBodyID body, dGeomID geom, dReal x, dReal y)
{
    dGeomSetBody(geom, body);
    dGeomSetOffsetPosition(geom, x, y, 0);
}

/* Two sizes of crate, a ball, a lamp post, a tree and a car. Returns the height of its centre. */
static dReal attach_geoms(dSpaceID space, dBodyID body, uint32_t kind)
{
    switch (kind) {
    case 0:
    case 1:
        attach(body, dCreateBox(space, 0.5 + 0.4 * kind, 0.6, 0.5), 0, 0);
        return 0.3;
    case 2:
        attach(body, dCreateSphere(space, 0.3), 0, 0);
        return 0.3;
    case 3:
        attach(body, dCreateBox(space, 0.4, 0.4, 0.4), 0, -0.8);
        attach(body, dCreateBox(space, 0.14, 2.8, 0.14), 0, 0.8);
        attach(body, dCreateBox(space, 0.6, 0.14, 0.14), 0.3, 2.2);
        return 1;
    case 4:
        attach(body, dCreateBox(space, 0.4, 2, 0.4), 0, -0.8);
        attach(body, dCreateSphere(space, 0.9), 0, 0.9);
        return 1.8;
    default:
        attach(body, dCreateBox(space, 2.3, 0.6, 1.2), 0, -0.2);
        attach(body, dCreateBox(space, 1.2, 0.5, 1.1), -0.2, 0.35);
        return 0.5;
    }
}

static gw_result add_prop(match *m, uint32_t index, uint32_t kind, gw_error *error)
{
    dBodyID body = dBodyCreate(m->physics);
    uint32_t row = index / SIDE;
    dReal height = attach_geoms(m->space, body, kind);
    dMass mass;
    dMassSetBoxTotal(&mass, 10, 1, 2 * height, 1);
    dBodySetMass(body, &mass);
    dBodySetAngularDamping(body, 0.05);
    dBodySetPosition(body, SPACING * (index % SIDE - SIDE / 2.0), height - 0.001,
                     SPACING * (row - SIDE / 2.0));
    dBodyDisable(body);
    gw_body_id id;
    if (kind < 3) {
        return gw_ode_add_body(m->ode, body, 1, &id, error);
    }
    gw_result result =
        m->hulls[kind] ? GW_OK : gw_ode_create_hulls(body, NULL, &m->hulls[kind], error);
    return result == GW_OK
               ? gw_ode_add_hulls_body(m->ode, body, m->hulls[kind], v3(0, 0, 0), 1, &id, error)
               : result;
}

static void populate(match *m)
{
    gw_error error = {0};
    gw_random random = random_seeded(1);
    gw_box town = {v3(-60, 0, -60), v3(60, 0, 60)};
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, NULL);
    bool made = gw_world_set_rules(m->world, &rules, &error) == GW_OK &&
                gw_ode_create(gw_world_hole(m->world), m->physics, NULL, &m->ode, &error) == GW_OK;
    for (uint32_t i = 0; made && i < PROPS; i++) {
        made = add_prop(m, i, random_below(&random, KINDS), &error) == GW_OK;
    }
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.growth = 0.12f;
    params.max_radius = 5;
    params.suction = 8;
    params.swallow_ratio = 1.15f;
    params.respawn_time = 3;
    for (uint32_t i = 0; made && i < BOTS; i++) {
        made = gw_hole_add(gw_world_hole(m->world), &params, random_point_in(&random, town),
                           &m->holes[i], &error) == GW_OK;
    }
    for (uint32_t i = 0; made && i < PEDESTRIANS; i++) {
        made = gw_character_add(gw_world_jump(m->world), NULL, random_point_in(&random, town),
                                v3(1, 0, 0), &m->pedestrians[i], &error) == GW_OK;
    }
    bench_require(made, "hole_match", "%s", error.message);
}

static void steer(match *m)
{
    gw_hole_system *holes = gw_world_hole(m->world);
    gw_jump_system *jump = gw_world_jump(m->world);
    bot_opening openings[BOTS];
    for (uint32_t i = 0; i < BOTS; i++) {
        openings[i] = bot_see_hole(holes, m->holes[i]);
    }
    bot_view view = {gw_world_space(m->world), holes, openings, BOTS, gw_world_tick(m->world)};
    for (uint32_t i = 0; i < BOTS; i++) {
        gw_hole_set_velocity(holes, m->holes[i], bot_hole_velocity(&view, m->holes[i], 5), NULL);
    }
    for (uint32_t i = view.tick % STEERING_TICKS; i < PEDESTRIANS; i += STEERING_TICKS) {
        gw_character_state state;
        if (gw_character_get_state(jump, m->pedestrians[i], 1, &state, NULL) == GW_OK) {
            gw_character_set_velocity(jump, m->pedestrians[i],
                                      bot_pedestrian_velocity(&view, state.position, i, 3.5f),
                                      NULL);
        }
    }
}

static bool is_awake(dGeomID geom)
{
    return dGeomGetBody(geom) && dBodyIsEnabled(dGeomGetBody(geom));
}

static void collide(void *context, dGeomID a, dGeomID b)
{
    match *m = context;
    if ((is_awake(a) || is_awake(b)) && m->contact_count + PAIR_CONTACTS <= MAX_CONTACTS) {
        m->contact_count +=
            dCollide(a, b, PAIR_CONTACTS, m->contacts + m->contact_count, sizeof *m->contacts);
    }
}

static void step(match *m)
{
    steer(m);
    gw_world_step(m->world, NULL);
    gw_ode_before_step(m->ode, TICK, NULL);
    lap(m, &m->ours);
    m->contact_count = 0;
    dSpaceCollide(m->space, m, collide);
    dSpaceCollide2(m->ground, (dGeomID)m->space, m, collide);
    lap(m, &m->engines);
    int kept = 0;
    for (int i = 0; i < m->contact_count; i++) {
        if (!gw_ode_drops_contact(m->ode, &m->contacts[i])) {
            m->contacts[kept++] = m->contacts[i];
        }
    }
    lap(m, &m->ours);
    for (const dContactGeom *found = m->contacts; found < m->contacts + kept; found++) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = 0.7}, .geom = *found};
        dJointAttach(dJointCreateContact(m->physics, m->joints, &contact), dGeomGetBody(found->g1),
                     dGeomGetBody(found->g2));
    }
    dWorldQuickStep(m->physics, TICK);
    dJointGroupEmpty(m->joints);
    lap(m, &m->engines);
    gw_ode_after_step(m->ode, NULL);
}

static void open_physics(match *m, dTriMeshDataID data, const test_mesh *floor)
{
    static const dTriIndex indices[6] = {0, 1, 2, 3, 4, 5};
    m->physics = dWorldCreate();
    m->space = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY);
    m->joints = dJointGroupCreate(0);
    dWorldSetGravity(m->physics, 0, -9.81, 0);
    dWorldSetAutoDisableFlag(m->physics, 1);
    dWorldSetAutoDisableLinearThreshold(m->physics, 0.05);
    dWorldSetAutoDisableAngularThreshold(m->physics, 0.1);
    dWorldSetContactSurfaceLayer(m->physics, 0.001);
    dWorldSetContactMaxCorrectingVel(m->physics, 1);
    dGeomTriMeshDataBuildSingle(data, floor->corners, sizeof(gw_vec3), 6, indices, 6,
                                3 * sizeof *indices);
    m->ground = dCreateTriMesh(NULL, data, NULL, NULL, NULL);
}

static void play(match *m)
{
    m->since = bench_now();
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        step(m);
    }
    uint32_t swallowed = 0;
    for (uint32_t i = 0; i < BOTS; i++) {
        gw_hole_state state = {0};
        gw_hole_get_state(gw_world_hole(m->world), m->holes[i], &state, NULL);
        swallowed += state.swallowed;
    }
    bench_require(swallowed > 200, "hole_match", "the bots swallowed only %u things", swallowed);
    bench_report_figure("hole_match", NULL, "us/step", 1e6 * m->ours / TICKS,
                        1e6 * m->engines / TICKS);
}

void bench_hole_match(void)
{
    match *m = bench_wants("hole_match") ? calloc(1, sizeof *m) : NULL;
    if (!m) {
        return;
    }
    test_mesh floor = {0};
    mesh_floor(&floor, 80, 0);
    gw_level *level = mesh_level(&floor);
    gw_navmesh *navmesh = NULL;
    gw_error error = {0};
    bench_require(gw_navmesh_create(floor.corners, 6, NULL, 2, NULL, NULL, &navmesh, &error) ==
                          GW_OK &&
                      gw_world_create(level, navmesh, NULL, NULL, &m->world, &error) == GW_OK,
                  "hole_match", "%s", error.message);
    dInitODE2(0);
    dTriMeshDataID data = dGeomTriMeshDataCreate();
    open_physics(m, data, &floor);
    populate(m);
    play(m);

    gw_ode_destroy(m->ode);
    gw_world_destroy(m->world);
    for (uint32_t i = 0; i < KINDS; i++) {
        gw_hulls_destroy(m->hulls[i]);
    }
    dJointGroupDestroy(m->joints);
    dSpaceDestroy(m->space);
    dGeomDestroy(m->ground);
    dGeomTriMeshDataDestroy(data);
    dWorldDestroy(m->physics);
    dCloseODE();
    gw_navmesh_destroy(navmesh);
    gw_level_destroy(level);
    mesh_free(&floor);
    free(m);
}
