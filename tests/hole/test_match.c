/* Teams, ratios, respawns and meals. */
#include "arena.h"
#include "bots/bots.h"

static const gw_vec3 origin = {0, 0, 0};

static uint32_t count_events(const arena *s, uint32_t type)
{
    uint32_t count;
    uint32_t found = 0;
    const gw_event *events = gw_hole_events(s->system, &count);
    for (uint32_t i = 0; i < count; i++) {
        found += events[i].type == type;
    }
    return found;
}

static uint32_t count_cutouts(const arena *s)
{
    uint32_t count;
    assert_ok(gw_hole_draw_cutouts(s->system, 1, NULL, 0, &count, NULL));
    return count;
}

PLACED_TEST(teams_ratio_and_overhang_decide_who_swallows_whom)
{
    static const struct {
        float ratio, overhang, apart;
        uint32_t teams[2];
        uint32_t outranks, swallows;
    } cases[] = {{1, 0, 0.95f, {0, 0}, 1, 1},     {1, 0, 1.05f, {0, 0}, 1, 0},
                 {0, 0, 0, {0, 0}, 1, 1},         {1.9f, 0, 0, {0, 0}, 1, 1},
                 {2.1f, 0, 0, {0, 0}, 0, 0},      {1, 0.5f, 1.95f, {0, 0}, 1, 1},
                 {1, 0.25f, 1.55f, {0, 0}, 1, 0}, {1, 0, 0, {7, 7}, 0, 0},
                 {1, 0, 0, {7, 3}, 1, 1}};
    arena_open_floor(s);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        gw_hole_params params = fixed_hole(2);
        params.swallow_ratio = cases[i].ratio;
        params.swallow_overhang = cases[i].overhang;
        params.team = cases[i].teams[0];
        gw_hole_id large = arena_hole(s, &params, origin);
        params.radius = 1;
        params.team = cases[i].teams[1];
        gw_hole_id small = arena_hole(s, &params, v3(cases[i].apart, 0, 0));
        uint32_t can[2];
        assert_ok(gw_hole_can_swallow(s->system, large, small, &can[0], NULL));
        assert_ok(gw_hole_can_swallow(s->system, small, large, &can[1], NULL));
        arena_tick(s);
        expect(can[0] == cases[i].outranks && !can[1] &&
                   count_events(s, GW_EVENT_SWALLOW_HOLE) == cases[i].swallows,
               "case %zu", i);
        assert_ok(gw_hole_remove(s->system, large, NULL));
        assert_int_equal(gw_hole_remove(s->system, small, NULL),
                         cases[i].swallows ? GW_ERROR_STALE : GW_OK);
    }
}

PLACED_TEST(swallowed_hole_respawns_at_home_small_and_protected_and_keeps_its_score)
{
    arena_open_floor(s);
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.respawn_time = 1;
    params.protection = 2;
    gw_hole_id victim = arena_hole(s, &params, v3(3, 0, 0));
    params = fixed_hole(0.5f);
    arena_hole(s, &params, v3(3, 0, 0));
    arena_run(s, 2);
    gw_hole_state fed = arena_hole_state(s, victim);
    assert_true(fed.swallowed == 1 && fed.radius > 1.05f);

    assert_ok(gw_hole_set_position(s->system, victim, place_point(&s->at, origin), NULL));
    params = fixed_hole(6);
    arena_hole(s, &params, origin);
    arena_tick(s);
    gw_hole_state state = arena_hole_state(s, victim);
    assert_true(state.closed && count_cutouts(s) == 1);
    assert_near(state.respawn_in, 1, 1e-5);
    gw_hole_piece pieces[2 * GW_HOLE_PIECES];
    uint32_t count;
    assert_ok(gw_hole_get_pieces(s->system, pieces, 2 * GW_HOLE_PIECES, &count, NULL));
    assert_true(pieces[0].hole == 0 && pieces[GW_HOLE_PIECES].hole != 0);

    arena_run(s, 1);
    assert_int_equal(count_events(s, GW_EVENT_HOLE_OPENED), 1);
    state = arena_hole_state(s, victim);
    assert_true(!state.closed && state.radius == 1 && state.score == fed.score);
    assert_near(v3_distance(state.position, v3(3, 0, 0)), 0, 0.002);
    assert_near(state.protected_for, 2, 1e-5);
    arena_run(s, 1.95f);
    assert_false(arena_hole_state(s, victim).closed);
    arena_run(s, 0.1f);
    assert_true(arena_hole_state(s, victim).closed);

    assert_refused(gw_hole_respawn(s->system, victim, place_point(&s->at, v3(40, 0, 0)), &error),
                   GW_ERROR_NOT_FOUND, "position");
    assert_ok(gw_hole_respawn(s->system, victim, place_point(&s->at, v3(20, 0, 0)), NULL));
    arena_run(s, 5);
    assert_near(arena_hole_state(s, victim).position.x, 20, 0.002);
    assert_int_equal(count_cutouts(s), 2);
}

