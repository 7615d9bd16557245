// What the fire's shaders share. Put it after host.glsl in both stages of each. In the vertex
// stage of flame, scorch, ember and smoke, put fire_instance.glsl after it.

uint gw_fire_mix(uint bits)
{
    bits = (bits ^ (bits >> 16)) * 0x7FEB352Du;
    bits = (bits ^ (bits >> 15)) * 0x846CA68Bu;
    return bits ^ (bits >> 16);
}

// Four numbers from 0 to 1.
vec4 gw_fire_random(uint seed, int key)
{
    uint bits = gw_fire_mix(seed + uint(key) * 0x9E3779B9u);
    return vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0;
}

// Smooth noise from 0 to 1, with one feature to a unit. It repeats every 256.
float gw_fire_noise(vec2 at)
{
    vec2 cell = floor(at);
    vec2 blend = at - cell;
    blend = blend * blend * (3.0 - 2.0 * blend);
    uvec4 corner = uvec4(ivec4(cell, cell) + ivec4(0, 0, 1, 1)) & 255u;
    uvec4 bits = (corner.xzxz * 0x3504F333u) ^ (corner.yyww * 0xF1BBCDCBu + 0x68E31DA4u);
    vec4 value = vec4(ivec4(((bits ^ (bits >> 15)) * 0x2C1B3C6Du) >> 16)) / 65535.0;
    vec2 rows = mix(value.xz, value.yw, blend.x);
    return mix(rows.x, rows.y, blend.y);
}

// The light of soot at a heat from 0, a dull red, to 1, a pale yellow.
vec3 gw_fire_color(float heat)
{
    float squared = heat * heat;
    return vec3(0.22 + 1.9 * heat + 2.4 * squared, 0.008 + 0.12 * heat + 2.3 * squared * heat,
                0.001 + 0.01 * heat + 0.55 * squared * squared * heat);
}

// A place outside the picture, for a quad that is not to be drawn.
const vec4 GW_FIRE_HIDDEN = vec4(0.0, 0.0, 2.0, 1.0);

// The corner of a quad that a vertex is, where every six make two triangles. From -1 to 1.
vec2 gw_fire_corner_of(int vertex)
{
    return vec2((0x16 >> (vertex % 6)) & 1, (0x34 >> (vertex % 6)) & 1) * 2.0 - 1.0;
}

// Where a puff reads its noise, which turns as `age` grows.
vec2 gw_fire_billow(vec2 disc, vec4 chance, float age)
{
    float spin = 6.3 * chance.w + (chance.x - 0.5) * 2.0 * age;
    return mat2(cos(spin), sin(spin), -sin(spin), cos(spin)) * disc * 1.9 + 200.0 * chance.zw;
}

// The light in a pale puff.
vec3 gw_fire_puff_light(vec3 position)
{
    const vec3 up = vec3(0.0, 1.0, 0.0);
    return 1.2 * gw_ambient(position, up) + 0.35 * u_sun_color * gw_sunlight(position, up);
}
