/* Oil, water and smoke that lingers. */
#include "fixture.h"

static gw_patch patches[4096];

static uint32_t draw_patches(const yard *y)
{
    uint32_t count;
    assert_ok(gw_fire_draw_patches(y->system, 1, NULL, patches, 4096, &count, NULL));
    return count;
}

static void open_floor(yard *y, uint32_t seed)
{
    mesh_floor(&y->mesh, 120, 0);
    yard_open(y, seed);
}

static void pour_trail(yard *y, float length)
{
    for (int i = 0; 0.8f * (float)i <= length; i++) {
        yard_pour(y, GW_LIQUID_OIL, v3(0.8f * (float)i, 0, 0), 0.5f);
    }
}

static void strike_match(yard *y, gw_vec3 position)
{
    gw_fire_params params = match_params();
    yard_ignite(y, &params, position);
}

TEST(a_trail_of_oil_100_m_long_burns_end_to_end_once)
{
    for (uint32_t seed = 0; seed < 3 * PLACEMENTS; seed++) {
        yard y = {0};
        open_floor(&y, seed);
        pour_trail(&y, 100);
        uint32_t oily = draw_patches(&y);
        strike_match(&y, v3(0, 0, 0));
        yard_watch(&y, 40);
        expect(yard_flame_bounds(&y).max.x > 99.5f, "trail %u", seed);
        assert_in_range(yard_count(&y, GW_EVENT_FLAME_LIT), oily, oily + 7);
        assert_near(event_time(&y.log[y.log_count - 1]), 100.0 / 6 + 5 + 1.5, 2.5);
        gw_surface_sample spent = yard_sample(&y, v3(50, 0, 0));
        assert_true(spent.oil == 0 && spent.charred == 1);
        y.log_count = 0;
        strike_match(&y, v3(0, 0, 0));
        yard_run(&y, 3);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_LIT), 7);
        yard_run(&y, 120);
        assert_int_equal(draw_patches(&y), 0);
        yard_close(&y);
    }
}

TEST(a_wet_strip_stops_oil_fuel_and_a_bottles_own_fire_until_it_dries)
{
    for (uint32_t i = 0; i < 6 * PLACEMENTS; i++) {
        yard y = {0};
        mesh_floor(&y.mesh, 40, 0);
        y.mesh.material = 1;
        mesh_box(&y.mesh, v3(-1, -1, -1.5f), v3(30, 3, 1.5f));
        yard_open(&y, i / 6);
        uint32_t kind = i % 3;
        bool wetted_late = i % 6 >= 3;
        gw_fire_params params = kind == 2 ? pattern_params(i / 6 % 2) : match_params();
        params.max_slope = 50;
        if (kind == 0) {
            pour_trail(&y, 12);
        }
        yard_material(&y, 0, kind == 1 ? 1 : 0, false);

        for (int turn = 0; turn < 2; turn++) {
            if (turn != wetted_late) {
                yard_ignite(&y, &params, v3(0, 0, 0));
                yard_run(&y, 0.1f);
            }
            for (int z = -3; turn == wetted_late && z <= 3; z++) {
                yard_pour(&y, GW_LIQUID_WATER, v3(5, 0, 0.49f * (float)z), 0.55f);
            }
        }
        yard_watch(&y, 20);
        uint32_t beyond = yard_flames_in(&y, v3(5, 0, -2), v3(30, 1, 2));
        expect(!beyond, "strip %u lets %u through", i, beyond);
        assert_true(yard_sample(&y, v3(5, 0, 0)).charred == 0 && yard_flame_bounds(&y).max.x > 3);
        yard_run(&y, 101);
        assert_true(yard_sample(&y, v3(5, 0, 0)).wet == 0);
        strike_match(&y, v3(5, 0, 0));
        yard_step(&y);
        assert_true(yard_nearest_flame(&y, v3(5, 0, 0)) < 0.2f);
        yard_close(&y);
    }
}

