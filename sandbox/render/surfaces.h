/* Chooses how an untextured material looks, from its name, its colour and the level's shape. */
#ifndef SANDBOX_RENDER_SURFACES_H
#define SANDBOX_RENDER_SURFACES_H

#include <groundwork/import.h>
#include <stdbool.h>

/* The uniforms of shaders/sandbox/level.frag. */
typedef struct surface {
    bool masonry;
    gw_vec3 color, steep_color;
    float mottle;
    float glow;
} surface;

/* Whether most of its ground rolls, as a landscape's does and a building's does not. */
bool model_is_terrain(const gw_model *model);

surface surface_for(const gw_model_material *material, uint32_t index, bool on_terrain);

#endif
