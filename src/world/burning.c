/*
 * Things that burn, from tick to tick.
 *
 * Ten times a second, the things near each fire and each burning thing are checked for the touch of
 * flames. One that is touched heats up, and catches after its `catch_time`. It then spends its
 * fuel, lights the ground around it and drops flames as it moves, until water, smoke or the game
 * puts it out. A thing to which none of this is happening sleeps, and costs nothing.
 */
#include "world/burning.h"

#include "base/bits.h"
#include "base/random.h"
#include "world/openings.h"

#define CHECK_RATE 10u /* Hz. */
#define JOINT_SEARCHES 8u

/* In metres. */
#define WADING_HEIGHT 0.15f /* A thing that is higher above the water is not in it. */
#define WATER_RADIUS 0.3f
#define TRAIL_SPACING 0.5f
#define TRAIL_DROP 0.6f /* A thing that is higher above the ground drops no flames. */

static uint32_t check_interval(const gw_world *world)
{
    return world->space->config.tick_rate / CHECK_RATE;
}

static gw_vec3 middle_of(const gw_world *world, const gw_fuel *fuel)
{
    return box_middle(thing_bounds(world->space, fuel->thing));
}

bool gw_thing_is_in_water(const gw_world *world, gw_thing thing)
{
    if (!gw_fire_has_water(world->fire)) {
        return false;
    }
    gw_vec3 points[GW_MAX_EXPOSED_POINTS];
    float lowest = thing_bounds(world->space, thing).min.y - WADING_HEIGHT;
    for (uint32_t i = gw_exposed_points(world->space, thing, points); i-- > 0;) {
        gw_vec3 ground;
        gw_surface_sample sample;
        if (gw_ground_below(world->space, points[i], points[i].y - lowest, &ground) &&
            gw_fire_sample(world->fire, ground, WATER_RADIUS, &sample) && sample.wet > 0.0f) {
            return true;
        }
    }
    return false;
}

static bool is_in_smoke(const gw_world *world, gw_thing thing)
{
    gw_vec3 points[GW_MAX_EXPOSED_POINTS];
    for (uint32_t i = gw_exposed_points(world->space, thing, points); i-- > 0;) {
        if (gw_fire_in_smoke(world->fire, points[i])) {
            return true;
        }
    }
    return false;
}

static void soak(const gw_world *world, gw_fuel *fuel)
{
    /* It stays wet at least until it is next looked at. */
    uint32_t ticks =
        space_ticks(world->space, world->rules.wet_duration) + check_interval(world) + 1;
    fuel->wet = max_u(fuel->wet, ticks);
}

/* Each character, and each thing with fuel that has moved, is looked at in one tick of an interval.
 */
static void wet_waders(gw_world *world)
{
    const gw_space *space = world->space;
    uint32_t interval = check_interval(world);
    for (uint32_t slot = world->tick % interval; slot < space->pools[GW_THING_CHARACTER].extent;
         slot += interval) {
        gw_thing wader =
            thing_of(GW_THING_CHARACTER, pool_id_at(&space->pools[GW_THING_CHARACTER], slot));
        gw_fuel *fuel =
            wader.id && gw_thing_is_in_water(world, wader) ? gw_fuel_obtain(world, wader) : NULL;
        if (fuel) {
            soak(world, fuel);
            gw_fuel_settle(world, fuel);
        }
    }
    for (uint32_t slot = world->tick % interval; slot < world->burning->fuels.extent;
         slot += interval) {
        const gw_fuel *fuel = live_fuel_at(world, slot);
        if (!fuel || fuel->thing.kind == GW_THING_CHARACTER || fuel->flags & FUEL_BURNING ||
            v3_distance_sq(middle_of(world, fuel), fuel->middle) == 0.0f) {
            continue;
        }
        gw_fuel *moved = edit_fuel(world, fuel);
        moved->middle = middle_of(world, fuel);
        if (gw_thing_is_in_water(world, fuel->thing)) {
            soak(world, moved);
            gw_fuel_settle(world, fuel);
        }
    }
}

