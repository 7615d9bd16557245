/* The system's life, and that of its bolts. */
#include "lightning/system.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/random.h"
#include "lightning/bolt.h"

GW_DEFINE_PARAMS(gw_lightning_system_params, GW_LIGHTNING_SYSTEM_PARAMS)

gw_result gw_lightning_system_create(const gw_space *space, gw_lightning_system **system,
                                     gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(system);
    const gw_allocator *allocator = &space->allocator;
    const gw_config *config = &space->config;
    gw_lightning_system *made = gw_allocate(allocator, 1, sizeof *made);
    if (!made) {
        return gw_fail_memory(error);
    }
    made->space = space;
    made->params = (gw_lightning_system_params)GW_LIGHTNING_SYSTEM_PARAMS_DEFAULT;
    made->trails = gw_allocate(allocator, config->max_chains, sizeof *made->trails);
    if (!made->trails || !gw_events_init(&made->events, allocator, config->max_events) ||
        !gw_pool_init(&made->bolts, allocator, config->max_bolts, sizeof(gw_bolt),
                      gw_bolt_params_table(), "max_bolts") ||
        !gw_pool_init(&made->chains, allocator, config->max_chains, sizeof(gw_chain),
                      gw_chain_params_table(), "max_chains")) {
        gw_lightning_system_destroy(made);
        return gw_fail_memory(error);
    }
    *system = made;
    return GW_OK;
}

void gw_lightning_system_destroy(gw_lightning_system *system)
{
    if (system) {
        const gw_allocator *allocator = &system->space->allocator;
        gw_pool_free(&system->chains, allocator);
        gw_pool_free(&system->bolts, allocator);
        gw_events_free(&system->events, allocator);
        gw_release(allocator, system->trails);
        gw_release(allocator, system);
    }
}

gw_result gw_lightning_system_set_params(gw_lightning_system *system,
                                         const gw_lightning_system_params *params, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_params_read(gw_lightning_system_params_table(), params, &system->params, error);
}

gw_result gw_lightning_system_get_params(const gw_lightning_system *system,
                                         gw_lightning_system_params *params, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_params_write(gw_lightning_system_params_table(), &system->params, params, error);
}

gw_result gw_lightning_read_end(const gw_space *space, const gw_bolt_end *end, const char *field,
                                gw_vec3 *position, gw_error *error)
{
    if (!end) {
        return gw_fail(error, GW_ERROR_INVALID, field, "is NULL");
    }
    GW_TRY(gw_check_vector(end->position, field, error));
    if (end->target) {
        GW_TRY(gw_pool_check(&space->targets, end->target, field, error));
    }
    follow_end(space, end, position);
    return GW_OK;
}

gw_bolt_params gw_lightning_params_at(const gw_lightning_system *system, uint32_t slot)
{
    gw_bolt_params params = *(const gw_bolt_params *)pool_params_at(&system->bolts, slot);
    if (!params.seed) {
        params.seed = mix_seed(system->space->config.seed, pool_id_at(&system->bolts, slot));
    }
    return params;
}

gw_result gw_lightning_bolt(gw_lightning_system *system, const gw_bolt_params *params,
                            const gw_bolt_end *from, const gw_bolt_end *to, gw_bolt_id *bolt,
                            gw_error *error)
{
    GW_REQUIRE(system);
    gw_bolt_params whole;
    gw_vec3 start = {0};
    gw_vec3 end = {0};
    gw_bolt_id id = 0;
    GW_TRY(gw_params_read(gw_bolt_params_table(), params, &whole, error));
    GW_TRY(gw_lightning_read_end(system->space, from, "from", &start, error));
    GW_TRY(gw_lightning_read_end(system->space, to, "to", &end, error));
    GW_TRY(gw_pool_add(&system->bolts, &whole, &id, error));
    gw_bolt *record = pool_at(&system->bolts, slot_of(id));
    *record = (gw_bolt){.from = {*from, start, start}, .to = {*to, end, end}};
    if (bolt) {
        *bolt = id;
    }
    return GW_OK;
}

gw_result gw_lightning_remove_bolt(gw_lightning_system *system, gw_bolt_id bolt, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->bolts, bolt, "bolt", error));
    gw_pool_remove(&system->bolts, bolt);
    return GW_OK;
}

