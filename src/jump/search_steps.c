/* A search's steps on foot: through portals, and between the squares of a cluttered polygon. */
#include "jump/pathfinder.h"

/* Across a polygon, when looking for lost floors. */
#define FLOOR_SAMPLES 32.0f

/* The first of `count` new nodes, or NULL when the budget is spent. */
static route_node *take_nodes(pathfinder *finder, uint32_t count)
{
    route_search *search = finder->memory;
    if (search->node_count + count > search->budget) {
        finder->is_out_of_budget = true;
        return NULL;
    }
    search->node_count += count;
    return &search->nodes[search->node_count - count];
}

/* The node of a whole polygon. */
static inline route_node *node_for(pathfinder *finder, uint32_t tile, uint32_t polygon)
{
    route_search *search = finder->memory;
    uint32_t bucket;
    route_node *known = find_polygon_node(search, tile, polygon, &bucket);
    if (known) {
        return known;
    }
    bool is_allowed =
        finder->areas >> finder->map->tiles[tile].navmesh->polygons[polygon].area & 1u;
    route_node *node = is_allowed ? take_nodes(finder, 1) : NULL;
    if (node) {
        search->buckets[bucket] = search->node_count - 1;
        if (finder->is_careful) {
            *node = (route_node){.parent = GW_NO_INDEX}; /* It may be saved. */
        }
        node->tile = tile;
        node->polygon = polygon;
        node->bucket = bucket;
        node->heap_place = 0;
        node->is_square = 0;
        node->kind = finder->is_careful ? NODE_UNKNOWN : NODE_CLEAR;
    }
    return node;
}

/* Looks a metre apart. A vast polygon is looked at more thinly, and so is split around the start.
 */
static bool lacks_floor(const pathfinder *finder, const route_node *node, gw_box box)
{
    if (node->size > FLOOR_SAMPLES &&
        box_overlaps(box, box_around(finder->start.position, FLOOR_SAMPLES))) {
        return true;
    }
    uint32_t across = (uint32_t)min_f(node->size, FLOOR_SAMPLES) + 2;
    for (uint32_t i = 0; i < across * across; i++) {
        uint32_t row = i / across;
        gw_vec3 point = v3(lerp_f(box.min.x, box.max.x, (float)(i % across) / (float)(across - 1)),
                           0, lerp_f(box.min.z, box.max.z, (float)row / (float)(across - 1)));
        footing place = footing_on(spot_in_node(finder, node, point));
        if (!gw_find_floor(&finder->query->who, &place)) {
            return true;
        }
    }
    return false;
}

/* The side of the largest square that is not split further. */
static float largest_unsplit(const route_query *query)
{
    return max_f(2.5f * query->who.shape.radius, SMALLEST_SPLIT);
}

static void classify(pathfinder *finder, route_node *node)
{
    const route_query *query = finder->query;
    gw_box box = node_bounds(finder, node);
    if (!node->is_square) {
        node->x = box.min.x;
        node->z = box.min.z;
        node->size = max_f(box.max.x - box.min.x, box.max.z - box.min.z);
    }
    bool is_cluttered =
        gw_is_cluttered(query, box) ||
        (query->params->checks_floor && query->who.needs_floor && lacks_floor(finder, node, box));
    node->kind = is_cluttered ? NODE_CLUTTERED : NODE_CLEAR;
    route_node *children =
        is_cluttered && node->size > largest_unsplit(query) ? take_nodes(finder, 4) : NULL;
    for (uint32_t i = 0; children && i < 4; i++) {
        float half = node->size / 2;
        children[i] = (route_node){.tile = node->tile,
                                   .polygon = node->polygon,
                                   .parent = GW_NO_INDEX,
                                   .bucket = GW_NO_INDEX,
                                   .is_square = 1,
                                   .x = node->x + (i & 1u ? half : 0),
                                   .z = node->z + (i & 2u ? half : 0),
                                   .size = half};
        node->kind = NODE_SPLIT;
        node->children = (uint32_t)(children - finder->memory->nodes);
    }
}

route_node *gw_node_at(pathfinder *finder, uint32_t tile, uint32_t polygon, gw_vec3 point)
{
    route_node *node = node_for(finder, tile, polygon);
    while (node && node->kind != NODE_CLEAR && node->kind != NODE_CLUTTERED) {
        if (node->kind == NODE_UNKNOWN) {
            classify(finder, node);
        } else {
            route_node *first = &finder->memory->nodes[node->children];
            node = first + (point.x >= first[3].x) + (point.z >= first[3].z ? 2 : 0);
        }
    }
    return node;
}

