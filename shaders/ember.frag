// See ember.vert.
in vec3 v_position;
in vec2 v_disc;
flat in vec3 v_color;
out vec4 o_color;

void main()
{
    float core = max(1.0 - dot(v_disc, v_disc), 0.0);
    o_color = gw_output(vec4(v_color * core * core, 0.0), v_position);
}
