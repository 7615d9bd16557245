/* Seeded orders and links on real levels, whole and in tiles, beside a search of jumps by brute
 * force. */
#include "support/levels.h"
#include "yard.h"

#include <stdio.h>
#include <string.h>

#define ROUTES 1000u

/* A place to stand, and the island that it is on. */
typedef struct sample {
    gw_vec3 feet;
    uint32_t island;
} sample;

static gw_vec3 random_ground(const surface_sampler *ground, gw_random *random)
{
    gw_vec3 normal;
    return sampler_point(ground, random, &normal);
}

/* Each order must end as its route said that it would. Returns the share that arrived. */
static double give_orders(yard *scene, const surface_sampler *ground, const char *name)
{
    gw_random random = random_seeded(17);
    gw_route_params params = GW_ROUTE_PARAMS_DEFAULT;
    params.speed = 6;
    uint32_t orders = test_rounds(12, 1000);
    uint32_t arrivals = 0;
    for (uint32_t i = 0; i < orders; i++) {
        gw_vec3 from = random_ground(ground, &random);
        gw_vec3 goal = random_ground(ground, &random);
        gw_character_id id = yard_enter(scene, NULL, from);
        gw_route_info route;
        assert_ok(
            gw_jump_find_route(scene->system, NULL, NULL, NULL, &params, from, goal, &route, NULL));
        bool arrives = yard_go(scene, id, &params, goal) == GW_EVENT_ARRIVED;
        gw_vec3 feet = yard_feet(scene, id);
        expect(arrives == (route.outcome == GW_ROUTE_COMPLETE) &&
                   (!arrives || v3_distance(feet, goal) < 1),
               "%s: order %u from (%.9g, %.9g, %.9g) to (%.9g, %.9g, %.9g), of outcome %u, ended "
               "at (%g, %g, %g)",
               name, i, from.x, from.y, from.z, goal.x, goal.y, goal.z, route.outcome, feet.x,
               feet.y, feet.z);
        arrivals += arrives;
        assert_ok(gw_character_remove(scene->system, id, NULL));
    }
    return (double)arrivals / orders;
}

static uint32_t island_at(const yard *scene, gw_vec3 point)
{
    gw_nav_point found;
    assert_ok(gw_navmesh_nearest(scene->navmesh, point, 0.5f, GW_ALL_AREAS, &found, NULL));
    return found.island;
}

/* Fills in which islands one jump joins, by trying every pair of samples that is within reach. */
static void jump_by_brute_force(const yard *scene, const sample *samples, uint32_t count,
                                uint32_t islands, bool *joins)
{
    for (const sample *a = samples; a < samples + count; a++) {
        for (const sample *b = samples; b < samples + count; b++) {
            gw_vec3 way = v3_sub(b->feet, a->feet);
            gw_link link;
            if (!joins[a->island * islands + b->island] &&
                way.x * way.x + way.z * way.z <= 16 * 16) {
                assert_ok(gw_jump_plan_between(scene->system, NULL, NULL, NULL, a->feet, b->feet,
                                               &link, NULL));
                joins[a->island * islands + b->island] = link.stage_count != 0;
            }
        }
    }
}

/* The area that is reached, summed over all starts and weighted by their area. */
static double area_reached(const yard *scene, uint32_t islands, bool *joins)
{
    for (uint32_t by = 0; by < islands; by++) {
        for (uint32_t a = 0; a < islands; a++) {
            for (uint32_t b = 0; joins[a * islands + by] && b < islands; b++) {
                joins[a * islands + b] |= joins[by * islands + b];
            }
        }
    }
    double sum = 0;
    for (uint32_t a = 0; a < islands; a++) {
        for (uint32_t b = 0; b < islands; b++) {
            float from, to;
            assert_ok(gw_navmesh_get_island_area(scene->navmesh, a, &from, NULL));
            assert_ok(gw_navmesh_get_island_area(scene->navmesh, b, &to, NULL));
            sum += joins[a * islands + b] ? (double)from * to : 0;
        }
    }
    return sum;
}

