/* Things that are made of triangles: movable parts, and the tiles of a level that streams. */
#include "space/internal.h"

gw_result gw_part_add(gw_space *space, const gw_level *shape, const gw_pose *pose, gw_part_id *part,
                      gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(shape);
    GW_REQUIRE(part);
    gw_pose checked;
    GW_TRY(gw_pose_read(pose, &checked, "pose", error));
    return gw_thing_add(space, GW_THING_PART, NULL, &(gw_shape){.triangles = shape}, &checked, part,
                        error);
}

gw_result gw_part_remove(gw_space *space, gw_part_id part, gw_error *error)
{
    return gw_thing_remove(space, thing_of(GW_THING_PART, part), "part", error);
}

gw_result gw_part_set_pose(gw_space *space, gw_part_id part, const gw_pose *pose, gw_error *error)
{
    return gw_thing_set_pose(space, thing_of(GW_THING_PART, part), pose, "part", error);
}

gw_result gw_part_get_pose(const gw_space *space, gw_part_id part, gw_pose *pose, gw_error *error)
{
    GW_REQUIRE(pose);
    gw_thing thing = thing_of(GW_THING_PART, part);
    GW_TRY(gw_thing_check(space, thing, "part", error));
    *pose = space_placement(space, thing)->pose;
    return GW_OK;
}

void gw_space_hold_part(gw_space *space, gw_part_id part)
{
    gw_thing thing = thing_of(GW_THING_PART, part);
    gw_placement *at = edit_placement(space, thing);
    at->pose = at->before;
    space->surface_edits++;
    gw_thing_refresh(space, thing);
}

gw_result gw_tile_find(const gw_space *space, uint64_t key, gw_thing *tile, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(tile);
    for (uint32_t slot = 0; slot < space->pools[GW_THING_TILE].extent; slot++) {
        gw_thing found = thing_at(space, GW_THING_TILE, slot);
        if (found.id && join_words(space_placement(space, found)->key) == key) {
            *tile = found;
            return GW_OK;
        }
    }
    return gw_fail(error, GW_ERROR_NOT_FOUND, "key", "names no tile");
}

gw_result gw_tile_add(gw_space *space, uint64_t key, const gw_level *shape, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(shape);
    gw_thing tile = thing_of(GW_THING_TILE, 0);
    if (gw_tile_find(space, key, &tile, NULL) == GW_OK) {
        return gw_fail(error, GW_ERROR_INVALID, "key", "already names a tile; remove that first");
    }
    GW_TRY(gw_thing_add(space, GW_THING_TILE, NULL, &(gw_shape){.triangles = shape}, &IDENTITY_POSE,
                        &tile.id, error));
    split_words(edit_placement(space, tile)->key, key);
    return GW_OK;
}

gw_result gw_tile_remove(gw_space *space, uint64_t key, gw_error *error)
{
    gw_thing tile;
    GW_TRY(gw_tile_find(space, key, &tile, error));
    return gw_thing_remove(space, tile, "key", error);
}
