/* Finding a plank or a beam beside a step that missed it, from the triangles near its goal. */
#include "base/vec4.h"
#include "level/precise.h"
#include "surface/walk.h"

/* A step ends this far inside a triangle's edges, in metres, if it is wide enough. */
#define INSET 0.08f
/* In steps: straight steps do not miss a triangle whose incircle has a larger radius. */
#define WIDEST_PLANK 0.36f
/* In steps: how far above or below the goals a plank may be. */
#define HIGHEST_PLANK 0.4f

typedef struct aside_search {
    const surface_walker *walker;
    const surface_stance *from;
    const missed_goals *missed;
    gw_vec3 start; /* The stance, in the plane of the goals. */
    float distance_sq;
    bool found;
    gw_vec3 foot, normal;
} aside_search;

/* Breaks ties by place, since the order of triangles is not state. */
static bool comes_first(gw_vec3 a, gw_vec3 b)
{
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

/* The triangle, shrunk about its incentre. */
static precise_triangle inset(const gw_triangle *triangle, const float sides[3], float inradius)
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
    return shrunk;
}

static void consider_place(aside_search *search, gw_vec3 goal, gw_vec3 foot, gw_vec3 normal)
{
    float distance_sq = v3_distance_sq(foot, goal);
    bool nearer = distance_sq == search->distance_sq && search->found
                      ? comes_first(foot, search->foot)
                      : distance_sq < search->distance_sq;
    if (nearer && search->missed->wants(search->missed->context, foot, normal)) {
        search->found = true;
        search->distance_sq = distance_sq;
        search->foot = foot;
        search->normal = normal;
    }
}

/* One bit for each goal that the triangle comes near, and reaches out about as far as. */
static uint32_t goals_near(const aside_search *search, const gw_triangle *triangle)
{
    const missed_goals *missed = search->missed;
    gw_box bounds =
        box_union(box_of_segment(triangle->a, triangle->b), box_around(triangle->c, 0.0f));
    uint32_t near = 0;
    for (uint32_t i = 0; i < missed->count; i++) {
        gw_vec3 goal = missed->goals[i];
        gw_vec3 way = v3_sub(goal, search->start);
        float farthest = max_f(
            max_f(v3_dot(way, v3_sub(triangle->a, goal)), v3_dot(way, v3_sub(triangle->b, goal))),
            v3_dot(way, v3_sub(triangle->c, goal)));
        if (farthest > -0.4f * v3_length_sq(way) &&
            v3_distance_sq(v3_min(v3_max(goal, bounds.min), bounds.max), goal) <
                missed->radius * missed->radius) {
            near |= 1u << i;
        }
    }
    return near;
}

/* The tests below, four triangles at a time and erring toward yes. */
static uint32_t may_be_planks(const void *context, const float corners[3][3][4])
{
    const aside_search *search = context;
    v3x4 a = v3x4_load(corners[0]), b = v3x4_load(corners[1]), c = v3x4_load(corners[2]);
    v3x4 normal = v3x4_cross(v3x4_sub(b, a), v3x4_sub(c, a));
    f4 facing = v3x4_dot(normal, v3x4_splat(search->from->normal));
    uint32_t faces =
        f4_lanes_le(f4_mul(v3x4_dot(normal, normal), f4_splat(0.49f)), f4_mul(facing, facing));
    uint32_t near = 0;
    for (uint32_t i = 0; faces && i < search->missed->count; i++) {
        v3x4 goal = v3x4_splat(search->missed->goals[i]);
        gw_vec3 way = v3_sub(search->missed->goals[i], search->start);
        f4 farthest = f4_max(f4_max(v3x4_dot(v3x4_splat(way), v3x4_sub(a, goal)),
                                    v3x4_dot(v3x4_splat(way), v3x4_sub(b, goal))),
                             v3x4_dot(v3x4_splat(way), v3x4_sub(c, goal)));
        v3x4 gap = v3x4_sub(
            v3x4_min(v3x4_max(goal, v3x4_min(v3x4_min(a, b), c)), v3x4_max(v3x4_max(a, b), c)),
            goal);
        near |= f4_lanes_le(f4_splat(-0.41f * v3_length_sq(way)), farthest) &
                f4_lanes_le(v3x4_dot(gap, gap),
                            f4_splat(1.01f * search->missed->radius * search->missed->radius));
    }
    return faces & near;
}

static bool consider_triangle(void *context, const gw_found_triangle *found)
{
    aside_search *search = context;
    const surface_walker *walker = search->walker;
    const gw_triangle *triangle = &found->triangle;
    gw_vec3 normal = v3_cross(v3_sub(triangle->b, triangle->a), v3_sub(triangle->c, triangle->a));
    float facing = v3_dot(normal, search->from->normal);
    uint32_t near =
        facing * facing > 0.5f * v3_length_sq(normal) ? goals_near(search, triangle) : 0;
    if (!near) {
        return true;
    }
    const float sides[3] = {v3_distance(triangle->b, triangle->c),
                            v3_distance(triangle->c, triangle->a),
                            v3_distance(triangle->a, triangle->b)};
    float area = v3_length(normal);
    float inradius = area / (sides[0] + sides[1] + sides[2]);
    normal = v3_scale(normal, (facing < 0.0f ? -1.0f : 1.0f) / area);
    if (inradius > WIDEST_PLANK * walker->length || inradius < 1e-4f ||
        walker_weight(walker, triangle->material) <= 0.0f || !walker_takes_slope(walker, normal)) {
        return true;
    }

    precise_triangle shrunk = inset(triangle, sides, inradius);
    for (; near; near &= near - 1) {
        gw_vec3 goal = search->missed->goals[first_lane(near)];
        consider_place(search, goal, d3_narrow(gw_gap_to_point(&shrunk, d3_from(goal)).on_triangle),
                       normal);
    }
    return true;
}

bool gw_walk_aside(surface_walker *walker, const surface_stance *from, const missed_goals *missed,
                   surface_step *step)
{
    gw_vec3 n = from->normal;
    gw_vec3 across = v3(sqrtf(max_f(1.0f - n.x * n.x, 0.0f)), sqrtf(max_f(1.0f - n.y * n.y, 0.0f)),
                        sqrtf(max_f(1.0f - n.z * n.z, 0.0f)));
    gw_vec3 half = v3_mad(v3_scale(across, missed->radius), v3_max(n, v3_neg(n)),
                          HIGHEST_PLANK * walker->length);
    gw_box box = box_around(missed->goals[0], 0.0f);
    for (uint32_t i = 1; i < missed->count; i++) {
        box = box_union(box, box_around(missed->goals[i], 0.0f));
    }
    aside_search search = {
        .walker = walker,
        .from = from,
        .missed = missed,
        .start = v3_mad(from->hover, n, v3_dot(n, v3_sub(missed->goals[0], from->hover))),
        .distance_sq = missed->radius * missed->radius};
    /* How often the filter casts depends on the order of the triangles, so it must not count. */
    uint32_t casts = walker->probe.casts;
    gw_query_sifted(&walker->probe.query, (gw_box){v3_sub(box.min, half), v3_add(box.max, half)},
                    &(gw_sieve){may_be_planks, &search}, consider_triangle, &search);
    walker->probe.casts = casts + 1;
    gw_vec3 over = v3_mad(search.foot, search.normal, walker->rise);
    step->route_count = 0;
    return search.found && probe_is_clear(&walker->probe, from->hover, over) &&
           gw_walk_land(walker, over, v3_mad(search.foot, search.normal, -walker->rise), step) ==
               STEP_LANDED;
}
