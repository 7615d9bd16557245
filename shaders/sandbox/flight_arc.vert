// A jump's arc, as a strip of u_segments quads that faces the eye. Follows flight.glsl.
uniform float u_segments;

out vec3 v_position;
out vec2 v_place;    // Metres along the arc and across it.
out float v_behind;  // Seconds since the body passed; negative ahead of it.
out float v_strength;

void main()
{
    float share = float(gl_VertexID >> 1) / u_segments;
    float t = share * a_duration;
    vec3 centre = mix(a_from, a_to, share);
    centre.y += 0.5 * a_gravity * t * (a_duration - t);
    vec3 velocity = (a_to - a_from) / a_duration + vec3(0.0, a_gravity * (0.5 * a_duration - t), 0.0);
    vec3 across = normalize(cross(velocity, centre - u_camera) + vec3(1e-5, 0.0, 0.0));
    float side = (float(gl_VertexID & 1) * 2.0 - 1.0) * 0.16;
    float span = max(distance(a_from, a_to), 0.25 * a_gravity * a_duration * a_duration);

    v_position = centre + across * side * a_scale;
    v_place = vec2((1.0 - share) * span / a_scale, side);
    v_behind = a_elapsed < 0.0 ? -1.0 : a_elapsed - t;
    v_strength = a_elapsed < 0.0 ? 0.3 * share : (1.0 - faded()) * smoothstep(0.0, 0.12, share);
    gl_Position = gw_project(v_position);
}
