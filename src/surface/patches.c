#include "surface/patches.h"

#include "base/memory.h"

#include <string.h>

bool gw_patches_init(patch_map *map, const gw_space *space)
{
    uint32_t capacity = space->config.max_patches;
    map->space = space;
    return gw_pool_init(&map->patches, &space->allocator, capacity, sizeof(surface_patch), NULL,
                        "max_patches") &&
           gw_spot_index_init(&map->index, &space->allocator, capacity);
}

void gw_patches_free(patch_map *map, const gw_allocator *allocator)
{
    gw_release(allocator, map->index.heads);
    gw_pool_free(&map->patches, allocator);
}

/* These two accept a free slot. */
static void file_patch(void *context, uint32_t slot)
{
    patch_map *map = context;
    const surface_patch *patch = patch_at(map, slot);
    if (patch) {
        gw_spot_index_add(&map->index, patch->spot.part, patch->spot.point, slot);
        map->on_parts += patch->spot.part != 0;
    }
}

static void unfile_patch(void *context, uint32_t slot)
{
    patch_map *map = context;
    const surface_patch *patch = patch_at(map, slot);
    if (patch) {
        gw_spot_index_remove(&map->index, patch->spot.part, patch->spot.point, slot);
        map->on_parts -= patch->spot.part != 0;
    }
}

void gw_patches_rewind(patch_map *map, gw_reader *reader)
{
    gw_pool_rewind(&map->patches, reader, &(pool_watcher){unfile_patch, file_patch, map});
}

void gw_patches_rebuild(patch_map *map)
{
    memset(map->index.heads, 0, (map->index.mask + 1) * sizeof *map->index.heads);
    map->on_parts = 0;
    for (uint32_t slot = 0; slot < map->patches.extent; slot++) {
        file_patch(map, slot);
    }
}

const surface_patch *gw_patch_find(const patch_map *map, const surface_spot *spot)
{
    if (!(spot->part ? map->on_parts : map->patches.count)) {
        return NULL;
    }
    surface_spot local = gw_spot_to_local(map->space, spot);
    gw_query sight = flame_query(map->space);
    sight.kinds = SURFACE_KINDS;
    const surface_patch *nearest = NULL;
    float nearest_sq = INFINITY;
    spot_cursor cursor = gw_spots_in(&map->index, spot->part, box_around(local.point, SPOT_REACH));
    for (uint32_t slot; gw_spots_next(&cursor, &slot);) {
        const surface_patch *patch = patch_at(map, slot);
        float distance_sq = v3_distance_sq(patch->spot.point, local.point);
        if (distance_sq < nearest_sq && patch->spot.part == spot->part &&
            gw_spot_covers(&patch->spot, local.point, local.normal) &&
            (distance_sq < 1e-6f ||
             !gw_query_ray_blocked(&sight, gw_spot_to_world(map->space, &patch->spot).hover,
                                   spot->hover))) {
            nearest = patch;
            nearest_sq = distance_sq;
        }
    }
    return nearest;
}

/* How far the surface runs from `start`, a point just over it, before a wall or an edge. */
static float extent_along(surface_probe *probe, gw_vec3 start, gw_vec3 normal, gw_vec3 direction)
{
    gw_slab_hit hit;
    float far = SPOT_SPACING;
    if (gw_probe_cast(probe, start, v3_mad(start, direction, far), &hit)) {
        return v3_dot(hit.normal, normal) > 0.8f ? far : far * hit.fraction;
    }
    float near = 0.0f;
    for (uint32_t i = 0; i < 5 && near < far; i++) {
        float middle = i ? 0.5f * (near + far) : far;
        gw_vec3 over = v3_mad(start, direction, middle);
        *(probe_is_clear(probe, over, v3_mad(over, normal, -0.15f)) ? &far : &near) = middle;
    }
    return near;
}

static uint32_t measure_extents(const gw_space *space, const surface_spot *spot, gw_vec3 tangent)
{
    surface_probe probe = gw_probe(space);
    probe.meets_props = false;
    gw_vec3 start = v3_mad(spot->point, spot->normal, crawl_rise(spot->point) - SPOT_LIFT);
    uint32_t extents = 0;
    for (uint32_t way = 0; way < 4; way++) {
        float extent = extent_along(&probe, start, spot->normal, tangent);
        extents |= (uint32_t)(extent * (255.0f / SPOT_SPACING)) << 8 * way;
        tangent = v3_cross(spot->normal, tangent);
    }
    return extents;
}

const surface_patch *gw_patch_add(patch_map *map, const surface_spot *spot)
{
    uint32_t id;
    if (gw_pool_add(&map->patches, NULL, &id, NULL) != GW_OK) {
        return NULL;
    }
    surface_patch *patch = pool_edit(&map->patches, slot_of(id));
    patch->spot = gw_spot_to_local(map->space, spot);
    gw_vec3 tangent = spot_tangent(patch->spot.normal);
    if (spot->part) {
        tangent = quat_rotate(space_part_pose(map->space, spot->part)->rotation, tangent);
    }
    patch->extents = measure_extents(map->space, spot, tangent);
    file_patch(map, slot_of(id));
    return patch;
}

void gw_patch_remove(patch_map *map, const surface_patch *patch)
{
    uint32_t slot = patch_slot(map, patch);
    unfile_patch(map, slot);
    gw_pool_remove(&map->patches, pool_id_at(&map->patches, slot));
}

static void visit_frame(const patch_map *map, gw_part_id frame, gw_box box, patch_visitor *visit,
                        void *context)
{
    gw_box local = box;
    if (frame) {
        gw_vec3 center = v3_lerp(box.min, box.max, 0.5f);
        local = box_around(pose_to_local(space_part_pose(map->space, frame), center),
                           v3_distance(center, box.max));
    }
    spot_cursor cursor = gw_spots_in(&map->index, frame, local);
    for (uint32_t slot; gw_spots_next(&cursor, &slot);) {
        const surface_patch *patch = patch_at(map, slot);
        if (patch->spot.part != frame) {
            continue;
        }
        surface_spot spot = gw_spot_to_world(map->space, &patch->spot);
        if (box_contains(box, (gw_box){spot.point, spot.point})) {
            visit(context, patch, &spot);
        }
    }
}

/* The part in `box` with the lowest handle above `after`, or 0. */
static gw_part_id next_part(const gw_space *space, gw_box box, gw_part_id after)
{
    gw_query parts = {.space = space, .stops = GW_STOPS_FLAMES, .kinds = KIND_BIT(GW_THING_PART)};
    gw_part_id next = 0;
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(&parts, box_grow(box, 0.1f), &walk); gw_things_next(&walk, &thing);) {
        next = thing.id > after && (!next || thing.id < next) ? thing.id : next;
    }
    return next;
}

void gw_patches_visit(const patch_map *map, gw_box box, patch_visitor *visit, void *context)
{
    gw_part_id frame = 0;
    do {
        visit_frame(map, frame, box, visit, context);
        frame = map->on_parts ? next_part(map->space, box, frame) : 0;
    } while (frame);
}
