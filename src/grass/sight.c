#include "grass/sight.h"

/* How far along a direction the furthest point of a box lies. */
static float extent_along(gw_vec3 way, gw_box box)
{
    return max_f(way.x * box.min.x, way.x * box.max.x) +
           max_f(way.y * box.min.y, way.y * box.max.y) +
           max_f(way.z * box.min.z, way.z * box.max.z);
}

static gw_box seen_from_eye(const sight_lines *sight, gw_box box)
{
    return (gw_box){v3_sub(box.min, sight->eye), v3_sub(box.max, sight->eye)};
}

static bool add_shadow(void *context, const gw_found_triangle *found)
{
    sight_lines *sight = context;
    const gw_triangle *t = &found->triangle;
    const gw_vec3 corners[3] = {v3_sub(t->a, sight->eye), v3_sub(t->b, sight->eye),
                                v3_sub(t->c, sight->eye)};
    gw_vec3 normal = v3_unit_or(v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a)), v3(0, 0, 0));
    float depth = v3_dot(normal, corners[0]);
    float sign = depth < 0 ? -1.0f : 1.0f;
    gw_vec3 away = v3_scale(normal, sign);

    /* Rounding grows with the triangle, and may put an eye that is close to it on either side. */
    float doubt = 1e-5f * (v3_largest_abs(corners[0]) + v3_largest_abs(corners[1]) +
                           v3_largest_abs(corners[2]));
    depth = fabsf(depth) - doubt;
    if (depth > 0 && extent_along(away, seen_from_eye(sight, sight->region)) < depth) {
        return true;
    }
    if (sight->shadow_count == MAX_SHADOWS) {
        return false;
    }
    shadow *made = &sight->shadows[sight->shadow_count++];
    made->away = away;
    made->depth = depth;
    made->is_edge_on = depth <= 100 * doubt;
    made->bounds = box_union(box_of_segment(t->a, t->b), (gw_box){t->c, t->c});
    for (uint32_t i = 0; i < 3; i++) {
        gw_vec3 side = v3_unit_or(v3_cross(corners[i], corners[(i + 1) % 3]), v3(0, 0, 0));
        made->sides[i] = v3_scale(side, sign);
    }
    return true;
}

/* Bodies and characters have no triangles from which to make shadows. */
static bool meets_a_solid(gw_query obstacles, gw_box box)
{
    obstacles.kinds &= ~SURFACE_KINDS;
    if (!obstacles.kinds) {
        return false;
    }
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things(&obstacles, box, &walk);
    return gw_things_next(&walk, &thing);
}

/* With a margin, or lines that all lie in a crack would find neither side of it. */
static gw_box lines_to(const sight_lines *sight, gw_box box)
{
    return box_grow(box_union(box, (gw_box){sight->eye, sight->eye}), safe_margin(sight->eye));
}

/* False when they are too many. */
static bool find_shadows(sight_lines *sight, gw_box region)
{
    sight->region = region;
    sight->shadow_count = 0;
    return gw_query_triangles(sight->obstacles, lines_to(sight, region), add_shadow, sight);
}

void gw_sight_begin(sight_lines *sight, const gw_query *obstacles, gw_vec3 eye, gw_box region)
{
    sight->obstacles = obstacles;
    sight->eye = eye;
    sight->has_solids = meets_a_solid(*obstacles, lines_to(sight, region));
    sight->is_crowded = !find_shadows(sight, region);
}

void gw_sight_narrow(sight_lines *sight, gw_box box)
{
    gw_box lines = lines_to(sight, box);
    gw_box seen = seen_from_eye(sight, box);
    float overlap = -2 * safe_margin(sight->eye);
    sight->kept_count = 0;
    sight->casts_rays = (sight->has_solids && meets_a_solid(*sight->obstacles, lines)) ||
                        (sight->is_crowded && !find_shadows(sight, box));
    for (uint32_t i = 0; i < sight->shadow_count && !sight->casts_rays; i++) {
        const shadow *s = &sight->shadows[i];
        if ((s->depth > 0 && extent_along(s->away, seen) < s->depth) ||
            !box_overlaps(s->bounds, lines)) {
            continue;
        }
        sight->casts_rays = s->is_edge_on;
        sight->kept[sight->kept_count] = (uint8_t)i;
        sight->kept_count += extent_along(s->sides[0], seen) >= overlap &&
                             extent_along(s->sides[1], seen) >= overlap &&
                             extent_along(s->sides[2], seen) >= overlap;
    }
}

static u4 reached_by_rays(const sight_lines *sight, v3x4 points, u4 wanted)
{
    uint32_t seen[4];
    u4_store(seen, wanted);
    for (uint32_t lane = 0; lane < 4; lane++) {
        if (seen[lane] &&
            gw_query_ray_blocked(sight->obstacles, sight->eye, v3x4_lane(points, lane))) {
            seen[lane] = 0;
        }
    }
    return u4_load(seen);
}

u4 gw_sight_reaches(const sight_lines *sight, v3x4 points, u4 wanted)
{
    if (sight->casts_rays) {
        return reached_by_rays(sight, points, wanted);
    }
    v3x4 lines = v3x4_sub(points, v3x4_splat(sight->eye));
    /* Shadows are widened, so that no line slips through a hairline crack between two. */
    f4 overlap = f4_splat(-safe_margin(sight->eye));
    for (uint32_t k = 0; k < sight->kept_count; k++) {
        const shadow *s = &sight->shadows[sight->kept[k]];
        u4 hidden = f4_le(f4_splat(s->depth), v3x4_dot(lines, v3x4_splat(s->away)));
        for (uint32_t i = 0; i < 3; i++) {
            f4 inside = v3x4_dot(lines, v3x4_splat(s->sides[i]));
            hidden = u4_and(hidden, f4_le(overlap, inside));
        }
        wanted = u4_and_not(wanted, hidden);
    }
    return wanted;
}
