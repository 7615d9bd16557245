/* Fields that come and go with the level: tiles, and fields on parts. The game lends their layouts.
 */
#ifndef GW_GRASS_STREAMING_H
#define GW_GRASS_STREAMING_H

#include "grass/field.h"

void gw_streamed_remove(gw_grass_system *system, grass_field *field);

/* Loads the `streamed` pool, and makes and removes fields to match. Those that stay keep their
 * words. */
void gw_streamed_load(gw_grass_system *system, gw_reader *reader);

/* Removes them all, for a snapshot that is older than they are. */
void gw_streamed_clear(gw_grass_system *system);

void gw_loans_free(gw_grass_system *system);

#endif
