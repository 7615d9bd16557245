/* How holes move over the ground, with no physics. */
#include "arena.h"
#include "support/levels.h"
#include "support/oracle.h"

#include <stdio.h>

static gw_hole_state travel(arena *s, const gw_hole_params *params, gw_vec3 from, gw_vec3 velocity,
                            float seconds)
{
    gw_hole_id hole = arena_hole(s, params, from);
    arena_steer(s, hole, velocity.x, velocity.z);
    arena_run(s, seconds);
    gw_hole_state state = arena_hole_state(s, hole);
    assert_ok(gw_hole_remove(s->system, hole, NULL));
    return state;
}

static const gw_vec3 origin = {0, 0, 0};

PLACED_TEST(hole_keeps_its_velocity_however_slow)
{
    arena_open_floor(s);
    gw_vec3 end = travel(s, NULL, origin, v3(2, 0, -1), 5).position;
    assert_near(v3_distance(end, v3(10, 0, -5)), 0, 0.003);
    assert_near(travel(s, NULL, origin, v3(0.01f, 0, 0), 5).position.x, 0.05, 0.002);
}

PLACED_TEST(hole_stops_with_its_rim_at_a_wall_of_no_thickness)
{
    mesh_box(&s->mesh, v3(5, 0, -30), v3(5, 2, 30));
    arena_open_floor(s);
    for (int speed = 3; speed < 100; speed *= 5) {
        gw_vec3 end = travel(s, NULL, origin, v3((float)speed, 0, 0), 2).position;
        assert_near(end.x, 4, 0.02);
        assert_near(end.z, 0, 0.1);
    }
    gw_hole_params close = fixed_hole(1);
    close.clearance = 0;
    assert_near(travel(s, &close, origin, v3(60, 0, 0), 1).position.x, 4.95, 0.01);
}

PLACED_TEST(hole_slides_along_a_wall_into_a_corner)
{
    mesh_box(&s->mesh, v3(3, 0, -30), v3(3.05f, 2, 30));
    mesh_box(&s->mesh, v3(-30, 0, 9), v3(30, 2, 9.05f));
    arena_open_floor(s);
    gw_vec3 sliding = travel(s, NULL, origin, v3(2, 0, 2), 3).position;
    assert_near(v3_distance(sliding, v3(2, 0, 6)), 0, 0.03);
    gw_vec3 cornered = travel(s, NULL, origin, v3(2, 0, 2), 6).position;
    assert_near(v3_distance(cornered, v3(2, 0, 8)), 0, 0.03);
}

PLACED_TEST(hole_stops_at_the_edge_of_its_storey)
{
    mesh_box(&s->mesh, v3(-6, 2.9f, -6), v3(6, 3, 6));
    arena_open_floor(s);
    gw_vec3 end = travel(s, NULL, v3(0, 3, 0), v3(4, 0, 0), 3).position;
    assert_near(end.x, 5, 0.05);
    assert_near(end.y, 3, 0.001);
    assert_near(end.z, 0, 0.03);
    end = travel(s, NULL, origin, v3(4, 0, 0), 3).position;
    assert_near(v3_distance(end, v3(12, 0, 0)), 0, 0.003);
}

PLACED_TEST(hole_crosses_the_cracks_between_planks)
{
    for (int i = -10; i < 30; i++) {
        mesh_box(&s->mesh, v3(0.3f * (float)i - 0.1f, -0.05f, -3),
                 v3(0.3f * (float)i + 0.17f, 0, 3));
    }
    arena_open(s);
    assert_near(v3_distance(travel(s, NULL, origin, v3(1, 0, 0), 5).position, v3(5, 0, 0)), 0,
                0.01);
}

