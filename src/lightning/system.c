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
    made->paths = gw_allocate(allocator, config->max_chains, sizeof *made->paths);
    if (!made->paths || !gw_events_init(&made->events, allocator, config->max_events) ||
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
        gw_release(allocator, system->paths);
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
        GW_TRY(gw_pool_check(&space->pools[GW_THING_TARGET], end->target, field, error));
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

gw_result gw_bolt_set_user_data(gw_lightning_system *system, gw_bolt_id bolt, uint64_t user_data,
                                gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_set_user_data(&system->bolts, bolt, user_data, "bolt", error);
}

gw_result gw_bolt_get_user_data(const gw_lightning_system *system, gw_bolt_id bolt,
                                uint64_t *user_data, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_get_user_data(&system->bolts, bolt, user_data, "bolt", error);
}

gw_strike gw_strike_of(const gw_space *space, const gw_bolt_params *params, const gw_bolt *bolt)
{
    gw_bolt_line line =
        gw_bolt_aim(space, params, end_at(&bolt->from, 1.0f), end_at(&bolt->to, 1.0f));
    bool reaches =
        !line_is_cut(&line) && pool_has(&space->pools[GW_THING_TARGET], bolt->to.given.target);
    return (gw_strike){.from = line.from.point.position,
                       .end = line.to.point.position,
                       .target = reaches ? bolt->to.given.target : 0,
                       .teams = ~params->spared_teams,
                       .is_harmless = params->harmless};
}

void gw_lightning_set_strike_listener(gw_lightning_system *system, gw_strike_listener *listener,
                                      void *context)
{
    system->listener = listener;
    system->listener_context = context;
}

static void announce(const gw_lightning_system *system, const gw_strike *strike)
{
    if (system->listener && !strike->is_harmless) {
        system->listener(system->listener_context, strike);
    }
}

/* A bolt's first step: it appears where its ends are now, with no sweep from where they were. */
static void appear(gw_lightning_system *system, uint32_t slot, const gw_strike *strike)
{
    gw_bolt *bolt = pool_at(&system->bolts, slot);
    bolt->from.before = bolt->from.now;
    bolt->to.before = bolt->to.now;
    bolt->age = 1;
    gw_events_push(&system->events, &(gw_event){.type = GW_EVENT_BOLT,
                                                .offset = strike->offset,
                                                .source = pool_id_at(&system->bolts, slot),
                                                .position = strike->from,
                                                .vector = strike->end});
}

void gw_lightning_add_chain_bolt(gw_lightning_system *system, const gw_bolt_params *params,
                                 const gw_bolt *bolt, const gw_strike *strike)
{
    gw_bolt_id id = 0;
    if (gw_pool_add(&system->bolts, params, &id, NULL) == GW_OK) {
        uint64_t user_data = 0;
        gw_chain_get_user_data(system, strike->chain, &user_data, NULL);
        gw_bolt_set_user_data(system, id, user_data, NULL);
        *(gw_bolt *)pool_at(&system->bolts, slot_of(id)) = *bolt;
        appear(system, slot_of(id), strike);
    } else {
        gw_events_push(&system->events, &(gw_event){.type = GW_EVENT_FULL,
                                                    .offset = strike->offset,
                                                    .index = GW_CAPACITY_BOLTS,
                                                    .subject = 1});
    }
    announce(system, strike);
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
        gw_strike strike = gw_strike_of(system->space, params, bolt);
        appear(system, slot, &strike);
        announce(system, &strike);
    } else if (params->duration > 0.0f &&
               bolt->age >= space_ticks(system->space, params->duration)) {
        gw_pool_remove(&system->bolts, pool_id_at(&system->bolts, slot));
    } else if (bolt->age < UINT32_MAX) {
        bolt->age++;
    }
}

void gw_lightning_forecast(const gw_lightning_system *system, float seconds,
                           gw_strike_visitor *visit, void *context)
{
    for (uint32_t slot = 0; slot < system->bolts.extent; slot++) {
        const gw_bolt *kept = pool_at(&system->bolts, slot);
        if (pool_id_at(&system->bolts, slot) && kept->age == 0) {
            gw_bolt bolt = *kept;
            step_end(system->space, &bolt.from);
            step_end(system->space, &bolt.to);
            gw_strike strike =
                gw_strike_of(system->space, pool_params_at(&system->bolts, slot), &bolt);
            visit(context, &strike, 0.0f);
        }
    }
    gw_forecast_chains(system, seconds, visit, context);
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
