#include "world/touch.h"

#include "lightning/sight.h"

/* In metres. */
#define INSET 0.1f /* Keeps the sight point of a thing off the floor that it rests on. */
#define OFF_PART 0.05f
#define ABOVE_GROUND 0.1f

/* Nearest points are found on each thing in turn, which closes on the gap between them. */
#define GAP_ROUNDS 3u

gw_vec3 gw_thing_nearest(const gw_space *space, gw_thing thing, gw_vec3 point)
{
    gw_box bounds = thing_bounds(space, thing);
    gw_vec3 nearest = box_middle(bounds);
    float reach = v3_distance(point, nearest) + box_radius(bounds);
    gw_thing_distance(space, thing, &(gw_capsule){point, point, 0.0f}, reach, &nearest);
    return nearest;
}

static gw_query flame_walls(const gw_space *space, gw_thing a, gw_thing b)
{
    return (gw_query){.space = space,
                      .stops = GW_STOPS_FLAMES,
                      .kinds = SOLID_KINDS,
                      .ignore = {solid_of(space, a), solid_of(space, b)}};
}

gw_vec3 gw_thing_sight_point(const gw_space *space, gw_thing thing, gw_vec3 nearest)
{
    const gw_proxy *proxy = space_proxy(space, shape_owner(space, thing));
    if (proxy->shape.triangles) {
        return nearest;
    }
    gw_vec3 middle = box_middle(proxy->bounds);
    gw_vec3 inset = v3_lerp(nearest, middle, INSET / max_f(v3_distance(nearest, middle), INSET));
    gw_query walls = flame_walls(space, thing, thing);
    return sight_is_blocked(&walls, middle, inset) ? middle : inset;
}

bool gw_point_off_part(const gw_space *space, gw_thing part, gw_vec3 probe, gw_vec3 *point)
{
    gw_vec3 nearest = gw_thing_nearest(space, part, probe);
    gw_query walls = flame_walls(space, part, part);
    *point = v3_mad(nearest, v3_unit_or(v3_sub(probe, nearest), v3(0.0f, 1.0f, 0.0f)), OFF_PART);
    return !sight_is_blocked(&walls, nearest, *point);
}

uint32_t gw_exposed_points(const gw_space *space, gw_thing thing,
                           gw_vec3 points[GW_MAX_EXPOSED_POINTS])
{
    static const gw_vec3 sides[GW_MAX_EXPOSED_POINTS] = {
        {1.0f, 0.0f, 0.0f}, {-1.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 1.0f}, {0.0f, 0.0f, -1.0f}};
    gw_box bounds = thing_bounds(space, thing);
    points[0] = box_middle(bounds);
    if (thing.kind != GW_THING_PART) {
        return 1;
    }
    gw_vec3 foot = v3(points[0].x, bounds.min.y + INSET, points[0].z);
    uint32_t count = 0;
    for (uint32_t i = 0; i < GW_MAX_EXPOSED_POINTS; i++) {
        gw_vec3 probe = v3_mad(foot, sides[i], box_radius(bounds) + OFF_PART);
        count += gw_point_off_part(space, thing, probe, &points[count]);
    }
    return count;
}

bool gw_things_see(const gw_space *space, gw_thing a, gw_vec3 at_a, gw_thing b, gw_vec3 at_b)
{
    gw_query walls = flame_walls(space, a, b);
    gw_sight_point from = gw_sight_point_at(&walls, at_a);
    gw_sight_point to = gw_sight_point_at(&walls, at_b);
    return gw_sight_sees(&walls, &from, &to);
}

bool gw_things_touch(const gw_space *space, gw_thing a, gw_thing b, float reach)
{
    /* A large thing need not be convex, so the search starts from the middle of the smaller. */
    if (box_radius(thing_bounds(space, a)) > box_radius(thing_bounds(space, b))) {
        gw_thing larger = a;
        a = b;
        b = larger;
    }
    gw_vec3 on_a = box_middle(thing_bounds(space, a));
    for (uint32_t round = 0; round < GAP_ROUNDS; round++) {
        gw_vec3 on_b = gw_thing_nearest(space, b, on_a);
        on_a = gw_thing_nearest(space, a, on_b);
        if (v3_distance(on_a, on_b) <= reach + safe_margin(on_a)) {
            return gw_things_see(space, a, gw_thing_sight_point(space, a, on_a), b,
                                 gw_thing_sight_point(space, b, on_b));
        }
    }
    return false;
}

bool gw_ground_below(const gw_space *space, gw_vec3 point, float depth, gw_vec3 *ground)
{
    gw_query surfaces = {.space = space, .stops = GW_STOPS_FLAMES, .kinds = SURFACE_KINDS};
    gw_sight_point start = gw_sight_point_at(&surfaces, point);
    gw_vec3 from = gw_sight_anchor(&surfaces, &start, point, true);
    gw_hit hit;
    if (!gw_sight_cast(&surfaces, from, v3_raised(from, -depth), &hit)) {
        return false;
    }
    /* It goes back up the ray, which is known to be clear. */
    *ground = v3_raised(from, -max_f(hit.fraction * depth - ABOVE_GROUND, 0.0f));
    return true;
}
