#include <groundwork/groundwork.h>
#include <stdio.h>

int main(void)
{
    const gw_vec3 floor[] = {{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}}; /* Your level's triangles. */
    gw_level *level = NULL;
    gw_world *world = NULL;
    gw_fire_impact impact = {.position = {0, 0, 0}};
    gw_error error = {0};
    uint32_t flames = 0;
    int failed = gw_level_create(floor, 3, NULL, 1, NULL, NULL, &level, &error) ||
                 gw_world_create(level, NULL, NULL, NULL, &world, &error) ||
                 gw_fire_ignite(gw_world_fire(world), NULL, &impact, NULL, &error) ||
                 gw_world_advance(world, 1.5, &error) ||
                 gw_fire_draw_flames(gw_world_fire(world), 1, NULL, 0, &flames, &error);
    printf("%u flames burn. %s\n", flames, error.message);
    gw_world_destroy(world);
    gw_level_destroy(level);
    return failed;
}
