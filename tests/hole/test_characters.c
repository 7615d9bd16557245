/* Characters and holes, in a world. */
#include "arena.h"
#include "bots/bots.h"

#include <groundwork/routes.h>
#include <groundwork/world.h>

typedef struct square {
    placement at;
    test_mesh mesh;
    gw_level *level;
    gw_navmesh *navmesh;
    gw_world *world;
    gw_jump_system *jump;
    gw_hole_system *holes;
    uint32_t swallowed, no_routes;
    gw_event last_swallow;
} square;

static void open_square(square *q, uint32_t seed, uint32_t preset)
{
    *q = (square){.at = placement_seeded(seed)};
    mesh_floor(&q->mesh, 30, 0);
    mesh_place(&q->mesh, &q->at);
    q->level = mesh_level(&q->mesh);
    assert_ok(gw_navmesh_create(q->mesh.corners, 6, NULL, 2, NULL, NULL, &q->navmesh, NULL));
    assert_ok(gw_world_create(q->level, q->navmesh, NULL, NULL, &q->world, NULL));
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    assert_ok(gw_rule_params_preset(preset, &rules, NULL));
    assert_ok(gw_world_set_rules(q->world, &rules, NULL));
    q->jump = gw_world_jump(q->world);
    q->holes = gw_world_hole(q->world);
}

static void close_square(square *q)
{
    gw_world_destroy(q->world);
    gw_navmesh_destroy(q->navmesh);
    gw_level_destroy(q->level);
    mesh_free(&q->mesh);
}

static gw_hole_id add_hole(square *q, float radius, float x, float speed)
{
    gw_hole_params params = fixed_hole(radius);
    gw_hole_id hole;
    assert_ok(gw_hole_add(q->holes, &params, place_point(&q->at, v3(x, 0, 0)), &hole, NULL));
    assert_ok(gw_hole_set_velocity(q->holes, hole, place_direction(&q->at, v3(speed, 0, 0)), NULL));
    return hole;
}

static gw_character_id add_character(square *q, const gw_character_params *params, gw_vec3 feet)
{
    gw_character_id id;
    assert_ok(gw_character_add(q->jump, params, place_point(&q->at, feet),
                               place_direction(&q->at, v3(0, 0, 1)), &id, NULL));
    return id;
}

/* All the while, whoever is well under the ground must be inside an opening. */
static void run(square *q, uint32_t ticks)
{
    while (ticks--) {
        assert_ok(gw_world_step(q->world, NULL));
        uint32_t count;
        const gw_event *events = gw_world_events(q->world, &count);
        for (const gw_event *event = events; event < events + count; event++) {
            q->swallowed += event->type == GW_EVENT_SWALLOW_CHARACTER;
            q->no_routes += event->type == GW_EVENT_NO_ROUTE;
            q->last_swallow = event->type == GW_EVENT_SWALLOW_CHARACTER ? *event : q->last_swallow;
        }
        gw_character_state states[32];
        assert_ok(gw_jump_draw_characters(q->jump, 1, states, 32, &count, NULL));
        for (const gw_character_state *state = states; state < states + count; state++) {
            gw_vec3 feet = unplace_point(&q->at, state->position);
            gw_hole_id hole;
            assert_ok(
                gw_hole_find(q->holes, place_point(&q->at, v3(feet.x, 0, feet.z)), &hole, NULL));
            expect(feet.y > -0.05f || (hole && state->in_hole),
                   "it is in solid ground at (%g, %g, %g)", feet.x, feet.y, feet.z);
        }
    }
}

