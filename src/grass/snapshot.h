/* What the readers of each version share. */
#ifndef GW_GRASS_SNAPSHOT_H
#define GW_GRASS_SNAPSHOT_H

#include "grass/field.h"

#define LAYER_BITS 2u

/* Makes the chunks from `first` up to `end` whole, and marks only those that were not. */
void gw_chunks_wipe(grass_field *field, uint32_t first, uint32_t end);

void gw_field_load_params(gw_grass_system *system, grass_field *field, gw_reader *reader);
/* It marks only the chunks that differ. */
void gw_field_load_chunks(grass_field *field, gw_reader *reader);

/* All that follows the tick in a section of version 1. */
void gw_grass_load_version1(gw_grass_system *system, gw_reader *reader);

#endif
