/* Making a level from the caller's arrays. */
#include "base/error.h"
#include "base/memory.h"
#include "base/stream.h"
#include "level/precise.h"

gw_result gw_check_triangles(const gw_vec3 *positions, uint32_t vertex_count,
                             const uint32_t *indices, uint32_t triangle_count,
                             uint32_t max_triangles, float max_coordinate, gw_error *error)
{
    if (triangle_count == 0) {
        return gw_fail(error, GW_ERROR_INVALID, "triangle_count", "is 0; there must be triangles");
    }
    if (triangle_count > max_triangles) {
        return gw_fail(error, GW_ERROR_LIMIT, "triangle_count", "is %u; the limit is %u",
                       triangle_count, max_triangles);
    }
    GW_REQUIRE(positions);
    if (!indices && vertex_count != triangle_count * 3) {
        return gw_fail(error, GW_ERROR_INVALID, "vertex_count",
                       "is %u; with no indices it must be three a triangle", vertex_count);
    }
    for (uint32_t i = 0; i < triangle_count * 3; i++) {
        uint32_t vertex = indices ? indices[i] : i;
        if (vertex >= vertex_count) {
            return gw_fail(error, GW_ERROR_INVALID, "indices",
                           "name vertex %u in triangle %u, but there are %u", vertex, i / 3,
                           vertex_count);
        }
        gw_vec3 at = positions[vertex];
        if (!v3_within(at, max_coordinate)) {
            return gw_fail(error, GW_ERROR_INVALID, "positions",
                           "has (%g, %g, %g) at vertex %u; each coordinate must be a number "
                           "within %g of zero",
                           (double)at.x, (double)at.y, (double)at.z, vertex,
                           (double)max_coordinate);
        }
    }
    return GW_OK;
}

/* Finds the bounds, the fingerprint and the triangles that have no area. */
static void survey(gw_level *level, const triangle_source *source)
{
    gw_writer fingerprint = {.hashing = true};
    gw_vec3 first = source_corner(source, 0, 0);
    gw_box bounds = {first, first};
    for (uint32_t i = 0; i < level->info.triangle_count; i++) {
        gw_triangle t = {source_corner(source, i, 0), source_corner(source, i, 1),
                         source_corner(source, i, 2), level->materials[i]};
        gw_write_words(&fingerprint, &t, sizeof t / sizeof(uint32_t));
        bounds = box_union(bounds, box_union(box_of_segment(t.a, t.b), (gw_box){t.c, t.c}));
        dvec3 normal = precise_from(t.a, t.b, t.c).normal;
        if (d3_dot(normal, normal) == 0) {
            level->places[i] = GW_NO_INDEX;
            level->info.degenerate_count++;
        }
    }
    level->info.bounds = bounds;
    level->info.fingerprint = gw_writer_hash(&fingerprint);
}

gw_result gw_level_create(const gw_vec3 *positions, uint32_t vertex_count, const uint32_t *indices,
                          uint32_t triangle_count, const uint8_t *materials,
                          const gw_allocator *allocator, gw_level **level, gw_error *error)
{
    GW_REQUIRE(level);
    gw_allocator memory;
    GW_TRY(gw_allocator_read(allocator, &memory, error));
    GW_TRY(gw_check_triangles(positions, vertex_count, indices, triangle_count, GW_MAX_TRIANGLES,
                              GW_MAX_COORDINATE, error));

    size_t size = sizeof(gw_level) + triangle_count * (sizeof(uint32_t) + sizeof(uint8_t));
    gw_level *made = gw_allocate(&memory, size, 1);
    if (!made) {
        return gw_fail_memory(error);
    }
    made->allocator = memory;
    made->has_avx2 = cpu_has_avx2();
    made->info = (gw_level_info){.memory = size, .triangle_count = triangle_count};
    made->places = (uint32_t *)(made + 1);
    made->materials = (uint8_t *)(made->places + triangle_count);
    if (materials) {
        memcpy(made->materials, materials, triangle_count);
    }
    triangle_source source = {positions, indices};
    survey(made, &source);
    if (!gw_bvh_build(made, &source)) {
        gw_level_destroy(made);
        return gw_fail_memory(error);
    }
    *level = made;
    return GW_OK;
}

void gw_level_destroy(gw_level *level)
{
    if (level) {
        gw_release(&level->allocator, level->tree_memory);
        gw_release(&level->allocator, level->grid.entrances);
        gw_release(&level->allocator, level);
    }
}

gw_result gw_level_get_info(const gw_level *level, gw_level_info *info, gw_error *error)
{
    GW_REQUIRE(level);
    GW_REQUIRE(info);
    *info = level->info;
    return GW_OK;
}

gw_result gw_level_get_triangle(const gw_level *level, uint32_t index, gw_triangle *triangle,
                                gw_error *error)
{
    GW_REQUIRE(level);
    GW_REQUIRE(triangle);
    if (index >= level->info.triangle_count) {
        return gw_fail(error, GW_ERROR_INVALID, "index", "is %u, but the level has %u triangles",
                       index, level->info.triangle_count);
    }
    uint32_t place = level->places[index];
    *triangle = place == GW_NO_INDEX
                    ? (gw_triangle){.material = level->materials[index]}
                    : leaf_triangle(level, bvh_child(level->tree, place & ~3u), place % 4);
    return GW_OK;
}
