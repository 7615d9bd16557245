/*
 * Finding which triangles join, from their geometry alone, and the islands that they form. Exported
 * navmeshes repeat their vertices and meet in T-junctions, so indices say nothing of it.
 */
#include "base/error.h"
#include "base/memory.h"
#include "level/nav.h"
#include "level/precise.h"

/* Seen from above, in metres. The neighbours of a thinner triangle join across it. */
#define MIN_WIDTH 1e-4

/* Pairs that may have been compared so far. Only thousands of triangles in one heap come near it.
 */
#define BASE_COMPARISONS 4000000u
#define COMPARISONS_A_TRIANGLE 100u

/* Marks a triangle that is in use and has no island yet. */
#define UNNUMBERED (GW_NO_INDEX - 1u)

typedef struct connector {
    gw_navmesh *navmesh;
    uint32_t triangle; /* Whose neighbours are being found. */
    uint32_t link_count, link_capacity;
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

static bool add_link(connector *work, nav_link link)
{
    gw_navmesh *navmesh = work->navmesh;
    if (work->link_count == work->link_capacity) {
        work->link_capacity = work->link_count / 2 * 3 + navmesh->info.triangle_count * 3;
        nav_link *links = gw_allocate(&navmesh->allocator, work->link_capacity, sizeof *links);
        if (!links) {
            return false;
        }
        if (navmesh->links) {
            memcpy(links, navmesh->links, work->link_count * sizeof *links);
        }
        gw_release(&navmesh->allocator, navmesh->links);
        navmesh->links = links;
    }
    navmesh->links[work->link_count++] = link;
    return true;
}

/* Stops at a repeat of an earlier triangle, when out of memory, or when out of comparisons. */
static bool link_to(void *context, const gw_triangle *unused, uint32_t index)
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
        gw_vec3 a = own->corners[i / 3];
        gw_vec3 b = own->corners[(i / 3 + 1) % 3];
        gw_vec3 c = other->corners[i % 3];
        gw_vec3 d = other->corners[(i + 1) % 3];
        /* Both triangles ask the same question, so that every link has its way back. */
        if (work->triangle < index ? runs_along(a, b, c, d) : runs_along(c, d, a, b)) {
            if (!add_link(work, (nav_link){index, i / 3})) {
                return false;
            }
        }
    }
    return true;
}

static gw_result link_triangles(gw_navmesh *navmesh, gw_error *error)
{
    uint32_t count = navmesh->info.triangle_count;
    connector work = {navmesh, 0, 0, 0, BASE_COMPARISONS};
    for (; work.triangle < count; work.triangle++) {
        nav_triangle *t = &navmesh->triangles[work.triangle];
        gw_box around = box_grow(nav_bounds(t), 2 * nav_seam_gap(t->corners[0]));
        around.min.y -= GW_NAVMESH_SEAM_STEP;
        around.max.y += GW_NAVMESH_SEAM_STEP;
        work.comparisons_left += COMPARISONS_A_TRIANGLE;
        bool finished =
            t->island == GW_NO_INDEX || gw_bvh_overlap(navmesh->tree, around, link_to, &work);
        if (work.comparisons_left == 0 || work.link_count > BASE_COMPARISONS + 8 * work.triangle) {
            return gw_fail(error, GW_ERROR_LIMIT, "positions",
                           "has thousands of triangles heaped around triangle %u", work.triangle);
        }
        if (!finished && t->island != GW_NO_INDEX) {
            return gw_fail_memory(error);
        }
        t[1].first_link = work.link_count;
    }
    navmesh->info.memory += (uint64_t)work.link_capacity * sizeof(nav_link);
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
        for (uint32_t link = t->first_link; link < t[1].first_link; link++) {
            uint32_t neighbour = navmesh->links[link].neighbour;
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
    GW_TRY(link_triangles(navmesh, error));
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
