/* The cache of links: one set for each jump table in use, with room for every region of every tile.
 */
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "jump/links.h"

#include <string.h>

/* Beyond this many, sets that no order uses are dropped. */
#define KEPT_SETS 8u

/* Only what links depend on, so that bodies that differ in nothing else share them. */
static jump_table essentials_of(const jump_table *table)
{
    const gw_character_params *body = &table->body;
    jump_table kept = {.body = {.radius = body->radius,
                                .height = body->height,
                                .step_height = body->step_height,
                                .gravity = body->gravity,
                                .stage_count = min_u(body->stage_count, 2),
                                .extra_height = body->extra_height,
                                .max_rise = body->max_rise,
                                .max_drop = body->max_drop,
                                .walk_areas = body->walk_areas}};
    for (uint32_t i = 0; i < kept.body.stage_count; i++) {
        kept.stages[i] = table->stages[i];
        kept.stages[i].search_radius = kept.stages[i].wide_search_radius = 0;
    }
    return kept;
}

link_set *gw_links_for(const gw_jump_system *system, const jump_table *table)
{
    jump_table wanted = essentials_of(table);
    link_set *set = system->link_sets;
    while (set && memcmp(&set->table, &wanted, sizeof wanted) != 0) {
        set = set->next;
    }
    return set;
}

static void free_set(const gw_jump_system *system, link_set *set)
{
    for (uint32_t slot = 0; slot < system->map.extent; slot++) {
        gw_release(&system->space->allocator, set->tiles[slot]);
    }
    gw_release(&system->space->allocator, set);
}

static bool is_in_use(const gw_jump_system *system, const link_set *set)
{
    gw_character_id id;
    for (uint32_t cursor = 0; (id = next_character(system, &cursor)) != 0;) {
        if (record_of(system, id)->is_going) {
            jump_table table = gw_jump_table_of(system, id);
            table = essentials_of(&table);
            if (memcmp(&set->table, &table, sizeof table) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* The newest sets are first. */
static void drop_old_sets(gw_jump_system *system)
{
    uint32_t count = 0;
    for (link_set **place = &system->link_sets; *place;) {
        link_set *set = *place;
        if (++count >= KEPT_SETS && !is_in_use(system, set)) {
            *place = set->next;
            free_set(system, set);
        } else {
            place = &set->next;
        }
    }
}

static bool make_room(const gw_jump_system *system, link_set *set, uint32_t tile)
{
    const gw_navmesh *navmesh = system->map.tiles[tile].navmesh;
    if (navmesh) {
        set->tiles[tile] =
            gw_allocate(&system->space->allocator, navmesh->region_count, sizeof(region_links));
    }
    return !navmesh || set->tiles[tile];
}

gw_result gw_links_reserve(gw_jump_system *system, const jump_table *table, gw_error *error)
{
    if (gw_links_for(system, table)) {
        return GW_OK;
    }
    drop_old_sets(system);
    link_set *set = gw_allocate(&system->space->allocator,
                                sizeof *set + system->map.capacity * sizeof(region_links *), 1);
    if (!set) {
        return gw_fail_memory(error);
    }
    for (uint32_t slot = 0; slot < system->map.extent; slot++) {
        if (!make_room(system, set, slot)) {
            free_set(system, set);
            return gw_fail_memory(error);
        }
    }
    set->table = essentials_of(table);
    set->next = system->link_sets;
    system->link_sets = set;
    return GW_OK;
}

bool gw_links_add_tile(gw_jump_system *system, uint32_t tile)
{
    for (link_set *set = system->link_sets; set; set = set->next) {
        if (!make_room(system, set, tile)) {
            return false;
        }
    }
    return true;
}

void gw_links_drop_tile(gw_jump_system *system, uint32_t tile)
{
    for (link_set *set = system->link_sets; set; set = set->next) {
        gw_release(&system->space->allocator, set->tiles[tile]);
        set->tiles[tile] = NULL;
    }
}

void gw_links_free(gw_jump_system *system)
{
    while (system->link_sets) {
        link_set *set = system->link_sets;
        system->link_sets = set->next;
        free_set(system, set);
    }
}

typedef struct tile_signature {
    const nav_map *map;
    uint64_t sum;
} tile_signature;

/* The slot counts too, since links name the tiles that they land on by it. */
static void sign_tile(void *context, uint32_t slot)
{
    tile_signature *signature = context;
    const nav_tile *tile = &signature->map->tiles[slot];
    gw_writer hash = {.hashing = true};
    gw_write_u32(&hash, slot);
    gw_write_u64(&hash, tile->key);
    gw_write_u64(&hash, tile->navmesh->info.fingerprint);
    signature->sum += gw_writer_hash(&hash);
}

static uint64_t signature_of(const gw_jump_system *system, const link_set *set, gw_box window)
{
    walker who = gw_walker_for(system, &set->table.body, 0);
    gw_query tiles = solids_of(&who, STATIC_KINDS);
    tile_signature signature = {&system->map, gw_query_signature(&tiles, window) + who.needs_floor};
    gw_nav_visit_tiles(&system->map, window, sign_tile, &signature);
    return signature.sum;
}

/* Links that are no longer those of the tiles near them lose `is_found`. */
static region_links *reviewed(const gw_jump_system *system, link_set *set, uint32_t tile,
                              uint32_t region)
{
    region_links *links = &set->tiles[tile][region];
    if (!links->is_found || links->surface_edits != system->space->surface_edits ||
        links->map_edits != system->map.edits) {
        uint64_t signature = signature_of(
            system, set,
            gw_link_window(&set->table, &system->map.tiles[tile].navmesh->regions[region]));
        links->is_found &= links->signature == signature;
        links->signature = signature;
        links->surface_edits = system->space->surface_edits;
        links->map_edits = system->map.edits;
    }
    return links;
}

static void keep(region_links *links, const link_finder *finder)
{
    uint32_t surface_edits = links->surface_edits;
    uint32_t map_edits = links->map_edits;
    *links = finder->found;
    links->surface_edits = surface_edits;
    links->map_edits = map_edits;
}

const region_links *gw_links_from(const gw_jump_system *system, link_set *set, uint32_t tile,
                                  uint32_t region)
{
    region_links *links = reviewed(system, set, tile, region);
    if (!links->is_found) {
        link_finder finder;
        gw_finder_begin(&finder, system, &set->table, tile, region, links->signature);
        gw_finder_run(&finder, system, UINT32_MAX);
        keep(links, &finder);
    }
    return links;
}

uint32_t gw_links_work_toward(const gw_jump_system *system, link_set *set, uint32_t tile,
                              uint32_t region, uint32_t work)
{
    region_links *links = reviewed(system, set, tile, region);
    link_finder *finder = &set->finder;
    if (!links->is_found) {
        if (!finder->near_count || finder->source.tile != tile || finder->source.region != region ||
            finder->found.signature != links->signature) {
            gw_finder_begin(finder, system, &set->table, tile, region, links->signature);
        }
        gw_finder_run(finder, system, work);
        if (finder->found.is_found) {
            keep(links, finder);
        }
    }
    return links->is_found && links->work <= work ? links->work : UINT32_MAX;
}
