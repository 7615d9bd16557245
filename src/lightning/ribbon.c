/*
 * A ribbon that faces the eye. Each segment is a quad whose sides are parallel to it, so it cannot
 * pinch, and whose ends slant to meet its neighbours' only where they cannot cross, so it cannot
 * flip.
 */
#include "base/error.h"
#include "base/vec4.h"
#include "lightning/output.h"

#include <string.h>

/* Segments that one window turns into quads. */
#define WINDOW_SEGMENTS 128u
/* With a point before, two after, and padding for loads of four. */
#define WINDOW_ROOM (WINDOW_SEGMENTS + 12u)

/* One plus the cosine of the sharpest turn that is mitred: 127 degrees, a spike of 2.2 widths. */
#define SHARPEST_MITRE 0.4f

/* The share of a quad's length that a mitre at one end may take from one side. */
#define MOST_SLANT 0.48f

/* What a vertex's `start_cap` or `end_cap` is when there is no cap to fade. */
#define NO_CAP 2.0f

#define MAX_POINT_VALUE 1000000.0f

typedef struct vec3_rows {
    float x[WINDOW_ROOM], y[WINDOW_ROOM], z[WINDOW_ROOM];
} vec3_rows;

/* A run of points by component. Entry i is about point i, or the segment from it to the next. */
typedef struct window {
    uint32_t index[WINDOW_ROOM];
    vec3_rows position;
    vec3_rows view; /* Unit, from the eye. */
    float along[WINDOW_ROOM];
    float half_width[WINDOW_ROOM];
    float distance[WINDOW_ROOM]; /* From the eye. */

    vec3_rows side;            /* Unit, across the segment; zero if there is none to be seen. */
    float length[WINDOW_ROOM]; /* As the eye sees it, in half widths of its wider end. */

    vec3_rows mitre; /* To the corner that a point's two quads share, in half widths. */
    uint32_t mitred[WINDOW_ROOM]; /* A mask. */
} window;

static inline v3x4 rows_load(const vec3_rows *rows, uint32_t i)
{
    return (v3x4){f4_load(rows->x + i), f4_load(rows->y + i), f4_load(rows->z + i)};
}

static inline void rows_store(vec3_rows *rows, uint32_t i, v3x4 value)
{
    f4_store(rows->x + i, value.x);
    f4_store(rows->y + i, value.y);
    f4_store(rows->z + i, value.z);
}

static inline f4 length_of(f4 length_sq)
{
    return f4_sqrt(f4_max(length_sq, f4_splat(1e-16f)));
}

static inline f4 keep(u4 mask, f4 value)
{
    return f4_from_bits(u4_and(mask, f4_bits(value)));
}

static inline void take_four(window *run, uint32_t i, const gw_bolt_point *points, v3x4 eye)
{
    f4 rows[4];
    for (uint32_t lane = 0; lane < 4; lane++) {
        rows[lane] = f4_load((const float *)&points[lane]);
        run->index[i + lane] = points[lane].index;
    }
    f4_transpose(rows);
    v3x4 position = {rows[0], rows[1], rows[2]};
    v3x4 ray = v3x4_sub(position, eye);
    f4 distance = length_of(v3x4_dot(ray, ray));
    f4 width = f4_set(points[0].width, points[1].width, points[2].width, points[3].width);
    rows_store(&run->position, i, position);
    rows_store(&run->view, i, v3x4_scale(ray, f4_div(f4_splat(1.0f), distance)));
    f4_store(run->along + i, rows[3]);
    f4_store(run->half_width + i, f4_mul(width, f4_splat(0.5f)));
    f4_store(run->distance + i, distance);
}

/* Entry 0 is the point before `first`. Past either end, the end repeats with no segment to it. */
static void find_views(window *run, uint32_t count, const gw_bolt_point *points,
                       uint32_t point_count, uint32_t first, gw_vec3 eye)
{
    const v3x4 eyes = v3x4_splat(eye);
    for (uint32_t i = 0; i < count; i += 4) {
        uint32_t next = first + i;
        gw_bolt_point edge[4];
        bool inside = next > 0 && next + 3 <= point_count;
        for (uint32_t lane = 0; !inside && lane < 4; lane++) {
            edge[lane] = points[min_u(max_u(next + lane, 1), point_count) - 1];
            edge[lane].index = next + lane <= point_count ? edge[lane].index : 0;
        }
        take_four(run, i, inside ? &points[next - 1] : edge, eyes);
    }
}

