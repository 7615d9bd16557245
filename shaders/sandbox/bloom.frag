// One step down or up the chain of ever smaller pictures that spreads bright light. Follows
// screen.vert.
uniform sampler2D u_source;
uniform vec2 u_spread;
uniform float u_threshold; // Light below about this is left out; 0 keeps it all.

in vec2 v_uv;
out vec4 o_color;

vec3 tap(float x, float y)
{
    // One pixel that is infinite or NaN would otherwise spread over the whole picture.
    vec3 light = textureLod(u_source, v_uv + u_spread * vec2(x, y), 0.0).rgb;
    return mix(vec3(0.0), min(light, 40.0), greaterThan(light, vec3(0.0)));
}

void main()
{
    vec3 light = 0.25 * (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0));
    float peak = max(light.r, max(light.g, light.b));
    o_color = vec4(light * smoothstep(0.4 * u_threshold - 1e-3, 1.6 * u_threshold, peak), 1.0);
}
