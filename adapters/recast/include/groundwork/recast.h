/**
 * Bakes a navmesh from a level with Recast.
 *
 *     gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
 *     gw_bake_params_fit(NULL, &params, &error);
 *     gw_navmesh_bake(level, &params, NULL, NULL, &navmesh, &error);
 *
 * Recast's arithmetic may differ between machines. Where bits must agree, bake once and ship the
 * result of gw_navmesh_get_triangles.
 */
#ifndef GROUNDWORK_RECAST_H
#define GROUNDWORK_RECAST_H

#include <groundwork/jump.h>
#include <groundwork/level.h>
#include <groundwork/navmesh.h>
#include <groundwork/params.h>

#ifdef __cplusplus
extern "C" {
#endif

/** In place of an area id: nobody stands on this material. */
#define GW_AREA_UNWALKABLE 255u

/* clang-format off */
#define GW_BAKE_PARAMS(PARAM) \
    PARAM(FLOAT, agent_radius, 0.5f, 0, 10, "m", "How far the navmesh keeps from walls and ledges.") \
    PARAM(FLOAT, agent_height, 2.0f, 0.1f, 50, "m", "The least room under a ceiling.") \
    PARAM(FLOAT, step_height, 0.4f, 0, 10, "m", "The tallest step that is walked up.") \
    PARAM(FLOAT, max_slope, 45.0f, 0, 85, "degrees", "The steepest ground that is walked on.") \
    PARAM(FLAG, two_sided, 1, 0, 1, "", "Off, only faces that are anticlockwise from above are walked on.") \
    PARAM(FLOAT, cell_size, 0.0f, 0, 10, "m", "Of Recast's grid; 0 for a third of the agent's radius.") \
    PARAM(FLOAT, min_island_area, 0.5f, 0, 1000, "m^2", "Smaller islands are left out.") \
    PARAM(UINT, max_tiles, 1024, 1, 1048576, "", "A level that needs more tiles of 128 by 128 cells is refused.") \
    PARAM(FLAG, fits_body, 0, 0, 1, "", "Measure the room beside walls on the triangles and not the grid, and keep only half a radius from ledges.")
/* clang-format on */

typedef struct gw_bake_params {
    uint32_t size;
    GW_BAKE_PARAMS(GW_PARAM_FIELD)
} gw_bake_params;

#define GW_BAKE_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_bake_params, GW_BAKE_PARAMS)
GW_API const gw_param_table *gw_bake_params_table(void);

/**
 * Sets the agent's size, the cells and `fits_body`, so that the navmesh goes wherever this body
 * does. The other parameters stay, but `max_tiles` grows to cover as much ground as before. `body`
 * may be NULL.
 */
GW_API gw_result gw_bake_params_fit(const gw_character_params *body, gw_bake_params *params,
                                    gw_error *error);

/**
 * `material_areas` gives the area id of each of the GW_MAX_MATERIALS materials, or is NULL for all
 * 0. `allocator` serves the navmesh; Recast uses its own. A level with nowhere to stand gives an
 * empty navmesh, and one that is too large GW_ERROR_LIMIT. Vast, bare ground is baked with coarser
 * cells. Nothing is baked inside a closed solid. Free the result with gw_navmesh_destroy.
 */
GW_API gw_result gw_navmesh_bake(const gw_level *level, const gw_bake_params *params,
                                 const uint8_t *material_areas, const gw_allocator *allocator,
                                 gw_navmesh **navmesh, gw_error *error);

/**
 * Bakes one tile for gw_jump_add_tile: the navmesh within `region`, seen from above. `levels` are
 * the tile's triangles and its neighbours', without which the navmesh would stop short of each
 * seam. Tiles whose regions meet edge to edge join. Any number of threads may bake at once.
 */
GW_API gw_result gw_navmesh_bake_tile(const gw_level *const *levels, uint32_t level_count,
                                      const gw_box *region, const gw_bake_params *params,
                                      const uint8_t *material_areas, const gw_allocator *allocator,
                                      gw_navmesh **navmesh, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
