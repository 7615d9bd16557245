/*
 * Finding which triangles join, from their geometry alone, and the islands that they form. Exported
 * navmeshes repeat their vertices and meet in T-junctions, so indices say nothing of it.
 */
#include "base/error.h"
#include "base/memory.h"
#include "level/precise.h"
#include "nav/navmesh.h"

/* Seen from above, in metres. The neighbours of a thinner triangle join across it. */
#define MIN_WIDTH 1e-4

/* A limit on the pairs compared so far, which only thousands of triangles in a heap reach. */
#define BASE_COMPARISONS 4000000u
#define COMPARISONS_A_TRIANGLE 100u

/* Marks a triangle that is in use and has no island yet. */
#define UNNUMBERED (GW_NO_INDEX - 1u)

typedef struct connector {
    gw_navmesh *navmesh;
    uint32_t triangle; /* Whose neighbours are being found. */
    uint32_t neighbour_count, neighbour_capacity;
    uint32_t comparisons_left;
} connector;

static dvec3 normal_of(const nav_triangle *t)
{
    return precise_from(t->corners[0], t->corners[1], t->corners[2]).normal;
}

static bool is_upright(const nav_triangle *t)
{
    gw_box box = nav_bounds(t);
    float length = max_f(box.max.x - box.min.x, box.max.z - box.min.z);
    return fabs(normal_of(t).y) <= MIN_WIDTH * (double)length;
}

static bool has_same_corners(const nav_triangle *a, const nav_triangle *b)
{
    uint32_t matched = 0;
    for (uint32_t i = 0; i < 9; i++) {
        matched |= (uint32_t)(v3_distance_sq(a->corners[i / 3], b->corners[i % 3]) == 0) << i / 3;
    }
    return matched == 7;
}

/* Whether some length of the edge from `c` to `d` runs along the edge from `a` to `b`. */
static bool runs_along(gw_vec3 a, gw_vec3 b, gw_vec3 c, gw_vec3 d)
{
    dvec3 edge = d3_sub(d3_from(b), d3_from(a));
    double length = sqrt(edge.x * edge.x + edge.z * edge.z);
    dvec3 unit = d3_scale(edge, 1 / length);
    /* The other edge's ends, as distances along this one (x), above it (y) and beside it (z). */
    dvec3 ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        dvec3 p = d3_sub(d3_from(i ? d : c), d3_from(a));
        double along = p.x * unit.x + p.z * unit.z;
        ends[i] = (dvec3){along, p.y - unit.y * along, p.x * unit.z - p.z * unit.x};
    }
    dvec3 first = ends[ends[1].x < ends[0].x];
    dvec3 span = d3_sub(ends[ends[1].x >= ends[0].x], first);
    double begin = first.x > 0 ? first.x : 0;
    double end = first.x + span.x < length ? first.x + span.x : length;
    double gap = (double)nav_seam_gap(a);
    double shorter = span.x < length ? span.x : length;
    if (end - begin <= (shorter / 2 < gap ? shorter / 2 : gap) || fabs(span.z) > span.x) {
        return false;
    }
    dvec3 at_begin = d3_mad(first, span, (begin - first.x) / span.x);
    dvec3 at_end = d3_mad(first, span, (end - first.x) / span.x);
    bool level = fabs(at_begin.y) <= (double)GW_NAVMESH_SEAM_STEP ||
                 fabs(at_end.y) <= (double)GW_NAVMESH_SEAM_STEP || at_begin.y * at_end.y < 0;
    return level && fabs(at_begin.z) <= gap && fabs(at_end.z) <= gap;
}

bool gw_nav_edges_join(const nav_triangle *a, uint32_t a_edge, const nav_triangle *b,
                       uint32_t b_edge)
{
    return runs_along(a->corners[a_edge], a->corners[(a_edge + 1) % 3], b->corners[b_edge],
                      b->corners[(b_edge + 1) % 3]);
}

nav_portal gw_nav_portal_between(const nav_triangle *own, uint32_t edge, const nav_triangle *other,
                                 uint32_t other_edge)
{
    gw_vec3 right = own->corners[edge];
    gw_vec3 left = own->corners[(edge + 1) % 3];
    if (leftward(right, left, own->corners[(edge + 2) % 3]) < 0) {
        right = left;
        left = own->corners[edge];
    }
    gw_vec3 along = flattened(v3_sub(left, right));
    float length_sq = v3_length_sq(along);
    float first = v3_dot(v3_sub(other->corners[other_edge], right), along) / length_sq;
    float second = v3_dot(v3_sub(other->corners[(other_edge + 1) % 3], right), along) / length_sq;
    float begin = min_f(first, second);
    float end = max_f(first, second);
    return (nav_portal){end < 1 ? v3_lerp(right, left, max_f(end, 0)) : left,
                        begin > 0 ? v3_lerp(right, left, min_f(begin, 1)) : right, other->polygon};
}

