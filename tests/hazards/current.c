/* What a strike does: current through water and metal, and the fires that it lights. */
#include "yard.h"

static gw_ribbon_vertex vertices[40000];

static gw_chain_id cast(const yard *scene, gw_vec3 from, gw_target_id first, uint32_t hops,
                        uint32_t teams)
{
    gw_chain_params params = GW_CHAIN_PARAMS_DEFAULT;
    params.hops = hops;
    params.teams = teams;
    gw_chain_id chain;
    gw_bolt_end hand = {place_point(&scene->at, from), 0};
    assert_ok(gw_lightning_chain(gw_world_lightning(scene->world), &params, NULL, &hand, first,
                                 &chain, NULL));
    return chain;
}

static gw_target_id stand(const yard *scene, uint32_t kind, float x, float z)
{
    return yard_target_of(scene, yard_thing(scene, kind, x, z));
}

static void add_strip(test_mesh *mesh, uint8_t material, float from, float to)
{
    mesh->material = material;
    mesh_quad(mesh, v3(from, 0, -2), v3(from, 0, 2), v3(to, 0, 2), v3(to, 0, -2));
}

TEST(of_two_puddles_a_metre_apart_only_the_one_that_is_struck_shocks)
{
    gw_random random = random_seeded(16);
    for (uint32_t seed = 0; seed < test_rounds(60, 2000); seed++) {
        yard scene = {.at = placement_seeded(seed)};
        yard_open(&scene, NULL);
        float radius = random_range(&random, 1.5f, 4);
        float x = random_range(&random, -9, 9);
        yard_pour(&scene, GW_LIQUID_WATER, v3(x - radius - 0.5f, 0, 0), radius);
        yard_pour(&scene, GW_LIQUID_WATER, v3(x + radius + 0.5f, 0, 0), radius);
        uint32_t kind = GW_THING_BODY + seed % 3;
        gw_target_id inside = stand(&scene, kind, x - 1.1f, 0);
        gw_target_id other = stand(&scene, kind, x + 0.9f, 0);
        gw_target_id ashore = stand(&scene, GW_THING_CHARACTER, x - radius - 0.5f, radius + 0.7f);
        gw_target_id above = yard_target(&scene, v3(x - radius, 0.7f, 0), 1).id;
        yard_strike(&scene, NULL, v3(x - 2 * radius + 0.2f, 0, 0));
        yard_run(&scene, 1.5f);
        expect(yard_damage(&scene, inside, GW_CAUSE_CURRENT) == 30, "seed %u: no shock", seed);
        assert_int_equal(yard_first(&scene, GW_EVENT_DAMAGE, inside, ANY)->tick, 0);
        expect(yard_damage(&scene, other, ANY) == 0, "seed %u: the other puddle shocks", seed);
        expect(yard_damage(&scene, ashore, ANY) + yard_damage(&scene, above, ANY) == 0, "seed %u",
               seed);
        assert_true(scene.seen[0].type == GW_EVENT_BOLT && scene.seen[1].type == GW_EVENT_CURRENT);
        yard_close(&scene);
    }
}

