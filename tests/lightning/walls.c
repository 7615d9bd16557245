/* The guarantee: no segment of a bolt crosses a triangle. Embree is the judge. */
#include "rig.h"

static shape bolt, other;

static uint32_t crossings(const rig *scene, float trim)
{
    return shape_crossings(&bolt, scene->truth, trim);
}

static gw_bolt_params seeded(uint32_t seed, bool classic)
{
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    params.seed = seed;
    params.displacement = classic ? 15.0f : 0.0f;
    params.detail = classic && seed % 2 ? 1.0f : 0.0f;
    params.drift = seed % 3 == 0;
    return params;
}

static void check_level(const rig *scene, const char *name)
{
    surface_sampler sampler = sampler_create(&scene->mesh, -1);
    gw_random random = random_seeded(4);
    uint32_t rounds = test_rounds(300, 10000);
    uint32_t careless = 0;
    uint32_t in_creases = 0;
    double stretch = 0;
    for (uint32_t round = 1; round <= rounds; round++) {
        gw_ray ends = ends_in_sight(scene->truth, &sampler, &random, 0.01f, 2);
        double time = random_unit(&random);
        for (uint32_t classic = 0; classic < 2; classic++) {
            gw_bolt_params params = seeded(round, classic);
            shape_make(&bolt, scene->space, &params, ends.from, ends.to, time);
            expect(crossings(scene, 0) == 0, "%s: bolt %u crosses", name, round);
            assert_at(bolt.points[0].position, ends.from, 0);
            assert_at(bolt.points[bolt.trunk - 1].position, ends.to, 0);
            stretch += classic ? 0 : shape_stretch(&bolt);
        }
        gw_bolt_params params = seeded(round, true);
        params.avoid_walls = 0;
        shape_make(&bolt, scene->space, &params, ends.from, ends.to, time);
        careless += crossings(scene, 0) > 0;

        if (round % 5 == 0) {
            ends = ends_in_sight(scene->truth, &sampler, &random, 0, 0);
            params = seeded(round, round % 4 < 2);
            shape_make(&bolt, scene->space, &params, ends.from, ends.to, time);
            expect(crossings(scene, 10 * safe_margin(ends.from)) == 0,
                   "%s: surface bolt %u crosses", name, round);
            /* An end in a crease is within a crack's width of the next face, which may stop it. */
            gw_vec3 end = bolt.points[bolt.trunk - 1].position;
            float short_by = v3_distance(end, ends.to);
            assert_true(min_f(short_by, v3_distance(end, ends.from)) < 0.25f);
            in_creases += short_by > 0;
        }
    }
    assert_true(in_creases <= 1 + rounds / 1000);
    print_message("%s: %.1f%% longer than the line; %u of %u cross with avoid_walls off\n", name,
                  100 * (stretch / rounds - 1), careless, rounds);
    assert_true(stretch / rounds >= 1.05);
    assert_true(careless > rounds / 2);
    sampler_free(&sampler);
}

TEST(no_bolt_crosses_a_real_level_and_they_stay_jagged)
{
    rig demo = {0};
    assert_true(mesh_import(GW_SOURCE_DIR "/scenes/demo.obj", &demo.mesh));
    rig_open(&demo, NULL);
    check_level(&demo, "demo.obj");
    rig_close(&demo);
    for (uint32_t i = 0; i < REAL_LEVEL_COUNT; i++) {
        rig scene = {0};
        if (real_level_load(real_level_names[i], &scene.mesh)) {
            rig_open(&scene, NULL);
            check_level(&scene, real_level_names[i]);
            rig_close(&scene);
        }
    }
}

static void open_placed(rig *scene, const placement *at)
{
    mesh_place(&scene->mesh, at);
    rig_open(scene, NULL);
}

TEST(no_bolt_leaves_a_sealed_room_or_enters_its_pillars_with_any_parameters)
{
    gw_random random = random_seeded(9);
    for (uint32_t seed = 0; seed < test_rounds(200, 5000); seed++) {
        rig scene = {0};
        gw_box room = {{-6, 0, -3}, {6, random_range(&random, 0.1f, 4), 3}};
        mesh_box(&scene.mesh, room.min, room.max);
        for (uint32_t i = 0; i < 8; i++) {
            gw_vec3 corner = random_point_in(&random, room);
            mesh_box(&scene.mesh, v3(corner.x, 0, corner.z),
                     v3(corner.x + (i % 2 ? 0.3f : 0), room.max.y, corner.z + 0.5f));
        }
        placement at = placement_seeded(seed);
        open_placed(&scene, &at);
        for (uint32_t i = 0; i < 10; i++) {
            gw_bolt_params params;
            randomise_params(gw_bolt_params_table(), &params, &random);
            params.avoid_walls = 1;
            params.blocked = GW_BOLT_STOP;
            params.y_offset = 0;
            gw_vec3 from = place_point(&at, random_point_in(&random, room));
            gw_vec3 to = place_point(&at, random_point_in(&random, box_grow(room, 0.5f)));
            shape_make(&bolt, scene.space, &params, from, to, random_unit(&random));
            /* An end this near a surface counts as on it, and has no side. */
            double nearest = fmin(oracle_distance(scene.truth, from, from, 1),
                                  oracle_distance(scene.truth, to, to, 1));
            expect(nearest < 0.61 * safe_margin(from) || crossings(&scene, 0) == 0,
                   "room %u, bolt %u", seed, i);
        }
        rig_close(&scene);
    }
}

