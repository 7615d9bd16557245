/* Things catch fire, carry it, light what they touch, are put out and burn out. */
#include "yard.h"

#include <groundwork/routes.h>

static gw_flame flames[4096];

static const gw_event *event_of(const yard *scene, uint32_t type, gw_thing thing)
{
    return yard_first(scene, type, thing.id, thing.kind);
}

static void light(const yard *scene, gw_thing thing, float duration)
{
    yard_fuel(scene, thing, duration);
    assert_ok(gw_world_ignite(scene->world, thing, ALL_TEAMS, NULL));
}

static void walk(const yard *scene, gw_thing character, float speed)
{
    assert_ok(gw_character_set_velocity(gw_world_jump(scene->world), character.id,
                                        place_direction(&scene->at, v3(speed, 0, 0)), NULL));
}

TEST(every_kind_of_thing_catches_burns_for_its_time_and_does_not_burn_twice)
{
    for (uint32_t seed = 0; seed < 24; seed++) {
        yard scene = {.at = placement_seeded(seed / 4)};
        yard_open(&scene, NULL);
        gw_thing thing = yard_thing(&scene, GW_THING_PART + seed % 4, 2, 0);
        gw_thing bare = yard_thing(&scene, thing.kind, -2, 0);
        gw_target_id target = yard_target_of(&scene, thing);
        yard_fuel(&scene, thing, 8);
        gw_fire_id fire = yard_ignite(&scene, v3(0, 0, 0), 3, ALL_TEAMS);
        yard_run(&scene, 6);
        gw_burn_state state = yard_state(&scene, (gw_thing){GW_THING_TARGET, target});
        assert_true(state.burning && state.glow == 1 && state.thing.kind == thing.kind);
        assert_near(state.charred, state.age / 8, 1e-4);
        yard_run(&scene, 4);

        const gw_event *caught = event_of(&scene, GW_EVENT_IGNITED, thing);
        assert_near(event_time(caught), 0.4, 0.2);
        assert_true(caught->source == fire && fabsf(caught->duration - 8) < 1e-4f);
        assert_near(event_time(event_of(&scene, GW_EVENT_BURNT_OUT, thing)) - event_time(caught), 8,
                    1e-3);
        /* It burnt on for over 3 s after the ground went out. */
        assert_near(yard_damage(&scene, target, GW_CAUSE_BURNING), 40, 10);
        assert_null(event_of(&scene, GW_EVENT_IGNITED, bare));

        yard_ignite(&scene, v3(0, 0, 0), 3, ALL_TEAMS);
        yard_run(&scene, 4);
        assert_int_equal(yard_count(&scene, GW_EVENT_IGNITED, ANY, ANY), 1);
        state = yard_state(&scene, thing);
        assert_true(!state.burning && state.charred == 1 && state.glow == 0);
        yard_close(&scene);
    }
}

TEST(fire_passes_along_a_row_of_things_until_a_gap_or_a_wall)
{
    for (uint32_t seed = 0; seed < 18; seed++) {
        yard scene = {.at = placement_seeded(seed)};
        mesh_floor(&scene.mesh, 40, 0);
        mesh_box(&scene.mesh, v3(-0.55f, 0, -5), v3(-0.55f, 3, 5));
        yard_open(&scene, NULL);
        gw_thing row[8];
        for (uint32_t i = 0; i < 8; i++) {
            float x = i == 7 ? -1.1f : 1.2f * (float)i + (i == 6 ? 0.4f : 0);
            row[i] =
                yard_thing(&scene, GW_THING_PART + (i + seed / 2) / (1 + seed % 2 * 8) % 2, x, 0);
            yard_fuel(&scene, row[i], 2);
        }
        gw_thing leaning = yard_target(&scene, v3(-0.6f, 1.2f, 0), 1);
        assert_ok(gw_world_ignite(scene.world, row[0], ALL_TEAMS, NULL));
        yard_run(&scene, 6);
        for (uint32_t i = 1; i < 6; i++) {
            float step = event_time(event_of(&scene, GW_EVENT_IGNITED, row[i])) -
                         event_time(event_of(&scene, GW_EVENT_IGNITED, row[i - 1]));
            assert_near(step, 0.23, 0.03);
        }
        assert_int_equal(yard_count(&scene, GW_EVENT_BURNT_OUT, ANY, ANY), 6);
        assert_true(yard_damage(&scene, leaning.id, ANY) == 0);
        yard_close(&scene);
    }
}

