/* A level or the shape of a part, as an ODE mesh. */
#include "physics/internal.h"

#include <math.h>
#include <stdlib.h>

/* ODE's triangles have one side, so each is there twice. This picks the one that faces the prop. */
static int faces_prop(dGeomID mesh, dGeomID geom, int triangle)
{
    dVector3 a;
    dVector3 b;
    dVector3 c;
    dVector3 normal;
    dVector3 to_prop;
    dGeomTriMeshGetTriangle(mesh, triangle, &a, &b, &c);
    dSubtractVectors3(b, b, a);
    dSubtractVectors3(c, c, a);
    dCalcVectorCross3(normal, b, c);
    dSubtractVectors3(to_prop, dGeomGetPosition(geom), a);
    return dCalcVectorDot3(normal, to_prop) > 0;
}

static uint32_t copy_triangles(terrain *ground, uint32_t count)
{
    static const uint32_t both_sides[6] = {0, 1, 2, 0, 2, 1};
    gw_vec3 origin = ground->origin;
    for (uint32_t i = 0; i < count; i++) {
        gw_triangle triangle;
        gw_level_get_triangle(ground->level, i, &triangle, NULL);
        const gw_vec3 corners[3] = {triangle.a, triangle.b, triangle.c};
        for (uint32_t k = 0; k < 3; k++) {
            ground->corners[3 * i + k] = (gw_vec3){corners[k].x - origin.x, corners[k].y - origin.y,
                                                   corners[k].z - origin.z};
        }
        for (uint32_t k = 0; k < 6; k++) {
            ground->indices[6 * i + k] = 3 * i + both_sides[k];
        }
    }
    return 2 * count;
}

bool terrain_build(terrain *ground, dBodyID body)
{
    gw_level_info info;
    gw_level_get_info(ground->level, &info, NULL);
    size_t count = info.triangle_count;
    ground->corners = calloc(count, 3 * sizeof *ground->corners);
    ground->indices = calloc(count, 6 * sizeof *ground->indices);
    if (!ground->corners || !ground->indices) {
        terrain_free(ground);
        return false;
    }
    gw_box box = info.bounds;
    gw_vec3 origin = {roundf((box.min.x + box.max.x) / 2), roundf((box.min.y + box.max.y) / 2),
                      roundf((box.min.z + box.max.z) / 2)};
    ground->origin = origin;
    uint32_t sides = copy_triangles(ground, info.triangle_count);

    ground->data = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(ground->data, ground->corners, sizeof(gw_vec3), (int)(3 * count),
                                ground->indices, (int)(3 * sides), 3 * sizeof(dTriIndex));
    ground->geom = dCreateTriMesh(NULL, ground->data, faces_prop, NULL, NULL);
    if (body) {
        dGeomSetBody(ground->geom, body);
        dGeomSetOffsetPosition(ground->geom, origin.x, origin.y, origin.z);
    } else {
        dGeomSetPosition(ground->geom, origin.x, origin.y, origin.z);
    }
    return true;
}

void terrain_free(terrain *ground)
{
    if (ground->geom) {
        dGeomDestroy(ground->geom);
        dGeomTriMeshDataDestroy(ground->data);
    }
    free(ground->corners);
    free(ground->indices);
    ground->corners = NULL;
    ground->indices = NULL;
    ground->geom = NULL;
}
