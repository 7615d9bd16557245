/* Bodies, for the rules that do not yet ask the space for them. */
#include "hole/system.h"

bool gw_hole_find_body(const gw_hole_system *system, gw_body_id body, gw_body_place *place)
{
    gw_thing thing = thing_of(GW_THING_BODY, body);
    if (!space_has(system->space, thing)) {
        return false;
    }
    const gw_placement *at = space_placement(system->space, thing);
    *place = (gw_body_place){at->pose, at->before, space_proxy(system->space, thing)->shape.half};
    return true;
}

gw_body_id gw_hole_next_body(const gw_hole_system *system, uint32_t *cursor)
{
    gw_body_id id = 0;
    while (!id && *cursor < bodies_of(system)->extent) {
        id = pool_id_at(bodies_of(system), (*cursor)++);
    }
    return id;
}

const gw_body_change *gw_hole_body_changes(const gw_hole_system *system, uint32_t *count)
{
    *count = system->change_count;
    return system->changes;
}

void gw_hole_list_changes(gw_hole_system *system, const gw_changes *changes)
{
    system->change_count = 0;
    gw_change change;
    for (uint32_t cursor = 0; gw_changes_next(changes, GW_THING_BODY, &cursor, &change);) {
        system->changes[system->change_count++] =
            (gw_body_change){change.thing.id, change.is_vacancy ? GW_BODY_GONE : GW_BODY_MOVED};
    }
    for (uint32_t i = 0; i < system->order_count; i++) {
        if (system->orders[i].phase == GW_BODY_SWALLOWED) {
            system->changes[system->change_count++] =
                (gw_body_change){system->orders[i].body, GW_BODY_GONE};
        }
    }
}
