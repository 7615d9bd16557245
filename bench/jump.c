/* Nearest navmesh points beside Detour, one planned jump, and a tick of a jumping crowd. */
#include "base/vec.h"
#include "bench.h"
#include "detour.h"
#include "routes.h"

#include <groundwork/jump.h>
#include <groundwork/recast.h>
#include <stdlib.h>

#define POINTS 8192u
#define REACH 5.0f
#define JUMPERS 1000u
#define CROWD_TICKS 300u
#define PLAN_TRIES 5u

typedef struct nearest_work {
    gw_navmesh *navmesh;
    detour *peer;
    gw_vec3 points[POINTS];
    float ours[POINTS], theirs[POINTS]; /* Distances; infinite where nothing is found. */
} nearest_work;

static void find_ours(void *context)
{
    nearest_work *work = context;
    for (uint32_t i = 0; i < POINTS; i++) {
        gw_nav_point nearest;
        gw_navmesh_nearest(work->navmesh, work->points[i], REACH, GW_ALL_AREAS, &nearest, NULL);
        work->ours[i] = nearest.found ? nearest.distance : INFINITY;
    }
}

static void find_theirs(void *context)
{
    nearest_work *work = context;
    for (uint32_t i = 0; i < POINTS; i++) {
        gw_vec3 nearest;
        bool found = detour_nearest(work->peer, work->points[i], REACH, &nearest);
        work->theirs[i] = found ? v3_distance(nearest, work->points[i]) : INFINITY;
    }
}

static gw_vec3 random_facing(gw_random *random)
{
    gw_vec3 direction = random_direction(random);
    return v3_unit_or(v3(direction.x, 0, direction.z), v3(0, 0, 1));
}

/* Both search the same surface, from the aims of first jumps. */
static void compare_nearest(const bench_level *level, nearest_work *work, const test_mesh *surface)
{
    bench_require(gw_navmesh_create(surface->corners, surface->count * 3, NULL, surface->count,
                                    NULL, NULL, &work->navmesh, NULL) == GW_OK,
                  "nearest_nav", "Detour's surface makes no navmesh");
    surface_sampler ground = sampler_create(surface, -1);
    gw_random random = random_seeded(1);
    for (uint32_t i = 0; i < POINTS; i++) {
        gw_vec3 normal;
        gw_vec3 feet = sampler_point(&ground, &random, &normal);
        work->points[i] = v3_mad(feet, random_facing(&random), 6);
    }
    bench_compare("nearest_nav", level, "ns/query", &(bench_side){NULL, find_ours, work, POINTS},
                  &(bench_side){NULL, find_theirs, work, POINTS});
    /* Detour searches a cube, and drops straight onto a slope, so it may answer from further. */
    for (uint32_t i = 0; i < POINTS; i++) {
        bench_require(work->theirs[i] > REACH - 0.01f || work->ours[i] <= work->theirs[i] + 0.002f,
                      "nearest_nav", "Detour found a nearer point for query %u", i);
    }
    sampler_free(&ground);
    gw_navmesh_destroy(work->navmesh);
}

static void bench_nearest(const bench_level *level)
{
    test_mesh surface = {0};
    nearest_work *work = calloc(1, sizeof *work);
    bench_require(work != NULL, "nearest_nav", "out of memory");
    if (work && (work->peer = detour_create(level->mesh, &surface)) != NULL) {
        compare_nearest(level, work, &surface);
        detour_destroy(work->peer);
    }
    mesh_free(&surface);
    free(work);
}

typedef struct crowd {
    gw_navmesh *navmesh;
    gw_space *space;
    gw_jump_system *system;
    gw_character_id ids[JUMPERS];
    uint32_t count;
    gw_random random;
} crowd;

static void gather_crowd(const bench_level *level, crowd *all)
{
    if (gw_navmesh_bake(level->level, NULL, NULL, NULL, &all->navmesh, NULL) ||
        gw_space_create(level->level, NULL, NULL, &all->space, NULL) ||
        gw_jump_system_create(all->space, all->navmesh, &all->system, NULL)) {
        return;
    }
    surface_sampler ground = sampler_create(level->mesh, 0.7f);
    for (uint32_t tries = 0; tries < 20 * JUMPERS && all->count < JUMPERS; tries++) {
        gw_vec3 normal;
        gw_vec3 feet = sampler_point(&ground, &all->random, &normal);
        all->count += gw_character_add(all->system, NULL, feet, random_facing(&all->random),
                                       &all->ids[all->count], NULL) == GW_OK;
    }
    sampler_free(&ground);
}

/* The best of a few tries of each, so that the worst is the planner's and not the machine's. */
static void time_plans(const bench_level *level, const crowd *all)
{
    double seconds[JUMPERS];
    for (uint32_t i = 0; i < all->count * PLAN_TRIES; i++) {
        gw_jump_plan plan;
        uint32_t who = i % all->count;
        double start = bench_now();
        gw_character_preview(all->system, all->ids[who], &plan, NULL);
        double took = bench_now() - start;
        seconds[who] = i < all->count || took < seconds[who] ? took : seconds[who];
        bench_require(plan.outcome != GW_JUMP_REFUSED, "planned_jump", "a jump was refused");
    }
    bench_report_times("planned_jump", level, "us/jump", seconds, all->count);
}

/* Each runs, and presses once a second. */
static void time_crowd(const bench_level *level, crowd *all)
{
    double seconds[CROWD_TICKS];
    for (uint32_t tick = 0; tick < CROWD_TICKS; tick++) {
        for (uint32_t i = tick % 60; i < all->count; i += 60) {
            gw_vec3 velocity = v3_scale(random_facing(&all->random), 5);
            gw_character_set_velocity(all->system, all->ids[i], velocity, NULL);
            gw_character_jump(all->system, all->ids[i], NULL);
        }
        double start = bench_now();
        gw_jump_step(all->system, NULL);
        seconds[tick] = bench_now() - start;
    }
    bench_report_times("jumping_crowd", level, "us/tick", seconds, CROWD_TICKS);
}

void bench_jump(const bench_level *level)
{
    if (bench_wants("nearest_nav")) {
        bench_nearest(level);
    }
    crowd all = {.random = random_seeded(2)};
    if (bench_wants("planned_jump") || bench_wants("jumping_crowd")) {
        gather_crowd(level, &all);
    }
    if (all.count && bench_wants("planned_jump")) {
        time_plans(level, &all);
    }
    if (all.count && bench_wants("jumping_crowd")) {
        time_crowd(level, &all);
    }
    gw_jump_system_destroy(all.system);
    gw_space_destroy(all.space);
    gw_navmesh_destroy(all.navmesh);
    bench_routes(level);
}
