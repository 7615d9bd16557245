#include "support/tiles.h"

#include "base/random.h"
#include "base/vec.h"

#include <stdlib.h>

typedef struct polygon {
    gw_vec3 corners[12];
    uint32_t count;
} polygon;

static float along(gw_vec3 point, bool in_z)
{
    return in_z ? point.z : point.x;
}

/* From the lower end, so that both triangles at an edge get the same point. */
static gw_vec3 crossing(gw_vec3 low, gw_vec3 high, bool in_z, float seam)
{
    double t = ((double)seam - along(low, in_z)) / ((double)along(high, in_z) - along(low, in_z));
    return v3(in_z ? (float)(low.x + ((double)high.x - low.x) * t) : seam,
              (float)(low.y + ((double)high.y - low.y) * t),
              in_z ? seam : (float)(low.z + ((double)high.z - low.z) * t));
}

/* Returns what lies below the seam, and leaves the rest. What lies in the seam is left. */
static polygon slice(polygon *rest, bool in_z, float seam)
{
    polygon sides[2] = {0};
    bool has_lower = false;
    for (uint32_t i = 0; i < rest->count; i++) {
        gw_vec3 a = rest->corners[i];
        gw_vec3 b = rest->corners[(i + 1) % rest->count];
        float from = along(a, in_z);
        float to = along(b, in_z);
        has_lower |= from < seam;
        if (from <= seam) {
            sides[0].corners[sides[0].count++] = a;
        }
        if (from >= seam) {
            sides[1].corners[sides[1].count++] = a;
        }
        if (min_f(from, to) < seam && max_f(from, to) > seam) {
            gw_vec3 cut = from < to ? crossing(a, b, in_z, seam) : crossing(b, a, in_z, seam);
            sides[0].corners[sides[0].count++] = sides[1].corners[sides[1].count++] = cut;
        }
    }
    *rest = sides[1];
    sides[0].count = has_lower ? sides[0].count : 0;
    return sides[0];
}

static int32_t first_cell(const polygon *shape, bool in_z, float size)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < shape->count; i++) {
        least = min_f(least, along(shape->corners[i], in_z));
    }
    return floor_to_int(least / size);
}

static test_mesh *mesh_at(test_tiles *tiles, int32_t x, int32_t z, float size)
{
    uint64_t key = (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
    for (uint32_t i = tiles->count; i-- > 0;) {
        if (tiles->at[i].key == key) {
            return &tiles->at[i].mesh;
        }
    }
    test_tile *more = realloc(tiles->at, (tiles->count + 1) * sizeof *more);
    if (!more) {
        abort();
    }
    tiles->at = more;
    gw_box square = {v3((float)x * size, -GW_MAX_COORDINATE, (float)z * size),
                     v3((float)(x + 1) * size, GW_MAX_COORDINATE, (float)(z + 1) * size)};
    more[tiles->count] = (test_tile){.key = key, .x = x, .z = z, .square = square};
    return &more[tiles->count++].mesh;
}

static void cut_triangle(test_tiles *tiles, const gw_vec3 corners[3], uint8_t material, float size)
{
    polygon rest = {{corners[0], corners[1], corners[2]}, 3};
    for (int32_t x = first_cell(&rest, false, size); rest.count >= 3; x++) {
        polygon strip = slice(&rest, false, (float)(x + 1) * size);
        for (int32_t z = strip.count ? first_cell(&strip, true, size) : 0; strip.count >= 3; z++) {
            polygon piece = slice(&strip, true, (float)(z + 1) * size);
            for (uint32_t i = 2; i < piece.count; i++) {
                test_mesh *mesh = mesh_at(tiles, x, z, size);
                mesh->material = material;
                mesh_triangle(mesh, piece.corners[0], piece.corners[i - 1], piece.corners[i]);
            }
        }
    }
}

test_tiles tiles_cut(const test_mesh *mesh, float size, uint32_t seed)
{
    test_tiles tiles = {0};
    for (uint32_t i = 0; i < mesh->count; i++) {
        cut_triangle(&tiles, &mesh->corners[3 * i], mesh->materials[i], size);
    }
    gw_random random = random_seeded(seed);
    for (uint32_t i = 0; i < tiles.count; i++) {
        test_tile tile = tiles.at[i];
        tile.level = mesh_level(&tile.mesh);
        uint32_t other = random_below(&random, i + 1);
        tiles.at[i] = tiles.at[other];
        tiles.at[other] = tile;
    }
    return tiles;
}

void tiles_add_all(const test_tiles *tiles, gw_space *space)
{
    for (uint32_t i = 0; i < tiles->count; i++) {
        if (gw_tile_add(space, tiles->at[i].key, tiles->at[i].level, NULL) != GW_OK) {
            abort();
        }
    }
}

void tiles_free(test_tiles *tiles)
{
    for (uint32_t i = 0; i < tiles->count; i++) {
        gw_level_destroy(tiles->at[i].level);
        mesh_free(&tiles->at[i].mesh);
    }
    free(tiles->at);
    *tiles = (test_tiles){0};
}
