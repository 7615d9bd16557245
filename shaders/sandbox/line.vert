// A gw_debug_line as a strip of 4 vertices, the same width on screen at any distance.
layout(location = 0) in vec3 a_from;
layout(location = 1) in vec3 a_to;
layout(location = 2) in uint a_color;

uniform vec2 u_half_width; // In clip space.

flat out vec3 v_color;

// Moves an end that is behind the near plane up to it.
vec4 in_front(vec4 end, vec4 other)
{
    float depth = end.z + end.w, other_depth = other.z + other.w;
    return depth < 0.0 && other_depth > 0.0 ? mix(end, other, depth / (depth - other_depth)) : end;
}

void main()
{
    vec4 from = gw_project(a_from), to = gw_project(a_to);
    vec4 a = in_front(from, to), b = in_front(to, from);
    vec2 along = normalize((b.xy / b.w - a.xy / a.w) / u_half_width + 1e-6);
    float side = float(gl_VertexID & 1) * 2.0 - 1.0;
    gl_Position = gl_VertexID < 2 ? a : b;
    gl_Position.xy += side * vec2(-along.y, along.x) * u_half_width * gl_Position.w;
    v_color = pow(vec3(uvec3(a_color) >> uvec3(16, 8, 0) & 255u) / 255.0, vec3(2.2));
}