/* A fire spares the characters and targets of other teams, but lights any prop or part. */
static uint32_t team_of(const gw_space *space, gw_thing thing)
{
    uint32_t team = 0;
    if (thing.kind == GW_THING_TARGET) {
        return ((const gw_target_params *)pool_params_at(&space->pools[GW_THING_TARGET],
                                                         slot_of(thing.id)))
            ->team;
    }
    gw_target_id rider =
        thing.kind == GW_THING_CHARACTER ? gw_space_next_rider(space, thing, 0) : 0;
    if (!rider) {
        return GW_ALL_TEAMS;
    }
    for (; rider; rider = gw_space_next_rider(space, thing, rider)) {
        team |= ((const gw_target_params *)pool_params_at(&space->pools[GW_THING_TARGET],
                                                          slot_of(rider)))
                    ->team;
    }
    return team;
}

/* False too for one whose touch has just been found. */
static bool can_catch(const gw_world *world, const gw_fuel *fuel)
{
    return !fuel->flags && fuel->touch <= check_interval(world) && !fuel->wet &&
           has_fuel_left(world, fuel) && !(fuel->cooling && fuel_params(world, fuel)->renews);
}

/* Marks the things in `box` that could catch. The marks give them an order. */
static void mark_candidates(const gw_world *world, gw_box box)
{
    gw_query things = fuel_query(world);
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(&things, box, &walk); gw_things_next(&walk, &thing);) {
        const gw_fuel *fuel = gw_fuel_find(world, thing);
        if (fuel && can_catch(world, fuel)) {
            put_bit(world->burning->candidates, fuel_slot(world, fuel), true);
        }
    }
}

/* The next marked thing from `slot` on, which loses its mark. NULL after the last. */
static const gw_fuel *take_candidate(const gw_world *world, uint32_t *slot)
{
    if (!next_bit(world->burning->candidates, world->burning->fuels.extent, slot)) {
        return NULL;
    }
    put_bit(world->burning->candidates, *slot, false);
    return fuel_at(world, *slot);
}

static void touch(gw_world *world, gw_fuel *fuel, gw_fire_id fire, uint32_t teams, float spread)
{
    if (gw_thing_is_in_water(world, fuel->thing)) {
        soak(world, fuel);
    } else if (!is_in_smoke(world, fuel->thing)) {
        fuel->touch = check_interval(world) + 1;
        fuel->fire = fire;
        fuel->teams = teams;
        fuel->spread = max_f(spread, 0.0f);
    }
    gw_fuel_settle(world, fuel);
}

static float volume_of(gw_box box)
{
    gw_vec3 size = v3_sub(box.max, box.min);
    return size.x * size.y * size.z;
}

/* Fires often overlap. One search serves those whose joint box holds no more than theirs do. */
static void mark_near_fires(const gw_world *world)
{
    gw_box joint[JOINT_SEARCHES];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < gw_fire_slots(world->fire); slot++) {
        gw_box reach;
        if (!gw_fire_reach(world->fire, slot, &reach)) {
            continue;
        }
        uint32_t i = 0;
        while (i < count &&
               volume_of(box_union(joint[i], reach)) > volume_of(joint[i]) + volume_of(reach)) {
            i++;
        }
        if (i == JOINT_SEARCHES) {
            mark_candidates(world, reach);
        } else {
            joint[i] = i < count ? box_union(joint[i], reach) : reach;
            count = max_u(count, i + 1);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        mark_candidates(world, joint[i]);
    }
}

static void touch_by_flames(gw_world *world)
{
    mark_near_fires(world);
    uint32_t slot = 0;
    for (const gw_fuel *fuel; (fuel = take_candidate(world, &slot)) != NULL;) {
        gw_fire_cause cause;
        if (gw_fire_touches(world->fire, fuel->thing, team_of(world->space, fuel->thing), &cause)) {
            touch(world, edit_fuel(world, fuel), cause.source, cause.teams, cause.spread);
        }
    }
}

