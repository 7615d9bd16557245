// What the grass shaders share. Put it after host.glsl, in both stages.
//
// Draw a level's mesh from gw_grass_get_mesh once for each gw_tuft:
//   location 0  vec3  a_corner  a vertex    side, row, blade
//   location 1  vec3  a_root    an instance gw_tuft.root
//   location 2  uvec3 a_state   an instance gw_tuft.look, .press and .harm, as integers
//
// From the lowest bit, those words are
//   look   size 8 | tint 8 | rank 8 | slope along x 4 | slope along z 4
//   press  stamp 16 | lean x 8 | lean z 8
//   harm   stamp 29 | kind 3 (1 cut, 2 burnt, 3 taken, 4 cleared)
// A stamp counts 64ths of a second. src/grass/state.h is the twin of this file.

uniform vec4 u_grass[28]; // From gw_grass_draw_uniforms. Angles and phases are in turns.

#define grass_clock u_grass[0]  // Stamp: low 16 bits, high 16 bits, fraction.
#define grass_spring u_grass[1] // Delay, rate, turns, ratio.
#define grass_rates u_grass[2]  // Char rate, regrow delay, regrow rate, stubble.
#define grass_eye u_grass[3]    // w is 0 where there is no view.
#define grass_origin u_grass[4].xy
#define grass_lod_distance u_grass[4].z
#define grass_draw_distance u_grass[4].w
#define grass_height u_grass[5].x
#define grass_width u_grass[5].y
#define grass_sway u_grass[5].z
#define grass_root_color u_grass[12].rgb
#define grass_tip_color u_grass[13].rgb
#define grass_dry_color u_grass[14].rgb
// Where the field's own coordinates lie in the world. All other places here are in the field's.
#define grass_position vec3(u_grass[0].w, u_grass[16].w, u_grass[17].w)
#define grass_rotation u_grass[19]

const float GRASS_TURN = 6.28318531;

struct Tuft {
    float size;       // Its share of the field's height.
    float tint, rank; // 0 to 255.
    vec2 slope;
    vec2 lean; // In x and z; of length 1 when it lies flat.
    float pressed, cut, burnt;
    float stature; // The share of its height that harm leaves.
    float heat;    // From 1 as it burns to 0 when it is cold.
    float range;   // From the eye.
    float fade;    // 0 at the draw distance.
};

float grass_saturate(float x)
{
    return clamp(x, 0.0, 1.0);
}

vec3 grass_rotate(vec4 rotation, vec3 v)
{
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

vec3 grass_to_world(vec3 point)
{
    return grass_position + grass_rotate(grass_rotation, point);
}

// A direction of the world, in the field's coordinates.
vec3 grass_from_world(vec3 direction)
{
    return grass_rotate(vec4(-grass_rotation.xyz, grass_rotation.w), direction);
}

// A GPU's sine is poor for large angles.
float grass_sin(float turns)
{
    return sin(GRASS_TURN * (turns - floor(turns + 0.5)));
}

float grass_cos(float turns)
{
    return grass_sin(turns + 0.25);
}

float grass_bits(uint word, uint shift, uint mask)
{
    return float(int((word >> shift) & mask));
}

// In seconds.
float grass_age(uint word, uint mask)
{
    uint now = uint(grass_clock.y) << 16 | uint(grass_clock.x);
    return (grass_bits(now + 64u - word, 0u, mask) + grass_clock.z) / 64.0 - 1.0;
}

// A damped spring let go from 1, eased so that it is exactly at rest when `share` is 1.
float grass_spring_at(float share)
{
    float envelope = pow(1.0 - share * (7.0 / 64.0), 64.0);
    float turns = share * grass_spring.z;
    float fourth = share * share * share * share;
    return envelope * (grass_cos(turns) + grass_spring.w * grass_sin(turns)) * (1.0 - fourth * fourth);
}

Tuft grass_tuft(vec3 root, uvec3 state)
{
    Tuft tuft;
    tuft.size = grass_bits(state.x, 0u, 255u) / 255.0;
    tuft.tint = grass_bits(state.x, 8u, 255u);
    tuft.rank = grass_bits(state.x, 16u, 255u);
    tuft.slope = vec2(grass_bits(state.x, 24u, 15u), grass_bits(state.x, 28u, 15u)) / 7.0 - 1.0;
    tuft.range = distance(root, grass_eye.xyz) * grass_eye.w;
    tuft.fade = grass_saturate(5.0 - 5.0 * tuft.range / grass_draw_distance);

    tuft.lean = vec2(0.0);
    if (state.y != 0u) {
        float share = grass_saturate((grass_age(state.y, 0xFFFFu) - grass_spring.x) * grass_spring.y);
        vec2 stored = vec2(grass_bits(state.y, 16u, 255u), grass_bits(state.y, 24u, 255u)) - 128.0;
        tuft.lean = stored * (grass_spring_at(share) / 127.0);
    }
    tuft.pressed = min(length(tuft.lean), 1.0);

    uint kind = state.z >> 29;
    float age = grass_age(state.z, 0x1FFFFFFFu);
    float left = kind == 4u ? 1.0 : 1.0 - grass_saturate((age - grass_rates.y) * grass_rates.z);
    float charring = age * grass_rates.x;
    tuft.cut = kind == 1u ? left : 0.0;
    tuft.burnt = kind == 2u ? left * grass_saturate(charring) : 0.0;
    // A few tufts smoulder long after the rest.
    float cooling = 1.8 + 12.0 * pow((tuft.rank + 1.0) / 256.0, 8.0);
    tuft.heat = kind == 2u ? grass_saturate(4.0 * charring) * grass_saturate(1.0 - charring / cooling) : 0.0;
    float gone = kind == 3u || kind == 4u ? left : 0.0;
    tuft.stature = 1.0 - (tuft.cut * (1.0 - grass_rates.w) + tuft.burnt * 0.68 + gone);
    return tuft;
}

// `along` runs from 0 at the root to 1 at the tip, and `dryness` from 0 to 1.
vec3 grass_albedo(Tuft tuft, float along, float dryness)
{
    vec3 tip = mix(grass_tip_color, grass_dry_color, dryness * dryness);
    // Flattened grass shows its pale stems, and stubble its cut ends.
    vec3 straw = mix(tip, grass_dry_color, 0.6) * 1.15 + 0.04;
    float bared = max(0.85 * tuft.pressed, 0.6 * tuft.cut);
    return mix(mix(grass_root_color, tip, along), straw * (0.55 + 0.45 * along), bared);
}

vec3 grass_charred(vec3 albedo, Tuft tuft, float along)
{
    vec3 scorched = mix(albedo, vec3(0.16, 0.08, 0.02), grass_saturate(3.0 * tuft.burnt));
    vec3 ash = vec3(0.028, 0.025, 0.021) + vec3(0.2, 0.19, 0.17) * along * along;
    return mix(scorched, ash, tuft.burnt * tuft.burnt);
}

// Burning tips.
vec3 grass_glow(Tuft tuft, float seed)
{
    float flicker = 0.7 + 0.3 * grass_sin(7.0 * seed + 1.7 * u_time);
    float heat = tuft.heat * flicker;
    return (vec3(7.0, 0.7, 0.03) + vec3(0.0, 2.4, 0.2) * heat * heat) * heat * heat;
}
