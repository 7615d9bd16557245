/* Grass beside the classic formulas, which visit every tuft for one walker. */
#include "base/vec.h"
#include "bench.h"

#include <groundwork/grass.h>
#include <stdlib.h>

#define WALKERS 100u
#define WALKER_SPEED 4.0f
/* Enough for the first trails to have recovered, so that the cost is that of a game in full flow.
 */
#define WARM_TICKS 600u
#define ROUND_TICKS 120u
#define ROUND_DEFORMS 5u
#define ROUND_TILES 1000u

typedef struct lawn {
    gw_level *level;
    gw_space *space;
    gw_grass_system *grass;
    gw_field_id field;
    gw_grass_params params;
    uint32_t count; /* Of tufts. */
    gw_tuft *tufts;
    gw_vec3 *ours, *theirs; /* Four corners a tuft. */
    float half;
    uint32_t tick;
    gw_vec3 walkers[WALKERS], velocities[WALKERS];
} lawn;

/* Sprites with our departures off, so that both sides compute the same corners. */
static gw_grass_params classic_params(void)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.style = GW_GRASS_SPRITE;
    params.planted_roots = params.sprite_trails = params.face_camera = 0;
    params.height_variation = params.edge_fade = 0;
    return params;
}

static void scatter_lawn(void *context)
{
    lawn *it = context;
    gw_box box = box_around(v3(0, 0, 0), it->half);
    gw_grass_remove(it->grass, it->field, NULL);
    gw_error error = {0};
    gw_result result = gw_grass_scatter(it->grass, &it->params, &box, &it->field, &error);
    bench_require(result == GW_OK, "grass", "%s", error.message);
}

static lawn *lawn_create(uint32_t tufts)
{
    lawn *it = calloc(1, sizeof *it);
    it->params = classic_params();
    it->half = 0.5f * sqrtf((float)tufts / it->params.density);
    test_mesh ground = {0};
    mesh_floor(&ground, it->half + 1, 0);
    it->level = mesh_level(&ground);
    mesh_free(&ground);
    gw_space_create(it->level, NULL, NULL, &it->space, NULL);
    gw_grass_system_create(it->space, &it->grass, NULL);
    scatter_lawn(it);
    gw_grass_get_tufts(it->grass, it->field, NULL, NULL, 0, &it->count, NULL);
    it->tufts = calloc(it->count, sizeof *it->tufts);
    it->ours = calloc(4 * (size_t)it->count, sizeof *it->ours);
    it->theirs = calloc(4 * (size_t)it->count, sizeof *it->theirs);
    gw_grass_get_tufts(it->grass, it->field, NULL, it->tufts, it->count, &it->count, NULL);

    gw_random random = random_seeded(1);
    for (uint32_t i = 0; i < WALKERS; i++) {
        it->walkers[i] = random_point_in(&random, box_around(v3(0, 0, 0), it->half - 1));
        it->walkers[i].y = 0;
        float way = random_range(&random, 0, 2 * GW_PI);
        it->velocities[i] = v3(WALKER_SPEED * cosf(way), 0, WALKER_SPEED * sinf(way));
    }
    return it;
}

static void lawn_destroy(lawn *it)
{
    gw_grass_system_destroy(it->grass);
    gw_space_destroy(it->space);
    gw_level_destroy(it->level);
    free(it->tufts);
    free(it->ours);
    free(it->theirs);
    free(it);
}

/* Walkers turn back at the field's edge. */
static void run_ticks(lawn *it, uint32_t ticks, uint32_t walkers)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (uint32_t i = 0; i < walkers; i++) {
            gw_vec3 feet = it->walkers[i];
            gw_vec3 *velocity = &it->velocities[i];
            velocity->x =
                fabsf(feet.x) > it->half - 1 ? copysignf(velocity->x, -feet.x) : velocity->x;
            velocity->z =
                fabsf(feet.z) > it->half - 1 ? copysignf(velocity->z, -feet.z) : velocity->z;
            gw_capsule body = {v3(feet.x, 0.3f, feet.z), v3(feet.x, 1.5f, feet.z), 0.3f};
            gw_vec3 motion = v3_scale(*velocity, 1.0f / 60);
            gw_grass_press(it->grass, &body, motion, NULL);
            it->walkers[i] = v3_add(feet, motion);
        }
        gw_grass_step(it->grass, NULL);
        it->tick++;
    }
}

static void our_ticks(void *context)
{
    run_ticks(context, ROUND_TICKS, WALKERS);
}

/* A root has h = 0, so it needs neither the wind nor the push, and is spared them. */
static void classic_pass(void *context)
{
    lawn *it = context;
    const gw_grass_params k = it->params;
    const gw_vec3 a = it->walkers[0];
    const float t = (float)it->tick / 60;
    for (uint32_t i = 0; i < it->count; i++) {
        for (uint32_t corner = 0; corner < 4; corner++) {
            gw_vec3 v = it->tufts[i].root;
            v.x += corner % 2 ? 0.5f * k.width : -0.5f * k.width;
            v.y += corner >= 2 ? k.height : 0;
            gw_vec3 p = v3(v.x, v.y, v.z + k.depth_bias);
            gw_vec3 apart = v3_sub(p, a);
            float distance = v3_length(apart);
            float s = max_f(0, k.press_radius - distance);
            v.z += s * apart.z;
            if (corner >= 2) {
                float w = k.sway * sinf(10 * (p.x + p.z) + 2 * t);
                float d = sqrtf(apart.x * apart.x + apart.z * apart.z);
                float u = -apart.x / distance * max_f(0, k.push - powf(d, k.push_power));
                v.x += s * k.flatten * (k.normal.x + k.spread * apart.x) - (w + u) * k.flexibility;
                v.y += s * k.flatten * (k.normal.y - s);
            }
            it->theirs[4 * (size_t)i + corner] = v;
        }
    }
}

