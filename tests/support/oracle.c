#include "support/oracle.h"

#include "support/embree.h"

#include <math.h>
#include <stdlib.h>

struct oracle {
    const test_mesh *mesh;
    RTCDevice device;
    RTCScene scene;
};

oracle *oracle_create(const test_mesh *mesh)
{
    oracle *truth = malloc(sizeof *truth);
    truth->mesh = mesh;
    truth->device = embree_device();
    truth->scene = embree_scene(truth->device, mesh, RTC_SCENE_FLAG_ROBUST);
    return truth;
}

void oracle_destroy(oracle *truth)
{
    rtcReleaseScene(truth->scene);
    rtcReleaseDevice(truth->device);
    free(truth);
}

float oracle_ray(const oracle *truth, gw_vec3 from, gw_vec3 to, uint32_t *triangle)
{
    struct RTCRayHit cast = {0};
    bool hit = embree_cast(truth->scene, from, to, &cast);
    if (triangle) {
        *triangle = cast.hit.primID;
    }
    return hit ? cast.ray.tfar : -1;
}

bool oracle_blocked(const oracle *truth, gw_vec3 from, gw_vec3 to)
{
    return oracle_ray(truth, from, to, NULL) >= 0;
}

typedef struct point {
    double x, y, z;
} point;

static point widen(gw_vec3 v)
{
    return (point){v.x, v.y, v.z};
}

static point minus(point a, point b)
{
    return (point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static point along(point a, point b, double t)
{
    return (point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
}

static double dot(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point cross(point a, point b)
{
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double point_to_segment(point p, point a, point b)
{
    point run = minus(b, a);
    double t = dot(run, run) > 0 ? dot(minus(p, a), run) / dot(run, run) : 0;
    point gap = minus(p, along(a, b, fmin(fmax(t, 0), 1)));
    return sqrt(dot(gap, gap));
}

static double segment_to_segment(point a, point b, point c, point d)
{
    double best = fmin(fmin(point_to_segment(a, c, d), point_to_segment(b, c, d)),
                       fmin(point_to_segment(c, a, b), point_to_segment(d, a, b)));
    point normal = cross(minus(b, a), minus(d, c));
    if (dot(normal, normal) > 0) {
        double t = dot(cross(minus(c, a), minus(d, c)), normal) / dot(normal, normal);
        best = fmin(best, point_to_segment(along(a, b, fmin(fmax(t, 0), 1)), c, d));
    }
    return best;
}

static bool over_face(point p, const point corner[3], point normal)
{
    for (int i = 0; i < 3; i++) {
        if (dot(cross(minus(corner[(i + 1) % 3], corner[i]), minus(p, corner[i])), normal) < 0) {
            return false;
        }
    }
    return true;
}

double exact_distance(gw_vec3 a, gw_vec3 b, const gw_vec3 corners[3])
{
    point from = widen(a);
    point to = widen(b);
    point corner[3] = {widen(corners[0]), widen(corners[1]), widen(corners[2])};
    point normal = cross(minus(corner[1], corner[0]), minus(corner[2], corner[0]));
    double length = sqrt(dot(normal, normal));
    if (length == 0) {
        return INFINITY;
    }
    double above_from = dot(minus(from, corner[0]), normal) / length;
    double above_to = dot(minus(to, corner[0]), normal) / length;
    if (above_from * above_to < 0 &&
        over_face(along(from, to, above_from / (above_from - above_to)), corner, normal)) {
        return 0;
    }
    double best = fmin(over_face(from, corner, normal) ? fabs(above_from) : INFINITY,
                       over_face(to, corner, normal) ? fabs(above_to) : INFINITY);
    for (int i = 0; i < 3; i++) {
        best = fmin(best, segment_to_segment(from, to, corner[i], corner[(i + 1) % 3]));
    }
    return best;
}

typedef struct distance_search {
    const test_mesh *mesh;
    gw_vec3 a, b;
    double slack; /* From the query's centre to the further end, and for rounding. */
    double best;
} distance_search;

static bool try_triangle(struct RTCPointQueryFunctionArguments *arguments)
{
    distance_search *search = arguments->userPtr;
    double distance =
        exact_distance(search->a, search->b, &search->mesh->corners[3 * arguments->primID]);
    if (distance >= search->best) {
        return false;
    }
    search->best = distance;
    arguments->query->radius = (float)(distance + search->slack);
    return true;
}

double oracle_distance(const oracle *truth, gw_vec3 a, gw_vec3 b, double limit)
{
    point middle = along(widen(a), widen(b), 0.5);
    point half = minus(middle, widen(a));
    distance_search search = {truth->mesh, a, b, sqrt(dot(half, half)) + 0.01, limit};
    struct RTCPointQuery query = {(float)middle.x, (float)middle.y, (float)middle.z, 0,
                                  (float)(limit + search.slack)};
    struct RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(truth->scene, &query, &context, try_triangle, &search);
    return search.best;
}
