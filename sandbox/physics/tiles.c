/* Static ground: the level, and tiles that come and go. */
#include "physics/internal.h"

#include <math.h>
#include <string.h>

#define ABYSS 200.0 /* How far under all ground a prop is lost, in metres. */

terrain *static_terrain(physics *self, uint32_t index)
{
    if (index == 0) {
        return &self->ground;
    }
    return index <= self->tiles.count ? (terrain *)self->tiles.items + index - 1 : NULL;
}

static void find_abyss(physics *self)
{
    dReal lowest = INFINITY;
    const terrain *ground;
    for (uint32_t i = 0; (ground = static_terrain(self, i)) != NULL; i++) {
        lowest = ground->level ? fmin(lowest, ground->bounds[2]) : lowest;
    }
    self->abyss = (isinf(lowest) ? 0 : lowest) - ABYSS;
}

void terrain_place(physics *self, terrain *ground)
{
    gw_level_info info;
    if (gw_level_get_info(ground->level, &info, NULL) == GW_OK) {
        gw_box box = info.bounds;
        const dReal bounds[6] = {box.min.x, box.max.x, box.min.y, box.max.y, box.min.z, box.max.z};
        memcpy(ground->bounds, bounds, sizeof bounds);
        wake_props_near(self, bounds);
    }
    find_abyss(self);
}

/* Where the tile with this key is, or would be. */
static uint32_t index_of(const physics *self, uint64_t key)
{
    uint32_t index = 0;
    while (index < self->tiles.count && ((const terrain *)self->tiles.items)[index].key < key) {
        index++;
    }
    return index;
}

gw_result physics_add_tile(physics *self, uint64_t key, const gw_level *shape, gw_error *error)
{
    physics_remove_tile(self, key);
    terrain *tile = list_insert(&self->tiles, index_of(self, key), sizeof *tile);
    if (!tile) {
        return physics_no_memory(error);
    }
    *tile = (terrain){.level = shape, .key = key};
    terrain_place(self, tile);
    return GW_OK;
}

void physics_remove_tile(physics *self, uint64_t key)
{
    uint32_t index = index_of(self, key);
    terrain *tile = static_terrain(self, index + 1);
    if (tile && tile->key == key) {
        wake_props_near(self, tile->bounds);
        terrain_free(tile);
        memmove(tile, tile + 1, (--self->tiles.count - index) * sizeof *tile);
        find_abyss(self);
    }
}
