/* Where a run of segments first comes near a wall. */
#ifndef GW_LIGHTNING_CONTACT_H
#define GW_LIGHTNING_CONTACT_H

#include "lightning/sight.h"

#include <groundwork/bolt.h>

/*
 * How many of the segments from `points[0]` on keep half a safe margin from all of `walls`. That
 * is more than rounding and than half a hairline crack, and less than gw_sight_cast keeps.
 */
uint32_t gw_clear_segments(const gw_query *walls, const gw_bolt_point *points, uint32_t segments);

#endif
