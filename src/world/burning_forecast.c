/*
 * When burning things can first harm a place.
 *
 * Fire may come by a relay: it lights a crate, the crate lights oil, the oil a cart. So the search
 * runs backward from the place, nearest in time first, over the things that could pass fire on to
 * it. It ends at those that burn already, or that fire on the ground will light. Walls are left
 * out, which can only make it early.
 */
#include "world/burning.h"

/* Past this many things, the rest count as no further away than the first that was left out. */
#define MOST_RELAYS 64u

/* In metres. */
#define GROUND_REACH \
    2.5f /* No flame that a thing lights on the ground harms further than this. \
          */
#define KINDLE_MARGIN 0.25f

typedef struct relay {
    uint32_t slot;
    float lead; /* Seconds from when it is alight until the place is harmed. */
    bool is_done;
} relay;

typedef struct relay_search {
    const gw_outlook *outlook;
    float soonest;  /* Of all that is known so far. */
    float left_out; /* The least lead of a thing that found no room. */
    uint32_t count;
    relay relays[MOST_RELAYS];
} relay_search;

static float sooner(float known, float delay, float after)
{
    return delay < 0.0f ? known : min_f(known, delay + after);
}

static void note_flame(void *context, const gw_fire_hazard *flame)
{
    float *soonest = context;
    *soonest = min_f(*soonest, flame->delay);
}

float gw_forecast_ignitions(const gw_outlook *outlook, gw_box box)
{
    float soonest = INFINITY;
    for (uint32_t i = 0; i < outlook->ignition_count; i++) {
        const gw_ignition *ignition = &outlook->ignitions[i];
        float delay =
            gw_fire_forecast_from(outlook->world->fire, ignition->bounds, box, outlook->seconds);
        soonest = sooner(soonest, delay, ignition->delay);
    }
    return soonest <= outlook->seconds ? soonest : -1.0f;
}

static float time_to_heat(const gw_world *world, const gw_fuel *fuel)
{
    uint32_t needed = space_ticks(world->space, fuel_params(world, fuel)->catch_time);
    return (float)(needed - min_u(fuel->heat, needed)) * world->space->tick_seconds;
}

static bool is_alight(const gw_fuel *fuel)
{
    return fuel->flags & (FUEL_BURNING | FUEL_TO_IGNITE);
}

/* When it is alight with no help from another thing, or infinity. */
static float time_to_catch(const gw_outlook *outlook, const gw_fuel *fuel)
{
    const gw_world *world = outlook->world;
    if (is_alight(fuel)) {
        return 0.0f;
    }
    gw_box bounds = thing_bounds(world->space, fuel->thing);
    float touch = fuel->touch ? 0.0f : INFINITY;
    gw_fire_visit_hazards(world->fire, bounds, outlook->seconds, note_flame, &touch);
    touch = sooner(touch, gw_fire_forecast_box(world->fire, bounds, outlook->seconds, GW_ALL_TEAMS),
                   0.0f);
    touch = sooner(touch, gw_forecast_ignitions(outlook, bounds), 0.0f);
    return max_f(touch + time_to_heat(world, fuel), (float)fuel->wet * world->space->tick_seconds);
}

static bool is_further(const relay *a, const relay *b)
{
    return a->lead > b->lead || (a->lead == b->lead && a->slot > b->slot);
}

/* A full list keeps the nearest, so the order in which things are offered does not matter. */
static void add_relay(relay_search *search, uint32_t slot, float lead)
{
    for (uint32_t i = 0; i < search->count; i++) {
        if (search->relays[i].slot == slot) {
            search->relays[i].lead = min_f(search->relays[i].lead, lead);
            return;
        }
    }
    relay added = {slot, lead, false};
    if (search->count < MOST_RELAYS) {
        search->relays[search->count++] = added;
        return;
    }
    relay *furthest = &added;
    for (relay *other = search->relays; other < search->relays + MOST_RELAYS; other++) {
        furthest = !other->is_done && is_further(other, furthest) ? other : furthest;
    }
    search->left_out = min_f(search->left_out, furthest->lead);
    *furthest = added;
}

bool gw_fuel_reaches(const gw_world *world, const gw_fuel *fuel, gw_box box)
{
    float reach = fuel_params(world, fuel)->reach + safe_margin(box.min);
    gw_capsule ball = {box_middle(box), box_middle(box), box_radius(box)};
    return box_overlaps(flame_bounds(world, fuel), box) &&
           gw_thing_distance(world->space, fuel->thing, &ball, 2.0f * reach, NULL) <= 2.0f * reach;
}

/* `box` is itself `lead` seconds from the place. With `is_exact`, shapes count and not only bounds.
 */
