/*
 * Tiles of level. Each goes by its thing's index as its key, in the space, the navmesh and the
 * physics alike. All are prepared before the first tick and kept, since play may rewind to any
 * moment.
 */
#include "game/internal.h"
#include "scene/vector.h"

/* Flames and grass stand this far above a tile's highest point, at most. In metres. */
#define HEADROOM 2.0f

gw_box tile_bounds(const struct game *game, uint32_t tile)
{
    gw_level_info info;
    gw_level_get_info(game->internal->shapes[tile].triangles, &info, NULL);
    return info.bounds;
}

/* Snapshots of the world hold the tiles of its space and its navmesh, but not those of the physics.
 */
static gw_result set_collider(struct game *game, uint32_t tile, bool there, gw_error *error)
{
    physics *props = game->internal->physics;
    if (props && !there) {
        physics_remove_tile(props, tile);
    }
    return props && there
               ? physics_add_tile(props, tile, game->internal->shapes[tile].triangles, error)
               : GW_OK;
}

static gw_result take_out(struct game *game, uint32_t tile, gw_error *error)
{
    if (game->internal->shapes[tile].navmesh) {
        gw_jump_remove_tile(gw_world_jump(game->world), tile, NULL);
    }
    set_collider(game, tile, false, NULL);
    return gw_tile_remove(gw_world_space(game->world), tile, error);
}

gw_result tile_add(struct game *game, uint32_t tile, gw_error *error)
{
    gw_space *space = gw_world_space(game->world);
    gw_result result = gw_tile_add(space, tile, game->internal->shapes[tile].triangles, error);
    if (result != GW_OK) {
        return result;
    }
    const gw_navmesh *navmesh = game->internal->shapes[tile].navmesh;
    result = navmesh ? gw_jump_add_tile(gw_world_jump(game->world), tile, navmesh, error) : GW_OK;
    result = result ? result : set_collider(game, tile, true, error);
    if (result != GW_OK) {
        take_out(game, tile, NULL);
        return result;
    }
    gw_thing added = {0};
    gw_tile_find(space, tile, &added, NULL);
    game->things[tile].handle = added.id;
    return GW_OK;
}

gw_result tile_remove(struct game *game, uint32_t tile, gw_error *error)
{
    gw_box region = tile_bounds(game, tile);
    region = (gw_box){vec_raise(region.min, -HEADROOM), vec_raise(region.max, HEADROOM)};
    gw_result result = game_store_save(game, &region, &game->things[tile].save, error);
    return result ? result : take_out(game, tile, error);
}

void game_match_tiles(struct game *game, const struct game_thing *now,
                      const struct game_thing *wanted)
{
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        if (game->scene->things[i].kind == SCENE_TILE && now[i].alive != wanted[i].alive) {
            set_collider(game, i, wanted[i].alive, NULL);
        }
    }
}
