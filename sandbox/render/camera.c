#include "render/camera.h"

#include "render/maths.h"

gw_vec3 camera_ray(const camera *view, float aspect, float x, float y)
{
    mat4s to_view = view_along(glms_vec3_sub(to_glm(view->target), to_glm(view->eye)));
    float slope = tanf(glm_rad(view->fov) / 2);
    vec3s in_view = {{x * slope * aspect, y * slope, -1}};
    return from_glm(glms_vec3_normalize(glms_mat4_mulv3(glms_mat4_transpose(to_view), in_view, 0)));
}
