/* What the jump learns of the other mechanics: where not to land, and what routes keep out of. */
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

static bool has_hazards(const void *context, const gw_route_params *route)
{
    const gw_world *world = context;
    return (world->fire && route->avoids_fire) || (world->hole && route->avoids_holes);
}

static bool threatens(const void *context, const gw_route_params *route, gw_vec3 point,
                      float radius, float seconds)
{
    const gw_world *world = context;
    return (world->fire && route->avoids_fire &&
            gw_fire_threatens(world->fire, point, radius, seconds)) ||
           (world->hole && route->avoids_holes &&
            gw_hole_threatens(world->hole, point, radius, seconds));
}

static bool all_ride_parts(const void *context)
{
    return ((const gw_world *)context)->rules.parts_carry_characters;
}

static gw_result create(gw_world *world, gw_error *error)
{
    (void)error;
    gw_jump_set_landing_filter(world->jump, landing_is_safe, world);
    gw_jump_set_world(world->jump, &(gw_jump_world){has_hazards, threatens, all_ride_parts, world});
    return GW_OK;
}

const gw_rule_type gw_avoidance_rule = {.needs = GW_SYSTEM_JUMP, .create = create};
