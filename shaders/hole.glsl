// The holes' cut-out, for the fragment shader of any ground. Put it after host.glsl, then:
//
//     if (gw_hole_cuts(position)) discard;       ground, and whatever lies flat on it
//     color = gw_hole_lip(position, color);      ground, once it is lit
//     color *= gw_hole_light(position);          things that may fall in
//     if (gw_hole_hides(position, in_shaft)) discard;   those too, in a level with storeys
//
// Uniforms: upload the array from gw_hole_draw_cutouts as it is, and its count, 16 at most.
uniform int u_hole_count;
uniform vec4 u_holes[32]; // Position and radius; then slope in x and z, band and depth.
uniform vec4 u_hole_colors[16]; // Optional: of each rim, in rgb. Black stands for GW_HOLE_GLOW.

// The ground overhangs the shaft by this share of the radius, which hides the seam between them.
const float GW_HOLE_OVERHANG = 0.015;
const vec3 GW_HOLE_GLOW = vec3(0.62, 0.10, 1.0);

// A point as hole `i` sees it: x and z from its centre, and y above the ground's mean plane.
vec3 gw_hole_local(int i, vec3 position)
{
    vec3 local = position - u_holes[2 * i].xyz;
    local.y -= dot(local.xz, u_holes[2 * i + 1].xy);
    return local;
}

vec3 gw_hole_color(int i)
{
    return u_hole_colors[i].rgb == vec3(0.0) ? GW_HOLE_GLOW : u_hole_colors[i].rgb;
}

// How far outside the nearest opening the ray from `position` along `toward` comes up through the
// ground, in metres: negative where it leaves by an opening. `slack` allows for uneven ground.
float gw_hole_miss(vec3 position, vec3 toward, float slack)
{
    float miss = 1000.0;
    for (int i = 0; i < u_hole_count; i++) {
        vec3 local = gw_hole_local(i, position);
        vec4 ground = u_holes[2 * i + 1];
        float climb = toward.y - dot(toward.xz, ground.xy);
        if (climb > 0.0 && local.y < ground.z && local.y > -ground.w - 2.0 * ground.z) {
            vec2 exit = local.xz - toward.xz * (local.y / climb);
            miss = min(miss, length(exit) - u_holes[2 * i].w - slack * ground.z / climb);
        }
    }
    return miss;
}

// Whether the eye would see a point that is under the ground of hole `i` through an opening.
bool gw_hole_shows(int i, vec3 position, float slack)
{
    return gw_hole_local(i, u_camera).y > 0.0 &&
           gw_hole_miss(position, normalize(u_camera - position), slack) <= 0.0;
}

bool gw_hole_cuts(vec3 position)
{
    for (int i = 0; i < u_hole_count; i++) {
        vec3 local = gw_hole_local(i, position);
        float band = u_holes[2 * i + 1].z;
        float radius = u_holes[2 * i].w * (local.y > -band ? 1.0 - GW_HOLE_OVERHANG : 1.0);
        // Lower down, it cuts only what would be seen in the shaft, so the storey below stays whole.
        if (dot(local.xz, local.xz) < radius * radius && local.y < band &&
            (local.y > -band || gw_hole_shows(i, position, 1.0))) {
            return true;
        }
    }
    return false;
}

// Darkens the ground toward the edge of an opening, and draws a glowing line along it.
vec3 gw_hole_lip(vec3 position, vec3 color)
{
    float nearest = 4.0; // In widths of the line.
    vec3 glow = GW_HOLE_GLOW;
    for (int i = 0; i < u_hole_count; i++) {
        vec3 local = gw_hole_local(i, position);
        float radius = u_holes[2 * i].w;
        float outside = length(local.xz) - radius * (1.0 - GW_HOLE_OVERHANG);
        float widths = outside / (0.035 + 0.02 * radius);
        if (abs(local.y) < u_holes[2 * i + 1].z + 0.25 * outside && widths < nearest) {
            nearest = widths;
            glow = gw_hole_color(i);
        }
    }
    float stain = 1.0 - smoothstep(1.0, 4.0, nearest);
    float line = 1.0 - smoothstep(0.6, 1.0, nearest);
    vec3 stained = mix(color, 0.12 * color + 0.05 * glow, stain * stain);
    return mix(stained, 2.4 * glow, line);
}

// The share of light that is left `sunk` of the way down a shaft.
float gw_hole_gloom(float sunk)
{
    float left = clamp(1.0 - sunk, 0.0, 1.0);
    return left * left;
}

// 1, except inside a shaft, at the bottom of which it is 0.
float gw_hole_light(vec3 position)
{
    float light = 1.0;
    for (int i = 0; i < u_hole_count; i++) {
        vec3 local = gw_hole_local(i, position);
        if (length(local.xz) < 1.05 * u_holes[2 * i].w && local.y < 0.0 &&
            gw_hole_shows(i, position, 1.0)) {
            light = min(light, gw_hole_gloom(-local.y / u_holes[2 * i + 1].w));
        }
    }
    return light;
}

// A shaft shares its place with the storey below. What is in it shows only through an opening, and
// what is on that storey shows only otherwise.
bool gw_hole_hides(vec3 position, bool in_shaft)
{
    for (int i = 0; i < u_hole_count; i++) {
        vec3 local = gw_hole_local(i, position);
        if (local.y < -u_holes[2 * i + 1].z && length(local.xz) < u_holes[2 * i].w + 0.3) {
            return gw_hole_shows(i, position, in_shaft ? 1.0 : 0.0) != in_shaft;
        }
    }
    return false;
}
