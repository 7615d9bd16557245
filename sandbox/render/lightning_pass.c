/* Bolts, and arcs over live water: one ribbon for all of them, and their flashes as point lights.
 */
#include "render/pass.h"

#include <groundwork/hazards.h>
#include <groundwork/world.h>

/* Room for a few default bolts. It doubles as needed, up to some ten thousand. */
#define FIRST_CAPACITY 8192u
#define MAX_CAPACITY 8388608u

#define MAX_LIGHT_RADIUS 12.0f

typedef struct ribbon {
    GLuint program;
    geometry mesh;
    uint32_t capacity; /* The vertices that the index buffer covers. */
    uint32_t vertex_count;
} ribbon;

static bool create(void *self, gw_error *error)
{
    static const attribute layout[] = {{0, 3, GL_FLOAT, offsetof(gw_ribbon_vertex, position)},
                                       {1, 2, GL_FLOAT, offsetof(gw_ribbon_vertex, u)},
                                       {2, 3, GL_FLOAT, offsetof(gw_ribbon_vertex, color)},
                                       {3, 2, GL_FLOAT, offsetof(gw_ribbon_vertex, start_cap)}};
    ribbon *bolts = self;
    geometry_vertex_layout(&bolts->mesh, layout, 4, sizeof(gw_ribbon_vertex));
    program_source source = {.vertex = {"bolt.vert"}, .fragment = {"bolt.frag"}};
    bolts->program = program_create(&source, error);
    return bolts->program != 0;
}

static void destroy(void *self)
{
    ribbon *bolts = self;
    glDeleteProgram(bolts->program);
    geometry_destroy(&bolts->mesh);
}

static bool reserve(ribbon *bolts, const render_frame *frame, uint32_t vertex_count)
{
    if (vertex_count <= bolts->capacity) {
        return true;
    }
    uint32_t capacity = FIRST_CAPACITY;
    while (capacity < vertex_count && capacity < MAX_CAPACITY) {
        capacity *= 2;
    }
    uint32_t count = capacity / 4 * 6;
    uint32_t *indices = frame_scratch(frame, count * sizeof *indices);
    if (capacity < vertex_count || gw_ribbon_indices(capacity, indices, count, &count, NULL)) {
        return false;
    }
    geometry_upload_indices(&bolts->mesh, indices, count * sizeof *indices);
    bolts->capacity = capacity;
    return true;
}

/* `count` becomes how many vertices there are, or would be if there were room. */
static gw_result build_ribbon(const render_frame *frame, gw_ribbon_vertex *vertices,
                              uint32_t capacity, uint32_t *count)
{
    uint32_t of_bolts = 0, of_arcs = 0;
    gw_result result = gw_lightning_draw_mesh(gw_world_lightning(frame->world), frame->alpha,
                                              frame->view.eye, vertices, capacity, &of_bolts, NULL);
    if (result == GW_OK) {
        gw_world_draw_arcs(frame->world, frame->alpha, frame->view.eye, vertices + of_bolts,
                           capacity - of_bolts, &of_arcs, NULL);
    }
    *count = of_bolts + of_arcs;
    return *count > capacity ? GW_ERROR_SHORT_BUFFER : result;
}

static void upload_ribbon(ribbon *bolts, const render_frame *frame)
{
    uint32_t count = FIRST_CAPACITY;
    gw_result result = GW_ERROR_SHORT_BUFFER;
    bolts->vertex_count = 0;
    while (result == GW_ERROR_SHORT_BUFFER && reserve(bolts, frame, count)) {
        gw_ribbon_vertex *vertices = frame_scratch(frame, bolts->capacity * sizeof *vertices);
        if (!vertices) {
            return;
        }
        result = build_ribbon(frame, vertices, bolts->capacity, &count);
        if (result == GW_OK && count) {
            geometry_upload_vertices(&bolts->mesh, vertices, count * sizeof *vertices);
            bolts->vertex_count = count;
        }
    }
}

static void add_flashes(const render_frame *frame)
{
    const gw_lightning_system *system = gw_world_lightning(frame->world);
    uint32_t count = 0;
    gw_lightning_draw_lights(system, frame->alpha, NULL, 0, &count, NULL);
    gw_bolt_light *lights = frame_scratch(frame, count * sizeof *lights);
    if (gw_lightning_draw_lights(system, frame->alpha, lights, count, &count, NULL) != GW_OK) {
        return;
    }
    for (uint32_t i = 0; lights && i < count; i++) {
        float radius = lights[i].radius < MAX_LIGHT_RADIUS ? lights[i].radius : MAX_LIGHT_RADIUS;
        frame_add_light(frame, lights[i].position, lights[i].color, radius);
    }
}

static void prepare(void *self, const render_frame *frame)
{
    upload_ribbon(self, frame);
    add_flashes(frame);
}

static void draw_blended(void *self, const render_frame *frame)
{
    const ribbon *bolts = self;
    if (bolts->vertex_count) {
        frame_use_program(frame, bolts->program);
        glBindVertexArray(bolts->mesh.array);
        glDrawElements(GL_TRIANGLES, (GLsizei)(bolts->vertex_count / 4 * 6), GL_UNSIGNED_INT, NULL);
    }
}

const render_pass lightning_pass = {.size = sizeof(ribbon),
                                    .create = create,
                                    .destroy = destroy,
                                    .prepare = prepare,
                                    .draw_blended = draw_blended};
