#include "lightning/sight.h"

/* A face whose normal has more y than this is a floor, whichever way it is wound. */
#define FLOOR_NORMAL_Y 0.5f

/* In safe margins. */
#define ON_SURFACE 0.6f   /* Takes in a position that was typed to the nearest millimetre. */
#define NEAR_SURFACE 2.0f /* Past the thickness that a ray gives a triangle. */
#define LIFT 3.0f /* More than both together, so that a lifted point is clear on either side. */
#define SKIM 8.0f /* How far from a point just under a surface a ray to it may dip in. */
#define STOP_SHORT 0.25f /* The gap that a blocked line leaves before the thickened surface. */

bool gw_sight_cast(const gw_query *walls, gw_vec3 from, gw_vec3 to, gw_hit *hit)
{
    gw_query convex = convex_walls(walls);
    bool found = convex.kinds && gw_query_ray(&convex, from, to, hit, NULL);
    gw_slab_hit slab;
    if (gw_query_slabs(walls, from, to, &slab) && (!found || slab.fraction <= hit->fraction)) {
        hit->fraction = slab.fraction;
        hit->normal = slab.normal;
        found = true;
    }
    return found;
}

static gw_vec3 face_normal(const gw_space *space, gw_thing thing, const gw_hit *hit)
{
    gw_triangle face = {0};
    gw_level_get_triangle(space_triangles_of(space, thing), hit->triangle, &face, NULL);
    gw_vec3 normal = v3_cross(v3_sub(face.b, face.a), v3_sub(face.c, face.a));
    normal = v3_unit_or(normal, v3(0.0f, 1.0f, 0.0f));
    if (hit->part) {
        normal = quat_rotate(space_part_pose(space, hit->part)->rotation, normal);
    }
    return normal.y < -FLOOR_NORMAL_Y ? v3_neg(normal) : normal;
}

static gw_query surfaces_among(const gw_query *walls)
{
    gw_query surfaces = *walls;
    surfaces.kinds &= SURFACE_KINDS;
    return surfaces;
}

gw_sight_point gw_sight_point_at(const gw_query *walls, gw_vec3 position)
{
    gw_sight_point point = {.position = position};
    float margin = safe_margin(position);
    gw_hit hit;
    gw_thing thing;
    gw_query surfaces = surfaces_among(walls);
    point.near_surface = gw_query_nearest(&surfaces, position, NEAR_SURFACE * margin, &hit, &thing);
    point.on_surface = point.near_surface && hit.distance <= ON_SURFACE * margin;
    if (point.on_surface) {
        point.normal = face_normal(walls->space, thing, &hit);
    }
    return point;
}

gw_vec3 gw_sight_anchor(const gw_query *walls, const gw_sight_point *point, gw_vec3 toward,
                        bool standing)
{
    gw_vec3 lifted = point->position;
    if (!point->near_surface) {
        return lifted;
    }
    gw_vec3 way = v3_sub(toward, lifted);
    if (point->on_surface) {
        float margin = safe_margin(lifted);
        bool stays_on_top = standing && point->normal.y > FLOOR_NORMAL_Y;
        bool behind = v3_dot(way, point->normal) < -2.0f * ON_SURFACE * margin;
        lifted = v3_mad(lifted, point->normal, (behind && !stays_on_top ? -LIFT : LIFT) * margin);
    }
    /* A surface that stands just beside it must not be lifted through. */
    if (!gw_sight_lands(walls, lifted, point)) {
        lifted = point->position;
    }
    /* In a corner, the lifted point still lies on the other surface. */
    way.y = standing ? 0.0f : way.y;
    gw_vec3 anchor;
    gw_query surfaces = surfaces_among(walls);
    gw_query_leave_surface(&surfaces, lifted, v3_unit_or(way, v3(0.0f, 0.0f, 0.0f)), &anchor);
    return anchor;
}

bool gw_sight_sees(const gw_query *walls, const gw_sight_point *a, const gw_sight_point *b)
{
    return !sight_is_blocked(walls, gw_sight_anchor(walls, a, b->position, true),
                             gw_sight_anchor(walls, b, a->position, true));
}

bool gw_sight_lands(const gw_query *walls, gw_vec3 from, const gw_sight_point *end)
{
    gw_query surfaces = surfaces_among(walls);
    gw_hit hit;
    if (!end->near_surface || !gw_query_ray(&surfaces, from, end->position, &hit, NULL)) {
        return true;
    }
    gw_vec3 rest = v3_sub(end->position, hit.position);
    float margin = safe_margin(end->position);
    return end->on_surface && fabsf(v3_dot(rest, hit.normal)) <= ON_SURFACE * margin &&
           v3_length(rest) <= SKIM * margin;
}

gw_bolt_line gw_sight_line(const gw_query *walls, gw_vec3 from, gw_vec3 to)
{
    gw_bolt_line line = {.walls = *walls,
                         .from.point = gw_sight_point_at(walls, from),
                         .to.point = gw_sight_point_at(walls, to),
                         .goal = to};
    gw_vec3 start = line.from.anchor = gw_sight_anchor(walls, &line.from.point, to, false);
    gw_vec3 end = line.to.anchor = gw_sight_anchor(walls, &line.to.point, from, false);
    gw_hit hit;
    if (gw_sight_cast(walls, start, end, &hit)) {
        float approach = fabsf(v3_dot(v3_sub(end, start), hit.normal));
        float gap = STOP_SHORT * safe_margin(v3_lerp(start, end, hit.fraction));
        float fraction = max_f(hit.fraction - gap / max_f(approach, 100.0f * gap), 0.0f);
        line.to = open_end(v3_lerp(start, end, fraction));
    }
    return line;
}