TEST(character_falls_in_whether_it_stands_walks_or_runs)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        square q;
        open_square(&q, seed, GW_PRESET_DYNAMIC);
        float speed = seed % 4 < 2 ? 1.5f : 14;
        gw_hole_id hole = add_hole(&q, 0.8f, -3, seed % 2 ? speed : 0);
        gw_character_id walker = add_character(&q, NULL, v3(0, 0, 0.3f));
        assert_ok(gw_character_set_velocity(
            q.jump, walker, place_direction(&q.at, v3(seed % 2 ? 0 : -speed, 0, 0)), NULL));
        run(&q, 200);
        expect(q.swallowed == 1, "seed %u: it got away", seed);
        assert_true(q.last_swallow.source == hole && q.last_swallow.subject == walker);
        gw_hole_state state;
        assert_ok(gw_hole_get_state(q.holes, hole, &state, NULL));
        assert_near(state.score, 0.6 * 1.8, 1e-5);
        assert_int_equal(gw_character_jump(q.jump, walker, NULL), GW_ERROR_STALE);
        close_square(&q);
    }
}

TEST(small_hole_and_released_rules_are_no_danger)
{
    for (uint32_t preset = 0; preset < 2; preset++) {
        square q;
        open_square(&q, preset, preset);
        gw_hole_id hole = add_hole(&q, preset == GW_PRESET_DYNAMIC ? 0.29f : 2, -3, 1);
        add_character(&q, NULL, v3(0, 0, 0));
        run(&q, 1);
        uint32_t meals;
        assert_ok(gw_hole_find_meals(q.holes, hole, 10, 8, NULL, 0, &meals, NULL));
        run(&q, 400);
        assert_int_equal(q.swallowed + meals, 0);
        close_square(&q);
    }
}

TEST(jump_within_coyote_time_gets_clear_and_a_later_one_does_not)
{
    for (uint32_t wait = 1; wait < 14; wait++) {
        square q;
        open_square(&q, wait, GW_PRESET_DYNAMIC);
        gw_character_id hero = add_character(&q, NULL, v3(0, 0, 0));
        add_hole(&q, 1.5f, 0, 0);
        run(&q, wait);
        assert_ok(gw_character_jump(q.jump, hero, NULL));
        run(&q, 120);
        /* The first tick takes its footing, and 0.12 s is seven more. */
        expect(q.swallowed == (wait > 8), "after %u ticks, %u were swallowed", wait, q.swallowed);
        close_square(&q);
    }
}

TEST(own_controller_is_told_to_let_go)
{
    square q;
    open_square(&q, 2, GW_PRESET_DYNAMIC);
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.own_controller = 1;
    gw_character_id hero = add_character(&q, &params, v3(-4, 0, 0));
    add_hole(&q, 1, 0, 0);
    add_hole(&q, 1, 6, 0);
    gw_character_state state = {0};
    float x = -4;
    /* It hops over the first hole, and walks into the second. */
    for (int tick = 0; tick < 300 && !state.in_hole; tick++) {
        x += 0.05f;
        bool hops = fabsf(x) < 1.5f;
        assert_ok(gw_character_report(q.jump, hero, place_point(&q.at, v3(x, hops ? 0.2f : 0, 0)),
                                      !hops, NULL));
        run(&q, 1);
        assert_ok(gw_character_get_state(q.jump, hero, 1, &state, NULL));
    }
    assert_near(x, 5.6, 0.15);
    run(&q, 60);
    assert_int_equal(q.swallowed, 1);
    close_square(&q);
}

TEST(own_controller_is_told_to_let_go_when_the_crate_under_it_goes_down)
{
    square q;
    open_square(&q, 0, GW_PRESET_DYNAMIC);
    gw_space *space = gw_world_space(q.world);
    gw_body_params prop = GW_BODY_PARAMS_DEFAULT;
    prop.extent = v3(1, 1, 1);
    gw_pose pose = {{0, 0.5f, 0}, {0, 0, 0, 1}};
    gw_thing crate = {GW_THING_BODY, 0};
    assert_ok(gw_space_add_body(space, &prop, &pose, &crate.id, NULL));
    assert_ok(gw_thing_set_stops(space, crate, GW_STOPS_WALKERS, NULL));
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.own_controller = 1;
    gw_character_id hero = add_character(&q, &params, v3(-4, 0, 0));
    add_hole(&q, 1.5f, 0, 0);
    gw_character_state state = {0};
    for (int tick = 0; tick < 50 && !state.in_hole; tick++) {
        pose.position.y -= 0.04f;
        assert_ok(gw_body_set_pose(q.holes, crate.id, &pose, NULL));
        assert_ok(gw_character_report(q.jump, hero, v3_raised(pose.position, 0.5f), 1, NULL));
        assert_ok(gw_world_step(q.world, NULL));
        assert_ok(gw_character_get_state(q.jump, hero, 1, &state, NULL));
    }
    assert_true(state.in_hole && state.position.y < 0);
    close_square(&q);
}

