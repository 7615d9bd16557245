/* A way that a quick search cannot find is searched for over several ticks, and rolls back. */
#include "yard.h"

#include "base/random.h"
#include "base/stream.h"

#include <groundwork/groundwork.h>
#include <string.h>

#define ROOM (1u << 20)
#define HEADER_BYTES 20u

static const gw_vec3 start = {-4, 0, 0};
static const gw_vec3 goal = {8, 0, 0};

/* The character stands in a pen of parts that opens away from its goal. */
static gw_character_id open_pen(yard *scene, uint32_t seed, float tile_size)
{
    *scene = (yard){.at = placement_seeded(seed), .tile_size = tile_size};
    mesh_floor(&scene->mesh, 24, 0);
    yard_open(scene);
    yard_add_box(scene, v3(0.2f, 3, 20), v3(0, 1.5f, 0));
    yard_add_box(scene, v3(12, 3, 0.2f), v3(-6, 1.5f, 10));
    yard_add_box(scene, v3(12, 3, 0.2f), v3(-6, 1.5f, -10));
    return yard_enter(scene, NULL, start);
}

/* Four walls around the start, and a fifth part far away. Returns the wall toward +x. */
static yard_part *shut_in(yard *scene, float side)
{
    *scene = (yard){0};
    mesh_floor(&scene->mesh, 50, 0);
    mesh_floor(&scene->walkable, 50, 0);
    yard_open(scene);
    yard_add_box(scene, v3(1, 1, 1), v3(-45, 0.5f, -45));
    yard_add_box(scene, v3(0.2f, 3, side), v3(-side / 2, 1.5f, 0));
    yard_add_box(scene, v3(side, 3, 0.2f), v3(0, 1.5f, side / 2));
    yard_add_box(scene, v3(side, 3, 0.2f), v3(0, 1.5f, -side / 2));
    return yard_add_box(scene, v3(0.2f, 3, side), v3(side / 2, 1.5f, 0));
}

static void send(const yard *scene, gw_character_id id, gw_vec3 to)
{
    assert_ok(gw_character_go(scene->system, id, NULL, place_point(&scene->at, to), NULL));
}

static uint32_t save(const yard *scene, uint8_t *bytes)
{
    uint32_t size;
    assert_ok(gw_jump_system_save(scene->system, bytes, ROOM, &size, NULL));
    return size;
}

static uint32_t corners_ahead(const yard *scene, gw_character_id id)
{
    uint32_t count;
    assert_ok(gw_character_get_route(scene->system, id, NULL, 0, &count, NULL));
    return count;
}

TEST(way_out_of_a_pen_takes_several_ticks_and_no_step_into_the_dead_end)
{
    for (uint32_t seed = 0; seed < test_rounds(3, 24); seed++) {
        yard scene;
        gw_character_id id = open_pen(&scene, seed, 0);
        send(&scene, id, goal);
        uint32_t ticks = 0;
        for (; !corners_ahead(&scene, id); ticks++) {
            yard_step(&scene, 1);
        }
        assert_in_range(ticks, 3, 30);
        yard_step(&scene, 20);
        assert_true(yard_feet(&scene, id).x < start.x - 0.5f);
        assert_int_equal(yard_finish(&scene, id), GW_EVENT_ARRIVED);
        yard_close(&scene);
    }
}

TEST(chaser_who_is_sent_again_and_again_still_gets_out)
{
    for (uint32_t interval = 1; interval < 30; interval *= 3) {
        yard scene;
        gw_character_id id = open_pen(&scene, interval, 0);
        /* The way is 38 m, which is 570 ticks of walking. */
        for (uint32_t tick = 0; tick < 800; tick++) {
            if (tick % interval == 0) {
                send(&scene, id, v3(goal.x, 0, sinf((float)tick / 60)));
            }
            yard_step(&scene, 1);
        }
        expect(v3_distance(yard_feet(&scene, id), goal) < 2, "sent every %u ticks, it is at x %g",
               interval, yard_feet(&scene, id).x);
        yard_close(&scene);
    }
}

