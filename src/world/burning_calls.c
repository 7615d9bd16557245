/* The calls by which a game gives things fuel, lights them and puts them out. */
#include "base/error.h"
#include "base/params.h"
#include "world/burning.h"

#define LONGEST_WET 3600.0f

gw_result gw_fuel_read_thing(const gw_world *world, gw_thing *thing, gw_error *error)
{
    GW_REQUIRE(world);
    if (!world->burning) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "systems", "leaves fire out, so nothing burns");
    }
    GW_TRY(gw_thing_check(world->space, *thing, "thing", error));
    if (thing->kind == GW_THING_TILE) {
        return gw_fail(error, GW_ERROR_INVALID, "thing", "is a tile, which burns by its materials");
    }
    if (!gw_fuel_find(world, *thing)) {
        *thing = shape_owner(world->space, *thing);
    }
    return GW_OK;
}

static gw_result obtain(gw_world *world, gw_thing thing, gw_fuel **fuel, gw_error *error)
{
    *fuel = gw_fuel_obtain(world, thing);
    return *fuel ? GW_OK
                 : gw_fail(error, GW_ERROR_FULL, "max_fuels", "is %u, and all are in use",
                           world->space->config.max_fuels);
}

gw_result gw_world_set_fuel(gw_world *world, gw_thing thing, const gw_fuel_params *params,
                            gw_error *error)
{
    gw_fuel_params whole;
    gw_fuel *fuel;
    GW_TRY(gw_fuel_read_thing(world, &thing, error));
    GW_TRY(gw_params_read(gw_fuel_params_table(), params, &whole, error));
    GW_TRY(obtain(world, thing, &fuel, error));
    *(gw_fuel_params *)pool_params_at(&world->burning->fuels, fuel_slot(world, fuel)) = whole;
    fuel->spent = 0;
    world->burning->widest_reach = max_f(world->burning->widest_reach, whole.reach);
    gw_fuel_settle(world, fuel);
    return GW_OK;
}

gw_result gw_world_get_fuel(const gw_world *world, gw_thing thing, gw_fuel_params *params,
                            gw_error *error)
{
    GW_TRY(gw_fuel_read_thing(world, &thing, error));
    const gw_fuel *fuel = gw_fuel_find(world, thing);
    gw_fuel_params none = GW_FUEL_PARAMS_DEFAULT;
    none.duration = 0.0f;
    return gw_params_write(gw_fuel_params_table(), fuel ? fuel_params(world, fuel) : &none, params,
                           error);
}

gw_result gw_world_ignite(gw_world *world, gw_thing thing, uint32_t teams, gw_error *error)
{
    GW_TRY(gw_fuel_read_thing(world, &thing, error));
    const gw_fuel *found = gw_fuel_find(world, thing);
    if (!found || !has_fuel_left(world, found)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "thing",
                       "has no fuel; gw_world_set_fuel gives it some");
    }
    if (found->wet || gw_thing_is_in_water(world, thing)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "thing",
                       "is wet, and cannot catch until it is dry");
    }
    gw_fuel *fuel = edit_fuel(world, found);
    fuel->flags = fuel->flags & FUEL_BURNING ? FUEL_BURNING : FUEL_TO_IGNITE;
    fuel->fire = 0;
    fuel->teams = teams;
    fuel->spread = GW_NO_SPREAD_LIMIT;
    gw_fuel_settle(world, fuel);
    return GW_OK;
}

gw_result gw_world_extinguish(gw_world *world, gw_thing thing, float wet_seconds, gw_error *error)
{
    GW_TRY(gw_fuel_read_thing(world, &thing, error));
    GW_TRY(gw_check_range(wet_seconds, 0.0f, LONGEST_WET, "wet_seconds", error));
    gw_fuel *fuel;
    GW_TRY(obtain(world, thing, &fuel, error));
    fuel->flags = fuel->flags & FUEL_BURNING ? FUEL_BURNING | FUEL_TO_EXTINGUISH : 0;
    fuel->touch = fuel->heat = 0;
    fuel->wet = max_u(fuel->wet, space_ticks(world->space, wet_seconds));
    gw_fuel_settle(world, fuel);
    return GW_OK;
}