static void touch_neighbours(gw_world *world, const gw_fuel *burner)
{
    const gw_space *space = world->space;
    float reach = fuel_params(world, burner)->reach;
    mark_candidates(world, flame_bounds(world, burner));
    uint32_t slot = 0;
    for (const gw_fuel *fuel; (fuel = take_candidate(world, &slot)) != NULL;) {
        float spread = burner->spread - v3_distance(burner->middle, middle_of(world, fuel));
        if (spread >= 0.0f && (team_of(space, fuel->thing) & burner->teams) &&
            gw_things_touch(space, burner->thing, fuel->thing, reach)) {
            touch(world, edit_fuel(world, fuel), burner->fire, burner->teams, spread);
        }
    }
}

static void report(gw_world *world, const gw_fuel *fuel, uint32_t type, uint32_t source,
                   float duration)
{
    gw_world_emit(world, &(gw_event){.type = type,
                                     .source = source,
                                     .subject = fuel->thing.id,
                                     .index = fuel->thing.kind,
                                     .duration = duration,
                                     .position = middle_of(world, fuel)});
}

static void catch_fire(gw_world *world, gw_fuel *fuel)
{
    fuel->flags = FUEL_BURNING;
    fuel->age = fuel->touch = fuel->heat = fuel->cooling = 0;
    fuel->taken = 0.0f;
    fuel->middle = fuel->last_drop = middle_of(world, fuel);
    fuel->motion = v3(0.0f, 0.0f, 0.0f);
    float seconds = (float)(fuel_load(world, fuel) - fuel->spent) * world->space->tick_seconds;
    report(world, fuel, GW_EVENT_IGNITED, fuel->fire, seconds);
}

static void go_out(gw_world *world, gw_fuel *fuel, uint32_t type, uint32_t source)
{
    fuel->flags = fuel->age = 0;
    fuel->cooling = cooling_ticks(world, fuel);
    fuel->spent = fuel_params(world, fuel)->renews ? 0 : fuel->spent;
    report(world, fuel, type, source, 0.0f);
}

/* All that one fire lights by way of things shares one fire, however many things there are. */
static gw_fire_cause cause_of(const gw_fuel *fuel)
{
    return (gw_fire_cause){GW_CAUSE_BURNING, fuel->fire, fuel->teams, fuel->spread};
}

/* Lights the ground that is within reach of the point of the thing nearest to `probe`. */
static void kindle_toward(gw_world *world, const gw_fuel *fuel, gw_vec3 probe)
{
    const gw_space *space = world->space;
    gw_vec3 point;
    float inset = 0.0f;
    if (fuel->thing.kind != GW_THING_PART) {
        gw_vec3 nearest = gw_thing_nearest(space, fuel->thing, probe);
        point = gw_thing_sight_point(space, fuel->thing, nearest);
        inset = min_f(v3_distance(point, nearest), GW_KINDLE_SLACK);
    } else if (!gw_point_off_part(space, fuel->thing, probe, &point)) {
        return;
    }
    uint32_t what =
        GW_KINDLE_OIL | GW_KINDLE_FUEL | (world->rules.fire_lights_grass ? GW_KINDLE_GRASS : 0u);
    gw_fire_cause cause = cause_of(fuel);
    float radius = fuel_params(world, fuel)->reach + inset;
    gw_result result = gw_fire_kindle(world->fire, &cause, point, radius, what);
    report_full(world, GW_CAPACITY_FIRES, result == GW_ERROR_FULL);
}

/* Each check tries one place round the foot of the thing and one at any height. */
static void kindle_around(gw_world *world, const gw_fuel *fuel)
{
    gw_box bounds = thing_bounds(world->space, fuel->thing);
    gw_random random = random_seeded(mix_seed(world->tick, fuel->thing.id));
    for (uint32_t i = 0; i < 2; i++) {
        gw_box around = box_grow(bounds, TRAIL_SPACING);
        gw_vec3 probe;
        probe.x = random_range(&random, around.min.x, around.max.x);
        probe.y =
            i ? random_range(&random, bounds.min.y, around.max.y) : bounds.min.y + WADING_HEIGHT;
        probe.z = random_range(&random, around.min.z, around.max.z);
        kindle_toward(world, fuel, probe);
    }
}

