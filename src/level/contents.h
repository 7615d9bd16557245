/* What space.c needs of the parts and the targets. */
#ifndef GW_LEVEL_CONTENTS_H
#define GW_LEVEL_CONTENTS_H

#include "level/space.h"

/* Each is false when out of memory, after which gw_space_destroy is still safe. */
bool gw_parts_init(gw_space *space);
bool gw_targets_init(gw_space *space);

void gw_parts_load(gw_space *space, gw_reader *reader);
void gw_targets_load(gw_space *space, gw_reader *reader);

#endif
