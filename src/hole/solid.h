/* The geometry of a body's shape. */
#ifndef GW_HOLE_SOLID_H
#define GW_HOLE_SOLID_H

#include "base/vec.h"

#include <groundwork/hole.h>

typedef struct gw_solid {
    uint32_t shape;
    gw_vec3 half; /* Of the shape itself, which may not fill the extent that it was given. */
    gw_pose pose;
} gw_solid;

gw_solid gw_solid_of(const gw_body_params *params, const gw_pose *pose);

/* From its centre to its furthest point along the unit vector `direction`. */
gw_vec3 gw_solid_support(const gw_solid *solid, gw_vec3 direction);

/* The radius of the narrowest opening that it can pass, turned the best way. */
float gw_solid_girth(const gw_solid *solid);

/* The product of its two largest extents. */
float gw_solid_area(const gw_solid *solid);

/* Whether it may overlap a circle, seen from above. It errs toward yes, around its corners. */
bool gw_solid_meets_circle(const gw_solid *solid, gw_vec3 center, float radius);

/* The end of a long shape that is nearer to `point`, or the centre of a stout one. */
gw_vec3 gw_solid_nearer_end(const gw_solid *solid, gw_vec3 point);

#endif
