/* Fields of grass: the core picks the tufts in view, and each level of detail is one draw. */
#include "game/game.h"
#include "render/grass_sprites.h"
#include "render/host.h"

#include <groundwork/world.h>
#include <stdlib.h>
#include <string.h>

typedef struct grass_painter {
    GLuint blades, sprites, soot, blade_shadows;
    sprite_art painted;
    sprite_art *own_art; /* One for each of the scene's things. */
    uint32_t own_count;
    geometry tufts;
    growing_list gathered;
} grass_painter;

/* One field as a frame sees it. */
typedef struct field_view {
    const gw_grass_system *system;
    gw_field_id id;
    gw_grass_params params;
    gw_grass_view view;
    sprite_art own_art;
} field_view;

typedef void field_drawer(grass_painter *self, const render_frame *frame, const field_view *field);

static bool link_program(GLuint *program, const char *vertex, const char *fragment, gw_error *error)
{
    program_source source = {.vertex = {"grass.glsl", vertex},
                             .fragment = {"grass.glsl", fragment}};
    *program = program_create(&source, error);
    return *program != 0;
}

static bool create(void *state, gw_error *error)
{
    static const attribute corner = {0, 3, GL_FLOAT, 0};
    static const attribute tuft[] = {{1, 3, GL_FLOAT, offsetof(gw_tuft, root)},
                                     {2, 3, GL_UNSIGNED_INT, offsetof(gw_tuft, look)}};
    grass_painter *self = state;
    geometry_vertex_layout(&self->tufts, &corner, 1, sizeof(gw_vec3));
    geometry_instance_layout(&self->tufts, tuft, 2, sizeof(gw_tuft));
    return link_program(&self->blades, "grass_blade.vert", "grass_blade.frag", error) &&
           link_program(&self->blade_shadows, "grass_blade.vert", "sandbox/depth.frag", error) &&
           link_program(&self->sprites, "grass_sprite.vert", "grass_sprite.frag", error) &&
           link_program(&self->soot, "grass_soot.vert", "grass_soot.frag", error) &&
           sprite_art_paint(&self->painted, error);
}

static bool load(void *state, const struct game *game, struct problem *problem)
{
    grass_painter *self = state;
    const struct scene *scene = game->scene;
    self->own_art = calloc(scene->thing_count + 1, sizeof *self->own_art);
    if (!self->own_art) {
        return problem_set(problem, "out of memory");
    }
    self->own_count = scene->thing_count;
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        if (!sprite_art_load(&self->own_art[i], scene, &scene->things[i], problem)) {
            return false;
        }
    }
    return true;
}

static void destroy(void *state)
{
    grass_painter *self = state;
    glDeleteProgram(self->blades);
    glDeleteProgram(self->blade_shadows);
    glDeleteProgram(self->sprites);
    glDeleteProgram(self->soot);
    sprite_art_destroy(&self->painted);
    for (uint32_t i = 0; i < self->own_count; i++) {
        sprite_art_destroy(&self->own_art[i]);
    }
    free(self->own_art);
    geometry_destroy(&self->tufts);
    free(self->gathered.items);
}

static gw_grass_view view_of(const render_frame *frame)
{
    const float details[] = {[QUALITY_FAST] = 0.4f, [QUALITY_GOOD] = 1.5f, [QUALITY_BEST] = 2.0f};
    const viewpoint *eye = &frame->host->eye;
    vec3s position = to_glm(frame->view.eye);
    mat4s to_clip =
        glms_translate(glms_mat4_mul(eye->projection, eye->view), glms_vec3_negate(position));
    gw_grass_view view = {.eye = frame->view.eye,
                          .forward = from_glm(glms_vec3_sub(to_glm(frame->view.target), position)),
                          .detail = details[frame->quality]};
    memcpy(view.view_projection, to_clip.raw, sizeof view.view_projection);
    return view;
}

static sprite_art own_art_of(const grass_painter *self, const struct game *game, gw_field_id field)
{
    for (uint32_t i = 0; i < self->own_count; i++) {
        if (game->scene->things[i].kind == SCENE_GRASS && game->things[i].handle == field) {
            return self->own_art[i];
        }
    }
    return (sprite_art){0};
}

static void each_field(grass_painter *self, const render_frame *frame, field_drawer *draw)
{
    field_view field = {.system = gw_world_grass(frame->world),
                        .params.size = sizeof field.params,
                        .view = view_of(frame)};
    uint32_t count = 0;
    gw_grass_get_fields(field.system, NULL, 0, &count, NULL);
    gw_field_id *ids = frame_scratch(frame, count * sizeof *ids);
    if (!ids || gw_grass_get_fields(field.system, ids, count, &count, NULL) != GW_OK) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        field.id = ids[i];
        gw_grass_get_params(field.system, field.id, &field.params, NULL);
        if (field.params.style == GW_GRASS_SPRITE) {
            field.own_art = own_art_of(self, frame->game, field.id);
        }
        draw(self, frame, &field);
    }
}

