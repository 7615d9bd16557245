/*
 * Walking, seen from above. Each stride ends at the place nearest its goal among the triangles that
 * links reach within the stride. That slides along edges, and it needs no verdict on which side of
 * an edge a point lies, so there is nothing for rounding to stick on.
 */
#include "level/nav.h"
#include "level/precise.h"

#define MAX_STRIDE 0.2f /* Metres. Longer ones would cut corners. */
#define MAX_REACHED 64u

typedef struct flat_gap {
    gw_vec3 position;
    float distance_sq; /* Horizontal. */
} flat_gap;

static flat_gap nearest_on_edge(const nav_triangle *t, uint32_t edge, gw_vec3 point)
{
    dvec3 start = d3_from(t->corners[edge]);
    dvec3 along = d3_sub(d3_from(t->corners[(edge + 1) % 3]), start);
    dvec3 offset = d3_sub(d3_from(point), start);
    double share =
        (offset.x * along.x + offset.z * along.z) / (along.x * along.x + along.z * along.z);
    share = share < 0 ? 0 : share > 1 ? 1 : share;
    dvec3 gap = d3_mad(offset, along, -share);
    return (flat_gap){d3_narrow(d3_mad(start, along, share)),
                      (float)(gap.x * gap.x + gap.z * gap.z)};
}

static flat_gap nearest_on_triangle(const nav_triangle *t, gw_vec3 point)
{
    dvec3 a = d3_from(t->corners[0]);
    dvec3 ab = d3_sub(d3_from(t->corners[1]), a);
    dvec3 ac = d3_sub(d3_from(t->corners[2]), a);
    dvec3 offset = d3_sub(d3_from(point), a);
    double scale = 1 / (ab.x * ac.z - ab.z * ac.x);
    double to_b = (offset.x * ac.z - offset.z * ac.x) * scale;
    double to_c = (ab.x * offset.z - ab.z * offset.x) * scale;
    if (to_b >= 0 && to_c >= 0 && to_b + to_c <= 1) {
        return (flat_gap){v3(point.x, (float)(a.y + ab.y * to_b + ac.y * to_c), point.z), 0.0f};
    }
    flat_gap best = nearest_on_edge(t, 0, point);
    for (uint32_t edge = 1; edge < 3; edge++) {
        flat_gap gap = nearest_on_edge(t, edge, point);
        best = gap.distance_sq < best.distance_sq ? gap : best;
    }
    return best;
}

typedef struct stride {
    gw_vec3 middle;
    float reach_sq; /* Of the circle about `middle` that holds both ends. */
    uint32_t areas;
    uint32_t reached[MAX_REACHED];
    uint32_t reached_count;
} stride;

static void reach_neighbours(const gw_navmesh *navmesh, const nav_triangle *t, stride *step)
{
    for (uint32_t i = t->first_link; i < t[1].first_link && step->reached_count < MAX_REACHED;
         i++) {
        nav_link link = navmesh->links[i];
        const nav_triangle *other = &navmesh->triangles[link.neighbour];
        bool open = other->island != GW_NO_INDEX && (step->areas >> other->area & 1u);
        for (uint32_t known = 0; open && known < step->reached_count; known++) {
            open = step->reached[known] != link.neighbour;
        }
        if (open && nearest_on_edge(t, link.edge, step->middle).distance_sq <= step->reach_sq &&
            nearest_on_triangle(other, step->middle).distance_sq <= step->reach_sq) {
            step->reached[step->reached_count++] = link.neighbour;
        }
    }
}

static nav_spot take_stride(const gw_navmesh *navmesh, nav_spot from, gw_vec3 goal, uint32_t areas)
{
    gw_vec3 motion = v3(goal.x - from.position.x, 0, goal.z - from.position.z);
    float seam = nav_seam_gap(goal);
    float reach = v3_length(motion) / 2 + 1.5f * seam;
    stride step;
    step.middle = v3_mad(from.position, motion, 0.5f);
    step.reach_sq = reach * reach;
    /* One who stands in an area that is barred to them can still walk across it. */
    step.areas = areas | 1u << navmesh->triangles[from.triangle].area;
    step.reached[0] = from.triangle;
    step.reached_count = 1;

    nav_spot best = from;
    float best_sq = INFINITY;
    for (uint32_t i = 0; i < step.reached_count; i++) {
        const nav_triangle *t = &navmesh->triangles[step.reached[i]];
        flat_gap gap = nearest_on_triangle(t, goal);
        if (gap.distance_sq == 0) {
            return (nav_spot){gap.position, step.reached[i]};
        }
        /* A goal in the crack of a seam is taken across it, or a slow walk would stop there. */
        bool across =
            gap.distance_sq <= seam * seam && v3_dot(v3_sub(gap.position, goal), motion) > 0;
        float score = across ? gap.distance_sq * 1e-6f : gap.distance_sq;
        if (score < best_sq) {
            best = (nav_spot){gap.position, step.reached[i]};
            best_sq = score;
        }
        reach_neighbours(navmesh, t, &step);
    }
    return best;
}

nav_spot gw_nav_walk(const gw_navmesh *navmesh, nav_spot from, gw_vec3 goal, uint32_t areas)
{
    gw_vec3 start = from.position;
    gw_vec3 motion = v3(goal.x - start.x, 0, goal.z - start.z);
    uint32_t strides = (uint32_t)(v3_length(motion) * (1 / MAX_STRIDE)) + 1;
    /* Each goal is taken from the start, so that a clear walk ends exactly on the last one. */
    gw_vec3 slid = v3(0, 0, 0);
    for (uint32_t i = 1; i <= strides; i++) {
        gw_vec3 straight = i == strides ? goal : v3_mad(start, motion, (float)i / (float)strides);
        from = take_stride(navmesh, from, v3_add(straight, slid), areas);
        slid = v3(from.position.x - straight.x, 0, from.position.z - straight.z);
    }
    return from;
}
