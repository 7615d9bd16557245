/* Bolts that avoid walls, bolt meshes, and how a chain's hop grows with the crowd. */
#include "bench.h"

#include "base/vec.h"
#include "hazards.h"

#include <groundwork/lightning.h>

#define BOLTS 2000u
#define DRAWN_BOLTS 200u
#define DRAWN_FRAMES 12u
#define REPEATS 3u
#define CHAINS 2000u
#define SPACING 2.0f /* Metres between targets, on average. */

static gw_bolt_point points[GW_MAX_BOLT_POINTS];
static gw_ribbon_vertex vertices[4 * GW_MAX_BOLT_POINTS];

/* At chest height over floors, 5 to 15 m apart. False when the level has no such pair. */
static bool pick_ends(const bench_level *level, const surface_sampler *floors, gw_random *random,
                      gw_ray *ends)
{
    for (uint32_t attempt = 0; attempt < 100000; attempt++) {
        gw_vec3 normal;
        ends->from = v3_add(sampler_point(floors, random, &normal), v3(0.0f, 1.2f, 0.0f));
        ends->to = v3_add(sampler_point(floors, random, &normal), v3(0.0f, 1.2f, 0.0f));
        float length = v3_distance(ends->from, ends->to);
        gw_hit hit;
        if (length >= 5.0f && length <= 15.0f &&
            gw_level_raycast(level->level, ends->from, ends->to, &hit, NULL) == GW_OK && !hit.hit) {
            return true;
        }
    }
    return false;
}

/* The least of a few runs, so that the worst is the hardest bolt and not an interruption. */
static double time_shape(const gw_space *space, const gw_bolt_params *params, gw_ray ends)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < REPEATS; i++) {
        uint32_t count;
        double start = bench_now();
        gw_result result = gw_bolt_shape(space, params, ends.from, ends.to, 0.0, points,
                                         GW_MAX_BOLT_POINTS, &count, NULL);
        least = fmin(least, bench_now() - start);
        bench_require(result == GW_OK, "bolt", "a bolt was refused");
    }
    return least;
}

static void bench_bolts(const char *name, const bench_level *level, gw_bolt_params *params)
{
    static double seconds[BOLTS];
    if (!bench_wants(name)) {
        return;
    }
    gw_space *space;
    bench_require(gw_space_create(level->level, NULL, NULL, &space, NULL) == GW_OK, name,
                  "no memory");
    surface_sampler floors = sampler_create(level->mesh, 0.7f);
    gw_random random = random_seeded(1);
    uint32_t count = 0;
    for (gw_ray ends; count < BOLTS && pick_ends(level, &floors, &random, &ends); count++) {
        params->seed = count;
        seconds[count] = time_shape(space, params, ends);
    }
    if (count) {
        bench_report_times(name, level, "us/bolt", seconds, count);
    }
    sampler_free(&floors);
    gw_space_destroy(space);
}

/* A function of this library, or of the released one. */
#define CALL(side, function) ((side)->is_released ? BENCH_RELEASED(function) : (function))

/* Default bolts that last for ever, over the floors of a level. */
typedef struct storm {
    bool is_released;
    gw_level *level;
    gw_space *space;
    gw_lightning_system *system;
    double vertices;
} storm;

static bool storm_begin(storm *side, const bench_level *level)
{
    const test_mesh *mesh = level->mesh;
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    params.size = CALL(side, gw_bolt_params_table)()->size;
    params.duration = 0.0f;
    bool made = CALL(side, gw_level_create)(mesh->corners, 3 * mesh->count, NULL, mesh->count, NULL,
                                            NULL, &side->level, NULL) == GW_OK &&
                CALL(side, gw_space_create)(side->level, NULL, NULL, &side->space, NULL) == GW_OK &&
                CALL(side, gw_lightning_system_create)(side->space, &side->system, NULL) == GW_OK;
    bench_require(made, "bolts_near_walls", "no memory");
    surface_sampler floors = sampler_create(mesh, 0.7f);
    gw_random random = random_seeded(1);
    for (uint32_t i = 0; made && i < DRAWN_BOLTS; i++) {
        gw_ray ends;
        made = pick_ends(level, &floors, &random, &ends) &&
               CALL(side, gw_lightning_bolt)(side->system, &params, &(gw_bolt_end){ends.from, 0},
                                             &(gw_bolt_end){ends.to, 0}, NULL, NULL) == GW_OK;
    }
    sampler_free(&floors);
    return made;
}

static void storm_draw(void *context)
{
    static gw_ribbon_vertex frame[DRAWN_BOLTS * 1000];
    storm *side = context;
    for (uint32_t i = 0; i < DRAWN_FRAMES; i++) {
        uint32_t count = 0;
        CALL(side, gw_lightning_step)(side->system, NULL);
        gw_result result = CALL(side, gw_lightning_draw_mesh)(
            side->system, 0.5f, v3(0.0f, 20.0f, 0.0f), frame, DRAWN_BOLTS * 1000, &count, NULL);
        bench_require(result == GW_OK, "bolts_near_walls", "the buffer is short");
        side->vertices += count;
    }
}

