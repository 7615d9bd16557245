/* Growth, holes that meet, what a host and a renderer are given, the classic ring, and bad input.
 */
#include "arena.h"
#include "hole/hooks.h"

static const gw_vec3 origin = {0, 0, 0};

/* Moves a body down the shaft by hand, and returns the event of its swallowing. */
static gw_event feed(arena *s, gw_vec3 extent)
{
    arena_prop *prop = arena_add(s, GW_SHAPE_BOX, extent, v3(0, 1, 0));
    while (!prop->swallowed_by) {
        expect(prop->position.y > -5, "the body is never swallowed");
        arena_put(s, prop, v3(0, prop->position.y - 0.1f, 0));
        arena_tick(s);
    }
    return gw_hole_events(s->system, NULL)[0];
}

PLACED_TEST(hole_gains_area_in_proportion_to_what_it_eats)
{
    arena_open_floor(s);
    gw_hole_id hole = arena_hole(s, NULL, origin);
    gw_event event = feed(s, v3(0.5f, 1, 0.8f));
    double grown = sqrt(1 + 0.5 * 0.8 / GW_PI);
    assert_int_equal(event.source, hole);
    assert_near(event.amount, grown, 1e-6);
    assert_near(unplace_point(&s->at, event.position).y, -2.05, 0.06);
    assert_near(arena_hole_state(s, hole).radius, 1, 0);
    arena_run(s, 0.25f);
    assert_near(arena_hole_state(s, hole).radius, grown - (grown - 1) * exp(-1), 1e-5);
    arena_run(s, 2);
    gw_hole_state state = arena_hole_state(s, hole);
    assert_near(state.radius, event.amount, 0);
    assert_near(state.score, 0.8, 1e-6);
    assert_int_equal(state.swallowed, 1);

    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.growth = 0;
    assert_ok(gw_hole_set_params(s->system, hole, &params, NULL));
    assert_near(feed(s, v3(1, 1, 1)).amount, event.amount, 0);
    params.growth = 100;
    params.max_radius = 2;
    assert_ok(gw_hole_set_params(s->system, hole, &params, NULL));
    assert_near(feed(s, v3(1, 1, 1)).amount, 2, 0);
}

PLACED_TEST(larger_hole_swallows_a_smaller_on_its_own_storey)
{
    mesh_floor(&s->mesh, 30, 3);
    arena_open_floor(s);
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    gw_hole_id small = arena_hole(s, &params, v3(3, 0, 0));
    gw_hole_id upstairs = arena_hole(s, &params, v3(3, 3, 0));
    params.radius = 2;
    gw_hole_id large = arena_hole(s, &params, origin);
    arena_steer(s, large, 1, 0);
    uint32_t count = 0;
    const gw_event *events = NULL;
    for (int tick = 0; tick < 200 && !count; tick++) {
        arena_tick(s);
        events = gw_hole_events(s->system, &count);
    }
    expect(count == 1 && events->type == GW_EVENT_SWALLOW_HOLE, "%u events", count);
    assert_true(events->source == large && events->subject == small);
    assert_near(events->amount, sqrt(4 + 0.5), 1e-6);
    assert_near(arena_hole_state(s, large).position.x, 2, 0.02);
    assert_refused(gw_hole_remove(s->system, small, &error), GW_ERROR_STALE, "hole");
    arena_run(s, 2);
    assert_ok(gw_hole_remove(s->system, upstairs, NULL));
}

static uint32_t order_count(const arena *s)
{
    uint32_t count;
    assert_ok(gw_hole_get_orders(s->system, NULL, 0, &count, NULL));
    return count;
}

PLACED_TEST(fast_hole_wakes_what_it_jumped_over_and_a_still_one_wakes_nothing)
{
    arena_open_floor(s);
    gw_hole_params params = fixed_hole(0.3f);
    gw_hole_id hole = arena_hole(s, &params, origin);
    arena_prop *passed = arena_add(s, GW_SHAPE_SPHERE, v3(0.2f, 0.2f, 0.2f), v3(0.8f, 0.1f, 0));
    arena_add(s, GW_SHAPE_SPHERE, v3(0.2f, 0.2f, 0.2f), v3(0.8f, 0.1f, 0.5f));
    arena_run(s, 0.1f);
    assert_int_equal(order_count(s), 0);
    assert_near(arena_hole_state(s, hole).swept_radius, 0, 0);

    arena_steer(s, hole, 96, 0);
    arena_tick(s);
    gw_body_order order;
    uint32_t count;
    assert_ok(gw_hole_get_orders(s->system, &order, 1, &count, NULL));
    assert_true(count == 1 && order.body == passed->id && order.wake);
    gw_hole_state state = arena_hole_state(s, hole);
    assert_near(v3_distance(state.swept_from, state.position), 1.6, 0.002);
    assert_near(state.swept_radius, 0.3f, 0);
}

