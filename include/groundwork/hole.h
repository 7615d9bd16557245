/**
 * Holes that slide over the ground and swallow the rigid bodies of any physics engine.
 *
 *     gw_hole_system_create(space, &system, &error);
 *     gw_hole_add(system, NULL, position, &hole, &error);
 *     gw_hole_set_velocity(system, hole, velocity, &error);
 *     gw_body_add(system, &crate_params, &crate_pose, &crate, &error);
 *
 * The bodies stay the host's; ode.h is a finished host. Each tick, a host does this:
 *
 * 1. gw_hole_step, or gw_world_step.
 * 2. gw_hole_get_pieces: place one frictionless kinematic box for each piece. They collide only
 *    with bodies whose phase is from AT_RIM to FALLING.
 * 3. gw_hole_get_orders: apply each order to its body. A body with no order is left alone.
 * 4. Step the engine. Ask gw_body_drops_contact about the contacts of each body that is not clear.
 * 5. gw_body_correct_motion for each body that had an order, and set what it changes.
 * 6. gw_body_set_pose for each body that moved.
 *
 * An engine that cannot filter single contacts skips the question in 4, and sets each body's
 * collision groups from gw_body_phase_get_collisions instead.
 */
#ifndef GROUNDWORK_HOLE_H
#define GROUNDWORK_HOLE_H

#include "bodies.h"
#include "events.h"
#include "hulls.h"
#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

/** In metres a second, along each axis. */
#define GW_MAX_HOLE_SPEED 100.0f

/** How many pieces each hole has: half are its rim, and half its shaft. */
#define GW_HOLE_PIECES 32u

typedef struct gw_hole_system gw_hole_system;
typedef uint32_t gw_hole_id;

GW_API gw_result gw_hole_system_create(const gw_space *space, gw_hole_system **system,
                                       gw_error *error);
GW_API void gw_hole_system_destroy(gw_hole_system *system);

/** Moves and grows the holes by one tick, and decides what becomes of the bodies near them. */
GW_API gw_result gw_hole_step(gw_hole_system *system, gw_error *error);

/** The events of the last step, valid until the next. */
GW_API const gw_event *gw_hole_events(const gw_hole_system *system, uint32_t *count);

/* Holes. */

/* clang-format off */
#define GW_HOLE_PARAMS(PARAM) \
    PARAM(FLOAT, radius, 1.0f, 0.05f, 50, "m", "Of the opening, before it has grown.") \
    PARAM(FLOAT, growth, 0.5f, 0, 100, "", "Area that the opening gains for each unit of area that it swallows.") \
    PARAM(FLOAT, growth_time, 0.25f, 0, 10, "s", "In which it makes 63% of the growth that is due.") \
    PARAM(FLOAT, max_radius, 20.0f, 0.05f, 50, "m", "Where growth ends.") \
    PARAM(FLOAT, depth, 1.5f, 0.1f, 50, "m", "Of the shaft. A body is swallowed when its top is this far down.") \
    PARAM(FLOAT, step_height, 0.35f, 0.1f, 2, "m", "Tallest ledge that it crosses, up or down.") \
    PARAM(FLOAT, max_slope, 45.0f, 1, 60, "degrees", "Steepest ground that it follows.") \
    PARAM(FLOAT, clearance, 1.0f, 0, 1, "", "Share of its radius that it keeps from walls and edges.") \
    PARAM(FLOAT, suction, 0.0f, 0, 100, "m/s^2", "Pulls a body in by its nearer end. About 20 takes in long things.") \
    PARAM(FLOAT, max_rise, 2.0f, 0.5f, 100, "m/s", "Fastest that it makes a body move upward.") \
    PARAM(FLOAT, patience, 1.0f, 0.1f, 3600, "s", "How long a body stays wedged before it is taken or put back.") \
    PARAM(FLAG, tips_large, 0, 0, 1, "", "Bodies too large to pass tip in and wedge, instead of staying level.") \
    PARAM(FLAG, swallows_holes, 1, 0, 1, "", "It swallows a smaller hole that it covers.") \
    PARAM(FLOAT, swallow_ratio, 1.0f, 0, 10, "", "It swallows a smaller hole only if it is more than this many times as wide.") \
    PARAM(FLOAT, swallow_overhang, 0.0f, 0, 0.5f, "", "Share of that hole's width that may still be outside it: 0.5 is up to the centre.") \
    PARAM(UINT, team, 0, 0, 4294967295.0, "", "Holes of one team do not swallow each other. 0 is no team.") \
    PARAM(FLOAT, respawn_time, 0.0f, 0, 3600, "s", "Once swallowed, it stays closed this long and then respawns. With 0 it is removed.") \
    PARAM(FLOAT, protection, 3.0f, 0, 3600, "s", "After a respawn, it neither swallows a hole nor is swallowed for this long.") \
    PARAM(FLOAT, character_worth, 1.0f, 0, 1000, "", "Multiplies a character's width times its height, for growth and score.")
