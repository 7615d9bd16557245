/* Materials that burn by themselves, and fire that something else lights. */
#include "fixture.h"

enum material {
    STONE,
    WOOD
};

/* Four walls 4 m tall with a doorway at -z, under a pitched roof with eaves. */
static void build_house(test_mesh *mesh, float x, float wall)
{
    mesh_box(mesh, v3(x - 3, 0, -3), v3(x - 3 + wall, 4, 3));
    mesh_box(mesh, v3(x + 3 - wall, 0, -3), v3(x + 3, 4, 3));
    mesh_box(mesh, v3(x - 3, 0, 3 - wall), v3(x + 3, 4, 3));
    mesh_box(mesh, v3(x - 3, 0, -3), v3(x - 0.5f, 4, wall - 3));
    mesh_box(mesh, v3(x + 0.5f, 0, -3), v3(x + 3, 4, wall - 3));
    mesh_box(mesh, v3(x - 0.5f, 2, -3), v3(x + 0.5f, 4, wall - 3));
    for (int side = -1; side <= 1; side += 2) {
        float eave = x + 3.6f * (float)side;
        uint32_t first = mesh->count;
        mesh_box(mesh, v3(min_f(x, eave), 4, -3.5f), v3(max_f(x, eave), 4 + wall, 3.5f));
        for (uint32_t i = 3 * first; i < 3 * mesh->count; i++) {
            mesh->corners[i].y += 0.6f * (3 - fabsf(mesh->corners[i].x - x));
        }
    }
}

static void run_until_out(yard *y, gw_fire_id fire)
{
    gw_fire_state state;
    for (int second = 0; gw_fire_get_state(y->system, fire, &state, NULL) == GW_OK; second++) {
        assert_true(second < 400);
        yard_watch(y, 1);
    }
}

TEST(a_wooden_house_burns_from_its_door_to_its_roof_once_and_the_stone_one_beside_it_does_not)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        float wall = (float)(seed % 3) * 0.1f;
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        build_house(&y.mesh, 8, wall);
        y.mesh.material = WOOD;
        build_house(&y.mesh, 0, wall);
        yard_open(&y, seed);
        yard_material(&y, WOOD, 6, false);
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.rings = 2;
        run_until_out(&y, yard_ignite(&y, &params, v3(0, 0, -3.5f)));
        gw_random random = random_seeded(seed);
        uint32_t charred = 0;
        for (uint32_t i = 0; i < 300; i++) {
            gw_vec3 at =
                random_point_in(&random, (gw_box){{-2.9f, 0.3f, -2.9f}, {2.9f, 3.5f, 2.9f}});
            at = i % 3 == 0   ? v3(at.x, 5.9f + wall - 0.6f * fabsf(at.x), at.z)
                 : i % 3 == 1 ? v3(3.1f, at.y, at.z)
                              : v3(at.x, at.y, 2.9f - wall);
            gw_surface_sample sample = yard_sample(&y, at);
            charred += sample.charred == 1 && sample.fuel == 0;
            assert_true(yard_sample(&y, v3_add(at, v3(8, 0, 0))).charred == 0);
        }
        expect(charred >= 291, "house %u: %u of 300 places are charred", seed, charred);
        assert_true(yard_flame_bounds(&y).max.x < 3.8f);

        y.log_count = 0;
        run_until_out(&y, yard_ignite(&y, &params, v3(0, 0, -3.5f)));
        assert_true(yard_count(&y, GW_EVENT_FLAME_LIT) < 50 && yard_flame_bounds(&y).max.y < 2.6f);
        yard_close(&y);
    }
}

static double first_lit_near(const yard *y, gw_vec3 point)
{
    for_each_event(lit, y, GW_EVENT_FLAME_LIT)
    {
        if (v3_distance(lit->position, point) < 0.45f) {
            return event_time(lit);
        }
    }
    return INFINITY;
}

TEST(fuel_takes_time_to_catch_climbs_faster_than_it_descends_and_follows_the_wind)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {.mesh.material = WOOD};
        mesh_box(&y.mesh, v3(0, -6, -6), v3(0, 6, 6));
        yard_open(&y, seed);
        yard_material(&y, WOOD, 2, false);
        gw_fire_params params = match_params();
        params.duration = 0.6f;
        run_until_out(&y, yard_ignite(&y, &params, v3(0.01f, 0, 0)));
        assert_true(yard_sample(&y, v3(0.1f, 0, 0)).fuel == 2);

        for (int windy = 0; windy < 2; windy++) {
            yard_reset(&y);
            yard_material(&y, WOOD, 2, false);
            params = match_params();
            params.wind = place_direction(&y.at, v3(0, 0, 8.0f * (float)windy));
            yard_ignite(&y, &params, v3(0.01f, 0, 0));
            yard_run(&y, 30);
            double up = first_lit_near(&y, v3(0, 5, 0)), down = first_lit_near(&y, v3(0, -5, 0));
            double ahead = first_lit_near(&y, v3(0, 0, 5)), back = first_lit_near(&y, v3(0, 0, -5));
            if (windy) {
                assert_true(ahead < 7 && back > 3 * ahead);
            } else {
                /* About 4.3 m at 1.25, 0.5 and 0.2 m/s, after 0.75 s to catch. */
                assert_near(up, 4.2, 0.9);
                assert_near(ahead, 10, 2);
                assert_near(down, 22, 4);
            }
        }
        yard_close(&y);
    }
}

