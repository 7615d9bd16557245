/*
 * The shapes of things. All are made before the first tick, those of absent things too, so that a
 * bad file is refused at once. Things of one file and scale share a model.
 */
#include "game/internal.h"
#include "level/levels.h"
#include "scene/vector.h"

#include <stdlib.h>
#include <string.h>

static bool has_shape(const struct scene_thing *thing)
{
    return thing->file || thing->kind == SCENE_PART;
}

static bool share_a_shape(const struct scene_thing *a, const struct scene_thing *b)
{
    if (a->kind != b->kind || !a->file != !b->file) {
        return false;
    }
    return a->file ? a->scale == b->scale && strcmp(a->file, b->file) == 0
                   : vec_is_zero(vec_between(a->size, b->size)) &&
                         strcmp(a->material, b->material) == 0;
}

static gw_result make_triangles(struct game *game, const gw_model *model, gw_vec3 offset,
                                gw_level **triangles, gw_error *error)
{
    uint8_t numbers[GW_MAX_MATERIALS];
    for (uint32_t i = 0; i < model->material_count; i++) {
        numbers[i] = game_number_material(game, model->palette[i].name);
    }
    uint8_t *materials = malloc(model->triangle_count);
    gw_vec3 *positions = malloc(model->vertex_count * sizeof *positions);
    gw_result result = game_refuse(error, GW_ERROR_NO_MEMORY, "out of memory");
    if (materials && positions) {
        for (uint32_t i = 0; i < model->triangle_count; i++) {
            materials[i] = numbers[model->materials[i]];
        }
        for (uint32_t i = 0; i < model->vertex_count; i++) {
            positions[i] = vec_is_zero(offset) ? model->positions[i]
                                               : vec_step(model->positions[i], offset, 1);
        }
        result = gw_level_create(positions, model->vertex_count, model->indices,
                                 model->triangle_count, materials, NULL, triangles, error);
    }
    free(materials);
    free(positions);
    return result;
}

static gw_result make_box(struct game *game, const struct scene_thing *part, gw_level **triangles,
                          gw_error *error)
{
    static const uint32_t indices[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                         2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    gw_vec3 corners[8], size = part->size;
    for (uint32_t i = 0; i < 8; i++) {
        corners[i] = (gw_vec3){size.x * (i & 1 ? 0.5f : -0.5f), size.y * (i & 2 ? 0.5f : -0.5f),
                               size.z * (i & 4 ? 0.5f : -0.5f)};
    }
    uint8_t materials[12];
    memset(materials, game_number_material(game, part->material), sizeof materials);
    return gw_level_create(corners, 8, indices, 12, materials, NULL, triangles, error);
}

/* What the library takes for a thing of its kind. A tile's triangles are in world coordinates. */
static gw_result make_shape(struct game *game, uint32_t index, gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    struct thing_shape *shape = &game->internal->shapes[index];
    const gw_model *model = game->part_models[index];
    if (!model) {
        return make_box(game, given, &shape->triangles, error);
    }
    if (given->kind == SCENE_PROP) {
        return gw_hulls_create_from_model(model->positions, model->vertex_count, model->indices,
                                          model->triangle_count, NULL, NULL, &shape->hulls, error);
    }
    gw_vec3 offset = given->kind == SCENE_TILE ? given->position : (gw_vec3){0};
    return make_triangles(game, model, offset, &shape->triangles, error);
}

/* `first` is the first thing with this shape, and may be `index` itself. */
static bool load_shape(struct game *game, uint32_t index, uint32_t first, struct problem *problem)
{
    const struct scene *scene = game->scene;
    const struct scene_thing *given = &scene->things[index];
    struct thing_shape *shape = &game->internal->shapes[index];
    gw_import_params import = scene->import;
    import.scale *= given->scale;
    struct problem cause;
    gw_level *checked = NULL;
    if (first == index && given->file &&
        !level_load(given->file, &import, &shape->model, &checked, &cause)) {
        return problem_set(problem, "%s: %s[%u].file: %s", scene->path,
                           scene_kind_name(given->kind), scene_entry_of(scene, index), cause.text);
    }
    gw_level_destroy(checked);
    game->part_models[index] = game->internal->shapes[first].model;
    if (first != index && given->kind != SCENE_TILE) {
        *shape = game->internal->shapes[first];
        shape->borrowed = true;
        return true;
    }
    gw_error error;
    return make_shape(game, index, &error) == GW_OK ||
           problem_set(problem, "%s: %s[%u]: %s", scene->path, scene_kind_name(given->kind),
                       scene_entry_of(scene, index), error.message);
}

bool game_load_models(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    uint32_t *firsts = calloc(scene->thing_count + 1, sizeof *firsts);
    uint32_t first_count = 0;
    bool loaded = firsts || problem_set(problem, "%s: out of memory", scene->path);
    for (uint32_t i = 0; loaded && i < scene->thing_count; i++) {
        if (!has_shape(&scene->things[i])) {
            continue;
        }
        /* The thing itself ends the search when none before it has its shape. */
        firsts[first_count] = i;
        uint32_t slot = 0;
        while (!share_a_shape(&scene->things[firsts[slot]], &scene->things[i])) {
            slot++;
        }
        first_count += slot == first_count;
        loaded = load_shape(game, i, firsts[slot], problem);
    }
    free(firsts);
    return loaded;
}

void game_release_models(struct game *game)
{
    for (uint32_t i = 0; i < game->internal->shape_count; i++) {
        struct thing_shape *shape = &game->internal->shapes[i];
        if (!shape->borrowed) {
            gw_model_destroy(shape->model);
            gw_level_destroy(shape->triangles);
            gw_hulls_destroy(shape->hulls);
            gw_navmesh_destroy(shape->navmesh);
            gw_grass_layout_destroy(shape->layout);
        }
    }
    game->internal->shape_count = 0;
}
