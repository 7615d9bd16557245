/* The Recast adapter. */
#include "helpers.h"

#include <groundwork/recast.h>
#include <string.h>

/* Frees the mesh. */
static gw_result try_bake(test_mesh *mesh, const gw_bake_params *params, const uint8_t *areas,
                          gw_navmesh **navmesh, gw_error *error)
{
    gw_level *level = mesh_level(mesh);
    gw_result result = gw_navmesh_bake(level, params, areas, NULL, navmesh, error);
    gw_level_destroy(level);
    mesh_free(mesh);
    *mesh = (test_mesh){0};
    return result;
}

static gw_navmesh *bake(test_mesh *mesh, const gw_bake_params *params)
{
    gw_navmesh *navmesh;
    assert_ok(try_bake(mesh, params, NULL, &navmesh, NULL));
    return navmesh;
}

static uint32_t count_islands(test_mesh *mesh, const gw_bake_params *params)
{
    gw_navmesh *navmesh = bake(mesh, params);
    uint32_t count = info_of(navmesh).island_count;
    gw_navmesh_destroy(navmesh);
    return count;
}

TEST(lone_quad_is_one_island_of_many_tiles_anywhere)
{
    for (uint32_t seed = 0; seed < 5; seed++) {
        test_mesh mesh = {0};
        mesh_floor(&mesh, 25, 0);
        placement at =
            seed == 4 ? (placement){.shift = {7000, 300, -7000}} : placement_seeded(seed);
        mesh_place(&mesh, &at);
        gw_navmesh *navmesh = bake(&mesh, NULL);
        assert_int_equal(info_of(navmesh).island_count, 1);
        assert_near(sqrtf(info_of(navmesh).walkable_area), 49, 0.5);
        gw_vec3 end = walk_from(navmesh, place_point(&at, v3(-23, 0, -20)),
                                place_direction(&at, v3(46, 0, 43)), GW_ALL_AREAS);
        assert_near(v3_distance(unplace_point(&at, end), v3(23, 0, 23)), 0, 0.06);
        gw_navmesh_destroy(navmesh);
    }
}

TEST(face_that_points_down_is_walkable_unless_one_sided)
{
    gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
    for (params.two_sided = 0; params.two_sided < 2; params.two_sided++) {
        test_mesh mesh = {0};
        mesh_triangle(&mesh, v3(0, 0, 0), v3(9, 0, 0), v3(0, 0, 9));
        assert_int_equal(count_islands(&mesh, &params), params.two_sided);
    }
}

TEST(default_agent_takes_0_4_m_steps_45_degrees_and_2_m_of_headroom)
{
    for (uint32_t past = 0; past < 2; past++) {
        test_mesh mesh = {0};
        mesh_floor(&mesh, 6, 0);
        mesh_box(&mesh, v3(-2, 0, -2), v3(2, past ? 0.5f : 0.4f, 2));
        assert_int_equal(count_islands(&mesh, NULL), 1 + past);
        float rise = past ? 8.5f : 8;
        mesh_quad(&mesh, v3(0, 0, 0), v3(0, rise, 8), v3(8, rise, 8), v3(8, 0, 0));
        assert_int_equal(count_islands(&mesh, NULL), 1 - past);
        mesh_floor(&mesh, 6, 0);
        mesh_floor(&mesh, 6, past ? 1.85f : 2);
        assert_int_equal(count_islands(&mesh, NULL), 2 - past);
    }
}

TEST(materials_become_areas)
{
    uint8_t areas[GW_MAX_MATERIALS] = {0, 5, GW_AREA_UNWALKABLE};
    test_mesh mesh = {0};
    for (; mesh.material < 3; mesh.material++) {
        float x = 4.0f * (float)mesh.material;
        mesh_quad(&mesh, v3(x, 0, 0), v3(x, 0, 4), v3(x + 4, 0, 4), v3(x + 4, 0, 0));
    }
    gw_navmesh *navmesh;
    assert_ok(try_bake(&mesh, NULL, areas, &navmesh, NULL));
    assert_int_equal(info_of(navmesh).island_count, 1);
    assert_int_equal(nearest_to(navmesh, v3(2, 0, 2)).area, 0);
    assert_int_equal(nearest_to(navmesh, v3(6, 0, 2)).area, 5);
    assert_true(nearest_to(navmesh, v3(10, 0, 2)).distance > 2);
    gw_navmesh_destroy(navmesh);
    areas[9] = 32;
    mesh_floor(&mesh, 6, 0);
    assert_refused(try_bake(&mesh, NULL, areas, &navmesh, &error), GW_ERROR_INVALID,
                   "material_areas");
}

