/* Baking a level or one tile of it: what is done before and after Recast. */
#include "solids.h"
#include "voxels.h"

extern "C" {
#include "base/error.h"
#include "base/params.h"
}

#include <algorithm>
#include <cmath>

using namespace groundwork;

namespace
{

/* How far around a tile its neighbours' triangles count, in metres: enough to close most solids. */
constexpr float neighbourhood = 48.0f;
constexpr size_t samples_an_island = 8;

gw_result navmesh_from(const soup &baked, const gw_allocator *allocator, gw_navmesh **navmesh,
                       gw_error *error)
{
    return gw_navmesh_create(baked.corners.data(), static_cast<uint32_t>(baked.corners.size()),
                             nullptr, static_cast<uint32_t>(baked.areas.size()), baked.areas.data(),
                             allocator, navmesh, error);
}

/* Cuts away what lies where `side` * (coordinate - `limit`) is positive. */
void clip_polygon(std::vector<gw_vec3> &corners, float gw_vec3::*axis, float limit, float side)
{
    std::vector<gw_vec3> kept;
    for (size_t i = 0; i < corners.size(); i++) {
        gw_vec3 a = corners[i];
        gw_vec3 b = corners[(i + 1) % corners.size()];
        /* Rounding must not shave slivers off a tile that already ends at the limit. */
        float slack = 0.002f + std::fabs(limit) * 1e-6f;
        bool a_is_out = side * (a.*axis - limit) > slack;
        if (!a_is_out) {
            kept.push_back(a);
        }
        if (a_is_out != (side * (b.*axis - limit) > slack)) {
            if (a_is_out) {
                std::swap(a, b);
            }
            float share = std::max((limit - a.*axis) / (b.*axis - a.*axis), 0.0f);
            kept.push_back(
                {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share});
        }
    }
    corners = kept;
}

soup clipped_to(const gw_box &region, const soup &baked)
{
    soup inside;
    for (size_t i = 0; i < baked.areas.size(); i++) {
        std::vector<gw_vec3> corners(&baked.corners[3 * i], &baked.corners[3 * i] + 3);
        clip_polygon(corners, &gw_vec3::x, region.max.x, 1);
        clip_polygon(corners, &gw_vec3::z, region.max.z, 1);
        for (size_t corner = 2; corner < corners.size(); corner++) {
            inside.corners.insert(inside.corners.end(),
                                  {corners[0], corners[corner - 1], corners[corner]});
            inside.areas.push_back(baked.areas[i]);
        }
    }
    return inside;
}

struct island {
    std::vector<const gw_nav_triangle *> triangles;
    gw_box bounds;
};

std::vector<island> islands_of(const std::vector<gw_nav_triangle> &triangles, uint32_t count)
{
    std::vector<island> islands(count);
    for (const gw_nav_triangle &t : triangles) {
        if (t.island == GW_NO_INDEX) {
            continue;
        }
        gw_box &box = islands[t.island].bounds;
        box = islands[t.island].triangles.empty() ? gw_box{t.a, t.a} : box;
        for (const gw_vec3 &at : {t.a, t.b, t.c}) {
            box = {{std::min(box.min.x, at.x), 0, std::min(box.min.z, at.z)},
                   {std::max(box.max.x, at.x), 0, std::max(box.max.z, at.z)}};
        }
        islands[t.island].triangles.push_back(&t);
    }
    return islands;
}

float footprint(const gw_box &box)
{
    return (box.max.x - box.min.x) * (box.max.z - box.min.z);
}

/* An island that reaches a tile's edge may go on beyond it, so its size is not known. */
bool reaches_edge(const gw_box *region, const gw_box &box)
{
    float gap = 2 * GW_NAVMESH_SEAM_GAP;
    return region && (box.min.x < region->min.x + gap || box.min.z < region->min.z + gap ||
                      box.max.x > region->max.x - gap || box.max.z > region->max.z - gap);
}

/* What surrounds an island. */
struct enclosure {
    bool in_solid;
    bool floor_is_up; /* It is the ground under a block, and not the block's own underside. */
    bool is_large;    /* It spans most of the level. */
};

enclosure enclosure_of(const gw_level *level, const gw_bake_params &params, const island &ground)
{
    gw_level_info info;
    gw_level_get_info(level, &info, nullptr);
    std::vector<gw_vec3> points;
    size_t count = std::min(samples_an_island, ground.triangles.size());
    for (size_t i = 0; i < count; i++) {
        const gw_nav_triangle &t = *ground.triangles[i * ground.triangles.size() / count];
        points.push_back({(t.a.x + t.b.x + t.c.x) / 3,
                          (t.a.y + t.b.y + t.c.y) / 3 + params.agent_height / 2,
                          (t.a.z + t.b.z + t.c.z) / 3});
    }
    bool in_solid = lies_in_solid(level, points);
    return {in_solid,
            in_solid && params.two_sided && floor_faces_up(level, points[0], params.agent_height),
            footprint(ground.bounds) > footprint(info.bounds) / 2};
}

/*
 * Where winding is not trusted, a closed room with reversed faces looks just like a solid, and
 * losing it is far worse than keeping a sealed island. No reversed room has a floor that faces up,
 * though. So a small block on such a floor goes, and shows that the level's winding is right.
 */
bool is_buried(const gw_bake_params &params, const enclosure &around, bool is_cut,
               bool winding_is_right)
{
    if (!around.in_solid || !params.two_sided) {
        return around.in_solid;
    }
    return around.floor_is_up
               ? !around.is_large
               : params.fits_body && (winding_is_right || !(around.is_large || is_cut));
}

/* Drops islands that are too small, or inside a solid. Recast cannot see across its tiles. */
gw_result drop_islands(const gw_level *level, const gw_box *region, const gw_bake_params &params,
                       soup &baked, gw_error *error)
{
    gw_navmesh *made;
    GW_TRY(navmesh_from(baked, nullptr, &made, error));
    auto draft = own(made, gw_navmesh_destroy);
    gw_navmesh_info info;
    GW_TRY(gw_navmesh_get_info(made, &info, error));
    uint32_t count = info.triangle_count;
    std::vector<gw_nav_triangle> triangles(count);
    GW_TRY(gw_navmesh_get_triangles(made, triangles.data(), count, &count, error));
    std::vector<island> islands = islands_of(triangles, info.island_count);
    std::vector<enclosure> enclosures;
    bool winding_is_right = false;
    for (const island &ground : islands) {
        enclosures.push_back(enclosure_of(level, params, ground));
        winding_is_right |= enclosures.back().floor_is_up && !enclosures.back().is_large;
    }
    std::vector<bool> is_kept;
    for (uint32_t i = 0; i < info.island_count; i++) {
        float area;
        GW_TRY(gw_navmesh_get_island_area(made, i, &area, error));
        bool is_cut = reaches_edge(region, islands[i].bounds);
        is_kept.push_back((area >= params.min_island_area || is_cut) &&
                          !is_buried(params, enclosures[i], is_cut, winding_is_right));
    }
    baked = {};
    for (const gw_nav_triangle &t : triangles) {
        if (t.island != GW_NO_INDEX && is_kept[t.island]) {
            baked.corners.insert(baked.corners.end(), {t.a, t.b, t.c});
            baked.areas.push_back(static_cast<uint8_t>(t.area));
        }
    }
    return GW_OK;
}

gw_result check_areas(const uint8_t *material_areas, gw_error *error)
{
    for (uint32_t i = 0; material_areas && i < GW_MAX_MATERIALS; i++) {
        if (material_areas[i] >= GW_MAX_AREAS && material_areas[i] != GW_AREA_UNWALKABLE) {
            return gw_fail(error, GW_ERROR_INVALID, "material_areas",
                           "gives material %u area %u, but areas are below %u", i,
                           static_cast<uint32_t>(material_areas[i]), GW_MAX_AREAS);
        }
    }
    return GW_OK;
}

/* `level` is null where a tile has no triangles near it. */
gw_result bake(const gw_level *level, const gw_box *region, const gw_bake_params *given,
               const uint8_t *material_areas, const gw_allocator *allocator, gw_navmesh **navmesh,
               gw_error *error)
{
    gw_bake_params params;
    GW_TRY(gw_params_read(gw_bake_params_table(), given, &params, error));
    GW_TRY(check_areas(material_areas, error));
    soup baked;
    if (level) {
        GW_TRY(bake_voxels(level, region, params, material_areas, baked, error));
        if (region) {
            baked = clipped_to(*region, baked);
        }
        GW_TRY(drop_islands(level, region, params, baked, error));
    }
    return navmesh_from(baked, allocator, navmesh, error);
}

/* One level of all the triangles near the region, or null when there are none. */
gw_result gather(const gw_level *const *levels, uint32_t level_count, const gw_box &region,
                 gw_level **gathered, gw_error *error)
{
    std::vector<gw_vec3> corners;
    std::vector<uint8_t> materials;
    for (uint32_t i = 0; i < level_count; i++) {
        gw_level_info info;
        if (gw_level_get_info(levels[i], &info, nullptr) != GW_OK) {
            return gw_fail(error, GW_ERROR_INVALID, "levels", "has NULL at index %u", i);
        }
        for (uint32_t index = 0; index < info.triangle_count; index++) {
            gw_triangle t;
            GW_TRY(gw_level_get_triangle(levels[i], index, &t, error));
            auto x = std::minmax({t.a.x, t.b.x, t.c.x});
            auto z = std::minmax({t.a.z, t.b.z, t.c.z});
            bool has_area = x.first < x.second || z.first < z.second;
            if (has_area && x.second >= region.min.x - neighbourhood &&
                x.first <= region.max.x + neighbourhood &&
                z.second >= region.min.z - neighbourhood &&
                z.first <= region.max.z + neighbourhood) {
                corners.insert(corners.end(), {t.a, t.b, t.c});
                materials.push_back(static_cast<uint8_t>(t.material));
            }
        }
    }
    auto count = static_cast<uint32_t>(materials.size());
    *gathered = nullptr;
    return count ? gw_level_create(corners.data(), 3 * count, nullptr, count, materials.data(),
                                   nullptr, gathered, error)
                 : GW_OK;
}

} // namespace

