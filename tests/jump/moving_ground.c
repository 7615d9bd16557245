/* Lifts, platforms and doors. Each test runs turned, mirrored and far from the origin. */
#include "base/maths.h"
#include "yard.h"

#define PLACEMENTS 4u
#define TICK (1.0f / 60)

static float slack(const yard *scene)
{
    return 0.002f + 4 * safe_margin(scene->at.shift);
}

/* Two banks at height 0 with a chasm from x = 0 to x = `width`, and its bed 20 m down. */
static void open_chasm(yard *scene, uint32_t seed, float width)
{
    *scene = (yard){.at = placement_seeded(seed)};
    mesh_pad(&scene->mesh, -5, -3, 0, 3, 0);
    mesh_pad(&scene->mesh, width, -3, width + 5, 3, 0);
    yard_open(scene);
}

static void open_floor(yard *scene, uint32_t seed)
{
    scene->at = placement_seeded(seed);
    mesh_floor(&scene->mesh, 5, 0);
    yard_open(scene);
}

TEST(lift_carries_its_rider_up_and_down_and_only_a_rider)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene = {.allows_overlap = true};
        open_floor(&scene, seed);
        yard_part *lift = yard_add_box(&scene, v3(3, 0.2f, 3), v3(0, 0, 0));
        gw_character_params params = rider();
        gw_character_id on = yard_enter(&scene, &params, v3(0.5f, 0.1f, 0));
        gw_character_id off = yard_enter(&scene, NULL, v3(-0.5f, 0.1f, 0));
        for (uint32_t tick = 1; tick <= 240; tick++) {
            float height = 6 * TICK * (float)min_u(tick, 240 - tick);
            yard_move(&scene, lift, v3(0, height, 0), 0);
            yard_step(&scene, 1);
            assert_at(yard_feet(&scene, on), v3(0.5f, height + 0.1f, 0), slack(&scene));
            assert_int_equal(yard_state(&scene, on).part, lift->id);
            assert_true(yard_feet(&scene, off).y < 1);
        }
        yard_close(&scene);
    }
}

TEST(lift_that_rises_just_beside_the_feet_pushes_the_body_aside)
{
    for (uint32_t seed = 0; seed < 3 * PLACEMENTS; seed++) {
        yard scene = {0};
        open_floor(&scene, seed);
        yard_part *lift = yard_add_box(&scene, v3(3, 0.2f, 3), v3(0, -0.2f, 0));
        gw_character_params params = rider();
        gw_character_id id = yard_enter(&scene, &params, v3(1.51f + 0.002f * (float)seed, 0, 0));
        for (uint32_t tick = 1; tick <= 30; tick++) {
            yard_move(&scene, lift, v3(0, 4 * TICK * (float)tick - 0.2f, 0), 0);
            yard_step(&scene, 1);
        }
        assert_at(yard_feet(&scene, id), v3(1.81f, 0, 0), 0.03);
        yard_close(&scene);
    }
}

TEST(lift_that_sinks_past_a_ledge_does_not_draw_its_rider_into_it)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene = {0};
        mesh_box(&scene.mesh, v3(0, 0, -2), v3(2, 1.5f, 2));
        open_floor(&scene, seed);
        yard_part *lift = yard_add_box(&scene, v3(3, 0.2f, 3), v3(0, 1.45f, 0));
        gw_character_params params = rider();
        gw_character_id id = yard_enter(&scene, &params, v3(-0.08f, 1.55f, 0));
        for (uint32_t tick = 1; tick <= 100; tick++) {
            yard_move(&scene, lift, v3(0, 1.45f - 0.01f * (float)tick, 0), 0);
            yard_step(&scene, 1);
        }
        assert_at(yard_feet(&scene, id), v3(-0.3f, 0.55f, 0), 0.05);
        yard_close(&scene);
    }
}

