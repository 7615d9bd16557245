/*
 * Merges triangles into convex polygons, so that a route search has few places to visit. Bakers and
 * exporters write each of their polygons as a run of triangles. So the outline of a run is grown
 * one triangle at a time, and the longest run that exactly fills its outline becomes a polygon.
 * Triangles in any other order still give right routes, only from smaller polygons.
 */
#include "base/memory.h"
#include "nav/navmesh.h"

#include <string.h>

#define MAX_RUN 255u
#define MAX_CORNERS 24u
/* A run may grow this wide, in metres, or half again as wide as its first triangle. */
#define MAX_WIDTH 32.0f

/* A convex hull seen from above, with the inside on the left of each edge. */
typedef struct outline {
    gw_vec3 corners[MAX_CORNERS];
    uint32_t count;
} outline;

static outline outline_of(const nav_triangle *t)
{
    bool backward = leftward(t->corners[0], t->corners[1], t->corners[2]) < 0;
    return (outline){{t->corners[0], t->corners[1 + backward], t->corners[2 - backward]}, 3};
}

static double outline_area(const outline *hull)
{
    double area = 0;
    for (uint32_t i = 2; i < hull->count; i++) {
        area += leftward(hull->corners[0], hull->corners[i - 1], hull->corners[i]) / 2;
    }
    return area;
}

/* How far `point` lies inside an edge of the outline, in metres. */
static float depth_inside(const outline *hull, uint32_t edge, gw_vec3 point)
{
    gw_vec3 a = hull->corners[edge];
    gw_vec3 b = hull->corners[edge + 1 < hull->count ? edge + 1 : 0];
    return (float)leftward(a, b, point) / flat_distance(a, b);
}

/* False when the outline has no room for another corner. */
static bool enclose(outline *hull, gw_vec3 point)
{
    float margin = safe_margin(point);
    bool faces_point[MAX_CORNERS];
    bool is_outside = false;
    for (uint32_t i = 0; i < hull->count; i++) {
        float depth = depth_inside(hull, i, point);
        faces_point[i] = depth < 0;
        is_outside |= depth < -margin;
    }
    if (!is_outside) {
        return true;
    }
    outline grown = {.count = 0};
    for (uint32_t i = 0, before = hull->count - 1; i < hull->count; before = i++) {
        if (grown.count + 2 > MAX_CORNERS) {
            return false;
        }
        if (!faces_point[before] || !faces_point[i]) {
            grown.corners[grown.count++] = hull->corners[i];
        }
        if (!faces_point[before] && faces_point[i]) {
            grown.corners[grown.count++] = point;
        }
    }
    *hull = grown;
    return true;
}

static bool lies_on_outline(const outline *hull, gw_vec3 point)
{
    for (uint32_t i = 0; i < hull->count; i++) {
        if (depth_inside(hull, i, point) <= 2 * safe_margin(point)) {
            return true;
        }
    }
    return false;
}

/* Equal areas can still hide a cliff or an overlap: an edge inside that joins none of the run. */
static bool fills_outline(const gw_navmesh *navmesh, uint32_t first, uint32_t end,
                          const outline *hull)
{
    for (const nav_triangle *t = &navmesh->triangles[first]; t < &navmesh->triangles[end]; t++) {
        uint32_t joined = t->island == GW_NO_INDEX ? 7 : 0;
        for (uint32_t i = t->first_neighbour; i < t[1].first_neighbour; i++) {
            nav_neighbour other = navmesh->neighbours[i];
            joined |= (uint32_t)(other.triangle - first < end - first) << other.edge;
        }
        for (uint32_t edge = 0; edge < 3; edge++) {
            gw_vec3 middle = v3_lerp(t->corners[edge], t->corners[(edge + 1) % 3], 0.5f);
            if (!(joined >> edge & 1u) && !lies_on_outline(hull, middle)) {
                return false;
            }
        }
    }
    return true;
}

static float width_of(gw_box box)
{
    return max_f(box.max.x - box.min.x, box.max.z - box.min.z);
}

/* The end of the longest convex run that starts at `first`. */
static uint32_t longest_convex_run(const gw_navmesh *navmesh, uint32_t first, outline *best)
{
    const nav_triangle *seed = &navmesh->triangles[first];
    outline hull = *best = outline_of(seed);
    gw_box bounds = nav_bounds(seed);
    float widest = max_f(MAX_WIDTH, 1.5f * width_of(bounds));
    double covered = outline_area(&hull);
    uint32_t end = first + 1;
    uint32_t limit = min_u(first + MAX_RUN, navmesh->info.triangle_count);
    for (uint32_t next = first + 1; next < limit; next++) {
        const nav_triangle *t = &navmesh->triangles[next];
        if (t->island == GW_NO_INDEX) {
            continue;
        }
        bounds = box_union(bounds, nav_bounds(t));
        if (t->island != seed->island || t->area != seed->area || width_of(bounds) > widest ||
            !enclose(&hull, t->corners[0]) || !enclose(&hull, t->corners[1]) ||
            !enclose(&hull, t->corners[2])) {
            break;
        }
        covered += fabs(leftward(t->corners[0], t->corners[1], t->corners[2])) / 2;
        double uncovered = outline_area(&hull) - covered;
        double slack = (double)(2 * width_of(bounds) * safe_margin(bounds.min));
        if (fabs(uncovered) <= slack && fills_outline(navmesh, first, next + 1, &hull)) {
            end = next + 1;
            *best = hull;
        } else if (uncovered < -slack || (next - end > 8 && uncovered > 3 * covered)) {
            break;
        }
    }
    return end;
}

