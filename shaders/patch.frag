// See patch.vert. A host with holes puts hole.glsl first and defines GW_HOLES. One that can say what
// a mirror would show defines GW_REFLECTION(position, direction).
//
// Patches overlap. Each works out the same picture from itself and its neighbours, as a sum of soft
// discs, and lays down only its share of it, so that the layers add up to one even coat.
in vec3 v_position;
in vec2 v_offset;
flat in vec3 v_normal;
flat in vec4 v_shares;
flat in uvec4 v_first_around;
flat in uvec4 v_last_around;
flat in vec2 v_spacing;
out vec4 o_color;

const float DISC_RADIUS = 1.2; // In spacings.

struct Coat {
    vec4 amounts;  // Oil, wet, charred and glow, each a mean over the patches that have it.
    vec4 presence; // Of each: about 1.5 inside, and 0.7 at the outline.
    float own;     // This patch's share.
};

float disc_weight(vec2 offset)
{
    float inside = max(1.0 - dot(offset, offset) / (DISC_RADIUS * DISC_RADIUS), 0.0);
    return inside * inside;
}

Coat coat_here()
{
    vec2 here = v_offset / v_spacing;
    float own = disc_weight(here);
    vec4 sums = own * v_shares;
    vec4 presence = own * min(40.0 * v_shares, 1.0);
    float claims = own * own * own + 1e-9;
    for (int i = 0; i < 8; i++) {
        int cell = i < 4 ? i : i + 1;
        uint word = i < 4 ? v_first_around[i & 3] : v_last_around[i & 3];
        vec4 shares = vec4(ivec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u)) / 255.0;
        float weight = word == 0u ? 0.0 : disc_weight(here - vec2(cell % 3 - 1, cell / 3 - 1));
        sums += weight * shares;
        presence += weight * min(40.0 * shares, 1.0);
        claims += weight * weight * weight;
    }
    return Coat(sums / max(presence, 1e-4), presence, own * own * own / claims);
}

vec4 over(vec4 top, vec4 under)
{
    return top + under * (1.0 - top.a);
}

vec3 reflection(vec3 direction)
{
#ifdef GW_REFLECTION
    return GW_REFLECTION(v_position, direction);
#else
    return gw_ambient(v_position, v_normal) * (2.2 - 1.1 * abs(direction.y));
#endif
}

// Black scales with glowing cracks between them, and grey ash once it is cold.
vec4 charcoal(Coat coat, vec2 at, float ragged, vec3 light)
{
    float grain = gw_fire_noise(9.0 * at + 3.0 * ragged);
    float blotches = gw_fire_noise(1.3 * at + 40.0);
    float inside = smoothstep(0.25, 1.0, coat.presence.z - 0.6 * ragged - 0.2 * grain);
    float cover = inside * smoothstep(0.0, 0.45, 1.9 * sqrt(coat.amounts.z) - 0.5 * ragged - 0.4 * blotches);
    float glow = coat.amounts.w * smoothstep(0.4, 1.3, coat.presence.w - 0.4 * ragged);
    float ash = smoothstep(0.55, 1.0, 0.5 * grain + 0.6 * blotches) * (1.0 - glow);
    vec3 albedo = vec3(0.005, 0.0046, 0.0046) * (0.6 + 0.8 * grain) + vec3(0.03, 0.029, 0.028) * ash;

    float cracks = 1.0 - smoothstep(0.0, 0.16, abs(gw_fire_noise(6.0 * at + grain) - 0.5));
    float draught = gw_fire_noise(1.7 * at + vec2(0.0, mod(0.4 * u_time, 256.0)));
    // It cools in islands, so that a few coals outlast the rest.
    float heat = clamp(1.7 * glow - 0.45 * blotches, 0.0, 1.0) * (0.15 + 0.85 * draught) * (0.15 + 0.85 * cracks);
    vec3 coals = gw_fire_color(0.55 * heat) * (1.6 * heat) * (0.3 + 0.7 * cover);
    return vec4(albedo * light, 1.0) * (0.988 * (1.0 - (1.0 - cover) * (1.0 - cover))) + vec4(coals, 0.0);
}

