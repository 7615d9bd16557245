/*
 * Grass's bulk in checkpoints: the press and harm words.
 *
 * Each field has a shadow, which holds its words as of the newest checkpoint. A checkpoint visits
 * only the layers that were edited since, writes what the shadow held to the undo stream, and
 * copies the new words over it. Words that no field has count as zeros, so fields may come and go.
 */
#ifndef GW_GRASS_SHADOW_H
#define GW_GRASS_SHADOW_H

#include "base/system.h"
#include "grass/field.h"

extern const gw_bulk_type gw_grass_bulk;

/* Gives every field a shadow that is large enough. False when out of memory. */
bool gw_shadows_reserve(gw_grass_system *system);

#endif
