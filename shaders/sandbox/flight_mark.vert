// A square on the floor around a jump's landing, as a strip of 4 vertices. Follows flight.glsl.
out vec3 v_position;
out vec2 v_place; // In metres from the landing.
flat out vec3 v_phase; // The share flown, the share faded, and its strength.

void main()
{
    vec3 east = normalize(cross(a_floor_normal, vec3(0.0, 0.0, 1.0)));
    v_place = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * 1.4;
    v_position = a_to + 0.03 * a_floor_normal +
                 a_scale * (v_place.x * east + v_place.y * cross(east, a_floor_normal));
    v_phase = a_elapsed < 0.0 ? vec3(1.0, 0.0, 0.3)
                              : vec3(min(a_elapsed / a_duration, 1.0), faded(), 1.0);
    // Drawn nearer the eye, it shows above grass, until it would cover the feet that land on it.
    float nearer = a_elapsed < 0.0 ? 1.0 : 1.0 - smoothstep(0.85, 1.0, v_phase.x);
    vec3 to_eye = u_camera - v_position;
    gl_Position = gw_project(v_position + to_eye * nearer * min(1.5 / length(to_eye), 0.3));
}
