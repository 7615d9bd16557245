/**
 * Fire that crawls over the level, and never through it.
 *
 *     gw_fire_system_create(space, &system, &error);
 *     gw_fire_impact impact = {.position = where_it_broke};
 *     gw_fire_ignite(system, NULL, &impact, &fire, &error);
 *
 *     gw_fire_step(system, &error);                              // once a tick
 *     const gw_event *events = gw_fire_events(system, &count);   // flames lit and out, damage
 *     gw_fire_draw_flames(system, alpha, flames, capacity, &count, &error);   // to draw
 *
 * Every flame, as drawn, rests on a surface and is joined to the impact by a chain of unobstructed
 * steps; gw_fire_get_chain returns it. Damage, smoke and the forecasts need a clear line too.
 *
 * A fire works out where its flames will stand as soon as the system's `budget` allows, and then
 * lights them on time. From there it runs on through oil (gw_fire_pour) and over materials that
 * have fuel (gw_fire_set_material). Its handle goes stale once its last flame is out.
 */
#ifndef GROUNDWORK_FIRE_H
#define GROUNDWORK_FIRE_H

#include "events.h"
#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The most flames that one impact makes. Fire that runs on from them has no such limit. */
#define GW_MAX_FIRE_FLAMES 16384u
/** A bottle that has hit nothing after this many seconds is gone. */
#define GW_MAX_FIRE_FLIGHT 20.0f
/** The most points in the path of one forecast. */
#define GW_MAX_FIRE_PATH_POINTS 1024u
/** See gw_fire_set_flammability. */
#define GW_MAX_FIRE_FLAMMABILITY 4.0f
/** Oil, water and char lie on patches of the surface that are this wide, in metres. */
#define GW_PATCH_SIZE 0.5f

typedef struct gw_fire_system gw_fire_system;
typedef uint32_t gw_fire_id;

enum gw_fire_pattern {
    GW_FIRE_FLOOD = 0, /**< Even spacing, by distance along the surface. */
    GW_FIRE_SPOKES = 1 /**< Straight spokes that light in rings. */
};

enum gw_liquid {
    GW_LIQUID_OIL = 0,  /**< Burns, and carries fire as far as it lies. */
    GW_LIQUID_WATER = 1 /**< Puts fire out, keeps it off, and conducts. */
};

/** Why a fire ended with no flame lit. */
enum gw_fizzle_reason {
    GW_FIZZLE_NO_GROUND = 0, /**< It came to no surface that burns. */
    GW_FIZZLE_SMOKE = 1,
    GW_FIZZLE_WATER = 2
};

/* clang-format off */
#define GW_FIRE_PARAMS(PARAM) \
    PARAM(ENUM, pattern, 0, 0, 1, "flood|spokes", "Flow round obstacles, or run in straight spokes.") \
    PARAM(FLOAT, flame_radius, 0.5f, 0.05f, 5, "m", "Flames stand two radii apart: one step.") \
    PARAM(FLOAT, flame_height, 1.2f, 0.05f, 20, "m", "How tall a flame is drawn, and how high it hurts.") \
    PARAM(FLOAT, step_height, 1.0f, 0, 10, "m", "The tallest ledge that one step crosses, up or down.") \
    PARAM(UINT, rings, 10, 1, 50, "", "The reach on open ground, in steps.") \
    PARAM(FLOAT, ring_delay, 0.1f, 0, 10, "s", "How long the fire takes over a step.") \
    PARAM(FLOAT, duration, 5.0f, 0.01f, 600, "s", "Ring k burns for this, less 2k ring delays.") \
    PARAM(FLOAT, jitter_along, 0.2f, 0, 10, "m", "Random offset along the surface; at most a radius is used.") \
    PARAM(FLOAT, jitter_up, 0.1f, 0, 10, "m", "Random offset off the surface, never into it.") \
    PARAM(FLOAT, lift, 0.01f, 0, 10, "m", "Offset off the surface; with the jitter, at most 0.3 m is used.") \
    PARAM(UINT, variants, 4, 1, 65536, "", "How many looks a flame picks from.") \
    PARAM(FLOAT, max_slope, 110.0f, 0, 180, "degrees", "The steepest surface that burns: 50 for floors, 110 for walls, 180 for ceilings.") \
    PARAM(FLOAT, climb_height, 2.0f, 0, 1000, "m", "How far a flood climbs a wall, unless ceilings burn.") \
    PARAM(FLOAT, stretch, 4.0f, 1, 8, "", "How many times its reach a confined flood may run to spend its fuel.") \
    PARAM(FLOAT, throw_bias, 0.15f, 0, 0.75f, "", "The share by which fire runs further along the throw.") \
    PARAM(FLOAT, downhill_bias, 0.0f, 0, 3, "", "The share by which it runs further downhill, times the slope's sine.") \
    PARAM(VEC3, wind, (0.0f, 0.0f, 0.0f), -50, 50, "m/s", "Each m/s carries fire 5% further, up to 75%.") \
    PARAM(FLOAT, damage, 20.0f, 0, 1000000, "1/s", "Dealt to each target that a flame touches.") \
    PARAM(FLOAT, damage_interval, 0.25f, 0, 10, "s", "Time between damage events; at least a tick.") \
    PARAM(MASK, teams, 4294967295u, 0, 4294967295.0, "", "The teams that it hurts.") \
    PARAM(FLOAT, search_radius, 3.0f, 0.01f, 100, "m", "How far from the impact a surface may be.") \
    PARAM(FLOAT, gravity, 9.81f, 0, 100, "m/s^2", "Pulls a thrown bottle down.") \
    PARAM(UINT, seed, 0, 0, 4294967295.0, "", "Seeds jitter and looks; 0 takes one from the space.") \
    PARAM(FLOAT, max_spread, 0.0f, 0, 100000, "m", "How far from the impact it may run through grass, fuel and oil; 0 for no bound.")