TEST(route_ends_when_a_hole_opens_underfoot)
{
    square q;
    open_square(&q, 1, GW_PRESET_DYNAMIC);
    gw_character_id hero = add_character(&q, NULL, v3(8, 0, 0));
    assert_ok(gw_character_go(q.jump, hero, NULL, place_point(&q.at, v3(8, 0, 20)), NULL));
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.stage_count = 0;
    assert_ok(gw_character_set_params(q.jump, hero, &params, NULL));
    add_hole(&q, 3, 8, 0);
    run(&q, 90);
    assert_true(q.swallowed == 1 && q.no_routes == 1);
    close_square(&q);
}

TEST(game_can_pull_a_character_out)
{
    square q;
    open_square(&q, 0, GW_PRESET_DYNAMIC);
    gw_character_id hero = add_character(&q, NULL, v3(0, 0, 0));
    add_hole(&q, 1, 0, 0);
    for (uint32_t ticks = 3; ticks < 30; ticks += 20) {
        assert_ok(gw_character_set_position(q.jump, hero, v3(0, 0, 0), NULL));
        run(&q, ticks);
        assert_ok(gw_character_set_position(q.jump, hero, v3(5, 0, 0), NULL));
        run(&q, 90);
        assert_int_equal(q.swallowed, 0);
    }
    close_square(&q);
}

TEST(character_crosses_on_a_slab_that_holes_do_not_cut)
{
    gw_level *slab = box_level(v3(-2.5f, -0.1f, -2.5f), v3(2.5f, 0.1f, 2.5f));
    for (uint32_t seed = 0; seed < 6; seed++) {
        square q;
        open_square(&q, seed, GW_PRESET_DYNAMIC);
        gw_space *space = gw_world_space(q.world);
        add_hole(&q, 1.2f, 0, 0);
        gw_pose pose = {place_point(&q.at, v3(0, 0.1f, 0)), {0, 0, 0, 1}};
        gw_body_params prop = GW_BODY_PARAMS_DEFAULT;
        prop.extent = v3(5, 0.2f, 5);
        gw_thing cover = {seed / 2 ? GW_THING_PART : GW_THING_BODY, 0};
        assert_ok(seed / 2 ? gw_part_add(space, slab, &pose, &cover.id, NULL)
                           : gw_space_add_body(space, &prop, &pose, &cover.id, NULL));
        bool is_ground = seed / 2 == 2;
        assert_ok(is_ground ? GW_OK : gw_thing_set_stops(space, cover, GW_STOPS_WALKERS, NULL));
        gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
        params.own_controller = seed % 2;
        gw_character_id hero = add_character(&q, &params, v3(-6, 0, 0));
        gw_character_set_velocity(q.jump, hero, place_direction(&q.at, v3(3, 0, 0)), NULL);
        for (uint32_t tick = 0; tick < 240; tick++) {
            float x = 0.05f * (float)tick - 6;
            gw_character_report(q.jump, hero,
                                place_point(&q.at, v3(x, fabsf(x) < 2.5f ? 0.2f : 0, 0)), 1, NULL);
            run(&q, 1);
        }
        expect(q.swallowed == is_ground, "seed %u: %u were swallowed", seed, q.swallowed);
        close_square(&q);
    }
    gw_level_destroy(slab);
}

