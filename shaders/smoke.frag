// A billowing puff, for smoke.vert, steam.vert and cloud.vert.
in vec3 v_position;
in vec2 v_disc;
in vec2 v_grain;
in vec3 v_color;
in vec2 v_room;
flat in float v_density;
out vec4 o_color;

void main()
{
    float billows = gw_fire_noise(v_grain);
    billows = 0.68 * billows + 0.32 * gw_fire_noise(2.7 * v_grain + billows);
    float inside = (1.0 - dot(v_disc, v_disc)) * 1.15 - 1.05 * billows;
    float room = min(min(v_room.x, v_room.y), 1.5 * gw_depth_behind(gl_FragCoord));
    float cover = 0.5 * v_density * smoothstep(0.0, 0.6, inside) * smoothstep(0.0, 1.0, room);
    o_color = gw_output(vec4(v_color * (0.55 + 0.9 * billows), 1.0) * cover, v_position);
}