/* A pool lies on a floor, as a sheet or as a slab, and a plank lies across the pool. */
TEST(unwalkable_material_stays_so_within_a_step_of_a_floor)
{
    const uint8_t areas[GW_MAX_MATERIALS] = {0, GW_AREA_UNWALKABLE};
    const float heights[] = {0.001f, 0.03f, 0.1f, 0.3f};
    for (uint32_t i = 0; i < 8; i++) {
        float y = heights[i / 2];
        test_mesh mesh = {0};
        mesh_floor(&mesh, 10, 0);
        mesh_box(&mesh, v3(3, 0, -8), v3(5, y + 0.25f, 8));
        mesh.material = 1;
        if (i % 2) {
            mesh_box(&mesh, v3(-6, 0, -6), v3(6, y, 6));
        } else {
            mesh_floor(&mesh, 6, y);
        }
        gw_navmesh *navmesh;
        assert_ok(try_bake(&mesh, NULL, areas, &navmesh, NULL));
        expect(nearest_to(navmesh, v3(0, y, 0)).distance > 3, "case %u: the pool is walked on", i);
        expect(nearest_to(navmesh, v3(4, y + 0.25f, 0)).distance < 0.1f, "case %u: no plank", i);
        gw_navmesh_destroy(navmesh);
    }
}

TEST(small_things_on_a_floor_kilometres_wide_keep_their_detail)
{
    test_mesh mesh = {0};
    mesh_floor(&mesh, 3000, 0);
    mesh_box(&mesh, v3(-5, 0, 3), v3(5, 4, 3));
    gw_navmesh *navmesh = bake(&mesh, NULL);
    assert_int_equal(info_of(navmesh).island_count, 1);
    assert_near(walk_from(navmesh, v3(0, 0, 0), v3(0, 0, 9), GW_ALL_AREAS).z, 2.4, 0.2);
    assert_near(walk_from(navmesh, v3(0, 0, 0), v3(600, 0, -700), GW_ALL_AREAS).z, -700, 0.01);
    gw_navmesh_destroy(navmesh);
}

TEST(level_in_centimetres_is_refused_with_the_fix)
{
    test_mesh mesh;
    assert_true(mesh_import("scenes/demo.obj", &mesh));
    for (uint32_t i = 0; i < mesh.count * 3; i++) {
        mesh.corners[i] = v3_scale(mesh.corners[i], 100);
    }
    gw_navmesh *navmesh;
    gw_error error;
    assert_int_equal(try_bake(&mesh, NULL, NULL, &navmesh, &error), GW_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "not in metres"));
}

TEST(extreme_parameters_bake_or_are_refused)
{
    for (uint32_t bits = 0; bits < 32; bits++) {
        gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
        params.agent_radius = bits & 1u ? 10 : 0;
        params.agent_height = bits & 2u ? 50 : 0.1f;
        params.step_height = bits & 4u ? 10 : 0;
        params.max_slope = bits & 8u ? 85 : 0;
        params.cell_size = bits & 16u ? 10 : 0.1f;
        test_mesh mesh = {0};
        mesh_floor(&mesh, 4, 0);
        mesh_quad(&mesh, v3(0, 0, 0), v3(0, 20, 2), v3(2, 20, 2), v3(2, 0, 0));
        gw_navmesh *navmesh = NULL;
        bool too_fine = (bits & 17u) == 1;
        assert_int_equal(try_bake(&mesh, &params, NULL, &navmesh, NULL),
                         too_fine ? GW_ERROR_INVALID : GW_OK);
        gw_navmesh_destroy(navmesh);
    }
}

static gw_navmesh *bake_to_fit(test_mesh *mesh, const placement *at)
{
    gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
    assert_ok(gw_bake_params_fit(NULL, &params, NULL));
    mesh_place(mesh, at);
    return bake(mesh, &params);
}

