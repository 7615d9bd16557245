/* The classic pattern and its numbers. */
#include "fixture.h"

static const uint32_t classic_rings[10] = {6, 12, 21, 31, 31, 31, 62, 62, 62, 62};

static void expect_classic_fire(yard *y)
{
    gw_fire_params params = pattern_params(GW_FIRE_SPOKES);
    yard_ignite(y, &params, v3(0, 0, 0));
    yard_run(y, 6);
    uint32_t counts[10] = {0};
    uint32_t ring_of[380];
    uint32_t next = 0;
    for_each_event(lit, y, GW_EVENT_FLAME_LIT)
    {
        float distance = hypotf(lit->position.x, lit->position.z);
        uint32_t ring = (uint32_t)lroundf(distance);
        assert_in_range(ring, 1, 10);
        assert_in_range(next, 0, 379);
        assert_int_equal(lit->index, next++);
        assert_near(distance, ring, 0.22);
        assert_near(lit->position.y, 0.06, 0.0501);
        assert_near(lit->vector.y, 1, 1e-6);
        assert_int_equal(lit->tick, 6 * (ring - 1));
        assert_near(lit->offset, 0, 0);
        assert_near(lit->duration, 5 - 0.2 * ring, 1e-5);
        ring_of[lit->index] = ring;
        counts[ring - 1]++;
    }
    assert_memory_equal(counts, classic_rings, sizeof counts);
    assert_int_equal(yard_count(y, GW_EVENT_FLAME_OUT), 380);
    for_each_event(out, y, GW_EVENT_FLAME_OUT)
    {
        assert_near(event_time(out), 4.9 - 0.1 * ring_of[out->index], 1e-9);
    }
}

TEST(a_flat_floor_gets_380_flames_in_the_classic_rings_at_the_classic_times)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, seed < 3 ? 50 : 900, 0);
        yard_open(&y, seed);
        expect_classic_fire(&y);
        yard_close(&y);
    }
}

TEST(the_count_does_not_depend_on_how_the_floor_is_cut_up)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard tiles = {0};
        for (int i = 0; i < 120 * 120; i++) {
            float x = (float)(i % 120 - 60) * 0.2f, x2 = (float)(i % 120 - 59) * 0.2f;
            int row = i / 120;
            float z = (float)(row - 60) * 0.2f, z2 = (float)(row - 59) * 0.2f;
            mesh_quad(&tiles.mesh, v3(x, 0, z), v3(x, 0, z2), v3(x2, 0, z2), v3(x2, 0, z));
        }
        yard_open(&tiles, seed);
        expect_classic_fire(&tiles);
        yard_close(&tiles);

        yard fan = {0};
        for (int i = 0; i < 720; i++) {
            float a = radians(0.5f * (float)i), b = radians(0.5f * (float)((i + 1) % 720));
            mesh_triangle(&fan.mesh, v3(0, 0, 0), v3(20 * cosf(a), 0, 20 * sinf(a)),
                          v3(20 * cosf(b), 0, 20 * sinf(b)));
        }
        yard_open(&fan, seed);
        expect_classic_fire(&fan);
        yard_close(&fan);
    }
}

TEST(without_jitter_flames_stand_on_their_spokes_at_the_lift)
{
    yard y = {0};
    mesh_floor(&y.mesh, 50, 0);
    yard_open(&y, 0);
    gw_fire_params params = pattern_params(GW_FIRE_SPOKES);
    params.rings = 4;
    params.flame_radius = 0.75f;
    params.ring_delay = 0.07f;
    params.jitter_along = params.jitter_up = 0;
    yard_burn(&y, &params, v3(0, 0, 0));
    /* 25 spokes, of which every 4th, 2nd, 1st and 1st is lit. */
    assert_int_equal(yard_count(&y, GW_EVENT_FLAME_LIT), 6 + 13 + 25 + 25);
    for_each_event(lit, &y, GW_EVENT_FLAME_LIT)
    {
        double ring = hypotf(lit->position.x, lit->position.z) / 1.5;
        double spoke = atan2f(lit->position.z, lit->position.x) * 25 / (2 * GW_PI);
        assert_near(ring, round(ring), 1e-4);
        assert_near(spoke, round(spoke), 1e-3);
        assert_near(lit->position.y, 0.01, 1e-6);
        assert_near(event_time(lit), 0.07 * (round(ring) - 1), 1e-4);
    }
    yard_close(&y);
}

TEST(a_spoke_climbs_a_wall_crosses_the_top_and_ends_at_a_drop)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 30, 0);
        mesh_box(&y.mesh, v3(2.5f, 0, -30), v3(5.5f, 2.5f, 30));
        yard_open(&y, seed);
        gw_fire_params params = pattern_params(GW_FIRE_SPOKES);
        yard_burn(&y, &params, v3(0, 0, 0));
        uint32_t on_wall = 0;
        for_each_event(lit, &y, GW_EVENT_FLAME_LIT)
        {
            on_wall += lit->vector.x < -0.99f && lit->position.x > 2.35f && lit->position.x < 2.5f;
        }
        assert_true(on_wall > 30);
        assert_true(yard_flames_in(&y, v3(2.5f, 2.5f, -30), v3(5.5f, 2.7f, 30)) > 20);
        assert_int_equal(yard_flames_in(&y, v3(5.51f, -1, -30), v3(30, 9, 30)), 0);
        yard_close(&y);
    }
}

TEST(a_ledge_is_crossed_up_to_the_step_height_and_no_higher)
{
    for (uint32_t seed = 0; seed < 4 * PLACEMENTS; seed++) {
        bool low = seed / PLACEMENTS % 2;
        float height = (low ? 0.98f : 1.1f) * (seed < 2 * PLACEMENTS ? 1.0f : -1.0f);
        yard y = {0};
        mesh_box(&y.mesh, v3(-20, -3, -20), v3(2.5f, 0, 20));
        mesh_box(&y.mesh, v3(2.5f, -3, -20), v3(20, height, 20));
        yard_open(&y, seed);
        gw_fire_params params = pattern_params(GW_FIRE_SPOKES);
        params.max_slope = 50;
        yard_burn(&y, &params, v3(0, 0, 0));
        uint32_t beyond = yard_flames_in(&y, v3(2.6f, -9, -20), v3(20, 9, 20));
        assert_true(low ? beyond > 90 : beyond == 0);
        yard_close(&y);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_floor_gets_380_flames_in_the_classic_rings_at_the_classic_times),
        cmocka_unit_test(the_count_does_not_depend_on_how_the_floor_is_cut_up),
        cmocka_unit_test(without_jitter_flames_stand_on_their_spokes_at_the_lift),
        cmocka_unit_test(a_spoke_climbs_a_wall_crosses_the_top_and_ends_at_a_drop),
        cmocka_unit_test(a_ledge_is_crossed_up_to_the_step_height_and_no_higher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
