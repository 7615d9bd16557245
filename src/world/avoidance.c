/* What the jump learns of the other mechanics: where not to land, and what routes keep out of. */
#include "world/hazards.h"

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

#define KIND(name) (1u << GW_HAZARD_##name)

static uint32_t hazard_kinds(const void *context, const gw_route_params *route,
                             gw_character_id character)
{
    uint32_t avoided = route->avoids_fire * (KIND(FIRE) | KIND(BURNING)) |
                       route->avoids_current * KIND(CURRENT) | route->avoids_holes * KIND(HOLE);
    uint32_t kinds = 0;
    for (uint32_t rest = gw_hazards_feared_by(context, character, avoided); rest;
         rest &= rest - 1) {
        uint32_t kind = rest & (0u - rest);
        kinds |= gw_hazards_exist(context, kind) ? kind : 0;
    }
    return kinds;
}

/* Only a hole that is wider than the body itself is a danger, however wide the margin is. */
static bool threatens(const void *context, uint32_t kinds, uint32_t teams, gw_vec3 point,
                      float radius, float margin, float seconds)
{
    const gw_world *world = context;
    return (kinds & KIND(HOLE) &&
            gw_hole_comes_near(world->hole, point, radius, margin, seconds)) ||
           (kinds & KIND(FIRE) &&
            gw_fire_threatens(world->fire, point, radius + margin, seconds)) ||
           gw_hazard_threatens(world, kinds & ~(KIND(HOLE) | KIND(FIRE)), teams, point,
                               radius + margin, seconds);
}

static bool all_ride_parts(const void *context)
{
    return ((const gw_world *)context)->rules.parts_carry_characters;
}

static gw_result create(gw_world *world, gw_error *error)
{
    (void)error;
    gw_jump_set_landing_filter(world->jump, landing_is_safe, world);
    gw_jump_set_world(world->jump,
                      &(gw_jump_world){hazard_kinds, threatens, all_ride_parts, world});
    return GW_OK;
}

const gw_rule_type gw_avoidance_rule = {.needs = GW_SYSTEM_JUMP, .create = create};
