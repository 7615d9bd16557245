/*
 * Chains in time. Each hop becomes events and a bolt. A forecast runs the same code on a copy of
 * the chain, so the two cannot disagree.
 */
#include "base/random.h"
#include "lightning/hop.h"

/* A running chain, or a copy of one. */
typedef struct chain_run {
    const gw_space *space;
    gw_chain_id id;
    const gw_chain_params *params;
    gw_chain *chain;
    gw_chain_path *path;
} chain_run;

/* The bolt of a hit or a miss. */
typedef struct chain_bolt {
    gw_bolt_params params;
    gw_bolt bolt;
    gw_strike strike;
} chain_bolt;

static chain_run run_at(const gw_lightning_system *system, uint32_t slot)
{
    return (chain_run){system->space, pool_id_at(&system->chains, slot),
                       pool_params_at(&system->chains, slot), pool_at(&system->chains, slot),
                       &system->paths[slot]};
}

static gw_followed_end end_of_link(const chain_run *run, uint32_t i)
{
    const gw_link *link = &run->path->links[i];
    gw_bolt_end given = {i ? v3(0.0f, 0.0f, 0.0f) : run->chain->offset, link->target};
    return (gw_followed_end){given, link->position, link->position};
}

static void follow_heads(const chain_run *run)
{
    for (uint32_t i = run->chain->first_head; i < run->chain->link_count; i++) {
        gw_bolt_end head = end_of_link(run, i).given;
        follow_end(run->space, &head, &run->path->links[i].position);
    }
}

static chain_bolt bolt_between(const chain_run *run, gw_bolt bolt, uint32_t link, float damage)
{
    chain_bolt made = {.params = run->path->bolt_params, .bolt = bolt};
    made.params.seed = made.params.seed ? mix_seed(made.params.seed, link) : 0;
    made.params.spared_teams = ~run->params->teams;
    made.strike = gw_strike_of(run->space, &made.params, &bolt);
    made.strike.chain = run->id;
    made.strike.damage = damage;
    return made;
}

static chain_bolt bolt_of_hit(const chain_run *run, uint32_t link, float damage)
{
    const gw_link *hit = &run->path->links[link];
    gw_bolt bolt = {.from = end_of_link(run, hit->parent), .to = end_of_link(run, link)};
    chain_bolt made = bolt_between(run, bolt, link, damage);
    made.strike.target = hit->target;
    return made;
}

/* The bolt of a cast that was blocked ends at `stop`, whatever its `y_offset`. */
static chain_bolt bolt_of_miss(const chain_run *run, gw_vec3 stop)
{
    stop.y -= run->path->bolt_params.y_offset;
    stop = v3_min(v3_max(stop, v3(-GW_MAX_COORDINATE, -GW_MAX_COORDINATE, -GW_MAX_COORDINATE)),
                  v3(GW_MAX_COORDINATE, GW_MAX_COORDINATE, GW_MAX_COORDINATE));
    gw_bolt bolt = {.from = end_of_link(run, 0), .to = {{stop, 0}, stop, stop}};
    return bolt_between(run, bolt, 0, run->params->damage);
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

static void add_bolt(gw_lightning_system *system, chain_bolt made, float offset)
{
    made.strike.offset = offset;
    gw_lightning_add_chain_bolt(system, &made.params, &made.bolt, &made.strike);
}

static void report_hit(gw_lightning_system *system, const chain_run *run, uint32_t link,
                       float damage, float offset)
{
    gw_event event = {.type = GW_EVENT_CHAIN_HIT,
                      .offset = offset,
                      .source = run->id,
                      .subject = run->path->links[link].target,
                      .index = run->chain->hop - 1,
                      .position = run->path->links[link].position};
    gw_events_push(&system->events, &event);
    event.type = GW_EVENT_DAMAGE;
    event.index = GW_CAUSE_LIGHTNING;
    event.amount = damage;
    gw_events_push(&system->events, &event);
    add_bolt(system, bolt_of_hit(run, link, damage), offset);
}

static void report_miss(gw_lightning_system *system, const chain_run *run)
{
    gw_event event = {
        .type = GW_EVENT_CHAIN_MISSED, .source = run->id, .subject = run->chain->first};
    event.index =
        gw_explain_miss(run->space, run->params, run->chain, run->path->links, &event.position);
    gw_events_push(&system->events, &event);
    if (event.index == GW_MISS_BLOCKED) {
        add_bolt(system, bolt_of_miss(run, event.position), 0.0f);
    }
}

static void step_chain(gw_lightning_system *system, const chain_run *run)
{
    gw_chain *chain = run->chain;
    follow_heads(run);
    while (!chain_is_over(run->params, chain)) {
        double wait = steps_to_hop(run->space, run->params, chain);
        if (wait >= 1.0) {
            chain->age++;
            return;
        }
        float offset = max_f((float)wait, 0.0f) * run->space->tick_seconds;
        float damage = chain->damage;
        gw_chain_hop(run->space, run->params, chain, run->path->links);
        for (uint32_t i = chain->first_head; i < chain->link_count; i++) {
            report_hit(system, run, i, damage, offset);
        }
    }
    if (chain->link_count == 1) {
        report_miss(system, run);
    }
    gw_pool_remove(&system->chains, run->id);
}

void gw_lightning_step_chains(gw_lightning_system *system)
{
    for (uint32_t slot = 0; slot < system->chains.extent; slot++) {
        if (pool_id_at(&system->chains, slot)) {
            chain_run run = run_at(system, slot);
            step_chain(system, &run);
        }
    }
}

static void forecast_chain(chain_run run, float seconds, gw_strike_visitor *visit, void *context)
{
    gw_chain chain = *run.chain;
    gw_chain_path path = *run.path;
    run.chain = &chain;
    run.path = &path;
    follow_heads(&run);
    while (!chain_is_over(run.params, &chain)) {
        double wait = floor(steps_to_hop(run.space, run.params, &chain));
        float delay = max_f((float)wait, 0.0f) * run.space->tick_seconds;
        if (delay > seconds) {
            return;
        }
        float damage = chain.damage;
        gw_chain_hop(run.space, run.params, &chain, path.links);
        for (uint32_t i = chain.first_head; i < chain.link_count; i++) {
            chain_bolt hit = bolt_of_hit(&run, i, damage);
            visit(context, &hit.strike, delay);
        }
    }
    gw_vec3 stop;
    if (chain.link_count == 1 &&
        gw_explain_miss(run.space, run.params, &chain, path.links, &stop) == GW_MISS_BLOCKED) {
        chain_bolt miss = bolt_of_miss(&run, stop);
        visit(context, &miss.strike, 0.0f);
    }
}

void gw_forecast_chains(const gw_lightning_system *system, float seconds, gw_strike_visitor *visit,
                        void *context)
{
    for (uint32_t slot = 0; slot < system->chains.extent; slot++) {
        if (pool_id_at(&system->chains, slot)) {
            forecast_chain(run_at(system, slot), seconds, visit, context);
        }
    }
}
