/* Rays and the tree's build, beside Embree's. */
#include "base/maths.h"
#include "base/vec.h"
#include "bench.h"
#include "support/embree.h"

#include <stdlib.h>

#define RAY_COUNT 20000u
#define BATCH 32u

typedef struct ray_work {
    const gw_level *level;
    RTCScene scene;
    gw_ray rays[RAY_COUNT];
    float ours[RAY_COUNT], peer[RAY_COUNT]; /* Fractions, with 1 for a miss. */
} ray_work;

static void cast_batches(void *context)
{
    ray_work *work = context;
    for (uint32_t first = 0; first < RAY_COUNT; first += BATCH) {
        gw_hit hits[BATCH];
        gw_level_raycast_range(work->level, work->rays + first, hits, 0, BATCH, NULL);
        for (uint32_t i = 0; i < BATCH; i++) {
            work->ours[first + i] = hits[i].fraction;
        }
    }
}

static void cast_singly(void *context)
{
    ray_work *work = context;
    for (uint32_t i = 0; i < RAY_COUNT; i++) {
        gw_hit hit;
        gw_level_raycast(work->level, work->rays[i].from, work->rays[i].to, &hit, NULL);
        work->ours[i] = hit.fraction;
    }
}

static void cast_peer(void *context)
{
    ray_work *work = context;
    for (uint32_t i = 0; i < RAY_COUNT; i++) {
        struct RTCRayHit cast;
        embree_cast(work->scene, work->rays[i].from, work->rays[i].to, &cast);
        work->peer[i] = cast.ray.tfar;
    }
}

/* From up to half a metre off a surface: any way for up to 2 m, or to a like point elsewhere. */
static void make_rays(const test_mesh *mesh, bool across, gw_ray *rays)
{
    gw_random random = random_seeded(9);
    surface_sampler sampler = sampler_create(mesh, -1);
    for (uint32_t i = 0; i < RAY_COUNT; i++) {
        gw_vec3 ends[2];
        for (uint32_t end = 0; end < 2; end++) {
            gw_vec3 normal;
            gw_vec3 point = sampler_point(&sampler, &random, &normal);
            ends[end] = v3_mad(point, normal, random_range(&random, 0.01f, 0.5f));
        }
        gw_vec3 direction = random_direction(&random);
        float length = random_range(&random, 0.1f, 2);
        rays[i] = (gw_ray){ends[0], across ? ends[1] : v3_mad(ends[0], direction, length)};
    }
    sampler_free(&sampler);
}

static void compare_rays(const char *name, const bench_level *level, RTCDevice device, bool across,
                         void (*cast_ours)(void *))
{
    ray_work *work = malloc(sizeof *work);
    work->level = level->level;
    work->scene = embree_scene(device, level->mesh, RTC_SCENE_FLAG_NONE);
    make_rays(level->mesh, across, work->rays);
    bench_compare(name, level, "ns/ray", &(bench_side){NULL, cast_ours, work, RAY_COUNT},
                  &(bench_side){NULL, cast_peer, work, RAY_COUNT});
    uint32_t differing = 0;
    for (uint32_t i = 0; i < RAY_COUNT; i++) {
        differing += fabsf(work->ours[i] - work->peer[i]) > 0.01f;
    }
    /* Embree's default mode is not watertight, and rounds a graze either way. */
    bench_require(differing <= RAY_COUNT / 1000, name, "%u rays hit differently", differing);
    rtcReleaseScene(work->scene);
    free(work);
}

typedef struct build_work {
    const test_mesh *mesh;
    RTCDevice device;
    gw_level_info info;
    struct RTCBounds bounds;
} build_work;

static void build_ours(void *context)
{
    build_work *work = context;
    gw_level *level = mesh_level(work->mesh);
    gw_level_get_info(level, &work->info, NULL);
    gw_level_destroy(level);
}

static void build_peer(void *context)
{
    build_work *work = context;
    RTCScene scene = embree_scene(work->device, work->mesh, RTC_SCENE_FLAG_NONE);
    rtcGetSceneBounds(scene, &work->bounds);
    rtcReleaseScene(scene);
}

static void compare_builds(const char *name, const bench_level *level, RTCDevice device)
{
    build_work work = {.mesh = level->mesh, .device = device};
    bench_compare(name, level, "ns/triangle",
                  &(bench_side){NULL, build_ours, &work, level->mesh->count},
                  &(bench_side){NULL, build_peer, &work, level->mesh->count});
    gw_vec3 upper = v3(work.bounds.upper_x, work.bounds.upper_y, work.bounds.upper_z);
    bench_require(v3_distance(upper, work.info.bounds.max) < 0.01f, name, "the bounds differ");
}

static void report_memory(const char *name, const bench_level *level)
{
    gw_level_info info;
    gw_level_get_info(level->level, &info, NULL);
    bench_report_figure(name, level, "bytes/triangle, beside the limit",
                        (double)info.memory / info.triangle_count, 100);
}

void bench_rays(const bench_level *level)
{
    RTCDevice device = embree_device();
    if (bench_wants("short_rays")) {
        compare_rays("short_rays", level, device, false, cast_batches);
    }
    if (bench_wants("short_rays_singly")) {
        compare_rays("short_rays_singly", level, device, false, cast_singly);
    }
    if (bench_wants("long_rays")) {
        compare_rays("long_rays", level, device, true, cast_singly);
    }
    if (bench_wants("level_build")) {
        compare_builds("level_build", level, device);
    }
    if (bench_wants("level_memory")) {
        report_memory("level_memory", level);
    }
    rtcReleaseDevice(device);
}

static gw_vec3 hill_point(uint32_t column, uint32_t row)
{
    float x = (float)column;
    float z = (float)row;
    return v3(x, 3 * gw_sin(x * 0.13f) * gw_cos(z * 0.17f) + 0.3f * gw_sin(x * z), z);
}

static void measure_hills(const char *name, uint32_t side, RTCDevice device)
{
    test_mesh mesh = {0};
    for (uint32_t x = 0; x < side; x++) {
        for (uint32_t z = 0; z < side; z++) {
            mesh_quad(&mesh, hill_point(x, z), hill_point(x, z + 1), hill_point(x + 1, z + 1),
                      hill_point(x + 1, z));
        }
    }
    gw_level *built = mesh_level(&mesh);
    bench_level level = {name, &mesh, built};
    compare_builds("level_growth", &level, device);
    compare_rays("level_growth", &level, device, false, cast_batches);
    report_memory("level_growth", &level);
    gw_level_destroy(built);
    mesh_free(&mesh);
}

void bench_level_growth(void)
{
    if (bench_wants("level_growth")) {
        RTCDevice device = embree_device();
        measure_hills("hills 200k", 316, device);
        measure_hills("hills 2M", 1000, device);
        rtcReleaseDevice(device);
    }
}
