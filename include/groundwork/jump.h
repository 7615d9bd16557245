/**
 * Characters that walk on a navmesh and make jumps that are proved clear to their landing.
 *
 *     gw_jump_system_create(space, navmesh, &system, &error);
 *     gw_character_add(system, NULL, feet, facing, &hero, &error);
 *     ... each tick:
 *     gw_character_set_velocity(system, hero, stick, &error);
 *     if (pressed) gw_character_jump(system, hero, &error);
 *     gw_jump_step(system, &error);
 *     gw_character_get_state(system, hero, 1.0f, &state, &error);
 *
 * A press aims at a point ahead and takes the nearest place on the navmesh as its landing. The body
 * is swept along the whole arc before it leaves the ground. If the level is in the way, the jump
 * tries a higher arc, a flatter one, the other landings nearest the aim, and last a hop.
 *
 * The body is an upright capsule that stands on the character's position, its feet. In the first
 * and last fifth of an arc, its lowest `step_height` is only the line down to the feet, so that it
 * can leave and reach stairs and slopes.
 *
 * A character whose floor goes falls. With `rides_parts` it also stands on parts, which need no
 * navmesh. routes.h lets it find its own way.
 */
#ifndef GROUNDWORK_JUMP_H
#define GROUNDWORK_JUMP_H

#include "events.h"
#include "navmesh.h"
#include "space.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GW_MAX_STAGES 1000u
#define GW_MAX_BARRED_ZONES 256u
/** How far away a given aim may be, in metres. */
#define GW_MAX_JUMP_DISTANCE 500.0f
/** Of walking, in metres a second. */
#define GW_MAX_CHARACTER_SPEED 200.0f

typedef struct gw_jump_system gw_jump_system;
typedef uint32_t gw_character_id;

/* clang-format off */
#define GW_CHARACTER_PARAMS(PARAM) \
    PARAM(FLOAT, radius, 0.3f, 0.02f, 10, "m", "Of the body. Keep it under the radius that the navmesh was baked for.") \
    PARAM(FLOAT, height, 1.8f, 0.05f, 50, "m", "Of the body, from the feet to the top of the head.") \
    PARAM(FLOAT, step_height, 0.4f, 0, 10, "m", "How far the legs tuck up at take-off and landing.") \
    PARAM(FLOAT, gravity, 15.0f, 0.1f, 200, "m/s^2", "Pulls a jump down.") \
    PARAM(UINT, stage_count, 2, 0, 1000, "", "Jumps between one landing and the next.") \
    PARAM(FLOAT, recovery, 0.1f, 0, 10, "s", "After a landing, no jump starts for this long.") \
    PARAM(FLOAT, buffer_time, 0.0f, 0, 2, "s", "A press that comes too early waits this long for its turn.") \
    PARAM(FLAG, steps_off_ledges, 0, 0, 1, "", "Walking into a ledge drops the character to a landing below.") \
    PARAM(FLOAT, coyote_time, 0.12f, 0, 2, "s", "After it steps off a ledge, a press is still a first jump for this long.") \
    PARAM(FLOAT, extra_height, 1.5f, 0, 50, "m", "How much higher an arc may go to clear what is in its way.") \
    PARAM(FLOAT, max_rise, 50.0f, 0, 1000, "m", "Highest landing, above where it last stood.") \
    PARAM(FLOAT, max_drop, 50.0f, 0, 1000, "m", "Lowest landing, below where it last stood.") \
    PARAM(FLOAT, min_island_area, 0.0f, 0, 1000000, "m^2", "No landing on another island that is smaller, such as a table top.") \
    PARAM(FLAG, must_walk_back, 0, 0, 1, "", "Land only where it could walk back from.") \
    PARAM(MASK, walk_areas, 0xFFFFFFFFu, 0, 4294967295.0, "", "The navmesh areas that it walks into.") \
    PARAM(FLOAT, snap_distance, 5.0f, 0, 1000, "m", "How far from the navmesh it may be placed.") \
    PARAM(FLAG, rides_parts, 0, 0, 1, "", "It steps and jumps onto parts, moves and turns with them, and is pushed by them.") \
    PARAM(FLAG, own_controller, 0, 0, 1, "", "The game moves it, with gw_character_report. It needs no navmesh.")

