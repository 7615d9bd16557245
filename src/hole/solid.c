#include "hole/solid.h"

#include "hole/ground.h"

static const gw_vec3 axes[3] = {{1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 1.0f}};

gw_solid gw_solid_of(const gw_space *space, gw_thing thing, const gw_pose *pose)
{
    const gw_shape *shape = &space_proxy(space, thing)->shape;
    const gw_hulls *hulls = shape->hulls;
    if (!hulls) {
        return (gw_solid){NULL,           shape->primitive, shape->half,
                          pose->rotation, pose->position,   v3_length(shape->half)};
    }
    gw_vec3 half = v3_scale(v3_sub(hulls->bounds.max, hulls->bounds.min), 0.5f);
    return (gw_solid){
        hulls,       GW_SHAPE_BOX, half, pose->rotation, pose_to_world(pose, hulls->center),
        hulls->reach};
}

gw_pose gw_solid_pose(const gw_solid *solid)
{
    gw_vec3 center = solid->hulls ? solid->hulls->center : v3(0.0f, 0.0f, 0.0f);
    return (gw_pose){v3_sub(solid->center, quat_rotate(solid->rotation, center)), solid->rotation};
}

/* The middle of the box around it, in the world. */
static gw_vec3 middle_of(const gw_solid *solid)
{
    const gw_hulls *hulls = solid->hulls;
    if (!hulls) {
        return solid->center;
    }
    gw_vec3 local = v3_sub(v3_add(hulls->bounds.min, solid->half), hulls->center);
    return v3_add(solid->center, quat_rotate(solid->rotation, local));
}

static float with_sign_of(float value, float sign)
{
    return sign < 0.0f ? -value : value;
}

static gw_vec3 primitive_support(const gw_solid *solid, gw_vec3 direction)
{
    gw_vec3 along = quat_unrotate(solid->rotation, direction);
    gw_vec3 half = solid->half;
    gw_vec3 local;
    if (solid->primitive == GW_SHAPE_BOX) {
        local = v3(with_sign_of(half.x, along.x), with_sign_of(half.y, along.y),
                   with_sign_of(half.z, along.z));
    } else if (solid->primitive == GW_SHAPE_CYLINDER) {
        gw_vec3 outward = v3_unit_or(flat(along), v3(0.0f, 0.0f, 0.0f));
        local = v3_raised(v3_scale(outward, half.x), with_sign_of(half.y, along.y));
    } else {
        local = v3_raised(v3_scale(along, half.x), with_sign_of(half.y - half.x, along.y));
    }
    return quat_rotate(solid->rotation, local);
}

static gw_vec3 points_support(const gw_solid *solid, uint32_t first, uint32_t end,
                              gw_vec3 direction)
{
    gw_vec3 along = quat_unrotate(solid->rotation, direction);
    const gw_vec3 *points = solid->hulls->points;
    uint32_t furthest = first;
    float most = -INFINITY;
    for (uint32_t i = first; i < end; i++) {
        float reach = v3_dot(points[i], along);
        furthest = reach > most ? i : furthest;
        most = max_f(reach, most);
    }
    return quat_rotate(solid->rotation, v3_sub(points[furthest], solid->hulls->center));
}

static uint32_t point_count_of(const gw_hulls *hulls)
{
    const gw_hull *last = &hulls->hulls[hulls->hull_count - 1];
    return last->first_point + last->point_count;
}

gw_vec3 gw_solid_convex_support(const gw_solid *solid, uint32_t index, gw_vec3 direction)
{
    if (!solid->hulls) {
        return primitive_support(solid, direction);
    }
    const gw_hull *hull = &solid->hulls->hulls[index];
    return points_support(solid, hull->first_point, hull->first_point + hull->point_count,
                          direction);
}

gw_vec3 gw_solid_support(const gw_solid *solid, gw_vec3 direction)
{
    return solid->hulls ? points_support(solid, 0, point_count_of(solid->hulls), direction)
                        : primitive_support(solid, direction);
}

/* The components from least to greatest. */
static gw_vec3 sorted(gw_vec3 a)
{
    float low = min_f(a.x, a.y);
    float high = max_f(a.x, a.y);
    return v3(min_f(low, a.z), clamp_f(a.z, low, high), max_f(high, a.z));
}

float gw_solid_girth(const gw_solid *solid)
{
    if (solid->hulls) {
        return solid->hulls->girth;
    }
    gw_vec3 half = sorted(solid->half);
    return solid->primitive == GW_SHAPE_BOX ? sqrtf(half.x * half.x + half.y * half.y)
                                            : solid->half.x;
}

static gw_vec3 longest_axis(const gw_solid *solid)
{
    float most = v3_largest_abs(solid->half);
    return quat_rotate(solid->rotation, axes[solid->half.x == most   ? 0
                                             : solid->half.y == most ? 1
                                                                     : 2]);
}

gw_vec3 gw_solid_slim_axis(const gw_solid *solid)
{
    if (!solid->hulls && solid->primitive == GW_SHAPE_BOX) {
        return longest_axis(solid);
    }
    return quat_rotate(solid->rotation, solid->hulls ? solid->hulls->slim_axis : axes[1]);
}

gw_vec3 gw_solid_sole(const gw_solid *solid)
{
    gw_vec3 axis = gw_solid_slim_axis(solid);
    return v3_mad(solid->center, axis, with_sign_of(v3_largest_abs(solid->half), -axis.y));
}

float gw_solid_area(const gw_solid *solid)
{
    gw_vec3 half = sorted(solid->half);
    return 4.0f * half.y * half.z;
}

bool gw_solid_meets_circle(const gw_solid *solid, gw_vec3 center, float radius)
{
    gw_vec3 offset = flat(v3_sub(center, middle_of(solid)));
    /* Separating axes: straight to the circle, and across each of the shape's own axes. */
    for (uint32_t i = 0; i < 4; i++) {
        gw_vec3 axis = i < 3 ? v3_cross(axes[1], quat_rotate(solid->rotation, axes[i])) : offset;
        axis = v3_unit_or(axis, axes[0]);
        if (fabsf(v3_dot(offset, axis)) > v3_dot(primitive_support(solid, axis), axis) + radius) {
            return false;
        }
    }
    return true;
}

bool gw_solid_stands_within(const gw_solid *solid, float height, gw_vec3 center, float radius)
{
    gw_vec3 up = quat_unrotate(solid->rotation, axes[1]);
    gw_vec3 offset = v3_sub(solid->center, center);
    for (uint32_t i = 0; i < point_count_of(solid->hulls); i++) {
        gw_vec3 local = v3_sub(solid->hulls->points[i], solid->hulls->center);
        if (solid->center.y + v3_dot(local, up) < height &&
            v3_length(flat(v3_add(offset, quat_rotate(solid->rotation, local)))) > radius) {
            return false;
        }
    }
    return true;
}

gw_vec3 gw_solid_nearer_end(const gw_solid *solid, gw_vec3 point)
{
    gw_vec3 half = sorted(solid->half);
    gw_vec3 axis = longest_axis(solid);
    gw_vec3 middle = middle_of(solid);
    return v3_mad(middle, axis, with_sign_of(half.z - half.y, v3_dot(axis, v3_sub(point, middle))));
}
