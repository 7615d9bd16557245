/* The planner works on one fire at a time, in small pieces, so that it can stop at the budget. */
#ifndef GW_FIRE_PLAN_H
#define GW_FIRE_PLAN_H

#include "base/random.h"
#include "fire/places.h"
#include "fire/system.h"

#define MAX_RINGS 50u
#define MAX_COST (8u * MAX_RINGS)
#define BUCKETS_A_STEP 4u
#define PLAN_BUCKETS ((MAX_COST + 1) * BUCKETS_A_STEP)

enum node_flag {
    NODE_DONE = 1,     /* A flood has spread from it; a spoke has ended. */
    NODE_HEMMED = 2,   /* It stands by an obstacle. */
    NODE_TURNED = 4,   /* It did not come over open ground, so what lies behind it is unknown. */
    NODE_CLIMBS = 8,   /* It is on a wall that the flood met from below, */
    NODE_DESCENDS = 16 /* or on one that it met from above. */
};

/* A place that a flood has reached, or the head of a spoke. */
typedef struct plan_node {
    gw_vec3 spot; /* On the surface, without the jitter. */
    gw_vec3 normal;
    gw_vec3 perch;
    gw_vec3 heading;
    float cost;         /* Distance from the impact, in steps on ordinary ground. */
    float ahead, aside; /* The straight way here from the last corner, in steps, along `heading`. */
    float ground_y;     /* Of the last ground on the way here. */
    float flammability;
    uint32_t waypoint;
    uint32_t flame; /* The last of this fire on the way here, or GW_NO_INDEX. */
    uint32_t flags;
    uint32_t source; /* In a flood, the node that it was reached from. */
} plan_node;

typedef struct plan_state {
    gw_fire_id fire; /* 0 between fires. */
    uint32_t steps;  /* Tried so far; it seeds the jitter and is the spokes' cursor. */
    uint32_t delay;  /* Moments by which the fire has waited for the budget. */
    float fuel;      /* Left to a flood, in flames on ordinary ground. */
} plan_state;

struct fire_planner {
    plan_state state;
    uint32_t node_count;
    plan_node nodes[GW_MAX_FIRE_FLAMES];

    /* The rest follows from the state above. Buckets number nodes from 1, with 0 for none. */

    uint32_t lowest_bucket;
    uint16_t bucket_first[PLAN_BUCKETS], bucket_last[PLAN_BUCKETS];
    uint16_t next_in_bucket[GW_MAX_FIRE_FLAMES + 1];
    place_grid places;
};

/* What a stretch of planning has at hand. */
typedef struct planning {
    gw_fire_system *system;
    fire_planner *planner;
    gw_fire_id id;
    fire_record *fire;
    const gw_fire_params *params;
    fire_walker walker;
    gw_vec3 drift; /* Of the throw and the wind together. */
    bool full;     /* There is no room for more flames. */
} planning;

planning gw_planning(gw_fire_system *system, gw_fire_id id);

/* Draws a flame's jitter: sets the walker's lift, and returns the offset along the surface. */
gw_vec3 gw_plan_jitter(planning *plan, uint32_t key, const gw_vec3 *heading, const gw_vec3 *normal);

/* How much faster than usual fire runs along `heading`, by throw, wind and slope. */
float gw_plan_pace(const planning *plan, gw_vec3 heading);

/* Whether a step from `perch` keeps out of the gaps. */
bool gw_plan_avoids_gaps(const planning *plan, gw_vec3 perch, const fire_step *step);

/* Moves `node` to the end of a step and stores the route. False when there is no room. */
bool gw_plan_advance(planning *plan, plan_node *node, const fire_step *step);

/* Gives the node that was just advanced a flame of ring `ring`, or feeds one that is there. */
void gw_plan_flame(planning *plan, plan_node *node, const fire_step *step, float ring);

/* `begin` takes the node at the impact. `next` does one piece, and returns false at the end. */
void gw_flood_begin(planning *plan, plan_node *root, const fire_step *step);
/* Sorts the nodes again, after a restore. */
void gw_flood_resume(planning *plan);
bool gw_flood_next(planning *plan);
void gw_spokes_begin(planning *plan, const plan_node *root);
bool gw_spokes_next(planning *plan);

#endif
