/* Arcs in closed form, and the proof that a body can fly one. */
#ifndef GW_JUMP_ARC_H
#define GW_JUMP_ARC_H

#include "space/query.h"

#include <groundwork/jump.h>

/* No arc rises further above the line between its ends, in metres. */
#define MAX_BULGE 500.0f

/* A character's capsule. Heights are above its feet. */
typedef struct capsule_size {
    float radius;
    float take_off_radius; /* Less than `radius` for one that starts too near the level. */
    float low, high;       /* The centres of its ends. */
    float tucked_low;      /* `low` with the legs tucked up. */
} capsule_size;

static inline capsule_size capsule_of(const gw_character_params *params)
{
    float radius = min_f(params->radius, params->height / 2);
    float high = params->height - radius;
    return (capsule_size){radius, radius, radius, high, min_f(radius + params->step_height, high)};
}

static inline gw_capsule tucked_capsule(const capsule_size *shape, gw_vec3 feet)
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

/* An arc under the body's own gravity, or under less if that would take it past MAX_BULGE. */
static inline gw_arc arc_between(gw_vec3 from, gw_vec3 to, float duration, float gravity)
{
    duration = clamp_f(duration, 0.05f, 1e4f);
    return (gw_arc){from, to, duration, min_f(gravity, 8 * MAX_BULGE / (duration * duration))};
}

/* The same flight bent toward another end. At `share` it passes where it did. */
static inline gw_arc arc_bent_to(gw_arc arc, float share, gw_vec3 to)
{
    arc.from = share < 0.99f ? v3_mad(arc.from, v3_sub(arc.to, to), share / (1 - share)) : arc.from;
    arc.to = to;
    return arc;
}

static inline gw_vec3 arc_velocity(const gw_arc *arc, float seconds)
{
    return v3_raised(v3_scale(v3_sub(arc->to, arc->from), 1 / arc->duration),
                     arc->gravity * (arc->duration / 2 - seconds));
}

/* Around all that a body touches as it flies the arc. */
static inline gw_box arc_bounds(const gw_arc *arc, const capsule_size *shape)
{
    gw_box bounds = box_grow(box_of_segment(arc->from, arc->to), 2 * shape->radius);
    bounds.max.y += arc_bulge(arc) + shape->high;
    return bounds;
}

/*
 * Variant 0 is the usual arc. Up to HIGHEST_ARC they rise further and take longer, and the rest are
 * flatter, under less gravity. Returns the gw_jump_outcome, which is refused for one that is no
 * use.
 */
#define ARC_VARIANTS 7u
#define HIGHEST_ARC 3u
uint32_t gw_vary_arc(gw_arc *arc, uint32_t variant, float extra_height);

gw_result gw_check_arc(const gw_arc *arc, const char *field, gw_error *error);

/* Whether the body touches nothing from `share` of the way through the flight to its end. */
bool gw_arc_is_clear(const gw_query *solids, const gw_arc *arc, const capsule_size *shape,
                     float share);
/* The same, against one part as it now stands. */
bool gw_arc_clears_part(const gw_query *solids, gw_thing part, const gw_arc *arc,
                        const capsule_size *shape, float share);

/* A sweep against one part, placed at `pose`. */
bool gw_sweep_part(const gw_space *space, gw_thing part, const gw_pose *pose,
                   const gw_capsule *capsule, gw_vec3 motion, gw_hit *hit);

/* Whether the body, at its `take_off_radius`, has room to stand here. */
bool gw_capsule_fits(const gw_query *solids, gw_vec3 feet, const capsule_size *shape);

/*
 * A navmesh may let a body stand nearer a wall than its radius, and it must be able to jump from
 * there. Narrows `take_off_radius` to the room that it has.
 */
void gw_capsule_squeeze(const gw_query *solids, gw_vec3 feet, capsule_size *shape);

#endif
