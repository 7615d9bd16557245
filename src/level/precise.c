#include "level/precise.h"

#include <float.h>

static double ratio_in_unit_range(double numerator, double denominator)
{
    return numerator <= 0 ? 0 : numerator >= denominator ? 1 : numerator / denominator;
}

static void keep_shorter(precise_gap *best, dvec3 on_triangle, dvec3 other)
{
    dvec3 offset = d3_sub(other, on_triangle);
    double length_sq = d3_dot(offset, offset);
    if (length_sq < best->length_sq) {
        *best = (precise_gap){on_triangle, offset, length_sq};
    }
}

/* One bit for each edge that `point` lies outside of, seen along the normal. */
static uint32_t edges_outside(const precise_triangle *triangle, dvec3 point)
{
    uint32_t outside = 0;
    for (uint32_t i = 0; i < 3; i++) {
        dvec3 edge = d3_sub(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        dvec3 turn = d3_cross(edge, d3_sub(point, triangle->corners[i]));
        outside |= (uint32_t)(d3_dot(turn, triangle->normal) < 0) << i;
    }
    return outside;
}

static double height_above(const precise_triangle *triangle, dvec3 point)
{
    return d3_dot(d3_sub(point, triangle->corners[0]), triangle->normal);
}

static precise_gap gap_to_face(const precise_triangle *triangle, dvec3 point, double height)
{
    dvec3 offset = d3_scale(triangle->normal, height / d3_dot(triangle->normal, triangle->normal));
    return (precise_gap){d3_sub(point, offset), offset, d3_dot(offset, offset)};
}

precise_gap gw_gap_to_point(const precise_triangle *triangle, dvec3 point)
{
    uint32_t outside = edges_outside(triangle, point);
    if (!outside) {
        return gap_to_face(triangle, point, height_above(triangle, point));
    }
    precise_gap best = {.length_sq = DBL_MAX};
    for (; outside; outside &= outside - 1) {
        uint32_t i = first_lane(outside);
        dvec3 start = triangle->corners[i];
        dvec3 edge = d3_sub(triangle->corners[(i + 1) % 3], start);
        double along = ratio_in_unit_range(d3_dot(d3_sub(point, start), edge), d3_dot(edge, edge));
        keep_shorter(&best, d3_mad(start, edge, along), point);
    }
    return best;
}

static void try_edge(precise_gap *best, dvec3 start, dvec3 edge, dvec3 a, dvec3 run)
{
    dvec3 between = d3_sub(a, start);
    double edge_sq = d3_dot(edge, edge);
    double run_sq = d3_dot(run, run);
    double shared = d3_dot(edge, run);
    double on_edge = d3_dot(between, edge);
    double on_run = d3_dot(between, run);
    /* The lines' nearest point on the run, then each end clamped against the other in turn. */
    double t = ratio_in_unit_range(shared * on_edge - edge_sq * on_run,
                                   edge_sq * run_sq - shared * shared);
    double s = ratio_in_unit_range(on_edge + t * shared, edge_sq);
    t = ratio_in_unit_range(s * shared - on_run, run_sq);
    keep_shorter(best, d3_mad(start, edge, s), d3_mad(a, run, t));
}

precise_gap gw_gap_to_segment(const precise_triangle *triangle, dvec3 a, dvec3 b)
{
    dvec3 run = d3_sub(b, a);
    if (d3_dot(run, run) == 0) {
        return gw_gap_to_point(triangle, a);
    }
    /* The face can be nearest only where the segment comes closest to its plane. */
    double height_a = height_above(triangle, a);
    double height_b = height_above(triangle, b);
    bool crosses = height_a * height_b < 0;
    bool a_is_lower = fabs(height_a) <= fabs(height_b);
    dvec3 lowest = crosses ? d3_mad(a, run, height_a / (height_a - height_b)) : a_is_lower ? a : b;
    if (!edges_outside(triangle, lowest)) {
        return gap_to_face(triangle, lowest, crosses ? 0 : a_is_lower ? height_a : height_b);
    }
    precise_gap best = {.length_sq = DBL_MAX};
    for (uint32_t i = 0; i < 3; i++) {
        dvec3 start = triangle->corners[i];
        try_edge(&best, start, d3_sub(triangle->corners[(i + 1) % 3], start), a, run);
    }
    return best;
}