PLACED_TEST(grown_hole_goes_back_to_its_first_radius)
{
    arena_open_floor(s);
    gw_hole_id hole = arena_hole(s, NULL, origin);
    gw_hole_params snack = fixed_hole(0.9f);
    for (int at_once = 0; at_once < 2; at_once++) {
        arena_hole(s, &snack, origin);
        arena_run(s, 2);
        assert_true(arena_hole_state(s, hole).radius > 1.15f);
        assert_ok(at_once ? gw_hole_reset(s->system, hole, NULL)
                          : gw_hole_set_radius(s->system, hole, 1, NULL));
        assert_true((arena_hole_state(s, hole).radius == 1) == at_once);
        arena_run(s, 2);
        gw_hole_state state = arena_hole_state(s, hole);
        assert_true(state.radius == 1 && (state.score == 0) == at_once &&
                    (state.swallowed == 0) == at_once);
    }
    assert_refused(gw_hole_set_radius(s->system, hole, 0, &error), GW_ERROR_INVALID, "radius");
}

HOSTED_TEST(falling_tower_goes_at_once_when_its_hole_shrinks_round_it_or_is_reset)
{
    arena_open_floor(s);
    gw_hole_params params = fixed_hole(3);
    params.growth_time = 0;
    gw_hole_id hole = arena_hole(s, &params, origin);
    for (uint32_t resets = 0; resets < 2; resets++) {
        assert_ok(gw_hole_reset(s->system, hole, NULL));
        arena_prop *tower = arena_add(s, GW_SHAPE_BOX, v3(3, 6, 3), v3(0, 3, 0));
        while (tower->phase != GW_BODY_FALLING && s->tick < 600) {
            arena_tick(s);
        }
        assert_false(tower->swallowed_by);
        assert_ok(resets ? gw_hole_reset(s->system, hole, NULL)
                         : gw_hole_set_radius(s->system, hole, 0.7f, NULL));
        arena_tick(s);
        assert_int_equal(tower->swallowed_by, hole);
        assert_near(arena_hole_state(s, hole).score, resets ? 0 : 18, 1e-4);
    }
}

