// The inside of the holes. Draw the vertices of gw_hole_draw_shafts as TRIANGLES, after the ground:
// opaque, with depth writes, and with back faces culled (the front is anticlockwise).
// Attributes: gw_shaft_vertex. The fragment shader follows hole.glsl, and needs its uniforms.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in float a_sunk;

out vec3 v_from_eye;
out vec3 v_normal;
out float v_sunk;

void main()
{
    v_from_eye = a_position - u_camera;
    v_normal = a_normal;
    v_sunk = a_sunk;
    gl_Position = gw_project(a_position);
}
