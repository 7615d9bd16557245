/* `groundwork inspect`: what a level holds, and what may be wrong with it. */
#include "cli/commands.h"
#include "game/levels.h"
#include "game/vector.h"
#include "scene/files.h"

#include <stdio.h>

static void print_geometry(const gw_level *level)
{
    gw_level_info info;
    gw_level_get_info(level, &info, NULL);
    gw_vec3 min = info.bounds.min;
    gw_vec3 max = info.bounds.max;
    gw_vec3 size = vec_between(min, max);
    printf("triangles: %u\n", info.triangle_count);
    if (info.degenerate_count) {
        printf("degenerate: %u, which are ignored\n", info.degenerate_count);
    }
    printf("bounds: (%.3f, %.3f, %.3f) to (%.3f, %.3f, %.3f)\n", min.x, min.y, min.z, max.x, max.y,
           max.z);
    printf("size: %.3f x %.3f x %.3f m\n", size.x, size.y, size.z);
}

static void print_materials(const gw_model *model)
{
    uint32_t counts[GW_MAX_MATERIALS] = {0};
    for (uint32_t i = 0; i < model->triangle_count; i++) {
        counts[model->materials[i]]++;
    }
    fputs("materials:", stdout);
    for (uint32_t i = 0; i < model->material_count; i++) {
        printf("%s \"%s\" (%u)", i ? "," : "", model->palette[i].name, counts[i]);
    }
    putchar('\n');
}

static bool print_walkable(const struct scene *scene, const gw_level *level,
                           struct problem *problem)
{
    struct problem cause;
    gw_navmesh *navmesh = navmesh_of_scene(scene, level, &cause);
    if (!navmesh && scene->navmesh) {
        return problem_set(problem, "%s", cause.text);
    }
    gw_navmesh_info info;
    if (gw_navmesh_get_info(navmesh, &info, NULL) != GW_OK) {
        printf("walkable area: unknown\nwarning: %s\n", cause.text);
        return true;
    }
    printf("walkable area: %.1f m^2\nislands: %u\n", info.walkable_area, info.island_count);
    if (!info.triangle_count) {
        printf("warning: %s: has no floor with room for a character\n", scene->level);
    }
    gw_navmesh_destroy(navmesh);
    return true;
}

static bool inspect(const struct scene *scene, struct problem *problem)
{
    gw_model *model;
    gw_level *level;
    if (!level_load(scene->level, &scene->import, &model, &level, problem)) {
        return false;
    }
    printf("level: %s\n", scene->level);
    print_geometry(level);
    print_materials(model);
    struct level_warnings warnings = level_diagnose(model, &scene->import);
    for (uint32_t i = 0; i < warnings.count; i++) {
        printf("warning: %s: %s\n", scene->level, warnings.texts[i]);
    }
    /* Baking may take long, above all in the wrong unit. */
    fflush(stdout);
    bool inspected = print_walkable(scene, level, problem);
    gw_level_destroy(level);
    gw_model_destroy(model);
    return inspected;
}

int inspect_command(const struct arguments *arguments)
{
    struct problem problem = {"out of memory"};
    struct scene *scene = path_has_extension(arguments->file, ".json")
                              ? scene_read(arguments->file, &problem)
                              : scene_create(arguments->file);
    if (scene && arguments->has_import) {
        scene->import = arguments->import;
    }
    bool inspected = scene && inspect(scene, &problem);
    scene_destroy(scene);
    return inspected ? 0 : problem_report(&problem);
}
