/* Starting, ending and previewing chains. */
#include "base/error.h"
#include "base/params.h"
#include "base/random.h"
#include "lightning/hop.h"

GW_DEFINE_PARAMS(gw_chain_params, GW_CHAIN_PARAMS)

/* A chain before its first hop. */
typedef struct cast {
    gw_chain_params params;
    gw_chain chain;
    gw_link start;
} cast;

static gw_result read_cast(const gw_lightning_system *system, const gw_chain_params *params,
                           const gw_bolt_end *from, gw_target_id first, cast *made, gw_error *error)
{
    GW_REQUIRE(system);
    gw_vec3 position = {0};
    GW_TRY(gw_params_read(gw_chain_params_table(), params, &made->params, error));
    GW_TRY(gw_lightning_read_end(system->space, from, "from", &position, error));
    if (first) {
        GW_TRY(gw_pool_check(&system->space->pools[GW_THING_TARGET], first, "first", error));
    }
    made->chain = (gw_chain){
        .offset = from->position, .first = first, .damage = made->params.damage, .link_count = 1};
    made->start = (gw_link){.target = from->target, .position = position};
    return GW_OK;
}

gw_result gw_lightning_chain(gw_lightning_system *system, const gw_chain_params *params,
                             const gw_bolt_params *bolt_params, const gw_bolt_end *from,
                             gw_target_id first, gw_chain_id *chain, gw_error *error)
{
    cast made;
    gw_bolt_params look;
    gw_chain_id id = 0;
    GW_TRY(read_cast(system, params, from, first, &made, error));
    GW_TRY(gw_params_read(gw_bolt_params_table(), bolt_params, &look, error));
    if (look.duration == 0.0f) {
        return gw_fail(error, GW_ERROR_INVALID, "duration",
                       "is 0, and a chain's bolts would never end");
    }
    GW_TRY(gw_pool_add(&system->chains, &made.params, &id, error));
    *(gw_chain *)pool_at(&system->chains, slot_of(id)) = made.chain;
    system->paths[slot_of(id)].bolt_params = look;
    system->paths[slot_of(id)].links[0] = made.start;
    if (chain) {
        *chain = id;
    }
    return GW_OK;
}

gw_result gw_lightning_remove_chain(gw_lightning_system *system, gw_chain_id chain, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->chains, chain, "chain", error));
    gw_pool_remove(&system->chains, chain);
    return GW_OK;
}

gw_result gw_chain_set_user_data(gw_lightning_system *system, gw_chain_id chain, uint64_t user_data,
                                 gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_set_user_data(&system->chains, chain, user_data, "chain", error);
}

gw_result gw_chain_get_user_data(const gw_lightning_system *system, gw_chain_id chain,
                                 uint64_t *user_data, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_get_user_data(&system->chains, chain, user_data, "chain", error);
}

gw_result gw_lightning_preview(const gw_lightning_system *system, const gw_chain_params *params,
                               const gw_bolt_end *from, gw_target_id first, gw_chain_hit *hits,
                               uint32_t capacity, uint32_t *count, gw_error *error)
{
    cast made;
    GW_TRY(read_cast(system, params, from, first, &made, error));
    gw_chain *chain = &made.chain;
    gw_link links[GW_MAX_LINKS];
    links[0] = made.start;
    while (!chain_is_over(&made.params, chain)) {
        gw_chain_hit hit = {.hop = chain->hop, .damage = chain->damage};
        gw_chain_hop(system->space, &made.params, chain, links);
        for (uint32_t i = chain->first_head; hits && i < chain->link_count && i <= capacity; i++) {
            hit.target = links[i].target;
            hit.from = links[links[i].parent].position;
            hit.position = links[i].position;
            hits[i - 1] = hit;
        }
    }
    return gw_check_buffer(hits, capacity, chain->link_count - 1, count, error);
}
