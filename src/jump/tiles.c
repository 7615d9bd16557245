/* Tiles of navmesh that the game streams in and out, and the navmeshes that it has lent for them.
 */
#include "base/error.h"
#include "base/memory.h"
#include "jump/orders.h"

#include <string.h>

static uint32_t slot_with_key(const nav_map *map, uint64_t key)
{
    for (uint32_t slot = 1; slot < map->extent; slot++) {
        if (map->tiles[slot].navmesh && map->tiles[slot].key == key) {
            return slot;
        }
    }
    return 0;
}

static uint32_t loan_of(const gw_jump_system *system, const gw_navmesh *navmesh)
{
    uint32_t index = 0;
    while (index < system->loan_count && system->loans[index] != navmesh) {
        index++;
    }
    return index;
}

gw_result gw_jump_add_navmesh(gw_jump_system *system, const gw_navmesh *navmesh, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(navmesh);
    if (loan_of(system, navmesh) < system->loan_count) {
        return GW_OK;
    }
    if (system->loan_count == system->loan_capacity) {
        const gw_allocator *allocator = &system->space->allocator;
        uint32_t capacity = 2 * system->loan_capacity + 16;
        const gw_navmesh **loans = gw_allocate(allocator, capacity, sizeof(const gw_navmesh *));
        if (!loans) {
            return gw_fail_memory(error);
        }
        for (uint32_t i = 0; i < system->loan_count; i++) {
            loans[i] = system->loans[i];
        }
        gw_release(allocator, (void *)system->loans);
        system->loans = loans;
        system->loan_capacity = capacity;
    }
    system->loans[system->loan_count++] = navmesh;
    return GW_OK;
}

gw_result gw_jump_release_navmesh(gw_jump_system *system, const gw_navmesh *navmesh,
                                  gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(navmesh);
    for (uint32_t slot = 0; slot < system->map.extent; slot++) {
        if (system->map.tiles[slot].navmesh == navmesh) {
            return gw_fail(error, GW_ERROR_INVALID, "navmesh",
                           slot == NAV_BASE_TILE ? "is the one that the system was created with"
                                                 : "is still used by a tile; remove that first");
        }
    }
    uint32_t index = loan_of(system, navmesh);
    if (index == system->loan_count) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "navmesh", "was not lent to this system");
    }
    system->loans[index] = system->loans[--system->loan_count];
    return GW_OK;
}

static void unlink_tile(gw_jump_system *system, uint32_t slot)
{
    gw_links_drop_tile(system, slot);
    gw_nav_map_remove(&system->map, slot);
}

static bool link_tile(gw_jump_system *system, uint32_t slot, uint64_t key,
                      const gw_navmesh *navmesh)
{
    if (!gw_nav_map_add(&system->map, slot, key, navmesh)) {
        return false;
    }
    if (!gw_links_add_tile(system, slot)) {
        unlink_tile(system, slot);
        return false;
    }
    return true;
}

/* Has those near a tile that came or went look at their ground and their routes again. */
static void disturb_characters(gw_jump_system *system, uint32_t slot, bool is_leaving)
{
    gw_box bounds = box_grow(system->map.tiles[slot].navmesh->info.bounds, MAX_NAVMESH_ERROR);
    gw_character_id id;
    for (uint32_t cursor = 0; (id = next_character(system, &cursor)) != 0;) {
        character_record *record = record_of(system, id);
        footing *places[2] = {&footings_of(system, id)->ground, &footings_of(system, id)->landing};
        for (uint32_t i = 0; i < 2; i++) {
            if (is_leaving && is_on_navmesh(places[i]) && places[i]->spot.tile == slot) {
                leave_navmesh(places[i]);
            }
            if (!is_on_navmesh(places[i]) &&
                box_overlaps(bounds, box_around(feet_on(places[i]), 0))) {
                record->disturbance = GROUND_CHANGED;
            }
        }
        gw_disturb_order(system, id, bounds);
    }
}

