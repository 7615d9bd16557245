// See scorch.vert. A host with holes puts hole.glsl first and defines GW_HOLES.
in vec3 v_position;
in vec2 v_disc;
in vec2 v_grain;
in float v_before_wall;
flat in vec4 v_soot_glow_pull_facing;
out vec4 o_color;

void main()
{
#ifdef GW_HOLES
    if (gw_hole_cuts(v_position)) {
        discard;
    }
#endif
    vec4 mark = v_soot_glow_pull_facing;
    float blotches = gw_fire_noise(v_grain);
    float grain = gw_fire_noise(3.3 * v_grain + 2.0 * blotches);
    float inside = 1.0 - length(v_disc) - 0.3 * blotches - 0.12 * grain;
    // Where the mark overhangs an edge, the nearest surface is far behind it.
    float hover = (gw_depth_behind(gl_FragCoord) - mark.z) * mark.w;
    bool knows_depth = gw_depth_behind(gl_FragCoord) != 1000.0;
    float lies = knows_depth ? 1.0 - smoothstep(1.5 * mark.z, 3.0 * mark.z, hover) : 1.0;
    float cover = smoothstep(0.0, 0.4, inside) * smoothstep(-0.02, 0.06, v_before_wall) * lies;

    float soot = mark.x * cover * (0.8 + 0.18 * grain);
    float coals = smoothstep(0.5, 0.95, 0.65 * grain + 0.45 * blotches);
    vec3 glow = gw_fire_color(0.5 * coals * mark.y) * (mark.y * cover * (0.04 + 0.6 * coals));
    o_color = gw_output(vec4(vec3(0.006, 0.005, 0.005) * soot + glow, soot), v_position);
}