TEST(a_bolt_between_two_points_of_a_floor_arcs_over_it)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        rig scene = {0};
        float slope = seed % 4 < 2 ? 0 : 0.3f;
        float x = seed % 5 ? 30.0f : -30.0f; /* Either winding. */
        mesh_quad(&scene.mesh, v3(-x, -x * slope, -30), v3(-x, -x * slope, 30),
                  v3(x, x * slope, 30), v3(x, x * slope, -30));
        placement at = placement_seeded(seed);
        open_placed(&scene, &at);
        gw_vec3 to = place_point(&at, v3(7, 7 * slope, 2));
        gw_bolt_params params = seeded(seed, seed % 7 < 3);
        shape_make(&bolt, scene.space, &params, place_point(&at, v3(-3, -3 * slope, 1)), to, 0);
        assert_at(bolt.points[bolt.trunk - 1].position, to, 0);
        assert_true(shape_stretch(&bolt) > 1.03f);
        for (uint32_t i = 1; i < bolt.count; i++) {
            gw_vec3 local = unplace_point(&at, bolt.points[i].position);
            expect(i == bolt.trunk - 1 || local.y > local.x * slope, "seed %u, point %u", seed, i);
        }
        rig_close(&scene);
    }
}

TEST(an_end_that_was_typed_half_a_millimetre_under_the_floor_is_on_it)
{
    rig scene = {0};
    mesh_floor(&scene.mesh, 30, 0.0005f);
    rig_open(&scene, NULL);
    for (uint32_t seed = 0; seed < 100; seed++) {
        gw_bolt_params params = seeded(seed, seed % 5 == 0);
        gw_vec3 to = v3(8, (float)(seed % 4), 0);
        shape_make(&bolt, scene.space, &params, v3(0, 0, 0), to, 0);
        assert_at(bolt.points[bolt.trunk - 1].position, to, 0);
        assert_true(shape_stretch(&bolt) > 1.03f);
        for (uint32_t i = 1; i + 1 < bolt.trunk; i++) {
            assert_true(bolt.points[i].position.y >= 0);
        }
    }
    rig_close(&scene);
}

TEST(a_bolt_threads_any_slit_that_is_more_than_a_crack)
{
    for (uint32_t seed = 0; seed < 120; seed++) {
        rig scene = {0};
        placement at = placement_seeded(seed);
        float gap = safe_margin(at.shift) * powf(10, (float)(seed % 4) * 0.7f);
        mesh_box(&scene.mesh, v3(0, gap, -50), v3(0.2f, 50, 50));
        mesh_box(&scene.mesh, v3(0, -50, -50), v3(0.2f, -gap, 50));
        open_placed(&scene, &at);
        gw_vec3 to = place_point(&at, v3(5, 0, 1));
        gw_bolt_params params = seeded(seed, seed % 5 < 2);
        shape_make(&bolt, scene.space, &params, place_point(&at, v3(-4, 0, 0)), to, 0);
        assert_at(bolt.points[bolt.trunk - 1].position, to, 0);
        assert_int_equal(crossings(&scene, 0), 0);
        assert_true(shape_stretch(&bolt) > 1.02f);
        rig_close(&scene);
    }
}

TEST(a_blocked_bolt_stops_at_the_wall_or_passes_through_and_reports_where_it_ends)
{
    for (uint32_t seed = 0; seed < 24; seed++) {
        rig scene = {0};
        mesh_box(&scene.mesh, v3(4, -20, -20), v3(seed % 4 < 2 ? 4 : 4.05f, 20, 20));
        placement at = placement_seeded(seed);
        open_placed(&scene, &at);
        gw_vec3 from = place_point(&at, v3(0, 0, 0));
        gw_vec3 to = place_point(&at, v3(8, 2, 0));
        gw_bolt_params params = seeded(seed + 1, seed % 5 < 2);
        gw_bolt_id stopped = rig_bolt(&scene, &params, from, to);
        params.blocked = GW_BOLT_PASS;
        gw_bolt_id passing = rig_bolt(&scene, &params, from, to);
        gw_event events[2];
        assert_int_equal(rig_step(&scene, 1, GW_EVENT_BOLT, events, 2), 2);

        shape_draw(&bolt, &scene, stopped, 0);
        assert_int_equal(crossings(&scene, 0), 0);
        assert_at(events[0].vector, place_point(&at, v3(4, 1, 0)), 2 * safe_margin(to));
        assert_at(events[0].vector, bolt.points[bolt.trunk - 1].position, 0);
        shape_draw(&bolt, &scene, passing, 0);
        shape_make(&other, NULL, &params, from, to, 0);
        assert_true(shape_difference(&bolt, &other) == 0);
        assert_at(events[1].vector, to, 0);
        rig_close(&scene);
    }
}

