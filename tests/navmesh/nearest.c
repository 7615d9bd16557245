/* Nearest points against brute force in double, and against Detour. */
#include "detour.h"
#include "helpers.h"
#include "support/oracle.h"

#include <stdio.h>

static double brute_distance(const test_mesh *surface, const gw_nav_triangle *triangles,
                             gw_vec3 point)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < surface->count; i++) {
        if (triangles[i].island != GW_NO_INDEX) {
            least = fmin(least, exact_distance(point, point, &surface->corners[3 * i]));
        }
    }
    return least;
}

/* Detour drops straight onto a slope, or to its edge as seen from above, which is further. */
static bool agrees_with_detour(const detour *peer, gw_vec3 point, const gw_nav_point *ours)
{
    gw_vec3 theirs;
    /* Ours is a point of Detour's surface too. */
    assert_true(!ours->found || (detour_nearest(peer, ours->position, 5, &theirs) &&
                                 v3_distance(theirs, ours->position) < 0.02f));
    if (!detour_nearest(peer, point, 5, &theirs) || v3_distance(theirs, point) > 4.99f) {
        return !ours->found || ours->distance > 4.9f;
    }
    float distance = v3_distance(theirs, point);
    assert_true(ours->found && ours->distance <= distance + 0.002f);
    return distance - ours->distance < 0.02f;
}

static void compare_on(const char *name, test_mesh *level)
{
    test_mesh surface = {0};
    detour *peer = detour_create(level, &surface);
    assert_non_null(peer);
    gw_navmesh *navmesh = navmesh_of(&surface);
    gw_nav_triangle *triangles = malloc(surface.count * sizeof *triangles);
    uint32_t count;
    assert_ok(gw_navmesh_get_triangles(navmesh, triangles, surface.count, &count, NULL));
    surface_sampler ground = sampler_create(&surface, -1);
    gw_random random = random_seeded(4);
    uint32_t rounds = test_rounds(2000, 100000);
    uint32_t agreed = 0;
    for (uint32_t i = 0; i < rounds; i++) {
        gw_vec3 normal;
        gw_vec3 feet = sampler_point(&ground, &random, &normal);
        gw_vec3 point = v3_add(feet, random_point_in(&random, (gw_box){{-6, -1, -6}, {6, 1, 6}}));
        gw_nav_point ours = nearest_to(navmesh, point);
        agreed += agrees_with_detour(peer, point, &ours);
        if (i % 10 == 0) {
            assert_near(ours.found ? ours.distance : 5,
                        fmin(brute_distance(&surface, triangles, point), 5), 0.001);
        }
    }
    printf("%-16s never further than Detour, and within 2 cm of it in %.1f%% of %u\n", name,
           100.0 * agreed / rounds, rounds);
    sampler_free(&ground);
    free(triangles);
    gw_navmesh_destroy(navmesh);
    detour_destroy(peer);
    mesh_free(&surface);
    mesh_free(level);
}

TEST(nearest_points_agree_on_the_demo_level)
{
    test_mesh level;
    assert_true(mesh_import("scenes/demo.obj", &level));
    compare_on("demo.obj", &level);
}

TEST(nearest_points_agree_on_real_levels)
{
    for (uint32_t i = 0; i < REAL_LEVEL_COUNT; i++) {
        test_mesh level;
        if (real_level_load(real_level_names[i], &level)) {
            compare_on(real_level_names[i], &level);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearest_points_agree_on_the_demo_level),
        cmocka_unit_test(nearest_points_agree_on_real_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
