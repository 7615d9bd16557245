/* Every kind of query against Embree and against brute force, on a soup and on the real levels. */
#include "base/vec.h"
#include "support/levels.h"
#include "support/oracle.h"
#include "support/test.h"

typedef struct subject {
    const test_mesh *mesh;
    gw_box *boxes; /* Of each triangle: brute force skips those that cannot matter. */
    gw_level *level;
    oracle *truth;
    double slack; /* What a float position may be off by, here. */
} subject;

static double brute_distance(const subject *on, gw_vec3 a, gw_vec3 b, double limit)
{
    gw_box reach = box_grow(box_of_segment(a, b), (float)limit + 0.01f);
    for (uint32_t i = 0; i < on->mesh->count; i++) {
        if (box_overlaps(on->boxes[i], reach)) {
            limit = fmin(limit, exact_distance(a, b, &on->mesh->corners[3 * i]));
        }
    }
    return limit;
}

/* The distance to the level, on which Embree's tree and brute force must agree. */
static double true_distance(const subject *on, gw_vec3 a, gw_vec3 b, double limit)
{
    double distance = brute_distance(on, a, b, limit);
    assert_near(oracle_distance(on->truth, a, b, limit), distance, 1e-9);
    return distance;
}

/* Whether the segment crosses the triangle, and where, by signed volumes in double. */
static double crossing(gw_vec3 from, gw_vec3 to, const gw_vec3 *corners)
{
    const double run[3] = {(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
    double p[3][3];
    for (int i = 0; i < 3; i++) {
        p[i][0] = (double)corners[i].x - from.x;
        p[i][1] = (double)corners[i].y - from.y;
        p[i][2] = (double)corners[i].z - from.z;
    }
    double side[3];
    double volume = 0;
    for (int i = 0; i < 3; i++) {
        const double *a = p[i];
        const double *b = p[(i + 1) % 3];
        const double turn[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                                a[0] * b[1] - a[1] * b[0]};
        side[i] = turn[0] * run[0] + turn[1] * run[1] + turn[2] * run[2];
        volume = i ? volume : turn[0] * p[2][0] + turn[1] * p[2][1] + turn[2] * p[2][2];
    }
    bool through =
        (side[0] > 0 && side[1] > 0 && side[2] > 0) || (side[0] < 0 && side[1] < 0 && side[2] < 0);
    double fraction = through ? volume / (side[0] + side[1] + side[2]) : 1;
    return fraction < 0 ? 1 : fraction;
}

/* Returns whether it hit. Counts in `grazes` a ray that an oracle rounds to an edge's other side.
 */
static bool check_ray(const subject *on, gw_vec3 from, gw_vec3 to, uint32_t *grazes)
{
    gw_hit hit;
    assert_ok(gw_level_raycast(on->level, from, to, &hit, NULL));
    double brute = 1;
    for (uint32_t i = 0; i < on->mesh->count; i++) {
        if (box_overlaps(on->boxes[i], box_of_segment(from, to))) {
            brute = fmin(brute, crossing(from, to, &on->mesh->corners[3 * i]));
        }
    }
    double embree = oracle_ray(on->truth, from, to, NULL);
    double length = v3_distance(from, to);
    *grazes += fabs(hit.fraction - brute) * length > 1e-4 ||
               fabs(hit.fraction - (embree < 0 ? 1 : embree)) * length > 1e-3;
    if (hit.hit) {
        const gw_vec3 *corners = &on->mesh->corners[3 * hit.triangle];
        assert_near(exact_distance(hit.position, hit.position, corners), 0, on->slack);
        assert_true(v3_dot(hit.normal, v3_sub(to, from)) <= 0);
        assert_near(v3_length(hit.normal), 1, 1e-6);
    }
    return hit.hit;
}

static bool check_nearest(const subject *on, gw_vec3 point, float reach)
{
    gw_hit hit;
    assert_ok(gw_level_nearest(on->level, point, reach, &hit, NULL));
    assert_near(hit.hit ? hit.distance : reach, true_distance(on, point, point, reach), 1e-5);
    if (hit.hit) {
        assert_near(v3_distance(v3_mad(hit.position, hit.normal, hit.distance), point), 0,
                    on->slack);
    }
    return hit.hit;
}

/*
 * Up to its hit the shape is clear, and there it touches. The axis sweeps a parallelogram, whose
 * distance is that of its four sides unless a corner or an edge of the level is nearest to its
 * inside; lines along the motion through the axis sample that.
 */
static bool check_sweep(const subject *on, const gw_capsule *shape, gw_vec3 motion)
{
    gw_hit hit;
    assert_ok(gw_level_sweep(on->level, shape, motion, &hit, NULL));
    gw_vec3 travel = v3_scale(motion, hit.fraction);
    double at_end =
        true_distance(on, v3_add(shape->a, travel), v3_add(shape->b, travel), shape->radius + 1);
    if (hit.hit && hit.fraction == 0) {
        assert_true(at_end <= shape->radius + on->slack);
        return true;
    }
    if (hit.hit) {
        assert_near(at_end, shape->radius, on->slack);
    }
    int lines = v3_distance(shape->a, shape->b) > 0 ? 4 : 0;
    for (int i = 0; i <= lines; i++) {
        gw_vec3 start = v3_lerp(shape->a, shape->b, (float)i / 4);
        double clear = i ? oracle_distance(on->truth, start, v3_add(start, travel), shape->radius)
                         : true_distance(on, start, v3_add(start, travel), shape->radius);
        assert_near(clear, shape->radius, on->slack);
    }
    return hit.hit;
}

static void check_mesh(const char *name, const test_mesh *mesh, uint32_t queries)
{
    subject on = {mesh, calloc(mesh->count, sizeof(gw_box)), mesh_level(mesh), oracle_create(mesh)};
    for (uint32_t i = 0; i < mesh->count; i++) {
        const gw_vec3 *c = &mesh->corners[3 * i];
        on.boxes[i] = box_union(box_of_segment(c[0], c[1]), box_of_segment(c[1], c[2]));
    }
    gw_random random = random_seeded(mesh->count);
    surface_sampler sampler = sampler_create(mesh, -1);
    uint32_t hits[4] = {0};
    uint32_t grazes = 0;
    for (uint32_t i = 0; i < queries; i++) {
        gw_vec3 from = random_point_in(&random, box_around(sampler_point(&sampler, &random, 0), 2));
        gw_vec3 direction = random_direction(&random);
        gw_vec3 motion = v3_scale(direction, random_range(&random, 0.1f, i % 16 ? 4 : 60));
        gw_capsule shape = {from, from, random_range(&random, 0.01f, 0.6f)};
        on.slack = 2e-5 + v3_largest_abs(from) * 3e-7;
        if (i % 4 == 3) {
            shape.b = v3_add(from, i % 8 == 3 ? v3(0, 1, 0) : random_direction(&random));
        }
        hits[i % 4] += i % 4 == 0   ? check_ray(&on, from, v3_add(from, motion), &grazes)
                       : i % 4 == 1 ? check_nearest(&on, from, 3 * shape.radius)
                                    : check_sweep(&on, &shape, motion);
    }
    print_message("%s: %u queries; %u rays, %u points, %u spheres and %u capsules hit; %u grazes\n",
                  name, queries, hits[0], hits[1], hits[2], hits[3], grazes);
    assert_true(grazes <= queries / 50000);
    for (int kind = 0; kind < 4; kind++) {
        assert_in_range(hits[kind], queries / 80, queries / 4 - 1);
    }
    sampler_free(&sampler);
    oracle_destroy(on.truth);
    gw_level_destroy(on.level);
    free(on.boxes);
}

TEST(queries_agree_on_a_soup_of_slivers_duplicates_and_degenerates)
{
    for (uint32_t seed = 0; seed < 3; seed++) {
        gw_random random = random_seeded(seed);
        test_mesh mesh = {0};
        for (int i = 0; i < 600; i++) {
            gw_vec3 a = random_point_in(&random, box_around(v3(0, 0, 0), 12));
            gw_vec3 b = random_point_in(&random, box_around(a, 3));
            gw_vec3 c = random_point_in(&random, box_around(b, i % 5 ? 3 : 0.002f));
            mesh_triangle(&mesh, a, b, c);
            mesh_triangle(&mesh, a, i % 2 ? a : c, b);
        }
        placement at = placement_seeded(seed);
        mesh_place(&mesh, &at);
        check_mesh("soup", &mesh, test_rounds(4000, 100000));
        mesh_free(&mesh);
    }
}

TEST(queries_agree_on_the_real_levels)
{
    for (int i = 0; i < REAL_LEVEL_COUNT; i++) {
        test_mesh mesh;
        if (real_level_load(real_level_names[i], &mesh)) {
            check_mesh(real_level_names[i], &mesh, test_rounds(2000, 100000));
            mesh_free(&mesh);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_on_a_soup_of_slivers_duplicates_and_degenerates),
        cmocka_unit_test(queries_agree_on_the_real_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
