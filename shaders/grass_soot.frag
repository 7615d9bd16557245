// Goes with grass_soot.vert.
in vec3 v_position;
in vec3 v_color;
in vec3 v_spot;

out vec4 o_color;

void main()
{
    float cover = v_spot.z * max(1.0 - dot(v_spot.xy, v_spot.xy), 0.0);
    o_color = gw_output(vec4(v_color, 1.0) * cover, v_position);
}