TEST(a_way_is_found_from_every_place_that_hugs_a_wall_or_its_end)
{
    gw_random random = random_seeded(6);
    for (uint32_t seed = 0; seed < test_rounds(3, 30); seed++) {
        yard scene;
        open_pen(&scene, seed, 0);
        for (uint32_t i = 0; i < 60; i++) {
            float gap = random_range(&random, 0.402f, 0.5f);
            float angle = random_range(&random, 0, GW_PI);
            gw_vec3 from = i % 3
                               ? v3(random_range(&random, -12, -1), 0, i % 2 ? gap - 10 : -gap - 10)
                               : v3(-12 - gap * sinf(angle), 0, gap * cosf(angle) - 10);
            gw_route_info info;
            assert_ok(gw_jump_find_route(scene.system, NULL, NULL, NULL, NULL,
                                         place_point(&scene.at, from), place_point(&scene.at, goal),
                                         &info, NULL));
            expect(info.outcome == GW_ROUTE_COMPLETE, "seed %u has no way from (%g, %g)", seed,
                   from.x, from.z);
        }
        yard_close(&scene);
    }
}

TEST(order_in_a_shut_pen_ends_however_long_its_searches_take_while_the_level_changes)
{
    for (uint32_t side = 16; side < 80; side += test_rounds(4, 1)) {
        yard scene;
        shut_in(&scene, (float)side);
        gw_character_id id = yard_enter(&scene, NULL, v3((float)side / 2 - 1, 0, 0));
        send(&scene, id, v3(48, 0, 0));
        for (uint32_t tick = 0; tick < 400 && yard_state(&scene, id).going; tick++) {
            yard_move(&scene, &scene.parts[0], v3(-45, 0.5f, -45), 0.01f * (float)tick);
            yard_step(&scene, 1);
        }
        expect(COUNT(&scene, GW_EVENT_NO_ROUTE) == 1, "in a pen of %u m it never ends", side);
        yard_close(&scene);
    }
}

TEST(wall_that_goes_during_the_search_is_noticed)
{
    for (uint32_t tick = 1; tick < 24; tick += 3) {
        yard scene;
        yard_part *wall = shut_in(&scene, 60);
        gw_character_id id = yard_enter(&scene, NULL, v3(29, 0, 0));
        send(&scene, id, v3(35, 0, 0));
        yard_step(&scene, tick);
        yard_remove(&scene, wall);
        assert_int_equal(yard_finish(&scene, id), GW_EVENT_ARRIVED);
        yard_close(&scene);
    }
}

/* A gap lies between the pen and the goal. */
static gw_character_id open_pen_by_a_gap(yard *scene)
{
    *scene = (yard){0};
    mesh_box(&scene->mesh, v3(-24, -1, -24), v3(2, 0, 24));
    mesh_box(&scene->mesh, v3(5, -1, -24), v3(24, 0, 24));
    yard_open(scene);
    yard_add_box(scene, v3(0.2f, 30, 20), v3(0, 15, 0));
    yard_add_box(scene, v3(12, 30, 0.2f), v3(-6, 15, 10));
    yard_add_box(scene, v3(12, 30, 0.2f), v3(-6, 15, -10));
    return yard_enter(scene, NULL, start);
}

TEST(chaser_takes_the_jump_on_a_long_way_and_an_order_on_foot_does_not_inherit_it)
{
    yard scene;
    gw_character_id id = open_pen_by_a_gap(&scene);
    for (uint32_t tick = 0; tick < 900; tick++) {
        send(&scene, id, v3(goal.x, 0, sinf((float)tick / 60)));
        yard_step(&scene, 1);
    }
    assert_true(v3_distance(yard_feet(&scene, id), goal) < 2);
    assert_int_equal(COUNT(&scene, GW_EVENT_LAND), 1);
    yard_close(&scene);

    gw_route_params on_foot = GW_ROUTE_PARAMS_DEFAULT;
    on_foot.jumps = 0;
    for (uint32_t tick = 1; tick < 12; tick += 2) {
        id = open_pen_by_a_gap(&scene);
        send(&scene, id, goal);
        yard_step(&scene, tick);
        assert_int_equal(yard_go(&scene, id, &on_foot, goal), GW_EVENT_NO_ROUTE);
        assert_int_equal(COUNT(&scene, GW_EVENT_JUMP), 0);
        yard_close(&scene);
    }
}

