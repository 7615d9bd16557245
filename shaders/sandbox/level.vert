// The level or a movable part. Its depth is drawn first and then matched exactly.
layout(location = 0) in vec3 a_position;

uniform vec3 u_origin;
uniform vec4 u_rotation;
uniform vec3 u_anchor; // Patterns are measured from here, which keeps their numbers small.

out vec3 v_from_eye;
out vec3 v_pattern;
invariant gl_Position;

void main()
{
    vec3 position = u_origin + host_rotate(u_rotation, a_position);
    v_from_eye = position - u_camera;
    v_pattern = a_position - u_anchor;
    gl_Position = gw_project(position);
}
