#include "grass/sight.h"

static bool add_shadow(void *context, const gw_found_triangle *found)
{
    sight_lines *sight = context;
    const gw_triangle *t = &found->triangle;
    const gw_vec3 corners[3] = {v3_sub(t->a, sight->eye), v3_sub(t->b, sight->eye),
                                v3_sub(t->c, sight->eye)};
    gw_vec3 normal = v3_unit_or(v3_cross(v3_sub(t->b, t->a), v3_sub(t->c, t->a)), v3(0, 0, 0));
    float depth = v3_dot(normal, corners[0]);
    float sign = depth < 0 ? -1.0f : 1.0f;
    shadow made = {.away = v3_scale(normal, sign), .depth = fabsf(depth)};

    /* Rounding grows with the triangle, and may put an eye that is close to it on either side. */
    float doubt = 1e-5f * (v3_largest_abs(corners[0]) + v3_largest_abs(corners[1]) +
                           v3_largest_abs(corners[2]));
    gw_vec3 low = v3_sub(sight->targets.min, sight->eye);
    gw_vec3 high = v3_sub(sight->targets.max, sight->eye);
    gw_vec3 furthest = v3(made.away.x > 0 ? high.x : low.x, made.away.y > 0 ? high.y : low.y,
                          made.away.z > 0 ? high.z : low.z);
    if (made.depth > doubt && v3_dot(made.away, furthest) < made.depth - doubt) {
        return true;
    }
    if (made.depth <= 100 * doubt || sight->shadow_count == MAX_SHADOWS) {
        return false;
    }
    for (uint32_t i = 0; i < 3; i++) {
        gw_vec3 side = v3_unit_or(v3_cross(corners[i], corners[(i + 1) % 3]), v3(0, 0, 0));
        made.sides[i] = v3_scale(side, sign);
    }
    made.depth -= doubt;
    sight->shadows[sight->shadow_count++] = made;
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

void gw_sight_prepare(sight_lines *sight, const gw_query *obstacles, gw_vec3 eye, gw_box targets)
{
    sight->obstacles = obstacles;
    sight->eye = eye;
    sight->targets = targets;
    sight->shadow_count = 0;
    /* With a margin, or lines that all lie in a crack would find neither side of it. */
    gw_box lines = box_grow(box_union(targets, (gw_box){eye, eye}), safe_margin(eye));
    sight->casts_rays = meets_a_solid(*obstacles, lines) ||
                        !gw_query_triangles(obstacles, lines, add_shadow, sight);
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
    for (const shadow *s = sight->shadows; s < sight->shadows + sight->shadow_count; s++) {
        u4 hidden = f4_le(f4_splat(s->depth), v3x4_dot(lines, v3x4_splat(s->away)));
        for (uint32_t i = 0; i < 3; i++) {
            f4 inside = v3x4_dot(lines, v3x4_splat(s->sides[i]));
            hidden = u4_and(hidden, f4_le(overlap, inside));
        }
        wanted = u4_and_not(wanted, hidden);
    }
    return wanted;
}
