/* Fire: soot and burning fuel on the surfaces, then smoke, flames and sparks, and their light. */
#include "render/maths.h"
#include "render/pass.h"

#include <groundwork/burning.h>
#include <groundwork/world.h>
#include <math.h>

/* In radii: how far around a flame its sprites reach. */
#define SPRITE_REACH 5.0f
#define LIGHT_RADIUS 7.0f

enum layer {
    LAYER_SCORCH,
    LAYER_SMOKE,
    LAYER_FLAME,
    LAYER_EMBER,
    LAYER_COUNT
};

typedef struct instances {
    geometry mesh;
    uint32_t count;
} instances;

typedef struct fire_drawing {
    GLuint programs[LAYER_COUNT];
    instances flames, scorches;
} fire_drawing;

static bool create(void *self, gw_error *error)
{
    static const char *const files[LAYER_COUNT][2] = {{"scorch.vert", "scorch.frag"},
                                                      {"smoke.vert", "smoke.frag"},
                                                      {"flame.vert", "flame.frag"},
                                                      {"ember.vert", "ember.frag"}};
    static const attribute layout[] = {{0, 4, GL_FLOAT, offsetof(gw_flame, position)},
                                       {1, 4, GL_FLOAT, offsetof(gw_flame, normal)},
                                       {2, 4, GL_FLOAT, offsetof(gw_flame, tangent)},
                                       {3, 4, GL_FLOAT, offsetof(gw_flame, wall)},
                                       {4, 4, GL_UNSIGNED_INT, offsetof(gw_flame, fire)},
                                       {5, 1, GL_FLOAT, offsetof(gw_flame, headroom)}};
    fire_drawing *fire = self;
    geometry_instance_layout(&fire->flames.mesh, layout, 6, sizeof(gw_flame));
    geometry_instance_layout(&fire->scorches.mesh, layout, 6, sizeof(gw_flame));
    for (int i = 0; i < LAYER_COUNT; i++) {
        program_source source = {.vertex = {"fire.glsl", "fire_instance.glsl", files[i][0]},
                                 .fragment = {"hole.glsl", "fire.glsl", files[i][1]},
                                 .defines = "#define GW_HOLES\n"};
        fire->programs[i] = program_create(&source, error);
        if (!fire->programs[i]) {
            return false;
        }
    }
    return true;
}

static void destroy(void *self)
{
    fire_drawing *fire = self;
    for (int i = 0; i < LAYER_COUNT; i++) {
        glDeleteProgram(fire->programs[i]);
    }
    geometry_destroy(&fire->flames.mesh);
    geometry_destroy(&fire->scorches.mesh);
}

static gw_flame *fetch_scorches(const render_frame *frame, uint32_t *count)
{
    const gw_fire_system *system = gw_world_fire(frame->world);
    *count = 0;
    gw_fire_draw_scorches(system, frame->alpha, NULL, 0, count, NULL);
    gw_flame *scorches = frame_scratch(frame, *count * sizeof *scorches);
    if (!scorches ||
        gw_fire_draw_scorches(system, frame->alpha, scorches, *count, count, NULL) != GW_OK) {
        *count = 0;
    }
    return scorches;
}

/* Those on the ground, and then those on things that burn. */
static gw_flame *fetch_flames(const render_frame *frame, uint32_t *count)
{
    const gw_fire_system *system = gw_world_fire(frame->world);
    uint32_t on_ground = 0, on_things = 0;
    gw_fire_draw_flames(system, frame->alpha, NULL, 0, &on_ground, NULL);
    gw_world_draw_burning_flames(frame->world, frame->alpha, NULL, 0, &on_things, NULL);
    gw_flame *flames = frame_scratch(frame, (on_ground + on_things) * sizeof *flames);
    if (flames) {
        gw_fire_draw_flames(system, frame->alpha, flames, on_ground, &on_ground, NULL);
        gw_world_draw_burning_flames(frame->world, frame->alpha, flames + on_ground, on_things,
                                     &on_things, NULL);
    }
    *count = flames ? on_ground + on_things : 0;
    return flames;
}

static uint32_t keep_visible(const render_frame *frame, gw_flame *flames, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        gw_vec3 at = flames[i].position;
        float reach = SPRITE_REACH * flames[i].radius;
        gw_box bounds = {{at.x - reach, at.y - reach, at.z - reach},
                         {at.x + reach, at.y + reach + 5 * flames[i].height, at.z + reach}};
        if (frame_sees(frame, bounds)) {
            flames[kept++] = flames[i];
        }
    }
    return kept;
}

static void add_light(const render_frame *frame, const gw_flame *flame)
{
    float life = glm_clamp(fminf(flame->age / 0.2f, flame->remaining / 0.8f), 0, 1);
    float flicker = 1 + 0.3f * sinf(11 * frame->time + (float)(flame->random % 628) / 100);
    float power = 1.2f * flame->radius * flame->radius * life * flicker;
    vec3s at = moved(to_glm(flame->position), to_glm(flame->normal), 0.9f * flame->radius);
    frame_add_light(frame, from_glm(at), (gw_vec3){power, 0.38f * power, 0.03f * power},
                    LIGHT_RADIUS);
}

static void upload(const render_frame *frame, instances *to, gw_flame *flames, uint32_t count)
{
    to->count = keep_visible(frame, flames, count);
    if (to->count) {
        gw_fire_fit_flames(gw_world_fire(frame->world), flames, to->count, NULL);
        geometry_upload_instances(&to->mesh, flames, to->count * sizeof *flames);
    }
}

static void prepare(void *self, const render_frame *frame)
{
    fire_drawing *fire = self;
    uint32_t count = 0;
    gw_flame *flames = fetch_scorches(frame, &count);
    upload(frame, &fire->scorches, flames, count);

    flames = fetch_flames(frame, &count);
    for (uint32_t i = 0; i < count; i++) {
        add_light(frame, &flames[i]);
    }
    gw_fire_sort_flames(flames, count, frame->view.eye, NULL);
    upload(frame, &fire->flames, flames, count);
}

static void draw_quads(const instances *drawn, GLsizei quads)
{
    if (drawn->count) {
        glBindVertexArray(drawn->mesh.array);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * quads, (GLsizei)drawn->count);
    }
}

static void draw_decals(void *self, const render_frame *frame)
{
    const fire_drawing *fire = self;
    frame_use_program(frame, fire->programs[LAYER_SCORCH]);
    draw_quads(&fire->scorches, 1);
    if (frame->quality != QUALITY_FAST) {
        draw_quads(&fire->flames, 1);
    }
}

static void draw_blended(void *self, const render_frame *frame)
{
    const fire_drawing *fire = self;
    bool fast = frame->quality == QUALITY_FAST;
    frame_use_program(frame, fire->programs[LAYER_SMOKE]);
    uniform_float(fire->programs[LAYER_SMOKE], "u_smoke_share", fast ? 0.06f : 0.4f);
    draw_quads(&fire->flames, 1);
    frame_use_program(frame, fire->programs[LAYER_FLAME]);
    draw_quads(&fire->flames, fast ? 2 : 4);
    frame_use_program(frame, fire->programs[LAYER_EMBER]);
    draw_quads(&fire->flames, fast ? 1 : 3);
}

const render_pass fire_pass = {.size = sizeof(fire_drawing),
                               .create = create,
                               .destroy = destroy,
                               .prepare = prepare,
                               .draw_decals = draw_decals,
                               .draw_blended = draw_blended};