static void our_deforms(void *context)
{
    lawn *it = context;
    for (uint32_t i = 0, count; i < ROUND_DEFORMS; i++) {
        gw_grass_draw_vertices(it->grass, it->field, NULL, 1, 0, NULL, it->ours, 4 * it->count,
                               &count, NULL);
    }
}

static void require_trails(const lawn *it, const char *name)
{
    for (uint32_t i = 0; i < WALKERS; i++) {
        gw_grass_sample sample = {0};
        gw_grass_sample_at(it->grass, it->walkers[i], 0, &sample, NULL);
        bench_require(sample.pressed > 0.9f, name, "walker %u has pressed only %g", i,
                      (double)sample.pressed);
    }
}

static void compare_ticks(lawn *large)
{
    const bench_side ours = {NULL, our_ticks, large, ROUND_TICKS};
    run_ticks(large, WARM_TICKS, WALKERS);
    if (bench_wants("grass_tick")) {
        bench_compare("grass_tick", NULL, "us/tick", &ours,
                      &(bench_side){NULL, classic_pass, large, 1});
        require_trails(large, "grass_tick");
    }
    /* The peer is ourselves on a tenth of the tufts. The work is the walkers', so 1 is ideal. */
    if (bench_wants("grass_tick_growth")) {
        lawn *small = lawn_create(100000);
        run_ticks(small, WARM_TICKS, WALKERS);
        bench_compare("grass_tick_growth", NULL, "us/tick", &ours,
                      &(bench_side){NULL, our_ticks, small, ROUND_TICKS});
        require_trails(small, "grass_tick_growth");
        lawn_destroy(small);
    }
}

static void compare_deforms(void)
{
    lawn *it = lawn_create(100000);
    run_ticks(it, WARM_TICKS, 1);
    bench_compare("grass_deform", NULL, "ns/tuft",
                  &(bench_side){NULL, our_deforms, it, (double)ROUND_DEFORMS * it->count},
                  &(bench_side){NULL, classic_pass, it, it->count});
    for (uint32_t i = 0; i < 4 * it->count; i++) {
        float apart = v3_distance(it->ours[i], it->theirs[i]);
        bench_require(apart < 0.001f, "grass_deform", "corner %u is %g m off", i, (double)apart);
    }
    lawn_destroy(it);
}

/* The peer is ourselves on a tenth of the tufts. Times are a tuft's, so 1 is ideal. */
static void compare_growth(const char *name, void (*run)(void *), uint32_t passes)
{
    if (bench_wants(name)) {
        lawn *large = lawn_create(1000000), *small = lawn_create(100000);
        bench_compare(name, NULL, "ns/tuft",
                      &(bench_side){NULL, run, large, (double)passes * large->count},
                      &(bench_side){NULL, run, small, (double)passes * small->count});
        lawn_destroy(large);
        lawn_destroy(small);
    }
}

typedef struct tile_job {
    lawn *ground;
    gw_grass_layout *layout;
} tile_job;

static void build_tile(void *context)
{
    tile_job *job = context;
    gw_box meadow = box_around(v3(0, 0, 0), job->ground->half), tile = {{0, -1, 0}, {16, 1, 16}};
    gw_error error = {0};
    gw_grass_layout_destroy(job->layout);
    gw_result result = gw_grass_layout_create(job->ground->space, NULL, &meadow, &tile, NULL, 0,
                                              NULL, 0, 0, NULL, &job->layout, &error);
    bench_require(result == GW_OK, "grass_tile", "%s", error.message);
}

static void stream_tile(void *context)
{
    const tile_job *job = context;
    gw_grass_system *grass = job->ground->grass;
    for (uint32_t i = 0; i < ROUND_TILES; i++) {
        gw_field_id field;
        bool done = gw_grass_add_tile(grass, i, job->layout, &field, NULL) == GW_OK &&
                    gw_grass_remove_tile(grass, i, NULL) == GW_OK &&
                    gw_grass_release_layout(grass, job->layout, NULL) == GW_OK;
        bench_require(done, "grass_tile", "a tile was refused");
    }
}

/* Adding, removing and releasing a tile of 16 m, beside making its layout. */
static void compare_tiles(void)
{
    tile_job job = {.ground = lawn_create(30000)};
    build_tile(&job);
    bench_compare("grass_tile", NULL, "us/tile",
                  &(bench_side){NULL, stream_tile, &job, ROUND_TILES},
                  &(bench_side){NULL, build_tile, &job, 1});
    lawn_destroy(job.ground);
    gw_grass_layout_destroy(job.layout);
}

void bench_grass(void)
{
    if (bench_wants("grass_tile")) {
        compare_tiles();
    }
    if (bench_wants("grass_tick") || bench_wants("grass_tick_growth") ||
        bench_wants("grass_memory")) {
        lawn *large = lawn_create(1000000);
        compare_ticks(large);
        gw_grass_info info = {0};
        gw_grass_get_info(large->grass, large->field, &info, NULL);
        if (bench_wants("grass_memory")) {
            bench_report_figure("grass_memory", NULL, "bytes/tuft",
                                (double)info.memory / large->count, 32);
        }
        lawn_destroy(large);
    }
    if (bench_wants("grass_deform")) {
        compare_deforms();
    }
    compare_growth("grass_deform_growth", our_deforms, ROUND_DEFORMS);
    compare_growth("grass_scatter_growth", scatter_lawn, 1);
}
