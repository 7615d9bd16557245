/* Feeds Groundwork's jump links to Detour as off-mesh connections, and finds a path over a gap. */
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <cstdio>
#include <groundwork/routes.h>
#include <numeric>
#include <vector>

namespace
{

/* Two floors with a gap of 9 m, which takes a double jump. They serve as the navmesh too. */
const gw_vec3 corners[8] = {{0, 0, 0},  {0, 0, 8},  {8, 0, 8},  {8, 0, 0},
                            {17, 0, 0}, {17, 0, 8}, {25, 0, 8}, {25, 0, 0}};
const uint32_t indices[12] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};

gw_result find_links(std::vector<gw_link> &links, gw_error *error)
{
    gw_level *level = nullptr;
    gw_navmesh *navmesh = nullptr;
    gw_space *space = nullptr;
    gw_jump_system *system = nullptr;
    uint32_t count = 0;
    bool failed =
        gw_level_create(corners, 8, indices, 4, nullptr, nullptr, &level, error) ||
        gw_navmesh_create(corners, 8, indices, 4, nullptr, nullptr, &navmesh, error) ||
        gw_space_create(level, nullptr, nullptr, &space, error) ||
        gw_jump_system_create(space, navmesh, &system, error) ||
        gw_jump_find_links(system, nullptr, nullptr, nullptr, nullptr, nullptr, 0, &count, error);
    links.resize(count);
    failed = failed || gw_jump_find_links(system, nullptr, nullptr, nullptr, nullptr, links.data(),
                                          count, &count, error);
    gw_jump_system_destroy(system);
    gw_space_destroy(space);
    gw_navmesh_destroy(navmesh);
    gw_level_destroy(level);
    return failed ? error->code : GW_OK;
}

/* The same two floors as Recast would hand them over, in cells of a metre. */
dtNavMeshCreateParams describe_floors()
{
    static const unsigned short vertices[] = {0,  0, 0, 0,  0, 8, 8,  0, 8, 8,  0, 0,
                                              17, 0, 0, 17, 0, 8, 25, 0, 8, 25, 0, 0};
    static const unsigned short border = 0xFFFF;
    static const unsigned short polygons[] = {0, 1, 2, 3, border, border, border, border,
                                              4, 5, 6, 7, border, border, border, border};
    static const unsigned short flags[] = {1, 1};
    static const unsigned char areas[] = {0, 0};
    dtNavMeshCreateParams params = {};
    params.verts = vertices;
    params.vertCount = 8;
    params.polys = polygons;
    params.polyFlags = flags;
    params.polyAreas = areas;
    params.polyCount = 2;
    params.nvp = 4;
    params.bmax[0] = 25;
    params.bmax[2] = 8;
    params.cs = params.ch = 1;
    params.walkableClimb = 0.4f;
    return params;
}

bool build_detour(const std::vector<gw_link> &links, dtNavMesh &mesh)
{
    dtNavMeshCreateParams params = describe_floors();
    std::vector<gw_vec3> ends;
    for (const gw_link &link : links) {
        ends.insert(ends.end(), {link.from, link.to});
    }
    std::vector<float> radii(links.size(), 0.3f);
    std::vector<unsigned short> flags(links.size(), 1);
    std::vector<unsigned char> zeros(links.size(), 0);
    std::vector<unsigned> ids(links.size());
    std::iota(ids.begin(), ids.end(), 0);
    params.offMeshConCount = static_cast<int>(links.size());
    params.offMeshConVerts = reinterpret_cast<const float *>(ends.data());
    params.offMeshConRad = radii.data();
    params.offMeshConFlags = flags.data();
    params.offMeshConAreas = zeros.data();
    params.offMeshConDir = zeros.data();  /* A link goes one way. */
    params.offMeshConUserID = ids.data(); /* It leads back to the link, and so to its arcs. */

    unsigned char *data;
    int size;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

/* The link that Detour's path takes, or null when it has no whole path or takes none. */
const gw_link *link_on_path(const dtNavMesh &mesh, const std::vector<gw_link> &links, gw_vec3 from,
                            gw_vec3 to)
{
    dtNavMeshQuery query;
    dtQueryFilter filter;
    const float reach[3] = {1, 1, 1};
    dtPolyRef start = 0, end = 0, path[16];
    int count = 0;
    query.init(&mesh, 64);
    query.findNearestPoly(&from.x, reach, &filter, &start, nullptr);
    query.findNearestPoly(&to.x, reach, &filter, &end, nullptr);
    query.findPath(start, end, &from.x, &to.x, &filter, path, &count, 16);
    for (int i = 0; i < count && path[count - 1] == end; i++) {
        if (const dtOffMeshConnection *connection = mesh.getOffMeshConnectionByRef(path[i])) {
            return &links[connection->userId];
        }
    }
    return nullptr;
}

} // namespace

int main()
{
    std::vector<gw_link> links;
    gw_error error;
    if (find_links(links, &error) != GW_OK) {
        std::fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    dtNavMesh mesh;
    const gw_link *there =
        build_detour(links, mesh) ? link_on_path(mesh, links, {1, 0, 4}, {24, 0, 4}) : nullptr;
    const gw_link *back = there ? link_on_path(mesh, links, {24, 0, 4}, {1, 0, 4}) : nullptr;
    if (!back) {
        std::fputs("Detour found no way across\n", stderr);
        return 1;
    }
    std::printf("jump at x = %.1f, again after %.2f s, and land at x = %.1f\n", there->from.x,
                there->first.duration, there->to.x);
    return there->stage_count == 2 && there->to.x > 17 && back->to.x < 8 ? 0 : 1;
}