/* One row of the jump table. The defaults are those of the first stage. */
#define GW_STAGE_PARAMS(PARAM) \
    PARAM(FLOAT, distance, 6.0f, 0, 200, "m", "How far ahead a press aims.") \
    PARAM(FLOAT, search_radius, 3.0f, 0, 100, "m", "How far from the aim a landing is looked for.") \
    PARAM(FLOAT, wide_search_radius, 5.0f, 0, 100, "m", "How far, when that finds nothing.") \
    PARAM(MASK, areas, 1, 0, 4294967295.0, "", "The navmesh areas that it lands in.") \
    PARAM(FLOAT, speed, 7.0f, 0.5f, 200, "m/s", "A flight lasts its distance over this.") \
    PARAM(FLOAT, hop_distance, 4.0f, 0, 200, "m", "A landing nearer than this makes a hop, which keeps its facing.") \
    PARAM(FLOAT, hop_duration, 0.6f, 0.05f, 10, "s", "How long a hop lasts.")
/* clang-format on */

typedef struct gw_character_params {
    uint32_t size;
    GW_CHARACTER_PARAMS(GW_PARAM_FIELD)
} gw_character_params;

typedef struct gw_stage_params {
    uint32_t size;
    GW_STAGE_PARAMS(GW_PARAM_FIELD)
} gw_stage_params;

#define GW_CHARACTER_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_character_params, GW_CHARACTER_PARAMS)
#define GW_STAGE_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_stage_params, GW_STAGE_PARAMS)
GW_API const gw_param_table *gw_character_params_table(void);
GW_API const gw_param_table *gw_stage_params_table(void);

/** What became of an aim. */
enum gw_jump_outcome {
    GW_JUMP_REFUSED = 0, /**< No jump starts. A character in the air keeps its arc. */
    GW_JUMP_DIRECT = 1,  /**< The landing nearest the aim, on the usual arc. */
    GW_JUMP_HIGHER = 2,  /**< That landing, on a higher and slower arc. */
    GW_JUMP_FLATTER = 3, /**< That landing, on a flatter arc. */
    GW_JUMP_MOVED = 4,   /**< Another landing toward the aim. */
    GW_JUMP_IN_PLACE = 5 /**< A hop to where it stands or, in the air, to where it was going. */
};

/** Why a jump is not the one that was asked for, or why a claimed one is not believed. */
enum gw_jump_reason {
    GW_REASON_NONE = 0,
    GW_REASON_BLOCKED = 1,      /**< The body would touch the level or a part. */
    GW_REASON_NO_NAVMESH = 2,   /**< There is none there, in the stage's areas. */
    GW_REASON_NO_FLOOR = 3,     /**< The level has no floor under the navmesh there. */
    GW_REASON_TOO_HIGH = 4,     /**< See `max_rise`. */
    GW_REASON_TOO_LOW = 5,      /**< See `max_drop`. */
    GW_REASON_SMALL_ISLAND = 6, /**< See `min_island_area`. */
    GW_REASON_NO_WAY_BACK = 7,  /**< See `must_walk_back`. */
    GW_REASON_BARRED = 8,       /**< A barred zone or, in a world, a hole or a fire. */
    GW_REASON_RECOVERING = 9,   /**< It has just landed. */
    GW_REASON_NO_STAGE = 10,    /**< Its stages are used up, or a claim is for another one. */
    GW_REASON_WRONG_START = 11, /**< A claim starts where the character is not. */
    GW_REASON_TOO_FAR = 12,     /**< A claim or a link goes beyond the stage's `distance`. */
    GW_REASON_WRONG_ARC = 13, /**< A claim has a landing or a timing that its aim does not give. */
    GW_REASON_FELL_SHORT = 14 /**< The jump is clear, but lands over 1 m from a given aim. */
};

/** The feet are at mix(from, to, t / duration), raised by gravity * t * (duration - t) / 2. */
typedef struct gw_arc {
    gw_vec3 from, to;
    float duration; /**< In seconds. */
    float gravity;  /**< Less than the character's on a flattened arc. */
} gw_arc;

typedef struct gw_jump_plan {
    uint32_t outcome; /**< A gw_jump_outcome. */
    uint32_t reason;  /**< A gw_jump_reason. */
    uint32_t stage;   /**< From 1. */
    gw_vec3 aim;
    gw_arc arc;      /**< All zeros when the jump is refused. */
    float shortfall; /**< From the landing to the aim, in metres. */
    uint32_t reserved[3];
} gw_jump_plan;

