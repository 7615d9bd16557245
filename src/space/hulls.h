/* A set of convex hulls, as the space's queries see it. It never changes once it is made. */
#ifndef GW_SPACE_HULLS_H
#define GW_SPACE_HULLS_H

#include <groundwork/base.h>

typedef struct gw_hull {
    uint32_t first_point, point_count; /* The hull is the convex wrap of these points. */
} gw_hull;

struct gw_hulls {
    uint64_t fingerprint; /* Snapshots name it by this. Never 0. */
    gw_box bounds;
    uint32_t hull_count;
    gw_hull *hulls;
    gw_vec3 *points; /* About the body's origin. */
};

#endif
