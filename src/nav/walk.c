/*
 * Walking, seen from above. Each stride ends at the place nearest its goal among the triangles that
 * are joined within the stride. That slides along edges, and it needs no verdict on which side of
 * an edge a point lies, so there is nothing for rounding to stick on.
 */
#include "nav/map.h"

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
    if (nav_drop_onto(t, &point)) {
        return (flat_gap){point, 0.0f};
    }
    flat_gap best = nearest_on_edge(t, 0, point);
    for (uint32_t edge = 1; edge < 3; edge++) {
        flat_gap gap = nearest_on_edge(t, edge, point);
        best = gap.distance_sq < best.distance_sq ? gap : best;
    }
    return best;
}

nav_spot gw_nav_spot_in(const nav_map *map, uint32_t tile, uint32_t polygon, gw_vec3 point)
{
    const gw_navmesh *navmesh = map->tiles[tile].navmesh;
    const nav_polygon *within = &navmesh->polygons[polygon];
    nav_spot best = {point, tile, within->first_triangle};
    float best_sq = INFINITY;
    for (uint32_t i = within->first_triangle; i < within[1].first_triangle && best_sq > 0; i++) {
        if (navmesh->triangles[i].island != GW_NO_INDEX) {
            flat_gap gap = nearest_on_triangle(&navmesh->triangles[i], point);
            best = gap.distance_sq < best_sq ? (nav_spot){gap.position, tile, i} : best;
            best_sq = min_f(gap.distance_sq, best_sq);
        }
    }
    return best;
}

typedef struct stride {
    const nav_map *map;
    gw_vec3 middle;
    float reach_sq; /* Of the circle about `middle` that holds both ends. */
    uint32_t areas;
    nav_spot reached[MAX_REACHED]; /* Their positions are not used. */
    uint32_t reached_count;
} stride;

static void reach_across(stride *step, const nav_triangle *t, uint32_t edge, nav_spot beyond)
{
    const nav_triangle *other = nav_triangle_at(step->map, beyond);
    bool open = step->reached_count < MAX_REACHED && other->island != GW_NO_INDEX &&
                (step->areas >> other->area & 1u);
    for (uint32_t i = 0; open && i < step->reached_count; i++) {
        open = step->reached[i].triangle != beyond.triangle || step->reached[i].tile != beyond.tile;
    }
    if (open && nearest_on_edge(t, edge, step->middle).distance_sq <= step->reach_sq &&
        nearest_on_triangle(other, step->middle).distance_sq <= step->reach_sq) {
        step->reached[step->reached_count++] = beyond;
    }
}

static void reach_neighbours(stride *step, nav_spot from)
{
    const nav_tile *tile = &step->map->tiles[from.tile];
    const nav_triangle *t = &tile->navmesh->triangles[from.triangle];
    for (uint32_t i = t->first_neighbour; i < t[1].first_neighbour; i++) {
        nav_neighbour way = tile->navmesh->neighbours[i];
        reach_across(step, t, way.edge, (nav_spot){.tile = from.tile, .triangle = way.triangle});
    }
    for (const nav_seam *seam = nav_seams_of(tile, t->polygon); seam; seam = seam->next) {
        if (seam->triangle == from.triangle) {
            reach_across(step, t, seam->edge,
                         (nav_spot){.tile = seam->other_tile, .triangle = seam->other_triangle});
        }
    }
}

static nav_spot take_stride(const nav_map *map, nav_spot from, gw_vec3 goal, uint32_t areas)
{
    gw_vec3 motion = v3(goal.x - from.position.x, 0, goal.z - from.position.z);
    float seam = nav_seam_gap(goal);
    float reach = v3_length(motion) / 2 + 1.5f * seam;
    stride step;
    step.map = map;
    step.middle = v3_mad(from.position, motion, 0.5f);
    step.reach_sq = reach * reach;
    /* One who stands in an area that is barred to them can still walk across it. */
    step.areas = areas | 1u << nav_triangle_at(map, from)->area;
    step.reached[0] = from;
    step.reached_count = 1;

    nav_spot best = from;
    float best_sq = INFINITY;
    for (uint32_t i = 0; i < step.reached_count; i++) {
        nav_spot spot = step.reached[i];
        flat_gap gap = nearest_on_triangle(nav_triangle_at(map, spot), goal);
        spot.position = gap.position;
        if (gap.distance_sq == 0) {
            return spot;
        }
        /* A goal in the crack of a seam is taken across it, or a slow walk would stop there. */
        bool across =
            gap.distance_sq <= seam * seam && v3_dot(v3_sub(gap.position, goal), motion) > 0;
        float score = across ? gap.distance_sq * 1e-6f : gap.distance_sq;
        if (score < best_sq) {
            best = spot;
            best_sq = score;
        }
        reach_neighbours(&step, spot);
    }
    return best;
}

nav_spot gw_nav_walk(const nav_map *map, nav_spot from, gw_vec3 goal, uint32_t areas)
{
    gw_vec3 start = from.position;
    gw_vec3 motion = v3(goal.x - start.x, 0, goal.z - start.z);
    uint32_t strides = (uint32_t)(v3_length(motion) * (1 / NAV_STRIDE)) + 1;
    /* Each goal is taken from the start, so that a clear walk ends exactly on the last one. */
    gw_vec3 slid = v3(0, 0, 0);
    for (uint32_t i = 1; i <= strides; i++) {
        gw_vec3 straight = i == strides ? goal : v3_mad(start, motion, (float)i / (float)strides);
        gw_vec3 end = v3_add(straight, slid);
        if (nav_drop_onto(nav_triangle_at(map, from), &end)) {
            from.position = end;
        } else {
            from = take_stride(map, from, end, areas);
        }
        slid = v3(from.position.x - straight.x, 0, from.position.z - straight.z);
    }
    return from;
}
