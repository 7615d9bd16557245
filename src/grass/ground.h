/* What grass asks of the ground. */
#ifndef GW_GRASS_GROUND_H
#define GW_GRASS_GROUND_H

#include "grass/field.h"

/* The static ground of a space, as scattering sees it. */
typedef struct static_ground {
    gw_query query;
    float longest_ray; /* A ray this long crosses all of it. */
    float horizon;     /* Ground further off than this may be missing. 0 when none is. */
    bool is_indoors;   /* Any space that is wider than a wall is a room, however it is wound. */
} static_ground;

static_ground gw_static_ground(const gw_space *space);

/*
 * Whether a tuft at `root` on this triangle has `height` of headroom and is not inside a solid.
 * Where triangles overlap or share an edge, it is true for only one of them.
 */
bool gw_tuft_has_room(const static_ground *ground, const gw_found_triangle *on, gw_vec3 root,
                      float height);

/* `center`, or the ground just above it if it is buried there. */
gw_vec3 gw_lift_onto_ground(const gw_grass_system *system, gw_vec3 center);

#endif
