/* The ribbon mesh. */
#include "rig.h"

#define ROOM (4 * GW_MAX_BOLT_POINTS)

static shape bolt;
static gw_ribbon_vertex vertices[ROOM], twins[ROOM];

static uint32_t build(const gw_bolt_point *points, uint32_t point_count, gw_vec3 eye)
{
    uint32_t count;
    assert_ok(gw_ribbon_build(points, point_count, eye, vertices, ROOM, &count, NULL));
    return count;
}

/* How far `corner` lies to the anticlockwise side of the edge from `a` to `b`, seen from `eye`. */
static float side_of(gw_vec3 eye, gw_vec3 a, gw_vec3 b, gw_vec3 corner)
{
    gw_vec3 inward = v3_unit_or(v3_cross(v3_sub(eye, a), v3_sub(b, a)), v3(0, 0, 0));
    return v3_dot(v3_sub(corner, a), inward);
}

static void check_quad(const gw_ribbon_vertex *quad, const gw_bolt_point *ends, gw_vec3 eye)
{
    gw_vec3 a = ends[0].position;
    gw_vec3 b = ends[1].position;
    for (uint32_t i = 0; i < 4; i++) {
        const gw_bolt_point *point = &ends[i / 2];
        float half = point->width / 2;
        gw_vec3 reach = v3_sub(quad[i].position, point->position);
        gw_vec3 view = v3_unit_or(v3_sub(point->position, eye), v3(0, 0, 0));
        assert_near(side_of(eye, a, b, quad[i].position), i % 2 ? -half : half, 0.01 * half);
        assert_near(v3_dot(reach, view), 0, 0.01 * half);
        assert_true(v3_length(reach) < 2.3f * half);
        assert_true(quad[i].u == point->along && quad[i].v == (float)(i % 2));
        assert_at(quad[i].color, point->color, 0);
    }
    uint32_t indices[6];
    uint32_t count;
    assert_ok(gw_ribbon_indices(4, indices, 6, &count, NULL));
    for (uint32_t i = 0; i < 6; i += 3) {
        float height = side_of(eye, quad[indices[i]].position, quad[indices[i + 1]].position,
                               quad[indices[i + 2]].position);
        expect(height > -1e-6f, "a triangle is flipped by %g m", height);
    }
}

TEST(quads_face_the_eye_at_full_width_and_never_flip)
{
    gw_random random = random_seeded(2);
    for (uint32_t seed = 0; seed < test_rounds(300, 10000); seed++) {
        gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
        params.seed = seed;
        params.displacement = seed % 3 ? 0 : 15;
        params.width = seed % 4 ? 0.3f : 3;
        shape_make(&bolt, NULL, &params, v3(-4, 0, 0), v3(5, 0, 0), 0);
        gw_vec3 eye = seed % 5 ? random_direction(&random) : v3(-1, 0, 0);
        eye = v3_scale(eye, random_range(&random, 0.1f, seed % 7 ? 15 : 10000));
        const gw_ribbon_vertex *end = vertices + build(bolt.points, bolt.count, eye);
        const gw_ribbon_vertex *quad = vertices;
        for (uint32_t i = 1; i < bolt.count; i++) {
            if (bolt.points[i].index) {
                check_quad(quad, &bolt.points[i - 1], eye);
                quad += 4;
            }
        }
        assert_ptr_equal(quad, end);
    }
}

TEST(a_right_angle_is_mitred_and_a_long_strand_has_no_seam)
{
    gw_bolt_point stairs[200];
    for (uint32_t i = 0; i < 200; i++) {
        uint32_t across = (i + 1) / 2;
        uint32_t up = i / 2;
        stairs[i] = (gw_bolt_point){{(float)across, (float)up, 0}, .width = 0.2f, .index = i};
    }
    assert_int_equal(build(stairs, 200, v3(1, 0, 500)), 4 * 199);
    assert_at(vertices[2].position, v3(0.9f, 0.1f, 0), 1e-5);
    assert_at(vertices[3].position, v3(1.1f, -0.1f, 0), 1e-5);
    for (uint32_t join = 2; join < 4 * 198; join += 4) {
        assert_at(vertices[join].position, vertices[join + 2].position, 0);
        assert_at(vertices[join + 1].position, vertices[join + 3].position, 0);
        assert_true(vertices[join].end_cap == 2 && vertices[join + 2].start_cap == 2);
    }
}

TEST(the_ends_of_a_strand_and_a_hairpin_get_caps_of_half_a_width)
{
    gw_bolt_point hairpin[] = {{{0, 0, 0}, .width = 0.2f},
                               {{1, 0, 0}, .width = 0.2f, .index = 1},
                               {{0, 0.01f, 0}, .width = 0.2f, .index = 2}};
    assert_int_equal(build(hairpin, 3, v3(0.5f, 0, 500)), 8);
    assert_at(vertices[0].position, v3(-0.1f, 0.1f, 0), 1e-3);
    assert_at(vertices[3].position, v3(1.1f, -0.1f, 0), 1e-3);
    assert_true(vertices[0].start_cap == 0 && vertices[3].end_cap == 0);
    assert_near(vertices[0].end_cap, 12, 1e-3);
    assert_near(vertices[3].start_cap, 12, 1e-3);
}

