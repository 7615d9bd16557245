/* The geometry of a body at one pose: one primitive, or a set of hulls. */
#ifndef GW_HOLE_SOLID_H
#define GW_HOLE_SOLID_H

#include "space/hulls.h"
#include "space/space.h"

typedef struct gw_solid {
    const gw_hulls *hulls; /* NULL for a primitive. */
    uint32_t primitive;    /* A gw_body_shape: the box around them, for hulls. */
    gw_vec3 half;
    gw_quat rotation;
    gw_vec3 center; /* Of mass, in the world. Offsets below are from here. */
    float reach;    /* No point is further from the centre. */
} gw_solid;

/* A live body or character, as it would be at `pose`. */
gw_solid gw_solid_of(const gw_space *space, gw_thing thing, const gw_pose *pose);
/* The pose of a solid that has been moved or turned. */
gw_pose gw_solid_pose(const gw_solid *solid);

static inline uint32_t solid_convex_count(const gw_solid *solid)
{
    return solid->hulls ? solid->hulls->hull_count : 1;
}

/* The offset of the furthest point along the unit vector `direction`: of one convex part, or of
 * all. */
gw_vec3 gw_solid_convex_support(const gw_solid *solid, uint32_t index, gw_vec3 direction);
gw_vec3 gw_solid_support(const gw_solid *solid, gw_vec3 direction);

/*
 * Whether all of it that is lower than `level` is inside a circle, seen from above. It errs toward
 * no. Heights are above its centre, and are the dot product with `upward`.
 */
bool gw_solid_is_sunk_within(const gw_solid *solid, gw_vec3 upward, float level, gw_vec3 center,
                             float radius);

/* The radius of the narrowest opening that it can pass, turned the best way. */
float gw_solid_girth(const gw_solid *solid);
/* The unit direction in which it then passes, in the world. */
gw_vec3 gw_solid_slim_axis(const gw_solid *solid);

/* The lower end of that axis, in the world: the middle of an upright box's underside. */
gw_vec3 gw_solid_sole(const gw_solid *solid);

/* The product of its two largest extents. */
float gw_solid_area(const gw_solid *solid);

/* Whether it may overlap a circle, seen from above. It errs toward yes, around its corners. */
bool gw_solid_meets_circle(const gw_solid *solid, gw_vec3 center, float radius);

/* Whether all of a set of hulls that is lower than `height` is inside a circle, seen from above. */
bool gw_solid_stands_within(const gw_solid *solid, float height, gw_vec3 center, float radius);

/* The end of a long shape that is nearer to `point`, or the middle of a stout one. */
gw_vec3 gw_solid_nearer_end(const gw_solid *solid, gw_vec3 point);

/*
 * For a body that is too large for its opening. A box that goes into the ground squarely, and not
 * by a corner, can only be the bounds of a shape with a narrow foot.
 */
static inline bool solid_is_bounding_box(const gw_solid *solid, float ground)
{
    if (solid->hulls || solid->primitive != GW_SHAPE_BOX) {
        return false;
    }
    float depth = ground - solid->center.y - gw_solid_support(solid, v3(0.0f, -1.0f, 0.0f)).y;
    return depth > 0.0f && ground - gw_solid_sole(solid).y > 0.5f * depth;
}

#endif
