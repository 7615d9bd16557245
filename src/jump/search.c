/* A* over polygons, squares of polygons and links. search.h gives the method. */
#include "jump/search.h"

#include "jump/plan.h"
#include "level/bvh.h"

/* A metre in danger costs as much as this many in safety, for each level of danger. */
#define DANGER_COST 20.0f
/* A blocked link is tried this far to each side, in metres. */
static const float link_shifts[] = {0, 1, -1, 2, -2, 3.5f, -3.5f};
/* Of two ends that are about as near the goal, the cheaper wins. In metres for a metre of cost. */
#define END_COST_WEIGHT 0.002f
/* Across a polygon, when looking for lost floors. */
#define FLOOR_SAMPLES 32.0f
/* In metres. */
#define LONGEST_BRIDGE 200.0f
/* Of the parts near one polygon, those in the first so many slots are tried as bridges. */
#define MAX_BRIDGES 16u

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
static void heap_put(route_search *search, uint32_t place, heap_entry entry)
{
    search->heap[place] = entry;
    search->nodes[entry.node].heap_place = place;
}

static void heap_raise(route_search *search, uint32_t place, heap_entry entry)
{
    for (; place > 1 && search->heap[place / 2].total > entry.total; place /= 2) {
        heap_put(search, place, search->heap[place / 2]);
    }
    heap_put(search, place, entry);
}

static route_node *heap_pop(route_search *search)
{
    route_node *top = &search->nodes[search->heap[1].node];
    heap_entry last = search->heap[search->heap_count--];
    uint32_t place = 1;
    for (uint32_t child = 2; child <= search->heap_count; place = child, child *= 2) {
        child +=
            child < search->heap_count && search->heap[child + 1].total < search->heap[child].total;
        heap_put(search, place, search->heap[child]);
    }
    heap_raise(search, place, last);
    top->heap_place = GW_NO_INDEX;
    return top;
}

static const nav_polygon *polygon_of(const pathfinder *finder, const route_node *node)
{
    return &finder->map->tiles[node->tile].navmesh->polygons[node->polygon];
}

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

static nav_spot spot_in(const pathfinder *finder, const route_node *node, gw_vec3 point)
{
    return gw_nav_spot_in(finder->map, node->tile, node->polygon, point);
}

/* The part of the polygon's bounds that lies in the node's square. */
static gw_box bounds_of(const pathfinder *finder, const route_node *node)
{
    gw_box bounds = polygon_of(finder, node)->bounds;
    if (node->is_square) {
        bounds.min = v3_max(bounds.min, v3(node->x, bounds.min.y, node->z));
        bounds.max =
            v3_min(bounds.max, v3(node->x + node->size, bounds.max.y, node->z + node->size));
    }
    return bounds;
}

static bool holds(const route_node *node, gw_vec3 point)
{
    float margin = safe_margin(point);
    return !node->is_square ||
           (point.x >= node->x - margin && point.x <= node->x + node->size + margin &&
            point.z >= node->z - margin && point.z <= node->z + node->size + margin);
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
        footing place = footing_on(spot_in(finder, node, point));
        if (!gw_find_floor(&finder->query->who, &place)) {
            return true;
        }
    }
    return false;
}

