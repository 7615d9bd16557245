/* Four vectors at once, stored by component. Each operation rounds as its twin in vec.h does. */
#ifndef GW_BASE_VEC4_H
#define GW_BASE_VEC4_H

#include "base/simd.h"
#include "base/vec.h"

typedef struct v3x4 {
    f4 x, y, z;
} v3x4;

static inline v3x4 v3x4_splat(gw_vec3 a)
{
    return (v3x4){f4_splat(a.x), f4_splat(a.y), f4_splat(a.z)};
}

static inline v3x4 v3x4_set(gw_vec3 a, gw_vec3 b, gw_vec3 c, gw_vec3 d)
{
    return (v3x4){f4_set(a.x, b.x, c.x, d.x), f4_set(a.y, b.y, c.y, d.y),
                  f4_set(a.z, b.z, c.z, d.z)};
}

static inline v3x4 v3x4_load(const float rows[3][4])
{
    return (v3x4){f4_load(rows[0]), f4_load(rows[1]), f4_load(rows[2])};
}

static inline v3x4 v3x4_add(v3x4 a, v3x4 b)
{
    return (v3x4){f4_add(a.x, b.x), f4_add(a.y, b.y), f4_add(a.z, b.z)};
}

static inline v3x4 v3x4_sub(v3x4 a, v3x4 b)
{
    return (v3x4){f4_sub(a.x, b.x), f4_sub(a.y, b.y), f4_sub(a.z, b.z)};
}

static inline v3x4 v3x4_scale(v3x4 a, f4 s)
{
    return (v3x4){f4_mul(a.x, s), f4_mul(a.y, s), f4_mul(a.z, s)};
}

static inline v3x4 v3x4_min(v3x4 a, v3x4 b)
{
    return (v3x4){f4_min(a.x, b.x), f4_min(a.y, b.y), f4_min(a.z, b.z)};
}

static inline v3x4 v3x4_max(v3x4 a, v3x4 b)
{
    return (v3x4){f4_max(a.x, b.x), f4_max(a.y, b.y), f4_max(a.z, b.z)};
}

/* a + b * s */
static inline v3x4 v3x4_mad(v3x4 a, v3x4 b, f4 s)
{
    return v3x4_add(a, v3x4_scale(b, s));
}

static inline f4 v3x4_dot(v3x4 a, v3x4 b)
{
    return f4_add(f4_add(f4_mul(a.x, b.x), f4_mul(a.y, b.y)), f4_mul(a.z, b.z));
}

static inline v3x4 v3x4_cross(v3x4 a, v3x4 b)
{
    return (v3x4){f4_sub(f4_mul(a.y, b.z), f4_mul(a.z, b.y)),
                  f4_sub(f4_mul(a.z, b.x), f4_mul(a.x, b.z)),
                  f4_sub(f4_mul(a.x, b.y), f4_mul(a.y, b.x))};
}

/* By the quaternions whose parts are `axis` and `w`. */
static inline v3x4 v3x4_rotate(v3x4 axis, f4 w, v3x4 v)
{
    v3x4 twice = v3x4_scale(v3x4_cross(axis, v), f4_splat(2.0f));
    return v3x4_add(v3x4_mad(v, twice, w), v3x4_cross(axis, twice));
}

static inline v3x4 v3x4_unrotate(gw_quat q, v3x4 v)
{
    return v3x4_rotate(v3x4_splat(v3(-q.x, -q.y, -q.z)), f4_splat(q.w), v);
}

static inline v3x4 v3x4_select(u4 mask, v3x4 yes, v3x4 no)
{
    return (v3x4){f4_select(mask, yes.x, no.x), f4_select(mask, yes.y, no.y),
                  f4_select(mask, yes.z, no.z)};
}

static inline gw_vec3 v3x4_lane(v3x4 a, uint32_t lane)
{
    float rows[3][4];
    f4_store(rows[0], a.x);
    f4_store(rows[1], a.y);
    f4_store(rows[2], a.z);
    return v3(rows[0][lane], rows[1][lane], rows[2][lane]);
}

#endif