/* clang-format on */

typedef struct gw_hole_params {
    uint32_t size;
    GW_HOLE_PARAMS(GW_PARAM_FIELD)
} gw_hole_params;

#define GW_HOLE_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_hole_params, GW_HOLE_PARAMS)
GW_API const gw_param_table *gw_hole_params_table(void);

typedef struct gw_hole_state {
    gw_vec3 position; /**< Its centre, on the ground. */
    gw_vec3 velocity; /**< As last set, whether or not something stops it. */
    float radius;
    float target_radius; /**< What it is growing to. */
    /** The area that the last step swept, in which bodies were woken: all ground within
     *  `swept_radius` of the line from `swept_from` to `position`. The radius is 0 at rest. */
    gw_vec3 swept_from;
    float swept_radius;
    uint32_t swallowed;  /**< How many bodies, characters and holes. */
    float score;         /**< Their areas times their worth, in square metres. */
    uint32_t closed;     /**< 1: it waits to respawn, or for ground to come back under it. */
    float respawn_in;    /**< Seconds until a swallowed hole respawns, or 0. */
    float protected_for; /**< Seconds of protection that are left. */
    uint32_t reserved[1];
} gw_hole_state;

/** Opens a hole in the ground at most 1 m above or below `position`, or GW_ERROR_NOT_FOUND. */
GW_API gw_result gw_hole_add(gw_hole_system *system, const gw_hole_params *params, gw_vec3 position,
                             gw_hole_id *hole, gw_error *error);
/** What was falling is swallowed at once, in this hole's name. What was tipping is put back. */
GW_API gw_result gw_hole_remove(gw_hole_system *system, gw_hole_id hole, gw_error *error);

/** A changed `radius` replaces what it has grown to, smoothly. */
GW_API gw_result gw_hole_set_params(gw_hole_system *system, gw_hole_id hole,
                                    const gw_hole_params *params, gw_error *error);
/** Set `params->size` first. */
GW_API gw_result gw_hole_get_params(const gw_hole_system *system, gw_hole_id hole,
                                    gw_hole_params *params, gw_error *error);

/** Kept until it is set again. The hole follows the ground, so `velocity.y` is ignored. */
GW_API gw_result gw_hole_set_velocity(gw_hole_system *system, gw_hole_id hole, gw_vec3 velocity,
                                      gw_error *error);
/** Puts it elsewhere at once, as gw_hole_add would, and sweeps nothing on the way. */
GW_API gw_result gw_hole_set_position(gw_hole_system *system, gw_hole_id hole, gw_vec3 position,
                                      gw_error *error);
GW_API gw_result gw_hole_get_state(const gw_hole_system *system, gw_hole_id hole,
                                   gw_hole_state *state, gw_error *error);

GW_API gw_result gw_hole_set_user_data(gw_hole_system *system, gw_hole_id hole, uint64_t user_data,
                                       gw_error *error);
GW_API gw_result gw_hole_get_user_data(const gw_hole_system *system, gw_hole_id hole,
                                       uint64_t *user_data, gw_error *error);

/**
 * 1: a part that moves or turns under a hole carries it along. 0, the default: a hole only rides up
 * and down. `carry` is 0 or 1. In a world, set the rule `parts_carry_holes` instead.
 */
GW_API gw_result gw_hole_set_parts_carry(gw_hole_system *system, uint32_t carry, gw_error *error);

