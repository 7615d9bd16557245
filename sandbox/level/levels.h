/* Level files, made into the core's levels and navmeshes with errors in the sandbox's words. */
#ifndef SANDBOX_LEVEL_LEVELS_H
#define SANDBOX_LEVEL_LEVELS_H

#include "scene/scene.h"

#include <groundwork/navmesh.h>

/* The model of a part or a prop. `level` may be NULL. On failure both are left as they were. */
bool level_load(const char *path, const gw_import_params *import, gw_model **model,
                gw_level **level, struct problem *problem);

/* The scene's level, with its patterns applied and a number for each material that it names. */
bool level_load_scene(const struct scene *scene, gw_model **model, gw_level **level,
                      struct problem *problem);

/* Adds a pattern to the scene's list for that role. False when out of memory. */
bool level_add_pattern(struct scene *scene, const gw_import_rule *rule);

/* Whether its file has a material of that name, solid or not. */
bool level_has_material(const gw_model *model, const char *name);

/*
 * Read from the scene's file, taken from the model, or else baked. A file's triangles are in area
 * 0, but for those of a material named like "area3".
 */
gw_navmesh *level_navmesh(const struct scene *scene, const gw_model *model, const gw_level *level,
                          struct problem *problem);

/* For a level too vast to bake whole, sets the scene's `walkable` about a point and returns true.
 */
bool navmesh_narrow(struct scene *scene, const gw_level *level, gw_vec3 centre);

/* The level's triangles, clipped to a box. GW_ERROR_NOT_FOUND when there are none in it. */
gw_result level_crop(const gw_level *level, gw_box box, gw_level **cropped, gw_error *error);

enum {
    LEVEL_MAX_WARNINGS = 12
};

struct level_warnings {
    uint32_t count;
    bool doubts_unit;
    char texts[LEVEL_MAX_WARNINGS][640];
};

/* Signs of a wrong unit or up axis, each with its fix, and then the importer's own warnings. */
struct level_warnings level_diagnose(const gw_model *model, const gw_import_params *import);

#endif
