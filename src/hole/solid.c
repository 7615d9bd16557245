#include "hole/solid.h"

#include "base/vec4.h"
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
GW_FORCE_INLINE gw_vec3 middle_of(const gw_solid *solid)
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

GW_FORCE_INLINE gw_vec3 primitive_support(const gw_solid *solid, gw_vec3 along)
{
    gw_vec3 half = solid->half;
    if (solid->primitive == GW_SHAPE_BOX) {
        return v3(with_sign_of(half.x, along.x), with_sign_of(half.y, along.y),
                  with_sign_of(half.z, along.z));
    }
    if (solid->primitive == GW_SHAPE_CYLINDER) {
        gw_vec3 outward = v3_unit_or(flat(along), v3(0.0f, 0.0f, 0.0f));
        return v3_raised(v3_scale(outward, half.x), with_sign_of(half.y, along.y));
    }
    return v3_raised(v3_scale(along, half.x), with_sign_of(half.y - half.x, along.y));
}

/* A hull's points are searched only if its bounds reach further than the best so far. */
GW_FORCE_INLINE gw_vec3 hulls_support(const gw_hulls *set, const gw_hull *first, uint32_t count,
                                      gw_vec3 along)
{
    gw_vec3 best = set->points[first->first_point];
    float most = -INFINITY;
    for (const gw_hull *hull = first; hull < first + count; hull++) {
        gw_vec3 point = box_corner_toward(&hull->bounds, along);
        if (!hull->is_box && v3_dot(point, along) > most) {
            point = *gw_hull_furthest(set, hull, along);
        }
        best = v3_dot(point, along) > most ? point : best;
        most = max_f(v3_dot(point, along), most);
    }
    return v3_sub(best, set->center);
}

GW_FORCE_INLINE gw_vec3 support(const gw_solid *solid, uint32_t first, uint32_t count,
                                gw_vec3 direction)
{
    gw_vec3 along = quat_unrotate(solid->rotation, direction);
    const gw_hulls *set = solid->hulls;
    return quat_rotate(solid->rotation, set ? hulls_support(set, set->hulls + first, count, along)
                                            : primitive_support(solid, along));
}

static uint32_t point_count_of(const gw_hulls *hulls)
{
    const gw_hull *last = &hulls->hulls[hulls->hull_count - 1];
    return last->first_point + last->point_count;
}

gw_vec3 gw_solid_convex_support(const gw_solid *solid, uint32_t index, gw_vec3 direction)
{
    return support(solid, index, 1, direction);
}

gw_vec3 gw_solid_support(const gw_solid *solid, gw_vec3 direction)
{
    return support(solid, 0, solid_convex_count(solid), direction);
}

bool gw_solid_is_sunk_within(const gw_solid *solid, gw_vec3 upward, float level, gw_vec3 center,
                             float radius)
{
    gw_vec3 own[3];
    float slopes[3];
    for (uint32_t i = 0; i < 3; i++) {
        own[i] = quat_rotate(solid->rotation, axes[i]);
        slopes[i] = v3_dot(own[i], upward);
    }
    v3x4 up = v3x4_splat(upward);
    gw_vec3 rises = v3(slopes[0], slopes[1], slopes[2]);
    gw_vec3 offset = v3_sub(solid->center, center);
    uint32_t strays = 0;
    for (uint32_t part = 0; part < solid_convex_count(solid) && !strays; part++) {
        gw_box box = {v3_neg(solid->half), solid->half};
        if (solid->hulls) {
            box = solid->hulls->hulls[part].bounds;
            box = (gw_box){v3_sub(box.min, solid->hulls->center),
                           v3_sub(box.max, solid->hulls->center)};
        }
        if (v3_dot(box_corner_toward(&box, v3_neg(rises)), rises) > level + 0.0005f) {
            continue;
        }
        const float low[3] = {box.min.x, box.min.y, box.min.z};
        const float high[3] = {box.max.x, box.max.y, box.max.z};
        /* Four edges of its box at once. What is under the level of each lies between two points.
         */
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t j = (i + 1) % 3;
            uint32_t k = (i + 2) % 3;
            v3x4 base =
                v3x4_mad(v3x4_scale(v3x4_splat(own[j]), f4_set(low[j], low[j], high[j], high[j])),
                         v3x4_splat(own[k]), f4_set(low[k], high[k], low[k], high[k]));
            float slope = slopes[i];
            f4 height = f4_sub(v3x4_dot(base, up), f4_splat(level));
            f4 crossing =
                f4_mul(height, f4_splat(-1 / with_sign_of(max_f(fabsf(slope), 1e-9f), slope)));
            const f4 ends[2] = {f4_splat(slope < 0.0f ? high[i] : low[i]),
                                f4_clamp(crossing, f4_splat(low[i]), f4_splat(high[i]))};
            f4 furthest = f4_splat(0.0f);
            for (uint32_t end = 0; end < 2; end++) {
                v3x4 at =
                    v3x4_mad(v3x4_add(base, v3x4_splat(offset)), v3x4_splat(own[i]), ends[end]);
                furthest = f4_max(furthest, f4_mad(f4_mul(at.x, at.x), at.z, at.z));
            }
            strays |= f4_lanes_le(f4_mad(height, ends[0], f4_splat(slope)), f4_splat(0.0f)) &
                      f4_lanes_le(f4_splat(radius * radius), furthest);
        }
    }
    return !strays;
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
    float furthest = 1.001f * (radius + v3_length(solid->half));
    if (v3_length_sq(offset) > furthest * furthest) {
        return false;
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
