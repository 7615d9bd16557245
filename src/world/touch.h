/* Whether things touch each other or the ground, with no surface between. */
#ifndef GW_WORLD_TOUCH_H
#define GW_WORLD_TOUCH_H

#include "space/query.h"

/* Of the ball about its middle that holds it. */
static inline float box_radius(gw_box box)
{
    return 0.5f * v3_distance(box.min, box.max);
}

static inline gw_box thing_bounds(const gw_space *space, gw_thing thing)
{
    return space_proxy(space, thing)->bounds;
}

/* What a live thing never hides: a target's owner, or else the thing itself. */
static inline gw_thing solid_of(const gw_space *space, gw_thing thing)
{
    return thing.kind == GW_THING_TARGET ? space_target_owner(space, thing.id) : thing;
}

/* The owner of a live target that has its owner's shape, or else the thing itself. */
static inline gw_thing shape_owner(const gw_space *space, gw_thing thing)
{
    const gw_target *target =
        thing.kind == GW_THING_TARGET ? pool_find(&space->pools[GW_THING_TARGET], thing.id) : NULL;
    return target && target->takes_shape ? space_target_owner(space, thing.id) : thing;
}

/* The point of a live thing that is nearest to `point`. */
gw_vec3 gw_thing_nearest(const gw_space *space, gw_thing thing, gw_vec3 point);

/*
 * Where sight of a thing is tested, near its point `nearest`. A shape may poke through a thin wall
 * that it stands against, so this is a point that its middle sees. A part is wherever its triangles
 * are.
 */
gw_vec3 gw_thing_sight_point(const gw_space *space, gw_thing thing, gw_vec3 nearest);

/* A point just outside a part, toward `probe`. False when another surface is in the way. */
bool gw_point_off_part(const gw_space *space, gw_thing part, gw_vec3 probe, gw_vec3 *point);

#define GW_MAX_EXPOSED_POINTS 4u

/*
 * Where water and smoke are looked for, and how many such points there are. That is a thing's
 * middle, but nothing gets in under or inside a part, so for one it is just outside each side of
 * its foot.
 */
uint32_t gw_exposed_points(const gw_space *space, gw_thing thing,
                           gw_vec3 points[GW_MAX_EXPOSED_POINTS]);

/* Whether nothing that stops flames lies between the points of two things, which may be nothing. */
bool gw_things_see(const gw_space *space, gw_thing a, gw_vec3 at_a, gw_thing b, gw_vec3 at_b);

/* Whether two live things are within `reach` of each other, and in sight. */
bool gw_things_touch(const gw_space *space, gw_thing a, gw_thing b, float reach);

/* A point just above the first surface within `depth` below `point`. */
bool gw_ground_below(const gw_space *space, gw_vec3 point, float depth, gw_vec3 *ground);

#endif
