/*
 * The arcs over live water and metal. Each is a small bolt from a patch to one a little nearer the
 * strike, so they show the way that the current runs. They move to other patches at each new shape.
 */
#include "base/error.h"
#include "base/random.h"
#include "world/current.h"

#include <groundwork/hazards.h>

#define PATCHES_AN_ARC 5u
#define MOST_ARCS 64u /* Of one current. */
#define MOST_LINKS 4u /* That one arc spans. */
#define ARC_LIFT \
    0.2f /* Its ends are this share of the way from the surface to the hover point. \
          */

static gw_bolt_params arc_params(const gw_world *world, const gw_current_record *record)
{
    gw_bolt_params params = GW_BOLT_PARAMS_DEFAULT;
    params.seed = mix_seed(world->space->config.seed, world->tick - record->age + record->serial);
    params.duration = (float)record->life * world->space->tick_seconds;
    params.displacement = 0.6f;
    params.detail = 0.05f;
    params.branches = 2;
    params.branch_depth = 1;
    params.branch_angle = 35.0f;
    params.width = 0.14f;
    params.taper = 0.0f;
    return params;
}

static bool arc_end(const gw_space *space, const gw_live_patch *patch, gw_bolt_end *end)
{
    gw_live_patch placed;
    bool is_there = gw_live_patch_place(space, patch, &placed);
    *end = (gw_bolt_end){v3_lerp(placed.point, placed.hover, ARC_LIFT), 0};
    return is_there;
}

static void draw_current(const gw_world *world, const gw_current_record *record,
                         const gw_live_patch *patches, float alpha, gw_bolt_output *output)
{
    gw_bolt_params params = arc_params(world, record);
    gw_bolt_phase phase = gw_lightning_phase(world->lightning, &params, record->age + 1, alpha);
    gw_random random = random_seeded(params.seed + (uint32_t)(phase.time * params.reshape_rate));
    uint32_t arcs = min_u(1 + record->patch_count / PATCHES_AN_ARC, MOST_ARCS);
    for (uint32_t i = 0; i < arcs; i++) {
        /* Each arc has its own share of the patches, so that they spread over all of them. */
        uint32_t last =
            (i * record->patch_count + random_below(&random, record->patch_count)) / arcs;
        uint32_t first = last;
        for (uint32_t links = 2 + random_below(&random, MOST_LINKS - 1);
             links && patches[first].parent != GW_NO_INDEX; links--) {
            first = patches[first].parent;
        }
        params.seed = random_bits(&random);
        gw_bolt_end from;
        gw_bolt_end to;
        if (arc_end(world->space, &patches[first], &from) &&
            arc_end(world->space, &patches[last], &to)) {
            gw_bolt_line line = gw_bolt_aim(world->space, &params, from, to);
            gw_bolt_grow(&line, &params, 0.0, phase.brightness, output);
        }
    }
}

gw_result gw_world_draw_arcs(const gw_world *world, float alpha, gw_vec3 eye,
                             gw_ribbon_vertex *vertices, uint32_t capacity, uint32_t *count,
                             gw_error *error)
{
    GW_REQUIRE(world);
    GW_TRY(gw_check_range(alpha, 0.0f, 1.0f, "alpha", error));
    GW_TRY(gw_check_vector(eye, "eye", error));
    gw_bolt_output output;
    gw_output_begin(&output, vertices, capacity, &eye);
    const gw_current *state = world->current;
    for (uint32_t i = 0, first = 0; state && i < state->record_count; i++) {
        draw_current(world, &state->records[i], state->patches + first, alpha, &output);
        first += state->records[i].patch_count;
    }
    return gw_output_end(&output, count, error);
}
