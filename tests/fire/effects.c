/* Damage, smoke, forecasts, bottles and draw data. */
#include "fixture.h"

TEST(a_target_in_the_flames_is_hurt_at_the_stated_rate_if_its_team_is)
{
    yard y = {0};
    mesh_floor(&y.mesh, 50, 0);
    yard_open(&y, 2);
    gw_target_id inside = yard_target(&y, v3(2, 1, 1)), feet = yard_target(&y, v3(-3, 0, 0));
    gw_target_id high = yard_target(&y, v3(2, 3, 1)), far = yard_target(&y, v3(12, 1, 0));
    gw_target_id friend = yard_target(&y, v3(1, 1, 1));
    gw_target_params team = {sizeof team, 0.3f, 2};
    assert_ok(gw_target_set_params(y.space, friend, &team, NULL));
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.ring_delay = 0;
    params.damage = 8;
    params.teams = 1;
    gw_fire_id fire = yard_ignite(&y, &params, v3(0, 0, 0));
    yard_run(&y, 6);
    assert_near(yard_damage(&y, inside), 8 * 5, 1e-4);
    assert_near(yard_damage(&y, feet), 8 * 5, 1e-4);
    assert_true(yard_damage(&y, high) + yard_damage(&y, far) + yard_damage(&y, friend) == 0);
    for_each_event(damage, &y, GW_EVENT_DAMAGE)
    {
        assert_true(damage->source == fire && damage->index == GW_CAUSE_FIRE);
        assert_int_equal(damage->tick % 15, 0);
    }
    yard_close(&y);
}

/* Whole fires are ruled out at once behind a roof, which must not hide what its edge or a hole
 * shows. */
TEST(a_large_target_over_a_roof_is_hurt_exactly_when_embree_sees_a_flame_from_it)
{
    uint32_t hurt = 0, spared = 0;
    for (uint32_t seed = 0; seed < 4 * PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        int panels = 1 + (int)(seed % 4);
        for (int i = 0; i < panels * panels; i++) {
            int row = i / panels;
            float size = 16.0f / (float)panels, x = size * (float)(i % panels) - 8,
                  z = size * (float)row - 8;
            mesh_box(&y.mesh, v3(x, 2, z), v3(x + size - (i == 5 ? 0.05f : 0), 2, z + size));
        }
        yard_open(&y, seed);
        gw_fire_id fire = yard_burn(&y, NULL, v3(0, 0, 0));
        gw_random random = random_seeded(seed);
        for (uint32_t i = 0; i < 20; i++) {
            gw_vec3 at = random_point_in(&random, (gw_box){{-6, 2.5f, -6}, {6, 6, 6}});
            gw_vec3 placed = place_point(&y.at, at);
            bool seen = false;
            for_each_event(lit, &y, GW_EVENT_FLAME_LIT)
            {
                seen |= !oracle_blocked(y.truth, place_point(&y.at, lit->position), placed);
            }
            gw_thing target = {GW_THING_TARGET, 0};
            assert_ok(gw_target_add(y.space, &(gw_target_params){8, 50}, placed, &target.id, NULL));
            gw_fire_cause cause = {.source = fire};
            bool touched = gw_fire_touches(y.system, target, ~0u, &cause);
            assert_true(cause.source == fire && touched == (yard_forecast(&y, at, 50, 0) == 0));
            /* A line that grazes an edge may be clear to Embree and blocked to the fire. */
            assert_true(!touched || seen);
            hurt += touched;
            spared += !seen;
        }
        yard_close(&y);
    }
    assert_true(hurt > 100 && spared > 50 && hurt + spared >= 80 * PLACEMENTS - 6);
}

static void smoke_at(yard *y, gw_vec3 position, float radius)
{
    assert_ok(gw_fire_smoke(y->system, place_point(&y->at, position), radius, NULL));
}

TEST(smoke_on_a_ledge_puts_flames_out_and_smoke_on_another_storey_does_not)
{
    for (uint32_t seed = 0; seed < 2 * PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        mesh_box(&y.mesh, v3(2, 0, -20), v3(9, 1.2f, 20));
        mesh_box(&y.mesh, v3(-50, 2.6f, -50), v3(50, seed < PLACEMENTS ? 2.7f : 2.6f, 50));
        yard_open(&y, seed);
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.rings = 2;
        params.max_slope = 50;
        yard_burn(&y, &params, v3(0, 0, 0));
        smoke_at(&y, v3(0, seed < PLACEMENTS ? 2.7f : 2.6f, 0), 9);
        yard_step(&y);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_OUT), 0);
        smoke_at(&y, v3(2.5f, 1.2f, 0), 6);
        yard_step(&y);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_OUT), yard_count(&y, GW_EVENT_FLAME_LIT));
        yard_close(&y);
    }
}