TEST(oil_that_is_poured_into_a_live_fire_carries_it_on_even_over_stone)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 2, 0);
        y.mesh.material = 1;
        mesh_box(&y.mesh, v3(2, 0, -9), v3(40, 0, 9));
        yard_open(&y, seed);
        assert_ok(gw_fire_set_flammability(y.system, 1, 0, NULL));
        yard_ignite(&y, NULL, v3(0, 0, 0));
        yard_run(&y, 3);
        pour_trail(&y, 20);
        assert_near(yard_forecast(&y, v3(20, 0, 0), 0, 9), 2.5, 0.7);
        yard_watch(&y, 5);
        assert_true(yard_flame_bounds(&y).max.x > 19.5f);

        yard_pour(&y, GW_LIQUID_OIL, v3(30, 0, 0), 2);
        yard_ignite(&y, NULL, v3(30, 0, 0));
        yard_watch(&y, 1);
        assert_true(yard_flame_bounds(&y).max.x > 31.5f);
        yard_close(&y);
    }
}

TEST(a_pour_wets_a_disc_of_its_radius_on_its_own_side_of_a_wall_and_dries)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        mesh_box(&y.mesh, v3(2, 0, -50), v3(2, 3, 50));
        open_floor(&y, seed);
        gw_pour_params params = {sizeof params, GW_LIQUID_WATER, 4, 20, 1};
        assert_ok(gw_fire_pour(y.system, &params, place_point(&y.at, v3(0, 7, 0)), NULL));
        gw_random random = random_seeded(seed);
        for (uint32_t i = 0; i < 1000; i++) {
            gw_vec3 at = random_point_in(&random, (gw_box){{-5, 0, -5}, {3, 0, 5}});
            gw_surface_sample sample = yard_sample(&y, at);
            bool wet = v3_length(at) < 3.7f && at.x < 1.85f;
            bool dry = v3_length(at) > 4.65f || at.x > 2.01f;
            expect(!(wet && sample.wet != 1) && !(dry && sample.wet != 0), "at (%g, %g)", at.x,
                   at.z);
            assert_true(sample.found && sample.oil == 0 && sample.conducts == (sample.wet > 0));
        }
        for (uint32_t i = draw_patches(&y); i--;) {
            gw_vec3 tip = v3_mad(patches[i].position, patches[i].tangent, patches[i].extent[0]);
            gw_vec3 heel = v3_mad(patches[i].position, patches[i].tangent, -patches[i].extent[2]);
            assert_true(unplace_point(&y.at, tip).x < 2.001f &&
                        unplace_point(&y.at, heel).x < 2.001f);
            for (uint32_t k = 0; k < 8 && v3_length(unplace_point(&y.at, tip)) < 0.5f; k++) {
                assert_int_equal(patches[i].around[k], 0xFF00);
            }
        }
        yard_run(&y, 15);
        assert_near(yard_sample(&y, v3(0, 0, 0)).wet, 0.5, 0.01);
        yard_run(&y, 7);
        assert_int_equal(draw_patches(&y), 0);
        yard_close(&y);
    }
}

TEST(liquid_runs_downhill_and_off_an_edge_unless_it_is_placed)
{
    for (uint32_t seed = 0; seed < 2 * PLACEMENTS; seed++) {
        yard y = {0};
        mesh_quad(&y.mesh, v3(-9, 3.7f, -9), v3(-9, 3.7f, 9), v3(3, 0.9f, 9), v3(3, 0.9f, -9));
        open_floor(&y, seed / 2);
        bool runs = seed % 2;
        gw_pour_params params = {sizeof params, GW_LIQUID_OIL, 2, 0, runs};
        assert_ok(gw_fire_pour(y.system, &params, place_point(&y.at, v3(0, 2, 0)), NULL));
        assert_true(yard_sample(&y, v3(-1.6f, 2, 0)).oil == !runs);
        assert_true(yard_sample(&y, v3(2.7f, 1, 0)).oil == runs);
        assert_true(yard_sample(&y, v3(3.3f, 0, 0)).oil == runs);
        assert_true(yard_sample(&y, v3(0, 0, 0)).oil == 0);
        yard_run(&y, 200);
        strike_match(&y, v3(0, 1.7f, 0));
        yard_watch(&y, 140);
        assert_int_equal(draw_patches(&y), 0);
        yard_close(&y);
    }
}

