/* A scene's navmesh: from its own file, from meshes of the level's, or baked. */
#include "level/levels.h"
#include "scene/vector.h"

#include <groundwork/recast.h>
#include <stdlib.h>
#include <string.h>

/* How far from the action a vast level is baked, in metres. */
#define WALKED_REACH 80.0f

static uint8_t area_of(const char *material)
{
    char *end = NULL;
    unsigned long area = strncmp(material, "area", 4) == 0 ? strtoul(material + 4, &end, 10) : 0;
    return end && !*end && area < GW_MAX_AREAS ? (uint8_t)area : 0;
}

/* With NULL arrays it only counts the triangles. */
static uint32_t gather(const gw_model_details *details, uint32_t role, gw_vec3 *corners,
                       uint8_t *areas)
{
    uint32_t count = 0;
    for (const gw_model_mesh *mesh = details->meshes; mesh < details->meshes + details->mesh_count;
         mesh++) {
        if (mesh->role != role) {
            continue;
        }
        for (uint32_t i = 0; corners && i < 3 * mesh->triangle_count; i++) {
            corners[3 * count + i] = mesh->positions[mesh->indices[i]];
        }
        if (areas) {
            memset(areas + count, area_of(details->looks[mesh->look].name), mesh->triangle_count);
        }
        count += mesh->triangle_count;
    }
    return count;
}

static gw_navmesh *navmesh_of_meshes(const gw_model *model, uint32_t role, const char *path,
                                     struct problem *problem)
{
    const gw_model_details *details = gw_model_get_details(model);
    uint32_t count = gather(details, role, NULL, NULL);
    if (!count) {
        problem_describe(problem, "%s: no triangle matches the patterns for the navmesh", path);
        return NULL;
    }
    gw_vec3 *corners = calloc(count, 3 * sizeof *corners);
    uint8_t *areas = malloc(count);
    gather(details, role, corners, areas);
    gw_navmesh *navmesh = NULL;
    gw_error error = {.message = "out of memory"};
    if (!corners || !areas ||
        gw_navmesh_create(corners, 3 * count, NULL, count, areas, NULL, &navmesh, &error)) {
        problem_describe(problem, "%s: %s", path, error.message);
    }
    free(corners);
    free(areas);
    return navmesh;
}

static gw_navmesh *navmesh_of_file(const struct scene *scene, struct problem *problem)
{
    struct problem cause;
    gw_model *model = NULL;
    gw_navmesh *navmesh = level_load(scene->navmesh, &scene->import, &model, NULL, &cause)
                              ? navmesh_of_meshes(model, GW_MESH_SOLID, scene->navmesh, &cause)
                              : NULL;
    if (!navmesh) {
        problem_describe(problem, "%s: level.navmesh: %s", scene->path, cause.text);
    }
    gw_model_destroy(model);
    return navmesh;
}

static gw_navmesh *baked_navmesh(const struct scene *scene, const gw_level *level,
                                 struct problem *problem)
{
    gw_navmesh *navmesh = NULL;
    gw_bake_params params;
    scene_bake_params(scene, &params);
    gw_error error;
    gw_level *cropped = NULL;
    bool whole = vec_is_zero(scene->walkable.min) && vec_is_zero(scene->walkable.max);
    if ((!whole && level_crop(level, scene->walkable, &cropped, &error)) ||
        gw_navmesh_bake(whole ? level : cropped, &params, NULL, NULL, &navmesh, &error)) {
        problem_describe(problem, "%s: no navmesh can be baked: %s%s", scene->path, error.message,
                         whole && error.code == GW_ERROR_LIMIT
                             ? ", or give a scene's level a \"bake_min\" and a \"bake_max\""
                             : "");
    }
    gw_level_destroy(cropped);
    return navmesh;
}

gw_navmesh *level_navmesh(const struct scene *scene, const gw_model *model, const gw_level *level,
                          struct problem *problem)
{
    if (scene->navmesh && scene->navmesh_only.count) {
        problem_describe(problem, "%s: level: takes \"navmesh\" or \"navmesh_only\", not both",
                         scene->path);
        return NULL;
    }
    if (scene->navmesh) {
        return navmesh_of_file(scene, problem);
    }
    return scene->navmesh_only.count
               ? navmesh_of_meshes(model, GW_MESH_NAVMESH, scene->level, problem)
               : baked_navmesh(scene, level, problem);
}

bool navmesh_narrow(struct scene *scene, const gw_level *level, gw_vec3 centre)
{
    gw_level_info info;
    gw_level_get_info(level, &info, NULL);
    gw_vec3 size = vec_between(info.bounds.min, info.bounds.max);
    bool vast = size.x * size.z > 8 * WALKED_REACH * WALKED_REACH;
    if (vast) {
        gw_vec3 middle = {roundf(centre.x), roundf(centre.y), roundf(centre.z)};
        gw_vec3 reach = {WALKED_REACH, WALKED_REACH, WALKED_REACH};
        scene->walkable = (gw_box){vec_step(middle, reach, -1), vec_step(middle, reach, 1)};
    }
    return vast;
}
