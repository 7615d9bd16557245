/**
 * Lightning: bolts that follow their ends, and chains that leap from target to target.
 *
 *     gw_lightning_system_create(space, &lightning, &error);
 *     gw_bolt_end caster = {.target = wizard};
 *     gw_lightning_chain(lightning, NULL, NULL, &caster, 0, &chain, &error);
 *
 *     gw_lightning_step(lightning, &error);
 *     const gw_event *events = gw_lightning_events(lightning, &count);
 *
 *     gw_lightning_draw_mesh(lightning, alpha, eye, vertices, capacity, &count, &error);
 *
 * A bolt itself deals no damage. That is a chain's, so a single hit is a chain of one hop. In a
 * world, a bolt also lights fires and starts currents, unless it is `harmless`. bolt.h
 * has a bolt's parameters and its guarantee, and makes one with no system.
 */
#ifndef GROUNDWORK_LIGHTNING_H
#define GROUNDWORK_LIGHTNING_H

#include "bolt.h"
#include "events.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A chain ends after this many hits, forks included. */
#define GW_MAX_CHAIN_HITS 256u

typedef struct gw_lightning_system gw_lightning_system;
typedef uint32_t gw_bolt_id;
typedef uint32_t gw_chain_id;

/** Whether a chain strikes a target again. It never strikes one twice in a hop, or its caster. */
enum gw_chain_restrike {
    GW_RESTRIKE_NEVER = 0,
    GW_RESTRIKE_LAST_RESORT = 1, /**< When no fresh target is in reach. */
    GW_RESTRIKE_FREELY = 2       /**< Whenever it is the nearest. */
};

/** Why a cast struck nobody. */
enum gw_chain_miss {
    GW_MISS_NO_TARGET =
        0, /**< None was in reach, or the chosen one is gone or may not be struck. */
    GW_MISS_OUT_OF_RANGE = 1, /**< The chosen target is too far away. */
    GW_MISS_BLOCKED = 2 /**< Something hides the chosen target. A bolt flies, and ends on that. */
};

/* clang-format off */
#define GW_CHAIN_PARAMS(PARAM) \
    PARAM(FLOAT, range, 12.0f, 0.01f, 1000, "m", "The longest hop, from centre to centre.") \
    PARAM(UINT, hops, 5, 1, 256, "", "Targets struck one after another, the first included.") \
    PARAM(FLOAT, hop_delay, 0.25f, 0, 60, "s", "From one hop to the next. The first is at once.") \
    PARAM(FLOAT, damage, 40.0f, 0, 1000000, "", "To the first target.") \
    PARAM(FLOAT, falloff, 0.7f, 0, 1, "", "The share of its damage that it keeps at each hop.") \
    PARAM(UINT, forks, 1, 1, 16, "", "How many targets it goes on to from each that it strikes.") \
    PARAM(ENUM, restrike, 0, 0, 2, "never|last_resort|freely", "Whether it strikes a target again.") \
    PARAM(MASK, teams, 4294967295u, 0, 4294967295.0, "", "It strikes targets whose team shares a bit with this.")

#define GW_LIGHTNING_SYSTEM_PARAMS(PARAM) \
    PARAM(FLOAT, flash_limit, 0.0f, 0, 60, "Hz", "All bolts together flash less often than this. 0 is no limit.")
/* clang-format on */

typedef struct gw_chain_params {
    uint32_t size;
    GW_CHAIN_PARAMS(GW_PARAM_FIELD)
} gw_chain_params;

#define GW_CHAIN_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_chain_params, GW_CHAIN_PARAMS)
GW_API const gw_param_table *gw_chain_params_table(void);

/**
 * Under a flash limit, all bolts change shape and brighten together, on one beat. A new bolt is a
 * faint thread that casts no light until the next beat.
 *
 * These settings are the player's own and change only what is drawn. No snapshot or hash holds
 * them, so the players of one networked game may each have theirs.
 */
typedef struct gw_lightning_system_params {
    uint32_t size;
    GW_LIGHTNING_SYSTEM_PARAMS(GW_PARAM_FIELD)
} gw_lightning_system_params;

#define GW_LIGHTNING_SYSTEM_PARAMS_DEFAULT \
    GW_PARAMS_DEFAULT(gw_lightning_system_params, GW_LIGHTNING_SYSTEM_PARAMS)
GW_API const gw_param_table *gw_lightning_system_params_table(void);

/** A place, or a target to follow. When the target goes, the end stays where it last was. */
typedef struct gw_bolt_end {
    gw_vec3 position;    /**< In the world; with a target, the offset from its centre. */
    gw_target_id target; /**< 0 for none. */
} gw_bolt_end;

/** One strike of a chain, as a preview gives it. */
typedef struct gw_chain_hit {
    gw_target_id target;
    uint32_t hop; /**< From 0. */
    float damage;
    gw_vec3 from;     /**< Where the bolt would start. */
    gw_vec3 position; /**< The target's. */
    uint32_t reserved[3];
} gw_chain_hit;

/** A point light of a bolt's flash. */
typedef struct gw_bolt_light {
    gw_vec3 position;
    float radius;  /**< Where it has faded to nothing, in metres. */
    gw_vec3 color; /**< Linear, times its strength now. */
    gw_bolt_id bolt;
} gw_bolt_light;

GW_API gw_result gw_lightning_system_create(const gw_space *space, gw_lightning_system **system,
                                            gw_error *error);
