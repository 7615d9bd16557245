/* The default pattern: its shape, its fuel, and what a designer can do to it. */
#include "fixture.h"

#include <string.h>

#define OPEN_FLAMES 363u /* pi * 10^2 square metres, at 0.866 a flame. */

static uint32_t ground_flames(const yard *y)
{
    uint32_t count = 0;
    for_each_event(lit, y, GW_EVENT_FLAME_LIT)
    {
        count += lit->vector.y > 0.5f;
    }
    return count;
}

static void open_floor(yard *y, uint32_t seed)
{
    mesh_floor(&y->mesh, 100, 0);
    yard_open(y, seed);
}

TEST(open_ground_burns_as_an_even_disc_that_dies_from_the_outside_in)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        open_floor(&y, seed);
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.jitter_along = 0;
        yard_ignite(&y, &params, v3(0, 0, 0));
        yard_run(&y, 5);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_LIT), OPEN_FLAMES);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_OUT), OPEN_FLAMES);
        for_each_event(lit, &y, GW_EVENT_FLAME_LIT)
        {
            float distance = hypotf(lit->position.x, lit->position.z);
            assert_true(distance < 10.4f);
            assert_near(event_time(lit), 0.1 * fmax(distance - 1, 0), 0.03);
            assert_near(lit->duration, 5 - 0.2 * fmax(distance, 1), 0.06);
            assert_int_equal(yard_flames_in(&y, v3_sub(lit->position, v3(0.68f, 1, 0.68f)),
                                            v3_add(lit->position, v3(0.68f, 1, 0.68f))),
                             1);
        }
        for (int i = 0; i < 100; i++) {
            assert_true(
                yard_nearest_flame(&y, v3(9.3f * cosf((float)i), 0, 9.3f * sinf((float)i))) < 0.7f);
        }
        yard_close(&y);
    }
}

TEST(a_corner_and_a_corridor_get_the_same_fuel_as_open_ground)
{
    for (uint32_t seed = 0; seed < 2 * PLACEMENTS; seed++) {
        bool corner = seed < PLACEMENTS;
        yard y = {0};
        mesh_box(&y.mesh, v3(corner ? 0 : -60, 0, 0), v3(60, 4, corner ? 60 : 5));
        yard_open(&y, seed);
        yard_burn(&y, NULL, v3(0.2f, 0, 0.2f));
        assert_int_equal(ground_flames(&y), OPEN_FLAMES);
        assert_true(yard_flame_bounds(&y).max.x > (corner ? 17 : 25));
        yard_run(&y, 5);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_OUT), yard_count(&y, GW_EVENT_FLAME_LIT));

        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.stretch = 1;
        yard_burn(&y, &params, v3(0.2f, 0, 0.2f));
        assert_near(yard_flame_bounds(&y).max.x, 10, 1.2);
        yard_close(&y);
    }
}

TEST(a_flood_climbs_a_low_wall_and_comes_down_behind_it_but_not_a_tall_one)
{
    static const float heights[] = {0.2f, 0.5f, 0.9f, 1.3f, 1.95f, 2.1f, 3};
    static const float thicknesses[] = {0, 0.05f, 0.3f, 1.2f};
    for (uint32_t i = 0; i < 7 * 4 * 3; i++) {
        float height = heights[i % 7], thickness = thicknesses[i / 7 % 4];
        yard y = {0};
        mesh_box(&y.mesh, v3(2, 0, -100), v3(2 + thickness, height, 100));
        open_floor(&y, i);
        yard_burn(&y, NULL, v3(0, 0, 0));
        uint32_t behind = yard_flames_in(&y, v3(2.2f + thickness, 0, -99), v3(99, 0.15f, 99));
        expect(height < 2 ? behind > 20 : behind == 0, "%u flames behind a wall %g by %g", behind,
               height, thickness);
        yard_close(&y);
    }
}

TEST(a_flood_runs_down_stairs_and_up_them_with_a_small_step_height)
{
    for (uint32_t seed = 0; seed < 2 * PLACEMENTS; seed++) {
        yard y = {0};
        for (int i = 0; i < 10; i++) {
            mesh_box(&y.mesh, v3(1 + 0.3f * (float)i, 0, -1), v3(20, 0.2f * (float)(i + 1), 1));
        }
        open_floor(&y, seed);
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.max_slope = 50;
        params.step_height = seed < PLACEMENTS ? 1 : 0.25f;
        yard_burn(&y, &params, v3(5, 2, 0));
        assert_true(yard_nearest_flame(&y, v3(-1, 0, 0)) < 1);
        yard_burn(&y, &params, v3(0, 0, 0));
        assert_true(yard_nearest_flame(&y, v3(5, 2, 0)) < 1);
        yard_close(&y);
    }
}

