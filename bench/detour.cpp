#include "detour.h"

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <memory>
#include <numeric>
#include <vector>

struct detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

namespace
{

/* The settings of Recast's sample, for an agent of radius 0.5 m and height 2 m, with 0.4 m steps.
 */
constexpr float cell_size = 0.3f;
constexpr float cell_height = 0.2f;
constexpr int height_cells = 10;
constexpr int climb_cells = 2;
constexpr int radius_cells = 2;

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

bool bake(const test_mesh &level, rcPolyMesh &polygons, rcPolyMeshDetail &detail)
{
    const float *corners = &level.corners->x;
    int count = static_cast<int>(level.count);
    float min[3], max[3];
    int width, depth;
    rcCalcBounds(corners, count * 3, min, max);
    rcCalcGridSize(min, max, cell_size, &width, &depth);
    if (width > 2000 || depth > 2000) {
        return false;
    }
    rcContext context(false);
    std::vector<int> indices(level.count * 3);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(level.count);
    for (int winding = 0; winding < 2; winding++) {
        rcMarkWalkableTriangles(&context, 45, corners, count * 3, indices.data(), count,
                                areas.data());
        for (size_t first = 0; first < indices.size(); first += 3) {
            std::swap(indices[first], indices[first + 1]);
        }
    }

    owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    if (!rcCreateHeightfield(&context, *solid, width, depth, min, max, cell_size, cell_height) ||
        !rcRasterizeTriangles(&context, corners, areas.data(), count, *solid, climb_cells)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb_cells, *solid);
    rcFilterLedgeSpans(&context, height_cells, climb_cells, *solid);
    rcFilterWalkableLowHeightSpans(&context, height_cells, *solid);
    return rcBuildCompactHeightfield(&context, height_cells, climb_cells, *solid, *open) &&
           rcErodeWalkableArea(&context, radius_cells, *open) &&
           rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 64, 400) &&
           rcBuildContours(&context, *open, 1.3f, 40, *contours) &&
           rcBuildPolyMesh(&context, *contours, 6, polygons) &&
           rcBuildPolyMeshDetail(&context, polygons, *open, 6 * cell_size, cell_height, detail);
}

bool load(const rcPolyMesh &polygons, const rcPolyMeshDetail &detail, detour &peer)
{
    std::vector<unsigned short> flags(static_cast<size_t>(polygons.npolys), 1);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = flags.data();
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = cell_size;
    params.ch = cell_height;
    params.buildBvTree = true;
    /* `walkableClimb` stays 0: Detour would count a polygon underfoot as nearer by that much. */
    unsigned char *data;
    int size;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(peer.mesh.init(data, size, DT_TILE_FREE_DATA)) &&
           dtStatusSucceed(peer.query.init(&peer.mesh, 2048));
}

/* Read back from the tile, since Detour moves each polygon's corners to Recast's grid. */
void list_triangles(const dtMeshTile &tile, test_mesh *surface)
{
    for (int index = 0; index < tile.header->polyCount; index++) {
        const dtPoly &polygon = tile.polys[index];
        const dtPolyDetail &detail = tile.detailMeshes[index];
        for (unsigned triangle = 0; triangle < detail.triCount; triangle++) {
            gw_vec3 corners[3];
            for (unsigned corner = 0; corner < 3; corner++) {
                unsigned vertex = tile.detailTris[(detail.triBase + triangle) * 4 + corner];
                const float *at =
                    vertex < polygon.vertCount
                        ? &tile.verts[polygon.verts[vertex] * 3]
                        : &tile.detailVerts[(detail.vertBase + vertex - polygon.vertCount) * 3];
                corners[corner] = {at[0], at[1], at[2]};
            }
            mesh_triangle(surface, corners[0], corners[1], corners[2]);
        }
    }
}

} // namespace

detour *detour_create(const test_mesh *level, test_mesh *surface)
{
    owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    auto peer = std::make_unique<detour>();
    if (!bake(*level, *polygons, *detail) || !load(*polygons, *detail, *peer)) {
        return nullptr;
    }
    list_triangles(*peer->mesh.getTileAt(0, 0, 0), surface);
    return peer.release();
}

void detour_destroy(detour *peer)
{
    delete peer;
}

bool detour_nearest(const detour *peer, gw_vec3 point, float reach, gw_vec3 *nearest)
{
    const float extents[3] = {reach, reach, reach};
    dtPolyRef found = 0;
    peer->query.findNearestPoly(&point.x, extents, &peer->filter, &found, &nearest->x);
    return found != 0;
}

float detour_path_length(const detour *peer, gw_vec3 from, gw_vec3 to)
{
    constexpr int most = 512;
    const float extents[3] = {0.5f, 1, 0.5f};
    dtPolyRef start = 0, end = 0, polygons[most];
    float corners[3 * most];
    int count = 0, corner_count = 0;
    peer->query.findNearestPoly(&from.x, extents, &peer->filter, &start, nullptr);
    peer->query.findNearestPoly(&to.x, extents, &peer->filter, &end, nullptr);
    peer->query.findPath(start, end, &from.x, &to.x, &peer->filter, polygons, &count, most);
    if (count == 0 || polygons[count - 1] != end) {
        return -1;
    }
    peer->query.findStraightPath(&from.x, &to.x, polygons, count, corners, nullptr, nullptr,
                                 &corner_count, most);
    float length = 0;
    for (int i = 1; i < corner_count; i++) {
        length += rcVdist(&corners[3 * (i - 1)], &corners[3 * i]);
    }
    return length;
}
