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

/* Of points that are equally far, the first wins. */
static gw_vec3 points_support(const gw_solid *solid, const gw_hull *first, const gw_hull *last,
                              gw_vec3 direction)
{
    const point_group *groups = solid->hulls->groups;
    v3x4 along = v3x4_splat(quat_unrotate(solid->rotation, direction));
    f4 most = f4_splat(-INFINITY);
    f4 indices = f4_add(f4_set(0, 1, 2, 3), f4_splat(4.0f * (float)first->first_group));
    f4 furthest = indices;
    for (uint32_t i = first->first_group; i < last->first_group + last->group_count; i++) {
        f4 reach = v3x4_dot(v3x4_load(groups[i].axes), along);
        furthest = f4_max(furthest, f4_from_bits(u4_and(f4_lt(most, reach), f4_bits(indices))));
        most = f4_max(reach, most);
        indices = f4_add(indices, f4_splat(4));
    }
    u4 is_best = f4_le(f4_splat(f4_largest(most)), most);
    uint32_t index = (uint32_t)(int32_t)-f4_largest(
        f4_sub(f4_splat(0),
               f4_select(is_best, furthest,
                         f4_splat(4.0f * (float)(last->first_group + last->group_count) - 1))));
    const float(*point)[4] = groups[index / 4].axes;
    gw_vec3 local = v3(point[0][index % 4], point[1][index % 4], point[2][index % 4]);
    return quat_rotate(solid->rotation, v3_sub(local, solid->hulls->center));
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
    return points_support(solid, hull, hull, direction);
}

gw_vec3 gw_solid_support(const gw_solid *solid, gw_vec3 direction)
{
    const gw_hulls *set = solid->hulls;
    return set ? points_support(solid, set->hulls, set->hulls + set->hull_count - 1, direction)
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

/* How far the box around it, or its round shape, reaches along a unit vector. */
static float reach_along(const gw_solid *solid, const gw_vec3 own_axes[3], gw_vec3 way)
{
    gw_vec3 half = solid->half;
    gw_vec3 along = v3(fabsf(v3_dot(own_axes[0], way)), fabsf(v3_dot(own_axes[1], way)),
                       fabsf(v3_dot(own_axes[2], way)));
    return solid->primitive == GW_SHAPE_BOX ? v3_dot(half, along)
           : solid->primitive == GW_SHAPE_CYLINDER
               ? half.x * v3_length(flat(along)) + half.y * along.y
               : half.x + (half.y - half.x) * along.y;
}

bool gw_solid_meets_circle(const gw_solid *solid, gw_vec3 center, float radius)
{
    gw_vec3 offset = flat(v3_sub(center, middle_of(solid)));
    if (v3_length_sq(offset) <= radius * radius) {
        return true;
    }
    const gw_vec3 own[3] = {quat_rotate(solid->rotation, axes[0]),
                            quat_rotate(solid->rotation, axes[1]),
                            quat_rotate(solid->rotation, axes[2])};
    /* Separating axes: straight to the circle, and across each of the shape's own axes. */
    bool is_apart = false;
    for (uint32_t i = 0; i < 4; i++) {
        gw_vec3 axis = v3_unit_or(i < 3 ? v3(own[i].z, 0.0f, -own[i].x) : offset, axes[0]);
        is_apart |= fabsf(v3_dot(offset, axis)) > reach_along(solid, own, axis) + radius;
    }
    return !is_apart;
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
