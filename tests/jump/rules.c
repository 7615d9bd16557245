/* Where a designer lets a jump land, and when a press counts. */
#include "arena.h"
#include "jump/hooks.h"

/* A floor that ends at z = 2, and a 1 m pad under the aim. */
static void open_with_island(arena *scene, float height, const gw_character_params *params)
{
    for (uint32_t i = 0; i < 2; i++) {
        test_mesh *mesh = i ? &scene->mesh : &scene->walkable;
        mesh_pad(mesh, -8, -8, 8, 2, 0);
        mesh_pad(mesh, -0.5f, 5.5f, 0.5f, 6.5f, height);
    }
    arena_start(scene, params);
}

static void assert_kept_off_island(float height, const gw_character_params *params, uint32_t reason)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        arena scene = {.at = placement_seeded(seed / 2)};
        open_with_island(&scene, height, seed % 2 ? params : NULL);
        if (seed % 2) {
            assert_int_equal(arena_preview(&scene).outcome, GW_JUMP_MOVED);
            assert_int_equal(arena_preview(&scene).reason, reason);
        }
        arena_press(&scene);
        arena_land(&scene);
        assert_at(arena_feet(&scene), seed % 2 ? v3(0, 0, 2) : v3(0, height, 6), 0.003);
        arena_close(&scene);
    }
}

TEST(minimum_island_area_rejects_a_table_top)
{
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.min_island_area = 2;
    assert_kept_off_island(0.8f, &params, GW_REASON_SMALL_ISLAND);
}

TEST(rise_and_drop_are_limited)
{
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.max_rise = 0;
    params.max_drop = 2;
    assert_kept_off_island(1, &params, GW_REASON_TOO_HIGH);
    assert_kept_off_island(-2.5f, &params, GW_REASON_TOO_LOW);
}

TEST(landing_can_be_kept_to_where_one_could_walk_back_from)
{
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.must_walk_back = 1;
    assert_kept_off_island(0, &params, GW_REASON_NO_WAY_BACK);
}

TEST(navmesh_with_no_floor_under_it_is_no_landing)
{
    arena scene = {0};
    mesh_pad(&scene.mesh, -8, -8, 8, 4.5f, 0);
    mesh_pad(&scene.walkable, -8, -8, 8, 8, 0.1f);
    arena_start(&scene, NULL);
    assert_int_equal(arena_preview(&scene).reason, GW_REASON_NO_FLOOR);
    arena_press(&scene);
    arena_land(&scene);
    assert_near(arena_feet(&scene).z, 4, 0.5);
    arena_close(&scene);
}

TEST(landing_on_the_edge_of_a_polygon_walks_on)
{
    /* On a seam, on a corner of four polygons, and on the outer edge. */
    const gw_vec3 aims[] = {{1, 0, 6}, {0, 0, 6}, {3, 0, 12}};
    for (uint32_t i = 0; i < 21; i++) {
        arena scene = {.at = placement_seeded(i / 3)};
        mesh_floor(&scene.mesh, 16, 0);
        for (uint32_t quarter = 0; quarter < 4; quarter++) {
            mesh_pad(&scene.walkable, 0, 6, quarter & 1u ? 8 : -8, quarter & 2u ? 12 : -2, 0);
        }
        arena_start(&scene, NULL);
        gw_vec3 aim = aims[i % 3];
        assert_ok(
            gw_character_jump_to(scene.system, scene.hero, place_point(&scene.at, aim), NULL));
        arena_step(&scene, 1);
        arena_land(&scene);
        assert_at(arena_feet(&scene), aim, 0.002);
        gw_vec3 velocity = place_direction(&scene.at, v3(-4, 0, 2));
        assert_ok(gw_character_set_velocity(scene.system, scene.hero, velocity, NULL));
        arena_step(&scene, 60);
        assert_at(arena_feet(&scene), v3(aim.x - 4, 0, min_f(aim.z + 2, 12)), 0.05);
        arena_close(&scene);
    }
}

