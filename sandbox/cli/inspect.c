/* `groundwork inspect`: what a level holds, and what may be wrong with it. */
#include "cli/commands.h"
#include "cli/inspect_names.h"
#include "launch/launch.h"
#include "level/levels.h"
#include "reach/reach.h"
#include "scene/files.h"
#include "scene/vector.h"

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

/*
 * A level in the wrong unit has thousands of times the ground, which would take long to bake and
 * tell nothing. Returns whether the scene's cells were made coarser.
 */
static bool coarsen_bake(struct scene *scene, const gw_level *level)
{
    const float most_cells_a_side = 512;
    gw_level_info info;
    gw_level_get_info(level, &info, NULL);
    gw_vec3 size = vec_between(info.bounds.min, info.bounds.max);
    gw_bake_params params, defaults;
    scene_bake_params(scene, &params);
    scene_group_defaults(scene, SCENE_BAKE, &defaults);
    float cell = fminf(sqrtf(size.x * size.z) / most_cells_a_side, 10);
    if (params.cell_size != defaults.cell_size || cell < params.agent_radius || scene->navmesh ||
        scene->navmesh_only.count ||
        !vec_is_zero(vec_between(scene->walkable.min, scene->walkable.max))) {
        return false;
    }
    params.cell_size = cell;
    scene_params_differ(&scene->groups[SCENE_BAKE], gw_bake_params_table(), &params, &defaults);
    return true;
}

static bool print_walkable(const struct scene *scene, const gw_model *model, const gw_level *level,
                           struct problem *problem)
{
    struct problem cause;
    gw_navmesh *navmesh = level_navmesh(scene, model, level, &cause);
    if (!navmesh && (scene->navmesh || scene->navmesh_only.count)) {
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

static bool print_reach(const struct scene *scene, const gw_model *model, const gw_level *level,
                        const gw_vec3 *from, struct problem *problem)
{
    struct reach reach;
    if (!reach_survey(scene, model, level, from, &reach, problem)) {
        return false;
    }
    reach_print(&reach);
    reach_free(&reach);
    return true;
}

static bool inspect(struct scene *scene, const struct arguments *arguments, struct problem *problem)
{
    gw_model *model;
    gw_level *level;
    if (!level_load_scene(scene, &model, &level, problem)) {
        return false;
    }
    printf("level: %s\n", scene->level);
    print_geometry(level);
    bool listed = inspect_names(model);
    struct level_warnings warnings = level_diagnose(model, &scene->import);
    for (uint32_t i = 0; i < warnings.count; i++) {
        printf("warning: %s: %s\n", scene->level, warnings.texts[i]);
    }
    if (warnings.doubts_unit && coarsen_bake(scene, level)) {
        puts("note: while the unit is in doubt, the walkable area is measured roughly");
    }
    /* Baking may take long. */
    fflush(stdout);
    bool inspected =
        listed && print_walkable(scene, model, level, problem) &&
        (!arguments->reach ||
         print_reach(scene, model, level, arguments->has_from ? &arguments->from : NULL, problem));
    gw_level_destroy(level);
    gw_model_destroy(model);
    return inspected;
}

int inspect_command(const struct arguments *arguments)
{
    struct game_options options = arguments_game_options(arguments);
    struct problem problem = {"out of memory"};
    struct scene *scene =
        path_has_extension(arguments->file, ".json") || game_is_level_file(arguments->file)
            ? launch_read_scene(arguments->file, &options, &problem)
            : scene_create(arguments->file);
    bool inspected = scene && inspect(scene, arguments, &problem);
    scene_destroy(scene);
    return inspected ? 0 : problem_report(&problem);
}
