#include "render/scenery.h"

#include "game/game.h"
#include "render/scenery_mesh.h"
#include "render/textures.h"
#include "scene/vector.h"

#include <stdlib.h>

/* A mesh, and whose pose it is drawn at. */
typedef struct piece {
    const scenery_mesh *mesh;
    uint32_t thing; /* SCENE_NOBODY for the level. */
} piece;

struct scenery {
    GLuint shadow[2], depth[2]; /* By whether the texture cuts texels out. */
    GLuint shade[FINISH_COUNT];
    GLuint white;
    scenery_mesh *meshes;
    piece *pieces; /* The level, then the things. */
    uint32_t mesh_count, piece_count;
};

static bool add_piece(scenery *self, const struct game *game, uint32_t thing, const gw_model *model)
{
    scenery_mesh *mesh = self->meshes;
    while (mesh < self->meshes + self->mesh_count && mesh->model != model) {
        mesh++;
    }
    self->pieces[self->piece_count++] = (piece){mesh, thing};
    if (mesh->model) {
        return true;
    }
    self->mesh_count++;
    return scenery_mesh_create(mesh, model, thing == SCENE_NOBODY ? game->scene : NULL,
                               game->options.quiet);
}

static bool create_programs(scenery *self, gw_error *error)
{
    const char *cutout = "#define PAINTED\n#define CUTOUT";
    const struct {
        GLuint *program;
        const char *fragment, *defines;
    } programs[] = {
        {&self->shadow[false], "sandbox/level_depth.frag", "#define SHADOW"},
        {&self->shadow[true], "sandbox/level_depth.frag",
         "#define SHADOW\n#define PAINTED\n#define CUTOUT"},
        {&self->depth[false], "sandbox/level_depth.frag", NULL},
        {&self->depth[true], "sandbox/level_depth.frag", cutout},
        {&self->shade[FINISH_WEATHERED], "sandbox/level.frag", "#define BURNS"},
        {&self->shade[FINISH_MASONRY], "sandbox/level.frag", "#define BURNS\n#define MASONRY"},
        {&self->shade[FINISH_PAINTED], "sandbox/level.frag", "#define BURNS\n#define PAINTED"},
    };
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++) {
        program_source source = {.vertex = {"sandbox/level.vert"},
                                 .fragment = {"hole.glsl", "burn.glsl", programs[i].fragment},
                                 .defines = programs[i].defines};
        *programs[i].program = program_create(&source, error);
        if (!*programs[i].program) {
            return false;
        }
    }
    return true;
}

