/* The hole system's state, and what its files share. */
#ifndef GW_HOLE_SYSTEM_H
#define GW_HOLE_SYSTEM_H

#include "base/events.h"
#include "hole/ground.h"
#include "hole/hooks.h"
#include "hole/slot_set.h"
#include "space/changes.h"

/* A rim that runs into a ball throws it up at half its own speed at most. In m/s. */
#define GW_FASTEST_PUSH 4.0f
/* A body this near an opening may be struck by one that the rim pushes. In metres. */
#define GW_NEARBY 1.0f
/* How far above or below a given point the ground for a hole may be, in metres. */
#define GW_PLACING_REACH 1.0f

typedef enum gw_hole_status {
    GW_HOLE_OPEN,
    GW_HOLE_AWAITS_RESPAWN,
    GW_HOLE_AWAITS_GROUND
} gw_hole_status;

typedef struct gw_hole {
    gw_footing at;
    gw_vec3 anchor; /* Its position in the frame of the part that it is on, if any. */
    gw_vec3 before; /* Its position before the last step. */
    gw_vec3 home;   /* Where it respawns. */
    gw_vec3 velocity;
    gw_vec3 remainder; /* Motion that rounding has held back, which matters far from the origin. */
    float radius, radius_before, target_radius;
    uint32_t status;   /* A gw_hole_status. */
    uint32_t placed;   /* It was put here, or tuned, since the last step. */
    uint32_t reopened; /* GW_EVENT_HOLE_OPENED is due. */
    uint32_t changed;  /* The last step swept a region. */
    uint32_t respawn_ticks, protected_ticks;
    uint32_t swallowed;
    float score;
    uint32_t
        afresh_steps; /* 2 when it starts afresh, and one less in each step; see hole_is_afresh. */
} gw_hole;

enum gw_body_flag {
    GW_BODY_IS_HELD = 1,
    GW_BODY_WAS_RELEASED = 2, /* Since the last step. */
    GW_BODY_WAS_EJECTED = 4,  /* It wedged and was put back; it stays up until the hole leaves. */
    GW_BODY_HANGS = 8         /* A narrow part of it is in the shaft, and the rim bears the rest. */
};

static inline bool phase_is_taken(uint32_t phase)
{
    return phase == GW_BODY_FALLING || phase == GW_BODY_SINKING;
}

/* What the holes remember of one of the space's bodies. Most bodies have no such record. */
typedef struct gw_body_record {
    gw_body_id id;
    uint32_t flags;
    uint32_t phase;
    gw_hole_id hole;    /* The last that it had to do with. */
    uint32_t calm_tick; /* Until then it may still be tumbling from that hole's rim. */
    /* The rest matter while it is not clear. */
    gw_vec3 position; /* Where the last step saw it. */
    float ground;     /* The height of the ground that it is over. */
    float lowest;     /* The least height of its centre above that, since it began to go in. */
    uint32_t stalled; /* Ticks since it last got lower, or since it began to sink or rise. */
} gw_body_record;

/* What a hole has to report of its step, which may run on another thread. */
typedef struct gw_hole_news {
    uint32_t count;
    gw_event events[2];
} gw_hole_news;

/* The state that belongs to no one hole or body. */
typedef struct gw_hole_globals {
    uint32_t tick;
    gw_change_cursor cursor;
    uint32_t parts_carry;
    uint32_t takes_characters;
    uint32_t number; /* Among the hole systems of its space, from 1. */
} gw_hole_globals;

struct gw_hole_system {
    const gw_space *space;
    gw_hole_globals globals;
    gw_pool holes;           /* Of gw_hole, with gw_hole_params. */
    gw_body_record *records; /* By the body's slot in the space. */
    gw_slot_set recorded;    /* The slots whose record counts. */

    /* These follow from the state above. */
    gw_query ground;    /* All that a hole rides on or keeps clear of. */
    gw_survey *surveys; /* By the hole's slot. */
    gw_compass compass;