TEST(smoke_keeps_to_its_radius_and_its_side_of_a_wall)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        mesh_box(&y.mesh, v3(0, 0, -50), v3(0, 5, 50));
        yard_open(&y, seed);
        yard_ignite(&y, NULL, v3(-1, 0, 0));
        yard_ignite(&y, NULL, v3(1, 0, 0));
        yard_run(&y, 1.5f);
        smoke_at(&y, v3(0.01f, 0, 0), 4);
        yard_step(&y);
        uint32_t in_reach = 0;
        for_each_event(lit, &y, GW_EVENT_FLAME_LIT)
        {
            in_reach += lit->position.x > 0 && v3_distance(lit->position, v3(0.01f, 0, 0)) <= 4;
        }
        assert_true(in_reach > 25);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_OUT), in_reach);
        for_each_event(out, &y, GW_EVENT_FLAME_OUT)
        {
            assert_true(out->position.x > 0);
        }
        yard_close(&y);
    }
}

TEST(smoke_over_a_young_fire_stops_it_spreading)
{
    for (uint32_t pattern = 0; pattern < 2; pattern++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        yard_open(&y, 1);
        gw_fire_params params = pattern_params(pattern);
        yard_ignite(&y, &params, v3(0, 0, 0));
        yard_run(&y, 0.12f);
        uint32_t lit = yard_count(&y, GW_EVENT_FLAME_LIT);
        smoke_at(&y, v3(0, 0, 0), 3);
        assert_true(yard_forecast(&y, v3(6, 0, 0), 0.5f, 5) < 0);
        yard_run(&y, 2);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_LIT), lit);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_OUT), lit);
        yard_close(&y);
    }
}

#define BOTS 60

/* The first tick at which a target on each bot's path is hurt, with targets every 5 cm or so. */
static void first_burns(yard *y, gw_vec3 paths[BOTS][3], double when[BOTS])
{
    for (uint32_t i = 0; i < BOTS * 42; i++) {
        const gw_vec3 *leg = &paths[i / 42][i % 42 / 21];
        gw_target_id target = yard_target(y, v3_lerp(leg[0], leg[1], (float)(i % 21) / 20));
        assert_int_equal(target & 0xFFFF, i);
        when[i / 42] = -1;
    }
    y->log_count = 0;
    yard_step(y);
    uint32_t first_tick = y->log[0].tick;
    yard_run(y, 2);
    for_each_event(damage, y, GW_EVENT_DAMAGE)
    {
        double *first = &when[(damage->subject & 0xFFFF) / 42];
        *first = *first < 0 ? (damage->tick - first_tick) / 60.0 : *first;
    }
}

TEST(a_forecast_for_a_path_matches_what_then_happens)
{
    uint32_t now = 0, later = 0, never = 0, grazes = 0;
    for (uint32_t seed = 0; seed < 4; seed++) {
        yard y = {.config = GW_CONFIG_DEFAULT};
        mesh_floor(&y.mesh, 50, 0);
        mesh_box(&y.mesh, v3(3, 0, -4), v3(3, 12, 50));
        yard_open(&y, seed);
        gw_fire_params params = pattern_params(seed % 2);
        params.ring_delay = 0.3f;
        params.duration = 9;
        params.damage_interval = 0;
        yard_ignite(&y, &params, v3(0, 0, 0));
        yard_run(&y, 0.6f);
        gw_random random = random_seeded(seed);
        gw_vec3 paths[BOTS][3];
        float told[BOTS];
        for (uint32_t bot = 0; bot < BOTS; bot++) {
            gw_vec3 placed[3];
            gw_vec3 at = random_point_in(&random, (gw_box){{-10, 0, -10}, {10, 0, 10}});
            for (uint32_t i = 0; i < 3; i++) {
                paths[bot][i] = at;
                placed[i] = place_point(&y.at, at);
                at = v3_add(at, random_point_in(&random, (gw_box){{0, 0, -1}, {0, 0.3f, 1}}));
            }
            assert_ok(gw_fire_forecast_path(y.system, placed, 3, 0.3f, 2, &told[bot], NULL));
        }
        double happened[BOTS];
        first_burns(&y, paths, happened);
        for (uint32_t bot = 0; bot < BOTS; bot++) {
            /* A path may graze a flame between two of the targets that stand for it. */
            assert_true(happened[bot] < 0 || (told[bot] >= 0 && told[bot] < happened[bot] + 0.02));
            grazes += fabs(told[bot] - happened[bot]) > 0.02;
            now += told[bot] == 0;
            later += told[bot] > 0;
            never += told[bot] < 0;
        }
        yard_close(&y);
    }
    assert_true(now > 10 && later > 50 && never > 50 && grazes <= 1);
}

