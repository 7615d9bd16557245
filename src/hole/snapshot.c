/* The holes' section of a snapshot. The bodies themselves are in the space's. */
#include "hole/system.h"

/* The ground of a movable part can lie beyond the range of coordinates. */
#define FAR (8.0f * GW_MAX_COORDINATE)

void gw_hole_save(const gw_hole_system *system, gw_writer *writer)
{
    gw_write_array(writer, &system->globals, 1, sizeof system->globals);
    gw_pool_save(&system->holes, writer);
    gw_write_u32(writer, slot_set_count(&system->recorded));
    for (uint32_t slot = 0; slot_set_next(&system->recorded, &slot); slot++) {
        gw_write_array(writer, &system->records[slot], 1, sizeof(gw_body_record));
    }
}

static bool is_radius(float radius)
{
    return radius >= 0.04f && radius <= 51.0f;
}

static bool hole_is_sound(const gw_hole *hole)
{
    const gw_footing *at = &hole->at;
    return v3_within(at->position, FAR) && v3_within(v3(at->slope_x, 0.0f, at->slope_z), 2.0f) &&
           fabsf(at->firm_height) <= FAR && v3_within(hole->anchor, 2.0f * FAR) &&
           v3_within(hole->home, FAR) && v3_within(v3_sub(hole->before, at->position), 1000.0f) &&
           v3_within(hole->velocity, GW_MAX_HOLE_SPEED) && v3_within(hole->remainder, 1.0f) &&
           is_radius(hole->radius) && is_radius(hole->radius_before) &&
           is_radius(hole->target_radius) && hole->status <= GW_HOLE_AWAITS_GROUND &&
           hole->score >= 0.0f && hole->score <= 1e30f;
}

static bool record_is_sound(const gw_body_record *record)
{
    return record->phase < GW_BODY_SWALLOWED && v3_within(record->position, FAR) &&
           fabsf(record->ground) <= 2.0f * FAR && fabsf(record->lowest) <= 4.0f * FAR;
}

static void load_records(gw_hole_system *system, gw_reader *reader)
{
    uint32_t capacity = system->space->config.max_bodies;
    uint32_t count = gw_read_u32(reader);
    for (uint32_t i = 0; gw_read_fits(reader, count, capacity, "max_bodies") && i < count; i++) {
        gw_body_record record;
        gw_read_record(reader, &record, sizeof record);
        if (gw_read_fits(reader, slot_of(record.id) + 1, capacity, "max_bodies")) {
            system->records[slot_of(record.id)] = record;
            slot_set_add(&system->recorded, slot_of(record.id));
        }
    }
}

void gw_hole_load(gw_hole_system *system, gw_reader *reader)
{
    slot_set_clear(&system->recorded);
    system->order_count = 0;
    if (reader->version == 1) {
        gw_hole_load_version1(system, reader);
    } else {
        gw_read_record(reader, &system->globals, sizeof system->globals);
        gw_pool_load(&system->holes, reader);
        load_records(system, reader);
    }
    uint32_t *made = &space_to_change(system->space)->hole_systems_made;
    if (gw_read_check(reader, system->globals.number - 1 < UINT32_MAX / 2, "holes")) {
        *made = max_u(*made, system->globals.number);
    }
    gw_events_begin(&system->events, system->globals.tick);
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_view_next(system, &cursor, &view);) {
        if (gw_read_check(reader, hole_is_sound(view.hole), "holes")) {
            gw_hole_resurvey(system, &view);
        }
    }
    for (uint32_t slot = 0; slot_set_next(&system->recorded, &slot); slot++) {
        gw_read_check(reader, record_is_sound(&system->records[slot]), "bodies");
    }
}
