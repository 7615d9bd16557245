/*
 * One step of fire over the level. Each flame has a perch, a point a little way off its surface,
 * and a step is a route of clear segments from one perch to the next. No probe starts anywhere but
 * on that route: an origin further ahead may already be beyond a thin wall.
 */
#ifndef GW_FIRE_WALK_H
#define GW_FIRE_WALK_H

#include "fire/probe.h"

#include <groundwork/fire.h>

#define ROUTE_POINTS 7u
/* A surface whose normal rises at least this much is ground; the rest is wall or ceiling. */
#define GROUND_UP 0.5f

typedef struct fire_walker {
    fire_probe probe;
    const float *flammability;
    float length; /* Of a step. */
    float rise;   /* Of a perch above its surface. */
    float step_height;
    float lowest_up; /* The least y of a normal that burns. */
    float lift;      /* Of the flame that the next step ends in. */
} fire_walker;

/* Where steps start from, and what the steps from there have learnt. */
typedef struct fire_stance {
    gw_vec3 perch, normal;
    bool knows_headroom;
    float headroom;      /* Clear distance above the perch. */
    gw_vec3 tall_normal; /* With `tall_height`, a plane that was too tall to step over; or zero. */
    float tall_height;
} fire_stance;

typedef struct fire_step {
    gw_vec3 route[ROUTE_POINTS]; /* After the old perch, up to and with the new one. */
    uint32_t route_count;
    gw_vec3 foot;  /* On the surface. */
    gw_vec3 drawn; /* Where the flame stands, in sight of the new perch. */
    gw_vec3 normal;
    float flammability;
    gw_part_id part;

    gw_vec3 ahead;      /* The point over the goal that the step made for. */
    probe_hit obstacle; /* After STEP_BLOCKED: what stood between the perch and `ahead`. */
} fire_step;

typedef enum step_outcome {
    STEP_LANDED,
    STEP_BLOCKED, /* gw_walk_onto and gw_walk_short may follow. */
    STEP_VOID,    /* There is no ground; gw_walk_round may follow. */
    STEP_BARREN   /* The ground does not burn. */
} step_outcome;

fire_walker gw_walker(const gw_space *space, const float *flammability,
                      const gw_fire_params *params, gw_vec3 near);

/* From a clear point near an impact to the surface that burns first. `hint` may be zero. */
bool gw_walk_start(fire_walker *walker, gw_vec3 start, gw_vec3 hint, float search_radius,
                   fire_step *step);

/* To the ground within a step's height of `goal`, a point in the plane of the stance's surface. */
step_outcome gw_walk_ahead(fire_walker *walker, fire_stance *from, gw_vec3 goal, fire_step *step);

/* Onto the obstacle itself. */
bool gw_walk_onto(fire_walker *walker, const fire_stance *from, fire_step *step);

/* To the ground just before the obstacle. */
bool gw_walk_short(fire_walker *walker, const fire_stance *from, fire_step *step);

/* Round the edge that the step ran off: onto a wall's top, a cliff's face or a sheet's back. */
bool gw_walk_round(fire_walker *walker, const fire_stance *from, fire_step *step);

/* A heading on one surface, tilted by the shortest rotation onto another. */
gw_vec3 gw_walk_turn(gw_vec3 heading, gw_vec3 old_normal, gw_vec3 new_normal);

static inline bool walker_burns_on(const fire_walker *walker, gw_vec3 normal)
{
    return normal.y >= walker->lowest_up;
}

static inline gw_vec3 step_perch(const fire_step *step)
{
    return step->route[step->route_count - 1];
}

#endif
