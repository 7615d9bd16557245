/* Lines of sight between points that may lie on a surface, where a plain ray would hit at once. */
#ifndef GW_LIGHTNING_SIGHT_H
#define GW_LIGHTNING_SIGHT_H

#include "level/space.h"

typedef struct gw_sight_point {
    gw_vec3 position;
    gw_vec3 normal; /* Of the surface that it lies on: a floor's upper side, a wall's front. */
    bool on_surface;
} gw_sight_point;

/* The straight line that a bolt follows. */
typedef struct gw_bolt_line {
    const gw_space *space; /* What it must keep out of, or NULL. */
    gw_sight_point from, to;
    gw_vec3 middle; /* Off the surface, when the line lies along one. */
    gw_vec3 goal;   /* Where it would end with no wall in the way. */
} gw_bolt_line;

gw_sight_point gw_sight_point_at(const gw_space *space, gw_vec3 position);

/* Whether nothing lies between the two, the surfaces that they lie on aside. */
bool gw_sight_is_clear(const gw_space *space, const gw_sight_point *a, const gw_sight_point *b);

/* Whether a ray to an `end` that lies on a surface meets nothing before that surface. */
bool gw_sight_lands(const gw_space *space, gw_vec3 from, gw_vec3 end);

/* As gw_sight_is_clear, for things that stand: one that lies on a floor is hidden from below. */
bool gw_sight_sees(const gw_space *space, const gw_sight_point *a, const gw_sight_point *b);

/* The line from `from` toward `to`, as far as it is clear. */
gw_bolt_line gw_sight_line(const gw_space *space, gw_vec3 from, gw_vec3 to);

static inline gw_bolt_line open_line(gw_vec3 from, gw_vec3 to)
{
    return (gw_bolt_line){.from.position = from, .to.position = to, .goal = to};
}

#endif
