/* Small scenes, each played on every host: turned, mirrored and 5 km out. */
#include "arena.h"

static const gw_vec3 origin = {0, 0, 0};

/* Sends a hole along +x from x = -4 to x = 6, and lets things settle. */
static void pass_by(arena *s, const gw_hole_params *params, float speed)
{
    gw_hole_id hole = arena_hole(s, params, v3(-4, 0, 0));
    arena_steer(s, hole, speed, 0);
    arena_run(s, 10 / speed);
    arena_steer(s, hole, 0, 0);
    arena_run(s, 3);
}

static void put_to_sleep(arena *s)
{
    expect_on(s, arena_settle(s, 6), "the props never sleep");
}

static void expect_unmoved(const arena *s, const arena_prop *prop, float tolerance)
{
    float moved = v3_distance(prop->start, prop->position);
    expect_on(s, !prop->swallowed_by && moved < tolerance, "prop %u moved %g m",
              (unsigned)(prop - s->props), moved);
}

HOSTED_TEST(sleeping_stack_falls_into_a_passing_hole)
{
    arena_open_floor(s);
    for (int i = 0; i < 3; i++) {
        arena_crate(s, v3(0, 0.6f * (float)i, 0));
    }
    put_to_sleep(s);
    gw_hole_params params = fixed_hole(1);
    pass_by(s, &params, 1.5f);
    expect_on(s, s->swallow_count == 3, "%u of 3 fell", s->swallow_count);
}

HOSTED_TEST(crate_falls_when_a_still_hole_grows_under_it)
{
    arena_open_floor(s);
    arena_prop *crate = arena_crate(s, v3(1.2f, 0, 0));
    gw_hole_params params = fixed_hole(0.5f);
    gw_hole_id hole = arena_hole(s, &params, origin);
    put_to_sleep(s);
    params.radius = 1.8f;
    assert_ok(gw_hole_set_params(s->system, hole, &params, NULL));
    arena_run(s, 2);
    expect_on(s, crate->swallowed_by == hole, "the crate is at y = %g", crate->position.y);
}

HOSTED_TEST(held_body_counts_only_once_released_and_sunk)
{
    arena_open_floor(s);
    gw_hole_id hole = arena_hole(s, NULL, origin);
    arena_prop *crate = arena_crate(s, v3(0, 1, 0));
    assert_ok(gw_body_set_held(s->system, crate->id, 1, NULL));
    /* Lowered past the bottom of the shaft, and raised again. */
    for (int tick = -120; tick <= 120; tick++) {
        arena_put(s, crate, v3(0, -3 + (float)abs(tick) / 30, 0));
        arena_tick(s);
    }
    assert_ok(gw_body_set_held(s->system, crate->id, 0, NULL));
    arena_run(s, 0.5f);
    expect_on(s, s->swallow_count == 0, "it counted too early");
    assert_near(arena_hole_state(s, hole).target_radius, 1, 0);
    arena_run(s, 1);
    expect_on(s, crate->swallowed_by == hole, "the crate is at y = %g", crate->position.y);
}

HOSTED_TEST(on_a_hillside_only_the_ball_inside_the_opening_falls)
{
    const float slope = 0.4f;
    mesh_quad(&s->mesh, v3(-9, -9 * slope, -9), v3(-9, -9 * slope, 9), v3(9, 9 * slope, 9),
              v3(9, 9 * slope, -9));
    mesh_box(&s->mesh, v3(-0.5f, -1, 1.05f), v3(-0.25f, 0.4f, 2));
    arena_open(s);
    gw_vec3 ball = v3(0.5f, 0.5f, 0.5f);
    float height = 0.25f * sqrtf(1 + slope * slope);
    arena_prop *inside = arena_add(s, GW_SHAPE_SPHERE, ball, v3(0, height, 0.3f));
    arena_prop *wedged = arena_add(s, GW_SHAPE_SPHERE, ball, v3(0, height, 1.15f));
    gw_hole_params params = fixed_hole(1);
    arena_hole(s, &params, origin);
    arena_run(s, 4);
    expect_on(s, inside->swallowed_by, "the ball inside is at y = %g", inside->position.y);
    /* It may roll a little way along the block. */
    expect_unmoved(s, wedged, 0.25f);
}

HOSTED_TEST(only_the_storey_of_the_hole_opens)
{
    mesh_floor(&s->mesh, 12, -2.2f);
    mesh_box(&s->mesh, v3(-12, -0.1f, -12), v3(12, 0, 12));
    mesh_box(&s->mesh, v3(-12, 2.1f, -12), v3(12, 2.2f, 12));
    arena_open(s);
    arena_prop *below = arena_add(s, GW_SHAPE_BOX, v3(0.8f, 1.6f, 0.8f), v3(0, -1.4f, 0));
    arena_prop *above = arena_crate(s, v3(0, 2.2f, 0));
    arena_prop *level = arena_crate(s, origin);
    put_to_sleep(s);
    gw_hole_params params = fixed_hole(1);
    pass_by(s, &params, 1);
    expect_on(s, level->swallowed_by, "the crate on its storey is at y = %g", level->position.y);
    expect_unmoved(s, below, 0.03f);
    expect_unmoved(s, above, 0.03f);
    expect_on(s, !above->woke, "the storey above was woken");
}

