/* Jumps with no character, links, routes and orders, on small levels. */
#include "yard.h"

#include <string.h>

#define PLACEMENTS 4u

static void open_gap(yard *scene, uint32_t seed, float width, float rise)
{
    *scene = (yard){.at = placement_seeded(seed)};
    mesh_box(&scene->mesh, v3(-6, -1, -4), v3(0, 0, 4));
    mesh_box(&scene->mesh, v3(width, rise - 1, -4), v3(width + 6, rise, 4));
    yard_open(scene);
}

static gw_route_info find_route(const yard *scene, const gw_route_params *params, gw_vec3 from,
                                gw_vec3 goal)
{
    gw_route_info info;
    assert_ok(gw_jump_find_route(scene->system, NULL, NULL, NULL, params,
                                 place_point(&scene->at, from), place_point(&scene->at, goal),
                                 &info, NULL));
    info.end = unplace_point(&scene->at, info.end);
    return info;
}

static gw_route_params on_foot(void)
{
    gw_route_params params = GW_ROUTE_PARAMS_DEFAULT;
    params.jumps = 0;
    return params;
}

static gw_link plan_between(const yard *scene, const gw_character_params *body, gw_vec3 from,
                            gw_vec3 to)
{
    gw_link link;
    assert_ok(gw_jump_plan_between(scene->system, body, NULL, NULL, from, to, &link, NULL));
    return link;
}

TEST(jump_between_two_points_takes_the_fewest_stages_or_says_why_not)
{
    yard scene = {0};
    mesh_pad(&scene.mesh, -2, -2, 20, 2, 0);
    mesh_box(&scene.mesh, v3(-1.2f, 0, -2), v3(-1, 20, 2));
    yard_open(&scene);
    gw_vec3 from = v3(0, 0, 0);
    gw_link near = plan_between(&scene, NULL, from, v3(6, 0.2f, 0));
    assert_int_equal(near.stage_count, 1);
    assert_at(near.first.to, v3(6, 0, 0), 0);
    assert_near(near.first.duration, 6.0 / 7, 1e-6);
    gw_link far = plan_between(&scene, NULL, from, v3(15, 0, 0));
    assert_int_equal(far.stage_count, 2);
    assert_at(far.first.to, far.second.from, 0);
    assert_near(far.first.duration * 60, roundf(far.first.duration * 60), 1e-4);
    assert_int_equal(plan_between(&scene, NULL, from, v3(17, 0, 0)).reason, GW_REASON_TOO_FAR);
    assert_int_equal(plan_between(&scene, NULL, from, v3(0, 0, 5)).reason, GW_REASON_NO_FLOOR);
    assert_int_equal(plan_between(&scene, NULL, from, v3(-1.7f, 0, 0)).reason, GW_REASON_BLOCKED);
    gw_character_params heavy = GW_CHARACTER_PARAMS_DEFAULT;
    heavy.stage_count = 1;
    assert_int_equal(plan_between(&scene, &heavy, from, v3(7, 0, 0)).reason, GW_REASON_TOO_FAR);

    uint32_t clear;
    assert_ok(gw_jump_check_arc(scene.system, NULL, &far.second, &clear, NULL));
    assert_int_equal(clear, 1);
    yard_add_box(&scene, v3(0.01f, 9, 4), v3(10, 4.5f, 0));
    assert_ok(gw_jump_check_arc(scene.system, NULL, &far.second, &clear, NULL));
    assert_int_equal(clear, 0);
    far.second.duration = 0;
    assert_refused(gw_jump_check_arc(scene.system, NULL, &far.second, &clear, &error),
                   GW_ERROR_INVALID, "arc");
    yard_close(&scene);
}

