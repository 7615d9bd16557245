/* The adapter in a user's own ODE world, and the sandbox's props with no hole about. */
#include "arena.h"
#include "physics/internal.h"
#include "support/counting.h"
#include "support/levels.h"

#include <groundwork/ode.h>

/* Its ground is a plane, and it lets ODE put bodies to sleep. */
typedef struct user_world {
    arena arena;
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    gw_ode *ode;
} user_world;

static void open_world(user_world *u, const gw_allocator *allocator)
{
    arena_open_floor(&u->arena);
    dInitODE2(0);
    u->world = dWorldCreate();
    u->space = dHashSpaceCreate(NULL);
    u->contacts = dJointGroupCreate(0);
    dWorldSetGravity(u->world, 0, -9.81, 0);
    dWorldSetAutoDisableFlag(u->world, 1);
    dWorldSetContactMaxCorrectingVel(u->world, 0.5);
    dCreatePlane(u->space, 0, 1, 0, 0);
    assert_ok(gw_ode_create(u->arena.system, u->world, allocator, &u->ode, NULL));
}

static void close_world(user_world *u)
{
    gw_ode_destroy(u->ode);
    dJointGroupDestroy(u->contacts);
    dSpaceDestroy(u->space);
    dWorldDestroy(u->world);
    dCloseODE();
    arena_close(&u->arena);
}

static void near_callback(void *context, dGeomID a, dGeomID b)
{
    user_world *u = context;
    dContactGeom found[8];
    for (int i = dCollide(a, b, 8, found, sizeof *found); i-- > 0;) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = 1}, .geom = found[i]};
        if (!gw_ode_drops_contact(u->ode, &found[i])) {
            dJointAttach(dJointCreateContact(u->world, u->contacts, &contact), dGeomGetBody(a),
                         dGeomGetBody(b));
        }
    }
}

static void run_world(user_world *u, int ticks)
{
    while (ticks--) {
        assert_ok(gw_hole_step(u->arena.system, NULL));
        assert_ok(gw_ode_before_step(u->ode, 1.0f / TICK_RATE, NULL));
        dSpaceCollide(u->space, u, near_callback);
        dWorldQuickStep(u->world, 1.0 / TICK_RATE);
        dJointGroupEmpty(u->contacts);
        assert_ok(gw_ode_after_step(u->ode, NULL));
    }
}

/* Its origin is at its feet, and not at the centre of its five boxes. */
static dBodyID add_table(user_world *u, dReal x)
{
    dBodyID table = dBodyCreate(u->world);
    dBodySetPosition(table, x, 0, 0);
    for (int i = 0; i < 5; i++) {
        dGeomID part =
            i < 4 ? dCreateBox(u->space, 0.1, 0.6, 0.1) : dCreateBox(u->space, 0.9, 0.1, 0.9);
        dGeomSetBody(part, table);
        dReal out = i < 4 ? 0.4 : 0;
        dGeomSetOffsetPosition(part, i % 2 ? out : -out, i < 4 ? 0.3 : 0.65, i / 2 ? out : -out);
    }
    return table;
}