// Water darkens a surface, and mirrors the sky where that is flat enough to pool on.
// Oil is black, under a film whose colours shift with its thickness and the angle.
vec4 liquids(Coat coat, vec2 at, float ragged, vec3 light, float sunlight)
{
    // Each shrinks from its outline and breaks up as it dries.
    vec2 depth = coat.presence.xy * sqrt(coat.amounts.xy) - 0.35 - 0.62 * ragged;
    float oil = smoothstep(0.0, 0.07, depth.x);
    float water = smoothstep(0.1, 0.2, depth.y) * mix(0.12, 1.0, smoothstep(0.5, 0.9, v_normal.y));
    float damp = smoothstep(-0.3, 0.1, depth.y) * smoothstep(0.0, 0.3, coat.presence.y * coat.amounts.y);

    float drift = mod(0.5 * u_time, 256.0);
    vec2 ripple = vec2(gw_fire_noise(4.0 * at + drift), gw_fire_noise(4.0 * at.yx - drift + 90.0)) - 0.5;
    vec3 normal = normalize(v_normal + vec3(ripple.x, 0.0, ripple.y) * mix(0.05, 0.015, oil));
    vec3 to_eye = normalize(u_camera - v_position);
    float facing = clamp(dot(normal, to_eye), 0.0, 1.0);
    float fresnel = 0.2 + 0.8 * pow(1.0 - facing, 2.5); // Stronger than life, so that it reads from above.
    vec3 mirrored = reflect(-to_eye, normal);
    vec3 glint = u_sun_color * sunlight * pow(max(dot(mirrored, u_sun_direction), 0.0), 300.0);
    vec3 mirror = reflection(mirrored) * fresnel + 2.0 * glint;

    vec4 puddle = vec4(vec3(0.002, 0.016, 0.03) * light + mirror, 0.62 + 0.38 * fresnel);
    float swirl = gw_fire_noise(1.6 * at + 1.8 * gw_fire_noise(2.3 * at + 0.1 * drift));
    float thickness = 2.0 * swirl + 1.2 * facing + 0.5 * min(depth.x, 1.0);
    vec3 film = 0.5 + 0.5 * cos(6.2832 * (thickness + vec3(0.0, 0.33, 0.67)));
    float sheen = smoothstep(0.35, 0.85, gw_fire_noise(1.1 * at + 17.0 + swirl));
    vec3 slick = (vec3(0.005, 0.004, 0.003) + 0.014 * sheen * film) * light +
                 mirror * mix(vec3(0.1), 0.3 * film + 0.08, 0.85 * sheen);
    return over(vec4(slick, 0.97) * oil, over(puddle * water, vec4(0.0, 0.0, 0.0, 0.45 * damp)));
}

void main()
{
    Coat coat = coat_here();
    bool is_cut = false;
#ifdef GW_HOLES
    is_cut = gw_hole_cuts(v_position);
#endif
    if (coat.own < 0.004 || is_cut) {
        discard;
    }
    vec3 n = abs(v_normal);
    vec2 at = n.y > 0.6 ? v_position.xz : n.x > n.z ? v_position.zy : v_position.xy;
    float ragged = 0.7 * gw_fire_noise(1.9 * at) + 0.3 * gw_fire_noise(4.7 * at + 11.0);
    float sunlight = gw_sunlight(v_position, v_normal);
    vec3 light = u_sun_color * sunlight * max(dot(v_normal, u_sun_direction), 0.0) +
                 gw_ambient(v_position, v_normal);

    vec4 color = vec4(0.0);
    if (coat.presence.z + coat.presence.w > 0.0) {
        color = charcoal(coat, at, ragged, light);
    }
    if (coat.presence.x + coat.presence.y > 0.0) {
        color = over(liquids(coat, at, ragged, light, sunlight), color);
    }
    color = gw_output(color, v_position);
    float opacity = clamp(color.a, 0.001, 0.99);
    o_color = color * ((1.0 - pow(1.0 - opacity, coat.own)) / opacity);
}
