/* What the two halves of the flood share. */
#ifndef GW_FIRE_FLOOD_H
#define GW_FIRE_FLOOD_H

#include "fire/plan.h"

/* How near, in steps, a new place may come to an old one on the same surface, or on another. */
#define SPACING 0.75f
#define EDGE_SPACING 0.6f
#define CORNER_SPACING 0.3f

/* One attempt at spreading from a place. */
typedef struct attempt {
    planning *plan;
    plan_node *parent;
    fire_stance stance;
    gw_vec3 heading;
    float turn[2];       /* Cosine and sine, from the parent's heading to this one. */
    gw_vec3 wall_normal; /* Of the last upright obstacle met from here, */
    float wall_distance; /* if this is not 0. */
    fire_step step;
} attempt;

/* Whether a place is within `spacing` steps of `spot`, on a surface that faces the same way. */
bool gw_flood_is_taken(attempt *trial, gw_vec3 spot, gw_vec3 normal, float spacing);

/* Makes a place at `spot` of the step that has just landed, if there is fuel for it. */
void gw_flood_accept(attempt *trial, gw_vec3 spot, uint32_t flags);

void gw_flood_spread(planning *plan, plan_node *node);

/* Whether a whole step may be too much for a stair, so that fire must take it tread by tread. */
static inline bool treads_lightly(const fire_walker *walker)
{
    return walker->step_height < 0.9f * walker->length;
}

static inline bool is_ground(gw_vec3 normal)
{
    return normal.y >= GROUND_UP;
}

static inline bool ceilings_burn(const planning *plan)
{
    return plan->walker.lowest_up < -0.9f;
}

#endif
