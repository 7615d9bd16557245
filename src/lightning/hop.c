#include "lightning/hop.h"

#include "lightning/sight.h"

/* The search widens from here, so that its cost follows the gap to the nearest and not the range.
 */
#define FIRST_RADIUS 1.0f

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

static bool is_barred(const search *hunt, gw_target_id id)
{
    for (uint32_t i = hunt->first_barred; i < hunt->link_count; i++) {
        if (hunt->links[i].target == id) {
            return true;
        }
    }
    return id == hunt->links[0].target || id == hunt->links[hunt->head].target;
}

/* Only a target that would be the best so far costs a ray. */
static void consider(void *context, gw_target_id id, gw_vec3 position,
                     const gw_target_params *target)
{
    search *hunt = context;
    float distance_sq = v3_distance_sq(position, hunt->from.position);
    bool wins_tie = !hunt->best.target || id < hunt->best.target;
    bool nearer = distance_sq < hunt->best_sq || (distance_sq == hunt->best_sq && wins_tie);
    if (!nearer || distance_sq <= hunt->searched_sq || !(target->team & hunt->params->teams) ||
        is_barred(hunt, id)) {
        return;
    }
    gw_sight_point to = gw_sight_point_at(hunt->space, position);
    if (gw_sight_sees(hunt->space, &hunt->from, &to)) {
        hunt->best = (gw_link){id, position, hunt->head};
        hunt->best_sq = distance_sq;
    }
}

static bool find_nearest(search *hunt, uint32_t first_barred)
{
    gw_vec3 centre = hunt->from.position;
    float radius = 0.0f;
    hunt->first_barred = first_barred;
    hunt->best.target = 0;
    hunt->searched_sq = -1.0f;
    while (!hunt->best.target && radius < hunt->params->range) {
        radius = min_f(max_f(2.0f * radius, FIRST_RADIUS), hunt->params->range);
        hunt->best_sq = radius * radius;
        gw_box reach = box_around(centre, radius + safe_margin(centre));
        gw_visit_targets(hunt->space, reach, consider, hunt);
        hunt->searched_sq = radius * radius;
    }
    return hunt->best.target != 0;
}

/* `first_new` is the first link of this hop. */
static bool find_next(search *hunt, uint32_t first_new)
{
    uint32_t rule = hunt->params->restrike;
    return (rule != GW_RESTRIKE_FREELY && find_nearest(hunt, 0)) ||
           (rule != GW_RESTRIKE_NEVER && find_nearest(hunt, first_new));
}

static bool find_chosen(search *hunt, gw_target_id id)
{
    const gw_vec3 *position = space_target_position(hunt->space, id);
    hunt->searched_sq = -1.0f;
    hunt->best_sq = hunt->params->range * hunt->params->range;
    if (position) {
        consider(hunt, id, *position, pool_params_at(&hunt->space->targets, slot_of(id)));
    }
    return hunt->best.target != 0;
}

void gw_chain_hop(const gw_space *space, const gw_chain_params *params, gw_chain *chain,
                  gw_link *links)
{
    uint32_t first_new = chain->link_count;
    uint32_t forks = chain->hop ? params->forks : 1;
    bool chosen = chain->hop == 0 && chain->first;
    search hunt = {.space = space, .params = params, .links = links, .link_count = first_new};
    for (hunt.head = chain->first_head; hunt.head < first_new; hunt.head++) {
        hunt.from = gw_sight_point_at(space, links[hunt.head].position);
        for (uint32_t fork = 0; fork < forks && hunt.link_count < GW_MAX_LINKS; fork++) {
            if (!(chosen ? find_chosen(&hunt, chain->first) : find_next(&hunt, first_new))) {
                break;
            }
            links[hunt.link_count++] = hunt.best;
        }
    }
    chain->first_head = first_new;
    chain->link_count = hunt.link_count;
    chain->hop++;
    chain->damage *= params->falloff;
}
