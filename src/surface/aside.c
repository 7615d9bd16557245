/* Finding a plank or a beam beside a step that missed it, from the triangles near its goal. */
#include "level/precise.h"
#include "surface/walk.h"

/* A step ends this far inside a triangle's edges, in metres, if it is wide enough. */
#define INSET 0.08f

typedef struct aside_search {
    const surface_walker *walker;
    const surface_stance *from;
    gw_vec3 goal;
    place_filter *wants;
    void *context;
    float distance_sq;
    bool found;
    gw_vec3 foot, normal;
} aside_search;

/* Breaks ties by place, since the order of triangles is not state. */
static bool comes_first(gw_vec3 a, gw_vec3 b)
{
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

/* The point nearest the goal of the triangle, once that has shrunk about its incentre. */
static gw_vec3 nearest_inside(const gw_triangle *triangle, const float sides[3], float inradius,
                              gw_vec3 goal)
{
    float perimeter = sides[0] + sides[1] + sides[2];
    gw_vec3 center = v3_mad(v3_lerp(triangle->a, triangle->b, sides[1] / perimeter),
                            v3_sub(triangle->c, triangle->a), sides[2] / perimeter);
    precise_triangle shrunk = precise_from(triangle->a, triangle->b, triangle->c);
    double share = (double)min_f(INSET / inradius, 0.3f);
    for (uint32_t i = 0; i < 3; i++) {
        shrunk.corners[i] =
            d3_mad(shrunk.corners[i], d3_sub(d3_from(center), shrunk.corners[i]), share);
    }
    shrunk.normal = d3_scale(shrunk.normal, (1.0 - share) * (1.0 - share));
    return d3_narrow(gw_gap_to_point(&shrunk, d3_from(goal)).on_triangle);
}

static bool consider_triangle(void *context, const gw_found_triangle *found)
{
    aside_search *search = context;
    const surface_walker *walker = search->walker;
    const gw_triangle *triangle = &found->triangle;
    gw_vec3 normal = v3_cross(v3_sub(triangle->b, triangle->a), v3_sub(triangle->c, triangle->a));
    float area = v3_length(normal);
    float facing = v3_dot(normal, search->from->normal);
    if (fabsf(facing) <= 0.7f * area) {
        return true;
    }
    const float sides[3] = {v3_distance(triangle->b, triangle->c),
                            v3_distance(triangle->c, triangle->a),
                            v3_distance(triangle->a, triangle->b)};
    float inradius = area / (sides[0] + sides[1] + sides[2]);

    if (inradius > 0.45f * walker->length || inradius < 1e-4f ||
        walker_weight(walker, triangle->material) <= 0.0f) {
        return true;
    }
    normal = v3_scale(normal, (facing < 0.0f ? -1.0f : 1.0f) / area);
    gw_vec3 foot = nearest_inside(triangle, sides, inradius, search->goal);
    float distance_sq = v3_distance_sq(foot, search->goal);
    bool nearer = distance_sq == search->distance_sq && search->found
                      ? comes_first(foot, search->foot)
                      : distance_sq < search->distance_sq;
    if (nearer && walker_takes_slope(walker, normal) &&
        search->wants(search->context, foot, normal)) {
        search->found = true;
        search->distance_sq = distance_sq;
        search->foot = foot;
        search->normal = normal;
    }
    return true;
}

bool gw_walk_aside(surface_walker *walker, const surface_stance *from, gw_vec3 goal, float radius,
                   place_filter *wants, void *context, surface_step *step)
{
    aside_search search = {.walker = walker,
                           .from = from,
                           .goal = goal,
                           .wants = wants,
                           .context = context,
                           .distance_sq = radius * radius};
    walker->probe.casts++;
    gw_query_triangles(&walker->probe.query, box_around(goal, radius), consider_triangle, &search);
    gw_vec3 over = v3_mad(search.foot, search.normal, walker->rise);
    step->route_count = 0;
    return search.found && probe_is_clear(&walker->probe, from->hover, over) &&
           gw_walk_land(walker, over, v3_mad(search.foot, search.normal, -walker->rise), step) ==
               STEP_LANDED;
}
