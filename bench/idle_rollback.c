/* What a checkpoint and a rewind cost for all that exists and has not changed. */
#include "base/vec.h"
#include "bench.h"

#include <groundwork/groundwork.h>

#define PROPS 4000u
#define MOVING 20u
#define PUDDLES 36u
#define DEPTH 8u
#define ROUNDS 41u

static gw_error error;

static void must(gw_result result)
{
    bench_require(result == GW_OK, "rollback_idle", "%s", error.message);
}

static gw_pose pose_of(uint32_t prop, uint32_t tick)
{
    uint32_t row = prop / 64;
    return (gw_pose){
        {2 * (float)(prop % 64) - 64, 1 + 0.01f * (float)(tick % 50), 2 * (float)row - 64},
        {0, 0, 0, 1}};
}

/* Every prop is a target too, and has fuel. The puddles are about 28,000 patches. */
static gw_world *open_town(const gw_level *level, bool is_full, gw_body_id props[PROPS])
{
    gw_world *world;
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_fuels = PROPS;
    must(gw_world_create(level, NULL, &config, NULL, &world, &error));
    must(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, &error));
    must(gw_world_set_rules(world, &rules, &error));
    for (uint32_t i = 0; i < (is_full ? PROPS : MOVING); i++) {
        gw_pose pose = pose_of(i, 0);
        must(gw_space_add_body(gw_world_space(world), NULL, &pose, &props[i], &error));
        must(gw_world_set_fuel(world, (gw_thing){GW_THING_BODY, props[i]}, NULL, &error));
    }
    gw_pour_params pour = GW_POUR_PARAMS_DEFAULT;
    pour.radius = 8;
    pour.lifetime = 0;
    for (uint32_t i = 0; is_full && i < PUDDLES; i++) {
        uint32_t row = i / 6;
        must(gw_fire_pour(gw_world_fire(world), &pour,
                          v3(20 * (float)(i % 6) - 50, 0.1f, 20 * (float)row - 50), &error));
    }
    must(gw_world_step(world, &error));
    must(gw_world_checkpoint(world, DEPTH + 1, &error));
    return world;
}

/* Runs DEPTH ticks and goes back over them. */
static void time_round(gw_world *world, const gw_body_id *props, double *checkpoint, double *rewind)
{
    uint32_t first = gw_world_tick(world);
    uint64_t hash = gw_world_hash(world);
    *checkpoint = 0;
    for (uint32_t tick = first; tick < first + DEPTH; tick++) {
        for (uint32_t i = 0; i < MOVING; i++) {
            gw_pose pose = pose_of(i, tick);
            must(gw_space_set_body_pose(gw_world_space(world), props[i], &pose, &error));
        }
        must(gw_world_step(world, &error));
        double start = bench_now();
        must(gw_world_checkpoint(world, DEPTH + 1, &error));
        *checkpoint += (bench_now() - start) / DEPTH;
    }
    double start = bench_now();
    must(gw_world_rewind(world, first, &error));
    *rewind = bench_now() - start;
    bench_require(gw_world_hash(world) == hash, "rollback_idle", "the hashes differ");
}

void bench_idle_rollback(void)
{
    if (!bench_wants("rollback_idle")) {
        return;
    }
    static gw_body_id props[2][PROPS];
    test_mesh floor = {0};
    mesh_floor(&floor, 80, 0);
    gw_level *level = mesh_level(&floor);
    gw_world *worlds[2] = {open_town(level, true, props[0]), open_town(level, false, props[1])};
    double checkpoints[2][ROUNDS];
    double rewinds[2][ROUNDS];
    for (uint32_t turn = 0; turn < 2 * ROUNDS; turn++) {
        time_round(worlds[turn % 2], props[turn % 2], &checkpoints[turn % 2][turn / 2],
                   &rewinds[turn % 2][turn / 2]);
    }
    bench_report_pairs("rollback_idle", NULL, "us/checkpoint", checkpoints[0], checkpoints[1],
                       ROUNDS);
    bench_report_pairs("rollback_idle", NULL, "us/rewind", rewinds[0], rewinds[1], ROUNDS);
    gw_world_destroy(worlds[0]);
    gw_world_destroy(worlds[1]);
    gw_level_destroy(level);
    mesh_free(&floor);
}
