/* The puffs of a script's `smoke`, of which the world keeps no state. */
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
    (void)self;
    const struct scene *scene = frame->game->scene;
    int bursts = 0;
    for (uint32_t i = scene->action_count; i-- > 0 && bursts < MAX_BURSTS;) {
        float age = frame->time - (float)scene->actions[i].at;
        if (age > LIFE) {
            break;
        }
        if (age > 0 && scene->actions[i].verb == SCENE_SMOKE) {
            add_burst(frame, &scene->actions[i], age);
            bursts++;
        }
    }
}

const render_pass smoke_pass = {.prepare = prepare};
