/* Vectors, rotations and boxes. Only operations that IEEE 754 rounds exactly are used. */
#ifndef GW_BASE_VEC_H
#define GW_BASE_VEC_H

#include "base/strict_float.h"

#include <groundwork/base.h>
#include <math.h>
#include <stdbool.h>

#define GW_PI 3.14159265358979323846f

/* gcc compares with a constant by a branch, which is often mispredicted. It cannot see this one. */
static inline float unknown_to_gcc(float x)
{
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__)
    if (__builtin_constant_p(x)) {
        __asm__("" : "+x"(x));
    }
#endif
    return x;
}

static inline float min_f(float a, float b)
{
    b = unknown_to_gcc(b);
    return a < b ? a : b;
}

static inline float max_f(float a, float b)
{
    b = unknown_to_gcc(b);
    return a > b ? a : b;
}

static inline float clamp_f(float x, float low, float high)
{
    return min_f(max_f(x, low), high);
}

static inline float lerp_f(float a, float b, float t)
{
    return a + (b - a) * t;
}

static inline uint32_t min_u(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t max_u(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/* For values that fit an int32_t. */
static inline int32_t floor_to_int(float x)
{
    int32_t whole = (int32_t)x;
    return whole - ((float)whole > x);
}

static inline float radians(float degrees)
{
    return degrees * (GW_PI / 180.0f);
}

static inline gw_vec3 v3(float x, float y, float z)
{
    return (gw_vec3){x, y, z};
}

static inline gw_vec3 v3_add(gw_vec3 a, gw_vec3 b)
{
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline gw_vec3 v3_sub(gw_vec3 a, gw_vec3 b)
{
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline gw_vec3 v3_scale(gw_vec3 a, float s)
{
    return v3(a.x * s, a.y * s, a.z * s);
}

static inline gw_vec3 v3_neg(gw_vec3 a)
{
    return v3(-a.x, -a.y, -a.z);
}

/* a + b * s */
static inline gw_vec3 v3_mad(gw_vec3 a, gw_vec3 b, float s)
{
    return v3(a.x + b.x * s, a.y + b.y * s, a.z + b.z * s);
}

static inline gw_vec3 v3_raised(gw_vec3 a, float by)
{
    return v3(a.x, a.y + by, a.z);
}

static inline gw_vec3 v3_lerp(gw_vec3 a, gw_vec3 b, float t)
{
    return v3_mad(a, v3_sub(b, a), t);
}

static inline float v3_dot(gw_vec3 a, gw_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gw_vec3 v3_cross(gw_vec3 a, gw_vec3 b)
{
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float v3_length_sq(gw_vec3 a)
{
    return v3_dot(a, a);
}

static inline float v3_length(gw_vec3 a)
{
    return sqrtf(v3_dot(a, a));
}

static inline float v3_distance_sq(gw_vec3 a, gw_vec3 b)
{
    return v3_length_sq(v3_sub(a, b));
}

static inline float v3_distance(gw_vec3 a, gw_vec3 b)
{
    return v3_length(v3_sub(a, b));
}

/* `a` at unit length, or `fallback` when it is too short to have a direction. */
static inline gw_vec3 v3_unit_or(gw_vec3 a, gw_vec3 fallback)
{
    float length_sq = v3_dot(a, a);
    return length_sq > 1e-30f ? v3_scale(a, 1.0f / sqrtf(length_sq)) : fallback;
}

static inline gw_vec3 v3_min(gw_vec3 a, gw_vec3 b)
{
    return v3(min_f(a.x, b.x), min_f(a.y, b.y), min_f(a.z, b.z));
}

static inline gw_vec3 v3_max(gw_vec3 a, gw_vec3 b)
{
    return v3(max_f(a.x, b.x), max_f(a.y, b.y), max_f(a.z, b.z));
}

static inline float v3_largest(gw_vec3 a)
{
    return max_f(a.x, max_f(a.y, a.z));
}

static inline float v3_largest_abs(gw_vec3 a)
{
    return max_f(fabsf(a.x), max_f(fabsf(a.y), fabsf(a.z)));
}

/* False for NaN too. */
static inline bool v3_within(gw_vec3 a, float limit)
{
    return fabsf(a.x) <= limit && fabsf(a.y) <= limit && fabsf(a.z) <= limit;
}

/* Some unit vector at right angles to the unit vector `n`. */
static inline gw_vec3 v3_perpendicular(gw_vec3 n)
{
    gw_vec3 side = fabsf(n.z) < 0.9f ? v3(n.y, -n.x, 0.0f) : v3(0.0f, n.z, -n.y);
    return v3_unit_or(side, v3(1.0f, 0.0f, 0.0f));
}

static inline gw_vec3 quat_rotate(gw_quat q, gw_vec3 v)
{
    gw_vec3 axis = v3(q.x, q.y, q.z);
    gw_vec3 twice = v3_scale(v3_cross(axis, v), 2.0f);
    return v3_add(v3_mad(v, twice, q.w), v3_cross(axis, twice));
}

static inline gw_vec3 quat_unrotate(gw_quat q, gw_vec3 v)
{
    return quat_rotate((gw_quat){-q.x, -q.y, -q.z, q.w}, v);
}

/* The rotation `b`, and then `a`. */
static inline gw_quat quat_multiply(gw_quat a, gw_quat b)
{
    gw_vec3 u = v3(a.x, a.y, a.z);
    gw_vec3 v = v3(b.x, b.y, b.z);
    gw_vec3 axis = v3_mad(v3_mad(v3_cross(u, v), u, b.w), v, a.w);
    return (gw_quat){axis.x, axis.y, axis.z, a.w * b.w - v3_dot(u, v)};
}

static inline gw_quat quat_inverse(gw_quat q)
{
    return (gw_quat){-q.x, -q.y, -q.z, q.w};
}

static inline float quat_dot(gw_quat a, gw_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* `q` must not be zero. */
static inline gw_quat quat_unit(gw_quat q)
{
    float scale = 1.0f / sqrtf(quat_dot(q, q));
    return (gw_quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

/* The pose a share `t` of the way from `a` to `b`, turning the short way round. */
static inline gw_pose pose_between(const gw_pose *a, const gw_pose *b, float t)
{
    if (t <= 0.0f || t >= 1.0f) {
        return t <= 0.0f ? *a : *b;
    }
    gw_quat p = a->rotation;
    gw_quat q = b->rotation;
    float s = quat_dot(p, q) < 0.0f ? t - 1.0f : 1.0f - t;
    gw_quat mixed = {p.x * s + q.x * t, p.y * s + q.y * t, p.z * s + q.z * t, p.w * s + q.w * t};
    return (gw_pose){v3_lerp(a->position, b->position, t), quat_unit(mixed)};
}

static inline gw_vec3 pose_to_world(const gw_pose *pose, gw_vec3 local)
{
    return v3_add(pose->position, quat_rotate(pose->rotation, local));
}

static inline gw_vec3 pose_to_local(const gw_pose *pose, gw_vec3 world)
{
    return quat_unrotate(pose->rotation, v3_sub(world, pose->position));
}

static inline gw_box box_of_segment(gw_vec3 a, gw_vec3 b)
{
    return (gw_box){v3_min(a, b), v3_max(a, b)};
}

/* It holds and overlaps nothing, and adds nothing to a union. */
static inline gw_box no_box(void)
{
    return (gw_box){{1e9f, 1e9f, 1e9f}, {-1e9f, -1e9f, -1e9f}};
}

static inline gw_box box_common(gw_box a, gw_box b)
{
    return (gw_box){v3_max(a.min, b.min), v3_min(a.max, b.max)};
}

static inline gw_box box_grow(gw_box box, float by)
{
    gw_vec3 pad = v3(by, by, by);
    return (gw_box){v3_sub(box.min, pad), v3_add(box.max, pad)};
}

static inline gw_box box_around(gw_vec3 center, float radius)
{
    return box_grow((gw_box){center, center}, radius);
}

static inline gw_vec3 box_middle(gw_box box)
{
    return v3_scale(v3_add(box.min, box.max), 0.5f);
}

static inline gw_box box_union(gw_box a, gw_box b)
{
    return (gw_box){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}

static inline bool box_overlaps(gw_box a, gw_box b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/* The same with one branch in place of six, for where each would be a guess. */
static inline bool box_overlaps_at_once(gw_box a, gw_box b)
{
    return v3_largest(v3_max(v3_sub(a.min, b.max), v3_sub(b.min, a.max))) <= 0.0f;
}

/* How far apart they are along each axis: 0 where they overlap. */
static inline gw_vec3 box_gap(gw_box a, gw_box b)
{
    return v3_max(v3_max(v3_sub(a.min, b.max), v3_sub(b.min, a.max)), v3(0.0f, 0.0f, 0.0f));
}

static inline bool box_contains(gw_box outer, gw_box inner)
{
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           outer.max.x >= inner.max.x && outer.max.y >= inner.max.y && outer.max.z >= inner.max.z;
}

static inline bool capsule_is_point(const gw_capsule *capsule)
{
    return capsule->radius == 0.0f && v3_distance_sq(capsule->a, capsule->b) == 0.0f;
}

static inline gw_capsule capsule_to_local(const gw_pose *pose, const gw_capsule *world)
{
    return (gw_capsule){pose_to_local(pose, world->a), pose_to_local(pose, world->b),
                        world->radius};
}

static inline gw_box box_of_capsule(const gw_capsule *capsule)
{
    return box_grow(box_of_segment(capsule->a, capsule->b), capsule->radius);
}

/* The box around `local` once it is placed by `pose`. */
static inline gw_box box_to_world(const gw_pose *pose, gw_box local)
{
    gw_vec3 first = pose_to_world(pose, local.min);
    gw_box box = {first, first};
    for (uint32_t i = 1; i < 8; i++) {
        gw_vec3 corner = pose_to_world(pose, v3(i & 1u ? local.max.x : local.min.x,
                                                i & 2u ? local.max.y : local.min.y,
                                                i & 4u ? local.max.z : local.min.z));
        box = box_union(box, (gw_box){corner, corner});
    }
    return box;
}

/*
 * A clearance that rounding cannot cross near `point`: 1 mm, or 8 to 16 float steps far from the
 * origin (5 mm at 5 km). What is kept this far from a surface is certainly on its own side.
 */
static inline float safe_margin(gw_vec3 point)
{
    return max_f(0.001f, v3_largest_abs(point) * (1.0f / 1048576.0f));
}

#endif
