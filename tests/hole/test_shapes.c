/* Bodies that are not boxes or balls, and bodies that a hole outruns, on every host. */
#include "arena.h"

static const gw_vec3 origin = {0, 0, 0};

static arena_prop *stand(arena *s, gw_hulls *hulls, gw_vec3 foot)
{
    return arena_add_hulls(s, hulls, &(gw_pose){foot, {0, 0, 0, 1}});
}

HOSTED_TEST(tree_goes_down_a_hole_that_its_box_would_not)
{
    arena_open_floor(s);
    arena_prop *tree = stand(s, shape_tree(1), v3(0.1f, 0, 0));
    gw_hole_params params = fixed_hole(1.3f);
    gw_hole_id hole = arena_hole(s, &params, origin);
    arena_run(s, 3);
    expect_on(s, tree->swallowed_by == hole, "its centre is at y = %g", tree->position.y);
    assert_near(arena_hole_state(s, hole).score, 2 * 4.5, 0.01);
}

HOSTED_TEST(tree_hangs_by_its_crown_and_is_shaken_off)
{
    arena_open_floor(s);
    arena_prop *tree = stand(s, shape_tree(1), v3(0.15f, 0, 0.1f));
    gw_hole_params params = fixed_hole(0.8f);
    params.tips_large = s->at.mirrored;
    gw_hole_id hole = arena_hole(s, &params, origin);
    expect_on(s, arena_settle(s, 10), "it never rests");
    /* A ball of radius 1 m sits 0.6 m above a rim of 0.8 m. This one has flat faces. */
    gw_vec3 crown = unplace_point(&s->at, pose_to_world(&tree->placed, v3(0, 3.5f, 0)));
    expect_on(s, crown.y > 0.4f && crown.y < 0.62f, "the crown is at y = %g", crown.y);
    expect_on(s, tree->phase_changes == 1, "it changed phase %u times", tree->phase_changes);

    arena_steer(s, hole, 3, 0);
    arena_run(s, 5);
    expect_on(s, arena_settle(s, 15), "it never rests again");
    expect_on(s, !tree->swallowed_by && tree->position.y > 0.85f, "it is at y = %g",
              tree->position.y);
    expect_on(s, tree->position.x < 9, "it was dragged to x = %g", tree->position.x);
    expect_on(s, tree->deepest_outside < DEEPEST_SKIM, "it cut %g m into solid ground",
              tree->deepest_outside);
}

HOSTED_TEST(lamp_post_goes_down_a_small_hole)
{
    arena_open_floor(s);
    arena_prop *post = stand(s, shape_lamp_post(1), origin);
    expect_on(s, arena_settle(s, 3), "it does not stand");
    gw_hole_params params = fixed_hole(0.5f);
    arena_hole(s, &params, origin);
    arena_run(s, 4);
    expect_on(s, post->swallowed_by, "it is at y = %g after phases %#x", post->position.y,
              post->phases);
    expect_on(s, post->deepest_outside < DEEPEST_SKIM, "it cut %g m into solid ground",
              post->deepest_outside);
}

HOSTED_TEST(table_stays_up_on_legs_that_straddle_the_opening)
{
    arena_open_floor(s);
    arena_prop *table = stand(s, shape_table(1), origin);
    gw_hole_params params = fixed_hole(0.45f);
    arena_steer(s, arena_hole(s, &params, v3(-3, 0, 0)), 1, 0);
    arena_run(s, 6);
    expect_on(s, v3_distance(table->start, table->position) < 0.03f && table->phase_changes == 0,
              "it moved to y = %g", table->position.y);
}

HOSTED_TEST(tower_stays_inside_the_opening_of_a_fast_hole)
{
    mesh_tiles(&s->mesh, 10, 9);
    arena_open(s);
    arena_prop *tower = arena_add(s, GW_SHAPE_BOX, v3(10, 30, 10), v3(0, 15, 0));
    gw_hole_params params = fixed_hole(9);
    arena_steer(s, arena_hole(s, &params, v3(-18, 0, 0)), 6, 0);
    arena_run(s, 14);
    /* The rim may trip it, and it then ends on its side. */
    bool lies = fabsf(tower->position.y - 5) < 0.05f && tower->phases >> GW_BODY_TIPPING & 1;
    expect_on(s, tower->swallowed_by || lies, "it is at y = %g after phases %#x", tower->position.y,
              tower->phases);
    expect_on(s, tower->deepest_outside < DEEPEST_SKIM, "it cut %g m into solid ground",
              tower->deepest_outside);
}

HOSTED_TEST(wedged_chest_sinks_inside_the_opening_of_a_hole_that_moves_on)
{
    arena_open_floor(s);
    arena_prop *chest = arena_add(s, GW_SHAPE_BOX, v3(2.4f, 1.1f, 1.1f), v3(0.4f, 0.55f, 0));
    gw_hole_params params = fixed_hole(1);
    params.suction = 20;
    gw_hole_id hole = arena_hole(s, &params, origin);
    for (int tick = 0;
         tick < 300 && !(chest->phases & (1u << GW_BODY_SINKING | 1u << GW_BODY_FALLING)); tick++) {
        arena_tick(s);
    }
    arena_steer(s, hole, 0, 8);
    arena_run(s, 2.5f);
    expect_on(s, chest->swallowed_by, "it is at y = %g after phases %#x", chest->position.y,
              chest->phases);
    expect_on(s, chest->deepest_outside < DEEPEST_SKIM, "it cut %g m into solid ground",
              chest->deepest_outside);
}

HOSTED_TEST(what_still_shows_when_its_hole_is_taken_away_is_swallowed_at_once)
{
    arena_open_floor(s);
    arena_prop *pillar = arena_add(s, GW_SHAPE_BOX, v3(0.5f, 6, 0.5f), v3(0, 3, 0));
    gw_hole_id hole = arena_hole(s, NULL, origin);
    arena_run(s, 0.85f);
    expect_on(s, pillar->phases & 1u << GW_BODY_FALLING && pillar->position.y > -1,
              "it is at y = %g", pillar->position.y);
    assert_ok(gw_hole_remove(s->system, hole, NULL));
    arena_tick(s);
    assert_int_equal(pillar->swallowed_by, hole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tree_goes_down_a_hole_that_its_box_would_not),
        cmocka_unit_test(tree_hangs_by_its_crown_and_is_shaken_off),
        cmocka_unit_test(lamp_post_goes_down_a_small_hole),
        cmocka_unit_test(table_stays_up_on_legs_that_straddle_the_opening),
        cmocka_unit_test(tower_stays_inside_the_opening_of_a_fast_hole),
        cmocka_unit_test(wedged_chest_sinks_inside_the_opening_of_a_hole_that_moves_on),
        cmocka_unit_test(what_still_shows_when_its_hole_is_taken_away_is_swallowed_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