scenery *scenery_create(const struct game *game, gw_error *error)
{
    scenery *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->meshes = calloc(game->scene->thing_count + 1, sizeof *self->meshes);
    self->pieces = calloc(game->scene->thing_count + 1, sizeof *self->pieces);
    self->white = texture_white();
    bool made = self->meshes && self->pieces && create_programs(self, error) &&
                add_piece(self, game, SCENE_NOBODY, game->model);
    for (uint32_t i = 0; made && i < game->scene->thing_count; i++) {
        made = !game->part_models[i] || add_piece(self, game, i, game->part_models[i]);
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
    for (uint32_t i = 0; i < self->mesh_count; i++) {
        scenery_mesh_destroy(&self->meshes[i]);
    }
    for (uint32_t i = 0; i < 2; i++) {
        glDeleteProgram(self->shadow[i]);
        glDeleteProgram(self->depth[i]);
    }
    for (uint32_t i = 0; i < FINISH_COUNT; i++) {
        glDeleteProgram(self->shade[i]);
    }
    glDeleteTextures(1, &self->white);
    free(self->meshes);
    free(self->pieces);
    free(self);
}

/* One program's walk over some of the pieces. */
typedef struct drawing {
    const scenery *scenery;
    const render_frame *frame;
    const piece *first, *end;
    bool culled; /* By the camera's view. Shadows come from outside it too. */
} drawing;

/* Binds a piece where it now stands. False for a thing that is gone or out of view. */
static bool place(const drawing *pass, const piece *each, GLuint program)
{
    gw_pose pose = {.rotation = {0, 0, 0, 1}};
    if (each->thing != SCENE_NOBODY) {
        if (!pass->frame->game->things[each->thing].alive) {
            return false;
        }
        pose = game_pose(pass->frame->game, each->thing, pass->frame->alpha);
        gw_vec3 reach = vec_times((gw_vec3){1, 1, 1}, each->mesh->radius);
        gw_box bounds = {vec_step(pose.position, reach, -1), vec_step(pose.position, reach, 1)};
        if (pass->culled && !frame_sees(pass->frame, bounds)) {
            return false;
        }
    }
    gw_quat turn = pose.rotation;
    uniform_vec3(program, "u_origin", pose.position);
    uniform_vec4(program, "u_rotation", (gw_vec3){turn.x, turn.y, turn.z}, turn.w);
    /* A hole cuts the ground, and not a prop that is falling through it. */
    bool is_prop = each->thing != SCENE_NOBODY &&
                   pass->frame->game->scene->things[each->thing].kind == SCENE_PROP;
    uniform_int(program, "u_is_prop", is_prop);
    uniform_int(program, "u_in_shaft", is_prop && frame_in_shaft(pass->frame, each->thing));
    uniform_vec3(program, "u_burn",
                 each->thing == SCENE_NOBODY ? (gw_vec3){0} : frame_burn(pass->frame, each->thing));
    uniform_vec3(program, "u_anchor", each->mesh->anchor);
    glBindVertexArray(each->mesh->geometry.array);
    return true;
}

static bool cuts_out(const scenery_batch *batch)
{
    return batch->texture && batch->look.alpha_cutoff > 0;
}

static void draw_batch(const drawing *pass, const scenery_batch *batch, GLuint program, bool shaded)
{
    const surface *look = &batch->surface;
    if (shaded) {
        uniform_vec3(program, "u_color", look->color);
        uniform_vec3(program, "u_steep_color", look->steep_color);
        uniform_float(program, "u_mottle", look->mottle);
        uniform_float(program, "u_glow", look->glow);
    } else if (cuts_out(batch)) {
        uniform_float(program, "u_alpha_cutoff", batch->look.alpha_cutoff);
    }
    if (shaded ? look->finish == FINISH_PAINTED : cuts_out(batch)) {
        texture_bind(batch->texture ? batch->texture : pass->scenery->white, &batch->look);
    }
    size_t offset = 3 * sizeof(uint32_t) * batch->first_triangle;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer. */
    const void *first = (const void *)offset;
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * batch->triangle_count), GL_UNSIGNED_INT, first);
}

/* `programs` is by finish when `shaded`, and otherwise by whether texels are cut out. */
static void draw(const drawing *pass, const GLuint *programs, bool shaded)
{
    for (uint32_t variant = 0; variant < (shaded ? FINISH_COUNT : 2); variant++) {
        frame_use_program(pass->frame, programs[variant]);
        for (const piece *each = pass->first; each < pass->end; each++) {
            bool placed = false;
            for (uint32_t i = 0; i < each->mesh->batch_count; i++) {
                const scenery_batch *batch = &each->mesh->batches[i];
                if (!batch->triangle_count ||
                    (shaded ? batch->surface.finish : cuts_out(batch)) != variant) {
                    continue;
                }
                placed = placed || place(pass, each, programs[variant]);
                if (!placed) {
                    break;
                }
                draw_batch(pass, batch, programs[variant], shaded);
            }
        }
    }
}

void scenery_draw_level_shadow(const scenery *self, const render_frame *frame)
{
    draw(&(drawing){self, frame, self->pieces, self->pieces + 1, false}, self->shadow, false);
}

void scenery_draw_part_shadows(const scenery *self, const render_frame *frame)
{
    draw(&(drawing){self, frame, self->pieces + 1, self->pieces + self->piece_count, false},
         self->shadow, false);
}

void scenery_draw(const scenery *self, const render_frame *frame)
{
    drawing pass = {self, frame, self->pieces, self->pieces + self->piece_count, true};
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw(&pass, self->depth, false);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthFunc(GL_EQUAL);
    glDepthMask(GL_FALSE);
    draw(&pass, self->shade, true);
}
