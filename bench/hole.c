/*
 * A step with a hole among 2,025 sleeping boxes. `hole_cost` sets it beside the same ODE world with
 * no hole and no Groundwork. `hole` sets it beside the classic way, which does other work: it
 * rebuilds a ring collider and wakes every body. Every side times all of ODE's step.
 */
#include "base/vec.h"
#include "bench.h"
#include "hole_match.h"

#include <groundwork/ode.h>
#include <stdlib.h>

#define SIDE 45
#define BOXES (SIDE * SIDE)
#define BOX_SIZE 0.6f
#define RADIUS 1.5f
#define SPEED 2.0f
#define TICK (1.0f / 60)
#define TICKS_A_ROUND 12
#define SEGMENTS 50
#define MAX_CONTACTS 8

typedef struct box {
    dBodyID body; /* NULL once it has fallen. */
    gw_vec3 start;
    uint32_t covered_ticks;
    bool must_fall;
} box;

typedef struct yard {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dTriMeshDataID ground_data;
    dGeomID ground;
    gw_ring_vertex vertices[2 * SEGMENTS];
    uint32_t indices[6 * SEGMENTS];
    box boxes[BOXES];
    uint32_t tick;
    /* Only on our side. */
    gw_hole_system *system;
    gw_hole_id hole;
    gw_ode *ode;
} yard;

/* Round and round, so that it has fresh boxes however many rounds there are. */
static gw_vec3 hole_position(uint32_t tick)
{
    const float orbit = 15;
    float angle = (float)tick * TICK * SPEED / orbit;
    return v3(orbit * cosf(angle), 0, orbit * sinf(angle));
}

static void build_ring(yard *y, gw_vec3 center, float radius)
{
    gw_ring_params ring = GW_RING_PARAMS_DEFAULT;
    ring.outer_radius = 40;
    ring.inner_radius = 1;
    uint32_t count;
    uint32_t index_count;
    gw_ring_build(&ring, center, radius, y->vertices, 2 * SEGMENTS, &count, y->indices,
                  6 * SEGMENTS, &index_count, NULL);
    dGeomTriMeshDataBuildSingle(y->ground_data, y->vertices, sizeof *y->vertices, (int)count,
                                y->indices, (int)index_count, 3 * sizeof *y->indices);
}

static bool is_awake(dGeomID geom)
{
    return dGeomGetBody(geom) && dBodyIsEnabled(dGeomGetBody(geom));
}

static void collide(void *context, dGeomID a, dGeomID b)
{
    yard *y = context;
    dContactGeom found[MAX_CONTACTS];
    int count = is_awake(a) || is_awake(b) ? dCollide(a, b, MAX_CONTACTS, found, sizeof *found) : 0;
    for (int i = 0; i < count; i++) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = 0.7}, .geom = found[i]};
        if (!gw_ode_drops_contact(y->ode, &found[i])) {
            dJointAttach(dJointCreateContact(y->world, y->contacts, &contact), dGeomGetBody(a),
                         dGeomGetBody(b));
        }
    }
}

static void step_engine(yard *y)
{
    dSpaceCollide(y->space, y, collide);
    dSpaceCollide2(y->ground, (dGeomID)y->space, y, collide);
    dWorldQuickStep(y->world, TICK);
    dJointGroupEmpty(y->contacts);
    y->tick++;
}

static void step_ours(void *context)
{
    yard *y = context;
    for (uint32_t i = 0; i < TICKS_A_ROUND; i++) {
        gw_vec3 motion = v3_sub(hole_position(y->tick + 1), hole_position(y->tick));
        gw_hole_set_velocity(y->system, y->hole, v3_scale(motion, 1 / TICK), NULL);
        gw_hole_step(y->system, NULL);
        gw_ode_before_step(y->ode, TICK, NULL);
        step_engine(y);
        gw_ode_after_step(y->ode, NULL);
    }
}

static void step_plain(void *context)
{
    for (uint32_t i = 0; i < TICKS_A_ROUND; i++) {
        step_engine(context);
    }
}

static void step_classic(void *context)
{
    yard *y = context;
    for (uint32_t i = 0; i < TICKS_A_ROUND; i++) {
        dTriMeshDataID old = y->ground_data;
        y->ground_data = dGeomTriMeshDataCreate();
        build_ring(y, hole_position(y->tick + 1), RADIUS);
        dGeomTriMeshSetData(y->ground, y->ground_data);
        dGeomTriMeshDataDestroy(old);
        for (const box *b = y->boxes; b < y->boxes + BOXES; b++) {
            if (b->body) {
                dBodyEnable(b->body);
            }
        }
        step_engine(y);
    }
}