TEST(sleeping_table_and_lying_capsule_are_measured_and_swallowed)
{
    user_world u = {0};
    open_world(&u, NULL);
    dBodyID table = add_table(&u, 0);
    dBodyID log = dBodyCreate(u.world);
    dBodySetPosition(log, 2, 0.2, 0);
    dGeomSetBody(dCreateCapsule(u.space, 0.2, 0.6), log);
    gw_body_id table_id;
    gw_body_id log_id;
    assert_ok(gw_ode_add_body(u.ode, table, 1, &table_id, NULL));
    assert_ok(gw_ode_add_body(u.ode, log, 10, &log_id, NULL));
    gw_body_state state;
    assert_ok(gw_body_get_state(u.arena.system, table_id, &state, NULL));
    assert_near(state.pose.position.y, 0.35, 1e-6);
    assert_ok(gw_body_get_state(u.arena.system, log_id, &state, NULL));
    assert_near(fabsf(quat_rotate(state.pose.rotation, v3(0, 1, 0)).z), 1, 1e-6);
    run_world(&u, 60);
    assert_false(dBodyIsEnabled(table) || dBodyIsEnabled(log));

    gw_hole_params params = fixed_hole(1);
    gw_hole_id hole = arena_hole(&u.arena, &params, v3(-2, 0, 0));
    arena_steer(&u.arena, hole, 1.5f, 0);
    run_world(&u, 300);
    assert_near(arena_hole_state(&u.arena, hole).score, 0.9 * 0.9 + 10 * 1.0 * 0.4, 1e-5);
    assert_null(gw_ode_get_body(u.ode, table_id));
    assert_false(dBodyIsEnabled(table) || dGeomIsEnabled(dBodyGetFirstGeom(table)));
    assert_refused(gw_ode_remove_body(u.ode, table_id, &error), GW_ERROR_STALE, "id");
    assert_refused(gw_ode_add_body(u.ode, dBodyCreate(u.world), 1, &log_id, &error),
                   GW_ERROR_INVALID, "body");
    close_world(&u);
}

/* A trunk of 0.4 by 2.5 m under a crown of radius 1 m, about its centre of mass. */
static dBodyID add_tree(user_world *u)
{
    dBodyID tree = dBodyCreate(u->world);
    dMass mass;
    dMassSetBoxTotal(&mass, 10, 2, 3, 2);
    dBodySetMass(tree, &mass);
    dBodySetPosition(tree, 0.05, 3, 0);
    dGeomID trunk = dCreateCylinder(u->space, 0.2, 2.5);
    dGeomID crown = dCreateSphere(u->space, 1);
    dGeomSetBody(trunk, tree);
    dGeomSetBody(crown, tree);
    dGeomSetOffsetQuaternion(trunk, (const dQuaternion){dSqrt(0.5), dSqrt(0.5), 0, 0});
    dGeomSetOffsetPosition(trunk, 0, -1.75, 0);
    dGeomSetOffsetPosition(crown, 0, 0.5, 0);
    return tree;
}

/* With no hulls, the holes know only the box around it, and the hole must let large things tip. */
TEST(tree_is_swallowed_or_hangs_by_its_crown_with_hulls_or_without)
{
    for (uint32_t round = 0; round < 4; round++) {
        bool has_hulls = round % 2;
        user_world u = {0};
        open_world(&u, NULL);
        dBodyID tree = add_tree(&u);
        gw_hulls *hulls;
        gw_body_id id;
        assert_ok(gw_ode_create_hulls(tree, NULL, &hulls, NULL));
        assert_ok(has_hulls ? gw_ode_add_hulls_body(u.ode, tree, hulls, v3(0, 0, 0), 1, &id, NULL)
                            : gw_ode_add_body(u.ode, tree, 1, &id, NULL));
        gw_hole_params params = fixed_hole(round < 2 ? 1.3f : 0.8f);
        params.tips_large = !has_hulls;
        gw_hole_id hole = arena_hole(&u.arena, &params, v3(0, 0, 0));
        gw_body_state state = {0};
        uint32_t phases = 0;
        for (int tick = 0; tick < 600; tick++) {
            run_world(&u, 1);
            gw_body_get_state(u.arena.system, id, &state, NULL);
            phases |= 1u << state.phase;
        }
        assert_int_equal(arena_hole_state(&u.arena, hole).swallowed, round < 2);
        if (round >= 2) {
            assert_int_equal(phases, 1u << GW_BODY_TIPPING);
            assert_near(dGeomGetPosition(dBodyGetFirstGeom(tree))[1], 0.6, 0.03);
            assert_false(dBodyIsEnabled(tree));
        }
        close_world(&u);
        gw_hulls_destroy(hulls);
    }
}

