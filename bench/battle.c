/* Everything at once in one world, and a snapshot of it. */
#include "base/vec.h"
#include "bench.h"
#include "support/counting.h"

#include <groundwork/groundwork.h>
#include <groundwork/recast.h>
#include <stdio.h>
#include <stdlib.h>

#define FIRES 100u
#define BOLTS 200u
#define JUMPERS 1000u
#define HOLES 8u
#define TUFTS 1000000u
#define WARM_TICKS 360u
#define TIMED_TICKS 600u
#define SPOTS 4096u
#define SNAPSHOT_BYTES (256u << 20)

typedef struct battle {
    gw_world *world;
    gw_random random;
    gw_vec3 spots[SPOTS]; /* On the navmesh. */
    gw_fire_id fires[FIRES];
    gw_bolt_id bolts[BOLTS];
    gw_character_id jumpers[JUMPERS];
    gw_hole_id holes[HOLES];
    uint32_t jumps, flames;
} battle;

static gw_error error;

static void must(gw_result result)
{
    bench_require(result == GW_OK, "battle", "%s", error.message);
}

static gw_vec3 any_spot(battle *fight)
{
    return fight->spots[random_below(&fight->random, SPOTS)];
}

static gw_vec3 any_heading(battle *fight, float speed)
{
    gw_vec3 way = random_direction(&fight->random);
    return v3_scale(v3_unit_or(v3(way.x, 0, way.z), v3(1, 0, 0)), speed);
}

/* Finds the spots, and plants the tufts, evenly over the navmesh's floor. */
static void settle(battle *fight, const bench_level *level, const gw_navmesh *navmesh)
{
    uint32_t count;
    must(gw_navmesh_get_triangles(navmesh, NULL, 0, &count, &error));
    bench_require(count > 0, "battle", "%s has no walkable ground", level->name);
    gw_nav_triangle *triangles = malloc((count + 1) * sizeof *triangles);
    must(gw_navmesh_get_triangles(navmesh, triangles, count, &count, &error));
    test_mesh ground = {0};
    for (uint32_t i = 0; i < count; i++) {
        mesh_triangle(&ground, triangles[i].a, triangles[i].b, triangles[i].c);
    }
    surface_sampler sampler = sampler_create(&ground, -1);
    gw_vec3 *roots = malloc(TUFTS * sizeof *roots);
    for (uint32_t i = 0; i < TUFTS; i++) {
        gw_vec3 above = sampler_point(&sampler, &fight->random, NULL);
        gw_hit floor;
        must(gw_level_raycast(level->level, v3_add(above, v3(0, 0.4f, 0)),
                              v3_sub(above, v3(0, 1, 0)), &floor, &error));
        roots[i] = floor.hit ? floor.position : above;
        fight->spots[i % SPOTS] = roots[i];
    }
    gw_navmesh_info info;
    must(gw_navmesh_get_info(navmesh, &info, &error));
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.density = clamp_f((float)TUFTS / info.walkable_area, 1, 1000);
    gw_field_id field;
    must(gw_grass_plant(gw_world_grass(fight->world), &params, roots, TUFTS, &field, &error));
    free(roots);
    sampler_free(&sampler);
    mesh_free(&ground);
    free(triangles);
}

static void muster(battle *fight)
{
    for (uint32_t i = 0; i < JUMPERS; i++) {
        gw_vec3 spot = any_spot(fight);
        must(gw_character_add(gw_world_jump(fight->world), NULL, spot, any_heading(fight, 1),
                              &fight->jumpers[i], &error));
    }
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.swallows_holes = 0;
    for (uint32_t placed = 0, tries = 0; placed < HOLES; tries++) {
        bench_require(tries < SPOTS, "battle", "%s", error.message);
        placed += gw_hole_add(gw_world_hole(fight->world), &params, any_spot(fight),
                              &fight->holes[placed], &error) == GW_OK;
    }
}

