/*
 * The damage of burning things never stacks. A target takes that of the fiercest one that touches
 * it. One that burns is hurt only by what its own fire exceeds the flames on the ground, and any
 * other is left to those flames while they touch it.
 */
#include "base/bits.h"
#include "world/burning.h"
#include "world/openings.h"

#define DAMAGE_RATE 4u /* Hz. */

/* The record of the burning thing that a live target is, or rides on. NULL when it does not burn.
 */
static const gw_fuel *own_fire(const gw_world *world, gw_target_id target)
{
    gw_thing self = thing_of(GW_THING_TARGET, target);
    const gw_fuel *fuel = gw_fuel_find(world, self);
    fuel = fuel ? fuel : gw_fuel_find(world, shape_owner(world->space, self));
    return fuel && fuel->flags & FUEL_BURNING ? fuel : NULL;
}

bool gw_target_is_burning(const void *context, gw_target_id target)
{
    return own_fire(context, target) != NULL;
}

void gw_burning_hear(gw_world *world, const gw_event *event)
{
    if (event->type == GW_EVENT_DAMAGE && event->index == GW_CAUSE_FIRE &&
        world->burning->awake_count) {
        const gw_fuel *fuel = own_fire(world, event->subject);
        if (fuel) {
            edit_fuel(world, fuel)->taken += event->amount;
        }
    }
}

static uint32_t team_at(const gw_space *space, uint32_t slot)
{
    return ((const gw_target_params *)pool_params_at(&space->pools[GW_THING_TARGET], slot))->team;
}

/* Whether the burner would hurt the target in a slot more than any other found so far. */
static bool is_fiercest(const gw_world *world, const gw_fuel *burner, uint32_t slot)
{
    const gw_burning *state = world->burning;
    return (team_at(world->space, slot) & burner->teams) &&
           (!bit_at(state->victims, slot) ||
            fuel_params(world, fuel_at(world, state->burners[slot]))->damage <
                fuel_params(world, burner)->damage);
}

static void mark_victim(const gw_world *world, const gw_fuel *burner, uint32_t slot)
{
    put_bit(world->burning->victims, slot, true);
    world->burning->burners[slot] = fuel_slot(world, burner);
}

static void mark_own_targets(const gw_world *world, const gw_fuel *burner)
{
    gw_thing thing = burner->thing;
    bool is_target = thing.kind == GW_THING_TARGET;
    gw_target_id target = is_target ? thing.id : gw_space_next_rider(world->space, thing, 0);
    for (; target; target = is_target ? 0 : gw_space_next_rider(world->space, thing, target)) {
        if (own_fire(world, target) == burner && is_fiercest(world, burner, slot_of(target))) {
            mark_victim(world, burner, slot_of(target));
        }
    }
}

static void mark_touched_targets(const gw_world *world, const gw_fuel *burner)
{
    if (gw_thing_is_in_shaft(world, burner->thing)) {
        return;
    }
    gw_query targets = {.space = world->space, .kinds = KIND_BIT(GW_THING_TARGET)};
    gw_thing_walk walk;
    gw_thing target;
    for (gw_query_things(&targets, flame_bounds(world, burner), &walk);
         gw_things_next(&walk, &target);) {
        if (is_fiercest(world, burner, slot_of(target.id)) &&
            gw_things_touch(world->space, burner->thing, target,
                            fuel_params(world, burner)->reach)) {
            mark_victim(world, burner, slot_of(target.id));
        }
    }
}

static void for_each_burner(const gw_world *world, void (*mark)(const gw_world *, const gw_fuel *))
{
    const gw_burning *state = world->burning;
    for (uint32_t slot = 0; next_bit(state->awake, state->fuels.extent, &slot); slot++) {
        if (fuel_at(world, slot)->flags & FUEL_BURNING) {
            mark(world, fuel_at(world, slot));
        }
    }
}

static void hurt(gw_world *world, uint32_t slot, float seconds)
{
    const gw_space *space = world->space;
    gw_thing target = thing_of(GW_THING_TARGET, pool_id_at(&space->pools[GW_THING_TARGET], slot));
    const gw_fuel *burner = fuel_at(world, world->burning->burners[slot]);
    const gw_fuel *own = own_fire(world, target.id);
    float amount = fuel_params(world, burner)->damage * seconds - (own ? own->taken : 0.0f);
    if (amount > 0.0f &&
        (own || !gw_fire_touches(world->fire, target, team_at(space, slot), NULL))) {
        gw_world_emit(world, &(gw_event){.type = GW_EVENT_DAMAGE,
                                         .source = burner->fire,
                                         .subject = target.id,
                                         .index = GW_CAUSE_BURNING,
                                         .amount = amount,
                                         .position = *space_target_position(space, target.id)});
    }
}

void gw_burning_hurt_targets(gw_world *world)
{
    const gw_burning *state = world->burning;
    uint32_t interval = (world->space->config.tick_rate + DAMAGE_RATE / 2) / DAMAGE_RATE;
    if (world->tick % interval != 0) {
        return;
    }
    /* Own targets go first, which spares a heap of burning things the test of every pair. */
    for_each_burner(world, mark_own_targets);
    for_each_burner(world, mark_touched_targets);
    for (uint32_t slot = 0;
         next_bit(state->victims, world->space->pools[GW_THING_TARGET].extent, &slot); slot++) {
        put_bit(state->victims, slot, false);
        hurt(world, slot, (float)interval * world->space->tick_seconds);
    }
    for (uint32_t slot = 0; next_bit(state->awake, state->fuels.extent, &slot); slot++) {
        edit_fuel(world, fuel_at(world, slot))->taken = 0.0f;
    }
}