TEST(lid_that_comes_down_on_a_jump_does_not_press_the_feet_into_the_floor)
{
    for (uint32_t seed = 0; seed < 4 * PLACEMENTS; seed++) {
        yard scene = {0};
        open_floor(&scene, seed);
        yard_part *lid =
            yard_add_box(&scene, v3(30, 0.2f, 30), v3(0, 1.91f + 0.02f * (float)seed, 0));
        gw_character_params params = rider();
        gw_character_id id = yard_enter(&scene, &params, v3(0, 0, 0));
        assert_ok(gw_character_jump(scene.system, id, NULL));
        for (uint32_t tick = 0; tick < 90; tick++) {
            yard_step(&scene, 1);
            assert_true(yard_feet(&scene, id).y > -0.03f);
            yard_move(&scene, lid, above(yard_part_centre(&scene, lid), seed % 2 ? -0.014f : -0.1f),
                      0);
        }
        assert_false(yard_state(&scene, id).airborne);
        yard_close(&scene);
    }
}

TEST(turntable_turns_its_rider_without_drift)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene = {0};
        open_floor(&scene, seed);
        yard_part *table = yard_add_box(&scene, v3(5, 0.2f, 5), v3(0, 1, 0));
        gw_character_params params = rider();
        gw_character_id id = yard_enter(&scene, &params, v3(2, 1.1f, 0));
        for (uint32_t tick = 1; tick <= 1050; tick++) {
            yard_move(&scene, table, v3(0, 1, 0), (float)tick * GW_PI / 100);
            yard_step(&scene, 1);
        }
        assert_at(yard_feet(&scene, id), v3(0, 1.1f, -2), slack(&scene));
        assert_at(yard_state(&scene, id).facing, place_direction(&scene.at, v3(0, 0, -1)), 0.01);
        yard_close(&scene);
    }
}

TEST(walker_boards_a_ferry_stays_aboard_and_steps_off_at_the_far_bank)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene;
        open_chasm(&scene, seed, 12);
        /* It docks 10 cm from each bank. */
        yard_part *ferry = yard_add_box(&scene, v3(3, 0.4f, 3), v3(1.6f, -0.15f, 0));
        gw_character_params params = rider();
        gw_character_id id = yard_enter(&scene, &params, v3(-2, 0, 0));
        yard_walk(&scene, id, v3(3, 0, 0));
        yard_step(&scene, 180);
        assert_int_equal(yard_state(&scene, id).part, ferry->id);
        assert_near(yard_feet(&scene, id).x, 3.05, 0.08);
        for (uint32_t tick = 1; tick <= 200; tick++) {
            yard_move(&scene, ferry, v3(1.6f + 8.8f * (float)tick / 200, -0.15f, 0), 0);
            yard_step(&scene, 1);
        }
        yard_step(&scene, 60);
        assert_int_equal(yard_state(&scene, id).part, 0);
        assert_true(yard_feet(&scene, id).x > 14);
        assert_int_equal(COUNT(&scene, GW_EVENT_FALL), 0);
        /* Back on the navmesh, it stops at that edge and not at the floor's. */
        yard_step(&scene, 120);
        assert_near(yard_feet(&scene, id).x, 16.75, 0.15);
        yard_close(&scene);
    }
}

TEST(jump_lands_where_a_platform_will_be_even_if_it_then_stops)
{
    for (uint32_t seed = 0; seed < 2 * PLACEMENTS; seed++) {
        yard scene;
        open_chasm(&scene, seed / 2, 30);
        bool stops = seed % 2;
        gw_vec3 at = v3(5, 0.3f, -3.4f);
        gw_vec3 velocity = v3(0, 0.5f, 4);
        yard_part *raft = yard_add_box(&scene, v3(1.5f, 0.2f, 1.5f), at);
        gw_character_params params = rider();
        gw_character_id id = yard_enter(&scene, &params, v3(-1, 0, 0));
        for (uint32_t tick = 0; tick < 80; tick++) {
            at = stops && tick > 25 ? at : v3_mad(at, velocity, TICK);
            yard_move(&scene, raft, at, 0);
            assert_ok(tick == 2 ? gw_character_jump(scene.system, id, NULL) : GW_OK);
            yard_step(&scene, 1);
        }
        assert_int_equal(yard_state(&scene, id).part, raft->id);
        assert_int_equal(COUNT(&scene, GW_EVENT_JUMP_REPLANNED) + COUNT(&scene, GW_EVENT_FALL), 0);
        gw_vec3 aimed = unplace_point(&scene.at, LAST(&scene, GW_EVENT_JUMP).vector);
        assert_near(aimed.z, 0, 0.3);
        assert_true(stops || v3_distance(LAST(&scene, GW_EVENT_LAND).position,
                                         LAST(&scene, GW_EVENT_JUMP).vector) < 0.05);
        yard_close(&scene);
    }
}

