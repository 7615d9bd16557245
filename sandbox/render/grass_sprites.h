/* The textures of grass sprites: the library's own, or a scene's PNG files. */
#ifndef SANDBOX_RENDER_GRASS_SPRITES_H
#define SANDBOX_RENDER_GRASS_SPRITES_H

#include "render/gl.h"
#include "scene/scene.h"

/* Start from all zeros. */
typedef struct sprite_art {
    GLuint sprite, normal_map;
} sprite_art;

bool sprite_art_paint(sprite_art *art, gw_error *error);

/* Leaves 0 what the field takes from the painted art. A sprite with no normal map gets a flat one.
 */
bool sprite_art_load(sprite_art *art, const struct scene *scene, const struct scene_thing *field,
                     struct problem *problem);

void sprite_art_destroy(sprite_art *art);

#endif
