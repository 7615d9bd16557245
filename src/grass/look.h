/* How a tuft looks where it grows: its size, its tint, its rank and the slope under it. */
#ifndef GW_GRASS_LOOK_H
#define GW_GRASS_LOOK_H

#include <groundwork/grass.h>

/*
 * The look word of a tuft on ground with this upward `normal`, `from_edge` metres inside its field.
 * `key` tells the tuft from the others of the field. The word is never 0.
 */
uint32_t gw_tuft_look(const gw_grass_params *params, uint32_t seed, uint32_t key, gw_vec3 root,
                      gw_vec3 normal, float from_edge);

#endif
