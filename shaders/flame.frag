// A teardrop of fuel, bent and eaten away by rising noise. See flame.vert.
in vec3 v_position;
in vec2 v_shape;
in vec2 v_flow;
in vec3 v_room;
flat in vec2 v_heat_life;
out vec4 o_color;

void main()
{
    float up = v_shape.y;
    float sway = gw_fire_noise(vec2(0.3 * v_flow.x, v_flow.y)) - 0.5;
    vec2 flow = vec2(v_flow.x + 1.7 * sway * (0.25 + up), v_flow.y);
    float coarse = gw_fire_noise(vec2(1.25 * flow.x, flow.y + 37.0));
    // Folding the fine noise leaves creases, which draw the tongues out into wisps.
    float fine = abs(2.0 * gw_fire_noise(vec2(2.3 * flow.x + coarse, 2.0 * flow.y)) - 1.0);
    float eddies = 0.72 * coarse + 0.3 * fine;

    // Round at the foot, and drawn out to a point.
    float girth = (1.0 - 0.6 * up) * (0.7 + 0.3 * smoothstep(0.0, 0.25, up));
    float across = (v_shape.x + 0.8 * sway * up) / girth;
    float fuel = (1.0 - across * across) * (1.0 - 0.55 * up) - 0.35 * smoothstep(0.7, 1.0, up);
    float burning = fuel - eddies * (0.8 + 0.15 * up) - 0.25 * (1.0 - v_heat_life.y);
    burning -= 0.5 * (1.0 - smoothstep(0.0, 0.7, v_room.z)) * up;
    float foot = smoothstep(0.0, 0.3, up - 0.12 * eddies) * smoothstep(0.0, 0.15, v_heat_life.y);
    float room = min(min(v_room.x, v_room.y), v_room.z);
    float cover = smoothstep(0.0, 0.1, burning) * foot *
                  smoothstep(0.0, 0.2, min(room, 2.0 * gw_depth_behind(gl_FragCoord)));

    float heat = clamp(1.9 * burning * (1.1 - 0.45 * up) + 0.08, 0.0, 1.0) * v_heat_life.x;
    // It hides part of what is behind, or rows of flames would add up to white.
    o_color = gw_output(vec4(gw_fire_color(heat), 0.7 + 0.25 * heat) * cover, v_position);
}
