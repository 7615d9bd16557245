/* What changes under a fire: movable partsand gaps in the ground. */
#include "fixture.h"

TEST(a_door_stops_fire_if_it_is_shut_before_the_fire_gets_there)
{

    /* Shut from the start, in time, too late, and never. */
    static const float shut_at[4] = {-1, 0.15f, 0.65f, 9};
    for (uint32_t i = 0; i < 8 * PLACEMENTS; i++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        mesh_box(&y.mesh, v3(4, 0, -50), v3(4, 14, -1));
        mesh_box(&y.mesh, v3(4, 0, 1), v3(4, 14, 50));
        yard_open(&y, i / 8);
        float shut = shut_at[i % 4];
        yard_part *door = yard_box(&y, v3(0, -0.1f, -1.1f), v3(0, 14, 1.1f));
        yard_place(&y, door, v3(4, shut < 0 ? 0 : 20, 0), 0);
        gw_fire_params params = pattern_params(i / 4 % 2);
        params.rings = 8;
        yard_ignite(&y, &params, v3(0.5f, 0, 0));
        yard_run(&y, clamp_f(shut, 0, 2));
        yard_place(&y, door, v3(4, 0, 0), 0);
        assert_true(shut > 0.5f || yard_forecast(&y, v3(6, 0, 0), 0.3f, 3) < 0);
        yard_run(&y, 2);
        uint32_t beyond = yard_flames_in(&y, v3(4, -1, -50), v3(50, 50, 50));
        expect(shut < 0.5f ? beyond == 0 : beyond > 10, "scene %u: %u got through", i, beyond);
        yard_close(&y);
    }
}

static gw_flame flames[512];

TEST(a_lift_carries_its_flames_and_they_go_out_on_the_tick_it_is_removed)
{

    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, -9);
        yard_open(&y, seed);
        yard_part *lift = yard_box(&y, v3(-3, -0.2f, -3), v3(3, 0, 3));
        yard_place(&y, lift, v3(0, 0, 0), 0);
        gw_target_id upstairs = yard_target(&y, v3(0, 7, 0));
        gw_fire_params params = pattern_params(seed % 2);
        params.max_slope = 50;
        gw_fire_id fire = yard_ignite(&y, &params, v3(0, 0, 0));
        uint32_t planned = yard_state(&y, fire).flames, count;
        for (int tick = 1; tick <= 60; tick++) {
            yard_place(&y, lift, v3(0, 0.1f * (float)tick, 0), 0.02f * (float)tick);
            yard_step(&y);
        }
        assert_ok(gw_fire_draw_flames(y.system, 0.5f, flames, 512, &count, NULL));
        assert_true(count == planned && count > 20);
        gw_pose pose;
        yard_place(&y, lift, v3(0, 5.95f, 0), 1.19f);
        assert_ok(gw_part_get_pose(y.space, lift->id, &pose, NULL));
        for (uint32_t i = 0; i < count; i++) {
            gw_vec3 on_lift = pose_to_local(&pose, flames[i].position);
            assert_near(on_lift.y, 0.06, 0.052);
            assert_true(fabsf(on_lift.x) < 3.02f && fabsf(on_lift.z) < 3.02f);
        }
        yard_step(&y);
        assert_true(yard_damage(&y, upstairs) > 0 && yard_forecast(&y, v3(0, 0, 0), 1, 9) < 0);

        yard_remove(&y, lift);
        yard_step(&y);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_OUT), planned);
        assert_ok(gw_fire_draw_scorches(y.system, 1, NULL, 0, &count, NULL));
        assert_int_equal(count, 0);
        yard_close(&y);
    }
}

TEST(a_part_that_slides_through_a_wall_takes_no_flame_with_it)
{

    yard y = {0};
    mesh_box(&y.mesh, v3(5, -9, -9), v3(5, 9, 9));
    yard_open(&y, 2);
    yard_part *tray = yard_box(&y, v3(-2, -0.2f, -2), v3(2, 0, 2));
    yard_place(&y, tray, v3(0, 0, 0), 0);
    yard_ignite(&y, NULL, v3(0, 0, 0));
    for (int tick = 1; tick <= 100; tick++) {
        yard_place(&y, tray, v3(0.1f * (float)tick, 0, 0), 0);
        yard_step(&y);
    }
    assert_true(yard_count(&y, GW_EVENT_FLAME_LIT) > 15);
    assert_int_equal(yard_count(&y, GW_EVENT_FLAME_OUT), yard_count(&y, GW_EVENT_FLAME_LIT));
    for_each_event(out, &y, GW_EVENT_FLAME_OUT)
    {
        assert_true(out->position.x < 5.001f);
    }
    yard_close(&y);
}

TEST(a_gap_takes_flames_on_its_storey_and_fire_does_not_cross_it)
{
    for (uint32_t pattern = 0; pattern < 2; pattern++) {
        yard y = {0};
        mesh_box(&y.mesh, v3(-30, 0, -1), v3(30, 0, 1));
        yard_open(&y, 0);
        gw_fire_params params = pattern_params(pattern);
        const gw_fire_gap ahead = {{4, 0, 0}, 1.1f, 1}, below = {{0, -3, 0}, 9, 1};
        for (int late = 0; late < 2; late++) {
            yard_reset(&y);
            gw_fire_set_gaps(y.system, &ahead, !late);
            yard_ignite(&y, &params, v3(0, 0, 0));
            gw_fire_set_gaps(y.system, &ahead, 1);
            yard_run(&y, 1.5f);
            assert_true(yard_flame_bounds(&y).max.x < 4 && yard_flame_bounds(&y).min.x < -9);
        }
        gw_fire_set_gaps(y.system, &below, 1);
        yard_step(&y);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_OUT), 0);
        gw_fire_set_gaps(y.system, &(gw_fire_gap){{-4, 0, 0}, 2, 1}, 1);
        yard_step(&y);
        assert_true(yard_count(&y, GW_EVENT_FLAME_OUT) >= 2);
        for_each_event(out, &y, GW_EVENT_FLAME_OUT)
        {
            assert_near(out->position.x, -4, 2);
        }
        yard_close(&y);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_stops_fire_if_it_is_shut_before_the_fire_gets_there),
        cmocka_unit_test(a_lift_carries_its_flames_and_they_go_out_on_the_tick_it_is_removed),
        cmocka_unit_test(a_part_that_slides_through_a_wall_takes_no_flame_with_it),
        cmocka_unit_test(a_gap_takes_flames_on_its_storey_and_fire_does_not_cross_it),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
