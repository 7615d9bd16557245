/* One bolt in the open. */
#include "rig.h"

static const gw_vec3 hand = {0.1f, 1.3f, -2.7f};
static const gw_vec3 foe = {8.3f, 2.1f, 3.9f};
static shape bolt, other;

static gw_bolt_params classic(uint32_t seed)
{
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    params.seed = seed;
    params.displacement = 15;
    params.detail = 1;
    return params;
}

TEST(a_classic_bolt_has_17_points_and_exact_ends_raised_by_y_offset)
{
    gw_bolt_params params = classic(1);
    params.y_offset = 0.5f;
    shape_make(&bolt, NULL, &params, hand, foe, 0);
    assert_int_equal(bolt.trunk, 17);
    assert_at(bolt.points[0].position, v3(hand.x, hand.y + 0.5f, hand.z), 0);
    assert_at(bolt.points[16].position, v3(foe.x, foe.y + 0.5f, foe.z), 0);

    const float displacements[] = {0.99f, 1, 15.99f, 16};
    const uint32_t points[] = {2, 3, 17, 33};
    for (uint32_t i = 0; i < 4; i++) {
        params.displacement = displacements[i];
        shape_make(&bolt, NULL, &params, hand, foe, 0);
        assert_int_equal(bolt.trunk, points[i]);
    }
}

TEST(each_midpoint_moves_by_up_to_half_of_a_displacement_that_halves)
{
    for (uint32_t half = 8; half; half /= 2) {
        float limit = 15.0f * (float)half / 16;
        gw_box seen = {0};
        for (uint32_t seed = 0; seed < 500; seed++) {
            gw_bolt_params params = classic(seed);
            shape_make(&bolt, NULL, &params, hand, foe, 0);
            const gw_bolt_point *p = bolt.points;
            gw_vec3 moved =
                v3_sub(p[half].position, v3_lerp(p[0].position, p[2 * half].position, 0.5f));
            seen = box_union(seen, (gw_box){moved, moved});
        }
        assert_true(v3_within(seen.min, limit) && v3_within(seen.max, limit));
        assert_at(seen.max, v3(limit, limit, limit), 0.05 * limit);
        assert_at(seen.min, v3(-limit, -limit, -limit), 0.05 * limit);
    }
}

TEST(the_same_seed_gives_the_same_bolt_and_a_default_one_scales_with_its_length)
{
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    shape_make(&bolt, NULL, &params, hand, foe, 0.3);
    shape_make(&other, NULL, NULL, hand, foe, 0.3);
    assert_int_equal(bolt.count, 215);
    assert_memory_equal(bolt.points, other.points, bolt.count * sizeof *bolt.points);

    shape_make(&other, NULL, &params, v3_scale(hand, 8), v3_scale(foe, 8), 0.3);
    for (uint32_t i = 0; i < bolt.count; i++) {
        assert_at(other.points[i].position, v3_scale(bolt.points[i].position, 8), 1e-4);
    }
    params.seed = 1;
    shape_make(&other, NULL, &params, hand, foe, 0.3);
    assert_true(shape_difference(&bolt, &other) > 0.2f);
}

static const gw_bolt_point *root_of(const gw_bolt_point *first)
{
    for (const gw_bolt_point *point = bolt.points; point < first; point++) {
        if (point->depth + 1 == first->depth && point->index &&
            v3_distance(point->position, first->position) == 0) {
            return point;
        }
    }
    expect(false, "a branch does not start on its parent");
}

TEST(branches_leave_their_parent_at_16_degrees_and_thin_and_fade)
{
    double degrees = 0;
    uint32_t branches = 0;
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    for (params.seed = 0; params.seed < 200; params.seed++) {
        shape_make(&bolt, NULL, &params, hand, foe, 0);
        for (const gw_bolt_point *p = bolt.points + bolt.trunk; p < bolt.points + bolt.count; p++) {
            const gw_bolt_point *before = p->index ? p - 1 : root_of(p);
            assert_true(p->width < before->width && p->color.z < before->color.z);
            if (p->index == 0) {
                gw_vec3 leaving = v3_sub(p[1].position, p->position);
                gw_vec3 staying = v3_sub(before[1].position, p->position);
                degrees += atan2f(v3_length(v3_cross(leaving, staying)), v3_dot(leaving, staying)) /
                           radians(1);
                branches++;
            }
        }
    }
    assert_int_equal(branches, 200 * 15);
    assert_near(degrees / branches, 16, 0.3);
}

