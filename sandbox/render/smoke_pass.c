/* Clouds that linger, and the burst of a script's `smoke` that does not, which is in no state. */
#include "game/game.h"
#include "render/pass.h"
#include "scene/vector.h"

#include <groundwork/world.h>

#define LIFE 1.3f /* In seconds. */

enum {
    PUFFS = 44,
    MAX_BURSTS = 16
};

/* From 0 to 1, and spread evenly over consecutive indices for an irrational `step`. */
static float scatter(int index, float step)
{
    return fmodf((float)index * step, 1);
}

typedef struct cloud_painter {
    GLuint program;
    geometry mesh;
    uint32_t count;
} cloud_painter;

static bool create(void *memory, gw_error *error)
{
    static const attribute layout[] = {{0, 4, GL_FLOAT, offsetof(gw_smoke_puff, position)},
                                       {1, 2, GL_FLOAT, offsetof(gw_smoke_puff, age)},
                                       {2, 1, GL_UNSIGNED_INT, offsetof(gw_smoke_puff, random)}};
    static const program_source source = {.vertex = {"fire.glsl", "cloud.vert"},
                                          .fragment = {"fire.glsl", "smoke.frag"}};
    cloud_painter *self = memory;
    geometry_instance_layout(&self->mesh, layout, 3, sizeof(gw_smoke_puff));
    self->program = program_create(&source, error);
    return self->program != 0;
}

static void destroy(void *memory)
{
    cloud_painter *self = memory;
    glDeleteProgram(self->program);
    geometry_destroy(&self->mesh);
}

static void upload_clouds(cloud_painter *self, const render_frame *frame)
{
    const gw_fire_system *system = gw_world_fire(frame->world);
    uint32_t count = 0;
    self->count = 0;
    gw_fire_draw_smoke(system, frame->alpha, NULL, 0, &count, NULL);
    gw_smoke_puff *puffs = count ? frame_scratch(frame, count * sizeof *puffs) : NULL;
    if (puffs && gw_fire_draw_smoke(system, frame->alpha, puffs, count, &count, NULL) == GW_OK) {
        geometry_upload_instances(&self->mesh, puffs, count * sizeof *puffs);
        self->count = count;
    }
}

static void add_burst(const render_frame *frame, const struct scene_action *smoke, float age)
{
    gw_vec3 centre = vec_raise(smoke->position, 0.04f * smoke->radius);
    for (int i = 0; i < PUFFS; i++) {
        float life = age / (LIFE * (0.55f + 0.45f * scatter(i, 0.7549f)));
        if (life >= 1) {
            continue;
        }
        float out = sqrtf(((float)i + 0.5f) / PUFFS);
        gw_vec3 way = vec_toward(137.5 * i, 3 + 50 * (1 - out) * scatter(i, 0.5698f));
        float travel = 0.85f * smoke->radius * out * (1 - expf(-8 * age));
        gw_vec3 end = vec_raise(vec_step(centre, way, travel), 0.3f * smoke->radius * life * life);
        gw_hit wall = {.fraction = 1};
        gw_space_raycast(gw_world_space(frame->world), centre, end, &wall, NULL);
        float size = smoke->radius * (0.2f + 0.17f * scatter(i, 0.4142f)) * (1 - expf(-14 * age)) *
                     (1 - life * life);
        /* One that a wall stops keeps wholly to this side of it. */
        gw_vec3 at = wall.hit ? vec_step(wall.position, wall.normal, size / 2) : end;
        shapes_add(frame->shapes, &(solid){.kind = SOLID_SPHERE,
                                           .pose = {.position = at},
                                           .size = {size, size, size},
                                           .color = {0.5f, 0.54f, 0.62f},
                                           .glow = 0.45f});
    }
}

static void prepare(void *self, const render_frame *frame)
{
    upload_clouds(self, frame);
    const struct scene *scene = frame->game->scene;
    int bursts = 0;
    for (uint32_t i = scene->action_count; i-- > 0 && bursts < MAX_BURSTS;) {
        float age = frame->time - (float)scene->actions[i].at;
        if (age > LIFE) {
            break;
        }
        if (age > 0 && scene->actions[i].verb == SCENE_SMOKE && scene->actions[i].duration == 0) {
            add_burst(frame, &scene->actions[i], age);
            bursts++;
        }
    }
}

static void draw_blended(void *memory, const render_frame *frame)
{
    const cloud_painter *self = memory;
    if (self->count) {
        frame_use_program(frame, self->program);
        glBindVertexArray(self->mesh.array);
        glDrawArraysInstanced(GL_TRIANGLES, 0, frame->quality == QUALITY_FAST ? 12 : 30,
                              (GLsizei)self->count);
    }
}

const render_pass smoke_pass = {.size = sizeof(cloud_painter),
                                .create = create,
                                .destroy = destroy,
                                .prepare = prepare,
                                .draw_blended = draw_blended};
