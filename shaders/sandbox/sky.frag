// The sky, with streaks of cloud above and a sea of cloud below. Follows screen.vert.
uniform vec3 u_zenith;
uniform float u_stars;

in vec2 v_uv;
out vec4 o_color;

float billows(vec2 at)
{
    return dot(host_noise(at), vec4(0.52, 0.28, 0.14, 0.06));
}

float stars(vec3 ray)
{
    vec2 at = ray.xz / (1.0 + abs(ray.y)) * 190.0;
    float brightness = max(host_hash(floor(at)) - 0.985, 0.0) / 0.015;
    return brightness * brightness * (1.0 - smoothstep(0.0, 0.3, length(fract(at) - 0.5)));
}

void main()
{
    vec2 slope = (2.0 * v_uv - 1.0) / vec2(u_projection[0][0], u_projection[1][1]);
    vec3 ray = normalize(vec3(slope, -1.0) * mat3(u_view));
    vec3 horizon = host_horizon(ray);
    float height = abs(ray.y);

    vec2 at = ray.xz / (height + 0.14) * (ray.y > 0.0 ? vec2(0.06, 0.15) : vec2(0.26));
    at.x += u_time * 0.002;
    float cloud = billows(at);
    float sunward = clamp(0.45 + 6.0 * (cloud - billows(at + u_sun_direction.xz * 0.012)), 0.0, 1.0);

    vec3 above = mix(u_zenith, horizon, exp(-5.5 * height));
    float sun = max(dot(ray, u_sun_direction), 0.0);
    above += u_sun_color * (0.12 * pow(sun, 40.0) + 6.0 * smoothstep(0.9994, 0.9997, sun));
    above += u_stars * stars(ray) * smoothstep(0.1, 0.5, height);
    vec3 streak = mix(0.55 * (u_zenith + u_host_haze), 0.6 * (horizon + u_host_sun_haze), sunward);
    above = mix(above, streak, 0.75 * smoothstep(0.5, 0.7, cloud) * smoothstep(0.0, 0.12, height));

    vec3 trough = 0.8 * u_zenith + 0.16 * u_host_haze;
    vec3 crest = mix(0.5 * (u_zenith + u_host_haze), 0.4 * (horizon + u_host_sun_haze), sunward);
    vec3 below = mix(mix(trough, crest, smoothstep(0.36, 0.66, cloud)), horizon, exp(-9.0 * height));

    o_color = vec4(ray.y > 0.0 ? above : below, 1.0);
}
