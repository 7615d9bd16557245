/**
 * Characters that find their own way, and the same planning for a game's own controller.
 *
 *     gw_character_go(system, enemy, NULL, hero_feet, &error);
 *     ... gw_jump_step ... until GW_EVENT_ARRIVED or GW_EVENT_NO_ROUTE.
 *
 * A route walks over the navmesh and jumps along links. A link is a jump of one stage or two whose
 * whole arc is proved clear for one body and one jump table. There is nothing to bake: links are
 * found when a route first comes near them, kept, and found again where tiles come or go.
 *
 * Calls that take `body`, `first` and `second` need no character. `first` and `second` are the
 * first two rows of the jump table, and NULL gives the usual row. A stage reaches as far as its
 * `distance`, which counts a rise but not a drop. The body's `stage_count` may allow fewer stages.
 */
#ifndef GROUNDWORK_ROUTES_H
#define GROUNDWORK_ROUTES_H

#include "jump.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The most that an area may cost, as a multiple of ordinary ground. */
#define GW_MAX_AREA_COST 1000.0f

/* clang-format off */
#define GW_ROUTE_PARAMS(PARAM) \
    PARAM(FLOAT, speed, 4.0f, 0.01f, 200, "m/s", "Of walking.") \
    PARAM(FLAG, jumps, 1, 0, 1, "", "Off, the route is all on foot.") \
    PARAM(FLOAT, jump_cost, 3.0f, 0, 10000, "m", "Added to a route's length for each stage that it jumps.") \
    PARAM(UINT, budget, 8192, 16, 1048576, "", "Places that one search may hold. A search that runs out gives a partial route.") \
    PARAM(FLOAT, goal_radius, 1.0f, 0.01f, 100, "m", "A route that ends this near its goal has reached it.") \
    PARAM(FLAG, avoids_fire, 1, 0, 1, "", "In a world, keep out of flames and of where they soon will be.") \
    PARAM(FLAG, avoids_current, 1, 0, 1, "", "In a world, keep off live water and metal.") \
    PARAM(FLAG, avoids_holes, 1, 0, 1, "", "In a world, keep out of openings.") \
    PARAM(MASK, team, 0xFFFFFFFFu, 0, 4294967295.0, "", "Current and burning things are avoided only if they harm one of these teams.") \
    PARAM(FLAG, checks_floor, 0, 0, 1, "", "Look for floors that have gone from under the navmesh. A character that meets one turns this on.") \
    PARAM(FLAG, keeps_apart, 1, 0, 1, "", "Steer around other characters, and do not stop inside one.") \
    PARAM(FLOAT, patience, 0.5f, 0, 3600, "s", "How long it waits at a dead end for a way to open.")
/* clang-format on */

typedef struct gw_route_params {
    uint32_t size;
    GW_ROUTE_PARAMS(GW_PARAM_FIELD)
} gw_route_params;

#define GW_ROUTE_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_route_params, GW_ROUTE_PARAMS)
GW_API const gw_param_table *gw_route_params_table(void);

/** A proved jump, in one direction. Positions are the feet. */
typedef struct gw_link {
    gw_vec3 from, to;
    uint32_t stage_count; /**< 1 or 2, or 0 when there is no such jump. */
    uint32_t reason;      /**< A gw_jump_reason. It says why there is none. */
    gw_arc first;         /**< With two stages it ends in the air, after a whole number of ticks. */
    gw_arc second;        /**< All zeros with one stage. */
    uint32_t reserved[4];
} gw_link;

enum gw_route_outcome {
    GW_ROUTE_NONE = 0,     /**< There is no navmesh within `snap_distance` of the start. */
    GW_ROUTE_COMPLETE = 1, /**< It ends within `goal_radius` of the goal. */
    GW_ROUTE_NEAREST = 2,  /**< There is no way. It ends as near the goal as one can get. */
    GW_ROUTE_PARTIAL = 3   /**< The budget ran out. Search again from its end. */
};

