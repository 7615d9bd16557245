/* Level files, made into the core's levels and navmeshes with errors in the sandbox's words. */
#ifndef SANDBOX_LEVEL_LEVELS_H
#define SANDBOX_LEVEL_LEVELS_H

#include "scene/scene.h"

#include <groundwork/navmesh.h>

/* On failure both are left NULL. */
bool level_load(const char *path, const gw_import_params *import, gw_model **model,
                gw_level **level, struct problem *problem);

/*
 * Read from the scene's file, or else baked. A file's triangles are in area 0, but for those of a
 * material named like "area3".
 */
gw_navmesh *navmesh_of_scene(const struct scene *scene, const gw_level *level,
                             struct problem *problem);

/* For a level too vast to bake whole, sets the scene's `walkable` about a point and returns true.
 */
bool navmesh_narrow(struct scene *scene, const gw_level *level, gw_vec3 centre);

/* The level's triangles, clipped to a box. GW_ERROR_NOT_FOUND when there are none in it. */
gw_result level_crop(const gw_level *level, gw_box box, gw_level **cropped, gw_error *error);

/* A box about the origin. */
gw_result level_of_box(gw_vec3 size, gw_level **level, gw_error *error);

enum {
    LEVEL_MAX_WARNINGS = 2
};

struct level_warnings {
    uint32_t count;
    char texts[LEVEL_MAX_WARNINGS][384];
};

/* Signs of a wrong unit or up axis, each with its fix. */
struct level_warnings level_diagnose(const gw_model *model, const gw_import_params *import);

#endif
