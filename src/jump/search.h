/*
 * The search for a route. It first runs A* over the navmesh's polygons and links, pulls the result
 * straight, and checks it against what the navmesh does not know: parts, bodies and hazards. Only
 * if that fails does it search again with care. It then splits each polygon that such a thing
 * touches as a quadtree, and sweeps the body between the smallest squares.
 */
#ifndef GW_JUMP_SEARCH_H
#define GW_JUMP_SEARCH_H

#include "jump/links.h"

/* How bad a place is to stand in. A route may get out of danger, but never further in. */
typedef enum danger {
    SAFE,
    THREATENED, /* A hazard is very near, or on its way. */
    HARMED
} danger;

/* What a route is asked for, and what it has to reckon with. */
typedef struct route_query {
    walker who; /* It does not see characters, which are steered around. */
    const jump_table *table;
    const gw_route_params *params;
    bool has_things;       /* Some part or body stops walkers. */
    uint32_t hazard_kinds; /* 0 when there are none to avoid. */
    bool is_planning;      /* A plan keeps further off than one that is under way must. */
    /* For an order, which goes without links that are not settled. Else NULL and 0. */
    gw_jump_system *settler;
    gw_character_id asker;
} route_query;

/* In place of a count of stages: the node is entered on foot, over parts that bridge a gap. */
#define BY_BRIDGE 3u

/* A square of this side, in metres, is never split. */
#define SMALLEST_SPLIT 0.3f

typedef enum node_kind {
    NODE_UNKNOWN,
    NODE_CLEAR,
    NODE_SPLIT,
    NODE_CLUTTERED /* A smallest square that is not clear. */
} node_kind;

/* A polygon, or the share of one that lies in a square. */
typedef struct route_node {
    gw_vec3 position; /* Where the route enters it. */
    float cost, total;
    uint32_t tile, polygon;
    uint32_t parent;     /* GW_NO_INDEX at the start. */
    uint32_t heap_place; /* From 1 while it is open, 0 before, and GW_NO_INDEX after. */
    uint32_t bucket;     /* Of a whole polygon, in the table that finds those. */
    uint8_t kind, danger;
    uint8_t stage_count; /* Of the link that enters it, whose take-off is then `left`. */
    uint8_t is_square;
    gw_vec3 left, right; /* The portal that it is entered by. */
    uint32_t children;   /* The first of four. */
    float x, z, size;    /* Its square. */
} route_node;

typedef struct heap_entry {
    float total;
    uint32_t node;
} heap_entry;

/* The memory of a search, and its last result. Only one that spans ticks is state. */
typedef struct route_search {
    uint32_t capacity, bucket_mask;
    route_node *nodes;
    heap_entry *heap;
    uint32_t *buckets;
    uint32_t node_count, heap_count;
    uint32_t budget;        /* Of the present search. */
    gw_route_point *points; /* Room for two a node, and two more. */
    uint32_t point_count;
    bool is_for_game; /* The points are those of gw_jump_find_route. */
    bool was_careful;
    bool has_bridge;
    bool lacks_links; /* It came by a region that is not settled. */
} route_search;

/* legs.c */

route_query gw_route_query(const gw_jump_system *system, const jump_table *table,
                           const gw_route_params *params, gw_character_id character,
                           bool is_planning);

danger gw_danger_at(const route_query *query, gw_vec3 feet);

/* Whether a part or a body that stops walkers may lie in the box. */
bool gw_things_are_near(const route_query *query, gw_box box);

/* Whether anything but the navmesh could hinder a walker in this box of navmesh. */
bool gw_is_cluttered(const route_query *query, gw_box box);

/* Whether the body can walk straight to `to`. `level` is the danger at the start, and then at the
 * end. */
bool gw_leg_is_open(const route_query *query, nav_spot from, gw_vec3 to, uint32_t areas,
                    danger *level);

/* Whether one who rides can walk straight over parts from a place, and in safety. It moves the
 * place. */
bool gw_bridge_is_open(const route_query *query, footing *place, gw_vec3 heading, float distance);

/* Whether the rules and the hazards let a link land here. */
bool gw_may_land(const route_query *query, gw_vec3 from, gw_vec3 to);

/* Whether all of a route is open, from `start` on, as far as `distance`. */
bool gw_legs_are_open(const route_query *query, gw_vec3 start, danger level,
                      const gw_route_point *points, uint32_t count, float distance);

/* search_memory.c */

/* Makes room for searches of this budget in `*search`, which may be NULL, and keeps its nodes. */
gw_result gw_search_reserve(const gw_allocator *allocator, route_search **search, uint32_t budget,
                            gw_error *error);

/* A careful search that is under way. */
void gw_search_save(const route_search *search, gw_writer *writer);
void gw_search_load(const nav_map *map, route_search **memory, gw_reader *reader);

/*
 * NULL if a whole polygon has no node yet, and `bucket` is then where it belongs. A bucket counts
 * only if its node points back, so none is ever cleared.
 */
static inline route_node *find_polygon_node(const route_search *search, uint32_t tile,
                                            uint32_t polygon, uint32_t *bucket)
{
    for (uint32_t at = polygon + tile * 0x9E3779B1u;; at += 0x61C88647u) {
        *bucket = at & search->bucket_mask;
        uint32_t index = search->buckets[*bucket];
        if (index >= search->node_count || search->nodes[index].bucket != *bucket) {
            return NULL;
        }
        if (search->nodes[index].polygon == polygon && search->nodes[index].tile == tile) {
            return &search->nodes[index];
        }
    }
}

/* search.c. Both leave the corners in `search`. That, and the links if it jumps, must be reserved.
 */

/* If it has to search again with care, it may then hold only `careful_budget` nodes. */
gw_route_info gw_search_route(route_search *search, const route_query *query, gw_vec3 from,
                              gw_vec3 goal, uint32_t careful_budget);

/*
 * Goes on with a careful search, or begins one if `search` has no nodes, until it has made and
 * expanded `work` more. Returns whether it has ended, and only then fills `info`.
 */
bool gw_search_in_slices(route_search *search, const route_query *query, gw_vec3 from, gw_vec3 goal,
                         uint32_t work, gw_route_info *info);

/* corners.c */

/* Lists the corners of the shortest way through the nodes that lead to `last`, and on to `end`. */
void gw_pull_straight(route_search *search, uint32_t last, gw_vec3 end);

/* Drops and tightens the corners that the squares of a careful search have left, wherever the way
 * is open. */
void gw_cut_corners(route_search *search, const route_query *query);

/* Links are few, so this replaces each with a jump on the straight way, where there is one. */
void gw_straighten_links(route_search *search, const route_query *query);

#endif
