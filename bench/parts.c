/* What parts cost: those that are far away, and ten times as many with ten times the actors. */
#include "base/vec.h"
#include "bench.h"

#include <groundwork/groundwork.h>
#include <stdlib.h>

#define FAR_PARTS 4096u
#define HOLES 8u
#define PLOT 24.0f /* Metres to a side of one actor's ground. */
#define PLOT_PARTS 4u
#define MAX_PLOTS 1000u
#define TICKS 120u

static gw_error error;

static void must(gw_result result)
{
    bench_require(result == GW_OK, "parts", "%s", error.message);
}

typedef struct parts_work {
    gw_level *ground, *slab;
    gw_navmesh *navmesh;
    gw_world *world;
    uint32_t plots;
    uint32_t outcome; /* Flames lit, or jumps made, in the last round. */
    gw_part_id parts[MAX_PLOTS * PLOT_PARTS];
    gw_character_id characters[MAX_PLOTS];
    gw_hole_id holes[MAX_PLOTS];
} parts_work;

static parts_work *open_work(uint32_t systems)
{
    parts_work *work = calloc(1, sizeof *work);
    test_mesh ground = {0};
    test_mesh slab = {0};
    for (int i = 0; i < 40 * 40; i++) {
        int row = i / 40;
        gw_vec3 corner = v3(PLOT * (float)(i % 40 - 2), 0, PLOT * (float)(row - 2));
        mesh_quad(&ground, corner, v3_add(corner, v3(0, 0, PLOT)),
                  v3_add(corner, v3(PLOT, 0, PLOT)), v3_add(corner, v3(PLOT, 0, 0)));
    }
    mesh_box(&slab, v3(-1, 0, -0.1f), v3(1, 2, 0.1f));
    work->ground = mesh_level(&ground);
    work->slab = mesh_level(&slab);
    must(gw_navmesh_create(ground.corners, 3 * ground.count, NULL, ground.count, NULL, NULL,
                           &work->navmesh, &error));
    gw_config config = GW_CONFIG_DEFAULT;
    config.systems = systems;
    config.max_parts = FAR_PARTS;
    config.max_events = 1u << 17;
    config.max_fires = config.max_holes = config.max_chains = MAX_PLOTS;
    must(gw_world_create(work->ground, work->navmesh, &config, NULL, &work->world, &error));
    gw_rule_params rules = {.size = sizeof rules};
    must(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, &error));
    must(gw_world_set_rules(work->world, &rules, &error));
    mesh_free(&ground);
    mesh_free(&slab);
    return work;
}

static void close_work(parts_work *work)
{
    gw_world_destroy(work->world);
    gw_navmesh_destroy(work->navmesh);
    gw_level_destroy(work->slab);
    gw_level_destroy(work->ground);
    free(work);
}

static void step_and_count(parts_work *work, uint32_t type)
{
    must(gw_world_step(work->world, &error));
    uint32_t count;
    const gw_event *events = gw_world_events(work->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        work->outcome += events[i].type == type;
    }
}

static void burn_a_fire(void *context)
{
    parts_work *work = context;
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.seed = 1;
    gw_fire_id fire;
    gw_fire_state state;
    must(gw_fire_ignite(gw_world_fire(work->world), &params, &(gw_fire_impact){.position.y = 0.1f},
                        &fire, &error));
    for (work->outcome = 0;
         gw_fire_get_state(gw_world_fire(work->world), fire, &state, NULL) == GW_OK;) {
        step_and_count(work, GW_EVENT_FLAME_LIT);
    }
}

static void steer_hole(const parts_work *work, uint32_t index)
{
    float speed = gw_world_tick(work->world) / (TICKS / 2) % 2 ? -3.0f : 3.0f;
    must(gw_hole_set_velocity(gw_world_hole(work->world), work->holes[index], v3(speed, 0, 0),
                              &error));
}

static void move_holes(void *context)
{
    parts_work *work = context;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < HOLES; i++) {
            steer_hole(work, i);
        }
        step_and_count(work, GW_EVENT_HOLE_CLOSED);
    }
}

/* The parts stand in a ring, from 200 m out, so that the bounds of them all hold the action. */
static void compare_far(const char *unit, uint32_t system, void (*run)(void *), double items)
{
    parts_work *works[2] = {open_work(system), open_work(system)};
    for (uint32_t i = 0; i < FAR_PARTS; i++) {
        float reach = 200 + 3 * (float)(i % 16);
        gw_pose pose = {{reach * cosf((float)i), 0, reach * sinf((float)i)}, {0, 0, 0, 1}};
        gw_part_id part;
        must(gw_part_add(gw_world_space(works[0]->world), works[0]->slab, &pose, &part, &error));
    }
    for (uint32_t i = 0; i < 2 * HOLES && system == GW_SYSTEM_HOLE; i++) {
        uint32_t index = i / 2;
        must(gw_hole_add(gw_world_hole(works[i % 2]->world), NULL, v3(0, 0, 4 * (float)index),
                         &works[i % 2]->holes[index], &error));
    }
    bench_compare("far_parts", NULL, unit, &(bench_side){NULL, run, works[0], items},
                  &(bench_side){NULL, run, works[1], items});
    bench_require(works[0]->outcome == works[1]->outcome, "far_parts",
                  "the far parts changed what happened");
    close_work(works[0]);
    close_work(works[1]);
}