TEST(it_reshapes_at_its_rate)
{
    const float rates[] = {0, 1, 15, 40};
    for (uint32_t r = 0; r < 4; r++) {
        gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
        params.reshape_rate = rates[r];
        uint32_t changes = 0;
        for (uint32_t ms = 0; ms < 2000; ms += 5) {
            shape_make(&bolt, NULL, &params, hand, foe, 1e6 + ms / 1000.0);
            shape_make(&other, NULL, &params, hand, foe, 1e6 + (ms + 5) / 1000.0);
            changes += shape_difference(&bolt, &other) > 0;
        }
        assert_int_equal(changes, 2 * rates[r]);
    }
}

TEST(drift_passes_smoothly_through_the_same_shapes)
{
    gw_bolt_params jumping = GW_BOLT_PARAMS_DEFAULT;
    jumping.reshape_rate = 2;
    gw_bolt_params drifting = jumping;
    drifting.drift = 1;
    for (uint32_t ms = 0; ms < 2000; ms++) {
        shape_make(&bolt, NULL, &drifting, hand, foe, ms / 1000.0);
        shape_make(&other, NULL, &drifting, hand, foe, (ms + 1) / 1000.0);
        assert_true(shape_difference(&bolt, &other) > 0);
        for (uint32_t i = 0; i < bolt.count; i++) {
            assert_at(bolt.points[i].position, other.points[i].position,
                      i < bolt.trunk ? 0.03 : 0.2);
        }
        if (ms % 500 == 0) {
            shape_make(&other, NULL, &jumping, hand, foe, ms / 1000.0);
            assert_true(shape_difference(&bolt, &other) == 0);
        }
    }
}

TEST(a_tiny_detail_and_the_most_branches_reach_the_stated_limit)
{
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    params.detail = 1e-38f;
    params.branches = 16;
    params.branch_depth = 4;
    shape_make(&bolt, NULL, &params, hand, foe, 0);
    uint32_t strands = 0;
    for (uint32_t i = 0; i < bolt.count; i++) {
        strands += bolt.points[i].index == 0;
    }
    assert_int_equal(bolt.trunk, GW_MAX_BOLT_SEGMENTS + 1);
    assert_int_equal(strands, GW_MAX_BOLT_BRANCHES + 1);
    assert_int_equal(bolt.count, 513 + 16 * 66 + 48 * 18);
}

TEST(bad_input_is_refused_by_name_and_a_short_buffer_is_not_overrun)
{
    uint32_t count = 0;
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    params.detail = -1;
    assert_refused(gw_bolt_shape(NULL, &params, hand, foe, 0, NULL, 0, &count, &error),
                   GW_ERROR_INVALID, "detail");
    assert_refused(gw_bolt_shape(NULL, NULL, v3(NAN, 0, 0), foe, 0, NULL, 0, &count, &error),
                   GW_ERROR_INVALID, "from");
    assert_refused(gw_bolt_shape(NULL, NULL, hand, v3(0, 1e9f, 0), 0, NULL, 0, &count, &error),
                   GW_ERROR_INVALID, "to");
    assert_refused(gw_bolt_shape(NULL, NULL, hand, foe, -1, NULL, 0, &count, &error),
                   GW_ERROR_INVALID, "time");
    assert_refused(gw_bolt_shape(NULL, NULL, hand, foe, 0, NULL, 0, NULL, &error), GW_ERROR_INVALID,
                   "count");

    assert_ok(gw_bolt_shape(NULL, NULL, hand, foe, 0, NULL, 0, &count, NULL));
    assert_int_equal(count, 215);
    bolt.points[214].index = 12345;
    assert_refused(gw_bolt_shape(NULL, NULL, hand, foe, 0, bolt.points, 214, &count, &error),
                   GW_ERROR_SHORT_BUFFER, "capacity");
    assert_int_equal(count, 215);
    assert_int_equal(bolt.points[214].index, 12345);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_classic_bolt_has_17_points_and_exact_ends_raised_by_y_offset),
        cmocka_unit_test(each_midpoint_moves_by_up_to_half_of_a_displacement_that_halves),
        cmocka_unit_test(
            the_same_seed_gives_the_same_bolt_and_a_default_one_scales_with_its_length),
        cmocka_unit_test(branches_leave_their_parent_at_16_degrees_and_thin_and_fade),
        cmocka_unit_test(it_reshapes_at_its_rate),
        cmocka_unit_test(drift_passes_smoothly_through_the_same_shapes),
        cmocka_unit_test(a_tiny_detail_and_the_most_branches_reach_the_stated_limit),
        cmocka_unit_test(bad_input_is_refused_by_name_and_a_short_buffer_is_not_overrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