/* Where the shortest way from `from` to `goal` that touches a portal does so, seen from above. */
static inline gw_vec3 crossing_point(gw_vec3 from, gw_vec3 goal, gw_vec3 left, gw_vec3 right)
{
    gw_vec3 along = v3_sub(right, left);
    gw_vec3 a = v3_sub(from, left);
    gw_vec3 b = v3_sub(goal, left);
    float a_off = fabsf(a.x * along.z - a.z * along.x);
    float b_off = fabsf(b.x * along.z - b.z * along.x);
    float weighted =
        (a.x * along.x + a.z * along.z) * b_off + (b.x * along.x + b.z * along.z) * a_off;
    float whole = (along.x * along.x + along.z * along.z) * (a_off + b_off);
    return v3_mad(left, along, whole > 0 ? clamp_f(weighted / whole, 0, 1) : 0.5f);
}

static inline void enter(pathfinder *finder, const route_node *from, route_node *node, gw_vec3 left,
                         gw_vec3 right)
{
    if (node->heap_place == GW_NO_INDEX) {
        return;
    }
    gw_vec3 position = crossing_point(from->position, finder->goal.position, left, right);
    if (from->kind == NODE_CLUTTERED || node->kind == NODE_CLUTTERED) {
        left = right = position = v3_lerp(left, right, 0.5f);
    }
    float cost = cost_of_walk(finder, from, position);
    float total = cost + v3_distance(position, finder->goal.position);
    danger level;
    if ((node->heap_place && total >= node->total) || !can_cross(finder, from, position, &level)) {
        return;
    }
    open_node(finder, node, from, position, cost, total);
    node->danger = (uint8_t)level;
    node->left = left;
    node->right = right;
}

/* Narrows the shares of a segment to where a value that runs from `a` to `b` is not negative. */
static void clip_shares(float a, float b, float shares[2])
{
    if (a < 0 || b < 0) {
        float zero = a == b ? 0 : a / (a - b);
        shares[0] = a >= 0 ? shares[0] : b < 0 ? 1 : max_f(shares[0], zero);
        shares[1] = b >= 0 ? shares[1] : a < 0 ? 0 : min_f(shares[1], zero);
    }
}

/* False when next to nothing is left. */
static bool keep_shares(const float shares[2], gw_vec3 *left, gw_vec3 *right)
{
    gw_vec3 start = *left;
    *left = v3_lerp(start, *right, shares[0]);
    *right = shares[1] < 1 ? v3_lerp(start, *right, shares[1]) : *right;
    return shares[0] < shares[1] && flat_distance(*left, *right) > 4 * safe_margin(start);
}

static bool clip_to_square(const route_node *node, gw_vec3 *left, gw_vec3 *right)
{
    if (!node->is_square) {
        return true;
    }
    float margin = safe_margin(*left);
    if (max_f(left->x, right->x) < node->x - margin ||
        min_f(left->x, right->x) > node->x + node->size + margin ||
        max_f(left->z, right->z) < node->z - margin ||
        min_f(left->z, right->z) > node->z + node->size + margin) {
        return false;
    }
    gw_vec3 corner = v3(node->x - margin, 0, node->z - margin);
    gw_vec3 a = v3_sub(*left, corner);
    gw_vec3 b = v3_sub(*right, corner);
    float size = node->size + 2 * margin;
    float shares[2] = {0, 1};
    clip_shares(a.x, b.x, shares);
    clip_shares(a.z, b.z, shares);
    clip_shares(size - a.x, size - b.x, shares);
    clip_shares(size - a.z, size - b.z, shares);
    return keep_shares(shares, left, right);
}

/* Enters each square of `node` that a portal touches. */
static void enter_squares(pathfinder *finder, const route_node *from, route_node *node,
                          gw_vec3 left, gw_vec3 right)
{
    if (node->heap_place == GW_NO_INDEX || !clip_to_square(node, &left, &right)) {
        return;
    }
    if (node->kind == NODE_UNKNOWN) {
        classify(finder, node);
    }
    if (node->kind == NODE_SPLIT) {
        for (uint32_t i = 0; i < 4; i++) {
            enter_squares(finder, from, &finder->memory->nodes[node->children + i], left, right);
        }
    } else if (node->is_square) {
        enter(finder, from, node, spot_in_node(finder, node, left).position,
              spot_in_node(finder, node, right).position);
    } else {
        enter(finder, from, node, left, right);
    }
}

