/* A flood passes any way that is 0.1 m high and 0.3 m wide. */
#include "fixture.h"

#include <stdio.h>

/* Each builds a way from x = `from` to `to`, about z = `z`, that is the only one. */
typedef void way_builder(test_mesh *mesh, float from, float to, float z);

static void wall_with_hole(test_mesh *mesh, float from, float to, gw_box hole)
{
    mesh_floor(mesh, 50, 0);
    mesh_box(mesh, v3(from, 0, -50), v3(to, 5, hole.min.z));
    mesh_box(mesh, v3(from, 0, hole.max.z), v3(to, 5, 50));
    mesh_box(mesh, v3(from, hole.max.y, hole.min.z), v3(to, 5, hole.max.z));
}

static void low_gap(test_mesh *mesh, float from, float to, float z)
{
    wall_with_hole(mesh, from, to, (gw_box){{0, 0, z - 2}, {0, 0.1f + 0.06f * (z + 2), z + 2}});
}

static void slot(test_mesh *mesh, float from, float to, float z)
{
    wall_with_hole(mesh, from, to, (gw_box){{0, 0, z - 0.15f}, {0, 3, z + 0.15f}});
}

static void drain(test_mesh *mesh, float from, float to, float z)
{
    wall_with_hole(mesh, from, to, (gw_box){{0, 0, z - 0.15f}, {0, 0.1f, z + 0.15f}});
}

/* A drain that meets the wall at 30 degrees from square, and is 0.3 m wide across its own line. */
static void slanted_drain(test_mesh *mesh, float from, float to, float z)
{
    wall_with_hole(mesh, from, to, (gw_box){{0, 0, z - 0.174f}, {0, 0.1f, z + 0.174f}});
    for (uint32_t i = 0; i < 3 * mesh->count; i++) {
        mesh->corners[i].z += 0.577f * (mesh->corners[i].x - from);
    }
}

static void plank(test_mesh *mesh, float from, float to, float z)
{
    float sideways = 0.6f * z * (to - from) / 2;
    mesh_box(mesh, v3(-20, -0.3f, -20), v3(from, 0, 20));
    mesh_box(mesh, v3(to + 1.5f, -0.3f, -20), v3(30, 0, 20));
    float half = 0.15f * hypotf(to + 1.5f - from, sideways) / (to + 1.5f - from);
    mesh_quad(mesh, v3(from, 0, z - half), v3(from, 0, z + half),
              v3(to + 1.5f, 0, z + sideways + half), v3(to + 1.5f, 0, z + sideways - half));
}

static void expect_passes(const char *name, way_builder *build)
{
    uint32_t rounds = test_rounds(60, 1000), stalled = 0;
    for (uint32_t seed = 0; seed < rounds; seed++) {
        gw_random random = random_seeded(seed);
        float from = random_range(&random, 0.7f, 2.5f);
        float to = from + max_f(random_range(&random, -0.5f, 2.5f), 0.01f);
        yard y = {0};
        build(&y.mesh, from, to, random_range(&random, -2, 2));
        yard_open(&y, seed);
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.seed = seed + 1;
        params.rings = 12;
        params.max_slope = seed % 4 == 3 ? 50 : params.max_slope;
        yard_burn(&y, &params, v3(0, 0, 0));
        if (yard_flames_in(&y, v3(to + 1.5f, -0.01f, -50), v3(50, 0.2f, 50)) < 4) {
            printf("%s %u stalls: from %g to %g\n", name, seed, from, to);
            stalled++;
        }
        yard_close(&y);
    }
    expect(!stalled, "%u of %u stall at a %s", stalled, rounds, name);
}

TEST(a_flood_runs_under_a_car)
{
    expect_passes("low gap", low_gap);
}

TEST(a_flood_finds_a_slot_in_a_wall)
{
    expect_passes("slot", slot);
}

TEST(a_flood_runs_through_a_drain)
{
    expect_passes("drain", drain);
    expect_passes("slanted drain", slanted_drain);
}

TEST(a_flood_crosses_a_plank_at_any_angle)
{
    expect_passes("plank", plank);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_runs_under_a_car),
        cmocka_unit_test(a_flood_finds_a_slot_in_a_wall),
        cmocka_unit_test(a_flood_runs_through_a_drain),
        cmocka_unit_test(a_flood_crosses_a_plank_at_any_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
