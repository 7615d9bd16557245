/* Forecasts of fire that has no places yet. meadow.c has those of grass, and of all kinds at once.
 */
#include "fixture.h"

TEST(a_fire_that_waits_for_the_budget_in_a_corridor_is_never_forecast_late)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        mesh_box(&y.mesh, v3(-1, 0, -1), v3(60, 3, 1));
        yard_open(&y, seed);
        assert_ok(gw_fire_system_set_params(y.system, &(gw_fire_system_params){8, 20}, NULL));
        gw_target_id bot = yard_target(&y, v3(18, 0.5f, 0));
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.damage_interval = 0;
        yard_ignite(&y, &params, v3(0, 0, 0));
        assert_true(yard_forecast(&y, v3(18, 0.5f, 0), 0.3f, 60) > 0.7f);
        double latest = 0;
        for (int tick = 0; yard_damage(&y, bot) == 0; tick++) {
            float told = yard_forecast(&y, v3(18, 0.5f, 0), 0.3f, 60);
            assert_true(told >= 0);
            latest = fmax(latest, tick / 60.0 + told);
            yard_step(&y);
        }
        assert_true(latest <= event_time(&y.log[y.log_count - 1]) + 1e-4);
        yard_close(&y);
    }
}

TEST(ground_that_cannot_burn_is_safe_beside_a_fire_on_fuel_and_a_path_over_fuel_is_not)
{
    yard y = {0};
    mesh_floor(&y.mesh, 50, -0.01f);
    y.mesh.material = 1;
    mesh_box(&y.mesh, v3(-1, 0, -1), v3(20, 0, 1));
    yard_open(&y, 0);
    yard_material(&y, 1, 3, false);
    gw_fire_params params = match_params();
    yard_ignite(&y, &params, v3(0, 0, 0));
    yard_run(&y, 3);
    assert_true(yard_forecast(&y, v3(10, 0.5f, 3), 0.3f, 600) < 0);
    assert_true(yard_forecast(&y, v3(15, 0.5f, 0), 0.3f, 5) < 0);
    const gw_vec3 across[2] = {{15, 0.5f, -900}, {15, 0.5f, 900}};
    float told;
    assert_ok(gw_fire_forecast_path(y.system, across, 2, 0.3f, 600, &told, NULL));
    float waited = 0;
    for (; yard_forecast(&y, v3(15, 0.5f, 0), 0.3f, 0) < 0; waited += 0.25f) {
        yard_run(&y, 0.25f);
    }
    expect(told <= waited && told > 0.7f * waited, "told %g s, and it took %g", told, waited);
    yard_close(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fire_that_waits_for_the_budget_in_a_corridor_is_never_forecast_late),
        cmocka_unit_test(
            ground_that_cannot_burn_is_safe_beside_a_fire_on_fuel_and_a_path_over_fuel_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
