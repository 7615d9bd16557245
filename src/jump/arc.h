/* Arcs in closed form, and the proof that a body can fly one. */
#ifndef GW_JUMP_ARC_H
#define GW_JUMP_ARC_H

#include "level/space.h"

#include <groundwork/jump.h>

/* No arc rises further above the line between its ends, in metres. */
#define MAX_BULGE 500.0f

/* A character's capsule. Heights are above its feet. */
typedef struct body {
    float radius;
    float take_off_radius; /* Less than `radius` for one that starts too near the level. */
    float low, high;       /* The centres of its ends. */
    float tucked_low;      /* `low` with the legs tucked up. */
} body;

static inline body body_of(const gw_character_params *params)
{
    float radius = min_f(params->radius, params->height / 2);
    float high = params->height - radius;
    return (body){radius, radius, radius, high, min_f(radius + params->step_height, high)};
}

static inline gw_capsule tucked_capsule(const body *shape, gw_vec3 feet)
{
    return (gw_capsule){v3_raised(feet, shape->tucked_low), v3_raised(feet, shape->high),
                        shape->radius};
}

/* How far the middle of the arc lies above the line between its ends. */
static inline float arc_bulge(const gw_arc *arc)
{
    return arc->gravity * arc->duration * arc->duration / 8;
}

/* `share` of the way through the flight, from 0 to 1. */
static inline gw_vec3 arc_at(const gw_arc *arc, float share)
{
    return share >= 1 ? arc->to
                      : v3_raised(v3_lerp(arc->from, arc->to, share),
                                  4 * arc_bulge(arc) * share * (1 - share));
}

gw_result gw_check_arc(const gw_arc *arc, const char *field, gw_error *error);

/* Whether the body touches nothing from `share` of the way through the flight to its end. */
bool gw_arc_is_clear(const gw_space *space, const gw_arc *arc, const body *shape, float share);

/*
 * A navmesh may let a body stand nearer a wall than its radius, and it must be able to jump from
 * there. Narrows `take_off_radius` to the room that it has.
 */
void gw_body_squeeze(const gw_space *space, gw_vec3 feet, body *shape);

#endif
