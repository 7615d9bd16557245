/* The jump system's records, and what its files share. */
#ifndef GW_JUMP_SYSTEM_H
#define GW_JUMP_SYSTEM_H

#include "base/events.h"
#include "jump/arc.h"
#include "jump/hooks.h"
#include "level/nav.h"

#define WALKED_WRAP 1024.0f

/* A place to stand. The navmesh floats, so the feet are above or below its spot. */
typedef struct footing {
    nav_spot spot;
    float floor; /* The height of the feet. */
} footing;

/* A character's record. */
typedef struct actor {
    gw_vec3 feet;
    gw_vec3 previous_feet; /* Before the last step. */
    gw_vec3 facing;
    gw_vec3 velocity; /* What it was told to walk at. */
    footing ground;   /* Where it stands, or last stood. */
    footing landing;  /* Where its arc ends. */
    gw_arc arc;
    uint32_t airborne;
    uint32_t stage;         /* Of its present or last jump. */
    uint32_t since_tick;    /* The step in which its arc began or, on the ground, ended. */
    float since_offset;     /* Seconds into that step. */
    uint32_t part_revision; /* When its arc or its floor was last checked against the parts. */
    uint32_t press_ticks;   /* How many more steps a press waits; 0 for no press. */
    uint32_t press_has_aim;
    gw_vec3 press_aim;
    float walked;
} actor;

/* Names whose row of the jump table the parameters beside it are. */
typedef struct stage_row {
    gw_character_id owner;
    uint32_t stage;
} stage_row;

struct gw_jump_system {
    const gw_space *space;
    const gw_navmesh *navmesh; /* May be NULL. */
    uint32_t tick;             /* Of the coming step. */
    gw_pool characters;        /* Of actor, with gw_character_params. */
    gw_pool rows;              /* Of stage_row, with gw_stage_params. */
    /* Each character's rows as a list, by slot. A link is a row's slot plus 1, or 0 at the end. */
    uint32_t *first_row, *next_row;
    gw_capsule barred[GW_MAX_BARRED_ZONES];
    uint32_t barred_count;
    gw_landing_filter *filter;
    const void *filter_context;
    gw_event_list events;
};

static inline actor *actor_of(const gw_jump_system *system, gw_character_id id)
{
    return pool_at(&system->characters, slot_of(id));
}

static inline const gw_character_params *params_of(const gw_jump_system *system, gw_character_id id)
{
    return pool_params_at(&system->characters, slot_of(id));
}

static inline gw_vec3 feet_on(const footing *place)
{
    return v3(place->spot.position.x, place->floor, place->spot.position.z);
}

static inline gw_vec3 flattened(gw_vec3 vector)
{
    return v3(vector.x, 0, vector.z);
}

static inline void turn_toward(actor *who, gw_vec3 direction)
{
    who->facing = v3_unit_or(flattened(direction), who->facing);
}

/* From the start of its arc or, on the ground, from its landing, to the start of the coming step.
 */
static inline float seconds_since(const gw_jump_system *system, const actor *who)
{
    return (float)(system->tick - who->since_tick) / (float)system->space->config.tick_rate -
           who->since_offset;
}

/* characters.c */
gw_result gw_check_character(const gw_jump_system *system, gw_character_id id, gw_error *error);
/* Checks the character too. */
gw_result gw_check_aim(const gw_jump_system *system, gw_character_id id, gw_vec3 aim,
                       gw_error *error);

/* stages.c */
gw_stage_params gw_stage_of(const gw_jump_system *system, gw_character_id id, uint32_t stage);
void gw_stages_remove(gw_jump_system *system, gw_character_id id);
void gw_stages_load(gw_jump_system *system, gw_reader *reader);

/* ground.c */

/* Sets `place->floor` to the level's floor at its spot. False, leaving it, when there is none. */
bool gw_find_floor(const gw_space *space, const gw_character_params *params, footing *place);

/* Whether a movable part's bounds overlap the box. */
bool gw_part_is_near(const gw_space *space, gw_box box);

/* Moves a character on the ground by one tick. Returns whether the navmesh's edge stopped it. */
bool gw_walk(const gw_jump_system *system, actor *who, const gw_character_params *params);

#endif
