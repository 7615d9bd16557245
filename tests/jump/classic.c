/* The classic jump's numbers, and every row of its table. */
#include "arena.h"

static void open_field(arena *scene)
{
    mesh_floor(&scene->mesh, 30, 0);
    arena_start(scene, NULL);
}

/* A home pad around the origin and another, in `area`, that starts at `z`. */
static void open_two_pads(arena *scene, float x, float z, uint8_t area)
{
    mesh_floor(&scene->mesh, 60, 0);
    mesh_pad(&scene->walkable, -0.5f, -0.5f, 0.5f, 0.5f, 0);
    scene->walkable.material = area;
    mesh_pad(&scene->walkable, x, z, x + 1, z + 1, 0);
    arena_start(scene, NULL);
}

TEST(first_jump_covers_6_m_in_0_857_s_and_peaks_at_1_378_m)
{
    arena scene = {0};
    open_field(&scene);
    arena_press(&scene);
    gw_event jump = LAST(&scene, GW_EVENT_JUMP);
    assert_int_equal(jump.tick, 0);
    assert_int_equal(jump.index, 1);
    assert_int_equal(jump.subject, GW_JUMP_DIRECT);
    assert_at(jump.position, v3(0, 0, 0), 0);
    assert_at(jump.vector, v3(0, 0, 6), 0);
    assert_near(jump.duration, 6.0 / 7, 1e-6);
    for (uint32_t tick = 1; tick < 52; tick++) {
        float t = (float)tick / 60;
        assert_at(arena_feet(&scene), v3(0, 7.5f * t * (6.0f / 7 - t), 7 * t), 1e-5);
        arena_step(&scene, 1);
    }
    gw_event land = LAST(&scene, GW_EVENT_LAND);
    assert_near(land.tick / 60.0 + land.offset, 6.0 / 7, 1e-6);
    assert_at(land.position, v3(0, 0, 6), 0);
    assert_near(land.amount, 7.5 * 6 / 7, 1e-5);
    gw_arc arc = arena_state(&scene).arc;
    gw_vec3 peak;
    assert_ok(gw_arc_get_position(&arc, arc.duration / 2, &peak, NULL));
    assert_near(peak.y, 1.378, 0.0005);
    arena_close(&scene);
}

TEST(first_jump_is_the_same_anywhere)
{
    for (uint32_t seed = 1; seed < 7; seed++) {
        arena scene = {.at = placement_seeded(seed)};
        open_field(&scene);
        arena_press(&scene);
        assert_near(arena_land(&scene), 1.378, 0.002);
        assert_at(arena_feet(&scene), v3(0, 0, 6), 0.002);
        arena_close(&scene);
    }
}

TEST(second_jump_goes_10_m_from_where_the_body_is_at_9_m_a_second)
{
    arena scene = {0};
    open_field(&scene);
    arena_press(&scene);
    arena_step(&scene, 29);
    gw_vec3 from = arena_feet(&scene);
    arena_press(&scene);
    gw_event jump = LAST(&scene, GW_EVENT_JUMP);
    assert_int_equal(jump.index, 2);
    assert_at(jump.position, from, 0);
    assert_at(jump.vector, v3(0, 0, 13.5f), 1e-5);
    assert_near(jump.duration, hypot(10, from.y) / 9, 1e-5);

    arena_press(&scene);
    assert_int_equal(COUNT(&scene, GW_EVENT_JUMP), 2);
    assert_int_equal(LAST(&scene, GW_EVENT_JUMP_REFUSED).index, GW_REASON_NO_STAGE);
    arena_land(&scene);
    assert_at(arena_feet(&scene), jump.vector, 0);
    arena_step(&scene, 30);
    assert_int_equal(COUNT(&scene, GW_EVENT_JUMP), 2);
    assert_int_equal(COUNT(&scene, GW_EVENT_LAND), 1);
    arena_close(&scene);
}

TEST(first_press_searches_5_m_and_turns_to_its_landing)
{
    arena scene = {0};
    open_two_pads(&scene, 4.9f, 6, 0);
    arena_press(&scene);
    assert_at(arena_state(&scene).arc.to, v3(4.9f, 0, 6), 1e-5);
    assert_at(arena_state(&scene).facing, v3_unit_or(v3(4.9f, 0, 6), v3(0, 0, 0)), 1e-5);
    arena_close(&scene);
}

TEST(first_press_that_finds_nothing_hops_in_place_for_0_6_s)
{
    /* One pad is too far from the aim, and the other is in another area. */
    for (uint8_t area = 0; area < 2; area++) {
        arena scene = {0};
        open_two_pads(&scene, area ? 0 : 5.1f, 6, area);
        assert_int_equal(arena_preview(&scene).outcome, GW_JUMP_IN_PLACE);
        assert_int_equal(arena_preview(&scene).reason, GW_REASON_NO_NAVMESH);
        arena_press(&scene);
        assert_near(arena_state(&scene).arc.duration, 0.6, 1e-6);
        assert_near(arena_land(&scene), 0.675, 0.001);
        assert_at(arena_feet(&scene), v3(0, 0, 0), 0);
        assert_at(arena_state(&scene).facing, v3(0, 0, 1), 0);
        arena_close(&scene);
    }
}