static bool has_fallen(const box *b)
{
    return !b->body || dBodyGetPosition(b->body)[1] < -BOX_SIZE;
}

/* Between rounds, untimed: takes away the boxes that are far down. */
static void clear_fallen(void *context)
{
    yard *y = context;
    for (box *b = y->boxes; b < y->boxes + BOXES; b++) {
        dGeomID geom = b->body ? dBodyGetFirstGeom(b->body) : NULL;
        if (geom && (y->ode ? !dGeomIsEnabled(geom) : dBodyGetPosition(b->body)[1] < -2)) {
            dGeomDestroy(geom);
            dBodyDestroy(b->body);
            b->body = NULL;
        }
    }
}

/* The ground starts as a ring with no opening, and on our side it stays so. */
static yard *open_yard(void)
{
    yard *y = calloc(1, sizeof *y);
    if (!y) {
        abort();
    }
    y->world = dWorldCreate();
    y->space = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY);
    y->contacts = dJointGroupCreate(0);
    dWorldSetGravity(y->world, 0, -9.81, 0);
    dWorldSetAutoDisableFlag(y->world, 1);
    dWorldSetContactSurfaceLayer(y->world, 0.001);
    y->ground_data = dGeomTriMeshDataCreate();
    build_ring(y, v3(0, 0, 0), 0.001f);
    y->ground = dCreateTriMesh(NULL, y->ground_data, NULL, NULL, NULL);
    dMass mass;
    dMassSetBoxTotal(&mass, 1, BOX_SIZE, BOX_SIZE, BOX_SIZE);
    for (int i = 0; i < BOXES; i++) {
        int column = i % SIDE - SIDE / 2;
        int row = i / SIDE - SIDE / 2;
        box *b = &y->boxes[i];
        *b = (box){.body = dBodyCreate(y->world), .start = v3((float)column, 0, (float)row)};
        dBodySetMass(b->body, &mass);
        dBodySetPosition(b->body, column, BOX_SIZE / 2 - 0.001, row);
        dGeomSetBody(dCreateBox(y->space, BOX_SIZE, BOX_SIZE, BOX_SIZE), b->body);
        dBodyDisable(b->body);
    }
    return y;
}

static void close_yard(yard *y)
{
    gw_ode_destroy(y->ode);
    gw_hole_system_destroy(y->system);
    dJointGroupDestroy(y->contacts);
    dSpaceDestroy(y->space);
    dGeomDestroy(y->ground);
    dGeomTriMeshDataDestroy(y->ground_data);
    dWorldDestroy(y->world);
    free(y);
}

static void add_hole(yard *y, const gw_space *space)
{
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.radius = RADIUS;
    params.growth = 0;
    gw_error error = {0};
    bool made = gw_hole_system_create(space, &y->system, &error) == GW_OK &&
                gw_hole_add(y->system, &params, hole_position(0), &y->hole, &error) == GW_OK &&
                gw_ode_create(y->system, y->world, NULL, &y->ode, &error) == GW_OK;
    for (box *b = y->boxes; made && b < y->boxes + BOXES; b++) {
        gw_body_id id;
        made = gw_ode_add_body(y->ode, b->body, 1, &id, &error) == GW_OK;
    }
    bench_require(made, "hole", "%s", error.message);
}

/* Every box that was wholly covered for half a second must be down a second later. */
static void require_none_missed(yard *y, void (*step)(void *context), const char *side)
{
    uint32_t ticks = y->tick;
    while (y->tick < ticks + 60) {
        step(y);
    }
    uint32_t due = 0;
    uint32_t missed = 0;
    for (box *b = y->boxes; b < y->boxes + BOXES; b++) {
        for (uint32_t tick = 1; tick <= ticks && !b->must_fall; tick++) {
            gw_vec3 offset = v3_sub(b->start, hole_position(tick));
            float furthest = hypotf(fabsf(offset.x) + BOX_SIZE / 2, fabsf(offset.z) + BOX_SIZE / 2);
            b->covered_ticks = furthest <= RADIUS ? b->covered_ticks + 1 : 0;
            b->must_fall = b->covered_ticks >= 30;
        }
        due += b->must_fall;
        missed += b->must_fall && !has_fallen(b);
    }
    bench_require(due && !missed, "hole", "%s side missed %u of %u boxes", side, missed, due);
}