TEST(jump_to_a_point_on_a_slope_ends_on_that_point)
{
    arena scene = {0};
    mesh_quad(&scene.mesh, v3(-9, -3, -9), v3(-9, 9, 27), v3(9, 9, 27), v3(9, -3, -9));
    arena_start(&scene, NULL);
    assert_at(arena_feet(&scene), v3(0, 0, 0), 1e-5);
    assert_ok(gw_character_jump_to(scene.system, scene.hero, v3(3, 6, 18), NULL));
    arena_step(&scene, 1);
    arena_land(&scene);
    assert_at(arena_feet(&scene), v3(3, 6, 18), 1e-5);
    arena_close(&scene);
}

static void open_field(arena *scene, const gw_character_params *params)
{
    mesh_floor(&scene->mesh, 100, 0);
    mesh_floor(&scene->walkable, 100, 0.1f);
    arena_start(scene, params);
}

TEST(barred_zone_turns_a_jump_aside_before_or_during_its_flight)
{
    const gw_capsule zone = {{-1, 0, 6}, {1, 0, 6}, 1.5f};
    for (uint32_t ticks = 0; ticks < 45; ticks += 4) {
        arena scene = {0};
        open_field(&scene, NULL);
        assert_ok(gw_character_jump(scene.system, scene.hero, NULL));
        arena_step(&scene, ticks);
        assert_ok(gw_jump_set_barred_zones(scene.system, &zone, 1, NULL));
        arena_step(&scene, 1);
        arena_land(&scene);
        assert_int_equal(COUNT(&scene, GW_EVENT_JUMP_REPLANNED), ticks > 0);
        assert_near(v3_distance(arena_feet(&scene), v3(0, 0, 6)), 2, 0.5);
        arena_close(&scene);
    }
}

static bool is_safe_until(const void *context, gw_vec3 feet, float radius, float seconds)
{
    (void)feet;
    return radius == 0.3f && seconds < *(const float *)context;
}

TEST(landing_filter_is_told_when_the_body_arrives)
{
    arena scene = {0};
    open_field(&scene, NULL);
    float limit = 0.8f;
    gw_jump_set_landing_filter(scene.system, is_safe_until, &limit);
    assert_int_equal(arena_preview(&scene).reason, GW_REASON_BARRED);
    assert_at(arena_preview(&scene).arc.to, v3(0, 0, 5), 1e-5);
    limit = 0;
    assert_int_equal(arena_preview(&scene).outcome, GW_JUMP_REFUSED);
    arena_close(&scene);
}

TEST(buffered_press_jumps_as_soon_as_recovery_ends)
{
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.stage_count = 1;
    params.buffer_time = 0.2f;
    for (uint32_t press_tick = 44; press_tick < 58; press_tick++) {
        arena scene = {0};
        open_field(&scene, &params);
        arena_press(&scene);
        arena_step(&scene, press_tick - 1);
        arena_press(&scene);
        arena_step(&scene, 30);
        bool in_time = press_tick + 12 >= 58;
        assert_int_equal(LAST(&scene, GW_EVENT_JUMP).tick, in_time ? 58 : 0);
        assert_int_equal(COUNT(&scene, GW_EVENT_JUMP_REFUSED), !in_time);
        arena_close(&scene);
    }
}

static void walk_toward_ledge(arena *scene, uint32_t steps_off)
{
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.steps_off_ledges = steps_off;
    mesh_floor(&scene->mesh, 20, -3);
    mesh_box(&scene->mesh, v3(-3, -3, -3), v3(3, 0, 2));
    arena_start(scene, &params);
    assert_ok(gw_character_set_velocity(scene->system, scene->hero, v3(0, 0, 4), NULL));
    for (uint32_t tick = 0; tick < 60 && !arena_state(scene).airborne; tick++) {
        arena_step(scene, 1);
    }
    assert_int_equal(COUNT(scene, GW_EVENT_FALL), steps_off);
}