static void add_polygon(gw_navmesh *navmesh, uint32_t first, uint32_t end, const outline *hull)
{
    nav_polygon *polygon = &navmesh->polygons[navmesh->polygon_count];
    polygon->bounds = nav_bounds(&navmesh->triangles[first]);
    polygon->area = navmesh->triangles[first].area;
    polygon->first_triangle = first;
    for (uint32_t i = first; i < end; i++) {
        navmesh->triangles[i].polygon = navmesh->polygon_count;
        if (navmesh->triangles[i].island != GW_NO_INDEX) {
            polygon->bounds = box_union(polygon->bounds, nav_bounds(&navmesh->triangles[i]));
        }
    }
    polygon->centre = hull->corners[0];
    for (uint32_t i = 1; i < hull->count; i++) {
        polygon->centre = v3_lerp(polygon->centre, hull->corners[i], 1 / (float)(i + 1));
    }
    memcpy(&navmesh->corners[polygon->first_corner], hull->corners, hull->count * sizeof(gw_vec3));
    polygon[1].first_corner = polygon->first_corner + hull->count;
    polygon[1].first_triangle = end;
    navmesh->polygon_count++;
}

/* Moves the first `count` items of a roomy array into one that fits them. NULL without memory. */
static void *shrink(gw_navmesh *navmesh, void *roomy, size_t count, size_t item_size)
{
    void *fitted = roomy ? gw_nav_allocate(navmesh, count, item_size) : NULL;
    if (fitted) {
        memcpy(fitted, roomy, count * item_size);
    }
    gw_release(&navmesh->allocator, roomy);
    return fitted;
}

static bool merge_triangles(gw_navmesh *navmesh)
{
    uint32_t count = navmesh->info.triangle_count;
    navmesh->polygons = gw_allocate(&navmesh->allocator, count + 1, sizeof(nav_polygon));
    navmesh->corners = gw_allocate(&navmesh->allocator, count, 3 * sizeof(gw_vec3));
    if (!navmesh->polygons || !navmesh->corners) {
        return false;
    }
    for (uint32_t first = 0, end; first < count; first = end) {
        end = first + 1;
        if (navmesh->triangles[first].island != GW_NO_INDEX) {
            outline hull;
            end = longest_convex_run(navmesh, first, &hull);
            add_polygon(navmesh, first, end, &hull);
        }
    }
    uint32_t corner_count = navmesh->polygons[navmesh->polygon_count].first_corner;
    navmesh->corners = shrink(navmesh, navmesh->corners, corner_count, sizeof(gw_vec3));
    navmesh->polygons =
        shrink(navmesh, navmesh->polygons, navmesh->polygon_count + 1, sizeof(nav_polygon));
    return navmesh->polygons && navmesh->corners;
}

/* Appends a portal to those from `first` to `end`, taking in any that it continues. */
static uint32_t add_portal(nav_portal *portals, uint32_t first, uint32_t end, nav_portal added)
{
    float gap = 2 * nav_seam_gap(added.left);
    for (uint32_t i = first; i < end;) {
        const nav_portal *known = &portals[i];
        bool on_the_left = v3_distance(known->right, added.left) <= gap;
        bool on_the_right = v3_distance(known->left, added.right) <= gap;
        if (known->polygon != added.polygon || on_the_left == on_the_right) {
            i++;
            continue;
        }
        added.left = on_the_left ? known->left : added.left;
        added.right = on_the_right ? known->right : added.right;
        portals[i] = portals[--end];
        i = first;
    }
    portals[end] = added;
    return end + 1;
}

static bool find_portals(gw_navmesh *navmesh)
{
    const nav_triangle *triangles = navmesh->triangles;
    uint32_t most = triangles[navmesh->info.triangle_count].first_neighbour;
    nav_portal *portals = gw_allocate(&navmesh->allocator, most, sizeof *portals);
    uint32_t count = 0;
    for (uint32_t index = 0; portals && index < navmesh->polygon_count; index++) {
        nav_polygon *polygon = &navmesh->polygons[index];
        for (const nav_triangle *t = &triangles[polygon->first_triangle];
             t < &triangles[polygon[1].first_triangle]; t++) {
            for (uint32_t i = t->first_neighbour; i < t[1].first_neighbour; i++) {
                nav_neighbour way = navmesh->neighbours[i];
                const nav_triangle *other = &triangles[way.triangle];
                if (t->island != GW_NO_INDEX && other->island != GW_NO_INDEX &&
                    other->polygon != index) {
                    count = add_portal(portals, polygon->first_portal, count,
                                       gw_nav_portal_between(t, way.edge, other, way.other_edge));
                }
            }
        }
        polygon[1].first_portal = count;
    }
    navmesh->portals = shrink(navmesh, portals, count, sizeof *portals);
    return navmesh->portals != NULL;
}

bool gw_nav_build_polygons(gw_navmesh *navmesh)
{
    return merge_triangles(navmesh) && find_portals(navmesh);
}
