/* Convex shapes against closed formulas, and hulls against the triangles of the same solid. */
#include "space/hulls.h"
#include "space/query.h"
#include "support/levels.h"
#include "support/oracle.h"
#include "support/test.h"

static gw_pose any_pose(gw_random *random, float far)
{
    gw_vec3 axis = random_direction(random);
    float w = random_range(random, -1, 1);
    return (gw_pose){v3(far, 0, -far), quat_unit((gw_quat){axis.x, axis.y, axis.z, w})};
}

static double outside(double value, double half)
{
    return fmax(fabs(value) - half, 0);
}

/* From a point in the shape's own coordinates. */
static double formula(const gw_body_params *body, gw_vec3 p)
{
    gw_vec3 half = v3_scale(body->extent, 0.5f);
    double level = hypot((double)p.x, (double)p.z);
    double radius = fminf(half.x, half.z);
    if (body->shape == GW_SHAPE_BOX) {
        return hypot(hypot(outside(p.x, half.x), outside(p.y, half.y)), outside(p.z, half.z));
    }
    if (body->shape == GW_SHAPE_CYLINDER) {
        return hypot(outside(level, radius), outside(p.y, half.y));
    }
    radius = fmin(radius, half.y);
    return outside(hypot(level, outside(p.y, body->shape == GW_SHAPE_SPHERE ? 0 : half.y - radius)),
                   radius);
}

/* The distance to a convex shape is convex along a segment, so thirds find its least. */
static double formula_for_capsule(const gw_body_params *body, const gw_pose *pose, gw_capsule world,
                                  gw_vec3 shift)
{
    gw_vec3 a = v3_add(pose_to_local(pose, world.a), quat_unrotate(pose->rotation, shift));
    gw_vec3 b = v3_add(pose_to_local(pose, world.b), quat_unrotate(pose->rotation, shift));
    float low = 0;
    float high = 1;
    for (int i = 0; i < 40; i++) {
        float first = lerp_f(low, high, 1.0f / 3);
        float second = lerp_f(low, high, 2.0f / 3);
        bool rises = formula(body, v3_lerp(a, b, first)) < formula(body, v3_lerp(a, b, second));
        *(rises ? &high : &low) = rises ? second : first;
    }
    return formula(body, v3_lerp(a, b, low)) - world.radius;
}

TEST(distances_and_first_touches_agree_with_the_formulas)
{
    gw_space *space;
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    gw_random random = random_seeded(1);
    uint32_t hits = 0;
    uint32_t rounds = test_rounds(4000, 200000);
    for (uint32_t round = 0; round < rounds; round++) {
        gw_body_params params = GW_BODY_PARAMS_DEFAULT;
        params.shape = round % 4;
        params.extent = random_point_in(&random, (gw_box){{0.05f, 0.05f, 0.05f}, {4, 4, 4}});
        gw_pose pose = any_pose(&random, round % 5 ? 0 : 5000);
        pose.rotation = round % 7 ? pose.rotation : (gw_quat){0, 0, 0, 1};
        gw_thing body = {GW_THING_BODY, 0};
        assert_ok(gw_space_add_body(space, &params, &pose, &body.id, NULL));
        assert_ok(gw_thing_set_stops(space, body, GW_STOPS_BOLTS, NULL));

        gw_vec3 from = random_point_in(&random, box_around(pose.position, 5));
        gw_capsule shape = {from, from, round % 3 ? random_range(&random, 0.01f, 1) : 0};
        shape.b = round % 3 == 2 ? v3_add(from, random_direction(&random)) : from;
        double gap = formula_for_capsule(&params, &pose, shape, v3(0, 0, 0));
        gw_vec3 nearest;
        assert_near(gw_thing_distance(space, body, &shape, 100, &nearest), fmax(gap, 0), 2e-4);
        assert_near(formula(&params, pose_to_local(&pose, nearest)), 0, 1e-3);
        gw_partings planes = {.reach = 100};
        assert_true(gw_thing_partings(space, body, &shape, &planes) < gap);
        if (gap > 1e-3) {
            /* Straight away from the plane, the gap grows by all of the way. */
            assert_int_equal(planes.count, 1);
            assert_near(planes.at[0].gap, gap, 2e-4);
            assert_near(formula_for_capsule(&params, &pose, shape, planes.at[0].normal), gap + 1,
                        1e-3);
        }

        gw_vec3 motion = v3_sub(random_point_in(&random, box_around(pose.position, 2)), from);
        gw_hit hit;
        gw_thing struck;
        assert_ok(gw_space_cast(space, &shape, motion, GW_STOPS_BOLTS, (gw_thing){0}, &hit, &struck,
                                NULL));
        for (int i = 0; i <= 20 && gap > 0; i++) {
            gw_vec3 shift = v3_scale(motion, hit.fraction * (float)i / 20);
            gw_capsule thinner = {shape.a, shape.b, shape.radius - 1e-3f};
            double clear = formula_for_capsule(&params, &pose, thinner, shift);
            expect(clear > (shape.radius ? 0 : 1e-3) || (hit.hit && i == 20), "round %u went in",
                   round);
        }
        if (hit.hit && gap > 0) {
            assert_true(same_thing(struck, body) && v3_dot(hit.normal, motion) < 1e-2f);
            assert_near(formula_for_capsule(&params, &pose, shape, v3_scale(motion, hit.fraction)),
                        0, 1e-3);
            hits++;
        }
        assert_ok(gw_space_remove_body(space, body.id, NULL));
    }
    assert_true(hits > rounds / 5);
    gw_space_destroy(space);
}

