// One triangle that covers the target, at the far plane. Draw 3 vertices with no attributes.
out vec2 v_uv;

void main()
{
    v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(2.0 * v_uv - 1.0, 1.0, 1.0);
}
