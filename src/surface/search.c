#include "surface/search.h"

#include "base/memory.h"

/* The most by which a path of straight and diagonal steps is longer than the straight line. */
#define LATTICE_DETOUR 1.09f
/* A spot belongs to the search when its middle is at most this far beyond the reach. */
#define REACH_SLACK 0.1f
/* A goal this near a known spot is that spot. */
#define SAME_SPOT 0.1f
/* At a flow of 1, a slope whose sine is 1 / SLOPE_GAIN doubles or halves the cost of a step. */
#define SLOPE_GAIN 6.0f
#define CHEAPEST_STEP (1.0f / 3.0f)

typedef struct searching {
    surface_search *search;
    const search_rules *rules;
    spot_walk walk;
    gw_vec3 origin;
    uint32_t current;
} searching;

bool gw_search_init(surface_search *search, const gw_allocator *allocator)
{
    search->nodes = gw_allocate(allocator, MAX_SEARCH_NODES, sizeof *search->nodes);
    return search->nodes && gw_spot_index_init(&search->index, allocator, MAX_SEARCH_NODES);
}

void gw_search_free(surface_search *search, const gw_allocator *allocator)
{
    gw_release(allocator, search->index.heads);
    gw_release(allocator, search->nodes);
}

/* The node that a step from the current one to `point` would make, without its spot. */
static search_node node_at(const searching *run, gw_vec3 point)
{
    const search_node *from = &run->search->nodes[run->current];
    gw_vec3 move = v3_sub(point, from->spot.point);
    float length = max_f(v3_length(move), 1e-6f);
    float slope = SLOPE_GAIN * run->rules->flow * move.y / length;
    float weight = slope >= 0.0f ? 1.0f + slope : max_f(1.0f / (1.0f - slope), CHEAPEST_STEP);
    /* A fall costs no more than the step off the edge. */
    float charged = move.y < 0.0f && run->walk.drips ? min_f(length, 2.0f * SPOT_SPACING) : length;
    return (search_node){.parent = run->current,
                         .distance = from->distance + length,
                         .cost = from->cost + charged * weight};
}

/* It goes by the straight line where the path is no longer than the lattice makes it. */
static bool is_in_reach(const searching *run, const search_node *node, gw_vec3 point)
{
    float way =
        max_f(v3_distance(run->origin, point), node->distance / LATTICE_DETOUR - 2.0f * SPOT_COVER);
    return way * node->cost <= (run->rules->reach + REACH_SLACK) * node->distance;
}

/* Takes the cheaper of two ways to a spot. It keeps its parent, whose link has been proved. */
static void relax(search_node *known, const search_node *other_way)
{
    if (other_way->cost < known->cost) {
        known->cost = other_way->cost;
        known->distance = other_way->distance;
    }
}

/* The known node at `goal`, or NULL. */
static search_node *node_on(const searching *run, gw_vec3 goal, gw_vec3 normal)
{
    spot_cursor cursor = gw_spots_in(&run->search->index, 0, box_around(goal, SAME_SPOT));
    for (uint32_t number; gw_spots_next(&cursor, &number);) {
        search_node *node = &run->search->nodes[number];
        if (v3_distance_sq(node->spot.point, goal) < SAME_SPOT * SAME_SPOT &&
            v3_dot(node->spot.normal, normal) > 0.5f) {
            return node;
        }
    }
    return NULL;
}

static bool is_covered(searching *run, const surface_spot *spot)
{
    spot_cursor cursor = gw_spots_in(&run->search->index, 0, box_around(spot->point, SPOT_REACH));
    for (uint32_t number; gw_spots_next(&cursor, &number);) {
        const surface_spot *known = &run->search->nodes[number].spot;
        /* Squares lie in the frame of their part, so on one a disc stands in for the square. */
        bool is_near = known->part != spot->part ? false
                       : spot->part ? v3_distance(known->point, spot->point) <= SPOT_COVER &&
                                          v3_dot(known->normal, spot->normal) >= 0.5f
                                    : gw_spot_covers(known, spot->point, spot->normal);
        if (is_near && probe_is_clear(&run->walk.walker.probe, known->hover, spot->hover)) {
            return true;
        }
    }
    return false;
}

static void add_node(surface_search *search, const search_node *node)
{
    gw_spot_index_add(&search->index, 0, node->spot.point, search->count);
    search->nodes[search->count++] = *node;
}

static bool admits(const searching *run, const surface_spot *spot)
{
    return !run->rules->admits || run->rules->admits(run->rules->context, spot);
}

static void arrive(void *context, const surface_step *step)
{
    searching *run = context;
    search_node node = node_at(run, step->drawn);
    node.spot = spot_of_step(step);
    if (run->search->count < MAX_SEARCH_NODES && is_in_reach(run, &node, step->drawn) &&
        admits(run, &node.spot) && !is_covered(run, &node.spot)) {
        add_node(run->search, &node);
    }
}

static void expand(searching *run)
{
    const surface_spot *from = &run->search->nodes[run->current].spot;
    for (uint32_t neighbor = 0; neighbor < SPOT_NEIGHBORS; neighbor++) {
        gw_vec3 goal = gw_spot_goal(run->walk.walker.probe.query.space, from, neighbor);
        search_node *known = node_on(run, goal, from->normal);
        if (known) {
            search_node other_way = node_at(run, known->spot.point);
            relax(known, &other_way);
        } else {
            gw_spot_step(&run->walk, from, goal);
        }
    }
}

/* The middle of the start's square if a plain step leads there, so that all spots are on the
 * lattice. */
static surface_spot centered(searching *run, const surface_spot *start)
{
    surface_walker *walker = &run->walk.walker;
    surface_stance stance = {.hover = start->hover, .normal = start->normal};
    surface_step step;
    gw_vec3 goal = gw_spot_goal(walker->probe.query.space, start, SPOT_CENTER);
    if (gw_walk_ahead(walker, &stance, goal, &step) != STEP_LANDED || stance.knows_headroom ||
        v3_distance(step.foot, goal) > SAME_SPOT) {
        return *start;
    }
    surface_spot center = spot_of_step(&step);
    return admits(run, &center) ? center : *start;
}

void gw_search_surface(surface_search *search, const surface_walker *walker,
                       const surface_spot *start, const search_rules *rules)
{
    while (search->count) {
        search->count--;
        gw_spot_index_remove(&search->index, 0, search->nodes[search->count].spot.point,
                             search->count);
    }
    searching run = {search, rules, {*walker, rules->flow > 0.0f, arrive, &run}, start->point, 0};
    if (admits(&run, start)) {
        add_node(search, &(search_node){.spot = centered(&run, start), .parent = GW_NO_INDEX});
    }
    for (; run.current < search->count && search->count < MAX_SEARCH_NODES; run.current++) {
        expand(&run);
    }
}
