/* Joining exported triangles, islands, and walking. */
#include "helpers.h"
#include "support/counting.h"

/* A strip that runs along z and may climb. */
static void strip(test_mesh *mesh, float x0, float x1, float z0, float y0, float z1, float y1)
{
    mesh_quad(mesh, v3(x0, y0, z0), v3(x0, y1, z1), v3(x1, y1, z1), v3(x1, y0, z0));
}

static void assert_walk(const gw_navmesh *navmesh, const placement *at, gw_vec3 start,
                        gw_vec3 motion, gw_vec3 end)
{
    gw_vec3 reached =
        walk_from(navmesh, place_point(at, start), place_direction(at, motion), GW_ALL_AREAS);
    assert_near(v3_distance(unplace_point(at, reached), end), 0, 10 * safe_margin(reached) + 0.001);
}

TEST(tiles_join_across_t_junctions_in_either_winding)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        test_mesh mesh = {0};
        strip(&mesh, -3, 3, -4, 0, 0, 0);
        strip(&mesh, 0.7f, -3, 0, 0.2f, 4, 0.2f);
        strip(&mesh, 0.7f, 3, 0.004f, 0.2f, 4, 0.2f);
        placement at = placement_seeded(seed);
        mesh_place(&mesh, &at);
        gw_navmesh *navmesh = navmesh_of(&mesh);
        assert_int_equal(info_of(navmesh).island_count, 1);
        assert_near(info_of(navmesh).walkable_area, 48, 0.03);
        assert_walk(navmesh, &at, v3(-2, 0, -2), v3(0, 0, 5), v3(-2, 0.2f, 3));
        assert_walk(navmesh, &at, v3(2, 0, 2), v3(0, 0, -5), v3(2, 0, -3));
        gw_navmesh_destroy(navmesh);
        mesh_free(&mesh);
    }
}

TEST(slow_walk_crosses_the_crack_of_a_seam)
{
    test_mesh mesh = {0};
    strip(&mesh, -1, 1, -1, 0, 0, 0);
    strip(&mesh, -1, 1, 0.009f, 0, 1, 0);
    gw_navmesh *navmesh = navmesh_of(&mesh);
    gw_nav_point at = nearest_to(navmesh, v3(0, 0, -0.05f));
    for (uint32_t i = 0; i < 100; i++) {
        assert_ok(gw_navmesh_walk(navmesh, &at, v3(0, 0, 0.001f), GW_ALL_AREAS, &at, NULL));
    }
    assert_near(at.position.z, 0.055, 0.005);
    gw_navmesh_destroy(navmesh);
    mesh_free(&mesh);
}

TEST(corners_gaps_and_storeys_do_not_join)
{
    test_mesh mesh = {0};
    strip(&mesh, 0, 1, 0, 0, 1, 0);
    strip(&mesh, 1, 3, 1, 0, 2, 0);
    strip(&mesh, 0, 3, -1.03f, 0, -0.03f, 0);
    strip(&mesh, -4, 0, 0, 0.6f, 1, 0.6f);
    gw_navmesh *navmesh = navmesh_of(&mesh);
    assert_int_equal(info_of(navmesh).island_count, 4);
    float area;
    for (uint32_t island = 0; island < 4; island++) {
        assert_ok(gw_navmesh_get_island_area(navmesh, island, &area, NULL));
        assert_near(area, island + 1, 1e-5);
    }
    assert_refused(gw_navmesh_get_island_area(navmesh, 4, &area, &error), GW_ERROR_INVALID,
                   "island");
    assert_walk(navmesh, &(placement){0}, v3(0.5f, 0, 0.5f), v3(0, 0, -9), v3(0.5f, 0, 0));
    gw_navmesh_destroy(navmesh);
    mesh_free(&mesh);
}

TEST(repeated_upright_and_degenerate_triangles_are_ignored)
{
    test_mesh mesh = {0};
    strip(&mesh, 0, 2, 0, 0, 2, 0);
    mesh_triangle(&mesh, mesh.corners[2], mesh.corners[1], mesh.corners[0]);
    strip(&mesh, 0, 2, 2, 0, 2, 3);
    mesh_triangle(&mesh, v3(1, 0, 1), v3(1, 0, 1), v3(5, 0, 1));
    gw_navmesh *navmesh = navmesh_of(&mesh);
    assert_int_equal(info_of(navmesh).island_count, 1);
    assert_near(info_of(navmesh).walkable_area, 4, 1e-6);
    assert_near(nearest_to(navmesh, v3(1, 2, 2)).distance, 2, 1e-6);

    gw_nav_triangle back[6];
    uint32_t count;
    assert_ok(gw_navmesh_get_triangles(navmesh, back, 6, &count, NULL));
    test_mesh copy = {0};
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(back[i].island, i < 2 ? 0 : GW_NO_INDEX);
        mesh_triangle(&copy, back[i].a, back[i].b, back[i].c);
    }
    expect(copy.materials, "no triangle came back");
    for (uint8_t area = 0; area < 2; area++) {
        copy.materials[0] = area;
        gw_navmesh *again = navmesh_of(&copy);
        assert_int_equal(info_of(again).fingerprint == info_of(navmesh).fingerprint, area == 0);
        gw_navmesh_destroy(again);
    }
    gw_navmesh_destroy(navmesh);
    mesh_free(&mesh);
    mesh_free(&copy);
}

