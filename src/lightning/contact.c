/*
 * One box query serves a whole run of segments. Each triangle in the box has its plane tested
 * against all points of the run at once, and only a segment that reaches the plane is measured
 * against the triangle itself.
 */
#include "lightning/contact.h"

#include "base/vec4.h"
#include "level/precise.h"

#define CLEARANCE 0.5f /* In safe margins. */

/* A longer run makes fewer queries, but its box takes in more triangles. */
#define RUN_SEGMENTS 19u
#define RUN_GROUPS (RUN_SEGMENTS / 4 + 1)

typedef struct run {
    const gw_bolt_point *points;
    v3x4 offsets[RUN_GROUPS]; /* From the first point. The last point fills the last group. */
    uint32_t groups;
    uint32_t clear; /* The segments that have touched nothing so far. */
    float clearance;
} run;

/* One bit for each segment that is not wholly on one side of the triangle's plane. */
static uint32_t segments_at_plane(const run *line, const precise_triangle *triangle)
{
    dvec3 unit =
        d3_scale(triangle->normal, 1 / sqrt(d3_dot(triangle->normal, triangle->normal) + 1e-300));
    dvec3 to_plane = d3_sub(triangle->corners[0], d3_from(line->points[0].position));
    float plane = (float)d3_dot(unit, to_plane);
    v3x4 normal = v3x4_splat(d3_narrow(unit));
    f4 top = f4_splat(plane + line->clearance);
    f4 bottom = f4_splat(plane - line->clearance);
    uint32_t above = 0;
    uint32_t below = 0;
    for (uint32_t i = 0; i < line->groups; i++) {
        f4 height = v3x4_dot(line->offsets[i], normal);
        above |= f4_lanes_le(top, height) << 4 * i;
        below |= f4_lanes_le(height, bottom) << 4 * i;
    }
    return ~((above & above >> 1) | (below & below >> 1)) & ((1u << line->clear) - 1);
}

static bool try_triangle(void *context, const gw_found_triangle *found)
{
    run *line = context;
    const gw_triangle *face = &found->triangle;
    precise_triangle triangle = precise_from(face->a, face->b, face->c);
    uint32_t suspects = segments_at_plane(line, &triangle);
    if (!suspects) {
        return true;
    }
    gw_box bounds = box_union(box_of_segment(face->a, face->b), (gw_box){face->c, face->c});
    bounds = box_grow(bounds, line->clearance);
    for (; suspects; suspects &= suspects - 1) {
        uint32_t i = first_lane(suspects);
        gw_vec3 a = line->points[i].position;
        gw_vec3 b = line->points[i + 1].position;
        if (box_overlaps(bounds, box_of_segment(a, b)) &&
            gw_gap_to_segment(&triangle, d3_from(a), d3_from(b)).length_sq <
                (double)(line->clearance * line->clearance)) {
            line->clear = i;
            break;
        }
    }
    return line->clear > 0;
}

/* Loads the points into `line`, and returns their bounds. */
static gw_box load_run(run *line, uint32_t segments)
{
    const f4 origin = f4_load((const float *)line->points);
    f4 least = origin;
    f4 most = origin;
    line->groups = segments / 4 + 1;
    for (uint32_t group = 0; group < line->groups; group++) {
        f4 rows[4];
        for (uint32_t lane = 0; lane < 4; lane++) {
            f4 point = f4_load((const float *)&line->points[min_u(4 * group + lane, segments)]);
            least = f4_min(least, point);
            most = f4_max(most, point);
            rows[lane] = f4_sub(point, origin);
        }
        f4_transpose(rows);
        line->offsets[group] = (v3x4){rows[0], rows[1], rows[2]};
    }
    float corners[2][4];
    f4_store(corners[0], least);
    f4_store(corners[1], most);
    return (gw_box){{corners[0][0], corners[0][1], corners[0][2]},
                    {corners[1][0], corners[1][1], corners[1][2]}};
}

static void try_convex_things(run *line, const gw_query *convex, gw_box bounds)
{
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things(convex, bounds, &walk);
    if (!gw_things_next(&walk, &thing)) {
        return;
    }
    for (uint32_t i = 0; i < line->clear; i++) {
        if (gw_query_ray_blocked(convex, line->points[i].position, line->points[i + 1].position)) {
            line->clear = i;
        }
    }
}

static uint32_t clear_in_run(const gw_query *walls, const gw_bolt_point *points, uint32_t segments)
{
    run line;
    line.points = points;
    line.clear = segments;
    gw_box bounds = load_run(&line, segments);
    line.clearance = CLEARANCE * max_f(safe_margin(bounds.min), safe_margin(bounds.max));
    gw_query_triangles(walls, box_grow(bounds, line.clearance), try_triangle, &line);
    gw_query convex = convex_walls(walls);
    if (convex.kinds) {
        try_convex_things(&line, &convex, bounds);
    }
    return line.clear;
}

uint32_t gw_clear_segments(const gw_query *walls, const gw_bolt_point *points, uint32_t segments)
{
    uint32_t clear = 0;
    while (clear < segments) {
        uint32_t length = min_u(segments - clear, RUN_SEGMENTS);
        uint32_t found = clear_in_run(walls, points + clear, length);
        clear += found;
        if (found < length) {
            break;
        }
    }
    return clear;
}