    /* Scratch for a step. */
    gw_slot_set moved, due;
    gw_hole_news *news;   /* By the hole's slot. */
    gw_box *surroundings; /* Of each open hole. */

    /* The last step's output. */
    gw_event_list events;
    gw_body_order *orders; /* In order of slot. */
    uint32_t order_count;
};

/* One live hole, with all that belongs to it. */
typedef struct gw_hole_view {
    gw_hole_id id;
    gw_hole *hole;
    const gw_hole_params *params;
    gw_survey *survey;
} gw_hole_view;

/* `id` must be alive. */
static inline gw_hole_view hole_view_of(const gw_hole_system *system, gw_hole_id id)
{
    uint32_t slot = slot_of(id);
    return (gw_hole_view){id, pool_at(&system->holes, slot), pool_params_at(&system->holes, slot),
                          &system->surveys[slot]};
}

/* For `cursor` from 0: fills in the next hole, open or closed, or returns false after the last. */
static inline bool hole_view_next(const gw_hole_system *system, uint32_t *cursor,
                                  gw_hole_view *view)
{
    while (*cursor < system->holes.extent) {
        gw_hole_id id = pool_id_at(&system->holes, (*cursor)++);
        if (id) {
            *view = hole_view_of(system, id);
            return true;
        }
    }
    return false;
}

/* The same for open holes alone. */
static inline bool hole_next_open(const gw_hole_system *system, uint32_t *cursor,
                                  gw_hole_view *view)
{
    while (hole_view_next(system, cursor, view)) {
        if (view->hole->status == GW_HOLE_OPEN) {
            return true;
        }
    }
    return false;
}

/*
 * The same, but it skips most of those that are not within `reach` of a point or, if `swept`, were
 * not at any time in the last step.
 */
static inline bool hole_next_near(const gw_hole_system *system, gw_vec3 point, float reach,
                                  bool swept, uint32_t *cursor, gw_hole_view *view)
{
    for (; *cursor < system->holes.extent; ++*cursor) {
        const gw_hole *hole = pool_at(&system->holes, *cursor);
        gw_vec3 at = hole->at.position;
        gw_vec3 moved = v3_sub(at, hole->before);
        float way = fabsf(moved.x) + fabsf(moved.y) + fabsf(moved.z);
        float within = 1.01f * ((swept ? reach + way : reach) + hole->radius);
        gw_hole_id id = pool_id_at(&system->holes, *cursor);
        if (v3_length_sq(flat(v3_sub(point, at))) <= within * within && id &&
            hole->status == GW_HOLE_OPEN) {
            *view = hole_view_of(system, id);
            ++*cursor;
            return true;
        }
    }
    return false;
}

/* False when the hole is gone or closed. */
static inline bool hole_find_open(const gw_hole_system *system, gw_hole_id id, gw_hole_view *view)
{
    if (!pool_has(&system->holes, id)) {
        return false;
    }
    *view = hole_view_of(system, id);
    return view->hole->status == GW_HOLE_OPEN;
}

/* In the first step after a reset or a respawn, what was still falling goes, and earns nothing. */
static inline bool hole_is_afresh(const gw_hole *hole)
{
    return hole->afresh_steps != 0;
}

/* hole.c */

/* For entry points: checks the system and the handle. */
gw_result gw_hole_look_up(const gw_hole_system *system, gw_hole_id hole, gw_hole_view *view,
                          gw_error *error);
gw_result gw_hole_find_footing(const gw_hole_system *system, const gw_hole_params *params,
                               gw_vec3 position, gw_footing *footing, gw_error *error);

/* motion.c */

/* Looks at the ground again, after the hole has moved or grown. */
void gw_hole_resurvey(const gw_hole_system *system, const gw_hole_view *view);
/* Puts a hole somewhere at once. One that only lacked ground is open again. */
void gw_hole_place(const gw_hole_system *system, const gw_hole_view *view,
                   const gw_footing *footing);
/* Puts it on the ground that is now at or under it, or closes it when there is none. */
void gw_hole_seek_ground(const gw_hole_system *system, const gw_hole_view *view);
/* One tick of growth and motion. */
void gw_hole_advance(const gw_hole_system *system, const gw_hole_view *view,
                     const gw_changes *changes);

