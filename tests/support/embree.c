#include "support/embree.h"

#include <string.h>

RTCDevice embree_device(void)
{
    return rtcNewDevice("threads=1");
}

RTCScene embree_scene(RTCDevice device, const test_mesh *mesh, enum RTCSceneFlags flags)
{
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, flags);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_MEDIUM);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    size_t corner_count = 3 * (size_t)mesh->count;
    memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   sizeof(gw_vec3), corner_count),
           mesh->corners, corner_count * sizeof(gw_vec3));
    uint32_t *indices = rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(uint32_t), mesh->count);
    for (uint32_t i = 0; i < corner_count; i++) {
        indices[i] = i;
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}
