/* The records of things that burn: finding them, making them, and saving them. */
#include "base/bits.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/pool_copies.h"
#include "world/burning.h"

#include <string.h>

GW_DEFINE_PARAMS(gw_fuel_params, GW_FUEL_PARAMS)

static uint32_t kind_capacity(const gw_config *config, uint32_t kind)
{
    const uint32_t capacities[GW_THING_TARGET + 1] = {[GW_THING_PART] = config->max_parts,
                                                      [GW_THING_BODY] = config->max_bodies,
                                                      [GW_THING_CHARACTER] = config->max_characters,
                                                      [GW_THING_TARGET] = config->max_targets};
    return kind <= GW_THING_TARGET ? capacities[kind] : 0;
}

static uint32_t *slot_entry(const gw_world *world, gw_thing thing)
{
    return &world->burning->slots[thing.kind][slot_of(thing.id)];
}

const gw_fuel *gw_fuel_find(const gw_world *world, gw_thing thing)
{
    uint32_t entry = *slot_entry(world, thing);
    const gw_fuel *fuel = entry ? fuel_at(world, entry - 1) : NULL;
    return fuel && fuel->thing.id == thing.id ? fuel : NULL;
}

static void set_awake(gw_burning *state, uint32_t slot, bool awake)
{
    state->awake_count += (uint32_t)awake - (uint32_t)bit_at(state->awake, slot);
    put_bit(state->awake, slot, awake);
}

static bool is_awake(const gw_fuel *fuel)
{
    return (fuel->flags | fuel->touch | fuel->heat | fuel->wet | fuel->cooling) != 0;
}

/* Enters a slot's record, if it has one, in all that follows from the pool. */
static void file_fuel(void *context, uint32_t slot)
{
    gw_world *world = context;
    gw_burning *state = world->burning;
    const gw_fuel *fuel = fuel_at(world, slot);
    if (pool_id_at(&state->fuels, slot)) {
        *slot_entry(world, fuel->thing) = slot + 1;
        set_awake(state, slot, is_awake(fuel));
        state->widest_reach = max_f(state->widest_reach, fuel_params(world, fuel)->reach);
        state->limited_count += fuel->thing.kind != GW_THING_CHARACTER;
    }
}

static void unfile_fuel(void *context, uint32_t slot)
{
    gw_world *world = context;
    gw_burning *state = world->burning;
    const gw_fuel *fuel = fuel_at(world, slot);
    if (pool_id_at(&state->fuels, slot)) {
        *slot_entry(world, fuel->thing) = 0;
        set_awake(state, slot, false);
        state->limited_count -= fuel->thing.kind != GW_THING_CHARACTER;
    }
}

static void release(gw_world *world, const gw_fuel *fuel)
{
    uint32_t slot = fuel_slot(world, fuel);
    unfile_fuel(world, slot);
    gw_pool_remove(&world->burning->fuels, pool_id_at(&world->burning->fuels, slot));
}

void gw_fuel_settle(gw_world *world, const gw_fuel *fuel)
{
    if (!space_has(world->space, fuel->thing) || (!is_awake(fuel) && !fuel_load(world, fuel))) {
        release(world, fuel);
    } else {
        set_awake(world->burning, fuel_slot(world, fuel), is_awake(fuel));
    }
}

static bool has_room(const gw_world *world, gw_thing thing)
{
    const gw_burning *state = world->burning;
    return state->fuels.count < state->fuels.capacity &&
           (thing.kind == GW_THING_CHARACTER ||
            state->limited_count < world->space->config.max_fuels);
}

/* A record that sleeps is not looked at, so it outlives its thing until the room is needed. */
static void release_orphans(gw_world *world)
{
    const gw_pool *fuels = &world->burning->fuels;
    for (uint32_t slot = 0; slot < fuels->extent; slot++) {
        if (pool_id_at(fuels, slot) && !live_fuel_at(world, slot)) {
            release(world, fuel_at(world, slot));
        }
    }
}

gw_fuel *gw_fuel_obtain(gw_world *world, gw_thing thing)
{
    const gw_fuel *found = gw_fuel_find(world, thing);
    if (found) {
        return edit_fuel(world, found);
    }
    uint32_t entry = *slot_entry(world, thing);
    if (entry) {
        release(world, fuel_at(world, entry - 1));
    }
    if (!has_room(world, thing)) {
        release_orphans(world);
    }
    gw_fuel_params params = GW_FUEL_PARAMS_DEFAULT;
    params.duration = 0.0f;
    uint32_t id = 0;
    if (!has_room(world, thing) ||
        gw_pool_add(&world->burning->fuels, &params, &id, NULL) != GW_OK) {
        return NULL;
    }
    gw_fuel *fuel = edit_fuel(world, fuel_at(world, slot_of(id)));
    fuel->thing = thing;
    file_fuel(world, slot_of(id));
    return fuel;
}

