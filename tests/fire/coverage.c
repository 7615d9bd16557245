/* The flood is not timid: it reaches the floor that a walk with Embree reaches. */
#include "fixture.h"

#include <stdio.h>
#include <string.h>

#define CELL 0.25f
#define WALK 8.0f /* 80% of the default reach. */
#define SIDE 69
#define STOREYS 4
#define KNEE 0.45f

typedef struct floor_cell {
    float y, distance;
    bool known, done;
} floor_cell;

/* The floor on a grid around the start, in the yard's own frame. */
typedef struct floor_walk {
    const yard *yard;
    gw_vec3 start;
    floor_cell cells[SIDE * SIDE * STOREYS];
} floor_walk;

static gw_vec3 cell_point(const floor_walk *walk, int column, float y)
{
    int x = column % SIDE - SIDE / 2, z = column / SIDE - SIDE / 2;
    return v3(walk->start.x + (float)x * CELL, y, walk->start.z + (float)z * CELL);
}

static gw_vec3 in_world(const floor_walk *walk, int column, float y)
{
    return place_point(&walk->yard->at, cell_point(walk, column, y));
}

/* The height of gentle ground in `to` that a knee-high walker steps to, or NaN. */
static float step_to(const floor_walk *walk, int from, float y, int to)
{
    const oracle *truth = walk->yard->truth;
    gw_vec3 knee = in_world(walk, to, y + KNEE);
    uint32_t triangle;
    float drop = oracle_ray(truth, knee, in_world(walk, to, y - KNEE), &triangle);
    if (drop < 0.05f || oracle_blocked(truth, in_world(walk, from, y + KNEE), knee)) {
        return NAN;
    }
    const gw_vec3 *corners = &walk->yard->mesh.corners[3 * triangle];
    gw_vec3 normal = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
    return fabsf(normal.y) > 0.7f * v3_length(normal) ? y + KNEE - 2 * KNEE * drop : NAN;
}

static void reach_cell(floor_walk *walk, int column, float y, float distance)
{
    for (int storey = 0; storey < STOREYS; storey++) {
        floor_cell *cell = &walk->cells[column * STOREYS + storey];
        if (!cell->known) {
            /* The walker is 0.4 m wide and 1 m tall. */
            bool fits = oracle_distance(walk->yard->truth, in_world(walk, column, y + 0.6f),
                                        in_world(walk, column, y + 0.8f), 0.2) >= 0.2;
            *cell = (floor_cell){y, fits ? distance : INFINITY, true, !fits};
        }
        if (fabsf(cell->y - y) < 0.3f) {
            cell->distance = cell->done ? cell->distance : min_f(cell->distance, distance);
            return;
        }
    }
}

/* To the 16 cells a king's or a knight's move away, which overstates a distance by under 3%. */
static void walk_on(floor_walk *walk, int index)
{
    floor_cell *cell = &walk->cells[index];
    int from = index / STOREYS;
    cell->done = true;
    for (int i = 0; i < 25; i++) {
        int dx = i % 5 - 2, dz = i / 5 - 2, to = from + dx + dz * SIDE;
        float y = dx % 2 || dz % 2 ? step_to(walk, from, cell->y, to) : NAN;
        float length = v3_distance(cell_point(walk, from, cell->y), cell_point(walk, to, y));
        if (cell->distance + length <= WALK) {
            reach_cell(walk, to, y, cell->distance + length);
        }
    }
}

/* Counts the floor within the walk of `start`, and returns how much has a flame within 1 m. */
static uint32_t covered_floor(const yard *y, gw_vec3 start, uint32_t *floor)
{
    static floor_walk walk;
    memset(&walk, 0, sizeof walk);
    walk.yard = y;
    walk.start = start;
    reach_cell(&walk, SIDE * SIDE / 2, start.y, 0);
    /* No move is shorter than a cell, so all cells within one band are final together. */
    for (int band = 1; (float)band * CELL <= WALK + CELL; band++) {
        for (int i = 0; i < SIDE * SIDE * STOREYS; i++) {
            const floor_cell *cell = &walk.cells[i];
            if (cell->known && !cell->done && cell->distance < (float)band * CELL) {
                walk_on(&walk, i);
            }
        }
    }
    uint32_t covered = *floor = 0;
    for (int i = 0; i < SIDE * SIDE * STOREYS; i++) {
        if (walk.cells[i].known && walk.cells[i].distance <= WALK) {
            ++*floor;
            covered += yard_nearest_flame(y, cell_point(&walk, i / STOREYS, walk.cells[i].y)) <= 1;
        }
    }
    return covered;
}

/* Each builds obstacles for a fire near the origin. */
static void pillars(test_mesh *mesh, gw_random *random)
{
    for (int i = 0; i < 6; i++) {
        float x = random_range(random, 1.5f, 6) * (i % 2 ? 1.0f : -1.0f);
        float z = random_range(random, -6, 6);
        float half = random_range(random, 0.2f, 1);
        mesh_box(mesh, v3(x - half, 0, z - half), v3(x + half, 4, z + half));
    }
}