gw_result gw_jump_add_tile(gw_jump_system *system, uint64_t key, const gw_navmesh *navmesh,
                           gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(navmesh);
    const nav_map *map = &system->map;
    if (slot_with_key(map, key)) {
        return gw_fail(error, GW_ERROR_INVALID, "key", "already names a tile of navmesh");
    }
    uint32_t slot = 1;
    while (slot < map->extent && map->tiles[slot].navmesh) {
        slot++;
    }
    if (slot == map->capacity) {
        return gw_fail(error, GW_ERROR_FULL, "max_tiles", "is %u, and all are in use", slot - 1);
    }
    uint32_t loans_before = system->loan_count;
    GW_TRY(gw_jump_add_navmesh(system, navmesh, error));
    if (!link_tile(system, slot, key, navmesh)) {
        system->loan_count = loans_before;
        return gw_fail_memory(error);
    }
    disturb_characters(system, slot, false);
    gw_unsettle_links(system, navmesh->info.bounds);
    return GW_OK;
}

gw_result gw_jump_remove_tile(gw_jump_system *system, uint64_t key, gw_error *error)
{
    GW_REQUIRE(system);
    uint32_t slot = slot_with_key(&system->map, key);
    if (!slot) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "key", "names no tile of navmesh");
    }
    disturb_characters(system, slot, true);
    gw_planning_drop_tile(system, slot);
    gw_settling_drop_tile(system, slot);
    gw_unsettle_links(system, system->map.tiles[slot].navmesh->info.bounds);
    unlink_tile(system, slot);
    return GW_OK;
}

gw_result gw_jump_nearest(const gw_jump_system *system, gw_vec3 point, float max_distance,
                          uint32_t area_mask, gw_nav_point *nearest, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_nav_report_nearest(&system->map, point, max_distance, area_mask, nearest, error);
}

void gw_nav_tiles_save(const gw_jump_system *system, gw_writer *writer)
{
    gw_write_u32(writer, system->map.extent - 1);
    for (uint32_t slot = 1; slot < system->map.extent; slot++) {
        const nav_tile *tile = &system->map.tiles[slot];
        gw_write_u32(writer, tile->navmesh != NULL);
        gw_write_u64(writer, tile->key);
        gw_write_u64(writer, tile->navmesh ? tile->navmesh->info.fingerprint : 0);
    }
}

static void clear_tiles_from(gw_jump_system *system, uint32_t first)
{
    while (system->map.extent > first) {
        unlink_tile(system, system->map.extent - 1);
    }
}

void gw_nav_tiles_clear(gw_jump_system *system)
{
    clear_tiles_from(system, 1);
}

static const gw_navmesh *lent_navmesh(const gw_jump_system *system, uint64_t fingerprint)
{
    for (uint32_t i = 0; i < system->loan_count; i++) {
        if (system->loans[i]->info.fingerprint == fingerprint) {
            return system->loans[i];
        }
    }
    return NULL;
}

/* Tiles that are as the snapshot has them stay in place, with their seams and their links. */
void gw_nav_tiles_load(gw_jump_system *system, gw_reader *reader)
{
    nav_map *map = &system->map;
    uint32_t count = gw_read_u32(reader);
    gw_read_fits(reader, count, map->capacity - 1, "max_tiles");
    for (uint32_t slot = 1; slot <= count && reader->result == GW_OK; slot++) {
        const nav_tile *tile = &map->tiles[slot];
        bool is_used = gw_read_u32(reader) != 0;
        uint64_t key = gw_read_u64(reader);
        uint64_t fingerprint = gw_read_u64(reader);
        if (is_used && tile->navmesh && tile->key == key &&
            tile->navmesh->info.fingerprint == fingerprint) {
            continue;
        }
        const gw_navmesh *navmesh = lent_navmesh(system, fingerprint);
        uint32_t twin = is_used ? slot_with_key(map, key) : 0;
        if (!gw_read_check(reader, twin == 0 || twin >= slot, "tiles of navmesh") ||
            !gw_read_match(reader, !is_used || navmesh, "tile of navmesh")) {
            return;
        }
        if (twin > slot) {
            unlink_tile(system, twin);
        }
        if (tile->navmesh) {
            unlink_tile(system, slot);
        }
        if (is_used && navmesh && !link_tile(system, slot, key, navmesh)) {
            reader->result = gw_fail_memory(reader->error);
        }
    }
    if (reader->result == GW_OK) {
        clear_tiles_from(system, count + 1);
    }
}
