/*
 * Lines of sight between points that may lie on a surface.
 *
 * Sight uses thickened triangles, so that a hairline crack lets nothing through. A ray that started
 * on one would hit it at once, so each end has an anchor: a point a few millimetres away that
 * is clear of every surface, on the side from which the end is meant to be seen.
 */
#ifndef GW_LIGHTNING_SIGHT_H
#define GW_LIGHTNING_SIGHT_H

#include "space/query.h"

typedef struct gw_sight_point {
    gw_vec3 position;
    gw_vec3 normal;    /* Of the surface that it lies on: a floor's upper side, a wall's front. */
    bool on_surface;   /* It is so near a surface that it has no side of its own. */
    bool near_surface; /* It is too near a surface to start a ray. */
} gw_sight_point;

/* One end of a bolt's line. */
typedef struct gw_line_end {
    gw_sight_point point;
    gw_vec3 anchor;
} gw_line_end;

/* The straight line that a bolt follows. */
typedef struct gw_bolt_line {
    gw_query walls; /* What it must keep out of. Its space is NULL for nothing. */
    gw_line_end from, to;
    gw_vec3 goal; /* Where it would end with no wall in the way. */
} gw_bolt_line;

/* A ray against the thickened surfaces and the convex things. `hit` gets a fraction and a normal.
 */
bool gw_sight_cast(const gw_query *walls, gw_vec3 from, gw_vec3 to, gw_hit *hit);

gw_sight_point gw_sight_point_at(const gw_query *walls, gw_vec3 position);

/* It is on the side that `toward` is on, except that what is `standing` on a floor is above it. */
gw_vec3 gw_sight_anchor(const gw_query *walls, const gw_sight_point *point, gw_vec3 toward,
                        bool standing);

/* Whether two things that stand see each other. One that lies on a floor is hidden from below. */
bool gw_sight_sees(const gw_query *walls, const gw_sight_point *a, const gw_sight_point *b);

/* Whether `from`, which sees the anchor of `end`, also sees the end itself. */
bool gw_sight_lands(const gw_query *walls, gw_vec3 from, const gw_sight_point *end);

/* The line from `from` toward `to`, as far as it is clear. */
gw_bolt_line gw_sight_line(const gw_query *walls, gw_vec3 from, gw_vec3 to);

static inline bool sight_is_blocked(const gw_query *walls, gw_vec3 from, gw_vec3 to)
{
    gw_hit unused;
    return gw_sight_cast(walls, from, to, &unused);
}

/* The bodies and characters among `walls`. Its `kinds` is 0 when there can be none. */
static inline gw_query convex_walls(const gw_query *walls)
{
    gw_query convex = *walls;
    convex.kinds = walls->kinds & ~SURFACE_KINDS;
    return convex;
}

/* What stops any of `stops` between two targets, either of which may be 0. No owner hides its own.
 */
static inline gw_query walls_between(const gw_space *space, uint32_t stops, gw_target_id a,
                                     gw_target_id b)
{
    gw_query walls = {.space = space,
                      .stops = stops,
                      .ignore = {space_target_owner(space, a), space_target_owner(space, b)}};
    walls.kinds = query_live_kinds(&walls) | STATIC_KINDS;
    return walls;
}

static inline gw_line_end open_end(gw_vec3 position)
{
    return (gw_line_end){.point.position = position, .anchor = position};
}

static inline gw_bolt_line open_line(gw_vec3 from, gw_vec3 to)
{
    return (gw_bolt_line){.from = open_end(from), .to = open_end(to), .goal = to};
}

static inline bool line_is_cut(const gw_bolt_line *line)
{
    return v3_distance_sq(line->to.point.position, line->goal) > 0.0f;
}

#endif
