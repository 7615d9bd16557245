#include "level/levels.h"

#include "scene/vector.h"

#include <groundwork/recast.h>
#include <stdlib.h>
#include <string.h>

/* How far from the action a vast level is baked, in metres. */
#define WALKED_REACH 80.0f

static gw_model *model_load(const char *path, const gw_import_params *import,
                            struct problem *problem)
{
    gw_model *model = NULL;
    gw_error error;
    if (gw_model_import(path, import, &model, &error) != GW_OK) {
        bool about_path = strcmp(error.field, "path") == 0;
        problem_describe(problem, "%s: %s", path, error.message + (about_path ? sizeof "path" : 0));
    }
    return model;
}

bool level_load(const char *path, const gw_import_params *import, gw_model **model,
                gw_level **level, struct problem *problem)
{
    gw_model *read = model_load(path, import, problem);
    if (!read) {
        return false;
    }
    gw_level *built = NULL;
    gw_level_info info;
    gw_error error;
    if (gw_level_create(read->positions, read->vertex_count, read->indices, read->triangle_count,
                        read->materials, NULL, &built, &error) != GW_OK ||
        gw_level_get_info(built, &info, &error) != GW_OK) {
        problem_describe(problem, "%s: %s", path, error.message);
    } else if (info.degenerate_count == info.triangle_count) {
        problem_describe(problem, "%s: has no triangles with any area", path);
    } else {
        *model = read;
        *level = built;
        return true;
    }
    gw_level_destroy(built);
    gw_model_destroy(read);
    return false;
}

static uint8_t area_of(const gw_model_material *material)
{
    char *end = NULL;
    unsigned long area =
        strncmp(material->name, "area", 4) == 0 ? strtoul(material->name + 4, &end, 10) : 0;
    return end && !*end && area < GW_MAX_AREAS ? (uint8_t)area : 0;
}

static gw_navmesh *navmesh_load(const char *path, const gw_import_params *import,
                                struct problem *problem)
{
    gw_model *model = model_load(path, import, problem);
    if (!model) {
        return NULL;
    }
    uint8_t *areas = malloc(model->triangle_count);
    for (uint32_t i = 0; areas && i < model->triangle_count; i++) {
        areas[i] = area_of(&model->palette[model->materials[i]]);
    }
    gw_navmesh *navmesh = NULL;
    gw_error error = {.message = "out of memory"};
    if (!areas || gw_navmesh_create(model->positions, model->vertex_count, model->indices,
                                    model->triangle_count, areas, NULL, &navmesh, &error)) {
        problem_describe(problem, "%s: %s", path, error.message);
    }
    free(areas);
    gw_model_destroy(model);
    return navmesh;
}

gw_navmesh *navmesh_of_scene(const struct scene *scene, const gw_level *level,
                             struct problem *problem)
{
    gw_navmesh *navmesh = NULL;
    if (scene->navmesh) {
        struct problem cause;
        navmesh = navmesh_load(scene->navmesh, &scene->import, &cause);
        if (!navmesh) {
            problem_describe(problem, "%s: level.navmesh: %s", scene->path, cause.text);
        }
        return navmesh;
    }
    gw_bake_params params = GW_BAKE_PARAMS_DEFAULT;
    scene_params_apply(&scene->groups[SCENE_BAKE], gw_bake_params_table(), &params);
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

gw_result level_of_box(gw_vec3 size, gw_level **level, gw_error *error)
{
    static const uint32_t indices[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                         2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    gw_vec3 corners[8];
    for (uint32_t i = 0; i < 8; i++) {
        corners[i] = (gw_vec3){size.x * (i & 1 ? 0.5f : -0.5f), size.y * (i & 2 ? 0.5f : -0.5f),
                               size.z * (i & 4 ? 0.5f : -0.5f)};
    }
    return gw_level_create(corners, 8, indices, 12, NULL, NULL, level, error);
}