static void wall_with_opening(test_mesh *mesh, float x, float thickness, float z)
{
    mesh_box(mesh, v3(x, 0, -50), v3(x + thickness, 4, z));
    mesh_box(mesh, v3(x, 0, z + 1), v3(x + thickness, 4, 50));
    mesh_box(mesh, v3(x, 2, z), v3(x + thickness, 4, z + 1));
}

static void doorway(test_mesh *mesh, gw_random *random)
{
    float x = random_range(random, 0.6f, 4);
    float thickness = max_f(random_range(random, -0.2f, 0.5f), 0);
    wall_with_opening(mesh, x, thickness, random_range(random, -3, 2));
}

static void passage(test_mesh *mesh, gw_random *random)
{
    float x = random_range(random, 0.6f, 2);
    wall_with_opening(mesh, x, 3, random_range(random, -2, 1));
}

static void stairs(test_mesh *mesh, gw_random *random)
{
    float riser = random_range(random, 0.15f, 0.25f);
    float width = random_range(random, 1, 3);
    for (int i = 0; i < 12; i++) {
        float side = i < 11 ? width / 2 : 9;
        mesh_box(mesh, v3(1.5f + 0.28f * (float)i, 0, -side), v3(20, riser * (float)(i + 1), side));
    }
}

static void expect_coverage(const char *name, void (*build)(test_mesh *, gw_random *))
{
    double least = 1;
    uint32_t rounds = test_rounds(12, 500);
    for (uint32_t seed = 0; seed < rounds; seed++) {
        gw_random random = random_seeded(seed);
        yard y = {0};
        mesh_floor(&y.mesh, 50, 0);
        build(&y.mesh, &random);
        yard_open(&y, seed);
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.seed = seed + 1;
        params.max_slope = seed % 4 == 3 ? 50 : params.max_slope;
        yard_burn(&y, &params, v3(0, 0, 0));
        uint32_t floor;
        double share = (double)covered_floor(&y, v3(0, 0, 0), &floor) / floor;
        expect(floor > 1200 && share >= 0.95, "%s %u: %.3f of %u cells", name, seed, share, floor);
        least = fmin(least, share);
        yard_close(&y);
    }
    printf("%s: at least %.1f%% in %u scenes\n", name, 100 * least, rounds);
}

TEST(a_flood_wraps_around_pillars)
{
    expect_coverage("pillars", pillars);
}

TEST(a_flood_passes_through_a_doorway_one_metre_wide)
{
    expect_coverage("doorway", doorway);
    expect_coverage("passage", passage);
}

TEST(the_same_measure_finds_the_shadow_that_a_wall_casts_on_spokes)
{
    yard y = {0};
    mesh_floor(&y.mesh, 50, 0);
    wall_with_opening(&y.mesh, 2, 0.2f, -0.5f);
    yard_open(&y, 0);
    gw_fire_params params = pattern_params(GW_FIRE_SPOKES);
    yard_burn(&y, &params, v3(0, 0, 0));
    uint32_t floor, covered = covered_floor(&y, v3(0, 0, 0), &floor);
    assert_in_range(100 * covered / floor, 70, 92);
    yard_close(&y);
}

TEST(a_flood_runs_up_stairs)
{
    expect_coverage("stairs", stairs);
}

TEST(a_flood_covers_the_floor_of_the_real_levels)
{
    for (uint32_t round = 0; round < 2 * REAL_LEVEL_COUNT; round++) {
        uint32_t level = round / 2;
        yard y = {0};
        if (!real_level_load(real_level_names[level], &y.mesh)) {
            continue;
        }
        yard_open(&y, 0);
        if (round % 2) {
            yard_tile(&y, 16, level);
        }
        surface_sampler floors = sampler_create(&y.mesh, 0.8f);
        gw_random random = random_seeded(level);
        uint32_t fires = test_rounds(2, 100), all = 0, covered = 0, poor = 0;
        for (uint32_t i = 0; i < fires;) {
            gw_vec3 normal;
            gw_vec3 start = v3_add(sampler_point(&floors, &random, &normal), v3(0, 0.02f, 0));
            if (oracle_distance(y.truth, v3_add(start, v3(0, 0.3f, 0)), v3_add(start, v3(0, 1, 0)),
                                0.25) < 0.25 ||
                oracle_blocked(y.truth, start, v3_add(start, v3(0, 0.3f, 0)))) {
                continue;
            }
            yard_burn(&y, NULL, start);
            uint32_t floor, near = covered_floor(&y, start, &floor);
            all += floor;
            covered += near;
            poor += near < 0.95 * floor;
            i++;
        }
        printf("%s in %u tiles: %.1f%% of the floor; %u of %u fires under 95%%\n",
               real_level_names[level], y.tiles.count, 100.0 * covered / all, poor, fires);
        assert_true(covered >= 0.95 * all);
        sampler_free(&floors);
        yard_close(&y);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_wraps_around_pillars),
        cmocka_unit_test(a_flood_passes_through_a_doorway_one_metre_wide),
        cmocka_unit_test(the_same_measure_finds_the_shadow_that_a_wall_casts_on_spokes),
        cmocka_unit_test(a_flood_runs_up_stairs),
        cmocka_unit_test(a_flood_covers_the_floor_of_the_real_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
