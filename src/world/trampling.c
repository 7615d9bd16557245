/* Characters, landings and moving bodies press grass. */
#include "world/world.h"

/* A body that goes further than this in a tick, in metres a second, was put there. */
#define TELEPORT_SPEED 200.0f

static void press_under_characters(gw_world *world)
{
    gw_character_view view;
    for (uint32_t cursor = 0; gw_jump_next_character(world->jump, &cursor, &view);) {
        if (!view.on_ground) {
            continue;
        }
        gw_vec3 from = view.was_on_ground ? view.previous_feet : view.feet;
        gw_vec3 ankles = v3(from.x, from.y + view.radius, from.z);
        gw_grass_sweep(world->grass, &(gw_capsule){ankles, ankles, view.radius},
                       v3_sub(view.feet, from));
    }
}

static void press_under_landing(gw_world *world, const gw_event *event)
{
    if (event->type == GW_EVENT_LAND && world->rules.landings_press_grass) {
        gw_grass_blast_disc(world->grass, v3_raised(event->position, 0.1f),
                            world->rules.landing_radius);
    }
}

/* The capsule along a body's longest axis, as thick as its next longest. */
static gw_capsule capsule_around(const gw_pose *pose, gw_vec3 half)
{
    float longest = v3_largest_abs(half);
    float middle = clamp_f(half.z, min_f(half.x, half.y), max_f(half.x, half.y));
    float reach = longest - middle;
    gw_vec3 axis = half.x == longest   ? v3(reach, 0, 0)
                   : half.y == longest ? v3(0, reach, 0)
                                       : v3(0, 0, reach);
    return (gw_capsule){pose_to_world(pose, v3_neg(axis)), pose_to_world(pose, axis),
                        min_f(middle, GW_MAX_GRASS_RADIUS)};
}

static void press_under_bodies(gw_world *world)
{
    uint32_t count;
    const gw_body_change *changes = gw_hole_body_changes(world->hole, &count);
    for (uint32_t i = 0; i < count; i++) {
        gw_body_place place;
        if (!gw_hole_find_body(world->hole, changes[i].body, &place)) {
            continue;
        }
        gw_vec3 motion = v3_sub(place.pose.position, place.before.position);
        bool travelled = changes[i].kind == GW_BODY_MOVED &&
                         v3_length(motion) < TELEPORT_SPEED * world->space->tick_seconds;
        gw_capsule shape =
            capsule_around(travelled ? &place.before : &place.pose, place.half_extent);
        gw_grass_sweep(world->grass, &shape, travelled ? motion : v3(0, 0, 0));
    }
}

static void trample(gw_world *world)
{
    if (world->jump && world->rules.characters_press_grass) {
        press_under_characters(world);
    }
    if (world->hole && world->rules.bodies_press_grass) {
        press_under_bodies(world);
    }
}

const gw_rule_type gw_trampling_rule = {
    .needs = GW_SYSTEM_GRASS, .hear = press_under_landing, .act[GW_AFTER_MOTION] = trample};
