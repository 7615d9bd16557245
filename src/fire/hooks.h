/* What the world needs of the fire beyond its public API. These trust their input. */
#ifndef GW_FIRE_HOOKS_H
#define GW_FIRE_HOOKS_H

#include "base/stream.h"

#include <groundwork/fire.h>

void gw_fire_save(const gw_fire_system *system, gw_writer *writer);
void gw_fire_load(gw_fire_system *system, gw_reader *reader);

/* An opening in the ground: an upright cylinder that takes flames and that fire does not cross. */
typedef struct gw_fire_gap {
    gw_vec3 center;
    float radius;
    float height; /* How far above and below its centre it acts. */
} gw_fire_gap;

/* Replaces the gaps, of which there may be `max_holes`. They stay until replaced, and are saved. */
void gw_fire_set_gaps(gw_fire_system *system, const gw_fire_gap *gaps, uint32_t gap_count);

/*
 * Takes one step from a burning flame along `direction` (any length; it is laid into the surface)
 * and puts a flame on the ground there, which the next step lights for `seconds` (at most 600).
 * False if the flame does not burn, or the step is blocked, meets a gap, finds no ground that
 * burns, or ends within 0.75 steps of a flame that burns or waits to. It ignores the budget.
 */
bool gw_fire_extend(gw_fire_system *system, gw_fire_id fire, uint32_t flame, gw_vec3 direction,
                    float seconds);

/* The length of a fire's step, or 0 when it is gone. */
float gw_fire_step_length(const gw_fire_system *system, gw_fire_id fire);

/* As gw_fire_ignite, for a fire of one flame that burns for `params->duration`. */
gw_result gw_fire_ignite_one(gw_fire_system *system, const gw_fire_params *params, gw_vec3 position,
                             gw_fire_id *fire, gw_error *error);

/* Whether gw_fire_forecast_point would find flames. */
bool gw_fire_threatens(const gw_fire_system *system, gw_vec3 point, float radius, float seconds);

#endif