HOSTED_TEST(what_is_too_large_stays_up)
{
    arena_open_floor(s);
    arena_add(s, GW_SHAPE_BOX, v3(1.5f, 1.5f, 1.5f), v3(-1.5f, 0.75f, 0));
    arena_add(s, GW_SHAPE_SPHERE, v3(2.1f, 2.1f, 2.1f), v3(1, 1.05f, 0));
    arena_add(s, GW_SHAPE_CYLINDER, v3(2.1f, 0.5f, 2.1f), v3(4, 0.25f, 0));
    gw_hole_params params = fixed_hole(1);
    pass_by(s, &params, 1);
    for (uint32_t i = 0; i < s->prop_count; i++) {
        expect_unmoved(s, &s->props[i], 0.05f);
    }
}

HOSTED_TEST(large_ball_wedges_and_is_put_back_when_it_may_tip)
{
    arena_open_floor(s);
    arena_prop *ball = arena_add(s, GW_SHAPE_SPHERE, v3(2.4f, 2.4f, 2.4f), v3(0, 1.2f, 0));
    gw_hole_params params = fixed_hole(1);
    params.tips_large = 1;
    arena_hole(s, &params, origin);
    arena_run(s, 1);
    assert_near(ball->position.y, sqrt(1.2 * 1.2 - 1), 0.03);
    arena_run(s, 3);
    assert_near(ball->position.y, 1.2, 0.01);
    expect_on(s, ball->fastest_rise < 2.1f, "it rose at %g m/s", ball->fastest_rise);
}

HOSTED_TEST(rim_leaves_what_rests_beside_it)
{
    arena_open_floor(s);
    arena_crate(s, v3(-2, 0, 1.31f));
    arena_crate(s, v3(0, 0, -1.2f));
    arena_add(s, GW_SHAPE_SPHERE, v3(0.6f, 0.6f, 0.6f), v3(0, 0.3f, 1.1f));
    arena_add(s, GW_SHAPE_CYLINDER, v3(0.6f, 0.6f, 0.6f), v3(2, 0.3f, 1.25f));
    if (s->host != &bullet_groups_host) {
        /* With the ground off it has only the rim under it, and may tip as the hole arrives. */
        arena_add(s, GW_SHAPE_BOX, v3(0.4f, 0.1f, 3.5f), v3(4, 0.05f, 0));
    }
    put_to_sleep(s);
    for (uint32_t i = 0; i < s->prop_count; i++) {
        s->props[i].start = s->props[i].position;
    }
    gw_hole_params params = fixed_hole(1);
    pass_by(s, &params, 4);
    for (uint32_t i = 0; i < s->prop_count; i++) {
        expect_unmoved(s, &s->props[i], 0.03f);
    }
}

HOSTED_TEST(suction_takes_in_a_plank_that_bridges_the_opening)
{
    arena_open_floor(s);
    arena_prop *plank = arena_add(s, GW_SHAPE_BOX, v3(3.5f, 0.15f, 0.4f), v3(0.1f, 0.075f, 0));
    gw_hole_params params = fixed_hole(1);
    gw_hole_id hole = arena_hole(s, &params, origin);
    arena_run(s, 3);
    expect_unmoved(s, plank, 0.03f);
    params.suction = 20;
    assert_ok(gw_hole_set_params(s->system, hole, &params, NULL));
    arena_run(s, 4);
    for (int i = 0; i < 3 && !plank->swallowed_by && plank->phases >> GW_BODY_LIFTING & 1; i++) {
        /* Now and then it wedges and is put back, and the hole has to go after it. */
        assert_ok(gw_hole_set_position(s->system, hole, plank->placed.position, NULL));
        arena_run(s, 4);
    }
    expect_on(s, plank->swallowed_by, "the plank is at (%g, %g, %g), after phases %#x",
              plank->position.x, plank->position.y, plank->position.z, plank->phases);
}

HOSTED_TEST(strong_suction_takes_a_long_wide_box_that_can_never_tip_and_weak_suction_leaves_it)
{
    arena_open_floor(s);
    arena_prop *car = arena_add(s, GW_SHAPE_BOX, v3(3.8f, 1, 1.7f), v3(0.1f, 0.5f, 0));
    gw_hole_params params = fixed_hole(1.03f);
    params.suction = 1;
    gw_hole_id hole = arena_hole(s, &params, origin);
    arena_run(s, 3);
    expect_on(s, !(car->phases >> GW_BODY_SINKING & 1), "it sank at (%g, %g)", car->position.x,
              car->position.z);
    params.suction = 12;
    assert_ok(gw_hole_set_params(s->system, hole, &params, NULL));
    arena_run(s, 4);
    expect_on(s, car->swallowed_by && car->deepest_outside < DEEPEST_SKIM,
              "after phases %#x, it has been %g m in the ground", car->phases,
              car->deepest_outside);
}