TEST(a_flood_crosses_a_narrow_bridge)
{
    yard y = {0};
    mesh_box(&y.mesh, v3(-9, -0.5f, -9), v3(2, 0, 9));
    mesh_box(&y.mesh, v3(2, -0.5f, -0.4f), v3(5, 0, 0.4f));
    mesh_box(&y.mesh, v3(5, -0.5f, -9), v3(20, 0, 9));
    yard_open(&y, 0);
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    for (params.seed = 1; params.seed <= 200; params.seed++) {
        yard_burn(&y, &params, v3(0.005f * (float)params.seed, 0, 0));
        expect(yard_flame_bounds(&y).max.x > 6, "seed %u", params.seed);
    }
    yard_close(&y);
}

TEST(the_steepest_surface_that_burns_can_be_floor_wall_or_ceiling)
{
    for (uint32_t i = 0; i < 6; i++) {
        static const float slopes[3] = {50, 110, 180};
        yard y = {0};
        mesh_box(&y.mesh, v3(-2, 0, -2), v3(2, 3, 2));
        yard_open(&y, i);
        gw_fire_params params = pattern_params(i / 3);
        params.max_slope = slopes[i % 3];
        yard_burn(&y, &params, v3(0, 0, 0));
        uint32_t walls = 0, ceiling = 0;
        for_each_event(lit, &y, GW_EVENT_FLAME_LIT)
        {
            walls += fabsf(lit->vector.y) < 0.1f;
            ceiling += lit->vector.y < -0.9f;
        }
        assert_true(ground_flames(&y) > 5);
        assert_true(i % 3 >= 1 ? walls > 15 : walls == 0);
        assert_true(i % 3 == 2 ? ceiling > 8 : ceiling == 0);
        yard_close(&y);
    }
}

TEST(fuel_on_a_wall_that_does_not_burn_falls_to_the_floor)
{
    yard y = {0};
    mesh_box(&y.mesh, v3(0, 0, -50), v3(1, 9, 50));
    open_floor(&y, 1);
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.max_slope = 50;
    yard_burn(&y, &params, v3(-0.01f, 6, 0));
    assert_int_equal(ground_flames(&y), OPEN_FLAMES);
    assert_true(yard_flame_bounds(&y).max.x < 0);
    yard_close(&y);
}

TEST(stone_stops_fire_and_grass_carries_it_on)
{
    for (uint32_t pattern = 0; pattern < 2; pattern++) {
        yard y = {0};
        const float edges[4] = {-60, -3, 3, 60};
        for (uint8_t i = 0; i < 3; i++) {
            y.mesh.material = i;
            mesh_box(&y.mesh, v3(edges[i], 0, -60), v3(edges[i + 1], 0, 60));
        }
        yard_open(&y, 2);
        assert_ok(gw_fire_set_flammability(y.system, 0, 0, NULL));
        assert_ok(gw_fire_set_flammability(y.system, 2, 2, NULL));
        gw_fire_params params = pattern_params(pattern);
        yard_ignite(&y, &params, v3(0, 0, 0));
        yard_ignite(&y, &params, v3(-30, 0, 0));
        yard_run(&y, 3);
        assert_near(yard_flame_bounds(&y).min.x, -2.8, 0.21);
        assert_true(yard_flame_bounds(&y).max.x > 15);
        yard_close(&y);
    }
}

static void expect_lean_toward_x(yard *y, const gw_fire_params *params, gw_vec3 direction)
{
    yard_reset(y);
    gw_fire_impact impact = {.direction = direction};
    assert_ok(gw_fire_ignite(y->system, params, &impact, NULL, NULL));
    yard_run(y, 2);
    gw_box bounds = yard_flame_bounds(y);
    assert_true(bounds.max.x > -1.8f * bounds.min.x);
    assert_near(bounds.max.z, -bounds.min.z, 1.5);
}

TEST(the_throw_the_wind_and_the_slope_each_lean_the_fire)
{
    yard y = {0};
    mesh_quad(&y.mesh, v3(-50, 10, -50), v3(-50, 10, 50), v3(50, -10, 50), v3(50, -10, -50));
    yard_open(&y, 0);
    for (uint32_t pattern = 0; pattern < 2; pattern++) {
        gw_fire_params thrown = pattern_params(pattern), blown = thrown, flowing = thrown;
        thrown.throw_bias = 0.5f;
        blown.wind = v3(8, 0, 0);
        flowing.downhill_bias = 2;
        expect_lean_toward_x(&y, &thrown, v3(5, -2, 0));
        expect_lean_toward_x(&y, &blown, v3(0, 0, 0));
        expect_lean_toward_x(&y, &flowing, v3(0, 0, 0));
    }
    yard_close(&y);
}