TEST(aim_out_of_reach_says_how_short_it_falls)
{
    yard scene;
    open_gap(&scene, 0, 30, 0);
    gw_character_id id = yard_enter(&scene, NULL, v3(-5, 0, 0));
    gw_jump_plan plan;
    assert_ok(gw_character_preview_to(scene.system, id, v3(4, 0, 0), &plan, NULL));
    assert_int_equal(plan.reason, GW_REASON_FELL_SHORT);
    assert_near(plan.shortfall, 4.2, 0.1);
    assert_ok(gw_character_jump_to(scene.system, id, v3(4, 0, 0), NULL));
    yard_step(&scene, 1);
    assert_near(LAST(&scene, GW_EVENT_JUMP).amount, plan.shortfall, 0);
    yard_close(&scene);
}

TEST(order_jumps_across_up_and_down_with_the_stages_that_it_needs)
{
    const struct {
        float width, rise;
        uint32_t stages;
    } gaps[] = {{3, 0, 1}, {5, 0, 1},     {0, 3, 1}, {2, -15, 1},
                {9, 0, 2}, {14.5f, 0, 2}, {1, 8, 2}, {17, 0, 0}};
    for (uint32_t i = 0; i < 8 * PLACEMENTS; i++) {
        yard scene;
        open_gap(&scene, i / 8, gaps[i % 8].width, gaps[i % 8].rise);
        gw_character_id id = yard_enter(&scene, NULL, v3(-5, 0, 0));
        gw_vec3 goal = v3(gaps[i % 8].width + 5, gaps[i % 8].rise, 0);
        uint32_t verdict = yard_go(&scene, id, NULL, goal);
        expect(COUNT(&scene, GW_EVENT_JUMP) == gaps[i % 8].stages, "gap %u took %u", i,
               COUNT(&scene, GW_EVENT_JUMP));
        assert_int_equal(verdict, gaps[i % 8].stages ? GW_EVENT_ARRIVED : GW_EVENT_NO_ROUTE);
        gw_vec3 feet = yard_feet(&scene, id);
        assert_true(gaps[i % 8].stages ? v3_distance(feet, goal) < 0.03
                                       : feet.x > -0.35f && fabsf(feet.z) < 1.5f);
        uint32_t count;
        assert_ok(gw_jump_find_links(scene.system, NULL, NULL, NULL, NULL, NULL, 0, &count, NULL));
        assert_true(count <= 6);
        yard_close(&scene);
    }
}

TEST(long_gap_is_jumped_on_the_straight_way)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene = {.at = placement_seeded(seed)};
        for (uint32_t i = 0; i < 2; i++) {
            mesh_pad(i ? &scene.mesh : &scene.walkable, -60, -100, 0, 100, 0);
            mesh_pad(i ? &scene.mesh : &scene.walkable, 3, -100, 60, 100, 0);
        }
        yard_open(&scene);
        for (int32_t z = -90; z <= 90; z += 30) {
            assert_near(find_route(&scene, NULL, v3(-2, 0, (float)z), v3(6, 0, (float)z)).length, 8,
                        1.01);
        }
        yard_close(&scene);
    }
}

/* A wall across x = 0, with doorways 1.2 m wide at z = 0 and z = 7. */
static void open_rooms(yard *scene, uint32_t seed)
{
    *scene = (yard){.at = placement_seeded(seed)};
    mesh_floor(&scene->mesh, 9, 0);
    mesh_box(&scene->mesh, v3(-0.1f, 0, -9), v3(0.1f, 3, -0.6f));
    mesh_box(&scene->mesh, v3(-0.1f, 0, 0.6f), v3(0.1f, 3, 6.4f));
    mesh_box(&scene->mesh, v3(-0.1f, 0, 7.6f), v3(0.1f, 3, 9));
    yard_open(scene);
}

