/* Choosing a chain's targets. Running chains and previews share it, so they cannot disagree. */
#ifndef GW_LIGHTNING_HOP_H
#define GW_LIGHTNING_HOP_H

#include "lightning/system.h"

/* Makes the next hop. What it struck is then the links from `first_head` on. */
void gw_chain_hop(const gw_space *space, const gw_chain_params *params, gw_chain *chain,
                  gw_link *links);

/* Why the first hop struck nobody: a gw_chain_miss. `stop` becomes where the cast got to. */
uint32_t gw_explain_miss(const gw_space *space, const gw_chain_params *params,
                         const gw_chain *chain, const gw_link *links, gw_vec3 *stop);

static inline bool chain_is_over(const gw_chain_params *params, const gw_chain *chain)
{
    return chain->hop >= params->hops || chain->first_head == chain->link_count ||
           chain->link_count == GW_MAX_LINKS;
}

#endif