TEST(a_burning_thing_lights_the_oil_the_wood_and_the_grass_that_it_stands_in)
{
    for (uint32_t seed = 0; seed < 24; seed++) {
        uint32_t ground = seed / 4 % 3;
        yard scene = {.at = placement_seeded(seed)};
        scene.mesh.material = ground == 1 ? WOOD : STONE;
        mesh_floor(&scene.mesh, 4, 0);
        yard_open(&scene, NULL);
        if (ground == 0) {
            yard_pour(&scene, GW_LIQUID_OIL, v3(1, 0, 0), 2.5f);
        } else if (ground == 2) {
            yard_grass(&scene, v3(0, 0, 0), 6);
        }
        gw_thing thing = yard_thing(&scene, GW_THING_PART + seed % 4, 0, 0);
        gw_thing foe = yard_target(&scene, v3(3, 0.3f, 0), 2);
        gw_thing ally = yard_target(&scene, v3(3, 0.3f, 0), 4);
        yard_fuel(&scene, thing, 3);
        assert_ok(gw_world_ignite(scene.world, thing, 3, NULL));
        yard_run(&scene, 9);
        expect(yard_damage(&scene, foe.id, GW_CAUSE_FIRE) > 0, "seed %u lit nothing", seed);
        assert_true(yard_damage(&scene, ally.id, ANY) == 0);
        yard_close(&scene);
    }
}

TEST(burning_runners_leave_trails_in_one_fire_and_no_damage_stacks)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_fires = 1;
    yard scene = {.at = placement_seeded(3)};
    yard_open(&scene, &config);
    yard_pour(&scene, GW_LIQUID_OIL, v3(18, 0, 2), 3);
    gw_thing runners[12];
    for (uint32_t i = 0; i < 12; i++) {
        runners[i] = yard_character(&scene, -0.4f * (float)i, 0.1f * (float)(i % 3));
        light(&scene, runners[i], 4);
        walk(&scene, runners[i], i % 2 ? 5 : 4);
    }
    gw_thing in_oil = yard_target(&scene, v3(18, 0.3f, 4), 1);
    gw_thing bystander = yard_target(&scene, v3(6, 0.5f, 0.5f), 1);
    yard_run(&scene, 3);
    uint32_t count;
    assert_ok(gw_fire_draw_flames(scene.fire, 1, flames, 4096, &count, NULL));
    assert_in_range(count, 10, 60);
    assert_int_equal(yard_count(&scene, GW_EVENT_FULL, ANY, ANY), 0);
    for (uint32_t i = 0; i < 12; i++) {
        assert_near(yard_damage(&scene, yard_target_of(&scene, runners[i]), ANY), 30, 1e-3);
    }
    float first = event_time(yard_first(&scene, GW_EVENT_DAMAGE, bystander.id, ANY));
    assert_true(yard_damage(&scene, bystander.id, ANY) <= 20 * (3 - first) + 5);
    yard_run(&scene, 5);
    assert_true(yard_damage(&scene, in_oil.id, GW_CAUSE_FIRE) > 0);
    yard_close(&scene);
}

TEST(a_burning_character_on_a_route_does_not_flee_from_its_own_fire)
{
    yard scene = {0};
    yard_open(&scene, NULL);
    gw_thing runner = yard_character(&scene, 0, 0);
    light(&scene, runner, 20);
    assert_ok(gw_character_go(gw_world_jump(scene.world), runner.id, NULL, v3(10, 0, 0), NULL));
    yard_run(&scene, 5);
    const gw_event *arrival = yard_first(&scene, GW_EVENT_ARRIVED, ANY, ANY);
    assert_true(event_time(arrival) < 4 && yard_state(&scene, runner).burning);
    yard_close(&scene);
}