TEST(order_plans_again_as_doors_close_and_open)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene;
        open_rooms(&scene, seed);
        gw_route_params params = on_foot();
        gw_vec3 west = v3(-6, 0, 0);
        gw_vec3 east = v3(6, 0, 0);
        assert_near(find_route(&scene, &params, west, east).length, 12, 0.02);
        gw_character_id id = yard_enter(&scene, NULL, west);
        assert_ok(gw_character_go(scene.system, id, &params, place_point(&scene.at, east), NULL));
        yard_step(&scene, 20);
        yard_add_box(&scene, v3(0.05f, 3, 1.2f), v3(0, 1.5f, 0));
        assert_near(find_route(&scene, &params, west, east).length, 18.3, 0.4);
        assert_int_equal(yard_finish(&scene, id), GW_EVENT_ARRIVED);

        yard_part *far_door = yard_add_box(&scene, v3(0.05f, 3, 1.2f), v3(0, 1.5f, 7));
        assert_int_equal(yard_go(&scene, id, &params, west), GW_EVENT_NO_ROUTE);
        assert_at(yard_feet(&scene, id), v3(0.5f, 0, 0), 0.6);
        params.patience = 5;
        assert_ok(gw_character_go(scene.system, id, &params, place_point(&scene.at, west), NULL));
        yard_step(&scene, 200);
        yard_remove(&scene, far_door);
        assert_int_equal(yard_finish(&scene, id), GW_EVENT_ARRIVED);
        yard_close(&scene);
    }
}

TEST(route_goes_around_things_and_lost_floors_inside_one_vast_polygon)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene = {.at = placement_seeded(seed)};
        mesh_pad(&scene.mesh, -60, -60, 10, 60, 0);
        mesh_pad(&scene.mesh, 14, -60, 60, 60, 0);
        mesh_pad(&scene.mesh, 10, -60, 14, -4, 0);
        mesh_pad(&scene.mesh, 10, 4, 14, 60, 0);
        mesh_floor(&scene.walkable, 60, 0);
        yard_open(&scene);
        yard_add_box(&scene, v3(0.2f, 2, 10), v3(0, 1, 0));
        yard_add_box(&scene, v3(4, 2, 0.2f), v3(-2, 1, 5));
        yard_add_box(&scene, v3(4, 2, 0.2f), v3(-2, 1, -5));
        gw_route_params params = on_foot();
        gw_route_info info = find_route(&scene, &params, v3(-2, 0, 0), v3(5, 0, 0));
        assert_int_equal(info.outcome, GW_ROUTE_COMPLETE);
        /* The shortest way that keeps a radius off the walls is 17 m. */
        assert_true(info.length > 16.8f && info.length < 1.1f * 17);
        gw_character_id id = yard_enter(&scene, NULL, v3(-2, 0, 0));
        assert_int_equal(yard_go(&scene, id, &params, v3(5, 0, 0)), GW_EVENT_ARRIVED);
        assert_int_equal(yard_go(&scene, id, &params, v3(20, 0, 0)), GW_EVENT_ARRIVED);
        yard_close(&scene);
    }
}

TEST(link_that_a_crate_blocks_is_taken_beside_it)
{
    yard scene;
    open_gap(&scene, 0, 4, 0);
    gw_link link;
    uint32_t count;
    gw_box west = {{-9, -9, -9}, {0, 9, 9}};
    assert_ok(gw_jump_find_links(scene.system, NULL, NULL, NULL, &west, &link, 1, &count, NULL));
    yard_add_box(&scene, v3(1, 12, 1), above(link.from, 6));
    assert_ok(gw_jump_find_links(scene.system, NULL, NULL, NULL, &west, NULL, 0, &count, NULL));
    assert_int_equal(count, 0);
    assert_int_equal(yard_go(&scene, yard_enter(&scene, NULL, v3(-5, 0, 0)), NULL, v3(9, 0, 0)),
                     GW_EVENT_ARRIVED);
    yard_close(&scene);
}