HOSTED_TEST(crate_falls_between_two_overlapping_holes)
{
    arena_open_floor(s);
    arena_prop *crate = arena_crate(s, origin);
    gw_hole_params params = fixed_hole(1);
    arena_hole(s, &params, v3(-0.8f, 0, 0));
    arena_hole(s, &params, v3(0.8f, 0, 0));
    arena_run(s, 0.3f);
    assert_near(crate->position.y, 0.3 - 9.81 * 0.3 * 0.3 / 2, 0.05);
    arena_run(s, 1);
    expect_on(s, s->swallow_count == 1, "the crate is at y = %g", crate->position.y);
}

HOSTED_TEST(edges_between_floor_tiles_hold_nothing_up)
{
    mesh_tiles(&s->mesh, 0.5f, 8);
    arena_open(s);
    for (uint32_t shape = 0; shape < 4; shape++) {
        gw_vec3 at = v3(shape % 2 ? 0.55f : -0.45f, 0.6f, shape / 2 ? 0.6f : -0.6f);
        arena_add(s, shape, v3(0.3f, shape == GW_SHAPE_SPHERE ? 0.3f : 1.2f, 0.3f), at);
    }
    gw_hole_params params = fixed_hole(1.4f);
    arena_hole(s, &params, origin);
    arena_run(s, 0.6f);
    for (uint32_t i = 0; i < s->prop_count; i++) {
        assert_near(s->props[i].position.y, 0.6 - 9.81 * 0.6 * 0.6 / 2, 0.07);
    }
}

HOSTED_TEST(half_sunk_crate_is_put_back_when_the_hole_vanishes)
{
    arena_open_floor(s);
    arena_prop *crate = arena_crate(s, origin);
    gw_hole_id hole = arena_hole(s, NULL, origin);
    arena_run(s, 0.2f);
    expect_on(s, crate->position.y < 0.15f, "the crate has not begun to fall");
    assert_ok(gw_hole_remove(s->system, hole, NULL));
    put_to_sleep(s);
    expect_unmoved(s, crate, 0.03f);
    expect_on(s, crate->fastest_rise < 2.1f, "it rose at %g m/s", crate->fastest_rise);
}

HOSTED_TEST(falling_crate_is_swallowed_though_the_hole_leaves)
{
    arena_open_floor(s);
    arena_prop *crate = arena_crate(s, origin);
    gw_hole_id hole = arena_hole(s, NULL, origin);
    arena_run(s, 0.35f);
    assert_ok(gw_hole_set_position(s->system, hole, place_point(&s->at, v3(9, 0, 0)), NULL));
    arena_run(s, 1);
    expect_on(s, crate->swallowed_by == hole, "the crate is at y = %g", crate->position.y);
}

HOSTED_TEST(body_removed_while_it_falls_counts_for_nothing)
{
    arena_open_floor(s);
    arena_prop *crate = arena_crate(s, origin);
    gw_hole_id hole = arena_hole(s, NULL, origin);
    arena_run(s, 0.4f);
    expect_on(s, crate->phases & 1u << GW_BODY_FALLING, "the crate is not falling");
    s->host->remove(s->engine, crate->id);
    crate->removed = true;
    arena_run(s, 1);
    assert_int_equal(s->swallow_count, 0);
    assert_near(arena_hole_state(s, hole).radius, 1, 0);
    assert_refused(gw_body_set_pose(s->system, crate->id, &crate->placed, &error), GW_ERROR_STALE,
                   "body");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleeping_stack_falls_into_a_passing_hole),
        cmocka_unit_test(crate_falls_when_a_still_hole_grows_under_it),
        cmocka_unit_test(held_body_counts_only_once_released_and_sunk),
        cmocka_unit_test(on_a_hillside_only_the_ball_inside_the_opening_falls),
        cmocka_unit_test(only_the_storey_of_the_hole_opens),
        cmocka_unit_test(what_is_too_large_stays_up),
        cmocka_unit_test(large_ball_wedges_and_is_put_back_when_it_may_tip),
        cmocka_unit_test(rim_leaves_what_rests_beside_it),
        cmocka_unit_test(suction_takes_in_a_plank_that_bridges_the_opening),
        cmocka_unit_test(
            strong_suction_takes_a_long_wide_box_that_can_never_tip_and_weak_suction_leaves_it),
        cmocka_unit_test(crate_falls_between_two_overlapping_holes),
        cmocka_unit_test(edges_between_floor_tiles_hold_nothing_up),
        cmocka_unit_test(half_sunk_crate_is_put_back_when_the_hole_vanishes),
        cmocka_unit_test(falling_crate_is_swallowed_though_the_hole_leaves),
        cmocka_unit_test(body_removed_while_it_falls_counts_for_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
