/*
 * A tile that comes or goes during play makes the links near it stale, and finding them all again
 * can take hundreds of milliseconds. So those regions are unsettled. An order's search passes over
 * their links and asks for them, and each tick gives a fixed share of work to the regions asked
 * for.
 *
 * Which regions are unsettled is state, though links are not. A region is therefore charged its
 * work even when its links are in the cache, and settles in the same tick on every machine.
 */
#include "jump/orders.h"

#include <string.h>

#define WORK_A_TICK 1500u
/* Seen from above, in metres: a little more than two default stages. */
#define UNSETTLED_WITHIN 17.0f

typedef struct unsettling {
    const nav_map *map;
    gw_box box;
} unsettling;

static void unsettle_tile(void *context, uint32_t slot)
{
    const unsettling *near = context;
    const nav_tile *tile = &near->map->tiles[slot];
    for (uint32_t i = 0; i < tile->navmesh->region_count; i++) {
        tile->is_unsettled[i] |= box_overlaps(tile->navmesh->regions[i].bounds, near->box);
    }
}

/* What is added before the first step is the level that the game starts with. */
void gw_unsettle_links(gw_jump_system *system, gw_box changed)
{
    unsettling near = {&system->map, box_grow(changed, UNSETTLED_WITHIN)};
    near.box.max.y = 2 * GW_MAX_COORDINATE;
    if (system->tick) {
        gw_nav_visit_tiles(&system->map, near.box, unsettle_tile, &near);
    }
}

bool gw_links_are_settled(gw_jump_system *system, gw_character_id asker, uint32_t tile,
                          uint32_t region)
{
    if (!system->map.tiles[tile].is_unsettled[region]) {
        return true;
    }
    settling *asked = &system->settling;
    uint32_t i = 0;
    while (i < asked->count && (asked->queue[i].tile != tile || asked->queue[i].region != region)) {
        i++;
    }
    if (i == asked->count && i < MAX_ASKED_REGIONS) {
        asked->queue[asked->count++] = (asked_region){tile, region, asker};
    }
    return false;
}

static void leave_queue(settling *asked, uint32_t place)
{
    memmove(asked->queue + place, asked->queue + place + 1,
            (--asked->count - place) * sizeof *asked->queue);
}

/* NULL once the one who asked has no use for links. */
static link_set *links_of(const gw_jump_system *system, gw_character_id id)
{
    if (!pool_has(&system->characters, id) || !record_of(system, id)->is_going ||
        !order_of(system, id)->params.jumps) {
        return NULL;
    }
    jump_table table = gw_jump_table_of(system, id);
    return gw_links_for(system, &table);
}

void gw_settle_links(gw_jump_system *system)
{
    gw_change change;
    for (uint32_t cursor = 0; gw_changes_next(&system->changes, GW_THING_TILE, &cursor, &change);) {
        gw_unsettle_links(system, change.bounds);
    }
    settling *asked = &system->settling;
    asked->work += WORK_A_TICK;
    for (; asked->count; leave_queue(asked, 0)) {
        const asked_region *first = asked->queue;
        link_set *set = links_of(system, first->asker);
        uint32_t work =
            set ? gw_links_work_toward(system, set, first->tile, first->region, asked->work) : 0;
        if (work > asked->work) {
            return;
        }
        /* What the first was given in earlier ticks is spent, whatever has become of it. */
        asked->work = min_u(asked->work - work, WORK_A_TICK);
        system->map.tiles[first->tile].is_unsettled[first->region] = !set;
    }
    asked->work = 0;
}

void gw_settling_drop_tile(gw_jump_system *system, uint32_t tile)
{
    settling *asked = &system->settling;
    for (uint32_t place = asked->count; place-- > 0;) {
        if (asked->queue[place].tile == tile) {
            leave_queue(asked, place);
            asked->work = place ? asked->work : 0;
        }
    }
}

static uint32_t regions_in(const nav_map *map, uint32_t slot)
{
    return slot < map->extent && map->tiles[slot].navmesh ? map->tiles[slot].navmesh->region_count
                                                          : 0;
}

void gw_settling_save(const gw_jump_system *system, gw_writer *writer)
{
    const nav_map *map = &system->map;
    gw_write_array(writer, system->settling.queue, system->settling.count, sizeof(asked_region));
    gw_write_u32(writer, system->settling.work);
    for (uint32_t slot = 0; slot < map->extent; slot++) {
        for (uint32_t first = 0; first < regions_in(map, slot); first += 32) {
            uint32_t bits = 0;
            for (uint32_t i = first; i < min_u(first + 32, regions_in(map, slot)); i++) {
                bits |= (uint32_t)map->tiles[slot].is_unsettled[i] << i % 32;
            }
            gw_write_u32(writer, bits);
        }
    }
}

void gw_settling_load(gw_jump_system *system, gw_reader *reader)
{
    const nav_map *map = &system->map;
    settling *asked = &system->settling;
    gw_reader blank = {.version = reader->version, .is_blank = true};
    reader = reader->version < 3 ? &blank : reader;
    asked->count =
        gw_read_array(reader, asked->queue, MAX_ASKED_REGIONS, sizeof(asked_region), "snapshot");
    asked->work = gw_read_u32(reader);
    for (const asked_region *at = asked->queue; at < asked->queue + asked->count; at++) {
        gw_read_check(reader, at->region < regions_in(map, at->tile), "regions");
    }
    for (uint32_t slot = 0; slot < map->extent; slot++) {
        for (uint32_t i = 0, bits = 0; i < regions_in(map, slot); i++) {
            bits = i % 32 ? bits >> 1 : gw_read_u32(reader);
            map->tiles[slot].is_unsettled[i] = bits & 1u;
        }
    }
}
