#include "grass/sight.h"

#include "space/hulls.h"

/* In metres. */
#define SHARED_REACH 0.5f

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

/* Whether a box, as seen from the eye, may reach between a shadow's sides. */
static inline bool points_at(const sight_lines *sight, const shadow *s, gw_box seen)
{
    float overlap = -2 * safe_margin(sight->eye);
    return s->is_edge_on || (extent_along(s->sides[0], seen) >= overlap &&
                             extent_along(s->sides[1], seen) >= overlap &&
                             extent_along(s->sides[2], seen) >= overlap);
}

/* Whether it hides all of a box, with room to spare for rounding. */
static bool covers(const shadow *s, gw_box seen)
{
    return !s->is_edge_on && -extent_along(v3_neg(s->away), seen) > s->depth + 0.01f &&
           extent_along(v3_neg(s->sides[0]), seen) < 0 &&
           extent_along(v3_neg(s->sides[1]), seen) < 0 &&
           extent_along(v3_neg(s->sides[2]), seen) < 0;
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
    gw_box seen = seen_from_eye(sight, sight->region);
    if (depth > 0 && extent_along(away, seen) < depth) {
        return true;
    }
    shadow made = {
        .away = away, .depth = depth, .doubt = doubt, .is_edge_on = depth <= 100 * doubt};
    for (uint32_t i = 0; i < 3; i++) {
        gw_vec3 side = v3_unit_or(v3_cross(corners[i], corners[(i + 1) % 3]), v3(0, 0, 0));
        made.sides[i] = v3_scale(side, sign);
    }
    if (!points_at(sight, &made, seen)) {
        return true;
    }
    if (sight->shadow_count == MAX_SHADOWS) {
        return false;
    }
    made.bounds = box_union(box_of_segment(t->a, t->b), (gw_box){t->c, t->c});
    sight->shadows[sight->shadow_count++] = made;
    return true;
}

/* Bodies and characters have no triangles from which to make shadows. False when they are too many.
 */
static bool find_solids(sight_lines *sight, gw_box lines)
{
    gw_query solids = *sight->obstacles;
    solids.kinds &= ~SURFACE_KINDS;
    sight->solid_count = 0;
    if (!solids.kinds) {
        return true;
    }
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(&solids, lines, &walk); gw_things_next(&walk, &thing);) {
        if (sight->solid_count == MAX_SOLIDS) {
            return false;
        }
        sight->solids[sight->solid_count++] = thing;
    }
    return true;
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
    sight->searched = no_box();
    sight->is_thronged = !find_solids(sight, lines_to(sight, region));
    sight->is_crowded = !find_shadows(sight, region);
}

static bool search_again(sight_lines *sight, gw_box box)
{
    bool fits = (!sight->is_thronged || find_solids(sight, lines_to(sight, box))) &&
                (!sight->is_crowded || find_shadows(sight, box));
    sight->searched = fits ? box : no_box();
    return fits;
}

/* In thick grass the boxes are tiny, so one search is made to serve the neighbours too. */
static bool search_near(sight_lines *sight, gw_box box)
{
    float more = SHARED_REACH - (box.max.x - box.min.x);
    gw_vec3 reach = v3(more, 0.1f * more, more);
    return box_contains(sight->searched, box) ||
           (more > 0 &&
            search_again(sight, (gw_box){v3_sub(box.min, reach), v3_add(box.max, reach)})) ||
           search_again(sight, box);
}

static bool is_covered(sight_lines *sight, gw_box seen)
{
    for (uint32_t i = 0; i < sight->shadow_count; i++) {
        if (covers(&sight->shadows[i], seen)) {
            return true;
        }
    }
    return false;
}

void gw_sight_narrow(sight_lines *sight, gw_box box)
{
    gw_box lines = lines_to(sight, box);
    gw_box seen = seen_from_eye(sight, box);
    sight->kept_count = 0;
    /* Behind a wall, a shadow that was found for the last box mostly hides this one too. */
    sight->is_hidden = sight->is_crowded && is_covered(sight, seen);
    sight->casts_rays =
        !sight->is_hidden && (sight->is_thronged || sight->is_crowded) && !search_near(sight, box);
    sight->kept_solid_count = 0;
    for (uint32_t i = 0; i < sight->solid_count; i++) {
        sight->kept_solids[sight->kept_solid_count] = (uint8_t)i;
        sight->kept_solid_count +=
            box_overlaps(space_proxy(sight->obstacles->space, sight->solids[i])->bounds, lines);
    }
    for (uint32_t i = 0; i < sight->shadow_count && !sight->casts_rays && !sight->is_hidden; i++) {
        const shadow *s = &sight->shadows[i];
        if ((s->depth > 0 && extent_along(s->away, seen) < s->depth) ||
            !box_overlaps(s->bounds, lines)) {
            continue;
        }
        sight->kept[sight->kept_count] = (uint8_t)i;
        if (points_at(sight, s, seen)) {
            sight->kept_count++;
            sight->is_hidden = covers(s, seen);
        }
    }
}

