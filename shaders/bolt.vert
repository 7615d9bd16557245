// A bolt's ribbon. Draw the vertices of gw_lightning_draw_mesh, gw_bolt_mesh or gw_ribbon_build as
// triangles, with the indices of gw_ribbon_indices, after everything opaque: depth test on, depth
// writes off, culling off, blending ONE, ONE_MINUS_SRC_ALPHA. It has no uniforms of its own.

// One gw_ribbon_vertex, of 40 bytes.
layout(location = 0) in vec3 a_position; // At byte 0.
layout(location = 1) in vec2 a_uv;       // At byte 12.
layout(location = 2) in vec3 a_color;    // At byte 20.
layout(location = 3) in vec2 a_caps;     // At byte 32.

out vec3 v_position;
out vec2 v_uv;
out vec3 v_color;
out vec2 v_caps;

void main()
{
    v_position = a_position;
    v_uv = a_uv;
    v_color = a_color;
    v_caps = a_caps;
    gl_Position = gw_project(a_position);
}