static void compare_yards(const char *name, void (*step_peer)(void *context))
{
    if (!bench_wants(name)) {
        return;
    }
    test_mesh floor = {0};
    mesh_floor(&floor, 40, 0);
    gw_level *level = mesh_level(&floor);
    gw_space *space = NULL;
    gw_space_create(level, NULL, NULL, &space, NULL);
    dInitODE2(0);
    yard *ours = open_yard();
    yard *peer = open_yard();
    add_hole(ours, space);

    bench_compare(name, NULL, "us/step",
                  &(bench_side){clear_fallen, step_ours, ours, TICKS_A_ROUND},
                  &(bench_side){clear_fallen, step_peer, peer, TICKS_A_ROUND});
    require_none_missed(ours, step_ours, "our");
    if (step_peer == step_classic) {
        require_none_missed(peer, step_classic, "the classic");
    }

    close_yard(ours);
    close_yard(peer);
    dCloseODE();
    gw_space_destroy(space);
    gw_level_destroy(level);
    mesh_free(&floor);
}

#define FAR_PARTS 4096
#define ROAMING_HOLES 8
#define ROAMING_TICKS 60

typedef struct roaming {
    gw_space *space;
    gw_hole_system *system;
    gw_hole_id holes[ROAMING_HOLES];
    gw_part_id door;
    uint32_t tick;
} roaming;

/* One far part moves all the while, as a door does somewhere in any level. */
static void roam(void *context)
{
    roaming *r = context;
    for (uint32_t i = 0; i < ROAMING_TICKS; i++, r->tick++) {
        for (uint32_t k = 0; k < ROAMING_HOLES; k++) {
            gw_vec3 way = v3_sub(hole_position(8 * r->tick + 8), hole_position(8 * r->tick));
            gw_hole_set_velocity(r->system, r->holes[k], v3_scale(way, 0.25f / TICK), NULL);
        }
        gw_part_set_pose(r->space, r->door,
                         &(gw_pose){v3(190, 0.01f * (float)(i % 2), 0), {0, 0, 0, 1}}, NULL);
        gw_hole_step(r->system, NULL);
    }
}

static roaming open_roaming(const gw_level *level, const gw_level *shape, uint32_t parts)
{
    roaming r = {0};
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_parts = FAR_PARTS + 1;
    gw_error error = {0};
    bool made = gw_space_create(level, &config, NULL, &r.space, &error) == GW_OK &&
                gw_hole_system_create(r.space, &r.system, &error) == GW_OK;
    for (uint32_t i = 0; made && i <= parts; i++) {
        uint32_t row = i / 64;
        gw_pose pose = {v3(200 + 3 * (float)(i % 64), 0, 3 * (float)row), {0, 0, 0, 1}};
        made = gw_part_add(r.space, shape, &pose, &r.door, &error) == GW_OK;
    }
    for (uint32_t i = 0; made && i < ROAMING_HOLES; i++) {
        made =
            gw_hole_add(r.system, NULL, v3(0, 0, 4 * (float)i - 16), &r.holes[i], &error) == GW_OK;
    }
    bench_require(made, "hole_far_parts", "%s", error.message);
    return r;
}

/* A tick of 8 holes with 4,096 still parts 200 m away, beside the same without them. */
static void compare_far_parts(void)
{
    if (!bench_wants("hole_far_parts")) {
        return;
    }
    test_mesh floor = {0};
    test_mesh crate = {0};
    mesh_quad(&floor, v3(-40, -2, -40), v3(-40, -2, 40), v3(40, 2, 40), v3(40, 2, -40));
    mesh_box(&crate, v3(0, 0, 0), v3(1, 1, 1));
    gw_level *level = mesh_level(&floor);
    gw_level *shape = mesh_level(&crate);
    roaming sides[2] = {open_roaming(level, shape, FAR_PARTS), open_roaming(level, shape, 0)};
    bench_compare("hole_far_parts", NULL, "us/step",
                  &(bench_side){NULL, roam, &sides[0], ROAMING_TICKS},
                  &(bench_side){NULL, roam, &sides[1], ROAMING_TICKS});
    for (uint32_t i = 0; i < 2; i++) {
        gw_hole_system_destroy(sides[i].system);
        gw_space_destroy(sides[i].space);
    }
    gw_level_destroy(level);
    gw_level_destroy(shape);
    mesh_free(&floor);
    mesh_free(&crate);
}

void bench_hole(void)
{
    compare_yards("hole", step_classic);
    compare_yards("hole_cost", step_plain);
    compare_far_parts();
    bench_hole_match();
}