/** The hole whose opening holds this point of the ground, or 0. Other storeys give 0. */
GW_API gw_result gw_hole_find(const gw_hole_system *system, gw_vec3 point, gw_hole_id *hole,
                              gw_error *error);

/* A match. */

/** Makes it grow or shrink smoothly to `radius`, whatever it has grown to. */
GW_API gw_result gw_hole_set_radius(gw_hole_system *system, gw_hole_id hole, float radius,
                                    gw_error *error);

/** For a new round: it is open, has its first radius and no score, and stays where it is. */
GW_API gw_result gw_hole_reset(gw_hole_system *system, gw_hole_id hole, gw_error *error);

/**
 * Opens it at `position` now, with its first radius and its `protection`. It keeps its score. A
 * hole that respawns by itself does so where it was added, or where this call last put it.
 */
GW_API gw_result gw_hole_respawn(gw_hole_system *system, gw_hole_id hole, gw_vec3 position,
                                 gw_error *error);

/** Whether it would swallow `other` if it covered it now. `can_swallow` is 0 or 1. */
GW_API gw_result gw_hole_can_swallow(const gw_hole_system *system, gw_hole_id hole,
                                     gw_hole_id other, uint32_t *can_swallow, gw_error *error);

/** Something that a hole can swallow. Either `thing` or `hole` is set. */
typedef struct gw_meal {
    gw_thing thing; /**< A body or a character. */
    gw_hole_id hole;
    gw_vec3 position; /**< A body's centre, a character's feet or a hole's centre. */
    float distance;   /**< From the hole's centre, seen from above. */
    float score;      /**< What it would add: its area times its worth, in square metres. */
    uint32_t reserved[2];
} gw_meal;

/** The most that gw_hole_find_meals gives. */
#define GW_MAX_MEALS 256u

/**
 * The `limit` best things that fit the hole as it is now and lie within `range` metres of its
 * centre: the highest score first, and of equals the nearest. It leaves out what is held, is going
 * down already, or has a floor between itself and the hole. It does not look for a way there.
 */
GW_API gw_result gw_hole_find_meals(const gw_hole_system *system, gw_hole_id hole, float range,
                                    uint32_t limit, gw_meal *meals, uint32_t capacity,
                                    uint32_t *count, gw_error *error);

/* Bodies. */

/** Tells the system of one of the host's bodies. `pose` is that of the shape's centre. */
GW_API gw_result gw_body_add(gw_hole_system *system, const gw_body_params *params,
                             const gw_pose *pose, gw_body_id *body, gw_error *error);
/**
 * As gw_body_add, for a body of any shape. `pose` is that of the hulls' origin, and `shape` and
 * `extent` in `params` are ignored.
 */
GW_API gw_result gw_body_add_hulls(gw_hole_system *system, const gw_hulls *hulls,
                                   const gw_body_params *params, const gw_pose *pose,
                                   gw_body_id *body, gw_error *error);
/** A body that is removed while it falls gives no event and no growth. */
GW_API gw_result gw_body_remove(gw_hole_system *system, gw_body_id body, gw_error *error);
GW_API gw_result gw_body_set_pose(gw_hole_system *system, gw_body_id body, const gw_pose *pose,
                                  gw_error *error);
/** A held body is the game's to move: it is never pulled, put back or swallowed. */
GW_API gw_result gw_body_set_held(gw_hole_system *system, gw_body_id body, uint32_t held,
                                  gw_error *error);

enum gw_body_phase {
    GW_BODY_CLEAR = 0,    /**< Over no opening, or too large to enter it. */
    GW_BODY_AT_RIM = 1,   /**< Partly over an opening, or high above it. */
    GW_BODY_TIPPING = 2,  /**< Its centre is over an opening, or part of it is inside. */
    GW_BODY_FALLING = 3,  /**< Its centre is under the ground: it will be swallowed. */
    GW_BODY_SINKING = 4,  /**< It would have jammed, so it drops through everything. */
    GW_BODY_LIFTING = 5,  /**< It was left half in, and is being put back on top. */
    GW_BODY_SWALLOWED = 6 /**< Take it out of the engine. Its handle is dead. */
};

