/*
 * Scenes know materials by name, and the core by number. The level's come first, where one name may
 * have several numbers, and then each further name that a part or a tile brings.
 */
#include "game/internal.h"
#include "level/levels.h"
#include "scene/suggest.h"

#include <stdio.h>
#include <string.h>

static bool is_named(const gw_model_material *material, const char *name)
{
    return strncmp(material->name, name, sizeof material->name - 1) == 0;
}

void game_reset_materials(struct game *game)
{
    uint32_t count = game->model->material_count;
    memcpy(game->internal->palette, game->model->palette, count * sizeof *game->internal->palette);
    game->internal->material_count = count;
}

uint8_t game_number_material(struct game *game, const char *name)
{
    uint32_t *count = &game->internal->material_count;
    for (uint32_t number = 0; number < *count; number++) {
        if (is_named(&game->internal->palette[number], name)) {
            return (uint8_t)number;
        }
    }
    if (*count == GW_MAX_MATERIALS) {
        game_warn(game, "%s: the material \"%s\" is past the limit of %u, and counts as \"%s\"",
                  game->scene->path, name, GW_MAX_MATERIALS,
                  game->internal->palette[*count - 1].name);
        return (uint8_t)(*count - 1);
    }
    gw_model_material *added = &game->internal->palette[*count];
    *added = (gw_model_material){0};
    snprintf(added->name, sizeof added->name, "%.*s", (int)sizeof added->name - 1, name);
    return (uint8_t)(*count)++;
}

/* Leaves the cause alone in `problem`, for the caller to place. */
static bool check_known(const struct game *game, const char *name, struct problem *problem)
{
    struct suggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < game->internal->material_count; i++) {
        if (is_named(&game->internal->palette[i], name)) {
            return true;
        }
        suggest_offer(&suggestion, game->internal->palette[i].name);
    }
    return level_has_material(game->model, name) ||
           problem_set(problem, "the level has no material \"%s\"%s", name,
                       suggest_text(&suggestion));
}

static void apply_material(struct game *game, const struct scene_material *given, uint32_t number)
{
    gw_fire_system *fire = gw_world_fire(game->world);
    if (fire && given->flammability >= 0) {
        gw_fire_set_flammability(fire, number, given->flammability, NULL);
    }
    if (fire && (given->fuel > 0 || given->conducts)) {
        gw_material_params params = GW_MATERIAL_PARAMS_DEFAULT;
        params.fuel = given->fuel;
        params.conducts = given->conducts;
        gw_fire_set_material(fire, number, &params, NULL);
    }
}

bool game_apply_materials(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    for (uint32_t i = 0; i < scene->material_count; i++) {
        const struct scene_material *given = &scene->materials[i];
        struct problem cause;
        if (!check_known(game, given->name, &cause)) {
            return problem_set(problem, "%s: materials.%s: %s", scene->path, given->name,
                               cause.text);
        }
        for (uint32_t number = 0; number < game->internal->material_count; number++) {
            if (is_named(&game->internal->palette[number], given->name)) {
                apply_material(game, given, number);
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
        if (!check_known(game, wanted->names[i], &cause)) {
            return problem_set(problem, "%s: grass[%u].materials[%u]: %s", scene->path,
                               scene_entry_of(scene, thing), i, cause.text);
        }
    }
    *count = 0;
    for (uint32_t number = 0; number < game->internal->material_count; number++) {
        if (grows_on(scene, wanted, &game->internal->palette[number])) {
            materials[(*count)++] = (uint8_t)number;
        }
    }
    return *count || problem_set(problem, "%s: grass[%u]: \"materials\" keeps grass off them all",
                                 scene->path, scene_entry_of(scene, thing));
}