TEST(one_call_gives_the_same_mesh_and_the_trunk_tapers)
{
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    gw_vec3 eye = {1, 2, 9};
    for (uint32_t fine = 0; fine < 2; fine++) {
        params.detail = fine ? 0.001f : 0;
        shape_make(&bolt, NULL, &params, v3(-4, 0, 0), v3(5, 0, 0), 0.5);
        assert_near(bolt.points[bolt.trunk - 1].width, params.width * (1 - params.taper), 1e-6);
        uint32_t count;
        assert_ok(gw_bolt_mesh(NULL, &params, v3(-4, 0, 0), v3(5, 0, 0), 0.5, eye, twins, ROOM,
                               &count, NULL));
        assert_int_equal(build(bolt.points, bolt.count, eye), count);
        assert_memory_equal(vertices, twins, count * sizeof *twins);
    }
}

TEST(no_length_an_eye_on_the_line_and_any_parameters_give_a_finite_mesh)
{
    const gw_vec3 places[] = {{0, 0, 0},  {0, 0, 0},     {0, 0, 1e-30f},     {0, 0, 1e-6f},
                              {0, 0, 10}, {0, 0, -2.5f}, {1e5f, 1e5f, 1e5f}, {-1e5f, 0, 0}};
    rig scene = {0};
    mesh_floor(&scene.mesh, 20, 0);
    rig_open(&scene, NULL);
    gw_random random = random_seeded(5);
    for (uint32_t round = 0; round < test_rounds(2048, 51200); round++) {
        gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
        if (round >= 512) {
            randomise_params(gw_bolt_params_table(), &params, &random);
        }
        uint32_t count;
        assert_ok(gw_bolt_mesh(round % 3 ? NULL : scene.space, &params, places[round % 8],
                               places[round / 8 % 8], round % 5 * 2.5e8, places[round / 64 % 8],
                               vertices, ROOM, &count, NULL));
        assert_true(count >= 4);
        for (uint32_t i = 0; i < count; i++) {
            expect(v3_within(vertices[i].position, 1e7f) && v3_within(vertices[i].color, 100) &&
                       isfinite(vertices[i].start_cap + vertices[i].end_cap),
                   "round %u, vertex %u", round, i);
        }
    }
    rig_close(&scene);
}

TEST(a_segment_seen_end_on_has_no_area)
{
    gw_bolt_point points[] = {{{0, 0, 1}, .width = 1}, {{0, 0, 2}, .width = 1, .index = 1}};
    assert_int_equal(build(points, 2, v3(0, 0, 0)), 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_at(vertices[i].position, points[i / 2].position, 0);
    }
}

TEST(a_short_buffer_and_bad_points_are_refused_by_name)
{
    gw_vec3 eye = {0, 0, 9};
    uint32_t count = 1;
    vertices[795].v = 77;
    assert_refused(
        gw_bolt_mesh(NULL, NULL, v3(0, 0, 0), v3(9, 0, 0), 0, eye, vertices, 795, &count, &error),
        GW_ERROR_SHORT_BUFFER, "capacity");
    assert_true(count == 796 && vertices[795].v == 77);

    shape_make(&bolt, NULL, NULL, v3(0, 0, 0), v3(9, 0, 0), 0);
    assert_refused(gw_ribbon_build(bolt.points, 65, eye, vertices, 255, &count, &error),
                   GW_ERROR_SHORT_BUFFER, "capacity");
    assert_refused(gw_ribbon_build(bolt.points, 65, v3(0, NAN, 0), NULL, 0, &count, &error),
                   GW_ERROR_INVALID, "eye");
    assert_refused(gw_ribbon_build(bolt.points, UINT32_MAX, eye, NULL, 0, &count, &error),
                   GW_ERROR_LIMIT, "point_count");
    bolt.points[9].width = NAN;
    assert_refused(gw_ribbon_build(bolt.points, 65, eye, NULL, 0, &count, &error), GW_ERROR_INVALID,
                   "points");
    assert_int_equal(build(NULL, 0, eye), 0);
    assert_int_equal(build(bolt.points, 1, eye), 0);

    uint32_t indices[12];
    assert_refused(gw_ribbon_indices(8, indices, 11, &count, &error), GW_ERROR_SHORT_BUFFER,
                   "capacity");
    assert_ok(gw_ribbon_indices(11, indices, 12, &count, NULL));
    assert_int_equal(indices[11], 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quads_face_the_eye_at_full_width_and_never_flip),
        cmocka_unit_test(a_right_angle_is_mitred_and_a_long_strand_has_no_seam),
        cmocka_unit_test(the_ends_of_a_strand_and_a_hairpin_get_caps_of_half_a_width),
        cmocka_unit_test(one_call_gives_the_same_mesh_and_the_trunk_tapers),
        cmocka_unit_test(no_length_an_eye_on_the_line_and_any_parameters_give_a_finite_mesh),
        cmocka_unit_test(a_segment_seen_end_on_has_no_area),
        cmocka_unit_test(a_short_buffer_and_bad_points_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