typedef struct gw_body_state {
    gw_pose pose;    /**< As last set. */
    uint32_t phase;  /**< A gw_body_phase. */
    gw_hole_id hole; /**< 0 while it is clear. */
    uint32_t held;
    uint32_t reserved[4];
} gw_body_state;

GW_API gw_result gw_body_get_state(const gw_hole_system *system, gw_body_id body,
                                   gw_body_state *state, gw_error *error);

/* What the host's physics needs. */

/**
 * A body has an order in every step in which it is not clear, and in the first in which it is. So
 * has a clear one that a hole sweeps, or that moves near a hole or soon after leaving one.
 */
typedef struct gw_body_order {
    gw_body_id body;
    gw_hole_id hole;
    uint32_t phase; /**< A gw_body_phase. */
    uint32_t wake;  /**< 1: wake it, if it sleeps. */
    gw_vec3 pull;   /**< Apply this times its mass as a force, at `pull_point`. In m/s^2. */
    gw_vec3 pull_point;
    /** gw_body_correct_motion carries out this and the next two. While LIFTING, move it straight up
     * at this speed, with no spin and no gravity. In m/s. */
    float lift;
    /** Hold its rise in this step to this, or to its speed before the step if that is more: both
     *  its upward velocity afterwards, and the height that it gains. In m/s. */
    float max_rise;
    /** Likewise for its horizontal speed after the step, so that the rim flings nothing. In m/s. */
    float max_speed;
    /** 1: part of it is inside the shaft. Until then the rim's edge could clip a corner that only
     *  hangs over, so if you can, treat the pieces as still or drop sideways contacts with them. */
    uint32_t inside;
    uint32_t reserved[2];
} gw_body_order;

/** The orders of the last step, at most `max_bodies`. */
GW_API gw_result gw_hole_get_orders(const gw_hole_system *system, gw_body_order *orders,
                                    uint32_t capacity, uint32_t *count, gw_error *error);

/** How a body stands and moves in the host's engine. */
typedef struct gw_body_motion {
    gw_pose pose;     /**< As gw_body_set_pose takes it. */
    gw_vec3 velocity; /**< Of its centre of mass, in m/s. */
    gw_vec3 spin;     /**< About the world's axes, in radians a second. */
} gw_body_motion;

typedef struct gw_body_correction {
    gw_body_motion motion; /**< As it should be now. */
    uint32_t set_pose;     /**< 1: the pose differs from the engine's. */
    uint32_t set_velocity; /**< 1: the velocity or the spin does. */
    uint32_t reserved[4];
} gw_body_correction;

/**
 * Corrects one engine step of a body, from `before` to `after`, which took `seconds`. This carries
 * out its order's `lift`, `max_rise` and `max_speed`, so the host only wakes and pulls. It also
 * keeps what is under the ground inside the opening, however fast the hole moves, and keeps a
 * tipping body out of the level. A body with no order needs no correction.
 */
GW_API gw_result gw_body_correct_motion(const gw_hole_system *system, gw_body_id body,
                                        const gw_body_motion *before, const gw_body_motion *after,
                                        float seconds, gw_body_correction *correction,
                                        gw_error *error);

/** What a body collides with. Two bodies collide only if each collides with the other's kind. */
typedef struct gw_body_collisions {
    uint32_t ground;       /**< 0 or 1. */
    uint32_t walls;        /**< 0 or 1. For walls that have a collider apart from the ground's. */
    uint32_t pieces;       /**< 0 or 1. */
    uint32_t clear_bodies; /**< 0 or 1. */
    uint32_t other_bodies; /**< 0 or 1. For bodies that are not clear. */
    uint32_t reserved[3];
} gw_body_collisions;

/** For an engine that filters by groups or pairs. `phase` is a gw_body_phase. */
GW_API gw_result gw_body_phase_get_collisions(uint32_t phase, gw_body_collisions *collisions,
                                              gw_error *error);

