/* The targets of characters, bodies and parts, and what a reporting capacity may not change. */
#include "plot.h"
#include "support/test.h"

static void strike(const plot *place, float x, float y, float z)
{
    gw_bolt_end caster = {plot_point(place, x, y, z), 0};
    assert_ok(
        gw_lightning_chain(gw_world_lightning(place->world), NULL, NULL, &caster, 0, NULL, NULL));
}

TEST(a_character_of_any_height_burns_in_a_floor_fire_as_much_as_any_other)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        float damage[2];
        for (int tall = 0; tall < 2; tall++) {
            plot place = plot_open(seed, NULL, NULL);
            gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
            params.height = tall ? 4.5f + 4 * (float)seed : params.height;
            gw_character_id giant;
            gw_target_id target;
            assert_ok(gw_character_add(gw_world_jump(place.world), &params,
                                       plot_point(&place, 2, 0, 0), v3(1, 0, 0), &giant, NULL));
            assert_ok(gw_world_character_target(place.world, giant, &target, NULL));
            plot_ignite(&place, 0, 0);
            damage[tall] = plot_damage(&place, 180, target, GW_CAUSE_FIRE);
            plot_close(&place);
        }
        assert_true(damage[0] > 40);
        assert_near(damage[1], damage[0], 0.01);
    }
}

TEST(a_long_body_burns_by_the_end_that_lies_in_the_fire)
{
    plot place = plot_open(0, NULL, NULL);
    gw_body_params pole = GW_BODY_PARAMS_DEFAULT;
    pole.extent = v3(24, 0.2f, 0.2f);
    gw_body_id bodies[2];
    gw_target_id targets[2];
    for (int i = 0; i < 2; i++) {
        gw_pose pose = {{19, 0.1f, 0}, {0, sqrtf(0.5f) * (float)i, 0, i ? sqrtf(0.5f) : 1}};
        assert_ok(gw_space_add_body(place.space, &pole, &pose, &bodies[i], NULL));
        assert_ok(gw_world_body_target(place.world, bodies[i], &targets[i], NULL));
    }
    plot_ignite(&place, 0, 0);
    assert_true(plot_damage(&place, 120, targets[0], GW_CAUSE_FIRE) > 10);
    assert_true(plot_damage(&place, 60, targets[1], GW_CAUSE_FIRE) == 0);
    assert_ok(gw_space_remove_body(place.space, bodies[0], NULL));
    assert_refused(gw_target_remove(place.space, targets[0], &error), GW_ERROR_STALE, "target");
    plot_close(&place);
}

TEST(a_part_never_hides_its_own_target_but_hides_any_other)
{
    for (uint32_t seed = 0; seed < 18; seed++) {
        plot place = plot_open(seed / 3, NULL, NULL);
        gw_thing crate = {GW_THING_PART, 0};
        gw_target_id target;
        assert_ok(gw_part_add(place.space, place.crate,
                              &(gw_pose){plot_point(&place, 3, -0.01f, 0), {0, 0, 0, 1}}, &crate.id,
                              NULL));
        assert_ok(gw_target_add(place.space, NULL, plot_point(&place, 3, 0.5f, 0), &target, NULL));
        bool is_own = seed % 3;
        assert_ok(is_own ? gw_target_attach(place.space, target, crate, seed % 3 - 1, NULL)
                         : GW_OK);
        strike(&place, -3, 2, 0);
        assert_near(plot_damage(&place, 5, target, GW_CAUSE_LIGHTNING), is_own ? 40 : 0, 1e-3);
        plot_ignite(&place, 0, 0);
        assert_int_equal(plot_damage(&place, 120, target, GW_CAUSE_FIRE) > 0, is_own);
        plot_close(&place);
    }
}

TEST(the_capacity_for_events_changes_nothing_but_the_report)
{
    uint64_t hashes[2];
    for (int few = 0; few < 2; few++) {
        gw_config config = GW_CONFIG_DEFAULT;
        config.max_events = few ? 16 : config.max_events;
        plot place = plot_open(0, &config, NULL);
        plot_sow(&place, 20, 10);
        for (int i = 0; i < 40; i++) {
            gw_character_id jumper;
            assert_ok(gw_character_add(gw_world_jump(place.world), NULL, v3(-19, 0, (float)i - 20),
                                       v3(1, 0, 0), &jumper, NULL));
            assert_ok(gw_character_jump(gw_world_jump(place.world), jumper, NULL));
            assert_ok(gw_lightning_bolt(gw_world_lightning(place.world), NULL,
                                        &(gw_bolt_end){{18, 9, 0}, 0},
                                        &(gw_bolt_end){{18, 0.2f, (float)i - 20}, 0}, NULL, NULL));
        }
        plot_ignite(&place, 0, 0);
        assert_ok(gw_world_advance(place.world, 3, NULL));
        uint32_t count;
        const gw_event *events = gw_world_events(place.world, &count);
        assert_true(few ? count == 17 && events[16].type == GW_EVENT_FULL &&
                              events[16].subject > 500
                        : count > 500);
        gw_grass_sample edge;
        assert_ok(
            gw_grass_sample_at(gw_world_grass(place.world), v3(18, 0, 17), 0.5f, &edge, NULL));
        assert_true(edge.burnt > 0.9f);
        hashes[few] = gw_world_hash(place.world);
        plot_close(&place);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(the_dynamic_preset_puts_props_in_the_way_and_an_old_struct_takes_only_its_own_rows)
{
    plot place = plot_open(0, NULL, NULL);
    gw_thing prop = {GW_THING_BODY, 0};
    assert_ok(gw_space_add_body(place.space, NULL, &(gw_pose){.rotation.w = 1}, &prop.id, NULL));
    for (uint32_t preset = 0; preset < 2; preset++) {
        gw_rule_params rules = {.size = sizeof rules};
        assert_ok(gw_rule_params_preset(preset, &rules, NULL));
        assert_ok(gw_world_set_rules(place.world, &rules, NULL));
        gw_thing_state state;
        assert_ok(gw_thing_get_state(place.space, prop, &state, NULL));
        assert_int_equal(state.stops, preset * (GW_STOPS_BOTTLES | GW_STOPS_BOLTS | GW_STOPS_SIGHT |
                                                GW_STOPS_WALKERS));
        assert_false(rules.jumps_avoid_fire);
    }
    gw_rule_params old = {.size = offsetof(gw_rule_params, bottles_hit_things)};
    assert_ok(gw_rule_params_preset(GW_PRESET_DYNAMIC, &old, NULL));
    assert_true(old.fire_lights_grass && !old.bottles_hit_things);
    assert_refused(gw_rule_params_preset(2, &old, &error), GW_ERROR_INVALID, "preset");
    plot_close(&place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_of_any_height_burns_in_a_floor_fire_as_much_as_any_other),
        cmocka_unit_test(a_long_body_burns_by_the_end_that_lies_in_the_fire),
        cmocka_unit_test(a_part_never_hides_its_own_target_but_hides_any_other),
        cmocka_unit_test(the_capacity_for_events_changes_nothing_but_the_report),
        cmocka_unit_test(
            the_dynamic_preset_puts_props_in_the_way_and_an_old_struct_takes_only_its_own_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
