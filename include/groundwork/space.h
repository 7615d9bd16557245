/**
 * A space: the scene as it stands now. It holds the level and its streamed tiles, the movable
 * parts, the rigid bodies (bodies.h), the characters and the targets.
 *
 * Every mechanic's system is made on a space, and takes its tick rate, capacities and allocator
 * from it. Several systems may share one. A world makes its own; see gw_world_space.
 */
#ifndef GROUNDWORK_SPACE_H
#define GROUNDWORK_SPACE_H

#include "config.h"
#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_space gw_space;

/** `level` may be NULL, for a space with no static geometry, and `config` for the defaults. */
GW_API gw_result gw_space_create(const gw_level *level, const gw_config *config,
                                 const gw_allocator *allocator, gw_space **space, gw_error *error);
GW_API void gw_space_destroy(gw_space *space);

/* The level's queries, with all tiles and parts in the way too. things.h has one with a mask. */

GW_API gw_result gw_space_raycast(const gw_space *space, gw_vec3 from, gw_vec3 to, gw_hit *hit,
                                  gw_error *error);
GW_API gw_result gw_space_sweep(const gw_space *space, const gw_capsule *shape, gw_vec3 motion,
                                gw_hit *hit, gw_error *error);
GW_API gw_result gw_space_nearest(const gw_space *space, gw_vec3 point, float max_distance,
                                  gw_hit *hit, gw_error *error);

/**
 * Streams in a tile of the level, under a key of the game's own. `shape` is its triangles, in world
 * coordinates. Build it on any thread: this call only links it in. The space borrows it until
 * gw_space_release_shape. Tiles may meet edge to edge or overlap.
 */
GW_API gw_result gw_tile_add(gw_space *space, uint64_t key, const gw_level *shape, gw_error *error);
GW_API gw_result gw_tile_remove(gw_space *space, uint64_t key, gw_error *error);
/** The tile as a thing, for things.h. GW_ERROR_NOT_FOUND when no tile has this key. */
GW_API gw_result gw_tile_find(const gw_space *space, uint64_t key, gw_thing *tile, gw_error *error);

/**
 * Lends the space a shape that no part or tile uses yet, so that it can restore a snapshot that
 * names it.
 */
GW_API gw_result gw_space_add_shape(gw_space *space, const gw_level *shape, gw_error *error);
/**
 * Ends the loan of a shape, which may then be destroyed. It is refused while a part or a tile needs
 * it. Snapshots that name it no longer restore, so wait until rollback cannot go back that far.
 */
GW_API gw_result gw_space_release_shape(gw_space *space, const gw_level *shape, gw_error *error);

/**
 * Adds a door, a lift or the like. `shape` is its triangles, as a level of their own about the
 * part's origin. The space borrows it until gw_space_release_shape or its own end, even after the
 * part is removed, since a restored snapshot may bring the part back.
 */
GW_API gw_result gw_part_add(gw_space *space, const gw_level *shape, const gw_pose *pose,
                             gw_part_id *part, gw_error *error);
GW_API gw_result gw_part_remove(gw_space *space, gw_part_id part, gw_error *error);
/** Its motion since the last step is swept, unless it is over 200 m/s, which is a teleport. */
GW_API gw_result gw_part_set_pose(gw_space *space, gw_part_id part, const gw_pose *pose,
                                  gw_error *error);
GW_API gw_result gw_part_get_pose(const gw_space *space, gw_part_id part, gw_pose *pose,
                                  gw_error *error);

/** Something that fire burns and lightning strikes. Its health is the game's. */
typedef uint32_t gw_target_id;

/** All but the sphere are the largest that fit in `extent`, and stand along the target's y. */
enum gw_target_shape {
    GW_TARGET_SPHERE = 0,
    GW_TARGET_BOX = 1,
    GW_TARGET_CAPSULE = 2,
    GW_TARGET_CYLINDER = 3
};

/* clang-format off */
#define GW_TARGET_PARAMS(PARAM) \
    PARAM(FLOAT, radius, 0.3f, 0, 50, "m", "Of its shape, when that is a sphere.") \
    PARAM(MASK, team, 1, 0, 4294967295.0, "", "An effect reaches it when their masks share a bit.") \
    PARAM(ENUM, shape, 0, 0, 3, "sphere|box|capsule|cylinder", "What a flame must touch to reach it.") \
    PARAM(VEC3, extent, (0.6f, 1.8f, 0.6f), 0, 1000, "m", "Its full size along its own axes, unless it is a sphere.")
/* clang-format on */

typedef struct gw_target_params {
    uint32_t size;
    GW_TARGET_PARAMS(GW_PARAM_FIELD)
} gw_target_params;

#define GW_TARGET_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_target_params, GW_TARGET_PARAMS)
GW_API const gw_param_table *gw_target_params_table(void);

/** `position` is its centre. */
GW_API gw_result gw_target_add(gw_space *space, const gw_target_params *params, gw_vec3 position,
                               gw_target_id *target, gw_error *error);
GW_API gw_result gw_target_remove(gw_space *space, gw_target_id target, gw_error *error);
GW_API gw_result gw_target_set_params(gw_space *space, gw_target_id target,
                                      const gw_target_params *params, gw_error *error);
/** Set `params->size` first. */
GW_API gw_result gw_target_get_params(const gw_space *space, gw_target_id target,
                                      gw_target_params *params, gw_error *error);
GW_API gw_result gw_target_set_position(gw_space *space, gw_target_id target, gw_vec3 position,
                                        gw_error *error);
GW_API gw_result gw_target_get_position(const gw_space *space, gw_target_id target,
                                        gw_vec3 *position, gw_error *error);
/** As gw_target_set_position, and turns its shape too. */
GW_API gw_result gw_target_set_pose(gw_space *space, gw_target_id target, const gw_pose *pose,
                                    gw_error *error);

/**
 * Makes a target ride on a part, a body or a character, from where it now is. It is removed with
 * its owner, which never hides it. An `owner` of nothing lets it go. `takes_shape` is 0 or 1: with
 * 1 it has the owner's shape and centre instead, until it is moved or given another radius, shape
 * or extent.
 */
GW_API gw_result gw_target_attach(gw_space *space, gw_target_id target, gw_thing owner,
                                  uint32_t takes_shape, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
