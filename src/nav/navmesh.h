/*
 * One navmesh, at three scales. Triangles are what the game gave, and what a walker stands on.
 * Polygons are runs of triangles that are convex seen from above, and are what a route searches.
 * Regions are neighbouring polygons some metres across, and are what jump links are found between.
 */
#ifndef GW_NAV_NAVMESH_H
#define GW_NAV_NAVMESH_H

#include "base/vec.h"

#include <groundwork/level.h>
#include <groundwork/navmesh.h>

/* In each record below, a `first_*` range ends where the next record's begins. */

typedef struct nav_triangle {
    gw_vec3 corners[3];
    uint32_t area;
    uint32_t island; /* GW_NO_INDEX when it is ignored. */
    uint32_t first_neighbour;
    uint32_t polygon;
} nav_triangle;

/* A triangle across edge `edge`, which runs from that corner to the next. */
typedef struct nav_neighbour {
    uint32_t triangle;
    uint16_t edge;
    uint16_t other_edge; /* The neighbour's own number for it. */
} nav_neighbour;

/* The way into another polygon. One who walks through it has `left` on the left. */
typedef struct nav_portal {
    gw_vec3 left, right;
    uint32_t polygon;
} nav_portal;

typedef struct nav_polygon {
    gw_box bounds;
    gw_vec3 centre;
    uint32_t area;
    uint32_t region;
    uint32_t first_triangle; /* Ignored triangles may lie among its own. */
    uint32_t first_corner;   /* Of its outline, which has the inside on its left. */
    uint32_t first_portal;
} nav_polygon;

typedef struct nav_region {
    gw_box bounds;
    uint32_t first_member;
    uint32_t first_border;
} nav_region;

/* Each array of triangles, polygons and regions has one more at its end, to close the ranges. */
struct gw_navmesh {
    gw_level *tree; /* The same triangles, for their BVH. NULL when there are none. */
    nav_triangle *triangles;
    float *island_areas;
    nav_neighbour *neighbours;

    nav_polygon *polygons;
    gw_vec3 *corners;
    nav_portal *portals;
    uint32_t polygon_count;

    nav_region *regions;
    uint32_t *members; /* Polygons, by region. */
    uint32_t *borders; /* Edges with no neighbour, by region, each as triangle * 3 + edge. */
    uint32_t region_count;

    gw_navmesh_info info;
    gw_allocator allocator;
};

static inline gw_vec3 flattened(gw_vec3 vector)
{
    return v3(vector.x, 0, vector.z);
}

static inline float flat_distance(gw_vec3 a, gw_vec3 b)
{
    return v3_length(flattened(v3_sub(a, b)));
}

/* Seen from above, twice the area of a triangle: positive when `c` is left of the line a to b. */
static inline double leftward(gw_vec3 a, gw_vec3 b, gw_vec3 c)
{
    return ((double)b.z - (double)a.z) * ((double)c.x - (double)a.x) -
           ((double)b.x - (double)a.x) * ((double)c.z - (double)a.z);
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

/* All that can join something inside `box`. */
static inline gw_box nav_seam_reach(gw_box box)
{
    box = box_grow(box, 2 * nav_seam_gap(box.min));
    return (gw_box){v3_raised(box.min, -GW_NAVMESH_SEAM_STEP),
                    v3_raised(box.max, GW_NAVMESH_SEAM_STEP)};
}

/* connect.c */

/* Joins the triangles and numbers their islands. */
gw_result gw_nav_connect(gw_navmesh *navmesh, gw_error *error);

/* Whether two edges run together. Rounding may differ with the order, so callers fix one. */
bool gw_nav_edges_join(const nav_triangle *a, uint32_t a_edge, const nav_triangle *b,
                       uint32_t b_edge);

/* The stretch of `own`'s edge that a joined edge shares, as a portal out of `own`. */
nav_portal gw_nav_portal_between(const nav_triangle *own, uint32_t edge, const nav_triangle *other,
                                 uint32_t other_edge);

/* polygons.c and regions.c. Each is false when out of memory. */
bool gw_nav_build_polygons(gw_navmesh *navmesh);
bool gw_nav_build_regions(gw_navmesh *navmesh);

/* Zeroed memory that counts toward the navmesh's size. */
void *gw_nav_allocate(gw_navmesh *navmesh, size_t count, size_t item_size);

#endif
