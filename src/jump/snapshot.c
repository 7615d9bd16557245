/* Saving the jump system, and checking all that is read back. */
#include "base/error.h"
#include "jump/orders.h"

static uint64_t base_fingerprint(const gw_jump_system *system)
{
    const gw_navmesh *base = system->map.tiles[NAV_BASE_TILE].navmesh;
    return base ? base->info.fingerprint : 0;
}

static size_t footing_words(const gw_jump_system *system)
{
    return system->characters.extent * (sizeof *system->footings / sizeof(uint32_t));
}

static void save_footings(const gw_jump_system *system, gw_writer *writer)
{
    if (writer->checkpoint) {
        gw_write_words(writer, system->footings, footing_words(system));
        return;
    }
    gw_character_id id;
    for (uint32_t cursor = 0; (id = next_character(system, &cursor)) != 0;) {
        gw_write_array(writer, &footings_of(system, id)->ground, 1, sizeof(footing));
        gw_write_array(writer, &footings_of(system, id)->landing, 1, sizeof(footing));
    }
}

static void load_footings(gw_jump_system *system, gw_reader *reader)
{
    if (reader->is_checkpoint) {
        gw_read_words(reader, system->footings, footing_words(system));
        return;
    }
    gw_character_id id;
    for (uint32_t cursor = 0; (id = next_character(system, &cursor)) != 0;) {
        gw_read_record(reader, &footings_of(system, id)->ground, sizeof(footing));
        gw_read_record(reader, &footings_of(system, id)->landing, sizeof(footing));
    }
}

void gw_jump_save(const gw_jump_system *system, gw_writer *writer)
{
    gw_write_u64(writer, base_fingerprint(system));
    gw_write_u32(writer, system->tick);
    gw_write_array(writer, system->barred, system->barred_count, sizeof *system->barred);
    gw_write_array(writer, &system->cursor, 1, sizeof system->cursor);
    gw_write_words(writer, system->area_costs, GW_MAX_AREAS);
    gw_write_u32(writer, system->plan_cursor);
    gw_write_u32(writer, system->plan_debt);
    gw_write_array(writer, system->motions, system->motion_count, sizeof *system->motions);
    gw_nav_tiles_save(system, writer);
    gw_pool_save(&system->characters, writer);
    save_footings(system, writer);
    gw_pool_save(&system->rows, writer);
    gw_orders_save(system, writer);
    gw_planning_save(system, writer);
    gw_settling_save(system, writer);
}

static bool is_place(gw_vec3 point)
{
    return v3_within(point, 2 * GW_MAX_COORDINATE);
}

static bool footing_is_valid(const nav_map *map, const footing *place)
{
    uint32_t kind = place->support.kind;
    if (!is_place(feet_on(place)) || !is_place(place->spot.position) ||
        !v3_within(place->anchor, 8 * GW_MAX_COORDINATE) ||
        (kind != GW_THING_NONE && kind != GW_THING_PART && kind != GW_THING_BODY)) {
        return false;
    }
    return !is_on_navmesh(place) ||
           (place->spot.tile < map->extent &&
            nav_is_walkable(map->tiles[place->spot.tile].navmesh, place->spot.triangle) &&
            box_overlaps(nav_bounds(nav_triangle_at(map, place->spot)),
                         box_around(place->spot.position, 1)));
}

static bool arc_is_valid(const gw_arc *arc, bool is_in_use)
{
    return is_in_use || arc->duration != 0
               ? gw_check_arc(arc, "", NULL) == GW_OK
               : is_place(arc->from) && is_place(arc->to) && arc->gravity == 0;
}

