/* Each rule between mechanics, with its switch on and off. */
#include "base/vec.h"
#include "support/mesh.h"
#include "support/test.h"

#include <groundwork/groundwork.h>

/* A floor 60 m wide that is all navmesh, with a wall of no thickness across it at z = -10. */
typedef struct yard {
    gw_level *level;
    gw_navmesh *navmesh;
    gw_world *world;
    gw_event seen[40000];
    uint32_t seen_count;
} yard;

static yard *yard_open(const gw_rule_params *rules, bool with_grass)
{
    yard *made = calloc(1, sizeof *made);
    test_mesh mesh = {0};
    mesh_floor(&mesh, 30, 0);
    assert_ok(gw_navmesh_create(mesh.corners, 6, NULL, 2, NULL, NULL, &made->navmesh, NULL));
    mesh_quad(&mesh, v3(-30, 0, -10), v3(30, 0, -10), v3(30, 6, -10), v3(-30, 6, -10));
    made->level = mesh_level(&mesh);
    mesh_free(&mesh);
    assert_ok(gw_world_create(made->level, made->navmesh, NULL, NULL, &made->world, NULL));
    assert_ok(gw_world_set_rules(made->world, rules, NULL));
    gw_field_id field;
    if (with_grass) {
        assert_ok(gw_grass_scatter(gw_world_grass(made->world), NULL,
                                   &(gw_box){{-15, -1, -15}, {15, 1, 15}}, &field, NULL));
    }
    return made;
}

static void yard_close(yard *place)
{
    gw_world_destroy(place->world);
    gw_navmesh_destroy(place->navmesh);
    gw_level_destroy(place->level);
    free(place);
}

static void run(yard *place, double seconds)
{
    assert_ok(gw_world_advance(place->world, seconds, NULL));
    uint32_t count;
    const gw_event *events = gw_world_events(place->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_not_equal(events[i].type, GW_EVENT_FULL);
        place->seen[place->seen_count++] = events[i];
    }
}

static const gw_event *last_seen(const yard *place, uint32_t type)
{
    for (uint32_t i = place->seen_count; i-- > 0;) {
        if (place->seen[i].type == type) {
            return &place->seen[i];
        }
    }
    return NULL;
}

static gw_grass_sample grass_at(yard *place, float x, float z)
{
    gw_grass_sample sample;
    assert_ok(gw_grass_sample_at(gw_world_grass(place->world), v3(x, 0, z), 0, &sample, NULL));
    assert_true(sample.tuft_count > 0);
    return sample;
}

static void ignite(yard *place, float x, float z, uint32_t rings)
{
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.rings = rings;
    assert_ok(gw_fire_ignite(gw_world_fire(place->world), &params,
                             &(gw_fire_impact){.position = {x, 0, z}}, NULL, NULL));
}

static gw_character_id add_character(yard *place, float x, float z)
{
    gw_character_id id;
    assert_ok(
        gw_character_add(gw_world_jump(place->world), NULL, v3(x, 0, z), v3(1, 0, 0), &id, NULL));
    return id;
}

static gw_body_id add_crate(yard *place, float x, float z)
{
    gw_body_id id;
    assert_ok(gw_body_add(gw_world_hole(place->world), NULL, &(gw_pose){{x, 0.5f, z}, {0, 0, 0, 1}},
                          &id, NULL));
    return id;
}

static gw_hole_id add_hole(yard *place, float x, float z, float radius)
{
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.radius = radius;
    gw_hole_id id;
    assert_ok(gw_hole_add(gw_world_hole(place->world), &params, v3(x, 0, z), &id, NULL));
    return id;
}

/* Runs the block that follows with `on` 0 and then 1, in a yard that has that rule so. */
#define WITH_RULE(rule, with_grass) \
    for (gw_rule_params rules = GW_RULE_PARAMS_DEFAULT, *once = &rules; once; once = NULL) \
        for (uint32_t on = 0; on < 2; on++) \
            for (yard *place = (rules.rule = on, yard_open(&rules, with_grass)); place; \
                 yard_close(place), place = NULL)

