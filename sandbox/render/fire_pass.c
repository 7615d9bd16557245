/* Fire: soot and burning fuel on the surfaces, then smoke, flames and sparks, and their light. */
#include "render/maths.h"
#include "render/pass.h"

#include <groundwork/world.h>
#include <math.h>
#include <stdlib.h>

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

typedef gw_result draw_call(const gw_fire_system *system, float alpha, gw_flame *flames,
                            uint32_t capacity, uint32_t *count, gw_error *error);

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

static gw_flame *fetch(const render_frame *frame, draw_call *draw, uint32_t *count)
{
    const gw_fire_system *system = gw_world_fire(frame->world);
    draw(system, frame->alpha, NULL, 0, count, NULL);
    gw_flame *flames = frame_scratch(frame, *count * sizeof *flames);
    if (!flames || draw(system, frame->alpha, flames, *count, count, NULL) != GW_OK) {
        *count = 0;
    }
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

/* The sort key travels in a word that the shaders do not read. */
static int farther_first(const void *a, const void *b)
{
    const gw_flame *first = a, *second = b;
    return (first->reserved[0] < second->reserved[0]) - (first->reserved[0] > second->reserved[0]);
}

static void sort_far_to_near(const render_frame *frame, gw_flame *flames, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        float distance = glms_vec3_distance(to_glm(flames[i].position), to_glm(frame->view.eye));
        flames[i].reserved[0] = (uint32_t)(1000 * fminf(distance, 1e6f));
    }
    qsort(flames, count, sizeof *flames, farther_first);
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
    gw_flame *flames = fetch(frame, gw_fire_draw_scorches, &count);
    upload(frame, &fire->scorches, flames, count);

    flames = fetch(frame, gw_fire_draw_flames, &count);
    for (uint32_t i = 0; i < count; i++) {
        add_light(frame, &flames[i]);
    }
    if (count) {
        sort_far_to_near(frame, flames, count);
    }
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
