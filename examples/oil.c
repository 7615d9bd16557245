/* Lays a trail of oil to a wooden fence, lights its far end, and sees what is left. */
#include <groundwork/fire.h>
#include <stdio.h>
#include <stdlib.h>

enum material {
    STONE,
    WOOD
};

static gw_error error;

static void check(gw_result result)
{
    if (result != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

int main(void)
{
    const gw_vec3 corners[] = {{-30, 0, -30}, {-30, 0, 30}, {30, 0, 30}, {30, 0, -30},
                               {20, 0, -3},   {20, 0, 3},   {20, 4, 3},  {20, 4, -3}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    const uint8_t materials[] = {STONE, STONE, WOOD, WOOD};
    gw_level *level;
    gw_space *space;
    gw_fire_system *fire;
    check(gw_level_create(corners, 8, indices, 4, materials, NULL, &level, &error));
    check(gw_space_create(level, NULL, NULL, &space, &error));
    check(gw_fire_system_create(space, &fire, &error));

    gw_material_params wood = GW_MATERIAL_PARAMS_DEFAULT;
    wood.fuel = 10;
    check(gw_fire_set_material(fire, WOOD, &wood, &error));

    gw_pour_params oil = GW_POUR_PARAMS_DEFAULT;
    oil.radius = 0.7f;
    for (int x = 0; x < 20; x++) {
        check(gw_fire_pour(fire, &oil, (gw_vec3){(float)x + 0.5f, 1, 0}, &error));
    }

    gw_fire_params match = GW_FIRE_PARAMS_DEFAULT;
    match.rings = 1;
    check(gw_fire_ignite(fire, &match, &(gw_fire_impact){.position = {0, 0, 0}}, NULL, &error));
    for (int tick = 0; tick < 30 * 60; tick++) {
        check(gw_fire_step(fire, &error));
    }

    gw_surface_sample top;
    check(gw_fire_sample_surface(fire, (gw_vec3){19.9f, 3.8f, 0}, 0.5f, &top, &error));
    printf("The top of the fence is %.0f%% charred.\n", 100 * (double)top.charred);

    gw_fire_system_destroy(fire);
    gw_space_destroy(space);
    gw_level_destroy(level);
    return top.charred == 1 ? 0 : 1;
}
