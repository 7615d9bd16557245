/* Bodies that are not boxes or balls, and bodies that a hole outruns, on every host. */
#include "arena.h"
#include "support/levels.h"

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

static float hill_height(gw_vec3 at, float rise)
{
    return rise * (sinf(0.45f * at.x + 1) + cosf(0.37f * at.z));
}

static void mesh_hills(test_mesh *mesh, float rise)
{
    for (int x = -20; x < 20; x++) {
        for (int z = -20; z < 20; z++) {
            gw_vec3 c[4] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}};
            for (int i = 0; i < 4; i++) {
                c[i] = v3_add(c[i], v3((float)x, 0, (float)z));
                c[i].y = hill_height(c[i], rise);
            }
            mesh_quad(mesh, c[0], c[1], c[2], c[3]);
        }
    }
}

/* Of its highest point, above those hills. */
static float height_shown(const arena_prop *prop, float rise)
{
    float highest = -INFINITY;
    for (uint32_t i = 0; i < prop->surface_count; i++) {
        gw_vec3 point = pose_to_world(&prop->placed, prop->surface[i]);
        highest = max_f(highest, point.y - hill_height(point, rise));
    }
    return highest;
}

static arena_prop *lay_beam(arena *s, gw_random *random, float height)
{
    gw_vec3 extent = random_point_in(random, (gw_box){v3(3, 0.2f, 0.2f), v3(6, 0.5f, 0.6f)});
    arena_prop *beam = arena_add(s, GW_SHAPE_BOX, extent, v3(0, height + extent.y / 2, 0));
    arena_settle(s, 4);
    return beam;
}

static void steer_toward(arena *s, gw_hole_id hole, gw_vec3 aim, float speed)
{
    gw_vec3 way = v3_sub(aim, arena_hole_state(s, hole).position);
    float pace = min_f(5, speed / max_f(hypotf(way.x, way.z), 1e-3f));
    arena_steer(s, hole, pace * way.x, pace * way.z);
}

/* Plays a scene of one beam on each host in turn. Most runs must swallow it. */
static void play_beams(void (*scene)(arena *s, uint32_t seed))
{
    uint32_t swallowed = 0;
    uint32_t rounds = test_rounds(60, 1500);
    for (uint32_t seed = 0; seed < rounds; seed++) {
        arena s = {.host = hosts[seed % HOST_COUNT]};
        scene(&s, seed);
        swallowed += s.props[0].swallowed_by != 0;
        arena_close(&s);
    }
    assert_true(swallowed > rounds / 2);
}

static void chase_under_ceiling(arena *s, uint32_t seed)
{
    gw_random random = random_seeded(seed);
    float ceiling = random_range(&random, 1.8f, 4);
    mesh_box(&s->mesh, v3(-35, ceiling, -35), v3(35, ceiling + 0.3f, 35));
    arena_open_floor(s);
    arena_prop *beam = lay_beam(s, &random, 0);
    gw_hole_params params = fixed_hole(random_range(&random, 0.6f, 2.5f));
    params.suction = 10 * (float)random_below(&random, 3);
    gw_hole_id hole = arena_hole(s, &params, v3(-6, 0, 0.2f));
    float speed = random_range(&random, 0.5f, 4);
    for (int tick = 0; tick < 900 && !beam->swallowed_by; tick++) {
        steer_toward(s, hole, beam->position, speed);
        arena_tick(s);
        float over = height_shown(beam, 0) - ceiling;
        expect(over < DEEPEST_SKIM, "seed %u: it is %g m into the ceiling", seed, over);
    }
    expect(beam->deepest_outside < DEEPEST_SKIM, "seed %u: it cut %g m into solid ground", seed,
           beam->deepest_outside);
}

TEST(beam_is_neither_stood_on_end_nor_lifted_through_a_low_ceiling)
{
    play_beams(chase_under_ceiling);
}

static void drive_off_over_hills(arena *s, uint32_t seed)
{
    gw_random random = random_seeded(seed);
    float rise = random_range(&random, 0.3f, 1.1f);
    mesh_hills(&s->mesh, rise);
    arena_open(s);
    arena_prop *beam = lay_beam(s, &random, 2.1f * rise);
    gw_hole_params params = fixed_hole(random_range(&random, 0.5f, 1.2f));
    params.suction = 8;
    gw_hole_id hole = arena_hole(s, &params, v3(-4, hill_height(v3(-4, 0, 0), rise), 0));
    for (int tick = 0; tick < 600 && beam->phase < GW_BODY_FALLING; tick++) {
        steer_toward(s, hole, beam->position, 5);
        arena_tick(s);
    }
    float heading = random_range(&random, 0, 2 * GW_PI);
    arena_steer(s, hole, 5 * cosf(heading), 5 * sinf(heading));
    for (int tick = 0; tick < 300 && !beam->swallowed_by; tick++) {
        arena_tick(s);
    }
    expect(!beam->swallowed_by || height_shown(beam, rise) < 0, "seed %u: %g m of it still showed",
           seed, height_shown(beam, rise));
    expect(beam->deepest_outside < DEEPEST_SKIM_ON_HILLS, "seed %u: it cut %g m into a hill", seed,
           beam->deepest_outside);
}

TEST(beam_neither_vanishes_nor_digs_in_when_its_hole_drives_off_over_hills)
{
    play_beams(drive_off_over_hills);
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
        cmocka_unit_test(beam_is_neither_stood_on_end_nor_lifted_through_a_low_ceiling),
        cmocka_unit_test(beam_neither_vanishes_nor_digs_in_when_its_hole_drives_off_over_hills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