TEST(a_thing_that_burns_in_flames_takes_the_greater_damage_and_not_the_sum)
{
    for (uint32_t fierce = 0; fierce < 2; fierce++) {
        yard scene = {0};
        yard_open(&scene, NULL);
        gw_thing thing = yard_thing(&scene, GW_THING_TARGET, 0, 0);
        gw_fuel_params fuel = GW_FUEL_PARAMS_DEFAULT;
        fuel.damage = fierce ? 50 : 10;
        assert_ok(gw_world_set_fuel(scene.world, thing, &fuel, NULL));
        yard_ignite(&scene, v3(0, 0, 0), 3, ALL_TEAMS);
        yard_run(&scene, 1);
        scene.seen_count = 0;
        yard_run(&scene, 2);
        assert_near(yard_damage(&scene, thing.id, ANY), fierce ? 100 : 40, 1e-3);
        yard_close(&scene);
    }
}

TEST(water_puts_a_runner_out_and_keeps_fire_off_until_it_is_dry)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        yard scene = {.at = placement_seeded(seed)};
        yard_open(&scene, NULL);
        yard_pour(&scene, GW_LIQUID_WATER, v3(6, 0, 0), 1);
        gw_thing runner = yard_character(&scene, 0, 0);
        gw_thing wader = yard_character(&scene, 3, 0.5f);
        gw_thing dry = yard_character(&scene, 3, 2);
        light(&scene, runner, 10);
        walk(&scene, runner, 5);
        walk(&scene, wader, 6);
        walk(&scene, dry, 6);
        yard_run(&scene, 2);
        const gw_event *out = event_of(&scene, GW_EVENT_EXTINGUISHED, runner);
        assert_near(event_time(out), 1.05, 0.2);
        assert_int_equal(out->source, GW_EXTINGUISHER_WATER);
        assert_near(yard_state(&scene, wader).wet, 0.85, 0.05);
        assert_true(yard_state(&scene, dry).wet == 0);
        assert_refused(gw_world_ignite(scene.world, runner, ALL_TEAMS, &error), GW_ERROR_NOT_FOUND,
                       "thing");

        walk(&scene, runner, 0);
        scene.seen_count = 0;
        for (uint32_t i = 0; i < 3; i++) {
            yard_ignite(&scene, v3(10, 0, 0), 2, ALL_TEAMS);
            yard_run(&scene, 3);
        }
        const gw_event *again = event_of(&scene, GW_EVENT_IGNITED, runner);
        assert_near(event_time(again), 9.8, 0.3);
        assert_near(again->duration, 8.95, 0.2);
        yard_close(&scene);
    }
}

TEST(poured_water_smoke_and_the_game_each_put_out_any_kind_of_thing)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        yard scene = {.at = placement_seeded(seed)};
        yard_open(&scene, NULL);
        gw_thing thing = yard_thing(&scene, GW_THING_PART + seed % 4, 0, 0);
        light(&scene, thing, 10);
        yard_run(&scene, 1);
        uint32_t by = seed / 4;
        if (by == GW_EXTINGUISHER_GAME) {
            assert_ok(gw_world_extinguish(scene.world, thing, 4, NULL));
        } else if (by == GW_EXTINGUISHER_WATER) {
            yard_pour(&scene, GW_LIQUID_WATER, v3(1, 0, 0), 2);
        } else {
            assert_ok(
                gw_fire_smoke(scene.fire, place_point(&scene.at, v3(1.5f, 0.5f, 0)), 4, NULL));
        }
        yard_run(&scene, 0.2f);
        const gw_event *out = event_of(&scene, GW_EVENT_EXTINGUISHED, thing);
        expect(out && out->source == by, "seed %u still burns", seed);
        assert_int_equal(yard_state(&scene, thing).wet > 0, by != GW_EXTINGUISHER_SMOKE);
        assert_near(yard_state(&scene, thing).remaining, 9, 0.15);
        yard_close(&scene);
    }
}