TEST(a_level_that_is_not_in_the_way_changes_nothing)
{
    rig scene = {0};
    mesh_floor(&scene.mesh, 50, -6);
    rig_open(&scene, NULL);
    for (uint32_t seed = 0; seed < 50; seed++) {
        gw_bolt_params params = seeded(seed, false);
        shape_make(&bolt, scene.space, &params, v3(0, 1, 0), v3(9, 2, 1), 0.1);
        shape_make(&other, NULL, &params, v3(0, 1, 0), v3(9, 2, 1), 0.1);
        assert_int_equal(bolt.count, other.count);
        assert_memory_equal(bolt.points, other.points, bolt.count * sizeof *bolt.points);
    }
    rig_close(&scene);
}

TEST(an_end_that_runs_behind_pillars_keeps_the_guarantee_between_ticks)
{
    rig scene = {0};
    mesh_floor(&scene.mesh, 30, 0);
    for (int i = -3; i <= 3; i++) {
        mesh_box(&scene.mesh, v3((float)i * 2, 0, 4), v3((float)i * 2 + 0.5f, 5, 4.5f));
    }
    rig_open(&scene, NULL);
    gw_bolt_end runner = {.target = rig_target(&scene, v3(-12, 1, 8))};
    gw_bolt_params params = seeded(3, false);
    params.duration = 0;
    gw_bolt_id id;
    assert_ok(
        gw_lightning_bolt(scene.system, &params, &(gw_bolt_end){{0, 1, 0}, 0}, &runner, &id, NULL));
    uint32_t stopped = 0;
    for (uint32_t tick = 0; tick < 240; tick++) {
        gw_vec3 position = v3(-12 + 0.1f * (float)tick, 1, 8);
        assert_ok(gw_target_set_position(scene.space, runner.target, position, NULL));
        rig_step(&scene, 1, 0, NULL, 0);
        for (uint32_t quarter = 0; quarter < 4; quarter++) {
            shape_draw(&bolt, &scene, id, (float)quarter / 4);
            assert_int_equal(crossings(&scene, 0), 0);
            stopped += bolt.points[bolt.trunk - 1].position.z < 5;
        }
    }
    assert_in_range(stopped, 200, 600);
    rig_close(&scene);
}

TEST(a_door_stops_a_bolt_until_it_opens_and_a_bolt_may_end_on_it)
{
    rig door = {0};
    mesh_box(&door.mesh, v3(0, -9, -9), v3(0, 9, 9));
    rig_open(&door, NULL);
    rig scene = {0};
    rig_open(&scene, NULL);
    gw_pose turned = {{0, 0, 0}, {1, 0, 0, 0}};
    gw_part_id part;
    assert_ok(gw_part_add(scene.space, door.level, &turned, &part, NULL));
    shape_make(&bolt, scene.space, NULL, v3(-5, 0, 0), v3(0, 1, 1), 0);
    assert_at(bolt.points[bolt.trunk - 1].position, v3(0, 1, 1), 0);
    assert_int_equal(crossings(&door, 0.001f), 0);

    gw_bolt_id id = rig_bolt(&scene, NULL, v3(-5, 0, 0), v3(5, 0, 0));
    shape_draw(&bolt, &scene, id, 0);
    assert_int_equal(crossings(&door, 0), 0);
    assert_ok(gw_part_remove(scene.space, part, NULL));
    shape_draw(&bolt, &scene, id, 0);
    assert_at(bolt.points[bolt.trunk - 1].position, v3(5, 0, 0), 0);
    rig_close(&scene);
    rig_close(&door);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_bolt_crosses_a_real_level_and_they_stay_jagged),
        cmocka_unit_test(no_bolt_leaves_a_sealed_room_or_enters_its_pillars_with_any_parameters),
        cmocka_unit_test(a_bolt_between_two_points_of_a_floor_arcs_over_it),
        cmocka_unit_test(an_end_that_was_typed_half_a_millimetre_under_the_floor_is_on_it),
        cmocka_unit_test(a_bolt_threads_any_slit_that_is_more_than_a_crack),
        cmocka_unit_test(
            a_blocked_bolt_stops_at_the_wall_or_passes_through_and_reports_where_it_ends),
        cmocka_unit_test(a_level_that_is_not_in_the_way_changes_nothing),
        cmocka_unit_test(an_end_that_runs_behind_pillars_keeps_the_guarantee_between_ticks),
        cmocka_unit_test(a_door_stops_a_bolt_until_it_opens_and_a_bolt_may_end_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
