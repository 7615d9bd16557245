/* Making a navmesh, and its public queries. */
#include "base/error.h"
#include "base/memory.h"
#include "level/bvh.h"
#include "nav/map.h"

static gw_result check_size_and_areas(const uint8_t *areas, uint32_t triangle_count,
                                      gw_error *error)
{
    if (triangle_count > GW_MAX_NAVMESH_TRIANGLES) {
        return gw_fail(error, GW_ERROR_LIMIT, "triangle_count", "is %u; the limit is %u",
                       triangle_count, GW_MAX_NAVMESH_TRIANGLES);
    }
    for (uint32_t i = 0; areas && i < triangle_count; i++) {
        if (areas[i] >= GW_MAX_AREAS) {
            return gw_fail(error, GW_ERROR_INVALID, "areas",
                           "has %u at triangle %u; each must be below %u", (uint32_t)areas[i], i,
                           GW_MAX_AREAS);
        }
    }
    return GW_OK;
}

void *gw_nav_allocate(gw_navmesh *navmesh, size_t count, size_t item_size)
{
    navmesh->info.memory += (uint64_t)count * item_size;
    return gw_allocate(&navmesh->allocator, count, item_size);
}

static gw_result fill(gw_navmesh *navmesh, const triangle_source *source, uint32_t vertex_count,
                      const uint8_t *areas, gw_error *error)
{
    uint32_t count = navmesh->info.triangle_count;
    const gw_allocator *allocator = navmesh->allocator.allocate ? &navmesh->allocator : NULL;
    GW_TRY(gw_level_create(source->positions, vertex_count, source->indices, count, areas,
                           allocator, &navmesh->tree, error));
    navmesh->info.fingerprint = navmesh->tree->info.fingerprint;
    navmesh->info.bounds = navmesh->tree->info.bounds;
    navmesh->info.memory += navmesh->tree->info.memory;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            navmesh->triangles[i].corners[corner] = source_corner(source, i, corner);
        }
        navmesh->triangles[i].area = navmesh->tree->materials[i];
    }
    GW_TRY(gw_nav_connect(navmesh, error));
    return gw_nav_build_polygons(navmesh) && gw_nav_build_regions(navmesh) ? GW_OK
                                                                           : gw_fail_memory(error);
}

gw_result gw_navmesh_create(const gw_vec3 *positions, uint32_t vertex_count,
                            const uint32_t *indices, uint32_t triangle_count, const uint8_t *areas,
                            const gw_allocator *allocator, gw_navmesh **navmesh, gw_error *error)
{
    GW_REQUIRE(navmesh);
    gw_allocator memory;
    GW_TRY(gw_allocator_read(allocator, &memory, error));
    GW_TRY(check_size_and_areas(areas, triangle_count, error));

    size_t size =
        sizeof(gw_navmesh) + (triangle_count + 1) * (sizeof(nav_triangle) + sizeof(float));
    gw_navmesh *made = gw_allocate(&memory, size, 1);
    if (!made) {
        return gw_fail_memory(error);
    }
    made->allocator = memory;
    made->info = (gw_navmesh_info){.memory = size, .triangle_count = triangle_count};
    made->triangles = (nav_triangle *)(made + 1);
    made->island_areas = (float *)(made->triangles + triangle_count + 1);
    triangle_source source = {positions, indices};
    gw_result result = triangle_count ? fill(made, &source, vertex_count, areas, error) : GW_OK;
    if (result != GW_OK) {
        gw_navmesh_destroy(made);
        return result;
    }
    *navmesh = made;
    return GW_OK;
}

void gw_navmesh_destroy(gw_navmesh *navmesh)
{
    if (navmesh) {
        gw_level_destroy(navmesh->tree);
        gw_release(&navmesh->allocator, navmesh->neighbours);
        gw_release(&navmesh->allocator, navmesh->polygons);
        gw_release(&navmesh->allocator, navmesh->corners);
        gw_release(&navmesh->allocator, navmesh->portals);
        gw_release(&navmesh->allocator, navmesh->regions);
        gw_release(&navmesh->allocator, navmesh->members);
        gw_release(&navmesh->allocator, navmesh);
    }
}