static int contacts_with_every_piece(const arena *s, dGeomID geom)
{
    gw_hole_piece pieces[2 * GW_HOLE_PIECES];
    uint32_t count;
    assert_ok(gw_hole_get_pieces(s->system, pieces, 2 * GW_HOLE_PIECES, &count, NULL));
    int contacts = 0;
    for (const gw_hole_piece *p = pieces; p < pieces + count; p++) {
        dGeomID box = dCreateBox(NULL, p->extent.x, p->extent.y, p->extent.z);
        gw_quat turn = p->pose.rotation;
        dGeomSetPosition(box, p->pose.position.x, p->pose.position.y, p->pose.position.z);
        dGeomSetQuaternion(box, (const dQuaternion){turn.w, turn.x, turn.y, turn.z});
        dContactGeom found[4];
        contacts += p->hole ? dCollide(geom, box, 4, found, sizeof *found) : 0;
        dGeomDestroy(box);
    }
    return contacts;
}

static dGeomID random_geom(gw_random *random, float size)
{
    gw_vec3 sides =
        random_point_in(random, (gw_box){v3(0.05f, 0.05f, 0.05f), v3(size, size, size)});
    switch (random_below(random, 4)) {
    case 0:
        return dCreateSphere(NULL, sides.x / 2);
    case 1:
        return dCreateCapsule(NULL, sides.x / 4, sides.y);
    default:
        return dCreateBox(NULL, sides.x, sides.y, sides.z);
    }
}

/* The ground is level or has a crease through both holes, which may overlap. */
PLACED_TEST(adapter_finds_the_contacts_that_trying_every_piece_finds)
{
    gw_random random = random_seeded((uint32_t)(1000 * fabsf(s->at.yaw)));
    float rise = random_below(&random, 3) ? random_range(&random, 0, 16) : 0;
    float beyond = rise * random_range(&random, -1, 0.5f);
    mesh_quad(&s->mesh, v3(-20, rise, -20), v3(-20, rise, 20), v3(0, 0, 20), v3(0, 0, -20));
    mesh_quad(&s->mesh, v3(0, 0, -20), v3(0, 0, 20), v3(20, beyond, 20), v3(20, beyond, -20));
    arena_open(s);
    gw_hole_params params = fixed_hole(random_range(&random, 0.5f, 5));
    params.tips_large = 1;
    float radius = params.radius;
    arena_hole(s, &params, v3(0, 0, 0));
    arena_hole(s, &params, v3(0, 0, radius * random_range(&random, 1, 3)));
    dInitODE2(0);
    dWorldID world = dWorldCreate();
    gw_ode *ode;
    assert_ok(gw_ode_create(s->system, world, NULL, &ode, NULL));
    uint32_t touching = 0;
    for (int round = 0; round < 1000; round++) {
        dBodyID body = dBodyCreate(world);
        dGeomID geom = random_geom(&random, 1.5f * radius);
        dGeomSetBody(geom, body);
        gw_vec3 at = v3_scale(random_direction(&random), 1.3f * radius);
        at = place_point(&s->at, v3(at.x, at.y / 2, at.z));
        gw_quat turn = turn_about(random_direction(&random), random_range(&random, 0, GW_PI));
        dBodySetPosition(body, at.x, at.y, at.z);
        dBodySetQuaternion(body, (const dQuaternion){turn.w, turn.x, turn.y, turn.z});
        gw_body_id id;
        gw_body_state state;
        assert_ok(gw_ode_add_body(ode, body, 1, &id, NULL));
        assert_ok(gw_hole_step(s->system, NULL));
        assert_ok(gw_ode_before_step(ode, 1.0f / TICK_RATE, NULL));
        assert_ok(gw_body_get_state(s->system, id, &state, NULL));
        if (state.phase != GW_BODY_CLEAR && state.phase <= GW_BODY_FALLING) {
            assert_int_equal(dBodyGetNumJoints(body), contacts_with_every_piece(s, geom));
            touching += dBodyGetNumJoints(body) > 0;
        }
        assert_ok(gw_ode_after_step(ode, NULL));
        assert_ok(gw_ode_remove_body(ode, id, NULL));
        dGeomDestroy(geom);
        dBodyDestroy(body);
    }
    expect_on(s, touching > 100, "only %u bodies touched a piece", touching);
    gw_ode_destroy(ode);
    dWorldDestroy(world);
    dCloseODE();
}

