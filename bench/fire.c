/*
 * One whole fire of each pattern, from the impact to the last flame going out, beside the classic
 * technique on Embree. The classic side only places its flames: it keeps no times, makes no events
 * and has no guarantee.
 */
#include "base/vec.h"
#include "bench.h"
#include "support/embree.h"

#include <groundwork/fire.h>
#include <stdio.h>

#define FIRES 64u
#define RINGS 10u
#define SPOKES 62u
#define FAR_PARTS 4096u

/* What a whole fire calls: this library's functions, or the released one's. */
typedef struct fire_calls {
    __typeof__(&gw_fire_ignite) ignite;
    __typeof__(&gw_fire_step) step;
    __typeof__(&gw_fire_events) events;
    __typeof__(&gw_fire_get_state) get_state;
} fire_calls;

typedef struct fire_workload {
    fire_calls gw;
    gw_vec3 impacts[FIRES], normals[FIRES];
    gw_fire_system *system;
    gw_fire_params params;
    RTCScene scene;
    gw_vec3 placed[RINGS * SPOKES];
    uint32_t flames; /* In the last round. */
} fire_workload;

/* On a hit, moves the spoke's head there. The normal faces the ray. */
static bool classic_probe(fire_workload *work, gw_vec3 from, gw_vec3 to, gw_vec3 *point,
                          gw_vec3 *normal)
{
    struct RTCRayHit cast;
    if (!embree_cast(work->scene, from, to, &cast)) {
        return false;
    }
    *point = v3_lerp(from, to, cast.ray.tfar);
    *normal = v3_unit_or(v3(cast.hit.Ng_x, cast.hit.Ng_y, cast.hit.Ng_z), *normal);
    *normal = v3_dot(*normal, v3_sub(to, from)) > 0 ? v3_neg(*normal) : *normal;
    return true;
}

static void classic_spoke(fire_workload *work, uint32_t spoke, gw_vec3 point, gw_vec3 normal,
                          gw_random *random)
{
    static const uint32_t thinning[RINGS] = {10, 5, 3, 2, 2, 2, 1, 1, 1, 1};
    float angle = 2 * GW_PI * (float)spoke / SPOKES;
    gw_vec3 heading = v3_perpendicular(normal);
    heading = v3_mad(v3_scale(heading, cosf(angle)), v3_cross(normal, heading), sinf(angle));
    for (uint32_t ring = 1; ring <= RINGS; ring++) {
        gw_vec3 old = normal;
        gw_vec3 ahead = v3_add(point, heading);
        gw_vec3 eye = v3_mad(v3_add(point, normal), heading, 0.5f);
        if (!classic_probe(work, eye, v3_add(ahead, normal), &point, &normal) &&
            !classic_probe(work, v3_add(ahead, normal), v3_sub(ahead, normal), &point, &normal)) {
            return;
        }
        float share = v3_dot(heading, normal) / max_f(1 + v3_dot(old, normal), 1e-3f);
        heading = v3_mad(heading, v3_add(old, normal), -share);
        if ((spoke + ring) % thinning[ring - 1] == 0) {
            gw_vec3 at = v3_mad(point, normal, 0.01f + random_range(random, -0.1f, 0.1f));
            at = v3_mad(at, heading, random_range(random, -0.2f, 0.2f));
            at = v3_mad(at, v3_cross(normal, heading), random_range(random, -0.2f, 0.2f));
            work->placed[work->flames++ % (RINGS * SPOKES)] = at;
        }
    }
}

static void run_classic(void *context)
{
    fire_workload *work = context;
    gw_random random = random_seeded(1);
    work->flames = 0;
    for (uint32_t i = 0; i < FIRES; i++) {
        for (uint32_t spoke = 0; spoke < SPOKES; spoke++) {
            classic_spoke(work, spoke, work->impacts[i], work->normals[i], &random);
        }
    }
}

/* Steps until every fire is gone, and adds the flames that lit. */
static void burn_out(fire_workload *work, const gw_fire_id *fires, uint32_t count)
{
    uint32_t changes = 0;
    gw_fire_state state;
    for (uint32_t alive = 0; alive < count;) {
        for (uint32_t tick = 0; tick < 30; tick++) {
            uint32_t events;
            work->gw.step(work->system, NULL);
            work->gw.events(work->system, &events);
            changes += events;
        }
        while (alive < count && work->gw.get_state(work->system, fires[alive], &state, NULL)) {
            alive++;
        }
    }
    work->flames += changes / 2;
}

