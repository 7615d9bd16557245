/* Groups polygons into regions, and lists the edges at which each region's ground ends. */
#include "nav/navmesh.h"

/* A region takes in polygons whose centres are this near its first one's, in metres. */
#define REGION_RADIUS 10.0f

/* Appends to `members` all that one can walk to from `seed` nearby, and returns their new count. */
static uint32_t grow_region(gw_navmesh *navmesh, uint32_t seed, uint32_t count)
{
    nav_polygon *first = &navmesh->polygons[seed];
    first->region = navmesh->region_count++;
    navmesh->members[count] = seed;
    for (uint32_t next = count++; next < count; next++) {
        const nav_polygon *polygon = &navmesh->polygons[navmesh->members[next]];
        for (uint32_t i = polygon->first_portal; i < polygon[1].first_portal; i++) {
            nav_polygon *other = &navmesh->polygons[navmesh->portals[i].polygon];
            if (other->region == GW_NO_INDEX && other->area == first->area &&
                v3_distance(other->centre, first->centre) <= REGION_RADIUS) {
                other->region = first->region;
                navmesh->members[count++] = navmesh->portals[i].polygon;
            }
        }
    }
    return count;
}

/* Counts a polygon's edges that have no neighbour, and writes them if there is an array. */
static uint32_t list_borders(gw_navmesh *navmesh, const nav_polygon *polygon, uint32_t count)
{
    for (uint32_t index = polygon->first_triangle; index < polygon[1].first_triangle; index++) {
        const nav_triangle *t = &navmesh->triangles[index];
        uint32_t joined = t->island == GW_NO_INDEX ? 7 : 0;
        for (uint32_t i = t->first_neighbour; i < t[1].first_neighbour; i++) {
            nav_neighbour other = navmesh->neighbours[i];
            joined |= (uint32_t)nav_is_walkable(navmesh, other.triangle) << other.edge;
        }
        for (uint32_t edge = 0; edge < 3; edge++) {
            if (navmesh->borders && !(joined >> edge & 1u)) {
                navmesh->borders[count] = index * 3 + edge;
            }
            count += !(joined >> edge & 1u);
        }
    }
    return count;
}

bool gw_nav_build_regions(gw_navmesh *navmesh)
{
    uint32_t border_count = 0;
    for (uint32_t i = 0; i < navmesh->polygon_count; i++) {
        navmesh->polygons[i].region = GW_NO_INDEX;
        border_count = list_borders(navmesh, &navmesh->polygons[i], border_count);
    }
    navmesh->members =
        gw_nav_allocate(navmesh, navmesh->polygon_count + border_count, sizeof(uint32_t));
    if (!navmesh->members) {
        return false;
    }
    navmesh->borders = navmesh->members + navmesh->polygon_count;
    for (uint32_t i = 0, count = 0; i < navmesh->polygon_count; i++) {
        count = navmesh->polygons[i].region == GW_NO_INDEX ? grow_region(navmesh, i, count) : count;
    }
    navmesh->regions = gw_nav_allocate(navmesh, navmesh->region_count + 1, sizeof(nav_region));
    border_count = 0;
    for (uint32_t i = 0; navmesh->regions && i < navmesh->polygon_count; i++) {
        const nav_polygon *polygon = &navmesh->polygons[navmesh->members[i]];
        nav_region *region = &navmesh->regions[polygon->region];
        region->bounds = i == region->first_member ? polygon->bounds
                                                   : box_union(region->bounds, polygon->bounds);
        border_count = list_borders(navmesh, polygon, border_count);
        region[1].first_member = i + 1;
        region[1].first_border = border_count;
    }
    return navmesh->regions != NULL;
}
