/* Sets of hulls, judged by brute force. */
#include "base/vec.h"
#include "hole/solid.h"
#include "shapes.h"
#include "support/counting.h"
#include "support/levels.h"
#include "support/test.h"

#include <stdio.h>

static gw_hulls_info info_of(const gw_hulls *hulls)
{
    gw_hulls_info info;
    assert_ok(gw_hulls_get_info(hulls, &info, NULL));
    return info;
}

/* How far a point is beyond the furthest plane of one hull: negative inside. */
static double outside_hull(const gw_hulls *hulls, uint32_t index, gw_vec3 point)
{
    gw_vec3 corners[GW_MAX_HULL_POINTS];
    uint32_t faces[6 * GW_MAX_HULL_POINTS];
    uint32_t corner_count;
    uint32_t count;
    assert_ok(gw_hulls_get_points(hulls, index, corners, GW_MAX_HULL_POINTS, &corner_count, NULL));
    assert_ok(gw_hulls_get_indices(hulls, index, faces, 6 * GW_MAX_HULL_POINTS, &count, NULL));
    assert_int_equal(count, 3 * (2 * corner_count - 4));
    double most = -INFINITY;
    for (const uint32_t *face = faces; face < faces + count; face += 3) {
        gw_vec3 u = v3_sub(corners[face[1]], corners[face[0]]);
        gw_vec3 v = v3_sub(corners[face[2]], corners[face[0]]);
        gw_vec3 normal = v3_cross(u, v);
        /* The plane of a sliver is mostly rounding. */
        if (v3_length(normal) > 0.003f * max_f(v3_length_sq(u), v3_length_sq(v))) {
            most = fmax(most, v3_dot(normal, v3_sub(point, corners[face[0]])) / v3_length(normal));
        }
    }
    return most;
}

static double outside_set(const gw_hulls *hulls, gw_vec3 point)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < info_of(hulls).hull_count; i++) {
        least = fmin(least, outside_hull(hulls, i, point));
    }
    return least;
}

TEST(hull_holds_all_its_points_even_when_they_lie_in_rows_and_planes)
{
    for (uint32_t seed = 0; seed < test_rounds(300, 20000); seed++) {
        gw_random random = random_seeded(seed);
        float size = expf(random_range(&random, -2, 4));
        gw_vec3 shift = v3_scale(random_direction(&random), size);
        gw_vec3 points[60];
        uint32_t count = 3 + random_below(&random, 58);
        for (uint32_t i = 0; i < count; i++) {
            gw_vec3 p = random_point_in(&random, box_around(v3(0, 0, 0), 3));
            p = seed % 2 ? v3(roundf(p.x), roundf(p.y), roundf(p.z)) : p;
            p.y = seed % 5 == 0 ? 0.5f * p.x : p.y;
            points[i] = v3_mad(shift, p, size);
        }
        gw_hulls *hulls;
        assert_ok(gw_hulls_create(points, count, &count, 1, NULL, &hulls, NULL));
        for (uint32_t i = 0; i < count; i++) {
            double outside = outside_hull(hulls, 0, points[i]);
            expect(outside < 0.002 * size + 0.001, "seed %u: point %u is %g m outside", seed, i,
                   outside);
        }
        assert_true(info_of(hulls).volume > 0);
        gw_hulls_destroy(hulls);
    }
}

TEST(turned_box_has_the_volume_centre_and_girth_of_a_box)
{
    for (uint32_t seed = 0; seed < test_rounds(40, 2000); seed++) {
        gw_random random = random_seeded(seed);
        gw_vec3 half = random_point_in(&random, (gw_box){v3(0.1f, 0.6f, 2.5f), v3(0.5f, 1, 4)});
        gw_vec3 axis = v3_scale(random_direction(&random), 0.6f);
        gw_pose pose = {random_direction(&random), {axis.x, axis.y, axis.z, 0.8f}};
        gw_vec3 points[9] = {[8] = pose.position};
        for (uint32_t i = 0; i < 8; i++) {
            points[i] =
                pose_to_world(&pose, v3(i & 1u ? half.x : -half.x, i & 2u ? half.y : -half.y,
                                        i & 4u ? half.z : -half.z));
        }
        gw_hulls *hulls;
        uint32_t count = 9;
        assert_ok(gw_hulls_create(points, 9, &count, 1, NULL, &hulls, NULL));
        gw_hulls_info info = info_of(hulls);
        assert_ok(gw_hulls_get_points(hulls, 0, NULL, 0, &count, NULL));
        assert_int_equal(count, 8);
        assert_near(info.volume, 8 * half.x * half.y * half.z, 1e-3);
        assert_near(v3_distance(info.center, pose.position), 0, 1e-4);
        assert_near(info.girth, hypotf(half.x, half.y), 0.01);
        gw_hulls_destroy(hulls);
    }
}

