/**
 * A world steps all five mechanics at a fixed tick, applies the rules between them, and can be
 * saved, restored and hashed.
 *
 *     gw_world_create(level, navmesh, NULL, NULL, &world, &error);
 *     ... start things through gw_world_fire(world), gw_world_jump(world) and so on ...
 *     gw_world_advance(world, frame_seconds, &error);
 *     const gw_event *events = gw_world_events(world, &count);
 *
 * The world owns its space and systems: use them freely, but do not step or destroy them. A tick
 * steps jump, hole, lightning, fire and grass, in that order.
 */
#ifndef GROUNDWORK_WORLD_H
#define GROUNDWORK_WORLD_H

#include "events.h"
#include "fire.h"
#include "grass.h"
#include "hole.h"
#include "jump.h"
#include "lightning.h"
#include "space.h"
#include "things.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_world gw_world;

/* clang-format off */
#define GW_RULE_PARAMS(PARAM) \
    PARAM(FLAG, fire_lights_grass, 1, 0, 1, "", "Flames burn grass and run on through it.") \
    PARAM(FLAG, lightning_lights_grass, 1, 0, 1, "", "A bolt lights the grass where it ends.") \
    PARAM(FLAG, characters_are_targets, 1, 0, 1, "", "Lightning and fire reach characters.") \
    PARAM(FLAG, bodies_are_targets, 1, 0, 1, "", "Lightning and fire reach props.") \
    PARAM(FLAG, characters_press_grass, 1, 0, 1, "", "Characters leave trails.") \
    PARAM(FLAG, bodies_press_grass, 1, 0, 1, "", "Moving props leave trails.") \
    PARAM(FLAG, landings_press_grass, 1, 0, 1, "", "A landing flattens a ring of grass.") \
    PARAM(FLAG, holes_take_grass, 1, 0, 1, "", "Grass over an opening is cleared.") \
    PARAM(FLAG, holes_stop_fire, 1, 0, 1, "", "An opening takes flames, and fire does not cross it.") \
    PARAM(FLAG, jumps_avoid_holes, 1, 0, 1, "", "No jump lands in an opening.") \
    PARAM(FLAG, jumps_avoid_fire, 0, 0, 1, "", "No jump lands where it will be burning.") \
    PARAM(VEC3, wind, (0.0f, 0.0f, 0.0f), -50, 50, "m/s", "Drives a grass fire. Fires and fields have winds of their own.") \
    PARAM(FLOAT, grass_fire_speed, 1.2f, 0.05f, 20, "m/s", "How fast a grass fire runs in still air.") \
    PARAM(FLOAT, grass_fire_duration, 2.0f, 0.1f, 60, "s", "How long a flame burns on grass.") \
    PARAM(FLOAT, landing_radius, 1.0f, 0.05f, 10, "m", "Of the grass that a landing flattens.") \
    PARAM(FLAG, bottles_hit_things, 0, 0, 1, "", "Bottles break on props and characters.") \
    PARAM(FLAG, bodies_stop_bolts, 0, 0, 1, "", "Props stop bolts, and hide targets from a chain.") \
    PARAM(FLAG, bodies_stop_walkers, 0, 0, 1, "", "Characters neither walk nor jump through props.") \
    PARAM(FLAG, parts_carry_characters, 0, 0, 1, "", "Every character rides parts and is pushed by them, as with its own rides_parts.") \
    PARAM(FLAG, parts_carry_holes, 0, 0, 1, "", "A part that moves or turns carries the holes in it.") \
    PARAM(FLAG, holes_swallow_characters, 0, 0, 1, "", "A character falls into an opening that takes its footing.") \
    PARAM(FLAG, lightning_conducts, 1, 0, 1, "", "A strike runs through the water and metal that it meets.") \
    PARAM(FLOAT, current_damage, 30.0f, 0, 1000000, "", "Of a plain bolt's current. A chain's deals what its hop does.") \
    PARAM(FLOAT, current_duration, 1.0f, 0, 60, "s", "How long water and metal stay live.") \
    PARAM(FLOAT, wet_duration, 8.0f, 0, 3600, "s", "How long a thing stays wet after it leaves the water.")
/* clang-format on */

typedef struct gw_rule_params {
    uint32_t size;
    GW_RULE_PARAMS(GW_PARAM_FIELD)
} gw_rule_params;

#define GW_RULE_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_rule_params, GW_RULE_PARAMS)
GW_API const gw_param_table *gw_rule_params_table(void);

