#include "render/surfaces.h"

#include "render/maths.h"
#include "render/noise.h"

#include <SDL_stdinc.h>

static const surface landscape = {
    FINISH_WEATHERED, {0.1f, 0.17f, 0.045f}, {0.26f, 0.22f, 0.2f}, 1, 0};
static const surface building = {
    FINISH_MASONRY, {0.36f, 0.31f, 0.27f}, {0.5f, 0.39f, 0.28f}, 0.5f, 0};

/* The first row with a word in the material's name wins. Its colour stands in for a missing one. */
static const struct {
    const char *words[5];
    surface look;
} named[] = {
    {{"lamp", "glow", "emissive", "lava"}, {.color = {1, 0.55f, 0.18f}, .glow = 5}},
    {{"leaves", "foliage"}, {.color = {0.05f, 0.13f, 0.05f}, .mottle = 0.8f}},
    {{"grass", "meadow", "turf", "moss"}, {.color = {0.1f, 0.17f, 0.045f}, .mottle = 1}},
    {{"stone", "brick", "paving"},
     {.finish = FINISH_MASONRY, .color = {0.45f, 0.36f, 0.27f}, .mottle = 0.5f}},
    {{"rock", "cliff", "dirt", "earth", "sand"}, {.color = {0.27f, 0.21f, 0.17f}, .mottle = 0.6f}},
    {{"wood", "plank", "bark"}, {.color = {0.2f, 0.11f, 0.06f}, .mottle = 0.6f}},
    {{"marble", "plaster", "concrete"}, {.color = {0.6f, 0.54f, 0.46f}, .mottle = 0.35f}},
    {{"roof", "cloth", "metal", "water"}, {.color = {0.1f, 0.2f, 0.25f}, .mottle = 0.4f}},
};

bool model_is_terrain(const gw_model *model)
{
    double level_area = 0, rolling_area = 0;
    for (uint32_t i = 0; i < model->triangle_count; i++) {
        const uint32_t *corners = model->indices + 3 * (size_t)i;
        vec3s a = to_glm(model->positions[corners[0]]);
        vec3s normal = glms_vec3_cross(glms_vec3_sub(to_glm(model->positions[corners[1]]), a),
                                       glms_vec3_sub(to_glm(model->positions[corners[2]]), a));
        float area = glms_vec3_norm(normal);
        if (fabsf(normal.y) > 0.9999f * area) {
            level_area += area;
        } else if (fabsf(normal.y) > 0.7f * area) {
            rolling_area += area;
        }
    }
    return rolling_area > 2 * level_area;
}

static const surface *surface_named(const char *material_name)
{
    char name[sizeof((gw_model_material *)0)->name];
    SDL_strlcpy(name, material_name, sizeof name);
    SDL_strlwr(name);
    for (size_t row = 0; row < SDL_arraysize(named); row++) {
        for (size_t i = 0; i < SDL_arraysize(named[row].words) && named[row].words[i]; i++) {
            if (SDL_strstr(name, named[row].words[i])) {
                return &named[row].look;
            }
        }
    }
    return NULL;
}

bool look_has_hue(const gw_model_look *look)
{
    vec3s color = to_glm(look->color);
    bool pale = glms_vec3_min(color) > 0.45f && glms_vec3_max(color) - glms_vec3_min(color) < 0.02f;
    return look->has_color && !pale;
}

surface surface_painted(const gw_model_look *look)
{
    return (surface){.finish = FINISH_PAINTED, .color = look->color};
}

surface surface_for(const gw_model_look *look, uint32_t index, surface_context context)
{
    const surface *known = surface_named(look->name);
    if (!known && (look_has_hue(look) || (context.has_art && look->has_color))) {
        return surface_painted(look);
    }
    surface chosen = known ? *known : context.on_terrain ? landscape : building;
    if (known) {
        chosen.color = chosen.steep_color = look_has_hue(look) ? look->color : known->color;
    } else if (index > 0) {
        /* Tells one nameless material from the next. */
        float warmth = 0.3f * (noise_hash(index, 0) - 0.5f);
        vec3s tint = glms_vec3_scale((vec3s){{1 + warmth, 1, 1 - warmth}},
                                     0.75f + 0.4f * noise_hash(index, 1));
        chosen.color = from_glm(glms_vec3_mul(to_glm(chosen.color), tint));
        chosen.steep_color = from_glm(glms_vec3_mul(to_glm(chosen.steep_color), tint));
    }
    return chosen;
}