/** A box of a hole's rim or shaft. Give it no friction and no bounce, and hide it from queries. */
typedef struct gw_hole_piece {
    gw_hole_id hole; /**< 0 while the piece is not in use: switch its collider off. */
    gw_pose pose;
    gw_vec3 extent;   /**< Its full size. It changes only as the hole grows or meets another. */
    gw_vec3 velocity; /**< For contacts. It is less than a fast hole's, which would fling. */
    uint32_t reserved[2];
} gw_hole_piece;

/** All holes' pieces, in runs of GW_HOLE_PIECES. Each keeps its index while its hole lives. */
GW_API gw_result gw_hole_get_pieces(const gw_hole_system *system, gw_hole_piece *pieces,
                                    uint32_t capacity, uint32_t *count, gw_error *error);

/** For `other` below: a body that is clear, or unknown to the system. No handle is 1. */
#define GW_ANY_CLEAR_BODY 1u

/**
 * Sets `drop` to 1 when a contact of `body` at `point` should be dropped, because it lies in an
 * opening or the body is passing through. `other` is the body that it touches, or 0 for the ground.
 */
GW_API gw_result gw_body_drops_contact(const gw_hole_system *system, gw_body_id body,
                                       gw_body_id other, gw_vec3 point, uint32_t *drop,
                                       gw_error *error);

/* Drawing. */

/** One hole for shaders/hole.glsl: an array of these is its `u_holes`, two vec4 each. */
typedef struct gw_hole_cutout {
    gw_vec3 position;
    float radius;
    float slope_x, slope_z; /**< The rise of the ground's mean plane for each metre. */
    float band;             /**< The ground lies within this height of that plane. */
    float depth;
} gw_hole_cutout;

GW_API gw_result gw_hole_draw_cutouts(const gw_hole_system *system, float alpha,
                                      gw_hole_cutout *cutouts, uint32_t capacity, uint32_t *count,
                                      gw_error *error);

typedef struct gw_shaft_vertex {
    gw_vec3 position;
    gw_vec3 normal;
    float sunk; /**< 0 at the rim and 1 at the bottom. */
} gw_shaft_vertex;

/** The walls and bottoms of all shafts, as a list of triangles that face inward. */
GW_API gw_result gw_hole_draw_shafts(const gw_hole_system *system, float alpha,
                                     gw_shaft_vertex *vertices, uint32_t capacity, uint32_t *count,
                                     gw_error *error);

/** Each opening in yellow, its pieces in blue, and the region that it woke in green. */
GW_API gw_result gw_hole_debug_lines(const gw_hole_system *system, gw_debug_line *lines,
                                     uint32_t capacity, uint32_t *count, gw_error *error);

/* The classic ring: a flat disc of ground with one opening. It needs no system. */

/* clang-format off */
#define GW_RING_PARAMS(PARAM) \
    PARAM(FLOAT, outer_radius, 1.0f, 0.01f, 10000, "m", "Of the disc.") \
    PARAM(FLOAT, inner_radius, 0.3f, 0.001f, 10000, "m", "Of the opening, at a scale of 1.") \
    PARAM(UINT, segments, 50, 3, 65536, "", "Each has two vertices and two triangles.")
/* clang-format on */

typedef struct gw_ring_params {
    uint32_t size;
    GW_RING_PARAMS(GW_PARAM_FIELD)
} gw_ring_params;

#define GW_RING_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_ring_params, GW_RING_PARAMS)
GW_API const gw_param_table *gw_ring_params_table(void);

typedef struct gw_ring_vertex {
    gw_vec3 position;
    /** xz / (2 * outer_radius) + 0.5, so the texture stays put as the opening moves. */
    float u, v;
} gw_ring_vertex;

/**
 * A disc about the origin in the plane y = 0, with its opening at `position` and `scale` times its
 * size. The opening must lie inside the disc. Even vertices are inner ones and odd vertices outer.
 * The indices, three a triangle, run anticlockwise seen from above and depend on `segments` alone.
 */
GW_API gw_result gw_ring_build(const gw_ring_params *params, gw_vec3 position, float scale,
                               gw_ring_vertex *vertices, uint32_t capacity, uint32_t *count,
                               uint32_t *indices, uint32_t index_capacity, uint32_t *index_count,
                               gw_error *error);

#ifdef __cplusplus
}
#endif
#endif