static bool joins(const gw_navmesh *navmesh, const placement *at, gw_vec3 a, gw_vec3 b)
{
    gw_nav_point there = nearest_to(navmesh, place_point(at, b));
    return there.distance < 0.45f && nearest_to(navmesh, place_point(at, a)).island == there.island;
}

TEST(fitted_navmesh_passes_each_door_that_the_body_does)
{
    const float widths[] = {0.55f, 0.8f, 0.9f};
    for (uint32_t i = 0; i < 3 * test_rounds(6, 100); i++) {
        float half = widths[i % 3] / 2;
        test_mesh mesh = {0};
        mesh_floor(&mesh, 2, 0);
        mesh_box(&mesh, v3(-0.1f, 0, -2), v3(0.1f, 3, -half));
        mesh_box(&mesh, v3(-0.1f, 0, half), v3(0.1f, 3, 2));
        mesh_box(&mesh, v3(-0.1f, 1.85f, -half), v3(0.1f, 3, half));
        placement at = placement_seeded(i / 3);
        gw_navmesh *navmesh = bake_to_fit(&mesh, &at);
        expect(joins(navmesh, &at, v3(-1, 0, 0), v3(1, 0, 0)) == (half > 0.3f), "door %u is wrong",
               i);
        gw_navmesh_destroy(navmesh);
    }
}

TEST(fitted_navmesh_climbs_narrow_stairs_of_any_step_within_the_limit)
{
    const float steps[][2] = {{0.18f, 0.28f}, {0.25f, 0.25f}, {0.4f, 0.4f}, {0.4f, 1}, {0.46f, 1}};
    for (uint32_t i = 0; i < 5 * test_rounds(4, 60); i++) {
        float rise = steps[i % 5][0];
        float tread = steps[i % 5][1];
        test_mesh mesh = {0};
        mesh_box(&mesh, v3(-2, -1, -2), v3(0, 0, 2));
        for (uint32_t step = 1; step <= 6; step++) {
            mesh_box(&mesh, v3(tread * (float)(step - 1), 0, -0.4f),
                     v3(tread * (float)step + (step == 6 ? 2.0f : 0.0f), rise * (float)step, 0.4f));
        }
        placement at = placement_seeded(i / 5);
        gw_navmesh *navmesh = bake_to_fit(&mesh, &at);
        expect(joins(navmesh, &at, v3(-1, 0, 0), v3(6 * tread + 1, 6 * rise, 0)) == (rise <= 0.4f),
               "stair %u is wrong", i);
        gw_navmesh_destroy(navmesh);
    }
}

TEST(fitted_navmesh_does_not_climb_a_ladder_whose_rungs_would_pass_through_the_body)
{
    for (uint32_t seed = 0; seed < test_rounds(4, 60); seed++) {
        test_mesh mesh = {0};
        mesh_box(&mesh, v3(-2, -1, -2), v3(0, 0, 2));
        for (uint32_t step = 1; step <= 8; step++) {
            mesh_box(&mesh, v3(0.1f * (float)(step - 1), 0.4f * (float)(step - 1), -2),
                     v3(3, 0.4f * (float)step, 2));
        }
        placement at = placement_seeded(seed);
        gw_navmesh *navmesh = bake_to_fit(&mesh, &at);
        assert_false(joins(navmesh, &at, v3(-1, 0, 0), v3(2, 3.2f, 0)));
        gw_navmesh_destroy(navmesh);
    }
}

TEST(closed_blocks_hold_no_navmesh_however_they_overlap)
{
    for (uint32_t seed = 0; seed < 9; seed++) {
        gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
        params.two_sided = seed % 3 != 0;
        assert_ok(seed % 3 == 2 ? gw_bake_params_fit(NULL, &params, NULL) : GW_OK);
        test_mesh mesh = {0};
        mesh_box(&mesh, v3(-6, 0, -3), v3(0, 4, 3));
        mesh_box(&mesh, v3(0, 0, -3), v3(3, 5, 3));
        mesh_box(&mesh, v3(-2, -1, 1), v3(2, 6, 6));
        mesh_floor(&mesh, 9, 0);
        placement at = placement_seeded(seed);
        mesh_place(&mesh, &at);
        gw_navmesh *navmesh = bake(&mesh, &params);
        assert_true(nearest_to(navmesh, place_point(&at, v3(-3, 0, -1))).distance > 2);
        assert_true(nearest_to(navmesh, place_point(&at, v3(1.5f, 0, -1))).distance > 1.5f);
        assert_true(nearest_to(navmesh, place_point(&at, v3(-3, 4, -1))).distance < 0.1f);
        gw_navmesh_destroy(navmesh);
    }
}

