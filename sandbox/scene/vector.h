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

/* The triangle's normal, as long as its area. */
static inline gw_vec3 vec_area(gw_vec3 a, gw_vec3 b, gw_vec3 c)
{
    gw_vec3 u = vec_times(vec_between(a, b), 0.5f);
    gw_vec3 v = vec_between(a, c);
    return (gw_vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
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