static u4 reached_by_rays(const gw_query *obstacles, gw_vec3 eye, v3x4 points, u4 wanted)
{
    uint32_t seen[4];
    u4_store(seen, wanted);
    for (uint32_t lane = 0; lane < 4; lane++) {
        if (seen[lane] && gw_query_ray_blocked(obstacles, eye, v3x4_lane(points, lane))) {
            seen[lane] = 0;
        }
    }
    return u4_load(seen);
}

static void clip_to_slab(f4 line, float low, float high, f4 span[2])
{
    f4 scale = f4_div(f4_splat(1),
                      f4_select(f4_lt(f4_abs(line), f4_splat(1e-12f)), f4_splat(1e-12f), line));
    f4 a = f4_mul(f4_splat(low), scale);
    f4 b = f4_mul(f4_splat(high), scale);
    span[0] = f4_max(span[0], f4_min(a, b));
    span[1] = f4_min(span[1], f4_max(a, b));
}

/* Which of four segments from the origin meet a box, between the shares in `span`. */
static u4 meet_box_within(v3x4 lines, gw_box box, f4 span[2])
{
    clip_to_slab(lines.x, box.min.x, box.max.x, span);
    clip_to_slab(lines.y, box.min.y, box.max.y, span);
    clip_to_slab(lines.z, box.min.z, box.max.z, span);
    return f4_le(span[0], span[1]);
}

static u4 meet_box(v3x4 lines, gw_box box)
{
    return meet_box_within(lines, box, (f4[2]){f4_splat(0), f4_splat(1)});
}

/* Those that come near the triangle's plane within its bounds. */
static u4 may_graze(const sight_lines *sight, const shadow *s, v3x4 lines)
{
    float margin = 2 * safe_margin(sight->eye);
    f4 span[2] = {f4_splat(0), f4_splat(1)};
    clip_to_slab(v3x4_dot(lines, v3x4_splat(s->away)), s->depth - margin,
                 s->depth + 2 * s->doubt + margin, span);
    return meet_box_within(lines, box_grow(seen_from_eye(sight, s->bounds), margin), span);
}

/* A box is tried in closed form. Any other shape is cast at, by the lines that meet its box. */
static u4 past_solid(const sight_lines *sight, const gw_thing *thing, v3x4 points, u4 wanted)
{
    gw_query alone = {
        .space = sight->obstacles->space, .kinds = SOLID_KINDS & ~SURFACE_KINDS, .only = thing};
    const gw_shape *shape = &space_proxy(alone.space, *thing)->shape;
    const gw_pose *pose = &space_placement(alone.space, *thing)->pose;
    gw_vec3 eye = pose_to_local(pose, sight->eye);
    v3x4 lines = v3x4_unrotate(pose->rotation, v3x4_sub(points, v3x4_splat(sight->eye)));
    gw_box own = shape->hulls ? shape->hulls->bounds : (gw_box){v3_neg(shape->half), shape->half};
    gw_box seen = {v3_sub(own.min, eye), v3_sub(own.max, eye)};
    if (!shape->hulls && shape->primitive == GW_SHAPE_BOX) {
        return box_contains(own, (gw_box){eye, eye}) ? wanted
                                                     : u4_and_not(wanted, meet_box(lines, seen));
    }
    u4 doubtful = u4_and(wanted, meet_box(lines, box_grow(seen, safe_margin(sight->eye))));
    return u4_or(u4_and_not(wanted, doubtful),
                 reached_by_rays(&alone, sight->eye, points, doubtful));
}

u4 gw_sight_reaches(const sight_lines *sight, v3x4 points, u4 wanted)
{
    if (sight->casts_rays) {
        return reached_by_rays(sight->obstacles, sight->eye, points, wanted);
    }
    v3x4 lines = v3x4_sub(points, v3x4_splat(sight->eye));
    /* Shadows are widened, so that no line slips through a hairline crack between two. */
    float margin = safe_margin(sight->eye);
    u4 doubtful = u4_splat(0);
    for (uint32_t k = 0; k < sight->kept_count && u4_lanes(wanted); k++) {
        const shadow *s = &sight->shadows[sight->kept[k]];
        if (s->is_edge_on) {
            doubtful = u4_or(doubtful, may_graze(sight, s, lines));
            continue;
        }
        u4 hidden = f4_le(f4_splat(s->depth), v3x4_dot(lines, v3x4_splat(s->away)));
        for (uint32_t i = 0; i < 3; i++) {
            f4 inside = v3x4_dot(lines, v3x4_splat(s->sides[i]));
            hidden = u4_and(hidden, f4_le(f4_splat(-margin), inside));
        }
        wanted = u4_and_not(wanted, hidden);
    }
    for (uint32_t k = 0; k < sight->kept_solid_count && u4_lanes(wanted); k++) {
        wanted = past_solid(sight, &sight->solids[sight->kept_solids[k]], points, wanted);
    }
    doubtful = u4_and(doubtful, wanted);
    return u4_lanes(doubtful)
               ? u4_or(u4_and_not(wanted, doubtful),
                       reached_by_rays(sight->obstacles, sight->eye, points, doubtful))
               : wanted;
}