static bool drops(const arena *s, const arena_prop *prop, gw_vec3 point)
{
    uint32_t drop;
    assert_ok(
        gw_body_drops_contact(s->system, prop->id, 0, place_point(&s->at, point), &drop, NULL));
    return drop;
}

static gw_hole_id found_at(const arena *s, gw_vec3 point)
{
    gw_hole_id hole;
    assert_ok(gw_hole_find(s->system, place_point(&s->at, point), &hole, NULL));
    return hole;
}

PLACED_TEST(contacts_are_dropped_only_in_the_opening_and_never_with_a_wall)
{
    mesh_floor(&s->mesh, 30, -3);
    mesh_box(&s->mesh, v3(-3, 0, 1.01f), v3(0, 2, 1.05f));
    arena_open_floor(s);
    gw_hole_id hole = arena_hole(s, NULL, origin);
    arena_prop *crate = arena_crate(s, v3(1.1f, 0, 0));
    arena_prop *below = arena_crate(s, v3(0, -3, 0));
    arena_tick(s);
    assert_true(drops(s, crate, v3(0.8f, 0, 0.3f)));
    assert_false(drops(s, crate, v3(1.4f, 0, 0.3f)));
    arena_prop *tipping = arena_crate(s, v3(-0.1f, -0.1f, 0.7f));
    arena_tick(s);
    assert_false(drops(s, tipping, v3(-0.1f, 0.4f, 1.01f)));
    assert_false(drops(s, tipping, v3(-0.1f, 0.02f, 1.01f)));
    assert_true(drops(s, tipping, v3(-0.1f, 0.4f, 0.5f)));
    assert_false(drops(s, below, v3(0.3f, -3, 0.3f)));
    assert_int_equal(found_at(s, v3(0.99f, 0, 0)), hole);
    assert_int_equal(found_at(s, v3(1.01f, 0, 0)), 0);
    assert_int_equal(found_at(s, v3(0, -3, 0)), 0);
}

PLACED_TEST(pieces_hug_a_slope_from_below_and_leave_the_opening_free)
{
    mesh_quad(&s->mesh, v3(-9, -4.5f, -9), v3(-9, -4.5f, 9), v3(9, 4.5f, 9), v3(9, 4.5f, -9));
    arena_open(s);
    arena_hole(s, NULL, origin);
    gw_hole_piece pieces[GW_HOLE_PIECES];
    uint32_t count;
    assert_ok(gw_hole_get_pieces(s->system, pieces, GW_HOLE_PIECES, &count, NULL));
    assert_int_equal(count, GW_HOLE_PIECES);
    for (uint32_t i = 0; i < count; i += 2) {
        gw_vec3 half = v3_scale(pieces[i].extent, 0.5f);
        gw_vec3 lip = unplace_point(&s->at, pose_to_world(&pieces[i].pose, v3(-half.x, half.y, 0)));
        gw_vec3 corner = unplace_point(&s->at, pose_to_world(&pieces[i].pose, half));
        assert_near(hypotf(lip.x, lip.z), 1, 0.01);
        assert_near(lip.y - 0.5 * lip.x, -0.011, 0.011);
        assert_near(corner.y - 0.5 * corner.x, -0.011, 0.011);
        gw_vec3 shaft = unplace_point(&s->at, pieces[i + 1].pose.position);
        assert_near(hypotf(shaft.x, shaft.z) - pieces[i + 1].extent.x / 2, 1, 0.002);
    }

    gw_shaft_vertex vertices[1000];
    assert_ok(gw_hole_draw_shafts(s->system, 1, vertices, 1000, &count, NULL));
    assert_int_equal(count, 64 * 9);
    for (uint32_t i = 0; i < count; i++) {
        gw_vec3 at = unplace_point(&s->at, vertices[i].position);
        assert_near(at.y - 0.5 * at.x, -1.5 * vertices[i].sunk, 0.002);
    }
    gw_hole_cutout cutout;
    assert_ok(gw_hole_draw_cutouts(s->system, 1, &cutout, 1, &count, NULL));
    gw_vec3 uphill = place_direction(&s->at, v3(0.5f, 0, 0));
    assert_near(v3_distance(v3(cutout.slope_x, 0, cutout.slope_z), uphill), 0, 0.002);
}

