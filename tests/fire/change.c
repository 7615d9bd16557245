/* A level that streams, breaks and moves under a fire. */
#include "fixture.h"

#include <groundwork/snapshot.h>
#include <stdio.h>
#include <string.h>

static uint32_t flames_beyond(const yard *y, float x)
{
    return yard_flames_in(y, v3(x, -1, -50), v3(50, 0.2f, 50));
}

TEST(a_door_that_opens_before_the_fire_gets_there_is_as_good_as_an_open_one)
{
    for (uint32_t i = 0; i < 2 * PLACEMENTS; i++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        mesh_box(&y.mesh, v3(5, 0, -50), v3(5.2f, 14, -1));
        mesh_box(&y.mesh, v3(5, 0, 1), v3(5.2f, 14, 50));
        yard_open(&y, i / 2);
        yard_part *door = yard_box(&y, v3(-0.05f, -0.1f, -1.1f), v3(0.05f, 14, 1.1f));
        gw_fire_params params = pattern_params(i % 2);
        params.seed = 7;
        params.ring_delay = 0.2f;
        yard_burn(&y, &params, v3(0, 0, 0));
        uint32_t always_open = flames_beyond(&y, 5.3f);
        /* It is removed, lifted away, made to stop nothing, or removed too late. */
        for (uint32_t way = 0; way < 4; way++) {
            yard_reset(&y);
            yard_place(&y, door, v3(5.1f, 0, 0), 0);
            yard_ignite(&y, &params, v3(0, 0, 0));
            yard_run(&y, way == 3 ? 2.4f : 0.3f);
            assert_true(yard_forecast(&y, v3(7, 0, 0), 0.3f, 9) < 0);
            if (way == 1) {
                yard_place(&y, door, v3(5.1f, 30, 0), 0);
            } else if (way == 2) {
                assert_ok(gw_thing_set_stops(y.space, (gw_thing){GW_THING_PART, door->id},
                                             GW_STOPS_WALKERS, NULL));
                door->id = 0;
            } else {
                yard_remove(&y, door);
            }
            float told = yard_forecast(&y, v3(7, 0, 0), 0.3f, 9);
            expect(way == 3 ? told < 0 : told > 0 && told < 0.9f, "scene %u, way %u: told %g", i,
                   way, told);
            yard_watch(&y, 4);
            uint32_t beyond = flames_beyond(&y, 5.3f);
            expect(way == 3 ? !beyond : beyond > 0.8 * always_open && beyond < 1.5 * always_open,
                   "scene %u, way %u: %u flames, against %u", i, way, beyond, always_open);
        }
        yard_close(&y);
    }
}

TEST(a_wall_that_breaks_lets_fire_take_the_short_way_and_lights_no_ground_twice)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        yard_open(&y, seed);
        yard_part *wall = yard_box(&y, v3(-0.1f, 0, -5), v3(0.1f, 5, 5));
        yard_place(&y, wall, v3(3, 0, 0), 0);
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.rings = 14;
        yard_ignite(&y, &params, v3(0, 0, 0));
        assert_true(yard_forecast(&y, v3(4.5f, 0, 0), 0, 9) > 0.8f);
        yard_remove(&y, wall);
        yard_step(&y);
        assert_near(yard_forecast(&y, v3(4.5f, 0, 0), 0, 9), 0.33, 0.15);
        yard_watch(&y, 3);
        /* 48 square metres hold 55 flames on open ground. */
        assert_in_range(yard_flames_in(&y, v3(3, 0, -4), v3(9, 0.2f, 4)), 48, 76);
        yard_close(&y);
    }
}

