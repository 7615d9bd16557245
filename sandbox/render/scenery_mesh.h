/* A model's visible meshes on the GPU, in one batch for each of its materials. */
#ifndef SANDBOX_RENDER_SCENERY_MESH_H
#define SANDBOX_RENDER_SCENERY_MESH_H

#include "render/gl.h"
#include "render/surfaces.h"
#include "scene/scene.h"

typedef struct scenery_batch {
    gw_model_look look; /* With the scene's colour, if it gives one. */
    surface surface;
    GLuint texture; /* 0 with none. */
    uint32_t first_triangle, triangle_count;
} scenery_batch;

typedef struct scenery_mesh {
    const gw_model *model;
    geometry geometry;
    gw_vec3 anchor; /* Patterns are measured from here. */
    float radius;   /* About the model's origin. */
    scenery_batch *batches;
    GLuint *textures;
    uint32_t batch_count, texture_count;
} scenery_mesh;

/*
 * Fills a zeroed `self`, which is to be destroyed even after a failure. `scene` gives materials
 * their colours, or is NULL. A texture that cannot be read is left out, with a warning unless
 * `quiet`.
 */
bool scenery_mesh_create(scenery_mesh *self, const gw_model *model, const struct scene *scene,
                         bool quiet);
void scenery_mesh_destroy(scenery_mesh *self);

#endif
