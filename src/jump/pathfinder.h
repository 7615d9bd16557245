/* One run of A*, as search.c and the files that find its steps share it. */
#ifndef GW_JUMP_PATHFINDER_H
#define GW_JUMP_PATHFINDER_H

#include "jump/search.h"

/* A metre in danger costs as much as this many in safety, for each level of danger. */
#define DANGER_COST 20.0f

typedef struct pathfinder {
    route_search *memory;
    const route_query *query;
    const nav_map *map;
    link_set *links; /* NULL when it does not jump. */
    uint32_t areas;
    nav_spot goal; /* Its triangle is GW_NO_INDEX when no navmesh is near. */
    uint32_t goal_polygon;
    nav_spot start;
    gw_vec3 wanted; /* The goal as it was given. */
    bool is_careful;
    bool is_out_of_budget;
} pathfinder;

/* The heap is numbered from 1. */
static inline void heap_put(route_search *search, uint32_t place, heap_entry entry)
{
    search->heap[place] = entry;
    search->nodes[entry.node].heap_place = place;
}

static inline void heap_raise(route_search *search, uint32_t place, heap_entry entry)
{
    for (; place > 1 && search->heap[place / 2].total > entry.total; place /= 2) {
        heap_put(search, place, search->heap[place / 2]);
    }
    heap_put(search, place, entry);
}

static inline const nav_polygon *node_polygon(const pathfinder *finder, const route_node *node)
{
    return &finder->map->tiles[node->tile].navmesh->polygons[node->polygon];
}

static inline nav_spot spot_in_node(const pathfinder *finder, const route_node *node, gw_vec3 point)
{
    return gw_nav_spot_in(finder->map, node->tile, node->polygon, point);
}

/* The part of the polygon's bounds that lies in the node's square. */
static inline gw_box node_bounds(const pathfinder *finder, const route_node *node)
{
    gw_box bounds = node_polygon(finder, node)->bounds;
    if (node->is_square) {
        bounds.min = v3_max(bounds.min, v3(node->x, bounds.min.y, node->z));
        bounds.max =
            v3_min(bounds.max, v3(node->x + node->size, bounds.max.y, node->z + node->size));
    }
    return bounds;
}

static inline bool node_holds(const route_node *node, gw_vec3 point)
{
    float margin = safe_margin(point);
    return !node->is_square ||
           (point.x >= node->x - margin && point.x <= node->x + node->size + margin &&
            point.z >= node->z - margin && point.z <= node->z + node->size + margin);
}

static inline float cost_of_walk(const pathfinder *finder, const route_node *from, gw_vec3 to)
{
    float rate = finder->query->who.system->area_costs[node_polygon(finder, from)->area];
    return from->cost +
           v3_distance(from->position, to) * (rate + DANGER_COST * (float)from->danger);
}

/* Whether one can walk across `from` to a point in it, and in what danger one is there. */
static inline bool can_cross(const pathfinder *finder, const route_node *from, gw_vec3 to,
                             danger *level)
{
    *level = from->kind == NODE_CLUTTERED ? from->danger : SAFE;
    return from->kind != NODE_CLUTTERED ||
           gw_leg_is_open(finder->query, spot_in_node(finder, from, from->position), to,
                          finder->areas, level);
}

static inline void open_node(pathfinder *finder, route_node *node, const route_node *parent,
                             gw_vec3 position, float cost, float total)
{
    route_search *search = finder->memory;
    node->parent = parent ? (uint32_t)(parent - search->nodes) : GW_NO_INDEX;
    node->position = position;
    node->cost = cost;
    node->total = total;
    node->stage_count = node->danger = 0;
    heap_raise(search, node->heap_place ? node->heap_place : ++search->heap_count,
               (heap_entry){total, (uint32_t)(node - search->nodes)});
}

/* The polygon's node, or the square of it that holds `point`. NULL when it is barred or the budget
 * is spent. */
route_node *gw_node_at(pathfinder *finder, uint32_t tile, uint32_t polygon, gw_vec3 point);

/* Opens every node that one step reaches: on foot, and then by the two calls below. */
void gw_expand_node(pathfinder *finder, const route_node *from);
void gw_take_links(pathfinder *finder, const route_node *from);
void gw_take_bridges(pathfinder *finder, const route_node *from);

#endif