static bool record_is_valid(const character_record *record)
{
    return is_place(record->feet) && is_place(record->previous_feet) &&
           is_place(record->press_aim) && is_place(record->reported_feet) &&
           fabsf(v3_length_sq(record->facing) - 1) < 0.01f &&
           v3_within(record->velocity, GW_MAX_CHARACTER_SPEED) &&
           v3_within(record->fall_velocity, GW_MAX_CHARACTER_SPEED) &&
           fabsf(record->fall_lowest) <= 2 * GW_MAX_COORDINATE &&
           arc_is_valid(&record->arc, record->mode == MODE_FLYING) &&
           arc_is_valid(&record->next_arc, false) && record->mode <= MODE_IN_HOLE &&
           (record->reported_mode == MODE_GROUNDED || record->reported_mode == MODE_FALLING) &&
           record->is_going <= 1 && record->stage <= GW_MAX_STAGES && record->since_offset >= 0 &&
           record->since_offset <= (record->mode == MODE_FLYING ? 0.0f : 1.0f) &&
           record->walked >= 0 && record->walked <= WALKED_WRAP && record->stride >= 0 &&
           record->stride <= WALKED_WRAP;
}

/* A flight that is older than its own arc would be asked for a place beyond its end. */
static bool flight_is_in_time(const gw_jump_system *system, const character_record *record)
{
    return record->mode != MODE_FLYING ||
           seconds_since(system, record) <= record->arc.duration + system->space->tick_seconds;
}

static void check_characters(gw_jump_system *system, gw_reader *reader)
{
    gw_character_id id;
    for (uint32_t cursor = 0; (id = next_character(system, &cursor)) != 0;) {
        const character_footings *footings = footings_of(system, id);
        gw_read_check(reader,
                      record_is_valid(record_of(system, id)) &&
                          flight_is_in_time(system, record_of(system, id)) &&
                          footing_is_valid(&system->map, &footings->ground) &&
                          footing_is_valid(&system->map, &footings->landing) &&
                          (reader->version == 1 || !is_keeper(system) ||
                           space_has(system->space, thing_of(GW_THING_CHARACTER, id))),
                      "characters");
    }
}

static void load_characters(gw_jump_system *system, gw_reader *reader)
{
    gw_read_record(reader, &system->cursor, sizeof system->cursor);
    gw_read_words(reader, system->area_costs, GW_MAX_AREAS);
    for (uint32_t area = 0; area < GW_MAX_AREAS; area++) {
        float cost = system->area_costs[area];
        gw_read_check(reader, cost >= 1 && cost <= GW_MAX_AREA_COST, "area costs");
    }
    system->plan_cursor = gw_read_u32(reader);
    system->plan_debt = gw_read_u32(reader);
    system->motion_count = gw_read_array(reader, system->motions, system->space->config.max_parts,
                                         sizeof *system->motions, "max_parts");
    for (uint32_t i = 0; i < system->motion_count; i++) {
        const part_motion *motion = &system->motions[i];
        gw_read_check(reader,
                      v3_within(motion->shift, GW_TELEPORT_SPEED) &&
                          fabsf(quat_dot(motion->turn, motion->turn) - 1) < 0.01f,
                      "moving parts");
    }
    gw_nav_tiles_load(system, reader);
    gw_pool_load(&system->characters, reader);
    load_footings(system, reader);
}

void gw_jump_load(gw_jump_system *system, gw_reader *reader)
{
    gw_read_match(reader, gw_read_u64(reader) == base_fingerprint(system), "navmesh");
    system->tick = gw_read_u32(reader);
    system->neighbours_restores = system->space->restores - 1;
    gw_events_begin(&system->events, system->tick);
    system->barred_count = gw_read_array(reader, system->barred, GW_MAX_BARRED_ZONES,
                                         sizeof *system->barred, "zone_count");
    for (uint32_t i = 0; i < system->barred_count; i++) {
        gw_read_check(reader, gw_check_capsule(&system->barred[i], "", NULL) == GW_OK,
                      "barred zones");
    }
    if (reader->version == 1) {
        gw_characters_load_version1(system, reader);
    } else {
        load_characters(system, reader);
    }
    if (!reader->is_checkpoint) {
        check_characters(system, reader);
    }
    /* A snapshot of version 1 has no characters in its space. */
    if (reader->version == 1 && reader->result == GW_OK) {
        gw_publish_characters(system);
    }
    gw_stages_load(system, reader);
    gw_orders_load(system, reader);
    gw_planning_load(system, reader);
    gw_settling_load(system, reader);
}