TEST(walk_slides_along_edges_and_keeps_to_its_storey)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        test_mesh mesh = {0};
        for (int32_t z = -6; z < 6; z++) {
            strip(&mesh, -2, 2, (float)z, 0, (float)z + 1, 0);
        }
        strip(&mesh, -2, 0, 6, 0, 10, 3);
        strip(&mesh, -2, 2, 10, 3, 12, 3);
        strip(&mesh, 0.1f, 2, -6, 3, 10, 3);
        placement at = placement_seeded(seed);
        mesh_place(&mesh, &at);
        gw_navmesh *navmesh = navmesh_of(&mesh);
        assert_walk(navmesh, &at, v3(0, 0, -5), v3(8, 0, 8), v3(2, 0, 3));
        assert_walk(navmesh, &at, v3(1, 0, 0), v3(0, 0, 50), v3(1, 0, 6));
        assert_walk(navmesh, &at, v3(-1, 0, 0), v3(0, 0, 50), v3(-1, 3, 12));
        assert_walk(navmesh, &at, v3(1, 3, 11), v3(0, 0, -11), v3(1, 3, 0));
        assert_walk(navmesh, &at, v3(1, 3, 9), v3(-3, 0, 0), v3(0.1f, 3, 9));
        gw_navmesh_destroy(navmesh);
        mesh_free(&mesh);
    }
}

TEST(area_mask_bounds_searches_and_walks)
{
    test_mesh mesh = {0};
    strip(&mesh, -1, 1, -2, 0, 0, 0);
    mesh.material = 31;
    strip(&mesh, -1, 1, 0, 0, 2, 0);
    gw_navmesh *navmesh = navmesh_of(&mesh);
    gw_nav_point found;
    assert_int_equal(nearest_to(navmesh, v3(0, 0, 1)).area, 31);
    assert_ok(gw_navmesh_nearest(navmesh, v3(0, 0, 1), 5, 1, &found, NULL));
    assert_near(found.distance, 1, 1e-6);
    assert_ok(gw_navmesh_nearest(navmesh, v3(0, 0, 1), INFINITY, 1, &found, NULL));
    assert_near(found.distance, 1, 1e-6);
    assert_ok(gw_navmesh_nearest(navmesh, v3(0, 0, 1), INFINITY, 0, &found, NULL));
    assert_false(found.found);
    assert_ok(gw_navmesh_nearest(navmesh, v3(0, 0, 1), 0.9f, 1, &found, NULL));
    assert_false(found.found);
    assert_refused(gw_navmesh_walk(navmesh, &found, v3(1, 0, 0), 1, &found, &error),
                   GW_ERROR_INVALID, "from");
    assert_near(walk_from(navmesh, v3(0, 0, -1), v3(0, 0, 2), 1).z, 0, 1e-6);
    assert_near(walk_from(navmesh, v3(0, 0, 1.9f), v3(0, 0, -3), 1).z, -1.1, 1e-6);
    gw_navmesh_destroy(navmesh);
    mesh_free(&mesh);
}

static gw_result try_create(const test_mesh *mesh, const gw_allocator *allocator, gw_error *error)
{
    gw_navmesh *navmesh = NULL;
    gw_result result = gw_navmesh_create(mesh->corners, mesh->count * 3, NULL, mesh->count,
                                         mesh->materials, allocator, &navmesh, error);
    gw_navmesh_destroy(navmesh);
    return result;
}

TEST(bad_triangles_are_refused)
{
    test_mesh mesh = {.material = 32};
    strip(&mesh, 0, 1, 0, 0, 1, NAN);
    assert_refused(try_create(&mesh, NULL, &error), GW_ERROR_INVALID, "areas");
    mesh.materials[0] = mesh.materials[1] = 0;
    assert_refused(try_create(&mesh, NULL, &error), GW_ERROR_INVALID, "positions");
    mesh_free(&mesh);

    test_mesh heap = {0};
    for (uint32_t i = 0; i < 5000; i++) {
        mesh_triangle(&heap, v3(0, 0, 0), v3(0, 0, 1), v3(1 + (float)i / 1024, 0, 0));
    }
    assert_refused(try_create(&heap, NULL, &error), GW_ERROR_LIMIT, "positions");
    mesh_free(&heap);
}

TEST(each_allocation_may_fail)
{
    test_mesh mesh = {0};
    for (uint32_t i = 0; i < 8; i++) {
        mesh_triangle(&mesh, v3(0, 0, 0), v3(0, 0, 1), v3(1 + (float)i, 0, 0));
    }
    gw_result result = GW_ERROR_NO_MEMORY;
    for (uint32_t nth = 1; result != GW_OK; nth++) {
        memory_count memory = {.fail_at = nth};
        gw_allocator allocator = counting_allocator(&memory);
        result = try_create(&mesh, &allocator, NULL);
        assert_int_equal(result, memory.calls >= nth ? GW_ERROR_NO_MEMORY : GW_OK);
        assert_int_equal(memory.bytes, 0);
    }
    mesh_free(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_join_across_t_junctions_in_either_winding),
        cmocka_unit_test(slow_walk_crosses_the_crack_of_a_seam),
        cmocka_unit_test(corners_gaps_and_storeys_do_not_join),
        cmocka_unit_test(repeated_upright_and_degenerate_triangles_are_ignored),
        cmocka_unit_test(walk_slides_along_edges_and_keeps_to_its_storey),
        cmocka_unit_test(area_mask_bounds_searches_and_walks),
        cmocka_unit_test(bad_triangles_are_refused),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