#define GW_FIRE_SYSTEM_PARAMS(PARAM) \
    PARAM(UINT, budget, 5000, 1, 100000000, "", "Level queries a tick for spreading. Fires past it start late, with the same flames.") \
    PARAM(FLOAT, catch_time, 0.75f, 0, 60, "s", "How long a flame must burn beside fuel to light it.") \
    PARAM(FLOAT, fuel_speed, 0.5f, 0, 20, "m/s", "How fast fire crosses level fuel in still air; at 0 it does not.") \
    PARAM(FLOAT, climb_factor, 2.5f, 0, 10, "", "Above 1, fire climbs fuel this many times as fast, and descends it as much more slowly.") \
    PARAM(FLOAT, oil_speed, 6.0f, 0, 100, "m/s", "How fast fire runs through oil; at 0 it does not.") \
    PARAM(FLOAT, oil_duration, 5.0f, 0, 600, "s", "How long oil burns.")

#define GW_MATERIAL_PARAMS(PARAM) \
    PARAM(FLOAT, fuel, 0.0f, 0, 600, "s", "How long the surface burns by itself once lit, passing the fire on.") \
    PARAM(FLAG, conducts, 0, 0, 1, "", "Lightning runs through it, as through metal or standing water.")

#define GW_POUR_PARAMS(PARAM) \
    PARAM(ENUM, liquid, 0, 0, 1, "oil|water", "What is poured.") \
    PARAM(FLOAT, radius, 1.5f, 0.05f, 16, "m", "How far it spreads on level ground.") \
    PARAM(FLOAT, lifetime, 120.0f, 0, 86400, "s", "How long it takes to dry up; 0 for never.") \
    PARAM(FLOAT, flow, 1.0f, 0, 4, "", "How freely it runs downhill, to 3 times its radius, and off edges. At 0 it lies where it is put.")
/* clang-format on */

typedef struct gw_fire_params {
    uint32_t size;
    GW_FIRE_PARAMS(GW_PARAM_FIELD)
} gw_fire_params;

#define GW_FIRE_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_fire_params, GW_FIRE_PARAMS)
GW_API const gw_param_table *gw_fire_params_table(void);

typedef struct gw_fire_system_params {
    uint32_t size;
    GW_FIRE_SYSTEM_PARAMS(GW_PARAM_FIELD)
} gw_fire_system_params;

#define GW_FIRE_SYSTEM_PARAMS_DEFAULT \
    GW_PARAMS_DEFAULT(gw_fire_system_params, GW_FIRE_SYSTEM_PARAMS)
GW_API const gw_param_table *gw_fire_system_params_table(void);

typedef struct gw_material_params {
    uint32_t size;
    GW_MATERIAL_PARAMS(GW_PARAM_FIELD)
} gw_material_params;

#define GW_MATERIAL_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_material_params, GW_MATERIAL_PARAMS)
GW_API const gw_param_table *gw_material_params_table(void);

typedef struct gw_pour_params {
    uint32_t size;
    GW_POUR_PARAMS(GW_PARAM_FIELD)
} gw_pour_params;

#define GW_POUR_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_pour_params, GW_POUR_PARAMS)
GW_API const gw_param_table *gw_pour_params_table(void);

