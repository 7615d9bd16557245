// shaders/host.glsl for three.js: the camera, lights, shadows, fog, tone mapping and colour space
// are the renderer's own. Its lights are in view space, and carry a factor of pi.
import * as THREE from 'three';

// A three.js from before SunLight leaves these undefined, which GLSL ES does not take for 0.
const SUN_COUNTS =
  'sunLights' in THREE.UniformsLib.lights
    ? ''
    : '#define NUM_SUN_LIGHTS 0\n#define NUM_SUN_LIGHT_SHADOWS 0';

// Before 0.182 a shadow map is a colour texture, with each depth packed into four bytes.
const SHADOW_MAP =
  parseInt(THREE.REVISION) >= 182
    ? /* glsl */ `
#define HostShadowMap highp sampler2DShadow
#define host_passes(map, at) textureLod(map, at, 0.0)`
    : /* glsl */ `
#include <packing>
#define HostShadowMap highp sampler2D
#define host_passes(map, at) step((at).z, unpackRGBAToDepth(textureLod(map, (at).xy, 0.0)))`;

const SHARED = /* glsl */ `
${SUN_COUNTS}
${SHADOW_MAP}
uniform float u_time;
uniform vec3 u_environment;

#define u_view viewMatrix
#define u_projection projectionMatrix
#define u_camera cameraPosition
#define u_sun_direction host_sun_direction()
#define u_sun_color host_sun_color()
#define u_ambient_color host_sky(vec3(0.0, 1.0, 0.0))

const float HOST_RECIPROCAL_PI = 0.318309886;

uniform vec3 ambientLightColor;

#if NUM_HEMI_LIGHTS > 0
struct HemisphereLight { vec3 direction; vec3 skyColor; vec3 groundColor; };
uniform HemisphereLight hemisphereLights[NUM_HEMI_LIGHTS];
#endif

#if NUM_POINT_LIGHTS > 0
struct PointLight { vec3 position; vec3 color; float distance; float decay; };
uniform PointLight pointLights[NUM_POINT_LIGHTS];
#endif

// The sun is the first SunLight, or else the first DirectionalLight.
struct HostSun { vec3 direction; vec3 color; };
#if NUM_SUN_LIGHTS > 0
uniform HostSun sunLights[NUM_SUN_LIGHTS];
#define host_sun sunLights[0]
#elif NUM_DIR_LIGHTS > 0
uniform HostSun directionalLights[NUM_DIR_LIGHTS];
#define host_sun directionalLights[0]
#endif

#ifdef host_sun
vec3 host_sun_direction() { return host_sun.direction * mat3(viewMatrix); }
vec3 host_sun_color() { return host_sun.color * HOST_RECIPROCAL_PI; }
#else
vec3 host_sun_direction() { return vec3(0.0, 1.0, 0.0); }
vec3 host_sun_color() { return vec3(0.0); }
#endif

vec3 host_to_view(vec3 point)
{
    return mat3(viewMatrix) * (point - cameraPosition);
}

vec4 gw_project(vec3 point)
{
    return projectionMatrix * vec4(host_to_view(point), 1.0);
}

struct HostShadow {
    float shadowIntensity; float shadowBias; float shadowNormalBias; float shadowRadius;
    vec2 shadowMapSize;
};

float host_lit(HostShadowMap map, HostShadow shadow, mat4 to_map, vec3 point, vec3 facing)
{
    vec3 at = (to_map * vec4(point + facing * shadow.shadowNormalBias, 1.0)).xyz;
    at.z += shadow.shadowBias;
    if (any(greaterThan(abs(at - 0.5), vec3(0.5)))) return 1.0;
    vec2 tap = vec2(0.9, 0.4) * shadow.shadowRadius / shadow.shadowMapSize;
    float lit = 0.0;
    for (int i = 0; i < HOST_SHADOW_TAPS; i++) {
        lit += host_passes(map, vec3(at.xy + tap, at.z));
        tap = vec2(-tap.y, tap.x);
    }
    return mix(1.0, lit / float(HOST_SHADOW_TAPS), shadow.shadowIntensity);
}

#if defined(USE_SHADOWMAP) && (defined(SHADOWMAP_TYPE_PCF) || defined(SHADOWMAP_TYPE_PCF_SOFT))
#define HOST_SHADOWS 1
#else
#define HOST_SHADOWS 0
#endif

#if HOST_SHADOWS && NUM_SUN_LIGHT_SHADOWS > 0
const int HOST_CASCADES = 2;
uniform HostShadow sunLightShadows[NUM_SUN_LIGHT_SHADOWS];
uniform HostShadowMap sunShadowMap[NUM_SUN_LIGHT_SHADOWS];
uniform mat4 sunShadowMatrix[HOST_CASCADES];
uniform vec4 sunShadowCascade[HOST_CASCADES]; // y is the depth at which each ends.

float gw_sunlight(vec3 point, vec3 facing)
{
    float depth = -host_to_view(point).z;
    for (int i = 0; i < HOST_CASCADES; i++) {
        if (depth < sunShadowCascade[i].y)
            return host_lit(sunShadowMap[0], sunLightShadows[0], sunShadowMatrix[i], point, facing);
    }
    return 1.0;
}
#elif HOST_SHADOWS && NUM_SUN_LIGHTS == 0 && NUM_DIR_LIGHT_SHADOWS > 0
uniform HostShadow directionalLightShadows[NUM_DIR_LIGHT_SHADOWS];
uniform HostShadowMap directionalShadowMap[NUM_DIR_LIGHT_SHADOWS];
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];

float gw_sunlight(vec3 point, vec3 facing)
{
    return host_lit(directionalShadowMap[0], directionalLightShadows[0], directionalShadowMatrix[0],
                    point, facing);
}
#else
float gw_sunlight(vec3 point, vec3 facing) { return 1.0; }
#endif

vec3 host_sky(vec3 facing)
{
    vec3 light = ambientLightColor;
#if NUM_HEMI_LIGHTS > 0
    for (int i = 0; i < NUM_HEMI_LIGHTS; i++) {
        float up = 0.5 + 0.5 * dot(mat3(viewMatrix) * facing, hemisphereLights[i].direction);
        light += mix(hemisphereLights[i].groundColor, hemisphereLights[i].skyColor, up);
    }
#endif
    return u_environment + light * HOST_RECIPROCAL_PI;
}

vec3 host_glow(vec3 point, vec3 facing)
{
    vec3 light = vec3(0.0);
#if NUM_POINT_LIGHTS > 0
    vec3 at = host_to_view(point);
    vec3 toward = mat3(viewMatrix) * facing;
    for (int i = 0; i < NUM_POINT_LIGHTS; i++) {
        PointLight lamp = pointLights[i];
        if (lamp.color == vec3(0.0)) continue;
        float far = max(distance(lamp.position, at), 0.1);
        float edge = lamp.distance > 0.0 ? max(1.0 - pow(far / lamp.distance, 4.0), 0.0) : 1.0;
        float lambert = max(dot(toward, lamp.position - at) / far, 0.0);
        light += lamp.color * lambert * edge * edge / pow(far, lamp.decay);
    }
#endif
    return light * HOST_RECIPROCAL_PI;
}

vec3 gw_ambient(vec3 point, vec3 facing) { return host_sky(facing) + host_glow(point, facing); }

// An ordinary object cannot read the depth buffer that it is drawn into.
float gw_depth_behind(vec4 pixel) { return 1000.0; }
`;

export const VERTEX_HOST = `#define HOST_SHADOW_TAPS 1\n${SHARED}`;

export const FRAGMENT_HOST = /* glsl */ `
#define HOST_SHADOW_TAPS 4
uniform mat4 projectionMatrix;
${SHARED}
uniform vec3 fogColor;
uniform float fogDensity, fogNear, fogFar;

// In the order of three's own materials, whose fog colour is encoded already.
vec4 gw_output(vec4 color, vec3 point)
{
    // The curves are not linear, so they take a faint or thin colour at its full strength.
    float cover = clamp(max(max(color.r, color.g), max(color.b, color.a)), 1e-4, 1.0);
    vec3 light = max(color.rgb, 0.0) / cover;
#ifdef TONE_MAPPING
    light = toneMapping(light);
#endif
    light = linearToOutputTexel(vec4(light, 1.0)).rgb * cover;
#ifdef USE_FOG
    float depth = -host_to_view(point).z;
#ifdef FOG_EXP2
    float haze = 1.0 - exp(-fogDensity * fogDensity * depth * depth);
#else
    float haze = smoothstep(fogNear, fogFar, depth);
#endif
    light = mix(light, fogColor * color.a, haze);
#endif
    return vec4(light, color.a);
}
`;
