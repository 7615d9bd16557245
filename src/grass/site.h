/* Whether a tuft can grow at a spot of the level, and how it looks there. */
#ifndef GW_GRASS_SITE_H
#define GW_GRASS_SITE_H

#include "grass/field.h"

/*
 * Whether a tuft at `root` on `triangle` has `height` of headroom and is not inside a solid. Where
 * triangles overlap or share an edge, it is true for only one of them. With `indoors`, a space that
 * is wider than a wall is a room, however it is wound.
 */
bool gw_site_is_open(const gw_level *level, uint32_t triangle, gw_vec3 root, float height,
                     bool indoors);

/* `center`, or the ground just above it if it is buried there. */
gw_vec3 gw_site_unburied(const gw_space *space, gw_vec3 center);

/*
 * The look word of a tuft on ground with this upward `normal`, `from_edge` metres inside its field.
 * `key` tells the tuft from the others of the field.
 */
uint32_t gw_site_look(const gw_grass_params *params, uint32_t seed, uint32_t key, gw_vec3 root,
                      gw_vec3 normal, float from_edge);

#endif
