// The level's depth, less the holes' openings. Follows hole.glsl.
in vec3 v_from_eye;

void main()
{
    if (gw_hole_cuts(u_camera + v_from_eye)) {
        discard;
    }
}
