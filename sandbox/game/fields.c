/* Fields of grass: on the level, or on a part or a tile with which they come and go. */
#include "game/internal.h"
#include "scene/vector.h"

enum {
    MASK_SIDE = 48
};

/* What the library needs to know of a field, beside its ground. */
struct seeding {
    gw_grass_params params;
    uint8_t materials[GW_MAX_MATERIALS];
    uint32_t material_count;
    uint8_t oval[MASK_SIDE * MASK_SIDE];
    const uint8_t *mask; /* NULL, or `oval`. */
    uint32_t mask_side;
};

/* Full in the middle, and thinning out to a wavy edge. */
static void draw_oval(uint8_t mask[MASK_SIDE * MASK_SIDE])
{
    for (uint32_t row = 0; row < MASK_SIDE; row++) {
        for (uint32_t column = 0; column < MASK_SIDE; column++) {
            double x = (2.0 * column + 1) / MASK_SIDE - 1;
            double z = (2.0 * row + 1) / MASK_SIDE - 1;
            double angle = atan2(z, x);
            double edge = 0.92 + 0.05 * sin(3 * angle + 1) + 0.03 * sin(7 * angle);
            double inside = fmin(fmax((edge - hypot(x, z)) / 0.25, 0), 1);
            mask[row * MASK_SIDE + column] = (uint8_t)(255 * inside * inside);
        }
    }
}

/* As a game's loading thread would, it lays the grass out in a space that holds the tile alone. */
static gw_result lay_out_on_tile(struct game *game, uint32_t index, const struct seeding *seeding,
                                 gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    gw_vec3 origin = game->scene->things[given->owner].position;
    gw_box box = {vec_step(origin, given->box.min, 1), vec_step(origin, given->box.max, 1)};
    if (given->covers) {
        box = tile_bounds(game, given->owner);
        box = (gw_box){vec_raise(box.min, -1), vec_raise(box.max, 1)};
    }
    gw_space *ground = NULL;
    gw_result result =
        gw_space_create(game->internal->shapes[given->owner].triangles, NULL, NULL, &ground, error);
    if (result == GW_OK) {
        result = gw_grass_layout_create(ground, &seeding->params, &box, NULL, seeding->materials,
                                        seeding->material_count, seeding->mask,
                                        seeding->mask_side * seeding->mask_side, seeding->mask_side,
                                        NULL, &game->internal->shapes[index].layout, error);
    }
    gw_space_destroy(ground);
    return result;
}

static gw_result grow(struct game *game, uint32_t index, const struct seeding *seeding,
                      gw_error *error)
{
    const struct scene_thing *given = &game->scene->things[index];
    uint32_t mask_count = seeding->mask_side * seeding->mask_side;
    if (given->owner == SCENE_NOBODY) {
        return gw_grass_scatter_masked(gw_world_grass(game->world), &seeding->params, &given->box,
                                       seeding->materials, seeding->material_count, seeding->mask,
                                       mask_count, seeding->mask_side, &game->things[index].handle,
                                       error);
    }
    if (game->scene->things[given->owner].kind == SCENE_TILE) {
        return lay_out_on_tile(game, index, seeding, error);
    }
    return gw_grass_layout_create_for_part(game->internal->shapes[given->owner].triangles,
                                           &seeding->params, given->covers ? NULL : &given->box,
                                           seeding->materials, seeding->material_count,
                                           seeding->mask, mask_count, seeding->mask_side, NULL,
                                           &game->internal->shapes[index].layout, error);
}

bool field_prepare(struct game *game, uint32_t index, struct problem *problem)
{
    const struct scene *scene = game->scene;
    const struct scene_thing *given = &scene->things[index];
    struct seeding seeding = {.params =
                                  params_over(gw_grass_params_table(), NULL, &given->params).grass};
    if (given->round) {
        draw_oval(seeding.oval);
        seeding.mask = seeding.oval;
        seeding.mask_side = MASK_SIDE;
    }
    gw_error error;
    return game_grass_materials(game, index, seeding.materials, &seeding.material_count, problem) &&
           (grow(game, index, &seeding, &error) == GW_OK ||
            problem_set(problem, "%s: grass[%u]: %s", scene->path, scene_entry_of(scene, index),
                        error.message));
}

gw_result field_add(struct game *game, uint32_t index, gw_error *error)
{
    uint32_t owner = game->scene->things[index].owner;
    gw_grass_system *grass = gw_world_grass(game->world);
    const gw_grass_layout *layout = game->internal->shapes[index].layout;
    gw_field_id *handle = &game->things[index].handle;
    return game->scene->things[owner].kind == SCENE_TILE
               ? gw_grass_add_tile(grass, index, layout, handle, error)
               : gw_grass_add_to_part(grass, game->things[owner].handle, layout, handle, error);
}