TEST(drawing_interpolates_and_the_debug_view_shows_the_swept_region)
{
    arena s = {0};
    arena_open_floor(&s);
    gw_hole_id hole = arena_hole(&s, NULL, origin);
    arena_run(&s, 0.1f);
    uint32_t count;
    assert_ok(gw_hole_debug_lines(s.system, NULL, 0, &count, NULL));
    assert_int_equal(count, 64 + 12 * GW_HOLE_PIECES);
    arena_steer(&s, hole, 6, 0);
    arena_tick(&s);
    gw_debug_line lines[2 * 64 + 12 * GW_HOLE_PIECES];
    assert_ok(gw_hole_debug_lines(s.system, lines, sizeof lines / sizeof *lines, &count, NULL));
    assert_int_equal(count, sizeof lines / sizeof *lines);
    assert_refused(gw_hole_debug_lines(s.system, lines, 5, &count, &error), GW_ERROR_SHORT_BUFFER,
                   "capacity");
    gw_hole_cutout cutout;
    assert_ok(gw_hole_draw_cutouts(s.system, 0.25f, &cutout, 1, &count, NULL));
    assert_near(cutout.position.x, 0.025, 1e-6);
    arena_close(&s);
}

TEST(unchanged_pose_gives_no_order)
{
    arena s = {0};
    arena_open_floor(&s);
    arena_hole(&s, NULL, origin);
    arena_prop *crate = arena_crate(&s, v3(1.6f, 0, 0));
    arena_run(&s, 0.1f);
    for (uint32_t moves = 0; moves < 2; moves++) {
        arena_put(&s, crate, v3(1.6f, 0.3f, 0.01f * (float)moves));
        arena_tick(&s);
        uint32_t count;
        assert_ok(gw_hole_get_orders(s.system, NULL, 0, &count, NULL));
        assert_int_equal(count, moves);
    }
    arena_close(&s);
}

TEST(system_sees_the_bodies_of_the_space_and_takes_only_its_own_with_it)
{
    arena s = {0};
    arena_open_floor(&s);
    gw_body_id own = arena_crate(&s, v3(9, 0, 0))->id;
    gw_body_id shared;
    assert_ok(
        gw_space_add_body(s.space, NULL, &(gw_pose){v3(0, 0.5f, 0), {0, 0, 0, 1}}, &shared, NULL));
    gw_hole_id hole = arena_hole(&s, NULL, origin);
    assert_ok(gw_hole_set_user_data(s.system, hole, 0x123456789u, NULL));
    arena_tick(&s);
    gw_body_state state;
    assert_ok(gw_body_get_state(s.system, shared, &state, NULL));
    assert_true(state.phase == GW_BODY_TIPPING && state.hole == hole);
    uint64_t data;
    assert_ok(gw_hole_get_user_data(s.system, hole, &data, NULL));
    assert_int_equal(data, 0x123456789u);

    gw_hole_system_destroy(s.system);
    s.system = NULL;
    assert_int_equal(gw_space_remove_body(s.space, own, NULL), GW_ERROR_STALE);
    assert_ok(gw_space_remove_body(s.space, shared, NULL));
    arena_close(&s);
}

