// The sandbox's version of shaders/host.glsl: a sun shadow map, a grid of light from flames and
// flashes, and haze. Colours stay linear and unbounded until develop.frag.
precision highp float;
precision highp int;
precision highp sampler2D;

uniform mat4 u_view;
uniform mat4 u_projection;
uniform vec3 u_camera;
uniform float u_time;
uniform vec3 u_sun_direction;
uniform vec3 u_sun_color;
uniform vec3 u_ambient_color;

uniform highp sampler2DShadow u_host_shadow;
uniform mat4 u_host_to_shadow; // From a point relative to the eye.
uniform vec2 u_host_texel;     // Of the shadow map: in metres, and as a share of its width.
uniform int u_host_shadow_taps;
uniform highp sampler3D u_host_glow;
uniform vec4 u_host_glow_corner; // Relative to the eye; w is a cell's size.
uniform vec3 u_host_glow_extent;
uniform sampler2D u_host_depth;
uniform sampler2D u_host_scene; // What is opaque, for reflections.
uniform int u_host_mirror_steps;
uniform sampler2D u_host_noise;
uniform vec3 u_host_bounce;   // Light from the ground.
uniform vec3 u_host_zenith;   // The sky overhead.
uniform vec3 u_host_haze;     // The horizon away from the sun,
uniform vec3 u_host_sun_haze; // and toward it.
uniform float u_host_fog;     // Per metre.

vec4 gw_project(vec3 position)
{
    return u_projection * vec4(mat3(u_view) * (position - u_camera), 1.0);
}

float gw_sunlight(vec3 position, vec3 normal)
{
    vec3 lifted = position - u_camera + 1.8 * normal * u_host_texel.x;
    vec3 at = (u_host_to_shadow * vec4(lifted, 1.0)).xyz;
    vec2 tap = u_host_shadow_taps > 1 ? vec2(0.9, 0.4) * u_host_texel.y : vec2(0.0);
    float lit = 0.0;
    for (int i = 0; i < u_host_shadow_taps; i++) {
        lit += textureLod(u_host_shadow, vec3(at.xy + tap, min(at.z, 1.0)), 0.0);
        tap = vec2(-tap.y, tap.x);
    }
    float off_the_map = smoothstep(0.46, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
    // Squared, which hides the slivers that the filter lets in at the corners of thin shells.
    lit /= float(u_host_shadow_taps);
    return mix(lit * lit, 1.0, off_the_map);
}

vec3 host_glow(vec3 position, vec3 normal)
{
    // A whole cell off the surface, so that no cell behind it is blended in.
    vec3 in_grid = position - u_camera - u_host_glow_corner.xyz + normal * u_host_glow_corner.w;
    return textureLod(u_host_glow, in_grid / u_host_glow_extent, 0.0).rgb;
}

vec3 gw_ambient(vec3 position, vec3 normal)
{
    vec3 sky = mix(u_host_bounce, u_ambient_color, 0.55 + 0.45 * normal.y);
    return host_glow(position, normal) + sky * (1.0 + 0.38 * dot(normal.xz, u_sun_direction.xz));
}

// Metres in front of the eye, from a value of the depth buffer.
float host_distance(float depth)
{
    return u_projection[3][2] / (2.0 * depth - 1.0 + u_projection[2][2]);
}

float gw_depth_behind(vec4 pixel)
{
    return host_distance(texelFetch(u_host_depth, ivec2(pixel.xy), 0).r) - host_distance(pixel.z);
}

vec3 host_horizon(vec3 direction)
{
    float toward_sun = 0.5 + 0.5 * dot(direction, u_sun_direction);
    return mix(u_host_haze, u_host_sun_haze, toward_sun * toward_sun);
}

// How far behind what is opaque a point is, in metres, and where it is in the picture.
float host_hidden_by(vec3 point, out vec2 uv)
{
    vec4 clip = gw_project(point);
    uv = 0.5 + 0.5 * clip.xy / max(clip.w, 1e-4);
    return clip.w - host_distance(textureLod(u_host_depth, uv, 0.0).r);
}

// Marches a ray through the picture of what is opaque, and halves each step that goes behind it.
// Alpha is 0 where it finds nothing there.
vec4 host_mirrored(vec3 position, vec3 direction)
{
    float clear = 0.05, stride = 0.1;
    int halvings = 0;
    for (int i = 0; i < u_host_mirror_steps; i++) {
        vec2 uv;
        float behind = host_hidden_by(position + direction * (clear + stride), uv);
        float inset = 0.5 - max(abs(uv.x - 0.5), abs(uv.y - 0.5));
        if (inset < 0.0) {
            break;
        }
        bool touches = behind > 0.0 && behind < 0.5 + stride;
        if (touches && halvings >= 4) {
            return vec4(textureLod(u_host_scene, uv, 0.0).rgb, smoothstep(0.0, 0.05, inset));
        }
        halvings += int(touches);
        clear += touches ? 0.0 : stride;
        stride = touches ? 0.5 * stride : halvings > 0 ? stride : 0.1 + 0.07 * clear;
    }
    return vec4(0.0);
}

// The scene or the sky with its clouds, and the glow of flames and flashes along the way.
vec3 host_reflection(vec3 position, vec3 direction)
{
    float height = abs(direction.y);
    float cloud = textureLod(u_host_noise, 0.22 * direction.xz / (height + 0.14), 0.0).y;
    vec3 sky = mix(2.0 * u_host_zenith, host_horizon(direction), exp(-2.5 * height));
    sky = mix(sky, 0.5 * (u_host_haze + u_host_sun_haze), 0.55 * smoothstep(0.45, 0.8, cloud));
    vec4 scene = host_mirrored(position, direction);
    vec3 glow = host_glow(position + 0.8 * direction, direction) + host_glow(position + 2.4 * direction, direction);
    return mix(sky, scene.rgb, scene.a) + 0.35 * glow;
}
#define GW_REFLECTION host_reflection

vec4 gw_output(vec4 color, vec3 position)
{
    vec3 ray = position - u_camera;
    float far = length(ray) + 1e-4;
    float thickness = far * u_host_fog;
    float haze = thickness * thickness / (1.0 + thickness * thickness);
    return vec4(mix(max(color.rgb, 0.0), host_horizon(ray / far) * color.a, haze), color.a);
}

// Four smooth, tiling noises from 0 to 1, each finer than the last. One tile is 1 wide.
#define host_noise(at) texture(u_host_noise, at)

vec3 host_light(vec3 position, vec3 face_normal, vec3 normal)
{
    float facing = max(dot(normal, u_sun_direction), 0.0);
    return u_sun_color * facing * gw_sunlight(position, face_normal) +
           gw_ambient(position, normal);
}

vec3 host_rotate(vec4 rotation, vec3 v)
{
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

float host_hash(vec2 cell)
{
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(0x9E3779B1u, 0x85EBCA77u);
    uint mixed = bits.x ^ bits.y;
    return float(((mixed ^ (mixed >> 15)) * 0x2C1B3C6Du) >> 16) / 65536.0;
}
