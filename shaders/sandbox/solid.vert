// Instances of a solid that fits a unit cube. The instance attributes are shapes.h's `solid`.
layout(location = 0) in vec3 a_point;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in float a_cap; // Which end of a capsule, -1 or 1; 0 on other solids.
layout(location = 3) in vec3 a_position;
layout(location = 4) in vec4 a_rotation;
layout(location = 5) in vec3 a_size;
layout(location = 6) in vec4 a_color; // And its glow.
layout(location = 7) in uint a_finish;
layout(location = 8) in vec3 a_burn;
layout(location = 9) in uint a_in_shaft;

out vec3 v_position;
out vec3 v_normal;
out vec3 v_local;
out vec3 v_local_normal;
flat out vec3 v_size;
flat out vec4 v_color;
flat out uint v_finish, v_in_shaft;
flat out vec3 v_burn;

void main()
{
    vec3 scale = max(a_size, 1e-4);
    scale.y = a_cap == 0.0 ? scale.y : min(scale.x, scale.y);
    v_local = a_point * scale + vec3(0.0, 0.5 * a_cap * (a_size.y - scale.y), 0.0);
    v_local_normal = normalize(a_normal / scale);
    v_position = a_position + host_rotate(a_rotation, v_local);
    v_normal = host_rotate(a_rotation, v_local_normal);
    v_size = a_size;
    v_color = a_color;
    v_finish = a_finish;
    v_burn = a_burn;
    v_in_shaft = a_in_shaft;
    gl_Position = gw_project(v_position);
}
