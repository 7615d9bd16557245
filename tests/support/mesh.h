/* Building a test scene from quads and boxes, and placing it anywhere. */
#ifndef TEST_SUPPORT_MESH_H
#define TEST_SUPPORT_MESH_H

#include <groundwork/level.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from all zeros. */
typedef struct test_mesh {
    gw_vec3 *corners; /* Three a triangle. */
    uint8_t *materials;
    uint32_t count; /* Of triangles. */
    uint32_t capacity;
    uint8_t material; /* Given to what is added next. */
} test_mesh;

void mesh_triangle(test_mesh *mesh, gw_vec3 a, gw_vec3 b, gw_vec3 c);
void mesh_quad(test_mesh *mesh, gw_vec3 a, gw_vec3 b, gw_vec3 c, gw_vec3 d);
/* A square that faces up, from -half to half in x and z. */
void mesh_floor(test_mesh *mesh, float half, float y);
/* Faces point outward. A side of no length makes a sheet. */
void mesh_box(test_mesh *mesh, gw_vec3 min, gw_vec3 max);
gw_level *mesh_level(const test_mesh *mesh);
/* A level, or the shape of a part, that is one box. */
gw_level *box_level(gw_vec3 min, gw_vec3 max);
void mesh_free(test_mesh *mesh);

/* A mirror in x, then a turn about +Y, then a shift. */
typedef struct placement {
    bool mirrored;
    float yaw;
    gw_vec3 shift;
} placement;

/* Seed 0 changes nothing. Others turn; odd ones mirror; a third of them lie 5 km out. */
placement placement_seeded(uint32_t seed);
gw_vec3 place_point(const placement *at, gw_vec3 point);
gw_vec3 place_direction(const placement *at, gw_vec3 direction);
gw_vec3 unplace_point(const placement *at, gw_vec3 point);
/* Faces keep pointing the way they did, in a mirror too. */
void mesh_place(test_mesh *mesh, const placement *at);

#ifdef __cplusplus
}
#endif
#endif
