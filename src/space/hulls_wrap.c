/*
 * Quickhull. It starts from a tetrahedron, and again and again adds the point that lies furthest
 * outside, in place of the faces that this point sees. Stopping early therefore leaves the corners
 * that matter most. Every decision is made on points snapped to a grid of integers, where the test
 * of a point against a face is exact, so no input can give a hull that is open or concave.
 */
#include "space/hulls_wrap.h"

#include <string.h>

/* Cells across the points' bounds. A product of three differences then fits 63 bits. */
#define GRID 262144.0f
#define THICKNESS 0.002f /* Given to what is flat, in metres. */
#define FLUSH 4.0        /* A point that is this few cells outside a face counts as on it. */
#define INSIDE 0xFFu

typedef struct grid_point {
    int64_t x, y, z;
} grid_point;

typedef struct hull_face {
    uint8_t corners[3];
    bool alive;
    grid_point normal;
    double per_length; /* 1 over the normal's length. */
} hull_face;

typedef struct quickhull {
    const gw_vec3 *points;
    uint32_t count;
    uint8_t *outside_of; /* For each point, a face that it lies outside, or INSIDE. */
    gw_vec3 origin;
    float cells_per_metre;
    gw_vec3 corners[GW_MAX_HULL_POINTS];
    grid_point snapped[GW_MAX_HULL_POINTS];
    uint32_t corner_count;
    hull_face faces[GW_MAX_HULL_FACES];
} quickhull;

static grid_point snap(const quickhull *hull, gw_vec3 point)
{
    gw_vec3 cells = v3_scale(v3_sub(point, hull->origin), hull->cells_per_metre);
    return (grid_point){floor_to_int(cells.x + 0.5f), floor_to_int(cells.y + 0.5f),
                        floor_to_int(cells.z + 0.5f)};
}