gw_result gw_navmesh_get_info(const gw_navmesh *navmesh, gw_navmesh_info *info, gw_error *error)
{
    GW_REQUIRE(navmesh);
    GW_REQUIRE(info);
    *info = navmesh->info;
    return GW_OK;
}

gw_result gw_navmesh_get_triangles(const gw_navmesh *navmesh, gw_nav_triangle *triangles,
                                   uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_REQUIRE(navmesh);
    GW_TRY(gw_check_buffer(triangles, capacity, navmesh->info.triangle_count, count, error));
    for (uint32_t i = 0; triangles && i < navmesh->info.triangle_count; i++) {
        const nav_triangle *t = &navmesh->triangles[i];
        triangles[i] =
            (gw_nav_triangle){t->corners[0], t->corners[1], t->corners[2], t->area, t->island};
    }
    return GW_OK;
}

gw_result gw_navmesh_get_island_area(const gw_navmesh *navmesh, uint32_t island, float *area,
                                     gw_error *error)
{
    GW_REQUIRE(navmesh);
    GW_REQUIRE(area);
    if (island >= navmesh->info.island_count) {
        return gw_fail(error, GW_ERROR_INVALID, "island", "is %u, but the navmesh has %u", island,
                       navmesh->info.island_count);
    }
    *area = navmesh->island_areas[island];
    return GW_OK;
}

static gw_nav_point describe_spot(const nav_map *map, nav_spot spot, gw_vec3 asked)
{
    const nav_triangle *triangle = nav_triangle_at(map, spot);
    return (gw_nav_point){.found = 1,
                          .position = spot.position,
                          .distance = v3_distance(spot.position, asked),
                          .triangle = spot.triangle,
                          .area = triangle->area,
                          .island = triangle->island};
}

gw_result gw_nav_report_nearest(const nav_map *map, gw_vec3 point, float max_distance,
                                uint32_t area_mask, gw_nav_point *nearest, gw_error *error)
{
    GW_REQUIRE(nearest);
    GW_TRY(gw_check_vector(point, "point", error));
    GW_TRY(gw_check_range(max_distance, 0, INFINITY, "max_distance", error));
    nav_filter filter = nav_areas(area_mask);
    nav_spot spot;
    *nearest = gw_nav_nearest(map, point, finite_reach(max_distance), &filter, &spot)
                   ? describe_spot(map, spot, point)
                   : (gw_nav_point){.triangle = GW_NO_INDEX, .island = GW_NO_INDEX};
    return GW_OK;
}

gw_result gw_navmesh_nearest(const gw_navmesh *navmesh, gw_vec3 point, float max_distance,
                             uint32_t area_mask, gw_nav_point *nearest, gw_error *error)
{
    GW_REQUIRE(navmesh);
    nav_tile alone = {.navmesh = navmesh};
    return gw_nav_report_nearest(&(nav_map){.tiles = &alone}, point, max_distance, area_mask,
                                 nearest, error);
}

gw_result gw_navmesh_walk(const gw_navmesh *navmesh, const gw_nav_point *from, gw_vec3 motion,
                          uint32_t area_mask, gw_nav_point *to, gw_error *error)
{
    GW_REQUIRE(navmesh);
    GW_REQUIRE(from);
    GW_REQUIRE(to);
    GW_TRY(gw_check_vector(from->position, "from", error));
    GW_TRY(gw_check_vector(motion, "motion", error));
    GW_TRY(gw_check_range(v3_length(motion), 0, GW_MAX_WALK, "motion", error));
    if (!nav_is_walkable(navmesh, from->triangle)) {
        return gw_fail(error, GW_ERROR_INVALID, "from", "is not a place on this navmesh");
    }
    gw_vec3 goal = v3_add(from->position, motion);
    nav_tile alone = {.navmesh = navmesh};
    nav_map map = {.tiles = &alone};
    nav_spot start = {from->position, NAV_BASE_TILE, from->triangle};
    nav_spot end = gw_nav_walk(&map, start, goal, area_mask);
    *to = describe_spot(&map, end, v3(goal.x, end.position.y, goal.z));
    return GW_OK;
}
