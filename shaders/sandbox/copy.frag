// Stretches a picture over the target. Follows screen.vert.
uniform sampler2D u_source;

in vec2 v_uv;
out vec4 o_color;

void main()
{
    o_color = textureLod(u_source, v_uv, 0.0);
}
