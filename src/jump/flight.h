/* A character in the air, on a planned arc. */
#ifndef GW_JUMP_FLIGHT_H
#define GW_JUMP_FLIGHT_H

#include "jump/plan.h"

/* Starts the plan's arc, and reports `event` with the character and the arc filled in. */
void gw_take_off(gw_jump_system *system, gw_character_id id, const flight *plan, gw_event event);

/* Starts a jump, and reports it as GW_EVENT_JUMP. */
void gw_start_jump(gw_jump_system *system, gw_character_id id, const flight *plan);

/* Bends the flight, plans it again or ends it in a fall, if the world has changed around it. */
void gw_review_flight(gw_jump_system *system, gw_character_id id);

void gw_step_flight(gw_jump_system *system, gw_character_id id);

#endif
