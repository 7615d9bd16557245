/* One look round for parts and bodies serves a walker for many steps. None of it is state. */
#include "jump/system.h"

#define FURTHEST_LOOK 0.75f /* Beyond the body, in metres. */

static gw_box bounds_of(const neighbourhood *near)
{
    return box_grow(box_of_capsule(&near->body), near->reach);
}

static void forget_near(gw_jump_system *system, gw_box changed)
{
    gw_query characters = {.space = system->space, .kinds = KIND_BIT(GW_THING_CHARACTER)};
    gw_thing_walk walk;
    gw_thing character;
    for (gw_query_things(&characters, box_grow(changed, 2 * FURTHEST_LOOK), &walk);
         gw_things_next(&walk, &character);) {
        neighbourhood *near = &system->neighbourhoods[slot_of(character.id)];
        near->owner = box_overlaps(bounds_of(near), changed) ? 0 : near->owner;
    }
}

/* A change finds a neighbourhood by its owner, who must therefore still be there. */
static uint32_t forget_those_left(gw_jump_system *system, bool forgets_all)
{
    const gw_space *space = system->space;
    uint32_t kept = 0;
    for (uint32_t slot = 0; slot < system->neighbours_extent; slot++) {
        neighbourhood *near = &system->neighbourhoods[slot];
        gw_thing owner = thing_of(GW_THING_CHARACTER, near->owner);
        bool holds = !forgets_all && space_has(space, owner) &&
                     box_contains(box_grow(space_proxy(space, owner)->bounds, 2 * FURTHEST_LOOK),
                                  bounds_of(near));
        near->owner = holds ? owner.id : 0;
        kept += holds;
    }
    return kept;
}

void gw_review_neighbours(gw_jump_system *system)
{
    const gw_changes *changes = &system->changes;
    bool forgets_all =
        system->neighbours_restores != system->space->restores || changes->unknown_kinds;
    system->neighbours_restores = system->space->restores;
    system->neighbours_extent = max_u(system->neighbours_extent, system->characters.extent);
    if ((!forgets_all && !changes->logged_kinds) || !forget_those_left(system, forgets_all)) {
        return;
    }
    gw_change change;
    for (uint32_t kind = GW_THING_PART; kind <= GW_THING_BODY; kind++) {
        for (uint32_t cursor = 0; gw_changes_next(changes, kind, &cursor, &change);) {
            if (!change.is_vacancy) {
                forget_near(system, change.bounds);
            }
        }
    }
}

/* With more things than it can list, it keeps the nearest and reaches less far. */
static void look_round(neighbourhood *near, const gw_query *loose, const gw_capsule *body)
{
    *near = (neighbourhood){.owner = loose->ignore[0].id, .body = *body, .reach = FURTHEST_LOOK};
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(loose, bounds_of(near), &walk); gw_things_next(&walk, &thing);) {
        float gap = gw_thing_clearance(loose->space, thing, body);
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
    return sqrtf(max_f(v3_distance_sq(was->a, is->a), v3_distance_sq(was->b, is->b))) + is->radius -
           was->radius;
}

bool gw_narrow_to_neighbours(const walker *who, gw_vec3 feet, float distance, gw_query *loose,
                             gw_thing listed[MAX_NEIGHBOURS])
{
    neighbourhood *near = who->near;
    loose->among = NULL;
    if (!near || !query_live_kinds(loose)) {
        return query_live_kinds(loose) != 0;
    }
    gw_capsule body = tucked_capsule(&who->shape, feet);
    distance += 8 * safe_margin(feet); /* A slide keeps a margin from each thing that it meets. */
    float needed = distance + growth_between(&near->body, &body);
    if (near->owner != loose->ignore[0].id || needed >= near->reach) {
        look_round(near, loose, &body);
        needed = distance;
    }
    if (needed >= near->reach) {
        return true;
    }
    loose->among = listed;
    loose->among_count = 0;
    for (uint32_t i = 0; i < near->count && near->gaps[i] <= needed; i++) {
        listed[loose->among_count] = near->things[i];
        loose->among_count =
            (uint8_t)(loose->among_count + space_has(loose->space, near->things[i]));
    }
    return loose->among_count != 0;
}