static void bench_bolts_near_walls(const bench_level *level)
{
    if (!BENCH_RELEASED(gw_lightning_draw_mesh)) {
        bench_skip("bolts_near_walls", "it needs --release");
        return;
    }
    storm sides[2] = {{.is_released = false}, {.is_released = true}};
    bool has_room = storm_begin(&sides[0], level);
    if (storm_begin(&sides[1], level) && has_room) {
        bench_side ours = {.run = storm_draw, .context = &sides[0], .items = DRAWN_FRAMES};
        bench_side peer = {.run = storm_draw, .context = &sides[1], .items = DRAWN_FRAMES};
        bench_compare("bolts_near_walls", level, "ms/frame of 200 bolts", &ours, &peer);
        /* The two cut branches short at walls a little differently. */
        bench_require(sides[0].vertices > 0.95 * sides[1].vertices, "bolts_near_walls",
                      "drew %g vertices, and the release %g", sides[0].vertices, sides[1].vertices);
    }
    for (storm *side = sides; side < sides + 2; side++) {
        CALL(side, gw_lightning_system_destroy)(side->system);
        CALL(side, gw_space_destroy)(side->space);
        CALL(side, gw_level_destroy)(side->level);
    }
}

void bench_lightning(const bench_level *level)
{
    if (bench_wants("bolts_near_walls")) {
        bench_bolts_near_walls(level);
    }
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    bench_bolts("bolt", level, &params);
    params.displacement = 15.0f;
    params.detail = 1.0f;
    bench_bolts("bolt_classic", level, &params);
}

static void bench_mesh(void)
{
    double seconds[31];
    for (uint32_t round = 0; round < 31; round++) {
        double total = 0;
        double start = bench_now();
        for (uint32_t i = 0; i < 1000; i++) {
            uint32_t count = 0;
            gw_bolt_mesh(NULL, NULL, v3(0.0f, 1.0f, 0.0f), v3(10.0f, 1.0f, 0.0f), i,
                         v3(5.0f, 3.0f, 9.0f), vertices, 4 * GW_MAX_BOLT_POINTS, &count, NULL);
            total += count;
        }
        seconds[round] = (bench_now() - start) / total;
    }
    bench_report_times("bolt_mesh", NULL, "ns/vertex", seconds, 31);
}

typedef struct crowd {
    gw_space *space;
    gw_lightning_system *system;
    gw_box field;
    gw_random random;
} crowd;

/* A larger crowd takes a larger field, so a hop has as many neighbours to choose from. */
static crowd crowd_create(uint32_t count)
{
    float side = SPACING * sqrtf((float)count);
    crowd made = {.field = {{0.0f, 1.0f, 0.0f}, {side, 1.0f, side}}, .random = random_seeded(2)};
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_targets = count;
    bool made_all = gw_space_create(NULL, &config, NULL, &made.space, NULL) == GW_OK &&
                    gw_lightning_system_create(made.space, &made.system, NULL) == GW_OK;
    bench_require(made_all, "chain_growth", "no memory");
    for (uint32_t i = 0; i < count; i++) {
        gw_target_id target;
        gw_target_add(made.space, NULL, random_point_in(&made.random, made.field), &target, NULL);
    }
    return made;
}

static void run_chains(void *context)
{
    crowd *targets = context;
    for (uint32_t i = 0; i < CHAINS; i++) {
        gw_bolt_end from = {.position = random_point_in(&targets->random, targets->field)};
        uint32_t count = 0;
        gw_lightning_preview(targets->system, NULL, &from, 0, NULL, 0, &count, NULL);
        bench_require(count == 5, "chain_growth", "a chain made %u of its 5 hops", count);
    }
}

static void bench_chain_growth(void)
{
    crowd crowds[2] = {crowd_create(100000), crowd_create(10000)};
    bench_side large = {.run = run_chains, .context = &crowds[0], .items = 5 * CHAINS};
    bench_side small = {.run = run_chains, .context = &crowds[1], .items = 5 * CHAINS};
    bench_compare("chain_growth", NULL, "ns/hop", &large, &small);
    for (uint32_t i = 0; i < 2; i++) {
        gw_lightning_system_destroy(crowds[i].system);
        gw_space_destroy(crowds[i].space);
    }
}

void bench_lightning_in_the_open(void)
{
    if (bench_wants("bolt_mesh")) {
        bench_mesh();
    }
    if (bench_wants("chain_growth")) {
        bench_chain_growth();
    }
    bench_hazards();
}
