/* Saved games: a region, and one section for each system that leaves something behind. */
#include "base/error.h"
#include "space/snapshot.h"
#include "world/world.h"

#include <string.h>

#define REGION_TAG GW_TAG('R', 'E', 'G', 'N')

static const gw_format format = {GW_TAG('G', 'W', 'S', 'V'), 1, "saved", "saved game"};

typedef struct system_in_region {
    const gw_system_row *row;
    gw_box region;
} system_in_region;

static gw_result read_region(const gw_box *given, gw_box *region, gw_error *error)
{
    *region = given ? *given : box_around(v3(0, 0, 0), GW_MAX_COORDINATE);
    return gw_check_box(region, "region", error);
}

static void save_region(const void *region, gw_writer *writer)
{
    gw_write_array(writer, region, 1, sizeof(gw_box));
}

static void save_system(const void *object, gw_writer *writer)
{
    const system_in_region *part = object;
    part->row->type->save_game(part->row->system, part->region, writer);
}

gw_result gw_world_save_game(const gw_world *world, const gw_box *region, uint8_t *buffer,
                             uint32_t capacity, uint32_t *size, gw_error *error)
{
    GW_REQUIRE(world);
    gw_box box;
    GW_TRY(read_region(region, &box, error));
    static const gw_section_type region_type = {REGION_TAG, 1, save_region, NULL};
    gw_section_list sections = {0};
    sections_add(&sections, &region_type, &box, false);
    gw_section_type types[GW_SYSTEM_COUNT];
    system_in_region parts[GW_SYSTEM_COUNT];
    for (uint32_t i = 0; i < GW_SYSTEM_COUNT; i++) {
        const gw_system_row *row = &world->systems[i];
        if (row->system && row->type->save_game) {
            types[i] = (gw_section_type){row->type->section.tag, row->type->game_version,
                                         save_system, NULL};
            parts[i] = (system_in_region){row, box};
            sections_add(&sections, &types[i], &parts[i], false);
        }
    }
    return gw_container_write(&format, &sections, buffer, capacity, size, error);
}

/* The part of the saved region that lies within `wanted`. */
static gw_result read_saved_region(const gw_contents *contents, gw_box wanted, gw_box *region,
                                   gw_error *error)
{
    if (!contents->count || contents->tags[0] != REGION_TAG) {
        return gw_fail(error, GW_ERROR_CORRUPT, format.field, "names no region");
    }
    gw_reader reader = contents->readers[0];
    GW_TRY(gw_section_check_version(REGION_TAG, &reader, 1));
    gw_box saved = {0};
    gw_read_record(&reader, &saved, sizeof saved);
    gw_read_check(&reader, reader.left == 0 && gw_check_box(&saved, "", NULL) == GW_OK, "region");
    GW_TRY(reader.result);
    if (!box_overlaps(saved, wanted)) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "region",
                       "lies outside the region that was saved");
    }
    *region = (gw_box){v3_max(saved.min, wanted.min), v3_min(saved.max, wanted.max)};
    return GW_OK;
}

static gw_result load_section(const gw_world *world, uint32_t tag, gw_game_load *load)
{
    const gw_system_row *row = NULL;
    for (uint32_t i = 0; i < GW_SYSTEM_COUNT; i++) {
        row = world->systems[i].type->section.tag == tag ? &world->systems[i] : row;
    }
    gw_result known =
        gw_section_check_version(tag, &load->reader, row ? row->type->game_version : 0);
    if (known != GW_OK || !row) {
        return known;
    }
    if (row->system) {
        row->type->load_game(row->system, load);
        gw_read_check(&load->reader, load->reader.left == 0, "length");
    } else {
        gw_load_report_unplaced(load, GW_UNPLACED_SYSTEM, load->region.min, 0);
        gw_load_report_unplaced(load, GW_UNPLACED_SYSTEM, load->region.max, 0);
    }
    return load->reader.result;
}

gw_result gw_world_load_game(gw_world *world, const gw_box *region, const uint8_t *saved,
                             uint32_t size, gw_error *error)
{
    GW_REQUIRE(world);
    GW_REQUIRE(saved);
    gw_game_load load = {.unplaced = world->unplaced};
    gw_reader body;
    gw_contents contents;
    GW_TRY(read_region(region, &load.region, error));
    GW_TRY(gw_container_open(&format, saved, size, &body, error));
    GW_TRY(gw_contents_read(body, &contents));
    GW_TRY(read_saved_region(&contents, load.region, &load.region, error));
    for (uint32_t pass = 0; pass < 2; pass++) {
        load.applies = pass == 1;
        for (uint32_t i = 1; i < contents.count; i++) {
            load.reader = contents.readers[i];
            GW_TRY(load_section(world, contents.tags[i], &load));
        }
    }
    world->unplaced_count = load.unplaced_count;
    return GW_OK;
}

gw_result gw_world_get_unplaced(const gw_world *world, gw_unplaced *unplaced, uint32_t capacity,
                                uint32_t *count, gw_error *error)
{
    GW_REQUIRE(world);
    GW_TRY(gw_check_buffer(unplaced, capacity, world->unplaced_count, count, error));
    if (unplaced) {
        memcpy(unplaced, world->unplaced, world->unplaced_count * sizeof *unplaced);
    }
    return GW_OK;
}
