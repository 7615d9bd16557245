/*
 * One step over the surface, for fire, liquid or current. Each place has a hover point a little way
 * off its surface, and a step is a route of clear segments from one hover point to the next. No
 * probe starts anywhere but on that route: an origin further ahead may be beyond a thin wall.
 */
#ifndef GW_SURFACE_WALK_H
#define GW_SURFACE_WALK_H

#include "surface/probe.h"

#define ROUTE_POINTS 7u
/* A surface whose normal rises at least this much is ground; the rest is wall or ceiling. */
#define GROUND_UP 0.5f
/* A crawl hovers this high, in metres, to pass a gap of twice the height. */
#define CRAWL_RISE 0.05f
/* How far burning or poured liquid may fall, in metres. */
#define LONGEST_DRIP 100.0f

typedef struct surface_walker {
    surface_probe probe;
    const float *weights; /* By material. No step ends on 0. NULL for all 1. */
    float length;         /* Of a step. */
    float rise;           /* Of a hover point above its surface. */
    float step_height;
    float lowest_up; /* The least y of a normal on which a step may end. */
    float lift;      /* Of the drawn point of the next step. */
} surface_walker;

/* Where steps start from, and what the steps from there have learnt. */
typedef struct surface_stance {
    gw_vec3 hover, normal;
    bool knows_headroom;
    float headroom;      /* Clear distance above the hover point. */
    gw_vec3 tall_normal; /* With `tall_height`, a plane that was too tall to step over; or zero. */
    float tall_height;
} surface_stance;

typedef struct surface_step {
    gw_vec3 route[ROUTE_POINTS]; /* After the old hover point, up to and with the new one. */
    uint32_t route_count;
    gw_vec3 foot;  /* On the surface. */
    gw_vec3 drawn; /* Just off the surface, in sight of the new hover point. */
    gw_vec3 normal;
    float weight;
    uint32_t material;
    gw_part_id part;

    gw_vec3 ahead;        /* The point over the goal that the step made for. */
    gw_slab_hit obstacle; /* After STEP_BLOCKED: what stood in the way to `ahead`. */
} surface_step;

typedef enum step_outcome {
    STEP_LANDED,
    STEP_BLOCKED, /* gw_walk_onto, gw_walk_short and gw_walk_under may follow. */
    STEP_VOID,    /* There is no ground; gw_walk_round and gw_walk_aside may follow. */
    STEP_BARREN   /* The ground has no weight, or is too steep. */
} step_outcome;

/*
 * From a clear point to the surface that it stands for: the one struck along `hint`, which may be
 * zero, or one within `radius`, or else the ground at most `drip` below.
 */
bool gw_walk_start(surface_walker *walker, gw_vec3 start, gw_vec3 hint, float radius, float drip,
                   surface_step *step);

/* Adds the clear point `from` to the route, and ends the step on the first surface toward `to`. */
step_outcome gw_walk_land(surface_walker *walker, gw_vec3 from, gw_vec3 to, surface_step *step);

/* To the ground within a step's height of `goal`, a point in the plane of the stance's surface. */
step_outcome gw_walk_ahead(surface_walker *walker, surface_stance *from, gw_vec3 goal,
                           surface_step *step);

/* Onto the obstacle itself. */
bool gw_walk_onto(surface_walker *walker, const surface_stance *from, surface_step *step);

/* To the ground just before the obstacle. */
bool gw_walk_short(surface_walker *walker, const surface_stance *from, surface_step *step);

/* Down to `low`, and from there along the ground to `far`. Both are at the height of a crawl. */
bool gw_walk_under(surface_walker *walker, const surface_stance *from, gw_vec3 low, gw_vec3 far,
                   surface_step *step);

/* Round the edge that the step ran off: onto a wall's top, a cliff's face or a sheet's back. */
bool gw_walk_round(surface_walker *walker, const surface_stance *from, surface_step *step);

typedef bool place_filter(void *context, gw_vec3 foot, gw_vec3 normal);

/* Where straight steps have found no surface, and which places near there would do. */
typedef struct missed_goals {
    const gw_vec3 *goals;
    uint32_t count;
    float radius;
    place_filter *wants;
    void *context;
} missed_goals;

/* To the point nearest a goal of a plank or a beam that faces as the stance's surface does. */
bool gw_walk_aside(surface_walker *walker, const surface_stance *from, const missed_goals *missed,
                   surface_step *step);

/* A heading on one surface, tilted by the shortest rotation onto another. */
gw_vec3 gw_walk_turn(gw_vec3 heading, gw_vec3 old_normal, gw_vec3 new_normal);

static inline bool is_ground(gw_vec3 normal)
{
    return normal.y >= GROUND_UP;
}

static inline bool walker_takes_slope(const surface_walker *walker, gw_vec3 normal)
{
    return normal.y >= walker->lowest_up;
}

static inline float walker_weight(const surface_walker *walker, uint32_t material)
{
    return walker->weights ? walker->weights[material] : 1.0f;
}

/* Far from the origin a crawl must stay clear of the thickened ground. */
static inline float crawl_rise(gw_vec3 near)
{
    return max_f(CRAWL_RISE, 6.0f * safe_margin(near));
}

static inline gw_vec3 step_hover(const surface_step *step)
{
    return step->route[step->route_count - 1];
}

#endif