/**
 * Where a fire starts. Exactly on a surface, it takes the side that `normal` points to, or else
 * the side that `direction` came from, or else the upper side.
 */
typedef struct gw_fire_impact {
    gw_vec3 position;  /**< On or near a surface. */
    gw_vec3 normal;    /**< Of any length; zero for none. */
    gw_vec3 direction; /**< Of the throw, of any length; zero for none. */
} gw_fire_impact;

typedef struct gw_fire_state {
    gw_vec3 position;      /**< Where it started, or where its bottle is. */
    gw_box bounds;         /**< Of its flames' positions so far. */
    uint32_t flying;       /**< 1 while it is a bottle in the air. */
    uint32_t planned;      /**< 1 once all flames of its impact have their places. */
    uint32_t flames;       /**< How many have a place so far. */
    uint32_t waiting;      /**< How many of them are yet to light. */
    uint32_t burning;      /**< How many burn now. */
    uint32_t queries;      /**< How much of the budget it has used. */
    uint32_t cause;        /**< A gw_cause. What lit it. */
    uint32_t cause_source; /**< The handle of that, or 0 when the game lit it. */
    uint32_t teams;        /**< That it hurts: its own, or its cause's. */
    uint32_t reserved[2];
} gw_fire_state;

/** A flame or a scorch mark: one instance for shaders/flame.vert and its like. */
typedef struct gw_flame {
    gw_vec3 position;
    float radius;
    gw_vec3 normal;
    float age;       /**< Seconds since it lit; negative before that. */
    gw_vec3 tangent; /**< Unit, along the surface, at a random turn. */
    float remaining; /**< Seconds until it goes out; 0 for a scorch mark. */
    gw_vec3 wall;    /**< From `position` to the plane of a wall close by, or zero; see
                          gw_fire_fit_flames. */
    float height;
    gw_fire_id fire;
    uint32_t index;  /**< In its fire, as in the events. */
    uint32_t look;   /**< Below the fire's `variants`. */
    uint32_t random; /**< 32 random bits of its own. */
    float headroom;  /**< Clear distance straight up, to 8 m; see gw_fire_fit_flames. */
    uint32_t reserved[3];
} gw_flame;

/** A point light that stands for a group of flames. */
typedef struct gw_fire_light {
    gw_vec3 position;
    float radius;   /**< Of the group. */
    float strength; /**< The area that burns, in square metres, less as flames grow and fade. */
    uint32_t reserved[3];
} gw_fire_light;

typedef struct gw_bottle {
    gw_vec3 position;
    float age; /**< Seconds since the throw. */
    gw_vec3 velocity;
    gw_fire_id fire;
} gw_bottle;

/** What lies on the surface at one place. */
typedef struct gw_surface_sample {
    uint32_t found;    /**< 1 when there is a surface. Otherwise all is 0. */
    float oil;         /**< From 0 to 1. It falls in the last 10 s before it is dry. */
    float wet;         /**< The same for water. */
    float charred;     /**< The share of its fuel that has burnt. On other ground, the soot that oil
 leaves for two minutes. */
    float fuel;        /**< The seconds that it could still burn. */
    uint32_t conducts; /**< 1 when it is wet, or its material conducts. */
    uint32_t reserved[2];
} gw_surface_sample;

/** A patch of surface that holds oil, water or char: one decal. Its shares run from 0 to 1. */
typedef struct gw_patch {
    gw_vec3 position; /**< 1 cm off the surface. */
    float oil;
    gw_vec3 normal;
    float wet;
    gw_vec3 tangent; /**< Unit. The bitangent is the cross product of `normal` and this. */
    float charred;
    float extent[4];  /**< Metres of surface before a wall or an edge, up to GW_PATCH_SIZE: along
                           the tangent, the bitangent, and the opposite of each. */
    float glow;       /**< 1 while it burns. It cools in 8 s. */
    float steam;      /**< 1 when water meets its fire. It clears in 3 s. */
    uint32_t random;  /**< 32 random bits of its own. */
    float spacing[2]; /**< Metres to the next patch along the tangent and the bitangent. */
    uint32_t reserved[3];
    uint32_t around[8]; /**< Its neighbours, row by row from the one at (-1, -1). Each has a byte
                             for `oil`, `wet`, `charred` and `glow`, from the lowest. */
} gw_patch;

/** One of the ten puffs of a cloud of smoke. Each keeps to the cloud's side of every wall. */
typedef struct gw_smoke_puff {
    gw_vec3 position;
    float radius;
    float age;       /**< Seconds since the cloud burst. */
    float remaining; /**< Seconds until it has cleared. */
    uint32_t random; /**< 32 random bits of its own. */
    uint32_t reserved;
} gw_smoke_puff;

