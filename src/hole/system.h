/* The hole system's state, and what its files share. */
#ifndef GW_HOLE_SYSTEM_H
#define GW_HOLE_SYSTEM_H

#include "base/events.h"
#include "hole/grid.h"
#include "hole/ground.h"
#include "hole/hooks.h"

/* A rim that runs into a ball throws it up at half its own speed at most. In m/s. */
#define GW_FASTEST_PUSH 4.0f

typedef struct gw_hole {
    gw_footing at;
    gw_vec3 before;
    gw_vec3 velocity;
    gw_vec3 carry; /* Motion that rounding has held back, which matters far from the origin. */
    float radius, radius_before, target_radius;
    uint32_t placed;        /* It was put here, or tuned, since the last step. */
    uint32_t changed;       /* The last step swept a region. */
    uint32_t part_revision; /* The space's, when it last looked at the ground. */
    uint32_t swallowed;
    float score;
} gw_hole;

enum gw_body_flag {
    GW_BODY_IS_HELD = 1,
    GW_BODY_WAS_RELEASED = 2, /* Since the last step. */
    GW_BODY_IS_SPURNED = 4    /* It wedged and was put back; it stays up until the hole leaves. */
};

typedef struct gw_body {
    gw_pose pose, before;
    uint32_t flags;
    uint32_t phase;
    gw_hole_id hole;    /* The last that it had to do with. */
    uint32_t calm_tick; /* Until then it may still be tumbling from that hole's rim. */
    /* The rest matter while it is not clear. */
    float ground;     /* The height of the ground that it is over. */
    float lowest;     /* The least height of its centre above that, since it began to go in. */
    uint32_t stalled; /* Ticks since it last got lower, or since it began to be lifted. */
} gw_body;

struct gw_hole_system {
    const gw_space *space;
    uint32_t tick;
    gw_pool holes;      /* Of gw_hole, with gw_hole_params. */
    gw_pool bodies;     /* Of gw_body, with gw_body_params. */
    gw_body_id *seen;   /* By slot: the body that the last step knew there. */
    uint32_t *reported; /* A bit a slot: the host has touched it since the last step. */

    /* These follow from the state above. */
    gw_survey *surveys; /* By the hole's slot. */
    gw_body_grid grid;
    uint32_t *watched; /* A bit a slot: the next step looks at it, reported or not. */
    gw_compass compass;

    /* The last step's output. */
    gw_event_list events;
    gw_body_order *orders;
    uint32_t order_count;
    gw_body_change *changes;
    uint32_t change_count;
};

/* One live hole, with all that belongs to it. */
typedef struct gw_hole_view {
    gw_hole_id id;
    gw_hole *hole;
    const gw_hole_params *params;
    gw_survey *survey;
} gw_hole_view;

/* For `cursor` from 0: fills in the next hole, or returns false after the last. */
bool gw_hole_view_next(const gw_hole_system *system, uint32_t *cursor, gw_hole_view *view);
/* `id` must be alive. */
gw_hole_view gw_hole_view_of(const gw_hole_system *system, gw_hole_id id);

/* Looks at the ground again, after the hole has moved or grown. */
void gw_hole_resurvey(const gw_hole_system *system, const gw_hole_view *view);

/* One tick of growth and motion. */
void gw_hole_advance(const gw_hole_system *system, const gw_hole_view *view);

/* Credits a hole with a meal of this area, and returns the radius that it will grow to. */
float gw_hole_feed(const gw_hole_view *view, float area);

/* Decides a live body's phase, and gives its order. `moved`: since the last step. */
void gw_body_judge(gw_hole_system *system, gw_body_id id, bool moved);

/* Files a body in the grid by where it is now. */
void gw_body_refile(gw_hole_system *system, uint32_t slot);
/* Takes a live body out of the pool and the grid. */
void gw_body_forget(gw_hole_system *system, gw_body_id id);

/* Piece `index`, below GW_HOLE_PIECES. */
gw_hole_piece gw_hole_make_piece(const gw_hole_system *system, const gw_hole_view *view,
                                 uint32_t index);

static inline bool body_needs_watching(const gw_body *body)
{
    return body->phase != GW_BODY_CLEAR || (body->flags & GW_BODY_IS_SPURNED);
}

static inline void mark_slot(uint32_t *bits, uint32_t slot)
{
    bits[slot / 32] |= 1u << slot % 32;
}

static inline bool slot_is_marked(const uint32_t *bits, uint32_t slot)
{
    return (bits[slot / 32] >> slot % 32 & 1u) != 0;
}

static inline uint32_t words_for_slots(uint32_t slots)
{
    return (slots + 31) / 32;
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

#endif
