/* A chain that turns a corner: the third foe is behind a wall, but in sight of the second. */
#include <groundwork/lightning.h>

#include <stdio.h>
#include <stdlib.h>

static gw_error error;
static gw_ribbon_vertex vertices[4 * GW_MAX_BOLT_POINTS];

static void check(gw_result result)
{
    if (result != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static uint32_t cast_chain(gw_space *space, gw_vec3 hand, gw_vec3 eye)
{
    uint32_t hits = 0;
    gw_lightning_system *lightning;
    check(gw_lightning_system_create(space, &lightning, &error));

    gw_chain_params params = GW_CHAIN_PARAMS_DEFAULT;
    params.damage = 100;
    gw_bolt_end from = {.position = hand};
    check(gw_lightning_chain(lightning, &params, NULL, &from, 0, NULL, &error));

    for (int tick = 0; tick < 60; tick++) {
        check(gw_lightning_step(lightning, &error));
        uint32_t count;
        const gw_event *events = gw_lightning_events(lightning, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].type == GW_EVENT_DAMAGE) {
                printf("tick %d: %g to target %u\n", tick, events[i].amount, events[i].subject);
                hits++;
            }
        }
        /* Every bolt in one buffer, ready for shaders/bolt.vert. */
        uint32_t capacity = sizeof vertices / sizeof *vertices;
        check(gw_lightning_draw_mesh(lightning, 1, eye, vertices, capacity, &count, &error));
    }
    gw_lightning_system_destroy(lightning);
    return hits;
}

int main(void)
{
    const gw_vec3 wall[] = {{-9, 0, 5}, {3, 0, 5}, {3, 4, 5}, {-9, 4, 5}};
    const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    const gw_vec3 foes[] = {{3, 1, 2}, {6, 1, 5}, {0, 1, 8}};
    gw_level *level;
    gw_space *space;
    check(gw_level_create(wall, 4, triangles, 2, NULL, NULL, &level, &error));
    check(gw_space_create(level, NULL, NULL, &space, &error));
    for (int i = 0; i < 3; i++) {
        gw_target_id foe;
        check(gw_target_add(space, NULL, foes[i], &foe, &error));
    }

    uint32_t hits = cast_chain(space, (gw_vec3){0, 1, 0}, (gw_vec3){0, 6, -8});
    gw_space_destroy(space);
    gw_level_destroy(level);
    return hits == 3 ? 0 : 1;
}
