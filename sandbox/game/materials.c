/* Scenes know materials by name, and the core by number. One name may have several numbers. */
#include "game/internal.h"
#include "scene/suggest.h"

#include <string.h>

static bool is_named(const gw_model_material *material, const char *name)
{
    return strncmp(material->name, name, sizeof material->name - 1) == 0;
}

/* Leaves the cause alone in `problem`, for the caller to place. */
static bool check_known(const gw_model *model, const char *name, struct problem *problem)
{
    struct suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < model->material_count; i++) {
        if (is_named(&model->palette[i], name)) {
            return true;
        }
        suggest_offer(&suggestion, model->palette[i].name);
    }
    return problem_set(problem, "the level has no material \"%s\"%s", name,
                       suggest_text(&suggestion));
}

bool game_apply_materials(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    memcpy(game->palette, game->model->palette,
           game->model->material_count * sizeof *game->palette);
    for (uint32_t i = 0; i < scene->material_count; i++) {
        const struct scene_material *given = &scene->materials[i];
        struct problem cause;
        if (!check_known(game->model, given->name, &cause)) {
            return problem_set(problem, "%s: materials.%s: %s", scene->path, given->name,
                               cause.text);
        }
        for (uint32_t number = 0; number < game->model->material_count; number++) {
            gw_model_material *material = &game->palette[number];
            if (is_named(material, given->name) && given->color.x >= 0) {
                material->color = given->color;
                material->has_color = 1;
            }
            if (is_named(material, given->name) && given->flammability >= 0) {
                gw_fire_set_flammability(gw_world_fire(game->world), number, given->flammability,
                                         NULL);
            }
        }
    }
    return true;
}

static bool grows_on(const struct scene *scene, const struct scene_names *wanted,
                     const gw_model_material *material)
{
    for (uint32_t i = 0; i < wanted->count; i++) {
        if (is_named(material, wanted->names[i])) {
            return true;
        }
    }
    for (uint32_t i = 0; i < scene->material_count; i++) {
        if (is_named(material, scene->materials[i].name) && !scene->materials[i].grass) {
            return false;
        }
    }
    return wanted->count == 0;
}

bool game_grass_materials(const struct game *game, uint32_t thing,
                          uint8_t materials[GW_MAX_MATERIALS], uint32_t *count,
                          struct problem *problem)
{
    const struct scene *scene = game->scene;
    const struct scene_names *wanted = &scene->things[thing].materials;
    for (uint32_t i = 0; i < wanted->count; i++) {
        struct problem cause;
        if (!check_known(game->model, wanted->names[i], &cause)) {
            return problem_set(problem, "%s: grass[%u].materials[%u]: %s", scene->path,
                               scene_entry_of(scene, thing), i, cause.text);
        }
    }
    *count = 0;
    for (uint32_t number = 0; number < game->model->material_count; number++) {
        if (grows_on(scene, wanted, &game->model->palette[number])) {
            materials[(*count)++] = (uint8_t)number;
        }
    }
    return *count || problem_set(problem, "%s: grass[%u]: \"materials\" keeps grass off them all",
                                 scene->path, scene_entry_of(scene, thing));
}