static gw_fire_id ignite(fire_workload *work, uint32_t index)
{
    gw_fire_impact impact = {.position = work->impacts[index], .normal = work->normals[index]};
    gw_fire_id fire = 0;
    work->gw.ignite(work->system, &work->params, &impact, &fire, NULL);
    return fire;
}

static void run_ours(void *context)
{
    fire_workload *work = context;
    work->flames = 0;
    for (uint32_t i = 0; i < FIRES; i++) {
        gw_fire_id fire = ignite(work, i);
        burn_out(work, &fire, 1);
    }
}

/* Fires that burn at once, and so overlap more the more there are. */
typedef struct crowd {
    fire_workload *work;
    uint32_t at_once;
} crowd;

static void run_crowd(void *context)
{
    const crowd *fires = context;
    gw_fire_id lit[FIRES];
    for (uint32_t first = 0; first < 60; first += fires->at_once) {
        for (uint32_t i = 0; i < fires->at_once; i++) {
            lit[i] = ignite(fires->work, first + i);
        }
        burn_out(fires->work, lit, fires->at_once);
    }
}

/* The two sides light different numbers of flames, so `fire_flame` gives the time for each. */
static void compare_pattern(const bench_level *level, const char *pattern, fire_workload *ours,
                            fire_workload *classic)
{
    run_ours(ours);
    run_classic(classic);
    /* The classic also counts the flames that it puts through walls and on ceilings. */
    bench_require(ours->flames >= 0.5 * classic->flames, "fire",
                  "we lit %u flames, and the classic %u", ours->flames, classic->flames);
    char unit[80];
    if (bench_wants("fire")) {
        snprintf(unit, sizeof unit, "us/%s fire", pattern);
        bench_compare("fire", level, unit, &(bench_side){NULL, run_ours, ours, FIRES},
                      &(bench_side){NULL, run_classic, classic, FIRES});
    }
    if (bench_wants("fire_flame") && classic->flames) {
        snprintf(unit, sizeof unit, "ns/%s flame, %u a fire beside %u", pattern,
                 ours->flames / FIRES, classic->flames / FIRES);
        bench_compare("fire_flame", level, unit, &(bench_side){NULL, run_ours, ours, ours->flames},
                      &(bench_side){NULL, run_classic, classic, classic->flames});
    }
}

static void compare_with_release(const bench_level *level, fire_workload *ours)
{
    fire_workload old = *ours;
    old.gw = (fire_calls){BENCH_RELEASED(gw_fire_ignite), BENCH_RELEASED(gw_fire_step),
                          BENCH_RELEASED(gw_fire_events), BENCH_RELEASED(gw_fire_get_state)};
    old.params.size = BENCH_RELEASED(gw_fire_params_table)()->size;
    const test_mesh *mesh = level->mesh;
    gw_level *ground = NULL;
    gw_space *space = NULL;
    bench_require(BENCH_RELEASED(gw_level_create)(mesh->corners, 3 * mesh->count, NULL, mesh->count,
                                                  mesh->materials, NULL, &ground, NULL) == GW_OK &&
                      BENCH_RELEASED(gw_space_create)(ground, NULL, NULL, &space, NULL) == GW_OK &&
                      BENCH_RELEASED(gw_fire_system_create)(space, &old.system, NULL) == GW_OK,
                  "fire", "the release made no system");
    run_ours(ours);
    run_ours(&old);
    char unit[80];
    snprintf(unit, sizeof unit, "us/flood fire of %u flames, beside the release's of %u",
             ours->flames / FIRES, old.flames / FIRES);
    bench_compare("fire", level, unit, &(bench_side){NULL, run_ours, ours, FIRES},
                  &(bench_side){NULL, run_ours, &old, FIRES});
    BENCH_RELEASED(gw_fire_system_destroy)(old.system);
    BENCH_RELEASED(gw_space_destroy)(space);
    BENCH_RELEASED(gw_level_destroy)(ground);
}