TEST(all_ground_inside_a_fire_burns_and_a_fire_that_waits_counts_within_its_reach)
{
    yard y = {0};
    mesh_floor(&y.mesh, 50, 0);
    yard_open(&y, 2);
    yard_burn(&y, NULL, v3(0, 0, 0));
    gw_random random = random_seeded(1);
    for (uint32_t i = 0; i < 2000; i++) {
        gw_vec3 point = random_point_in(&random, (gw_box){{-6.5f, 0, -6.5f}, {6.5f, 0, 6.5f}});
        assert_true(yard_forecast(&y, point, 0, 0) == 0);
    }
    yard_reset(&y);
    assert_ok(gw_fire_system_set_params(y.system, &(gw_fire_system_params){8, 1}, NULL));
    yard_ignite(&y, NULL, v3(0, 0, 0));
    assert_true(yard_forecast(&y, v3(8, 0, 0), 0, 0) < 0);
    assert_true(yard_forecast(&y, v3(8, 0, 0), 0, 1) > 0);
    assert_true(yard_forecast(&y, v3(25, 0, 0), 0, 1) < 0);
    assert_true(yard_forecast(&y, v3(45, 0, 0), 0, 60) < 0);
    yard_close(&y);
}

TEST(a_bottle_flies_the_previewed_parabola_and_lights_where_it_breaks)
{
    yard y = {0};
    mesh_floor(&y.mesh, 50, 0);
    yard_open(&y, 0);
    const gw_vec3 from = {0, 2, 0}, velocity = {8, 5, 0};
    const double seconds = (5 + sqrt(25 + 2 * 9.81 * 2)) / 9.81;
    gw_vec3 arc[128];
    uint32_t count, flying;
    gw_hit hit;
    assert_ok(gw_fire_preview_throw(y.system, NULL, from, velocity, arc, 128, &count, &hit, NULL));
    assert_true(hit.hit && hit.normal.y == 1);
    assert_near(hit.position.x, 8 * seconds, 0.005);
    assert_near(hit.fraction * GW_MAX_FIRE_FLIGHT, seconds, 0.001);
    assert_ok(gw_fire_throw(y.system, NULL, from, velocity, NULL, NULL));
    for (uint32_t i = 1; i + 1 < count; i++) {
        gw_bottle bottle;
        yard_step(&y);
        assert_ok(gw_fire_draw_bottles(y.system, 1, &bottle, 1, &flying, NULL));
        assert_near(v3_distance(bottle.position, arc[i]), 0, 1e-5);
    }
    assert_int_equal(y.log_count, 0);
    yard_run(&y, 2);
    assert_int_equal(y.log[0].type, GW_EVENT_BOTTLE_BREAK);
    assert_near(event_time(&y.log[0]), seconds, 0.001);
    assert_near(v3_distance(y.log[1].position, hit.position), 0, 0.12);
    assert_true(y.log[1].tick == y.log[0].tick && yard_count(&y, GW_EVENT_FLAME_LIT) > 300);

    gw_fire_id lost;
    gw_fire_state state;
    assert_ok(gw_fire_throw(y.system, NULL, v3(60, 2, 0), velocity, &lost, NULL));
    yard_run(&y, GW_MAX_FIRE_FLIGHT + 0.1f);
    assert_refused(gw_fire_get_state(y.system, lost, &state, &error), GW_ERROR_STALE, "fire");
    yard_close(&y);
}

TEST(no_bottle_is_fast_or_slow_enough_to_pass_a_sheet)
{
    for (uint32_t seed = 0; seed < test_rounds(60, 2000); seed++) {
        yard y = {0};
        mesh_box(&y.mesh, v3(-2, 0, -2), v3(2, 3, 2));
        yard_open(&y, seed);
        gw_random random = random_seeded(seed);
        gw_vec3 velocity = random_direction(&random);
        velocity = v3_scale(velocity, 0.1f * powf(9000, random_unit(&random)));
        assert_ok(
            gw_fire_throw(y.system, NULL, place_point(&y.at, v3(1, 1, 1)), velocity, NULL, NULL));
        yard_run(&y, 2);
        uint32_t lit = yard_count(&y, GW_EVENT_FLAME_LIT);
        expect(lit > 10 && yard_flames_in(&y, v3(-2, 0, -2), v3(2, 3, 2)) == lit, "throw %u", seed);
        yard_close(&y);
    }
}

