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

static gw_vec3 turned_reach(gw_quat rotation, gw_vec3 axis)
{
    gw_vec3 turned = quat_rotate(rotation, axis);
    return v3(fabsf(turned.x), fabsf(turned.y), fabsf(turned.z));
}

gw_box gw_shape_bounds_at(const gw_shape *shape, const gw_pose *pose)
{
    gw_box local = gw_shape_bounds(shape);
    gw_vec3 half = v3_scale(v3_sub(local.max, local.min), 0.5f);
    gw_vec3 middle = v3_add(local.min, half);
    gw_vec3 center = pose_to_world(pose, middle);
    gw_vec3 reach = half;
    if (shape->triangles || shape->hulls || shape->primitive != GW_SHAPE_SPHERE) {
        reach = v3_add(v3_add(turned_reach(pose->rotation, v3(half.x, 0, 0)),
                              turned_reach(pose->rotation, v3(0, half.y, 0))),
                       turned_reach(pose->rotation, v3(0, 0, half.z)));
    }
    float margin = max_f(safe_margin(center), safe_margin(middle)) + safe_margin(reach);
    return box_grow((gw_box){v3_sub(center, reach), v3_add(center, reach)}, margin);
}