static inline void pass_portal(pathfinder *finder, const route_node *from, uint32_t tile,
                               const nav_portal *portal)
{
    gw_vec3 left = portal->left;
    gw_vec3 right = portal->right;
    route_node *node = !from->is_square || clip_to_square(from, &left, &right)
                           ? node_for(finder, tile, portal->polygon)
                           : NULL;
    if (node && node->kind == NODE_CLEAR) {
        enter(finder, from, node, left, right);
    } else if (node) {
        enter_squares(finder, from, node, left, right);
    }
}

/* The smallest square so far that holds all of a segment with room to spare. */
static route_node *square_around(const pathfinder *finder, route_node *node, gw_vec3 a, gw_vec3 b)
{
    gw_box box = box_grow(box_of_segment(a, b), 2 * safe_margin(a));
    while (node->kind == NODE_SPLIT) {
        route_node *first = &finder->memory->nodes[node->children];
        bool is_east = box.min.x > first[3].x;
        bool is_north = box.min.z > first[3].z;
        if (is_east != (box.max.x > first[3].x) || is_north != (box.max.z > first[3].z)) {
            break;
        }
        node = first + is_east + (is_north ? 2 : 0);
    }
    return node;
}

/* The sides of a square are portals too, where they lie inside its polygon. */
static void pass_sides(pathfinder *finder, const route_node *from)
{
    const nav_polygon *polygon = node_polygon(finder, from);
    const gw_vec3 *outline =
        &finder->map->tiles[from->tile].navmesh->corners[polygon->first_corner];
    uint32_t count = polygon[1].first_corner - polygon->first_corner;
    float x = from->x + from->size;
    float z = from->z + from->size;
    gw_vec3 corners[4] = {{from->x, 0, from->z}, {from->x, 0, z}, {x, 0, z}, {x, 0, from->z}};
    for (uint32_t side = 0; side < 4; side++) {
        gw_vec3 right = corners[side];
        gw_vec3 left = corners[(side + 1) % 4];
        float shares[2] = {0, 1};
        for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
            clip_shares((float)leftward(outline[before], outline[i], left),
                        (float)leftward(outline[before], outline[i], right), shares);
        }
        route_node *whole = node_for(finder, from->tile, from->polygon);
        if (whole && keep_shares(shares, &left, &right)) {
            enter_squares(finder, from, square_around(finder, whole, left, right), left, right);
        }
    }
}

/* A start beside a thing may see the middle of no side of its square, so it also looks all round.
 */
static void leave_start(pathfinder *finder, const route_node *from)
{
    static const float ways[] = {1, 0.7071f, 0, -0.7071f, -1, -0.7071f, 0, 0.7071f};
    float reach = 2 * largest_unsplit(finder->query);
    nav_spot start = spot_in_node(finder, from, from->position);
    for (uint32_t i = 0; i < 8; i++) {
        gw_vec3 aim = v3_mad(start.position, v3(ways[i], 0, ways[(i + 6) % 8]), reach);
        nav_spot end = gw_nav_walk(finder->map, start, aim, finder->areas);
        danger level = from->danger;
        route_node *node =
            gw_leg_is_open(finder->query, start, end.position, finder->areas, &level)
                ? gw_node_at(finder, end.tile, nav_triangle_at(finder->map, end)->polygon,
                             end.position)
                : NULL;
        if (node && !node->heap_place) {
            float cost = cost_of_walk(finder, from, end.position);
            open_node(finder, node, from, end.position, cost,
                      cost + v3_distance(end.position, finder->goal.position));
            node->danger = (uint8_t)level;
            node->left = node->right = end.position;
        }
    }
}

void gw_expand_node(pathfinder *finder, const route_node *from)
{
    const nav_tile *tile = &finder->map->tiles[from->tile];
    const nav_polygon *polygon = node_polygon(finder, from);
    for (uint32_t i = polygon->first_portal; i < polygon[1].first_portal; i++) {
        pass_portal(finder, from, from->tile, &tile->navmesh->portals[i]);
    }
    for (const nav_seam *seam = nav_seams_of(tile, from->polygon); seam; seam = seam->next) {
        pass_portal(finder, from, seam->other_tile, &seam->portal);
    }
    if (from->is_square) {
        pass_sides(finder, from);
    }
    if (from->parent == GW_NO_INDEX && from->kind == NODE_CLUTTERED && finder->query->has_things) {
        leave_start(finder, from);
    }
    if (finder->links) {
        gw_take_links(finder, from);
    }
    if (finder->query->has_things && finder->query->who.rides) {
        gw_take_bridges(finder, from);
    }
}