GW_API gw_result gw_fire_system_create(const gw_space *space, gw_fire_system **system,
                                       gw_error *error);
GW_API void gw_fire_system_destroy(gw_fire_system *system);

GW_API gw_result gw_fire_system_set_params(gw_fire_system *system,
                                           const gw_fire_system_params *params, gw_error *error);
/** Set `params->size` first. */
GW_API gw_result gw_fire_system_get_params(const gw_fire_system *system,
                                           gw_fire_system_params *params, gw_error *error);

/**
 * How well the triangles of a material burn, from 0 to GW_MAX_FIRE_FLAMMABILITY. No flame stands
 * on 0; over 2 fire runs twice as fast and as far. All start at 1.
 */
GW_API gw_result gw_fire_set_flammability(gw_fire_system *system, uint32_t material,
                                          float flammability, gw_error *error);
GW_API gw_result gw_fire_get_flammability(const gw_fire_system *system, uint32_t material,
                                          float *flammability, gw_error *error);

/**
 * What the triangles of a material are made of. Fuel burns on every slope and leaves char, which
 * does not burn again. A material whose flammability is 0 never catches.
 */
GW_API gw_result gw_fire_set_material(gw_fire_system *system, uint32_t material,
                                      const gw_material_params *params, gw_error *error);
/** Set `params->size` first. */
GW_API gw_result gw_fire_get_material(const gw_fire_system *system, uint32_t material,
                                      gw_material_params *params, gw_error *error);

/**
 * Pours oil or water on the ground below `position`. It spreads at once, over the surface and never
 * through it. Water puts out the flames that it reaches, and those on walls within `radius`.
 * GW_ERROR_NOT_FOUND when there is no ground; GW_ERROR_FULL when `max_patches` has no room for all.
 */
GW_API gw_result gw_fire_pour(gw_fire_system *system, const gw_pour_params *params,
                              gw_vec3 position, gw_error *error);

/** What lies on the nearest surface within `radius` of `point`. Ground wins over a wall as near. */
GW_API gw_result gw_fire_sample_surface(const gw_fire_system *system, gw_vec3 point, float radius,
                                        gw_surface_sample *sample, gw_error *error);

/**
 * Starts a fire. GW_ERROR_NOT_FOUND when no surface is within `search_radius`. On a surface that
 * does not burn, the fuel falls to the ground below; if that does not burn either, nothing lights.
 * `fire` may be NULL.
 */
GW_API gw_result gw_fire_ignite(gw_fire_system *system, const gw_fire_params *params,
                                const gw_fire_impact *impact, gw_fire_id *fire, gw_error *error);

/**
 * Throws a bottle, which becomes the fire `fire` (may be NULL) at the first triangle it meets, or
 * on the ground below a body or a character that stops bottles.
 */
GW_API gw_result gw_fire_throw(gw_fire_system *system, const gw_fire_params *params, gw_vec3 from,
                               gw_vec3 velocity, gw_fire_id *fire, gw_error *error);

/**
 * The arc that gw_fire_throw would fly if nothing moved: `from`, then a point a tick, the last
 * where it breaks. `hit` (may be NULL) tells on what, with `fraction` of GW_MAX_FIRE_FLIGHT.
 */
GW_API gw_result gw_fire_preview_throw(const gw_fire_system *system, const gw_fire_params *params,
                                       gw_vec3 from, gw_vec3 velocity, gw_vec3 *points,
                                       uint32_t capacity, uint32_t *count, gw_hit *hit,
                                       gw_error *error);

/**
 * A burst of smoke. It billows over ledges and round corners, never through a triangle, and the
 * next step puts out the flames that it reached within `radius`. Fire that was still spreading
 * stops there. It clears in a quarter of a second, and until then a bottle fizzles in it.
 */
GW_API gw_result gw_fire_smoke(gw_fire_system *system, gw_vec3 position, float radius,
                               gw_error *error);

/** As gw_fire_smoke, for a cloud that lingers for `duration` seconds, at most 600, and is drawn. */
GW_API gw_result gw_fire_smoke_cloud(gw_fire_system *system, gw_vec3 position, float radius,
                                     float duration, gw_error *error);

/** Ends a fire or a bottle: the next step puts out all of its flames. */
GW_API gw_result gw_fire_put_out(gw_fire_system *system, gw_fire_id fire, gw_error *error);

/** Runs one tick. */
GW_API gw_result gw_fire_step(gw_fire_system *system, gw_error *error);

