/**
 * Three ways to store state. A snapshot is exact, for replays and late joiners, and needs the same
 * level and set-up. A checkpoint is one that stays in the world and costs little, for rollback. A
 * saved game holds only what happened to the ground, and outlives patches.
 *
 *     gw_world_save_game(world, &tile_bounds, buffer, capacity, &size, &error);
 *     ... the tile streams out, and some day in again ...
 *     gw_world_load_game(world, NULL, buffer, size, &error);
 */
#ifndef GROUNDWORK_SNAPSHOT_H
#define GROUNDWORK_SNAPSHOT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Snapshots of a system that is used without a world. Each holds the system and its space, and
 * follows the rules of gw_world_save and gw_world_restore. Of several systems on one space, save
 * all between the same two steps, and restore all.
 */

GW_API gw_result gw_fire_system_save(const gw_fire_system *system, uint8_t *buffer,
                                     uint32_t capacity, uint32_t *size, gw_error *error);
GW_API gw_result gw_fire_system_restore(gw_fire_system *system, const uint8_t *snapshot,
                                        uint32_t size, gw_error *error);
GW_API gw_result gw_lightning_system_save(const gw_lightning_system *system, uint8_t *buffer,
                                          uint32_t capacity, uint32_t *size, gw_error *error);
GW_API gw_result gw_lightning_system_restore(gw_lightning_system *system, const uint8_t *snapshot,
                                             uint32_t size, gw_error *error);
GW_API gw_result gw_jump_system_save(const gw_jump_system *system, uint8_t *buffer,
                                     uint32_t capacity, uint32_t *size, gw_error *error);
GW_API gw_result gw_jump_system_restore(gw_jump_system *system, const uint8_t *snapshot,
                                        uint32_t size, gw_error *error);
GW_API gw_result gw_hole_system_save(const gw_hole_system *system, uint8_t *buffer,
                                     uint32_t capacity, uint32_t *size, gw_error *error);
GW_API gw_result gw_hole_system_restore(gw_hole_system *system, const uint8_t *snapshot,
                                        uint32_t size, gw_error *error);
GW_API gw_result gw_grass_system_save(const gw_grass_system *system, uint8_t *buffer,
                                      uint32_t capacity, uint32_t *size, gw_error *error);
GW_API gw_result gw_grass_system_restore(gw_grass_system *system, const uint8_t *snapshot,
                                         uint32_t size, gw_error *error);

/* Checkpoints. */

#define GW_MAX_CHECKPOINTS 1024u

/**
 * Keeps the present state inside the world, in place of an earlier checkpoint of the same tick.
 * Only the newest `keep` stay; a `keep` of 0 takes none and frees them all. Grass costs only what
 * has changed since the last. It allocates until its buffers fit, and if that fails all are
 * dropped.
 */
GW_API gw_result gw_world_checkpoint(gw_world *world, uint32_t keep, gw_error *error);

/**
 * Goes back to the checkpoint that was taken when gw_world_tick gave `tick`, as gw_world_restore
 * would, and drops those after it. GW_ERROR_NOT_FOUND when there is none. It allocates as
 * gw_world_checkpoint does, and if that fails the world stays as it is, with no checkpoints.
 */
GW_API gw_result gw_world_rewind(gw_world *world, uint32_t tick, gw_error *error);

/* Saved games. */

/**
 * Writes what has happened within `region`, or everywhere (`region` may be NULL): burnt and cut
 * grass, char, liquids and the growth of holes. It names places and not handles, and holds no
 * tuning. `size` becomes its length in bytes.
 */
GW_API gw_result gw_world_save_game(const gw_world *world, const gw_box *region, uint8_t *buffer,
                                    uint32_t capacity, uint32_t *size, gw_error *error);

/**
 * Puts the saved region back as it was left, on the level and with the parameters that the world
 * has now. Add its tiles, grass and holes first. `region` may be NULL, or narrows it. Bad data is
 * refused with nothing changed.
 */
GW_API gw_result gw_world_load_game(gw_world *world, const gw_box *region, const uint8_t *saved,
                                    uint32_t size, gw_error *error);

enum gw_unplaced_kind {
    GW_UNPLACED_GRASS = 0,   /**< Burnt or cut ground on which no grass grows now. */
    GW_UNPLACED_SURFACE = 1, /**< Char or liquid whose surface is gone. */
    GW_UNPLACED_HOLE = 2,    /**< The growth of a hole that the world does not have. */
    GW_UNPLACED_SYSTEM = 3   /**< All that a system saved, because this world leaves it out. */
};

/** Something that a saved game held and that has no place any more. Near ones come as one. */
typedef struct gw_unplaced {
    uint32_t kind; /**< A gw_unplaced_kind. */
    gw_box bounds;
    float area; /**< In square metres. */
    uint32_t reserved[4];
} gw_unplaced;

/** What the last successful gw_world_load_game left out. */
GW_API gw_result gw_world_get_unplaced(const gw_world *world, gw_unplaced *unplaced,
                                       uint32_t capacity, uint32_t *count, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
