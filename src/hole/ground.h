/* How a hole finds the ground, the walls and the edges around it. */
#ifndef GW_HOLE_GROUND_H
#define GW_HOLE_GROUND_H

#include "space/query.h"

#include <groundwork/hole.h>

/* A body counts as ground or wall only when the game gives it GW_STOPS_HOLES. */
#define GROUND_KINDS (SURFACE_KINDS | KIND_BIT(GW_THING_BODY))

#define GW_SPOKES 16u /* Half of GW_HOLE_PIECES. */
#define GW_COMPASS_POINTS (GW_SPOKES * 4)

/* A survey sees this far beyond the rim at least, so a hole may go as far on one. In metres. */
#define GW_LOOK_AHEAD 0.25f
#define GW_WIDEST_RIM 1.0f
/* On level ground it sees this far beyond, to where the ends of most bodies at the rim lie. */
#define GW_OPEN_GROUND 4.0f

/* Evenly spaced level directions. Spoke i runs along point 4i. */
typedef struct gw_compass {
    gw_vec3 points[GW_COMPASS_POINTS];
} gw_compass;

/* A place on the ground, and what is needed to walk on from it. */
typedef struct gw_footing {
    gw_vec3 position;
    float slope_x, slope_z;
    float firm_height; /* Of the last ground that was not too steep. */
    gw_part_id part;   /* 0 on static ground. */
} gw_footing;

/* A wall or an edge: the hole may go `gap` further along the level unit vector `toward`. */
typedef struct gw_barrier {
    gw_vec3 toward;
    float gap;
    bool is_edge; /* Then `toward` is a spoke's direction, and only roughly square to it. */
    bool pushes;  /* It is a thing that can move, so the hole gives way to it. */
} gw_barrier;

/* What a hole knows of the ground around it. */
typedef struct gw_survey {
    float inner[GW_SPOKES], outer[GW_SPOKES]; /* Heights at the rim's two edges. */
    float slope_x, slope_z, band;             /* As in gw_hole_cutout. */
    gw_barrier barriers[2 * GW_SPOKES];
    uint32_t barrier_count;
    /* Half the side of a square about the centre that is all level and bare, or else 0. */
    float level_reach;
} gw_survey;

/* The ground that is nearest under `point`, within `reach` up or down. */
bool gw_ground_find(const gw_query *ground, const gw_hole_params *params, gw_vec3 point,
                    float reach, gw_footing *footing);

/* Walks by the level vector `motion`. Stays where it was when a wall or an edge is in the way. */
bool gw_ground_walk(const gw_query *ground, const gw_hole_params *params, gw_footing *footing,
                    gw_vec3 motion);

void gw_ground_survey(const gw_query *ground, const gw_hole_params *params,
                      const gw_compass *compass, const gw_footing *center, float radius,
                      gw_survey *survey);

/*
 * For a centre that a part has closed over, above and on all sides: the ground just outside that
 * part's nearest wall. False when it is not enclosed, or when there is no such ground.
 */
bool gw_ground_find_way_out(const gw_query *ground, const gw_hole_params *params,
                            const gw_compass *compass, const gw_footing *center,
                            gw_footing *footing);

/*
 * level_ground.c: whether a square about `center` is all floor, with nothing on it up to `height`.
 * It gives up past so many triangles.
 */
bool gw_ground_is_level(const gw_query *ground, gw_vec3 center, float half_side, float height,
                        uint32_t most_triangles);

static inline gw_vec3 flat(gw_vec3 a)
{
    return v3(a.x, 0.0f, a.z);
}

static inline gw_vec3 at_height(gw_vec3 a, float height)
{
    return v3(a.x, height, a.z);
}

/* From the opening outward, of the rim's and the shaft's pieces. */
static inline float rim_width(float radius)
{
    return clamp_f(0.25f * radius, GW_LOOK_AHEAD, GW_WIDEST_RIM);
}

#endif