/** All that a game needs to draw and animate a character. */
typedef struct gw_character_state {
    gw_character_id character;
    uint32_t airborne; /**< 0 or 1. */
    uint32_t stage;    /**< Of its present or last jump, from 1; 0 for a step off a ledge. */
    gw_vec3 position;  /**< Its feet. */
    gw_vec3 facing;    /**< Unit and horizontal. */
    gw_vec3 velocity;  /**< As it really moved in the last step. */
    gw_arc arc;        /**< Its present or last flight. */
    float elapsed;     /**< Seconds since that arc began or, on the ground, since it landed. */
    float walked;      /**< Metres on foot, to time a gait. It wraps to 0 at 1,024. */
    float radius, height;
    gw_part_id part;  /**< What it stands on, or 0. */
    uint32_t going;   /**< 0 or 1: whether it has an order from gw_character_go. */
    uint32_t in_hole; /**< 0 or 1: a hole has it, and the game's own controller should let go. */
    uint32_t reserved[1];
} gw_character_state;

/** `navmesh` may be NULL, which is the same as an empty one. */
GW_API gw_result gw_jump_system_create(const gw_space *space, const gw_navmesh *navmesh,
                                       gw_jump_system **system, gw_error *error);
GW_API void gw_jump_system_destroy(gw_jump_system *system);

/**
 * Streams in a tile of navmesh, under a key of the game's own. It is in world coordinates, and
 * joins the other tiles and the system's first navmesh wherever their edges run together. Build it
 * on any thread: this call only links it in. The system borrows it until gw_jump_release_navmesh.
 */
GW_API gw_result gw_jump_add_tile(gw_jump_system *system, uint64_t key, const gw_navmesh *navmesh,
                                  gw_error *error);
/** Those who stood on it stay on the level's floor, or fall if that goes too. */
GW_API gw_result gw_jump_remove_tile(gw_jump_system *system, uint64_t key, gw_error *error);

/** Lends the system a navmesh that no tile uses yet, so that it can restore a snapshot that names
 * it. */
GW_API gw_result gw_jump_add_navmesh(gw_jump_system *system, const gw_navmesh *navmesh,
                                     gw_error *error);
/**
 * Ends the loan of a navmesh, which may then be destroyed. It is refused while a tile needs it.
 * Snapshots that name it no longer restore, so wait until rollback cannot go back that far.
 */
GW_API gw_result gw_jump_release_navmesh(gw_jump_system *system, const gw_navmesh *navmesh,
                                         gw_error *error);

/** As gw_navmesh_nearest, over all tiles. `triangle` and `island` are those within the tile. */
GW_API gw_result gw_jump_nearest(const gw_jump_system *system, gw_vec3 point, float max_distance,
                                 uint32_t area_mask, gw_nav_point *nearest, gw_error *error);

/** Runs one tick. */
GW_API gw_result gw_jump_step(gw_jump_system *system, gw_error *error);

/** The events of the last step, valid until the next. */
GW_API const gw_event *gw_jump_events(const gw_jump_system *system, uint32_t *count);

/** No jump lands with its feet inside one of these. They replace those given before. */
GW_API gw_result gw_jump_set_barred_zones(gw_jump_system *system, const gw_capsule *zones,
                                          uint32_t zone_count, gw_error *error);

/** The state of every character; see gw_character_get_state. */
GW_API gw_result gw_jump_draw_characters(const gw_jump_system *system, float alpha,
                                         gw_character_state *states, uint32_t capacity,
                                         uint32_t *count, gw_error *error);

/** Each character's body, facing, arc and route. */
GW_API gw_result gw_jump_debug_lines(const gw_jump_system *system, gw_debug_line *lines,
                                     uint32_t capacity, uint32_t *count, gw_error *error);

/**
 * Stands a character on the navmesh near `position`, with its feet on the level's floor.
 * GW_ERROR_NOT_FOUND when there is no navmesh within `snap_distance`. Only the horizontal part of
 * `facing` counts, and it must have one.
 */
GW_API gw_result gw_character_add(gw_jump_system *system, const gw_character_params *params,
                                  gw_vec3 position, gw_vec3 facing, gw_character_id *character,
                                  gw_error *error);
GW_API gw_result gw_character_remove(gw_jump_system *system, gw_character_id character,
                                     gw_error *error);

