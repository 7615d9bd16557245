/*
 * A ray from inside a solid leaves through one more back face than it enters front faces, however
 * solids overlap. Faces that coincide make single rays miscount, so most rays decide. One ray that
 * meets nothing at all proves that the place is open.
 */
#include "solids.h"

#include <Recast.h>
#include <cmath>

namespace groundwork
{
namespace
{

constexpr int level_rays = 12;
constexpr int max_crossings = 32;

struct crossings {
    int count;
    int winding; /* Back faces less front faces. */
};

crossings cross_level(const gw_level *level, gw_vec3 from, gw_vec3 direction, float length)
{
    crossings found = {0, 0};
    gw_vec3 to;
    rcVmad(&to.x, &from.x, &direction.x, length);
    for (float *axis = &to.x; axis < &to.x + 3; axis++) {
        *axis = rcClamp(*axis, -GW_MAX_COORDINATE, GW_MAX_COORDINATE);
    }
    gw_hit hit;
    gw_triangle face;
    while (found.count < max_crossings &&
           gw_level_raycast(level, from, to, &hit, nullptr) == GW_OK && hit.hit &&
           gw_level_get_triangle(level, hit.triangle, &face, nullptr) == GW_OK) {
        float ab[3], ac[3], normal[3];
        rcVsub(ab, &face.b.x, &face.a.x);
        rcVsub(ac, &face.c.x, &face.a.x);
        rcVcross(normal, ab, ac);
        found.winding += rcVdot(normal, &direction.x) > 0 ? 1 : -1;
        found.count++;
        rcVmad(&from.x, &hit.position.x, &direction.x, 0.01f);
    }
    return found;
}

} // namespace

bool lies_in_solid(const gw_level *level, const std::vector<gw_vec3> &points)
{
    gw_level_info info;
    gw_level_get_info(level, &info, nullptr);
    float length = rcVdist(&info.bounds.min.x, &info.bounds.max.x) + 1;
    size_t inside = 0;
    for (const gw_vec3 &point : points) {
        for (int ray = 0; ray <= level_rays; ray++) {
            float angle = (static_cast<float>(ray) + 0.37f) * 2 * RC_PI / level_rays;
            gw_vec3 direction =
                ray ? gw_vec3{std::cos(angle), 0, std::sin(angle)} : gw_vec3{0, 1, 0};
            crossings found = cross_level(level, point, direction, length);
            if (found.count == 0) {
                return false;
            }
            inside += found.winding > 0;
        }
    }
    return 3 * inside > 2 * points.size() * (level_rays + 1);
}

/* A ray would report only one of a block's underside and the ground that it lies on. */
bool floor_faces_up(const gw_level *level, gw_vec3 point, float depth)
{
    gw_triangle t;
    for (uint32_t i = 0; gw_level_get_triangle(level, i, &t, nullptr) == GW_OK; i++) {
        auto weight = [&](gw_vec3 from, gw_vec3 to) {
            return (to.z - from.z) * (point.x - from.x) - (to.x - from.x) * (point.z - from.z);
        };
        float a = weight(t.b, t.c);
        float b = weight(t.c, t.a);
        float c = weight(t.a, t.b);
        if (a >= 0 && b >= 0 && c >= 0 && a + b + c > 0) {
            float below = point.y - (a * t.a.y + b * t.b.y + c * t.c.y) / (a + b + c);
            if (below >= 0 && below <= depth) {
                return true;
            }
        }
    }
    return false;
}

} // namespace groundwork