PLACED_TEST(doorway_passes_only_a_hole_that_fits)
{
    mesh_box(&s->mesh, v3(3, 0, -30), v3(3.1f, 3, -1));
    mesh_box(&s->mesh, v3(3, 0, 1), v3(3.1f, 3, 30));
    arena_open_floor(s);
    gw_hole_params small = fixed_hole(0.9f);
    gw_hole_params large = fixed_hole(1.2f);
    assert_near(travel(s, &small, origin, v3(2, 0, 0), 4).position.x, 8, 0.01);
    assert_true(travel(s, &large, origin, v3(2, 0, 0), 4).position.x < 2.7f);
}

PLACED_TEST(thin_post_stays_outside_the_opening)
{
    mesh_box(&s->mesh, v3(4, 0, 0.3f), v3(4.08f, 2, 0.38f));
    arena_open_floor(s);
    gw_hole_params params = fixed_hole(2);
    gw_hole_id hole = arena_hole(s, &params, origin);
    arena_steer(s, hole, 2, 0);
    for (int tick = 0; tick < 300; tick++) {
        arena_tick(s);
        float apart = v3_distance(arena_hole_state(s, hole).position, v3(4.04f, 0, 0.34f));
        expect_on(s, apart > 1.85f, "the post is %g m from the centre", apart);
    }
}

PLACED_TEST(hole_climbs_stairs_and_ramps_but_not_a_ledge_or_a_cliff)
{
    for (int i = 0; i < 10; i++) {
        mesh_box(&s->mesh, v3(2 + 0.3f * (float)i, 0, -2), v3(12, 0.2f * (float)(i + 1), 2));
    }
    mesh_quad(&s->mesh, v3(2, 0, 4), v3(2, 0, 8), v3(12, 7, 8), v3(12, 7, 4));
    mesh_box(&s->mesh, v3(2, 0, 10), v3(12, 0.5f, 14));
    mesh_quad(&s->mesh, v3(2, 0, 16), v3(2, 0, 20), v3(6, 7, 20), v3(6, 7, 16));
    arena_open_floor(s);
    gw_vec3 east = v3(2, 0, 0);
    assert_near(v3_distance(travel(s, NULL, origin, east, 4).position, v3(8, 2, 0)), 0, 0.01);
    assert_near(v3_length(travel(s, NULL, v3(8, 2, 0), v3_neg(east), 4).position), 0, 0.01);
    assert_near(travel(s, NULL, v3(0, 0, 6), east, 4).position.y, 4.2, 0.01);
    assert_near(travel(s, NULL, v3(0, 0, 12), east, 4).position.x, 1, 0.02);
    assert_near(travel(s, NULL, v3(0, 0, 18), east, 4).position.y, 0, 0.001);
}

PLACED_TEST(growing_hole_backs_away_from_a_wall)
{
    mesh_box(&s->mesh, v3(1.1f, 0, -30), v3(1.2f, 2, 30));
    arena_open_floor(s);
    gw_hole_params params = fixed_hole(1);
    gw_hole_id hole = arena_hole(s, &params, origin);
    params.radius = 3;
    assert_ok(gw_hole_set_params(s->system, hole, &params, NULL));
    arena_run(s, 3);
    assert_near(arena_hole_state(s, hole).position.x, 1.1 - 3, 0.05);
}

PLACED_TEST(hole_rides_a_lift_and_stops_at_a_closed_door)
{
    arena_open_floor(s);
    test_mesh slab = {0};
    mesh_box(&slab, v3(-4, -1, -4), v3(4, 0, 4));
    gw_level *shape = mesh_level(&slab);
    gw_pose pose = {place_point(&s->at, v3(10, 1, 0)), turn_about(v3(0, 1, 0), s->at.yaw)};
    gw_part_id part;
    assert_ok(gw_part_add(s->space, shape, &pose, &part, NULL));
    assert_near(travel(s, NULL, origin, v3(4, 0, 0), 2).position.x, 5, 0.02);

    gw_hole_id hole = arena_hole(s, NULL, v3(10, 1, 0));
    for (int tick = 0; tick < 40; tick++) {
        pose.position.y += 0.05f;
        assert_ok(gw_part_set_pose(s->space, part, &pose, NULL));
        arena_tick(s);
    }
    assert_near(arena_hole_state(s, hole).position.y, 3, 0.002);
    assert_ok(gw_part_remove(s->space, part, NULL));
    gw_level_destroy(shape);
    mesh_free(&slab);
}