/* Floors with room around them: a face inside a closed block burns only by the classic's leaks. */
static void choose_impacts(const bench_level *level, fire_workload *work)
{
    surface_sampler floors = sampler_create(level->mesh, 0.7f);
    gw_random random = random_seeded(3);
    for (uint32_t i = 0, tries = 0; i < FIRES; tries++) {
        work->impacts[i] = sampler_point(&floors, &random, &work->normals[i]);
        gw_vec3 above = v3_mad(work->impacts[i], work->normals[i], 0.02f);
        gw_hit hit;
        gw_level_raycast(level->level, above, v3_add(above, v3(0, 1.5f, 0)), &hit, NULL);
        i += !hit.hit || tries > 100 * FIRES;
    }
    sampler_free(&floors);
}

static void compare_far_parts(const bench_level *level, fire_workload *bare)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_parts = FAR_PARTS;
    fire_workload crowded = *bare;
    gw_level *crate = box_level(v3(0, 0, 0), v3(1, 1, 1));
    gw_space *space = NULL;
    bool made = gw_space_create(level->level, &config, NULL, &space, NULL) == GW_OK &&
                gw_fire_system_create(space, &crowded.system, NULL) == GW_OK;
    for (uint32_t i = 0; made && i < FAR_PARTS; i++) {
        gw_part_id part;
        uint32_t row = i / 64;
        gw_pose pose = {{400 + 2 * (float)(i % 64), 0, 2 * (float)row}, {0, 0, 0, 1}};
        made = gw_part_add(space, crate, &pose, &part, NULL) == GW_OK;
    }
    bench_require(made, "fire_far_parts", "there is no memory for the parts");
    bench_compare("fire_far_parts", level, "us/flood fire, with 4,096 far parts beside none",
                  &(bench_side){NULL, run_ours, &crowded, FIRES},
                  &(bench_side){NULL, run_ours, bare, FIRES});
    gw_fire_system_destroy(crowded.system);
    gw_space_destroy(space);
    gw_level_destroy(crate);
}

typedef struct shelter {
    gw_fire_system *system;
    gw_vec3 path[GW_MAX_FIRE_PATH_POINTS];
} shelter;

/* A hundred targets of radius 50 m, on a roof over 9,000 flames, which are asked each tick. */
static void time_shelter(void)
{
    static shelter place;
    gw_level *floor = box_level(v3(-100, 0, -100), v3(100, 0, 100));
    gw_level *roof = box_level(v3(-100, 1.9f, -100), v3(100, 2.1f, 100));
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.rings = 50;
    params.flame_radius = 0.05f;
    params.ring_delay = params.damage_interval = 0;
    gw_space *space = NULL;
    uint32_t id;
    bool made = gw_space_create(floor, NULL, NULL, &space, NULL) == GW_OK &&
                gw_fire_system_create(space, &place.system, NULL) == GW_OK &&
                gw_part_add(space, roof, &(gw_pose){.rotation.w = 1}, &id, NULL) == GW_OK &&
                gw_fire_ignite(place.system, &params, &(gw_fire_impact){0}, NULL, NULL) == GW_OK;
    for (uint32_t i = 0; i < GW_MAX_FIRE_PATH_POINTS; i++) {
        place.path[i] = v3((float)(i % 10), 5, 0.01f * (float)i);
        made =
            made && (i >= 100 || gw_target_add(space, &(gw_target_params){.size = 8, .radius = 50},
                                               place.path[i], &id, NULL) == GW_OK);
    }
    bench_require(made, "fire_sheltered", "the scene could not be made");
    double ticks[60], forecasts[60];
    for (uint32_t i = 0; i < 60; i++) {
        float delay;
        double start = bench_now();
        gw_fire_step(place.system, NULL);
        ticks[i] = bench_now() - start;
        gw_fire_forecast_path(place.system, place.path, GW_MAX_FIRE_PATH_POINTS, 50, 0, &delay,
                              NULL);
        forecasts[i] = bench_now() - start - ticks[i];
        bench_require(delay < 0, "fire_sheltered", "the roof leaks");
    }
    bench_report_times("fire_sheltered", NULL, "ms/tick", ticks, 60);
    bench_report_times("fire_sheltered", NULL, "ms/forecast of 1,024 points", forecasts, 60);
    gw_fire_system_destroy(place.system);
    gw_space_destroy(space);
    gw_level_destroy(roof);
    gw_level_destroy(floor);
}

