/* The renderer's side of shapes.h. */
#ifndef SANDBOX_RENDER_SHAPE_LIST_H
#define SANDBOX_RENDER_SHAPE_LIST_H

#include "render/list.h"
#include "render/pass.h"

/* Start from all zeros. */
struct shape_list {
    GLuint lit, shadow;
    gw_vec3 burn;
    bool in_shaft;
    struct shape_batch {
        geometry mesh;
        GLsizei vertex_count;
        growing_list solids;
    } batches[SOLID_KIND_COUNT];
};

bool shapes_create(shape_list *shapes, gw_error *error);
void shapes_destroy(shape_list *shapes);

void shapes_clear(shape_list *shapes);
void shapes_upload(shape_list *shapes);

/* With its `lit` or its `shadow` program. */
void shapes_draw(const shape_list *shapes, const render_frame *frame, GLuint program);

#endif
