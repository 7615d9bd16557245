/*
 * Tiles that come and go. A tile that arrives looks up each of its border edges in the trees of the
 * tiles around it, and records both sides of every seam in one block of its own. So adding takes
 * the same memory whatever the neighbours hold, and removing takes none.
 */
#include "nav/map.h"

#include "base/memory.h"
#include "level/bvh.h"

bool gw_nav_map_init(nav_map *map, const gw_allocator *allocator, uint32_t max_tiles,
                     const gw_navmesh *base)
{
    *map = (nav_map){.capacity = max_tiles + 1, .extent = 1, .allocator = allocator};
    map->tiles = gw_allocate(allocator, map->capacity, sizeof *map->tiles);
    map->tree = gw_broad_phase_in(gw_allocate(allocator, gw_broad_phase_bytes(map->capacity), 1),
                                  map->capacity);
    return map->tiles && map->tree.nodes && (!base || gw_nav_map_add(map, NAV_BASE_TILE, 0, base));
}

static void free_tile(const nav_map *map, nav_tile *tile)
{
    gw_release(map->allocator, tile->islands);
    gw_release(map->allocator, tile->made);
    *tile = (nav_tile){0};
}

void gw_nav_map_free(nav_map *map)
{
    for (uint32_t slot = 0; map->tiles && slot < map->extent; slot++) {
        free_tile(map, &map->tiles[slot]);
    }
    if (map->allocator) {
        gw_release(map->allocator, map->tiles);
        gw_release(map->allocator, map->tree.nodes);
    }
}

void gw_nav_visit_tiles(const nav_map *map, gw_box box, nav_tile_visitor *visit, void *context)
{
    const gw_navmesh *base = map->tiles[NAV_BASE_TILE].navmesh;
    if (base && base->tree && box_overlaps(base->info.bounds, box)) {
        visit(context, NAV_BASE_TILE);
    }
    if (!map->tree.count) {
        return;
    }
    gw_swept_box region = swept_box(box, v3(0, 0, 0));
    gw_broad_walk walk;
    uint32_t slot;
    for (gw_broad_walk_begin(&walk, &map->tree, &region);
         broad_walk_next(&walk, &map->tree, &region, &slot);) {
        if (box_overlaps(map->tiles[slot].navmesh->info.bounds, box)) {
            visit(context, slot);
        }
    }
}

/* The search for the seams of a tile that is arriving. */
typedef struct stitching {
    nav_map *map;
    uint32_t slot, other_slot;
    uint32_t triangle, edge; /* The border that is being looked up. */
    uint32_t capacity;       /* Of the tile's `made`. */
    bool is_out_of_memory;
} stitching;

static const nav_triangle *triangle_of(const nav_map *map, uint32_t tile, uint32_t triangle)
{
    return &map->tiles[tile].navmesh->triangles[triangle];
}

static bool make_room(stitching *work)
{
    nav_tile *tile = &work->map->tiles[work->slot];
    if (tile->made_count < work->capacity) {
        return true;
    }
    nav_seam *larger = gw_reallocate(work->map->allocator, tile->made, tile->made_count,
                                     2 * work->capacity + 64, sizeof *larger);
    if (!larger) {
        work->is_out_of_memory = true;
        return false;
    }
    tile->made = larger;
    work->capacity = 2 * work->capacity + 64;
    return true;
}

static bool is_border(const gw_navmesh *navmesh, const nav_triangle *t, uint32_t edge)
{
    for (uint32_t i = t->first_neighbour; i < t[1].first_neighbour; i++) {
        nav_neighbour way = navmesh->neighbours[i];
        if (way.edge == edge && nav_is_walkable(navmesh, way.triangle)) {
            return false;
        }
    }
    return t->island != GW_NO_INDEX;
}

static bool stitch_triangle(void *context, const gw_triangle *unused, uint32_t index)
{
    (void)unused;
    stitching *work = context;
    nav_tile *tile = &work->map->tiles[work->slot];
    const nav_triangle *own = triangle_of(work->map, work->slot, work->triangle);
    const nav_triangle *other = triangle_of(work->map, work->other_slot, index);
    bool is_first = nav_tile_precedes(work->map, work->slot, work->other_slot);
    for (uint32_t edge = 0; edge < 3; edge++) {
        if (is_border(work->map->tiles[work->other_slot].navmesh, other, edge) &&
            (is_first ? gw_nav_edges_join(own, work->edge, other, edge)
                      : gw_nav_edges_join(other, edge, own, work->edge)) &&
            make_room(work)) {
            tile->made[tile->made_count++] =
                (nav_seam){NULL,
                           gw_nav_portal_between(own, work->edge, other, edge),
                           work->triangle,
                           work->edge,
                           work->other_slot,
                           index};
            tile->made[tile->made_count++] =
                (nav_seam){NULL,       gw_nav_portal_between(other, edge, own, work->edge),
                           index,      edge,
                           work->slot, work->triangle};
        }
    }
    return !work->is_out_of_memory;
}