TEST(rider_hops_on_a_moving_lift_and_falls_when_it_goes)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene = {0};
        open_floor(&scene, seed);
        gw_vec3 at = v3(-2, 8, 0);
        yard_part *lift = yard_add_box(&scene, v3(2, 0.2f, 2), at);
        gw_character_params params = rider();
        gw_character_id id = yard_enter(&scene, &params, above(at, 0.1f));
        for (uint32_t tick = 0; tick < 90; tick++) {
            at = v3_mad(at, v3(2, seed % 2 ? 2.0f : -2.0f, 0), TICK);
            yard_move(&scene, lift, at, 0);
            assert_ok(tick == 10 ? gw_character_jump_to(scene.system, id,
                                                        yard_state(&scene, id).position, NULL)
                                 : GW_OK);
            yard_step(&scene, 1);
        }
        assert_int_equal(COUNT(&scene, GW_EVENT_LAND), 1);
        assert_int_equal(yard_state(&scene, id).part, lift->id);
        gw_vec3 feet = yard_feet(&scene, id);
        yard_remove(&scene, lift);
        yard_step(&scene, 1);
        assert_int_equal(COUNT(&scene, GW_EVENT_FALL), 1);
        assert_near(LAST(&scene, GW_EVENT_FALL).duration, sqrtf(2 * feet.y / 15), 0.01);
        yard_step(&scene, 90);
        assert_at(yard_feet(&scene, id), v3(feet.x, 0, feet.z), slack(&scene));
        assert_near(LAST(&scene, GW_EVENT_LAND).amount, sqrtf(2 * feet.y * 15), 0.1);
        yard_close(&scene);
    }
}

TEST(door_pushes_at_any_speed_and_stops_at_the_wall)
{
    const float speeds[] = {0.5f, 4, 30, 150};
    for (uint32_t i = 0; i < 4 * PLACEMENTS; i++) {
        yard scene = {0};
        mesh_box(&scene.mesh, v3(3, 0, -5), v3(3.2f, 3, 5));
        open_floor(&scene, i / 4);
        yard_part *door = yard_add_box(&scene, v3(0.05f, 2.5f, 8), v3(-2, 1.25f, 0));
        gw_character_params params = rider();
        gw_character_id id = yard_enter(&scene, &params, v3(0, 0, 0));
        for (float x = -2; COUNT(&scene, GW_EVENT_PART_BLOCKED) < 3;) {
            expect(x < 20, "the door was never stopped");
            x = yard_part_centre(&scene, door).x + speeds[i % 4] * TICK;
            yard_move(&scene, door, v3(x, 1.25f, 0), 0);
            yard_step(&scene, 1);
        }
        float gap = 3 - yard_part_centre(&scene, door).x - 0.025f;
        assert_true(gap > 0.57f && gap < 0.65f + speeds[i % 4] * TICK);
        assert_int_equal(LAST(&scene, GW_EVENT_PART_BLOCKED).source, id);
        assert_int_equal(LAST(&scene, GW_EVENT_PART_BLOCKED).subject, door->id);
        yard_close(&scene);
    }
}

