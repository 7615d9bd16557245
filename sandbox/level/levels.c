#include "level/levels.h"

#include "level/doubts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool load(const char *path, const gw_import_params *import, const gw_import_choices *choices,
                 gw_model **model, gw_level **level, struct problem *problem)
{
    gw_model *read;
    gw_error error;
    if (gw_model_import_with(path, import, choices, &read, &error) != GW_OK) {
        bool about_path = strcmp(error.field, "path") == 0;
        return problem_set(problem, "%s: %s", path,
                           error.message + (about_path ? sizeof "path" : 0));
    }
    if (!level) {
        *model = read;
        return true;
    }
    gw_level *built = NULL;
    gw_level_info info;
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

bool level_load(const char *path, const gw_import_params *import, gw_model **model,
                gw_level **level, struct problem *problem)
{
    return load(path, import, NULL, model, level, problem);
}

/* In the order in which they win over each other. */
static const uint32_t roles[] = {GW_MESH_IGNORED, GW_MESH_NAVMESH, GW_MESH_COLLISION_ONLY,
                                 GW_MESH_VISIBLE_ONLY};

static struct scene_names *patterns_for(struct scene *scene, uint32_t role)
{
    return role == GW_MESH_IGNORED          ? &scene->ignore
           : role == GW_MESH_NAVMESH        ? &scene->navmesh_only
           : role == GW_MESH_COLLISION_ONLY ? &scene->collision_only
                                            : &scene->visible_only;
}

bool level_add_pattern(struct scene *scene, const gw_import_rule *rule)
{
    struct scene_names *list = patterns_for(scene, rule->role);
    void *names = realloc(list->names, (list->count + 1) * sizeof *list->names);
    if (names) {
        list->names = names;
        snprintf(list->names[list->count++], sizeof *list->names, "%s", rule->pattern);
    }
    return names != NULL;
}

/* With NULL, these two only count. */
static uint32_t list_rules(struct scene scene, gw_import_rule *rules)
{
    uint32_t count = 0;
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++) {
        const struct scene_names *list = patterns_for(&scene, roles[i]);
        for (uint32_t k = 0; rules && k < list->count; k++) {
            rules[count + k] = (gw_import_rule){list->names[k], roles[i]};
        }
        count += list->count;
    }
    return count;
}

static uint32_t list_named_materials(const struct scene *scene, const char **names)
{
    uint32_t count = scene->material_count;
    for (uint32_t i = 0; names && i < count; i++) {
        names[i] = scene->materials[i].name;
    }
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        const struct scene_names *list = &scene->things[i].materials;
        for (uint32_t k = 0; names && k < list->count; k++) {
            names[count + k] = list->names[k];
        }
        count += list->count;
    }
    return count;
}

bool level_load_scene(const struct scene *scene, gw_model **model, gw_level **level,
                      struct problem *problem)
{
    gw_import_rule *rules = calloc(list_rules(*scene, NULL) + 1, sizeof *rules);
    const char **materials = calloc(list_named_materials(scene, NULL) + 1, sizeof *materials);
    gw_import_choices choices = {.rules = rules,
                                 .materials = materials,
                                 .rule_count = list_rules(*scene, rules),
                                 .material_count = list_named_materials(scene, materials)};
    bool loaded = rules && materials
                      ? load(scene->level, &scene->import, &choices, model, level, problem)
                      : problem_set(problem, "out of memory");
    free(rules);
    free(materials);
    return loaded;
}

bool level_has_material(const gw_model *model, const char *name)
{
    const gw_model_details *details = gw_model_get_details(model);
    for (uint32_t i = 0; i < details->look_count; i++) {
        if (strncmp(details->looks[i].name, name, sizeof model->palette->name - 1) == 0) {
            return true;
        }
    }
    return false;
}

struct level_warnings level_diagnose(const gw_model *model, const gw_import_params *import)
{
    struct level_doubts doubts =
        level_doubt(model->positions, model->indices, model->triangle_count, import);
    struct level_warnings warnings = {.doubts_unit = doubts.unit[0] != 0};
    const size_t size = sizeof *warnings.texts;
    if (doubts.unit[0]) {
        int length =
            snprintf(warnings.texts[warnings.count], size,
                     "%s. Give the level its \"scale\" in the scene, or pass the one that fits:",
                     doubts.unit);
        for (uint32_t i = 0; i < LEVEL_UNIT_GUESSES; i++) {
            const struct level_unit *unit = &doubts.guesses[i];
            length += snprintf(warnings.texts[warnings.count] + length, size - (size_t)length,
                               "%s --scale %g %s (%.3g m across)", i ? "," : "", unit->scale,
                               unit->reason, unit->size);
        }
        warnings.count++;
    }
    if (doubts.axis[0]) {
        char axis = import->up == GW_UP_Z ? 'y' : 'z';
        snprintf(warnings.texts[warnings.count++], size,
                 "%s. If so, give the level \"up\": \"%c\" in the scene, or pass --up %c",
                 doubts.axis, axis, axis);
    }
    const gw_model_details *details = gw_model_get_details(model);
    for (uint32_t i = 0; i < details->warning_count && warnings.count < LEVEL_MAX_WARNINGS; i++) {
        snprintf(warnings.texts[warnings.count++], size, "%s", details->warnings[i]);
    }
    return warnings;
}
