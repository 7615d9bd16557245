/**
 * What is dangerous, or soon will be: one call for a bot or a warning on screen. Also the current
 * that lightning sends through water and metal, under the world's rule `lightning_conducts`.
 *
 *     gw_world_find_hazards(world, &around_bot, 3.0f, its_team, hazards, capacity, &count, &error);
 *
 * It is never late: unless the game acts or something moves, a target takes no damage before the
 * `delay` of a hazard that overlaps it. It may be early.
 */
#ifndef GROUNDWORK_HAZARDS_H
#define GROUNDWORK_HAZARDS_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

enum gw_hazard_kind {
    GW_HAZARD_FIRE =
        0, /**< Flames on the ground. `source` is the fire, or 0 where fire may yet spread. */
    GW_HAZARD_BURNING = 1, /**< A thing that burns, or will catch: see `thing`. */
    GW_HAZARD_CURRENT =
        2,              /**< Live water or metal. `source` is the chain, or 0 for a plain bolt. */
    GW_HAZARD_HOLE = 3, /**< An opening. `source` is the hole. */
    GW_HAZARD_CHAIN = 4 /**< A hop that is yet to strike `thing`. `source` is the chain. */
};

typedef struct gw_hazard {
    uint32_t kind; /**< A gw_hazard_kind. */
    uint32_t source;
    gw_thing thing;
    gw_box bounds;  /**< Around all that it harms. */
    float delay;    /**< Seconds until it may first do so; 0 for now. */
    uint32_t teams; /**< Those that it harms. */
    uint32_t reserved[4];
} gw_hazard;

/**
 * The hazards to `teams` that overlap `box` now or within `seconds` (at most 3600), soonest first.
 * It changes no state, but works in the world's memory, so it is not for many threads at once.
 */
GW_API gw_result gw_world_find_hazards(gw_world *world, const gw_box *box, float seconds,
                                       uint32_t teams, gw_hazard *hazards, uint32_t capacity,
                                       uint32_t *count, gw_error *error);

/**
 * The arcs that play over live water and metal, as one ribbon that faces `eye`. Draw it together
 * with that of gw_lightning_draw_mesh. It keeps to the lightning system's flash limit.
 */
GW_API gw_result gw_world_draw_arcs(const gw_world *world, float alpha, gw_vec3 eye,
                                    gw_ribbon_vertex *vertices, uint32_t capacity, uint32_t *count,
                                    gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
