/* Oil, water and char on the surfaces, the light of their coals, and steam. */
#include "render/maths.h"
#include "render/pass.h"

#include <groundwork/world.h>

/* How far from a patch its steam reaches, in metres. */
#define STEAM_REACH 3.5f
#define COAL_LIGHT_RADIUS 3.0f

typedef struct patch_painter {
    GLuint coat_program, steam_program;
    geometry mesh;
    uint32_t count;
    bool has_steam;
} patch_painter;

static GLuint link_program(const char *vertex, const char *fragment, gw_error *error)
{
    program_source source = {.vertex = {"fire.glsl", "patch_instance.glsl", vertex},
                             .fragment = {"hole.glsl", "fire.glsl", fragment},
                             .defines = "#define GW_HOLES\n"};
    return program_create(&source, error);
}

static bool create(void *memory, gw_error *error)
{
    static const attribute layout[] = {{0, 4, GL_FLOAT, offsetof(gw_patch, position)},
                                       {1, 4, GL_FLOAT, offsetof(gw_patch, normal)},
                                       {2, 4, GL_FLOAT, offsetof(gw_patch, tangent)},
                                       {3, 4, GL_FLOAT, offsetof(gw_patch, extent)},
                                       {4, 2, GL_FLOAT, offsetof(gw_patch, glow)},
                                       {5, 1, GL_UNSIGNED_INT, offsetof(gw_patch, random)},
                                       {6, 2, GL_FLOAT, offsetof(gw_patch, spacing)},
                                       {7, 4, GL_UNSIGNED_INT, offsetof(gw_patch, around[0])},
                                       {8, 4, GL_UNSIGNED_INT, offsetof(gw_patch, around[4])}};
    patch_painter *self = memory;
    geometry_instance_layout(&self->mesh, layout, sizeof layout / sizeof *layout, sizeof(gw_patch));
    self->coat_program = link_program("patch.vert", "patch.frag", error);
    self->steam_program = self->coat_program ? link_program("steam.vert", "smoke.frag", error) : 0;
    return self->steam_program != 0;
}

static void destroy(void *memory)
{
    patch_painter *self = memory;
    glDeleteProgram(self->coat_program);
    glDeleteProgram(self->steam_program);
    geometry_destroy(&self->mesh);
}

static bool is_in_view(const render_frame *frame, const gw_patch *patch)
{
    float reach = patch->steam > 0 ? STEAM_REACH : 2 * GW_PATCH_SIZE;
    vec3s at = to_glm(patch->position);
    return frame_sees(
        frame, (gw_box){from_glm(glms_vec3_subs(at, reach)), from_glm(glms_vec3_adds(at, reach))});
}

static void add_coal_light(const render_frame *frame, const gw_patch *patch)
{
    float power = 0.012f * patch->glow * patch->glow * patch->charred;
    if (power > 0) {
        frame_add_light(frame,
                        from_glm(moved(to_glm(patch->position), to_glm(patch->normal), 0.3f)),
                        (gw_vec3){power, 0.2f * power, 0.01f * power}, COAL_LIGHT_RADIUS);
    }
}

static void prepare(void *memory, const render_frame *frame)
{
    patch_painter *self = memory;
    const gw_fire_system *system = gw_world_fire(frame->world);
    uint32_t count = 0;
    self->count = 0;
    self->has_steam = false;
    gw_fire_draw_patches(system, frame->alpha, NULL, NULL, 0, &count, NULL);
    gw_patch *patches = count ? frame_scratch(frame, count * sizeof *patches) : NULL;
    if (!patches ||
        gw_fire_draw_patches(system, frame->alpha, NULL, patches, count, &count, NULL) != GW_OK) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_in_view(frame, &patches[i])) {
            add_coal_light(frame, &patches[i]);
            self->has_steam |= patches[i].steam > 0;
            patches[self->count++] = patches[i];
        }
    }
    geometry_upload_instances(&self->mesh, patches, self->count * sizeof *patches);
}

static void draw_quads(const patch_painter *self, const render_frame *frame, GLuint program,
                       GLsizei quads)
{
    frame_use_program(frame, program);
    glBindVertexArray(self->mesh.array);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * quads, (GLsizei)self->count);
}

static void draw_decals(void *memory, const render_frame *frame)
{
    const patch_painter *self = memory;
    if (self->count) {
        draw_quads(self, frame, self->coat_program, 1);
    }
}

static void draw_blended(void *memory, const render_frame *frame)
{
    const patch_painter *self = memory;
    if (self->has_steam) {
        draw_quads(self, frame, self->steam_program, frame->quality == QUALITY_FAST ? 1 : 2);
    }
}

const render_pass patch_pass = {.size = sizeof(patch_painter),
                                .create = create,
                                .destroy = destroy,
                                .prepare = prepare,
                                .draw_decals = draw_decals,
                                .draw_blended = draw_blended};
