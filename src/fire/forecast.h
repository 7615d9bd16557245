/* What the two halves of a forecast share: flames that have a place, and those that have none yet.
 */
#ifndef GW_FIRE_FORECAST_H
#define GW_FIRE_FORECAST_H

#include "fire/front.h"

/* Whether the fire may yet add flames to those that it has. `changes` are those not yet stepped. */
bool gw_fire_may_grow(const gw_fire_system *system, const gw_changes *changes, gw_fire_id id);

/* Whether a fire that waits for the budget could reach into the box by its plan alone. */
bool gw_plans_threaten(const gw_fire_system *system, gw_box box, float seconds);

#endif