TEST(costs_budget_and_areas_shape_a_route)
{
    yard scene = {0};
    mesh_floor(&scene.mesh, 20, 0);
    for (int32_t i = 0; i < 400; i++) {
        int32_t row = i / 20;
        float x = (float)(i % 20) * 2 - 20;
        float z = (float)row * 2 - 20;
        scene.walkable.material = x >= -2 && x < 2 && z < 6 ? 3 : (uint8_t)(i % 2);
        mesh_pad(&scene.walkable, x, z, x + 2, z + 2, 0);
    }
    yard_open(&scene);
    gw_route_params params = on_foot();
    gw_vec3 from = v3(-10, 0, 1);
    gw_vec3 goal = v3(10, 0, 1);
    assert_near(find_route(&scene, &params, from, goal).length, 20, 1e-4);
    assert_ok(gw_jump_set_area_cost(scene.system, 3, 10, NULL));
    assert_near(find_route(&scene, &params, from, goal).length, 4 + 2 * sqrt(89), 0.02 * 23);
    gw_route_point points[16];
    uint32_t count;
    assert_ok(gw_jump_get_route(scene.system, points, 16, &count, NULL));
    assert_at(points[0].position, from, 0);
    assert_at(points[count - 1].position, goal, 0);
    assert_refused(gw_jump_set_area_cost(scene.system, 3, 0.5f, &error), GW_ERROR_INVALID, "cost");
    assert_refused(gw_jump_set_area_cost(scene.system, 32, 2, &error), GW_ERROR_INVALID, "area");

    assert_ok(gw_jump_set_area_cost(scene.system, 3, 1, NULL));
    params.budget = 16;
    gw_route_info info = find_route(&scene, &params, from, goal);
    assert_int_equal(info.outcome, GW_ROUTE_PARTIAL);
    assert_true(info.searched <= 16 && info.end.x > -4);
    assert_int_equal(find_route(&scene, NULL, v3(40, 0, 0), goal).outcome, GW_ROUTE_NONE);
    info = find_route(&scene, NULL, from, v3(40, 0, 3));
    assert_int_equal(info.outcome, GW_ROUTE_NEAREST);
    assert_at(info.end, v3(20, 0, 3), 1e-4);
    assert_int_equal(yard_go(&scene, yard_enter(&scene, NULL, from), &params, goal),
                     GW_EVENT_ARRIVED);
    assert_refused(gw_jump_get_route(scene.system, points, 16, &count, &error), GW_ERROR_NOT_FOUND,
                   "system");
    yard_close(&scene);
}

TEST(crowd_passes_a_doorway_both_ways_and_nobody_stops_inside_another)
{
    for (uint32_t seed = 0; seed < 2; seed++) {
        yard scene;
        open_rooms(&scene, seed);
        gw_route_params params = on_foot();
        gw_character_id ids[48];
        for (uint32_t i = 0; i < 48; i++) {
            float side = i % 2 ? 1.0f : -1.0f;
            uint32_t row = i / 8;
            ids[i] =
                yard_enter(&scene, NULL, v3(side * (3 + (float)(i % 8) / 2), 0, (float)row - 3));
            assert_ok(gw_character_go(scene.system, ids[i], &params,
                                      place_point(&scene.at, v3(-6 * side, 0, -2)), NULL));
        }
        yard_step(&scene, 60 * 15);
        assert_int_equal(COUNT(&scene, GW_EVENT_ARRIVED), 48);
        for (uint32_t i = 0; i < 48; i++) {
            assert_at(yard_feet(&scene, ids[i]), v3(i % 2 ? -6.0f : 6.0f, 0, -2), 3);
            for (uint32_t j = 0; j < i; j++) {
                assert_true(v3_distance(yard_feet(&scene, ids[i]), yard_feet(&scene, ids[j])) >
                            0.599f);
            }
        }
        yard_close(&scene);
    }
}

TEST(order_gets_off_a_part_and_onto_one)
{
    yard scene = {0};
    mesh_floor(&scene.mesh, 9, 0);
    yard_open(&scene);
    yard_add_box(&scene, v3(2, 1.5f, 2), v3(-5, 0.75f, 0));
    yard_part *stand = yard_add_box(&scene, v3(3, 1.2f, 3), v3(5, 0.6f, 0));
    gw_character_params params = rider();
    gw_character_id id = yard_enter(&scene, &params, v3(-5, 1.5f, 0));
    assert_int_equal(yard_go(&scene, id, NULL, v3(5, 1.2f, 0)), GW_EVENT_ARRIVED);
    assert_at(yard_feet(&scene, id), v3(5, 1.2f, 0), 0.03);
    assert_int_equal(yard_state(&scene, id).part, stand->id);
    yard_close(&scene);
}