static void use_program(const render_frame *frame, const field_view *field, GLuint program)
{
    gw_grass_uniforms uniforms = {0};
    gw_grass_draw_uniforms(field->system, field->id, &field->view, frame->alpha, &uniforms, NULL);
    frame_use_program(frame, program);
    glUniform4fv(glGetUniformLocation(program, "u_grass"), sizeof uniforms / sizeof(vec4),
                 uniforms.values);
}

/* Leaves the tufts in `gathered`, which grows until they fit, and returns how many there are. */
static uint32_t gather(grass_painter *self, const field_view *field, uint32_t level)
{
    growing_list *list = &self->gathered;
    for (;;) {
        uint32_t count = 0;
        uint32_t room = (uint32_t)list->count;
        gw_grass_gather(field->system, field->id, &field->view, level, list->items, room, &count,
                        NULL);
        if (count <= room) {
            return count;
        }
        if (!list_extend(list, count - room, sizeof(gw_tuft))) {
            return 0;
        }
    }
}

static void draw_gathered(grass_painter *self, uint32_t index_count, uint32_t count)
{
    geometry_upload_instances(&self->tufts, self->gathered.items, count * sizeof(gw_tuft));
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)count);
}

static void draw_levels(grass_painter *self, const field_view *field, uint32_t levels)
{
    for (uint32_t level = 0; level < levels; level++) {
        gw_vec3 corners[GW_MAX_TUFT_CORNERS];
        uint32_t indices[GW_MAX_TUFT_INDICES];
        uint32_t corner_count, index_count;
        uint32_t count = gather(self, field, level);
        if (count && gw_grass_get_mesh(field->system, field->id, level, corners,
                                       GW_MAX_TUFT_CORNERS, &corner_count, indices,
                                       GW_MAX_TUFT_INDICES, &index_count, NULL) == GW_OK) {
            geometry_upload_vertices(&self->tufts, corners, corner_count * sizeof *corners);
            geometry_upload_indices(&self->tufts, indices, index_count * sizeof *indices);
            draw_gathered(self, index_count, count);
        }
    }
}

static void draw_field(grass_painter *self, const render_frame *frame, const field_view *field)
{
    if (field->params.style == GW_GRASS_BLADE) {
        use_program(frame, field, self->blades);
        draw_levels(self, field, GW_GRASS_LEVELS);
        return;
    }
    sprite_art own = field->own_art;
    use_program(frame, field, self->sprites);
    uniform_texture(self->sprites, "u_sprite", 0, own.sprite ? own.sprite : self->painted.sprite);
    uniform_texture(self->sprites, "u_normal_map", 1,
                    own.normal_map ? own.normal_map : self->painted.normal_map);
    uniform_float(self->sprites, "u_sprite_has_color", own.sprite ? 1.0f : 0.0f);
    draw_levels(self, field, 1);
}

static void draw_field_shadow(grass_painter *self, const render_frame *frame,
                              const field_view *field)
{
    if (field->params.style == GW_GRASS_BLADE) {
        use_program(frame, field, self->blade_shadows);
        draw_levels(self, field, GW_GRASS_LEVELS);
    }
}

static void draw_field_soot(grass_painter *self, const render_frame *frame, const field_view *field)
{
    static const gw_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    use_program(frame, field, self->soot);
    geometry_upload_vertices(&self->tufts, corners, sizeof corners);
    geometry_upload_indices(&self->tufts, indices, sizeof indices);
    for (uint32_t level = 0; level < GW_GRASS_LEVELS; level++) {
        uint32_t count = gather(self, field, level);
        gw_tuft *tufts = self->gathered.items;
        uint32_t harmed = 0;
        for (uint32_t i = 0; i < count; i++) {
            tufts[harmed] = tufts[i];
            harmed += tufts[i].harm != 0;
        }
        if (harmed) {
            draw_gathered(self, 6, harmed);
        }
    }
}

static void draw_shadow(void *self, const render_frame *frame)
{
    if (frame->quality != QUALITY_FAST) {
        each_field(self, frame, draw_field_shadow);
    }
}

static void draw_opaque(void *self, const render_frame *frame)
{
    each_field(self, frame, draw_field);
}

static void draw_decals(void *self, const render_frame *frame)
{
    each_field(self, frame, draw_field_soot);
}

const render_pass grass_pass = {.size = sizeof(grass_painter),
                                .create = create,
                                .load = load,
                                .destroy = destroy,
                                .draw_shadow = draw_shadow,
                                .draw_opaque = draw_opaque,
                                .draw_decals = draw_decals};
