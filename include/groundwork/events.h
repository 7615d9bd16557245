/**
 * What happened in a step. Every system and the world report through this one struct.
 *
 * Only steps make events: what a call starts between steps is reported by the next one. Later
 * versions add types, so ignore those that you do not know. Fields that a type does not list are 0.
 * Events come tick by tick, and within a tick are not sorted by `offset`.
 */
#ifndef GROUNDWORK_EVENTS_H
#define GROUNDWORK_EVENTS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum gw_event_type {
    /** A capacity ran out. `index`: a gw_capacity; `subject`: how many things were left out. */
    GW_EVENT_FULL = 1,
    /** `source`: the fire or chain; `subject`: the target; `index`: a gw_cause, which tells
     *  the kind of `source`; `amount`: the damage; `position`: the target's. */
    GW_EVENT_DAMAGE = 2,

    /** `source`: the fire; `index`: the flame, from 0; `position`: as drawn; `vector`: the
     *  surface's normal; `duration`: how long it will burn, unless a later fire feeds it. */
    GW_EVENT_FLAME_LIT = 100,
    /** `source`: the fire; `index`: the flame; `position`. */
    GW_EVENT_FLAME_OUT = 101,
    /** A thrown bottle breaks. `source`: the fire; `position`; `vector`: the surface's normal;
     * `subject`: the handle of a thing that it broke on, or 0; `index`: a gw_thing_kind. */
    GW_EVENT_BOTTLE_BREAK = 102,
    /** A fire ends with no flame lit. `source`: the fire; `index`: a gw_fizzle_reason; `position`.
     */
    GW_EVENT_FIZZLE = 103,
    /** A thing catches fire. `source`: the fire that it caught from, or 0 when the game lit it;
     * `subject`: its handle; `index`: a gw_thing_kind; `position`; `duration`: the seconds of fuel
     * that it has. */
    GW_EVENT_IGNITED = 110,
    /** Its fuel is spent. `subject`: its handle; `index`: a gw_thing_kind; `position`. */
    GW_EVENT_BURNT_OUT = 111,
    /** It is put out with fuel left. `subject`: its handle; `index`: a gw_thing_kind; `source`: a
     * gw_extinguisher; `position`. */
    GW_EVENT_EXTINGUISHED = 112,

    /** A bolt appears. `source`: the bolt; `position` and `vector`: its start and its end. */
    GW_EVENT_BOLT = 200,
    /** `source`: the chain; `subject`: the target; `index`: the hop, from 0; `position`. */
    GW_EVENT_CHAIN_HIT = 201,
    /** A cast struck nobody. `source`: the chain; `subject`: the target that it was aimed at, or 0;
     * `index`: a gw_chain_miss; `position`: where its bolt stopped, or with no bolt where it began.
     */
    GW_EVENT_CHAIN_MISSED = 202,
    /** Water or metal goes live. `source`: the chain, or 0 for a plain bolt; `position`: the
     * strike; `duration`. */
    GW_EVENT_CURRENT = 203,

    /** `source`: the character; `index`: the stage, from 1; `position`: the take-off; `vector`: the
     *  landing; `duration`; `subject`: a gw_jump_outcome; `amount`: how far the landing is from the
     * aim. */
    GW_EVENT_JUMP = 300,
    /** `source`: the character; `position`; `amount`: its downward speed, in m/s. */
    GW_EVENT_LAND = 301,
    /** A press came to nothing. `source`: the character; `index`: a gw_jump_reason; `position`. */
    GW_EVENT_JUMP_REFUSED = 302,
    /** A flight takes a new arc. `source`: the character; `index`: a gw_jump_reason; `position`:
     *  where it is; `vector`: the landing; `duration`. */
    GW_EVENT_JUMP_REPLANNED = 303,
    /** It steps off a ledge, or its ground goes. `source`: the character; `position`; `vector`: the
     * landing, or with nothing below where this stretch of the fall ends; `duration`. */
    GW_EVENT_FALL = 304,
    /** An order is done. `source`: the character; `position`; `vector`: the goal. */
    GW_EVENT_ARRIVED = 305,
    /** An order is given up. `source`: the character; `position`: the nearest that it got;
     * `vector`: the goal. */
    GW_EVENT_NO_ROUTE = 306,
    /** A part was held at its last pose, since it would have crushed someone. `source`: the
     * character; `subject`: the part; `position`: the character's. */
    GW_EVENT_PART_BLOCKED = 307,

    /** `source`: the hole; `subject`: the body; `amount`: the radius that the hole grows to;
     *  `position`: the body's. */
    GW_EVENT_SWALLOW = 400,
    /** As GW_EVENT_SWALLOW, but `subject` is a smaller hole, which is now gone or, with a
     * `respawn_time`, closed. */
    GW_EVENT_SWALLOW_HOLE = 401,
    /** `source`: the hole; `subject`: the character, which is now gone; `amount`: the radius that
     * the hole grows to; `position`: the character's. */
    GW_EVENT_SWALLOW_CHARACTER = 402,
    /** A hole respawns, or finds ground again. `source`: the hole; `position`; `duration`: its
     * protection. */
    GW_EVENT_HOLE_OPENED = 403,
    /** A hole's ground has gone. `source`: the hole; `position`. */
    GW_EVENT_HOLE_CLOSED = 404
};

enum gw_cause {
    GW_CAUSE_FIRE = 0,
    GW_CAUSE_LIGHTNING = 1,
    GW_CAUSE_BURNING =
        2, /**< `source` is the fire that lit the thing that burns, or 0 when the game did. */
    GW_CAUSE_CURRENT = 3 /**< `source` is the chain, or 0. */
};

/** Which field of gw_config a GW_EVENT_FULL is about. */
enum gw_capacity {
    GW_CAPACITY_EVENTS = 0,
    GW_CAPACITY_TARGETS = 1,
    GW_CAPACITY_FIRES = 2,
    GW_CAPACITY_FLAMES = 3,
    GW_CAPACITY_BOLTS = 4,
    GW_CAPACITY_PATCHES = 5,
    GW_CAPACITY_LIVE_PATCHES = 6
};

/** It happened at `tick / tick_rate + offset` seconds. */
typedef struct gw_event {
    uint32_t type;    /**< A gw_event_type. */
    uint32_t tick;    /**< The step that made it, from 0. */
    float offset;     /**< Seconds into that step. */
    uint32_t source;  /**< The handle of what acted. */
    uint32_t subject; /**< The handle of what it acted on. */
    uint32_t index;
    float amount;
    float duration; /**< In seconds. */
    gw_vec3 position;
    gw_vec3 vector;
    uint32_t reserved[2];
} gw_event;

#ifdef __cplusplus
}
#endif
#endif