/* match.c */

/* Credits a hole with what has fallen in, by its area, and returns the radius that it will grow to.
 */
float gw_hole_feed(const gw_hole_view *view, float area);
/* Whether size, teams and protection let one hole swallow another. */
bool gw_hole_outranks(const gw_hole_view *large, const gw_hole_view *small);
/* One tick of a hole's protection, or of its wait to respawn. */
void gw_hole_count_down(const gw_hole_system *system, const gw_hole_view *view);
void gw_hole_swallow_holes(gw_hole_system *system);

/* body.c */

/* A live body's record. For a body that has none, it is that of a clear one. */
gw_body_record gw_body_record_of(const gw_hole_system *system, gw_body_id id);
/* Stores a record, or forgets it when it says nothing. */
void gw_body_keep_record(gw_hole_system *system, const gw_body_record *record);
/* For entry points: checks the system and the handle. */
gw_result gw_body_check(const gw_hole_system *system, gw_body_id body, const char *field,
                        gw_error *error);

/* phases.c: decides a live body's phase, and gives its order. */
void gw_body_update(gw_hole_system *system, const gw_changes *changes, gw_body_id id, bool moved);

/* pieces.c: fills in the GW_HOLE_PIECES pieces of an open hole. */
void gw_hole_make_pieces(const gw_hole_system *system, const gw_hole_view *view,
                         gw_hole_piece *pieces);

/* version1.c: reads what 1.0.0 wrote. The caller checks holes and records. */
void gw_hole_load_version1(gw_hole_system *system, gw_reader *reader);

static inline const gw_pool *bodies_of(const gw_hole_system *system)
{
    return &system->space->pools[GW_THING_BODY];
}

/* The number of the hole system that added a live body. With 0, the game gave it to the space. */
static inline uint32_t adder_of(const gw_hole_system *system, gw_body_id body)
{
    return space_placement(system->space, thing_of(GW_THING_BODY, body))->key[0];
}

static inline void mark_as_own(const gw_hole_system *system, gw_body_id body)
{
    edit_placement(system->space, thing_of(GW_THING_BODY, body))->key[0] = system->globals.number;
}

/* A body that another hole system added is that system's alone. */
static inline bool may_take(const gw_hole_system *system, gw_body_id body)
{
    uint32_t adder = adder_of(system, body);
    return !adder || adder == system->globals.number;
}

/* The height of the mean plane of the ground in an opening, above or below `point`. */
static inline float plane_height(const gw_hole_view *view, gw_vec3 point)
{
    gw_vec3 offset = v3_sub(point, view->hole->at.position);
    return view->hole->at.position.y + view->survey->slope_x * offset.x +
           view->survey->slope_z * offset.z;
}

/* How far outside the opening a point is, seen from above: negative inside. */
static inline float outside_by(const gw_hole_view *view, gw_vec3 point)
{
    return v3_length(flat(v3_sub(point, view->hole->at.position))) - view->hole->radius;
}

/* Whether ground at `point` is of this hole's storey. */
static inline bool on_storey(const gw_hole_view *view, gw_vec3 point)
{
    return fabsf(point.y - plane_height(view, point)) <=
           view->survey->band + view->params->step_height;
}

/* Whether the ground within `reach` of `point` is known to be bare, and level with the hole. */
static inline bool on_level_ground(const gw_hole_view *view, gw_vec3 point, float reach)
{
    gw_vec3 offset = flat(v3_sub(point, view->hole->at.position));
    return v3_largest_abs(offset) + reach < view->survey->level_reach;
}

/* The same with nothing over it at any height, as is so wherever a survey sees far beyond the rim.
 */
static inline bool under_open_sky(const gw_hole_view *view, gw_vec3 point, float reach)
{
    return view->survey->level_reach > view->hole->radius + GW_OPEN_GROUND &&
           on_level_ground(view, point, reach);
}

#endif
