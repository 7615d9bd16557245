/* What lies on the surface: a patch for each spot that holds oil, water or char, and no others. */
#ifndef GW_SURFACE_PATCHES_H
#define GW_SURFACE_PATCHES_H

#include "base/pool_copies.h"
#include "surface/spot.h"

typedef struct surface_patch {
    surface_spot spot;  /* In the frame of its part. */
    uint32_t oil_until; /* The tick at which it is dry. */
    uint32_t wet_until;
    float charred;        /* The share of its fuel that earlier flames have used. */
    uint32_t flame;       /* The number of the flame that burns on it or is about to, or 0. */
    uint32_t hot_until;   /* The tick at which it has cooled. */
    uint32_t steam_until; /* The tick at which it stops steaming. */
    uint32_t extents;     /* A byte for each of four directions; see gw_patch_extent. */
} surface_patch;

typedef struct patch_map {
    const gw_space *space;
    gw_pool patches;
    /* The rest follows from the pool. */
    spot_index index;
    uint32_t on_parts;
} patch_map;

bool gw_patches_init(patch_map *map, const gw_space *space);
void gw_patches_free(patch_map *map, const gw_allocator *allocator);
/* Makes the index again, once the pool has been loaded and checked. */
void gw_patches_rebuild(patch_map *map);
/* Goes back to a checkpoint, with the index. */
void gw_patches_rewind(patch_map *map, gw_reader *reader);

/* The nearest patch that covers a spot of the world and is in its sight, or NULL. */
const surface_patch *gw_patch_find(const patch_map *map, const surface_spot *spot);
/* A bare patch on a spot of the world, or NULL when the map is full. */
const surface_patch *gw_patch_add(patch_map *map, const surface_spot *spot);
void gw_patch_remove(patch_map *map, const surface_patch *patch);

/* `spot` is the patch's, in the world. */
typedef void patch_visitor(void *context, const surface_patch *patch, const surface_spot *spot);
/* Visits the patches in a box of a few metres, in an order that is state, and some perhaps twice.
 */
void gw_patches_visit(const patch_map *map, gw_box box, patch_visitor *visit, void *context);

/* Metres of surface along the tangent, the bitangent and their opposites, for `way` 0 to 3. */
static inline float gw_patch_extent(const surface_patch *patch, uint32_t way)
{
    return (float)(patch->extents >> 8 * way & 255u) * (SPOT_SPACING / 255.0f);
}

/* NULL for a free slot. */
static inline const surface_patch *patch_at(const patch_map *map, uint32_t slot)
{
    return pool_id_at(&map->patches, slot) ? pool_at(&map->patches, slot) : NULL;
}

static inline uint32_t patch_slot(const patch_map *map, const surface_patch *patch)
{
    return (uint32_t)(patch - (const surface_patch *)pool_at(&map->patches, 0));
}

/* Every write to a patch goes through this, so that checkpoints know of it. */
static inline surface_patch *edit_patch(const patch_map *map, const surface_patch *patch)
{
    return pool_edit(&map->patches, patch_slot(map, patch));
}

/* False once its part has been removed, until the next step drops it. */
static inline bool patch_has_ground(const patch_map *map, const surface_patch *patch)
{
    return !patch->spot.part || space_part_pose(map->space, patch->spot.part);
}

#endif
