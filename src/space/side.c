/* Which side of a surface a point that the game gave us is on. */
#include "space/query.h"

#include "base/random.h"
#include "level/precise.h"

#define ESCAPE_TRIES 256u
#define THICKEST_WALL 0.6f

typedef struct escape {
    const gw_query *query;
    gw_vec3 from, to, hint;
} escape;

/* Sides are told apart in double precision, so that the input's own rounding is the only doubt. */
static dvec3 offset_between(gw_vec3 from, gw_vec3 to)
{
    return d3_sub(d3_from(to), d3_from(from));
}

static dvec3 unit_cross(dvec3 a, dvec3 b)
{
    dvec3 cross = d3_cross(a, b);
    return d3_mad((dvec3){0, 0, 0}, cross, 1.0 / sqrt(d3_dot(cross, cross) + 1e-300));
}

/* How far along `direction` a point may be from where it was meant, having been rounded. */
static double doubt_along(dvec3 direction, gw_vec3 point)
{
    dvec3 size = {direction.x * point.x, direction.y * point.y, direction.z * point.z};
    return 1e-5 + (fabs(size.x) + fabs(size.y) + fabs(size.z)) * (1.0 / 8388608.0);
}

/* Whether the point `along` the way of the escape is over the triangle, give or take rounding. */
static bool is_over(const gw_triangle *triangle, dvec3 normal, const escape *way, double along)
{
    const gw_vec3 corners[4] = {triangle->a, triangle->b, triangle->c, triangle->a};
    for (uint32_t i = 0; i < 3; i++) {
        dvec3 outward = unit_cross(offset_between(corners[i], corners[i + 1]), normal);
        dvec3 at = d3_mad(offset_between(corners[i], way->from), offset_between(way->from, way->to),
                          along);
        if (d3_dot(outward, at) > doubt_along(outward, way->from)) {
            return false;
        }
    }
    return true;
}

/* Whether another surface stands within a wall's thickness, along `direction`. */
static bool is_cramped(const escape *way, gw_vec3 direction)
{
    float margin = 4.0f * safe_margin(way->from);
    gw_vec3 from = v3_mad(v3_add(way->from, v3(0.0f, margin, 0.0f)), direction, 0.5f * margin);
    return gw_query_ray_blocked(way->query, from, v3_mad(from, direction, THICKEST_WALL));
}

/* Positive for the front of a surface that the point lies on, `height` above its plane. */
static double chosen_side(const escape *way, dvec3 normal, double height)
{
    gw_vec3 front = d3_narrow(normal);
    if (fabsf(v3_dot(front, way->hint)) > 0.01f) {
        return v3_dot(front, way->hint);
    }
    if (fabsf(front.y) > 0.01f) {
        return front.y;
    }
    /* An upright wall has no upper side, but nobody means its inside. */
    if (fabs(height) < 0.6 * doubt_along(normal, way->from)) {
        bool cramped = is_cramped(way, front);
        if (cramped != is_cramped(way, v3_neg(front))) {
            return cramped ? -1.0 : 1.0;
        }
    }
    return height < 0.0 ? -1.0 : 1.0;
}

static bool lets_pass(void *context, const gw_found_triangle *found)
{
    const escape *way = context;
    const gw_triangle *triangle = &found->triangle;
    dvec3 normal = unit_cross(offset_between(triangle->a, triangle->b),
                              offset_between(triangle->a, triangle->c));
    double before = d3_dot(normal, offset_between(triangle->a, way->from));
    double after = d3_dot(normal, offset_between(triangle->a, way->to));
    if (fabs(before) <= doubt_along(normal, way->from) && is_over(triangle, normal, way, 0.0)) {
        return chosen_side(way, normal, before) * after > 0.0;
    }
    return before * after > 0.0 || before == after ||
           !is_over(triangle, normal, way, before / (before - after));
}

static gw_vec3 any_direction(gw_random *random)
{
    float x = random_range(random, -1.0f, 1.0f);
    float y = random_range(random, -1.0f, 1.0f);
    float z = random_range(random, -1.0f, 1.0f);
    return v3_unit_or(v3(x, y, z), v3(0.0f, 1.0f, 0.0f));
}

bool gw_query_leave_surface(const gw_query *query, gw_vec3 point, gw_vec3 hint, gw_vec3 *clear)
{
    gw_query surfaces = *query;
    surfaces.kinds = (query->kinds ? query->kinds : SURFACE_KINDS) & SURFACE_KINDS;
    query = &surfaces;
    float clearance = 2.0f * safe_margin(point);
    gw_hit near;
    *clear = point;
    if (!gw_query_nearest(query, point, clearance, &near, NULL)) {
        return true;
    }
    /* Straight off the surface nearly always does. A corner needs a longer, slanting way out. */
    const gw_vec3 likely[3] = {near.normal, v3_neg(near.normal), v3(0.0f, 1.0f, 0.0f)};
    gw_random random = random_seeded(0);
    for (uint32_t i = 0; i < ESCAPE_TRIES; i++) {
        gw_vec3 direction = i < 3 ? likely[i] : any_direction(&random);
        escape way = {query, point, v3_mad(point, direction, clearance * (i < 3 ? 1.5f : 8.0f)),
                      hint};
        gw_box bounds = box_grow(box_of_segment(way.from, way.to), clearance);
        if (gw_query_triangles(query, bounds, lets_pass, &way) &&
            !gw_query_nearest(query, way.to, clearance, &near, NULL)) {
            *clear = way.to;
            return true;
        }
    }
    return false;
}
