#include "render/scenery.h"

#include "game/game.h"
#include "render/maths.h"
#include "render/surfaces.h"

#include <stdlib.h>

/* A model on the GPU, with its triangles in order of material. */
typedef struct piece {
    geometry mesh;
    uint32_t thing; /* SCENE_NOBODY for the level. */
    gw_vec3 anchor;
    uint32_t material_count;
    uint32_t first_triangle[GW_MAX_MATERIALS + 1];
    surface surfaces[GW_MAX_MATERIALS];
} piece;

struct scenery {
    GLuint shadow, depth;
    GLuint shade[2]; /* By surface.masonry. */
    uint32_t piece_count;
    piece pieces[]; /* The level, then the parts. */
};

static bool upload_by_material(piece *self, const gw_model *model)
{
    uint32_t(*sorted)[3] = malloc(model->triangle_count * sizeof *sorted);
    if (!sorted) {
        return false;
    }
    for (uint32_t i = 0; i < model->triangle_count; i++) {
        self->first_triangle[model->materials[i]]++;
    }
    for (uint32_t i = 1; i <= GW_MAX_MATERIALS; i++) {
        self->first_triangle[i] += self->first_triangle[i - 1];
    }
    for (size_t i = model->triangle_count; i-- > 0;) {
        uint32_t slot = --self->first_triangle[model->materials[i]];
        for (size_t corner = 0; corner < 3; corner++) {
            sorted[slot][corner] = model->indices[3 * i + corner];
        }
    }
    geometry_vertex_layout(&self->mesh, &(attribute){0, 3, GL_FLOAT, 0}, 1, sizeof(gw_vec3));
    geometry_upload_vertices(&self->mesh, model->positions, model->vertex_count * sizeof(gw_vec3));
    geometry_upload_indices(&self->mesh, sorted, model->triangle_count * sizeof *sorted);
    free(sorted);
    return true;
}

static bool add_piece(scenery *self, uint32_t thing, const gw_model *model,
                      const gw_model_material *palette)
{
    piece *added = &self->pieces[self->piece_count++];
    added->thing = thing;
    /* A round number, so that courses of stone line up with the level's own heights. */
    const float period = 100;
    gw_vec3 near = model->positions[model->indices[0]];
    added->anchor = (gw_vec3){roundf(near.x / period) * period, roundf(near.y / period) * period,
                              roundf(near.z / period) * period};
    added->material_count = model->material_count;
    bool on_terrain = model_is_terrain(model);
    for (uint32_t i = 0; i < model->material_count; i++) {
        added->surfaces[i] = surface_for(&palette[i], i, on_terrain);
    }
    return upload_by_material(added, model);
}

static bool create_programs(scenery *self, gw_error *error)
{
    const struct {
        GLuint *program;
        program_source source;
    } programs[] = {
        {&self->shadow, {.fragment = {"sandbox/depth.frag"}}},
        {&self->depth, {.fragment = {"hole.glsl", "sandbox/level_depth.frag"}}},
        {&self->shade[false], {.fragment = {"hole.glsl", "sandbox/level.frag"}}},
        {&self->shade[true],
         {.fragment = {"hole.glsl", "sandbox/level.frag"}, .defines = "#define MASONRY"}},
    };
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++) {
        program_source source = programs[i].source;
        source.vertex[0] = "sandbox/level.vert";
        *programs[i].program = program_create(&source, error);
        if (!*programs[i].program) {
            return false;
        }
    }
    return true;
}

scenery *scenery_create(const struct game *game, gw_error *error)
{
    size_t count = 1;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        count += game->part_models[i] != NULL;
    }
    scenery *self = calloc(1, sizeof *self + count * sizeof(piece));
    bool made = self && create_programs(self, error) &&
                add_piece(self, SCENE_NOBODY, game->model, game->palette);
    for (uint32_t i = 0; made && i < game->scene->thing_count; i++) {
        const gw_model *model = game->part_models[i];
        made = !model || add_piece(self, i, model, model->palette);
    }
    if (!made) {
        scenery_destroy(self);
        return NULL;
    }
    return self;
}

void scenery_destroy(scenery *self)
{
    if (!self) {
        return;
    }
    for (uint32_t i = 0; i < self->piece_count; i++) {
        geometry_destroy(&self->pieces[i].mesh);
    }
    glDeleteProgram(self->shadow);
    glDeleteProgram(self->depth);
    glDeleteProgram(self->shade[false]);
    glDeleteProgram(self->shade[true]);
    free(self);
}

/* Binds a piece where it now stands. False for a part that has been removed. */
static bool place(const piece *self, const render_frame *frame, GLuint program)
{
    gw_pose pose = {.rotation = {0, 0, 0, 1}};
    if (self->thing != SCENE_NOBODY) {
        if (!frame->game->things[self->thing].alive) {
            return false;
        }
        pose = game_pose(frame->game, self->thing, frame->alpha);
    }
    gw_quat turn = pose.rotation;
    uniform_vec3(program, "u_origin", pose.position);
    uniform_vec4(program, "u_rotation", (gw_vec3){turn.x, turn.y, turn.z}, turn.w);
    uniform_vec3(program, "u_anchor", self->anchor);
    glBindVertexArray(self->mesh.array);
    return true;
}

static void draw_materials(const piece *self, uint32_t first, uint32_t end)
{
    size_t offset = 3 * sizeof(uint32_t) * self->first_triangle[first];
    uint32_t count = self->first_triangle[end] - self->first_triangle[first];
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer. */
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * count), GL_UNSIGNED_INT, (const void *)offset);
}

static void draw_depth(const piece *pieces, uint32_t count, const render_frame *frame,
                       GLuint program)
{
    frame_use_program(frame, program);
    for (const piece *each = pieces; each < pieces + count; each++) {
        if (place(each, frame, program)) {
            draw_materials(each, 0, each->material_count);
        }
    }
}

static void shade(const scenery *self, const render_frame *frame, bool masonry)
{
    GLuint program = self->shade[masonry];
    frame_use_program(frame, program);
    for (const piece *each = self->pieces; each < self->pieces + self->piece_count; each++) {
        bool placed = place(each, frame, program);
        for (uint32_t i = 0; placed && i < each->material_count; i++) {
            const surface *look = &each->surfaces[i];
            if (look->masonry == masonry) {
                uniform_vec3(program, "u_color", look->color);
                uniform_vec3(program, "u_steep_color", look->steep_color);
                uniform_float(program, "u_mottle", look->mottle);
                uniform_float(program, "u_glow", look->glow);
                draw_materials(each, i, i + 1);
            }
        }
    }
}

void scenery_draw_level_shadow(const scenery *self, const render_frame *frame)
{
    draw_depth(self->pieces, 1, frame, self->shadow);
}

void scenery_draw_part_shadows(const scenery *self, const render_frame *frame)
{
    draw_depth(self->pieces + 1, self->piece_count - 1, frame, self->shadow);
}

void scenery_draw(const scenery *self, const render_frame *frame)
{
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_depth(self->pieces, self->piece_count, frame, self->depth);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthFunc(GL_EQUAL);
    glDepthMask(GL_FALSE);
    shade(self, frame, false);
    shade(self, frame, true);
}
