/* The jump system's records, and what its files share. */
#ifndef GW_JUMP_SYSTEM_H
#define GW_JUMP_SYSTEM_H

#include "base/events.h"
#include "jump/ground.h"
#include "jump/hooks.h"
#include "space/changes.h"

#define WALKED_WRAP 1024.0f

typedef enum motion_mode {
    MODE_GROUNDED,
    MODE_FLYING,  /* On an arc that is proved clear. */
    MODE_FALLING, /* With no landing planned. It slides along what it meets. */
    MODE_IN_HOLE
} motion_mode;

/* What has happened to a character that its next step must look into. */
typedef enum disturbance {
    UNDISTURBED,
    GROUND_CHANGED,
    PUSHED
} disturbance;

/* A character's record. Its footings are beside it; see character_footings. */
typedef struct character_record {
    gw_vec3 feet;
    gw_vec3 previous_feet; /* Before the last step. */
    gw_vec3 facing;
    gw_vec3 velocity;    /* What it was told to walk at. */
    gw_arc arc;          /* In a fall, only a forecast. */
    uint32_t mode;       /* A motion_mode. */
    uint32_t stage;      /* Of its present or last jump. */
    uint32_t since_tick; /* The step in which its arc began or, on the ground, ended. */
    float since_offset;  /* Seconds into that step. */
    uint32_t disturbance;
    uint32_t press_ticks; /* How many more steps a press waits; 0 for no press. */
    uint32_t press_has_aim;
    gw_vec3 press_aim;
    float walked;
    float stride;    /* What the last step added to `walked`. */
    gw_arc next_arc; /* The second stage of a link, or zeros. */
    gw_vec3 fall_velocity;
    float fall_lowest;     /* The least height of this fall so far. */
    uint32_t wedged_ticks; /* For which the fall has got no lower. */
    uint32_t is_going;     /* It has an order; see orders.h. */
    gw_vec3 reported_feet; /* From the game's own controller. */
    uint32_t reported_mode;
} character_record;

typedef struct character_footings {
    footing ground;  /* Where it stands, or last stood. */
    footing landing; /* Where its flight ends. */
} character_footings;

/* Names whose row of the jump table the parameters beside it are. */
typedef struct stage_row {
    gw_character_id owner;
    uint32_t stage;
} stage_row;

/* How a part moved in the last step. */
typedef struct part_motion {
    gw_part_id part;
    gw_vec3 shift;
    gw_quat turn;
} part_motion;

/* In one step a character can fall, jump, start a second stage, plan again, land and end an order.
 */
#define MAX_STEP_EVENTS 6u

/* How far one character's step has got, until its turn comes to report. */
typedef struct step_progress {
    uint8_t event_count;
    bool is_stepped;
} step_progress;

/* The search that goes on from tick to tick; see planning.c. */
typedef struct long_search {
    uint32_t cursor;           /* The slot whose order is next in turn for it. */
    gw_character_id character; /* 0 while there is none. */
    gw_vec3 from, goal;
    uint32_t lacks_links;
} long_search;

#define MAX_ASKED_REGIONS 16u

typedef struct asked_region {
    uint32_t tile, region;
    gw_character_id asker;
} asked_region;

/* The regions whose links orders are waiting for; see settling.c. */
typedef struct settling {
    asked_region queue[MAX_ASKED_REGIONS];
    uint32_t count;
    uint32_t work; /* That the first has been given so far. */
} settling;

struct gw_jump_system {
    const gw_space *space;
    uint32_t tick; /* Of the coming step. */
    gw_change_cursor cursor;
    nav_map map;
    gw_pool characters;           /* Of character_record, with gw_character_params. */
    character_footings *footings; /* By slot. */
    gw_pool rows;                 /* Of stage_row, with gw_stage_params. */
    /* Each character's rows as a list, by slot. An entry is a row's slot plus 1, or 0 at the end.
     */
    uint32_t *first_row, *next_row;
    part_motion *motions; /* In order of slot. */
    uint32_t motion_count;
    gw_capsule barred[GW_MAX_BARRED_ZONES];
    uint32_t barred_count;
    float area_costs[GW_MAX_AREAS];
    struct order *orders; /* By slot. NULL until the first is given. */
    uint32_t plan_debt;   /* The work by which searches have overrun the ticks so far. */
    uint32_t plan_cursor; /* The slot whose order is next in turn for a quick search. */
    settling settling;
    long_search long_search;
    struct route_search *long_memory; /* NULL until the first order. */

    /* Not state. */
    uint32_t restores_seen; /* The space's count when their characters were last compared. */
    bool is_stepping;       /* The parts already stand where they will when this tick ends. */
    gw_changes changes;
    bool may_block_flights;  /* In this step, something somewhere may have got in a walker's way. */
    bool block_each_other;   /* In this step, some character stops walkers. */
    step_progress *progress; /* By slot. */
    gw_event (*held_events)[MAX_STEP_EVENTS]; /* By slot. */
    neighbourhood *neighbourhoods;            /* By slot. */
    uint32_t neighbours_extent;               /* None from here on was ever used. */
    uint32_t neighbours_restores;             /* The space's count when those were last reviewed. */
    const gw_navmesh **loans;
    uint32_t loan_count, loan_capacity;
    struct link_set *link_sets;
    struct route_search *search; /* NULL until the first route is asked for. */
    gw_landing_filter *filter;
    const void *filter_context;
    gw_jump_world world; /* All zeros for a system that is used alone. */
    gw_event_list events;
};

