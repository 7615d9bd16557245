/* The frozen reader of version 1 snapshots. */
#ifndef GW_WORLD_VERSION1_H
#define GW_WORLD_VERSION1_H

#include "space/snapshot.h"
#include "world/world.h"

/* `sections` are a world's, its own first. */
gw_result gw_world_read_version1(const gw_section_list *sections, gw_reader *reader);

#endif