TEST(walker_stops_at_a_ledge_unless_told_to_step_off)
{
    for (uint32_t steps_off = 0; steps_off < 2; steps_off++) {
        arena scene = {0};
        walk_toward_ledge(&scene, steps_off);
        if (steps_off) {
            assert_true(arena_land(&scene) < 0.2f);
        }
        assert_near(arena_feet(&scene).y, steps_off ? -3 : 0, 1e-5);
        arena_close(&scene);
    }
}

TEST(press_in_coyote_time_is_still_a_first_jump)
{
    for (uint32_t ticks = 6; ticks < 8; ticks++) {
        arena scene = {0};
        walk_toward_ledge(&scene, 1);
        arena_step(&scene, ticks);
        arena_press(&scene);
        assert_int_equal(LAST(&scene, GW_EVENT_JUMP).index, ticks == 6 ? 1 : 2);
        arena_land(&scene);
        arena_close(&scene);
    }
}

TEST(each_of_many_stages_has_its_own_row)
{
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.stage_count = 12;
    arena scene = {0};
    open_field(&scene, &params);
    for (uint32_t stage = 12; stage > 0; stage--) {
        gw_stage_params row = GW_STAGE_PARAMS_DEFAULT;
        row.distance = 4 + (float)stage;
        row.wide_search_radius = 50;
        assert_ok(gw_character_set_stage(scene.system, scene.hero, stage, &row, NULL));
    }
    assert_ok(gw_character_set_stage(scene.system, scene.hero, 3, NULL, NULL));
    for (uint32_t stage = 1; stage <= 12; stage++) {
        arena_press(&scene);
        gw_event jump = LAST(&scene, GW_EVENT_JUMP);
        assert_int_equal(jump.index, stage);
        assert_near(jump.vector.z - jump.position.z, stage == 3 ? 10 : 4 + stage, 1e-4);
        arena_step(&scene, 3);
    }
    assert_int_equal(arena_preview(&scene).reason, GW_REASON_NO_STAGE);
    arena_land(&scene);
    arena_close(&scene);
}

TEST(velocity_is_kept_through_a_jump_and_turns_the_character)
{
    arena scene = {0};
    open_field(&scene, NULL);
    assert_ok(gw_character_set_velocity(scene.system, scene.hero, v3(3, 9, 0), NULL));
    arena_step(&scene, 60);
    assert_at(arena_feet(&scene), v3(3, 0, 0), 1e-4);
    assert_near(arena_state(&scene).walked, 3, 1e-4);
    arena_press(&scene);
    assert_ok(gw_character_set_velocity(scene.system, scene.hero, v3(0, 0, -3), NULL));
    arena_land(&scene);
    assert_at(arena_feet(&scene), v3(9, 0, 0), 1e-4);
    arena_step(&scene, 60);
    assert_at(arena_feet(&scene), v3(9, 0, -3), 1e-4);
    assert_at(arena_state(&scene).facing, v3(0, 0, -1), 1e-6);
    gw_character_state halfway;
    assert_ok(gw_character_get_state(scene.system, scene.hero, 0.5f, &halfway, NULL));
    assert_at(halfway.position, v3(9, 0, -2.975f), 1e-4);
    arena_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(minimum_island_area_rejects_a_table_top),
        cmocka_unit_test(rise_and_drop_are_limited),
        cmocka_unit_test(landing_can_be_kept_to_where_one_could_walk_back_from),
        cmocka_unit_test(navmesh_with_no_floor_under_it_is_no_landing),
        cmocka_unit_test(landing_on_the_edge_of_a_polygon_walks_on),
        cmocka_unit_test(jump_to_a_point_on_a_slope_ends_on_that_point),
        cmocka_unit_test(barred_zone_turns_a_jump_aside_before_or_during_its_flight),
        cmocka_unit_test(landing_filter_is_told_when_the_body_arrives),
        cmocka_unit_test(buffered_press_jumps_as_soon_as_recovery_ends),
        cmocka_unit_test(walker_stops_at_a_ledge_unless_told_to_step_off),
        cmocka_unit_test(press_in_coyote_time_is_still_a_first_jump),
        cmocka_unit_test(each_of_many_stages_has_its_own_row),
        cmocka_unit_test(velocity_is_kept_through_a_jump_and_turns_the_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
