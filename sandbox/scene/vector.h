/* The little arithmetic that the game does on the API's own vectors. */
#ifndef SANDBOX_SCENE_VECTOR_H
#define SANDBOX_SCENE_VECTOR_H

#include <groundwork/base.h>
#include <math.h>
#include <stdbool.h>

#define DEGREE 0.017453292519943295

/* `point`, moved by `amount` times `step`. */
static inline gw_vec3 vec_step(gw_vec3 point, gw_vec3 step, float amount)
{
    return (gw_vec3){point.x + step.x * amount, point.y + step.y * amount,
                     point.z + step.z * amount};
}

static inline gw_vec3 vec_raise(gw_vec3 point, float height)
{
    return (gw_vec3){point.x, point.y + height, point.z};
}

static inline gw_vec3 vec_between(gw_vec3 from, gw_vec3 to)
{
    return vec_step(to, from, -1);
}

static inline gw_vec3 vec_times(gw_vec3 v, float factor)
{
    return vec_step((gw_vec3){0}, v, factor);
}

static inline gw_vec3 vec_mix(gw_vec3 from, gw_vec3 to, float share)
{
    return vec_step(from, vec_between(from, to), share);
}

static inline float vec_dot(gw_vec3 a, gw_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float vec_length(gw_vec3 v)
{
    return sqrtf(vec_dot(v, v));
}

static inline bool vec_is_zero(gw_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline gw_vec3 vec_cross(gw_vec3 u, gw_vec3 v)
{
    return (gw_vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

/* The triangle's normal, as long as its area. */
static inline gw_vec3 vec_area(gw_vec3 a, gw_vec3 b, gw_vec3 c)
{
    return vec_cross(vec_times(vec_between(a, b), 0.5f), vec_between(a, c));
}

/* The unit vector that points `azimuth` degrees from +z toward +x, and `elevation` degrees up. */
static inline gw_vec3 vec_toward(double azimuth, double elevation)
{
    double level = cos(elevation * DEGREE);
    return (gw_vec3){(float)(sin(azimuth * DEGREE) * level), (float)sin(elevation * DEGREE),
                     (float)(cos(azimuth * DEGREE) * level)};
}

static inline double vec_azimuth(gw_vec3 v)
{
    return atan2((double)v.x, (double)v.z) / DEGREE;
}

static inline gw_box box_with(gw_box box, gw_vec3 p)
{
    return (gw_box){{fminf(box.min.x, p.x), fminf(box.min.y, p.y), fminf(box.min.z, p.z)},
                    {fmaxf(box.max.x, p.x), fmaxf(box.max.y, p.y), fmaxf(box.max.z, p.z)}};
}

/* How far a point is from a box, seen from above. */
static inline float box_distance_across(gw_box box, gw_vec3 p)
{
    float x = fmaxf(fmaxf(box.min.x - p.x, p.x - box.max.x), 0);
    float z = fmaxf(fmaxf(box.min.z - p.z, p.z - box.max.z), 0);
    return sqrtf(x * x + z * z);
}

/* A point that is given in the pose's own coordinates, in the world's. */
static inline gw_vec3 pose_apply(const gw_pose *pose, gw_vec3 point)
{
    gw_vec3 axis = {pose->rotation.x, pose->rotation.y, pose->rotation.z};
    gw_vec3 twice = vec_times(vec_cross(axis, point), 2);
    gw_vec3 turned = vec_step(vec_step(point, twice, pose->rotation.w), vec_cross(axis, twice), 1);
    return vec_step(pose->position, turned, 1);
}

/* A pose that is given in the coordinates of `outer`, in the world's. */
static inline gw_pose pose_compose(const gw_pose *outer, const gw_pose *inner)
{
    gw_quat a = outer->rotation, b = inner->rotation;
    gw_vec3 u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z};
    gw_vec3 axis = vec_step(vec_step(vec_cross(u, v), v, a.w), u, b.w);
    return (gw_pose){pose_apply(outer, inner->position),
                     {axis.x, axis.y, axis.z, a.w * b.w - vec_dot(u, v)}};
}

/* Degrees about x, then y, then z. In doubles, so that libraries round to the same floats. */
static inline gw_quat quat_from_degrees(gw_vec3 angles)
{
    double sx = sin(angles.x * DEGREE / 2), cx = cos(angles.x * DEGREE / 2);
    double sy = sin(angles.y * DEGREE / 2), cy = cos(angles.y * DEGREE / 2);
    double sz = sin(angles.z * DEGREE / 2), cz = cos(angles.z * DEGREE / 2);
    return (gw_quat){(float)(sx * cy * cz - cx * sy * sz), (float)(cx * sy * cz + sx * cy * sz),
                     (float)(cx * cy * sz - sx * sy * cz), (float)(cx * cy * cz + sx * sy * sz)};
}

#endif
