/* Making a space, and taking the memory for each kind of thing when it is first needed. */
#include "base/memory.h"
#include "base/params.h"
#include "space/internal.h"

#include <string.h>

#define FIRST_FIVE_SYSTEMS 31u

static bool init_pool(gw_space *space, uint32_t kind)
{
    const gw_config *config = &space->config;
    const struct {
        uint32_t capacity;
        const char *limit;
        const gw_param_table *table;
    } rows[GW_THING_KINDS] = {
        [GW_THING_PART] = {config->max_parts, "max_parts", NULL},
        [GW_THING_BODY] = {config->max_bodies, "max_bodies", gw_body_params_table()},
        [GW_THING_CHARACTER] = {config->max_characters, "max_characters", gw_body_params_table()},
        [GW_THING_TARGET] = {config->max_targets, "max_targets", gw_target_params_table()},
        [GW_THING_TILE] = {config->max_tiles, "max_tiles", NULL}};
    return gw_pool_init(&space->pools[kind], &space->allocator, rows[kind].capacity,
                        kind == GW_THING_TARGET ? sizeof(gw_target) : sizeof(gw_placement),
                        rows[kind].table, rows[kind].limit);
}

gw_result gw_space_reserve(gw_space *space, uint32_t kind, gw_error *error)
{
    gw_thing_index *index = &space->indices[kind];
    if (index->proxies) {
        return GW_OK;
    }
    bool has_pool = init_pool(space, kind);
    uint32_t capacity = space->pools[kind].capacity;
    size_t size = capacity * sizeof(gw_proxy) + gw_broad_phase_bytes(capacity) +
                  (capacity + 31) / 32 * sizeof(uint32_t);
    index->proxies = has_pool ? gw_allocate(&space->allocator, size, 1) : NULL;
    if (!index->proxies) {
        gw_pool_free(&space->pools[kind], &space->allocator);
        return gw_fail_memory(error);
    }
    index->tree = gw_broad_phase_in(index->proxies + capacity, capacity);
    index->tree.wanted[0] = (broad_array){(const char *)index->proxies, sizeof(gw_proxy)};
    index->tree.wanted[1] =
        (broad_array){space->pools[kind].records, space->pools[kind].record_size};
    index->tree.wanted[2] = (broad_array){(const char *)space->pools[kind].ids, sizeof(uint32_t)};
    index->changed = (void *)((char *)index->tree.nodes + gw_broad_phase_bytes(capacity));
    return GW_OK;
}

static gw_result furnish(gw_space *space, gw_error *error)
{
    space->surface_log = gw_allocate(&space->allocator, 2, sizeof(gw_change_log));
    space->loan_capacity = space->config.max_parts;
    space->loans = gw_allocate(&space->allocator, space->loan_capacity, sizeof(gw_loan));
    if (!space->surface_log || !space->loans) {
        return gw_fail_memory(error);
    }
    space->body_log = space->surface_log + 1;
    space->surface_log->is_read = space->body_log->is_read = 1;
    space->indices[GW_THING_PART].default_stops = GW_STOPS_ALL;
    space->indices[GW_THING_TILE].default_stops = GW_STOPS_ALL;
    GW_TRY(gw_space_reserve(space, GW_THING_PART, error));
    return gw_space_reserve(space, GW_THING_TARGET, error);
}

static uint32_t or_derived(uint32_t given, uint32_t derived, uint32_t most)
{
    return given ? given : min_u(max_u(derived, 1), most);
}

/*
 * A program of 1.0.0 leaves the later fields out, or lists its own in braces and so makes them 0.
 * Their capacities then follow those that it chose, so that a small world stays small.
 */
static gw_result read_config(const gw_config *given, gw_config *config, gw_error *error)
{
    GW_TRY(gw_params_read(gw_config_table(), given, config, error));
    if (given) {
        uint32_t end = max_u(given->size, offsetof(gw_config, systems));
        memset((char *)config + end, 0, sizeof *config - end);
    }
    config->systems = config->systems ? config->systems : FIRST_FIVE_SYSTEMS;
    config->max_tiles = or_derived(config->max_tiles, 16 * config->max_parts, 1024);
    config->max_layout_fields = or_derived(config->max_layout_fields, 16 * config->max_fields, 256);
    config->max_patches = or_derived(config->max_patches, config->max_flames / 2, 32768);
    config->max_clouds = or_derived(config->max_clouds, config->max_fires / 2, 64);
    config->max_fuels = or_derived(config->max_fuels, config->max_targets / 4, 1024);
    config->max_live_patches =
        max_u(or_derived(config->max_live_patches, config->max_flames / 8, 8192), 16);
    return GW_OK;
}

gw_result gw_space_create(const gw_level *level, const gw_config *config,
                          const gw_allocator *allocator, gw_space **space, gw_error *error)
{
    GW_REQUIRE(space);
    gw_space settings = {.level = level};
    GW_TRY(read_config(config, &settings.config, error));
    GW_TRY(gw_allocator_read(allocator, &settings.allocator, error));
    settings.tick_seconds = 1.0f / (float)settings.config.tick_rate;

    gw_space *made = gw_allocate(&settings.allocator, 1, sizeof *made);
    if (!made) {
        return gw_fail_memory(error);
    }
    *made = settings;
    gw_result result = furnish(made, error);
    if (result != GW_OK) {
        gw_space_destroy(made);
        return result;
    }
    *space = made;
    return GW_OK;
}

void gw_space_destroy(gw_space *space)
{
    if (!space) {
        return;
    }
    for (uint32_t kind = 0; kind < GW_THING_KINDS; kind++) {
        gw_pool_free(&space->pools[kind], &space->allocator);
        gw_release(&space->allocator, space->indices[kind].proxies);
    }
    gw_release(&space->allocator, space->surface_log);
    gw_release(&space->allocator, space->loans);
    gw_release(&space->allocator, space->backup.buffer);
    gw_release(&space->allocator, space);
}
