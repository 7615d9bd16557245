// Beds of earth that fade into the dark. See shaft.vert. Follows hole.glsl.
in vec3 v_from_eye;
in vec3 v_normal;
in float v_sunk;

out vec4 o_color;

// Where holes overlap, the wall of each is gone inside the others.
bool is_in_open_air(vec3 position)
{
    for (int i = 0; i < u_hole_count; i++) {
        vec3 local = gw_hole_local(i, position);
        vec4 ground = u_holes[2 * i + 1];
        if (length(local.xz) < 0.99 * u_holes[2 * i].w && local.y < ground.z &&
            local.y > -ground.w - ground.z) {
            return true;
        }
    }
    return false;
}

// That of the hole whose wall is nearest.
vec3 rim_color(vec3 position)
{
    int nearest = 0;
    float least = 1000.0;
    for (int i = 0; i < u_hole_count; i++) {
        float gap = abs(length(gw_hole_local(i, position).xz) - u_holes[2 * i].w);
        nearest = gap < least ? i : nearest;
        least = min(least, gap);
    }
    return gw_hole_color(nearest);
}

// The beds belong to the world, so they slide past as the hole moves.
vec3 earth(vec3 position)
{
    float sway = 0.05 * sin(1.9 * position.x + 1.3 * position.z) +
                 0.025 * sin(4.7 * position.z - 3.1 * position.x);
    float height = 7.0 * (position.y + sway);
    float bed = floor(height);
    float kind = fract(0.618 * bed);
    vec3 color = mix(vec3(0.16, 0.085, 0.06), vec3(0.42, 0.27, 0.17), kind);
    return color * mix(0.55, 1.0, smoothstep(0.0, 0.3, height - bed));
}

void main()
{
    vec3 position = u_camera + v_from_eye;
    bool is_wall = v_sunk < 0.999;
    // A shaft is seen only through an opening: it does not hang from the ceiling below.
    if (gw_hole_miss(position, normalize(-v_from_eye), 1.0) > 0.0 ||
        (is_wall && is_in_open_air(position))) {
        discard;
    }
    vec3 normal = normalize(v_normal);
    float sun = max(dot(normal, u_sun_direction), 0.0) *
                (1.0 - smoothstep(-0.25, 0.1, gw_hole_miss(position, u_sun_direction, 0.0)));
    vec3 light = 0.4 * sun * u_sun_color + u_ambient_color + 0.9 * exp(-7.0 * v_sunk) * rim_color(position);
    o_color = gw_output(vec4(earth(position) * light * gw_hole_gloom(v_sunk), 1.0), position);
}
