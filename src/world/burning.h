/* The state of things that burn or are wet, and what its files offer each other. */
#ifndef GW_WORLD_BURNING_H
#define GW_WORLD_BURNING_H

#include "world/touch.h"
#include "world/world.h"

#include <groundwork/burning.h>

#define GW_ALL_TEAMS 0xFFFFFFFFu

/* A burning thing lights the ground from at most this many metres inside its shape. */
#define GW_KINDLE_SLACK 0.15f

enum gw_fuel_flag {
    FUEL_BURNING = 1,
    FUEL_TO_IGNITE = 2,    /* The game lights it in the next step. */
    FUEL_TO_EXTINGUISH = 4 /* The game puts it out in the next step. */
};

/* A thing that has fuel or is wet, beside its gw_fuel_params. Times are in ticks. */
typedef struct gw_fuel {
    gw_thing thing;
    uint32_t flags;
    uint32_t spent;   /* Of its fuel. */
    uint32_t age;     /* Since it caught. */
    uint32_t touch;   /* Until the last touch of flames must be found again. */
    uint32_t heat;    /* Rises while flames touch it, and falls while they do not. */
    uint32_t wet;     /* Until it is dry. */
    uint32_t cooling; /* Until its glow is gone. */
    gw_fire_id fire;  /* The fire that its own goes back to, or 0 when the game lit it. */
    uint32_t teams;
    float spread; /* The metres that its fire may still spread. */
    float taken;  /* Damage that flames on the ground have dealt it since it last dealt its own. */
    gw_vec3 middle;    /* Where it was when it was last looked at. */
    gw_vec3 motion;    /* In the last tick, while it burns. */
    gw_vec3 last_drop; /* Where it was when it last dropped a flame. */
} gw_fuel;

typedef struct gw_burning {
    gw_pool fuels;

    /* The rest follows from the pool. */
    uint32_t
        *slots[GW_THING_TARGET + 1]; /* By a thing's kind and slot: its record's slot plus one. */
    uint32_t *awake;                 /* One bit a record: a tick has something to do for it. */
    float widest_reach;              /* No record has a larger `reach`. */
    uint32_t awake_count;
    uint32_t limited_count; /* The records that count against `max_fuels`. */

    /* Scratch, all clear between uses. */
    uint32_t *candidates; /* One bit a record. */
    uint32_t *victims;    /* One bit a target's slot. */
    uint32_t *burners;    /* By a victim's slot: the slot of the record that hurts it. */
} gw_burning;

static inline const gw_fuel *fuel_at(const gw_world *world, uint32_t slot)
{
    return pool_at(&world->burning->fuels, slot);
}

static inline uint32_t fuel_slot(const gw_world *world, const gw_fuel *fuel)
{
    return (uint32_t)(fuel - fuel_at(world, 0));
}

/* Every write to a record or its parameters starts here, so that checkpoints hear of it. */
static inline gw_fuel *edit_fuel(gw_world *world, const gw_fuel *fuel)
{
    return pool_edit(&world->burning->fuels, fuel_slot(world, fuel));
}

static inline const gw_fuel_params *fuel_params(const gw_world *world, const gw_fuel *fuel)
{
    return pool_params_at(&world->burning->fuels, fuel_slot(world, fuel));
}

/* All of its fuel, in ticks. */
static inline uint32_t fuel_load(const gw_world *world, const gw_fuel *fuel)
{
    float duration = fuel_params(world, fuel)->duration;
    return duration > 0.0f ? max_u(space_ticks(world->space, duration), 1) : 0;
}

static inline bool has_fuel_left(const gw_world *world, const gw_fuel *fuel)
{
    return fuel->spent < fuel_load(world, fuel);
}

/* Its glow outlasts its trail, and a thing whose fuel renews cannot catch again until then. */
static inline uint32_t cooling_ticks(const gw_world *world, const gw_fuel *fuel)
{
    return space_ticks(world->space, 2.0f + fuel_params(world, fuel)->trail);
}

/* The record in a slot, or NULL when the slot is free or its thing is gone. */
static inline const gw_fuel *live_fuel_at(const gw_world *world, uint32_t slot)
{
    const gw_fuel *fuel = fuel_at(world, slot);
    return pool_id_at(&world->burning->fuels, slot) && space_has(world->space, fuel->thing) ? fuel
                                                                                            : NULL;
}

/* Around all that the flames of a live thing touch. */
static inline gw_box flame_bounds(const gw_world *world, const gw_fuel *fuel)
{
    return box_grow(thing_bounds(world->space, fuel->thing), fuel_params(world, fuel)->reach);
}

/* It sees every kind of thing that can have fuel. */
static inline gw_query fuel_query(const gw_world *world)
{
    return (gw_query){.space = world->space,
                      .kinds = (SOLID_KINDS & ~STATIC_KINDS) | KIND_BIT(GW_THING_TARGET)};
}

/* burning_store.c */

/* The record of a live thing that is not a tile, or NULL. */
const gw_fuel *gw_fuel_find(const gw_world *world, gw_thing thing);
/* The same for writing, made with no fuel if there is none. NULL when `max_fuels` is used up. */
gw_fuel *gw_fuel_obtain(gw_world *world, gw_thing thing);
/* Call it after changing a record. It frees one that says nothing, or whose thing is gone. */
void gw_fuel_settle(gw_world *world, const gw_fuel *fuel);

/* burning_calls.c */

/* Checks the world and a thing that a caller gave, and replaces a target by what it stands for. */
gw_result gw_fuel_read_thing(const gw_world *world, gw_thing *thing, gw_error *error);

/* burning.c */
void gw_burning_step(gw_world *world);
bool gw_thing_is_in_water(const gw_world *world, gw_thing thing);

/* burning_damage.c */
void gw_burning_hurt_targets(gw_world *world);
void gw_burning_hear(gw_world *world, const gw_event *event);
bool gw_target_is_burning(const void *context, gw_target_id target);

/* burning_forecast.c */

/* Grass, oil or fuel within `bounds` may be lit after `delay` seconds. */
typedef struct gw_ignition {
    gw_box bounds;
    float delay;
} gw_ignition;

/* What a forecast looks at. Each answer is in seconds, never late, and -1 for not within `seconds`.
 */
typedef struct gw_outlook {
    const gw_world *world;
    float seconds;
    const gw_ignition *ignitions; /* Those that lightning has yet to make. */
    uint32_t ignition_count;
} gw_outlook;

/* Whether a thing's flames may touch anything in `box`. */
bool gw_fuel_reaches(const gw_world *world, const gw_fuel *fuel, gw_box box);

/* When the fire of the outlook's ignitions reaches `box`. */
float gw_forecast_ignitions(const gw_outlook *outlook, gw_box box);
/* When a thing that has fuel left is alight. */
float gw_forecast_catch(const gw_outlook *outlook, const gw_fuel *fuel);
/* When a burning thing harms `box` through the ground that it lights, or if allowed `by_touch`. */
float gw_forecast_burning(const gw_outlook *outlook, gw_box box, bool by_touch);

#endif
