/* Set-ups whose results were recorded from version 1.0.0. They use only calls that it had. */
#ifndef TEST_GRASS_RELEASED_H
#define TEST_GRASS_RELEASED_H

#include "support/mesh.h"

#include <groundwork/world.h>

enum {
    SOIL,
    ASPHALT
};

/* Soil, with a road whose top is flush with it from x = 1 to 3. */
static inline void add_road_through_soil(test_mesh *mesh)
{
    mesh->material = SOIL;
    mesh_floor(mesh, 5, 0);
    mesh->material = ASPHALT;
    mesh_box(mesh, (gw_vec3){1, -0.3f, -5}, (gw_vec3){3, 0, 5});
}

static inline gw_result grow_on_soil(gw_grass_system *grass, gw_vec3 center, gw_field_id *field)
{
    const uint8_t soil = SOIL;
    gw_box box = {{center.x - 5, center.y - 1, center.z - 5},
                  {center.x + 5, center.y + 1, center.z + 5}};
    return gw_grass_scatter_masked(grass, NULL, &box, &soil, 1, NULL, 0, 0, field, NULL);
}

/* What happened before road.snapshot was taken. */
static inline void harm_beside_the_road(gw_world *world)
{
    gw_grass_system *grass = gw_world_grass(world);
    gw_grass_cut(grass, (gw_vec3){1, 0, 2}, 1, NULL);
    gw_grass_burn(grass, (gw_vec3){3.5f, 0, -2}, 1, NULL);
    gw_grass_blast(grass, (gw_vec3){-3, 0, 0}, 1, NULL);
    for (int tick = 0; tick < 30; tick++) {
        gw_world_step(world, NULL);
    }
}

static inline gw_result grow_over_level(gw_grass_system *grass, gw_field_id *field)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.density = 0.5f;
    return gw_grass_scatter(grass, &params, &(gw_box){{-9999, -9999, -9999}, {9999, 9999, 9999}},
                            field, NULL);
}

#endif