TEST(overlapping_fires_share_flames_and_burn_for_both)
{
    yard y = {0};
    open_floor(&y, 2);
    gw_target_id target = yard_target(&y, v3(1, 1, 0));
    yard_ignite(&y, NULL, v3(0, 0, 0));
    yard_run(&y, 2);
    yard_ignite(&y, NULL, v3(0.4f, 0, 0.3f));
    yard_run(&y, 4.5f);
    assert_true(yard_count(&y, GW_EVENT_FLAME_LIT) < 1.08 * OPEN_FLAMES);
    assert_true(yard_forecast(&y, v3(1, 0, 0), 0, 0) == 0);
    assert_near(yard_damage(&y, target), 20 * 6.5, 0.01);

    /* The later fire's own centre burns at once, though the earlier one has yet to get there. */
    yard_reset(&y);
    yard_ignite(&y, NULL, v3(0, 0, 0));
    yard_ignite(&y, NULL, v3(8, 0, 0));
    yard_step(&y);
    assert_true(yard_nearest_flame(&y, v3(8, 0, 0)) < 0.8f);
    yard_run(&y, 2);
    /* Two discs of radius 10, 8 apart, cover 1.495 times as much as one. */
    assert_near(yard_count(&y, GW_EVENT_FLAME_LIT), 1.495 * OPEN_FLAMES, 20);
    yard_close(&y);
}

TEST(fires_do_not_share_flames_through_a_wall_or_between_teams)
{
    yard y = {0};
    mesh_box(&y.mesh, v3(0, 0, -100), v3(0, 5, 100));
    open_floor(&y, 0);
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    yard_ignite(&y, &params, v3(-0.1f, 0, 0));
    yard_ignite(&y, &params, v3(0.1f, 0, 0));
    params.teams = 2;
    yard_ignite(&y, &params, v3(0.1f, 0, 0));
    yard_run(&y, 3);
    assert_int_equal(ground_flames(&y), 3 * OPEN_FLAMES);
    yard_close(&y);
}

static int by_place(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(gw_vec3));
}

/* Lights a crowd of overlapping fires of both patterns, and returns their flames, sorted. */
static gw_vec3 *burn_crowd(yard *y, uint32_t budget, uint32_t *count, uint32_t *last_tick)
{
    yard_reset(y);
    gw_fire_system_params system = {sizeof system, budget};
    assert_ok(gw_fire_system_set_params(y->system, &system, NULL));
    gw_random random = random_seeded(5);
    gw_fire_id fires[24];
    uint32_t used = 0;
    for (uint32_t tick = 0; tick < 1500; tick++) {
        for (uint32_t i = tick / 40 * 6; tick % 40 == 0 && i < 24 && i < tick / 40 * 6 + 6; i++) {
            gw_fire_params params = pattern_params(i % 5 == 4);
            params.rings = 6;
            fires[i] = yard_ignite(y, &params,
                                   random_point_in(&random, (gw_box){{-12, 0, -12}, {12, 0, 12}}));
        }
        yard_step(y);
        if (tick < 40) {
            uint32_t before = used;
            used = 0;
            for (uint32_t i = 0; i < 6; i++) {
                used += yard_state(y, fires[i]).queries;
            }
            assert_true(used - before <= budget + 100);
        }
    }
    gw_vec3 *places = calloc(y->log_count, sizeof *places);
    *count = 0;
    for_each_event(lit, y, GW_EVENT_FLAME_LIT)
    {
        places[(*count)++] = lit->position;
        *last_tick = lit->tick;
    }
    qsort(places, *count, sizeof *places, by_place);
    return places;
}

TEST(the_budget_changes_when_flames_light_and_not_which)
{
    yard y = {0};
    mesh_box(&y.mesh, v3(2, 0, -8), v3(2.2f, 1.5f, 8));
    open_floor(&y, 1);
    uint32_t count, last_tick = 0;
    gw_vec3 *unhurried = burn_crowd(&y, 1000000, &count, &last_tick);
    assert_true(count > 800);
    for (uint32_t budget = 1000; budget >= 10; budget /= 10) {
        uint32_t slow_count, slow_tick = 0;
        gw_vec3 *slow = burn_crowd(&y, budget + 7, &slow_count, &slow_tick);
        assert_int_equal(slow_count, count);
        assert_memory_equal(slow, unhurried, count * sizeof *slow);
        assert_true(budget > 10 || slow_tick > 2 * last_tick);
        free(slow);
    }
    free(unhurried);
    yard_close(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_burns_as_an_even_disc_that_dies_from_the_outside_in),
        cmocka_unit_test(a_corner_and_a_corridor_get_the_same_fuel_as_open_ground),
        cmocka_unit_test(a_flood_climbs_a_low_wall_and_comes_down_behind_it_but_not_a_tall_one),
        cmocka_unit_test(a_flood_runs_down_stairs_and_up_them_with_a_small_step_height),
        cmocka_unit_test(a_flood_crosses_a_narrow_bridge),
        cmocka_unit_test(the_steepest_surface_that_burns_can_be_floor_wall_or_ceiling),
        cmocka_unit_test(fuel_on_a_wall_that_does_not_burn_falls_to_the_floor),
        cmocka_unit_test(stone_stops_fire_and_grass_carries_it_on),
        cmocka_unit_test(the_throw_the_wind_and_the_slope_each_lean_the_fire),
        cmocka_unit_test(overlapping_fires_share_flames_and_burn_for_both),
        cmocka_unit_test(fires_do_not_share_flames_through_a_wall_or_between_teams),
        cmocka_unit_test(the_budget_changes_when_flames_light_and_not_which),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
