/* A set of convex hulls, as the space and the holes see it. It never changes once it is made. */
#ifndef GW_SPACE_HULLS_H
#define GW_SPACE_HULLS_H

#include "base/vec.h"

#include <groundwork/hulls.h>

typedef struct gw_hull {
    uint32_t first_point, point_count; /* The hull is the convex wrap of these points. */
    uint32_t first_face, face_count;
    gw_box bounds;
    bool is_box; /* It fills its bounds. */
    float reach; /* Of its points, from the middle of its bounds. */
    uint32_t first_group, group_count;
} gw_hull;

/* Four points by component. A hull's last group is filled up with its first point. */
typedef struct point_group {
    float axes[3][4];
} point_group;

struct gw_hulls {
    uint64_t fingerprint; /* Snapshots name it by this. Never 0. */
    gw_box bounds;
    uint32_t hull_count;
    gw_hull *hulls;
    gw_vec3 *points;     /* About the body's origin. */
    point_group *groups; /* The same points again. */
    uint8_t *corners;    /* Three a face, counted from its hull's first point. */

    gw_vec3 center; /* Of mass. */
    float volume;
    float reach;       /* From the centre to the furthest point. */
    float girth;       /* See gw_hulls_info. */
    gw_vec3 slim_axis; /* The unit direction in which it passes the narrowest opening. */
    gw_allocator allocator;
};

/* Of points that are equally far, the first wins. */
const gw_vec3 *gw_hull_furthest(const gw_hulls *set, const gw_hull *hull, gw_vec3 way);

static inline gw_vec3 box_corner_toward(const gw_box *box, gw_vec3 way)
{
    const gw_vec3 *ends[2] = {&box->max, &box->min};
    return v3(ends[way.x < 0]->x, ends[way.y < 0]->y, ends[way.z < 0]->z);
}

#endif
