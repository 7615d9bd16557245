/* Whether a place is dangerous, for landings and routes. These calls may run on any thread. */
#ifndef GW_WORLD_HAZARDS_H
#define GW_WORLD_HAZARDS_H

#include "world/world.h"

#include <groundwork/hazards.h>

/*
 * Whether a ball is harmed now or within `seconds`. `kind_mask` is of 1u << gw_hazard_kind. A route
 * asks this thousands of times, so only things that burn now count, and no strike that is still to
 * come. Fire on the ground counts whatever its teams.
 */
bool gw_hazard_threatens(const gw_world *world, uint32_t kind_mask, uint32_t teams, gw_vec3 point,
                         float radius, float seconds);

/*
 * Those of `kind_mask` that a character has reason to keep out of. One that burns has none to fear
 * fire, and would otherwise flee from itself and its own trail. `character` may be 0.
 */
uint32_t gw_hazards_feared_by(const gw_world *world, gw_character_id character, uint32_t kind_mask);

/* False when there is no hazard of those kinds anywhere. */
bool gw_hazards_exist(const gw_world *world, uint32_t kind_mask);

#endif
