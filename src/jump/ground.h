/*
 * Standing and walking. On the navmesh a body is placed by the navmesh seen from above, and by the
 * floor in height. Off it, as on a lift or after a fall, it is placed by the floor alone and is
 * swept against everything.
 */
#ifndef GW_JUMP_GROUND_H
#define GW_JUMP_GROUND_H

#include "jump/arc.h"
#include "jump/neighbours.h"
#include "nav/map.h"

/* How far a navmesh with no height detail may be from its floor, in metres. */
#define MAX_NAVMESH_ERROR 4.0f

/* A navmesh ends short of its floor. A walker crosses this much of that margin to reach a part. */
#define MARGIN_WIDTH(radius) (0.6f + 2 * (radius))

/* The kinds of thing that a navmesh knows nothing of. */
#define LOOSE_KINDS (SOLID_KINDS & ~STATIC_KINDS)

/* How far the floor may be from the navmesh, as shares of the body's height. */
#define FLOOR_ABOVE 0.45f
#define FLOOR_BELOW 0.6f

/* A body stands over a crack if the floor comes within this share of its radius. */
#define FOOT_SHARE 0.6f

/* A place to stand. */
typedef struct footing {
    nav_spot spot;      /* Off the navmesh its triangle is GW_NO_INDEX. */
    float floor;        /* The height of the feet. A navmesh floats, so the spot's differs. */
    uint32_t has_floor; /* 0 where nothing lies under the feet. */
    gw_thing support;   /* The part or the body that the floor belongs to, if any. */
    gw_vec3 anchor;     /* The feet, in that thing's own coordinates. */
} footing;

/* A body, with or without a character, and what it meets. */
typedef struct walker {
    const gw_jump_system *system;
    const nav_map *map;
    const gw_character_params *params;
    capsule_size shape;
    gw_query solids;     /* Its own character is the first thing ignored, and the second is free. */
    neighbourhood *near; /* NULL unless its character is taking its step. */
    bool rides;          /* See `rides_parts`. */
    bool needs_floor;    /* False in a space with no level, where the navmesh is the floor. */
} walker;

static inline gw_query solids_of(const walker *who, uint32_t kinds)
{
    gw_query query = who->solids;
    query.kinds &= kinds;
    return query;
}

static inline gw_vec3 feet_on(const footing *place)
{
    return v3(place->spot.position.x, place->floor, place->spot.position.z);
}

static inline bool is_on_navmesh(const footing *place)
{
    return place->spot.triangle != GW_NO_INDEX;
}

static inline footing footing_on(nav_spot spot)
{
    return (footing){.spot = spot, .floor = spot.position.y};
}

static inline footing footing_at(gw_vec3 feet)
{
    return footing_on((nav_spot){feet, 0, GW_NO_INDEX});
}

static inline void leave_navmesh(footing *place)
{
    place->spot = (nav_spot){feet_on(place), 0, GW_NO_INDEX};
}

/* Whether the place moves with its part. */
static inline bool is_carried(const walker *who, const footing *place)
{
    return who->rides && place->support.kind == GW_THING_PART;
}

/* Whether the search for the floor near this place on the navmesh is sure to find the known one. */
static inline bool floor_is_known(const neighbourhood *near, const gw_character_params *params,
                                  gw_vec3 place)
{
    const level_floor *floor = &near->floor;
    float top = place.y + FLOOR_ABOVE * params->height;
    return floor_holds(floor, place) && top > floor->center.y && top < floor->ceiling &&
           place.y - floor->center.y <= FOOT_SHARE * capsule_of(params).radius;
}

/* ground.c. Each search leaves `place` alone when it finds nothing. */

/*
 * Looks for a floor of these kinds from `above` to `below` the height `place->floor`. Returns the
 * y of its normal, or 0 for none.
 */
float gw_probe_floor(const walker *who, uint32_t kinds, float above, float below, footing *place);

/* The floor that belongs to a place on the navmesh. */
bool gw_find_floor(const walker *who, footing *place);

/* The same for one who has just walked there. False when it would stand on air. */
bool gw_follow_floor(const walker *who, const footing *from, footing *place);

/* Finds the floor again after a change, on the navmesh or off it. False when it has gone. */
bool gw_refresh_floor(const walker *who, footing *place);

/* One can stand with the middle of the feet just past an edge. This moves a landing onto it. */
void gw_seat_landing(const walker *who, footing *place);

/*
 * Takes a place off the navmesh if a part carries it, and else puts it on any navmesh that is
 * there. Returns how far it is from the navmesh seen from above: INFINITY when none is near.
 */
float gw_rejoin_navmesh(const walker *who, footing *place);

/* walk.c */

/*
 * How much of `motion` the body makes, as it slides along what it meets. `normal` is that of the
 * last thing touched, or zero. With `stays_level` it slides sideways only.
 */
gw_vec3 gw_slide_capsule(const gw_query *solids, const capsule_size *shape, gw_vec3 feet,
                         gw_vec3 motion, bool stays_level, gw_vec3 *normal);

/* Whether nothing overhead keeps the feet from rising to the height `floor`. */
bool gw_has_headroom(const gw_query *solids, const capsule_size *shape, gw_vec3 feet, float floor);

/* Whether parts let one who rides walk straight on from a place: to `distance`, or back onto
 * navmesh. */
bool gw_walk_over_parts(const walker *who, footing *place, gw_vec3 heading, float distance);

/* Walks by the horizontal `motion`. Returns whether the edge of the ground stopped it. */
bool gw_walk_ground(const walker *who, footing *place, gw_vec3 motion);

#endif
