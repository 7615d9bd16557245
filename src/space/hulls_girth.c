/*
 * The narrowest round opening that a shape drops straight through. Seen along a direction, the
 * shape needs the least circle around its points. This tries its principal axis and directions all
 * over a cube's faces, and then improves on the best of them in ever smaller steps.
 */
#include "space/hulls_wrap.h"

#define COARSE_STEPS 3 /* From the middle of a cube's face to its edge. */
#define REFINEMENTS 40u
#define PIVOTS 32u

/* In the plane y = 0. `on` holds the points that it passes through. */
typedef struct least_circle {
    gw_vec3 center;
    float radius_sq;
    gw_vec3 on[3];
} least_circle;

/* The circle through three points or, when the last two are the same, across two. */
static least_circle circle_through(gw_vec3 a, gw_vec3 b, gw_vec3 c)
{
    gw_vec3 u = v3_sub(b, a);
    gw_vec3 v = v3_sub(c, a);
    float twice_cross = 2.0f * (u.x * v.z - u.z * v.x);
    gw_vec3 offset = v3_scale(u, 0.5f);
    if (fabsf(twice_cross) > 1e-12f) {
        gw_vec3 mixed = v3_sub(v3_scale(v, v3_length_sq(u)), v3_scale(u, v3_length_sq(v)));
        offset = v3(mixed.z / twice_cross, 0.0f, -mixed.x / twice_cross);
    }
    return (least_circle){v3_add(a, offset), 0.0f, {a, b, c}};
}

/* The least circle that holds `point`, which lies outside `old`, and the points that `old` is on.
 */
static least_circle widen_circle(const least_circle *old, gw_vec3 point)
{
    least_circle best = {.radius_sq = INFINITY};
    for (uint32_t i = 0; i < 6; i++) {
        least_circle tried = circle_through(point, old->on[i % 3], old->on[(i + i / 3) % 3]);
        tried.radius_sq = v3_distance_sq(point, tried.center);
        for (uint32_t k = 0; k < 3; k++) {
            tried.radius_sq = max_f(tried.radius_sq, v3_distance_sq(old->on[k], tried.center));
        }
        best = tried.radius_sq < best.radius_sq ? tried : best;
    }
    return best;
}

static float radius_seen_along(const gw_vec3 *points, uint32_t count, gw_vec3 axis)
{
    gw_vec3 right = v3_perpendicular(axis);
    gw_vec3 ahead = v3_cross(axis, right);
    least_circle circle = {.radius_sq = 0.0f};
    float most = 0.0f;
    for (uint32_t pivot = 0; pivot < PIVOTS; pivot++) {
        gw_vec3 furthest = circle.center;
        most = 0.0f;
        for (uint32_t i = 0; i < count; i++) {
            gw_vec3 offset = v3_sub(points[i], points[0]);
            gw_vec3 seen = v3(v3_dot(offset, right), 0.0f, v3_dot(offset, ahead));
            if (v3_distance_sq(seen, circle.center) > most) {
                most = v3_distance_sq(seen, circle.center);
                furthest = seen;
            }
        }
        if (most <= 1.0002f * circle.radius_sq) {
            break;
        }
        circle = widen_circle(&circle, furthest);
    }
    return sqrtf(most);
}

/* Keeps `tried` as the axis if it is the narrower way. */
static bool try_axis(const gw_vec3 *points, uint32_t count, gw_vec3 tried, gw_vec3 *axis,
                     float *girth)
{
    tried = v3_unit_or(tried, *axis);
    float radius = radius_seen_along(points, count, tried);
    if (radius >= 0.9999f * *girth) {
        return false;
    }
    *girth = radius;
    *axis = tried;
    return true;
}

/* The direction in which the points are most spread out, by power iteration. */
static gw_vec3 principal_axis(const gw_vec3 *points, uint32_t count)
{
    gw_vec3 mean = points[0];
    for (uint32_t i = 1; i < count; i++) {
        mean = v3_lerp(mean, points[i], 1.0f / (float)(i + 1));
    }
    gw_vec3 axis = v3(0.48f, 0.64f, 0.6f);
    for (uint32_t round = 0; round < REFINEMENTS; round++) {
        gw_vec3 next = v3(0.0f, 0.0f, 0.0f);
        for (uint32_t i = 0; i < count; i++) {
            gw_vec3 offset = v3_sub(points[i], mean);
            next = v3_mad(next, offset, v3_dot(offset, axis));
        }
        axis = v3_unit_or(next, axis);
    }
    return axis;
}

float gw_points_girth(const gw_vec3 *points, uint32_t count, gw_vec3 *axis)
{
    *axis = v3(0.0f, 1.0f, 0.0f);
    float girth = radius_seen_along(points, count, *axis);
    try_axis(points, count, principal_axis(points, count), axis, &girth);
    for (int32_t i = -COARSE_STEPS; i <= COARSE_STEPS; i++) {
        for (int32_t k = -COARSE_STEPS; k <= COARSE_STEPS; k++) {
            try_axis(points, count, v3((float)i, COARSE_STEPS, (float)k), axis, &girth);
            try_axis(points, count, v3(COARSE_STEPS, (float)i, (float)k), axis, &girth);
            try_axis(points, count, v3((float)i, (float)k, COARSE_STEPS), axis, &girth);
        }
    }
    float step = 0.5f / COARSE_STEPS;
    for (uint32_t round = 0; round < REFINEMENTS && step > 1e-4f; round++) {
        gw_vec3 from = *axis;
        gw_vec3 right = v3_perpendicular(from);
        gw_vec3 ahead = v3_cross(from, right);
        bool improved = false;
        for (int32_t i = -1; i <= 1; i++) {
            for (int32_t k = -1; k <= 1; k++) {
                gw_vec3 tried =
                    v3_mad(v3_mad(from, right, step * (float)i), ahead, step * (float)k);
                improved |= try_axis(points, count, tried, axis, &girth);
            }
        }
        step *= improved ? 1.0f : 0.5f;
    }
    return girth;
}