TEST(hulls_of_geoms_have_their_volume)
{
    user_world u = {0};
    open_world(&u, NULL);
    dBodyID body = dBodyCreate(u.world);
    gw_hulls *hulls = NULL;
    assert_refused(gw_ode_create_hulls(body, NULL, &hulls, &error), GW_ERROR_INVALID, "body");
    const float corners[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
    const dTriIndex indices[12] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    dTriMeshDataID data = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(data, corners, sizeof *corners, 4, indices, 12,
                                3 * sizeof *indices);
    dBodySetPosition(body, 5, 6, 7);
    dGeomID geoms[4] = {dCreateBox(NULL, 1, 2, 3), dCreateCapsule(NULL, 0.5, 2),
                        dCreateCylinder(NULL, 0.5, 2),
                        dCreateTriMesh(NULL, data, NULL, NULL, NULL)};
    const float volumes[4] = {6, GW_PI * 2 / 3, GW_PI / 2, 1};
    for (uint32_t i = 0; i < 4; i++) {
        dGeomSetBody(geoms[i], body);
        dGeomSetOffsetPosition(geoms[i], 4, 0, 0);
        gw_hulls_info info;
        assert_ok(gw_ode_create_hulls(body, NULL, &hulls, NULL));
        assert_ok(gw_hulls_get_info(hulls, &info, NULL));
        assert_near(info.volume / volumes[i], 0.95, 0.06);
        assert_near(info.center.x, i < 3 ? 4 : 4.25, 0.02);
        gw_hulls_destroy(hulls);
        dGeomDestroy(geoms[i]);
    }
    dGeomTriMeshDataDestroy(data);
    close_world(&u);
}

TEST(heap_of_props_in_one_place_makes_pairs_in_proportion_and_works_itself_apart)
{
    for (uint32_t count = 40; count <= 2000; count *= 50) {
        arena s = {.host = &ode_host};
        arena_open_floor(&s);
        for (uint32_t i = 0; i < count; i++) {
            arena_add(&s, GW_SHAPE_BOX, v3(0.5f, 0.5f, 0.5f), v3(0, 1, 0));
        }
        for (int tick = 0; tick < 2; tick++) {
            arena_tick(&s);
            assert_in_range(((const physics *)s.engine)->pairs.count, count, 4 * count);
        }
        if (count == 40) {
            arena_settle(&s, 20);
            for (uint32_t i = 1; i < count * count; i++) {
                float apart = v3_distance(s.props[i / count].position, s.props[i % count].position);
                expect(i / count == i % count || apart > 0.45f, "two are still %g m apart", apart);
            }
        }
        arena_close(&s);
    }
}

TEST(adapter_survives_each_failed_allocation_and_a_warm_step_makes_none)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    user_world u = {0};
    open_world(&u, &allocator);
    dBodyID table = add_table(&u, 0);
    gw_body_id id = 0;
    for (int failure = 0; failure < 3; failure++) {
        memory.fail_at = memory.calls + (failure ? 2 : 1);
        assert_refused(gw_ode_add_body(u.ode, table, 1, &id, &error), GW_ERROR_NO_MEMORY,
                       "allocator");
    }
    assert_ok(gw_ode_add_body(u.ode, table, 1, &id, NULL));
    gw_hole_id hole = arena_hole(&u.arena, NULL, v3(0, 0, 0));
    run_world(&u, 1);
    uint32_t calls = memory.calls;
    run_world(&u, 90);
    assert_int_equal(arena_hole_state(&u.arena, hole).swallowed, 1);
    assert_int_equal(memory.calls, calls);
    close_world(&u);
    assert_int_equal(memory.bytes, 0);
}

