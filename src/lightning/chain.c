/* Chains in time: starting them, previewing them, and turning their hops into events and bolts. */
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
                           const gw_bolt_end *from, gw_target_id first, cast *spell,
                           gw_error *error)
{
    GW_REQUIRE(system);
    gw_vec3 position = {0};
    GW_TRY(gw_params_read(gw_chain_params_table(), params, &spell->params, error));
    GW_TRY(gw_lightning_read_end(system->space, from, "from", &position, error));
    if (first) {
        GW_TRY(gw_pool_check(&system->space->targets, first, "first", error));
    }
    spell->chain = (gw_chain){
        .offset = from->position, .first = first, .damage = spell->params.damage, .link_count = 1};
    spell->start = (gw_link){.target = from->target, .position = position};
    return GW_OK;
}

gw_result gw_lightning_chain(gw_lightning_system *system, const gw_chain_params *params,
                             const gw_bolt_params *bolt_params, const gw_bolt_end *from,
                             gw_target_id first, gw_chain_id *chain, gw_error *error)
{
    cast spell;
    gw_bolt_params look;
    gw_chain_id id = 0;
    GW_TRY(read_cast(system, params, from, first, &spell, error));
    GW_TRY(gw_params_read(gw_bolt_params_table(), bolt_params, &look, error));
    if (look.duration == 0.0f) {
        return gw_fail(error, GW_ERROR_INVALID, "duration",
                       "is 0, and a chain's bolts would never end");
    }
    GW_TRY(gw_pool_add(&system->chains, &spell.params, &id, error));
    *(gw_chain *)pool_at(&system->chains, slot_of(id)) = spell.chain;
    system->trails[slot_of(id)].bolt_params = look;
    system->trails[slot_of(id)].links[0] = spell.start;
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

gw_result gw_lightning_preview(const gw_lightning_system *system, const gw_chain_params *params,
                               const gw_bolt_end *from, gw_target_id first, gw_chain_hit *hits,
                               uint32_t capacity, uint32_t *count, gw_error *error)
{
    cast spell;
    GW_TRY(read_cast(system, params, from, first, &spell, error));
    gw_chain *chain = &spell.chain;
    gw_link links[GW_MAX_LINKS];
    links[0] = spell.start;
    while (!chain_is_over(&spell.params, chain)) {
        gw_chain_hit hit = {.hop = chain->hop, .damage = chain->damage};
        gw_chain_hop(system->space, &spell.params, chain, links);
        for (uint32_t i = chain->first_head; hits && i < chain->link_count && i <= capacity; i++) {
            hit.target = links[i].target;
            hit.from = links[links[i].parent].position;
            hit.position = links[i].position;
            hits[i - 1] = hit;
        }
    }
    return gw_check_buffer(hits, capacity, chain->link_count - 1, count, error);
}

static gw_followed_end end_of_link(const gw_chain *chain, const gw_link *links, uint32_t i)
{
    gw_bolt_end given = {i ? v3(0.0f, 0.0f, 0.0f) : chain->offset, links[i].target};
    return (gw_followed_end){given, links[i].position, links[i].position};
}

/* `hit` has all but the target. */
static void strike(gw_lightning_system *system, uint32_t slot, uint32_t link, gw_event hit,
                   float damage)
{
    const gw_chain *chain = pool_at(&system->chains, slot);
    const gw_link *links = system->trails[slot].links;
    hit.subject = links[link].target;
    hit.position = links[link].position;
    gw_events_push(&system->events, &hit);
    hit.type = GW_EVENT_DAMAGE;
    hit.index = GW_CAUSE_LIGHTNING;
    hit.amount = damage;
    gw_events_push(&system->events, &hit);

    gw_bolt_params look = system->trails[slot].bolt_params;
    look.seed = look.seed ? mix_seed(look.seed, link) : 0;
    gw_bolt bolt = {.from = end_of_link(chain, links, links[link].parent),
                    .to = end_of_link(chain, links, link)};
    gw_lightning_spark(system, &look, &bolt, hit.offset);
}

/* Steps from the start of this one to the next hop, which a slow tick must not round away. */
static double steps_to_hop(const gw_space *space, const gw_chain_params *params,
                           const gw_chain *chain)
{
    double due = (double)params->hop_delay * chain->hop * space->config.tick_rate;
    /* A delay such as 0.35 is a little less as a float, and would fall a whole tick early. */
    double nearest = floor(due + 0.5);
    return (fabs(due - nearest) < 2e-7 * due ? nearest : due) - chain->age;
}

static void step_chain(gw_lightning_system *system, uint32_t slot)
{
    const gw_space *space = system->space;
    const gw_chain_params *params = pool_params_at(&system->chains, slot);
    gw_chain *chain = pool_at(&system->chains, slot);
    gw_chain_id id = pool_id_at(&system->chains, slot);
    gw_link *links = system->trails[slot].links;
    for (uint32_t i = chain->first_head; i < chain->link_count; i++) {
        gw_bolt_end head = end_of_link(chain, links, i).given;
        follow_end(space, &head, &links[i].position);
    }
    while (!chain_is_over(params, chain)) {
        double wait = steps_to_hop(space, params, chain);
        if (wait >= 1.0) {
            chain->age++;
            return;
        }
        gw_event hit = {.type = GW_EVENT_CHAIN_HIT,
                        .offset = max_f((float)wait, 0.0f) * space->tick_seconds,
                        .source = id,
                        .index = chain->hop};
        float damage = chain->damage;
        gw_chain_hop(space, params, chain, links);
        for (uint32_t i = chain->first_head; i < chain->link_count; i++) {
            strike(system, slot, i, hit, damage);
        }
    }
    gw_pool_remove(&system->chains, id);
}

void gw_lightning_step_chains(gw_lightning_system *system)
{
    for (uint32_t slot = 0; slot < system->chains.extent; slot++) {
        if (pool_id_at(&system->chains, slot)) {
            step_chain(system, slot);
        }
    }
}