TEST(fire_burns_all_the_grass_on_its_side_of_a_wall_and_goes_out)
{
    WITH_RULE(fire_lights_grass, true)
    {
        ignite(place, 0, 0, 1);
        run(place, 40);
        float burnt = 0;
        for (int x = -14; x <= 14; x++) {
            for (int z = -9; z <= 14; z++) {
                burnt += grass_at(place, (float)x, (float)z).burnt / (29 * 24);
            }
            assert_true(grass_at(place, (float)x, -10.6f).burnt == 0);
        }
        assert_near(burnt, on, 0.02);
        uint32_t burning;
        assert_ok(gw_fire_draw_flames(gw_world_fire(place->world), 1, NULL, 0, &burning, NULL));
        assert_int_equal(burning, 0);
    }
}

TEST(a_grass_fire_runs_with_the_wind)
{
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    rules.wind = v3(5, 0, 0);
    yard *place = yard_open(&rules, true);
    ignite(place, 0, 0, 1);
    run(place, 5);
    assert_true(grass_at(place, 10, 0).burnt > 0.5f);
    assert_true(grass_at(place, -5, 0).burnt == 0);
    yard_close(place);
}

TEST(a_strip_mown_ahead_of_a_grass_fire_stops_it)
{
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    for (int round = 0; round < 4; round++) {
        rules.wind = v3(round % 2 ? 8 : 0, 0, 0);
        yard *place = yard_open(&rules, true);
        ignite(place, -6, 0, 1);
        run(place, 0.5);
        for (int z = -99; z <= 160; z++) {
            assert_ok(gw_grass_cut(gw_world_grass(place->world), v3(3, 0, (float)z / 10),
                                   round / 2 ? 0.4f : 1, NULL));
        }
        run(place, 30);
        assert_true(grass_at(place, 1, 0).burnt > 0.5f);
        for (int z = -9; z <= 14; z++) {
            assert_true(grass_at(place, 4.5f, (float)z).burnt == 0);
        }
        yard_close(place);
    }
}

TEST(lightning_lights_grass_where_it_strikes_but_not_from_high_above_or_on_bare_ground)
{
    WITH_RULE(lightning_lights_grass, true)
    {
        const gw_vec3 ends[] = {{25, 0, 0}, {-8, 4, 0}, {8, 0, 0}};
        for (int i = 0; i < 3; i++) {
            assert_null(last_seen(place, GW_EVENT_FLAME_LIT));
            assert_ok(gw_lightning_bolt(gw_world_lightning(place->world), NULL,
                                        &(gw_bolt_end){{0, 9, 0}, 0}, &(gw_bolt_end){ends[i], 0},
                                        NULL, NULL));
            run(place, 4);
        }
        assert_near(grass_at(place, 8, 0).burnt, on, 0.1);
        assert_near(grass_at(place, 9.5f, 0).burnt, on, 0.5);
    }
}

static uint32_t first_struck(yard *place)
{
    place->seen_count = 0;
    assert_ok(gw_lightning_chain(gw_world_lightning(place->world), NULL, NULL,
                                 &(gw_bolt_end){{0, 1, 0}, 0}, 0, NULL, NULL));
    run(place, 0.1);
    const gw_event *hit = last_seen(place, GW_EVENT_CHAIN_HIT);
    return hit ? hit->subject : 0;
}

TEST(lightning_finds_a_character_where_it_has_walked_until_it_is_gone)
{
    WITH_RULE(characters_are_targets, false)
    {
        gw_character_id hero = add_character(place, -20, 0);
        gw_target_id target = 0;
        assert_int_equal(gw_world_character_target(place->world, hero, &target, NULL),
                         on ? GW_OK : GW_ERROR_NOT_FOUND);
        assert_int_equal(first_struck(place), 0);
        assert_ok(gw_character_set_velocity(gw_world_jump(place->world), hero, v3(5, 0, 0), NULL));
        run(place, 3);
        assert_int_equal(first_struck(place), target);
        assert_ok(gw_character_remove(gw_world_jump(place->world), hero, NULL));
        assert_int_equal(first_struck(place), 0);
    }
}