TEST(tiles_burn_as_one_floor_and_one_that_goes_takes_its_flames_and_marks)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 20, 0);
        yard_open(&y, seed);
        yard_tile(&y, 4, seed);
        yard_burn(&y, NULL, v3(0, 0, 0));
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_LIT), 363);
        yard_pour(&y, GW_LIQUID_OIL, v3(15, 0, 0), 1);
        gw_box left = {0};
        for (const test_tile *tile = y.tiles.at; tile < y.tiles.at + y.tiles.count; tile++) {
            bool stays = box_overlaps(tile->square, box_around(place_point(&y.at, v3(1, 0, 1)), 0));
            left = stays ? tile->square : left;
            assert_ok(stays ? GW_OK : gw_tile_remove(y.space, tile->key, NULL));
        }
        yard_step(&y);
        static gw_flame flames[512];
        uint32_t count;
        for (int marks = 0; marks < 2; marks++) {
            assert_ok((marks ? gw_fire_draw_scorches : gw_fire_draw_flames)(y.system, 1, flames,
                                                                            512, &count, NULL));
            assert_in_range(count, 14, 30);
            for (uint32_t i = 0; i < count; i++) {
                assert_true(box_overlaps(left, box_around(flames[i].position, 0.3f)));
            }
        }
        assert_ok(gw_fire_draw_patches(y.system, 1, NULL, NULL, 0, &count, NULL));
        assert_int_equal(count, 0);
        yard_close(&y);
    }
}

TEST(fire_runs_onto_a_tile_that_comes_before_it_reaches_the_edge)
{
    for (uint32_t pattern = 0; pattern < 2; pattern++) {
        yard y = {0};
        mesh_floor(&y.mesh, 15, 0);
        yard_open(&y, 0);
        yard_tile(&y, 16, 1);
        for (int comes = 0; comes < 2; comes++) {
            for (const test_tile *tile = y.tiles.at; tile < y.tiles.at + y.tiles.count; tile++) {
                if (tile->square.min.x >= 0) {
                    assert_ok(comes ? gw_tile_add(y.space, tile->key, tile->level, NULL)
                                    : gw_tile_remove(y.space, tile->key, NULL));
                }
            }
            if (!comes) {
                gw_fire_params params = pattern_params(pattern);
                yard_ignite(&y, &params, v3(-5, 0, 0));
            }
            yard_watch(&y, comes ? 2 : 0.1f);
        }
        assert_true(yard_nearest_flame(&y, v3(4, 0, 0)) < 1);
        yard_close(&y);
    }
}

TEST(a_bottle_breaks_on_a_moving_part_from_the_side_that_it_came_from)
{
    for (uint32_t seed = 0; seed < test_rounds(60, 2000); seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        yard_open(&y, seed);
        gw_random random = random_seeded(seed);
        yard_part *wall = yard_box(&y, v3(0, 0, -4), v3(0, 9, 4));
        float start = random_range(&random, 3, 4), speed = random_range(&random, 0, 40);
        float spin = seed % 2 ? random_range(&random, -3, 3) : 0;
        yard_place(&y, wall, v3(start, 0, 0), 0);
        gw_fire_params params = match_params();
        assert_ok(gw_fire_throw(y.system, &params, place_point(&y.at, v3(0, 3, 0.4f)),
                                place_direction(&y.at, v3(14, 0, 0)), NULL, NULL));
        for (int tick = 1; tick < 30 && !y.log_count; tick++) {
            float seconds = (float)tick / 60;
            yard_place(&y, wall, v3(start - speed * seconds, 0, 0), spin * seconds);
            yard_step(&y);
        }
        const gw_event *broke = &y.log[0], *lit = &y.log[1];
        expect(y.log_count > 1 && broke->type == GW_EVENT_BOTTLE_BREAK &&
                   broke->index == GW_THING_PART && broke->subject == wall->id &&
                   broke->vector.x < 0 && lit->vector.x < 0 && lit->offset >= broke->offset,
               "throw %u", seed);
        yard_close(&y);
    }
}

