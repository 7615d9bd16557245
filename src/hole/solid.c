#include "hole/solid.h"

#include "hole/ground.h"

static const gw_vec3 axes[3] = {{1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 1.0f}};

gw_solid gw_solid_of(const gw_body_params *params, const gw_pose *pose)
{
    gw_vec3 half = v3_scale(params->extent, 0.5f);
    if (params->shape != GW_SHAPE_BOX) {
        float radius = min_f(half.x, half.z);
        if (params->shape != GW_SHAPE_CYLINDER) {
            radius = min_f(radius, half.y);
        }
        half = v3(radius, params->shape == GW_SHAPE_SPHERE ? radius : half.y, radius);
    }
    return (gw_solid){params->shape, half, *pose};
}

static float with_sign_of(float value, float sign)
{
    return sign < 0.0f ? -value : value;
}

gw_vec3 gw_solid_support(const gw_solid *solid, gw_vec3 direction)
{
    gw_vec3 along = quat_unrotate(solid->pose.rotation, direction);
    gw_vec3 half = solid->half;
    gw_vec3 local;
    if (solid->shape == GW_SHAPE_BOX) {
        local = v3(with_sign_of(half.x, along.x), with_sign_of(half.y, along.y),
                   with_sign_of(half.z, along.z));
    } else if (solid->shape == GW_SHAPE_CYLINDER) {
        gw_vec3 outward = v3_unit_or(flat(along), v3(0.0f, 0.0f, 0.0f));
        local = v3_raised(v3_scale(outward, half.x), with_sign_of(half.y, along.y));
    } else {
        local = v3_raised(v3_scale(along, half.x), with_sign_of(half.y - half.x, along.y));
    }
    return quat_rotate(solid->pose.rotation, local);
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
    gw_vec3 half = sorted(solid->half);
    return solid->shape == GW_SHAPE_BOX ? sqrtf(half.x * half.x + half.y * half.y) : solid->half.x;
}

float gw_solid_area(const gw_solid *solid)
{
    gw_vec3 half = sorted(solid->half);
    return 4.0f * half.y * half.z;
}

bool gw_solid_meets_circle(const gw_solid *solid, gw_vec3 center, float radius)
{
    gw_vec3 offset = flat(v3_sub(center, solid->pose.position));
    /* Separating axes: straight to the circle, and across each of the shape's own axes. */
    for (uint32_t i = 0; i < 4; i++) {
        gw_vec3 axis =
            i < 3 ? v3_cross(axes[1], quat_rotate(solid->pose.rotation, axes[i])) : offset;
        axis = v3_unit_or(axis, axes[0]);
        if (fabsf(v3_dot(offset, axis)) > v3_dot(gw_solid_support(solid, axis), axis) + radius) {
            return false;
        }
    }
    return true;
}

gw_vec3 gw_solid_nearer_end(const gw_solid *solid, gw_vec3 point)
{
    gw_vec3 half = sorted(solid->half);
    uint32_t longest = solid->half.x == half.z ? 0 : solid->half.y == half.z ? 1 : 2;
    gw_vec3 axis = quat_rotate(solid->pose.rotation, axes[longest]);
    float side = v3_dot(axis, v3_sub(point, solid->pose.position));
    return v3_mad(solid->pose.position, axis, with_sign_of(half.z - half.y, side));
}
