#include "lightning/hop.h"

#include "lightning/sight.h"

/* The search widens from this many metres, so its cost follows the gap to the nearest target. */
#define FIRST_RADIUS 1.0f

/* A hop needs sight of its target, and a way for its bolt. */
#define HOP_STOPS (GW_STOPS_SIGHT | GW_STOPS_BOLTS)

typedef struct search {
    const gw_space *space;
    const gw_chain_params *params;
    const gw_link *links;
    uint32_t link_count;
    uint32_t first_barred; /* The targets of this link and later ones may not be struck. */
    uint32_t head;
    gw_sight_point from;
    float searched_sq; /* Nothing this near will do. */
    float best_sq;
    gw_link best; /* With no target until one is found. */
} search;

static bool is_barred(const search *next, gw_target_id id)
{
    for (uint32_t i = next->first_barred; i < next->link_count; i++) {
        if (next->links[i].target == id) {
            return true;
        }
    }
    return id == next->links[0].target || id == next->links[next->head].target;
}

/* Only a target that would be the best so far costs a ray. */
static void consider(void *context, gw_target_id id, gw_vec3 position,
                     const gw_target_params *target)
{
    search *next = context;
    float distance_sq = v3_distance_sq(position, next->from.position);
    bool wins_tie = !next->best.target || id < next->best.target;
    bool nearer = distance_sq < next->best_sq || (distance_sq == next->best_sq && wins_tie);
    if (!nearer || distance_sq <= next->searched_sq || !(target->team & next->params->teams) ||
        is_barred(next, id)) {
        return;
    }
    gw_query walls = walls_between(next->space, HOP_STOPS, next->links[next->head].target, id);
    gw_sight_point to = gw_sight_point_at(&walls, position);
    if (gw_sight_sees(&walls, &next->from, &to)) {
        next->best = (gw_link){id, position, next->head};
        next->best_sq = distance_sq;
    }
}

static bool find_nearest(search *next, uint32_t first_barred)
{
    gw_vec3 centre = next->from.position;
    float radius = 0.0f;
    next->first_barred = first_barred;
    next->best.target = 0;
    next->searched_sq = -1.0f;
    while (!next->best.target && radius < next->params->range) {
        radius = min_f(max_f(2.0f * radius, FIRST_RADIUS), next->params->range);
        next->best_sq = radius * radius;
        gw_box reach = box_around(centre, radius + safe_margin(centre));
        gw_visit_targets(next->space, reach, consider, next);
        next->searched_sq = radius * radius;
    }
    return next->best.target != 0;
}

/* `first_new` is the first link of this hop. */
static bool find_next(search *next, uint32_t first_new)
{
    uint32_t rule = next->params->restrike;
    return (rule != GW_RESTRIKE_FREELY && find_nearest(next, 0)) ||
           (rule != GW_RESTRIKE_NEVER && find_nearest(next, first_new));
}

static bool find_chosen(search *next, gw_target_id id)
{
    const gw_vec3 *position = space_target_position(next->space, id);
    next->searched_sq = -1.0f;
    next->best_sq = next->params->range * next->params->range;
    if (position) {
        consider(next, id, *position,
                 pool_params_at(&next->space->pools[GW_THING_TARGET], slot_of(id)));
    }
    return next->best.target != 0;
}

void gw_chain_hop(const gw_space *space, const gw_chain_params *params, gw_chain *chain,
                  gw_link *links)
{
    uint32_t first_new = chain->link_count;
    uint32_t forks = chain->hop ? params->forks : 1;
    bool chosen = chain->hop == 0 && chain->first;
    search next = {.space = space, .params = params, .links = links, .link_count = first_new};
    for (next.head = chain->first_head; next.head < first_new; next.head++) {
        gw_query walls = walls_between(space, HOP_STOPS, links[next.head].target, 0);
        next.from = gw_sight_point_at(&walls, links[next.head].position);
        for (uint32_t fork = 0; fork < forks && next.link_count < GW_MAX_LINKS; fork++) {
            if (!(chosen ? find_chosen(&next, chain->first) : find_next(&next, first_new))) {
                break;
            }
            links[next.link_count++] = next.best;
        }
    }
    chain->first_head = first_new;
    chain->link_count = next.link_count;
    chain->hop++;
    chain->damage *= params->falloff;
}

uint32_t gw_explain_miss(const gw_space *space, const gw_chain_params *params,
                         const gw_chain *chain, const gw_link *links, gw_vec3 *stop)
{
    const gw_vec3 *aim = space_target_position(space, chain->first);
    *stop = links[0].position;
    if (!aim || chain->first == links[0].target) {
        return GW_MISS_NO_TARGET;
    }
    const gw_target_params *target =
        pool_params_at(&space->pools[GW_THING_TARGET], slot_of(chain->first));
    if (!(target->team & params->teams)) {
        return GW_MISS_NO_TARGET;
    }
    if (v3_distance_sq(*aim, *stop) > params->range * params->range) {
        return GW_MISS_OUT_OF_RANGE;
    }
    gw_query walls = walls_between(space, HOP_STOPS, links[0].target, chain->first);
    *stop = gw_sight_line(&walls, *stop, *aim).to.point.position;
    return GW_MISS_BLOCKED;
}