TEST(current_runs_from_water_through_metal_and_up_a_fence_and_lights_the_oil_at_its_end)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        bool is_joined = seed % 4 < 2;
        yard scene = {.at = placement_seeded(seed)};
        add_strip(&scene.mesh, STONE, -5, 0);
        add_strip(&scene.mesh, METAL, 0, 20);
        mesh_quad(&scene.mesh, v3(10, 0, 2), v3(14, 0, 2), v3(14, 3, 2), v3(10, 3, 2));
        add_strip(&scene.mesh, STONE, 20, 30);
        yard_open(&scene, NULL);
        yard_pour(&scene, GW_LIQUID_WATER, v3(is_joined ? -1.2f : -2.8f, 0, 0), 1.5f);
        yard_pour(&scene, GW_LIQUID_OIL, v3(22, 0, 0), 2.5f);
        gw_target_id victim = stand(&scene, GW_THING_CHARACTER, -2, 0);
        gw_target_id on_plate = stand(&scene, GW_THING_CHARACTER, 17, 1);
        gw_target_id on_fence = yard_target(&scene, v3(12, 2.2f, 1.7f), 1).id;
        gw_target_id in_oil = stand(&scene, GW_THING_CHARACTER, 23.5f, 0);
        gw_target_id ally = yard_target(&scene, v3(19.6f, 0.3f, 0), 2).id;
        gw_chain_id chain = cast(&scene, v3(-4, 2, 0), victim, 1, 1);
        yard_run(&scene, 2);
        assert_true(yard_damage(&scene, victim, ANY) == 40);
        assert_near(yard_damage(&scene, on_plate, GW_CAUSE_CURRENT), is_joined ? 40 : 0, 0);
        assert_near(yard_damage(&scene, on_fence, GW_CAUSE_CURRENT), is_joined ? 40 : 0, 0);
        assert_true(yard_damage(&scene, ally, ANY) == 0);
        const gw_event *burn = yard_first(&scene, GW_EVENT_DAMAGE, in_oil, GW_CAUSE_FIRE);
        assert_int_equal(burn != NULL, is_joined);
        if (burn) {
            gw_fire_state fire;
            assert_ok(gw_fire_get_state(scene.fire, burn->source, &fire, NULL));
            assert_true(fire.cause == GW_CAUSE_LIGHTNING && fire.cause_source == chain &&
                        fire.teams == 1);
            assert_int_equal(yard_first(&scene, GW_EVENT_DAMAGE, on_plate, ANY)->source, chain);
        }
        yard_close(&scene);
    }
}

TEST(a_struck_puddle_lights_the_oil_that_meets_it_and_not_oil_a_step_away)
{
    gw_random random = random_seeded(7);
    for (uint32_t seed = 0; seed < test_rounds(24, 600); seed++) {
        yard scene = {.at = placement_seeded(seed)};
        yard_open(&scene, NULL);
        float radius = random_range(&random, 1.2f, 3);
        yard_pour(&scene, GW_LIQUID_WATER, v3(0, 0, 0), radius);
        yard_pour(&scene, GW_LIQUID_OIL, v3(radius + 0.6f, 0, 0), 1.2f);
        yard_pour(&scene, GW_LIQUID_OIL, v3(-radius - 2.2f, 0, 0), 1.2f);
        gw_target_id near = stand(&scene, GW_THING_TARGET, radius + 1.2f, 0);
        gw_target_id apart = stand(&scene, GW_THING_TARGET, -radius - 2.2f, 0);
        yard_strike(&scene, NULL, v3(0, 0, 0));
        yard_run(&scene, 1);
        expect(yard_damage(&scene, near, GW_CAUSE_FIRE) > 0, "seed %u: the oil did not catch",
               seed);
        assert_true(yard_damage(&scene, apart, ANY) == 0);
        yard_close(&scene);
    }
}

TEST(a_current_shocks_whoever_steps_in_while_it_lasts_and_nobody_twice)
{
    yard scene = {0};
    yard_open(&scene, NULL);
    yard_pour(&scene, GW_LIQUID_WATER, v3(0, 0, 0), 4);
    gw_target_id crowd[5];
    for (uint32_t i = 0; i < 5; i++) {
        crowd[i] = stand(&scene, GW_THING_CHARACTER, (float)i - 2, 0);
    }
    gw_thing early = yard_character(&scene, -6, 1);
    gw_thing late = yard_character(&scene, -12, 1);
    assert_ok(gw_character_set_velocity(gw_world_jump(scene.world), early.id, v3(4, 0, 0), NULL));
    assert_ok(gw_character_set_velocity(gw_world_jump(scene.world), late.id, v3(4, 0, 0), NULL));
    cast(&scene, v3(3, 3, 0), crowd[4], 3, ALL_TEAMS);
    yard_run(&scene, 4);
    assert_int_equal(yard_count(&scene, GW_EVENT_CURRENT, ANY, ANY), 1);
    for (uint32_t i = 0; i < 5; i++) {
        assert_int_equal(yard_count(&scene, GW_EVENT_DAMAGE, crowd[i], GW_CAUSE_CURRENT), i != 4);
    }
    assert_near(event_time(yard_first(&scene, GW_EVENT_DAMAGE, yard_target_of(&scene, early), ANY)),
                0.5, 0.15);
    assert_true(yard_damage(&scene, yard_target_of(&scene, early), ANY) == 40);
    assert_true(yard_damage(&scene, yard_target_of(&scene, late), ANY) == 0);

    scene.seen_count = 0;
    yard_strike(&scene, NULL, v3(0, 0, 2));
    yard_run(&scene, 0.2f);
    yard_strike(&scene, NULL, v3(0, 0, 2));
    yard_run(&scene, 2);
    assert_true(yard_damage(&scene, crowd[0], ANY) == 60);
    yard_close(&scene);
}

