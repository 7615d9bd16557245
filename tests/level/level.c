#include "base/maths.h"
#include "base/vec.h"
#include "support/counting.h"
#include "support/levels.h"
#include "support/test.h"

/* A closed, lumpy ball around the origin. Its poles give triangles with no area. */
static gw_vec3 ball_point(int ring, int spoke, float radius)
{
    if (ring % 12 == 0) {
        return v3(0, ring ? -radius : radius, 0);
    }
    float down = (float)ring * GW_PI / 12;
    float around = (float)(spoke % 20) * GW_PI / 10;
    radius *= 1 + 0.02f * unit_from_bits(mix_seed(ring, spoke % 20));
    return v3_scale(v3(gw_sin(down) * gw_cos(around), gw_cos(down), gw_sin(down) * gw_sin(around)),
                    radius);
}

static void add_ball(test_mesh *mesh, float radius)
{
    for (int i = 0; i < 12; i++) {
        for (int j = 0; j < 20; j++) {
            mesh_quad(mesh, ball_point(i, j, radius), ball_point(i, j + 1, radius),
                      ball_point(i + 1, j + 1, radius), ball_point(i + 1, j, radius));
        }
    }
}

TEST(no_ray_escapes_a_closed_mesh_through_an_edge_or_a_vertex)
{
    for (uint32_t seed = 0; seed < test_rounds(24, 600); seed++) {
        float radius = seed % 4 == 3 ? 3000 : 3;
        test_mesh mesh = {0};
        if (seed / 4 % 2) {
            mesh_box(&mesh, v3(-radius, -radius, -radius), v3(radius, radius, radius));
        } else {
            add_ball(&mesh, radius);
        }
        placement at = placement_seeded(seed % 5 ? seed : 0);
        mesh_place(&mesh, &at);
        gw_level *level = mesh_level(&mesh);
        gw_random random = random_seeded(seed);
        for (int i = 0; i < 20000; i++) {
            const gw_vec3 *corners = &mesh.corners[3 * random_below(&random, mesh.count)];
            float along = i % 4 ? random_unit(&random) : 0;
            gw_vec3 aim = v3_lerp(corners[i % 3], corners[(i + 1) % 3], along);
            gw_vec3 inside = random_point_in(&random, box_around(at.shift, i % 7 ? radius / 2 : 0));
            gw_vec3 from = i % 2 ? inside : v3_lerp(aim, inside, 1 / radius);
            gw_hit hit;
            assert_ok(gw_level_raycast(level, from, v3_lerp(from, aim, 2), &hit, NULL));
            expect(hit.hit, "seed %u: ray %d escaped", seed, i);
        }
        gw_level_destroy(level);
        mesh_free(&mesh);
    }
}

TEST(a_floor_kilometres_wide_is_hit_exactly_from_either_side)
{
    test_mesh mesh = {.material = 9};
    mesh_floor(&mesh, 20000, 0.25f);
    gw_level *level = mesh_level(&mesh);
    for (int side = -1; side <= 1; side += 2) {
        gw_hit hit;
        gw_vec3 from = v3(1, 0.25f + (float)side, 1);
        assert_ok(gw_level_raycast(level, from, v3(9, 0.25f - (float)side, 9), &hit, NULL));
        assert_true(hit.fraction == 0.5f && hit.position.y == 0.25f && hit.material == 9);
        assert_true(hit.normal.y == (float)side && hit.triangle == 0);
        assert_ok(gw_level_sweep(level, &(gw_capsule){from, from, 0.5f},
                                 v3(3, -2.0f * (float)side, 0), &hit, NULL));
        assert_near(hit.fraction, 0.25, 1e-6);
        assert_ok(gw_level_nearest(level, from, INFINITY, &hit, NULL));
        assert_true(hit.distance == 1 && hit.normal.y == (float)side);
    }
    gw_level_destroy(level);
    mesh_free(&mesh);
}

TEST(rays_hit_at_their_ends_and_miss_in_the_plane_or_with_no_length)
{
    test_mesh mesh = {0};
    mesh_floor(&mesh, 5, 0);
    gw_level *level = mesh_level(&mesh);
    const gw_ray rays[] = {{{1, 1, 0}, {1, 0, 0}},
                           {{1, 0, 0}, {1, 1, 0}},
                           {{-9, 0, 0}, {9, 0, 0}},
                           {{1, 0, 0}, {1, 0, 0}}};
    gw_hit hits[4];
    assert_ok(gw_level_raycast_range(level, rays, hits, 0, 4, NULL));
    assert_true(hits[0].hit && hits[0].fraction == 1 && hits[1].hit && hits[1].fraction == 0);
    assert_true(!hits[2].hit && !hits[3].hit && hits[3].triangle == GW_NO_INDEX);
    gw_level_destroy(level);
    mesh_free(&mesh);
}

