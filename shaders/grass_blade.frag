// Goes with grass_blade.vert, which does the lighting: a blade covers few pixels.
in vec3 v_position;
in vec3 v_color;
in vec3 v_glow;
in vec3 v_shape;

out vec4 o_color;

void main()
{
    // The leaf is folded along its midrib, so one half takes more sun.
    float fold = 1.0 + v_shape.z * clamp(4.0 * v_shape.x, -1.0, 1.0);
    float tip = v_shape.y * v_shape.y;
    o_color = gw_output(vec4(v_color * fold + v_glow * tip * tip, 1.0), v_position);
}