TEST(water_puts_out_flames_with_steam_and_leaves_the_fuel_that_had_not_burnt)
{
    yard y = {0};
    mesh_box(&y.mesh, v3(1, 0, -1), v3(1.2f, 1, 1));
    open_floor(&y, 2);
    yard_material(&y, 0, 20, false);
    gw_fire_params params = match_params();
    params.max_spread = 2.5f;
    gw_fire_id fire = yard_ignite(&y, &params, v3(0, 0, 0));
    yard_run(&y, 11);
    assert_true(yard_flames_in(&y, v3(0.9f, 0.4f, -1), v3(1, 1, 1)) > 0);
    yard_pour(&y, GW_LIQUID_WATER, v3(0, 1.5f, 0), 3);
    yard_step(&y);
    assert_true(yard_forecast(&y, v3(0, 0.5f, 0), 0.3f, 0) < 0);
    assert_near(yard_sample(&y, v3(0, 0, 0)).fuel, 10, 1);
    uint32_t steaming = 0;
    for (uint32_t i = draw_patches(&y); i--;) {
        steaming += patches[i].steam > 0.9f && patches[i].glow == 0 && patches[i].charred > 0;
    }
    assert_true(steaming > 40);

    assert_ok(gw_fire_put_out(y.system, fire, NULL));
    yard_step(&y);
    y.log_count = 0;
    yard_ignite(&y, NULL, v3(0, 0, 0));
    yard_step(&y);
    assert_true(y.log_count == 1 && y.log[0].type == GW_EVENT_FIZZLE);
    assert_int_equal(y.log[0].index, GW_FIZZLE_WATER);
    yard_close(&y);
}

TEST(of_two_puddles_a_metre_apart_only_one_conducts_or_burns_and_metal_joins_them)
{
    for (uint32_t seed = 0; seed < 4 * PLACEMENTS; seed++) {
        yard y = {0};
        y.mesh.material = 1;
        mesh_box(&y.mesh, v3(1, 0, -0.4f), v3(4, 0.03f, 0.4f));
        y.mesh.material = 0;
        open_floor(&y, seed);
        for (int i = 0; i < 4; i++) {
            yard_pour(&y, i < 2, v3((float)(i % 2) * 5, 0, i < 2 ? 0 : 20), 2);
        }
        for (int metal = 0; metal < 2; metal++) {
            yard_material(&y, 1, 0, metal);
            const gw_conductor *live;
            float farthest = 0;
            for (uint32_t i =
                     gw_fire_conduct(y.system, place_point(&y.at, v3(0, 0, 0)), 0.5f, 50, &live);
                 i--;) {
                farthest = max_f(farthest, unplace_point(&y.at, live[i].spot.point).x);
                assert_true(i ? live[i].parent < i : live[i].parent == GW_NO_INDEX);
            }
            expect(metal ? farthest > 6.3f : farthest > 1.3f && farthest < 2.5f, "%u: %g", seed,
                   farthest);
        }
        strike_match(&y, v3(0, 0, 20));
        yard_run(&y, 0.1f);
        /* The forecast knows puddles by their bounding boxes, which overlap in a turned level. */
        assert_true(seed || yard_forecast(&y, v3(6, 0, 20), 0, 60) < 0);
        assert_true(yard_forecast(&y, v3(0, 0, 24), 0, 60) < 0);
        yard_run(&y, 3);
        assert_near(yard_flame_bounds(&y).max.x, 1.8, 0.35);
        yard_close(&y);
    }
}

TEST(a_bottle_fizzles_in_smoke_that_lingers_or_is_repeated_and_not_once_it_has_cleared)
{
    for (uint32_t i = 0; i < 3 * PLACEMENTS; i++) {
        yard y = {0};
        open_floor(&y, i / 3);
        yard_target(&y, v3(0.5f, 1, 0));
        gw_vec3 center = place_point(&y.at, v3(0, 0.2f, 0));
        gw_fire_params params = pattern_params(i / 3 % 2);
        assert_ok(gw_fire_smoke_cloud(y.system, center, 4, i % 3 == 0 ? 5 : 0.3f, NULL));
        yard_run(&y, 0.2f);
        gw_smoke_puff puffs[10];
        uint32_t count;
        assert_ok(gw_fire_draw_smoke(y.system, 1, puffs, 10, &count, NULL));
        assert_true(count == 10 && fabsf(puffs[9].age - 0.2f) < 1e-4f);
        assert_ok(gw_fire_throw(y.system, &params, place_point(&y.at, v3(-3, 1.5f, 0)),
                                place_direction(&y.at, v3(9, -3, 0)), NULL, NULL));
        for (int burst = 0; burst < 12; burst++) {
            assert_ok(i % 3 == 1 ? gw_fire_smoke(y.system, center, 4, NULL) : GW_OK);
            yard_run(&y, 0.15f);
        }
        if (i % 3 < 2) {
            assert_true(y.log_count == 2 && y.log[1].type == GW_EVENT_FIZZLE);
            assert_true(y.log[1].index == GW_FIZZLE_SMOKE && y.log[1].tick == y.log[0].tick);
        } else {
            assert_true(yard_count(&y, GW_EVENT_FLAME_LIT) > 300 &&
                        yard_count(&y, GW_EVENT_DAMAGE));
        }
        for (uint32_t k = 1; k < y.log_count; k++) {
            assert_true(event_time(&y.log[k]) >= event_time(&y.log[0]));
        }
        yard_close(&y);
    }
}