static void stitch_to_tile(void *context, uint32_t other_slot)
{
    stitching *work = context;
    const gw_navmesh *own = work->map->tiles[work->slot].navmesh;
    const gw_navmesh *other = work->map->tiles[other_slot].navmesh;
    gw_box near_other = nav_seam_reach(other->info.bounds);
    work->other_slot = other_slot;
    for (uint32_t i = 0; i < own->regions[own->region_count].first_border; i++) {
        work->triangle = own->borders[i] / 3;
        work->edge = own->borders[i] % 3;
        const gw_vec3 *corners = own->triangles[work->triangle].corners;
        gw_box edge = box_of_segment(corners[work->edge], corners[(work->edge + 1) % 3]);
        if (box_overlaps(edge, near_other) && !work->is_out_of_memory) {
            gw_bvh_overlap(other->tree, nav_seam_reach(edge), stitch_triangle, work);
        }
    }
}

static bool seam_precedes(const nav_map *map, const nav_seam *a, const nav_seam *b)
{
    if (a->other_tile != b->other_tile) {
        return nav_tile_precedes(map, a->other_tile, b->other_tile);
    }
    if (a->other_triangle != b->other_triangle) {
        return a->other_triangle < b->other_triangle;
    }
    return a->triangle * 3 + a->edge < b->triangle * 3 + b->edge;
}

static void list_seam(nav_map *map, uint32_t tile, nav_seam *seam)
{
    nav_seam **place = &map->tiles[tile].seams[triangle_of(map, tile, seam->triangle)->polygon];
    while (*place && seam_precedes(map, *place, seam)) {
        place = &(*place)->next;
    }
    seam->next = *place;
    *place = seam;
}

static nav_island *island_of(const nav_map *map, uint32_t tile, uint32_t triangle)
{
    return nav_island_root(&map->tiles[tile].islands[triangle_of(map, tile, triangle)->island]);
}

static void reset_islands(nav_tile *tile)
{
    for (uint32_t i = 0; tile->navmesh && i < tile->navmesh->info.island_count; i++) {
        tile->islands[i] =
            (nav_island){NULL, (uint64_t)((double)tile->navmesh->island_areas[i] * 1e6 + 1)};
    }
}

/* The smaller island goes under the larger, which keeps the trees shallow. */
static void join_islands(nav_map *map, uint32_t slot)
{
    const nav_tile *tile = &map->tiles[slot];
    for (uint32_t i = 0; i < tile->made_count; i += 2) {
        const nav_seam *seam = &tile->made[i];
        if (seam->other_tile == GW_NO_INDEX) {
            continue;
        }
        nav_island *own = island_of(map, slot, seam->triangle);
        nav_island *other = island_of(map, seam->other_tile, seam->other_triangle);
        if (own != other) {
            nav_island *larger = own->area > other->area ? own : other;
            nav_island *smaller = larger == own ? other : own;
            smaller->parent = larger;
            larger->area += smaller->area;
        }
    }
}

bool gw_nav_map_add(nav_map *map, uint32_t slot, uint64_t key, const gw_navmesh *navmesh)
{
    nav_tile *tile = &map->tiles[slot];
    size_t size = navmesh->info.island_count * sizeof(nav_island) +
                  navmesh->polygon_count * sizeof(nav_seam *) + navmesh->region_count;
    *tile = (nav_tile){navmesh, key, .islands = gw_allocate(map->allocator, size, 1)};
    stitching work = {map, slot, .is_out_of_memory = !tile->islands};
    if (navmesh->tree && slot != NAV_BASE_TILE) {
        gw_nav_visit_tiles(map, nav_seam_reach(navmesh->info.bounds), stitch_to_tile, &work);
    }
    if (!tile->islands || work.is_out_of_memory) {
        free_tile(map, tile);
        return false;
    }
    tile->seams = (nav_seam **)(tile->islands + navmesh->info.island_count);
    tile->is_unsettled = (uint8_t *)(tile->seams + navmesh->polygon_count);
    for (uint32_t i = 0; i < tile->made_count; i++) {
        list_seam(map, tile->made[i ^ 1u].other_tile, &tile->made[i]);
    }
    reset_islands(tile);
    join_islands(map, slot);
    if (navmesh->tree && slot != NAV_BASE_TILE) {
        gw_broad_phase_put(&map->tree, slot, navmesh->info.bounds);
    }
    map->extent = max_u(map->extent, slot + 1);
    map->edits++;
    return true;
}

/* Takes the seams that lead to `slot` out of a list, and marks them as dead. */
static void unlist_seams(nav_seam **place, uint32_t slot)
{
    while (*place) {
        if ((*place)->other_tile == slot) {
            (*place)->other_tile = GW_NO_INDEX;
            *place = (*place)->next;
        } else {
            place = &(*place)->next;
        }
    }
}

void gw_nav_map_remove(nav_map *map, uint32_t slot)
{
    nav_tile *tile = &map->tiles[slot];
    bool had_seams = false;
    for (uint32_t i = 0; i < tile->navmesh->polygon_count; i++) {
        for (const nav_seam *seam = tile->seams[i]; seam; seam = seam->next) {
            unlist_seams(&map->tiles[seam->other_tile].seams[seam->portal.polygon], slot);
            had_seams = true;
        }
    }
    free_tile(map, tile);
    gw_broad_phase_remove(&map->tree, slot);
    while (map->extent > 1 && !map->tiles[map->extent - 1].navmesh) {
        map->extent--;
    }
    map->edits++;
    /* Any island may have been cut in two, so all are joined again. */
    for (uint32_t i = 0; had_seams && i < map->extent; i++) {
        reset_islands(&map->tiles[i]);
    }
    for (uint32_t i = 0; had_seams && i < map->extent; i++) {
        join_islands(map, i);
    }
}
