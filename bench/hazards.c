/* A depot of 1,000 crates as it burns and once it has burnt out, and a strike on a pond. */
#include "hazards.h"

#include "base/vec.h"
#include "bench.h"

#include <groundwork/groundwork.h>

#define CRATES 1000u
#define ROW 40u
#define SAMPLES 240u
#define QUIET_TICKS 6000u

typedef struct depot {
    gw_level *level;
    gw_world *world;
    gw_thing crates[CRATES];
} depot;

static void must(gw_result result)
{
    bench_require(result == GW_OK, "hazards", "a call gave %s", gw_result_name(result));
}

static void depot_open(depot *place, float fuel_seconds)
{
    test_mesh mesh = {0};
    mesh_floor(&mesh, 100.0f, 0.0f);
    place->level = mesh_level(&mesh);
    mesh_free(&mesh);
    must(gw_world_create(place->level, NULL, NULL, NULL, &place->world, NULL));
    gw_fuel_params fuel = GW_FUEL_PARAMS_DEFAULT;
    fuel.duration = fuel_seconds;
    for (uint32_t i = 0; i < CRATES; i++) {
        uint32_t row = i / ROW;
        gw_pose pose = {{1.2f * (float)(i % ROW), 0.5f, 1.2f * (float)row},
                        {0.0f, 0.0f, 0.0f, 1.0f}};
        place->crates[i].kind = GW_THING_BODY;
        must(gw_space_add_body(gw_world_space(place->world), NULL, &pose, &place->crates[i].id,
                               NULL));
        must(gw_world_set_fuel(place->world, place->crates[i], &fuel, NULL));
    }
    if (fuel_seconds > 0.0f) {
        must(gw_world_ignite(place->world, place->crates[0], 1, NULL));
    }
}

static void depot_close(depot *place)
{
    gw_world_destroy(place->world);
    gw_level_destroy(place->level);
}

static void run_quiet_ticks(void *context)
{
    for (uint32_t i = 0; i < QUIET_TICKS; i++) {
        gw_world_step(((depot *)context)->world, NULL);
    }
}

static void bench_burnt_out(void)
{
    static depot burnt;
    static depot untouched;
    depot_open(&burnt, 2.0f);
    depot_open(&untouched, 0.0f);
    must(gw_world_advance(burnt.world, 40.0, NULL));
    gw_burn_state last;
    must(gw_world_get_burn_state(burnt.world, burnt.crates[CRATES - 1], &last, NULL));
    bench_require(last.charred == 1.0f, "burnt_out", "the fire did not cross the depot");
    bench_side ours = {.run = run_quiet_ticks, .context = &burnt, .items = QUIET_TICKS};
    bench_side peer = {.run = run_quiet_ticks, .context = &untouched, .items = QUIET_TICKS};
    bench_compare("burnt_out", NULL, "ns/tick", &ours, &peer);
    depot_close(&burnt);
    depot_close(&untouched);
}

static void bench_burning(void)
{
    static depot place;
    double seconds[SAMPLES];
    depot_open(&place, 60.0f);
    must(gw_world_advance(place.world, 4.0, NULL));
    gw_random random = random_seeded(3);
    for (uint32_t i = 0; i < SAMPLES && bench_wants("hazards"); i++) {
        gw_box box = box_around(random_point_in(&random, (gw_box){{0, 1, 0}, {48, 1, 30}}), 1.0f);
        uint32_t count;
        double start = bench_now();
        must(gw_world_find_hazards(place.world, &box, 2.0f, 1, NULL, 0, &count, NULL));
        seconds[i] = bench_now() - start;
    }
    if (bench_wants("hazards")) {
        bench_report_times("hazards", NULL, "us/call", seconds, SAMPLES);
    }
    must(gw_world_advance(place.world, 20.0, NULL));
    for (uint32_t i = 0; i < SAMPLES && bench_wants("burning"); i++) {
        double start = bench_now();
        gw_world_step(place.world, NULL);
        seconds[i] = bench_now() - start;
    }
    if (bench_wants("burning")) {
        bench_report_times("burning", NULL, "us/tick of 1,000 things", seconds, SAMPLES);
    }
    depot_close(&place);
}

static void bench_current(void)
{
    static depot place;
    double seconds[21];
    depot_open(&place, 0.0f);
    gw_pour_params pond = GW_POUR_PARAMS_DEFAULT;
    pond.liquid = GW_LIQUID_WATER;
    pond.radius = 5.0f;
    must(gw_fire_pour(gw_world_fire(place.world), &pond, v3(0.6f, 0.1f, 0.6f), NULL));
    for (uint32_t i = 0; i < 21; i++) {
        must(gw_world_advance(place.world, 2.0, NULL));
        must(gw_lightning_bolt(gw_world_lightning(place.world), NULL, &(gw_bolt_end){{-2, 5, 0}, 0},
                               &(gw_bolt_end){{-2, 0, 0}, 0}, NULL, NULL));
        double start = bench_now();
        gw_world_step(place.world, NULL);
        seconds[i] = bench_now() - start;
        uint32_t events;
        gw_world_events(place.world, &events);
        bench_require(events > 10, "current", "the strike shocked nobody");
    }
    bench_report_times("current", NULL, "us/strike on a pond 10 m wide", seconds, 21);
    depot_close(&place);
}

void bench_hazards(void)
{
    if (bench_wants("burnt_out")) {
        bench_burnt_out();
    }
    if (bench_wants("burning") || bench_wants("hazards")) {
        bench_burning();
    }
    if (bench_wants("current")) {
        bench_current();
    }
}
