/* Making a world, and its fixed tick. */
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"

#define MAX_ADVANCE 60.0

GW_DEFINE_PARAMS(gw_rule_params, GW_RULE_PARAMS)

static gw_result create_parts(gw_world *world, const gw_navmesh *navmesh, gw_error *error)
{
    GW_TRY(gw_fire_system_create(world->space, &world->fire, error));
    GW_TRY(gw_lightning_system_create(world->space, &world->lightning, error));
    GW_TRY(gw_jump_system_create(world->space, navmesh, &world->jump, error));
    GW_TRY(gw_hole_system_create(world->space, &world->hole, error));
    GW_TRY(gw_grass_system_create(world->space, &world->grass, error));
    gw_jump_set_landing_filter(world->jump, gw_landing_is_safe, world);

    const gw_allocator *allocator = &world->space->allocator;
    const gw_config *config = &world->space->config;
    world->characters.at = gw_allocate(allocator, config->max_characters, sizeof(stand_in));
    world->bodies.at = gw_allocate(allocator, config->max_bodies, sizeof(stand_in));
    world->embers = gw_allocate(allocator, config->max_flames, sizeof(ember));
    world->gaps = gw_allocate(allocator, config->max_holes, sizeof(gw_fire_gap));
    bool complete = world->characters.at && world->bodies.at && world->embers && world->gaps &&
                    gw_events_init(&world->events, allocator, config->max_events);
    return complete ? gw_world_set_rules(world, NULL, error) : gw_fail_memory(error);
}

gw_result gw_world_create(const gw_level *level, const gw_navmesh *navmesh, const gw_config *config,
                          const gw_allocator *allocator, gw_world **world, gw_error *error)
{
    GW_REQUIRE(world);
    gw_space *space;
    GW_TRY(gw_space_create(level, config, allocator, &space, error));
    gw_world *made = gw_allocate(&space->allocator, 1, sizeof *made);
    if (!made) {
        gw_space_destroy(space);
        return gw_fail_memory(error);
    }
    made->space = space;
    gw_result result = create_parts(made, navmesh, error);
    if (result != GW_OK) {
        gw_world_destroy(made);
        return result;
    }
    *world = made;
    return GW_OK;
}

void gw_world_destroy(gw_world *world)
{
    if (!world) {
        return;
    }
    gw_space *space = world->space;
    gw_grass_system_destroy(world->grass);
    gw_hole_system_destroy(world->hole);
    gw_jump_system_destroy(world->jump);
    gw_lightning_system_destroy(world->lightning);
    gw_fire_system_destroy(world->fire);
    gw_events_free(&world->events, &space->allocator);
    void *const blocks[] = {world->characters.at, world->bodies.at, world->embers,
                            world->gaps,          world->backup,    world};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        gw_release(&space->allocator, blocks[i]);
    }
    gw_space_destroy(space);
}

gw_space *gw_world_space(gw_world *world)
{
    return world ? world->space : NULL;
}

gw_fire_system *gw_world_fire(gw_world *world)
{
    return world ? world->fire : NULL;
}

gw_lightning_system *gw_world_lightning(gw_world *world)
{
    return world ? world->lightning : NULL;
}

gw_jump_system *gw_world_jump(gw_world *world)
{
    return world ? world->jump : NULL;
}

gw_hole_system *gw_world_hole(gw_world *world)
{
    return world ? world->hole : NULL;
}

gw_grass_system *gw_world_grass(gw_world *world)
{
    return world ? world->grass : NULL;
}

gw_result gw_world_set_rules(gw_world *world, const gw_rule_params *rules, gw_error *error)
{
    GW_REQUIRE(world);
    return gw_params_read(gw_rule_params_table(), rules, &world->rules, error);
}

gw_result gw_world_get_rules(const gw_world *world, gw_rule_params *rules, gw_error *error)
{
    GW_REQUIRE(world);
    GW_REQUIRE(rules);
    return gw_params_write(gw_rule_params_table(), &world->rules, rules, error);
}

static void collect(gw_world *world, const gw_event *events, const uint32_t *count)
{
    if (*count == 0) {
        return;
    }
    gw_writer digest = {.hashing = true};
    gw_write_u64(&digest, world->history);
    gw_write_words(&digest, events, *count * (sizeof *events / sizeof(uint32_t)));
    for (uint32_t i = 0; i < *count; i++) {
        gw_events_push(&world->events, &events[i]);
        /* A bolt's event has only its ends; its parameters stand for its shapes. */
        gw_bolt_params bolt;
        bolt.size = sizeof bolt;
        if (events[i].type == GW_EVENT_BOLT &&
            gw_lightning_get_params(world->lightning, events[i].source, &bolt, NULL) == GW_OK) {
            gw_write_params(&digest, &bolt);
        }
    }
    world->history = gw_writer_hash(&digest);
}

/* What moves goes first, so that lightning and fire find their targets where they now are. */
static void run_tick(gw_world *world)
{
    uint32_t count;
    world->events.tick = world->tick;

    gw_jump_step(world->jump, NULL);
    collect(world, gw_jump_events(world->jump, &count), &count);
    gw_hole_step(world->hole, NULL);
    collect(world, gw_hole_events(world->hole, &count), &count);
    gw_stand_ins_follow(world);
    gw_openings_apply(world);
    gw_trample(world);

    gw_lightning_step(world->lightning, NULL);
    collect(world, gw_lightning_events(world->lightning, &count), &count);
    gw_wildfire_strike(world);

    gw_wildfire_spread(world);
    gw_fire_step(world->fire, NULL);
    collect(world, gw_fire_events(world->fire, &count), &count);
    gw_wildfire_catch(world);

    gw_grass_step(world->grass, NULL);
    collect(world, gw_grass_events(world->grass, &count), &count);
    world->tick++;
}

static void run_ticks(gw_world *world, uint32_t ticks)
{
    gw_events_begin(&world->events, world->tick);
    for (uint32_t i = 0; i < ticks; i++) {
        run_tick(world);
    }
}

gw_result gw_world_step(gw_world *world, gw_error *error)
{
    GW_REQUIRE(world);
    run_ticks(world, 1);
    return GW_OK;
}

gw_result gw_world_accumulate(gw_world *world, double seconds, uint32_t *ticks, gw_error *error)
{
    GW_REQUIRE(world);
    GW_REQUIRE(ticks);
    if (!(seconds >= 0 && seconds <= MAX_ADVANCE)) {
        return gw_fail(error, GW_ERROR_INVALID, "seconds", "is %g; it must be from 0 to %g",
                       seconds, MAX_ADVANCE);
    }
    /* The allowance lets frames that add up to a tick, but for rounding, run it. */
    world->ticks_due += seconds * world->space->config.tick_rate;
    *ticks = (uint32_t)(world->ticks_due + 1e-6);
    world->ticks_due -= *ticks;
    return GW_OK;
}

gw_result gw_world_advance(gw_world *world, double seconds, gw_error *error)
{
    uint32_t ticks;
    GW_TRY(gw_world_accumulate(world, seconds, &ticks, error));
    run_ticks(world, ticks);
    return GW_OK;
}

const gw_event *gw_world_events(const gw_world *world, uint32_t *count)
{
    return gw_events_view(world ? &world->events : NULL, count);
}

uint32_t gw_world_tick(const gw_world *world)
{
    return world ? world->tick : 0;
}

float gw_world_alpha(const gw_world *world)
{
    return world ? clamp_f((float)world->ticks_due, 0, 1) : 0;
}