TEST(swinging_door_sweeps_one_aside_and_a_ram_pushes_one_off_a_ledge)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene = {0};
        mesh_floor(&scene.mesh, 9, -3);
        open_floor(&scene, seed);
        yard_part *door = yard_add_box(&scene, v3(4, 2, 0.05f), v3(0, 1, 0));
        yard_part *ram = yard_add_box(&scene, v3(1, 2, 2), v3(2.6f, 1, 3.8f));
        gw_character_params params = rider();
        gw_character_id swept = yard_enter(&scene, &params, v3(1, 0, -1));
        gw_character_id rammed = yard_enter(&scene, &params, v3(4, 0, 3.8f));
        for (uint32_t tick = 1; tick <= 120; tick++) {
            yard_move(&scene, door, v3(0, 1, 0), (float)min_u(tick, 10) * GW_PI / 20);
            yard_move(&scene, ram, v3(2.6f + 2 * TICK * (float)min_u(tick, 70), 1, 3.8f), 0);
            yard_step(&scene, 1);
        }
        assert_true(yard_feet(&scene, swept).x < -0.3f);
        assert_near(yard_feet(&scene, rammed).y, -3, slack(&scene));
        assert_int_equal(COUNT(&scene, GW_EVENT_PART_BLOCKED), 0);
        yard_close(&scene);
    }
}

TEST(shutter_stops_on_a_head_and_a_lift_under_a_ceiling)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene = {0};
        mesh_pad(&scene.mesh, 1, -2, 5, 2, 4);
        open_floor(&scene, seed);
        yard_part *shutter = yard_add_box(&scene, v3(2, 1, 2), v3(-3, 3, 0));
        yard_part *lift = yard_add_box(&scene, v3(2, 0.2f, 2), v3(3, 0, 0));
        gw_character_params params = rider();
        yard_enter(&scene, &params, v3(-3, 0, 0));
        yard_enter(&scene, &params, v3(3, 0.1f, 0));
        for (uint32_t tick = 1; tick <= 90; tick++) {
            yard_move(&scene, shutter, v3(-3, 3 - 2 * TICK * (float)tick, 0), 0);
            yard_move(&scene, lift, v3(3, 2 * TICK * (float)tick, 0), 0);
            yard_step(&scene, 1);
        }
        assert_near(yard_part_centre(&scene, shutter).y, 2.32, 0.04);
        assert_near(yard_part_centre(&scene, lift).y, 2.08, 0.04);
        yard_close(&scene);
    }
}

TEST(part_that_touches_a_head_may_still_rise_and_slide)
{
    yard scene = {0};
    open_floor(&scene, 0);
    gw_character_params params = rider();
    yard_enter(&scene, &params, v3(0, 0, 0));
    yard_part *deck = yard_add_box(&scene, v3(4, 0.2f, 4), v3(0, 1.88f, 0));
    for (uint32_t tick = 1; tick <= 40; tick++) {
        yard_move(
            &scene, deck,
            v3(0.01f * (float)min_u(tick, 20), 1.88f + 0.005f * (float)(max_u(tick, 20) - 20), 0),
            0);
        yard_step(&scene, 1);
    }
    assert_int_equal(COUNT(&scene, GW_EVENT_PART_BLOCKED), 0);
    yard_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lift_carries_its_rider_up_and_down_and_only_a_rider),
        cmocka_unit_test(lift_that_rises_just_beside_the_feet_pushes_the_body_aside),
        cmocka_unit_test(lift_that_sinks_past_a_ledge_does_not_draw_its_rider_into_it),
        cmocka_unit_test(lid_that_comes_down_on_a_jump_does_not_press_the_feet_into_the_floor),
        cmocka_unit_test(turntable_turns_its_rider_without_drift),
        cmocka_unit_test(walker_boards_a_ferry_stays_aboard_and_steps_off_at_the_far_bank),
        cmocka_unit_test(jump_lands_where_a_platform_will_be_even_if_it_then_stops),
        cmocka_unit_test(rider_hops_on_a_moving_lift_and_falls_when_it_goes),
        cmocka_unit_test(door_pushes_at_any_speed_and_stops_at_the_wall),
        cmocka_unit_test(swinging_door_sweeps_one_aside_and_a_ram_pushes_one_off_a_ledge),
        cmocka_unit_test(shutter_stops_on_a_head_and_a_lift_under_a_ceiling),
        cmocka_unit_test(part_that_touches_a_head_may_still_rise_and_slide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