TEST(route_crosses_a_bridge_of_parts_while_it_is_there)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene;
        open_gap(&scene, seed, 20, 0);
        yard_add_box(&scene, v3(10, 0.3f, 2), v3(5, -0.15f, 2));
        yard_part *span = yard_add_box(&scene, v3(10.5f, 0.3f, 2), v3(15.25f, -0.1f, 2));
        gw_character_params params = rider();
        gw_character_id id = yard_enter(&scene, &params, v3(-5, 0, -3));
        for (uint32_t i = 0; i < 12; i++) {
            assert_ok(gw_character_go(scene.system, id, NULL, place_point(&scene.at, v3(25, 0, -3)),
                                      NULL));
            yard_step(&scene, 30);
        }
        assert_true(yard_feet(&scene, id).x > 15);
        assert_int_equal(yard_finish(&scene, id), GW_EVENT_ARRIVED);
        assert_int_equal(COUNT(&scene, GW_EVENT_JUMP), 0);
        assert_ok(
            gw_character_go(scene.system, id, NULL, place_point(&scene.at, v3(-5, 0, 0)), NULL));
        yard_step(&scene, 20);
        yard_remove(&scene, span);
        assert_int_equal(yard_finish(&scene, id), GW_EVENT_NO_ROUTE);
        assert_int_equal(COUNT(&scene, GW_EVENT_FALL), 0);
        yard_close(&scene);
    }
}

static uint32_t links_in(const yard *scene, gw_box region, gw_link *links)
{
    uint32_t count;
    assert_ok(
        gw_jump_find_links(scene->system, NULL, NULL, NULL, &region, links, 256, &count, NULL));
    return count;
}

TEST(tile_mends_the_links_near_it_and_leaves_the_rest)
{
    static gw_link before[256], after[256];
    yard scene = {.tile_size = 16};
    for (uint32_t i = 0; i < 8; i++) {
        mesh_pad(&scene.mesh, 16 * (float)i + 2, 2, 16 * (float)i + 14, 8, 0);
    }
    yard_open(&scene);
    gw_box near = {{0, -9, 0}, {16, 9, 16}};
    gw_box far = {{64, -9, 0}, {128, 9, 16}};
    assert_true(links_in(&scene, near, before) > 0);
    uint32_t count = links_in(&scene, far, before);
    test_mesh mesh = {0};
    mesh_box(&mesh, v3(15.9f, -30, -20), v3(16.1f, 30, 30));
    gw_level *wall = mesh_level(&mesh);
    assert_ok(gw_tile_add(scene.space, 999, wall, NULL));
    assert_int_equal(links_in(&scene, near, after), 0);
    assert_int_equal(find_route(&scene, NULL, v3(5, 0, 5), v3(120, 0, 5)).outcome,
                     GW_ROUTE_NEAREST);
    assert_int_equal(links_in(&scene, far, after), count);
    assert_memory_equal(before, after, count * sizeof *before);
    assert_ok(gw_tile_remove(scene.space, 999, NULL));
    assert_int_equal(find_route(&scene, NULL, v3(5, 0, 5), v3(120, 0, 5)).link_count, 7);
    yard_close(&scene);
    gw_level_destroy(wall);
    mesh_free(&mesh);
}

static float hill(float x, float z)
{
    return 1.5f * sinf(x * 0.4f) * sinf(z * 0.3f);
}