/* Both sets of links are judged by the islands of the whole level. */
static void compare_links(const yard *scene, const yard *linker, const surface_sampler *ground,
                          const char *name)
{
    gw_navmesh_info info;
    assert_ok(gw_navmesh_get_info(scene->navmesh, &info, NULL));
    uint32_t islands = info.island_count;
    expect(islands > 0, "%s has no navmesh", name);
    uint32_t link_count;
    assert_ok(
        gw_jump_find_links(linker->system, NULL, NULL, NULL, NULL, NULL, 0, &link_count, NULL));
    uint32_t count = (uint32_t)(info.walkable_area * (float)test_rounds(1, 10) / 10) + 1;
    gw_link *links = malloc((link_count + 1) * sizeof *links);
    sample *samples = malloc(count * sizeof *samples);
    bool *linked = calloc(2 * (size_t)islands * islands, sizeof *linked);
    expect(links && samples && linked, "out of memory");
    bool *tried = linked + islands * islands;
    assert_ok(gw_jump_find_links(linker->system, NULL, NULL, NULL, NULL, links, link_count,
                                 &link_count, NULL));
    for (uint32_t i = 0; i < islands; i++) {
        linked[i * islands + i] = tried[i * islands + i] = true;
    }
    for (const gw_link *link = links; link < links + link_count; link++) {
        uint32_t from = island_at(scene, link->from);
        uint32_t to = island_at(scene, link->to);
        if (from != GW_NO_INDEX && to != GW_NO_INDEX) {
            linked[from * islands + to] = true;
        }
    }
    gw_random random = random_seeded(4);
    for (uint32_t i = 0; i < count; i++) {
        samples[i].feet = random_ground(ground, &random);
        samples[i].island = island_at(scene, samples[i].feet);
        float down = oracle_ray(scene->truth, above(samples[i].feet, 0.5f),
                                above(samples[i].feet, -0.5f), NULL);
        samples[i].feet.y += down < 0 ? 0 : 0.5f - down;
    }
    jump_by_brute_force(scene, samples, count, islands, tried);
    double whole = area_reached(scene, islands, tried);
    area_reached(scene, islands, linked);
    for (uint32_t i = 0; i < islands * islands; i++) {
        linked[i] &= tried[i];
    }
    double share = area_reached(scene, islands, linked) / whole;
    printf("%-16s %u links between %u islands reach %.2f%% of what jumps between %u places do\n",
           name, link_count, islands, 100 * share, count);
    assert_true(share >= 0.98);
    free(links);
    free(samples);
    free(linked);
}

static double area_of(const surface_sampler *ground)
{
    return ground->area_up_to[ground->mesh->count - 1];
}

static gw_route_info route_on_foot(gw_jump_system *system, gw_vec3 from, gw_vec3 goal)
{
    gw_route_params params = GW_ROUTE_PARAMS_DEFAULT;
    params.jumps = 0;
    gw_route_info info;
    assert_ok(gw_jump_find_route(system, NULL, NULL, NULL, &params, from, goal, &info, NULL));
    return info;
}

/* Routes on foot must be complete in tiles where they are on the whole level, and as short. */
static void compare_routes(yard *whole, yard *tiled, const surface_sampler *ground,
                           const char *name)
{
    gw_random random = random_seeded(9);
    double lengths[2] = {0, 0};
    uint32_t complete = 0;
    uint32_t lost_count = 0;
    for (uint32_t i = 0; i < ROUTES; i++) {
        gw_vec3 from = random_ground(ground, &random);
        gw_vec3 goal = random_ground(ground, &random);
        gw_route_info a = route_on_foot(whole->system, from, goal);
        gw_route_info b = route_on_foot(tiled->system, from, goal);
        complete += a.outcome == GW_ROUTE_COMPLETE;
        if (a.outcome == GW_ROUTE_COMPLETE && b.outcome == GW_ROUTE_COMPLETE) {
            lengths[0] += a.length;
            lengths[1] += b.length;
        } else {
            lost_count += a.outcome == GW_ROUTE_COMPLETE;
        }
    }
    printf("%-16s tiles complete %u of %u routes on foot, at %.3f times the length\n", name,
           complete - lost_count, complete, lengths[1] / lengths[0]);
    assert_true(lengths[1] <= 1.02 * lengths[0]);
    assert_int_equal(lost_count, 0);
}

