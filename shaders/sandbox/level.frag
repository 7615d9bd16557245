// Draws a model as its file paints it when PAINTED is defined. Otherwise it dresses triangles from
// their position and normal alone: as laid stone with MASONRY, or else as something grown or
// weathered. Either winding is lit. Follows hole.glsl, and burn.glsl when BURNS is defined.
uniform vec4 u_rotation;
uniform vec3 u_color;       // Of what faces up,
uniform vec3 u_steep_color; // and of the rest.
uniform float u_mottle;
uniform float u_glow;
uniform bool u_is_prop;
uniform vec3 u_burn;

in vec3 v_from_eye;
in vec3 v_pattern;
out vec4 o_color;

#ifdef PAINTED
uniform sampler2D u_texture;
in vec2 v_uv;
in vec3 v_color;
#endif

// The plane that a pattern is drawn in. The odd thresholds avoid the angles that builders like.
struct Plane {
    vec3 across, along;
    bool is_floor;
};

Plane plane_facing(vec3 normal)
{
    vec3 n = abs(normal);
    bool is_floor = n.y > 0.62;
    vec3 across = is_floor || n.z > 0.93 * n.x ? vec3(1, 0, 0) : vec3(0, 0, 1);
    return Plane(across, is_floor ? vec3(0, 0, 1) : vec3(0, 1, 0), is_floor);
}

// Returns the stone's tint, and tilts `bevel` toward the nearest joint.
vec3 masonry(vec2 at, bool is_floor, vec4 noise, float pixel, out vec2 bevel)
{
    vec2 size = is_floor ? vec2(1.0, 2.0 / 3.0) : vec2(0.9, 0.4);
    at += (noise.zw - 0.5) * 0.035;
    float row = floor(at.y / size.y);
    float row_luck = host_hash(vec2(row, 7.0));
    size.x *= 0.8 + 0.5 * row_luck;
    vec2 grid = at / size + vec2(0.5 * row + row_luck, 0.0);
    float luck = host_hash(floor(grid));

    vec2 within = fract(grid) - 0.5;
    vec2 to_joint = (0.5 - abs(within)) * size;
    float rounded = 0.07 - length(max(0.07 - to_joint, 0.0));
    float visible = 1.0 - smoothstep(0.03, 0.22, pixel);
    float joint = (1.0 - smoothstep(0.008 - 0.5 * pixel, 0.018 + 0.6 * pixel, rounded)) * visible;
    bevel = sign(within) * (1.0 - smoothstep(0.01, 0.06, to_joint)) * 0.35 * visible;
    bevel += (fract(luck * vec2(13.0, 71.0)) - 0.5) * 0.09;

    vec3 tint = mix(vec3(0.8, 0.82, 0.88), vec3(1.14, 1.08, 1.0), luck);
    float moss = smoothstep(0.56, 0.74, 0.6 * noise.x + 0.25 * noise.y + 0.15 * noise.w + 0.1 * joint);
    tint = mix(tint, vec3(0.48, 0.68, 0.36), 0.75 * moss);
    return tint * (1.0 - 0.5 * joint);
}

vec3 pattern_albedo(vec3 face, inout vec3 normal)
{
    vec3 local = host_rotate(vec4(-u_rotation.xyz, u_rotation.w), face);
    Plane plane = plane_facing(local);
    vec2 at = vec2(dot(v_pattern, plane.across), dot(v_pattern, plane.along));
    vec4 noise = host_noise(at / 19.0);
    float upward = local.y + u_mottle * 0.3 * (noise.y + 0.5 * noise.z - 0.75);
    vec3 albedo = mix(u_steep_color, u_color, smoothstep(0.56, 0.66, upward));

#ifdef MASONRY
    vec2 bevel;
    albedo *= masonry(at, plane.is_floor, noise, length(fwidth(v_pattern)) * 0.6, bevel);
    normal = normalize(face + host_rotate(u_rotation, plane.across * bevel.x + plane.along * bevel.y));
#else
    albedo *= 1.0 + u_mottle * (noise.x - 0.5) * vec3(1.7, 0.7, -0.3);
    // A low sun would light risers just as it does treads.
    albedo *= 0.78 + 0.3 * abs(local.y);
#endif
    float grain = host_noise(at / 2.3).w;
    albedo *= 1.0 + u_mottle * (dot(vec3(noise.zw, grain), vec3(0.4, 0.35, 0.45)) - 0.6);
    return albedo;
}

void main()
{
    vec3 face = normalize(cross(dFdx(v_from_eye), dFdy(v_from_eye)));
    vec3 normal = face;
#ifdef PAINTED
    vec3 albedo = u_color * v_color * texture(u_texture, v_uv).rgb;
#else
    vec3 albedo = pattern_albedo(face, normal);
#endif
    vec3 position = u_camera + v_from_eye;
    vec3 embers = vec3(0.0);
#ifdef BURNS
    if (u_burn != vec3(0.0)) {
        albedo = gw_burn_albedo(albedo, v_pattern, u_burn);
        embers = gw_burn_glow(v_pattern, u_burn, u_time);
    }
#endif
    vec3 color = albedo * (host_light(position, face, normal) + u_glow) + embers;
    color = u_is_prop ? color * gw_hole_light(position) : gw_hole_lip(position, color);
    o_color = gw_output(vec4(color, 1.0), position);
}
