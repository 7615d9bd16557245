/* Throws a bottle at a yard that a wall of no thickness divides, and sees who gets burnt. */
#include <groundwork/fire.h>
#include <stdio.h>
#include <stdlib.h>

static gw_error error;

static void check(gw_result result)
{
    if (result != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static gw_level *make_yard(void)
{
    const gw_vec3 corners[] = {{-30, 0, -30}, {-30, 0, 30}, {30, 0, 30}, {30, 0, -30},
                               {8, 0, -30},   {8, 0, 30},   {8, 4, 30},  {8, 4, -30}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    gw_level *level;
    check(gw_level_create(corners, 8, indices, 4, NULL, NULL, &level, &error));
    return level;
}

int main(void)
{
    gw_level *level = make_yard();
    gw_space *space;
    gw_fire_system *fire;
    check(gw_space_create(level, NULL, NULL, &space, &error));
    check(gw_fire_system_create(space, &fire, &error));

    /* The wall stands at x = 8. */
    gw_target_id exposed, sheltered;
    check(gw_target_add(space, NULL, (gw_vec3){7.8f, 1, 0}, &exposed, &error));
    check(gw_target_add(space, NULL, (gw_vec3){8.2f, 1, 0}, &sheltered, &error));

    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.rings = 6;
    check(gw_fire_throw(fire, &params, (gw_vec3){0, 1.5f, 0}, (gw_vec3){6, 3, 0}, NULL, &error));

    float to_exposed = 0, to_sheltered = 0;
    for (int tick = 0; tick < 6 * 60; tick++) {
        check(gw_fire_step(fire, &error));
        uint32_t count;
        const gw_event *events = gw_fire_events(fire, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].type == GW_EVENT_DAMAGE) {
                *(events[i].subject == exposed ? &to_exposed : &to_sheltered) += events[i].amount;
            }
        }
    }
    printf("damage before the wall: %g, behind it: %g\n", to_exposed, to_sheltered);

    gw_fire_system_destroy(fire);
    gw_space_destroy(space);
    gw_level_destroy(level);
    return to_exposed > 0 && to_sheltered == 0 ? 0 : 1;
}