static void find_sides(window *run, uint32_t count)
{
    for (uint32_t i = 0; i < count; i += 4) {
        v3x4 step = v3x4_sub(rows_load(&run->position, i + 1), rows_load(&run->position, i));
        v3x4 side = v3x4_cross(step, rows_load(&run->view, i));
        f4 length_sq = v3x4_dot(side, side);
        /* Within this of end on, the cross product is mostly rounding. */
        f4 least = f4_mad(f4_splat(1e-16f), v3x4_dot(step, step), f4_splat(1e-9f));
        u4 new_strand = u4_eq(u4_load(run->index + i + 1), u4_splat(0));
        u4 seen = u4_and_not(f4_lt(least, length_sq), new_strand);
        f4 length = length_of(length_sq);
        rows_store(&run->side, i, v3x4_scale(side, keep(seen, f4_div(f4_splat(1.0f), length))));

        /* `length` is the segment's as seen at the distance of its end, so that is the measure. */
        f4 start = f4_load(run->distance + i);
        f4 wider = f4_max(f4_mul(f4_load(run->half_width + i), f4_load(run->distance + i + 1)),
                          f4_mul(f4_load(run->half_width + i + 1), start));
        f4 widths = f4_div(f4_mul(length, start), f4_max(wider, f4_splat(1e-12f)));
        f4_store(run->length + i, keep(seen, widths));
    }
}

static void find_mitres(window *run, uint32_t count)
{
    const f4 sharpest = f4_splat(SHARPEST_MITRE);
    for (uint32_t i = 1; i < count; i += 4) {
        v3x4 before = rows_load(&run->side, i - 1);
        v3x4 after = rows_load(&run->side, i);
        f4 bend = f4_add(f4_splat(1.0f), v3x4_dot(before, after));
        f4 scale = f4_div(f4_splat(1.0f), f4_max(bend, sharpest));
        /* The corner slides along each segment by the tangent of half the turn. */
        f4 slant_sq = f4_max(f4_sub(f4_add(scale, scale), f4_splat(1.0f)), f4_splat(0.0f));
        f4 room = f4_min(f4_load(run->length + i - 1), f4_load(run->length + i));
        room = f4_mul(f4_min(room, f4_splat(1000.0f)), f4_splat(MOST_SLANT));
        u4 fits = u4_and(f4_le(sharpest, bend), f4_lt(slant_sq, f4_mul(room, room)));
        rows_store(&run->mitre, i, v3x4_scale(v3x4_add(before, after), scale));
        u4_store(run->mitred + i, fits);
    }
}

/* One end of each of four quads, by quad. */
typedef struct quad_ends {
    f4 left[4], right[4]; /* Position and u. */
    float caps[8];
} quad_ends;

static inline void put_corners(f4 rows[4], v3x4 position, f4 along)
{
    rows[0] = position.x;
    rows[1] = position.y;
    rows[2] = position.z;
    rows[3] = along;
    f4_transpose(rows);
}

/* At the point `i`. A cap reaches no further than `reach` times the distance from the eye. */
GW_FORCE_INLINE void find_corners(const window *run, uint32_t i, v3x4 side, f4 reach, float outward,
                                  quad_ends *ends)
{
    u4 mitred = u4_load(run->mitred + i);
    f4 half_width = f4_load(run->half_width + i);
    f4 cap = f4_min(half_width, f4_mul(reach, f4_load(run->distance + i)));
    cap = f4_from_bits(u4_and_not(f4_bits(f4_mul(cap, f4_splat(outward))), mitred));
    v3x4 onward = v3x4_cross(rows_load(&run->view, i), side);
    v3x4 centre = v3x4_mad(rows_load(&run->position, i), onward, cap);
    v3x4 corner = v3x4_scale(v3x4_select(mitred, rows_load(&run->mitre, i), side), half_width);
    put_corners(ends->left, v3x4_add(centre, corner), f4_load(run->along + i));
    put_corners(ends->right, v3x4_sub(centre, corner), f4_load(run->along + i));
}

static inline void put_caps(quad_ends *ends, f4 start_cap, f4 end_cap)
{
    f4_store(ends->caps, f4_zip_low(start_cap, end_cap));
    f4_store(ends->caps + 4, f4_zip_high(start_cap, end_cap));
}

static inline void find_caps(const window *run, uint32_t i, quad_ends *starts, quad_ends *ends)
{
    const f4 none = f4_splat(NO_CAP);
    const f4 one = f4_splat(1.0f);
    u4 start_mitred = u4_load(run->mitred + i);
    u4 end_mitred = u4_load(run->mitred + i + 1);
    f4 whole = f4_add(f4_load(run->length + i), f4_splat(2.0f));
    whole = f4_sub(whole, keep(u4_or(start_mitred, end_mitred), one));
    put_caps(starts, keep(start_mitred, none), f4_select(end_mitred, none, whole));
    put_caps(ends, f4_select(start_mitred, none, whole), keep(end_mitred, none));
}

