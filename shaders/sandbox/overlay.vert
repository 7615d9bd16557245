// A reach_triangle as an instance of 3 vertices, lifted off the ground. Goes with line.frag.
layout(location = 0) in vec3 a_first;
layout(location = 1) in vec3 a_second;
layout(location = 2) in vec3 a_third;
layout(location = 3) in uint a_color;

flat out vec3 v_color;

void main()
{
    vec3 corner = gl_VertexID == 0 ? a_first : gl_VertexID == 1 ? a_second : a_third;
    // A navmesh only roughly follows the ground, so it is drawn nearer the eye as well.
    corner += vec3(0.0, 0.05, 0.0) + 0.4 * normalize(u_camera - corner);
    gl_Position = gw_project(corner);
    v_color = 0.55 * pow(vec3(uvec3(a_color) >> uvec3(16, 8, 0) & 255u) / 255.0, vec3(2.2));
}
