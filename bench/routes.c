/* Paths on foot beside Detour, finding links beside baking, and a tick of a crowd on routes. */
#include "routes.h"

#include "base/vec.h"
#include "detour.h"

#include <groundwork/recast.h>
#include <groundwork/routes.h>
#include <stdlib.h>

#define PATHS 1024u
#define MOST_CORNERS 512u
#define WALKERS 1000u
#define CROWD_TICKS 600u

typedef struct ground {
    gw_navmesh *navmesh;
    gw_space *space;
    gw_jump_system *system;
} ground;

static void open_ground(const bench_level *level, ground *on)
{
    bench_require(!gw_space_create(level->level, NULL, NULL, &on->space, NULL) &&
                      !gw_jump_system_create(on->space, on->navmesh, &on->system, NULL),
                  "routes", "out of memory");
}

static void close_ground(ground *on)
{
    gw_jump_system_destroy(on->system);
    gw_space_destroy(on->space);
    gw_navmesh_destroy(on->navmesh);
}

typedef struct path_work {
    ground on;
    detour *peer;
    gw_vec3 ends[PATHS][2];
    float ours[PATHS], theirs[PATHS]; /* Lengths; negative where there is no whole path. */
} path_work;

static void find_ours(void *context)
{
    path_work *work = context;
    gw_route_params params = GW_ROUTE_PARAMS_DEFAULT;
    params.jumps = 0;
    for (uint32_t i = 0; i < PATHS; i++) {
        gw_route_info info;
        gw_route_point corners[MOST_CORNERS];
        uint32_t count;
        gw_jump_find_route(work->on.system, NULL, NULL, NULL, &params, work->ends[i][0],
                           work->ends[i][1], &info, NULL);
        gw_jump_get_route(work->on.system, corners, MOST_CORNERS, &count, NULL);
        work->ours[i] = info.outcome == GW_ROUTE_COMPLETE ? info.length : -1;
    }
}

static void find_theirs(void *context)
{
    path_work *work = context;
    for (uint32_t i = 0; i < PATHS; i++) {
        work->theirs[i] = detour_path_length(work->peer, work->ends[i][0], work->ends[i][1]);
    }
}

/* Both search the same surface, between seeded points that Detour can join. */
static void compare_paths(const bench_level *level, path_work *work, const test_mesh *surface)
{
    bench_require(gw_navmesh_create(surface->corners, surface->count * 3, NULL, surface->count,
                                    NULL, NULL, &work->on.navmesh, NULL) == GW_OK,
                  "path_on_foot", "Detour's surface makes no navmesh");
    open_ground(level, &work->on);
    surface_sampler sampler = sampler_create(surface, -1);
    gw_random random = random_seeded(3);
    for (uint32_t i = 0; i < PATHS;) {
        gw_vec3 normal;
        work->ends[i][0] = sampler_point(&sampler, &random, &normal);
        work->ends[i][1] = sampler_point(&sampler, &random, &normal);
        i += detour_path_length(work->peer, work->ends[i][0], work->ends[i][1]) >= 0;
    }
    bench_compare("path_on_foot", level, "us/path", &(bench_side){NULL, find_ours, work, PATHS},
                  &(bench_side){NULL, find_theirs, work, PATHS});
    double ours = 0;
    double theirs = 0;
    for (uint32_t i = 0; i < PATHS; i++) {
        bench_require(work->ours[i] >= 0, "path_on_foot", "only Detour found path %u", i);
        ours += work->ours[i] / PATHS;
        theirs += work->theirs[i] / PATHS;
    }
    bench_report_figure("path_length", level, "m", ours, theirs);
    sampler_free(&sampler);
    close_ground(&work->on);
}

