// A line's colour, premultiplied.
uniform float u_opacity;

flat in vec3 v_color;
out vec4 o_color;

void main()
{
    o_color = vec4(1.6 * v_color, 1.0) * u_opacity;
}