TEST(correction_takes_away_a_launch_but_not_the_speed_that_a_body_had)
{
    arena s = {0};
    arena_open_floor(&s);
    arena_hole(&s, NULL, origin);
    arena_prop *near = arena_crate(&s, v3(1.2f, 0, 0));
    arena_prop *far = arena_crate(&s, v3(9, 0, 0));
    arena_tick(&s);
    gw_body_motion before = {.pose = near->placed};
    gw_body_motion after = {near->placed, v3(6, 9, 8), v3(1, 2, 3)};
    after.pose.position.y += 0.9f;
    gw_body_correction fix;
    assert_ok(gw_body_correct_motion(s.system, near->id, &before, &after, 0.1f, &fix, NULL));
    assert_true(fix.set_pose && fix.set_velocity && fix.motion.spin.z == 3);
    assert_near(fix.motion.pose.position.y, 0.3 + 0.2, 1e-6);
    assert_near(v3_distance(fix.motion.velocity, v3(2.4f, 2, 3.2f)), 0, 1e-6);
    assert_ok(gw_body_correct_motion(s.system, far->id, &before, &after, 0.1f, &fix, NULL));
    assert_false(fix.set_pose || fix.set_velocity);
    before.velocity = v3(11, 10, 0);
    assert_ok(gw_body_correct_motion(s.system, near->id, &before, &after, 0.1f, &fix, NULL));
    assert_false(fix.set_pose || fix.set_velocity);

    assert_refused(gw_body_correct_motion(s.system, near->id, &before, &after, 0, &fix, &error),
                   GW_ERROR_INVALID, "seconds");
    after.spin.x = NAN;
    assert_refused(gw_body_correct_motion(s.system, near->id, &before, &after, 0.1f, &fix, &error),
                   GW_ERROR_INVALID, "after");
    arena_close(&s);
}

TEST(table_of_phases_is_the_one_that_hosts_were_told)
{
    /* Ground, walls, pieces, clear bodies and other bodies. */
    static const uint32_t rows[7][5] = {
        {1, 1, 0, 1, 1}, {1, 1, 0, 1, 1}, {0, 1, 1, 1, 1}, {0, 1, 1, 0, 1}};
    gw_body_collisions collisions;
    for (uint32_t phase = 0; phase < 7; phase++) {
        assert_ok(gw_body_phase_get_collisions(phase, &collisions, NULL));
        assert_memory_equal(&collisions, rows[phase], sizeof rows[phase]);
    }
    assert_refused(gw_body_phase_get_collisions(7, &collisions, &error), GW_ERROR_INVALID, "phase");
}

TEST(snapshot_names_hulls_and_a_fresh_space_needs_them_lent)
{
    static uint8_t saved[4096];
    arena used = {0};
    arena fresh = {0};
    arena_open_floor(&used);
    arena_open_floor(&fresh);
    arena_prop *tree = arena_add_hulls(&used, shape_tree(1), &(gw_pose){origin, {0, 0, 0, 1}});
    gw_hole_params params = fixed_hole(1.3f);
    gw_hole_id hole = arena_hole(&used, &params, v3(5, 0, 0));
    uint32_t size;
    assert_ok(gw_hole_system_save(used.system, saved, sizeof saved, &size, NULL));
    assert_int_equal(gw_hole_system_restore(fresh.system, saved, size, NULL), GW_ERROR_MISMATCH);
    gw_hulls *twin = shape_tree(1);
    assert_ok(gw_space_add_hulls(fresh.space, twin, NULL));
    assert_ok(gw_hole_system_restore(fresh.system, saved, size, NULL));
    uint32_t meals;
    assert_ok(gw_hole_find_meals(fresh.system, hole, 9, 1, NULL, 0, &meals, NULL));
    assert_int_equal(meals, 1);
    assert_int_not_equal(gw_space_release_hulls(fresh.space, twin, NULL), GW_OK);
    assert_ok(gw_body_remove(fresh.system, tree->id, NULL));
    assert_ok(gw_space_release_hulls(fresh.space, twin, NULL));
    gw_hulls_destroy(twin);
    arena_close(&used);
    arena_close(&fresh);
}