TEST(a_fire_for_enemies_lights_props_and_enemies_but_no_ally_and_a_bound_holds_through_things)
{
    yard scene = {0};
    yard_open(&scene, NULL);
    gw_thing things[3] = {yard_target(&scene, v3(1, 0.3f, 0), 2), yard_character(&scene, 1, 0.7f),
                          yard_thing(&scene, GW_THING_BODY, 0, 1.2f)};
    for (uint32_t i = 0; i < 3; i++) {
        yard_fuel(&scene, things[i], 2);
    }
    gw_thing row[20];
    for (uint32_t i = 0; i < 20; i++) {
        row[i] = yard_thing(&scene, GW_THING_BODY, -1.1f * (float)(i + 1), 0);
        yard_fuel(&scene, row[i], 2);
    }
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.rings = 1;
    params.teams = 2;
    params.max_spread = 10;
    assert_ok(gw_fire_ignite(scene.fire, &params, &(gw_fire_impact){0}, NULL, NULL));
    yard_run(&scene, 10);
    assert_non_null(event_of(&scene, GW_EVENT_BURNT_OUT, things[0]));
    assert_null(event_of(&scene, GW_EVENT_IGNITED, things[1]));
    assert_non_null(event_of(&scene, GW_EVENT_BURNT_OUT, things[2]));
    assert_true(yard_damage(&scene, yard_target_of(&scene, things[1]), ANY) == 0);
    assert_non_null(event_of(&scene, GW_EVENT_IGNITED, row[6]));
    assert_null(event_of(&scene, GW_EVENT_IGNITED, row[11]));
    yard_close(&scene);
}

TEST(a_character_whose_fuel_renews_burns_again_but_not_from_its_own_trail)
{
    yard scene = {0};
    yard_open(&scene, NULL);
    gw_thing runner = yard_character(&scene, 0, 0);
    gw_fuel_params fuel = GW_FUEL_PARAMS_DEFAULT;
    fuel.duration = 2;
    fuel.renews = 1;
    assert_ok(gw_world_set_fuel(scene.world, runner, &fuel, NULL));
    for (uint32_t round = 1; round <= 2; round++) {
        assert_ok(gw_world_ignite(scene.world, runner, ALL_TEAMS, NULL));
        walk(&scene, runner, 2);
        yard_run(&scene, 2);
        walk(&scene, runner, 0);
        yard_run(&scene, 8);
        assert_int_equal(yard_count(&scene, GW_EVENT_IGNITED, ANY, ANY), round);
        assert_int_equal(yard_count(&scene, GW_EVENT_BURNT_OUT, ANY, ANY), round);
    }
    yard_close(&scene);
}

TEST(flames_are_drawn_on_the_shape_and_follow_it_between_ticks)
{
    yard scene = {0};
    yard_open(&scene, NULL);
    for (uint32_t kind = GW_THING_PART; kind <= GW_THING_BODY; kind++) {
        gw_thing crate = yard_crate(&scene, kind, v3(0, 5, 0));
        light(&scene, crate, 5);
        yard_run(&scene, 1);
        gw_pose moved = {{0.2f, 5, 0}, {0, 0, 0, 1}};
        assert_ok((kind == GW_THING_PART ? gw_part_set_pose : gw_space_set_body_pose)(
            scene.space, crate.id, &moved, NULL));
        yard_run(&scene, 1.0f / 60);
        uint32_t count;
        assert_ok(gw_world_draw_burning_flames(scene.world, 0.5f, flames, 4096, &count, NULL));
        assert_in_range(count, 8, 20);
        for (uint32_t i = 0; i < count; i++) {
            assert_near(v3_largest_abs(v3_sub(flames[i].position, v3(0.1f, 5, 0))), 0.5, 1e-3);
        }
        assert_ok(gw_fire_fit_flames(scene.fire, flames, count, NULL));
        assert_refused(gw_world_draw_burning_flames(scene.world, 0, flames, 2, &count, &error),
                       GW_ERROR_SHORT_BUFFER, "capacity");
        gw_burn_state state;
        assert_ok(gw_world_draw_burn_states(scene.world, 1, &state, 1, &count, NULL));
        assert_true(count == 1 && state.burning && state.thing.kind == kind);

        assert_ok((kind == GW_THING_PART ? gw_part_remove : gw_space_remove_body)(scene.space,
                                                                                  crate.id, NULL));
        assert_ok(gw_world_draw_burning_flames(scene.world, 0, NULL, 0, &count, NULL));
        assert_int_equal(count, 0);
    }
    yard_close(&scene);
}

