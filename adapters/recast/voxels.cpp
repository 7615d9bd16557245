/*
 * The level is cut into a quadtree of square tiles, and Recast bakes each alone. The core joins
 * them where their edges meet, so tiles need not share vertices or even a cell size.
 */
#include "voxels.h"

extern "C" {
#include "base/error.h"
}

#include <Recast.h>
#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

namespace groundwork
{
namespace
{

constexpr int usual_tile_cells = 128;
constexpr int max_radius_cells = 64;
/* Bare ground is split toward the finest cells only until there are this many tiles in all. */
constexpr size_t bare_tile_budget = 128;

struct face {
    gw_vec3 corners[3];
    gw_box bounds;
    float slope;        /* Rise over run; 0 when it is not walkable. */
    unsigned char area; /* Recast's: 0 when it is not walkable, or else the area id plus 1. */
};

struct tile {
    double x, z;  /* Its least corner. */
    int doubling; /* Its cells are 2^doubling times the finest. */
    bool bare;    /* It holds only a few vast faces. */
    std::vector<uint32_t> faces;
};

struct bakery {
    const gw_level *level;
    gw_bake_params params;
    const uint8_t *material_areas; /* May be NULL. */
    double finest_cell;
    int tile_cells;
    std::vector<face> faces;

    double cell_size(const tile &of) const
    {
        return std::ldexp(finest_cell, of.doubling);
    }

    int radius_cells(const tile &of) const
    {
        return static_cast<int>(std::ceil(params.agent_radius / cell_size(of) - 1e-3));
    }

