// Curved blades. Follows host.glsl and grass.glsl, which gives the geometry and the uniform.
// Opaque and two-sided, with depth writes. src/grass/blade.c is the twin of its deformation.
layout(location = 0) in vec3 a_corner;
layout(location = 1) in vec3 a_root;
layout(location = 2) in uvec3 a_state;

out vec3 v_position;
out vec3 v_color;
out vec3 v_glow;
out vec3 v_shape; // Across and along the blade, and how strongly its two halves differ.

#define far_blades u_grass[6].x
#define blade_width u_grass[6].y
#define droop u_grass[6].z
#define gust_bend u_grass[6].w
#define downwind u_grass[7].xy
#define gusts_a_metre u_grass[7].z
#define gust_phase u_grass[7].w
#define flutter_phase u_grass[5].w
#define flower_color u_grass[18].rgb
#define flowers u_grass[18].w

// From 0 to 1: bands that travel downwind, bent from side to side and with calm between them.
float gust_at(vec2 place)
{
    vec2 at = (place - grass_origin) * gusts_a_metre;
    float along = dot(at, downwind);
    float across = dot(at, vec2(downwind.y, -downwind.x));
    float meander = grass_sin(0.55 * across + 0.17 * along);
    float band = 0.5 + 0.5 * grass_sin(along - gust_phase + 0.22 * meander);
    return band * band;
}

float wrapped(float whole, int mask)
{
    return float(int(whole) & mask) / float(mask + 1);
}

float ramp(float x, float from, float to)
{
    return grass_saturate((x - from) / (to - from));
}

vec2 turned(vec2 segment, vec2 by)
{
    return vec2(segment.x * by.y + segment.y * by.x, segment.y * by.y - segment.x * by.x);
}

// A row's distance out and up, and its width. Segments only turn, so the length holds. A flower is
// a long stalk and a small head.
vec3 joint_at(float row, float first, float step_angle, float blade_length, float flower, vec2 morph)
{
    vec4 shares = mix(vec4(0.25), vec4(0.5, 0.45, 0.07, 0.05), flower) * blade_length;
    vec4 widths = mix(vec4(0.8, 1.0, 0.88, 0.58), vec4(0.25, 0.25, 0.2, 1.5), flower);
    vec2 by = vec2(grass_sin(step_angle), grass_cos(step_angle));
    vec2 segment = vec2(grass_sin(first), grass_cos(first));
    vec3 root = vec3(0.0, 0.0, widths.x);
    vec3 low = vec3(segment * shares.x, widths.y);
    segment = turned(segment, by);
    vec3 middle = vec3(low.xy + segment * shares.y, widths.z);
    segment = turned(segment, by);
    vec3 high = vec3(middle.xy + segment * shares.z, widths.w);
    vec3 tip = vec3(high.xy + turned(segment, by) * shares.w, 0.0);

    middle = mix(middle, 0.5 * (root + tip), morph.y);
    low = mix(low, 0.5 * (root + middle), morph.x);
    high = mix(high, 0.5 * (middle + tip), morph.x);
    return row < 0.5 ? root : row < 1.5 ? low : row < 2.5 ? middle : row < 3.5 ? high : tip;
}

// Thin leaves in a sward: lit from either side, glowing against the sun, and dark at the bottom.
// Shadow is looked up `raised` higher, for the light that leaves let through to those below.
vec3 lit(vec3 albedo, vec3 position, vec3 face, float open, float raised)
{
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 to_eye = normalize(u_camera - position);
    face *= dot(face, to_eye) < 0.0 ? -1.0 : 1.0;
    vec3 normal = normalize(face + up * 1.05);
    float facing = dot(face, u_sun_direction);
    float against = grass_saturate(0.5 - 0.5 * dot(to_eye, u_sun_direction));
    vec3 reflected = albedo * (0.32 + 0.55 * max(facing, 0.0) + 0.4 * max(u_sun_direction.y, 0.0));
    vec3 through = albedo * vec3(1.15, 1.15, 0.6) * max(-facing, 0.0) * (0.35 + 0.7 * against * against);
    float sheen = pow(max(dot(normal, normalize(to_eye + u_sun_direction)), 0.0), 20.0);
    vec3 sun = (reflected + through + 0.25 * sheen * albedo.g) * u_sun_color;
    return sun * gw_sunlight(position + up * raised, up) * mix(0.4, 1.0, open) +
           albedo * gw_ambient(position, up) * mix(0.7, 1.3, open);
}