TEST(lightning_finds_a_prop_as_it_comes_moves_and_goes_and_as_the_rule_changes)
{
    WITH_RULE(bodies_are_targets, false)
    {
        gw_body_id crate = add_crate(place, 3, 0);
        assert_int_equal(first_struck(place) != 0, on);
        rules.bodies_are_targets = !on;
        assert_ok(gw_world_set_rules(place->world, &rules, NULL));
        assert_int_equal(first_struck(place) != 0, !on);
        assert_ok(gw_body_remove(gw_world_hole(place->world), crate, NULL));
        crate = add_crate(place, 25, 0);
        assert_int_equal(first_struck(place), 0);
        assert_ok(gw_body_set_pose(gw_world_hole(place->world), crate,
                                   &(gw_pose){{0, 0.5f, 4}, {0, 0, 0, 1}}, NULL));
        gw_target_id target = 0;
        gw_world_body_target(place->world, crate, &target, NULL);
        assert_int_equal(first_struck(place), target);
    }
}

TEST(a_walker_leaves_a_trail)
{
    WITH_RULE(characters_press_grass, true)
    {
        gw_character_id hero = add_character(place, -5, 0);
        assert_ok(gw_character_set_velocity(gw_world_jump(place->world), hero, v3(5, 0, 0), NULL));
        run(place, 2);
        assert_near(grass_at(place, 0, 0).pressed, on, 0.25);
        assert_true(grass_at(place, 0, 2).pressed == 0);
    }
}

TEST(a_jump_flattens_only_its_take_off_and_its_landing)
{
    WITH_RULE(landings_press_grass, true)
    {
        gw_character_id hero = add_character(place, 0, 0);
        run(place, 0.2);
        assert_ok(gw_character_jump(gw_world_jump(place->world), hero, NULL));
        run(place, 1.2);
        assert_true(grass_at(place, 0, 0).pressed > 0.5f && grass_at(place, 6, 0).pressed > 0.5f);
        for (int x = 15; x <= 45; x += 5) {
            assert_true(grass_at(place, (float)x / 10, 0).pressed == 0);
        }
        assert_int_equal(grass_at(place, 6, 0.75f).pressed > 0.15f, on);
    }
}

TEST(a_sliding_prop_leaves_a_trail)
{
    WITH_RULE(bodies_press_grass, true)
    {
        gw_body_id crate = add_crate(place, -5, 0);
        for (int tick = 0; tick <= 10; tick++) {
            gw_pose pose = {{(float)tick - 5, 0.5f, 0}, {0, 0, 0, 1}};
            assert_ok(gw_body_set_pose(gw_world_hole(place->world), crate, &pose, NULL));
            run(place, 1.0 / 60);
        }
        run(place, 0.5);
        assert_near(grass_at(place, 0.5f, 0).pressed, on, 0.25);
        assert_true(grass_at(place, 0, 2).pressed == 0);
    }
}

TEST(a_fast_hole_takes_the_grass_on_its_whole_track)
{
    WITH_RULE(holes_take_grass, true)
    {
        gw_hole_id pit = add_hole(place, -8, 0, 1);
        assert_ok(gw_hole_set_velocity(gw_world_hole(place->world), pit, v3(90, 0, 0), NULL));
        run(place, 0.2);
        for (int x = -16; x <= 16; x++) {
            assert_near(grass_at(place, (float)x / 2, 0.4f).cleared, on, 0.05);
            assert_true(grass_at(place, (float)x / 2, 1.8f).cleared == 0);
        }
    }
}

static bool burns(yard *place, float x, float z)
{
    float delay;
    assert_ok(
        gw_fire_forecast_point(gw_world_fire(place->world), v3(x, 0.2f, z), 0.3f, 0, &delay, NULL));
    return delay == 0;
}

