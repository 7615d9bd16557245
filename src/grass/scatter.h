/* Finding where tufts grow on a space's static ground. */
#ifndef GW_GRASS_SCATTER_H
#define GW_GRASS_SCATTER_H

#include "grass/ground.h"
#include "grass/mask.h"

/* What to scatter. All of it has been checked. */
typedef struct scatter_plan {
    const gw_space *space;
    const gw_allocator *allocator;
    gw_grass_params params;
    uint32_t seed;
    uint32_t kind; /* A layout_kind. */
    gw_box box;    /* The whole meadow. */
    /* NULL, or the part of it to make. A root on a greatest x or z belongs to the next tile. */
    const gw_box *tile;
    bool is_bare[GW_MAX_MATERIALS];
    bool has_bare;
    density_mask mask;
    /* Version 1.0.0 could have made this layout, so its snapshots may name it. */
    bool follows_version1;
} scatter_plan;

gw_result gw_scatter(const scatter_plan *plan, gw_grass_layout **layout, gw_error *error);

#endif
