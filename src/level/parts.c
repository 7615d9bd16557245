/* Movable parts. State names a part's shape by its fingerprint, so that it holds no pointer. */
#include "base/error.h"
#include "base/memory.h"
#include "level/bvh.h"
#include "level/contents.h"

bool gw_parts_init(gw_space *space)
{
    uint32_t capacity = space->config.max_parts;
    space->placed = gw_allocate(&space->allocator, capacity, sizeof *space->placed);
    space->shapes = gw_allocate(&space->allocator, capacity, sizeof(const gw_level *));
    return space->placed && space->shapes &&
           gw_pool_init(&space->parts, &space->allocator, capacity, sizeof(gw_part), NULL,
                        "max_parts");
}

static const gw_level *known_shape(const gw_space *space, uint64_t fingerprint)
{
    for (uint32_t i = 0; i < space->shape_count; i++) {
        if (space->shapes[i]->info.fingerprint == fingerprint) {
            return space->shapes[i];
        }
    }
    return NULL;
}

static void place(gw_space *space, uint32_t slot, const gw_level *shape)
{
    const gw_part *part = pool_at(&space->parts, slot);
    gw_box bounds = box_to_world(&part->pose, shape->info.bounds);
    float margin = max_f(safe_margin(bounds.min), safe_margin(bounds.max));
    space->placed[slot] = (gw_placed_part){shape, box_grow(bounds, margin)};
}

gw_result gw_part_add(gw_space *space, const gw_level *shape, const gw_pose *pose, gw_part_id *part,
                      gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(shape);
    GW_REQUIRE(part);
    uint64_t fingerprint = shape->info.fingerprint;
    gw_part record = {.fingerprint = {(uint32_t)fingerprint, (uint32_t)(fingerprint >> 32)}};
    GW_TRY(gw_pose_read(pose, &record.pose, "pose", error));
    bool is_new = !known_shape(space, fingerprint);
    if (is_new && space->shape_count == space->config.max_parts) {
        return gw_fail(error, GW_ERROR_FULL, "max_parts", "is %u, and that many shapes are known",
                       space->config.max_parts);
    }
    GW_TRY(gw_pool_add(&space->parts, NULL, part, error));
    if (is_new) {
        space->shapes[space->shape_count++] = shape;
    }
    *(gw_part *)pool_at(&space->parts, slot_of(*part)) = record;
    place(space, slot_of(*part), shape);
    space->part_revision++;
    return GW_OK;
}

gw_result gw_part_remove(gw_space *space, gw_part_id part, gw_error *error)
{
    GW_REQUIRE(space);
    GW_TRY(gw_pool_check(&space->parts, part, "part", error));
    gw_pool_remove(&space->parts, part);
    space->part_revision++;
    return GW_OK;
}

gw_result gw_part_set_pose(gw_space *space, gw_part_id part, const gw_pose *pose, gw_error *error)
{
    GW_REQUIRE(space);
    GW_TRY(gw_pool_check(&space->parts, part, "part", error));
    gw_pose checked;
    GW_TRY(gw_pose_read(pose, &checked, "pose", error));
    gw_part *record = pool_at(&space->parts, slot_of(part));
    if (memcmp(&record->pose, &checked, sizeof checked) != 0) {
        record->pose = checked;
        place(space, slot_of(part), space->placed[slot_of(part)].shape);
        space->part_revision++;
    }
    return GW_OK;
}

gw_result gw_part_get_pose(const gw_space *space, gw_part_id part, gw_pose *pose, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(pose);
    GW_TRY(gw_pool_check(&space->parts, part, "part", error));
    *pose = ((const gw_part *)pool_at(&space->parts, slot_of(part)))->pose;
    return GW_OK;
}

void gw_parts_load(gw_space *space, gw_reader *reader)
{
    gw_pool_load(&space->parts, reader);
    for (uint32_t slot = 0; slot < space->parts.extent; slot++) {
        if (!pool_id_at(&space->parts, slot)) {
            continue;
        }
        const gw_part *part = pool_at(&space->parts, slot);
        const gw_level *shape =
            known_shape(space, part->fingerprint[0] | (uint64_t)part->fingerprint[1] << 32);
        gw_pose unused;
        gw_read_check(reader, gw_pose_read(&part->pose, &unused, "", NULL) == GW_OK, "parts");
        if (!gw_read_match(reader, shape != NULL, "shape of movable part") || !shape) {
            return;
        }
        place(space, slot, shape);
    }
}
