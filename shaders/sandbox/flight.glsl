// One jump as an instance, for the vertex shaders of its arc and of its landing mark.
layout(location = 0) in vec3 a_from;
layout(location = 1) in vec3 a_to;
layout(location = 2) in float a_duration;
layout(location = 3) in float a_gravity;
layout(location = 4) in vec3 a_floor_normal;
layout(location = 5) in float a_elapsed; // Past the duration once landed; negative for a preview.
layout(location = 6) in float a_scale;   // 1 for a character 1.8 m tall.

uniform float u_fade_seconds;

// From 0 until the landing to 1 when all has faded.
float faded()
{
    return clamp((a_elapsed - a_duration) / u_fade_seconds, 0.0, 1.0);
}
