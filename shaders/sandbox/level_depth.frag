// The level's depth, less the holes' openings and a texture's clear texels. Follows hole.glsl.
uniform bool u_is_prop, u_in_shaft;
in vec3 v_from_eye;

#ifdef CUTOUT
uniform sampler2D u_texture;
uniform float u_alpha_cutoff;
in vec2 v_uv;
#endif

void main()
{
#ifdef CUTOUT
    if (texture(u_texture, v_uv).a < u_alpha_cutoff) {
        discard;
    }
#endif
#ifndef SHADOW
    vec3 position = u_camera + v_from_eye;
    if (u_is_prop ? gw_hole_hides(position, u_in_shaft) : gw_hole_cuts(position)) {
        discard;
    }
#endif
}
