/* Two holes of a match. The larger hunts the smaller, which comes back after it is swallowed. */
#include <groundwork/groundwork.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SPEED 4.0f

static gw_error error;

static void check(gw_result result)
{
    if (result != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static gw_hole_id join_match(gw_hole_system *holes, gw_vec3 start, float radius)
{
    gw_hole_id hole;
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.radius = radius;
    params.swallow_ratio = 1.2f;
    params.swallow_overhang = 0.4f;
    params.respawn_time = 2;
    check(gw_hole_add(holes, &params, start, &hole, &error));
    return hole;
}

static void hunt(gw_hole_system *holes, gw_hole_id bot)
{
    gw_hole_state self;
    gw_meal best;
    uint32_t count;
    gw_vec3 velocity = {0, 0, 0};
    check(gw_hole_get_state(holes, bot, &self, &error));
    check(gw_hole_find_meals(holes, bot, 30, 1, &best, 1, &count, &error));
    if (count) {
        float x = best.position.x - self.position.x;
        float z = best.position.z - self.position.z;
        float scale = SPEED / fmaxf(sqrtf(x * x + z * z), 0.1f);
        velocity = (gw_vec3){x * scale, 0, z * scale};
    }
    check(gw_hole_set_velocity(holes, bot, velocity, &error));
}

int main(void)
{
    const gw_vec3 floor[] = {{-100, 0, -50}, {0, 0, 100}, {100, 0, -50}};
    gw_level *level;
    gw_world *world;
    check(gw_level_create(floor, 3, NULL, 1, NULL, NULL, &level, &error));
    check(gw_world_create(level, NULL, NULL, NULL, &world, &error));
    gw_hole_id bot = join_match(gw_world_hole(world), (gw_vec3){0, 0, 0}, 2);
    join_match(gw_world_hole(world), (gw_vec3){8, 0, 0}, 1);

    uint32_t meals = 0;
    for (int tick = 0; tick < 600; tick++) {
        hunt(gw_world_hole(world), bot);
        check(gw_world_step(world, &error));
        uint32_t count;
        const gw_event *events = gw_world_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            meals += events[i].type == GW_EVENT_SWALLOW_HOLE;
        }
    }
    printf("The bot swallowed its rival %u times.\n", meals);
    gw_world_destroy(world);
    gw_level_destroy(level);
    return meals >= 2 ? 0 : 1;
}