/* Keeps the numbers up: a fire or a bolt that has ended is replaced, and each character jumps. */
static void give_orders(battle *fight, uint32_t tick)
{
    gw_fire_system *fire = gw_world_fire(fight->world);
    for (uint32_t i = 0; i < FIRES && i * 3 <= tick; i++) {
        gw_fire_state state;
        if (gw_fire_get_state(fire, fight->fires[i], &state, NULL) != GW_OK) {
            must(gw_fire_ignite(fire, NULL, &(gw_fire_impact){.position = any_spot(fight)},
                                &fight->fires[i], &error));
        }
    }
    gw_lightning_system *lightning = gw_world_lightning(fight->world);
    for (uint32_t i = 0; i < BOLTS && i / 8 <= tick; i++) {
        if (gw_lightning_set_ends(lightning, fight->bolts[i], NULL, NULL, NULL) != GW_OK) {
            gw_vec3 from = v3_add(any_spot(fight), v3(0, 1.8f, 0));
            gw_bolt_end to = {v3_add(from, any_heading(fight, 10)), 0};
            must(gw_lightning_bolt(lightning, NULL, &(gw_bolt_end){from, 0}, &to, &fight->bolts[i],
                                   &error));
        }
    }
    for (uint32_t i = tick % 60; i < JUMPERS; i += 60) {
        must(gw_character_set_velocity(gw_world_jump(fight->world), fight->jumpers[i],
                                       any_heading(fight, 4), &error));
        must(gw_character_jump(gw_world_jump(fight->world), fight->jumpers[i], &error));
    }
    if (tick % 60 < HOLES) {
        must(gw_hole_set_velocity(gw_world_hole(fight->world), fight->holes[tick % 60],
                                  any_heading(fight, 3), &error));
    }
}

static void count_events(battle *fight)
{
    uint32_t count;
    const gw_event *events = gw_world_events(fight->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        fight->jumps += events[i].type == GW_EVENT_JUMP;
        fight->flames += events[i].type == GW_EVENT_FLAME_LIT;
        bench_require(events[i].type != GW_EVENT_FULL, "battle", "capacity %u ran out",
                      events[i].index);
    }
}

static void time_snapshots(const battle *fight, const bench_level *level)
{
    double seconds[21];
    uint8_t *bytes = malloc(SNAPSHOT_BYTES);
    uint64_t hash = gw_world_hash(fight->world);
    uint32_t size = 0;
    for (uint32_t round = 0; round <= 21; round++) {
        double start = bench_now();
        must(gw_world_save(fight->world, bytes, SNAPSHOT_BYTES, &size, &error));
        must(gw_world_restore(fight->world, bytes, size, &error));
        seconds[round ? round - 1 : 0] = bench_now() - start;
    }
    bench_require(gw_world_hash(fight->world) == hash, "snapshot", "the hash changed");
    char unit[64];
    snprintf(unit, sizeof unit, "ms to save and restore %.1f MB", size / 1e6);
    bench_report_times("snapshot", level, unit, seconds, 21);
    free(bytes);
}

void bench_battle(const bench_level *level)
{
    if (!bench_wants("battle") && !bench_wants("snapshot")) {
        return;
    }
    gw_navmesh *navmesh;
    must(gw_navmesh_bake(level->level, NULL, NULL, NULL, &navmesh, &error));
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_fires = 1024; /* Lightning starts fires of its own. */
    config.max_flames = 131072;
    config.max_events = 65536;
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    battle *fight = calloc(1, sizeof *fight);
    must(gw_world_create(level->level, navmesh, &config, &allocator, &fight->world, &error));
    settle(fight, level, navmesh);
    muster(fight);

    static double seconds[WARM_TICKS + TIMED_TICKS];
    uint32_t allocations = memory.calls;
    for (uint32_t tick = 0; tick < WARM_TICKS + TIMED_TICKS; tick++) {
        double start = bench_now();
        give_orders(fight, tick);
        must(gw_world_step(fight->world, &error));
        seconds[tick] = bench_now() - start;
        count_events(fight);
    }
    bench_require(memory.calls == allocations, "battle", "a tick allocated");
    bench_require(fight->jumps > JUMPERS && fight->flames > FIRES, "battle",
                  "only %u jumps and %u flames", fight->jumps, fight->flames);
    if (bench_wants("battle")) {
        bench_report_times("battle", level, "ms/tick", seconds + WARM_TICKS, TIMED_TICKS);
        bench_report_times("battle", level, "ms/tick while the grass burns", seconds, WARM_TICKS);
    }
    if (bench_wants("snapshot")) {
        time_snapshots(fight, level);
    }
    gw_world_destroy(fight->world);
    gw_navmesh_destroy(navmesh);
    free(fight);
}