TEST(bad_pours_materials_and_clouds_are_refused_by_name)
{
    yard y = {.config = GW_CONFIG_DEFAULT};
    y.config.max_clouds = 1;
    open_floor(&y, 0);
    const gw_vec3 zero = {0, 0, 0}, nan = {NAN, 0, 0};
    const gw_result invalid = GW_ERROR_INVALID;
    gw_surface_sample sample;
    assert_refused(gw_fire_pour(y.system, NULL, nan, &error), invalid, "position");
    assert_refused(gw_fire_pour(y.system, NULL, v3(500, 0, 0), &error), GW_ERROR_NOT_FOUND,
                   "position");
    assert_refused(gw_fire_pour(y.system, &(gw_pour_params){12, 0, 17}, zero, &error), invalid,
                   "radius");
    assert_refused(gw_fire_set_material(y.system, 256, NULL, &error), invalid, "material");
    assert_refused(gw_fire_set_material(y.system, 0, &(gw_material_params){8, -1}, &error), invalid,
                   "fuel");
    assert_refused(gw_fire_sample_surface(y.system, zero, NAN, &sample, &error), invalid, "radius");
    assert_refused(gw_fire_smoke_cloud(y.system, zero, 1, 601, &error), invalid, "duration");
    assert_refused(gw_fire_sort_flames(NULL, 0, nan, &error), invalid, "eye");
    assert_ok(gw_fire_smoke(y.system, zero, 1, NULL));
    assert_ok(gw_fire_smoke_cloud(y.system, zero, 1, 9, NULL));
    assert_ok(gw_fire_smoke(y.system, zero, 1, NULL));
    assert_refused(gw_fire_smoke_cloud(y.system, zero, 1, 9, &error), GW_ERROR_FULL, "max_clouds");
    yard_close(&y);
}

TEST(sorted_flames_run_from_far_to_near)
{
    yard y = {0};
    open_floor(&y, 0);
    yard_burn(&y, NULL, v3(0, 0, 0));
    static gw_flame flames[363];
    uint32_t count, indices = 0;
    const gw_vec3 eye = {3, 2, -1};
    assert_ok(gw_fire_draw_flames(y.system, 1, flames, 363, &count, NULL));
    assert_ok(gw_fire_sort_flames(flames, count, eye, NULL));
    for (uint32_t i = 0; i < count; i++) {
        indices += flames[i].index;
        assert_true(!i || v3_distance(flames[i].position, eye) <=
                              v3_distance(flames[i - 1].position, eye));
    }
    assert_int_equal(indices, 363 * 362 / 2);
    yard_close(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trail_of_oil_100_m_long_burns_end_to_end_once),
        cmocka_unit_test(a_wet_strip_stops_oil_fuel_and_a_bottles_own_fire_until_it_dries),
        cmocka_unit_test(oil_that_is_poured_into_a_live_fire_carries_it_on_even_over_stone),
        cmocka_unit_test(a_pour_wets_a_disc_of_its_radius_on_its_own_side_of_a_wall_and_dries),
        cmocka_unit_test(liquid_runs_downhill_and_off_an_edge_unless_it_is_placed),
        cmocka_unit_test(water_puts_out_flames_with_steam_and_leaves_the_fuel_that_had_not_burnt),
        cmocka_unit_test(
            of_two_puddles_a_metre_apart_only_one_conducts_or_burns_and_metal_joins_them),
        cmocka_unit_test(
            a_bottle_fizzles_in_smoke_that_lingers_or_is_repeated_and_not_once_it_has_cleared),
        cmocka_unit_test(bad_pours_materials_and_clouds_are_refused_by_name),
        cmocka_unit_test(sorted_flames_run_from_far_to_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