gw_result gw_navmesh_bake(const gw_level *level, const gw_bake_params *params,
                          const uint8_t *material_areas, const gw_allocator *allocator,
                          gw_navmesh **navmesh, gw_error *error)
{
    GW_REQUIRE(level);
    GW_REQUIRE(navmesh);
    try {
        return bake(level, nullptr, params, material_areas, allocator, navmesh, error);
    } catch (const std::bad_alloc &) {
        return gw_fail_memory(error);
    }
}

gw_result gw_navmesh_bake_tile(const gw_level *const *levels, uint32_t level_count,
                               const gw_box *region, const gw_bake_params *params,
                               const uint8_t *material_areas, const gw_allocator *allocator,
                               gw_navmesh **navmesh, gw_error *error)
{
    GW_REQUIRE(levels);
    GW_REQUIRE(navmesh);
    GW_TRY(gw_check_box(region, "region", error));
    if (region->min.x == region->max.x || region->min.z == region->max.z) {
        return gw_fail(error, GW_ERROR_INVALID, "region", "has no area, seen from above");
    }
    try {
        gw_level *level;
        GW_TRY(gather(levels, level_count, *region, &level, error));
        std::unique_ptr<gw_level, void (*)(gw_level *)> owner(level, gw_level_destroy);
        return bake(level, region, params, material_areas, allocator, navmesh, error);
    } catch (const std::bad_alloc &) {
        return gw_fail_memory(error);
    }
}
