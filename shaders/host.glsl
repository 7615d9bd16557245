// What Groundwork's shaders ask of the engine that runs them. A host puts `#version 300 es`, then
// this file or its own version of it, before each vertex and each fragment shader.
precision highp float;
precision highp int;

uniform mat4 u_view;
uniform mat4 u_projection;
uniform vec3 u_camera;        // The eye, in the world.
uniform float u_time;         // The world's time in seconds, so that a pause holds still.
uniform vec3 u_sun_direction; // Unit, toward the sun.
uniform vec3 u_sun_color;     // All colours are linear.
uniform vec3 u_ambient_color;

// Relative to the eye, which keeps its precision far from the origin.
vec4 gw_project(vec3 position)
{
    return u_projection * vec4(mat3(u_view) * (position - u_camera), 1.0);
}

// How much of the sun reaches a point, from 0 in shadow to 1.
float gw_sunlight(vec3 position, vec3 normal)
{
    return 1.0;
}

// The light on a surface from all but the sun: the sky, flames and flashes.
vec3 gw_ambient(vec3 position, vec3 normal)
{
    return u_ambient_color * (0.75 + 0.25 * normal.y);
}

// How far behind this fragment the nearest opaque surface lies, in metres, to fade soft edges.
// `pixel` is gl_FragCoord.
float gw_depth_behind(vec4 pixel)
{
    return 1000.0;
}

// A fragment's last step: fog, tone mapping and encoding. Alpha is premultiplied, so that a colour
// with an alpha of 0 adds light; blend with ONE, ONE_MINUS_SRC_ALPHA.
vec4 gw_output(vec4 color, vec3 position)
{
    return vec4(pow(1.0 - exp(-max(color.rgb, 0.0)), vec3(1.0 / 2.2)), color.a);
}
