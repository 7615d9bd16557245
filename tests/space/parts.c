#include "space/query.h"
#include "support/levels.h"
#include "support/test.h"

static bool count_triangle(void *context, const gw_found_triangle *found)
{
    *(uint32_t *)context += 1 + (uint32_t)(found->triangle.material != 0) * 1000;
    return true;
}

TEST(a_part_answers_as_its_triangles_would_in_the_level)
{
    test_mesh ground = {0};
    test_mesh door = {.material = 3};
    mesh_floor(&ground, 10, -1);
    mesh_box(&door, v3(0, 0, 0), v3(2, 3, 0.1f));
    gw_level *level = mesh_level(&ground);
    gw_level *shape = mesh_level(&door);
    gw_pose pose = {{1, 0, -1}, {0.1f, 0.7f, 0.1f, 0.7f}};
    gw_space *space;
    gw_part_id part;
    assert_ok(gw_space_create(level, NULL, NULL, &space, NULL));
    assert_ok(gw_part_add(space, shape, &(gw_pose){.rotation.w = 1}, &part, NULL));
    assert_ok(gw_part_set_pose(space, part, &pose, NULL));

    ground.material = 3;
    for (uint32_t i = 0; i < 3 * door.count; i += 3) {
        mesh_triangle(&ground, pose_to_world(&pose, door.corners[i]),
                      pose_to_world(&pose, door.corners[i + 1]),
                      pose_to_world(&pose, door.corners[i + 2]));
    }
    gw_level *joined = mesh_level(&ground);
    gw_space *fixed;
    assert_ok(gw_space_create(joined, NULL, NULL, &fixed, NULL));

    gw_random random = random_seeded(4);
    uint32_t on_part = 0;
    for (int i = 0; i < 3000; i++) {
        gw_vec3 from = random_point_in(&random, box_around(v3(0, 1, 0), 4));
        gw_vec3 to = random_point_in(&random, box_around(v3(0, 1, 0), 4));
        gw_capsule body = {from, v3_add(from, v3(0, 0.5f, 0)), 0.2f};
        gw_hit hits[2][3];
        uint32_t seen[2] = {0};
        for (int side = 0; side < 2; side++) {
            const gw_space *asked = side ? fixed : space;
            assert_ok(gw_space_raycast(asked, from, to, &hits[side][0], NULL));
            assert_ok(gw_space_sweep(asked, &body, v3_sub(to, from), &hits[side][1], NULL));
            assert_ok(gw_space_nearest(asked, from, 2, &hits[side][2], NULL));
            gw_query_triangles(&(gw_query){.space = asked}, box_of_segment(from, to),
                               count_triangle, &seen[side]);
        }
        assert_true(seen[0] <= seen[1] && (seen[0] >= 1000 || hits[0][0].part == 0));
        assert_int_equal(gw_query_ray_blocked(&(gw_query){.space = space}, from, to),
                         hits[1][0].hit);
        assert_int_equal(
            gw_query_sweep_blocked(&(gw_query){.space = space}, &body, v3_sub(to, from)),
            hits[1][1].hit);
        for (int kind = 0; kind < 3; kind++) {
            assert_near(hits[0][kind].distance, hits[1][kind].distance, 1e-3);
            assert_int_equal(hits[0][kind].part, hits[0][kind].material ? part : 0);
            on_part += hits[0][kind].part != 0;
        }
        assert_near(v3_distance(hits[0][0].normal, hits[1][0].normal), 0, 1e-4);
    }
    assert_true(on_part > 500);

    assert_ok(gw_part_remove(space, part, NULL));
    assert_refused(gw_part_set_pose(space, part, &pose, &error), GW_ERROR_STALE, "part");
    assert_refused(gw_part_add(space, shape, &(gw_pose){0}, &part, &error), GW_ERROR_INVALID,
                   "pose");
    gw_space_destroy(space);
    gw_space_destroy(fixed);
    gw_level_destroy(joined);
    gw_level_destroy(shape);
    gw_level_destroy(level);
    mesh_free(&door);
    mesh_free(&ground);
}

static void sum_target(void *context, gw_target_id id, gw_vec3 position,
                       const gw_target_params *params)
{
    assert_true(params->radius > 0 && v3_within(position, 61));
    *(uint64_t *)context += mix_bits(id);
}

