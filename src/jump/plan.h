/* Choosing a landing and an arc. Nothing here changes the system. */
#ifndef GW_JUMP_PLAN_H
#define GW_JUMP_PLAN_H

#include "jump/system.h"

/* One question to the planner. */
typedef struct jump_query {
    const gw_jump_system *system;
    const actor *who;
    const gw_character_params *params;
    gw_stage_params stage;
    body shape;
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
flight gw_plan_fall(const gw_jump_system *system, gw_character_id id);

/* Finds the floor at `place->spot`, and the rule that forbids landing there, if any. */
uint32_t gw_judge_landing(const jump_query *query, footing *place);

bool gw_landing_is_barred(const gw_jump_system *system, gw_vec3 feet, float radius, float seconds);

#endif
