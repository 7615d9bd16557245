/* Choosing a landing and an arc for a press. Nothing here changes the system. */
#ifndef GW_JUMP_PLAN_H
#define GW_JUMP_PLAN_H

#include "jump/system.h"

/* One question to the planner. */
typedef struct jump_query {
    walker who;
    const character_record *record;
    const character_footings *footings;
    gw_stage_params stage;
    gw_vec3 from;
    gw_vec3 aim;
} jump_query;

typedef struct flight {
    uint32_t outcome; /* A gw_jump_outcome. */
    uint32_t reason;  /* A gw_jump_reason. */
    uint32_t stage;
    gw_vec3 aim;
    gw_arc arc;
    footing landing;
    bool is_hop;
} flight;

static inline float shortfall_of(const flight *plan)
{
    return plan->outcome == GW_JUMP_REFUSED ? 0 : v3_distance(plan->arc.to, plan->aim);
}

/* The nearest within a radius is also the nearest within a wider one, so one search does both. */
static inline float search_reach(const jump_query *query)
{
    return max_f(query->stage.search_radius, query->stage.wide_search_radius);
}

/* A query from where the character is, aimed ahead. */
jump_query gw_jump_query(const gw_jump_system *system, gw_character_id id, uint32_t stage);

/* The stage that a press would start now, and why it cannot if it cannot. */
uint32_t gw_next_stage(const gw_jump_system *system, gw_character_id id, uint32_t *reason);

/* What a press does. `aim` may be NULL, for ahead. */
flight gw_plan_press(const gw_jump_system *system, gw_character_id id, const gw_vec3 *aim);
flight gw_plan_jump(jump_query *query);

/* Another way down for a flight that can no longer finish. */
flight gw_plan_again(const gw_jump_system *system, gw_character_id id);

/* A drop from the ledge that the character is walking into. */
flight gw_plan_step_down(const gw_jump_system *system, gw_character_id id);

/* landing.c */

/* The rule that forbids a jump from `home` to another island, if any. `home` may be NULL. */
uint32_t gw_judge_island(const gw_character_params *params, const nav_island *home,
                         const nav_island *island);

/* Finds the floor of a place on the navmesh, and the rule that forbids landing there, if any. */
uint32_t gw_judge_landing(const jump_query *query, footing *place);

bool gw_landing_is_barred(const gw_jump_system *system, gw_vec3 feet, float radius, float seconds);

/* Where the feet come down on a place after a flight of `seconds` more. */
gw_vec3 gw_landing_point(const walker *who, const footing *place, float seconds);

/* As gw_arc_is_clear, but a part that carries the landing is swept in its own moving frame. */
bool gw_flight_is_clear(const walker *who, const gw_arc *arc, const footing *landing, float share);

/* The place on a part that will be nearest the aim when a flight gets there, for one who rides. */
bool gw_find_landing_on_part(const jump_query *query, footing *place, float *miss);

#endif
