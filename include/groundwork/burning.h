/**
 * Things that burn: targets, bodies, parts and characters that catch fire, carry it, light what
 * they touch and burn out. It needs a world that has fire.
 *
 *     gw_thing crate = {GW_THING_BODY, body};
 *     gw_fuel_params fuel = GW_FUEL_PARAMS_DEFAULT;
 *     fuel.duration = 8;
 *     gw_world_set_fuel(world, crate, &fuel, &error);
 *
 *     ... GW_EVENT_IGNITED, then GW_EVENT_BURNT_OUT or GW_EVENT_EXTINGUISHED ...
 *     gw_world_draw_burning_flames(world, alpha, flames, capacity, &count, &error);
 *
 * Fire passes only along a clear line, as it does on the ground. Nothing is ever removed or broken
 * here: that is the game's choice. A target that has its owner's shape, as the world's own do,
 * stands for that owner in every call below.
 */
#ifndef GROUNDWORK_BURNING_H
#define GROUNDWORK_BURNING_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* clang-format off */
#define GW_FUEL_PARAMS(PARAM) \
    PARAM(FLOAT, duration, 5.0f, 0, 3600, "s", "How long it burns once lit. 0 never catches.") \
    PARAM(FLOAT, catch_time, 0.2f, 0, 600, "s", "How long flames must touch it before it catches.") \
    PARAM(FLOAT, reach, 0.4f, 0, 10, "m", "How far from its shape its flames hurt and light.") \
    PARAM(FLOAT, damage, 10.0f, 0, 1000000, "1/s", "Dealt to itself and to each target that its flames touch.") \
    PARAM(FLOAT, trail, 1.5f, 0, 60, "s", "How long the flames burn that it drops as it moves. 0 drops none.") \
    PARAM(FLAG, renews, 0, 0, 1, "", "Its fuel comes back when it stops burning, as suits a character.")
/* clang-format on */

typedef struct gw_fuel_params {
    uint32_t size;
    GW_FUEL_PARAMS(GW_PARAM_FIELD)
} gw_fuel_params;

#define GW_FUEL_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_fuel_params, GW_FUEL_PARAMS)
GW_API const gw_param_table *gw_fuel_params_table(void);

/** What fire and water have done to a thing. */
typedef struct gw_burn_state {
    gw_thing thing;
    uint32_t burning; /**< 1 while it burns. */
    float age;        /**< Seconds since it caught, while it burns. */
    float remaining;  /**< Seconds of fuel that it has left. */
    float charred;    /**< The share of its fuel that is spent, from 0 to 1. */
    float glow; /**< From 0 to 1: it rises as the thing heats, and fades once the fire is out. */
    float wet;  /**< 1 in water, falling to 0 as it dries. It cannot catch until then. */
    uint32_t teams; /**< Those that its fire hurts. */
    uint32_t reserved[3];
} gw_burn_state;

/** Why a thing stopped burning with fuel left. */
enum gw_extinguisher {
    GW_EXTINGUISHER_GAME = 0,
    GW_EXTINGUISHER_WATER = 1,
    GW_EXTINGUISHER_SMOKE = 2
};

/**
 * Lets a thing burn, with a full load of fuel. One that is burning burns on. `params` may be NULL.
 * A tile is refused: the ground burns by its materials.
 */
GW_API gw_result gw_world_set_fuel(gw_world *world, gw_thing thing, const gw_fuel_params *params,
                                   gw_error *error);
/** Set `params->size` first. A thing that was given no fuel has a `duration` of 0. */
GW_API gw_result gw_world_get_fuel(const gw_world *world, gw_thing thing, gw_fuel_params *params,
                                   gw_error *error);

/**
 * Sets a thing alight in the next step, with a fire that hurts `teams`. GW_ERROR_NOT_FOUND, with
 * the reason, when it has no fuel left or is wet.
 */
GW_API gw_result gw_world_ignite(gw_world *world, gw_thing thing, uint32_t teams, gw_error *error);

/** Puts a thing out in the next step, and leaves it wet for `wet_seconds` (0 to 3600). */
GW_API gw_result gw_world_extinguish(gw_world *world, gw_thing thing, float wet_seconds,
                                     gw_error *error);

GW_API gw_result gw_world_get_burn_state(const gw_world *world, gw_thing thing,
                                         gw_burn_state *state, gw_error *error);

/** Each thing that is burning, glowing, charred or wet, for the game to shade. */
GW_API gw_result gw_world_draw_burn_states(const gw_world *world, float alpha,
                                           gw_burn_state *states, uint32_t capacity,
                                           uint32_t *count, gw_error *error);

/**
 * Flames spread over the shape of each burning thing. Draw and light them together with those of
 * gw_fire_draw_flames. Their `fire` is 0.
 */
GW_API gw_result gw_world_draw_burning_flames(const gw_world *world, float alpha, gw_flame *flames,
                                              uint32_t capacity, uint32_t *count, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
