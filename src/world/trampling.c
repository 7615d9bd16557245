/* Characters, landings and moving bodies press grass. */
#include "space/hulls.h"
#include "world/world.h"

static void press_under_characters(gw_world *world)
{
    gw_character_view view;
    for (uint32_t cursor = 0; gw_jump_next_character(world->jump, &cursor, &view);) {
        if (!view.on_ground) {
            continue;
        }
        gw_vec3 from = view.was_on_ground ? view.previous_feet : view.feet;
        gw_vec3 ankles = v3(from.x, from.y + view.radius, from.z);
        gw_grass_queue_sweep(world->grass, &(gw_capsule){ankles, ankles, view.radius},
                             v3_sub(view.feet, from));
    }
}

static void press_under_landing(gw_world *world, const gw_event *event)
{
    if (event->type == GW_EVENT_LAND && world->rules.landings_press_grass) {
        gw_grass_queue_blast(world->grass, v3_raised(event->position, 0.1f),
                             world->rules.landing_radius);
    }
}

/* The capsule along the longest axis of a body's own box, as thick as its next longest. */
static gw_capsule capsule_around(const gw_shape *shape, const gw_pose *pose)
{
    gw_box box = shape->hulls ? shape->hulls->bounds : (gw_box){v3_neg(shape->half), shape->half};
    gw_vec3 center = v3_lerp(box.min, box.max, 0.5f);
    gw_vec3 half = v3_sub(box.max, center);
    float longest = v3_largest_abs(half);
    float middle = clamp_f(half.z, min_f(half.x, half.y), max_f(half.x, half.y));
    float reach = longest - middle;
    gw_vec3 axis = half.x == longest   ? v3(reach, 0, 0)
                   : half.y == longest ? v3(0, reach, 0)
                                       : v3(0, 0, reach);
    return (gw_capsule){pose_to_world(pose, v3_sub(center, axis)),
                        pose_to_world(pose, v3_add(center, axis)),
                        min_f(middle, GW_MAX_GRASS_RADIUS)};
}

/* Only bodies whose pose has changed are in the log, so one that sleeps costs nothing. */
static void press_under_bodies(gw_world *world)
{
    gw_change change;
    for (uint32_t cursor = 0; gw_changes_next(&world->changes, GW_THING_BODY, &cursor, &change);) {
        if (change.is_vacancy) {
            continue;
        }
        const gw_pose *before = gw_changes_pose_before(&world->changes, change.thing);
        gw_capsule shape = capsule_around(&space_proxy(world->space, change.thing)->shape, before);
        gw_grass_queue_sweep(
            world->grass, &shape,
            v3_sub(space_pose(world->space, change.thing)->position, before->position));
    }
}

static void trample(gw_world *world)
{
    bool has_grass = gw_grass_has_fields(world->grass);
    if (has_grass && world->jump && world->rules.characters_press_grass) {
        press_under_characters(world);
    }
    if (has_grass && world->rules.bodies_press_grass) {
        press_under_bodies(world);
    }
    gw_grass_start_queue(world->grass);
}

const gw_rule_type gw_trampling_rule = {
    .needs = GW_SYSTEM_GRASS, .hear = press_under_landing, .act[GW_AFTER_MOTION] = trample};
