/* What the files that spread fire through grass, fuel and oil share with the forecasts. */
#ifndef GW_FIRE_FRONT_H
#define GW_FIRE_FRONT_H

#include "fire/system.h"

/* The steps that a front may have left to try. */
enum front_step {
    TRY_GRASS = 0x3F,   /* One bit for each of six directions. */
    TRY_FUEL_SHIFT = 6, /* Then one for each neighbouring spot, and one for its own. */
    TRY_FUEL = 0x1FF << TRY_FUEL_SHIFT,
    TRY_OIL = 1 << 15, /* All the oil that it touches, at once. */
    TRY_ALL = (1 << 16) - 1
};

/* In steps. A flame burns all the grass between it and its neighbours, but not where they go. */
#define GRASS_BURN_RADIUS 0.75f
#define ENOUGH_GRASS 0.2f
/* Oil passes fire to oil that is this near, in metres: to the next patch, and down a short fall. */
#define OIL_LINK 0.65f
#define OIL_LINK_HEIGHT 1.1f
/* The furthest that a step onto fuel goes, in metres. */
#define LONGEST_FUEL_STEP 2.0f

/*
 * How fast fire may spread: it grows by `speed` every way, while `drift` carries it. No flame
 * lights sooner after its parent than this allows, so the same law bounds a chain of any length,
 * and the forecasts are never late. `speed` is greater than `drift`, or 0 for no spread.
 */
typedef struct spread_law {
    gw_vec3 drift;
    float speed;
} spread_law;

gw_fire_weather gw_weather(const gw_fire_system *system);
spread_law gw_grass_law(const gw_fire_weather *weather);
/* `wind` is the fire's own, which gives way to the world's when it is zero. */
spread_law gw_fuel_law(const gw_fire_system *system, const gw_fire_weather *weather, gw_vec3 wind);
/* The least seconds to come within `slack` of the end of `way`. INFINITY when it never does. */
float gw_spread_seconds(const spread_law *law, gw_vec3 way, float slack);

/* What a new flame is lit from: a front, or a cause such as lightning. */
typedef struct flame_source {
    gw_fire_system *system;
    gw_fire_id fire;
    surface_spot spot;
    uint32_t waypoint; /* Of its hover point, or GW_NO_INDEX when the new flame starts a chain. */
    uint32_t flame;    /* Its index, or GW_NO_INDEX. */
    gw_vec3 position;
    uint32_t lit;    /* When it lit. */
    uint32_t moment; /* No new flame lights before this. */
    float spread;
} flame_source;

static inline flame_source source_at(gw_fire_system *system, gw_fire_id fire, gw_vec3 position,
                                     float spread)
{
    uint32_t now = fire_now(system, fire_at(system, fire));
    return (flame_source){system,      fire,        {.point = position, .hover = position},
                          GW_NO_INDEX, GW_NO_INDEX, position,
                          now,         now,         spread};
}

/* Whether nothing but a flame that is there keeps a new one from the end of a step. */
bool gw_may_burn_at(const gw_fire_system *system, gw_vec3 hover, const surface_step *step);
/* How long a flame would burn on a spot: 0 when it is spent, wet or alight. `patch` may be NULL. */
float gw_burn_seconds(const gw_fire_system *system, const surface_patch *patch, uint32_t material);
/* A waiting flame that ends `step`, or NULL when it is out of reach or of room. `law` may be NULL.
 */
flame_record *gw_add_flame(const flame_source *source, const surface_step *step,
                           const spread_law *law, float seconds);
/* Puts a flame on the oil or fuel at the end of a step, if it can catch. Returns whether it did. */
bool gw_light_patch(const flame_source *source, const surface_step *step, const spread_law *law);
/* Lights the oil within `reach` to each side to which there is a clear way. Returns how many
 * patches. */
uint32_t gw_light_oil(const flame_source *source, float reach);
/* How far to each side a flame lights oil. */
static inline float oil_reach(const gw_fire_params *params, const flame_record *flame)
{
    return flame->patch ? OIL_LINK : max_f(TOUCH_RADII * params->flame_radius, OIL_LINK);
}
static inline gw_box oil_box(gw_vec3 center, float reach)
{
    gw_vec3 half = v3(reach, max_f(reach, OIL_LINK_HEIGHT), reach);
    return (gw_box){v3_sub(center, half), v3_add(center, half)};
}

/* grass_front.c */
/* How long a flame burns on grass. */
float gw_grass_flame_seconds(const gw_fire_weather *weather, float step);
/* Whether a live flame stands within `distance` of `point`, other than `except`. */
bool gw_flame_is_near(const gw_fire_system *system, gw_vec3 point, gw_vec3 normal, float distance,
                      const flame_record *except);
/* Tries those of `directions` that are due. Returns the rest, and lowers `*next` to the first. */
uint32_t gw_try_grass(flame_source *source, const flame_record *flame, uint32_t directions,
                      uint32_t *next);

#endif