TEST(peer_that_restores_at_each_tick_of_a_search_stays_equal)
{
    static uint8_t own[ROOM], peers[ROOM];
    yard scene, peer;
    gw_character_id id = open_pen(&scene, 1, 16);
    open_pen(&peer, 1, 16);
    send(&scene, id, goal);
    /* Neither a question nor more memory for searches may disturb it. */
    gw_route_params vast = GW_ROUTE_PARAMS_DEFAULT;
    for (uint32_t tick = 0; tick < 30; tick++) {
        assert_ok(gw_jump_system_restore(peer.system, own, save(&scene, own), NULL));
        gw_route_info info;
        vast.budget += 1000;
        assert_ok(
            gw_jump_find_route(peer.system, NULL, NULL, NULL, &vast, start, goal, &info, NULL));
        yard_step(&scene, 1);
        assert_ok(gw_jump_step(peer.system, NULL));
        uint32_t size = save(&scene, own);
        assert_int_equal(save(&peer, peers), size);
        assert_memory_equal(own, peers, size);
    }
    yard_close(&peer);
    yard_close(&scene);
}

TEST(search_outlives_a_larger_budget_and_a_tile_that_goes)
{
    yard scene;
    gw_character_id id = open_pen(&scene, 0, 16);
    send(&scene, id, goal);
    yard_step(&scene, 2);
    gw_route_params vast = GW_ROUTE_PARAMS_DEFAULT;
    vast.budget *= 4;
    gw_character_id other = yard_enter(&scene, NULL, v3(20, 0, 20));
    assert_ok(gw_character_go(scene.system, other, &vast, v3(20, 0, 20), NULL));
    yard_step(&scene, 1);
    assert_int_equal(corners_ahead(&scene, id), 0);
    for (uint32_t i = 0; i < scene.tiles.count; i++) {
        assert_ok(gw_jump_remove_tile(scene.system, scene.tiles.at[i].key, NULL));
    }
    for (uint32_t i = scene.tiles.count; i--;) {
        assert_ok(
            gw_jump_add_tile(scene.system, scene.tiles.at[i].key, scene.tile_navmeshes[i], NULL));
    }
    assert_int_equal(yard_finish(&scene, id), GW_EVENT_ARRIVED);
    yard_close(&scene);
}

TEST(damaged_search_is_refused_or_runs_on)
{
    static uint8_t good[ROOM], bad[ROOM];
    yard scene;
    gw_character_id id = open_pen(&scene, 0, 0);
    send(&scene, id, goal);
    uint32_t idle_size = save(&scene, good);
    yard_step(&scene, 2);
    uint32_t size = save(&scene, good);
    assert_true(size > idle_size + 4096);
    gw_random random = random_seeded(1);
    uint32_t refused = 0;
    uint32_t rounds = test_rounds(150, 5000);
    for (uint32_t round = 0; round < rounds; round++) {
        memcpy(bad, good, size);
        uint32_t word = round % 3 ? random_below(&random, 200) - 1 : random_below(&random, ~0u);
        size_t at = idle_size + 4 * (size_t)random_below(&random, (size - idle_size) / 4);
        memcpy(bad + at, &word, sizeof word);
        gw_write_u64(&(gw_writer){.buffer = bad + HEADER_BYTES - 8, .capacity = 8},
                     gw_hash_stored(bad + HEADER_BYTES, size - HEADER_BYTES));
        refused += gw_jump_system_restore(scene.system, bad, size, NULL) != GW_OK;
        for (uint32_t tick = 0; tick < 10; tick++) {
            assert_ok(gw_jump_step(scene.system, NULL));
        }
    }
    assert_in_range(refused, rounds / 5, rounds * 4 / 5);
    yard_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(way_out_of_a_pen_takes_several_ticks_and_no_step_into_the_dead_end),
        cmocka_unit_test(a_way_is_found_from_every_place_that_hugs_a_wall_or_its_end),
        cmocka_unit_test(chaser_who_is_sent_again_and_again_still_gets_out),
        cmocka_unit_test(
            order_in_a_shut_pen_ends_however_long_its_searches_take_while_the_level_changes),
        cmocka_unit_test(wall_that_goes_during_the_search_is_noticed),
        cmocka_unit_test(
            chaser_takes_the_jump_on_a_long_way_and_an_order_on_foot_does_not_inherit_it),
        cmocka_unit_test(peer_that_restores_at_each_tick_of_a_search_stays_equal),
        cmocka_unit_test(search_outlives_a_larger_budget_and_a_tile_that_goes),
        cmocka_unit_test(damaged_search_is_refused_or_runs_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