enum gw_preset {
    GW_PRESET_STATIC = 0, /**< The defaults: props and characters are in nobody's way. */
    GW_PRESET_DYNAMIC = 1 /**< Every rule is on but `jumps_avoid_fire`. New games start here. */
};

/** Fills in a set of rules. `preset` is a gw_preset. Set `rules->size` first. */
GW_API gw_result gw_rule_params_preset(uint32_t preset, gw_rule_params *rules, gw_error *error);

/** As gw_space_create. `navmesh` may be NULL, for a world with no characters. */
GW_API gw_result gw_world_create(const gw_level *level, const gw_navmesh *navmesh,
                                 const gw_config *config, const gw_allocator *allocator,
                                 gw_world **world, gw_error *error);
GW_API void gw_world_destroy(gw_world *world);

GW_API gw_space *gw_world_space(gw_world *world);
/* Each of these is NULL when the config's `systems` leaves it out. */
GW_API gw_fire_system *gw_world_fire(gw_world *world);
GW_API gw_lightning_system *gw_world_lightning(gw_world *world);
GW_API gw_jump_system *gw_world_jump(gw_world *world);
GW_API gw_hole_system *gw_world_hole(gw_world *world);
GW_API gw_grass_system *gw_world_grass(gw_world *world);

GW_API gw_result gw_world_set_rules(gw_world *world, const gw_rule_params *rules, gw_error *error);
/** Set `rules->size` first. */
GW_API gw_result gw_world_get_rules(const gw_world *world, gw_rule_params *rules, gw_error *error);

/**
 * The target that stands for a character or a body, to aim a bolt, set a team or tell who was hurt.
 * It follows its owner and goes with it. GW_ERROR_NOT_FOUND while the rule is off, or once the game
 * has removed that target. Before the owner's first tick this makes the target, so it is an input
 * that every peer must repeat. It has its owner's shape; see gw_target_attach.
 */
GW_API gw_result gw_world_character_target(gw_world *world, gw_character_id character,
                                           gw_target_id *target, gw_error *error);
GW_API gw_result gw_world_body_target(gw_world *world, gw_body_id body, gw_target_id *target,
                                      gw_error *error);

/** Runs exactly one tick. */
GW_API gw_result gw_world_step(gw_world *world, gw_error *error);

/** Lets `seconds` (at most 60) pass, and runs the ticks that fall due: perhaps none. */
GW_API gw_result gw_world_advance(gw_world *world, double seconds, gw_error *error);

/**
 * As gw_world_advance, but only sets `ticks` to how many fell due. For a host that has work between
 * ticks, such as inputs or rigid bodies, and calls gw_world_step that many times. Read the events
 * after each.
 */
GW_API gw_result gw_world_accumulate(gw_world *world, double seconds, uint32_t *ticks,
                                     gw_error *error);

/** The events of the last step, or of all ticks of the last advance, valid until the next. */
GW_API const gw_event *gw_world_events(const gw_world *world, uint32_t *count);

/** How many ticks have run. */
GW_API uint32_t gw_world_tick(const gw_world *world);

/** The share of a tick that has passed and not yet run, from 0 to 1. Draw calls take it. */
GW_API float gw_world_alpha(const gw_world *world);

/**
 * Writes a snapshot; `size` becomes its length in bytes, which changes from tick to tick.
 * docs/world.md gives the format.
 */
GW_API gw_result gw_world_save(const gw_world *world, uint8_t *buffer, uint32_t capacity,
                               uint32_t *size, gw_error *error);

/**
 * Goes back to a snapshot. The world must have the level, navmesh, tick rate, systems, shapes and
 * grass fields of the one that saved it. The handles of that time are alive again, and later ones
 * are given anew. On failure the state stays as it was: for that the world keeps a copy, and may
 * allocate. Either way, read the systems' events and the holes' orders before this call.
 */
GW_API gw_result gw_world_restore(gw_world *world, const uint8_t *snapshot, uint32_t size,
                                  gw_error *error);

/**
 * A hash of all that a snapshot holds but the game's user data. That includes a digest of every
 * event so far. It is equal on every machine that runs the same version of the library and had the
 * same inputs.
 */
GW_API uint64_t gw_world_hash(const gw_world *world);

/** Every parameter table of the core, for tools. NULL past the last. */
GW_API const gw_param_table *gw_param_table_at(uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
