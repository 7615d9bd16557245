/*
 * Fields that stand still are in a broad phase of grass's own. Those on parts are found through the
 * space's, which follows the parts at once. Both give fields in an order that depends on their
 * past, so each search keeps the lowest slots that it meets, and searches again when there were
 * more.
 */
#include "grass/nearby.h"

#include "grass/hooks.h"

/* A part's slot may still hold the fields of an earlier part, until the next step. */
static grass_field *field_on(const gw_grass_system *system, uint32_t link, gw_part_id part)
{
    while (link && system->fields[link - 1].part != part) {
        link = system->fields[link - 1].next_on_part;
    }
    return link ? &system->fields[link - 1] : NULL;
}

grass_field *gw_first_field_on(const gw_grass_system *system, gw_part_id part)
{
    return field_on(system, system->first_on_part[slot_of(part)], part);
}

grass_field *gw_next_field_on(const gw_grass_system *system, const grass_field *field)
{
    return field_on(system, field->next_on_part, field->part);
}

bool gw_grass_has_fields(const gw_grass_system *system)
{
    return system->owned.count || system->streamed.count;
}

static void offer(field_walk *walk, uint32_t slot, uint32_t least)
{
    if (slot < least || (walk->count == NEARBY_BATCH && slot > walk->slots[NEARBY_BATCH - 1])) {
        return;
    }
    walk->count = min_u(walk->count + 1, NEARBY_BATCH);
    uint32_t place = walk->count - 1;
    for (; place > 0 && slot < walk->slots[place - 1]; place--) {
        walk->slots[place] = walk->slots[place - 1];
    }
    walk->slots[place] = slot;
}

static void offer_riding_fields(field_walk *walk, uint32_t least)
{
    const gw_grass_system *system = walk->system;
    /* The box may be turned in a part's coordinates, and the part may have moved in this tick. */
    float slack = v3_largest_abs(v3_sub(walk->box.max, walk->box.min)) +
                  GW_TELEPORT_SPEED * system->space->tick_seconds;
    gw_query parts = {.space = system->space, .kinds = KIND_BIT(GW_THING_PART)};
    gw_thing_walk things;
    gw_thing part;
    for (gw_query_things(&parts, box_grow(walk->box, slack), &things);
         gw_things_next(&things, &part);) {
        for (const grass_field *field = gw_first_field_on(system, part.id); field;
             field = gw_next_field_on(system, field)) {
            offer(walk, (uint32_t)(field - system->fields), least);
        }
    }
}

static void fill_batch(field_walk *walk, uint32_t least)
{
    const gw_grass_system *system = walk->system;
    walk->count = walk->given = 0;
    gw_swept_box region = {.bounds = walk->box};
    gw_broad_walk tree;
    gw_broad_walk_begin(&tree, &system->still_fields, &region);
    for (uint32_t slot; broad_walk_next(&tree, &system->still_fields, &region, &slot);) {
        offer(walk, slot, least);
    }
    if (system->riding_count) {
        offer_riding_fields(walk, least);
    }
}

void gw_nearby_begin(field_walk *walk, const gw_grass_system *system, gw_box box)
{
    walk->system = system;
    walk->box = box_grow(box, system->widest_reach + 0.2f);
    fill_batch(walk, 0);
}

grass_field *gw_nearby_next(field_walk *walk)
{
    if (walk->given == NEARBY_BATCH) {
        fill_batch(walk, walk->slots[NEARBY_BATCH - 1] + 1);
    }
    return walk->given < walk->count ? &walk->system->fields[walk->slots[walk->given++]] : NULL;
}
