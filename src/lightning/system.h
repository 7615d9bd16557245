/* The lightning system's state. A bolt's shape is not part of it: that follows from its age. */
#ifndef GW_LIGHTNING_SYSTEM_H
#define GW_LIGHTNING_SYSTEM_H

#include "base/events.h"
#include "lightning/hooks.h"

#include <groundwork/lightning.h>

typedef struct gw_followed_end {
    gw_bolt_end given;
    gw_vec3 before, now; /* Before the last step, and after it. */
} gw_followed_end;

typedef struct gw_bolt {
    gw_followed_end from, to;
    uint32_t age; /* The steps that it has been through. */
} gw_bolt;

/* A place that a chain has reached. Link 0 is where it started, and its target is the caster. */
typedef struct gw_link {
    gw_target_id target;
    gw_vec3 position; /* Where the target last was. */
    uint32_t parent;  /* The link that it was struck from. */
} gw_link;

#define GW_MAX_LINKS (GW_MAX_CHAIN_HITS + 1u)

typedef struct gw_chain {
    gw_vec3 offset;      /* Of its start from the caster's centre. */
    gw_target_id first;  /* 0 for the nearest. */
    uint32_t age;        /* In steps. */
    uint32_t hop;        /* The next, from 0. */
    float damage;        /* Of the next hop. */
    uint32_t first_head; /* The next hop leaves from this link and those after it. */
    uint32_t link_count;
} gw_chain;

/* What a chain has beside its record, by slot. */
typedef struct gw_chain_path {
    gw_bolt_params bolt_params;
    gw_link links[GW_MAX_LINKS];
} gw_chain_path;

struct gw_lightning_system {
    const gw_space *space;
    gw_lightning_system_params params; /* Not state. */
    uint32_t tick;
    gw_pool bolts;  /* Of gw_bolt, with gw_bolt_params. */
    gw_pool chains; /* Of gw_chain, with gw_chain_params. */
    gw_chain_path *paths;
    gw_event_list events;
    gw_strike_listener *listener; /* Not state. May be NULL. */
    void *listener_context;
};

/* Checks an end that a caller gave, and finds where it is. */
gw_result gw_lightning_read_end(const gw_space *space, const gw_bolt_end *end, const char *field,
                                gw_vec3 *position, gw_error *error);

/* Where a bolt that appears now ends, and what it strikes. It has no chain, damage or offset. */
gw_strike gw_strike_of(const gw_space *space, const gw_bolt_params *params, const gw_bolt *bolt);

/* Makes a chain's bolt during a step. It strikes even when there is no room to keep it. */
void gw_lightning_add_chain_bolt(gw_lightning_system *system, const gw_bolt_params *params,
                                 const gw_bolt *bolt, const gw_strike *strike);

void gw_forecast_chains(const gw_lightning_system *system, float seconds, gw_strike_visitor *visit,
                        void *context);

void gw_lightning_step_chains(gw_lightning_system *system);

/* Moves `position` to where `end` is, unless its target has gone. */
static inline void follow_end(const gw_space *space, const gw_bolt_end *end, gw_vec3 *position)
{
    const gw_vec3 *centre = space_target_position(space, end->target);
    if (centre) {
        *position = v3_add(*centre, end->position);
    } else if (!end->target) {
        *position = end->position;
    }
}

static inline gw_bolt_end end_at(const gw_followed_end *end, float alpha)
{
    gw_vec3 position = alpha < 1.0f ? v3_lerp(end->before, end->now, alpha) : end->now;
    return (gw_bolt_end){position, end->given.target};
}

/* A bolt's parameters with its seed filled in. */
gw_bolt_params gw_lightning_params_at(const gw_lightning_system *system, uint32_t slot);

#endif