TEST(a_body_is_in_the_way_of_bottles_and_flames_by_its_mask)
{
    static const uint32_t masks[3] = {GW_STOPS_DEFAULT, GW_STOPS_BOTTLES, GW_STOPS_ALL};
    for (uint32_t i = 0; i < 3; i++) {
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        yard_open(&y, 0);
        gw_body_params params = GW_BODY_PARAMS_DEFAULT;
        params.extent = v3(2, 12, 60);
        gw_thing van = {GW_THING_BODY, 0};
        assert_ok(gw_space_add_body(y.space, &params, &(gw_pose){{5, 6, 0}, {0, 0, 0, 1}}, &van.id,
                                    NULL));
        assert_ok(gw_thing_set_stops(y.space, van, masks[i], NULL));
        assert_ok(gw_fire_throw(y.system, NULL, v3(0, 6, 0), v3(18, 1, 0), NULL, NULL));
        yard_run(&y, 3);
        assert_int_equal(y.log[0].subject, i ? van.id : 0);
        assert_true(i ? fabsf(y.log[0].position.x - 4) < 0.01f : y.log[0].position.x > 15);
        assert_true(yard_count(&y, GW_EVENT_FLAME_LIT) > 300);
        assert_int_equal(flames_beyond(&y, 4.01f) == 0, i == 2);
        yard_close(&y);
    }
}

/* Moves, adds and removes parts, lights fires and pours, all by the seed and the tick alone. */
static void stir(yard *y, uint32_t seed, uint32_t tick)
{
    for (uint32_t i = 0; i < y->part_count; i++) {
        gw_random own = random_seeded(mix_seed(seed, i));
        gw_vec3 home = random_point_in(&own, (gw_box){{-5, 0, -5}, {5, 0, 5}});
        gw_vec3 swing = random_point_in(&own, (gw_box){{-2, 0, -2}, {2, 0.5f, 2}});
        float phase = 0.04f * (float)(i % 3 ? tick : 0);
        bool is_there = mix_seed(seed + i, (tick + 7 * i) / 25) % 3 != 0;
        if (is_there) {
            yard_place(y, &y->parts[i], v3_mad(home, swing, 1 - cosf(phase)),
                       phase * (float)(i % 2));
        } else if (y->parts[i].id) {
            yard_remove(y, &y->parts[i]);
        }
    }
    gw_random random = random_seeded(mix_seed(seed, 1000 + tick));
    gw_vec3 at = place_point(&y->at, random_point_in(&random, (gw_box){{-5, 0.3f, -5}, {5, 1, 5}}));
    gw_fire_params params = pattern_params(random_below(&random, 2));
    params.rings = 6;
    params.duration = 2;
    params.teams = tick + 1;
    if (tick % 40 == 0) {
        gw_fire_ignite(y->system, &params, &(gw_fire_impact){.position = at}, NULL, NULL);
    } else if (tick % 40 == 20) {
        gw_fire_throw(y->system, &params, at, v3_scale(random_direction(&random), 8), NULL, NULL);
    } else if (tick % 20 == 5) {
        gw_fire_pour(y->system, &(gw_pour_params){sizeof(gw_pour_params), tick % 60 == 5, 1, 9, 1},
                     at, NULL);
    }
    yard_watch(y, 1.0f / 60);
}

/* Every flame that burns is within 0.3 m of the level or of a part that is there. */
static void expect_no_flame_on_air(const yard *y)
{
    static gw_flame flames[8192];
    uint32_t count;
    assert_ok(gw_fire_draw_flames(y->system, 1, flames, 8192, &count, NULL));
    for (const gw_flame *flame = flames; flame < flames + count; flame++) {
        double height = fabsf(unplace_point(&y->at, flame->position).y);
        for (const yard_part *part = y->parts; height > 0.3 && part < y->parts + y->part_count;
             part++) {
            gw_pose pose;
            if (gw_part_get_pose(y->space, part->id, &pose, NULL) == GW_OK) {
                gw_vec3 local = pose_to_local(&pose, flame->position);
                height = fmin(height, oracle_distance(part->truth, local, local, 1));
            }
        }
        expect(height <= 0.3, "flame %u is on air", flame->index);
    }
}