/** A flight that is under way keeps its arc. */
GW_API gw_result gw_character_set_params(gw_jump_system *system, gw_character_id character,
                                         const gw_character_params *params, gw_error *error);
/** Set `params->size` first. */
GW_API gw_result gw_character_get_params(const gw_jump_system *system, gw_character_id character,
                                         gw_character_params *params, gw_error *error);

/**
 * Gives a stage (from 1) its own row of the jump table, or with NULL takes it away. Without one,
 * the first stage has the defaults, and each later stage aims 10 m ahead, searches all areas within
 * 5 m and then 12 m, flies at 9 m/s and hops for 0.8 s. `stage_count` says how many are used.
 */
GW_API gw_result gw_character_set_stage(gw_jump_system *system, gw_character_id character,
                                        uint32_t stage, const gw_stage_params *params,
                                        gw_error *error);
/** Set `params->size` first. */
GW_API gw_result gw_character_get_stage(const gw_jump_system *system, gw_character_id character,
                                        uint32_t stage, gw_stage_params *params, gw_error *error);

/** Moves it at once, as gw_character_add places it, and ends any flight or fall. */
GW_API gw_result gw_character_set_position(gw_jump_system *system, gw_character_id character,
                                           gw_vec3 position, gw_error *error);

/**
 * Says where the game's own controller has put a character that has `own_controller`. The next step
 * moves it there, unless a hole has it. `on_ground` is 0 or 1.
 */
GW_API gw_result gw_character_report(gw_jump_system *system, gw_character_id character,
                                     gw_vec3 feet, uint32_t on_ground, gw_error *error);

/**
 * It walks at the horizontal part of `velocity` whenever it is on the ground, until the next call.
 * Unless that is zero, it turns to face that way, now and at each landing. It ends any order.
 */
GW_API gw_result gw_character_set_velocity(gw_jump_system *system, gw_character_id character,
                                           gw_vec3 velocity, gw_error *error);

/** In the air too, which aims the next stage. To strafe, call it after setting the velocity. */
GW_API gw_result gw_character_set_facing(gw_jump_system *system, gw_character_id character,
                                         gw_vec3 facing, gw_error *error);

/** `alpha` runs from 0, before the last step, to 1, after it. */
GW_API gw_result gw_character_get_state(const gw_jump_system *system, gw_character_id character,
                                        float alpha, gw_character_state *state, gw_error *error);

/** Presses the button. The next step reports GW_EVENT_JUMP, or why not. */
GW_API gw_result gw_character_jump(gw_jump_system *system, gw_character_id character,
                                   gw_error *error);

/**
 * A press that aims at a given point instead of ahead, however far the stage reaches. It lands as
 * near as it can: the event's `amount` and a preview's `shortfall` say how near.
 */
GW_API gw_result gw_character_jump_to(gw_jump_system *system, gw_character_id character,
                                      gw_vec3 aim, gw_error *error);

/** What gw_character_jump would do now. */
GW_API gw_result gw_character_preview(const gw_jump_system *system, gw_character_id character,
                                      gw_jump_plan *plan, gw_error *error);

/** What gw_character_jump_to would do now. */
GW_API gw_result gw_character_preview_to(const gw_jump_system *system, gw_character_id character,
                                         gw_vec3 aim, gw_jump_plan *plan, gw_error *error);

/**
 * For a server: could this character make the jump that a client previewed and now claims? Its
 * start may be `tolerance` metres from the character, and its landing as far from the one that the
 * server plans for that start and aim. `reason` is a gw_jump_reason, GW_REASON_NONE for yes; then
 * pass the claim's aim to gw_character_jump_to. A claim with no possible arc is GW_ERROR_INVALID.
 */
GW_API gw_result gw_character_validate(const gw_jump_system *system, gw_character_id character,
                                       const gw_jump_plan *claim, float tolerance, uint32_t *reason,
                                       gw_error *error);

/** Where the feet are, `seconds` into an arc. Outside its duration, exactly the nearer end. */
GW_API gw_result gw_arc_get_position(const gw_arc *arc, float seconds, gw_vec3 *position,
                                     gw_error *error);

/** A gw_jump_reason's name in lower case, such as "too_high". */
GW_API const char *gw_jump_reason_name(uint32_t reason);

#ifdef __cplusplus
}
#endif
#endif
