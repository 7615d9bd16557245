/* From a chain of nodes to the corners of a route: the funnel algorithm, between one link and the
 * next. */
#include "jump/search.h"

/* Corners further apart than this, in metres, are not tried for a shortcut. */
#define LONGEST_SHORTCUT 16.0f
/* A link is replaced only to save this much of the way, in metres. */
#define LEAST_SAVING 1.0f

static void add_corner(route_search *search, gw_vec3 position)
{
    gw_route_point *last = &search->points[search->point_count - 1];
    if (v3_distance_sq(last->position, position) > 0) {
        search->points[search->point_count++] = (gw_route_point){position, 0};
    }
}

static bool touches_portal(gw_vec3 point, gw_vec3 left, gw_vec3 right)
{
    gw_vec3 along = flattened(v3_sub(right, left));
    gw_vec3 offset = flattened(v3_sub(point, left));
    float share = clamp_f(v3_dot(offset, along) / max_f(v3_length_sq(along), 1e-12f), 0, 1);
    float margin = safe_margin(point);
    return v3_length_sq(v3_mad(offset, along, -share)) <= margin * margin;
}

/* Pulls the way through the portals of `chain[first]` to `chain[end - 1]` tight, up to `goal`. */
static void funnel(route_search *search, const heap_entry *chain, uint32_t first, uint32_t end,
                   gw_vec3 goal)
{
    gw_vec3 apex = search->points[search->point_count - 1].position;
    gw_vec3 left = apex;
    gw_vec3 right = apex;
    uint32_t left_at = first;
    uint32_t right_at = first;
    bool is_open = false;
    for (uint32_t i = first; i <= end; i++) {
        gw_vec3 next_left = i < end ? search->nodes[chain[i].node].left : goal;
        gw_vec3 next_right = i < end ? search->nodes[chain[i].node].right : goal;
        if (!is_open && touches_portal(apex, next_left, next_right)) {
            continue;
        }
        bool passes_left = is_open && leftward(apex, left, next_right) > 0;
        if (passes_left || (is_open && leftward(apex, right, next_left) < 0)) {
            apex = passes_left ? left : right;
            i = passes_left ? left_at : right_at;
            is_open = false;
            add_corner(search, apex);
            continue;
        }
        if (!is_open || leftward(apex, right, next_right) >= 0) {
            right = next_right;
            right_at = i;
        }
        if (!is_open || leftward(apex, left, next_left) <= 0) {
            left = next_left;
            left_at = i;
        }
        /* A portal that is a single point was checked as one, and the route must pass through it.
         */
        is_open = v3_distance_sq(next_left, next_right) > 0;
        if (!is_open) {
            apex = next_left;
            add_corner(search, apex);
        }
    }
    add_corner(search, goal);
}

void gw_pull_straight(route_search *search, uint32_t last, gw_vec3 end)
{
    /* The search is over, so its heap can hold the chain. */
    heap_entry *chain = search->heap;
    uint32_t count = 0;
    for (uint32_t node = last; node != GW_NO_INDEX; node = search->nodes[node].parent) {
        count++;
    }
    for (uint32_t node = last, i = count; i--; node = search->nodes[node].parent) {
        chain[i].node = node;
    }
    search->points[0] = (gw_route_point){search->nodes[chain[0].node].position, 0};
    search->point_count = 1;
    search->has_bridge = false;
    uint32_t first = 1;
    for (uint32_t i = 1; i < count; i++) {
        const route_node *node = &search->nodes[chain[i].node];
        if (node->stage_count) {
            funnel(search, chain, first, i, node->left);
            search->points[search->point_count++] =
                (gw_route_point){node->position, node->stage_count % BY_BRIDGE};
            search->has_bridge |= node->stage_count == BY_BRIDGE;
            first = i + 1;
        }
    }
    funnel(search, chain, first, count, end);
}

/* A shortcut must not cross ground that costs more than where it starts. */
static uint32_t areas_no_dearer(const route_query *query, nav_spot from)
{
    const float *costs = query->who.system->area_costs;
    float own = costs[nav_triangle_at(query->who.map, from)->area];
    uint32_t areas = 0;
    for (uint32_t area = 0; area < GW_MAX_AREAS; area++) {
        areas |= (uint32_t)(costs[area] <= own) << area;
    }
    return areas & query->who.params->walk_areas;
}

static bool can_skip_to(const route_query *query, nav_spot from, const gw_route_point *point)
{
    /* In danger, the search has already found the quickest way out. */
    danger level = SAFE;
    return v3_distance(from.position, point->position) <= LONGEST_SHORTCUT &&
           gw_leg_is_open(query, from, point->position, areas_no_dearer(query, from), &level);
}

static void drop_corners(route_search *search, const route_query *query)
{
    gw_route_point *points = search->points;
    uint32_t kept = 1;
    for (uint32_t next = 1; next < search->point_count; next++) {
        uint32_t last = next; /* Of the corners that are walked to in a row. */
        while (!points[last].stage_count && last + 1 < search->point_count &&
               !points[last + 1].stage_count) {
            last++;
        }
        nav_spot from;
        if (last > next && gw_nav_locate(query->who.map, points[kept - 1].position,
                                         MAX_NAVMESH_ERROR, GW_ALL_AREAS, &from)) {
            /* It gallops ahead while the way is open, and then closes in. */
            bool is_galloping = true;
            for (uint32_t leap = 1; leap && next < last;) {
                uint32_t tried = min_u(next + leap, last);
                bool is_open = can_skip_to(query, from, &points[tried]);
                next = is_open ? tried : next;
                is_galloping &= is_open;
                leap = is_galloping ? 2 * leap : leap / 2;
            }
        }
        points[kept++] = points[next];
    }
    search->point_count = kept;
}