static gw_flame flames[1024];

TEST(draw_data_is_the_flames_that_burn_and_the_marks_that_they_leave)
{
    yard y = {0};
    mesh_floor(&y.mesh, 50, 0);
    yard_open(&y, 0);
    gw_fire_params params = pattern_params(GW_FIRE_SPOKES);
    params.variants = 3;
    yard_ignite(&y, &params, v3(0, 0, 0));
    yard_run(&y, 1);
    uint32_t count, looks[3] = {0};
    assert_ok(gw_fire_draw_flames(y.system, 0.5f, flames, 1024, &count, NULL));
    assert_int_equal(count, 380);
    for (const gw_flame *flame = flames; flame < flames + count; flame++) {
        const gw_event *lit = &y.log[flame->index];
        assert_memory_equal(&flame->position, &lit->position, sizeof(gw_vec3));
        assert_near(flame->age, 59.5 / 60 - event_time(lit), 1e-5);
        assert_near(flame->age + flame->remaining, lit->duration, 1e-5);
        assert_near(v3_length(flame->tangent), 1, 1e-5);
        assert_near(v3_dot(flame->tangent, flame->normal), 0, 1e-5);
        assert_in_range(flame->look, 0, 2);
        looks[flame->look]++;
    }
    assert_true(looks[0] > 90 && looks[1] > 90 && looks[2] > 90);

    gw_fire_light lights[8];
    uint32_t light_count;
    for (uint32_t most = 1; most <= 8; most += 7) {
        assert_ok(gw_fire_gather_lights(flames, count, lights, most, &light_count, NULL));
        assert_in_range(light_count, 1, most);
        float strength = 0;
        for (uint32_t i = 0; i < light_count; i++) {
            strength += lights[i].strength;
            assert_true(lights[i].position.y > 0.5f && v3_length(lights[i].position) < 10.3f);
        }
        /* Six rings are full grown. The outer four are 23.5, 17.5, 11.5 and 5.5 ticks into 24. */
        assert_near(strength, GW_PI * 0.25 * (132 + 62 * 58.0 / 24), 0.01);
    }

    yard_run(&y, 5);
    assert_ok(gw_fire_draw_scorches(y.system, 1, flames, 1024, &count, NULL));
    assert_int_equal(count, 380);
    for (uint32_t i = 0; i < count; i++) {
        assert_near(flames[i].position.y, 0.001, 0.0005);
        assert_near(flames[i].age, 6 - event_time(&y.log[i]), 1e-4);
    }
    yard_close(&y);
}

TEST(fitting_tells_a_flame_of_the_wall_beside_it_and_the_ceiling_above)
{
    yard y = {0};
    mesh_box(&y.mesh, v3(-9, 0, -9), v3(0.25f, 2, 9));
    yard_open(&y, 0);
    gw_flame pair[2] = {
        {.position = {0, 0.01f, 0}, .radius = 0.5f, .normal = {0, 1, 0}, .height = 1}};
    pair[1] = pair[0];
    pair[1].position.x = -4;
    assert_ok(gw_fire_fit_flames(y.system, pair, 2, NULL));
    assert_near(v3_distance(pair[0].wall, v3(0.25f, 0, 0)), 0, 1e-5);
    assert_near(v3_length(pair[1].wall), 0, 0);
    assert_near(pair[1].headroom, 1.99, 1e-5);
    yard_close(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_in_the_flames_is_hurt_at_the_stated_rate_if_its_team_is),
        cmocka_unit_test(
            a_large_target_over_a_roof_is_hurt_exactly_when_embree_sees_a_flame_from_it),
        cmocka_unit_test(smoke_on_a_ledge_puts_flames_out_and_smoke_on_another_storey_does_not),
        cmocka_unit_test(smoke_keeps_to_its_radius_and_its_side_of_a_wall),
        cmocka_unit_test(smoke_over_a_young_fire_stops_it_spreading),
        cmocka_unit_test(a_forecast_for_a_path_matches_what_then_happens),
        cmocka_unit_test(
            all_ground_inside_a_fire_burns_and_a_fire_that_waits_counts_within_its_reach),
        cmocka_unit_test(a_bottle_flies_the_previewed_parabola_and_lights_where_it_breaks),
        cmocka_unit_test(no_bottle_is_fast_or_slow_enough_to_pass_a_sheet),
        cmocka_unit_test(draw_data_is_the_flames_that_burn_and_the_marks_that_they_leave),
        cmocka_unit_test(fitting_tells_a_flame_of_the_wall_beside_it_and_the_ceiling_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