TEST(landing_under_4_m_away_is_a_hop_that_keeps_its_facing)
{
    arena scene = {0};
    open_two_pads(&scene, 1, 2, 0);
    arena_press(&scene);
    assert_at(arena_state(&scene).arc.to, v3(1, 0, 3), 1e-5);
    assert_near(arena_state(&scene).arc.duration, 0.6, 1e-6);
    assert_at(arena_state(&scene).facing, v3(0, 0, 1), 0);
    arena_step(&scene, 9);
    arena_press(&scene);
    assert_int_equal(LAST(&scene, GW_EVENT_JUMP).subject, GW_JUMP_DIRECT);
    assert_near(arena_state(&scene).arc.duration, 0.8, 1e-6);
    assert_at(arena_state(&scene).facing, v3(0, 0, 1), 0);
    arena_close(&scene);
}

TEST(second_press_searches_every_area_within_12_m)
{
    arena scene = {0};
    open_two_pads(&scene, 0, 19, 7);
    gw_stage_params row = {.size = sizeof row};
    assert_ok(gw_character_get_stage(scene.system, scene.hero, 2, &row, NULL));
    assert_true(row.search_radius == 5 && row.wide_search_radius == 12);
    arena_press(&scene);
    arena_step(&scene, 9);
    arena_press(&scene);
    arena_land(&scene);
    assert_at(arena_feet(&scene), v3(0, 0, 19), 1e-5);
    arena_close(&scene);
}

TEST(second_press_that_finds_nothing_hops_to_the_first_landing_in_0_8_s)
{
    arena scene = {0};
    open_two_pads(&scene, 0, 6, 0);
    arena_press(&scene);
    arena_step(&scene, 29);
    assert_ok(gw_character_set_facing(scene.system, scene.hero, v3(1, 0, 0), NULL));
    gw_stage_params row = {.size = sizeof row};
    assert_ok(gw_character_get_stage(scene.system, scene.hero, 2, &row, NULL));
    row.distance = 14;
    assert_ok(gw_character_set_stage(scene.system, scene.hero, 2, &row, NULL));
    arena_press(&scene);
    assert_int_equal(LAST(&scene, GW_EVENT_JUMP).subject, GW_JUMP_IN_PLACE);
    assert_near(LAST(&scene, GW_EVENT_JUMP).duration, 0.8, 1e-6);
    assert_at(arena_state(&scene).facing, v3(1, 0, 0), 0);
    arena_land(&scene);
    assert_at(arena_feet(&scene), v3(0, 0, 6), 0);
    arena_close(&scene);
}

TEST(no_jump_starts_within_0_1_s_of_landing)
{
    arena scene = {0};
    open_field(&scene);
    arena_press(&scene);
    arena_land(&scene);
    while (COUNT(&scene, GW_EVENT_JUMP) == 1) {
        arena_press(&scene);
    }
    assert_int_equal(LAST(&scene, GW_EVENT_JUMP).tick, (uint32_t)ceil((6.0 / 7 + 0.1) * 60));
    assert_int_equal(LAST(&scene, GW_EVENT_JUMP_REFUSED).index, GW_REASON_RECOVERING);
    arena_close(&scene);
}

TEST(same_presses_give_the_same_arc_at_any_tick_rate)
{
    const uint32_t rates[] = {30, 60, 165};
    gw_arc arcs[3];
    for (uint32_t i = 0; i < 3; i++) {
        arena scene = {.config = GW_CONFIG_DEFAULT};
        scene.config.tick_rate = rates[i];
        open_field(&scene);
        arena_press(&scene);
        arena_step(&scene, rates[i] * 2 / 5 - 1);
        arena_press(&scene);
        arcs[i] = arena_state(&scene).arc;
        assert_near(arena_land(&scene), 3.096, 0.005);
        gw_event land = LAST(&scene, GW_EVENT_LAND);
        assert_near((double)land.tick / rates[i] + land.offset, 0.4 + arcs[0].duration, 1e-5);
        assert_at(land.position, arcs[0].to, 1e-5);
        arena_close(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(first_jump_covers_6_m_in_0_857_s_and_peaks_at_1_378_m),
        cmocka_unit_test(first_jump_is_the_same_anywhere),
        cmocka_unit_test(second_jump_goes_10_m_from_where_the_body_is_at_9_m_a_second),
        cmocka_unit_test(first_press_searches_5_m_and_turns_to_its_landing),
        cmocka_unit_test(first_press_that_finds_nothing_hops_in_place_for_0_6_s),
        cmocka_unit_test(landing_under_4_m_away_is_a_hop_that_keeps_its_facing),
        cmocka_unit_test(second_press_searches_every_area_within_12_m),
        cmocka_unit_test(second_press_that_finds_nothing_hops_to_the_first_landing_in_0_8_s),
        cmocka_unit_test(no_jump_starts_within_0_1_s_of_landing),
        cmocka_unit_test(same_presses_give_the_same_arc_at_any_tick_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