static bool add_neighbour(connector *work, nav_neighbour added)
{
    gw_navmesh *navmesh = work->navmesh;
    if (work->neighbour_count == work->neighbour_capacity) {
        work->neighbour_capacity = work->neighbour_count / 2 * 3 + navmesh->info.triangle_count * 3;
        nav_neighbour *neighbours =
            gw_reallocate(&navmesh->allocator, navmesh->neighbours, work->neighbour_count,
                          work->neighbour_capacity, sizeof *neighbours);
        if (!neighbours) {
            return false;
        }
        navmesh->neighbours = neighbours;
    }
    navmesh->neighbours[work->neighbour_count++] = added;
    return true;
}

/* Stops at a repeat of an earlier triangle, when out of memory, or when out of comparisons. */
static bool join_to(void *context, const gw_triangle *unused, uint32_t index)
{
    (void)unused;
    connector *work = context;
    nav_triangle *own = &work->navmesh->triangles[work->triangle];
    const nav_triangle *other = &work->navmesh->triangles[index];
    if (--work->comparisons_left == 0) {
        return false;
    }
    if (other == own || other->island == GW_NO_INDEX) {
        return true;
    }
    if (has_same_corners(own, other)) {
        own->island = index < work->triangle ? GW_NO_INDEX : own->island;
        return own->island != GW_NO_INDEX;
    }
    for (uint32_t i = 0; i < 9; i++) {
        uint16_t edge = (uint16_t)(i / 3);
        uint16_t other_edge = (uint16_t)(i % 3);
        /* Both triangles ask the same question, so that each is the other's neighbour. */
        if (work->triangle < index ? gw_nav_edges_join(own, edge, other, other_edge)
                                   : gw_nav_edges_join(other, other_edge, own, edge)) {
            if (!add_neighbour(work, (nav_neighbour){index, edge, other_edge})) {
                return false;
            }
        }
    }
    return true;
}

static gw_result join_triangles(gw_navmesh *navmesh, gw_error *error)
{
    uint32_t count = navmesh->info.triangle_count;
    connector work = {navmesh, 0, 0, 0, BASE_COMPARISONS};
    for (; work.triangle < count; work.triangle++) {
        nav_triangle *t = &navmesh->triangles[work.triangle];
        gw_box around = nav_seam_reach(nav_bounds(t));
        work.comparisons_left += COMPARISONS_A_TRIANGLE;
        bool finished =
            t->island == GW_NO_INDEX || gw_bvh_overlap(navmesh->tree, around, join_to, &work);
        if (work.comparisons_left == 0 ||
            work.neighbour_count > BASE_COMPARISONS + 8 * work.triangle) {
            return gw_fail(error, GW_ERROR_LIMIT, "positions",
                           "has thousands of triangles heaped around triangle %u", work.triangle);
        }
        if (!finished && t->island != GW_NO_INDEX) {
            return gw_fail_memory(error);
        }
        t[1].first_neighbour = work.neighbour_count;
    }
    navmesh->info.memory += (uint64_t)work.neighbour_capacity * sizeof(nav_neighbour);
    return GW_OK;
}

/* Gives the next island's number to all that `seed` joins, and returns their area. */
static double flood_island(gw_navmesh *navmesh, uint32_t seed, uint32_t *stack)
{
    double area = 0;
    uint32_t height = 0;
    stack[height++] = seed;
    navmesh->triangles[seed].island = navmesh->info.island_count;
    while (height) {
        const nav_triangle *t = &navmesh->triangles[stack[--height]];
        dvec3 normal = normal_of(t);
        area += sqrt(d3_dot(normal, normal)) / 2;
        for (uint32_t i = t->first_neighbour; i < t[1].first_neighbour; i++) {
            uint32_t neighbour = navmesh->neighbours[i].triangle;
            if (navmesh->triangles[neighbour].island == UNNUMBERED) {
                navmesh->triangles[neighbour].island = t->island;
                stack[height++] = neighbour;
            }
        }
    }
    return area;
}

gw_result gw_nav_connect(gw_navmesh *navmesh, gw_error *error)
{
    uint32_t count = navmesh->info.triangle_count;
    for (uint32_t i = 0; i < count; i++) {
        navmesh->triangles[i].island =
            is_upright(&navmesh->triangles[i]) ? GW_NO_INDEX : UNNUMBERED;
    }
    GW_TRY(join_triangles(navmesh, error));
    uint32_t *stack = gw_allocate(&navmesh->allocator, count, sizeof *stack);
    if (!stack) {
        return gw_fail_memory(error);
    }
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (navmesh->triangles[i].island == UNNUMBERED) {
            double area = flood_island(navmesh, i, stack);
            navmesh->island_areas[navmesh->info.island_count++] = (float)area;
            total += area;
        }
    }
    navmesh->info.walkable_area = (float)total;
    gw_release(&navmesh->allocator, stack);
    return GW_OK;
}