/** The events of the last step, valid until the next. */
GW_API const gw_event *gw_fire_events(const gw_fire_system *system, uint32_t *count);

GW_API gw_result gw_fire_get_state(const gw_fire_system *system, gw_fire_id fire,
                                   gw_fire_state *state, gw_error *error);

/** Keeps 64 bits of the game's own with a fire, as gw_thing_set_user_data does with a thing. */
GW_API gw_result gw_fire_set_user_data(gw_fire_system *system, gw_fire_id fire, uint64_t user_data,
                                       gw_error *error);
GW_API gw_result gw_fire_get_user_data(const gw_fire_system *system, gw_fire_id fire,
                                       uint64_t *user_data, gw_error *error);

/**
 * Whether flames touch a ball of `radius` at `point` now, or will within `seconds`. `delay` becomes
 * the seconds until they first do, 0 for now, or -1 for not in that time. It is never late. It is
 * exact for flames that have their places, and may be early for fire that still waits for the
 * budget or runs through grass, fuel or oil. Bottles in the air are not counted.
 */
GW_API gw_result gw_fire_forecast_point(const gw_fire_system *system, gw_vec3 point, float radius,
                                        float seconds, float *delay, gw_error *error);

/** The same for any place on the line through `points`. */
GW_API gw_result gw_fire_forecast_path(const gw_fire_system *system, const gw_vec3 *points,
                                       uint32_t point_count, float radius, float seconds,
                                       float *delay, gw_error *error);

/**
 * How fire came to a flame: a line of points from the flame, as drawn, back to the impact, which
 * touches no triangle. `parent` (may be NULL) becomes the last flame of its fire on the way, or
 * GW_NO_INDEX. A fire that runs on past its impact forgets what has burnt out, so its chains stop
 * short and its dead flames give GW_ERROR_NOT_FOUND.
 */
GW_API gw_result gw_fire_get_chain(const gw_fire_system *system, gw_fire_id fire, uint32_t flame,
                                   gw_vec3 *points, uint32_t capacity, uint32_t *count,
                                   uint32_t *parent, gw_error *error);

/** The flames that burn, of all fires. */
GW_API gw_result gw_fire_draw_flames(const gw_fire_system *system, float alpha, gw_flame *flames,
                                     uint32_t capacity, uint32_t *count, gw_error *error);

/** A mark for each of the last `max_scorches` flames, burning or out, oldest first. Flames on fuel
 * and oil leave none: their patches show char. */
GW_API gw_result gw_fire_draw_scorches(const gw_fire_system *system, float alpha, gw_flame *marks,
                                       uint32_t capacity, uint32_t *count, gw_error *error);

/** The bottles in the air. */
GW_API gw_result gw_fire_draw_bottles(const gw_fire_system *system, float alpha, gw_bottle *bottles,
                                      uint32_t capacity, uint32_t *count, gw_error *error);

/** The patches in `within` that hold oil, water or char. `within` may be NULL, for all. */
GW_API gw_result gw_fire_draw_patches(const gw_fire_system *system, float alpha,
                                      const gw_box *within, gw_patch *patches, uint32_t capacity,
                                      uint32_t *count, gw_error *error);

/** The puffs of the clouds that gw_fire_smoke_cloud made. */
GW_API gw_result gw_fire_draw_smoke(const gw_fire_system *system, float alpha, gw_smoke_puff *puffs,
                                    uint32_t capacity, uint32_t *count, gw_error *error);

/** Sorts flames in place for blending, with the furthest from `eye` first. */
GW_API gw_result gw_fire_sort_flames(gw_flame *flames, uint32_t flame_count, gw_vec3 eye,
                                     gw_error *error);

/**
 * Fills in `wall` and lowers `headroom`, so that the shaders keep wide sprites, embers and smoke
 * from poking through thin geometry. It costs two level queries a flame: pass it those in view.
 */
GW_API gw_result gw_fire_fit_flames(const gw_fire_system *system, gw_flame *flames,
                                    uint32_t flame_count, gw_error *error);

/** Groups flames into at most `capacity` lights (64 at most), so the buffer is never short. */
GW_API gw_result gw_fire_gather_lights(const gw_flame *flames, uint32_t flame_count,
                                       gw_fire_light *lights, uint32_t capacity, uint32_t *count,
                                       gw_error *error);

/** Every step of every fire, coloured by whether the fire has passed, will pass or was stopped. */
GW_API gw_result gw_fire_debug_lines(const gw_fire_system *system, gw_debug_line *lines,
                                     uint32_t capacity, uint32_t *count, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