GW_API void gw_lightning_system_destroy(gw_lightning_system *system);

GW_API gw_result gw_lightning_system_set_params(gw_lightning_system *system,
                                                const gw_lightning_system_params *params,
                                                gw_error *error);
/** Set `params->size` first. */
GW_API gw_result gw_lightning_system_get_params(const gw_lightning_system *system,
                                                gw_lightning_system_params *params,
                                                gw_error *error);

/** Starts a bolt. The next step reports GW_EVENT_BOLT. `bolt` may be NULL. */
GW_API gw_result gw_lightning_bolt(gw_lightning_system *system, const gw_bolt_params *params,
                                   const gw_bolt_end *from, const gw_bolt_end *to, gw_bolt_id *bolt,
                                   gw_error *error);
/** Ends a bolt at once. One with a `duration` also ends by itself, and its handle goes stale. */
GW_API gw_result gw_lightning_remove_bolt(gw_lightning_system *system, gw_bolt_id bolt,
                                          gw_error *error);

/** The bolt moves there in the next step. An end that is NULL stays as it is. */
GW_API gw_result gw_lightning_set_ends(gw_lightning_system *system, gw_bolt_id bolt,
                                       const gw_bolt_end *from, const gw_bolt_end *to,
                                       gw_error *error);

/** Of one bolt. The system's own are gw_lightning_system_set_params. */
GW_API gw_result gw_lightning_set_params(gw_lightning_system *system, gw_bolt_id bolt,
                                         const gw_bolt_params *params, gw_error *error);
/** Set `params->size` first. */
GW_API gw_result gw_lightning_get_params(const gw_lightning_system *system, gw_bolt_id bolt,
                                         gw_bolt_params *params, gw_error *error);

/**
 * Starts a chain. It strikes `first`, or with 0 the nearest target, and then at each hop the
 * nearest from the one before; of two as near, the lower handle. Every target, `first` too, must be
 * in range, in sight and on one of `teams` at that moment, or the chain ends there. `from->target`
 * is the caster.
 *
 * Each hit reports GW_EVENT_CHAIN_HIT, GW_EVENT_DAMAGE and the GW_EVENT_BOLT of a bolt made with
 * `bolt_params`, whose `duration` may not be 0. A cast that strikes nobody reports
 * GW_EVENT_CHAIN_MISSED. `chain` may be NULL.
 */
GW_API gw_result gw_lightning_chain(gw_lightning_system *system, const gw_chain_params *params,
                                    const gw_bolt_params *bolt_params, const gw_bolt_end *from,
                                    gw_target_id first, gw_chain_id *chain, gw_error *error);

/** It hops no further. The bolts that it has made run their time. */
GW_API gw_result gw_lightning_remove_chain(gw_lightning_system *system, gw_chain_id chain,
                                           gw_error *error);

/**
 * Keeps 64 bits of the game's own, as gw_thing_set_user_data does. A chain's bolts start with the
 * chain's.
 */
GW_API gw_result gw_bolt_set_user_data(gw_lightning_system *system, gw_bolt_id bolt,
                                       uint64_t user_data, gw_error *error);
GW_API gw_result gw_bolt_get_user_data(const gw_lightning_system *system, gw_bolt_id bolt,
                                       uint64_t *user_data, gw_error *error);
GW_API gw_result gw_chain_set_user_data(gw_lightning_system *system, gw_chain_id chain,
                                        uint64_t user_data, gw_error *error);
GW_API gw_result gw_chain_get_user_data(const gw_lightning_system *system, gw_chain_id chain,
                                        uint64_t *user_data, gw_error *error);

/** Whom that chain would strike, in order, if nothing moved. */
GW_API gw_result gw_lightning_preview(const gw_lightning_system *system,
                                      const gw_chain_params *params, const gw_bolt_end *from,
                                      gw_target_id first, gw_chain_hit *hits, uint32_t capacity,
                                      uint32_t *count, gw_error *error);

/** Runs one tick. */
GW_API gw_result gw_lightning_step(gw_lightning_system *system, gw_error *error);

/** The events of the last step, valid until the next. */
GW_API const gw_event *gw_lightning_events(const gw_lightning_system *system, uint32_t *count);

/**
 * One bolt as it is drawn. Even the shortest outlives the step that reports it, and an `alpha` of 0
 * then gives its first shape, between the event's two points.
 */
GW_API gw_result gw_lightning_draw_shape(const gw_lightning_system *system, gw_bolt_id bolt,
                                         float alpha, gw_bolt_point *points, uint32_t capacity,
                                         uint32_t *count, gw_error *error);

/** All bolts as one ribbon that faces `eye`. Counting costs nearly as much as building. */
GW_API gw_result gw_lightning_draw_mesh(const gw_lightning_system *system, float alpha, gw_vec3 eye,
                                        gw_ribbon_vertex *vertices, uint32_t capacity,
                                        uint32_t *count, gw_error *error);

/** The flashes on the surroundings: two lights for each bolt that casts any. */
GW_API gw_result gw_lightning_draw_lights(const gw_lightning_system *system, float alpha,
                                          gw_bolt_light *lights, uint32_t capacity, uint32_t *count,
                                          gw_error *error);

/** Each bolt's straight line, red where a wall cuts it off, and the path of each running chain. */
GW_API gw_result gw_lightning_debug_lines(const gw_lightning_system *system, gw_debug_line *lines,
                                          uint32_t capacity, uint32_t *count, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
