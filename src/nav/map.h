/*
 * A map is navmeshes joined into one surface: an optional base, and tiles that come and go. Queries
 * here trust their input, and none depends on the order in which the tiles were added.
 */
#ifndef GW_NAV_MAP_H
#define GW_NAV_MAP_H

#include "level/precise.h"
#include "nav/navmesh.h"
#include "space/broad_phase.h"

/* The slot of the navmesh that a system is created with. It has no key. */
#define NAV_BASE_TILE 0u

/* A way from a triangle into another tile. A polygon's seams are listed in order of that tile. */
typedef struct nav_seam {
    struct nav_seam *next;
    nav_portal portal;
    uint32_t triangle, edge;
    uint32_t other_tile, other_triangle;
} nav_seam;

/* One tile's share of an island. Shares that seams join form a tree, whose root has the totals. */
typedef struct nav_island {
    struct nav_island *parent; /* NULL at the root. */
    uint64_t area;             /* In square millimetres: whole numbers add up in any order. */
} nav_island;

typedef struct nav_tile {
    const gw_navmesh *navmesh; /* NULL for a free slot. */
    uint64_t key;
    nav_seam **seams; /* The first of each polygon. */
    nav_island *islands;
    uint8_t *is_unsettled; /* By region. The jump system's; see jump/settling.c. */
    /* Both sides of each seam that this tile made on arrival, as pairs. */
    nav_seam *made;
    uint32_t made_count;
} nav_tile;

typedef struct nav_map {
    nav_tile *tiles;
    uint32_t capacity;
    uint32_t extent; /* No slot from here on is in use. */
    uint32_t edits;  /* Moves whenever a tile comes or goes. */
    gw_broad_phase tree;
    const gw_allocator *allocator;
} nav_map;

/* A place on a map. */
typedef struct nav_spot {
    gw_vec3 position;
    uint32_t tile;
    uint32_t triangle;
} nav_spot;

/* Which triangles a search may return. */
typedef struct nav_filter {
    uint32_t areas;
    const nav_island *home; /* An island that is always large enough, or NULL. */
    float min_island_area;  /* Of any other. */
    float low, high;        /* Some of the triangle lies between these heights. */
} nav_filter;

static inline nav_filter nav_areas(uint32_t areas)
{
    return (nav_filter){areas, NULL, 0.0f, -2 * GW_MAX_COORDINATE, 2 * GW_MAX_COORDINATE};
}

static inline const nav_triangle *nav_triangle_at(const nav_map *map, nav_spot spot)
{
    return &map->tiles[spot.tile].navmesh->triangles[spot.triangle];
}

static inline const nav_seam *nav_seams_of(const nav_tile *tile, uint32_t polygon)
{
    return tile->seams ? tile->seams[polygon] : NULL;
}

/* The order that breaks ties between tiles: the base, and then by key. */
static inline bool nav_tile_precedes(const nav_map *map, uint32_t a, uint32_t b)
{
    return b != NAV_BASE_TILE && (a == NAV_BASE_TILE || map->tiles[a].key < map->tiles[b].key);
}

static inline nav_island *nav_island_root(nav_island *island)
{
    while (island->parent) {
        island = island->parent;
    }
    return island;
}

static inline const nav_island *nav_island_at(const nav_map *map, nav_spot spot)
{
    return nav_island_root(&map->tiles[spot.tile].islands[nav_triangle_at(map, spot)->island]);
}

/* In square metres. */
static inline float nav_island_area(const nav_island *root)
{
    return (float)((double)root->area * 1e-6);
}

/* map.c */

/* `base` may be NULL. False when out of memory; the map can still be freed. */
bool gw_nav_map_init(nav_map *map, const gw_allocator *allocator, uint32_t max_tiles,
                     const gw_navmesh *base);
void gw_nav_map_free(nav_map *map);

/* Puts a tile in a free slot. False, with nothing changed, when out of memory. */
bool gw_nav_map_add(nav_map *map, uint32_t slot, uint64_t key, const gw_navmesh *navmesh);
void gw_nav_map_remove(nav_map *map, uint32_t slot);

/* Visits each tile with triangles whose bounds overlap `box`, in no fixed order. */
typedef void nav_tile_visitor(void *context, uint32_t tile);
void gw_nav_visit_tiles(const nav_map *map, gw_box box, nav_tile_visitor *visit, void *context);

/* nearest.c */

/* Of equally near triangles, the first by tile and then by index wins. */
bool gw_nav_nearest(const nav_map *map, gw_vec3 point, float reach, const nav_filter *filter,
                    nav_spot *nearest);

/* On a slope the nearest place is off to one side. This one is straight above or below, if any is.
 */
bool gw_nav_locate(const nav_map *map, gw_vec3 point, float reach, uint32_t areas, nav_spot *spot);

/* walk.c */

#define NAV_STRIDE 0.2f /* Metres. A walk in longer ones would cut corners. */

/* Puts a point on a triangle that it is straight above or below. */
static inline bool nav_drop_onto(const nav_triangle *t, gw_vec3 *point)
{
    dvec3 a = d3_from(t->corners[0]);
    dvec3 ab = d3_sub(d3_from(t->corners[1]), a);
    dvec3 ac = d3_sub(d3_from(t->corners[2]), a);
    dvec3 offset = d3_sub(d3_from(*point), a);
    double scale = 1 / (ab.x * ac.z - ab.z * ac.x);
    double to_b = (offset.x * ac.z - offset.z * ac.x) * scale;
    double to_c = (ab.x * offset.z - ab.z * offset.x) * scale;
    bool is_over = to_b >= 0 && to_c >= 0 && to_b + to_c <= 1;
    point->y = is_over ? (float)(a.y + ab.y * to_b + ac.y * to_c) : point->y;
    return is_over;
}

/* Walks toward the place above or below `goal`, which is at most GW_MAX_WALK away on each axis. */
nav_spot gw_nav_walk(const nav_map *map, nav_spot from, gw_vec3 goal, uint32_t areas);

/* The place in a polygon that is nearest to `point`, seen from above. */
nav_spot gw_nav_spot_in(const nav_map *map, uint32_t tile, uint32_t polygon, gw_vec3 point);

/* navmesh.c: the body of the public searches for a nearest place. */
gw_result gw_nav_report_nearest(const nav_map *map, gw_vec3 point, float max_distance,
                                uint32_t area_mask, gw_nav_point *nearest, gw_error *error);

#endif