/* Moves a corner inward for as long as both of its legs stay open. */
static void tighten_corner(const route_query *query, gw_route_point around[3])
{
    nav_spot from;
    if (!gw_nav_locate(query->who.map, around[0].position, MAX_NAVMESH_ERROR, GW_ALL_AREAS,
                       &from)) {
        return;
    }
    uint32_t areas = areas_no_dearer(query, from);
    for (uint32_t halvings = 0; halvings < 3; halvings++) {
        gw_vec3 corner = around[1].position;
        gw_vec3 inward = v3_add(v3_unit_or(v3_sub(around[0].position, corner), v3(0, 0, 0)),
                                v3_unit_or(v3_sub(around[2].position, corner), v3(0, 0, 0)));
        float step = 2 * query->who.shape.radius / (float)(1u << halvings);
        nav_spot moved;
        danger level = SAFE;
        if (v3_length(inward) > 0.2f &&
            gw_nav_locate(query->who.map, v3_mad(corner, inward, step / v3_length(inward)),
                          GW_NAVMESH_SEAM_STEP, areas, &moved) &&
            gw_leg_is_open(query, from, moved.position, areas, &level) &&
            gw_leg_is_open(query, moved, around[2].position, areas, &level)) {
            around[1].position = moved.position;
        }
    }
}

void gw_cut_corners(route_search *search, const route_query *query)
{
    drop_corners(search, query);
    gw_route_point *points = search->points;
    for (uint32_t i = 1; i + 1 < search->point_count; i++) {
        if (!points[i].stage_count && !points[i + 1].stage_count) {
            tighten_corner(query, &points[i - 1]);
        }
    }
}

/* The place `back` metres before a straight walk from `from` toward `to` leaves the navmesh. */
static bool find_brink(const route_query *query, gw_vec3 from, gw_vec3 to, float back,
                       footing *brink)
{
    const walker *who = &query->who;
    nav_spot start;
    if (!gw_nav_locate(who->map, from, MAX_NAVMESH_ERROR, GW_ALL_AREAS, &start)) {
        return false;
    }
    uint32_t areas = areas_no_dearer(query, start);
    float length = min_f(flat_distance(from, to), GW_MAX_WALK);
    gw_vec3 way = v3_unit_or(flattened(v3_sub(to, from)), v3(0, 0, 0));
    nav_spot at = start;
    uint32_t steps = 0;
    for (float step = max_f(who->shape.radius, 0.1f); (float)(steps + 1) * step < length; steps++) {
        gw_vec3 goal = v3_mad(start.position, way, (float)(steps + 1) * step);
        nav_spot next = gw_nav_walk(who->map, at, goal, areas);
        if (flat_distance(next.position, goal) > 0) {
            break;
        }
        at = next;
    }
    back = min_f(back, flat_distance(start.position, at.position));
    *brink = footing_on(gw_nav_walk(who->map, at, v3_mad(at.position, way, -back), areas));
    danger level = SAFE;
    return (gw_find_floor(who, brink) || !who->needs_floor) &&
           gw_leg_is_open(query, start, brink->spot.position, areas, &level);
}

static float cost_by_link(const route_query *query, const gw_route_point around[4], gw_vec3 from,
                          gw_vec3 to, uint32_t stage_count)
{
    return v3_distance(around[0].position, from) + v3_distance(from, to) +
           v3_distance(to, around[3].position) + query->params->jump_cost * (float)stage_count;
}

/* `around` is the corner before a link, its take-off, its landing and the corner after. */
static void straighten_link(const route_query *query, gw_route_point around[4])
{
    const walker *who = &query->who;
    gw_vec3 before = around[0].position;
    gw_vec3 after = around[3].position;
    float least =
        cost_by_link(query, around, around[1].position, around[2].position, around[2].stage_count) -
        LEAST_SAVING;
    footing to;
    if (cost_by_link(query, around, before, after, 1) >= least ||
        !find_brink(query, after, before, who->shape.radius, &to)) {
        return;
    }
    /* A jump up a wall has to start further back. */
    for (uint32_t radii = 1; radii <= 5; radii += 4) {
        footing from;
        if (!find_brink(query, before, after, (float)radii * who->shape.radius, &from)) {
            continue;
        }
        gw_link link = gw_plan_link(who, query->table, feet_on(&from), feet_on(&to));
        if (link.stage_count &&
            cost_by_link(query, around, link.from, link.to, link.stage_count) < least &&
            query->table->stages[link.stage_count - 1].areas >>
                    nav_triangle_at(who->map, to.spot)->area &
                1u &&
            gw_may_land(query, link.from, link.to)) {
            around[1].position = link.from;
            around[2] = (gw_route_point){link.to, link.stage_count};
            return;
        }
    }
}

void gw_straighten_links(route_search *search, const route_query *query)
{
    for (uint32_t i = 2; i + 1 < search->point_count; i++) {
        gw_route_point *points = search->points;
        if (points[i].stage_count && !points[i - 1].stage_count && !points[i + 1].stage_count) {
            straighten_link(query, &points[i - 2]);
        }
    }
}
