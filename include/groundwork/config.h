/**
 * The tick rate, the seed and the capacities of a space and of the systems made on it.
 *
 * A system takes the memory for its capacities when it is created, so a tick allocates nothing,
 * and a mechanic that is not used costs none.
 */
#ifndef GROUNDWORK_CONFIG_H
#define GROUNDWORK_CONFIG_H

#include "params.h"

#ifdef __cplusplus
extern "C" {
#endif

/* clang-format off */
#define GW_CONFIG(PARAM) \
    PARAM(UINT, tick_rate, 60, 10, 1000, "Hz", "Steps a second.") \
    PARAM(UINT, seed, 1, 0, 4294967295.0, "", "Seeds every effect that has no seed of its own.") \
    PARAM(UINT, max_events, 16384, 16, 4194304, "", "Events that one step or advance can report.") \
    PARAM(UINT, max_parts, 64, 1, 4096, "", "Movable parts of the level.") \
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
    PARAM(UINT, max_bodies, 4096, 1, 262144, "", "Rigid bodies that holes may swallow.") \
    \
    PARAM(UINT, max_fields, 16, 1, 1024, "", "Fields of grass.")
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