TEST(hole_that_shrinks_leaves_nobody_in_solid_ground_and_a_reset_one_gains_nothing)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        square q;
        open_square(&q, seed, GW_PRESET_DYNAMIC);
        gw_hole_id hole = add_hole(&q, 1, 0, 0);
        assert_ok(gw_hole_set_radius(q.holes, hole, 4, NULL));
        run(&q, 120);
        add_character(&q, NULL, v3(3, 0, 0));
        bool has_dropped = seed % 2;
        bool resets = seed / 2 == 2;
        run(&q, has_dropped ? 15 : 2);
        gw_hole_params params = fixed_hole(seed / 2 ? 1 : 0.1f);
        params.growth_time = 0;
        assert_ok(gw_hole_set_params(q.holes, hole, &params, NULL));
        assert_ok(resets ? gw_hole_reset(q.holes, hole, NULL)
                         : gw_hole_set_radius(q.holes, hole, params.radius, NULL));
        run(&q, 90);
        gw_hole_state state;
        assert_ok(gw_hole_get_state(q.holes, hole, &state, NULL));
        assert_int_equal(q.swallowed, has_dropped);
        assert_int_equal(state.swallowed, has_dropped && !resets);
        close_square(&q);
    }
}

static uint64_t hunt(square *q, const gw_hole_id *holes, const gw_character_id *people,
                     uint32_t ticks)
{
    while (ticks--) {
        const bot_opening seen[] = {bot_see_hole(q->holes, holes[0]),
                                    bot_see_hole(q->holes, holes[1])};
        bot_view view = {gw_world_space(q->world), q->holes, seen, 2, gw_world_tick(q->world)};
        for (uint32_t i = 0; i < 2; i++) {
            gw_hole_set_velocity(q->holes, holes[i], bot_hole_velocity(&view, holes[i], 5), NULL);
        }
        for (uint32_t i = 0; i < 20; i++) {
            gw_character_state state;
            if (gw_character_get_state(q->jump, people[i], 1, &state, NULL) == GW_OK) {
                gw_character_set_velocity(
                    q->jump, people[i], bot_pedestrian_velocity(&view, state.position, i, 3), NULL);
            }
        }
        run(q, 1);
    }
    return gw_world_hash(q->world);
}

TEST(bots_catch_pedestrians_and_any_tick_rolls_back)
{
    static uint8_t snapshot[1 << 16];
    square q;
    open_square(&q, 4, GW_PRESET_DYNAMIC);
    gw_hole_id holes[2] = {add_hole(&q, 1, -12, 0), add_hole(&q, 1, 12, 0)};
    gw_character_id people[20];
    for (uint32_t i = 0; i < 20; i++) {
        people[i] = add_character(&q, NULL, v3((float)i - 10, 0, (float)(i % 5) * 3 - 6));
    }
    for (uint32_t round = 0; round < 70; round++) {
        uint32_t size;
        assert_ok(gw_world_save(q.world, snapshot, sizeof snapshot, &size, NULL));
        uint64_t first = hunt(&q, holes, people, 17);
        assert_ok(gw_world_restore(q.world, snapshot, size, NULL));
        assert_int_equal(hunt(&q, holes, people, 17), first);
    }
    /* Each is counted twice. */
    assert_in_range(q.swallowed, 2 * 6, 2 * 20);
    close_square(&q);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(character_falls_in_whether_it_stands_walks_or_runs),
        cmocka_unit_test(small_hole_and_released_rules_are_no_danger),
        cmocka_unit_test(jump_within_coyote_time_gets_clear_and_a_later_one_does_not),
        cmocka_unit_test(own_controller_is_told_to_let_go),
        cmocka_unit_test(own_controller_is_told_to_let_go_when_the_crate_under_it_goes_down),
        cmocka_unit_test(route_ends_when_a_hole_opens_underfoot),
        cmocka_unit_test(game_can_pull_a_character_out),
        cmocka_unit_test(character_crosses_on_a_slab_that_holes_do_not_cut),
        cmocka_unit_test(
            hole_that_shrinks_leaves_nobody_in_solid_ground_and_a_reset_one_gains_nothing),
        cmocka_unit_test(bots_catch_pedestrians_and_any_tick_rolls_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
