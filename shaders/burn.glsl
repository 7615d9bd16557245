// Char, embers and wetness, for the fragment shader of anything that can burn. It needs no other file.
//
//     albedo = gw_burn_albedo(albedo, local, burn);    before lighting
//     color += gw_burn_glow(local, burn, time);        after it
//
// `local` is the point in the thing's own frame, in metres, so that the pattern moves with it.
// `burn` is the thing's `charred`, `glow` and `wet`, from gw_world_draw_burn_states.

// Warped waves, from about 0 to 1, with one feature to a unit.
float gw_burn_noise(vec3 at)
{
    vec3 warped = 4.0 * at + 1.3 * sin(3.1 * at.yzx + 1.7) + 0.7 * sin(5.3 * at.zxy + 0.4);
    return 0.5 + 0.2 * dot(sin(warped), vec3(1.0));
}

// Char starts in blotches, which join up as `charred` nears 1.
float gw_burn_cover(vec3 local, float charred)
{
    float blotches = 0.7 * gw_burn_noise(1.3 * local) + 0.3 * gw_burn_noise(4.1 * local);
    return smoothstep(0.0, 0.3, 1.5 * sqrt(charred) - blotches - 0.12);
}

vec3 gw_burn_albedo(vec3 albedo, vec3 local, vec3 burn)
{
    float ash = smoothstep(0.3, 0.9, gw_burn_noise(2.1 * local) * gw_burn_noise(6.3 * local.zxy)) * (1.0 - burn.y);
    vec3 charcoal = vec3(0.014, 0.012, 0.012) + 0.04 * albedo + 0.05 * ash;
    return mix(albedo, charcoal, gw_burn_cover(local, burn.x)) * (1.0 - 0.45 * burn.z);
}

// Cracks in the char, which cool from orange through red.
vec3 gw_burn_glow(vec3 local, vec3 burn, float time)
{
    float cracks = 1.0 - smoothstep(0.0, 0.1, abs(gw_burn_noise(4.6 * local) - 0.5));
    float draught = gw_burn_noise(1.1 * local - vec3(0.0, 0.45 * time, 0.0));
    float heat = burn.y * gw_burn_cover(local, burn.x) * (0.12 + 0.88 * cracks) * (0.2 + draught);
    return vec3(2.6, 0.12 + 0.5 * heat, 0.02 * heat) * heat * heat;
}
