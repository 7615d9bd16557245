/**
 * A space: a level as it stands now, with its movable parts and the targets in it.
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

/* The level's queries, with the movable parts in the way too. */

GW_API gw_result gw_space_raycast(const gw_space *space, gw_vec3 from, gw_vec3 to, gw_hit *hit,
                                  gw_error *error);
GW_API gw_result gw_space_sweep(const gw_space *space, const gw_capsule *shape, gw_vec3 motion,
                                gw_hit *hit, gw_error *error);
GW_API gw_result gw_space_nearest(const gw_space *space, gw_vec3 point, float max_distance,
                                  gw_hit *hit, gw_error *error);

/**
 * Adds a door, a lift or the like. `shape` is its triangles, as a level of their own about the
 * part's origin. It must outlive the space, since a restored snapshot may bring the part back. A
 * space takes as many different shapes as `max_parts`.
 */
GW_API gw_result gw_part_add(gw_space *space, const gw_level *shape, const gw_pose *pose,
                             gw_part_id *part, gw_error *error);
GW_API gw_result gw_part_remove(gw_space *space, gw_part_id part, gw_error *error);
GW_API gw_result gw_part_set_pose(gw_space *space, gw_part_id part, const gw_pose *pose,
                                  gw_error *error);
GW_API gw_result gw_part_get_pose(const gw_space *space, gw_part_id part, gw_pose *pose,
                                  gw_error *error);

/** Something that fire burns and lightning strikes. Its health is the game's. */
typedef uint32_t gw_target_id;

/* clang-format off */
#define GW_TARGET_PARAMS(PARAM) \
    PARAM(FLOAT, radius, 0.3f, 0, 50, "m", "How far from its centre a flame can touch it.") \
    PARAM(MASK, team, 1, 0, 4294967295.0, "", "An effect reaches it when their masks share a bit.")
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

#ifdef __cplusplus
}
#endif
#endif
