/* Embree as a game would set it up: indexed triangles, medium quality, one thread.
 */
#ifndef TEST_SUPPORT_EMBREE_H
#define TEST_SUPPORT_EMBREE_H

#include "support/mesh.h"

#include <embree3/rtcore.h>

RTCDevice embree_device(void);
/* A game would pass RTC_SCENE_FLAG_NONE, as the benchmarks do; the oracle asks for robustness. */
RTCScene embree_scene(RTCDevice device, const test_mesh *mesh, enum RTCSceneFlags flags);

/* rtcIntersect1 on the segment. On a hit, `ray.tfar` is the fraction. */
static inline bool embree_cast(RTCScene scene, gw_vec3 from, gw_vec3 to, struct RTCRayHit *cast)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    cast->ray = (struct RTCRay){.org_x = from.x,
                                .org_y = from.y,
                                .org_z = from.z,
                                .dir_x = to.x - from.x,
                                .dir_y = to.y - from.y,
                                .dir_z = to.z - from.z,
                                .tfar = 1,
                                .mask = ~0u};
    cast->hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene, &context, cast);
    return cast->hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

#endif
