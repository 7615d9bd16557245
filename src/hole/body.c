/* The calls on bodies. The space holds the bodies, and the holes keep records of a few. */
#include "base/error.h"
#include "base/params.h"
#include "hole/system.h"

GW_DEFINE_PARAMS(gw_body_params, GW_BODY_PARAMS)

gw_body_record gw_body_record_of(const gw_hole_system *system, gw_body_id id)
{
    const gw_body_record *record = &system->records[slot_of(id)];
    bool counts = slot_set_has(&system->recorded, slot_of(id)) && record->id == id;
    return counts ? *record : (gw_body_record){.id = id};
}

void gw_body_keep_record(gw_hole_system *system, const gw_body_record *record)
{
    uint32_t slot = slot_of(record->id);
    if (record->phase != GW_BODY_CLEAR || record->flags ||
        system->globals.tick < record->calm_tick) {
        system->records[slot] = *record;
        slot_set_add(&system->recorded, slot);
    } else {
        slot_set_remove(&system->recorded, slot);
    }
}

gw_result gw_body_check(const gw_hole_system *system, gw_body_id body, const char *field,
                        gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_check(bodies_of(system), body, field, error);
}

gw_result gw_body_add(gw_hole_system *system, const gw_body_params *params, const gw_pose *pose,
                      gw_body_id *body, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_space_add_body(space_to_change(system->space), params, pose, body, error));
    mark_as_own(system, *body);
    return GW_OK;
}

gw_result gw_body_add_hulls(gw_hole_system *system, const gw_hulls *hulls,
                            const gw_body_params *params, const gw_pose *pose, gw_body_id *body,
                            gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(
        gw_space_add_hulls_body(space_to_change(system->space), hulls, params, pose, body, error));
    mark_as_own(system, *body);
    return GW_OK;
}

gw_result gw_body_remove(gw_hole_system *system, gw_body_id body, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_space_remove_body(space_to_change(system->space), body, error);
}

gw_result gw_body_set_pose(gw_hole_system *system, gw_body_id body, const gw_pose *pose,
                           gw_error *error)
{
    GW_REQUIRE(system);
    return gw_space_set_body_pose(space_to_change(system->space), body, pose, error);
}

gw_result gw_body_set_held(gw_hole_system *system, gw_body_id body, uint32_t held, gw_error *error)
{
    GW_TRY(gw_body_check(system, body, "body", error));
    gw_body_record record = gw_body_record_of(system, body);
    if (held) {
        record.flags |= GW_BODY_IS_HELD;
    } else if (record.flags & GW_BODY_IS_HELD) {
        record.flags = GW_BODY_WAS_RELEASED;
    }
    gw_body_keep_record(system, &record);
    return GW_OK;
}

bool gw_hole_has_taken(const gw_hole_system *system, gw_body_id body)
{
    return phase_is_taken(gw_body_record_of(system, body).phase);
}

gw_result gw_body_get_state(const gw_hole_system *system, gw_body_id body, gw_body_state *state,
                            gw_error *error)
{
    GW_TRY(gw_body_check(system, body, "body", error));
    GW_REQUIRE(state);
    gw_body_record record = gw_body_record_of(system, body);
    *state = (gw_body_state){.pose = *space_pose(system->space, thing_of(GW_THING_BODY, body)),
                             .phase = record.phase,
                             .hole = record.phase == GW_BODY_CLEAR ? 0 : record.hole,
                             .held = record.flags & GW_BODY_IS_HELD};
    return GW_OK;
}
