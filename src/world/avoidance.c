/* No jump lands in a hole, or in fire. */
#include "world/world.h"

/* A landing must stay out of the flames for this long, in seconds: time to jump again. */
#define SAFE_STAY 0.5f

static bool landing_is_safe(const void *context, gw_vec3 feet, float radius, float seconds)
{
    const gw_world *world = context;
    if (world->hole && world->rules.jumps_avoid_holes &&
        gw_hole_covers(world->hole, feet, radius)) {
        return false;
    }
    gw_vec3 ankles = v3(feet.x, feet.y + radius, feet.z);
    return !world->fire || !world->rules.jumps_avoid_fire ||
           !gw_fire_threatens(world->fire, ankles, radius, seconds + SAFE_STAY);
}

static gw_result create(gw_world *world, gw_error *error)
{
    (void)error;
    gw_jump_set_landing_filter(world->jump, landing_is_safe, world);
    return GW_OK;
}

const gw_rule_type gw_avoidance_rule = {.needs = GW_SYSTEM_JUMP, .create = create};
