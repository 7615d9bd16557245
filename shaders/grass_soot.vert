// Optional: blackens the ground under burnt grass. Follows host.glsl and grass.glsl. Draw a quad,
// with a_corner.xy from -1 to 1, for each tuft whose `harm` is not 0. Blend it as a decal, with no
// depth writes.
layout(location = 0) in vec3 a_corner;
layout(location = 1) in vec3 a_root;
layout(location = 2) in uvec3 a_state;

out vec3 v_position;
out vec3 v_color;
out vec3 v_spot; // Across the quad, and how dark it is.

void main()
{
    Tuft tuft = grass_tuft(a_root, a_state);
    vec2 across = a_corner.xy * grass_width * (tuft.burnt > 0.0 ? 0.6 : 0.0);
    v_position = grass_to_world(a_root + vec3(across.x, 0.015 + dot(across, tuft.slope), across.y));
    v_spot = vec3(a_corner.xy, tuft.burnt * tuft.fade * (0.55 + 0.4 * tuft.rank / 255.0));
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 root = grass_to_world(a_root);
    vec3 sun = u_sun_color * max(u_sun_direction.y, 0.0) * gw_sunlight(root, up);
    float ash = pow((tuft.rank + 1.0) / 256.0, 4.0);
    v_color = (vec3(0.024, 0.018, 0.012) + vec3(0.05, 0.042, 0.032) * ash) * (sun + gw_ambient(root, up));
    gl_Position = gw_project(v_position);
}
