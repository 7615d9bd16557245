/* From a chain of nodes to the corners of a route: the funnel algorithm, between one link and the
 * next. */
#include "jump/search.h"

/* Corners further apart than this, in metres, are not tried for a shortcut. */
#define LONGEST_SHORTCUT 16.0f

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
    uint32_t first = 1;
    for (uint32_t i = 1; i < count; i++) {
        const route_node *node = &search->nodes[chain[i].node];
        if (node->stage_count) {
            funnel(search, chain, first, i, node->left);
            search->points[search->point_count++] =
                (gw_route_point){node->position, node->stage_count};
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

void gw_cut_corners(route_search *search, const route_query *query)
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
