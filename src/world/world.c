/* Making a world from the tables of systems and rules, and its fixed tick. */
#include "world/world.h"

#include "base/error.h"
#include "base/memory.h"

#define MAX_ADVANCE 60.0

/* In the order of the tick. What moves goes first, so that lightning and fire find their targets
 * where they now are. */
static const struct {
    const gw_system_type *type;
    gw_moment then; /* The rules that act after it, or GW_MOMENTS for none. */
} schedule[GW_SYSTEM_COUNT] = {{&gw_jump_type, GW_MOMENTS},
                               {&gw_hole_type, GW_AFTER_MOTION},
                               {&gw_lightning_type, GW_AFTER_LIGHTNING},
                               {&gw_fire_type, GW_AFTER_FIRE},
                               {&gw_grass_type, GW_MOMENTS}};

/* In the order in which they act at each moment. */
static const gw_rule_type *const rule_types[] = {
    &gw_owned_targets_rule, &gw_openings_rule, &gw_trampling_rule, &gw_mowing_rule,
    &gw_avoidance_rule,     &gw_current_rule,  &gw_wildfire_rule,  &gw_burning_rule};

static void hear(void *context, const gw_event *event)
{
    gw_world *world = context;
    gw_writer digest = {.hashing = true};
    gw_write_u64(&digest, world->history);
    gw_write_words(&digest, event, sizeof *event / sizeof(uint32_t));
    /* A bolt's event has only its ends; its parameters stand for its shapes. */
    gw_bolt_params bolt;
    bolt.size = sizeof bolt;
    if (event->type == GW_EVENT_BOLT &&
        gw_lightning_get_params(world->lightning, event->source, &bolt, NULL) == GW_OK) {
        gw_write_params(&digest, &bolt);
    }
    world->history = gw_writer_hash(&digest);
    gw_events_push(&world->events, event);
    for (uint32_t i = 0; i < world->rule_count; i++) {
        if (world->rule_types[i]->hear) {
            world->rule_types[i]->hear(world, event);
        }
    }
}

void gw_world_emit(gw_world *world, const gw_event *event)
{
    gw_event stamped = *event;
    stamped.tick = world->tick;
    hear(world, &stamped);
}

static void *system_of(const gw_world *world, const gw_system_type *type)
{
    uint32_t i = 0;
    while (world->systems[i].type != type) {
        i++;
    }
    return world->systems[i].system;
}

static gw_result create_systems(gw_world *world, const gw_navmesh *navmesh, gw_error *error)
{
    for (uint32_t i = 0; i < GW_SYSTEM_COUNT; i++) {
        gw_system_row *row = &world->systems[i];
        row->type = schedule[i].type;
        if (!(world->space->config.systems & row->type->bit)) {
            continue;
        }
        GW_TRY(row->type->create(world->space, navmesh, &row->system, error));
        if (row->type->events) {
            gw_event_list *events = row->type->events(row->system);
            events->listener = hear;
            events->context = world;
        }
    }
    world->fire = system_of(world, &gw_fire_type);
    world->lightning = system_of(world, &gw_lightning_type);
    world->jump = system_of(world, &gw_jump_type);
    world->hole = system_of(world, &gw_hole_type);
    world->grass = system_of(world, &gw_grass_type);
    return GW_OK;
}

static gw_result create_rules(gw_world *world, gw_error *error)
{
    for (size_t i = 0; i < sizeof rule_types / sizeof(const gw_rule_type *); i++) {
        const gw_rule_type *rule = rule_types[i];
        if ((world->space->config.systems & rule->needs) == rule->needs) {
            world->rule_types[world->rule_count++] = rule;
            GW_TRY(rule->create ? rule->create(world, error) : GW_OK);
        }
    }
    return GW_OK;
}

static gw_result furnish(gw_world *world, const gw_navmesh *navmesh, gw_error *error)
{
    const gw_allocator *allocator = &world->space->allocator;
    GW_TRY(create_systems(world, navmesh, error));
    GW_TRY(create_rules(world, error));
    world->unplaced = gw_allocate(allocator, GW_MAX_UNPLACED, sizeof(gw_unplaced));
    if (!world->unplaced ||
        !gw_events_init(&world->events, allocator, world->space->config.max_events)) {
        return gw_fail_memory(error);
    }
    return gw_world_set_rules(world, NULL, error);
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
    gw_result result = furnish(made, navmesh, error);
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
    gw_world_checkpoint(world, 0, NULL);
    for (uint32_t i = world->rule_count; i-- > 0;) {
        if (world->rule_types[i]->destroy) {
            world->rule_types[i]->destroy(world);
        }
    }
    for (uint32_t i = GW_SYSTEM_COUNT; i-- > 0;) {
        if (world->systems[i].system) {
            world->systems[i].type->destroy(world->systems[i].system);
        }
    }
    gw_events_free(&world->events, &space->allocator);
    gw_release(&space->allocator, world->unplaced);
    gw_release(&space->allocator, world);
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

static void run_tick(gw_world *world)
{
    world->events.tick = world->tick;
    world->changes = gw_changes_take(world->space, &world->cursor);
    if (world->hole && world->jump) {
        gw_hole_renew_surveys(world->hole); /* Characters ask about holes before those step. */
    }
    for (uint32_t i = 0; i < GW_SYSTEM_COUNT; i++) {
        if (world->systems[i].system) {
            world->systems[i].type->step(world->systems[i].system);
        }
        gw_moment moment = schedule[i].then;
        for (uint32_t rule = 0; rule < world->rule_count && moment != GW_MOMENTS; rule++) {
            if (world->rule_types[rule]->act[moment]) {
                world->rule_types[rule]->act[moment](world);
            }
        }
    }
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