static inline character_record *record_of(const gw_jump_system *system, gw_character_id id)
{
    return pool_at(&system->characters, slot_of(id));
}

static inline character_footings *footings_of(const gw_jump_system *system, gw_character_id id)
{
    return &system->footings[slot_of(id)];
}

static inline const gw_character_params *params_of(const gw_jump_system *system, gw_character_id id)
{
    return pool_params_at(&system->characters, slot_of(id));
}

/* The next character in order of slot, from a `cursor` of 0. It is 0 at the end. */
static inline gw_character_id next_character(const gw_jump_system *system, uint32_t *cursor)
{
    gw_character_id id = 0;
    while (!id && *cursor < system->characters.extent) {
        id = pool_id_at(&system->characters, (*cursor)++);
    }
    return id;
}

static inline void turn_toward(character_record *who, gw_vec3 direction)
{
    who->facing = v3_unit_or(flattened(direction), who->facing);
}

/* Seconds from the start of its arc or, on the ground, from its landing, until the coming step. */
static inline float seconds_since(const gw_jump_system *system, const character_record *who)
{
    return (float)(system->tick - who->since_tick) / (float)system->space->config.tick_rate -
           who->since_offset;
}

/* A change here has one who stands look at its ground again. */
static inline gw_box watched_ground(const gw_character_params *params, gw_vec3 feet)
{
    return box_around(feet, params->height);
}

/* Only the first jump system on a space makes things of its characters. Others stand apart. */
static inline bool is_keeper(const gw_jump_system *system)
{
    return system->space->character_keeper == system;
}

/* system.c */

/* Replaces all of the space's characters by this system's. */
void gw_publish_characters(const gw_jump_system *system);

/* If the space was restored without this system, gives it this system's characters again. */
void gw_reconcile_with_space(gw_jump_system *system);

/* A body as the queries see it. `self` is its own character, or 0. */
walker gw_walker_for(const gw_jump_system *system, const gw_character_params *params,
                     gw_character_id self);

static inline walker walker_of(const gw_jump_system *system, gw_character_id id)
{
    return gw_walker_for(system, params_of(system, id), id);
}

/* Tells the space where the character's capsule is. */
void gw_publish_capsule(const gw_jump_system *system, gw_character_id id);

/* characters.c */
gw_result gw_check_character(const gw_jump_system *system, gw_character_id id, gw_error *error);
/* Refuses one that the game's own controller moves, too. */
gw_result gw_check_walker(const gw_jump_system *system, gw_character_id id, gw_error *error);
/* Checks the character too. */
gw_result gw_check_aim(const gw_jump_system *system, gw_character_id id, gw_vec3 aim,
                       gw_error *error);

/* stages.c */
gw_stage_params gw_usual_stage(uint32_t stage);
gw_stage_params gw_stage_of(const gw_jump_system *system, gw_character_id id, uint32_t stage);
void gw_stages_remove(gw_jump_system *system, gw_character_id id);
void gw_stages_load(gw_jump_system *system, gw_reader *reader);

/* tiles.c */
void gw_nav_tiles_save(const gw_jump_system *system, gw_writer *writer);
void gw_nav_tiles_load(gw_jump_system *system, gw_reader *reader);
void gw_nav_tiles_clear(gw_jump_system *system);

/* version1.c: reads the characters of a snapshot that 1.0.0 wrote. */
void gw_characters_load_version1(gw_jump_system *system, gw_reader *reader);

/* moving_parts.c */

/* Notes how parts have moved, and carries and pushes characters with them. */
void gw_move_with_parts(gw_jump_system *system);

/* Where a live part will be when a flight of `seconds` more ends, if it keeps moving as it does. */
gw_pose gw_forecast_pose(const gw_jump_system *system, gw_part_id part, float seconds);

bool gw_part_is_moving(const gw_jump_system *system, gw_part_id part);

/* step.c */

/* Reports an event of its `source`, a character that is being stepped, perhaps on another thread.
 */
void gw_report_event(gw_jump_system *system, const gw_event *event);

/* Ends a flight or a fall on the character's `landing`, `offset` seconds into this step. */
void gw_land(gw_jump_system *system, gw_character_id id, float offset, float fall_speed);

/* stride.c: walks a grounded character by `motion`. Returns whether the edge of its ground stopped
 * it. */
bool gw_walk_character(gw_jump_system *system, gw_character_id id, gw_vec3 motion);

/* fall.c */
void gw_start_fall(gw_jump_system *system, gw_character_id id, gw_vec3 velocity);
void gw_step_fall(gw_jump_system *system, gw_character_id id);

#endif
