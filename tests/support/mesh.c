#include "support/mesh.h"

#include "base/maths.h"
#include "base/random.h"
#include "base/vec.h"

#include <stdio.h>
#include <stdlib.h>

void mesh_triangle(test_mesh *mesh, gw_vec3 a, gw_vec3 b, gw_vec3 c)
{
    if (mesh->count == mesh->capacity) {
        mesh->capacity = mesh->capacity * 2 + 64;
        mesh->corners = realloc(mesh->corners, sizeof(gw_vec3) * 3 * mesh->capacity);
        mesh->materials = realloc(mesh->materials, mesh->capacity);
    }
    gw_vec3 *corners = &mesh->corners[3 * mesh->count];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    mesh->materials[mesh->count++] = mesh->material;
}

void mesh_quad(test_mesh *mesh, gw_vec3 a, gw_vec3 b, gw_vec3 c, gw_vec3 d)
{
    mesh_triangle(mesh, a, b, c);
    mesh_triangle(mesh, a, c, d);
}

void mesh_floor(test_mesh *mesh, float half, float y)
{
    mesh_quad(mesh, v3(-half, y, -half), v3(-half, y, half), v3(half, y, half), v3(half, y, -half));
}

void mesh_box(test_mesh *mesh, gw_vec3 min, gw_vec3 max)
{
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    gw_vec3 at[8];
    for (int i = 0; i < 8; i++) {
        at[i] = v3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
    }
    for (int i = 0; i < 6; i++) {
        mesh_quad(mesh, at[faces[i][0]], at[faces[i][1]], at[faces[i][2]], at[faces[i][3]]);
    }
}

gw_level *mesh_level(const test_mesh *mesh)
{
    gw_level *level;
    gw_error error;
    if (gw_level_create(mesh->corners, mesh->count * 3, NULL, mesh->count, mesh->materials, NULL,
                        &level, &error)) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    return level;
}

gw_level *box_level(gw_vec3 min, gw_vec3 max)
{
    test_mesh mesh = {0};
    mesh_box(&mesh, min, max);
    gw_level *level = mesh_level(&mesh);
    mesh_free(&mesh);
    return level;
}

void mesh_free(test_mesh *mesh)
{
    free(mesh->corners);
    free(mesh->materials);
    *mesh = (test_mesh){0};
}

placement placement_seeded(uint32_t seed)
{
    placement at = {.mirrored = seed % 2};
    if (seed) {
        gw_random random = random_seeded(seed);
        float distance = seed % 3 == 2 ? 5000 : random_range(&random, 0, 50);
        float bearing = random_range(&random, 0, 2 * GW_PI);
        float height = random_range(&random, -20, 20);
        at.yaw = random_range(&random, 0, 2 * GW_PI);
        at.shift = v3(distance * gw_cos(bearing), height, distance * gw_sin(bearing));
    }
    return at;
}

static gw_vec3 turn(gw_vec3 v, float yaw)
{
    float cosine = gw_cos(yaw);
    float sine = gw_sin(yaw);
    return v3(v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine);
}

static gw_vec3 mirror(const placement *at, gw_vec3 v)
{
    return v3(at->mirrored ? -v.x : v.x, v.y, v.z);
}

gw_vec3 place_direction(const placement *at, gw_vec3 direction)
{
    return turn(mirror(at, direction), at->yaw);
}

gw_vec3 place_point(const placement *at, gw_vec3 point)
{
    return v3_add(place_direction(at, point), at->shift);
}

gw_vec3 unplace_point(const placement *at, gw_vec3 point)
{
    return mirror(at, turn(v3_sub(point, at->shift), -at->yaw));
}

void mesh_place(test_mesh *mesh, const placement *at)
{
    for (uint32_t i = 0; i < mesh->count; i++) {
        gw_vec3 *corners = &mesh->corners[3 * i];
        gw_vec3 b = corners[at->mirrored ? 2 : 1];
        gw_vec3 c = corners[at->mirrored ? 1 : 2];
        corners[0] = place_point(at, corners[0]);
        corners[1] = place_point(at, b);
        corners[2] = place_point(at, c);
    }
}