TEST(a_metal_part_carries_its_current_as_it_moves)
{
    yard scene = {0};
    yard_open(&scene, NULL);
    test_mesh plate = {.material = METAL};
    mesh_box(&plate, v3(-2, -0.1f, -1), v3(2, 0, 1));
    gw_level *shape = mesh_level(&plate);
    gw_part_id lift;
    gw_pose pose = yard_pose(&scene, v3(0, 2, 0));
    assert_ok(gw_part_add(scene.space, shape, &pose, &lift, NULL));
    gw_target_id waiting = yard_target(&scene, v3(5, 2.3f, 0), 1).id;
    gw_target_id beneath = stand(&scene, GW_THING_TARGET, 0, 0);
    yard_strike(&scene, NULL, v3(-1, 2, 0));
    for (uint32_t tick = 0; tick < 50; tick++) {
        yard_run(&scene, 1.0f / 60);
        pose.position.x += 0.1f;
        assert_ok(gw_part_set_pose(scene.space, lift, &pose, NULL));
    }
    assert_near(event_time(yard_first(&scene, GW_EVENT_DAMAGE, waiting, GW_CAUSE_CURRENT)), 0.5,
                0.1);
    assert_true(yard_damage(&scene, beneath, ANY) == 0);
    assert_ok(gw_part_remove(scene.space, lift, NULL));
    uint32_t count;
    assert_ok(gw_world_draw_arcs(scene.world, 1, v3(0, 9, 9), NULL, 0, &count, NULL));
    assert_int_equal(count, 0);
    yard_run(&scene, 1);
    yard_close(&scene);
    gw_level_destroy(shape);
    mesh_free(&plate);
}

TEST(the_grass_fire_of_a_chain_for_enemies_spares_the_caster_and_names_the_chain)
{
    yard scene = {0};
    yard_open(&scene, NULL);
    yard_grass(&scene, v3(0, 0, 0), 6);
    gw_target_id caster = stand(&scene, GW_THING_CHARACTER, 0, 0);
    gw_target_id foe = yard_target(&scene, v3(3, 0.9f, 0), 2).id;
    gw_chain_id chain = cast(&scene, v3(0, 1, 0), 0, 5, 2);
    yard_run(&scene, 1);
    gw_fire_state fire;
    const gw_event *burn = yard_first(&scene, GW_EVENT_DAMAGE, foe, GW_CAUSE_FIRE);
    expect(burn, "the grass did not catch");
    assert_ok(gw_fire_get_state(scene.fire, burn->source, &fire, NULL));
    assert_true(fire.cause == GW_CAUSE_LIGHTNING && fire.cause_source == chain);
    yard_run(&scene, 8);
    gw_grass_sample grass;
    assert_ok(gw_grass_sample_at(gw_world_grass(scene.world), v3(0, 0, 0), 0, &grass, NULL));
    assert_true(grass.burnt > 0.5f && yard_damage(&scene, caster, ANY) == 0);
    yard_close(&scene);
}

TEST(a_plain_bolt_lights_grass_and_oil_and_charges_water_unless_it_is_harmless)
{
    for (uint32_t i = 0; i < 9; i++) {
        yard scene = {0};
        yard_open(&scene, NULL);
        if (i % 3 == 2) {
            yard_grass(&scene, v3(0, 0, 0), 4);
        } else {
            yard_pour(&scene, i % 3, v3(0, 0, 0), 3);
        }
        gw_target_id bystander = stand(&scene, GW_THING_CHARACTER, 2, 0);
        gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
        params.harmless = i / 3 == 1;
        params.spared_teams = i / 3 == 2;
        yard_strike(&scene, &params, v3(0, 1, 0));
        yard_run(&scene, 3);
        assert_int_equal(yard_damage(&scene, bystander, ANY) > 0, i < 3);
        uint32_t flames;
        assert_ok(gw_fire_draw_flames(scene.fire, 1, NULL, 0, &flames, NULL));
        assert_int_equal(flames > 0, !params.harmless && i % 3 != GW_LIQUID_WATER);
        yard_close(&scene);
    }
}