void main()
{
    Tuft tuft = grass_tuft(a_root, a_state);
    float blade = a_corner.z;
    float facing = wrapped(25033.0 * blade + 256.0 * tuft.rank, 0xFFFF);
    float tall = wrapped(97.0 * blade + 37.0 * tuft.rank, 255);
    float outer = wrapped(59.0 * blade + 17.0 * tuft.rank + 8.0 * tuft.tint, 255);
    vec2 outward = vec2(grass_cos(facing), grass_sin(facing));
    float flutter = 0.08 * grass_sway * grass_sin(flutter_phase + tall + facing);
    float chance = 4.0 * (tuft.tint / 256.0) * (tuft.tint / 256.0) * flowers;
    bool blooms = blade == 0.0 && wrapped(53.0 * tuft.rank + 11.0 * tuft.tint, 255) < chance;
    float flower = blooms ? 1.0 - tuft.cut : 0.0;
    tall = max(tall, flower);
    outer *= 1.0 - flower;

    // Detail goes by degrees: blades straighten, then half of them thin away, then tufts do.
    float lod = tuft.range / grass_lod_distance;
    vec2 morph = vec2(ramp(lod, 1.0, 1.3), ramp(lod, 2.3, 3.0));
    float nearness = 3.0 / max(lod, 3.0);
    float kept = max(nearness * nearness, 0.06);
    float presence = grass_saturate(5.0 - 4.0 * tuft.rank / (256.0 * kept)) * tuft.fade;
    float widening = presence * grass_saturate(50.0 * tuft.stature) / sqrt(kept);
    widening *= (1.0 + 0.9 * tuft.cut) * (1.0 + morph.y * (blade < far_blades ? 1.6 : -1.0));

    float gust = gust_at(a_root.xz);
    vec2 bend = outward * (droop * (0.4 + 1.2 * outer) + flutter) +
                downwind * (gust_bend * (0.25 + 0.75 * gust) + flutter);
    bend = bend * (1.0 - 0.68 * tuft.pressed) + 0.225 * tuft.lean;
    float angle = sqrt(dot(bend, bend) + 1e-12);
    vec2 way = bend / angle;
    angle = min(angle, 0.24) - 0.125 * dot(way, tuft.slope) * tuft.pressed;

    // A standing blade curves more toward its tip; a pressed one folds at its root.
    float first = angle * (0.25 + 0.55 * tuft.pressed);
    float step_angle = angle * (0.38 - 0.29 * tuft.pressed);
    float blade_length = grass_height * tuft.size * tuft.stature * presence * (0.58 + 0.42 * tall);
    vec3 joint = joint_at(a_corner.y, first, step_angle, blade_length, flower, morph);

    vec2 front = outward * (1.0 - 0.7 * tuft.pressed) + tuft.lean;
    front /= sqrt(dot(front, front) + 1e-12);
    vec2 side = vec2(front.y, -front.x);
    vec2 base = outward * grass_width * (0.06 + 0.26 * outer);
    vec2 level = base + way * joint.x + side * (0.5 * blade_width * widening * joint.z * a_corner.x);
    v_position = grass_to_world(a_root + vec3(level.x, joint.y - 0.02 + dot(base, tuft.slope), level.y));
    gl_Position = gw_project(v_position);

    float along = 0.25 * a_corner.y;
    float tilt = first + 3.0 * step_angle * along;
    vec3 tangent = vec3(way.x, 0.0, way.y) * grass_sin(tilt) + vec3(0.0, grass_cos(tilt), 0.0);
    vec3 face = normalize(cross(tangent, vec3(side.x, 0.0, side.y)) + vec3(0.0, 1e-4, 0.0));
    float reach = max(along, min(2.0 * along, flower)) * (0.65 + 0.35 * tall);
    float dryness = grass_saturate(tuft.tint / 255.0 + 0.5 * (outer - 0.5) + 0.25 * (along - 0.6));
    vec3 albedo = grass_albedo(tuft, reach, dryness) * (1.0 + 0.3 * gust * along * tuft.stature);
    float head = a_corner.y > 2.5 ? flower * (1.0 - morph.x) : 0.0;
    albedo = mix(albedo, mix(flower_color, vec3(0.85), step(0.7, facing)), head);
    float open = max(reach, 0.8 * max(tuft.pressed, 1.0 - tuft.stature));
    v_color = lit(grass_charred(albedo, tuft, along * outer), v_position, grass_rotate(grass_rotation, face), open, 0.25 * grass_height * max(tuft.pressed, 0.3));
    v_glow = grass_glow(tuft, facing) * (0.2 + 0.8 * tall);
    v_shape = vec3(a_corner.x, along, 0.14 * (1.0 - morph.x) * dot(side, grass_from_world(u_sun_direction).xz));
}
