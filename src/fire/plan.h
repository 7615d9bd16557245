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

#define WIND_BIAS 0.05f /* For each m/s. */
#define MOST_BIAS 0.75f

enum node_flag {
    NODE_DONE = 1,      /* A flood has spread from it; a spoke has ended. */
    NODE_HEMMED = 2,    /* It stands by an obstacle. */
    NODE_TURNED = 4,    /* It did not come over open ground, so what lies behind it is unknown. */
    NODE_CLIMBS = 8,    /* It is on a wall that the flood met from below, */
    NODE_DESCENDS = 16, /* or on one that it met from above. */
    NODE_NARROW = 32,   /* It is in a way that ordinary steps may miss. */
    NODE_OLD = 64 /* It stands for a flame from before the plan was reopened; `cost` is its ring. */
};

/* A place that a flood has reached, or the head of a spoke. */
typedef struct plan_node {
    gw_vec3 spot; /* On the surface, without the jitter. */
    gw_vec3 normal;
    gw_vec3 hover;
    gw_vec3 heading;
    float cost;         /* Distance from the impact, in steps on ordinary ground; a spoke's ring. */
    float ahead, aside; /* The straight way here from the last corner, in steps, along `heading`. */
    float ground_y;     /* Of the last ground on the way here. */
    float flammability;
    uint32_t waypoint;
    uint32_t flame; /* The last of this fire on the way here, or GW_NO_INDEX. */
    uint32_t flags;
    uint32_t source; /* The node that it was reached from, or a spoke's own number. */
} plan_node;

typedef struct plan_state {
    gw_fire_id fire; /* 0 between fires. */
    uint32_t steps;  /* Tried so far; it seeds the jitter and is the spokes' cursor. */
    uint32_t delay;  /* Moments by which the fire has waited for the budget. */
    float supply;    /* Left to a flood, in flames on ordinary ground. */
} plan_state;

/* A node from which a step failed for a reason that a change to the level could remove. */
struct fire_stall {
    plan_node node;
    gw_fire_id fire;
    uint32_t until;        /* The moment at which the fire has been and gone. */
    uint32_t signature[2]; /* Of the things around it. */
    uint32_t is_open;      /* It waits for the planner to go on from it. */
    /* For a spoke that went onto an obstacle: where it aimed, and its next waypoint. */
    gw_vec3 ahead;
    uint32_t detour; /* GW_NO_INDEX for none. */
};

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
    surface_walker walker;
    gw_vec3 drift; /* Of the throw and the wind together. */
    bool full;     /* There is no room for more flames. */
} planning;

/* A walker that takes the steps of a fire with these parameters. */
surface_walker gw_flame_walker(const gw_fire_system *system, const gw_fire_params *params,
                               gw_vec3 near);

planning gw_planning(gw_fire_system *system, gw_fire_id id);

/* Draws a flame's jitter: sets the walker's lift, and returns the offset along the surface. */
gw_vec3 gw_plan_jitter(planning *plan, uint32_t key, const gw_vec3 *heading, const gw_vec3 *normal);

/* How much faster than usual fire runs along `heading`, by throw, wind and slope. */
float gw_plan_pace(const planning *plan, gw_vec3 heading);

/* As gw_step_is_open, and quick where there are no gaps and no water. */
static inline bool plan_allows(const planning *plan, gw_vec3 hover, const surface_step *step)
{
    const gw_fire_system *system = plan->system;
    return (!system->gap_count && system->wet_until <= system->tick) ||
           gw_step_is_open(system, hover, step);
}

/* Moves `node` to the end of a step and stores the route. False when there is no room. */
bool gw_plan_advance(planning *plan, plan_node *node, const surface_step *step);

/* Gives the node that was just advanced a flame of ring `ring`, or feeds one that is there. */
void gw_plan_flame(planning *plan, plan_node *node, const surface_step *step, float ring);

/* `begin` takes the node at the impact. `next` does one piece, and returns false at the end. */
void gw_flood_begin(planning *plan, plan_node *root, const surface_step *step);
/* Sorts the nodes again, after a restore. */
void gw_flood_resume(planning *plan);
/* Makes nodes of the fire's flames, before its stalls are added. */
void gw_flood_reopen(planning *plan);
void gw_flood_add_stall(planning *plan, const fire_stall *stall);
bool gw_flood_next(planning *plan);
void gw_spokes_begin(planning *plan, const plan_node *root);
void gw_spokes_add_stall(planning *plan, const fire_stall *stall);
bool gw_spokes_next(planning *plan);

/* Records a stall at a node whose next flame would be of ring `ring`. NULL when there is no room.
 */
fire_stall *gw_stall_add(planning *plan, const plan_node *node, float ring);
/* Sets the planner to go on from the fire's open stalls. False when it has none. */
bool gw_stalls_resume(planning *plan);

#endif