PLACED_TEST(meals_are_what_fits_on_the_storey_best_first)
{
    mesh_box(&s->mesh, v3(-9, -0.2f, -9), v3(9, 0, 9));
    mesh_box(&s->mesh, v3(-9, 2.8f, -9), v3(0, 3, 9));
    mesh_floor(&s->mesh, 9, -3);
    mesh_quad(&s->mesh, v3(9, 0, -9), v3(9, 0, 9), v3(19, 5, 9), v3(19, 5, -9));
    arena_open(s);
    gw_hole_params params = fixed_hole(1.1f);
    gw_hole_id hole = arena_hole(s, &params, v3(2, 0, 0));
    params.radius = 0.5f;
    gw_hole_id rival = arena_hole(s, &params, v3(2, 0, 6));
    gw_body_id uphill = arena_crate(s, v3(15, 3, 0))->id;
    gw_body_id near = arena_crate(s, v3(5, 0, 0))->id;
    gw_body_id tree = arena_add_hulls(s, shape_tree(1), &(gw_pose){v3(7, 0, 5), {0, 0, 0, 1}})->id;
    arena_crate(s, v3(-4, 3, 0));
    arena_crate(s, v3(4, -3, 0));
    arena_add(s, GW_SHAPE_BOX, v3(2, 2, 2), v3(6, 1, -5));
    assert_ok(gw_body_set_held(s->system, arena_crate(s, v3(4, 0, 3))->id, 1, NULL));

    gw_meal meals[8];
    uint32_t count;
    assert_ok(gw_hole_find_meals(s->system, hole, 14, 8, meals, 8, &count, NULL));
    assert_int_equal(count, 4);
    assert_true(meals[0].thing.id == tree && meals[1].hole == rival && meals[2].thing.id == near &&
                meals[3].thing.id == uphill);
    assert_near(meals[0].score, 9, 0.01);
    assert_near(meals[2].distance, 3, 0.002);
    assert_ok(gw_hole_find_meals(s->system, hole, 6.5f, 1, meals, 8, &count, NULL));
    assert_true(count == 1 && meals[0].hole == rival);
    assert_refused(gw_hole_find_meals(s->system, hole, 14, 8, meals, 3, &count, &error),
                   GW_ERROR_SHORT_BUFFER, "capacity");
    assert_refused(gw_hole_find_meals(s->system, hole, 14, 0, meals, 8, &count, &error),
                   GW_ERROR_INVALID, "limit");
    assert_refused(gw_hole_find_meals(s->system, hole, NAN, 8, meals, 8, &count, &error),
                   GW_ERROR_INVALID, "range");
}

TEST(bot_clears_a_yard_with_a_wall_in_it)
{
    arena s = {.host = &ode_host};
    mesh_floor(&s.mesh, 14, 0);
    mesh_box(&s.mesh, v3(-0.2f, 0, -5), v3(0.2f, 2, 5));
    arena_open(&s);
    for (uint32_t i = 0; i < 24; i++) {
        uint32_t row = i / 6;
        arena_crate(&s, v3(4 * (float)(i % 6) - 10, 0, 6 * (float)row - 9));
    }
    gw_hole_params params = fixed_hole(0.9f);
    gw_hole_id hole = arena_hole(&s, &params, v3(-4, 0, 0));
    while (s.tick < 60 * TICK_RATE && s.swallow_count < s.prop_count) {
        bot_opening opening = bot_see_hole(s.system, hole);
        bot_view view = {s.space, s.system, &opening, 1, s.tick};
        assert_ok(gw_hole_set_velocity(s.system, hole, bot_hole_velocity(&view, hole, 5), NULL));
        arena_tick(&s);
    }
    assert_int_equal(s.swallow_count, s.prop_count);
    arena_close(&s);
}

TEST(bot_soon_swallows_a_car_that_only_just_fits_and_bridges_the_opening)
{
    for (uint32_t start = 0; start < 4; start++) {
        arena s = {.host = &ode_host};
        arena_open_floor(&s);
        arena_add(&s, GW_SHAPE_BOX, v3(3.8f, 1, 1.7f), v3(0, 0.5f, 0));
        gw_hole_params params = fixed_hole(1.03f);
        params.suction = 12;
        gw_hole_id hole = arena_hole(&s, &params, v3((float)start - 3, 0, (float)start - 1));
        while (s.tick < 8 * TICK_RATE && !s.swallow_count) {
            bot_opening opening = bot_see_hole(s.system, hole);
            bot_view view = {s.space, s.system, &opening, 1, s.tick};
            assert_ok(
                gw_hole_set_velocity(s.system, hole, bot_hole_velocity(&view, hole, 4), NULL));
            arena_tick(&s);
        }
        expect(s.swallow_count, "start %u: it is still there", start);
        arena_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(teams_ratio_and_overhang_decide_who_swallows_whom),
        cmocka_unit_test(swallowed_hole_respawns_at_home_small_and_protected_and_keeps_its_score),
        cmocka_unit_test(grown_hole_goes_back_to_its_first_radius),
        cmocka_unit_test(falling_tower_goes_at_once_when_its_hole_shrinks_round_it_or_is_reset),
        cmocka_unit_test(meals_are_what_fits_on_the_storey_best_first),
        cmocka_unit_test(bot_clears_a_yard_with_a_wall_in_it),
        cmocka_unit_test(bot_soon_swallows_a_car_that_only_just_fits_and_bridges_the_opening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
