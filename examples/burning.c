/* A bolt lights oil, the oil lights a crate, and a guard behind the crate is warned in time. */
#include <groundwork/groundwork.h>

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

/* The seconds until anything harms team 1 in this box, or -1. */
static float seconds_until_harm(gw_world *world, gw_box around_guard)
{
    static gw_hazard hazards[1024];
    uint32_t count;
    check(gw_world_find_hazards(world, &around_guard, 5.0f, 1, hazards, 1024, &count, &error));
    return count ? hazards[0].delay : -1.0f;
}

static uint32_t burn_crate(gw_world *world, gw_body_id body)
{
    uint32_t removed = 0;
    gw_thing crate = {GW_THING_BODY, body};
    gw_fuel_params fuel = GW_FUEL_PARAMS_DEFAULT;
    fuel.duration = 8;
    check(gw_world_set_fuel(world, crate, &fuel, &error));

    for (int tick = 0; tick < 600; tick++) {
        check(gw_world_step(world, &error));
        uint32_t count;
        const gw_event *events = gw_world_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].type == GW_EVENT_BURNT_OUT && events[i].index == GW_THING_BODY) {
                check(gw_space_remove_body(gw_world_space(world), events[i].subject, &error));
                removed++;
            }
        }
    }
    return removed;
}

int main(void)
{
    const gw_vec3 floor[] = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}};
    const uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    gw_level *level;
    gw_world *world;
    gw_body_id body;
    check(gw_level_create(floor, 4, triangles, 2, NULL, NULL, &level, &error));
    check(gw_world_create(level, NULL, NULL, NULL, &world, &error));
    gw_pose pose = {{3, 0.5f, 0}, {0, 0, 0, 1}};
    check(gw_space_add_body(gw_world_space(world), NULL, &pose, &body, &error));

    gw_pour_params oil = GW_POUR_PARAMS_DEFAULT;
    oil.radius = 3;
    check(gw_fire_pour(gw_world_fire(world), &oil, (gw_vec3){0, 1, 0}, &error));
    gw_bolt_end sky = {.position = {-2, 9, 0}};
    gw_bolt_end ground = {.position = {-2, 0, 0}};
    check(gw_lightning_bolt(gw_world_lightning(world), NULL, &sky, &ground, NULL, &error));

    float warning = seconds_until_harm(world, (gw_box){{2.7f, 0, 0.6f}, {3.3f, 1.8f, 1.2f}});
    printf("the guard has at least %.2f s\n", warning);
    uint32_t removed = burn_crate(world, body);
    gw_world_destroy(world);
    gw_level_destroy(level);
    return warning > 0 && removed == 1 ? 0 : 1;
}
