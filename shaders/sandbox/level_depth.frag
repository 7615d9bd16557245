// The level's depth, less the holes' openings and a texture's clear texels. Follows hole.glsl.
uniform bool u_is_prop;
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
    if (!u_is_prop && gw_hole_cuts(u_camera + v_from_eye)) {
        discard;
    }
#endif
}
