/**
 * The tick rate, the seed and the capacities of a space and of the systems made on it.
 *
 * A system takes the memory for its capacities when it is created, so a tick allocates nothing. A
 * world creates only the systems that `systems` names, and the others take no memory of their own.
 *
 * From `max_tiles` on, a capacity of 0 follows an earlier one, up to its own default.
 */
#ifndef GROUNDWORK_CONFIG_H
#define GROUNDWORK_CONFIG_H

#include "params.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The bits of `systems`. */
enum gw_system {
    GW_SYSTEM_FIRE = 1,
    GW_SYSTEM_LIGHTNING = 2,
    GW_SYSTEM_JUMP = 4,
    GW_SYSTEM_HOLE = 8,
    GW_SYSTEM_GRASS = 16
};

/* clang-format off */
#define GW_CONFIG(PARAM) \
    PARAM(UINT, tick_rate, 60, 10, 1000, "Hz", "Steps a second.") \
    PARAM(UINT, seed, 1, 0, 4294967295.0, "", "Seeds every effect that has no seed of its own.") \
    PARAM(UINT, max_events, 16384, 16, 4194304, "", "Events that one step or advance can report.") \
    PARAM(UINT, max_parts, 64, 1, 262144, "", "Movable parts of the level.") \
    PARAM(UINT, max_targets, 4096, 1, 262144, "", "Targets for fire and lightning.") \
    \
    PARAM(UINT, max_fires, 128, 1, 16384, "", "Fires burning at once.") \
    PARAM(UINT, max_flames, 65536, 1, 4194304, "", "Flames of all fires together, taken 16 at a time.") \
    PARAM(UINT, max_scorches, 4096, 0, 1048576, "", "Scorch marks; the newest replaces the oldest.") \
    \
    PARAM(UINT, max_bolts, 256, 1, 65536, "", "Bolts alive at once.") \
    PARAM(UINT, max_chains, 64, 1, 16384, "", "Chains running at once.") \
    \
    PARAM(UINT, max_characters, 1024, 1, 262144, "", "Characters that walk and jump.") \
    PARAM(UINT, max_stage_rows, 4096, 1, 262144, "", "Rows given by gw_character_set_stage, in all.") \
    \
    PARAM(UINT, max_holes, 32, 1, 1024, "", "Holes.") \
    PARAM(UINT, max_bodies, 4096, 1, 262144, "", "Rigid bodies.") \
    \
    PARAM(UINT, max_fields, 16, 1, 1024, "", "Fields of grass.") \
    \
    PARAM(MASK, systems, 31, 0, 31, "", "Those that a world has: fire 1, lightning 2, jump 4, hole 8, grass 16. 0 is these five.") \
    PARAM(UINT, max_tiles, 1024, 0, 65536, "", "Tiles of level that are streamed in at once, and as many of navmesh. 0 is 16 times max_parts.") \
    PARAM(UINT, max_layout_fields, 256, 0, 65536, "", "Tiles of grass and fields on parts, together. 0 is 16 times max_fields.") \
    PARAM(UINT, max_patches, 32768, 0, 262144, "", "Half-metre patches of ground that hold oil, water or char. 0 is half of max_flames.") \
    PARAM(UINT, max_clouds, 64, 0, 4096, "", "Clouds of smoke that linger at once. 0 is half of max_fires.") \
    PARAM(UINT, max_fuels, 1024, 0, 262144, "", "Parts, bodies and targets that have fuel; characters always have room. 0 is a quarter of max_targets.") \
    PARAM(UINT, max_live_patches, 8192, 0, 1048576, "", "Patches of water and metal that carry a current at once. 0 is an eighth of max_flames.")
/* clang-format on */

typedef struct gw_config {
    uint32_t size;
    GW_CONFIG(GW_PARAM_FIELD)
} gw_config;

#define GW_CONFIG_DEFAULT GW_PARAMS_DEFAULT(gw_config, GW_CONFIG)
GW_API const gw_param_table *gw_config_table(void);

#ifdef __cplusplus
}
#endif
#endif
