// The level, or a model on it. Its depth is drawn first and then matched exactly.
layout(location = 0) in vec3 a_position;
#ifdef PAINTED
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec3 a_color;
out vec2 v_uv;
out vec3 v_color;
#endif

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
#ifdef PAINTED
    v_uv = a_uv;
    v_color = a_color;
#endif
    gl_Position = gw_project(position);
}
