/* What the flood's files share. */
#ifndef GW_FIRE_FLOOD_H
#define GW_FIRE_FLOOD_H

#include "fire/plan.h"

/* How near, in steps, a new place may come to an old one on the same surface, or on another. */
#define SPACING 0.75f
#define EDGE_SPACING 0.6f
#define CORNER_SPACING 0.3f

#define MAX_WALLS 3u

/* One attempt at spreading from a place. */
typedef struct attempt {
    planning *plan;
    plan_node *parent;
    surface_stance stance;
    gw_vec3 heading;
    float turn[2]; /* Cosine and sine, from the parent's heading to this one. */
    gw_slab_hit
        walls[MAX_WALLS]; /* The upright obstacles met from here, which face different ways. */
    uint32_t wall_count;
    gw_vec3 missed[6]; /* The goals of the steps from here that found no ground. */
    uint32_t missed_count;
    bool stalled; /* A step failed that a change to the level could let through. */
    surface_step step;
} attempt;

/* Whether a place is within `spacing` steps of `spot`, on a surface that faces the same way. */
bool gw_flood_is_taken(attempt *trial, gw_vec3 spot, gw_vec3 normal, float spacing);

/* Makes a place at `spot` of the step that has just landed, if the supply lasts. */
void gw_flood_add_place(attempt *trial, gw_vec3 spot, uint32_t flags);
/* The same, unless the step crosses a gap or water. */
void gw_flood_accept(attempt *trial, gw_vec3 spot, uint32_t flags);

/* Returns whether a step stalled. */
bool gw_flood_spread(planning *plan, plan_node *node);

/* narrow.c: the ways that whole steps miss. */
/* Tries the blocked step to `goal` again along the ground. */
void gw_flood_crawl(attempt *trial, gw_vec3 goal);
/* Looks for a plank beside the steps that found no ground. */
void gw_flood_seek_plank(attempt *trial);
/* Feels along the walls for openings, and in a narrow way follows them. */
void gw_flood_seek_openings(attempt *trial);

static inline void turn_to(attempt *trial, gw_vec3 heading)
{
    const plan_node *parent = trial->parent;
    trial->heading = heading;
    trial->turn[0] = v3_dot(heading, parent->heading);
    trial->turn[1] = v3_dot(heading, v3_cross(parent->normal, parent->heading));
}

static inline void note_wall(attempt *trial, const gw_slab_hit *wall)
{
    uint32_t slot = 0;
    while (slot < trial->wall_count && v3_dot(trial->walls[slot].normal, wall->normal) < 0.9f) {
        slot++;
    }
    if (slot == trial->wall_count && slot < MAX_WALLS) {
        trial->walls[trial->wall_count++] = *wall;
    }
}

static inline bool is_upright_face(const gw_slab_hit *obstacle)
{
    return fabsf(obstacle->normal.y) < GROUND_UP && obstacle->on_face;
}

/* Whether a whole step may be too much for a stair, so that fire must take it tread by tread. */
static inline bool treads_lightly(const surface_walker *walker)
{
    return walker->step_height < 0.9f * walker->length;
}

static inline bool ceilings_burn(const planning *plan)
{
    return plan->walker.lowest_up < -0.9f;
}

#endif
