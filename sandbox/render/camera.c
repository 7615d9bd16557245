#include "render/camera.h"

#include "render/maths.h"

gw_vec3 camera_ray(const camera *view, float aspect, float x, float y)
{
    mat4s to_view = view_along(glms_vec3_sub(to_glm(view->target), to_glm(view->eye)));
    float slope = tanf(glm_rad(view->fov) / 2);
    vec3s in_view = {{x * slope * aspect, y * slope, -1}};
    return from_glm(glms_vec3_normalize(glms_mat4_mulv3(glms_mat4_transpose(to_view), in_view, 0)));
}

bool camera_project(const camera *view, float aspect, gw_vec3 point, float *x, float *y)
{
    mat4s to_view = view_along(glms_vec3_sub(to_glm(view->target), to_glm(view->eye)));
    vec3s in_view = glms_mat4_mulv3(to_view, glms_vec3_sub(to_glm(point), to_glm(view->eye)), 0);
    float half_height = tanf(glm_rad(view->fov) / 2) * fmaxf(-in_view.z, 0.05f);
    *x = in_view.x / (half_height * aspect);
    *y = in_view.y / half_height;
    return -in_view.z > 0.05f;
}
