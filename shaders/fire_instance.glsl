// One gw_flame, as instance attributes. There are no vertex attributes: every six vertices, drawn
// as triangles, make one quad of the instance.
layout(location = 0) in vec4 a_position_radius;
layout(location = 1) in vec4 a_normal_age;
layout(location = 2) in vec4 a_tangent_remaining;
layout(location = 3) in vec4 a_wall_height;
layout(location = 4) in uvec4 a_identity; // Fire, index, look, random.
layout(location = 5) in float a_headroom;

int gw_fire_quad()
{
    return gl_VertexID / 6;
}

// From -1 to 1 on each axis.
vec2 gw_fire_corner()
{
    return gw_fire_corner_of(gl_VertexID);
}

// Swells as the flame catches and sinks as it dies, from 0 to 1.
float gw_fire_life()
{
    float dying = min(0.7, 0.5 * (a_normal_age.w + a_tangent_remaining.w));
    return smoothstep(-0.03, 0.22, a_normal_age.w) * smoothstep(0.0, dying, a_tangent_remaining.w);
}

// From 0 to 1. It drifts over the ground in patches, so that a fire has flares and lulls.
float gw_fire_vigour()
{
    vec3 at = a_position_radius.xyz / (4.6 * a_position_radius.w);
    vec2 ground = at.xz + 0.7 * at.y;
    float drift = mod(0.5 * u_time, 256.0);
    float patches = gw_fire_noise(ground + vec2(drift, 0.0)) + gw_fire_noise(ground.yx - drift);
    return smoothstep(0.55, 1.5, patches);
}

// Flames on fuel and oil are known by their radius. They stand closer than others, on char.
bool gw_fire_is_on_patch()
{
    return a_identity.x != 0u && abs(a_position_radius.w - 0.35) < 0.001;
}

// An offset along the surface, given in radii.
vec3 gw_fire_along(vec2 offset)
{
    vec3 tangent = a_tangent_remaining.xyz;
    return (tangent * offset.x + cross(a_normal_age.xyz, tangent) * offset.y) * a_position_radius.w;
}

// How far a point at `offset` from the flame is on its side of the nearby wall, if there is one.
float gw_fire_before_wall(vec3 offset)
{
    float away = length(a_wall_height.xyz);
    return away > 0.0 ? away - dot(offset, a_wall_height.xyz) / away : 100.0;
}

// Moves an offset back until it is `room` from that wall.
vec3 gw_fire_keep_off_wall(vec3 offset, float room)
{
    float short_by = room - gw_fire_before_wall(offset);
    return short_by > 0.0 ? offset - normalize(a_wall_height.xyz) * short_by : offset;
}