TEST(the_rule_turns_current_off_and_a_full_store_says_so_and_drops_the_oldest)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_live_patches = 64;
    yard scene = {0};
    yard_open(&scene, &config);
    yard_pour(&scene, GW_LIQUID_WATER, v3(0, 0, 0), 8);
    gw_target_id near = stand(&scene, GW_THING_CHARACTER, 1, 0);
    gw_target_id far = stand(&scene, GW_THING_CHARACTER, 6, 0);
    yard_strike(&scene, NULL, v3(0, 0, 0));
    yard_strike(&scene, NULL, v3(0, 0, 0));
    yard_run(&scene, 2);
    assert_int_equal(yard_count(&scene, GW_EVENT_FULL, ANY, GW_CAPACITY_LIVE_PATCHES), 2);
    assert_true(yard_damage(&scene, near, ANY) == 60 && yard_damage(&scene, far, ANY) == 0);

    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    rules.lightning_conducts = 0;
    assert_ok(gw_world_set_rules(scene.world, &rules, NULL));
    yard_strike(&scene, NULL, v3(0, 0, 0));
    yard_run(&scene, 1);
    assert_true(yard_damage(&scene, near, ANY) == 60);
    yard_close(&scene);
}

static uint32_t draw_arcs(const yard *scene)
{
    uint32_t count;
    assert_ok(gw_world_draw_arcs(scene->world, 0, v3(0, 30, 1), vertices, 40000, &count, NULL));
    return count;
}

TEST(arcs_play_over_the_whole_puddle_while_it_is_live_and_keep_to_the_flash_limit)
{
    for (uint32_t limited = 0; limited < 2; limited++) {
        yard scene = {0};
        yard_open(&scene, NULL);
        gw_lightning_system_params comfort = GW_LIGHTNING_SYSTEM_PARAMS_DEFAULT;
        comfort.flash_limit = limited ? 3 : 0;
        assert_ok(gw_lightning_system_set_params(gw_world_lightning(scene.world), &comfort, NULL));
        yard_pour(&scene, GW_LIQUID_WATER, v3(0, 0, 0), 3);
        yard_strike(&scene, NULL, v3(2, 0, 0));
        uint32_t shapes = 0;
        gw_vec3 last = {0};
        for (uint32_t tick = 0; tick < 60; tick++) {
            yard_run(&scene, 1.0f / 60);
            uint32_t count = draw_arcs(&scene);
            gw_box covered = {vertices[0].position, vertices[0].position};
            for (uint32_t i = 0; i < count; i++) {
                covered = box_union(covered, (gw_box){vertices[i].position, vertices[i].position});
            }
            assert_true(count > 500 && covered.min.x < -2 && covered.min.x > -4 &&
                        covered.max.y < 1.2f);
            shapes += v3_distance(last, vertices[count / 2].position) > 0;
            last = vertices[count / 2].position;
        }
        assert_int_equal(shapes, limited ? 3 : 15);
        yard_run(&scene, 0.1f);
        assert_int_equal(draw_arcs(&scene), 0);
        yard_close(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_two_puddles_a_metre_apart_only_the_one_that_is_struck_shocks),
        cmocka_unit_test(
            current_runs_from_water_through_metal_and_up_a_fence_and_lights_the_oil_at_its_end),
        cmocka_unit_test(a_struck_puddle_lights_the_oil_that_meets_it_and_not_oil_a_step_away),
        cmocka_unit_test(a_current_shocks_whoever_steps_in_while_it_lasts_and_nobody_twice),
        cmocka_unit_test(a_metal_part_carries_its_current_as_it_moves),
        cmocka_unit_test(
            the_grass_fire_of_a_chain_for_enemies_spares_the_caster_and_names_the_chain),
        cmocka_unit_test(a_plain_bolt_lights_grass_and_oil_and_charges_water_unless_it_is_harmless),
        cmocka_unit_test(the_rule_turns_current_off_and_a_full_store_says_so_and_drops_the_oldest),
        cmocka_unit_test(
            arcs_play_over_the_whole_puddle_while_it_is_live_and_keep_to_the_flash_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
