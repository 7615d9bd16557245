// Lights a solid and draws its finish. The numbers are shapes.h's solid_finish. Follows hole.glsl
// and burn.glsl.
const uint CRATE = 1u, HOUSE = 2u, BARREL = 3u, STRIPED = 4u, BULLSEYE = 5u, TILED = 6u;
const vec3 CREAM = vec3(0.8, 0.72, 0.58);
const vec3 TIMBER = vec3(0.1, 0.055, 0.035);

in vec3 v_position;
in vec3 v_normal;
in vec3 v_local;
in vec3 v_local_normal;
flat in vec3 v_size;
flat in vec4 v_color;
flat in uint v_finish, v_in_shaft;
flat in vec3 v_burn;
out vec4 o_color;

float pixel; // In metres.

float below(float value, float limit)
{
    return clamp(0.5 + (limit - value) / pixel, 0.0, 1.0);
}

// Boards `width` wide: each a shade of its own, with a dark seam between.
float boards(float at, float width)
{
    float seam = below((0.5 - abs(fract(at / width) - 0.5)) * width, 0.035 * width);
    return (0.85 + 0.3 * host_hash(vec2(floor(at / width), 3.0))) * (1.0 - 0.5 * seam);
}

// On the face of a box that reaches `reach` from its middle.
vec3 crate(vec2 at, vec2 reach)
{
    float batten = min(0.3 * min(reach.x, reach.y), 0.14);
    vec2 to_edge = reach - abs(at);
    float to_frame = min(to_edge.x, to_edge.y) - batten;
    float to_brace = abs(dot(at, normalize(vec2(reach.y, -reach.x)))) - 0.45 * batten;
    float to_batten = min(to_frame, to_brace);
    float panel = 0.72 * boards(at.y, 1.45 * batten) * (0.5 + 0.5 * smoothstep(0.0, 0.5 * batten, to_batten));
    float shade = mix(panel, 1.1 - 0.45 * below(abs(to_frame), 0.06 * batten), below(to_batten, 0.0));
    return mix(v_color.rgb * shade, vec3(0.09, 0.09, 0.11), below(max(to_edge.x, to_edge.y), 1.1 * batten));
}

// Half-timbered bays with a window in each, some of them lit.
vec3 house(vec2 at, vec2 reach, out vec3 lamplight)
{
    vec2 bay = 2.0 * reach / max(round(2.0 * reach / vec2(0.85, 1.1)), 1.0);
    vec2 grid = (at + reach) / bay;
    vec2 within = abs(fract(grid) - 0.5) * bay;
    vec2 to_beam = 0.5 * bay - within;
    vec2 outside = within - bay * vec2(0.17, 0.2);
    float to_window = max(outside.x, outside.y);
    float pane = below(to_window, 0.0) * (1.0 - below(min(within.x, within.y), 0.012));
    float timber = max(below(min(to_beam.x, to_beam.y), 0.045), below(to_window, 0.035));
    float lit = step(0.25, host_hash(floor(grid) + floor(v_size.xz * 37.0 + v_color.rg * 91.0)));
    lamplight = pane * mix(vec3(0.02, 0.03, 0.06), vec3(3.2, 1.5, 0.35), lit);
    return mix(v_color.rgb, TIMBER, timber);
}

vec3 barrel()
{
    float radius = 0.5 * v_size.x;
    bool lid = abs(v_local_normal.y) > 0.7;
    float across = lid ? v_local.x : atan(v_local.z, v_local.x + 1e-6) * radius;
    float hoop = lid ? below(0.87 * radius, length(v_local.xz))
                     : below(abs(abs(v_local.y) - 0.3 * v_size.y), 0.045 * v_size.y);
    return mix(v_color.rgb * boards(across, 0.3927 * radius), vec3(0.08, 0.08, 0.1), hoop);
}

vec3 bands(float at, float period)
{
    return mix(v_color.rgb, CREAM, below(0.25 * period, abs(fract(at / period + 0.5) - 0.5) * period));
}

void main()
{
    pixel = 0.7 * length(fwidth(v_local)) + 1e-5;
    vec3 n = abs(v_local_normal);
    bool is_top = n.y > max(n.x, n.z);
    vec2 at = is_top ? v_local.xz : n.x > n.z ? v_local.zy : v_local.xy;
    vec2 reach = 0.5 * (is_top ? v_size.xz : n.x > n.z ? v_size.zy : v_size.xy);

    vec3 albedo = v_color.rgb;
    vec3 lamplight = vec3(0.0);
    if (v_finish == CRATE) {
        albedo = crate(at, reach);
    } else if (v_finish == HOUSE && !is_top) {
        albedo = house(at, reach, lamplight);
    } else if (v_finish == BARREL) {
        albedo = barrel();
    } else if (v_finish == STRIPED) {
        albedo = bands(v_local.y, 0.45 * v_size.y);
    } else if (v_finish == BULLSEYE) {
        albedo = is_top ? bands(length(v_local.xz), 0.22 * v_size.x) : TIMBER;
    } else if (v_finish == TILED) {
        albedo *= boards(v_local.y, 0.14) * (1.15 - 0.3 * fract(v_local.y / 0.14));
    }

    if (v_burn != vec3(0.0)) {
        albedo = gw_burn_albedo(albedo, v_local, v_burn);
        lamplight = lamplight * (1.0 - v_burn.x) + gw_burn_glow(v_local, v_burn, u_time);
    }

    vec3 normal = normalize(v_normal);
    float rim = 1.0 - abs(dot(normal, normalize(u_camera - v_position)));
    vec3 light = host_light(v_position, normal, normal) + 0.9 * rim * rim * rim * u_host_haze;
    // A fill from above the eye keeps things round where there is no sun.
    vec3 fill = normalize(normalize(u_camera - v_position) + vec3(0.0, 0.9, 0.0));
    light += 1.1 * u_host_bounce * max(dot(normal, fill), 0.0);
    // The grid of light has no direction, but it is brighter on the side that a light is on.
    light -= 0.7 * min(host_glow(v_position, normal), host_glow(v_position, -normal));
    vec3 color = albedo * (light + v_color.a) + lamplight;
    o_color = gw_output(vec4(color * gw_hole_light(v_position), 1.0), v_position);
    if (gw_hole_hides(v_position, v_in_shaft != 0u)) {
        discard;
    }
}