/* The floor is wound upside down, and its diagonal runs under every prop. */
PLACED_TEST(sandbox_props_rest_where_they_were_put)
{
    s->host = &ode_host;
    mesh_quad(&s->mesh, v3(-50, 0, -50), v3(50, 0, -50), v3(50, 0, 50), v3(-50, 0, 50));
    arena_open(s);
    for (uint32_t shape = 0; shape < 4; shape++) {
        float at = 3 * (float)shape;
        float height = shape == GW_SHAPE_SPHERE ? 0.5f : 1.2f;
        arena_add(s, shape, v3(0.5f, height, 0.5f), v3(at, height / 2, at));
        for (int tier = 0; tier < 4; tier++) {
            uint32_t kind = shape >> tier % 2 & 1 ? GW_SHAPE_CYLINDER : GW_SHAPE_BOX;
            arena_add(s, kind, v3(0.6f, 0.6f, 0.6f),
                      v3(-3 - at, 0.3f + 0.6f * (float)tier, -3 - at));
        }
    }
    arena_add(s, GW_SHAPE_BOX, v3(1, 0.02f, 1), v3(20, 8, 20))->start.y = 0.01f;
    expect_on(s, arena_settle(s, 4), "the props never sleep");
    for (uint32_t i = 0; i < s->prop_count; i++) {
        float moved = v3_distance(s->props[i].start, s->props[i].position);
        expect_on(s, moved < 0.015f, "prop %u moved %g m", i, moved);
    }
}

PLACED_TEST(sandbox_prop_rides_a_part_and_falls_when_it_goes)
{
    s->host = &ode_host;
    arena_open_floor(s);
    test_mesh slab = {0};
    mesh_box(&slab, v3(-2, -0.2f, -2), v3(2, 0, 2));
    gw_level *shape = mesh_level(&slab);
    gw_pose pose = {place_point(&s->at, v3(0, 1, 0)), {0, 0, 0, 1}};
    gw_part_id part;
    assert_ok(gw_part_add(s->space, shape, &pose, &part, NULL));
    assert_ok(physics_add_part(s->engine, s->space, part, shape, NULL));
    arena_prop *crate = arena_crate(s, v3(0, 1, 0));
    assert_true(arena_settle(s, 2));
    for (int tick = 1; tick <= 120; tick++) {
        pose.position = place_point(&s->at, v3(0.01f * (float)tick, 1 + 0.01f * (float)tick, 0));
        assert_ok(gw_part_set_pose(s->space, part, &pose, NULL));
        arena_tick(s);
    }
    assert_true(arena_settle(s, 3));
    assert_near(v3_distance(crate->position, v3(1.2f, 2.5f, 0)), 0, 0.1);
    assert_ok(gw_part_remove(s->space, part, NULL));
    assert_true(arena_settle(s, 4));
    assert_near(crate->position.y, 0.3, 0.005);
    gw_level_destroy(shape);
    mesh_free(&slab);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleeping_table_and_lying_capsule_are_measured_and_swallowed),
        cmocka_unit_test(tree_is_swallowed_or_hangs_by_its_crown_with_hulls_or_without),
        cmocka_unit_test(adapter_finds_the_contacts_that_trying_every_piece_finds),
        cmocka_unit_test(hulls_of_geoms_have_their_volume),
        cmocka_unit_test(
            heap_of_props_in_one_place_makes_pairs_in_proportion_and_works_itself_apart),
        cmocka_unit_test(adapter_survives_each_failed_allocation_and_a_warm_step_makes_none),
        cmocka_unit_test(sandbox_props_rest_where_they_were_put),
        cmocka_unit_test(sandbox_prop_rides_a_part_and_falls_when_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
