/* Walkers, blasts, recovery, and what the game can ask about them. */
#include "meadow.h"
#include "support/levels.h"

static float pressed_at(const meadow *m, float x, float y, float z)
{
    return sample_at(m, v3(x, y, z)).pressed;
}

TEST(a_trail_is_flat_and_leads_the_way_that_the_walker_went)
{
    for (uint32_t seed = 0; seed < test_rounds(6, 60); seed++) {
        placement at = placement_seeded(seed);
        gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
        params.style = seed % 2;
        meadow m = {0};
        mesh_floor(&m.mesh, 10, 0);
        mesh_place(&m.mesh, &at);
        meadow_grow(&m, &params, place_point(&at, v3(0, 0, 0)), 6);
        walk(&m, place_point(&at, v3(-4, 0, 0)), place_point(&at, v3(4, 0, 0)), 2);
        for (int i = -35; i <= 35; i++) {
            gw_grass_sample on = sample_at(&m, place_point(&at, v3(0.1f * (float)i, 0, 0)));
            expect(on.pressed > 0.95f, "seed %u: %g at %d", seed, on.pressed, i);
            assert_true(v3_dot(on.direction, place_direction(&at, v3(1, 0, 0))) > 0.9f);
            assert_true(sample_at(&m, place_point(&at, v3(0.1f * (float)i, 0, 0.9f))).pressed == 0);
        }
        meadow_close(&m);
    }
}

TEST(a_walker_that_crosses_the_field_in_one_tick_leaves_no_gap)
{
    meadow m = flat_meadow(NULL, 10);
    stride(&m, v3(-50, 0, -50), v3(50, 0, 50));
    for (int i = -90; i <= 90; i++) {
        assert_true(pressed_at(&m, 0.1f * (float)i, 0, 0.1f * (float)i) > 0.95f);
    }
    assert_true(pressed_at(&m, 2, 0, 0) == 0);
    meadow_close(&m);
}

TEST(the_latest_walker_turns_a_trail)
{
    meadow m = flat_meadow(NULL, 6);
    walk(&m, v3(-3, 0, 0), v3(3, 0, 0), 1);
    walk(&m, v3(3, 0, 0), v3(0, 0, 0), 1);
    assert_true(sample_at(&m, v3(1.5f, 0, 0)).direction.x < -0.9f);
    assert_true(pressed_at(&m, 1.5f, 0, 0) > 0.95f);
    assert_true(sample_at(&m, v3(-2, 0, 0)).direction.x > 0.9f);
    meadow_close(&m);
}

TEST(a_rolling_log_presses_its_whole_width)
{
    meadow m = flat_meadow(NULL, 6);
    gw_capsule log = {{-2, 0.2f, -2}, {2, 0.2f, -2}, 0.2f};
    assert_ok(gw_grass_press(m.grass, &log, v3(0, 0, 3), NULL));
    for (int x = -4; x <= 4; x++) {
        for (int z = -3; z <= 1; z++) {
            gw_grass_sample sample = sample_at(&m, v3(0.4f * (float)x, 0, 0.5f * (float)z));
            assert_true(sample.pressed > 0.95f && sample.direction.z > 0.8f);
        }
    }
    assert_true(pressed_at(&m, 3, 0, 0) == 0 && pressed_at(&m, 0, 0, 2) == 0);
    meadow_close(&m);
}

TEST(only_the_walkers_own_storey_is_pressed)
{
    for (uint32_t upstairs = 0; upstairs < 2; upstairs++) {
        meadow m = {0};
        mesh_floor(&m.mesh, 8, 0);
        mesh_box(&m.mesh, v3(-5, 2, -1), v3(5, 2.1f, 1));
        meadow_grow(&m, NULL, v3(0, 0, 0), 6);
        float y = upstairs ? 2.1f : 0;
        walk(&m, v3(-3, y, 0), v3(3, y, 0), 1);
        assert_true(pressed_at(&m, 0, y, 0) > 0.95f);
        gw_grass_sample other = sample_at(&m, v3(0, 2.1f - y, 0));
        assert_true(other.tuft_count > 0 && other.pressed == 0);
        meadow_close(&m);
    }
}

