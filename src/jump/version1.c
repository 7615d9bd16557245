/* Reads the characters that 1.0.0 saved. The records here are copies of its own, and never change.
 */
#include "base/error.h"
#include "jump/system.h"

typedef struct version1_footing {
    gw_vec3 position;
    uint32_t triangle;
    float floor;
} version1_footing;

typedef struct version1_character {
    gw_vec3 feet, previous_feet, facing, velocity;
    version1_footing ground, landing;
    gw_vec3 arc_from, arc_to;
    float arc_duration, arc_gravity;
    uint32_t airborne, stage, since_tick;
    float since_offset;
    uint32_t part_revision, press_ticks, press_has_aim;
    gw_vec3 press_aim;
    float walked;
} version1_character;

static footing convert_footing(const version1_footing *old)
{
    return (footing){.spot = {old->position, NAV_BASE_TILE, old->triangle}, .floor = old->floor};
}

/* Its first step looks for the floor, which 1.0.0 did not record, and checks its arc. */
static character_record convert_record(const version1_character *old)
{
    return (character_record){
        .feet = old->feet,
        .previous_feet = old->previous_feet,
        .facing = old->facing,
        .velocity = old->velocity,
        .arc = {old->arc_from, old->arc_to, old->arc_duration, old->arc_gravity},
        .mode = old->airborne ? MODE_FLYING : MODE_GROUNDED,
        .stage = old->stage,
        .since_tick = old->since_tick,
        .since_offset = old->since_offset,
        .disturbance = GROUND_CHANGED,
        .press_ticks = old->press_ticks,
        .press_has_aim = old->press_has_aim,
        .press_aim = old->press_aim,
        .walked = old->walked,
        .stride =
            old->airborne ? 0 : min_f(flat_distance(old->feet, old->previous_feet), WALKED_WRAP)};
}

void gw_characters_load_version1(gw_jump_system *system, gw_reader *reader)
{
    system->cursor = (gw_change_cursor){0};
    system->motion_count = system->plan_cursor = system->plan_debt = 0;
    for (uint32_t area = 0; area < GW_MAX_AREAS; area++) {
        system->area_costs[area] = 1;
    }
    gw_nav_tiles_clear(system);

    const gw_allocator *allocator = &system->space->allocator;
    gw_pool stored;
    if (gw_pool_init(&stored, allocator, system->characters.capacity, sizeof(version1_character),
                     gw_character_params_table(), "max_characters")) {
        gw_pool_load(&stored, reader);
    } else if (reader->result == GW_OK) {
        reader->result = gw_fail_memory(reader->error);
    }
    if (reader->result == GW_OK) {
        gw_pool_copy_handles(&system->characters, &stored);
    }
    gw_character_id id;
    for (uint32_t cursor = 0;
         reader->result == GW_OK && (id = next_character(system, &cursor)) != 0;) {
        const version1_character *old = pool_at(&stored, slot_of(id));
        gw_read_check(reader, old->airborne <= 1, "characters");
        *record_of(system, id) = convert_record(old);
        *footings_of(system, id) =
            (character_footings){convert_footing(&old->ground), convert_footing(&old->landing)};
        *(gw_character_params *)pool_params_at(&system->characters, slot_of(id)) =
            *(const gw_character_params *)pool_params_at(&stored, slot_of(id));
    }
    gw_pool_free(&stored, allocator);
}