TEST(closed_room_keeps_its_floor_whichever_way_it_is_wound)
{
    for (uint32_t i = 0; i < 4; i++) {
        gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
        assert_ok(i / 2 ? gw_bake_params_fit(NULL, &params, NULL) : GW_OK);
        test_mesh mesh = {0};
        mesh_box(&mesh, v3(-4, 0, -4), v3(4, 3, 4));
        for (uint32_t face = 0; i % 2 && face < mesh.count; face++) {
            gw_vec3 first = mesh.corners[3 * face];
            mesh.corners[3 * face] = mesh.corners[3 * face + 1];
            mesh.corners[3 * face + 1] = first;
        }
        gw_navmesh *navmesh = bake(&mesh, &params);
        assert_true(nearest_to(navmesh, v3(0, 0, 0)).distance < 0.1f);
        gw_navmesh_destroy(navmesh);
    }
}

TEST(tile_of_any_shape_ends_at_its_region)
{
    test_mesh mesh = {0};
    mesh_floor(&mesh, 30, 0);
    const gw_level *levels[2] = {mesh_level(&mesh), NULL};
    gw_box region = {{-3.3f, 0, 1}, {17, 0, 8.7f}};
    gw_navmesh *navmesh;
    assert_ok(gw_navmesh_bake_tile(levels, 1, &region, NULL, NULL, NULL, &navmesh, NULL));
    assert_near(info_of(navmesh).walkable_area, 20.3 * 7.7, 0.05);
    gw_navmesh_destroy(navmesh);
    assert_refused(gw_navmesh_bake_tile(levels, 2, &region, NULL, NULL, NULL, &navmesh, &error),
                   GW_ERROR_INVALID, "levels");
    region = (gw_box){{200, 0, 0}, {216, 0, 16}};
    assert_ok(gw_navmesh_bake_tile(levels, 1, &region, NULL, NULL, NULL, &navmesh, NULL));
    assert_int_equal(info_of(navmesh).triangle_count, 0);
    gw_navmesh_destroy(navmesh);
    region.max.z = 0;
    assert_refused(gw_navmesh_bake_tile(levels, 1, &region, NULL, NULL, NULL, &navmesh, &error),
                   GW_ERROR_INVALID, "region");
    gw_level_destroy((gw_level *)levels[0]);
    mesh_free(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lone_quad_is_one_island_of_many_tiles_anywhere),
        cmocka_unit_test(face_that_points_down_is_walkable_unless_one_sided),
        cmocka_unit_test(default_agent_takes_0_4_m_steps_45_degrees_and_2_m_of_headroom),
        cmocka_unit_test(materials_become_areas),
        cmocka_unit_test(unwalkable_material_stays_so_within_a_step_of_a_floor),
        cmocka_unit_test(small_things_on_a_floor_kilometres_wide_keep_their_detail),
        cmocka_unit_test(level_in_centimetres_is_refused_with_the_fix),
        cmocka_unit_test(extreme_parameters_bake_or_are_refused),
        cmocka_unit_test(fitted_navmesh_passes_each_door_that_the_body_does),
        cmocka_unit_test(fitted_navmesh_climbs_narrow_stairs_of_any_step_within_the_limit),
        cmocka_unit_test(
            fitted_navmesh_does_not_climb_a_ladder_whose_rungs_would_pass_through_the_body),
        cmocka_unit_test(closed_blocks_hold_no_navmesh_however_they_overlap),
        cmocka_unit_test(closed_room_keeps_its_floor_whichever_way_it_is_wound),
        cmocka_unit_test(tile_of_any_shape_ends_at_its_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