static inline void write_pair(const gw_bolt_point *point, const quad_ends *ends, uint32_t lane,
                              gw_ribbon_vertex *pair)
{
    static const uint32_t color_lanes[4] = {0, ~0u, ~0u, ~0u};
    static const float far_edge[4] = {1.0f, 0.0f, 0.0f, 0.0f};
    f4 color = keep(u4_load(color_lanes), f4_load((const float *)point + GW_POINT_LOOK));
    float *left = (float *)&pair[0];
    float *right = (float *)&pair[1];
    f4_store(left, ends->left[lane]);
    f4_store(left + 4, color);
    memcpy(left + 8, ends->caps + 2 * lane, 2 * sizeof(float));
    f4_store(right, ends->right[lane]);
    f4_store(right + 4, f4_from_bits(u4_or(f4_bits(color), f4_bits(f4_load(far_edge)))));
    memcpy(right + 8, ends->caps + 2 * lane, 2 * sizeof(float));
}

/* `points` begins at the window's entry 1. */
static gw_ribbon_vertex *write_quads(const window *run, const gw_bolt_point *points,
                                     uint32_t segments, gw_ribbon_vertex *out)
{
    for (uint32_t i = 1; i <= segments; i += 4) {
        v3x4 side = rows_load(&run->side, i);
        /* A segment that passes close by the eye must not be capped round to behind it. */
        f4 cosine = v3x4_dot(rows_load(&run->view, i), rows_load(&run->view, i + 1));
        f4 reach = f4_mad(f4_splat(0.4f), cosine, f4_splat(0.4f));
        quad_ends starts;
        quad_ends ends;
        find_corners(run, i, side, reach, -1.0f, &starts);
        find_corners(run, i + 1, side, reach, 1.0f, &ends);
        find_caps(run, i, &starts, &ends);
        for (uint32_t lane = 0; lane < 4; lane++) {
            if (run->index[i + lane + 1]) {
                write_pair(&points[i + lane - 1], &starts, lane, out);
                write_pair(&points[i + lane], &ends, lane, out + 2);
                out += 4;
            }
        }
    }
    return out;
}

void gw_ribbon_write(const gw_bolt_point *points, uint32_t point_count, gw_vec3 eye,
                     gw_ribbon_vertex *vertices)
{
    window run;
    for (uint32_t first = 0; first + 1 < point_count; first += WINDOW_SEGMENTS) {
        uint32_t segments = min_u(WINDOW_SEGMENTS, point_count - 1 - first);
        uint32_t padded = (segments + 3) & ~3u;
        find_views(&run, padded + 12, points, point_count, first, eye);
        find_sides(&run, padded + 8);
        find_mitres(&run, padded + 2);
        vertices = write_quads(&run, points + first, segments, vertices);
    }
}

static bool is_drawable(const gw_bolt_point *point)
{
    return v3_within(point->position, MAX_POINT_VALUE) && point->width >= 0.0f &&
           v3_within(point->color, MAX_POINT_VALUE) &&
           v3_within(v3(point->width, point->along, 0.0f), MAX_POINT_VALUE);
}

gw_result gw_ribbon_build(const gw_bolt_point *points, uint32_t point_count, gw_vec3 eye,
                          gw_ribbon_vertex *vertices, uint32_t capacity, uint32_t *count,
                          gw_error *error)
{
    if (point_count) {
        GW_REQUIRE(points);
    }
    GW_TRY(gw_check_vector(eye, "eye", error));
    if (point_count > GW_MAX_RIBBON_POINTS) {
        return gw_fail(error, GW_ERROR_LIMIT, "point_count", "is %u; the limit is %u", point_count,
                       GW_MAX_RIBBON_POINTS);
    }
    uint32_t needed = 0;
    for (uint32_t i = 0; i < point_count; i++) {
        if (!is_drawable(&points[i])) {
            return gw_fail(error, GW_ERROR_INVALID, "points",
                           "has NaN, a value past %g or a negative width at index %u",
                           (double)MAX_POINT_VALUE, i);
        }
        needed += i && points[i].index ? 4 : 0;
    }
    GW_TRY(gw_check_buffer(vertices, capacity, needed, count, error));
    if (vertices) {
        gw_ribbon_write(points, point_count, eye, vertices);
    }
    return GW_OK;
}

gw_result gw_ribbon_indices(uint32_t vertex_count, uint32_t *indices, uint32_t capacity,
                            uint32_t *count, gw_error *error)
{
    static const uint32_t quad[6] = {0, 1, 2, 2, 1, 3};
    if (vertex_count > 4 * GW_MAX_RIBBON_POINTS) {
        return gw_fail(error, GW_ERROR_LIMIT, "vertex_count", "is %u; the limit is %u",
                       vertex_count, 4 * GW_MAX_RIBBON_POINTS);
    }
    GW_TRY(gw_check_buffer(indices, capacity, vertex_count / 4 * 6, count, error));
    for (uint32_t first = 0; indices && first + 4 <= vertex_count; first += 4) {
        for (uint32_t i = 0; i < 6; i++) {
            *indices++ = first + quad[i];
        }
    }
    return GW_OK;
}
