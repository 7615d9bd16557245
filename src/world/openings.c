/* A hole takes the grass, the flames and the characters over it. */
#include "world/openings.h"
#include "base/error.h"
#include "base/memory.h"

/* Ticks between looks at a hole at rest, for grass that was planted or has regrown over it. */
#define RESTING_INTERVAL 16u
#define MAX_DISCS 64u

/* Discs a quarter of a radius apart leave a track whose sides are straight within 1%. */
static void take_grass(gw_world *world, const gw_opening *opening)
{
    gw_vec3 from = opening->changed ? opening->before : opening->cutout.position;
    float travel = v3_distance(from, opening->cutout.position);
    uint32_t discs = 1 + (uint32_t)min_f(4 * travel / opening->cutout.radius, (float)MAX_DISCS);
    for (uint32_t i = 0; i < discs; i++) {
        gw_vec3 center = v3_lerp(opening->cutout.position, from, (float)i / (float)discs);
        gw_grass_take_disc(world->grass, v3_add(center, v3(0, 0.1f, 0)), opening->cutout.radius);
    }
}

static void mow(gw_world *world)
{
    gw_opening opening;
    for (uint32_t cursor = 0;
         world->rules.holes_take_grass && gw_hole_next(world->hole, &cursor, &opening);) {
        if (opening.changed || (world->tick + opening.id) % RESTING_INTERVAL == 0) {
            take_grass(world, &opening);
        }
    }
}

/* A rule of its own, so that it can act while other threads press grass. */
const gw_rule_type gw_mowing_rule = {.needs = GW_SYSTEM_HOLE | GW_SYSTEM_GRASS,
                                     .act[GW_AFTER_MOTION] = mow};

static gw_fire_gap gap_of(const gw_hole_cutout *cutout)
{
    float slope = sqrtf(cutout->slope_x * cutout->slope_x + cutout->slope_z * cutout->slope_z);
    float flame_lift = 0.3f;
    return (gw_fire_gap){cutout->position, cutout->radius,
                         cutout->band + slope * cutout->radius + flame_lift};
}

static void apply(gw_world *world)
{
    gw_fire_gap *gaps = world->openings->gaps;
    uint32_t gap_count = 0;
    gw_opening opening;
    for (uint32_t cursor = 0; gw_hole_next(world->hole, &cursor, &opening);) {
        if (world->rules.holes_stop_fire) {
            gaps[gap_count++] = gap_of(&opening.cutout);
        }
    }
    if (world->fire) {
        gw_fire_set_gaps(world->fire, gaps, gap_count);
    }
    if (world->jump) {
        gw_falls_step(world);
    }
}

static gw_result create(gw_world *world, gw_error *error)
{
    const gw_allocator *allocator = &world->space->allocator;
    const gw_config *config = &world->space->config;
    struct gw_openings *made = gw_allocate(allocator, 1, sizeof *made);
    world->openings = made;
    if (!made) {
        return gw_fail_memory(error);
    }
    made->gaps = gw_allocate(allocator, config->max_holes, sizeof *made->gaps);
    made->falls = gw_allocate(allocator, config->max_characters, sizeof *made->falls);
    bool is_whole = made->gaps && made->falls &&
                    slot_set_init(&made->falling, allocator, config->max_characters);
    return is_whole ? GW_OK : gw_fail_memory(error);
}

static void destroy(gw_world *world)
{
    const gw_allocator *allocator = &world->space->allocator;
    if (world->openings) {
        gw_release(allocator, world->openings->gaps);
        gw_release(allocator, world->openings->falls);
        gw_release(allocator, world->openings->falling.words);
        gw_release(allocator, world->openings);
    }
}

static void apply_rules(gw_world *world)
{
    gw_hole_apply_rules(world->hole, world->rules.parts_carry_holes,
                        world->rules.holes_swallow_characters);
}

const gw_rule_type gw_openings_rule = {
    .section = {GW_TAG('F', 'A', 'L', 'L'), 1, gw_falls_save, gw_falls_load},
    .apply_rules = apply_rules,
    .needs = GW_SYSTEM_HOLE,
    .create = create,
    .destroy = destroy,
    .hear = gw_falls_hear,
    .act[GW_AFTER_MOTION] = apply};