static float forecast_for_fire(const void *context, gw_box box, float seconds)
{
    gw_outlook outlook = {.world = context, .seconds = seconds};
    return gw_forecast_burning(&outlook, box, true);
}

static gw_result create(gw_world *world, gw_error *error)
{
    const gw_allocator *allocator = &world->space->allocator;
    const gw_config *config = &world->space->config;
    gw_burning *state = world->burning = gw_allocate(allocator, 1, sizeof *state);
    if (!state) {
        return gw_fail_memory(error);
    }
    uint32_t capacity = min_u(config->max_fuels + config->max_characters, GW_SLOT_MASK + 1);
    bool complete = gw_pool_init(&state->fuels, allocator, capacity, sizeof(gw_fuel),
                                 gw_fuel_params_table(), "max_fuels");
    for (uint32_t kind = GW_THING_PART; kind <= GW_THING_TARGET; kind++) {
        state->slots[kind] = gw_allocate(allocator, kind_capacity(config, kind), sizeof(uint32_t));
        complete = complete && state->slots[kind];
    }
    state->awake = gw_allocate(allocator, bit_words(capacity), sizeof(uint32_t));
    state->candidates = gw_allocate(allocator, bit_words(capacity), sizeof(uint32_t));
    state->victims = gw_allocate(allocator, bit_words(config->max_targets), sizeof(uint32_t));
    state->burners = gw_allocate(allocator, config->max_targets, sizeof(uint32_t));
    gw_fire_spare_from_trails(world->fire, gw_target_is_burning, world);
    gw_fire_set_other_forecast(world->fire, forecast_for_fire, world);
    complete = complete && state->awake && state->candidates && state->victims && state->burners;
    return complete ? GW_OK : gw_fail_memory(error);
}

static void destroy(gw_world *world)
{
    const gw_allocator *allocator = &world->space->allocator;
    gw_burning *state = world->burning;
    if (state) {
        gw_pool_free(&state->fuels, allocator);
        for (uint32_t kind = GW_THING_PART; kind <= GW_THING_TARGET; kind++) {
            gw_release(allocator, state->slots[kind]);
        }
        void *const blocks[] = {state->awake, state->candidates, state->victims, state->burners,
                                state};
        for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
            gw_release(allocator, blocks[i]);
        }
    }
}

static void save(const void *object, gw_writer *writer)
{
    gw_pool_save_edits(&((const gw_world *)object)->burning->fuels, writer);
}

static bool has_entry(const gw_world *world, gw_thing thing)
{
    return slot_of(thing.id) < kind_capacity(&world->space->config, thing.kind);
}

static bool is_valid(const gw_world *world, const gw_fuel *fuel)
{
    const float far = 16.0f * GW_MAX_COORDINATE;
    return has_entry(world, fuel->thing) && !*slot_entry(world, fuel->thing) &&
           fuel->spent <= fuel_load(world, fuel) && fuel->spread >= 0.0f &&
           fuel->spread <= GW_NO_SPREAD_LIMIT && fuel->taken >= 0.0f &&
           v3_within(fuel->middle, far) && v3_within(fuel->motion, 2.0f * far) &&
           v3_within(fuel->last_drop, far);
}

static void load(void *object, gw_reader *reader)
{
    gw_world *world = object;
    gw_burning *state = world->burning;
    if (reader->is_checkpoint) {
        gw_pool_rewind(&state->fuels, reader, &(pool_watcher){unfile_fuel, file_fuel, world});
        return;
    }
    for (uint32_t slot = 0; slot < state->fuels.extent; slot++) {
        /* A load that failed may have left any record here. */
        if (has_entry(world, fuel_at(world, slot)->thing)) {
            *slot_entry(world, fuel_at(world, slot)->thing) = 0;
        }
        set_awake(state, slot, false);
    }
    state->limited_count = 0;
    gw_pool_load(&state->fuels, reader);
    for (uint32_t slot = 0; slot < state->fuels.extent && reader->result == GW_OK; slot++) {
        if (pool_id_at(&state->fuels, slot) &&
            gw_read_check(reader, is_valid(world, fuel_at(world, slot)), "fuels")) {
            file_fuel(world, slot);
        }
    }
    gw_read_fits(reader, state->limited_count, world->space->config.max_fuels, "max_fuels");
}

const gw_rule_type gw_burning_rule = {
    .section = {GW_TAG('B', 'U', 'R', 'N'), 1, save, load},
    .needs = GW_SYSTEM_FIRE,
    .create = create,
    .destroy = destroy,
    .hear = gw_burning_hear,
    .act = {[GW_AFTER_FIRE] = gw_burning_step},
};