/* A wooden floor of 6,400 square metres, while it burns and once it has burnt out. */
static void time_town(void)
{
    gw_level *floor = box_level(v3(-40, 0, -40), v3(40, 0, 40));
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_patches = 65536;
    gw_space *space = NULL;
    gw_fire_system *system = NULL;
    gw_fire_id fire = 0;
    bench_require(gw_space_create(floor, &config, NULL, &space, NULL) == GW_OK &&
                      gw_fire_system_create(space, &system, NULL) == GW_OK &&
                      gw_fire_set_material(system, 0,
                                           &(gw_material_params){sizeof(gw_material_params), 10, 0},
                                           NULL) == GW_OK &&
                      gw_fire_ignite(system, NULL, &(gw_fire_impact){0}, &fire, NULL) == GW_OK,
                  "fire_town", "the scene could not be made");
    static double ticks[30000];
    uint32_t count = 0, patches = 0;
    for (gw_fire_state state;
         count < 20000 && gw_fire_get_state(system, fire, &state, NULL) == GW_OK; count++) {
        double start = bench_now();
        gw_fire_step(system, NULL);
        ticks[count] = bench_now() - start;
    }
    gw_fire_draw_patches(system, 1, NULL, NULL, 0, &patches, NULL);
    bench_require(patches >= 25600, "fire_town", "only %u patches burnt", patches);
    bench_report_times("fire_town", NULL, "us/tick while it burns", ticks, count);
    for (uint32_t i = 0; i < 30000; i++) {
        double start = bench_now();
        gw_fire_step(system, NULL);
        ticks[i] = bench_now() - start;
    }
    bench_report_times("fire_town", NULL, "us/tick once it has cooled", ticks + 10000, 20000);
    gw_fire_system_destroy(system);
    gw_space_destroy(space);
    gw_level_destroy(floor);
}

void bench_fire_alone(void)
{
    if (bench_wants("fire_sheltered")) {
        time_shelter();
    }
    if (bench_wants("fire_town")) {
        time_town();
    }
}

void bench_fire(const bench_level *level)
{
    bool beside_classic = bench_wants("fire") || bench_wants("fire_flame");
    if (!beside_classic && !bench_wants("fire_growth") && !bench_wants("fire_far_parts")) {
        return;
    }
    fire_workload ours = {.gw = {gw_fire_ignite, gw_fire_step, gw_fire_events, gw_fire_get_state},
                          .params = GW_FIRE_PARAMS_DEFAULT};
    choose_impacts(level, &ours);
    gw_space *space = NULL;
    bench_require(gw_space_create(level->level, NULL, NULL, &space, NULL) == GW_OK &&
                      gw_fire_system_create(space, &ours.system, NULL) == GW_OK,
                  "fire", "there is no memory for the system");
    if (bench_wants("fire") && BENCH_RELEASED(gw_version)) {
        compare_with_release(level, &ours);
    }
    if (beside_classic) {
        fire_workload classic = ours;
        RTCDevice device = embree_device();
        classic.scene = embree_scene(device, level->mesh, RTC_SCENE_FLAG_NONE);
        compare_pattern(level, "flood", &ours, &classic);
        ours.params.pattern = GW_FIRE_SPOKES;
        compare_pattern(level, "spokes", &ours, &classic);
        rtcReleaseScene(classic.scene);
        rtcReleaseDevice(device);
    }
    if (bench_wants("fire_growth")) {
        crowd many = {&ours, 60}, few = {&ours, 6};
        ours.params.pattern = GW_FIRE_FLOOD;
        bench_compare("fire_growth", level, "us/fire, 60 at once beside 6",
                      &(bench_side){NULL, run_crowd, &many, 60},
                      &(bench_side){NULL, run_crowd, &few, 60});
    }
    if (bench_wants("fire_far_parts")) {
        ours.params.pattern = GW_FIRE_FLOOD;
        compare_far_parts(level, &ours);
    }
    gw_fire_system_destroy(ours.system);
    gw_space_destroy(space);
}