TEST(feet_find_the_floor_under_a_navmesh_with_no_height_detail)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        yard scene = {.at = placement_seeded(seed)};
        for (uint32_t i = 0; i < 900; i++) {
            uint32_t row = i / 30;
            float x = (float)(i % 30);
            float z = (float)row;
            mesh_quad(&scene.mesh, v3(x, hill(x, z), z), v3(x, hill(x, z + 1), z + 1),
                      v3(x + 1, hill(x + 1, z + 1), z + 1), v3(x + 1, hill(x + 1, z), z));
        }
        mesh_quad(&scene.walkable, v3(4, hill(4, 5), 5), v3(4, hill(4, 26), 26),
                  v3(20, hill(20, 26), 26), v3(20, hill(20, 5), 5));
        yard_open(&scene);
        gw_character_id id = yard_enter(&scene, NULL, v3(12, hill(12, 6), 6));
        for (uint32_t tick = 0; tick < 900; tick++) {
            yard_walk(&scene, id, v3(5 * cosf((float)tick / 50), 0, 5 * sinf((float)tick / 90)));
            assert_ok(tick % 150 == 50 ? gw_character_jump(scene.system, id, NULL) : GW_OK);
            yard_step(&scene, 1);
            gw_character_state state = yard_state(&scene, id);
            assert_true(state.airborne ||
                        oracle_distance(scene.truth, state.position, state.position, 1) < 0.01);
        }
        assert_int_equal(COUNT(&scene, GW_EVENT_LAND), 6);
        assert_int_equal(yard_go(&scene, id, NULL, v3(12, hill(12, 6), 6)), GW_EVENT_ARRIVED);
        yard_close(&scene);
    }
}

TEST(own_controller_needs_no_navmesh_and_takes_only_reports)
{
    gw_space *space;
    gw_jump_system *system;
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    assert_ok(gw_jump_system_create(space, NULL, &system, NULL));
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.own_controller = 1;
    gw_character_id id;
    assert_ok(gw_character_add(system, &params, v3(1, 2, 3), v3(1, 0, 0), &id, NULL));
    assert_refused(gw_character_jump(system, id, &error), GW_ERROR_INVALID, "character");
    assert_refused(gw_character_go(system, id, NULL, v3(0, 0, 0), &error), GW_ERROR_INVALID,
                   "character");
    assert_ok(gw_character_report(system, id, v3(1, 3, 3), 0, NULL));
    assert_ok(gw_jump_step(system, NULL));
    gw_thing_state thing;
    assert_ok(gw_thing_get_state(space, (gw_thing){GW_THING_CHARACTER, id}, &thing, NULL));
    assert_at(thing.pose.position, v3(1, 3.9f, 3), 1e-5);
    assert_ok(gw_character_report(system, id, v3(1, 2.9f, 3), 1, NULL));
    assert_ok(gw_jump_step(system, NULL));
    uint32_t count;
    const gw_event *events = gw_jump_events(system, &count);
    assert_true(count == 1 && events[0].type == GW_EVENT_LAND);
    assert_near(events[0].amount, 6, 0.01);
    gw_jump_system_destroy(system);
    gw_space_destroy(space);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jump_between_two_points_takes_the_fewest_stages_or_says_why_not),
        cmocka_unit_test(aim_out_of_reach_says_how_short_it_falls),
        cmocka_unit_test(order_jumps_across_up_and_down_with_the_stages_that_it_needs),
        cmocka_unit_test(long_gap_is_jumped_on_the_straight_way),
        cmocka_unit_test(order_plans_again_as_doors_close_and_open),
        cmocka_unit_test(route_goes_around_things_and_lost_floors_inside_one_vast_polygon),
        cmocka_unit_test(link_that_a_crate_blocks_is_taken_beside_it),
        cmocka_unit_test(costs_budget_and_areas_shape_a_route),
        cmocka_unit_test(crowd_passes_a_doorway_both_ways_and_nobody_stops_inside_another),
        cmocka_unit_test(order_gets_off_a_part_and_onto_one),
        cmocka_unit_test(route_crosses_a_bridge_of_parts_while_it_is_there),
        cmocka_unit_test(tile_mends_the_links_near_it_and_leaves_the_rest),
        cmocka_unit_test(feet_find_the_floor_under_a_navmesh_with_no_height_detail),
        cmocka_unit_test(own_controller_needs_no_navmesh_and_takes_only_reports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
