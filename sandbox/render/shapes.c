#include "render/shape_list.h"

#include "render/maths.h"

#include <stdlib.h>

enum {
    ROUND_SIDES = 18,
    ROUND_RINGS = 5, /* In a hemisphere. */
    MAX_VERTICES = 6 * ROUND_SIDES * (2 * ROUND_RINGS + 1)
};

typedef struct solid_vertex {
    vec3s point, normal;
    float cap;
} solid_vertex;

/* Triangles that fill a unit cube about the origin. */
typedef struct unit_solid {
    solid_vertex vertices[MAX_VERTICES];
    GLsizei count;
} unit_solid;

static void add_quad(unit_solid *mesh, const solid_vertex corners[4])
{
    const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) {
        mesh->vertices[mesh->count++] = corners[order[i]];
    }
}

/* `top` is the width of the upper face: 1 makes a box, and 0 a gable. */
static void add_block(unit_solid *mesh, float top)
{
    const int faces[6][4] = {{4, 6, 2, 0}, {3, 7, 5, 1}, {1, 5, 4, 0},
                             {6, 7, 3, 2}, {2, 3, 1, 0}, {5, 7, 6, 4}};
    for (int face = 0; face < 6; face++) {
        vec3s points[4];
        for (int i = 0; i < 4; i++) {
            int bits = faces[face][i];
            points[i] = (vec3s){{(bits & 1 ? 0.5f : -0.5f) * (bits & 2 ? top : 1),
                                 bits & 2 ? 0.5f : -0.5f, bits & 4 ? 0.5f : -0.5f}};
        }
        vec3s normal = glms_vec3_cross(glms_vec3_sub(points[2], points[0]),
                                       glms_vec3_sub(points[3], points[1]));
        if (glms_vec3_norm2(normal) > 0) {
            add_quad(mesh, (solid_vertex[]){{points[0], normal, 0},
                                            {points[1], normal, 0},
                                            {points[2], normal, 0},
                                            {points[3], normal, 0}});
        }
    }
}

static solid_vertex turned(solid_vertex vertex, int side)
{
    float angle = 2 * GLM_PIf * (float)(side % ROUND_SIDES) / ROUND_SIDES;
    vertex.point = glms_vec3_rotate(vertex.point, angle, GLMS_YUP);
    vertex.normal = glms_vec3_rotate(vertex.normal, angle, GLMS_YUP);
    return vertex;
}

/* Sweeps the segment between two vertices in the XY plane about Y. */
static void add_band(unit_solid *mesh, solid_vertex low, solid_vertex high)
{
    for (int side = 0; side < ROUND_SIDES; side++) {
        add_quad(mesh, (solid_vertex[]){turned(low, side), turned(low, side + 1),
                                        turned(high, side + 1), turned(high, side)});
    }
}

static void add_straight_band(unit_solid *mesh, float x0, float y0, float x1, float y1)
{
    vec3s normal = {{y1 - y0, x0 - x1, 0}};
    add_band(mesh, (solid_vertex){{{x0, y0, 0}}, normal, 0},
             (solid_vertex){{{x1, y1, 0}}, normal, 0});
}

/* `top` is the upper radius: 0.5 makes a cylinder, and 0 a cone. */
static void add_drum(unit_solid *mesh, float top)
{
    add_straight_band(mesh, 0, -0.5f, 0.5f, -0.5f);
    add_straight_band(mesh, 0.5f, -0.5f, top, 0.5f);
    if (top > 0) {
        add_straight_band(mesh, top, 0.5f, 0, 0.5f);
    }
}

static solid_vertex on_sphere(int ring, float cap)
{
    float latitude = GLM_PI_2f * (float)ring / ROUND_RINGS;
    vec3s normal = {{cosf(latitude), sinf(latitude), 0}};
    return (solid_vertex){glms_vec3_scale(normal, 0.5f), normal, cap};
}

/* With a `cap` of 1, the vertex shader pulls its halves apart into a capsule. */
static void add_ball(unit_solid *mesh, float cap)
{
    for (int ring = 0; ring < ROUND_RINGS; ring++) {
        add_band(mesh, on_sphere(-ring - 1, -cap), on_sphere(-ring, -cap));
        add_band(mesh, on_sphere(ring, cap), on_sphere(ring + 1, cap));
    }
    if (cap > 0) {
        add_band(mesh, on_sphere(0, -cap), on_sphere(0, cap));
    }
}