/* Returns how far it went. Embree checks that each tick ends on the ground and crosses nothing. */
static double wander(arena *s, const oracle *truth, gw_hole_id hole, gw_random *random)
{
    double distance = 0;
    for (int tick = 0; tick < 120; tick++) {
        if (tick % 30 == 0) {
            gw_vec3 way = v3_scale(random_direction(random), 6);
            arena_steer(s, hole, way.x, way.z);
        }
        arena_tick(s);
        gw_hole_state state = arena_hole_state(s, hole);
        gw_vec3 at = state.position;
        gw_vec3 from = state.swept_from;
        expect(oracle_distance(truth, at, at, 1) < 0.025, "(%g, %g, %g) is off the ground", at.x,
               at.y, at.z);
        expect(fabsf(at.y - from.y) < 0.46f, "it changed storey at (%g, %g, %g)", at.x, at.y, at.z);
        float knee = from.y + 0.35f;
        gw_vec3 up = v3(0, 0.1f, 0);
        bool low = oracle_blocked(truth, v3(from.x, knee, from.z), v3(at.x, knee, at.z));
        bool high =
            oracle_blocked(truth, v3(from.x, knee, from.z), v3_add(v3(at.x, knee, at.z), up));
        expect(!(low && high), "it crossed a wall at (%g, %g, %g)", at.x, at.y, at.z);
        distance += v3_distance(from, at);
    }
    return distance;
}

TEST(on_real_levels_holes_stay_on_the_ground_and_cross_no_wall)
{
    for (uint32_t level = 0; level < REAL_LEVEL_COUNT; level++) {
        arena s = {0};
        if (!real_level_load(real_level_names[level], &s.mesh)) {
            continue;
        }
        arena_open(&s);
        oracle *truth = oracle_create(&s.mesh);
        surface_sampler floors = sampler_create(&s.mesh, 0.9f);
        gw_random random = random_seeded(level);
        uint32_t rounds = test_rounds(15, 500);
        double distance = 0;
        for (uint32_t round = 0; round < rounds; round++) {
            gw_vec3 normal;
            gw_vec3 start = sampler_point(&floors, &random, &normal);
            gw_hole_params params = fixed_hole(random_range(&random, 0.3f, 1.2f));
            gw_hole_id hole = arena_hole(&s, &params, start);
            distance += wander(&s, truth, hole, &random);
            assert_ok(gw_hole_remove(s.system, hole, NULL));
        }
        printf("%s: %.1f m a run\n", real_level_names[level], distance / rounds);
        assert_true(distance / rounds > 1);
        sampler_free(&floors);
        oracle_destroy(truth);
        arena_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hole_keeps_its_velocity_however_slow),
        cmocka_unit_test(hole_stops_with_its_rim_at_a_wall_of_no_thickness),
        cmocka_unit_test(hole_slides_along_a_wall_into_a_corner),
        cmocka_unit_test(hole_stops_at_the_edge_of_its_storey),
        cmocka_unit_test(hole_crosses_the_cracks_between_planks),
        cmocka_unit_test(doorway_passes_only_a_hole_that_fits),
        cmocka_unit_test(thin_post_stays_outside_the_opening),
        cmocka_unit_test(hole_climbs_stairs_and_ramps_but_not_a_ledge_or_a_cliff),
        cmocka_unit_test(growing_hole_backs_away_from_a_wall),
        cmocka_unit_test(hole_rides_a_lift_and_stops_at_a_closed_door),
        cmocka_unit_test(on_real_levels_holes_stay_on_the_ground_and_cross_no_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
