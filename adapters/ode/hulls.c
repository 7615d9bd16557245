/* A set of hulls from the geoms of an ODE body, a hull each. */
#include "adapter.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#define SPHERE_POINTS 64u
#define RING_POINTS 16u
#define GOLDEN_ANGLE 2.39996323f

static uint32_t count_points(dGeomID geom)
{
    switch (dGeomGetClass(geom)) {
    case dBoxClass:
        return 8;
    case dSphereClass:
    case dCapsuleClass:
        return SPHERE_POINTS;
    case dCylinderClass:
        return 2 * RING_POINTS;
    case dTriMeshClass:
        return 3 * (uint32_t)dGeomTriMeshGetTriangleCount(geom);
    default:
        return 0;
    }
}

/* Points that lie evenly on a spiral from pole to pole. */
static gw_vec3 sphere_point(uint32_t index, dReal radius, dReal length)
{
    float z = 1.0f - 2.0f * (float)index / (SPHERE_POINTS - 1);
    float out = sqrtf(max_f(1.0f - z * z, 0.0f));
    float angle = GOLDEN_ANGLE * (float)index;
    gw_vec3 point = v3_scale(v3(out * gw_cos(angle), out * gw_sin(angle), z), (float)radius);
    point.z += (float)(z > 0.0f ? length : -length) / 2;
    return point;
}

/* In the geom's own frame, where round shapes lie along z. */
static gw_vec3 point_of(dGeomID geom, uint32_t index)
{
    dVector3 corners[3];
    dReal radius;
    dReal length;
    float angle = 2.0f * GW_PI * (float)index / RING_POINTS;
    switch (dGeomGetClass(geom)) {
    case dBoxClass:
        dGeomBoxGetLengths(geom, corners[0]);
        for (uint32_t axis = 0; axis < 3; axis++) {
            corners[0][axis] /= index >> axis & 1u ? 2 : -2;
        }
        return from_ode(corners[0]);
    case dSphereClass:
        return sphere_point(index, dGeomSphereGetRadius(geom), 0);
    case dCapsuleClass:
        dGeomCapsuleGetParams(geom, &radius, &length);
        return sphere_point(index, radius, length);
    case dCylinderClass:
        dGeomCylinderGetParams(geom, &radius, &length);
        return v3((float)radius * gw_cos(angle), (float)radius * gw_sin(angle),
                  (float)(index < RING_POINTS ? length : -length) / 2);
    default:
        dGeomTriMeshGetTriangle(geom, (int)(index / 3), &corners[0], &corners[1], &corners[2]);
        const dReal *world = corners[index % 3];
        dVector3 local;
        dGeomGetPosRelPoint(geom, world[0], world[1], world[2], local);
        return from_ode(local);
    }
}

static void list_points(dGeomID geom, uint32_t count, gw_vec3 *points)
{
    dQuaternion q;
    dGeomGetOffsetQuaternion(geom, q);
    gw_pose offset = {from_ode(dGeomGetOffsetPosition(geom)),
                      {(float)q[1], (float)q[2], (float)q[3], (float)q[0]}};
    for (uint32_t i = 0; i < count; i++) {
        points[i] = pose_to_world(&offset, point_of(geom, i));
    }
}

gw_result gw_ode_create_hulls(dBodyID body, const gw_allocator *allocator, gw_hulls **hulls,
                              gw_error *error)
{
    GW_REQUIRE(body);
    gw_allocator memory;
    GW_TRY(gw_allocator_read(allocator, &memory, error));
    uint32_t sizes[GW_MAX_HULLS];
    uint32_t count = 0;
    uint32_t total = 0;
    for (dGeomID geom = dBodyGetFirstGeom(body); geom; geom = dBodyGetNextGeom(geom)) {
        uint32_t size = count_points(geom);
        if (!size) {
            return gw_fail(error, GW_ERROR_INVALID, "body",
                           "has a geom that is no box, sphere, capsule, cylinder or mesh; give its "
                           "points to gw_hulls_create");
        }
        if (count == GW_MAX_HULLS || size > GW_MAX_HULL_INPUT - total) {
            return gw_fail(error, GW_ERROR_LIMIT, "body", "has more than %u geoms or %u corners",
                           GW_MAX_HULLS, GW_MAX_HULL_INPUT);
        }
        sizes[count++] = size;
        total += size;
    }
    if (!count) {
        return gw_fail(error, GW_ERROR_INVALID, "body", "has no geom; attach its geoms first");
    }
    gw_vec3 *points = gw_allocate(&memory, total, sizeof *points);
    if (!points) {
        return gw_fail_memory(error);
    }
    gw_vec3 *next = points;
    for (dGeomID geom = dBodyGetFirstGeom(body); geom; geom = dBodyGetNextGeom(geom)) {
        list_points(geom, count_points(geom), next);
        next += count_points(geom);
    }
    gw_result result = gw_hulls_create(points, total, sizes, count, allocator, hulls, error);
    gw_release(&memory, points);
    return result;
}
