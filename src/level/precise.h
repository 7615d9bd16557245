/*
 * Distances to one triangle, in double. Floats decide which triangles matter; these give the
 * answer, so that it is as good on a sliver or on a floor kilometres wide as on any other.
 */
#ifndef GW_LEVEL_PRECISE_H
#define GW_LEVEL_PRECISE_H

#include "level/bvh.h"

typedef struct dvec3 {
    double x, y, z;
} dvec3;

static inline dvec3 d3_from(gw_vec3 a)
{
    return (dvec3){(double)a.x, (double)a.y, (double)a.z};
}

static inline gw_vec3 d3_narrow(dvec3 a)
{
    return v3((float)a.x, (float)a.y, (float)a.z);
}

static inline dvec3 d3_sub(dvec3 a, dvec3 b)
{
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec3 d3_scale(dvec3 a, double s)
{
    return (dvec3){a.x * s, a.y * s, a.z * s};
}

/* a + b * s */
static inline dvec3 d3_mad(dvec3 a, dvec3 b, double s)
{
    return (dvec3){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

static inline double d3_dot(dvec3 a, dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3 d3_cross(dvec3 a, dvec3 b)
{
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* `a` must not be zero. */
static inline gw_vec3 d3_unit(dvec3 a)
{
    return d3_narrow(d3_scale(a, 1 / sqrt(d3_dot(a, a))));
}

typedef struct precise_triangle {
    dvec3 corners[3];
    dvec3 normal; /* Twice the area long. Never zero for a triangle in a tree. */
} precise_triangle;

static inline precise_triangle precise_from(gw_vec3 a, gw_vec3 b, gw_vec3 c)
{
    dvec3 first = d3_from(a);
    return (precise_triangle){{first, d3_from(b), d3_from(c)},
                              d3_cross(d3_sub(d3_from(b), first), d3_sub(d3_from(c), first))};
}

static inline precise_triangle precise_in_leaf(const bvh_leaf *leaf, uint32_t lane)
{
    return precise_from(leaf_corner(leaf, lane, 0), leaf_corner(leaf, lane, 1),
                        leaf_corner(leaf, lane, 2));
}

/* The shortest way from a triangle to something else. */
typedef struct precise_gap {
    dvec3 on_triangle;
    dvec3 offset; /* From there to the other thing. */
    double length_sq;
} precise_gap;

precise_gap gw_gap_to_point(const precise_triangle *triangle, dvec3 point);
precise_gap gw_gap_to_segment(const precise_triangle *triangle, dvec3 a, dvec3 b);

#endif
