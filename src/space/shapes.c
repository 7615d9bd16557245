/* The sizes and bounds of shapes. */
#include "space/internal.h"

gw_shape gw_primitive(uint32_t primitive, gw_vec3 extent)
{
    gw_vec3 half = v3_scale(extent, 0.5f);
    if (primitive != GW_SHAPE_BOX) {
        float radius = min_f(half.x, half.z);
        radius = primitive == GW_SHAPE_CYLINDER ? radius : min_f(radius, half.y);
        half = v3(radius, primitive == GW_SHAPE_SPHERE ? radius : half.y, radius);
    }
    return (gw_shape){.primitive = primitive, .half = half};
}

gw_box gw_shape_bounds(const gw_shape *shape)
{
    if (shape->triangles) {
        return shape->triangles->info.bounds;
    }
    return shape->hulls ? shape->hulls->bounds : (gw_box){v3_neg(shape->half), shape->half};
}

/* Half the size of the box around a box of this half size, once that is turned by `q`. */
static gw_vec3 turned_reach(gw_quat q, gw_vec3 half)
{
    float xx = q.x * q.x;
    float yy = q.y * q.y;
    float zz = q.z * q.z;
    gw_vec3 x =
        v3(fabsf(0.5f - yy - zz), fabsf(q.x * q.y - q.z * q.w), fabsf(q.x * q.z + q.y * q.w));
    gw_vec3 y =
        v3(fabsf(q.x * q.y + q.z * q.w), fabsf(0.5f - xx - zz), fabsf(q.y * q.z - q.x * q.w));
    gw_vec3 z =
        v3(fabsf(q.x * q.z - q.y * q.w), fabsf(q.y * q.z + q.x * q.w), fabsf(0.5f - xx - yy));
    return v3_scale(v3(v3_dot(x, half), v3_dot(y, half), v3_dot(z, half)), 2);
}

gw_box gw_shape_bounds_at(const gw_shape *shape, const gw_pose *pose)
{
    gw_box local = gw_shape_bounds(shape);
    gw_vec3 half = v3_scale(v3_sub(local.max, local.min), 0.5f);
    gw_vec3 middle = v3_add(local.min, half);
    gw_vec3 center = pose_to_world(pose, middle);
    bool is_ball = !shape->triangles && !shape->hulls && shape->primitive == GW_SHAPE_SPHERE;
    gw_vec3 reach = is_ball ? half : turned_reach(pose->rotation, half);
    float margin = max_f(safe_margin(center), safe_margin(middle)) + safe_margin(reach);
    return box_grow((gw_box){v3_sub(center, reach), v3_add(center, reach)}, margin);
}
