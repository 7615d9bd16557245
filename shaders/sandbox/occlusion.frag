// How open each pixel is to the sky, from the depth around it. Writes that and the pixel's
// distance, for occlusion_blur.frag. Follows screen.vert.
const int TAPS = 10;
const float RADIUS = 1.1; // In metres.

out vec4 o_color;
in vec2 v_uv;

vec2 size, focal;

vec3 seen_at(vec2 pixel)
{
    pixel = clamp(floor(pixel), vec2(0.0), size - 1.0);
    float far = host_distance(texelFetch(u_host_depth, ivec2(pixel), 0).r);
    return vec3((2.0 * (pixel + 0.5) / size - 1.0) / focal, -1.0) * far;
}

// The surface's slope, taken on the side that does not cross a silhouette.
vec3 slope(vec3 here, vec2 pixel, vec2 stride)
{
    vec3 ahead = seen_at(pixel + stride) - here, behind = here - seen_at(pixel - stride);
    bool take_ahead = ahead.z * ahead.z < behind.z * behind.z ? ahead != vec3(0) : behind == vec3(0);
    return take_ahead ? ahead : behind;
}

void main()
{
    size = vec2(textureSize(u_host_depth, 0));
    focal = vec2(u_projection[0][0], u_projection[1][1]);
    vec2 pixel = v_uv * size - 0.25;
    vec3 here = seen_at(pixel);
    vec3 normal = cross(slope(here, pixel, vec2(1, 0)), slope(here, pixel, vec2(0, 1)));
    normal /= length(normal) + 1e-20;

    // Each pixel of a 3 by 3 block turns the spiral differently; the blur joins them.
    ivec2 block = ivec2(gl_FragCoord.xy) % 3;
    float turn = (float(block.x * 3 + block.y) + 0.5) / 9.0;
    vec2 arm = vec2(cos(25.13 * turn), sin(25.13 * turn));
    float reach = size.y * min(0.5 * RADIUS * focal.y / -here.z, 0.12);
    float blocked = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec3 to = seen_at(pixel + arm * (1.5 + reach * (float(i) + turn) / float(TAPS))) - here;
        float far = length(to) + 1e-4;
        blocked += max(dot(to, normal) / far - 0.12, 0.0) * (1.0 - smoothstep(RADIUS, 2.0 * RADIUS, far));
        arm = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * arm;
    }
    o_color = vec4(max(1.0 - 2.3 * blocked / float(TAPS), 0.3), min(-here.z, 60000.0), 0.0, 1.0);
}