TEST(the_broad_phase_finds_what_a_scan_finds_as_targets_come_move_and_go)
{
    enum {
        COUNT = 500
    };
    gw_space *space;
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    gw_target_id ids[COUNT] = {0};
    gw_box boxes[COUNT];
    gw_random random = random_seeded(5);
    uint32_t found = 0;
    for (int round = 0; round < 6000; round++) {
        uint32_t i = random_below(&random, COUNT);
        gw_vec3 position = random_point_in(&random, (gw_box){{-60, 0, -60}, {60, 3, 60}});
        gw_target_params params = GW_TARGET_PARAMS_DEFAULT;
        params.radius = 0.1f + (float)(i % 7);
        boxes[i] = box_around(position, params.radius + 0.002f);
        if (!ids[i]) {
            assert_ok(gw_target_add(space, &params, position, &ids[i], NULL));
        } else if (round % 3) {
            assert_ok(gw_target_set_position(space, ids[i], position, NULL));
        } else {
            assert_ok(gw_target_remove(space, ids[i], NULL));
            ids[i] = 0;
        }
        gw_box asked = box_around(position, random_range(&random, 0, round % 9 ? 10 : 200));
        uint64_t expected = 0;
        uint64_t actual = 0;
        for (int j = 0; j < COUNT; j++) {
            bool inside = ids[j] && box_overlaps(boxes[j], asked);
            expected += inside ? mix_bits(ids[j]) : 0;
            found += inside;
        }
        gw_visit_targets(space, asked, sum_target, &actual);
        assert_int_equal(actual, expected);
    }
    assert_true(found > 6000);
    gw_space_destroy(space);
}

TEST(targets_that_take_or_drop_the_shape_of_their_owner_are_each_found_once)
{
    enum {
        COUNT = 90,
        OWNERS = 20
    };
    gw_space *space;
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    gw_random random = random_seeded(6);
    gw_box town = {{-20, 0, -20}, {20, 3, 20}};
    uint32_t characters[OWNERS], bodies[OWNERS];
    gw_target_id ids[COUNT];
    for (int i = 0; i < COUNT; i++) {
        gw_vec3 place = random_point_in(&random, town);
        assert_ok(gw_target_add(space, NULL, place, &ids[i], NULL));
        if (i < OWNERS) {
            assert_ok(gw_space_add_character(space, place, 0.3f, 1.8f, &characters[i], NULL));
            assert_ok(
                gw_space_add_body(space, NULL, &(gw_pose){place, {0, 0, 0, 1}}, &bodies[i], NULL));
        }
    }
    uint32_t found = 0;
    for (uint32_t round = 0; round < 3000; round++) {
        uint32_t pick = random_below(&random, OWNERS);
        gw_thing owner = round % 2 ? (gw_thing){GW_THING_BODY, bodies[pick]}
                                   : (gw_thing){GW_THING_CHARACTER, characters[pick]};
        gw_target_id id = ids[random_below(&random, COUNT)];
        gw_vec3 place = random_point_in(&random, town);
        gw_space_move_character(space, characters[pick], &place, &place, 0.3f,
                                round % 7 ? 1.8f : 3);
        assert_ok(gw_space_set_body_pose(space, bodies[pick], &(gw_pose){place, {0, 0.6f, 0, 0.8f}},
                                         NULL));
        assert_ok(round % 3 == 0 ? gw_target_set_position(space, id, place, NULL)
                                 : gw_target_attach(space, id, owner, round % 5 != 0, NULL));
        gw_box asked = box_around(place, random_range(&random, 0, 12));
        uint64_t expected = 0;
        uint64_t actual = 0;
        for (int j = 0; j < COUNT; j++) {
            gw_thing_state state;
            assert_ok(gw_thing_get_state(space, (gw_thing){GW_THING_TARGET, ids[j]}, &state, NULL));
            expected += box_overlaps(state.bounds, asked) ? mix_bits(ids[j]) : 0;
            found += box_overlaps(state.bounds, asked);
        }
        gw_visit_targets(space, asked, sum_target, &actual);
        assert_int_equal(actual, expected);
    }
    assert_true(found > 6000);
    gw_space_destroy(space);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_answers_as_its_triangles_would_in_the_level),
        cmocka_unit_test(the_broad_phase_finds_what_a_scan_finds_as_targets_come_move_and_go),
        cmocka_unit_test(targets_that_take_or_drop_the_shape_of_their_owner_are_each_found_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