static void create_batch(struct shape_batch *batch, solid_kind kind)
{
    static const struct {
        void (*add)(unit_solid *, float);
        float form;
    } recipes[SOLID_KIND_COUNT] = {
        [SOLID_BOX] = {add_block, 1},        [SOLID_GABLE] = {add_block, 0},
        [SOLID_SPHERE] = {add_ball, 0},      [SOLID_CAPSULE] = {add_ball, 1},
        [SOLID_CYLINDER] = {add_drum, 0.5f}, [SOLID_CONE] = {add_drum, 0},
    };
    static const attribute per_vertex[] = {
        {0, 3, GL_FLOAT, offsetof(solid_vertex, point)},
        {1, 3, GL_FLOAT, offsetof(solid_vertex, normal)},
        {2, 1, GL_FLOAT, offsetof(solid_vertex, cap)},
    };
    static const attribute per_solid[] = {
        {3, 3, GL_FLOAT, offsetof(solid, pose.position)},
        {4, 4, GL_FLOAT, offsetof(solid, pose.rotation)},
        {5, 3, GL_FLOAT, offsetof(solid, size)},
        {6, 4, GL_FLOAT, offsetof(solid, color)},
        {7, 1, GL_UNSIGNED_INT, offsetof(solid, finish)},
        {8, 3, GL_FLOAT, offsetof(solid, burn)},
        {9, 1, GL_UNSIGNED_INT, offsetof(solid, in_shaft)},
    };
    unit_solid mesh = {.count = 0};
    recipes[kind].add(&mesh, recipes[kind].form);
    batch->vertex_count = mesh.count;
    geometry_vertex_layout(&batch->mesh, per_vertex, 3, sizeof(solid_vertex));
    geometry_instance_layout(&batch->mesh, per_solid, 7, sizeof(solid));
    geometry_upload_vertices(&batch->mesh, mesh.vertices,
                             (size_t)mesh.count * sizeof(solid_vertex));
}

bool shapes_create(shape_list *shapes, gw_error *error)
{
    for (solid_kind kind = 0; kind < SOLID_KIND_COUNT; kind++) {
        create_batch(&shapes->batches[kind], kind);
    }
    program_source source = {.vertex = {"sandbox/solid.vert"},
                             .fragment = {"hole.glsl", "burn.glsl", "sandbox/solid.frag"}};
    shapes->lit = program_create(&source, error);
    source.fragment[2] = "sandbox/depth.frag";
    shapes->shadow = program_create(&source, error);
    return shapes->lit && shapes->shadow;
}

void shapes_destroy(shape_list *shapes)
{
    for (int kind = 0; kind < SOLID_KIND_COUNT; kind++) {
        geometry_destroy(&shapes->batches[kind].mesh);
        free(shapes->batches[kind].solids.items);
    }
    glDeleteProgram(shapes->lit);
    glDeleteProgram(shapes->shadow);
}

void shapes_clear(shape_list *shapes)
{
    for (int kind = 0; kind < SOLID_KIND_COUNT; kind++) {
        shapes->batches[kind].solids.count = 0;
    }
}

void shapes_set_state(shape_list *shapes, gw_vec3 burn, bool in_shaft)
{
    shapes->in_shaft = in_shaft;
    shapes->burn = burn;
}

void shapes_add(shape_list *shapes, const solid *shape)
{
    solid *added = list_extend(&shapes->batches[shape->kind].solids, 1, sizeof *added);
    if (added) {
        *added = *shape;
        added->burn = shapes->burn;
        added->in_shaft = shapes->in_shaft;
    }
}

void shapes_add_limb(shape_list *shapes, gw_vec3 a, gw_vec3 b, float radius, gw_vec3 color)
{
    vec3s along = glms_vec3_sub(to_glm(b), to_glm(a));
    float length = glms_vec3_norm(along);
    versors turn = glms_quat_identity();
    if (length > 1e-6f) {
        /* A capsule is the same both ways up, so take the short turn. */
        vec3s axis = glms_vec3_scale(along, copysignf(1, along.y) / length);
        turn = glms_quat_normalize(glms_quat_init(axis.z, 0, -axis.x, 1 + axis.y));
    }
    shapes_add(shapes, &(solid){.kind = SOLID_CAPSULE,
                                .pose = {from_glm(moved(to_glm(a), along, 0.5f)),
                                         {turn.x, turn.y, turn.z, turn.w}},
                                .size = {2 * radius, length + 2 * radius, 2 * radius},
                                .color = color});
}

void shapes_upload(shape_list *shapes)
{
    for (int kind = 0; kind < SOLID_KIND_COUNT; kind++) {
        struct shape_batch *batch = &shapes->batches[kind];
        geometry_upload_instances(&batch->mesh, batch->solids.items,
                                  batch->solids.count * sizeof(solid));
    }
}

void shapes_draw(const shape_list *shapes, const render_frame *frame, GLuint program)
{
    frame_use_program(frame, program);
    glEnable(GL_CULL_FACE);
    for (int kind = 0; kind < SOLID_KIND_COUNT; kind++) {
        const struct shape_batch *batch = &shapes->batches[kind];
        glBindVertexArray(batch->mesh.array);
        glDrawArraysInstanced(GL_TRIANGLES, 0, batch->vertex_count, (GLsizei)batch->solids.count);
    }
    glDisable(GL_CULL_FACE);
}
