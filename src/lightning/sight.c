#include "lightning/sight.h"

/* A face whose normal has more y than this is a floor, whichever way it is wound. */
#define FLOOR_NORMAL_Y 0.5f

/* In safe margins. */
#define ON_SURFACE 0.6f /* Takes in a position that was typed to the nearest millimetre. */
#define TRIM 2.0f       /* What a ray from a surface skips. */
#define LIFT 3.0f       /* More than both together, so that a lifted point keeps its side. */
#define SKIM 100.0f     /* How far from a point just under a surface a ray to it may dip in. */

static gw_vec3 face_normal(const gw_space *space, const gw_hit *hit)
{
    const gw_level *owner = hit->part ? space->placed[slot_of(hit->part)].shape : space->level;
    gw_triangle face = {0};
    gw_level_get_triangle(owner, hit->triangle, &face, NULL);
    gw_vec3 normal = v3_cross(v3_sub(face.b, face.a), v3_sub(face.c, face.a));
    normal = v3_unit_or(normal, v3(0.0f, 1.0f, 0.0f));
    if (hit->part) {
        normal = quat_rotate(space_part_pose(space, hit->part)->rotation, normal);
    }
    return normal.y < -FLOOR_NORMAL_Y ? v3_neg(normal) : normal;
}

gw_sight_point gw_sight_point_at(const gw_space *space, gw_vec3 position)
{
    gw_sight_point point = {.position = position};
    gw_hit hit;
    if (gw_find_nearest(space, position, ON_SURFACE * safe_margin(position), &hit)) {
        point.on_surface = true;
        point.normal = face_normal(space, &hit);
    }
    return point;
}

/* Where a ray from `point` starts, so that it does not hit the surface that it leaves. */
static gw_vec3 trimmed(const gw_sight_point *point, gw_vec3 toward)
{
    if (!point->on_surface) {
        return point->position;
    }
    float trim = TRIM * safe_margin(point->position);
    float length = v3_distance(point->position, toward);
    return v3_lerp(point->position, toward, trim / max_f(length, 2.0f * trim));
}

bool gw_sight_is_clear(const gw_space *space, const gw_sight_point *a, const gw_sight_point *b)
{
    return !gw_ray_is_blocked(space, trimmed(a, b->position), trimmed(b, a->position));
}

bool gw_sight_lands(const gw_space *space, gw_vec3 from, gw_vec3 end)
{
    gw_hit hit;
    if (!gw_cast_ray(space, from, end, &hit)) {
        return true;
    }
    gw_vec3 rest = v3_sub(end, hit.position);
    float margin = safe_margin(end);
    return fabsf(v3_dot(rest, hit.normal)) <= ON_SURFACE * margin &&
           v3_length(rest) <= SKIM * margin;
}

/* `point` just off its surface, on the side that `toward` is on. */
static gw_sight_point lifted(const gw_sight_point *point, gw_vec3 toward, bool standing)
{
    gw_sight_point off = *point;
    float margin = safe_margin(point->position);
    float lift = LIFT * margin;
    bool stays_on_top = standing && point->normal.y > FLOOR_NORMAL_Y;
    bool behind =
        v3_dot(v3_sub(toward, point->position), point->normal) < -2.0f * ON_SURFACE * margin;
    off.position = v3_mad(point->position, point->normal, behind && !stays_on_top ? -lift : lift);
    return off;
}

bool gw_sight_sees(const gw_space *space, const gw_sight_point *a, const gw_sight_point *b)
{
    gw_sight_point from = lifted(a, b->position, true);
    gw_sight_point to = lifted(b, a->position, true);
    return gw_sight_is_clear(space, &from, &to);
}

/* The point of the ray that is a margin short of the surface that it hits. */
static gw_vec3 short_of_hit(gw_vec3 from, gw_vec3 to, const gw_hit *hit)
{
    float height = fabsf(v3_dot(v3_sub(from, hit->position), hit->normal));
    float margin = safe_margin(hit->position);
    return v3_lerp(from, to, hit->fraction * (1.0f - margin / max_f(height, 2.0f * margin)));
}

gw_bolt_line gw_sight_line(const gw_space *space, gw_vec3 from, gw_vec3 to)
{
    gw_bolt_line line = {.space = space,
                         .from = gw_sight_point_at(space, from),
                         .to = gw_sight_point_at(space, to),
                         .goal = to};
    gw_sight_point start = lifted(&line.from, to, false);
    gw_sight_point end = lifted(&line.to, from, false);
    /* The lifted line is for ends that share a floor: the true one lies in it. */
    if (!gw_sight_is_clear(space, &line.from, &line.to)) {
        gw_vec3 first = trimmed(&start, end.position);
        gw_vec3 last = trimmed(&end, start.position);
        gw_hit hit;
        if (gw_cast_ray(space, first, last, &hit)) {
            end.position = short_of_hit(first, last, &hit);
            line.to = gw_sight_point_at(space, end.position);
        }
    }
    line.middle = v3_scale(v3_add(start.position, end.position), 0.5f);
    return line;
}
