/* The shafts. The level's own shaders cut the openings, with shaders/hole.glsl. */
#include "render/pass.h"

#include <groundwork/world.h>

typedef struct shafts {
    GLuint program;
    geometry mesh;
    uint32_t vertex_count;
} shafts;

static bool create(void *memory, gw_error *error)
{
    shafts *self = memory;
    static const program_source source = {.vertex = {"shaft.vert"},
                                          .fragment = {"hole.glsl", "shaft.frag"}};
    static const attribute layout[] = {{0, 3, GL_FLOAT, offsetof(gw_shaft_vertex, position)},
                                       {1, 3, GL_FLOAT, offsetof(gw_shaft_vertex, normal)},
                                       {2, 1, GL_FLOAT, offsetof(gw_shaft_vertex, sunk)}};
    geometry_vertex_layout(&self->mesh, layout, sizeof layout / sizeof *layout,
                           sizeof(gw_shaft_vertex));
    self->program = program_create(&source, error);
    return self->program != 0;
}

static void destroy(void *memory)
{
    shafts *self = memory;
    glDeleteProgram(self->program);
    geometry_destroy(&self->mesh);
}

static void prepare(void *memory, const render_frame *frame)
{
    shafts *self = memory;
    const gw_hole_system *system = gw_world_hole(frame->world);
    uint32_t count = 0;
    self->vertex_count = 0;
    gw_hole_draw_shafts(system, frame->alpha, NULL, 0, &count, NULL);
    gw_shaft_vertex *vertices = count ? frame_scratch(frame, count * sizeof *vertices) : NULL;
    if (vertices && gw_hole_draw_shafts(system, frame->alpha, vertices, count, &self->vertex_count,
                                        NULL) == GW_OK) {
        geometry_upload_vertices(&self->mesh, vertices, count * sizeof *vertices);
    }
}

static void draw(void *memory, const render_frame *frame)
{
    const shafts *self = memory;
    if (self->vertex_count) {
        frame_use_program(frame, self->program);
        glEnable(GL_CULL_FACE);
        glBindVertexArray(self->mesh.array);
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)self->vertex_count);
    }
}

const render_pass hole_pass = {.size = sizeof(shafts),
                               .create = create,
                               .destroy = destroy,
                               .prepare = prepare,
                               .draw_opaque = draw};