/*
 * A tile cannot see that it lies in a solid larger than its neighbours, and keeps the floor there.
 * No walk or jump may lead onto that.
 */
static void expect_extra_ground_sealed(yard *whole, yard *tiled, const surface_sampler *grounds,
                                       const char *name)
{
    gw_random random = random_seeded(10);
    uint32_t extra = 0;
    uint32_t reached = 0;
    for (uint32_t i = 0; i < ROUTES / 4; i++) {
        gw_vec3 goal = random_ground(&grounds[1], &random);
        gw_nav_point known;
        assert_ok(gw_jump_nearest(whole->system, goal, 1, GW_ALL_AREAS, &known, NULL));
        gw_route_info info = {0};
        if (!known.found) {
            assert_ok(gw_jump_find_route(tiled->system, NULL, NULL, NULL, NULL,
                                         random_ground(&grounds[0], &random), goal, &info, NULL));
            extra++;
            reached += info.outcome == GW_ROUTE_COMPLETE && v3_distance(info.end, goal) < 0.1f;
        }
    }
    printf("%-16s %u of %u places on ground that only tiles have are reached\n", name, reached,
           extra);
    assert_int_equal(reached, 0);
}

static void try_level(yard *whole, yard *tiled, const char *name)
{
    yard *scenes[2] = {whole, tiled};
    test_mesh meshes[2];
    surface_sampler grounds[2];
    tiled->tile_size = 16;
    for (uint32_t i = 0; i < 2; i++) {
        yard_open(scenes[i]);
        meshes[i] = yard_ground(scenes[i]);
        grounds[i] = sampler_create(&meshes[i], -1);
    }
    printf("%-16s tiles have %.4f times the area\n", name,
           area_of(&grounds[1]) / area_of(&grounds[0]));
    assert_true(area_of(&grounds[1]) >= 0.98 * area_of(&grounds[0]));
    compare_links(whole, whole, &grounds[0], name);
    compare_links(whole, tiled, &grounds[0], name);
    compare_routes(whole, tiled, &grounds[0], name);
    expect_extra_ground_sealed(whole, tiled, grounds, name);
    for (uint32_t i = 0; i < 2; i++) {
        printf("%-16s %s: %.1f%% of orders arrive, and the rest have no route\n", name,
               i ? "tiled" : "whole", 100 * give_orders(scenes[i], &grounds[0], name));
    }
    for (uint32_t i = 0; i < 2; i++) {
        sampler_free(&grounds[i]);
        mesh_free(&meshes[i]);
        yard_close(scenes[i]);
    }
}

TEST(routes_hold_on_the_demo_level)
{
    yard whole = {0};
    yard tiled = {0};
    assert_true(mesh_import("scenes/demo.obj", &whole.mesh) &&
                mesh_import("scenes/demo.obj", &tiled.mesh));
    try_level(&whole, &tiled, "demo.obj");
}

static void routes_hold_on_a_real_level(void **state)
{
    const char *name = *state;
    yard whole = {0};
    yard tiled = {0};
    bool is_large = strstr("nav_test.obj undulating.obj zdm2.glb", name) != NULL;
    if (is_large && test_rounds(1, 0)) {
        printf("skipped: routes on %s, which only the stage full runs\n", name);
        skip();
    } else if (real_level_load(name, &whole.mesh) && real_level_load(name, &tiled.mesh)) {
        try_level(&whole, &tiled, name);
    } else if (take_missing_file()) {
        skip();
    }
}

/* An argument names the one real level to try. */
int main(int argc, char **argv)
{
    struct CMUnitTest tests[1 + REAL_LEVEL_COUNT] = {
        cmocka_unit_test(routes_hold_on_the_demo_level)};
    for (uint32_t i = 0; i < REAL_LEVEL_COUNT; i++) {
        tests[i + 1] = (struct CMUnitTest){.name = real_level_names[i],
                                           .test_func = routes_hold_on_a_real_level,
                                           .initial_state = (void *)real_level_names[i]};
    }
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
