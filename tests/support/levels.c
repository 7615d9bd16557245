#include "support/levels.h"

#include "base/maths.h"
#include "base/vec.h"
#include "support/missing.h"

#include <groundwork/import.h>
#include <stdio.h>
#include <stdlib.h>

const char *const real_level_names[REAL_LEVEL_COUNT] = {
    "dungeon.obj",   "nav_test.obj", "undulating.obj", "house.obj",
    "platforms.glb", "bridges.glb",  "zdm2.glb"};

const char *real_level_path(const char *name)
{
    static char path[4096];
    const char *folder = getenv("GW_LEVELS");
    snprintf(path, sizeof path, "%s/%s", folder ? folder : GW_SOURCE_DIR "/../shared/levels", name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        report_missing_file(name);
        return NULL;
    }
    fclose(file);
    return path;
}

bool mesh_import(const char *path, test_mesh *mesh)
{
    gw_model *model;
    gw_error error;
    if (gw_model_import(path, NULL, &model, &error)) {
        fprintf(stderr, "%s: %s\n", path, error.message);
        return false;
    }
    *mesh = (test_mesh){0};
    for (uint32_t i = 0; i < model->triangle_count; i++) {
        const uint32_t *corner = &model->indices[3 * i];
        mesh->material = model->materials[i];
        mesh_triangle(mesh, model->positions[corner[0]], model->positions[corner[1]],
                      model->positions[corner[2]]);
    }
    gw_model_destroy(model);
    return true;
}

bool real_level_load(const char *name, test_mesh *mesh)
{
    const char *path = real_level_path(name);
    if (path && !mesh_import(path, mesh)) {
        abort();
    }
    return path != NULL;
}

static gw_vec3 twice_area(const gw_vec3 *corner)
{
    return v3_cross(v3_sub(corner[1], corner[0]), v3_sub(corner[2], corner[0]));
}

surface_sampler sampler_create(const test_mesh *mesh, float min_up)
{
    surface_sampler sampler = {mesh, calloc(mesh->count, sizeof(double))};
    double total = 0;
    for (uint32_t i = 0; i < mesh->count; i++) {
        gw_vec3 area = twice_area(&mesh->corners[3 * i]);
        total += area.y >= min_up * v3_length(area) ? v3_length(area) : 0;
        sampler.area_up_to[i] = total;
    }
    return sampler;
}

gw_vec3 sampler_point(const surface_sampler *sampler, gw_random *random, gw_vec3 *normal)
{
    uint32_t low = 0;
    uint32_t high = sampler->mesh->count - 1;
    double pick = random_unit(random) * sampler->area_up_to[high];
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (sampler->area_up_to[middle] > pick) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    const gw_vec3 *corner = &sampler->mesh->corners[3 * low];
    if (normal) {
        *normal = v3_unit_or(twice_area(corner), v3(0, 1, 0));
    }
    gw_vec3 on_edge = v3_lerp(corner[1], corner[2], random_unit(random));
    return v3_lerp(corner[0], on_edge, sqrtf(random_unit(random)));
}

void sampler_free(surface_sampler *sampler)
{
    free(sampler->area_up_to);
}

gw_vec3 random_direction(gw_random *random)
{
    float y = random_range(random, -1, 1);
    float angle = random_range(random, 0, 2 * GW_PI);
    float across = sqrtf(1 - y * y);
    return v3(across * gw_cos(angle), y, across * gw_sin(angle));
}

gw_vec3 random_point_in(gw_random *random, gw_box box)
{
    float x = random_range(random, box.min.x, box.max.x);
    float y = random_range(random, box.min.y, box.max.y);
    return v3(x, y, random_range(random, box.min.z, box.max.z));
}