TEST(a_jump_flattens_only_the_take_off_and_the_landing)
{
    meadow m = flat_meadow(NULL, 6);
    gw_vec3 before = v3(-3, 0, 0);
    for (int i = 0; i <= 51; i++) {
        float t = (float)i / 51.0f;
        gw_vec3 feet = v3(6 * t - 3, 4 * 1.378f * t * (1 - t), 0);
        stride(&m, before, feet);
        before = feet;
    }
    assert_true(pressed_at(&m, -3, 0, 0) > 0.9f && pressed_at(&m, 3, 0, 0) > 0.9f);
    for (int i = -15; i <= 15; i++) {
        assert_true(pressed_at(&m, 0.1f * (float)i, 0, 0) == 0);
    }
    meadow_close(&m);
}

TEST(a_trail_up_a_hill_is_as_flat)
{
    meadow m = {0};
    mesh_quad(&m.mesh, v3(-5, -3, -5), v3(-5, -3, 5), v3(5, 3, 5), v3(5, 3, -5));
    meadow_grow(&m, NULL, v3(0, 0, 0), 5);
    walk(&m, v3(-3, -1.8f, 0), v3(3, 1.8f, 0), 2);
    walk(&m, v3(0, 0, 1), v3(0, 0, 4), 1);
    for (int i = -10; i <= 10; i++) {
        assert_true(pressed_at(&m, 0.2f * (float)i, 0.12f * (float)i, 0) > 0.9f);
        assert_true(pressed_at(&m, 0, 0, 2.5f + 0.1f * (float)i) > 0.9f);
    }
    meadow_close(&m);
}

TEST(grass_stays_down_under_someone_who_stands)
{
    meadow m = flat_meadow(NULL, 3);
    walk(&m, v3(-2, 0, 0), v3(0, 0, 0), 1);
    walk(&m, v3(0, 0, 0), v3(0, 0, 0), 30);
    assert_true(pressed_at(&m, 0, 0, 0) > 0.95f);
    assert_true(pressed_at(&m, -1.5f, 0, 0) == 0);
    meadow_close(&m);
}

/* x'' + 2 zeta omega x' + omega^2 x = 0 from rest at 1, by small steps. */
static double integrated_spring(double zeta, double omega, double seconds)
{
    double x = 1, v = 0;
    for (int i = 0; i < (int)(seconds * 20000); i++) {
        v -= (2 * zeta * omega * v + omega * omega * x) / 20000;
        x += v / 20000;
    }
    return x;
}

TEST(a_trail_recovers_by_the_same_spring_at_any_tick_rate)
{
    const uint32_t rates[] = {10, 30, 60, 240, 1000};
    const float dampings[] = {0.3f, 0.7f, 0.99f};
    for (uint32_t i = 0; i < 15; i++) {
        gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
        params.damping = dampings[i % 3];
        meadow m = {.tick_rate = rates[i / 3]};
        meadow_grow(&m, &params, v3(0, 0, 0), 2);
        walk(&m, v3(-1, 0, 0), v3(0, 0, 0), 0.5f);
        walk(&m, v3(0, 0, 0), v3(0, 0, 0), 0.5f);
        let_pass(&m, params.recovery_delay);
        double omega = 7 / params.recovery_time / params.damping;
        for (int tenth = 0; tenth < 40; tenth++) {
            double expected = fmax(integrated_spring(params.damping, omega, 0.1 * tenth), 0);
            assert_near(pressed_at(&m, 0, 0, 0), expected, 0.03);
            let_pass(&m, 0.1f);
        }
        assert_true(pressed_at(&m, 0, 0, 0) == 0);
        meadow_close(&m);
    }
}

TEST(the_longest_trail_recovers_and_does_not_return_when_stamps_wrap)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.recovery_delay = 900;
    params.recovery_time = 60;
    meadow m = {.tick_rate = 10};
    meadow_grow(&m, &params, v3(0, 0, 0), 1);
    let_pass(&m, 1000);
    stride(&m, v3(-1, 0, 0), v3(1, 0, 0));
    for (int second = 10; second < 2200; second += 10) {
        let_pass(&m, 10);
        float pressed = pressed_at(&m, 0, 0, 0);
        assert_true(second <= 900 ? pressed > 0.95f : second <= 960 || pressed == 0);
    }
    meadow_close(&m);
}

