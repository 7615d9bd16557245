/**
 * What all things in a space have in common: a mask of what they stop, the game's own data, and
 * queries that see them.
 *
 *     gw_thing fence = {GW_THING_PART, part};
 *     gw_thing_set_stops(space, fence, GW_STOPS_WALKERS | GW_STOPS_HOLES, &error);
 *     gw_thing_set_user_data(space, fence, entity, &error);
 */
#ifndef GROUNDWORK_THINGS_H
#define GROUNDWORK_THINGS_H

#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The bits of a mask of what a thing stops. Bits 16 to 30 are free for the game's own casts. */
enum gw_stops {
    GW_STOPS_NOTHING = 0,
    GW_STOPS_FLAMES = 1,   /**< Spreading fire, its damage, and liquids. */
    GW_STOPS_BOTTLES = 2,  /**< A thrown bottle breaks on it. */
    GW_STOPS_BOLTS = 4,    /**< Bolts bend round it or end on it. */
    GW_STOPS_SIGHT = 8,    /**< It hides a target from a chain, and grass from a blast. */
    GW_STOPS_WALKERS = 16, /**< Characters stand on it, and neither walk nor jump through it. */
    GW_STOPS_HOLES = 32,   /**< Holes ride on it, and keep clear of it. */
    GW_STOPS_ALL = 0x7FFFFFFF
};

/**
 * In place of a mask: what its kind stops. That is everything for parts and tiles. For bodies and
 * characters it is nothing, unless a world's rules say more.
 */
#define GW_STOPS_DEFAULT 0xFFFFFFFFu

/** `stops` is a mask of gw_stops, or GW_STOPS_DEFAULT. A target stops nothing, and is refused. */
GW_API gw_result gw_thing_set_stops(gw_space *space, gw_thing thing, uint32_t stops,
                                    gw_error *error);

/**
 * Keeps 64 bits of the game's own, 0 at first. Snapshots hold them and gw_world_hash does not, so
 * they may be a pointer. They can still be read once the thing is gone, as when an event reports
 * that, until another thing of its kind is added.
 */
GW_API gw_result gw_thing_set_user_data(gw_space *space, gw_thing thing, uint64_t user_data,
                                        gw_error *error);
GW_API gw_result gw_thing_get_user_data(const gw_space *space, gw_thing thing, uint64_t *user_data,
                                        gw_error *error);

typedef struct gw_thing_state {
    gw_pose pose;   /**< For a character or a target, that of its centre. */
    gw_box bounds;  /**< Around its shape, with a margin of a few millimetres. */
    uint32_t stops; /**< The mask of gw_stops that is in force. */
    gw_thing owner; /**< What a target rides on, or nothing. */
    uint32_t reserved[4];
} gw_thing_state;

GW_API gw_result gw_thing_get_state(const gw_space *space, gw_thing thing, gw_thing_state *state,
                                    gw_error *error);

/**
 * The first touch of a sphere or capsule that moves by `motion`, or of a ray when `shape` is a
 * point. It meets the level, and each thing other than `ignore` that stops any bit of `stops`. It
 * passes out of a body or a character that it starts in. `thing` becomes what was hit.
 */
GW_API gw_result gw_space_cast(const gw_space *space, const gw_capsule *shape, gw_vec3 motion,
                               uint32_t stops, gw_thing ignore, gw_hit *hit, gw_thing *thing,
                               gw_error *error);

/** The things whose bounds overlap `box`, by kind and then in the order of their slots. */
GW_API gw_result gw_space_find_things(const gw_space *space, const gw_box *box, gw_thing *things,
                                      uint32_t capacity, uint32_t *count, gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