TEST(model_of_a_tree_is_cut_where_the_crown_begins)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        placement at = placement_seeded(seed);
        at.shift = v3((float)seed, 0, 0);
        test_mesh tree = {0};
        mesh_box(&tree, v3(-0.2f, 0, -0.2f), v3(0.2f, 2.7f, 0.2f));
        mesh_box(&tree, v3(-1, 2.3f, -1), v3(1, 4, 1));
        mesh_place(&tree, &at);
        gw_hulls *hulls = shape_from_mesh(&tree);
        gw_hulls *again = shape_from_mesh(&tree);
        gw_hulls *larger = shape_scaled(hulls, 1.01f);
        gw_hulls_info info = info_of(hulls);
        assert_int_equal(info.hull_count, 2);
        assert_near(info.volume, 0.16 * 2.3 + 4 * 1.7, 0.02);
        assert_true(outside_set(hulls, place_point(&at, v3(0.3f, 2.2f, 0))) > 0.09);
        assert_true(info.fingerprint == info_of(again).fingerprint &&
                    info.fingerprint != info_of(larger).fingerprint);
        gw_hulls_destroy(hulls);
        gw_hulls_destroy(again);
        gw_hulls_destroy(larger);
        mesh_free(&tree);
    }
}

static void expect_wrapped(const char *path)
{
    test_mesh model = {0};
    if (!path) {
        return;
    }
    assert_true(mesh_import(path, &model));
    gw_hulls *hulls = shape_from_mesh(&model);
    gw_hulls_info info = info_of(hulls);
    double worst = 0;
    for (const gw_vec3 *c = model.corners; c < model.corners + 3 * model.count; c += 3) {
        worst = fmax(worst,
                     fmax(outside_set(hulls, c[0]), outside_set(hulls, v3_lerp(c[1], c[2], 0.5f))));
    }
    float size = v3_distance(info.bounds.min, info.bounds.max);
    printf("%s: %u triangles, %u hulls, girth %.2f m, out by %.1f%%\n", path, model.count,
           info.hull_count, info.girth, 100 * worst / size);
    assert_true(worst < 0.02 * size);
    gw_hulls_destroy(hulls);
    mesh_free(&model);
}

TEST(hulls_hold_all_of_a_real_model)
{
    expect_wrapped("scenes/models/maple.obj");
    expect_wrapped("scenes/models/lamp_post.obj");
    expect_wrapped("scenes/models/car_red.obj");
    expect_wrapped("scenes/models/bench.obj");
    expect_wrapped(real_level_path("city/building-small-a.glb"));
    expect_wrapped(real_level_path("city/road-straight-lightposts.glb"));
}