gw_result gw_lightning_set_ends(gw_lightning_system *system, gw_bolt_id bolt,
                                const gw_bolt_end *from, const gw_bolt_end *to, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->bolts, bolt, "bolt", error));
    gw_vec3 unused;
    if (from) {
        GW_TRY(gw_lightning_read_end(system->space, from, "from", &unused, error));
    }
    if (to) {
        GW_TRY(gw_lightning_read_end(system->space, to, "to", &unused, error));
    }
    gw_bolt *record = pool_at(&system->bolts, slot_of(bolt));
    record->from.given = from ? *from : record->from.given;
    record->to.given = to ? *to : record->to.given;
    return GW_OK;
}

gw_result gw_lightning_set_params(gw_lightning_system *system, gw_bolt_id bolt,
                                  const gw_bolt_params *params, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->bolts, bolt, "bolt", error));
    void *kept = pool_params_at(&system->bolts, slot_of(bolt));
    return gw_params_read(gw_bolt_params_table(), params, kept, error);
}

gw_result gw_lightning_get_params(const gw_lightning_system *system, gw_bolt_id bolt,
                                  gw_bolt_params *params, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->bolts, bolt, "bolt", error));
    const void *kept = pool_params_at(&system->bolts, slot_of(bolt));
    return gw_params_write(gw_bolt_params_table(), kept, params, error);
}

/* A bolt's first step: it appears where its ends are now, with no sweep from where they were. */
static void appear(gw_lightning_system *system, uint32_t slot, float offset)
{
    gw_bolt *bolt = pool_at(&system->bolts, slot);
    const gw_bolt_params *params = pool_params_at(&system->bolts, slot);
    bolt->from.before = bolt->from.now;
    bolt->to.before = bolt->to.now;
    bolt->age = 1;
    gw_bolt_line line = gw_bolt_aim(system->space, params, bolt->from.now, bolt->to.now);
    gw_events_push(&system->events, &(gw_event){.type = GW_EVENT_BOLT,
                                                .offset = offset,
                                                .source = pool_id_at(&system->bolts, slot),
                                                .position = line.from.position,
                                                .vector = line.to.position});
}

void gw_lightning_spark(gw_lightning_system *system, const gw_bolt_params *params,
                        const gw_bolt *bolt, float offset)
{
    gw_bolt_id id = 0;
    if (gw_pool_add(&system->bolts, params, &id, NULL) != GW_OK) {
        gw_event full = {
            .type = GW_EVENT_FULL, .offset = offset, .index = GW_CAPACITY_BOLTS, .subject = 1};
        gw_events_push(&system->events, &full);
        return;
    }
    *(gw_bolt *)pool_at(&system->bolts, slot_of(id)) = *bolt;
    appear(system, slot_of(id), offset);
}

static void step_end(const gw_space *space, gw_followed_end *end)
{
    end->before = end->now;
    follow_end(space, &end->given, &end->now);
}

static void step_bolt(gw_lightning_system *system, uint32_t slot)
{
    gw_bolt *bolt = pool_at(&system->bolts, slot);
    const gw_bolt_params *params = pool_params_at(&system->bolts, slot);
    step_end(system->space, &bolt->from);
    step_end(system->space, &bolt->to);
    if (bolt->age == 0) {
        appear(system, slot, 0.0f);
    } else if (params->duration > 0.0f &&
               bolt->age >= space_ticks(system->space, params->duration)) {
        gw_pool_remove(&system->bolts, pool_id_at(&system->bolts, slot));
    } else if (bolt->age < UINT32_MAX) {
        bolt->age++;
    }
}

gw_result gw_lightning_step(gw_lightning_system *system, gw_error *error)
{
    GW_REQUIRE(system);
    gw_events_begin(&system->events, system->tick);
    for (uint32_t slot = 0; slot < system->bolts.extent; slot++) {
        if (pool_id_at(&system->bolts, slot)) {
            step_bolt(system, slot);
        }
    }
    gw_lightning_step_chains(system);
    system->tick++;
    return GW_OK;
}

const gw_event *gw_lightning_events(const gw_lightning_system *system, uint32_t *count)
{
    return gw_events_view(system ? &system->events : NULL, count);
}
