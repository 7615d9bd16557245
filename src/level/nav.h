/* The navmesh as the jump sees it: its records, and queries that trust their input. */
#ifndef GW_LEVEL_NAV_H
#define GW_LEVEL_NAV_H

#include "base/vec.h"

#include <groundwork/level.h>
#include <groundwork/navmesh.h>

typedef struct nav_triangle {
    gw_vec3 corners[3];
    uint32_t area;
    uint32_t island;     /* GW_NO_INDEX when it is ignored. */
    uint32_t first_link; /* Its links end where the next triangle's begin. */
} nav_triangle;

/* A way across edge `edge`, which runs from that corner to the next. */
typedef struct nav_link {
    uint32_t neighbour;
    uint32_t edge;
} nav_link;

struct gw_navmesh {
    gw_level *tree;          /* The same triangles, for their BVH. NULL when there are none. */
    nav_triangle *triangles; /* With one more at the end, for its `first_link`. */
    float *island_areas;
    nav_link *links;
    gw_navmesh_info info;
    gw_allocator allocator;
};

/* A place on the navmesh. */
typedef struct nav_spot {
    gw_vec3 position;
    uint32_t triangle;
} nav_spot;

/* Which triangles a search may return. */
typedef struct nav_filter {
    uint32_t areas;
    uint32_t home_island;  /* Always large enough. */
    float min_island_area; /* Of any other. */
    float low, high;       /* Some of the triangle lies between these heights. */
} nav_filter;

static inline nav_filter nav_areas(uint32_t areas)
{
    return (nav_filter){areas, GW_NO_INDEX, 0.0f, -2 * GW_MAX_COORDINATE, 2 * GW_MAX_COORDINATE};
}

static inline gw_box nav_bounds(const nav_triangle *t)
{
    return box_union(box_of_segment(t->corners[0], t->corners[1]), box_around(t->corners[2], 0));
}

static inline bool nav_is_walkable(const gw_navmesh *navmesh, uint32_t triangle)
{
    return navmesh && triangle < navmesh->info.triangle_count &&
           navmesh->triangles[triangle].island != GW_NO_INDEX;
}

/* How far apart two edges near `point` may be and still be one seam. */
static inline float nav_seam_gap(gw_vec3 point)
{
    return max_f(GW_NAVMESH_SEAM_GAP, safe_margin(point));
}

/* Joins the triangles and numbers their islands. */
gw_result gw_nav_connect(gw_navmesh *navmesh, gw_error *error);

/* `navmesh` may be NULL. Of equally near triangles, the lower index wins. */
bool gw_nav_nearest(const gw_navmesh *navmesh, gw_vec3 point, float reach, const nav_filter *filter,
                    nav_spot *nearest);

/* Walks toward the place above or below `goal`, which is at most GW_MAX_WALK away on each axis. */
nav_spot gw_nav_walk(const gw_navmesh *navmesh, nav_spot from, gw_vec3 goal, uint32_t areas);

#endif