TEST(bad_input_is_refused_by_name_and_each_allocation_may_fail)
{
    gw_vec3 points[3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    uint32_t sizes[GW_MAX_HULLS + 1] = {3};
    gw_hulls *hulls = NULL;
    assert_refused(gw_hulls_create(points, 3, sizes, 0, NULL, &hulls, &error), GW_ERROR_INVALID,
                   "size_count");
    assert_refused(gw_hulls_create(points, 3, sizes, GW_MAX_HULLS + 1, NULL, &hulls, &error),
                   GW_ERROR_LIMIT, "size_count");
    assert_refused(gw_hulls_create(points, 2, sizes, 1, NULL, &hulls, &error), GW_ERROR_INVALID,
                   "sizes");
    assert_refused(gw_hulls_create(points, 3, sizes, 2, NULL, &hulls, &error), GW_ERROR_INVALID,
                   "sizes");
    assert_refused(gw_hulls_create_from_model(points, 3, NULL, GW_MAX_HULL_INPUT + 1, NULL, NULL,
                                              &hulls, &error),
                   GW_ERROR_LIMIT, "triangle_count");
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    for (uint32_t nth = 1; nth <= 2; nth++) {
        memory.fail_at = memory.calls + nth;
        assert_refused(gw_hulls_create(points, 3, sizes, 1, &allocator, &hulls, &error),
                       GW_ERROR_NO_MEMORY, "allocator");
        memory.fail_at = memory.calls + nth;
        assert_refused(
            gw_hulls_create_from_model(points, 3, NULL, 1, NULL, &allocator, &hulls, &error),
            GW_ERROR_NO_MEMORY, "allocator");
    }
    assert_true(!hulls && memory.bytes == 0);
    const gw_vec3 dot[3] = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}};
    assert_ok(gw_hulls_create_from_model(dot, 3, NULL, 1, NULL, &allocator, &hulls, NULL));
    uint32_t count;
    assert_refused(gw_hulls_get_points(hulls, 1, NULL, 0, &count, &error), GW_ERROR_INVALID,
                   "index");
    gw_hulls_destroy(hulls);
    assert_int_equal(memory.bytes, 0);
    points[1].x = NAN;
    assert_refused(gw_hulls_create(points, 3, sizes, 1, NULL, &hulls, &error), GW_ERROR_INVALID,
                   "points");
    assert_refused(gw_hulls_create_from_model(points, 3, NULL, 1, NULL, NULL, &hulls, &error),
                   GW_ERROR_INVALID, "positions");
}

TEST(solid_is_sunk_within_a_circle_only_if_every_low_point_is_and_for_boxes_whenever_they_are)
{
    gw_hulls *shapes[2] = {shape_lamp_post(1), shape_tree(1)};
    gw_random random = random_seeded(9);
    uint32_t sunk = 0;
    for (uint32_t round = 0; round < test_rounds(2000, 100000); round++) {
        const gw_hulls *hulls = shapes[round % 2];
        gw_vec3 axis = round % 5 ? random_direction(&random) : v3(0, 0, 0);
        gw_solid solid = {.hulls = hulls,
                          .rotation = quat_unit(
                              (gw_quat){axis.x, axis.y, axis.z, random_range(&random, 0.1f, 3)}),
                          .center = random_point_in(&random, box_around(v3(0, 0, 0), 1))};
        gw_vec3 upward = v3(random_range(&random, -0.3f, 0.3f), 1, round % 3 ? 0 : 0.2f);
        float level = random_range(&random, -2, 1);
        float radius = random_range(&random, 0.3f, 3);
        uint32_t count;
        gw_vec3 *points = shape_surface_points(hulls, &count);
        float furthest[2] = {0, 0}; /* Of those under the level, and of those nearly so. */
        for (uint32_t i = 0; i < count; i++) {
            gw_vec3 offset = quat_rotate(solid.rotation, v3_sub(points[i], hulls->center));
            float out = hypotf(solid.center.x + offset.x, solid.center.z + offset.z);
            furthest[0] =
                v3_dot(offset, upward) < level - 1e-4f ? max_f(furthest[0], out) : furthest[0];
            furthest[1] =
                v3_dot(offset, upward) < level + 1 ? max_f(furthest[1], out) : furthest[1];
        }
        free(points);
        bool is_sunk = gw_solid_is_sunk_within(&solid, upward, level, v3(0, 0, 0), radius);
        expect(is_sunk ? furthest[0] < radius + 1e-4f : round % 2 || furthest[1] > radius - 0.2f,
               "round %u", round);
        sunk += is_sunk && furthest[0] > 0;
    }
    assert_true(sunk > 200);
    gw_hulls_destroy(shapes[0]);
    gw_hulls_destroy(shapes[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hull_holds_all_its_points_even_when_they_lie_in_rows_and_planes),
        cmocka_unit_test(turned_box_has_the_volume_centre_and_girth_of_a_box),
        cmocka_unit_test(model_of_a_tree_is_cut_where_the_crown_begins),
        cmocka_unit_test(hulls_hold_all_of_a_real_model),
        cmocka_unit_test(bad_input_is_refused_by_name_and_each_allocation_may_fail),
        cmocka_unit_test(
            solid_is_sunk_within_a_circle_only_if_every_low_point_is_and_for_boxes_whenever_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