TEST(a_blast_pushes_outward_but_not_through_a_wall)
{
    meadow m = {0};
    mesh_floor(&m.mesh, 8, 0);
    mesh_box(&m.mesh, v3(-8, 0, 1), v3(8, 2, 1));
    meadow_grow(&m, NULL, v3(0, 0, 0), 6);
    assert_ok(gw_grass_blast(m.grass, v3(0, 0, 0), 4, NULL));
    const gw_vec3 ways[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, -1}, {0.6f, 0, -0.8f}};
    for (uint32_t i = 0; i < 4; i++) {
        gw_grass_sample sample = sample_at(&m, v3_scale(ways[i], 2));
        assert_true(sample.pressed > 0.95f && v3_dot(sample.direction, ways[i]) > 0.99f);
        assert_true(sample_at(&m, v3_scale(ways[i], 4.4f)).pressed == 0);
    }
    assert_true(pressed_at(&m, 0, 0, 1.5f) == 0);
    meadow_close(&m);
}

TEST(exactly_the_tufts_in_a_walkers_reach_are_pressed)
{
    gw_random random = random_seeded(3);
    for (uint32_t round = 0; round < test_rounds(20, 500); round++) {
        meadow m = flat_meadow(NULL, 7);
        gw_box ground = {{-8, 0, -8}, {8, 0, 8}};
        gw_vec3 from = random_point_in(&random, ground);
        gw_vec3 path = v3_sub(random_point_in(&random, ground), from);
        stride(&m, from, v3_add(from, path));
        uint32_t count;
        gw_tuft *tufts = tufts_of(&m, &count);
        for (uint32_t i = 0; i < count; i++) {
            float t = clamp_f(v3_dot(v3_sub(tufts[i].root, from), path) / v3_length_sq(path), 0, 1);
            float apart = v3_distance(tufts[i].root, v3_mad(from, path, t));
            assert_true(tufts[i].press ? apart < 0.6f : apart > 0.57f);
        }
        free(tufts);
        meadow_close(&m);
    }
}

static float cover_of(const meadow *m, float height, gw_vec3 eye)
{
    float hidden;
    assert_ok(gw_grass_cover(m->grass, v3(0, 0, 0), height, eye, &hidden, NULL));
    return hidden;
}

TEST(tall_grass_hides_a_crouching_figure_until_it_is_mown)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.height = 1.5f;
    meadow m = flat_meadow(&params, 8);
    const gw_vec3 east = {15, 1.6f, 0}, west = {-15, 1.6f, 0};
    stride(&m, v3(0, 0, 0), v3(0, 0, 0));
    assert_true(cover_of(&m, 0.9f, east) > 0.9f);
    assert_near(cover_of(&m, 1.8f, east), 0.65, 0.15);
    assert_true(cover_of(&m, 0.9f, v3(0, 20, 0)) < 0.05f);
    assert_ok(gw_grass_cut(m.grass, v3(3, 0, 0), 3.1f, NULL));
    assert_true(cover_of(&m, 0.9f, east) < 0.25f);
    assert_true(cover_of(&m, 0.9f, west) > 0.9f);
    stride(&m, v3(-7, 0, 0), v3(0, 0, 0));
    assert_true(cover_of(&m, 0.9f, west) < 0.45f);
    meadow_close(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trail_is_flat_and_leads_the_way_that_the_walker_went),
        cmocka_unit_test(a_walker_that_crosses_the_field_in_one_tick_leaves_no_gap),
        cmocka_unit_test(the_latest_walker_turns_a_trail),
        cmocka_unit_test(a_rolling_log_presses_its_whole_width),
        cmocka_unit_test(only_the_walkers_own_storey_is_pressed),
        cmocka_unit_test(a_jump_flattens_only_the_take_off_and_the_landing),
        cmocka_unit_test(a_trail_up_a_hill_is_as_flat),
        cmocka_unit_test(grass_stays_down_under_someone_who_stands),
        cmocka_unit_test(a_trail_recovers_by_the_same_spring_at_any_tick_rate),
        cmocka_unit_test(the_longest_trail_recovers_and_does_not_return_when_stamps_wrap),
        cmocka_unit_test(a_blast_pushes_outward_but_not_through_a_wall),
        cmocka_unit_test(exactly_the_tufts_in_a_walkers_reach_are_pressed),
        cmocka_unit_test(tall_grass_hides_a_crouching_figure_until_it_is_mown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