TEST(a_heap_of_duplicates_builds_and_the_lowest_index_wins)
{
    test_mesh mesh = {0};
    mesh_triangle(&mesh, v3(0, 0, 0), v3(1, 1, 1), v3(2, 2, 2));
    for (int i = 0; i < 20000; i++) {
        mesh_triangle(&mesh, v3(-1, 0, -1), v3(0, 0, 1), v3(1, 0, -1));
    }
    gw_level *level = mesh_level(&mesh);
    gw_hit hit;
    assert_ok(gw_level_raycast(level, v3(0, 1, 0), v3(0, -1, 0), &hit, NULL));
    assert_int_equal(hit.triangle, 1);
    assert_ok(gw_level_nearest(level, v3(1, 1, 1), 9, &hit, NULL));
    assert_int_equal(hit.triangle, 1);
    gw_level_info info;
    assert_ok(gw_level_get_info(level, &info, NULL));
    assert_int_equal(info.degenerate_count, 1);
    gw_level_destroy(level);

    mesh.count = 1;
    level = mesh_level(&mesh);
    assert_ok(gw_level_nearest(level, v3(1, 1, 1), INFINITY, &hit, NULL));
    assert_false(hit.hit);
    gw_level_destroy(level);
    mesh_free(&mesh);
}

TEST(bad_arrays_and_queries_are_refused_by_name)
{
    gw_vec3 points[3] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const uint32_t indices[3] = {0, 1, 3};
    gw_level *level = NULL;
    assert_refused(gw_level_create(points, 3, NULL, 0, NULL, NULL, &level, &error),
                   GW_ERROR_INVALID, "triangle_count");
    assert_refused(gw_level_create(points, 3, indices, 1u << 31, NULL, NULL, &level, &error),
                   GW_ERROR_LIMIT, "triangle_count");
    assert_refused(gw_level_create(points, 3, indices, 1, NULL, NULL, &level, &error),
                   GW_ERROR_INVALID, "indices");
    points[1].y = NAN;
    assert_refused(gw_level_create(points, 3, NULL, 1, NULL, NULL, &level, &error),
                   GW_ERROR_INVALID, "positions");
    assert_null(level);

    points[1].y = 0;
    assert_ok(gw_level_create(points, 3, NULL, 1, NULL, NULL, &level, NULL));
    gw_hit hit;
    assert_refused(gw_level_raycast(level, points[0], v3(0, NAN, 0), &hit, &error),
                   GW_ERROR_INVALID, "to");
    assert_refused(gw_level_sweep(level, &(gw_capsule){0}, points[1], &hit, &error),
                   GW_ERROR_INVALID, "shape");
    assert_refused(gw_level_nearest(level, points[0], -1, &hit, &error), GW_ERROR_INVALID,
                   "max_distance");
    gw_level_destroy(level);
}

TEST(a_level_gives_back_its_triangles_and_survives_each_failed_allocation)
{
    test_mesh mesh = {0};
    for (int i = 0; i < 300; i++) {
        mesh.material = (uint8_t)i;
        float size = gw_pow(1.07f, (float)i) * 1e-4f;
        mesh_triangle(&mesh, v3(size, 0, 0), v3(size, size, 0), v3(size, 0, size));
    }
    gw_level *level = NULL;
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    for (uint32_t call = 1; !level; call++) {
        assert_int_equal(memory.bytes, 0);
        memory = (memory_count){.fail_at = call};
        gw_result result = gw_level_create(mesh.corners, 3 * mesh.count, NULL, mesh.count,
                                           mesh.materials, &allocator, &level, NULL);
        assert_int_equal(result, memory.calls < call ? GW_OK : GW_ERROR_NO_MEMORY);
    }
    gw_level_info info;
    assert_ok(gw_level_get_info(level, &info, NULL));
    assert_int_equal(info.memory, memory.bytes);
    for (uint32_t i = 0; i < mesh.count; i++) {
        gw_triangle triangle;
        assert_ok(gw_level_get_triangle(level, i, &triangle, NULL));
        assert_memory_equal(&triangle, &mesh.corners[3 * i], 3 * sizeof(gw_vec3));
        assert_int_equal(triangle.material, i % 256);
    }
    gw_level_destroy(level);
    assert_int_equal(memory.bytes, 0);
    mesh_free(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ray_escapes_a_closed_mesh_through_an_edge_or_a_vertex),
        cmocka_unit_test(a_floor_kilometres_wide_is_hit_exactly_from_either_side),
        cmocka_unit_test(rays_hit_at_their_ends_and_miss_in_the_plane_or_with_no_length),
        cmocka_unit_test(a_heap_of_duplicates_builds_and_the_lowest_index_wins),
        cmocka_unit_test(bad_arrays_and_queries_are_refused_by_name),
        cmocka_unit_test(a_level_gives_back_its_triangles_and_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