TEST(hulls_answer_as_their_triangles_do)
{
    gw_vec3 points[] = {{0, 0, 0},  {2, 0, 0},  {0, 2, 0},  {0, 0, 2},
                        {-3, 0, 0}, {-1, 0, 1}, {-2, 3, 0}, {-2, 0, -1}};
    gw_hulls *hulls;
    assert_ok(gw_hulls_create(points, 8, (uint32_t[]){4, 4}, 2, NULL, &hulls, NULL));
    gw_random random = random_seeded(2);
    gw_pose pose = any_pose(&random, 3);
    test_mesh mesh = {0};
    for (uint32_t i = 0; i < 8; i++) {
        const gw_vec3 *first = &points[i & 4u];
        mesh_triangle(&mesh, pose_to_world(&pose, first[i % 4]),
                      pose_to_world(&pose, first[(i + 1) % 4]),
                      pose_to_world(&pose, first[(i + 2) % 4]));
    }
    oracle *truth = oracle_create(&mesh);
    gw_space *space;
    gw_thing body = {GW_THING_BODY, 0};
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    assert_ok(gw_space_add_body(space, NULL, &pose, &body.id, NULL));
    assert_ok(gw_space_give_hulls(space, body.id, hulls, NULL));
    gw_query bodies = {.space = space, .kinds = KIND_BIT(GW_THING_BODY)};
    uint32_t hits = 0;
    for (int i = 0; i < 3000; i++) {
        gw_vec3 from = v3_mad(pose.position, random_direction(&random), 5);
        gw_vec3 to = random_point_in(&random, box_around(pose.position, 2));
        gw_hit hit;
        hits += gw_query_ray(&bodies, from, to, &hit, NULL);
        float fraction = oracle_ray(truth, from, to, NULL);
        if (fabsf(hit.fraction - (fraction < 0 ? 1 : fraction)) > 1e-3f) {
            assert_true(hit.hit &&
                        oracle_distance(truth, from, v3_lerp(from, to, hit.fraction), 1) < 1e-4);
        }
        gw_query_nearest(&bodies, from, 10, &hit, NULL);
        assert_near(hit.distance, oracle_distance(truth, from, from, 10), 1e-4);
    }
    assert_true(hits > 300);
    assert_refused(gw_space_return_hulls(space, hulls, &error), GW_ERROR_INVALID, "hulls");
    gw_space_destroy(space);
    gw_hulls_destroy(hulls);
    oracle_destroy(truth);
    mesh_free(&mesh);
}

TEST(a_cast_leaves_a_body_that_it_starts_in_and_cannot_press_deeper_into_one_that_it_touches)
{
    gw_space *space;
    gw_body_id body;
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    assert_ok(gw_space_add_body(space, NULL, &(gw_pose){.rotation.w = 1}, &body, NULL));
    gw_query bodies = {.space = space, .kinds = KIND_BIT(GW_THING_BODY)};
    assert_false(gw_query_ray_blocked(&bodies, v3(0.2f, 0, 0), v3(-5, 0, 0)));
    gw_capsule ball = {{0.7f, 0, 0}, {0.7f, 0, 0}, 0.3f};
    assert_false(gw_query_sweep_blocked(&bodies, &ball, v3(1, 0, 0)));
    assert_true(gw_query_sweep_blocked(&bodies, &ball, v3(-1, 0, 0)));
    assert_true(gw_query_sweep_blocked(&bodies, &ball, v3(0, 0, 0)));
    gw_space_destroy(space);
}

TEST(a_cast_that_starts_in_one_hull_leaves_the_whole_body)
{
    gw_vec3 corners[16];
    for (uint32_t i = 0; i < 16; i++) {
        corners[i] = v3((float)(i & 1) + (float)(i >> 3), (float)(i >> 1 & 1), (float)(i >> 2 & 1));
    }
    gw_hulls *pair;
    gw_space *space;
    gw_body_id body;
    assert_ok(gw_hulls_create(corners, 16, (const uint32_t[]){8, 8}, 2, NULL, &pair, NULL));
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    assert_ok(gw_space_add_hulls_body(space, pair, NULL, &(gw_pose){.rotation.w = 1}, &body, NULL));
    gw_query bodies = {.space = space, .kinds = KIND_BIT(GW_THING_BODY)};
    assert_false(gw_query_ray_blocked(&bodies, v3(0.5f, 0.5f, 0.5f), v3(5, 0.5f, 0.5f)));
    assert_false(gw_query_ray_blocked(&bodies, v3(1.5f, 0.5f, 0.5f), v3(-5, 0.5f, 0.5f)));
    assert_true(gw_query_ray_blocked(&bodies, v3(-5, 0.5f, 0.5f), v3(0.5f, 0.5f, 0.5f)));
    gw_space_destroy(space);
    gw_hulls_destroy(pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_and_first_touches_agree_with_the_formulas),
        cmocka_unit_test(hulls_answer_as_their_triangles_do),
        cmocka_unit_test(a_cast_that_starts_in_one_hull_leaves_the_whole_body),
        cmocka_unit_test(
            a_cast_leaves_a_body_that_it_starts_in_and_cannot_press_deeper_into_one_that_it_touches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