TEST(bad_calls_say_why_and_the_room_of_things_that_are_gone_is_used_again)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_fuels = 2;
    yard scene = {0};
    yard_open(&scene, &config);
    gw_world *world = scene.world;
    gw_thing things[3];
    for (uint32_t i = 0; i < 3; i++) {
        things[i] = yard_thing(&scene, GW_THING_TARGET, 3 * (float)i, 0);
    }
    gw_fuel_params params = GW_FUEL_PARAMS_DEFAULT;
    assert_ok(gw_world_get_fuel(world, things[0], &params, NULL));
    assert_true(params.duration == 0);
    assert_refused(gw_world_ignite(world, things[0], 1, &error), GW_ERROR_NOT_FOUND, "thing");
    yard_fuel(&scene, things[0], 1);
    yard_fuel(&scene, things[1], 1);
    uint64_t hash = gw_world_hash(world);
    params.reach = NAN;
    assert_refused(gw_world_set_fuel(world, things[0], &params, &error), GW_ERROR_INVALID, "reach");
    assert_refused(gw_world_set_fuel(world, things[2], NULL, &error), GW_ERROR_FULL, "max_fuels");
    assert_refused(gw_world_set_fuel(world, (gw_thing){9, 1}, NULL, &error), GW_ERROR_INVALID,
                   "thing");
    assert_refused(gw_world_extinguish(world, things[0], -1, &error), GW_ERROR_INVALID,
                   "wet_seconds");
    assert_true(gw_world_hash(world) == hash);
    yard_fuel(&scene, yard_character(&scene, 0, 5), 1);
    assert_ok(gw_target_remove(scene.space, things[0].id, NULL));
    assert_refused(gw_world_ignite(world, things[0], 1, &error), GW_ERROR_STALE, "thing");
    yard_fuel(&scene, things[2], 1);
    yard_close(&scene);

    config.systems &= ~(uint32_t)GW_SYSTEM_FIRE;
    scene = (yard){0};
    yard_open(&scene, &config);
    assert_refused(gw_world_set_fuel(scene.world, yard_character(&scene, 0, 0), NULL, &error),
                   GW_ERROR_NOT_FOUND, "systems");
    yard_strike(&scene, NULL, v3(0, 0, 0));
    uint32_t count;
    assert_ok(gw_world_find_hazards(scene.world, &(gw_box){{-9, -9, -9}, {9, 9, 9}}, 9, ALL_TEAMS,
                                    NULL, 0, &count, NULL));
    assert_int_equal(count, 0);
    yard_run(&scene, 1);
    yard_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_thing_catches_burns_for_its_time_and_does_not_burn_twice),
        cmocka_unit_test(fire_passes_along_a_row_of_things_until_a_gap_or_a_wall),
        cmocka_unit_test(a_burning_thing_lights_the_oil_the_wood_and_the_grass_that_it_stands_in),
        cmocka_unit_test(burning_runners_leave_trails_in_one_fire_and_no_damage_stacks),
        cmocka_unit_test(a_burning_character_on_a_route_does_not_flee_from_its_own_fire),
        cmocka_unit_test(a_thing_that_burns_in_flames_takes_the_greater_damage_and_not_the_sum),
        cmocka_unit_test(water_puts_a_runner_out_and_keeps_fire_off_until_it_is_dry),
        cmocka_unit_test(poured_water_smoke_and_the_game_each_put_out_any_kind_of_thing),
        cmocka_unit_test(
            a_fire_for_enemies_lights_props_and_enemies_but_no_ally_and_a_bound_holds_through_things),
        cmocka_unit_test(a_character_whose_fuel_renews_burns_again_but_not_from_its_own_trail),
        cmocka_unit_test(flames_are_drawn_on_the_shape_and_follow_it_between_ticks),
        cmocka_unit_test(bad_calls_say_why_and_the_room_of_things_that_are_gone_is_used_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