TEST(classic_ring_has_100_vertices_and_100_triangles_facing_up)
{
    gw_ring_vertex vertices[100];
    uint32_t indices[300];
    uint32_t count;
    uint32_t index_count;
    gw_vec3 center = v3(0.2f, 0, -0.1f);
    assert_ok(
        gw_ring_build(NULL, center, 1.5f, vertices, 100, &count, indices, 300, &index_count, NULL));
    assert_true(count == 100 && index_count == 300);
    for (uint32_t i = 0; i < count; i++) {
        gw_vec3 at = vertices[i].position;
        assert_near(i % 2 ? v3_length(at) : v3_distance(at, center), i % 2 ? 1 : 0.45, 1e-6);
        assert_near(vertices[i].u, at.x / 2 + 0.5, 1e-7);
        assert_near(vertices[i].v, at.z / 2 + 0.5, 1e-7);
    }
    double area = 0;
    for (const uint32_t *corner = indices; corner < indices + index_count; corner += 3) {
        gw_vec3 a = vertices[corner[0]].position;
        gw_vec3 normal = v3_cross(v3_sub(vertices[corner[1]].position, a),
                                  v3_sub(vertices[corner[2]].position, a));
        assert_true(normal.y > 0 && normal.x == 0 && normal.z == 0);
        area += normal.y / 2;
    }
    assert_near(area, 25 * sin(2 * GW_PI / 50.0) * (1 - 0.45 * 0.45), 1e-5);
    assert_refused(
        gw_ring_build(NULL, v3(0.8f, 0, 0), 1, NULL, 0, &count, NULL, 0, &index_count, &error),
        GW_ERROR_INVALID, "outer_radius");
}

TEST(bad_input_is_refused_by_name)
{
    arena s = {0};
    arena_open_floor(&s);
    gw_hole_id hole = 0;
    gw_hole_params params = fixed_hole(0);
    assert_refused(gw_hole_add(s.system, &params, origin, &hole, &error), GW_ERROR_INVALID,
                   "radius");
    assert_refused(gw_hole_add(s.system, NULL, v3(0, 5, 0), &hole, &error), GW_ERROR_NOT_FOUND,
                   "position");
    assert_refused(gw_hole_add(s.system, NULL, v3(NAN, 0, 0), &hole, &error), GW_ERROR_INVALID,
                   "position");
    assert_int_equal(hole, 0);
    hole = arena_hole(&s, NULL, v3(1, -0.9f, 0));
    assert_refused(gw_hole_set_position(s.system, hole, v3(40, 0, 0), &error), GW_ERROR_NOT_FOUND,
                   "position");
    assert_refused(gw_hole_set_velocity(s.system, hole, v3(0, 0, 101), &error), GW_ERROR_INVALID,
                   "velocity");
    arena_tick(&s);
    assert_near(v3_distance(arena_hole_state(&s, hole).position, v3(1, 0, 0)), 0, 1e-6);

    gw_body_id body;
    gw_body_params flat = GW_BODY_PARAMS_DEFAULT;
    flat.extent.y = 0;
    gw_pose pose = {origin, {0, 0, 0, 1}};
    assert_refused(gw_body_add(s.system, &flat, &pose, &body, &error), GW_ERROR_INVALID, "extent");
    pose.rotation.w = 0;
    assert_refused(gw_body_add(s.system, NULL, &pose, &body, &error), GW_ERROR_INVALID, "pose");
    assert_refused(gw_hole_step(NULL, &error), GW_ERROR_INVALID, "system");
    for (int i = 1; i < 32; i++) {
        arena_hole(&s, NULL, origin);
    }
    assert_refused(gw_hole_add(s.system, NULL, origin, &hole, &error), GW_ERROR_FULL, "max_holes");
    arena_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hole_gains_area_in_proportion_to_what_it_eats),
        cmocka_unit_test(larger_hole_swallows_a_smaller_on_its_own_storey),
        cmocka_unit_test(fast_hole_wakes_what_it_jumped_over_and_a_still_one_wakes_nothing),
        cmocka_unit_test(contacts_are_dropped_only_in_the_opening_and_never_with_a_wall),
        cmocka_unit_test(pieces_hug_a_slope_from_below_and_leave_the_opening_free),
        cmocka_unit_test(drawing_interpolates_and_the_debug_view_shows_the_swept_region),
        cmocka_unit_test(unchanged_pose_gives_no_order),
        cmocka_unit_test(system_sees_the_bodies_of_the_space_and_takes_only_its_own_with_it),
        cmocka_unit_test(correction_takes_away_a_launch_but_not_the_speed_that_a_body_had),
        cmocka_unit_test(table_of_phases_is_the_one_that_hosts_were_told),
        cmocka_unit_test(snapshot_names_hulls_and_a_fresh_space_needs_them_lent),
        cmocka_unit_test(classic_ring_has_100_vertices_and_100_triangles_facing_up),
        cmocka_unit_test(bad_input_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
