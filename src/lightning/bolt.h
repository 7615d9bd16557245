/* One bolt's shape, for callers that have checked their input. */
#ifndef GW_LIGHTNING_BOLT_H
#define GW_LIGHTNING_BOLT_H

#include "lightning/output.h"
#include "lightning/sight.h"

#include <groundwork/lightning.h>

/*
 * Raises the ends, and applies `avoid_walls` and `blocked`. The ends' positions are in the world,
 * and their targets only say whose owners to ignore. `space` may be NULL.
 */
gw_bolt_line gw_bolt_aim(const gw_space *space, const gw_bolt_params *params, gw_bolt_end from,
                         gw_bolt_end to);

/* The brightness of the shape at `time`, from 1 - flicker to 1. */
float gw_bolt_flicker(const gw_bolt_params *params, double time);

/* Adds the trunk and its branches to `output`, with their colour times `brightness`. */
void gw_bolt_grow(const gw_bolt_line *line, const gw_bolt_params *params, double time,
                  float brightness, gw_bolt_output *output);

#endif
