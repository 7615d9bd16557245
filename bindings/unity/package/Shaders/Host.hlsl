// Unity's version of shaders/host.glsl: what Groundwork's shaders ask of the engine.
#ifndef GROUNDWORK_HOST_INCLUDED
#define GROUNDWORK_HOST_INCLUDED

#include "UnityCG.cginc"

// WorldDrawer sets these for every shader.
float u_time;
float3 u_sun_direction;
float3 u_sun_color;
float3 u_ambient_color;
float u_tone_map;

// The translated code indexes matrices by column. It also expects a right-handed world, so it is
// shown Unity's through a camera whose x is mirrored.
#define u_view transpose(float4x4(-UNITY_MATRIX_V[0], UNITY_MATRIX_V[1], UNITY_MATRIX_V[2], UNITY_MATRIX_V[3]))
#define u_projection transpose(unity_CameraProjection)
#define u_camera _WorldSpaceCameraPos

float4 gw_project(float3 position)
{
    return mul(UNITY_MATRIX_VP, float4(position, 1.0));
}

float gw_sunlight(float3 position, float3 normal)
{
    return 1.0;
}

float3 gw_ambient(float3 position, float3 normal)
{
    return u_ambient_color * (0.75 + 0.25 * normal.y);
}

float gw_depth_behind(float4 pixel)
{
    return 1000.0;
}

float4 gw_output(float4 color, float3 position)
{
    float3 light = max(color.rgb, 0.0);
    light = lerp(light, 1.0 - exp(-light), u_tone_map);
#ifdef UNITY_COLORSPACE_GAMMA
    light = pow(light, 1.0 / 2.2);
#endif
    return float4(light, color.a);
}

// What URP's DepthOnly pass writes to its colour target.
float4 host_depth(float3 position)
{
    float4 projected = gw_project(position);
    float depth = projected.z / projected.w;
#if !defined(UNITY_REVERSED_Z)
    depth = 0.5 + 0.5 * depth;
#endif
    return float4(depth, 0.0, 0.0, 0.0);
}

// What its DepthNormals pass writes: the normal in the world, on the side of the eye.
float4 host_face_normal(float3 position)
{
    float3 normal = normalize(cross(ddx(position), ddy(position)));
    return float4(dot(normal, u_camera - position) < 0.0 ? -normal : normal, 0.0);
}

#endif
