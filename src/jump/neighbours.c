/* One look round for parts and bodies serves a walker for many steps. */
#include "jump/system.h"

#include <string.h>

static gw_box bounds_of(const neighbourhood *near)
{
    return box_grow(box_of_capsule(&near->body), near->reach);
}

/* Lists a thing that has changed as one that must be measured. False when it cannot. */
static bool take_note(neighbourhood *near, const gw_space *space, gw_thing thing)
{
    uint32_t place = 0;
    while (place < near->count && !same_thing(near->things[place], thing)) {
        place++;
    }
    if (!(space_stops(space, thing) & GW_STOPS_WALKERS)) {
        return place == near->count;
    }
    if (place == MAX_NEIGHBOURS) {
        return false;
    }
    near->count = max_u(near->count, place + 1);
    near->things[place] = thing;
    near->gaps[place] = near->room = 0;
    return true;
}

static void tell_those_near(gw_jump_system *system, const gw_change *change)
{
    gw_query characters = {.space = system->space, .kinds = KIND_BIT(GW_THING_CHARACTER)};
    gw_thing_walk walk;
    gw_thing character;
    for (gw_query_things(&characters, box_grow(change->bounds, 2 * FURTHEST_LOOK), &walk);
         gw_things_next(&walk, &character);) {
        neighbourhood *near = &system->neighbourhoods[slot_of(character.id)];
        if (box_overlaps(bounds_of(near), change->bounds) &&
            !take_note(near, system->space, change->thing)) {
            near->owner = 0;
        }
    }
}

static bool is_any_in_use(const gw_jump_system *system)
{
    for (uint32_t slot = 0; slot < system->characters.extent; slot++) {
        if (system->neighbourhoods[slot].owner &&
            system->neighbourhoods[slot].tick + 1 == system->tick) {
            return true;
        }
    }
    return false;
}

void gw_review_neighbours(gw_jump_system *system)
{
    const gw_changes *changes = &system->changes;
    system->neighbours_extent = max_u(system->neighbours_extent, system->characters.extent);
    if (system->neighbours_restores != system->space->restores || changes->unknown_kinds) {
        system->neighbours_restores = system->space->restores;
        memset(system->neighbourhoods, 0, system->neighbours_extent * sizeof(neighbourhood));
        return;
    }
    gw_query loose = {.space = system->space, .stops = GW_STOPS_WALKERS, .kinds = LOOSE_KINDS};
    uint32_t kinds = query_live_kinds(&loose) & changes->logged_kinds;
    if (!kinds || !is_any_in_use(system)) {
        return;
    }
    gw_change change;
    for (uint32_t kind = GW_THING_PART; kind <= GW_THING_BODY; kind++) {
        for (uint32_t cursor = 0;
             kinds & KIND_BIT(kind) && gw_changes_next(changes, kind, &cursor, &change);) {
            if (!change.is_vacancy) {
                tell_those_near(system, &change);
            }
        }
    }
}

/* Never more than the true gap. It is often enough to know, and costs a tenth as much. */
static float gap_to_bounds(const gw_space *space, gw_thing thing, const gw_capsule *body)
{
    gw_vec3 gap = box_gap(space_proxy(space, thing)->bounds, box_of_segment(body->a, body->b));
    return v3_length(gap) - body->radius - sliding_margin(body->a);
}

/* With more things than it can list, it keeps the nearest and reaches less far. */
static void look_round(neighbourhood *near, const gw_query *loose, const gw_capsule *body)
{
    near->owner = loose->ignore[0].id;
    near->body = *body;
    near->reach = FURTHEST_LOOK;
    near->room = 0;
    near->count = 0;
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(loose, bounds_of(near), &walk); gw_things_next(&walk, &thing);) {
        float gap = gap_to_bounds(loose->space, thing, body);
        if (gap < near->reach && near->count == MAX_NEIGHBOURS) {
            float furthest = near->gaps[MAX_NEIGHBOURS - 1];
            near->reach = min_f(near->reach, max_f(gap, furthest));
            near->count -= gap < furthest;
        }
        if (gap < near->reach) {
            uint32_t place = near->count++;
            for (; place && gap < near->gaps[place - 1]; place--) {
                near->gaps[place] = near->gaps[place - 1];
                near->things[place] = near->things[place - 1];
            }
            near->gaps[place] = gap;
            near->things[place] = thing;
        }
    }
}

static float growth_between(const gw_capsule *was, const gw_capsule *is)
{
    return sqrtf(max_f(v3_distance_sq(was->a, is->a), v3_distance_sq(was->b, is->b))) +
           fabsf(is->radius - was->radius);
}

static float measure(const gw_space *space, gw_thing thing, const gw_capsule *body,
                     gw_partings *list)
{
    float gap = space_has(space, thing) ? gap_to_bounds(space, thing, body) : INFINITY;
    return gap > list->reach ? gap : gw_thing_partings(space, thing, body, list);
}

/* Measures from where the body now is. Only the things that may be in reach cost a look. */
static void catch_up(neighbourhood *near, const gw_space *space, const gw_capsule *body,
                     float growth, gw_partings *list)
{
    near->body = *body;
    near->reach -= growth;
    near->room = near->reach;
    for (uint32_t i = 0; i < near->count; i++) {
        near->gaps[i] -= growth;
        if (near->gaps[i] <= list->reach) {
            near->gaps[i] = measure(space, near->things[i], body, list);
        }
        near->room = min_f(near->room, near->gaps[i]);
    }
}

void gw_find_partings(neighbourhood *near, const gw_query *loose, const gw_capsule *body,
                      gw_partings *list)
{
    list->count = 0;
    if (near) {
        float growth = growth_between(&near->body, body);
        if (near->owner != loose->ignore[0].id || list->reach + growth >= near->reach) {
            look_round(near, loose, body);
            growth = 0;
        }
        if (list->reach + growth < near->reach) {
            catch_up(near, loose->space, body, growth, list);
            return;
        }
    }
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(loose, box_grow(box_of_capsule(body), list->reach), &walk);
         gw_things_next(&walk, &thing);) {
        gw_thing_partings(loose->space, thing, body, list);
    }
}