static void add_things_that_touch(relay_search *search, gw_box box, float lead, bool is_exact)
{
    const gw_world *world = search->outlook->world;
    gw_query things = fuel_query(world);
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things(
        &things, box_grow(box, world->burning->widest_reach + 2.0f * safe_margin(box.min)), &walk);
    while (gw_things_next(&walk, &thing)) {
        const gw_fuel *fuel = gw_fuel_find(world, thing);
        if (fuel && has_fuel_left(world, fuel) &&
            (is_exact ? gw_fuel_reaches(world, fuel, box)
                      : box_overlaps(flame_bounds(world, fuel), box))) {
            add_relay(search, fuel_slot(world, fuel), lead);
        }
    }
}

/* Adds the things that could light grass, oil or fuel that would carry fire to `box`. */
static void add_things_that_kindle(relay_search *search, gw_box box, float lead)
{
    const gw_world *world = search->outlook->world;
    float seconds =
        min_f(search->outlook->seconds, min_f(search->soonest, search->left_out)) - lead;
    if (seconds < 0.0f ||
        gw_fire_forecast_from(world->fire, box_grow(box, GROUND_REACH), box, seconds) < 0.0f) {
        return;
    }
    for (uint32_t slot = 0; slot < world->burning->fuels.extent; slot++) {
        const gw_fuel *fuel = live_fuel_at(world, slot);
        if (fuel && has_fuel_left(world, fuel)) {
            gw_box source = box_grow(flame_bounds(world, fuel), KINDLE_MARGIN);
            float delay = gw_fire_forecast_from(world->fire, source, box, seconds);
            if (delay >= 0.0f) {
                add_relay(search, slot, lead + delay);
            }
        }
    }
}

static relay *nearest_relay(relay_search *search)
{
    relay *nearest = NULL;
    for (uint32_t i = 0; i < search->count; i++) {
        relay *other = &search->relays[i];
        if (!other->is_done && other->lead < (nearest ? nearest->lead : search->soonest)) {
            nearest = other;
        }
    }
    return nearest;
}

static float finish(relay_search *search)
{
    const gw_outlook *outlook = search->outlook;
    const gw_world *world = outlook->world;
    for (relay *next; (next = nearest_relay(search)) != NULL;) {
        const gw_fuel *fuel = fuel_at(world, next->slot);
        next->is_done = true;
        search->soonest = min_f(search->soonest, next->lead + time_to_catch(outlook, fuel));
        float lead = next->lead + time_to_heat(world, fuel);
        if (lead <= outlook->seconds && lead < min_f(search->soonest, search->left_out)) {
            gw_box bounds = thing_bounds(world->space, fuel->thing);
            add_things_that_touch(search, bounds, lead, false);
            add_things_that_kindle(search, bounds, lead);
        }
    }
    for (uint32_t slot = 0;
         search->left_out < search->soonest && slot < world->burning->fuels.extent; slot++) {
        const gw_fuel *fuel = live_fuel_at(world, slot);
        if (fuel && has_fuel_left(world, fuel)) {
            search->soonest =
                min_f(search->soonest, search->left_out + time_to_catch(outlook, fuel));
        }
    }
    return search->soonest <= outlook->seconds ? search->soonest : -1.0f;
}

static bool any_has_fuel(const gw_world *world)
{
    for (uint32_t slot = 0; slot < world->burning->fuels.extent; slot++) {
        const gw_fuel *fuel = live_fuel_at(world, slot);
        if (fuel && has_fuel_left(world, fuel)) {
            return true;
        }
    }
    return false;
}

/* False when nothing could light any thing. */
static bool begin(relay_search *search, const gw_outlook *outlook)
{
    const gw_burning *state = outlook->world->burning;
    search->outlook = outlook;
    search->soonest = search->left_out = INFINITY;
    search->count = 0;
    return (state->awake_count || outlook->ignition_count || gw_fire_slots(outlook->world->fire)) &&
           any_has_fuel(outlook->world);
}

float gw_forecast_catch(const gw_outlook *outlook, const gw_fuel *fuel)
{
    relay_search search;
    if (!begin(&search, outlook)) {
        return -1.0f;
    }
    add_relay(&search, fuel_slot(outlook->world, fuel), 0.0f);
    return finish(&search);
}

float gw_forecast_burning(const gw_outlook *outlook, gw_box box, bool by_touch)
{
    relay_search search;
    if (!begin(&search, outlook)) {
        return -1.0f;
    }
    if (by_touch) {
        add_things_that_touch(&search, box, 0.0f, true);
    }
    add_things_that_kindle(&search, box, 0.0f);
    return finish(&search);
}
