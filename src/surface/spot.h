/*
 * Spots: places on the surface about half a metre apart, and the steps between them.
 *
 * No map is built. A spot's neighbours are found by walking to the next squares of a lattice, which
 * lies in the coordinate plane that the surface faces most, in the frame of its part. So spots tile
 * any open surface evenly, and every link is proved against the level as it is now. A spot covers
 * what lies in its square, faces as it does and is in its sight, which tells a walk that it has
 * come to a place that is known already.
 */
#ifndef GW_SURFACE_SPOT_H
#define GW_SURFACE_SPOT_H

#include "surface/walk.h"

#define SPOT_SPACING 0.5f
/* A spot covers this far along each axis of its lattice: more than half the way to the next. */
#define SPOT_COVER 0.36f
/* All that a spot covers is within this distance of it, on any slope. */
#define SPOT_REACH 0.75f
#define SPOT_LIFT 0.01f
#define SPOT_NEIGHBORS 8u
/* In place of a neighbour: the middle of the spot's own square. */
#define SPOT_CENTER 8u

typedef struct surface_spot {
    gw_vec3 point; /* SPOT_LIFT off the surface. */
    gw_vec3 normal;
    gw_vec3 hover;
    gw_part_id part;
    uint32_t material;
} surface_spot;

static inline surface_spot spot_of_step(const surface_step *step)
{
    return (surface_spot){step->drawn, step->normal, step_hover(step), step->part, step->material};
}

/* Between the world and the frame of the spot's part, which must be alive. */
surface_spot gw_spot_to_local(const gw_space *space, const surface_spot *spot);
surface_spot gw_spot_to_world(const gw_space *space, const surface_spot *spot);

/* A walker for steps between spots, over every slope and each material that has a weight. */
surface_walker gw_spot_walker(const gw_space *space, const float *weights, gw_vec3 near);

/* From any point, even one exactly on a surface, to the spot that gw_walk_start finds for it. */
bool gw_spot_start(surface_walker *walker, gw_vec3 point, float radius, float drip,
                   surface_step *step);

/* Whether `point`, on a surface that faces `normal`, is in the spot's square. Sight is not tested.
 */
bool gw_spot_covers(const surface_spot *spot, gw_vec3 point, gw_vec3 normal);

/* One square along the lattice's first or second axis, on a surface in the frame of its part. */
gw_vec3 gw_spot_stride(gw_vec3 normal, uint32_t axis);

static inline gw_vec3 spot_tangent(gw_vec3 normal)
{
    return v3_unit_or(gw_spot_stride(normal, 0), normal);
}

/* Where a step to a neighbour, or to SPOT_CENTER, aims. Both are in the world. */
gw_vec3 gw_spot_goal(const gw_space *space, const surface_spot *from, uint32_t neighbor);

typedef struct spot_walk {
    surface_walker walker;
    bool drips; /* It falls from an edge, and does not go round it. */
    void (*arrive)(void *context, const surface_step *step);
    void *context;
} spot_walk;

/* Walks toward `goal`, and calls `arrive` for each surface that it comes to: none, one or a few. */
void gw_spot_step(spot_walk *walk, const surface_spot *from, gw_vec3 goal);

/* Finds numbered spots by place. Each chain is in order of number, so the order is never a doubt.
 */
typedef struct spot_index {
    uint32_t *heads, *next; /* Numbers plus one, and 0 at the end. */
    uint32_t mask;
} spot_index;

bool gw_spot_index_init(spot_index *index, const gw_allocator *allocator, uint32_t capacity);
void gw_spot_index_add(spot_index *index, gw_part_id frame, gw_vec3 point, uint32_t number);
void gw_spot_index_remove(spot_index *index, gw_part_id frame, gw_vec3 point, uint32_t number);

/* The spots of one frame that may lie in a box. It gives others too, and may give one twice. */
typedef struct spot_cursor {
    const spot_index *index;
    gw_part_id frame;
    int32_t low[3], high[3], cell[3];
    uint32_t at;
} spot_cursor;

spot_cursor gw_spots_in(const spot_index *index, gw_part_id frame, gw_box box);
bool gw_spots_next(spot_cursor *cursor, uint32_t *number);

#endif
