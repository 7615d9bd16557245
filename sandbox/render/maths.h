/* cglm's struct API, and the way between its vectors and the core's. */
#ifndef SANDBOX_RENDER_MATHS_H
#define SANDBOX_RENDER_MATHS_H

#include <cglm/struct.h>
#include <groundwork/base.h>

static inline vec3s to_glm(gw_vec3 v)
{
    return (vec3s){{v.x, v.y, v.z}};
}

static inline gw_vec3 from_glm(vec3s v)
{
    return (gw_vec3){v.x, v.y, v.z};
}

/* `from` moved by `scale` times `step`. */
static inline vec3s moved(vec3s from, vec3s step, float scale)
{
    return glms_vec3_add(from, glms_vec3_scale(step, scale));
}

/* The view matrix of an eye at the origin. Looking straight up or down, north is at the top. */
static inline mat4s view_along(vec3s direction)
{
    vec3s forward = glms_vec3_normalize(direction);
    if (glms_vec3_norm2(forward) == 0) {
        forward.z = -1;
    }
    vec3s up = fabsf(forward.y) > 0.9999f ? (vec3s){{0, 0, -1}} : (vec3s){{0, 1, 0}};
    return glms_look(glms_vec3_zero(), forward, up);
}

#endif
