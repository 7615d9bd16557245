/* The navmesh of a scene with tiles: a piece for the level and one for each tile. */
#include "game/internal.h"
#include "scene/vector.h"

#include <stdlib.h>

/* Ground this near a piece can change where one stands at its edge. In metres. */
#define NEIGHBOURHOOD 12.0f

static gw_box bounds_of(const gw_level *level)
{
    gw_level_info info;
    gw_level_get_info(level, &info, NULL);
    return info.bounds;
}

static bool are_neighbours(gw_box a, gw_box b)
{
    return a.min.x - b.max.x < NEIGHBOURHOOD && b.min.x - a.max.x < NEIGHBOURHOOD &&
           a.min.z - b.max.z < NEIGHBOURHOOD && b.min.z - a.max.z < NEIGHBOURHOOD;
}

/* `near` has room for the level and every tile. */
static gw_result bake_piece(const struct game *game, gw_box region, const gw_level **near,
                            gw_navmesh **navmesh, gw_error *error)
{
    uint32_t count = 0;
    if (are_neighbours(region, bounds_of(game->level))) {
        near[count++] = game->level;
    }
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        if (game->scene->things[i].kind == SCENE_TILE &&
            are_neighbours(region, tile_bounds(game, i))) {
            near[count++] = game->internal->shapes[i].triangles;
        }
    }
    gw_bake_params params;
    scene_bake_params(game->scene, &params);
    return gw_navmesh_bake_tile(near, count, &region, &params, NULL, NULL, navmesh, error);
}

bool game_bake_tiles(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    struct game_internal *internal = game->internal;
    const gw_level **near = calloc(scene->thing_count + 1, sizeof(const gw_level *));
    bool whole = vec_is_zero(scene->walkable.min) && vec_is_zero(scene->walkable.max);
    gw_box region = whole ? bounds_of(game->level) : scene->walkable;
    gw_error error = {.message = "out of memory"};
    /* Tiles have their indices for keys, so the count of things is a free one. */
    bool baked = near && bake_piece(game, region, near, &internal->level_tile, &error) == GW_OK &&
                 gw_jump_add_tile(gw_world_jump(game->world), scene->thing_count,
                                  internal->level_tile, &error) == GW_OK;
    for (uint32_t i = 0; baked && i < scene->thing_count; i++) {
        baked = scene->things[i].kind != SCENE_TILE ||
                bake_piece(game, tile_bounds(game, i), near, &internal->shapes[i].navmesh,
                           &error) == GW_OK;
    }
    free(near);
    return baked ||
           problem_set(problem, "%s: no navmesh can be baked: %s", scene->path, error.message);
}
