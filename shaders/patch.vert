// Oil, water and char on a surface. Draw gw_fire_draw_patches as instances of 6 vertices, after the
// level, with no depth writes; blend ONE, ONE_MINUS_SRC_ALPHA. Follows fire.glsl and
// patch_instance.glsl.
layout(location = 6) in vec2 a_spacing;       // At byte 76.
layout(location = 7) in uvec4 a_first_around; // At byte 96.
layout(location = 8) in uvec4 a_last_around;  // At byte 112.

out vec3 v_position;
out vec2 v_offset; // From the patch, along its tangent and bitangent.
flat out vec3 v_normal;
flat out vec4 v_shares;
flat out uvec4 v_first_around;
flat out uvec4 v_last_around;
flat out vec2 v_spacing;

uvec4 or_else(uvec4 words, uvec4 fallbacks)
{
    return words | uvec4(equal(words, uvec4(0u))) * fallbacks;
}

void main()
{
    vec3 normal = a_normal_wet.xyz;
    vec3 tangent = a_tangent_charred.xyz;
    // A side with no wall or edge within its extent goes on, to overlap the neighbour there.
    vec4 extent = mix(a_extent + 0.012, 1.05 * a_spacing.xyxy, step(0.495, a_extent));
    v_offset = mix(-extent.zw, extent.xy, 0.5 + 0.5 * gw_fire_corner_of(gl_VertexID));
    v_position = a_position_oil.xyz + tangent * v_offset.x + cross(normal, tangent) * v_offset.y;
    v_normal = normal;
    v_shares = vec4(a_position_oil.w, a_normal_wet.w, a_tangent_charred.w, a_glow_steam.x);
    // Past a wall or an edge there is no neighbour, but the coat should run right up to it.
    uvec4 bytes = uvec4(255.0 * clamp(v_shares, 0.0, 1.0) + 0.5);
    uint own = bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
    uvec4 ends = uvec4(1.0 - step(0.495, a_extent)) * own;
    v_first_around = or_else(a_first_around, uvec4(ends.z | ends.w, ends.w, ends.x | ends.w, ends.z));
    v_last_around = or_else(a_last_around, uvec4(ends.x, ends.z | ends.y, ends.y, ends.x | ends.y));
    v_spacing = a_spacing;

    // Drawn a little nearer the eye, so that it survives on ground that is not quite flat.
    vec3 to_eye = normalize(u_camera - v_position);
    bool shows = dot(u_camera - a_position_oil.xyz, normal) > 0.0;
    gl_Position = shows ? gw_project(v_position + 0.06 * to_eye) : GW_FIRE_HIDDEN;
}