typedef struct gw_route_info {
    uint32_t outcome;    /**< A gw_route_outcome. */
    gw_vec3 end;         /**< Its last point. */
    float length;        /**< In metres, with each jump as a straight line. */
    uint32_t link_count; /**< How many times it leaves the ground. */
    uint32_t searched;   /**< How much of the budget it took. */
    uint32_t reserved[5];
} gw_route_info;

/** A corner of a route. Its height is the navmesh's, or at each end of a jump the floor's. */
typedef struct gw_route_point {
    gw_vec3 position;
    /** The stages of the jump that ends here, or 0 when one walks here. gw_jump_plan_between gives
     *  that jump's arcs, from the point before. */
    uint32_t stage_count;
} gw_route_point;

/**
 * Sends a character to `goal`, replacing any earlier order. It plans again when the world changes
 * across its way. Where there is no way it goes as near as it can. The order ends in
 * GW_EVENT_ARRIVED or GW_EVENT_NO_ROUTE, unless gw_character_stop, gw_character_set_velocity or
 * another order ends it first. To chase, call this whenever the quarry has moved. The call may
 * allocate; the ticks that follow do not. `params` may be NULL.
 */
GW_API gw_result gw_character_go(gw_jump_system *system, gw_character_id character,
                                 const gw_route_params *params, gw_vec3 goal, gw_error *error);

/** Ends its order, with no event, and its walking. A jump that is under way still lands. */
GW_API gw_result gw_character_stop(gw_jump_system *system, gw_character_id character,
                                   gw_error *error);

/** The corners that it has planned and not yet reached: none without an order. */
GW_API gw_result gw_character_get_route(const gw_jump_system *system, gw_character_id character,
                                        gw_route_point *points, uint32_t capacity, uint32_t *count,
                                        gw_error *error);

/** A metre of `area` counts as `cost` metres in every route: from 1, as at first. */
GW_API gw_result gw_jump_set_area_cost(gw_jump_system *system, uint32_t area, float cost,
                                       gw_error *error);
GW_API gw_result gw_jump_get_area_cost(const gw_jump_system *system, uint32_t area, float *cost,
                                       gw_error *error);

/**
 * The jump that lands exactly on `to`, in one stage if that is enough. It needs no navmesh, but
 * there must be a floor at `to`. `body`, `first` and `second` may be NULL.
 */
GW_API gw_result gw_jump_plan_between(const gw_jump_system *system, const gw_character_params *body,
                                      const gw_stage_params *first, const gw_stage_params *second,
                                      gw_vec3 from, gw_vec3 to, gw_link *link, gw_error *error);

/**
 * Sweeps a body along any arc. `clear` is 0 or 1: whether it touches nothing that stops walkers.
 * `body` may be NULL.
 */
GW_API gw_result gw_jump_check_arc(const gw_jump_system *system, const gw_character_params *body,
                                   const gw_arc *arc, uint32_t *clear, gw_error *error);

/**
 * The links that take off inside `region`, or everywhere, and that nothing blocks now. Call it
 * while a level loads, even just to count, and no tick will have to find them. It changes no
 * state. `body`, `first`, `second` and `region` may be NULL.
 */
GW_API gw_result gw_jump_find_links(gw_jump_system *system, const gw_character_params *body,
                                    const gw_stage_params *first, const gw_stage_params *second,
                                    const gw_box *region, gw_link *links, uint32_t capacity,
                                    uint32_t *count, gw_error *error);

/**
 * Searches for a route, whose corners gw_jump_get_route then gives. It changes no state. `body`,
 * `first`, `second` and `params` may be NULL.
 */
GW_API gw_result gw_jump_find_route(gw_jump_system *system, const gw_character_params *body,
                                    const gw_stage_params *first, const gw_stage_params *second,
                                    const gw_route_params *params, gw_vec3 from, gw_vec3 goal,
                                    gw_route_info *info, gw_error *error);

/** The corners of the last gw_jump_find_route, from its start. A step or a restore forgets them. */
GW_API gw_result gw_jump_get_route(const gw_jump_system *system, gw_route_point *points,
                                   uint32_t capacity, uint32_t *count, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
