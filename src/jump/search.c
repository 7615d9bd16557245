/* Runs A*, and chooses where a route ends. search.h gives the method. */
#include "jump/pathfinder.h"

/* Of two ends that are about as near the goal, the cheaper wins. In metres for a metre of cost. */
#define END_COST_WEIGHT 0.002f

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

/* How bad an end the nearest point of a node is, or INFINITY if it cannot beat `limit`. */
static float score_end(const pathfinder *finder, const route_node *node, gw_vec3 goal, float limit,
                       gw_vec3 *end)
{
    gw_box box = node_bounds(finder, node);
    gw_vec3 point = v3_min(v3_max(goal, box.min), box.max);
    float penalty = node->heap_place
                        ? END_COST_WEIGHT * node->cost + GW_MAX_COORDINATE * (float)node->danger
                        : 0;
    if (!node->heap_place || v3_distance(point, goal) + penalty > limit) {
        return INFINITY;
    }
    point = spot_in_node(finder, node, node->is_square ? point : goal).position;
    *end = node->kind == NODE_CLEAR && node_holds(node, point) ? point : node->position;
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
    route_node *node = gw_node_at(finder, start.tile, nav_triangle_at(finder->map, start)->polygon,
                                  start.position);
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
                          node->tile == finder->goal.tile && node_holds(node, goal) && !is_taken &&
                          can_cross(finder, node, goal, &level);
        if (is_at_goal || (is_taken && node->danger == SAFE &&
                           v3_distance(node->position, goal) <= query->params->goal_radius)) {
            gw_pull_straight(search, (uint32_t)(node - search->nodes),
                             is_at_goal ? goal : node->position);
            return GW_ROUTE_COMPLETE;
        }
        gw_expand_node(finder, node);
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
