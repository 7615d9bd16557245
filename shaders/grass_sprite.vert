// The classic flat sprite. Follows host.glsl and grass.glsl, which gives the geometry and the
// uniform. Two-sided, with depth writes and no blending. src/grass/sprite.c is the twin of its
// deformation, which works from the root, with x along the sprite and z away from the camera.
layout(location = 0) in vec3 a_corner;
layout(location = 1) in vec3 a_root;
layout(location = 2) in uvec3 a_state;

out vec3 v_position;
out vec2 v_uv;
out vec3 v_tint;     // What colours a grey sprite.
out vec4 v_wear;     // The colour of straw or ash, and how much of it covers the sprite's own.
out vec3 v_light;    // The host's.
out vec3 v_glow;
out vec3 v_to_light; // In the normal map's frame.

#define depth_bias u_grass[8].x
#define press_radius u_grass[8].y
#define flatten u_grass[8].z
#define spread u_grass[8].w
#define push_strength u_grass[9].x
#define push_power u_grass[9].y
#define flexibility u_grass[9].z
#define sprite_normal u_grass[10].xy
#define planted_roots (u_grass[10].z > 0.0)
#define sprite_trails u_grass[10].w
#define depth_axis u_grass[11].xy
#define walker_count int(u_grass[11].z)
#define wave_phase u_grass[11].w
#define light_position u_grass[15].xyz
#define walker(i) u_grass[20 + i] // Its feet and its radius.

vec3 into_frame(vec3 v)
{
    return vec3(dot(v.xz, vec2(depth_axis.y, -depth_axis.x)), v.y, dot(v.xz, depth_axis));
}

vec3 out_of_frame(vec3 v)
{
    return vec3(v.x * depth_axis.y + v.z * depth_axis.x, v.y, v.z * depth_axis.y - v.x * depth_axis.x);
}

// The classic s, p - a and u. Of several walkers: the greatest, a mean weighted by s, and the sum.
void meet_walkers(vec3 corner, out float press, out vec3 offset, out float push)
{
    press = 0.0;
    offset = vec3(0.0);
    push = 0.0;
    float total = 1e-12;
    for (int i = 0; i < walker_count; i++) {
        vec3 from = a_root - walker(i).xyz;
        float hold = grass_saturate(1.0 + 4.0 * (grass_height - abs(from.y)));
        vec3 apart = into_frame(from) + corner + vec3(0.0, 0.0, depth_bias);
        float s = hold * max(press_radius - length(apart), 0.0);
        float falloff = pow(clamp(dot(apart.xz, apart.xz), 1e-30, 1e6), 0.5 * push_power);
        press = max(press, s);
        offset += apart * s;
        push -= hold * apart.x / max(length(apart), 1e-6) * max(push_strength - falloff, 0.0);
        total += s;
    }
    offset /= total;
    push = clamp(push, -push_strength, push_strength);
}

// How far toward the camera a sprite must count as standing, so as to cut through no walker. One
// whose root is in front of a walker's axis goes in front of all of it, and keeps its order.
float clearance(vec3 sight)
{
    float forward = 0.0;
    for (int i = 0; i < walker_count; i++) {
        vec3 from = into_frame(a_root - walker(i).xyz);
        float radius = 1.15 * walker(i).w;
        float ahead = radius * abs(sight.x) / max(length(sight.xz), 1e-6) - from.z;
        bool beside = abs(from.x) < radius + 1.5 * grass_width && abs(from.y) < grass_height + 0.25;
        if (beside && ahead > 0.0) {
            forward = max(forward, radius + from.z + 0.5 * ahead);
        }
    }
    return forward;
}

// Slides a corner along its line of sight onto the sprite's own upright plane. The picture stays as
// it is, and the whole sprite sorts by where its root is, however it is bent.
vec3 sorted(vec3 corner)
{
    bool parallel = u_projection[3][3] == 1.0;
    vec3 back = vec3(u_view[0][2], u_view[1][2], u_view[2][2]);
    vec3 sight = into_frame(grass_from_world(parallel ? back : u_camera - grass_to_world(a_root)));
    vec3 ray = parallel ? sight : sight - corner;
    if (ray.z > -0.2 * length(ray)) {
        return corner;
    }
    float slide = (-clearance(sight) - corner.z) / ray.z;
    slide = ray.y > 0.0 ? max(slide, -corner.y / ray.y) : slide;
    return corner + ray * (parallel ? slide : min(slide, 0.5));
}

void main()
{
    Tuft tuft = grass_tuft(a_root, a_state);
    float h = a_corner.y;
    float yield = tuft.fade * tuft.stature;
    float height = grass_height * tuft.size * yield;
    vec3 rest = vec3(a_corner.x * 0.25 * grass_width * (1.0 + tuft.size), h * height, 0.0);

    float press, push;
    vec3 offset;
    meet_walkers(rest, press, offset, push);
    vec3 corner = rest;
    corner.xy += press * yield * h * flatten * (sprite_normal + vec2(spread * offset.x, -press));
    corner.z += press * yield * offset.z * (planted_roots ? h : 1.0);
    corner.y = planted_roots ? max(corner.y, 0.2 * rest.y) : corner.y;

    vec2 place = a_root.xz - grass_origin + out_of_frame(rest + vec3(0.0, 0.0, depth_bias)).xz;
    float wind = grass_sway * grass_sin(wave_phase + (place.x + place.y) * (10.0 / GRASS_TURN));
    corner.x -= (wind + push) * h * flexibility * yield;

    vec3 lean = into_frame(vec3(tuft.lean.x, 0.0, tuft.lean.y)) * sprite_trails;
    tuft.pressed *= sprite_trails;
    corner.x += h * (0.4 * height * lean.x + 0.1 * tuft.pressed * rest.x);
    corner.y -= h * 0.55 * tuft.pressed * max(corner.y - 0.1 * height, 0.0);
    corner.z += h * 0.2 * height * lean.z;
    vec3 in_field = a_root + out_of_frame(corner);
    v_position = grass_to_world(in_field);
    gl_Position = gw_project(grass_to_world(a_root + out_of_frame(sorted(corner))));

    const vec3 up = vec3(0.0, 1.0, 0.0);
    // Odd ranks are mirrored. Low tufts show only the top of the sprite, so as not to look squashed.
    float mirror = mod(tuft.rank, 2.0) * 2.0 - 1.0;
    v_uv = vec2(0.5 + 0.5 * a_corner.x * mirror, (1.0 - h) * mix(0.62, 1.0, tuft.stature) * (1.0 - 0.15 * tuft.pressed));
    v_tint = grass_albedo(tuft, h, tuft.tint / 255.0) * (0.95 + 0.5 * tuft.rank / 255.0);
    float worn = max(grass_saturate(3.0 * tuft.burnt), 0.4 * max(tuft.pressed, tuft.cut));
    v_wear = vec4(grass_charred(v_tint, tuft, 0.6 * h), worn);
    vec3 at = grass_to_world(a_root + vec3(0.0, 0.5 * height + 0.05, 0.0));
    v_light = u_sun_color * (0.45 + 0.3 * max(u_sun_direction.y, 0.0)) * gw_sunlight(at, up) +
              gw_ambient(at, up);
    v_glow = grass_glow(tuft, tuft.rank / 256.0);
    v_to_light = into_frame(light_position - in_field) * vec3(mirror, 1.0, -1.0);
}
