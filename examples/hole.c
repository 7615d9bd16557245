/* A hole slides under a crate and swallows it. The physics engine here knows only how to fall. */
#include <groundwork/hole.h>
#include <stdio.h>

static const gw_vec3 ground[] = {{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9},
                                 {-9, 0, -9}, {9, 0, 9},  {9, 0, -9}};

static void obey(gw_hole_system *system, const gw_body_order *order, gw_body_motion *motion)
{
    const float seconds = 1.0f / 60;
    gw_body_collisions collisions;
    gw_body_phase_get_collisions(order->phase, &collisions, NULL);
    gw_body_motion after = *motion;
    after.velocity.y = collisions.ground ? 0 : after.velocity.y - 9.81f * seconds;
    after.pose.position.y += after.velocity.y * seconds;

    gw_body_correction correction;
    gw_body_correct_motion(system, order->body, motion, &after, seconds, &correction, NULL);
    *motion = correction.motion;
    gw_body_set_pose(system, order->body, &motion->pose, NULL);
}

static int play(gw_hole_system *system, gw_error *error)
{
    gw_hole_id hole;
    gw_body_id crate;
    gw_pose pose = {{0, 0.5f, 0}, {0, 0, 0, 1}};
    if (gw_hole_add(system, NULL, (gw_vec3){-3, 0, 0}, &hole, error) != GW_OK ||
        gw_hole_set_velocity(system, hole, (gw_vec3){1, 0, 0}, error) != GW_OK ||
        gw_body_add(system, NULL, &pose, &crate, error) != GW_OK) {
        return 1;
    }

    gw_body_motion motion = {.pose = pose};
    for (int tick = 0; tick < 600; tick++) {
        gw_hole_step(system, NULL);
        uint32_t count;
        const gw_event *events = gw_hole_events(system, &count);
        if (count && events[0].type == GW_EVENT_SWALLOW) {
            printf("Swallowed in tick %d; the hole grows to %.2f m.\n", tick, events[0].amount);
            return 0;
        }
        gw_body_order order;
        gw_hole_get_orders(system, &order, 1, &count, NULL);
        if (count) {
            obey(system, &order, &motion);
        }
    }
    return 1;
}

int main(void)
{
    gw_error error = {.message = "the crate is still there"};
    gw_level *level = NULL;
    gw_space *space = NULL;
    gw_hole_system *system = NULL;
    int failed = gw_level_create(ground, 6, NULL, 2, NULL, NULL, &level, &error) != GW_OK ||
                 gw_space_create(level, NULL, NULL, &space, &error) != GW_OK ||
                 gw_hole_system_create(space, &system, &error) != GW_OK || play(system, &error);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    }
    gw_hole_system_destroy(system);
    gw_space_destroy(space);
    gw_level_destroy(level);
    return failed;
}
