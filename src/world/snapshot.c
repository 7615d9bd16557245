/* Saving, hashing and restoring a world: its own section, the space's, and one for each row. */
#include "space/snapshot.h"

#include "base/error.h"
#include "world/version1.h"

static void save_world(const void *object, gw_writer *writer)
{
    const gw_world *world = object;
    gw_write_u32(writer, world->tick);
    gw_write_u64(writer, world->history);
    gw_write_params(writer, &world->rules);
    gw_write_array(writer, &world->cursor, 1, sizeof world->cursor);
}

static void load_world(void *object, gw_reader *reader)
{
    gw_world *world = object;
    world->tick = gw_read_u32(reader);
    world->history = gw_read_u64(reader);
    gw_read_params(reader, gw_rule_params_table(), &world->rules);
    world->cursor = (gw_change_cursor){0};
    if (reader->version > 1) {
        gw_read_record(reader, &world->cursor, sizeof world->cursor);
    }
    if (reader->result == GW_OK) {
        gw_world_apply_rules(world);
    }
}

static const gw_section_type world_section = {GW_TAG('W', 'R', 'L', 'D'), 2, save_world,
                                              load_world};

/* The world comes before the space, whose log then replaces any entry that the new rules made. */
void gw_world_list_sections(const gw_world *world, gw_section_list *sections)
{
    sections->count = 0;
    sections_add(sections, &world_section, world, false);
    sections_add(sections, &gw_space_section, world->space, false);
    for (uint32_t i = 0; i < GW_SYSTEM_COUNT; i++) {
        if (world->systems[i].system) {
            sections_add(sections, &world->systems[i].type->section, world->systems[i].system,
                         false);
        }
    }
    for (uint32_t i = 0; i < world->rule_count; i++) {
        if (world->rule_types[i]->section.tag) {
            sections_add(sections, &world->rule_types[i]->section, world, true);
        }
    }
}

uint64_t gw_world_hash(const gw_world *world)
{
    if (!world) {
        return 0;
    }
    gw_section_list sections;
    gw_world_list_sections(world, &sections);
    gw_writer writer = {.hashing = true, .omits_user_data = true};
    gw_sections_write(&sections, &writer);
    return gw_writer_hash(&writer);
}

gw_result gw_world_save(const gw_world *world, uint8_t *buffer, uint32_t capacity, uint32_t *size,
                        gw_error *error)
{
    GW_REQUIRE(world);
    gw_section_list sections;
    gw_world_list_sections(world, &sections);
    return gw_container_write(&gw_snapshot_format, &sections, buffer, capacity, size, error);
}

gw_result gw_world_restore(gw_world *world, const uint8_t *snapshot, uint32_t size, gw_error *error)
{
    GW_REQUIRE(world);
    gw_section_list sections;
    gw_world_list_sections(world, &sections);
    GW_TRY(gw_snapshot_restore(world->space, &sections, gw_world_read_version1, snapshot, size,
                               error));
    gw_events_begin(&world->events, world->tick);
    return GW_OK;
}