TEST(fire_runs_along_a_narrow_beam_at_any_angle_and_up_a_post)
{
    for (uint32_t seed = 0; seed < 4 * PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        y.mesh.material = WOOD;
        mesh_box(&y.mesh, v3(-0.07f, 0, -0.07f), v3(0.07f, 3, 0.07f));
        mesh_box(&y.mesh, v3(-0.07f, 3, -0.07f), v3(6, 3.15f, 0.07f));
        yard_open(&y, seed);
        yard_material(&y, WOOD, 3, false);
        run_until_out(&y, yard_ignite(&y, NULL, v3(0.3f, 0, 0)));
        expect(yard_nearest_flame(&y, v3(5.8f, 3.1f, 0)) < 0.6f, "beam %u", seed);
        yard_close(&y);
    }
}

TEST(max_spread_bounds_a_fire_on_fuel_which_runs_in_little_memory)
{
    yard y = {.config = GW_CONFIG_DEFAULT, .mesh.material = WOOD};
    y.config.max_flames = 2048;
    mesh_floor(&y.mesh, 50, 0);
    yard_open(&y, 2);
    yard_material(&y, WOOD, 1, false);
    gw_fire_params params = match_params();
    params.max_spread = 18;
    run_until_out(&y, yard_ignite(&y, &params, v3(0, 0, 0)));
    float farthest = 0;
    for_each_event(lit, &y, GW_EVENT_FLAME_LIT)
    {
        farthest = max_f(farthest, v3_length(lit->position));
    }
    assert_true(farthest <= 18 && farthest > 16.5f && yard_count(&y, GW_EVENT_FULL) == 0);
    assert_true(yard_count(&y, GW_EVENT_FLAME_LIT) > 3000);
    yard_close(&y);
}

TEST(running_out_of_patches_is_reported)
{
    yard y = {.config = GW_CONFIG_DEFAULT, .mesh.material = WOOD};
    y.config.max_patches = 40;
    mesh_floor(&y.mesh, 50, 0);
    yard_open(&y, 0);
    assert_refused(gw_fire_pour(y.system, &(gw_pour_params){sizeof(gw_pour_params), 0, 3},
                                v3(0, 0, 0), &error),
                   GW_ERROR_FULL, "max_patches");
    assert_true(yard_sample(&y, v3(0, 0, 0)).oil == 0);
    yard_material(&y, WOOD, 1, false);
    gw_fire_params params = match_params();
    run_until_out(&y, yard_ignite(&y, &params, v3(0, 0, 0)));
    for_each_event(full, &y, GW_EVENT_FULL)
    {
        assert_int_equal(full->index, GW_CAPACITY_PATCHES);
    }
    assert_true(yard_count(&y, GW_EVENT_FULL) > 0);
    yard_close(&y);
}

TEST(a_wooden_part_burns_as_it_moves_and_its_char_rides_it)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, -9);
        yard_open(&y, seed);
        yard_material(&y, WOOD, 1, false);
        y.mesh.material = WOOD;
        yard_part *raft = yard_box(&y, v3(-2, -0.3f, -2), v3(2, 0, 2));
        yard_place(&y, raft, v3(0, 0, 0), 0);
        gw_fire_params params = match_params();
        yard_ignite(&y, &params, v3(0, 0, 0));
        for (int tick = 1; tick <= 1200; tick++) {
            yard_place(&y, raft, v3(0.01f * (float)tick, 0, 0), GW_PI * (float)tick / 1200);
            yard_watch(&y, 1.0f / 60);
        }
        assert_true(yard_sample(&y, v3(13.6f, 0, 1.6f)).charred == 1);
        assert_true(yard_sample(&y, v3(12.1f, -0.35f, 0.2f)).charred == 1);
        /* Its 37 square metres take 150 patches, and a few more at the edges. */
        uint32_t count;
        assert_ok(gw_fire_draw_patches(y.system, 1, NULL, NULL, 0, &count, NULL));
        assert_in_range(count, 140, 210);
        yard_remove(&y, raft);
        assert_ok(gw_fire_draw_patches(y.system, 1, NULL, NULL, 0, &count, NULL));
        assert_int_equal(count, 0);
        yard_step(&y);
        yard_close(&y);
    }
}

