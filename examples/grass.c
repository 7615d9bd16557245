/* A walker crosses a meadow, and a tracker finds the trail until the grass has risen again. */
#include <groundwork/grass.h>
#include <stdio.h>

static int track(gw_grass_system *grass, gw_error *error)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.recovery_delay = 10;
    gw_box meadow = {{-8, -1, -8}, {8, 1, 8}};
    gw_field_id field;
    if (gw_grass_scatter(grass, &params, &meadow, &field, error) != GW_OK) {
        return 1;
    }

    /* Two seconds at 3 m/s. */
    gw_capsule body = {{-3, 0.3f, 0}, {-3, 1.5f, 0}, 0.3f};
    gw_vec3 motion = {3.0f / 60, 0, 0};
    for (int tick = 0; tick < 120; tick++) {
        gw_grass_press(grass, &body, motion, error);
        gw_grass_step(grass, error);
        body.a.x = body.b.x = body.a.x + motion.x;
    }

    gw_grass_sample fresh;
    gw_grass_sample_at(grass, (gw_vec3){0, 0, 0}, 0, &fresh, error);
    printf("pressed %.2f, leading %+.2f along x\n", fresh.pressed, fresh.direction.x);

    for (int tick = 0; tick < 15 * 60; tick++) {
        gw_grass_step(grass, error);
    }
    gw_grass_sample later;
    gw_grass_sample_at(grass, (gw_vec3){0, 0, 0}, 0, &later, error);
    printf("15 seconds later: pressed %.2f\n", later.pressed);
    return fresh.pressed > 0.9f && fresh.direction.x > 0.9f && later.pressed == 0 ? 0 : 1;
}

int main(void)
{
    const gw_vec3 corners[] = {{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {10, 0, -10}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    gw_level *level = NULL;
    gw_space *space = NULL;
    gw_grass_system *grass = NULL;
    gw_error error = {0};
    int status = 1;
    if (gw_level_create(corners, 4, indices, 2, NULL, NULL, &level, &error) == GW_OK &&
        gw_space_create(level, NULL, NULL, &space, &error) == GW_OK &&
        gw_grass_system_create(space, &grass, &error) == GW_OK) {
        status = track(grass, &error);
    }
    if (error.code != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    gw_grass_system_destroy(grass);
    gw_space_destroy(space);
    gw_level_destroy(level);
    return status;
}
