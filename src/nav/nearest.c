/* The nearest place on a navmesh. Floats pick the triangle, four at a time; doubles the point. */
#include "base/vec4.h"
#include "level/bvh_walk.h"
#include "level/precise.h"
#include "nav/map.h"

typedef struct nearest_search {
    v3x4 point;
    const nav_map *map;
    const nav_filter *filter;
    uint32_t tile; /* The one being searched. */
    nav_spot best; /* Its position is filled in last. */
    float best_sq;
} nearest_search;

GW_FORCE_INLINE f4 outside_slabs(const float planes[2][BVH_WIDTH], uint32_t first, f4 at)
{
    return f4_sub(f4_clamp(at, f4_load(planes[0] + first), f4_load(planes[1] + first)), at);
}

GW_FORCE_INLINE uint32_t boxes_near(const void *query, const bvh_node *node, float limit,
                                    float entry[BVH_WIDTH])
{
    const v3x4 *point = query;
    uint32_t lanes = 0;
    for (uint32_t first = 0; first < BVH_WIDTH; first += 4) {
        v3x4 away = {outside_slabs(node->planes[0], first, point->x),
                     outside_slabs(node->planes[1], first, point->y),
                     outside_slabs(node->planes[2], first, point->z)};
        f4 distance_sq = v3x4_dot(away, away);
        f4_store(entry + first, distance_sq);
        lanes |= f4_lanes_le(distance_sq, f4_splat(limit)) << first;
    }
    return lanes;
}

/* From the origin to the segments that start at `start`. */
GW_FORCE_INLINE f4 edge_distance_sq(v3x4 start, v3x4 edge)
{
    f4 behind = f4_div(v3x4_dot(start, edge), v3x4_dot(edge, edge));
    v3x4 gap = v3x4_sub(start, v3x4_scale(edge, f4_clamp(behind, f4_splat(-1), f4_splat(0))));
    return v3x4_dot(gap, gap);
}

GW_FORCE_INLINE f4 triangle_distance_sq(const bvh_leaf *leaf, v3x4 point)
{
    v3x4 corners[3] = {v3x4_load(leaf->corners[0]), v3x4_load(leaf->corners[1]),
                       v3x4_load(leaf->corners[2])};
    v3x4 ab = v3x4_sub(corners[1], corners[0]);
    v3x4 bc = v3x4_sub(corners[2], corners[1]);
    v3x4 ca = v3x4_sub(corners[0], corners[2]);
    v3x4 a = v3x4_sub(corners[0], point);
    v3x4 b = v3x4_sub(corners[1], point);
    v3x4 c = v3x4_sub(corners[2], point);
    f4 to_edges =
        f4_min(edge_distance_sq(a, ab), f4_min(edge_distance_sq(b, bc), edge_distance_sq(c, ca)));

    v3x4 normal = v3x4_cross(ab, bc);
    f4 least_side =
        f4_min(v3x4_dot(v3x4_cross(a, ab), normal),
               f4_min(v3x4_dot(v3x4_cross(b, bc), normal), v3x4_dot(v3x4_cross(c, ca), normal)));
    f4 height = v3x4_dot(a, normal);
    f4 to_plane = f4_div(f4_mul(height, height), v3x4_dot(normal, normal));
    return f4_select(f4_lt(f4_splat(0), least_side), to_plane, to_edges);
}

static bool admits(const nav_tile *tile, const nav_filter *filter, uint32_t index)
{
    const nav_triangle *t = &tile->navmesh->triangles[index];
    const gw_vec3 *at = t->corners;
    if (t->island == GW_NO_INDEX || !(filter->areas >> t->area & 1u) ||
        min_f(at[0].y, min_f(at[1].y, at[2].y)) > filter->high ||
        max_f(at[0].y, max_f(at[1].y, at[2].y)) < filter->low) {
        return false;
    }
    if (filter->min_island_area == 0) {
        return true;
    }
    const nav_island *island = nav_island_root(&tile->islands[t->island]);
    return island == filter->home || nav_island_area(island) >= filter->min_island_area;
}

static bool wins_tie(const nearest_search *search, uint32_t triangle)
{
    return search->best.triangle == GW_NO_INDEX ||
           (search->tile == search->best.tile
                ? triangle < search->best.triangle
                : nav_tile_precedes(search->map, search->tile, search->best.tile));
}

GW_FORCE_INLINE bool search_leaf(void *query, const bvh_leaf *leaf, float *limit)
{
    nearest_search *search = query;
    f4 distances_sq = triangle_distance_sq(leaf, search->point);
    float distance_sq[4];
    f4_store(distance_sq, distances_sq);
    uint32_t lanes = u4_lanes(f4_le(distances_sq, f4_splat(*limit)));
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = first_lane(lanes);
        uint32_t index = leaf->indices[lane];
        bool nearer =
            distance_sq[lane] < *limit || (distance_sq[lane] == *limit && wins_tie(search, index));
        if (nearer && admits(&search->map->tiles[search->tile], search->filter, index)) {
            search->best.tile = search->tile;
            search->best.triangle = index;
            search->best_sq = *limit = distance_sq[lane];
        }
    }
    return false;
}

static void search_tile(void *context, uint32_t tile)
{
    nearest_search *search = context;
    search->tile = tile;
    bvh_walk(search->map->tiles[tile].navmesh->tree, 0, &search->point, boxes_near, search,
             search_leaf, search->best_sq);
}

bool gw_nav_nearest(const nav_map *map, gw_vec3 point, float reach, const nav_filter *filter,
                    nav_spot *nearest)
{
    nearest_search search = {v3x4_splat(point),       map,          filter, 0,
                             {point, 0, GW_NO_INDEX}, reach * reach};
    gw_nav_visit_tiles(map, box_around(point, reach), search_tile, &search);
    if (search.best.triangle == GW_NO_INDEX) {
        return false;
    }
    const gw_vec3 *corners = nav_triangle_at(map, search.best)->corners;
    precise_triangle triangle = precise_from(corners[0], corners[1], corners[2]);
    *nearest = search.best;
    nearest->position = d3_narrow(gw_gap_to_point(&triangle, d3_from(point)).on_triangle);
    return true;
}

bool gw_nav_locate(const nav_map *map, gw_vec3 point, float reach, uint32_t areas, nav_spot *spot)
{
    nav_filter filter = nav_areas(areas);
    if (!gw_nav_nearest(map, point, reach, &filter, spot)) {
        return false;
    }
    if (flat_distance(spot->position, point) > 0) {
        nav_spot plumb = gw_nav_walk(map, *spot, point, areas);
        *spot = flat_distance(plumb.position, point) == 0 ? plumb : *spot;
    }
    return true;
}