static void classify(pathfinder *finder, route_node *node)
{
    const route_query *query = finder->query;
    gw_box box = bounds_of(finder, node);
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
        is_cluttered && node->size > max_f(2.5f * query->who.shape.radius, SMALLEST_SPLIT)
            ? take_nodes(finder, 4)
            : NULL;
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

/* The polygon's node, or the square of it that holds `point`. */
static route_node *node_at(pathfinder *finder, uint32_t tile, uint32_t polygon, gw_vec3 point)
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

static float cost_of_walk(const pathfinder *finder, const route_node *from, gw_vec3 to)
{
    float rate = finder->query->who.system->area_costs[polygon_of(finder, from)->area];
    return from->cost +
           v3_distance(from->position, to) * (rate + DANGER_COST * (float)from->danger);
}

/* Whether one can walk across `from` to a point in it, and in what danger one is there. */
static bool can_cross(const pathfinder *finder, const route_node *from, gw_vec3 to, danger *level)
{
    *level = from->kind == NODE_CLUTTERED ? from->danger : SAFE;
    return from->kind != NODE_CLUTTERED ||
           gw_leg_is_open(finder->query, spot_in(finder, from, from->position), to, finder->areas,
                          level);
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
        enter(finder, from, node, spot_in(finder, node, left).position,
              spot_in(finder, node, right).position);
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
    const nav_polygon *polygon = polygon_of(finder, from);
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

/* Whether the link could be taken, whether or not it is the best way there. */
static bool take_link(pathfinder *finder, const route_node *from, const kept_link *link)
{
    const route_query *query = finder->query;
    const gw_character_params *body = query->who.params;
    nav_spot landing = {link->to, link->to_tile, link->to_triangle};
    if ((body->must_walk_back || body->min_island_area > 0) &&
        gw_judge_island(body, nav_island_at(finder->map, spot_in(finder, from, link->from)),
                        nav_island_at(finder->map, landing)) != GW_REASON_NONE) {
        return false;
    }
    route_node *node =
        node_at(finder, landing.tile, nav_triangle_at(finder->map, landing)->polygon, link->to);
    float cost = cost_of_walk(finder, from, link->from) + v3_distance(link->from, link->to) +
                 query->params->jump_cost * (float)link->stage_count;
    float total = cost + v3_distance(link->to, finder->goal.position);
    if (!node || node->heap_place == GW_NO_INDEX || (node->heap_place && total >= node->total)) {
        return true;
    }
    danger level;
    if (finder->is_careful && (!gw_may_land(query, link->from, link->to) ||
                               !can_cross(finder, from, link->from, &level))) {
        return false;
    }
    open_node(finder, node, from, link->to, cost, total);
    node->left = link->from;
    node->stage_count = (uint8_t)link->stage_count;
    return true;
}

/* Moves a link sideways if it then starts in this node, and proves it against everything. */
static bool shift_link(const pathfinder *finder, const route_node *from, float shift,
                       kept_link *link)
{
    const walker *who = &finder->query->who;
    if (shift != 0) {
        gw_vec3 way = v3_sub(link->to, link->from);
        gw_vec3 aside = v3_scale(v3_unit_or(v3(way.z, 0, -way.x), v3(1, 0, 0)), shift);
        nav_spot landing = {link->to, link->to_tile, link->to_triangle};
        footing start = footing_on(spot_in(finder, from, v3_add(link->from, aside)));
        uint32_t areas = finder->areas & finder->query->table->stages[0].areas;
        footing end = footing_on(gw_nav_walk(finder->map, landing, v3_add(link->to, aside), areas));
        if (!holds(from, start.spot.position) ||
            (!(gw_find_floor(who, &start) && gw_find_floor(who, &end)) && who->needs_floor)) {
            return false;
        }
        *link = (kept_link){feet_on(&start), feet_on(&end),     from->polygon,
                            end.spot.tile,   end.spot.triangle, 0};
    }
    link->stage_count =
        holds(from, link->from)
            ? gw_plan_link(who, finder->query->table, link->from, link->to).stage_count
            : 0;
    return link->stage_count != 0;
}

static void take_links(pathfinder *finder, const route_node *from)
{
    const route_query *query = finder->query;
    uint32_t region = polygon_of(finder, from)->region;
    if (query->settler && !gw_links_are_settled(query->settler, query->asker, from->tile, region)) {
        finder->memory->lacks_links = true;
        return;
    }
    const region_links *near = gw_links_from(query->who.system, finder->links, from->tile, region);
    for (const kept_link *link = near->links; link < near->links + near->count; link++) {
        if (link->from_polygon != from->polygon) {
            continue;
        }
        if (!finder->is_careful ||
            (!gw_things_are_near(query, gw_link_bounds(query->table, link->from, link->to)) &&
             gw_may_land(query, link->from, link->to) && gw_danger_at(query, link->from) == SAFE)) {
            if (holds(from, link->from)) {
                take_link(finder, from, link);
            }
            continue;
        }
        for (uint32_t i = 0; i < sizeof link_shifts / sizeof *link_shifts; i++) {
            kept_link shifted = *link;
            if (shift_link(finder, from, link_shifts[i], &shifted) &&
                take_link(finder, from, &shifted)) {
                break;
            }
        }
    }
}

/* Tries a part as a bridge: straight along one of its own horizontal axes, from that end of it. */
static void take_bridge(pathfinder *finder, const route_node *from, gw_thing part, uint32_t end)
{
    const walker *who = &finder->query->who;
    const gw_pose *pose = space_pose(who->solids.space, part);
    gw_box own = space_triangles_of(who->solids.space, part)->info.bounds;
    gw_vec3 middle = v3_lerp(own.min, own.max, 0.5f);
    gw_vec3 corner = end & 1u ? own.max : own.min;
    gw_vec3 edge = pose_to_world(pose, end & 2u ? v3(corner.x, middle.y, middle.z)
                                                : v3(middle.x, middle.y, corner.z));
    gw_vec3 heading = v3_unit_or(flattened(v3_sub(pose_to_world(pose, middle), edge)), v3(0, 0, 0));
    float margin = MARGIN_WIDTH(who->shape.radius);
    gw_vec3 approach = v3_mad(edge, heading, -margin / 2);
    footing place = footing_on(spot_in(finder, from, approach));
    gw_vec3 start = place.spot.position;
    danger level;
    if (flat_distance(start, approach) > margin / 2 || !holds(from, start) ||
        !gw_bridge_is_open(finder->query, &place, heading, LONGEST_BRIDGE) ||
        !is_on_navmesh(&place) || !can_cross(finder, from, start, &level)) {
        return;
    }
    gw_vec3 beyond = place.spot.position;
    route_node *node =
        node_at(finder, place.spot.tile, nav_triangle_at(finder->map, place.spot)->polygon, beyond);
    float cost = cost_of_walk(finder, from, start) + v3_distance(start, beyond);
    float total = cost + v3_distance(beyond, finder->goal.position);
    if (node && node->heap_place != GW_NO_INDEX && (!node->heap_place || total < node->total)) {
        open_node(finder, node, from, beyond, cost, total);
        node->left = start;
        node->stage_count = BY_BRIDGE;
    }
}

/* Whether a part lies still, and not wholly over the navmesh as a crate or a door does. */
static bool may_be_bridge(const pathfinder *finder, gw_thing part)
{
    const walker *who = &finder->query->who;
    gw_box bounds = space_proxy(who->solids.space, part)->bounds;
    gw_vec3 middle = v3_lerp(bounds.min, bounds.max, 0.5f);
    nav_spot under;
    return !gw_part_is_moving(who->system, part.id) &&
           !(gw_nav_locate(finder->map, middle, bounds.max.y - middle.y + GW_NAVMESH_SEAM_STEP,
                           GW_ALL_AREAS, &under) &&
             flat_distance(under.position, middle) == 0);
}

static void take_bridges(pathfinder *finder, const route_node *from)
{
    const walker *who = &finder->query->who;
    gw_query parts = solids_of(who, KIND_BIT(GW_THING_PART));
    gw_part_id near[MAX_BRIDGES + 1];
    uint32_t count = 0;
    gw_thing_walk walk;
    gw_thing part;
    for (gw_query_things(&parts, box_grow(bounds_of(finder, from), MARGIN_WIDTH(who->shape.radius)),
                         &walk);
         gw_things_next(&walk, &part);) {
        if (may_be_bridge(finder, part)) {
            uint32_t at = count;
            for (; at && slot_of(near[at - 1]) > slot_of(part.id); at--) {
                near[at] = near[at - 1];
            }
            near[at] = part.id;
            count = min_u(count + 1, MAX_BRIDGES);
        }
    }
    for (uint32_t i = 0; i < 4 * count; i++) {
        take_bridge(finder, from, thing_of(GW_THING_PART, near[i / 4]), i % 4);
    }
}

/* A start beside a thing may see the middle of no side of its square, so it also looks all round.
 */
static void leave_start(pathfinder *finder, const route_node *from)
{
    static const float ways[] = {1, 0.7071f, 0, -0.7071f, -1, -0.7071f, 0, 0.7071f};
    float reach = 2 * max_f(2.5f * finder->query->who.shape.radius, SMALLEST_SPLIT);
    nav_spot start = spot_in(finder, from, from->position);
    for (uint32_t i = 0; i < 8; i++) {
        gw_vec3 aim = v3_mad(start.position, v3(ways[i], 0, ways[(i + 6) % 8]), reach);
        nav_spot end = gw_nav_walk(finder->map, start, aim, finder->areas);
        danger level = from->danger;
        route_node *node = gw_leg_is_open(finder->query, start, end.position, finder->areas, &level)
                               ? node_at(finder, end.tile,
                                         nav_triangle_at(finder->map, end)->polygon, end.position)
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

static void expand(pathfinder *finder, const route_node *from)
{
    const nav_tile *tile = &finder->map->tiles[from->tile];
    const nav_polygon *polygon = polygon_of(finder, from);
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
        take_links(finder, from);
    }
    if (finder->query->has_things && finder->query->who.rides) {
        take_bridges(finder, from);
    }
}

/* How bad an end the nearest point of a node is, or INFINITY if it cannot beat `limit`. */
static float score_end(const pathfinder *finder, const route_node *node, gw_vec3 goal, float limit,
                       gw_vec3 *end)
{
    gw_box box = bounds_of(finder, node);
    gw_vec3 point = v3_min(v3_max(goal, box.min), box.max);
    float penalty = node->heap_place
                        ? END_COST_WEIGHT * node->cost + GW_MAX_COORDINATE * (float)node->danger
                        : 0;
    if (!node->heap_place || v3_distance(point, goal) + penalty > limit) {
        return INFINITY;
    }
    point = spot_in(finder, node, node->is_square ? point : goal).position;
    *end = node->kind == NODE_CLEAR && holds(node, point) ? point : node->position;
    return v3_distance(*end, goal) + penalty;
}

/* The place nearest the goal in all that the search has reached. */
static uint32_t nearest_reached(const pathfinder *finder, gw_vec3 goal, gw_vec3 *end)
{
    const route_node *nodes = finder->memory->nodes;
    uint32_t best = 0;
    float least = INFINITY;
    gw_vec3 point;
    for (uint32_t i = 0; i < finder->memory->node_count; i++) {
        float score = score_end(finder, &nodes[i], goal, least, &point);
        if (score < least) {
            least = score;
            best = i;
            *end = point;
        }
    }
    /* Squares are entered at chance places, so one that is far cheaper and about as near is better.
     */
    float limit = least + 2 * finder->query->who.shape.radius;
    float cheap = nodes[best].kind == NODE_CLUTTERED
                      ? nodes[best].cost - 8 * finder->query->who.shape.radius
                      : 0;
    for (uint32_t i = 0; cheap > 0 && i < finder->memory->node_count; i++) {
        if (nodes[i].heap_place && nodes[i].cost < cheap &&
            score_end(finder, &nodes[i], goal, limit, &point) < limit &&
            cost_of_walk(finder, &nodes[i], point) < cheap) {
            cheap = cost_of_walk(finder, &nodes[i], point);
            best = i;
            *end = point;
        }
    }
    return best;
}

/* Whether a body could not stand at the goal, so that near it has to do. */
static bool goal_is_taken(const pathfinder *finder)
{
    const route_query *query = finder->query;
    if (!finder->is_careful || finder->goal.triangle == GW_NO_INDEX) {
        return false;
    }
    walker on_level = query->who;
    on_level.solids.kinds = STATIC_KINDS;
    on_level.shape.take_off_radius += 0.05f;
    footing place = footing_on(finder->goal);
    gw_find_floor(&on_level, &place);
    gw_query things = solids_of(&query->who, LOOSE_KINDS);
    gw_vec3 waist = v3_raised(feet_on(&place), on_level.shape.tucked_low);
    gw_hit roof;
    return gw_danger_at(query, feet_on(&place)) != SAFE ||
           !gw_capsule_fits(&things, feet_on(&place), &on_level.shape) ||
           gw_query_ray(&things, v3_raised(waist, on_level.shape.high), waist, &roof, NULL);
}

static void begin_search(pathfinder *finder, uint32_t budget)
{
    route_search *search = finder->memory;
    nav_spot start = finder->start;
    search->node_count = search->heap_count = 0;
    search->budget = budget;
    finder->is_out_of_budget = false;
    route_node *node =
        node_at(finder, start.tile, nav_triangle_at(finder->map, start)->polygon, start.position);
    if (node) {
        open_node(finder, node, NULL, start.position, 0, 0);
        node->danger =
            (uint8_t)(node->kind == NODE_CLUTTERED ? gw_danger_at(finder->query, start.position)
                                                   : SAFE);
    }
}

/* Returns the outcome, or GW_ROUTE_NONE once it has made and expanded `work` nodes without one. */
static uint32_t run_search(pathfinder *finder, uint32_t work)
{
    route_search *search = finder->memory;
    const route_query *query = finder->query;
    gw_vec3 goal = finder->goal.position;
    bool is_taken = goal_is_taken(finder);
    uint32_t made_before = search->node_count;
    for (uint32_t expanded = 0; search->heap_count && !finder->is_out_of_budget; expanded++) {
        if (expanded + search->node_count - made_before >= work) {
            return GW_ROUTE_NONE;
        }
        route_node *node = heap_pop(search);
        danger level;
        bool is_at_goal = node->polygon == finder->goal_polygon &&
                          node->tile == finder->goal.tile && holds(node, goal) && !is_taken &&
                          can_cross(finder, node, goal, &level);
        if (is_at_goal || (is_taken && node->danger == SAFE &&
                           v3_distance(node->position, goal) <= query->params->goal_radius)) {
            gw_pull_straight(search, (uint32_t)(node - search->nodes),
                             is_at_goal ? goal : node->position);
            return GW_ROUTE_COMPLETE;
        }
        expand(finder, node);
    }
    gw_vec3 end = finder->start.position;
    uint32_t last = nearest_reached(finder, finder->wanted, &end);
    gw_pull_straight(search, last, end);
    return finder->is_out_of_budget ? GW_ROUTE_PARTIAL : GW_ROUTE_NEAREST;
}

static float goal_height(const route_query *query)
{
    return max_f(query->params->goal_radius, query->who.params->height);
}

/* False when no navmesh is near the start. */
static bool set_up(pathfinder *finder, route_search *search, const route_query *query, gw_vec3 from,
                   gw_vec3 goal)
{
    const gw_character_params *body = query->who.params;
    *finder = (pathfinder){.memory = search,
                           .query = query,
                           .map = query->who.map,
                           .goal_polygon = GW_NO_INDEX,
                           .wanted = goal};
    search->point_count = 0;
    search->is_for_game = search->was_careful = search->has_bridge = search->lacks_links = false;
    if (!gw_nav_locate(finder->map, from, max_f(body->snap_distance, GW_NAVMESH_SEAM_STEP),
                       GW_ALL_AREAS, &finder->start)) {
        return false;
    }
    /* One who stands in an area that is barred to them can still walk across it. */
    finder->areas = body->walk_areas | 1u << nav_triangle_at(finder->map, finder->start)->area;
    finder->links = query->params->jumps && body->stage_count
                        ? gw_links_for(query->who.system, query->table)
                        : NULL;
    if (gw_nav_locate(finder->map, goal, max_f(body->snap_distance, goal_height(query)),
                      body->walk_areas, &finder->goal)) {
        finder->goal_polygon = nav_triangle_at(finder->map, finder->goal)->polygon;
    } else {
        finder->goal = (nav_spot){goal, 0, GW_NO_INDEX};
    }
    return true;
}

static bool is_near_goal(const pathfinder *finder, gw_vec3 end)
{
    const route_query *query = finder->query;
    footing place = footing_on(finder->goal);
    gw_vec3 goal = finder->wanted;
    return flat_distance(finder->goal.position, goal) <= query->params->goal_radius &&
           (fabsf(end.y - goal.y) <= goal_height(query) ||
            (is_on_navmesh(&place) && gw_find_floor(&query->who, &place) &&
             fabsf(place.floor - goal.y) <= goal_height(query)));
}

/* Improves the corners that a search has left, and sums them up. */
static gw_route_info finish_route(const pathfinder *finder, uint32_t outcome)
{
    route_search *search = finder->memory;
    search->was_careful = finder->is_careful;
    if (finder->is_careful) {
        gw_cut_corners(search, finder->query);
    }
    if (finder->links) {
        gw_straighten_links(search, finder->query);
    }
    gw_route_info info = {outcome, search->points[search->point_count - 1].position,
                          .searched = search->node_count};
    for (uint32_t i = 1; i < search->point_count; i++) {
        info.length += v3_distance(search->points[i - 1].position, search->points[i].position);
        info.link_count += search->points[i].stage_count != 0;
    }
    if (outcome == GW_ROUTE_COMPLETE && !is_near_goal(finder, info.end)) {
        info.outcome = GW_ROUTE_NEAREST;
    }
    return info;
}

gw_route_info gw_search_route(route_search *search, const route_query *query, gw_vec3 from,
                              gw_vec3 goal, uint32_t careful_budget)
{
    const gw_jump_system *system = query->who.system;
    pathfinder finder;
    if (!set_up(&finder, search, query, from, goal)) {
        return (gw_route_info){.outcome = GW_ROUTE_NONE, .end = from};
    }
    begin_search(&finder, query->params->budget);
    uint32_t outcome = run_search(&finder, UINT32_MAX);
    bool has_bars = finder.links && (system->barred_count || system->filter);
    if ((query->has_things || query->hazard_kinds || query->params->checks_floor || has_bars) &&
        !gw_legs_are_open(query, finder.start.position, SAFE, search->points + 1,
                          search->point_count - 1, INFINITY)) {
        finder.is_careful = true;
        begin_search(&finder, careful_budget);
        outcome = run_search(&finder, UINT32_MAX);
    }
    return finish_route(&finder, outcome);
}

bool gw_search_in_slices(route_search *search, const route_query *query, gw_vec3 from, gw_vec3 goal,
                         uint32_t work, gw_route_info *info)
{
    pathfinder finder;
    if (!set_up(&finder, search, query, from, goal)) {
        *info = (gw_route_info){.outcome = GW_ROUTE_NONE, .end = from};
        return true;
    }
    finder.is_careful = true;
    if (!search->node_count) {
        begin_search(&finder, query->params->budget);
    }
    uint32_t outcome = run_search(&finder, work);
    if (outcome != GW_ROUTE_NONE) {
        *info = finish_route(&finder, outcome);
    }
    return outcome != GW_ROUTE_NONE;
}