TEST(parts_that_move_appear_and_vanish_let_nothing_leak_and_roll_back)
{
    uint32_t rounds = test_rounds(6, 200), flames = 0;
    for (uint32_t seed = 0; seed < rounds; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 30, 0);
        yard_open(&y, seed);
        yard_material(&y, 1, 2, false);
        for (uint32_t i = 0; i < YARD_PARTS; i++) {
            y.mesh.material = i % 2;
            float half = i < 4 ? 0.03f * (float)i : 1;
            yard_box(&y, v3(-half, -0.2f, -2), v3(half, i < 4 ? 3 : 0.4f, 2));
        }
        for (uint32_t first = 0; first < 200; first += 20) {
            snapshot before = yard_save(&y), after[2];
            yard_part parts[YARD_PARTS];
            memcpy(parts, y.parts, sizeof parts);
            for (uint32_t pass = 0; pass < 2; pass++) {
                y.log_count = 0;
                for (uint32_t tick = first; tick < first + 20; tick++) {
                    stir(&y, seed, tick);
                }
                expect_no_flame_on_air(&y);
                after[pass] = yard_save(&y);
                if (!pass) {
                    assert_ok(gw_fire_system_restore(y.system, before.bytes, before.size, NULL));
                    memcpy(y.parts, parts, sizeof parts);
                }
            }
            flames += yard_count(&y, GW_EVENT_FLAME_LIT);
            expect(after[0].size == after[1].size &&
                       !memcmp(after[0].bytes, after[1].bytes, after[0].size),
                   "run %u differs after a rollback to tick %u", seed, first);
            free(before.bytes);
            free(after[0].bytes);
            free(after[1].bytes);
        }
        yard_close(&y);
    }
    printf("%u runs: %u flames\n", rounds, flames);
    assert_true(flames > 400 * rounds);
}

TEST(a_wrapped_ring_of_scorches_keeps_its_order_in_a_larger_capacity)
{
    yard small = {.config = GW_CONFIG_DEFAULT}, large = small;
    small.config.max_scorches = 100;
    mesh_floor(&small.mesh, 50, 0);
    mesh_floor(&large.mesh, 50, 0);
    yard_open(&small, 0);
    yard_open(&large, 0);
    gw_fire_id fire = yard_burn(&small, NULL, v3(0, 0, 0));
    assert_ok(gw_fire_set_user_data(small.system, fire, 0x123456789ull, NULL));
    snapshot saved = yard_save(&small);
    assert_ok(gw_fire_system_restore(large.system, saved.bytes, saved.size, NULL));
    uint64_t user_data;
    assert_ok(gw_fire_get_user_data(large.system, fire, &user_data, NULL));
    assert_int_equal(user_data, 0x123456789ull);
    yard_ignite(&large, NULL, v3(30, 0, 0));
    yard_run(&large, 2);
    static gw_flame marks[512];
    uint32_t count;
    assert_ok(gw_fire_draw_scorches(large.system, 1, marks, 512, &count, NULL));
    assert_int_equal(count, 463);
    for (uint32_t i = 1; i < count; i++) {
        assert_true(marks[i].age <= marks[i - 1].age);
    }
    free(saved.bytes);
    yard_close(&small);
    yard_close(&large);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_that_opens_before_the_fire_gets_there_is_as_good_as_an_open_one),
        cmocka_unit_test(
            a_wall_that_breaks_lets_fire_take_the_short_way_and_lights_no_ground_twice),
        cmocka_unit_test(tiles_burn_as_one_floor_and_one_that_goes_takes_its_flames_and_marks),
        cmocka_unit_test(fire_runs_onto_a_tile_that_comes_before_it_reaches_the_edge),
        cmocka_unit_test(a_bottle_breaks_on_a_moving_part_from_the_side_that_it_came_from),
        cmocka_unit_test(a_body_is_in_the_way_of_bottles_and_flames_by_its_mask),
        cmocka_unit_test(parts_that_move_appear_and_vanish_let_nothing_leak_and_roll_back),
        cmocka_unit_test(a_wrapped_ring_of_scorches_keeps_its_order_in_a_larger_capacity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