static void bench_paths(const bench_level *level)
{
    test_mesh surface = {0};
    path_work *work = calloc(1, sizeof *work);
    bench_require(work != NULL, "path_on_foot", "out of memory");
    if (work && (work->peer = detour_create(level->mesh, &surface)) != NULL) {
        compare_paths(level, work, &surface);
        detour_destroy(work->peer);
    }
    mesh_free(&surface);
    free(work);
}

/* Bakes for the default body, or with the plain defaults, and finds all links. Returns both times.
 */
static void bake_and_link(const bench_level *level, bool fits, ground *on, double *bake,
                          double *link)
{
    gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
    bench_require(!fits || gw_bake_params_fit(NULL, &params, NULL) == GW_OK, "find_links",
                  "no fit");
    double start = bench_now();
    gw_navmesh_bake(level->level, &params, NULL, NULL, &on->navmesh, NULL);
    *bake = bench_now() - start;
    open_ground(level, on);
    uint32_t count;
    start = bench_now();
    gw_jump_find_links(on->system, NULL, NULL, NULL, NULL, NULL, 0, &count, NULL);
    *link = bench_now() - start;
}

static void bench_links(const bench_level *level, const char *name, bool fits)
{
    ground on = {0};
    double bake, link;
    bake_and_link(level, fits, &on, &bake, &link);
    bench_report_pairs(name, level, "ms/level", &link, &bake, 1);
    close_ground(&on);
}

static test_mesh surface_of(const gw_navmesh *navmesh)
{
    test_mesh surface = {0};
    uint32_t count = 0;
    gw_navmesh_get_triangles(navmesh, NULL, 0, &count, NULL);
    gw_nav_triangle *triangles = calloc(count + 1, sizeof *triangles);
    gw_navmesh_get_triangles(navmesh, triangles, count, &count, NULL);
    for (uint32_t i = 0; triangles && i < count; i++) {
        mesh_triangle(&surface, triangles[i].a, triangles[i].b, triangles[i].c);
    }
    free(triangles);
    return surface;
}

/* Each is sent somewhere else as soon as its order ends. The first tick has all 1,000 to plan. */
static void bench_crowd(const bench_level *level)
{
    ground on = {0};
    double bake, link;
    bake_and_link(level, true, &on, &bake, &link);
    test_mesh surface = surface_of(on.navmesh);
    surface_sampler sampler = sampler_create(&surface, -1);
    gw_random random = random_seeded(4);
    gw_character_id ids[WALKERS];
    double seconds[CROWD_TICKS];
    gw_vec3 normal;
    for (uint32_t i = 0; surface.count && i < WALKERS; i++) {
        bench_require(gw_character_add(on.system, NULL, sampler_point(&sampler, &random, &normal),
                                       v3(1, 0, 0), &ids[i], NULL) == GW_OK,
                      "crowd_on_routes", "a character has no place");
    }
    for (uint32_t tick = 0; surface.count && tick < CROWD_TICKS; tick++) {
        for (uint32_t i = 0; i < WALKERS; i++) {
            gw_character_state state;
            gw_character_get_state(on.system, ids[i], 1, &state, NULL);
            if (!state.going) {
                gw_character_go(on.system, ids[i], NULL, sampler_point(&sampler, &random, &normal),
                                NULL);
            }
        }
        double start = bench_now();
        gw_jump_step(on.system, NULL);
        seconds[tick] = bench_now() - start;
    }
    if (surface.count) {
        bench_report_times("crowd_on_routes", level, "us/tick", seconds, CROWD_TICKS);
    }
    sampler_free(&sampler);
    mesh_free(&surface);
    close_ground(&on);
}

void bench_routes(const bench_level *level)
{
    if (bench_wants("path_on_foot") || bench_wants("path_length")) {
        bench_paths(level);
    }
    if (bench_wants("find_links")) {
        bench_links(level, "find_links", true);
    }
    if (bench_wants("find_links_coarse")) {
        bench_links(level, "find_links_coarse", false);
    }
    if (bench_wants("crowd_on_routes")) {
        bench_crowd(level);
    }
}