TEST(fire_does_not_enter_a_hole_and_a_hole_takes_flames)
{
    WITH_RULE(holes_stop_fire, false)
    {
        add_hole(place, 4, 0, 2);
        ignite(place, 0, 0, 8);
        run(place, 1.5);
        assert_true(burns(place, -4, 0));
        assert_int_equal(burns(place, 4, 0), !on);
        add_hole(place, -4, 0, 2);
        run(place, 1.0 / 60);
        assert_int_equal(burns(place, -4, 0), !on);
        assert_true(burns(place, 0, 4));
    }
}

static float landing_distance_from(yard *place, gw_character_id hero, gw_vec3 spot)
{
    assert_ok(gw_character_jump(gw_world_jump(place->world), hero, NULL));
    run(place, 2);
    const gw_event *landing = last_seen(place, GW_EVENT_LAND);
    expect(landing, "it never landed");
    return v3_distance(landing->position, spot);
}

TEST(a_jump_does_not_land_in_a_hole)
{
    WITH_RULE(jumps_avoid_holes, false)
    {
        add_hole(place, 6, 0, 1.5f);
        float miss = landing_distance_from(place, add_character(place, 0, 0), v3(6, 0, 0));
        assert_true(on ? miss > 1.5f && miss < 4 : miss < 0.01f);
    }
}

TEST(a_jump_can_be_told_to_avoid_fire)
{
    WITH_RULE(jumps_avoid_fire, false)
    {
        ignite(place, 6, 0, 2);
        run(place, 0.1);
        float miss = landing_distance_from(place, add_character(place, 0, 0), v3(6, 0, 0));
        assert_true(on ? miss > 1.5f && miss < 5.5f : miss < 0.01f);
    }
}

TEST(a_body_at_rest_gets_its_target_once_there_is_room)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_targets = 1;
    gw_world *world;
    gw_target_id other;
    gw_body_id body;
    assert_ok(gw_world_create(NULL, NULL, &config, NULL, &world, NULL));
    assert_ok(gw_target_add(gw_world_space(world), NULL, v3(50, 0, 0), &other, NULL));
    assert_ok(gw_body_add(gw_world_hole(world), NULL, &(gw_pose){.rotation.w = 1}, &body, NULL));
    uint32_t count;
    assert_ok(gw_world_step(world, NULL));
    const gw_event *full = gw_world_events(world, &count);
    assert_true(count == 1 && full->type == GW_EVENT_FULL && full->index == GW_CAPACITY_TARGETS);

    assert_ok(gw_target_remove(gw_world_space(world), other, NULL));
    assert_ok(gw_world_step(world, NULL));
    const gw_bolt_end from = {.position = {2, 0, 0}};
    assert_ok(
        gw_lightning_preview(gw_world_lightning(world), NULL, &from, 0, NULL, 0, &count, NULL));
    assert_int_equal(count, 1);
    gw_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fire_burns_all_the_grass_on_its_side_of_a_wall_and_goes_out),
        cmocka_unit_test(a_grass_fire_runs_with_the_wind),
        cmocka_unit_test(a_strip_mown_ahead_of_a_grass_fire_stops_it),
        cmocka_unit_test(
            lightning_lights_grass_where_it_strikes_but_not_from_high_above_or_on_bare_ground),
        cmocka_unit_test(lightning_finds_a_character_where_it_has_walked_until_it_is_gone),
        cmocka_unit_test(lightning_finds_a_prop_as_it_comes_moves_and_goes_and_as_the_rule_changes),
        cmocka_unit_test(a_walker_leaves_a_trail),
        cmocka_unit_test(a_jump_flattens_only_its_take_off_and_its_landing),
        cmocka_unit_test(a_sliding_prop_leaves_a_trail),
        cmocka_unit_test(a_fast_hole_takes_the_grass_on_its_whole_track),
        cmocka_unit_test(fire_does_not_enter_a_hole_and_a_hole_takes_flames),
        cmocka_unit_test(a_jump_does_not_land_in_a_hole),
        cmocka_unit_test(a_jump_can_be_told_to_avoid_fire),
        cmocka_unit_test(a_body_at_rest_gets_its_target_once_there_is_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
