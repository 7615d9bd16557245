/* Chooses how a material is drawn: as its file paints it, or with a pattern that suits its name. */
#ifndef SANDBOX_RENDER_SURFACES_H
#define SANDBOX_RENDER_SURFACES_H

#include <groundwork/import.h>
#include <stdbool.h>

enum finish {
    FINISH_WEATHERED,
    FINISH_MASONRY,
    FINISH_PAINTED, /* Its own colour, texture and vertex colours. */
    FINISH_COUNT
};

/* The uniforms of shaders/sandbox/level.frag. */
typedef struct surface {
    uint32_t finish;
    gw_vec3 color, steep_color;
    float mottle;
    float glow;
} surface;

/* Whether most of its ground rolls, as a landscape's does and a building's does not. */
bool model_is_terrain(const gw_model *model);

/* False for white and light grey, which exporters write when nobody chose a colour. */
bool look_has_hue(const gw_model_look *look);

typedef struct surface_context {
    bool on_terrain;
    bool has_art; /* Some material of the model has a texture or a hue, so it is no blockout. */
} surface_context;

surface surface_painted(const gw_model_look *look);

/* For a material with neither a texture nor vertex colours. */
surface surface_for(const gw_model_look *look, uint32_t index, surface_context context);

#endif