static grid_point grid_sub(grid_point a, grid_point b)
{
    return (grid_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* How far a point is outside a face, in cells. Its sign is exact. */
static double height_above(const quickhull *hull, const hull_face *face, grid_point point)
{
    grid_point d = grid_sub(point, hull->snapped[face->corners[0]]);
    return (double)(d.x * face->normal.x + d.y * face->normal.y + d.z * face->normal.z) *
           face->per_length;
}

static uint8_t add_corner(quickhull *hull, gw_vec3 point)
{
    hull->corners[hull->corner_count] = point;
    hull->snapped[hull->corner_count] = snap(hull, point);
    return (uint8_t)hull->corner_count++;
}

/* A closed hull of n corners has 2n - 4 faces, so one is always free. */
static void add_face(quickhull *hull, uint8_t a, uint8_t b, uint8_t c)
{
    hull_face *face = hull->faces;
    while (face->alive) {
        face++;
    }
    grid_point u = grid_sub(hull->snapped[b], hull->snapped[a]);
    grid_point v = grid_sub(hull->snapped[c], hull->snapped[a]);
    grid_point n = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    double x = (double)n.x;
    double y = (double)n.y;
    double z = (double)n.z;
    *face = (hull_face){{a, b, c}, true, n, 1.0 / sqrt(x * x + y * y + z * z)};
}

/* The part of `offset` that is at right angles to each of the unit vectors in `span`. */
static gw_vec3 across(gw_vec3 offset, const gw_vec3 *span, uint32_t dimensions)
{
    for (uint32_t i = 0; i < dimensions; i++) {
        offset = v3_mad(offset, span[i], -v3_dot(offset, span[i]));
    }
    return offset;
}

/* The point furthest from the point, line or plane through `from`. */
static gw_vec3 furthest_across(const quickhull *hull, gw_vec3 from, const gw_vec3 *span,
                               uint32_t dimensions)
{
    gw_vec3 furthest = from;
    float most = 0.0f;
    for (uint32_t i = 0; i < hull->count; i++) {
        float distance_sq = v3_length_sq(across(v3_sub(hull->points[i], from), span, dimensions));
        if (distance_sq > most) {
            most = distance_sq;
            furthest = hull->points[i];
        }
    }
    return furthest;
}

/* Where the points span too few dimensions, a corner is made up beside the others. */
static void start_tetrahedron(quickhull *hull, float thickness)
{
    gw_vec3 span[3] = {{1.0f, 0.0f, 0.0f}};
    gw_vec3 first = furthest_across(hull, hull->points[0], span, 0);
    gw_vec3 middle = first;
    add_corner(hull, first);
    for (uint32_t found = 0; found < 3; found++) {
        gw_vec3 next = furthest_across(hull, first, span, found);
        gw_vec3 offset = across(v3_sub(next, first), span, found);
        if (v3_length(offset) < 0.4f * thickness) {
            offset = found == 2 ? v3_cross(span[0], span[1]) : v3_perpendicular(span[0]);
            next = v3_mad(middle, offset, thickness);
        }
        span[found] = v3_unit_or(offset, span[0]);
        middle = v3_lerp(middle, next, 1.0f / (float)(found + 2));
        add_corner(hull, next);
    }
    add_face(hull, 0, 1, 2);
    uint8_t b = height_above(hull, &hull->faces[0], hull->snapped[3]) > 0.0 ? 2 : 1;
    uint8_t c = (uint8_t)(3 - b);
    hull->faces[0].alive = false;
    add_face(hull, 0, b, c);
    add_face(hull, b, 0, 3);
    add_face(hull, c, b, 3);
    add_face(hull, 0, c, 3);
}

/* The face that a point lies furthest outside. */
static uint8_t face_under(const quickhull *hull, grid_point point)
{
    uint8_t best = INSIDE;
    double most = FLUSH;
    for (uint32_t i = 0; i < 2 * hull->corner_count - 4; i++) {
        double height = hull->faces[i].alive ? height_above(hull, &hull->faces[i], point) : 0.0;
        if (height > most) {
            most = height;
            best = (uint8_t)i;
        }
    }
    return best;
}

/* Gives a new face to each point whose own was replaced, and returns the point furthest out. */
static uint32_t next_corner(quickhull *hull, const bool *replaced)
{
    uint32_t furthest = GW_NO_INDEX;
    double most = 0.0;
    for (uint32_t i = 0; i < hull->count; i++) {
        uint8_t *face = &hull->outside_of[i];
        if (*face == INSIDE) {
            continue;
        }
        grid_point point = snap(hull, hull->points[i]);
        *face = replaced[*face] ? face_under(hull, point) : *face;
        double height = *face == INSIDE ? 0.0 : height_above(hull, &hull->faces[*face], point);
        if (height > most) {
            most = height;
            furthest = i;
        }
    }
    return furthest;
}

/* Replaces the faces that a new corner sees with a fan from it to their horizon. */
static void raise_corner(quickhull *hull, gw_vec3 point, bool *replaced)
{
    uint64_t edges[GW_MAX_HULL_POINTS] = {0}; /* Bit b of word a: a seen face runs from a to b. */
    uint8_t apex = add_corner(hull, point);
    for (uint32_t i = 0; i < GW_MAX_HULL_FACES; i++) {
        hull_face *face = &hull->faces[i];
        replaced[i] = face->alive && height_above(hull, face, hull->snapped[apex]) > 0.0;
        for (uint32_t k = 0; replaced[i] && k < 3; k++) {
            edges[face->corners[k]] |= (uint64_t)1 << face->corners[(k + 1) % 3];
            face->alive = false;
        }
    }
    for (uint8_t a = 0; a < apex; a++) {
        for (uint8_t b = 0; edges[a] && b < apex; b++) {
            if ((edges[a] >> b & 1u) && !(edges[b] >> a & 1u)) {
                add_face(hull, a, b, apex);
            }
        }
    }
}

/* Leaves out the corners that later ones have covered. */
static void copy_out(const quickhull *hull, gw_wrap *wrap)
{
    uint8_t renamed[GW_MAX_HULL_POINTS];
    memset(renamed, INSIDE, sizeof renamed);
    wrap->point_count = wrap->face_count = 0;
    for (const hull_face *face = hull->faces; face < hull->faces + GW_MAX_HULL_FACES; face++) {
        if (!face->alive) {
            continue;
        }
        for (uint32_t k = 0; k < 3; k++) {
            uint8_t corner = face->corners[k];
            if (renamed[corner] == INSIDE) {
                renamed[corner] = (uint8_t)wrap->point_count;
                wrap->points[wrap->point_count++] = hull->corners[corner];
            }
            wrap->faces[wrap->face_count][k] = renamed[corner];
        }
        wrap->face_count++;
    }
}

void gw_wrap_points(const gw_vec3 *points, uint32_t count, uint32_t max_points, uint8_t *scratch,
                    gw_wrap *wrap)
{
    gw_box bounds = box_of_points(points, count);
    float size = max_f(v3_largest_abs(v3_sub(bounds.max, bounds.min)), 4.0f * THICKNESS);
    quickhull hull = {.points = points,
                      .count = count,
                      .outside_of = scratch,
                      .origin = bounds.min,
                      .cells_per_metre = GRID / size};
    start_tetrahedron(&hull, max_f(THICKNESS, 64.0f * size / GRID));
    memset(scratch, 0, count);
    bool replaced[GW_MAX_HULL_FACES] = {true};
    while (hull.corner_count < max_points) {
        uint32_t next = next_corner(&hull, replaced);
        if (next == GW_NO_INDEX) {
            break;
        }
        raise_corner(&hull, points[next], replaced);
    }
    copy_out(&hull, wrap);
}

float gw_wrap_volume(const gw_wrap *wrap, gw_vec3 *center)
{
    gw_vec3 apex = wrap->points[0];
    gw_vec3 moment = v3(0.0f, 0.0f, 0.0f);
    float sixfold = 1e-20f;
    for (uint32_t i = 0; i < wrap->face_count; i++) {
        gw_vec3 a = v3_sub(wrap->points[wrap->faces[i][0]], apex);
        gw_vec3 b = v3_sub(wrap->points[wrap->faces[i][1]], apex);
        gw_vec3 c = v3_sub(wrap->points[wrap->faces[i][2]], apex);
        float share = max_f(v3_dot(a, v3_cross(b, c)), 0.0f);
        moment = v3_mad(moment, v3_add(a, v3_add(b, c)), 0.25f * share);
        sixfold += share;
    }
    if (center) {
        *center = v3_mad(apex, moment, 1.0f / sixfold);
    }
    return sixfold / 6.0f;
}