    int border_cells(const tile &of) const
    {
        return radius_cells(of) + (params.fits_body ? 4 : 3);
    }
};

face face_of(const gw_triangle &t, const gw_bake_params &params, unsigned area)
{
    face made = {{t.a, t.b, t.c}, {t.a, t.a}, 0.0f, RC_NULL_AREA};
    for (const gw_vec3 &corner : made.corners) {
        rcVmin(&made.bounds.min.x, &corner.x);
        rcVmax(&made.bounds.max.x, &corner.x);
    }
    float ab[3], ac[3], normal[3];
    rcVsub(ab, &t.b.x, &t.a.x);
    rcVsub(ac, &t.c.x, &t.a.x);
    rcVcross(normal, ab, ac);
    float up = params.two_sided ? std::fabs(normal[1]) : normal[1];
    float across = std::hypot(normal[0], normal[2]);
    /* The slack lets a ramp of exactly the limit through, whatever the rounding. */
    float limit = std::tan((params.max_slope + 0.05f) * RC_PI / 180.0f);
    if (area != GW_AREA_UNWALKABLE && up > 0.0f && across <= up * limit) {
        made.slope = across / up;
        made.area = static_cast<unsigned char>(area + 1);
    }
    return made;
}

std::vector<face> faces_of(const gw_level *level, uint32_t count, const gw_bake_params &params,
                           const uint8_t *material_areas)
{
    std::vector<face> faces;
    for (uint32_t i = 0; i < count; i++) {
        gw_triangle t;
        gw_level_get_triangle(level, i, &t, nullptr);
        if (rcVdistSqr(&t.a.x, &t.b.x) > 0.0f) {
            faces.push_back(face_of(t, params, material_areas ? material_areas[t.material] : 0));
        }
    }
    return faces;
}

/* The tile at this corner, with those of `among` that reach it or its border. */
tile tile_at(const bakery &job, double x, double z, int doubling,
             const std::vector<uint32_t> &among)
{
    tile made = {x, z, doubling, true, {}};
    double before = job.border_cells(made) * job.cell_size(made);
    double after = before + job.tile_cells * job.cell_size(made);
    double vast = 4 * usual_tile_cells * job.finest_cell;
    for (uint32_t index : among) {
        const gw_box &box = job.faces[index].bounds;
        if (box.max.x >= x - before && box.min.x <= x + after && box.max.z >= z - before &&
            box.min.z <= z + after) {
            made.faces.push_back(index);
            made.bare &= std::max(box.max.x - box.min.x, box.max.z - box.min.z) >= vast;
        }
    }
    made.bare &= made.faces.size() <= 24;
    return made;
}

double width_of(const gw_box &bounds)
{
    return std::max(static_cast<double>(bounds.max.x) - bounds.min.x,
                    static_cast<double>(bounds.max.z) - bounds.min.z);
}

tile root_tile(const bakery &job, const gw_box &bounds)
{
    double width = width_of(bounds);
    int doubling = 0;
    while (std::ldexp(job.tile_cells * job.finest_cell, doubling) < width * (1 - 1e-9)) {
        doubling++;
    }
    std::vector<uint32_t> all(job.faces.size());
    for (uint32_t i = 0; i < all.size(); i++) {
        all[i] = i;
    }
    return tile_at(job, bounds.min.x, bounds.min.z, doubling, all);
}

/* Detail is split first; then the bare tiles that hold the most, and of those the largest. */
bool splits_later(const tile &a, const tile &b)
{
    return std::make_tuple(!a.bare, a.faces.size(), a.doubling, a.x, a.z) <
           std::make_tuple(!b.bare, b.faces.size(), b.doubling, b.x, b.z);
}

/* False when the level needs more than `max_tiles`. */
bool cut_into_tiles(const bakery &job, const gw_box &bounds, std::vector<tile> &tiles)
{
    size_t bare_budget = std::min<size_t>(bare_tile_budget, job.params.max_tiles);
    std::vector<tile> open = {root_tile(job, bounds)};
    if (open[0].faces.empty()) {
        return true;
    }
    while (!open.empty() && tiles.size() + open.size() <= job.params.max_tiles) {
        std::pop_heap(open.begin(), open.end(), splits_later);
        tile next = std::move(open.back());
        open.pop_back();
        if (next.doubling == 0 || (next.bare && tiles.size() + open.size() + 4 > bare_budget)) {
            tiles.push_back(std::move(next));
            continue;
        }
        double half = job.tile_cells * job.cell_size(next) / 2;
        for (int quarter = 0; quarter < 4; quarter++) {
            tile part = tile_at(job, next.x + (quarter & 1) * half, next.z + (quarter >> 1) * half,
                                next.doubling - 1, next.faces);
            if (!part.faces.empty() && part.x <= bounds.max.x && part.z <= bounds.max.z) {
                open.push_back(std::move(part));
                std::push_heap(open.begin(), open.end(), splits_later);
            }
        }
    }
    return open.empty();
}

/* Recast's settings for a tile, about its own corner so that precision holds far out. */
rcConfig config_for(const bakery &job, const tile &of, float &base)
{
    float top = -GW_MAX_COORDINATE;
    float steepest = 0.0f;
    base = GW_MAX_COORDINATE;
    for (uint32_t index : of.faces) {
        base = std::min(base, job.faces[index].bounds.min.y);
        top = std::max(top, job.faces[index].bounds.max.y);
        steepest = std::max(steepest, job.faces[index].slope);
    }
    rcConfig config = {};
    config.cs = static_cast<float>(job.cell_size(of));
    /* Recast keeps a height in 13 bits, and the room above a floor in 8. */
    config.ch = std::max({0.3f * static_cast<float>(job.finest_cell), (top - base) / 8000.0f,
                          job.params.agent_height / 200.0f});
    base = job.params.fits_body ? std::floor(base / config.ch) * config.ch : base;
    /* Round heights then lie inside cells, not on their boundaries. */
    base -= 0.75f * config.ch;
    config.borderSize = job.border_cells(of);
    config.width = config.height = job.tile_cells + 2 * config.borderSize;
    config.bmin[0] = config.bmin[2] = -config.cs * static_cast<float>(config.borderSize);
    config.bmax[0] = config.bmax[2] = config.cs * static_cast<float>(config.width) + config.bmin[0];
    config.bmax[1] = top - base + config.ch;
    config.walkableRadius = job.radius_cells(of);
    /* Rounding takes one cell from every gap, and Recast wants a gap of more than this. */
    config.walkableHeight =
        std::max(2, static_cast<int>(std::ceil(job.params.agent_height / config.ch - 1e-3f)) - 2);
    /* Recast takes the rise of a slope over two cells for a step. */
    float slope_cells = std::ceil(2.0f * config.cs * steepest / config.ch);
    /* A step of exactly the limit spans either number of cells, by where it starts. */
    float step_cells = job.params.fits_body
                           ? std::ceil(job.params.step_height / config.ch)
                           : std::floor(job.params.step_height / config.ch + 1e-3f);
    config.walkableClimb = static_cast<int>(std::max(step_cells, slope_cells));
    config.maxSimplificationError = 1.0f;
    config.mergeRegionArea = 400;
    config.maxVertsPerPoly = 6;
    config.detailSampleDist = 6.0f * config.cs;
    config.detailSampleMaxError = 2.0f * config.ch;
    return config;
}

/* The middle of the floor of one span, in the level's coordinates. */
gw_vec3 span_top(const tile &of, float base, const rcCompactHeightfield &open, int cell,
                 unsigned span)
{
    const int column = cell % open.width;
    const int row = cell / open.width;
    return {static_cast<float>(of.x + open.bmin[0] + (column + 0.5) * open.cs),
            base + static_cast<float>(open.spans[span].y) * open.ch,
            static_cast<float>(of.z + open.bmin[2] + (row + 0.5) * open.cs)};
}

/* Recast lets an agent step onto whatever lies low over a floor, such as a sheet of lava. */
void close_unwalkable(const bakery &job, const tile &of, float base, rcCompactHeightfield &open)
{
    float depth = job.params.step_height + open.cs + 2 * open.ch;
    for (int index = 0; job.material_areas && index < open.width * open.height; index++) {
        const rcCompactCell &cell = open.cells[index];
        for (unsigned span = cell.index; span < cell.index + 0u + cell.count; span++) {
            gw_vec3 top = span_top(of, base, open, index, span);
            top.y += open.ch;
            gw_hit hit;
            if (gw_level_raycast(job.level, top, {top.x, top.y - depth, top.z}, &hit, nullptr) ==
                    GW_OK &&
                hit.hit && job.material_areas[hit.material] == GW_AREA_UNWALKABLE) {
                open.areas[span] = RC_NULL_AREA;
            }
        }
    }
}

/*
 * Whether the body has room over a cell. Recast's outlines stray beyond their cells, so a cell
 * needs some to spare, except in a narrow place where none is to be had.
 */
bool body_fits(const bakery &job, gw_vec3 feet, float cell, float cell_height)
{
    float radius = job.params.agent_radius;
    float top = job.params.agent_height - radius - 2 * cell_height;
    float spare = 0.75f * cell;
    float low = std::min(radius + job.params.step_height, top);
    auto touches = [&](gw_vec3 at, float extra, gw_hit &hit) {
        float high = std::max(top - extra, low + extra);
        gw_capsule body = {
            {at.x, at.y + low + extra, at.z}, {at.x, at.y + high, at.z}, radius + extra};
        return gw_level_sweep(job.level, &body, {0, 0, 0}, &hit, nullptr) != GW_OK || hit.hit;
    };
    gw_hit wall = {};
    gw_hit other;
    if (!touches(feet, spare, wall)) {
        return true;
    }
    gw_vec3 beside = {feet.x + 1.5f * cell * wall.normal.x, feet.y,
                      feet.z + 1.5f * cell * wall.normal.z};
    return !touches(feet, -cell / 4, other) && touches(beside, spare, other);
}

/* How far the floor rises and drops from a span, in cells. */
struct relief {
    int rise, drop;
};

/* Over the spans that so many steps from cell to cell reach. */
relief relief_around(const rcCompactHeightfield &open, int cell, unsigned span, int steps)
{
    const rcCompactSpan &here = open.spans[span];
    relief found = {0, 0};
    for (int way = 0; steps && way < 4; way++) {
        if (rcGetCon(here, way) == RC_NOT_CONNECTED) {
            continue;
        }
        int next = cell + rcGetDirOffsetX(way) + rcGetDirOffsetY(way) * open.width;
        unsigned beside = open.cells[next].index + static_cast<unsigned>(rcGetCon(here, way));
        int rise = open.spans[beside].y - here.y;
        relief beyond = relief_around(open, next, beside, steps - 1);
        found = {std::max(found.rise, rise + beyond.rise),
                 std::max(found.drop, beyond.drop - rise)};
    }
    return found;
}

/* A body on steep stairs brushes the steps above, but none may come well inside it. */
bool has_room_for_knees(const bakery &job, gw_vec3 feet, float share_of_radius)
{
    float radius = job.params.agent_radius;
    gw_vec3 knees = {feet.x, feet.y + radius + job.params.step_height, feet.z};
    gw_hit hit;
    return knees.y + radius > feet.y + job.params.agent_height ||
           (gw_level_nearest(job.level, knees, share_of_radius * radius, &hit, nullptr) == GW_OK &&
            !hit.hit);
}

/*
 * Away from any edge, only steps can be in the way, as on a ladder. Near one the outline may stray
 * off a step, so there must be room on the step below too.
 */
bool can_stand_on(const bakery &job, const rcCompactHeightfield &open, int cell, unsigned span,
                  gw_vec3 feet, bool is_near_edge)
{
    relief around = relief_around(open, cell, span, is_near_edge ? 2 : 1);
    if (!is_near_edge) {
        return 2 * around.rise <= open.walkableClimb || has_room_for_knees(job, feet, 0.9f);
    }
    gw_vec3 below = {feet.x, feet.y - static_cast<float>(around.drop) * open.ch, feet.z};
    return body_fits(job, feet, open.cs, open.ch) &&
           (2 * around.drop <= open.walkableClimb || has_room_for_knees(job, below, 0.7f));
}

/* Keeps half a radius from every edge of the floor, and as far from walls as the body needs. */
bool erode_to_body(rcContext &context, const bakery &job, const tile &of, float base,
                   rcCompactHeightfield &open)
{
    std::vector<unsigned char> whole(open.areas, open.areas + open.spanCount);
    int radius = job.radius_cells(of);
    bool good = rcErodeWalkableArea(&context, radius + 2, open);
    std::vector<unsigned char> inner(open.areas, open.areas + open.spanCount);
    std::copy(whole.begin(), whole.end(), open.areas);
    good = good && rcErodeWalkableArea(&context, (radius + 1) / 2, open);
    for (int index = 0; good && index < open.width * open.height; index++) {
        const rcCompactCell &cell = open.cells[index];
        for (unsigned span = cell.index; span < cell.index + 0u + cell.count; span++) {
            if (open.areas[span] != RC_NULL_AREA &&
                !can_stand_on(job, open, index, span, span_top(of, base, open, index, span),
                              inner[span] == RC_NULL_AREA)) {
                open.areas[span] = RC_NULL_AREA;
            }
        }
    }
    return good;
}

bool find_open_space(rcContext &context, const bakery &job, const tile &of, const rcConfig &config,
                     float base, rcCompactHeightfield &open)
{
    auto solid = own(rcAllocHeightfield(), rcFreeHeightField);
    bool good = rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin,
                                    config.bmax, config.cs, config.ch);
    for (size_t i = 0; good && i < of.faces.size(); i++) {
        const face &next = job.faces[of.faces[i]];
        float local[3][3];
        for (int corner = 0; corner < 3; corner++) {
            local[corner][0] = static_cast<float>(next.corners[corner].x - of.x);
            local[corner][1] = next.corners[corner].y - base;
            local[corner][2] = static_cast<float>(next.corners[corner].z - of.z);
        }
        good = rcRasterizeTriangle(&context, local[0], local[1], local[2], next.area, *solid,
                                   config.walkableClimb);
    }
    if (!good) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    /* This filter compares a cell's two neighbours, which on narrow treads are two steps apart. */
    rcFilterLedgeSpans(&context, config.walkableHeight, 2 * config.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
    if (!rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid,
                                   open)) {
        return false;
    }
    close_unwalkable(job, of, base, open);
    return job.params.fits_body && of.doubling == 0
               ? erode_to_body(context, job, of, base, open)
               : rcErodeWalkableArea(&context, config.walkableRadius, open);
}

/* Where floors overlap, Recast's detail mesh now and then has a spike that rests on nothing. */
bool rests_on_level(const bakery &job, const gw_vec3 (&corners)[3], float reach)
{
    for (int a = 0; a <= 3; a++) {
        for (int b = 0; a + b <= 3; b++) {
            gw_vec3 point = {0, 0, 0};
            const int thirds[3] = {a, b, 3 - a - b};
            for (int i = 0; i < 3; i++) {
                rcVmad(&point.x, &point.x, &corners[i].x, static_cast<float>(thirds[i]) / 3);
            }
            gw_hit hit;
            if (gw_level_nearest(job.level, point, reach, &hit, nullptr) == GW_OK && !hit.hit) {
                return false;
            }
        }
    }
    return true;
}

void append_triangles(const bakery &job, const rcPolyMesh &polygons, const rcPolyMeshDetail &detail,
                      const tile &of, float base, soup &baked)
{
    float reach = job.params.step_height + polygons.cs + 2 * polygons.ch;
    for (int polygon = 0; polygon < detail.nmeshes; polygon++) {
        const unsigned *range = &detail.meshes[polygon * 4];
        for (unsigned triangle = range[2]; triangle < range[2] + range[3]; triangle++) {
            gw_vec3 corners[3];
            for (unsigned corner = 0; corner < 3; corner++) {
                unsigned vertex = range[0] + detail.tris[triangle * 4 + corner];
                const float *at = &detail.verts[vertex * 3];
                /* Recast raises its detail mesh by a cell. */
                corners[corner] = {static_cast<float>(at[0] + of.x), at[1] - polygons.ch + base,
                                   static_cast<float>(at[2] + of.z)};
            }
            if (rests_on_level(job, corners, reach)) {
                baked.corners.insert(baked.corners.end(), corners, corners + 3);
                baked.areas.push_back(static_cast<uint8_t>(polygons.areas[polygon] - 1));
            }
        }
    }
}

bool bake_tile(const bakery &job, const tile &of, soup &baked)
{
    rcContext context(false);
    float base;
    rcConfig config = config_for(job, of, base);
    auto open = own(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    auto contours = own(rcAllocContourSet(), rcFreeContourSet);
    auto polygons = own(rcAllocPolyMesh(), rcFreePolyMesh);
    auto detail = own(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    bool good = find_open_space(context, job, of, config, base, *open) &&
                rcBuildDistanceField(&context, *open) &&
                rcBuildRegions(&context, *open, config.borderSize, 0, config.mergeRegionArea) &&
                rcBuildContours(&context, *open, config.maxSimplificationError, 0, *contours) &&
                rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons) &&
                rcBuildPolyMeshDetail(&context, *polygons, *open, config.detailSampleDist,
                                      config.detailSampleMaxError, *detail);
    if (good) {
        append_triangles(job, *polygons, *detail, of, base, baked);
    }
    return good;
}

/* Makes the cells a little coarser, so that a whole number of tiles spans the region. */
void fit_cells_to(const gw_box &region, bakery &job)
{
    double width = width_of(region);
    double cells = std::max(std::floor(width / job.finest_cell * (1 + 2e-7) + 1e-6), 1.0);
    double tiles = 1;
    while (cells / tiles > 2 * usual_tile_cells) {
        tiles *= 2;
    }
    job.tile_cells = static_cast<int>(cells / tiles);
    job.finest_cell = width / (tiles * job.tile_cells);
}

} // namespace

gw_result bake_voxels(const gw_level *level, const gw_box *region, const gw_bake_params &params,
                      const uint8_t *material_areas, soup &baked, gw_error *error)
{
    double radius = params.agent_radius;
    double cell = params.cell_size > 0 ? params.cell_size : std::max(radius / 3, 0.05);
    double least_cell = std::max(radius / max_radius_cells, 0.001);
    if (cell < least_cell) {
        return gw_fail(error, GW_ERROR_INVALID, "cell_size",
                       "is %g, but must be 0 or at least %g for this agent_radius", cell,
                       least_cell);
    }
    gw_level_info info;
    GW_TRY(gw_level_get_info(level, &info, error));
    bakery job = {
        level, params,           material_areas,
        cell,  usual_tile_cells, faces_of(level, info.triangle_count, params, material_areas)};
    gw_box bounds = region ? *region : info.bounds;
    if (!region && params.fits_body) {
        bounds.min = {std::floor(bounds.min.x), bounds.min.y, std::floor(bounds.min.z)};
    }
    if (region && width_of(*region) > cell) {
        fit_cells_to(*region, job);
    }
    std::vector<tile> tiles;
    if (!job.faces.empty() && !cut_into_tiles(job, bounds, tiles)) {
        return gw_fail(error, GW_ERROR_LIMIT, "max_tiles",
                       "is %u, too few for a level of %g by %g m: if it is not in metres, scale "
                       "it; if it is, raise max_tiles or cell_size",
                       params.max_tiles, static_cast<double>(bounds.max.x - bounds.min.x),
                       static_cast<double>(bounds.max.z - bounds.min.z));
    }
    for (const tile &next : tiles) {
        if (!bake_tile(job, next, baked)) {
            return gw_fail(error, GW_ERROR_LIMIT, "level",
                           "is more than Recast can bake near x %g, z %g: try a larger cell_size",
                           next.x, next.z);
        }
    }
    return GW_OK;
}

} // namespace groundwork