static void drop_trail(gw_world *world, gw_fuel *fuel)
{
    float moved = v3_distance(fuel->middle, fuel->last_drop);
    if (moved < TRAIL_SPACING) {
        return;
    }
    fuel->last_drop = fuel->middle;
    fuel->spread = max_f(fuel->spread - moved, 0.0f);
    float seconds = fuel_params(world, fuel)->trail;
    /* A part would drop flames on itself. */
    if (seconds > 0.0f && fuel->thing.kind != GW_THING_PART) {
        float drop = fuel->middle.y - thing_bounds(world->space, fuel->thing).min.y + TRAIL_DROP;
        gw_fire_cause cause = cause_of(fuel);
        gw_result result = gw_fire_drop_flame(world->fire, &cause, fuel->middle, drop, seconds);
        report_full(world, GW_CAPACITY_FLAMES, result == GW_ERROR_FULL);
    }
}

static void burn(gw_world *world, gw_fuel *fuel)
{
    gw_vec3 middle = middle_of(world, fuel);
    fuel->motion = v3_sub(middle, fuel->middle);
    fuel->middle = middle;
    fuel->spent = min_u(fuel->spent + 1, fuel_load(world, fuel));
    bool is_check =
        fuel->age++ == 0 || (world->tick + fuel_slot(world, fuel)) % check_interval(world) == 0;
    if (is_check && gw_thing_is_in_water(world, fuel->thing)) {
        soak(world, fuel);
    }
    if (fuel->flags & FUEL_TO_EXTINGUISH) {
        go_out(world, fuel, GW_EVENT_EXTINGUISHED, GW_EXTINGUISHER_GAME);
    } else if (!has_fuel_left(world, fuel)) {
        go_out(world, fuel, GW_EVENT_BURNT_OUT, 0);
    } else if (fuel->wet) {
        go_out(world, fuel, GW_EVENT_EXTINGUISHED, GW_EXTINGUISHER_WATER);
    } else if (is_check && is_in_smoke(world, fuel->thing)) {
        go_out(world, fuel, GW_EVENT_EXTINGUISHED, GW_EXTINGUISHER_SMOKE);
    } else if (!gw_thing_is_in_shaft(world, fuel->thing)) {
        drop_trail(world, fuel);
        if (is_check && fuel->spread > 0.0f) {
            touch_neighbours(world, fuel);
            kindle_around(world, fuel);
        }
    }
}

static void heat_or_cool(gw_world *world, gw_fuel *fuel)
{
    bool heats = fuel->touch && !fuel->wet;
    bool is_hot =
        heats && fuel->heat >= space_ticks(world->space, fuel_params(world, fuel)->catch_time);
    if ((is_hot || fuel->flags & FUEL_TO_IGNITE) && has_fuel_left(world, fuel)) {
        catch_fire(world, fuel);
        return;
    }
    fuel->flags = 0;
    fuel->touch -= fuel->touch > 0;
    fuel->heat = heats ? fuel->heat + 1 : fuel->heat - (fuel->heat > 0);
    fuel->cooling -= fuel->cooling > 0;
    fuel->wet -= fuel->wet > 0;
}

void gw_burning_step(gw_world *world)
{
    const gw_burning *state = world->burning;
    if (gw_fire_has_water(world->fire)) {
        wet_waders(world);
    }
    if (state->fuels.count && world->tick % check_interval(world) == 0) {
        touch_by_flames(world);
    }
    if (!state->awake_count) {
        return;
    }
    for (uint32_t slot = 0; next_bit(state->awake, state->fuels.extent, &slot); slot++) {
        gw_fuel *fuel = edit_fuel(world, fuel_at(world, slot));
        if (space_has(world->space, fuel->thing)) {
            (fuel->flags & FUEL_BURNING ? burn : heat_or_cool)(world, fuel);
        }
        gw_fuel_settle(world, fuel);
    }
    gw_burning_hurt_targets(world);
}