static gw_vec3 plot_center(uint32_t plot)
{
    uint32_t row = plot / 32;
    return v3(PLOT * (float)(plot % 32), 0, PLOT * (float)row);
}

static gw_pose swinging(uint32_t part, uint32_t tick)
{
    float angle = 0.02f * (float)tick + (float)part;
    gw_vec3 offset = v3(part & 1u ? 4.0f : -4.0f, 0, part & 2u ? 3.0f : -3.0f);
    return (gw_pose){v3_add(plot_center(part / PLOT_PARTS), offset),
                     {0, sinf(angle / 2), 0, cosf(angle / 2)}};
}

/* Each plot has four swinging doors and a jumper. Every tenth also has a hole, a fire and a chain.
 */
static parts_work *open_plots(uint32_t plots)
{
    parts_work *work = open_work(((gw_config)GW_CONFIG_DEFAULT).systems);
    work->plots = plots;
    for (uint32_t i = 0; i < plots * PLOT_PARTS; i++) {
        gw_pose pose = swinging(i, 0);
        must(gw_part_add(gw_world_space(work->world), work->slab, &pose, &work->parts[i], &error));
    }
    for (uint32_t i = 0; i < plots; i++) {
        must(gw_character_add(gw_world_jump(work->world), NULL, plot_center(i), v3(1, 0, 0),
                              &work->characters[i], &error));
        if (i % 10 == 0) {
            must(gw_hole_add(gw_world_hole(work->world), NULL, v3_add(plot_center(i), v3(0, 0, 6)),
                             &work->holes[i], &error));
        }
    }
    return work;
}

static void act_on_plot(const parts_work *work, uint32_t plot)
{
    gw_vec3 center = plot_center(plot);
    gw_vec3 aim = v3_add(center, v3(gw_world_tick(work->world) / TICKS % 2 ? -3.0f : 3.0f, 0, 1));
    must(gw_character_jump_to(gw_world_jump(work->world), work->characters[plot], aim, &error));
    if (plot % 10 == 0) {
        gw_fire_params small = GW_FIRE_PARAMS_DEFAULT;
        small.rings = 5;
        small.duration = 1.8f;
        must(gw_fire_ignite(gw_world_fire(work->world), &small,
                            &(gw_fire_impact){.position = v3_raised(center, 0.1f)}, NULL, &error));
        must(gw_lightning_chain(gw_world_lightning(work->world), NULL, NULL,
                                &(gw_bolt_end){v3_raised(center, 5), 0}, 0, NULL, &error));
    }
}

static void run_plots(void *context)
{
    parts_work *work = context;
    work->outcome = 0;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < work->plots * PLOT_PARTS; i++) {
            gw_pose pose = swinging(i, gw_world_tick(work->world));
            must(gw_part_set_pose(gw_world_space(work->world), work->parts[i], &pose, &error));
        }
        for (uint32_t plot = 0; plot < work->plots; plot++) {
            if (plot * 7 % TICKS == tick) {
                act_on_plot(work, plot);
            }
            if (plot % 10 == 0) {
                steer_hole(work, plot);
            }
        }
        step_and_count(work, GW_EVENT_JUMP);
    }
}

void bench_parts(void)
{
    if (bench_wants("far_parts")) {
        compare_far("us/fire with 4,096 far parts, beside none", GW_SYSTEM_FIRE, burn_a_fire, 1);
        compare_far("us/tick of 8 holes with them, beside none", GW_SYSTEM_HOLE, move_holes, TICKS);
    }
    if (bench_wants("parts_growth")) {
        parts_work *many = open_plots(MAX_PLOTS);
        parts_work *few = open_plots(MAX_PLOTS / 10);
        bench_compare("parts_growth", NULL, "ns/plot a tick of 1,000, beside 100",
                      &(bench_side){NULL, run_plots, many, many->plots * TICKS},
                      &(bench_side){NULL, run_plots, few, few->plots * TICKS});
        bench_require(many->outcome > many->plots * 9 / 10 && few->outcome > few->plots * 9 / 10,
                      "parts_growth", "only %u and %u jumps", many->outcome, few->outcome);
        close_work(many);
        close_work(few);
    }
}