TEST(a_burning_floor_passes_fire_through_a_door_that_opens_while_it_burns)
{
    yard y = {.mesh.material = WOOD};
    mesh_box(&y.mesh, v3(-2, 0, -1), v3(6, 0, 1));
    yard_open(&y, 1);
    yard_material(&y, WOOD, 20, false);
    y.mesh.material = STONE;
    yard_part *door = yard_box(&y, v3(-0.05f, -3, -5), v3(0.05f, 3, 5));
    yard_place(&y, door, v3(2, 0, 0), 0);
    gw_fire_params params = match_params();
    yard_ignite(&y, &params, v3(0, 0, 0));
    yard_watch(&y, 14);
    assert_true(yard_flame_bounds(&y).max.x < 2 && yard_forecast(&y, v3(5, 0, 0), 0, 60) < 0);
    yard_remove(&y, door);
    assert_true(yard_forecast(&y, v3(5, 0, 0), 0, 60) > 0);
    yard_watch(&y, 10);
    assert_true(yard_flame_bounds(&y).max.x > 5);
    yard_close(&y);
}

TEST(what_one_cause_lights_shares_a_fire_with_its_teams_and_its_name)
{
    yard y = {.mesh.material = WOOD};
    mesh_floor(&y.mesh, 50, 0);
    yard_open(&y, 0);
    gw_target_id caster = yard_target(&y, v3(0, 0.5f, 0));
    const gw_fire_cause bolt = {GW_CAUSE_LIGHTNING, 77, 2, 3};
    assert_int_equal(gw_fire_kindle(y.system, &bolt, v3(0, 0, 0), 1, ~0u), GW_ERROR_NOT_FOUND);
    yard_material(&y, WOOD, 2, false);
    yard_pour(&y, GW_LIQUID_OIL, v3(20, 0, 0), 1);
    assert_ok(gw_fire_kindle(y.system, &bolt, v3(0, 0, 0), 1, GW_KINDLE_FUEL));
    assert_ok(gw_fire_kindle(y.system, &bolt, v3(20, 0, 0), 1, GW_KINDLE_OIL));
    yard_watch(&y, 3);
    gw_fire_state state = yard_state(&y, y.log[0].source);
    assert_true(state.cause == GW_CAUSE_LIGHTNING && state.cause_source == 77 && state.teams == 2);
    assert_int_equal(state.flames - state.waiting, yard_count(&y, GW_EVENT_FLAME_LIT));
    assert_true(state.flames > 30 && yard_damage(&y, caster) == 0);
    yard_close(&y);
}

TEST(the_trails_of_many_runners_take_one_fire_and_do_not_stack)
{
    yard y = {.config = GW_CONFIG_DEFAULT};
    y.config.max_fires = 1;
    y.config.max_flames = 256;
    mesh_floor(&y.mesh, 400, 0);
    yard_open(&y, 0);
    gw_target_id bystander = yard_target(&y, v3(0, 0.5f, 0));
    for (uint32_t tick = 0; tick < 3000; tick++) {
        for (uint32_t runner = 0; runner < 4; runner++) {
            gw_vec3 at = v3(runner ? 0 : 0.1f * (float)tick, 0.5f, 0.1f * (float)runner);
            assert_ok(gw_fire_drop_flame(y.system, &(gw_fire_cause){0, runner, 1, 0}, at, 1, 2));
        }
        yard_step(&y);
    }
    assert_near(yard_damage(&y, bystander), 20 * 50, 0.1);
    assert_in_range(yard_count(&y, GW_EVENT_FLAME_LIT), 400, 520);
    yard_close(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_wooden_house_burns_from_its_door_to_its_roof_once_and_the_stone_one_beside_it_does_not),
        cmocka_unit_test(
            fuel_takes_time_to_catch_climbs_faster_than_it_descends_and_follows_the_wind),
        cmocka_unit_test(fire_runs_along_a_narrow_beam_at_any_angle_and_up_a_post),
        cmocka_unit_test(max_spread_bounds_a_fire_on_fuel_which_runs_in_little_memory),
        cmocka_unit_test(running_out_of_patches_is_reported),
        cmocka_unit_test(a_wooden_part_burns_as_it_moves_and_its_char_rides_it),
        cmocka_unit_test(a_burning_floor_passes_fire_through_a_door_that_opens_while_it_burns),
        cmocka_unit_test(what_one_cause_lights_shares_a_fire_with_its_teams_and_its_name),
        cmocka_unit_test(the_trails_of_many_runners_take_one_fire_and_do_not_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
